import KorzoAPI

/// Where the data lives.
package enum DatabaseLocation: Sendable {
  case sqlite(path: String)
  case postgres(url: String)

  func connect(readOnly: Bool) throws -> any Connection {
    switch self {
    case .sqlite(let path): try SQLiteConnection(path: path, readOnly: readOnly)
    case .postgres(let url): try PostgresConnection(url: url, writes: !readOnly)
    }
  }
}

enum Isolation {
  /// Sees one moment, and cannot write.
  case snapshot
  /// Serializable, and may meet a conflict.
  case shared
  /// Waits until no other writer runs, so it meets no conflict.
  case alone
}

/// One connection, used by one thread.
protocol Connection: AnyObject {
  func begin(_ isolation: Isolation) throws
  /// Fails, and commits nothing, if anything was wrongly presumed.
  func commit() throws
  func rollBack()
  /// Returns the rows, and how many rows were changed.
  func run(_ sql: SQL) throws -> (rows: [[StoredValue]], changes: Int)
  /// For a statement whose result nobody needs. It may wait for the next call, which then throws what went wrong.
  func send(_ sql: SQL) throws
  /// See `Transaction.expect`.
  func expect(_ query: () -> SQL?) throws
  /// For the rest of this transaction, which the caller runs again without it if it fails.
  func allowPresuming()
  /// Sends a statement that should find or change `count` rows. False where presuming is off, and nothing was sent.
  func presume(_ sql: SQL, count: Int) throws -> Bool
  /// Runs what was sent and still waits.
  func settle() throws
  /// Runs statements that bind nothing.
  func script(_ text: String) throws
  /// Begins the transaction in which the schema changes, with every other writer shut out.
  func beginMigration() throws
  /// A migration's text in this engine's dialect.
  func statements(of migration: Migration) -> String
  func hasTable(_ name: String) throws -> Bool
}

extension Connection {
  /// For the store's own tables, which hold no money.
  func all<Value>(_ sql: SQL, _ read: (inout Row) throws -> Value) throws -> [Value] {
    try run(sql).rows.map { values in
      var row = Row(values: values, currency: .eur)
      return try read(&row)
    }
  }
}

/// Its text never holds a value from a row, so it is safe to log.
package struct DatabaseError: Error, CustomStringConvertible {
  package enum Kind: Sendable {
    /// Another transaction won. Running this one again will do.
    case conflict
    /// The connection is gone, or the disk is full.
    case unavailable
    case other
  }

  package let kind: Kind
  package let description: String
  package let isDiskFull: Bool

  init(_ kind: Kind, _ description: String, isDiskFull: Bool = false) {
    self.kind = kind
    self.isDiskFull = isDiskFull
    self.description = description
  }
}

/// A statement did not find or change as many rows as was presumed.
struct WrongPresumption: Error {}

/// How many prepared statements a connection keeps.
let statementCacheSize = 512
