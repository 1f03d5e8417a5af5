import KorzoAPI
import Store
import Web

func scan(_ scan: Scan, by member: Member, in tx: borrowing Transaction) throws -> Product {
  try Shelf(scan.shop, for: member.id, in: tx).goodsForSale(scan.code, orRefuse: .unknownProduct, at: "code", in: tx)
    .product
}

func findGoods(_ search: SearchProducts, by member: Member, in tx: borrowing Transaction) throws -> Listing<Product> {
  let stay = try requireVisit(of: member, to: search.shop, in: tx)
  let found = try Shelf(search.shop, branch: stay.branch, in: tx).search(search, in: tx)
  return Listing(items: found.items.filter(\.isForSale).map(\.product), next: found.next)
}

extension Shelf {
  func goodsForSale(_ code: String, orRefuse refusal: Refusal.Code, at field: String, in tx: borrowing Transaction)
    throws -> Goods
  {
    guard let goods = try goods(withCode: code, in: tx) else {
      throw Refusal(refusal, at: field, t("This shop does not know this code. Ask the staff about the product."))
    }
    var name: String { goods.item.product.fullName }
    guard goods.item.isForSale else { throw Refusal(refusal, at: field, t("\(name) is not for sale now.")) }
    if let lastDay = Scales.expiry(of: code), lastDay < tx.today {
      throw Refusal(refusal, at: field, t("This pack of \(name) is past its date. Please take another."))
    }
    return goods
  }

  /// Goods that were found by name or by a shelf label get the code that a till knows them by.
  func withTillCode(_ goods: Goods, in tx: borrowing Transaction) throws -> Goods {
    guard goods.code == nil else { return goods }
    var goods = goods
    goods.code = try shelfProduct(goods.item.product.id, in: tx).barcodes.first ?? goods.item.product.sku
    return goods
  }
}
