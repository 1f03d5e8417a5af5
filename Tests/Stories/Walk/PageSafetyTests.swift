import Foundation
import KorzoClient
import Testing
import Web

struct PageSafetyTests {
  private static let mark = #"'"><x-y>{0}"#
  /// They show what other parts of Korzo hand them, so they are opened at every stage.
  private static let gatheringPages: Set = [
    "/", "/wallet", "/shops/{shop}/wallet", "/notifications", "/approvals", "/approvals/{approval}",
    "/office/audit-log",
  ]

  private func expectText(in reply: Reply, _ place: String, sourceLocation: SourceLocation = #_sourceLocation) {
    #expect(!reply.says("<x-y") && !reply.says("x-y>"), "\(place)", sourceLocation: sourceLocation)
    #expect(reply.status < 500, "\(place)", sourceLocation: sourceLocation)
  }

  private func expectNothingToRun(in page: Reply, _ place: String) {
    let isSaved = page.headers("Content-Disposition").first?.hasPrefix("attachment;") == true
    let type = String((page.headers("Content-Type").first ?? "").prefix { $0 != ";" })
    if !(isSaved && ["text/csv", "application/json"].contains(type)) { expectText(in: page, place) }
    let hasPolicy = page.headers("Content-Security-Policy").first?.contains("script-src 'self';") == true
    #expect(hasPolicy || isSaved || ["image/png", "text/event-stream"].contains(type), "\(place)")
  }

  @Test func `markup in anything stored stays text on every page`() async throws {
    try await Town.run(Scene.setup) { town in
      let all = town.pagesThenForms.filter { $0.path != "/check/{check}" }
      let gathering = all.filter { $0.kind == .page && Self.gatheringPages.contains($0.path) }
      var showing: Set<String> = []

      try await town.walk(all, mark: Self.mark) { scene, routes in
        if scene.parameters["product"] != nil {
          try await scene.cashier(
            .creditWallet, CreditWallet(to: scene.owner.login, amount: .euros(1), note: Self.mark))
          await expectRefusal(.unknownProduct) { try await scene.shop.scan(Self.mark) }
        }
        for route in gathering.filter({ $0.parameters.allSatisfy(scene.parameters.keys.contains) }) + routes {
          let person = route.path == "/invitations" ? scene.invitee : scene.rightfulCaller(of: route)
          let page = try await town.browser(of: person).follow(scene.call(route, as: person))
          expectNothingToRun(in: page, route.name)
          if page.says("&#60;x-y&#62;{0}") { showing.insert(route.name) }
        }
      }

      #expect(gathering.count == Self.gatheringPages.count)
      #expect(showing.count >= 90, "The mark must reach the pages")
    }
  }

  @Test func `markup in any field or query comes back as text`() async throws {
    try await Town.run(Scene.setup) { town in
      let names = [
        "query", "next", "note", "firstName", "lastName", "barcode", "country", "_key", "_value", "after", "payload",
        "contact", "bic", "limit", "link", "invitationCode", "comment", "windowFrom", "proof",
      ]
      var showing = 0

      try await town.walk(town.pagesThenForms) { scene, routes in
        for route in routes {
          let browser = town.browser(of: route.caller == Anyone.self ? nil : scene.rightfulCaller(of: route))
          let fields = Set(names + scene.typedFields(for: route).keys).map { ($0, Self.mark) }
          let query = fields.map { "\($0)=\($1.percentEncoded)" }.joined(separator: "&")
          let reply =
            route.kind == .page
            ? try await browser.get(scene.target(of: route) + "?" + query)
            : try await browser.post(scene.target(of: route), Dictionary(uniqueKeysWithValues: fields))
          expectText(in: reply, route.name)
          #expect(reply.location?.contains("<") != true, "\(route.name)")
          if reply.says("&#60;x-y&#62;") { showing += 1 }
        }
      }

      #expect(showing >= 70, "The mark must reach the pages")
    }
  }

  @Test func `no form is taken without this browser's token, or from another site`() async throws {
    try await Town.run(Scene.onSQLite) { town in
      // A field's check reads and writes nothing.
      let forms = town.site.app.routes.filter { $0.kind == .form && $0.path != "/check/{check}" }

      try await town.walk(forms) { scene, routes in
        let othersToken = try await town.browser(of: town.member()).csrfToken
        let before = try town.contents()
        for route in routes {
          let browser = town.browser(of: route.caller == Anyone.self ? nil : scene.rightfulCaller(of: route))
          let own = try await browser.csrfToken
          for (token, site) in [("", "same-origin"), (othersToken, "same-origin"), (own, "cross-site")] {
            let fields = scene.typedFields(for: route).merging(["_csrf": token]) { _, token in token }
            let reply = try await browser.post(scene.target(of: route), fields, headers: ["sec-fetch-site": site])
            #expect(reply.status == 403, "\(route.name): \(reply)")
          }
        }
        #expect(try town.contents().symmetricDifference(before) == [], "\(routes.map(\.name))")
      }
    }
  }

  @Test(arguments: ["/api/v1/wallet", "/private/trustfactor/requirement"])
  func `the API takes a cookie only with its token`(path: String) async throws {
    try await Town.run { town in
      let browser = town.browser(of: try await town.member())
      func status(_ headers: [String: String]) async throws -> Int {
        try await browser.send("GET", path, headers: headers).status
      }

      #expect(try await [status([:]), status(["x-csrf-token": "guess"])] == [401, 401])
      #expect(try await status(["x-csrf-token": browser.csrfToken]) == 200)
    }
  }

  @Test func `where to go next never leads to another site`() async throws {
    try await Town.run { town in
      let member = try await town.member()
      let elsewhere = [
        "https://other.example", "//other.example", #"/\other.example"#, "/\t/other.example", "javascript:alert(1)",
        " //other.example", "/\r\nSet-Cookie: a=b", "other.example",
      ]

      for next in elsewhere + ["/wallet?after=1"] {
        let replies = [
          try await town.browser(of: member).get("/sign-in?next=\(next.percentEncoded)"),
          try await town.browser().post("/language", ["next": next, "choice": "en"]),
          try await town.browser().post(
            "/sign-in", ["next": next, "login": member.login, "password": Person.password]),
        ]
        #expect(Set(replies.map(\.location)) == [elsewhere.contains(next) ? "/" : next], "\(next)")
      }
    }
  }
}
