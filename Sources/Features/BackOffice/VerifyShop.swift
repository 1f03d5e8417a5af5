import Accounts
import Approvals
import KorzoAPI
import Shops
import Store
import Web

extension App {
  mutating func shopVerification() {
    serve(.registeredShops, with: registeredShops)
    serve(.verifyShop, with: verifyShop)
    reserve("/office/shops", for: .moderation)
    card(on: .officeTown, order: 10, for: .moderation, shopsRow)
    page("/office/shops", shopsPage)
    form(
      .verifyShop, at: "/office/shops/{shop}/verification", on: shopsPage, notice: t("Saved."),
      then: toApproval(or: "/office/shops"))
  }
}

/// Withdrawing only takes rights away, so it waits for no phone.
private func verifyShop(_ form: VerifyShop, by clerk: Operator, in tx: borrowing Transaction) throws -> Change {
  let shop = try Shops.registered(form.shop, in: tx)
  guard shop.isVerified != form.isVerified else { return Change() }
  guard form.isVerified else {
    try Shops.setVerified(false, shop.id, by: clerk.member.id, in: tx)
    return Change()
  }
  try Accounts.requireImpartial(clerk.member.id, about: shop.owner.id, for: .moderation, in: tx)
  return try Approvals.change(
    ShopVerification(shop: shop.id, detail: "\(shop.name), \(shop.taxNumber)"), by: clerk.member, in: tx)
}

struct ShopVerification: SecurityChange {
  static let duty: Duty? = .moderation
  static let approvalKind = "shop.verify"

  let shop: ID<Shop>
  let detail: String?

  var title: Phrase { t("Verify a shop") }
  var page: Link { "/office/shops" }

  func accepted(for asker: Asker, in tx: borrowing Transaction) throws {
    try Accounts.requireImpartial(asker.user, about: Shops.owner(of: shop, in: tx), for: .moderation, in: tx)
    try Shops.setVerified(true, shop, by: asker.user, in: tx)
  }
}
