import Integrations
import KorzoClient
import Testing

struct FiscalTillTests {
  /// Two loaves at €1.59 with 5%, and three bottles at €0.89 with 25%, a €0.10 deposit and three for the price of two.
  private func groceries(at shop: OpenShop, for shopper: Person) async throws -> Purchase {
    try await shop.add("=Kruh", .cents(159), barcode: ean(1), vat: 5)
    let water = try await shop.add("Voda, 1 l", .cents(89), barcode: ean(2), vat: 25)
    try await shop.owner(.setProductDetails, ProductDetails(shop: shop.id, product: water.id, deposit: .cents(10)))
    try await shop.owner(.addPromotion, AddPromotion(shop: shop.id, code: ean(2), quantity: 3, payFor: 2))
    try await shop.letIn(shopper)
    let lines = [OrderLine(code: ean(1), quantity: 2), OrderLine(code: ean(2), quantity: 3)]
    return try await shopper(.buy, Buy(shop: shop.id, lines: lines, expectedTotal: .cents(526)))
  }

  @Test func `a sale and its return reach the till by webhook, by key and in the day's file, to the cent`()
    async throws
  {
    try await Town.run { town in
      let (shop, shopper) = (try await town.shop(), try await town.member(wallet: .euros(20)))
      let till = try await shop.connectTill(in: town)
      try await shop.setTillWebhook()

      let purchase = try await groceries(at: shop, for: shopper)
      try await shop.takeBackAtTill(3, ofLine: 1, from: purchase)
      try await town.runJobs()

      let entries = try await till(.tillEntries, ListTillEntries(shop: shop.id)).items
      try #require(entries.map(\.kind) == [.sale, .return])
      #expect(try town.receiver.tillEntries == entries)
      #expect(town.receiver.posts.map(\.type) == ["sale.paid", "sale.returned"])
      let (sale, back) = (entries[0], entries[1])
      #expect(sale.lines.map(\.kind) == [.goods, .goods, .deposit] && sale.tender == .wallet)
      #expect(sale.lines.map(\.total.amount) == [318, 178, 30] && sale.lines.map(\.discount.amount) == [0, 89, 0])
      #expect(sale.lines.map(\.vatRate) == [.whole(5), .whole(25), nil] && sale.total == .cents(526))
      #expect(sale.vat.map { [$0.net.amount, $0.tax.amount] }.sorted { $0[0] < $1[0] } == [[142, 36], [303, 15]])
      #expect(back.total == .cents(208) && back.vat.map { [$0.net.amount, $0.tax.amount] } == [[142, 36]])
      #expect(!town.receiver.posts.contains { String(decoding: $0.body, as: UTF8.self).contains("Ana") })

      let file = try await town.raw("GET", "/shops/\(shop.id)/fiscal-till/export/2030-03-05", as: till)
      let rows = file.text.components(separatedBy: "\r\n").dropFirst().dropLast()
      #expect(
        rows.map { $0.components(separatedBy: ",wallet,").last } == [
          "goods,'=Kruh,,\(ean(1)),2,,1.59,0.00,5.00,3.18,EUR,,",
          "goods,\"Voda, 1 l\",,\(ean(2)),3,,0.89,0.89,25.00,1.78,EUR,,",
          "deposit,\"Voda, 1 l\",,,3,,0.10,0.00,,0.30,EUR,,",
          "goods,\"Voda, 1 l\",,\(ean(2)),-3,,0.89,-0.89,25.00,-1.78,EUR,,",
          "deposit,\"Voda, 1 l\",,,-3,,0.10,0.00,,-0.30,EUR,,",
        ])
      #expect(try await shop.balance == .cents(318))
    }
  }

  @Test func `what was set up for deliveries learns of no sale, and the till of no delivery`() async throws {
    try await Crew.run { crew, town in
      let shop = crew.shop
      try await shop.setWebhook("https://dispatch.example/")
      let (system, till) = (try await town.systemCaller(of: shop), try await shop.connectTill(in: town))
      try await crew.earn(.euros(3))
      try await town.runJobs()
      #expect(town.receiver.posts.isEmpty)

      try await shop.setTillWebhook()
      try await crew.earn(.euros(4))
      try await crew.offered()
      try await town.runJobs()

      #expect(
        town.receiver.posts.map { "\($0.type) \($0.url)" }.sorted() == [
          "delivery.created https://dispatch.example/", "sale.paid https://fiscal.example/korzo",
        ])
      await expectRefusal(.notFound) { try await system(.tillEntries, ListTillEntries(shop: shop.id)) }
      await expectRefusal(.notFound) { try await till(.shopDeliveries, ShopPaging(shop: shop.id)) }
      let rival = try await town.shop(name: "Rival")
      await expectRefusal(.notFound) { try await till(.tillEntries, ListTillEntries(shop: rival.id)) }

      try await shop.owner(.removeTillWebhook, shop.which)
      #expect(try await shop.webhookReport.events.count == 1)
      let key = try #require(await shop.owner(.tillKeys, shop.which).items.first)
      try await shop.owner(.revokeTillKey, RevokeShopKey(shop: shop.id, key: key.id, password: Person.password))
      await expectRefusal(.notSignedIn) { try await till(.tillEntries, ListTillEntries(shop: shop.id)) }
    }
  }

  @Test func `a sale that the till did not take is tried again, and can be sent again by hand`() async throws {
    try await Town.run { town in
      let (shop, shopper) = (try await town.shop(), try await town.member(wallet: .euros(20)))
      try await shop.setTillWebhook()
      town.receiver.answer(with: WebhookAnswer(status: 503))
      town.receiver.answer(with: WebhookAnswer(error: "No such host.", isFinal: true))
      _ = try await shop.sell(for: .euros(2), to: shopper, with: .wallet)
      try await town.runJobs()
      try await town.advance(by: .minutes(1))
      #expect(try await shop.owner(.tillWebhook, shop.which).failed == 1)

      try await shop.owner(.retryTillWebhookEvents, shop.which)
      try await town.runJobs()

      #expect(town.receiver.posts.count == 3 && Set(town.receiver.posts.map(\.id)).count == 1)
      #expect(try await shop.owner(.tillWebhook, shop.which).events.map(\.status) == [.received])
    }
  }

  @Test func `the till is sent the barcode, whatever held it`() async throws {
    try await Town.run { town in
      for pattern in ["https://shop.example/01/0#/10/any-words", "(01)0#(10)X", " # "] {
        let scanned = pattern.replacing("#", with: ean(1))
        let floor = try await Floor(in: town)
        try await floor.shop.add("Sir", .euros(4), barcode: ean(1))
        try await floor.shopper(.addToBasket, AddToBasket(shop: floor.shop.id, code: scanned))
        try await floor.pay()
        #expect(try await floor.shop.journal(on: "today").flatMap(\.lines).map(\.code) == [ean(1)], "\(pattern)")
      }
    }
  }

  @Test func `a card's sale counts on the day it is paid, and never if it is declined or called off`() async throws {
    try await Town.run(.stripe) { town in
      let (shop, shopper) = (try await town.shop(), try await town.member())
      try await shop.setTillWebhook()
      try await town.pay(shop.sell(for: .euros(7), to: shopper, with: .newCard), by: shopper, with: .declined)
      let calledOff = try await shop.sell(for: .euros(8), to: shopper, with: .newCard)
      town.stripe.beforeAnswering { request in
        if request.path.hasSuffix("/capture") { _ = try? await shopper(.cancelPayment, calledOff.which) }
      }
      #expect(try await town.pay(calledOff, by: shopper).refunded == .euros(8))

      // Midnight in Zagreb is at 23:00 UTC.
      try await town.advance(by: .hours(13) + .minutes(59))
      let late = try await shop.sell(for: .euros(9), to: shopper, with: .newCard)
      #expect(try await shop.journal(on: "2030-03-05") == [])
      town.moveClock(by: .minutes(2))
      try await town.pay(late, by: shopper)
      try await town.runJobs()

      #expect(try await shop.journal(on: "yesterday") == [])
      let entries = try await shop.journal(on: "6. 3. 2030.")
      #expect(entries.map(\.total) == [.euros(9)] && entries.map(\.tender) == [.card])
      #expect(try town.receiver.tillEntries == entries)
      await expectRefusal(.invalid, at: "day") { try await shop.journal(on: "2030-02-30") }
    }
  }

  @Test func `a refund of a plain amount is a return with no goods, and a long day comes in pages`() async throws {
    try await Town.run { town in
      let (shop, shopper) = (try await town.shop(), try await town.member(wallet: .euros(100)))
      let payment = try await shop.sell(for: .euros(5), to: shopper, with: .wallet)
      try await shop.refund(.euros(1), of: payment)
      let order = try await shop.order(shop.add("Žvaka", .cents(10)))
      for _ in 0..<50 { try await shopper(.buy, order) }

      let entries = try await shop.journal()

      try #require(entries.count == 52 && Set(entries.map(\.id)).count == 52)
      #expect(entries[1].lines.map(\.quantity) == [0] && entries[1].lines.map(\.total) == [.euros(1)])
      #expect(entries[1].vat.map(\.tax) == [.cents(20)])
    }
  }

  @Test func `the till attaches a receipt once, and the shopper sees it with the link's host`() async throws {
    try await Town.run { town in
      let (shop, shopper) = (try await town.shop(), try await town.member(wallet: .euros(20)))
      let till = try await shop.connectTill(in: town)
      let purchase = try await groceries(at: shop, for: shopper)
      let entry = try #require(await shop.journal().first).id
      func attach(_ number: String, _ url: String? = nil, replaces: Bool? = nil) async throws -> FiscalReceipt? {
        try await till(
          .attachReceipt, AttachReceipt(shop: shop.id, entry: entry, number: number, url: url, replaces: replaces)
        ).receipt
      }
      for url in [
        "javascript:alert(1)", "JaVaScRiPt://r.example/%0Aalert(1)", "data:text/html,x", "//r.example", "r.example",
        "https://bank.example@r.example/", "https://r.example\\@bank.example", "https://r.example/a b", "https://",
        "https://r.example/#a\nb", "https://bаnk.example/", "https://r.example/" + String(repeating: "a", count: 1000),
      ] {
        await expectRefusal(.invalid, at: "url", "\(url)") { try await attach("1/P1/1", url) }
      }
      await expectRefusal(.invalid, at: "number") { try await attach(" ") }

      let first = try await attach(" 17/P1/1 ", " HTTPS://Racuni.Example/račun?a=1&b=\"><x>#kraj ")
      #expect(first?.number == "17/P1/1" && first?.url == "https://racuni.example/ra%C4%8Dun?a=1&b=\"><x>#kraj")
      town.moveClock(by: .seconds(5))
      #expect(try await attach("17/P1/1") == first)
      await expectRefusal(.taken, at: "number") { try await attach("18/P2/1") }

      #expect(try await shopper(.fiscalReceipts, WhichPurchase(purchase: purchase.id)).items == [first])
      let page = try await town.browser(of: shopper).get("/purchases/\(purchase.id)")
      #expect(page.says("Open it at racuni.example") && page.says("noopener noreferrer") && !page.says("<x>"))
      #expect(page.attributes("href").contains(first?.url ?? ""))

      #expect(try await attach("18/P1/1", replaces: true).map { [$0.number, $0.url] } == ["18/P1/1", nil])
      try await shop.takeBackAtTill(1, ofLine: 0, from: purchase)
      let waiting = try await till(.tillEntries, ListTillEntries(shop: shop.id, withoutReceipt: true)).items
      #expect(waiting.map(\.kind) == [.return] && waiting.map(\.saleReceiptNumber) == ["18/P1/1"])
    }
  }
}
