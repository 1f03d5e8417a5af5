import CPostgres
import Foundation

final class PostgresConnection: Connection {
  let handle: OpaquePointer
  private var prepared: [Signature: Prepared] = [:]
  /// Whether a lock that is not had at once means a conflict, and not that the database is stuck.
  private var givesWay = false

  /// Statements that will travel with the next one, which saves a round trip for each.
  private var waiting: [Bound] = []
  /// Only in a transaction that may write, where many operations ask the same.
  private var known: KnownRows?
  private var presuming = Presuming.off

  private enum Presuming { case off, on, mistaken }

  private typealias Prepared = (name: String, reach: KnownRows.Reach)

  private struct Bound {
    let name: String
    let values: [String?]
    var question: KnownRows.Question?
    /// How many rows it was presumed to find or change.
    var count: Int?
  }

  /// A null has no type of its own, so the same text may need preparing more than once.
  private struct Signature: Hashable {
    var text: SQL.Key
    var types: [Oid]
  }

  private static let int8: Oid = 20
  private static let text: Oid = 25

  /// Many-row inserts differ in where their nulls are, so they are seldom the same twice and would only fill the cache.
  private static let mostCachedParameters = 64
  private static let mostWaiting = 64

  init(url: String, writes: Bool = false) throws {
    // libpq's own complaint would quote the URL, password and all.
    guard let options = PQconninfoParse(url, nil) else {
      throw DatabaseError(.other, "the URL cannot be read; percent-encode any special sign in its password")
    }
    PQconninfoFree(options)
    let settings: KeyValuePairs = [
      "connect_timeout": "10", "keepalives_idle": "20", "tcp_user_timeout": "30000",
      "fallback_application_name": "korzo",
      "dbname": url, "client_encoding": "UTF8",
    ]
    handle = withCStrings(settings.map(\.key) + [nil]) { keys in
      withCStrings(settings.map(\.value) + [nil]) { PQconnectdbParams(keys, $0, 1) }
    }
    guard PQstatus(handle) == CONNECTION_OK else {
      throw DatabaseError(.unavailable, "PostgreSQL: " + String(cString: PQerrorMessage(handle)).trimmed)
    }
    try script("SET client_min_messages = error")
    // A node that freezes in a transaction loses the gate, and those that wait for it answer 503 meanwhile.
    if writes { try script("SET lock_timeout = '5s'; SET idle_in_transaction_session_timeout = '15s'") }
  }

  deinit { PQfinish(handle) }

  // LOCK takes no snapshot, so a transaction that waited for the gate sees all that came before it.
  func begin(_ isolation: Isolation) throws {
    (givesWay, presuming, known) = (false, .off, isolation == .snapshot ? nil : KnownRows())
    switch isolation {
    case .snapshot: try script("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
    case .shared:
      // Two nodes' batches easily deadlock, which PostgreSQL would take a second to notice.
      try script(
        "BEGIN ISOLATION LEVEL SERIALIZABLE; LOCK TABLE write_gate IN ROW SHARE MODE; SET LOCAL lock_timeout = 10")
      givesWay = true
    case .alone: try script("BEGIN ISOLATION LEVEL SERIALIZABLE; LOCK TABLE write_gate IN EXCLUSIVE MODE")
    }
  }

  func commit() throws {
    if waiting.contains(where: { $0.count != nil }) { try settle() }
    guard presuming != .mistaken else { throw WrongPresumption() }
    (presuming, known) = (.off, nil)
    _ = try run("COMMIT")
  }

  func rollBack() {
    (presuming, known, waiting) = (.off, nil, [])
    try? script("ROLLBACK")
  }

  func beginMigration() throws {
    try script(
      """
      BEGIN; SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock(hashtext('korzo migrations'));
      CREATE TABLE IF NOT EXISTS write_gate (); LOCK TABLE write_gate IN EXCLUSIVE MODE
      """)
  }

  func script(_ text: String) throws {
    known?.forget(outdatedBy: .anything)
    try settle()
    PQclear(try checked(PQexec(handle, text)))
  }

  func send(_ sql: SQL) throws { try send(bind(sql)) }

  func expect(_ query: () -> SQL?) throws {
    guard let sql = query(), sql.onlyReads else { return }
    let statement = try bind(sql)
    if let question = statement.question, known?.ask(question) == true { try send(statement) }
  }

  func allowPresuming() { presuming = .on }

  func presume(_ sql: SQL, count: Int) throws -> Bool {
    guard presuming == .on else { return false }
    var statement = try bind(sql)
    statement.count = count
    try send(statement)
    return true
  }

  func settle() throws { if !waiting.isEmpty { PQclear(try runWaiting()) } }

  func run(_ sql: SQL) throws -> (rows: [[StoredValue]], changes: Int) {
    let statement = try bind(sql)
    if let question = statement.question {
      if known?.rows(for: question) == nil, known?.ask(question) == false { try settle() }
      if let rows = known?.rows(for: question) { return (rows, 0) }
    }
    waiting.append(statement)
    let result = try runWaiting()
    defer { PQclear(result) }
    let outcome = PostgresResult(result)
    return (statement.question.flatMap { known?.rows(for: $0) } ?? outcome.rows, outcome.count)
  }

  private func send(_ statement: Bound) throws {
    waiting.append(statement)
    if waiting.count >= Self.mostWaiting { try settle() }
  }

  func statements(of migration: Migration) -> String {
    let guards = migration.appendOnly.map { table in
      """
      CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql
      AS $$ BEGIN RAISE '% is append-only', TG_TABLE_NAME; END $$;
      CREATE TRIGGER \(table)_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON \(table)
      EXECUTE FUNCTION refuse_change();
      """
    }
    let tokens = ["{int}": "BIGINT", "{text}": "TEXT COLLATE \"C\"", "{strict}": "", "{keyed}": ""]
    return migration.text(replacing: tokens) + guards.joined()
  }

  func hasTable(_ name: String) throws -> Bool {
    try !run("SELECT 1 WHERE to_regclass(\(name)) IS NOT NULL").rows.isEmpty
  }

  private func bind(_ sql: SQL) throws -> Bound {
    let parameters: [(type: Oid, text: String?)] = sql.values.map {
      switch $0 {
      case .null: (0, nil)
      case .integer(let number): (Self.int8, String(number))
      case .text(let text): (Self.text, text)
      }
    }
    let (name, reach) = try prepare(sql, types: parameters.map(\.type))
    var statement = Bound(name: name, values: parameters.map(\.text))
    known?.forget(outdatedBy: reach)
    if known != nil, !name.isEmpty, case .reads(let words) = reach {
      let values = statement.values.map { $0.map { Array($0.utf8) } }
      statement.question = KnownRows.Question(statement: name, words: words, values: values)
    }
    return statement
  }

  /// In one round trip. Returns the last result, or throws the first failure, after which PostgreSQL skips the rest.
  private func runWaiting() throws -> OpaquePointer {
    let statements = exchange(&waiting, with: [])
    let lost = DatabaseError(.unavailable, "PostgreSQL: the connection is lost")
    guard PQenterPipelineMode(handle) == 1 else { throw lost }
    for statement in statements {
      let isSent = withCStrings(statement.values) {
        PQsendQueryPrepared(handle, statement.name, Int32($0.count), $0, nil, nil, 0) == 1
      }
      guard isSent else { throw lost }
    }
    guard PQpipelineSync(handle) == 1 else { throw lost }
    var last = Result<OpaquePointer?, any Error>.success(nil)
    for statement in statements {
      let result = PQgetResult(handle)
      if case .success(let earlier) = last {
        PQclear(earlier)
        last = Result { try take(checked(result), of: statement) }
      } else {
        PQclear(result)
      }
      PQclear(PQgetResult(handle))  // A null ends each statement's results.
    }
    let sync = PQgetResult(handle)
    defer { PQclear(sync) }
    guard PQresultStatus(sync) == PGRES_PIPELINE_SYNC, PQexitPipelineMode(handle) == 1, let result = try last.get()
    else {
      PQclear(try? last.get())
      throw lost
    }
    return result
  }

  private func take(_ result: OpaquePointer, of statement: Bound) throws -> OpaquePointer {
    if let count = statement.count, count != PostgresResult(result).count {
      PQclear(result)
      presuming = .mistaken
      throw WrongPresumption()
    }
    if let question = statement.question { known?.learn(PostgresResult(result), for: question) }
    return result
  }

  private func prepare(_ sql: SQL, types: [Oid]) throws -> Prepared {
    let signature = Signature(text: SQL.Key(bytes: sql.bytes), types: types)
    if let statement = prepared[signature] { return statement }
    try settle()
    let reach = try KnownRows.Reach(of: sql, cascades: hasCascades)
    let isKept = signature.types.count <= Self.mostCachedParameters
    if isKept, prepared.count == statementCacheSize {
      try script("DEALLOCATE ALL")
      prepared = [:]
    }
    let name = isKept ? "s\(prepared.count)" : ""
    let pieces = signature.text.bytes.split(separator: UInt8(ascii: "?"), omittingEmptySubsequences: false)
    let text = pieces.enumerated().map { ($0 == 0 ? "" : "$\($0)") + String(decoding: $1, as: UTF8.self) }.joined()
    PQclear(try checked(PQprepare(handle, name, text, Int32(signature.types.count), signature.types)))
    if isKept { prepared[signature] = (name, reach) }
    return (name, reach)
  }

  private func hasCascades(from table: String) throws -> Bool {
    try !run("SELECT 1 FROM pg_constraint WHERE confrelid = to_regclass(\(table)) AND confdeltype <> 'a'").rows.isEmpty
  }

  private func checked(_ result: OpaquePointer?) throws -> OpaquePointer {
    if let result, [PGRES_COMMAND_OK, PGRES_TUPLES_OK].contains(PQresultStatus(result)) { return result }
    defer { PQclear(result) }
    // The primary message alone: the detail quotes rows.
    func field(_ letter: Unicode.Scalar) -> String? {
      PQresultErrorField(result, Int32(letter.value)).map { String(cString: $0) }
    }
    let state = field("C") ?? "08000"
    let isLost =
      PQstatus(handle) != CONNECTION_OK || ["08", "53", "57"].contains(state.prefix(2))
      || (state == "55P03" && !givesWay)
    // A duplicate key can be a lost race too. If it is not, it comes again when the transaction runs alone.
    let kind: DatabaseError.Kind =
      isLost ? .unavailable : ["40001", "40P01", "55P03", "23505"].contains(state) ? .conflict : .other
    throw DatabaseError(
      kind, "PostgreSQL \(state): \(field("M") ?? "the connection is lost")", isDiskFull: state == "53100")
  }
}

private func withCStrings<Value>(_ strings: [String?], _ body: ([UnsafePointer<CChar>?]) -> Value) -> Value {
  let copies = strings.map { $0.flatMap { strdup($0) } }
  defer { for copy in copies { free(copy) } }
  return body(copies.map { UnsafePointer($0) })
}
