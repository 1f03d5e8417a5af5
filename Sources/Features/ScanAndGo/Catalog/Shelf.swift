import Barcodes
import KorzoAPI
import Shops
import Store

/// What a shop sells now: its live price list, with what it set by hand on top.
struct Shelf {
  struct Item {
    var product: Product
    fileprivate let sources: Sources
    /// No promotion or coupon lowers it.
    var hasFixedPrice = false

    var listed: ListedProduct? { sources.listed }
    var edit: ProductEdit? { sources.edit }
    var isForSale: Bool { sources.edit?.isForSale ?? true }
  }

  /// A class, since they are large and a checkout copies each item many times.
  fileprivate final class Sources: Sendable {
    let listed: ListedProduct?
    let edit: ProductEdit?

    init(listed: ListedProduct?, edit: ProductEdit?) { (self.listed, self.edit) = (listed, edit) }
  }

  static let longestCode = 512

  let shop: ID<Shop>
  /// Before the first import it is one that has no rows.
  let edition: ID<Edition>
  let scales: Scales
  /// With one, prices are those of that branch today. Without, they are the shop's own, before any offer.
  private var branch: ID<Branch>?
  private let vatRate: Percent
  // Most shops have none of these, and a scan then asks for none.
  private let hasCategories: Bool
  private let hasPromotions: Bool
  let hasBranchGoods: Bool
  private(set) var ahead: ListedAhead?
  /// By stored code.
  private var fetchedAhead: [String: Item] = [:]

  init(_ shop: ID<Shop>, branch: ID<Branch>? = nil, in tx: borrowing Transaction) throws {
    let sql: SQL = """
      SELECT (\(Shops.vatRateQuery(of: shop))), (SELECT edition FROM catalogs WHERE shop = \(shop)),
        (SELECT patterns FROM scale_templates WHERE shop = \(shop)), (SELECT 1 FROM categories WHERE shop = \(shop) LIMIT 1),
        (SELECT 1 FROM promotions WHERE shop = \(shop) LIMIT 1), (SELECT 1 FROM branch_goods WHERE shop = \(shop) LIMIT 1)
      """
    self = try tx.first(sql) { try Shelf(shop, branch: branch, from: &$0) }.orNotFound()
  }

  private init(_ shop: ID<Shop>, branch: ID<Branch>?, from row: inout Row) throws {
    (self.shop, self.branch, vatRate) = (shop, branch, try row.next(Percent?.self).orNotFound())
    edition = try row.next() ?? ID(number: 0)
    scales = Scales(stored: try row.next())
    (hasCategories, hasPromotions, hasBranchGoods) = try (row.next() ?? false, row.next() ?? false, row.next() ?? false)
  }

  /// At the prices of the branch that the shopper is in, or else of the main one.
  init(_ shop: ID<Shop>, for shopper: ID<User>, in tx: borrowing Transaction) throws {
    try self.init(shop, branch: Branches.main(of: shop), in: tx)
    if hasPromotions || hasBranchGoods, let stay = try stay(of: shopper, in: tx), stay.shop == shop {
      branch = stay.branch
    }
  }

  /// How an SKU is kept among the barcodes, from which it must differ.
  static func code(forSKU sku: String) -> String { "sku " + sku.uppercased() }

  func item(withCode scanned: String, in tx: borrowing Transaction) throws -> Item? {
    try goods(withCode: scanned, in: tx)?.item
  }

  /// Tries the code as it is, since an ordinary product may look like a scale's label. Then such a label, other ways
  /// of writing a barcode, SKUs and ids.
  func goods(withCode scanned: String, in tx: borrowing Transaction) throws -> Goods? {
    guard scanned.utf8.count <= Self.longestCode else { return nil }
    let typed = String(scanned.trimmed)
    let keys = ProductCode.keys(forScanned: typed)
    if let item = try item(withAnyOf: keys.prefix(1), in: tx) { return Goods(item: item, code: typed) }
    if let label = scales.read(typed, in: tx.installation.currency), let item = try item(on: label, in: tx) {
      return Goods(item: item, portion: Portion(of: label), code: typed)
    }
    if let item = try item(withAnyOf: keys.dropFirst(), in: tx) { return Goods(item: item, code: typed) }
    let named =
      try item(withStoredCode: Self.code(forSKU: typed), in: tx)
      ?? ID<Product>(typed).flatMap { try items([$0], in: tx)[$0] }
    return named.map { Goods(item: $0) }
  }

  private func item(withAnyOf codes: some Sequence<String>, in tx: borrowing Transaction) throws -> Item? {
    for code in codes {
      if let item = try item(withStoredCode: code, in: tx) { return item }
    }
    return nil
  }

  /// Finds the goods of many scans in the few queries that one takes.
  mutating func fetchAhead(_ scans: [String], knowing listed: ListedAhead?, in tx: borrowing Transaction) throws {
    if listed?.edition == edition { ahead = listed }
    let codes = Self.storedCodes(of: scans)
    let matches = try matches(of: codes, in: tx)
    let found = try items(matches.map(\.product), in: tx)
    for match in matches where fetchedAhead[match.code] == nil { fetchedAhead[match.code] = found[match.product] }
  }

  func item(withStoredCode code: String, in tx: borrowing Transaction) throws -> Item? {
    if let item = fetchedAhead[code] { return item }
    for match in try matches(of: [code], in: tx) {
      if let item = try items(withDistinct: [match.product], in: tx).first { return item }
    }
    return nil
  }

  /// Leaves out the ids that the shop does not have.
  func items(_ ids: [ID<Product>], in tx: borrowing Transaction) throws -> [ID<Product>: Item] {
    guard !ids.isEmpty else { return [:] }
    return Dictionary(
      uniqueKeysWithValues: try items(withDistinct: Array(Set(ids)), in: tx).map { ($0.product.id, $0) })
  }

  private func items(withDistinct ids: [ID<Product>], in tx: borrowing Transaction) throws -> [Item] {
    let listed = try listed(ids, in: tx)
    let edits = try tx.all(
      ProductEdit.self, "SELECT \(ProductEdit.columns) FROM product_edits WHERE shop = \(shop) AND id IN \(list: ids)")
    let now = tx.now
    var items = ids.compactMap { id in item(id, listed[id], edits.first { $0.id == id }, at: now) }
    if hasCategories { try CategoryRules.apply(to: &items, of: shop, in: tx) }
    if let branch {
      if hasBranchGoods { try BranchGoods.applyPrices(to: &items, of: shop, in: branch, in: tx) }
      if hasPromotions { try Promotions.apply(to: &items, of: shop, in: branch, in: tx) }
    }
    for index in items.indices { items[index].product.unitPrice = items[index].unitPrice }
    return items
  }

  func item(_ id: ID<Product>, in tx: borrowing Transaction) throws -> Item { try items([id], in: tx)[id].orNotFound() }

  func shelfProduct(_ id: ID<Product>, in tx: borrowing Transaction) throws -> ShelfProduct {
    try shelfProducts([id], in: tx).first.orNotFound()
  }

  func shelfProducts(_ ids: [ID<Product>], in tx: borrowing Transaction) throws -> [ShelfProduct] {
    let items = try items(ids, in: tx)
    let added: [(product: ID<Product>, code: String)] = try tx.all(
      "SELECT product, written FROM added_codes WHERE shop = \(shop) AND product IN \(list: ids) ORDER BY code"
    ) { try ($0.next(), $0.next()) }
    return ids.compactMap { items[$0] }.map { item in
      let listed = item.listed?.barcodes.split(separator: "\n").map(String.init) ?? []
      return ShelfProduct(
        product: item.product, barcodes: listed + added.filter { $0.product == item.product.id }.map(\.code),
        isForSale: item.isForSale, isListed: item.listed != nil, isEdited: item.edit?.isEdited == true)
    }
  }

  private func item(_ id: ID<Product>, _ listed: ListedProduct?, _ edit: ProductEdit?, at now: Timestamp) -> Item? {
    let prices = listed?.prices(at: now)
    guard let price = edit?.price ?? prices?.price,
      let name = edit?.isRenamed == true ? edit?.name : listed?.name ?? edit?.name
    else { return nil }
    let known = listed ?? edit?.lastListed
    var product = Product(
      id: id, name: name, variant: known?.variant, sku: known?.sku, price: price,
      regularPrice: edit?.price == nil ? prices?.regular : nil, vatRate: edit?.vatRate ?? known?.vatRate ?? vatRate)
    let details = edit?.details
    product.category = details?.category ?? known?.category
    product.deposit = details?.deposit
    product.minimumAge = details?.minimumAge == 0 ? nil : details?.minimumAge
    if details?.isWeighed ?? known.map({ scales.weighsAny(of: $0.barcodes) }) == true { product.isWeighed = true }
    return Item(product: product, sources: Sources(listed: listed, edit: edit))
  }
}

extension Product {
  var fullName: String { variant.map { "\(name), \($0)" } ?? name }
}
