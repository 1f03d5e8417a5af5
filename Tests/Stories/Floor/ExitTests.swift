import Barcodes
import KorzoClient
import Testing

struct ExitTests {
  @Test func `an exit code says what was paid and when, and is new only once`() async throws {
    try await Town.run { town in
      let floor = try await Floor(in: town)
      try await floor.take(2, of: floor.sell("Kruh", 159))
      let purchase = try await floor.pay()
      let (shop, code, paidAt) = (floor.shop, try #require(purchase.exitCode), town.now)
      let typed = CheckExit(shop: shop.id, code: " \(code.prefix(5))-\(code.dropFirst(5)) ".lowercased())
      let rival = try await town.shop()
      await expectRefusal(.wrongCode, at: "code") {
        try await rival.owner(.checkExit, CheckExit(shop: rival.id, code: code))
      }

      let checks = try await race(5) { _ in try await floor.clerk(.checkExit, typed) }.answers
      #expect(checks.count(where: { $0.shownBefore == nil }) == 1 && checks.count == 5)

      try await town.advance(by: .minutes(10))
      let again = try await shop.owner(.checkExit, typed)
      #expect(again.shownBefore == paidAt && again.shownBeforeTo == "Iva B.")
      #expect(again.purchase.status == .paid && again.purchase.at == paidAt && again.purchase.lines == purchase.lines)
      #expect(again.purchase.exitCode == nil && again.purchase.spotCheck == nil)
    }
  }

  @Test func `bags are checked at the shop's rate, which is drawn at the exit`() async throws {
    try await Town.run(.unthrottled) { town in
      let floor = try await Floor(in: town)
      let order = try floor.shop.order(await floor.sell("Kruh", 100))
      // At a half, 60 bags fall outside these bounds less than once in a billion runs.
      for (rate, bags, expected) in [(0, 5, 0...0), (100, 5, 5...5), (50, 60, 6...54)] {
        try await floor.shop.owner(
          .setSpotCheckRules, SpotCheckRules(shop: floor.shop.id, rate: .whole(rate), goods: 3))
        var checked = 0
        for _ in 0..<bags {
          let purchase = try await floor.shopper(.buy, order)
          #expect(purchase.spotCheck == nil)
          if try await floor.show(purchase).purchase.spotCheck?.wanted == 1 { checked += 1 }
        }
        #expect(expected.contains(checked), "\(rate)%")
      }
    }
  }

  @Test func `a spot check passes once enough is rescanned, counting every purchase of the visit`() async throws {
    try await Town.run { town in
      let floor = try await Floor(in: town)
      let (bread, milk) = try await (floor.sell("Kruh", 159), floor.sell("Mlijeko", 115))
      try await floor.shopper(.buy, floor.shop.order(milk))
      let purchase = try await floor.shopper(.buy, floor.shop.order(bread, quantity: 2))
      let which = WhichSale(shop: floor.shop.id, purchase: purchase.id)
      try await floor.clerk(.startSpotCheck, which)

      try await floor.rescan(milk, of: purchase)
      await expectRefusal(.notYet) { try await floor.settle(purchase, as: .passed) }
      #expect(try await floor.rescan(milk, of: purchase).difference == .cents(115))
      await expectRefusal(.invalid, at: "status") { try await floor.settle(purchase, as: .passed) }
      #expect(try await floor.clerk(.startSpotCheck, which).scanned == 0)
      for product in [milk, bread] { try await floor.rescan(product, of: purchase) }

      #expect(try await floor.settle(purchase, as: .passed).status == .passed)
      await expectRefusal(.tooLate) { try await floor.clerk(.startSpotCheck, which) }
      await expectRefusal(.tooLate) { try await floor.rescan(bread, of: purchase) }
    }
  }

  @Test func `the shopper pays a difference once, and an age-limited one only on staff's word`() async throws {
    try await Town.run { town in
      let floor = try await Floor(in: town)
      let (apples, pears) = try await (
        floor.sell("Jabuke", 200, isWeighed: true), floor.sell("Kruške", 300, isWeighed: true)
      )
      let beer = try await floor.sell("Pivo", 119, deposit: 10, age: 18)
      try await floor.take(of: apples, grams: 500)
      try await floor.take(of: pears, grams: 1000)
      let purchase = try await floor.pay()
      try await floor.clerk(.startSpotCheck, WhichSale(shop: floor.shop.id, purchase: purchase.id))

      #expect(try await floor.rescan(pears, grams: 1025, of: purchase).missing == [])
      try await floor.rescan(apples, grams: 900, of: purchase)
      let found = try await floor.rescan(beer, of: purchase)
      #expect(found.missing.map(\.grams) == [400, nil] && found.difference == .cents(80 + 129))
      let order = PayDifference(purchase: purchase.id, expectedTotal: found.difference)
      await expectRefusal(.tooLate) { try await floor.shopper(.payDifference, order) }
      await expectRefusal(.ageNotConfirmed) { try await floor.settle(purchase, as: .owing) }
      try await floor.settle(purchase, as: .owing, isOldEnough: true)
      try await floor.shopper(.leaveShop)

      var byCard = order
      byCard.payWith = .newCard
      let pending = try await floor.shopper(.payDifference, byCard)
      await expectRefusal(.tooLate) { try await floor.settle(purchase, as: .paidAtTill) }
      try await floor.shopper(.cancelPayment, WhichPayment(payment: pending.payment))
      let (paid, refusals) = try await race(4) { _ in try await floor.shopper(.payDifference, order) }

      #expect(paid.count == 1 && refusals == [.tooLate, .tooLate, .tooLate])
      let check = try await floor.now(purchase).spotCheck
      #expect(check?.status == .paid && check?.settledBy == paid[0].id)
      #expect(try await floor.shop.balance == .cents(400 + 209) && paid[0].exitCode == nil)

      try await floor.shop.owner(.refundPayment, RefundPayment(shop: floor.shop.id, payment: paid[0].payment))
      #expect(try await floor.now(purchase).spotCheck?.status == .putBack)
    }
  }

  @Test func `goods that have left, or go by courier, cover nothing in a later bag`() async throws {
    try await Crew.run { crew, town in
      let order = try await BasketOrder(with: crew)
      let (shop, shopper) = (order.shop, order.shopper)
      func show(_ purchase: Purchase) async throws -> ExitCheck {
        try await shop.owner(.checkExit, CheckExit(shop: shop.id, code: try #require(purchase.exitCode)))
      }
      let delivered = try await order.pay()
      let whisky = try await shop.add("Viski", .euros(20), barcode: ean(2))
      #expect(try await show(shopper(.buy, shop.order(whisky))).delivery == nil)
      let gum = try await shopper(.buy, shop.order(shop.add("Žvake", .euros(1))))

      try await shop.owner(.startSpotCheck, WhichSale(shop: shop.id, purchase: gum.id))
      try await shop.owner(.rescan, Rescan(shop: shop.id, purchase: gum.id, code: ean(1)))
      let found = try await shop.owner(.rescan, Rescan(shop: shop.id, purchase: gum.id, code: ean(2)))
      #expect(found.missing.map(\.name) == ["Sir", "Viski"])
      let settlement = SettleSpotCheck(shop: shop.id, purchase: gum.id, status: .paidAtTill)
      #expect(try await shop.owner(.settleSpotCheck, settlement).difference == .euros(25))
      #expect(try await shop.balance == .euros(34))

      let shown = try await show(delivered)
      let page = try await town.browser(of: shop.owner).get("/shops/\(shop.id)/exit/\(shown.id)")
      #expect(shown.delivery == .waiting && page.says("Paid, but for delivery"))
    }
  }

  /// Labels are 28 with grams and 21 with cents. The ham costs €10 a kilogram.
  private static let weighings: [(paid: [String], rescanned: [String], owed: Int64)] = [
    (["575"], ["21:575"], 0), (["28:575"], ["577"], 0), (["300", "320"], ["620"], 0), (["620"], ["300", "320"], 0),
    (["300", "320"], ["900"], 280), (["28:300"], ["28:900"], 900), (["500"], ["500", "28:400"], 400),
  ]

  @Test func `weighed goods are compared by their grams, however they were bagged`() async throws {
    try await Town.run { town in
      for (paid, rescanned, owed) in Self.weighings {
        let floor = try await Floor(in: town)
        let shop = floor.shop
        try await shop.useScales("21IIIIIPPPPPC", "28IIIIIWWWWWC")
        try await shop.importing("Naziv;Šifra;Barkod;Cijena\nŠunka;00562;2800562000000;10,00\n")
        func read(_ word: String) throws -> (code: String, grams: Int?) {
          guard word.contains(":") else { return ("00562", Int(word)) }
          let digits = "\(word.prefix(2))0056200\(word.suffix(3))"
          return (digits + String(try #require(GTIN.checkDigit(for: digits))), nil)
        }
        for (code, grams) in try paid.map(read) {
          var line = AddToBasket(shop: shop.id, code: code)
          line.grams = grams
          try await floor.shopper(.addToBasket, line)
        }
        let purchase = try await floor.pay()
        var check = try await floor.clerk(.startSpotCheck, WhichSale(shop: shop.id, purchase: purchase.id))
        for (code, grams) in try rescanned.map(read) {
          check = try await floor.clerk(.rescan, Rescan(shop: shop.id, purchase: purchase.id, code: code, grams: grams))
        }
        #expect(check.difference == .cents(owed), "Paid \(paid), rescanned \(rescanned)")
      }
    }
  }

  @Test func `a code of another branch is flagged, and staff do not pass their own bag`() async throws {
    try await Town.run { town in
      let floor = try await Floor(in: town)
      let (shop, bread) = (floor.shop, try await floor.sell("Kruh", 159))
      let (trsat, code) = try await (shop.openBranch(named: "Trsat"), floor.shopper(.buy, shop.order(bread)).exitCode)
      let (browser, exit) = (town.browser(of: floor.clerk), "/shops/\(shop.id)/exit")

      let typed = ["code": try #require(code), "branch": trsat.id.description]
      let page = try await browser.follow(browser.submit(exit, on: browser.get(exit), typed))
      #expect(page.says("Paid, but in another branch"))
      #expect(try await browser.get(exit).says("value=\"\(trsat.id)\" selected"))

      try await shop.hire(floor.shopper)
      let own = try await floor.shopper(.buy, shop.order(bread))
      await expectRefusal(.forbidden) {
        try await floor.shopper(.checkExit, CheckExit(shop: shop.id, code: own.exitCode ?? ""))
      }
      let which = WhichSale(shop: shop.id, purchase: own.id)
      await expectRefusal(.forbidden) { try await floor.shopper(.startSpotCheck, which) }
      try await floor.clerk(.startSpotCheck, which)
      await expectRefusal(.forbidden) {
        try await floor.shopper(.settleSpotCheck, SettleSpotCheck(shop: shop.id, purchase: own.id, status: .passed))
      }
    }
  }
}
