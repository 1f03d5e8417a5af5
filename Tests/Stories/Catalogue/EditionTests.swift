import Foundation
import KorzoClient
import Store
import Synchronization
import Testing

/// A catalogue changes all at once, whatever happens meanwhile.
struct EditionTests {
  private static let size = 3000

  @Test func `a list that goes live while a checkout waits for its turn gives the prices`() async throws {
    try await Town.run { town in
      let (shop, shopper) = (try await town.shop(), try await town.member(wallet: .euros(10)))
      try await shop.importing("name,barcode,price\nMilk,\(ean(1)),1.00\n")
      let next = try await shop.preview("name,barcode,price\nMilk,\(ean(1)),1.20\n", in: town)
      try await shop.letIn(shopper)

      let isHolding = Atomic(false)
      let before = town.statements.count
      async let goingLive: Void = town.store.write { tx in
        isHolding.store(true, ordering: .relaxed)
        // The checkout reads its session, the edition, the codes and the products before it waits.
        for _ in 0..<6000 where town.statements.count < before + 4 { Thread.sleep(forTimeInterval: 0.01) }
        try tx.run(
          "UPDATE catalogs SET edition = (SELECT edition FROM imports WHERE id = \(next.id)) WHERE shop = \(shop.id)")
      }
      while !isHolding.load(ordering: .relaxed) { try await Task.sleep(for: .milliseconds(1)) }
      let order = Buy(shop: shop.id, lines: [OrderLine(code: ean(1), quantity: 1)], expectedTotal: .cents(120))
      #expect(try await shopper(.buy, order).lines.map(\.price) == [.cents(120)])
      try await goingLive
    }
  }

  @Test func `during an import shoppers buy at all the old prices or all the new`() async throws {
    try await Town.run(.unthrottled) { town in
      let (shop, shopper) = (try await town.shop(), try await town.member(wallet: .euros(100_000)))
      try await shop.importing(priceList(1...Self.size, at: "1,00"))
      try await shop.letIn(shopper)
      let spread = [1, Self.size / 2, Self.size]
      for number in spread { try await shopper(.addToBasket, AddToBasket(shop: shop.id, code: ean(number))) }
      let order = Buy(
        shop: shop.id, lines: spread.map { OrderLine(code: ean($0), quantity: 1) }, expectedTotal: .euros(3))
      let isOver = Mutex(false)

      async let imported = {
        defer { isOver.withLock { $0 = true } }
        return try await shop.importing(priceList(1...Self.size, at: "2,00"))
      }()
      var (totals, sales) = ([Int64](), 0)
      while !isOver.withLock({ $0 }) {
        totals.append(try await shopper(.basket, shop.which).total.amount)
        do { sales += try await shopper(.buy, order).status == .paid ? 1 : 0 } catch let refusal as Refusal {
          #expect(refusal.code == .totalChanged)
        }
      }

      #expect(try await imported.changed == Self.size)
      #expect(Set(totals).isSubset(of: [300, 600]) && totals == totals.sorted())
      #expect(sales > 1, "Payments go on while rows are staged")
      #expect(try await shopper(.basket, shop.which).total == .euros(6))
    }
  }

  @Test func `of two imports at once, one whole list stays`() async throws {
    try await Town.run { town in
      let shop = try await town.shop()

      let (done, refusals) = try await race(2) { try await shop.importing(priceList(1...600, at: "\($0 + 1),00")) }

      #expect(!done.isEmpty && refusals.allSatisfy { $0 == .tooLate })
      let products = try await shop.search()
      #expect(products.count == 600 && Set(products.map(\.price)).count == 1)
    }
  }

  @Test func `an import that a stop cuts short is finished after the restart`() async throws {
    try await Town.run { town in
      let shop = try await town.shop()
      try await shop.importing(priceList([1], at: "1,00"))
      let started = try await shop.owner(.previewCatalog, shop.upload(priceList(1...Self.size, at: "2,00")))

      // Closing the store under a running job leaves what a crash would: some rows staged and the job leased.
      let isOver = Mutex(false)
      async let reading: Void? = {
        defer { isOver.withLock { $0 = true } }
        return try? await town.runJobs()
      }()
      while !isOver.withLock({ $0 }), try await shop.owner(.catalogImport, shop.which(started)).progress < 25 {}
      await town.store.close()
      await reading
      try await town.restart()

      let cutShort = try await shop.owner(.catalogImport, shop.which(started))
      #expect(cutShort.status == .reading && cutShort.progress >= 25)
      #expect(try await shop.prices(1, 2) == [100, nil])
      try await town.advance(by: .minutes(1))
      let live = try await shop.owner(.publishImport, shop.which(started))
      #expect(live.products == Self.size && live.added == Self.size - 1 && live.changed == 1)
      #expect(try await shop.prices(1, Self.size) == [200, 200])
      try await town.runJobs()
      #expect(try town.contents().count { $0.hasPrefix("listed_products|") } == Self.size)
    }
  }

  @Test func `daily imports leave no old rows or files behind`() async throws {
    try await Town.run { town in
      let shop = try await town.shop()
      for day in 1...3 {
        try await shop.importing(priceList(day * 1000..<day * 1000 + 100, at: "1,00"))
        try await town.advance(by: .days(1))
      }
      _ = try await shop.preview(priceList(5000..<5100, at: "1,00"), in: town)

      try await town.advance(by: .days(3))

      let rows = try town.contents().filter { $0.hasPrefix("listed_") }
      let left = [1050, 2050, 3050, 5050].map { number in rows.count { $0.contains(ean(number)) } }
      #expect(left == [0, 0, 2, 0] && rows.count == 200, "One row for each live product and one for its code")
      #expect(try FileManager.default.contentsOfDirectory(atPath: town.folder + "/files") == [])
      #expect(try await shop.prices(2050, 3050) == [nil, 100])
    }
  }
}
