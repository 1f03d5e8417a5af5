import KorzoClient
import Testing
import Web

/// Every route of the back office, by role, and in the audit log.
struct OfficeWalkTests {
  /// By the part of the path after /office. What is not here is for administrators alone.
  private static let sections: [OperatorRole: Set<Substring>] = [
    .treasurer: [
      "credit", "credits", "books", "payments", "payees", "paying-account", "payouts", "payout-batches", "bank-payouts",
      "vouchers", "voucher-batches", "voucher-lookup",
    ],
    .moderator: ["registrations", "shops", "rides", "ride-reports", "deliveries", "ratings", "announcements"],
  ]
  private static let readByAll: Set<Substring> = ["", "audit-log", "figures", "people", "shop-files"]

  /// They change nothing.
  private static let unaudited: Set = [
    "POST /api/v1/office/approval-rules/preview"
  ]

  private func routes(of town: Town) -> [Route] { town.site.app.routes.filter { $0.caller == Operator.self } }

  private func isMeant(_ route: Route, for role: OperatorRole) -> Bool {
    let section = route.path.split(separator: "/").drop { $0 != "office" }.dropFirst().first ?? ""
    guard Self.readByAll.contains(section) else { return Self.sections[role]?.contains(section) == true }
    return route.method == "GET" || role == .moderator
  }

  @Test func `each role reaches its own work, and is refused the rest`() async throws {
    try await Town.run(Scene.onSQLite) { town in
      var holders: [OperatorRole: Person] = [:]
      for role in Self.sections.keys { holders[role] = try await town.officeHolder(as: role) }

      try await town.walk(routes(of: town)) { scene, routes in
        let before = try town.contents()
        for (role, holder) in holders {
          for route in routes where !isMeant(route, for: role) {
            #expect(try await scene.call(route, as: holder).status == 403, "\(route.name) as \(role)")
          }
        }
        #expect(try town.contents().symmetricDifference(before) == [])
        for (role, holder) in holders {
          for route in routes where isMeant(route, for: role) {
            #expect(try await scene.call(route, as: holder).status != 403, "\(route.name) as \(role)")
          }
        }
      }
    }
  }

  @Test func `a role's front page links only to what it may open`() async throws {
    try await Town.run { town in
      for role in OperatorRole.known {
        let browser = town.browser(of: try await town.officeHolder(as: role))
        let links = try await browser.get("/office").attributes("href").filter { $0.hasPrefix("/office/") }
        #expect(links.count >= 8, "\(role)")
        for link in links { #expect(try await browser.get(link).status == 200, "\(link) as \(role)") }
      }
    }
  }

  @Test func `whatever an operator changes is in the audit log under their name`() async throws {
    try await Town.run(Scene.onSQLite) { town in
      for route in routes(of: town) where route.method != "GET" && route.kind == .endpoint {
        try await town.walk([route]) { scene, _ in
          if route.name == "DELETE /api/v1/office/payees/{payee}/verification" {
            let verifying = try #require(routes(of: town).first { $0.path == route.path && $0.method != route.method })
            #expect(try await scene.call(verifying, as: scene.cashier).status == 200)
          }
          let before = try await scene.cashier(.auditLog, Paging()).items.first?.id
          let reply = try await scene.call(route, as: scene.cashier)
          let latest = try await scene.cashier(.auditLog, Paging()).items.first
          let isNoted = latest?.id != before && latest?.actor == scene.cashier.user
          #expect(reply.status == 200 && isNoted != Self.unaudited.contains(route.name), "\(route.name): \(reply)")
        }
      }
    }
  }
}

extension Town {
  func officeHolder(as role: OperatorRole) async throws -> Person {
    let person = try await member(firstName: "Olga", lastName: "Uredić")
    try await console(.appointOperator, AppointOperator(login: person.login, role: role))
    return person
  }
}
