import Testing

struct OwnershipTests {
  /// A foreign key may point at another module's table; a query may not.
  @Test func `only a table's owner names it in SQL`() {
    var owners: [String: String] = [:]
    for file in SourceFile.product {
      for table in Self.names(after: ["TABLE", "EXISTS"], in: file.lines.filter { $0.contains("CREATE TABLE") }) {
        let first = owners.updateValue(file.module, forKey: table)
        #expect(first == nil, "\(table) is created twice")
      }
    }
    #expect(owners["jobs"] == "Store" && owners["idempotency_keys"] == "Web")
    for file in SourceFile.product {
      for table in Self.names(after: ["FROM", "JOIN", "INTO", "UPDATE", "TABLE", "ON"], in: [file.code]) {
        guard let owner = owners[table], owner != file.module else { continue }
        Issue.record("\(file.path) names the table \(table), which belongs to \(owner)")
      }
    }
  }

  @Test func `no Swift file is longer than 300 lines`() {
    #expect((SourceFile.product + SourceFile.tests).filter { $0.lines.count - 1 > 300 }.map(\.path) == [])
  }

  /// Keywords are written in capitals, and tables in lower case.
  private static func names(after keywords: Set<String>, in texts: [String]) -> Set<String> {
    let words = texts.flatMap { $0.split { !$0.isLetter && !$0.isNumber && $0 != "_" } }.map(String.init)
    return Set(zip(words, words.dropFirst()).filter { keywords.contains($0) && $1.first?.isLowercase == true }.map(\.1))
  }

  /// `KnownRows` tells what a write outdates by the one table that it names.
  @Test func `no view, trigger or foreign key carries an insert or update to another table`() {
    let carriers = ["CREATE VIEW", "CREATE TRIGGER", "CREATE RULE", "ON UPDATE"]
    let found = SourceFile.product.filter { file in carriers.contains { file.code.contains($0) } }
    // Their triggers only refuse changes to append-only tables.
    #expect(
      Set(found.map { $0.path.split(separator: "/").last }) == ["PostgresConnection.swift", "SQLiteConnection.swift"])
  }
}
