import CSQLite
import Foundation

/// The statements of one SQLite connection. They are found by the length of their text, which is quicker than a hash.
struct PreparedStatements {
  private static let lengths = 256

  private var byLength = [[(text: [UInt8], statement: OpaquePointer)]](repeating: [], count: lengths)
  private var count = 0

  func statement(for sql: SQL) -> OpaquePointer? {
    sql.bytes.withUnsafeBytes { text in
      byLength[text.count % Self.lengths].first {
        $0.text.count == text.count && memcmp($0.text, text.baseAddress!, text.count) == 0
      }?.statement
    }
  }

  mutating func keep(_ statement: OpaquePointer, for sql: SQL) {
    if count == statementCacheSize { finalizeAll() }
    byLength[sql.bytes.count % Self.lengths].append((sql.bytes, statement))
    count += 1
  }

  mutating func finalizeAll() {
    for kept in byLength.joined() { sqlite3_finalize(kept.statement) }
    self = Self()
  }
}
