import KorzoAPI
import Store
import Web

struct PromotionRecord: Record {
  static let columns: SQL =
    "id, product, category, name, quantity, price, percent_off, pay_for, starts_at, ends_at, branch"

  let id: ID<Promotion>
  let product: ID<Product>?
  /// Folded, as `Product.foldedCategory`.
  let category: String?
  let name: String
  let quantity: Int
  let price: Money?
  let percentOff: Percent?
  let payFor: Int?
  let term: Term
  let branch: ID<Branch>?

  init(_ row: inout Row) throws {
    (id, product, category, name) = try (row.next(), row.next(), row.next(), row.next())
    (quantity, price, percentOff, payFor) = try (row.next(), row.next(), row.next(), row.next())
    term = try Term(start: row.next(), end: row.next())
    branch = try row.next()
  }

  /// What its `quantity` pieces cost together, when one alone costs `each`.
  fileprivate func price(from each: Money) throws -> Money {
    if let price { return price }
    let full = try each.times(payFor ?? quantity)
    return try percentOff.map { try full.minus(full.share($0)).unlessZero ?? full } ?? full
  }

  func shown(in tx: borrowing Transaction) -> Promotion {
    Promotion(
      id: id, product: product, category: category == nil ? nil : name, name: name, quantity: quantity, price: price,
      percentOff: percentOff, payFor: payFor, startsOn: term.firstDay(in: tx.installation).description,
      endsOn: term.lastDay(in: tx.installation)?.description, branch: branch, isRunning: term.holds(at: tx.now))
  }
}

enum Promotions {
  static func all(of shop: ID<Shop>, where condition: SQL, in tx: borrowing Transaction) throws -> [PromotionRecord] {
    try tx.all(
      PromotionRecord.self,
      "SELECT \(PromotionRecord.columns) FROM promotions WHERE shop = \(shop) AND \(Term.isNotOver(at: tx.now)) AND \(condition)"
    )
  }

  static func running(_ id: ID<Promotion>, at shop: ID<Shop>, branch: ID<Branch>, in tx: borrowing Transaction) throws
    -> Promotion?
  {
    try all(of: shop, where: "id = \(id) AND \(runs(in: branch, at: tx.now))", in: tx).first?.shown(in: tx)
  }

  /// Reductions do not add up: each is taken from the regular price, and the lowest wins. A multi-buy offer starts
  /// from that.
  static func apply(
    to items: inout [Shelf.Item], of shop: ID<Shop>, in branch: ID<Branch>, in tx: borrowing Transaction
  ) throws {
    let categories = items.map(\.product.foldedCategory)
    let isRunning = runs(in: branch, at: tx.now)
    var running = try all(of: shop, where: "product IN \(list: items.map(\.product.id)) AND \(isRunning)", in: tx)
    let named = Set(categories.compactMap(\.self))
    if !named.isEmpty {
      running += try all(of: shop, where: "product IS NULL AND category IN \(list: named) AND \(isRunning)", in: tx)
    }
    guard !running.isEmpty else { return }
    for (index, item) in items.enumerated() where !item.hasFixedPrice {
      var product = item.product
      let own = running.filter { $0.product == product.id || ($0.product == nil && $0.category == categories[index]) }
      let regular = product.regularPrice ?? product.price
      for promotion in own where promotion.quantity == 1 {
        let lowered = try promotion.price(from: regular)
        if lowered.amount < product.price.amount { (product.price, product.regularPrice) = (lowered, regular) }
      }
      let multiBuys = try own.filter { $0.quantity > 1 && product.isWeighed != true }
        .map { MultiBuy(quantity: $0.quantity, price: try $0.price(from: product.price)) }
        .filter { try $0.price.amount < product.price.times($0.quantity).amount }
      product.multiBuys =
        multiBuys.isEmpty ? nil : multiBuys.sorted { ($0.quantity, $0.price.amount) < ($1.quantity, $1.price.amount) }
      items[index].product = product
    }
  }

  private static func runs(in branch: ID<Branch>, at moment: Timestamp) -> SQL {
    "starts_at <= \(moment) AND (branch IS NULL OR branch = \(branch))"
  }
}

extension Promotion {
  /// "Milk: 3 for the price of 2".
  var words: Phrase { t("\(name): \(deal)") }

  var deal: Phrase {
    if let payFor { return t("\(quantity) for the price of \(payFor)") }
    if let price { return quantity == 1 ? t("now \(price)") : MultiBuy(quantity: quantity, price: price).words }
    let rate = percentOff.map { Phrase(.percent($0)) } ?? Phrase(.text(""))
    return quantity == 1 ? t("\(rate) off") : t("\(rate) off every \(quantity)")
  }
}

extension MultiBuy {
  var words: Phrase { t("\(quantity) for \(price)") }
}
