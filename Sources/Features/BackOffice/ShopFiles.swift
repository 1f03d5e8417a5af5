import Accounts
import KorzoAPI
import Ledger
import Payments
import Shops
import Store
import Web

extension ShopFile {
  init(_ id: ID<Shop>, in tx: borrowing Transaction) throws {
    try self.init(
      shop: Shops.registered(id, in: tx), suspension: Shops.suspension(of: id, in: tx),
      wallet: Ledger.wallet(of: .shop(id), in: tx))
  }
}

func findShops(_ search: OfficeSearch, _: Operator, in tx: borrowing Transaction) throws -> Listing<ShopFile> {
  let shops = try Shops.registered(matching: search, in: tx)
  let suspensions = try Shops.suspensions(of: shops.map(\.id), in: tx)
  let files = try shops.map { shop in
    try ShopFile(shop: shop, suspension: suspensions[shop.id], wallet: Ledger.wallet(of: .shop(shop.id), in: tx))
  }
  return Listing(files, pageSize: pageSize, cursor: \.shop.id.description)
}

func shopMovements(_ paging: ShopPaging, _: Operator, in tx: borrowing Transaction) throws -> Listing<Movement> {
  try history(of: .shop(Shops.seller(paging.shop, in: tx).id), after: paging.after, in: tx)
}

func suspendShop(_ form: SuspendShop, by clerk: Operator, in tx: borrowing Transaction) throws -> ShopFile {
  let file = try ShopFile(form.shop, in: tx)
  let reason = try Checks.run { $0.line(form.reason, "reason", longest: longestReason) }
  guard file.suspension == nil else { throw Refusal.isDoneAlready }
  return try setSuspension(of: file.shop, for: reason, by: clerk, in: tx)
}

func reinstateShop(_ which: WhichShop, by clerk: Operator, in tx: borrowing Transaction) throws -> ShopFile {
  let file = try ShopFile(which.shop, in: tx)
  guard file.suspension != nil else { throw Refusal.isDoneAlready }
  guard try !Accounts.isErased(file.shop.owner.id, in: tx) else {
    throw Refusal(.tooLate, t("This shop closed when its owner deleted their account."))
  }
  try Accounts.requireImpartial(clerk.member.id, about: file.shop.owner.id, for: .moderation, in: tx)
  return try setSuspension(of: file.shop, for: nil, by: clerk, in: tx)
}

private func setSuspension(
  of shop: RegisteredShop, for reason: String?, by clerk: Operator, in tx: borrowing Transaction
)
  throws -> ShopFile
{
  try Shops.setSuspension(of: shop.id, for: reason, in: tx)
  let news = reason.map { t("The operator has suspended this shop: \($0)") } ?? t("This shop can trade again.")
  try Accounts.tell(shop.owner.id, t("\(shop.name): \(news)"), link: "/shops/\(shop.id)", in: tx)
  try Audit.record(
    reason == nil ? "shop.reinstate" : "shop.suspend", by: clerk.member.id, about: shop.owner.id,
    subject: shop.id.description, in: tx)
  return try ShopFile(shop.id, in: tx)
}
