import KorzoClient
import Store
import Testing
import Web

struct QueryCostTests {
  private static let usualBudget = 20
  private static let budgets = [
    "/": 40, "/account/export": 45, "/bookings/{booking}": 25, "/bookings/{booking}/drive": 25,
    "/deliveries/{delivery}": 28, "/office": 25, "/office/payouts": 36, "/office/people/{person}": 25,
    "/shops/{shop}": 32, "/shops/{shop}/deliveries/{delivery}/rides/{ride}": 30, "/shops/{shop}/labels": 30,
    "/shops/{shop}/promotions/new": 25, "/shops/{shop}/scales": 40, "/shops/{shop}/stock": 25,
  ]

  @Test func `each page keeps to its budget of queries`() async throws {
    try await Town.run(Scene.onSQLite) { town in
      let pages = town.pagesThenForms.filter { $0.kind == .page }
      try await town.walk(pages) { scene, routes in
        for route in routes {
          let before = town.statements.count
          _ = try await scene.call(route, as: scene.rightfulCaller(of: route))
          let spent = town.statements.count - before
          #expect(spent <= Self.budgets[route.path] ?? Self.usualBudget, "\(route.path)")
        }
      }
      #expect(Set(Self.budgets.keys).subtracting(pages.map(\.path)) == [])
    }
  }

  /// Every story ends with this check, so here it is shown to notice.
  @Test func `a query that reads a growing table through is noticed`() async throws {
    try await Town.run(Town.Setup(engines: [.sqlite])) { town in
      _ = try await town.store.read { try $0.exists("SELECT 1 FROM payments AS p WHERE note = \("lunch")") }
      #expect(try town.fullScans() == ["SCAN p <- SELECT 1 FROM payments AS p WHERE note = ?"])
    }
  }

  @Test func `a purchase of many lines takes no more queries than one of a single line`() async throws {
    try await Town.run { town in
      let (shop, shopper) = (try await town.shop(), try await town.member(wallet: .euros(50)))
      try await shop.importing("name,barcode,price\n" + (1...20).map { "Goods \($0),\(ean($0)),1.00\n" }.joined())
      try await shop.letIn(shopper)
      var costs: [Int] = []
      // The first also opens the shop's wallet.
      for count in [1, 1, 20] {
        let (before, lines) = (town.statements.count, (1...count).map { OrderLine(code: ean($0), quantity: 1) })
        try await shopper(.buy, Buy(shop: shop.id, lines: lines, expectedTotal: .cents(Int64(100 * count))))
        costs.append(town.statements.count - before)
      }
      #expect(costs[1] > 0 && costs[2] == costs[1])
    }
  }

  @Test(arguments: ["/office/people", "/office/shops", "/office/shop-files"])
  func `a long list in the office takes no more queries than a short one`(path: String) async throws {
    try await Town.run { town in
      let clerk = try await town.operator
      let browser = town.browser(of: clerk)
      var costs: [Int] = []
      // The first may also note the session's use.
      for added in [1, 1, 8] {
        for _ in 0..<added { _ = try await town.shop() }
        let before = town.statements.count
        let reply = try await browser.get(path)
        costs.append(town.statements.count - before)
        #expect(reply.status == 200)
        #expect(reply.says(path == "/office/shop-files" ? "Kiosk" : "Vesna Trgovac"))
      }
      #expect(costs[1] > 0 && costs[2] == costs[1])
    }
  }
}
