import Foundation
import PriceLists
import Testing

private let folder = (0..<5).reduce(URL(filePath: #filePath).resolvingSymlinksInPath()) { url, _ in
  url.deletingLastPathComponent()
}.appending(path: "shared/data/catalogues")

/// Real exports, against figures that were computed with Python.
@Suite(.enabled(if: FileManager.default.fileExists(atPath: folder.path), "../shared/data/catalogues is absent"))
struct RealCatalogueTests {
  struct Expected: Decodable {
    struct Spot: Decodable {
      var name: String
      var sku, barcode: String?
      var priceCents, saleCents: Int64?
    }

    var columns: [String: String?]
    var rows, distinctSkus, distinctBarcodes, barcodesWithConflictingPrices: Int
    var sumPriceCents: Int64
    var spot: [Spot]
  }

  private func read(_ name: String, options: PriceList.Options = .init()) throws -> (PriceList, Expected) {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    let all = try decoder.decode(
      [String: Expected].self, from: Data(contentsOf: folder.appending(path: "expected.json")))
    let data = try Data(contentsOf: folder.appending(path: name), options: .alwaysMapped)
    return (try PriceList(reading: data, options: options), try #require(all[name]))
  }

  @Test(arguments: [
    "hr_eurospin.csv", "hr_kaufland.csv", "hr_konzum.csv", "hr_lidl.csv", "hr_plodine.csv", "hr_studenac_first800.xml",
    "loyverse_bookshop.csv", "shopify_apparel.csv", "shopify_snowdevil.csv", "woocommerce_sample.csv",
  ])
  func `rows, columns and spot values agree`(name: String) throws {
    let (list, expected) = try read(name)
    #expect(list.rows == expected.rows)
    for (key, title) in expected.columns {
      #expect(list.title(of: PriceList.Meaning(rawValue: key) ?? .salePrice) == title)
    }
    for spot in expected.spot {
      let product = try #require(
        list.products.first { product in spot.barcode.map(product.barcodes.contains) ?? (product.sku == spot.sku) })
      #expect(product.name == spot.name && product.sku == spot.sku)
      #expect(product.price == spot.saleCents ?? spot.priceCents)
    }
    #expect(Set(list.products.map(\.key)).count == list.products.count)
    let barcodes = list.products.flatMap(\.barcodes)
    #expect(Set(barcodes).count == barcodes.count)
    guard name.hasPrefix("hr_") else { return }
    #expect(list.skippedRows == 0)
    // Lidl writes one barcode both with and without its leading zero.
    #expect(barcodes.count == expected.distinctBarcodes - (name == "hr_lidl.csv" ? 1 : 0))
    #expect(Set(list.products.map(\.sku)).count == expected.distinctSkus)
    let contested = list.problemKinds.compactMap {
      if case .barcodeHasLowerPrice(let code, _) = $0 { code } else { nil }
    }
    #expect(Set(contested).count == expected.barcodesWithConflictingPrices)
  }

  @Test(arguments: ["hr_eurospin.csv", "hr_kaufland.csv", "hr_konzum.csv", "hr_lidl.csv", "hr_plodine.csv"])
  func `most groceries have a category and a content`(name: String) throws {
    let products = try read(name).0.products
    #expect(products.count { $0.category != nil } * 100 > products.count * 95)
    #expect(products.count { $0.content != nil } * 100 > products.count * 70)
  }

  /// In these files no two rows merge, so the products' prices add up as the column does.
  @Test(arguments: [
    "hr_konzum.csv", "hr_plodine.csv", "hr_studenac_first800.xml", "loyverse_bookshop.csv", "shopify_apparel.csv",
    "shopify_snowdevil.csv", "woocommerce_sample.csv",
  ])
  func `regular prices add up`(name: String) throws {
    var options = PriceList.Options()
    let chosen = try read(name).0.columns.enumerated().compactMap { index, column in column.meaning.map { ($0, index) }
    }
    options.meanings = Dictionary(uniqueKeysWithValues: chosen.filter { $0.0 != .salePrice })
    let (list, expected) = try read(name, options: options)
    #expect(list.prices.reduce(0, +) == expected.sumPriceCents)
  }
}
