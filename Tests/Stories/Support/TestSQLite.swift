import CSQLite
import Foundation
import Runtime
import Server
import Store

/// The migrations cost more than most stories, so a town begins with a copy of what they leave.
enum TestSQLite {
  private static let migrated = Task {
    let folder = FileManager.default.temporaryDirectory.path + "/korzo-story-\(UUID())"
    defer { try? FileManager.default.removeItem(atPath: folder) }
    try await Node(Settings(dataFolder: folder)).close()
    let file = DataFolder.databaseFile(in: folder)
    var connection: OpaquePointer?
    sqlite3_open(file, &connection)
    let script = "DELETE FROM installation; DELETE FROM key_seed; PRAGMA wal_checkpoint(TRUNCATE)"
    let status = sqlite3_exec(connection, script, nil, nil, nil)
    sqlite3_close(connection)
    guard status == SQLITE_OK else { throw SetupError("The migrated database could not be emptied: \(status)") }
    return try Data(contentsOf: URL(filePath: file))
  }

  /// It has the tables, and no installation.
  static func makeDatabase(in folder: String) async throws {
    try FileManager.default.createDirectory(
      atPath: folder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
    try await migrated.value.write(to: URL(filePath: DataFolder.databaseFile(in: folder)))
  }
}
