import CSQLite
import Foundation

/// Only one connection ever writes or checkpoints, since SQLite before 3.51.3 can corrupt a WAL when two do.
final class SQLiteConnection: Connection {
  private var handle: OpaquePointer?
  private var prepared = PreparedStatements()

  private static let configured: Void = korzo_sqlite_configure()

  /// - Parameter isDraft: Nothing else has the file, and a failure discards it, so it needs no journal and no flush.
  init(path: String, readOnly: Bool, isDraft: Bool = false) throws {
    Self.configured
    let access = readOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
    try check(sqlite3_open_v2(path, &handle, access | SQLITE_OPEN_NOMUTEX, nil))
    sqlite3_busy_timeout(handle, 5000)
    guard !readOnly else { return }
    if isDraft {
      try script("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA foreign_keys = ON")
      return
    }
    try script(
      """
      PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;
      PRAGMA cache_size = -8192; PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 67108864;
      """)
  }

  deinit {
    prepared.finalizeAll()
    sqlite3_close(handle)
  }

  func begin(_ isolation: Isolation) throws { _ = try run(isolation == .snapshot ? "BEGIN" : "BEGIN IMMEDIATE") }

  func commit() throws { _ = try run("COMMIT") }

  func rollBack() { try? script("ROLLBACK") }

  func beginMigration() throws { try begin(.alone) }

  func script(_ text: String) throws { try check(sqlite3_exec(handle, text, nil, nil, nil)) }

  func run(_ sql: SQL) throws -> (rows: [[StoredValue]], changes: Int) {
    let statement = try prepare(sql)
    defer { sqlite3_reset(statement) }
    for (value, index) in zip(sql.values, Int32(1)...) {
      switch value {
      case .null: try check(sqlite3_bind_null(statement, index))
      case .integer(let number): try check(sqlite3_bind_int64(statement, index, number))
      case .text(let text):
        try check(text.withCString { korzo_sqlite_bind_text(statement, index, $0, Int32(text.utf8.count)) })
      }
    }
    var rows: [[StoredValue]] = []
    while true {
      let status = sqlite3_step(statement)
      if status == SQLITE_DONE { return (rows, Int(sqlite3_changes(handle))) }
      if status != SQLITE_ROW { try check(status) }
      rows.append((0..<sqlite3_column_count(statement)).map { value(of: statement, at: $0) })
    }
  }

  func send(_ sql: SQL) throws { _ = try run(sql) }

  func expect(_: () -> SQL?) {}

  func allowPresuming() {}

  func presume(_: SQL, count _: Int) -> Bool { false }

  func settle() {}

  /// The snapshot that is open, page by page in a new file. It takes a moment, where reading the rows takes long.
  func copyOfSnapshot(at path: String) throws -> SQLiteConnection {
    let copy = try SQLiteConnection(path: path, readOnly: false, isDraft: true)
    try copy.script("PRAGMA locking_mode = EXCLUSIVE")
    let copying = sqlite3_backup_init(copy.handle, "main", handle, "main")
    let status = copying == nil ? SQLITE_ERROR : sqlite3_backup_step(copying, -1)
    try copy.check(sqlite3_backup_finish(copying))
    try copy.check(status == SQLITE_DONE ? SQLITE_OK : status)
    return copy
  }

  func statements(of migration: Migration) -> String {
    let guards = migration.appendOnly.flatMap { table in
      ["UPDATE", "DELETE"].map { change in
        """
        CREATE TRIGGER \(table)_no_\(change.lowercased()) BEFORE \(change) ON \(table)
        BEGIN SELECT RAISE(ABORT, '\(table) is append-only'); END;
        """
      }
    }
    let tokens = ["{int}": "INTEGER", "{text}": "TEXT", "{strict}": "STRICT", "{keyed}": "STRICT, WITHOUT ROWID"]
    return migration.text(replacing: tokens) + guards.joined()
  }

  func hasTable(_ name: String) throws -> Bool {
    try !run("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = \(name)").rows.isEmpty
  }

  /// The statement's last parameter is a bare `?`, which stands for the bytes.
  func run(_ sql: SQL, withBlob bytes: Data) throws {
    let (statement, index) = (try prepare(sql), Int32(sql.values.count + 1))
    defer { sqlite3_clear_bindings(statement) }
    try bytes.withUnsafeBytes { bytes in
      try check(
        bytes.isEmpty
          ? sqlite3_bind_zeroblob(statement, index, 0)
          : sqlite3_bind_blob64(statement, index, bytes.baseAddress, sqlite3_uint64(bytes.count), nil))
      _ = try run(sql)
    }
  }

  /// The first column of the row that has this `rowid`.
  func blob(_ query: SQL, row: Int64) throws -> Data {
    let statement = try prepare("\(query) WHERE rowid = ?")
    defer { sqlite3_reset(statement) }
    try check(sqlite3_bind_int64(statement, 1, row))
    let status = sqlite3_step(statement)
    if status != SQLITE_ROW { try check(status) }
    return sqlite3_column_blob(statement, 0).map { Data(bytes: $0, count: Int(sqlite3_column_bytes(statement, 0))) }
      ?? Data()
  }

  private func value(of statement: OpaquePointer, at column: Int32) -> StoredValue {
    switch sqlite3_column_type(statement, column) {
    case SQLITE_NULL: return .null
    case SQLITE_INTEGER: return .integer(sqlite3_column_int64(statement, column))
    default:
      let start = sqlite3_column_text(statement, column)
      let bytes = UnsafeBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column)))
      return .text(String(decoding: bytes, as: UTF8.self))
    }
  }

  private func prepare(_ sql: SQL) throws -> OpaquePointer {
    if let statement = prepared.statement(for: sql) { return statement }
    var statement: OpaquePointer?
    try check(sqlite3_prepare_v3(handle, sql.text, -1, UInt32(SQLITE_PREPARE_PERSISTENT), &statement, nil))
    guard let statement else { throw DatabaseError(.other, "the statement is empty") }
    prepared.keep(statement, for: sql)
    return statement
  }

  private func check(_ status: Int32) throws {
    guard status != SQLITE_OK else { return }
    let isPassing = [SQLITE_FULL, SQLITE_IOERR, SQLITE_BUSY, SQLITE_NOMEM, SQLITE_CANTOPEN].contains(status)
    throw DatabaseError(
      isPassing ? .unavailable : .other, "SQLite: " + String(cString: sqlite3_errmsg(handle)),
      isDiskFull: status == SQLITE_FULL || (status == SQLITE_IOERR && sqlite3_system_errno(handle) == ENOSPC))
  }
}
