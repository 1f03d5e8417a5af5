import CPostgres
import Foundation
import Runtime
import Server
import Synchronization

/// The throw-away cluster of `scripts/with-postgres`. Making a database and its tables costs more than most stories,
/// so one whose tables are as the migrations left them is emptied and used again.
enum TestPostgres {
  static let server = ProcessInfo.processInfo.environment["TEST_POSTGRES_URL"]
  /// It costs less than TCP, which the tests of the program use.
  private static let socket = ProcessInfo.processInfo.environment["TEST_POSTGRES_SOCKET"]
  private static let lane = SlowLane("test databases", threads: 6, waiting: 6)
  private static let spare = Mutex<[String]>([])
  /// Kept open, by database, since a new connection must first load the catalogue.
  private static let idleLinks = Mutex<[String: Link]>([:])

  private static let othersQuery = """
    SELECT query FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'
    """

  private static let shapeQuery = """
    SELECT md5(string_agg(part, ' ' ORDER BY part)) FROM pg_class, LATERAL (
      SELECT relname || '.' || attname AS part FROM pg_attribute WHERE attrelid = pg_class.oid
      UNION ALL SELECT tgname || tgenabled::text FROM pg_trigger WHERE tgrelid = pg_class.oid AND NOT tgisinternal
      UNION ALL SELECT conname FROM pg_constraint WHERE conrelid = pg_class.oid
    ) parts WHERE relnamespace::regnamespace::text = 'public'
    """

  /// What the migrations leave: the tables' shape, and a script that brings their rows back to that.
  private static let migrated = Task {
    var settings = Settings(dataFolder: FileManager.default.temporaryDirectory.path + "/korzo-story-\(UUID())")
    defer { try? FileManager.default.removeItem(atPath: settings.dataFolder) }
    let name = try await database(isBare: true)
    settings.database = url(of: name)
    try await Node(settings).close()
    var script = "SET session_replication_role = replica;"
    for table in try execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'", in: name) {
      script += "DELETE FROM \(table);"
      let rows = try execute("SELECT quote_literal(json_agg(t)) FROM \(table) t", in: name)[0]
      if rows.isEmpty || ["installation", "key_seed"].contains(table) { continue }
      script += "INSERT INTO \(table) SELECT * FROM json_populate_recordset(NULL::\(table), \(rows));"
    }
    return (shape: try execute(shapeQuery, in: name), emptying: script)
  }

  static func url(of database: String) -> String {
    var parts = URLComponents(string: server ?? "") ?? URLComponents()
    parts.path = "/\(database)"
    if let socket { parts.percentEncodedQuery = "host=\(socket.percentEncoded)" }
    return parts.string ?? ""
  }

  /// It holds no installation, and a bare one no tables either.
  static func database(isBare: Bool) async throws -> String {
    if !isBare, let name = spare.withLock({ $0.popLast() }) { return name }
    let name = "story_\(UInt64.random(in: 0...UInt64.max))"
    _ = try await lane.run { try execute("CREATE DATABASE \(name)") }
    return name
  }

  /// Fails if the server has leaked a connection.
  static func giveBack(_ name: String) async throws {
    let migrated = try await Self.migrated.value
    try await lane.run {
      try waitForOthersToLeave(name)
      if try execute(shapeQuery, in: name) == migrated.shape {
        _ = try execute(migrated.emptying, in: name)
        spare.withLock { $0.append(name) }
      } else {
        idleLinks.withLock { $0[name] = nil }
        _ = try execute("DROP DATABASE \(name)")
      }
    }
  }

  private static func waitForOthersToLeave(_ database: String) throws {
    for _ in 0..<3000 {
      if try execute(othersQuery, in: database).isEmpty { return }
      _ = usleep(10_000)
    }
    let queries = try execute(othersQuery, in: database)
    throw SetupError("The server left connections open. Their last queries: \(queries)")
  }

  /// Returns the first column.
  static func execute(_ statement: String, in database: String? = nil) throws -> [String] {
    guard let database else { return try Link(to: server).execute(statement) }
    let idle: Link? = idleLinks.withLock { $0.removeValue(forKey: database) }
    let link = idle ?? Link(to: url(of: database))
    defer { idleLinks.withLock { $0[database] = link } }
    return try link.execute(statement)
  }

  /// One thread has it at a time, since it leaves `idleLinks` while in use.
  private final class Link: @unchecked Sendable {
    private let connection: OpaquePointer?

    init(to address: String?) { connection = PQconnectdb(address) }

    deinit { PQfinish(connection) }

    func execute(_ statement: String) throws -> [String] {
      let result = PQexec(connection, statement)
      defer { PQclear(result) }
      guard [PGRES_COMMAND_OK, PGRES_TUPLES_OK].contains(PQresultStatus(result)) else {
        throw SetupError("\(statement): \(String(cString: PQerrorMessage(connection)))")
      }
      return (0..<PQntuples(result)).map { String(cString: PQgetvalue(result, $0, 0)) }
    }
  }
}
