import KorzoAPI
import Store

/// A purchase's line as it is stored, which never changes.
struct SaleLine: Record {
  static let columns: SQL =
    "product, portion, code, name, quantity, sku, price, regular_price, vat_rate, grams, discount, deposit, stock_each, is_fee"

  let goods: KeptGoods
  var shown: PurchaseLine
  /// What one piece takes out of stock: itself, or its grams.
  let stockEach: Int

  init(_ row: inout Row) throws {
    goods = try KeptGoods(&row)
    let (sku, price, regular, rate): (String?, Money, Money?, Percent) = try (
      row.next(), row.next(), row.next(), row.next()
    )
    let (grams, discount, deposit): (Int?, Money, Money) = try (row.next(), row.next(), row.next())
    shown = PurchaseLine(
      name: goods.name, sku: sku, quantity: goods.quantity, price: price, regularPrice: regular, vatRate: rate,
      total: try price.times(goods.quantity).minus(discount).plus(deposit))
    (shown.grams, shown.discount, shown.deposit, shown.code) = (
      grams, discount.unlessZero, deposit.unlessZero, goods.code
    )
    stockEach = try row.next()
    shown.isFee = try row.next(Bool.self) ? true : nil
  }

  init(of line: BasketLine) {
    let (product, name) = (line.product, line.product.fullName)
    goods = KeptGoods(
      product: product.id, portion: product.portion ?? "", code: line.code, name: name, quantity: line.quantity)
    shown = PurchaseLine(
      name: name, sku: product.sku, quantity: line.quantity, price: product.price,
      regularPrice: product.regularPrice, vatRate: product.vatRate, total: line.total)
    (shown.grams, shown.discount, shown.deposit, shown.code) = (product.grams, line.discount, line.deposit, line.code)
    if product.isWeighed == true, let kilogram = product.unitPrice?.price.unlessZero {
      stockEach = product.grams ?? Int(product.price.times(1000, over: kilogram.amount).amount)
    } else {
      stockEach = 1
    }
  }

  init(fee: Money, named name: String, vatRate: Percent) {
    goods = KeptGoods(product: ID(number: 0), portion: "", code: nil, name: name, quantity: 1)
    shown = PurchaseLine(name: name, quantity: 1, price: fee, vatRate: vatRate, total: fee)
    shown.isFee = true
    stockEach = 0
  }

  static func all(of purchase: ID<Purchase>, in tx: borrowing Transaction) throws -> [SaleLine] {
    try tx.all(Self.self, "SELECT \(columns) FROM purchase_lines WHERE purchase = \(purchase) ORDER BY place")
  }

  static func insert(_ lines: [SaleLine], into purchase: ID<Purchase>, in tx: borrowing Transaction) throws {
    let rows = lines.enumerated().map { place, line -> SQL in
      let (goods, shown) = (line.goods, line.shown)
      return """
        (\(purchase), \(place), \(goods.product), \(goods.portion), \(goods.code), \(goods.name), \(goods.quantity),
          \(shown.sku), \(shown.price), \(shown.regularPrice), \(shown.vatRate), \(shown.grams),
          \(shown.discount?.amount ?? 0), \(shown.deposit?.amount ?? 0), \(line.stockEach), \(shown.isFee == true))
        """
    }
    try tx.run("INSERT INTO purchase_lines (purchase, place, \(columns)) VALUES \(SQL(joining: rows))")
  }
}

extension PurchaseLine {
  /// The part that bears VAT.
  var withoutDeposit: Money { Money(amount: total.amount - (deposit?.amount ?? 0), currency: total.currency) }
}

extension OrderSummary {
  init(_ lines: [PurchaseLine], zero: Money) throws {
    let reductions = try lines.map { try ($0.regularPrice ?? $0.price).minus($0.price).times($0.quantity) }
    try self.init(
      items: lines.map { OrderItem(name: $0.name, quantity: $0.quantity, total: $0.total) },
      vat: vatShares(of: lines, zero: zero).reduce(zero) { try $0.plus($1.tax) },
      discount: (reductions + lines.compactMap(\.discount)).reduce(zero) { try $0.plus($1) },
      total: lines.reduce(zero) { try $0.plus($1.total) })
  }
}

/// VAT is rounded once for each rate, not for each line, so net, tax and deposits always add up to what was paid.
func vatShares(of lines: [PurchaseLine], zero: Money) throws -> [VATShare] {
  try Dictionary(grouping: lines, by: \.vatRate).sorted { $0.key > $1.key }.map { rate, lines in
    let gross = try lines.reduce(zero) { try $0.plus($1.withoutDeposit) }
    let tax = rate.included(in: gross)
    return VATShare(rate: rate, net: try gross.minus(tax), tax: tax)
  }
}
