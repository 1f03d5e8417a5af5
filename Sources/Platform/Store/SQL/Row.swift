import KorzoAPI

/// One row of a result, read from left to right.
package struct Row {
  let values: [StoredValue]
  let currency: Currency
  var position = 0

  @specialized(where Value == String)
  @specialized(where Value == String?)
  @specialized(where Value == Int)
  @specialized(where Value == Int?)
  @specialized(where Value == Bool)
  @specialized(where Value == Bool?)
  @specialized(where Value == Percent?)
  @specialized(where Value == Money)
  @specialized(where Value == Money?)
  @specialized(where Value == Timestamp)
  @specialized(where Value == Timestamp?)
  package mutating func next<Value: Storable>(_: Value.Type = Value.self) throws -> Value {
    defer { position += 1 }
    guard position < values.count else { throw DatabaseError(.other, "the row has no column \(position + 1)") }
    do { return try Value(stored: values[position], currency: currency) } catch {
      throw DatabaseError(.other, "column \(position + 1) does not hold a \(Value.self)")
    }
  }
}

/// A type that is read from several columns.
package protocol Record {
  static var columns: SQL { get }
  init(_ row: inout Row) throws
}
