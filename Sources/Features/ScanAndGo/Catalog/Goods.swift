import KorzoAPI
import PriceLists
import Store
import Web

let mostGrams = 99_999

/// How much of a product one piece is. It is stored as its text.
enum Portion: Hashable, Codable, Sendable {
  case piece
  case grams(Int)
  /// In minor units, as a scale's label has it.
  case priced(Int64)

  init(of label: ScaleLabel) {
    if let price = label.price, (1...Checks.largestAmount).contains(price) {
      self = .priced(price)
    } else {
      self = label.grams.flatMap { (1...mostGrams).contains($0) ? .grams($0) : nil } ?? .piece
    }
  }

  init(text: String?) {
    let number = text.flatMap { Int($0.dropLast()) }
    self = number.map { text?.last == "g" ? .grams($0) : .priced(Int64($0)) } ?? .piece
  }

  var text: String {
    switch self {
    case .piece: ""
    case .grams(let grams): "\(grams)g"
    case .priced(let price): "\(price)p"
    }
  }
}

/// A product as someone holds it in their hand.
struct Goods {
  let item: Shelf.Item
  var portion = Portion.piece
  /// What was scanned, unless that was an id or an SKU.
  var code: String?

  /// Its price is that of the portion.
  var product: Product {
    var product = item.product
    switch portion {
    case .piece: return product
    case .grams(let grams):
      product.grams = grams
      product.unitPrice = UnitPrice(price: product.price, unit: .kilogram)
      product.price = product.price.forWeight(grams)
      product.regularPrice = product.regularPrice?.forWeight(grams).ifAbove(product.price)
    case .priced(let amount):
      (product.price.amount, product.regularPrice) = (amount, nil)
      if product.isWeighed != true { product.unitPrice = nil }
    }
    (product.portion, product.multiBuys) = (portion.text, nil)
    return product
  }

  var lacksWeight: Bool { portion == .piece && item.product.isWeighed == true }

  /// With the weight that was typed, where the code gave none.
  func weighing(_ grams: Int?, at field: String) throws -> Goods {
    guard lacksWeight else { return self }
    guard let grams else {
      throw Refusal(
        .invalid, at: field, t("\(item.product.fullName) is sold by weight. Weigh it, and enter the grams."))
    }
    try Checks.run { $0.number(grams, field, in: 1...mostGrams) }
    return Goods(item: item, portion: .grams(grams), code: code)
  }
}

extension Shelf.Item {
  var unitPrice: UnitPrice? {
    if product.isWeighed == true { return UnitPrice(price: product.price, unit: .kilogram) }
    guard let content = edit?.details?.content ?? (listed ?? edit?.lastListed)?.content, content.amount > 0 else {
      return nil
    }
    let unit: UnitPrice.Unit = content.unit == .gram ? .kilogram : content.unit == .millilitre ? .litre : .piece
    return UnitPrice(price: product.price.times(unit == .piece ? 1 : 1000, over: Int64(content.amount)), unit: unit)
  }
}

extension Money {
  fileprivate func forWeight(_ grams: Int) -> Money {
    Money(amount: max(1, times(Int64(grams), over: 1000).amount), currency: currency)
  }
}
