/// One thread's connection, opened on first use and again after it was lost.
final class Link {
  private let location: DatabaseLocation
  private let readOnly: Bool
  private var connection: (any Connection)?

  init(to location: DatabaseLocation, readOnly: Bool) {
    self.location = location
    self.readOnly = readOnly
  }

  func connected<Value>(_ body: (any Connection) throws -> Value) throws -> Value {
    let open = try connection ?? location.connect(readOnly: readOnly)
    connection = open
    do {
      return try body(open)
    } catch let error as DatabaseError where error.kind == .unavailable {
      connection = nil
      throw error
    }
  }

  /// Commits when `body` returns and rolls back when it throws.
  func transaction<Value>(_ isolation: Isolation, _ body: (any Connection) throws -> Value) throws -> Value {
    // A connection that died while idle shows it here, where nothing has been done yet.
    do { try begin(isolation) } catch { try begin(isolation) }
    return try connected { connection in
      do {
        let value = try body(connection)
        try connection.commit()
        return value
      } catch {
        connection.rollBack()
        throw error
      }
    }
  }

  private func begin(_ isolation: Isolation) throws {
    do {
      try connected { try $0.begin(isolation) }
    } catch {
      connection = nil
      throw error
    }
  }
}
