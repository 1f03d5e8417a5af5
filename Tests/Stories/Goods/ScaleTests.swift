import KorzoClient
import Testing

struct ScaleTests {
  /// 575 g of item 00562.
  private let label = "2800562005752"

  @Test func `a label is priced by the shop's own template`() async throws {
    try await Town.run { town in
      let (butcher, baker) = (try await town.shop(), try await town.shop())
      for shop in [butcher, baker] { try await shop.importing("Naziv;Barkod;Cijena\nKulen;2800562000000;3,80\n") }
      await expectRefusal(.unknownProduct) { try await butcher.scan(label) }

      try await butcher.useScales("28 iiiii wwwww c")
      try await baker.useScales("28IIIIIPPPPPC")

      let weighed = try await butcher.scan("2 800562 005752")
      #expect(weighed.name == "Kulen" && weighed.grams == 575 && weighed.price == .cents(219))
      #expect(try await baker.scan(label).price == .cents(575))
      #expect(try await butcher.scan("2800562000000").isWeighed == true)
      #expect(try await butcher.owner(.scaleTemplates, butcher.which).patterns == ["28IIIIIWWWWWC"])
      await expectRefusal(.unknownProduct) { try await butcher.scan("2800562005753") }
    }
  }

  @Test func `a label finds its product however the till lists it`() async throws {
    try await Town.run { town in
      for barcodeAndSKU in ["2800562000009;", "2800562;", "562;", ";00562", ";562"] {
        let shop = try await town.shop()
        try await shop.importing("Naziv;Barkod;Šifra;Cijena\nKulen;\(barcodeAndSKU);3,80\n")
        try await shop.useScales("28IIIIIWWWWWC")
        let kulen = try #require(try await shop.search().first)
        try await shop.owner(.setProductDetails, ProductDetails(shop: shop.id, product: kulen.id, isWeighed: true))

        #expect(try await shop.scan(label).price == .cents(219), "\(barcodeAndSKU)")
      }
    }
  }

  @Test func `a label does not price goods that are sold by the piece`() async throws {
    try await Town.run { town in
      let shop = try await town.shop()
      try await shop.importing("Naziv;Barkod;Šifra;Cijena\nViski;\(ean(1));562;30,00\n")
      try await shop.useScales("28IIIIIWWWWWC")

      for code in ["(01)0\(ean(1))(3922)1", "(01)0\(ean(1))(3103)000001"] {
        #expect(try await shop.scan(code).price == .euros(30))
      }
      await expectRefusal(.unknownProduct) { try await shop.scan(label) }
    }
  }

  @Test func `a barcode that the catalogue has is not taken for a label`() async throws {
    try await Town.run { town in
      let shop = try await town.shop()
      try await shop.importing("Naziv;Barkod;Cijena\nKulen;2800562000000;3,80\nPasta;\(label);1,49\n")
      try await shop.useScales("28IIIIIWWWWWC")

      let paste = try await shop.scan(label)
      #expect(paste.name == "Pasta" && paste.price == .cents(149) && paste.isWeighed != true)
    }
  }

  @Test func `a GS1 code's weight needs no template, and goods past their day are not sold`() async throws {
    try await Town.run { town in
      let shop = try await town.shop()
      let cheese = try await shop.add("Sir", .cents(380), barcode: "9521234543213")
      try await shop.owner(.setProductDetails, ProductDetails(shop: shop.id, product: cheese.id, isWeighed: true))
      func link(expiringIn days: Int) -> String {
        "https://id.gs1.org/01/09521234543213?3103=000575&17="
          + town.goodsDay(in: days).replacing("-", with: "").suffix(6)
      }

      for code in [link(expiringIn: 1), "(01)09521234543213(3103)000575"] {
        #expect(try await shop.scan(code).price == .cents(219))
      }
      await expectRefusal(.unknownProduct) { try await shop.scan(link(expiringIn: -1)) }
    }
  }

  @Test func `faulty templates are refused and change nothing`() async throws {
    try await Town.run { town in
      let shop = try await town.shop()
      try await shop.useScales("28IIIIIWWWWWC", "28iiiiiwwwwwc")
      let many = (200...220).map { "\($0)IIIIWWWWWC" }

      for patterns in [["21IIIIIPPPPPC", "28IIIWWWC"], ["21IIIIIPPPPPC", "21IIIIIWWWWWC"], many] {
        await expectRefusal(.invalid, at: "patterns") {
          try await shop.owner(.setScaleTemplates, SetScaleTemplates(shop: shop.id, patterns: patterns))
        }
      }
      #expect(try await shop.owner(.scaleTemplates, shop.which).patterns == ["28IIIIIWWWWWC"])
    }
  }

  @Test func `the tester offers the layouts that find a product, and says what a scan would give`() async throws {
    try await Town.run { town in
      let shop = try await town.shop()
      try await shop.importing("Naziv;Barkod;Cijena\nKulen;2800562000000;3,80\n")
      func test(_ code: String) async throws -> ScaleTest {
        try await shop.owner(.testScaleLabel, TestScaleLabel(shop: shop.id, code: code))
      }

      let before = try await test(label)
      #expect(before.reading == nil && before.alternatives.map(\.pattern) == ["28IIIIIWWWWWC", "28IIIIIPPPPPC"])
      try await shop.useScales("28IIIIIWWWWWC")
      let after = try await test(label)
      #expect(after.reading?.grams == 575 && after.reading?.product?.name == "Kulen")
      #expect(after.alternatives.map(\.price) == [.cents(575)])
      #expect(try await test(ean(1)).alternatives == [])
      await expectRefusal(.invalid, at: "code") { try await test("2800562005753") }
    }
  }

  @Test func `with no script, a choice replaces the template that was wrong, and the last can be removed`() async throws
  {
    try await Town.run { town in
      let shop = try await town.shop()
      try await shop.importing("Naziv;Barkod;Cijena\nKulen;2800562000000;3,80\n")
      try await shop.useScales("21IIIIIPPPPPC", "28IIIIIPPPPPC")
      let (browser, scales) = (town.browser(of: shop.owner), "\(shop.address)/scales")

      let chosen = try await browser.submit(scales, on: browser.get("\(scales)?code=\(label)"))
      #expect(chosen.location == "\(scales)?code=\(label)")
      #expect(try await shop.owner(.scaleTemplates, shop.which).patterns == ["21IIIIIPPPPPC", "28IIIIIWWWWWC"])

      for _ in 1...2 { try await browser.submit(scales, on: browser.get(scales)) }
      #expect(try await shop.owner(.scaleTemplates, shop.which).patterns == [])
    }
  }
}
