import Barcodes
import KorzoAPI
import Store

/// What the live price list has for some scans. Its rows never change, so they are read before a write and spare the
/// one writer the slowest lookups of a checkout. They count only while that list is still the live one.
struct ListedAhead: Sendable {
  let edition: ID<Edition>
  /// By stored code, with nil for one that the list does not have.
  let ids: [String: ID<Product>?]
  let products: [ID<Product>: ListedProduct]

  init(_ scans: [String], at shop: ID<Shop>, in tx: borrowing Transaction) throws {
    edition = try tx.one(ID<Edition>.self, "SELECT edition FROM catalogs WHERE shop = \(shop)")
    let codes = Shelf.storedCodes(of: scans)
    let found = try Shelf.matches(Shelf.listedCodes(codes, in: edition), in: tx)
    ids = Dictionary(codes.map { ($0, nil) } + found.map { ($0.code, $0.product) }) { _, last in last }
    products = try Shelf.listed(found.map(\.product), in: edition, in: tx)
  }
}

extension Shelf {
  typealias Match = (code: String, product: ID<Product>)

  static func storedCodes(of scans: [String]) -> [String] {
    scans.filter { $0.utf8.count <= longestCode }.map { ProductCode.key(for: String($0.trimmed)) }
  }

  /// Those that the shop added by hand come first.
  func matches(of codes: [String], in tx: borrowing Transaction) throws -> [Match] {
    let added: SQL = "SELECT code, product, 1 FROM added_codes WHERE shop = \(shop) AND code IN \(list: codes)"
    guard let ahead, codes.allSatisfy({ ahead.ids[$0] != nil }) else {
      return try Self.matches("\(added) UNION ALL \(Self.listedCodes(codes, in: edition))", in: tx)
    }
    return try Self.matches(added, in: tx) + codes.compactMap { code in ahead.ids[code]?.map { (code, $0) } }
  }

  /// It may hold others too.
  func listed(_ ids: [ID<Product>], in tx: borrowing Transaction) throws -> [ID<Product>: ListedProduct] {
    guard let ahead, ids.allSatisfy({ ahead.products[$0] != nil }) else {
      return try Self.listed(ids, in: edition, in: tx)
    }
    return ahead.products
  }

  fileprivate static func listedCodes(_ codes: [String], in edition: ID<Edition>) -> SQL {
    "SELECT code, product, 0 FROM listed_codes WHERE edition = \(edition) AND code IN \(list: codes)"
  }

  fileprivate static func matches(_ query: SQL, in tx: borrowing Transaction) throws -> [Match] {
    var found: [Match] = []
    try tx.forEachRow(of: query) { row in
      let (match, isAdded): (Match, Bool) = try ((row.next(), row.next()), row.next())
      found.insert(match, at: isAdded ? 0 : found.count)
    }
    return found
  }

  fileprivate static func listed(_ ids: [ID<Product>], in edition: ID<Edition>, in tx: borrowing Transaction) throws
    -> [ID<Product>: ListedProduct]
  {
    var found: [ID<Product>: ListedProduct] = [:]
    for start in stride(from: 0, to: ids.count, by: 500) {
      let some = Array(ids[start...].prefix(500))
      let sql: SQL =
        "SELECT \(ListedProduct.columns) FROM listed_products WHERE edition = \(edition) AND id IN \(list: some)"
      try tx.forEachRow(of: sql) { row in
        let product = try ListedProduct(&row)
        found[product.id] = product
      }
    }
    return found
  }
}
