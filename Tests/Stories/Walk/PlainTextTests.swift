import Foundation
import KorzoClient
import Tables
import Testing
import Web

/// `PageSafetyTests` tries markup on the pages. This tries what would break the other things that leave the server.
struct PlainTextTests {
  private static let mark = "=1+1;=2\"<x>\r\nX:"
  /// What is left of the mark however it is tidied or quoted.
  private static let trace = "=1+1"

  @Test func `a formula, a quote and a line break stay text in pages, headers, exports and mail`() async throws {
    try await Town.run(Scene.onSQLite) { town in
      let reached = try await walk(town.pagesThenForms.filter { $0.path != "/check/{check}" }, in: town)
      #expect(reached["text/html", default: []].count >= 90)
      #expect(reached["text/csv"]?.count == 2 && reached["application/json"] != nil, "\(reached["text/csv"] ?? [])")

      let mails = town.carrier.all.filter { ($0.subject + $0.text).contains(Self.trace) }
      for mail in mails {
        #expect(!mail.subject.contains { $0.isNewline }, "\(mail.subject)")
        #expect(!mail.text.split { $0.isNewline }.contains { $0.hasPrefix("X:") }, "\(mail.text)")
      }
      #expect(!mails.isEmpty)
    }
  }

  @Test(hasPython) func `they stay text in passes`() async throws {
    try await Town.runWithAppleWallet(Scene.onSQLite) { town in
      let passes = town.pagesThenForms.filter { $0.path.hasSuffix("/apple-pass") }
      let reached = try await walk(passes, in: town)
      #expect(reached["application/vnd.apple.pkpass"]?.count == 2)
    }
  }

  /// Returns the routes that the mark reached, by the type of their reply.
  private func walk(_ routes: [Route], in town: Town) async throws -> [String: Set<String>] {
    var reached: [String: Set<String>] = [:]
    try await town.walk(routes, mark: Self.mark) { scene, routes in
      for route in routes {
        let reply = try await scene.call(route, as: scene.rightfulCaller(of: route))
        if let type = try check(reply, of: route.name, in: town) { reached[type, default: []].insert(route.name) }
      }
      try await town.runJobs()
    }
    return reached
  }

  /// Returns the reply's type if the mark reached it.
  private func check(_ reply: Reply, of route: String, in town: Town) throws -> String? {
    #expect(reply.status < 500, "\(route)")
    for (name, value) in reply.response.headers {
      #expect(value.utf8.allSatisfy { (0x20...0x7E).contains($0) } && !value.contains("<x>"), "\(route): \(name)")
    }
    let type = String((reply.headers("Content-Type").first ?? "").prefix { $0 != ";" })
    let texts: [String]
    switch type {
    case "text/csv":
      texts = try cells(in: reply.response.body)
      // A spreadsheet may be set to any separator, and then splits inside quotes too.
      #expect(!reply.text.contains(/(^|[,;\t\r\n])["\s]*=/.matchingSemantics(.unicodeScalar)), "\(route)")
      #expect(texts.allSatisfy { !$0.contains(Self.trace) || $0.contains("\"<x>") }, "\(route)")
    case "application/json", "application/vnd.apple.pkpass":
      let json = type.hasSuffix("json") ? reply.response.body : try town.passJSON(in: reply)
      texts = try strings(in: JSONSerialization.jsonObject(with: json))
      // A translated text stands in a pass as its key, which has a space for each quote.
      let whole = type.hasSuffix("json") ? /=2"<x>/ : /=2[" ]<x>/
      #expect(texts.filter { $0.contains(Self.trace) && !$0.contains(whole) } == [], "\(route)")
    default:
      #expect(!reply.says("<x>"), "\(route)")
      return reply.says(Self.trace) ? type : nil
    }
    return texts.contains { $0.contains(Self.trace) } ? type : nil
  }

  private func cells(in file: Data) throws -> [String] {
    var cells: [String] = []
    try Table(file).forEachRow { row in
      cells += row.cells
      return true
    }
    return cells
  }

  private func strings(in json: Any) -> [String] {
    if let members = json as? [String: Any] { return members.values.flatMap(strings) }
    return (json as? [Any])?.flatMap(strings) ?? (json as? String).map { [$0] } ?? []
  }
}
