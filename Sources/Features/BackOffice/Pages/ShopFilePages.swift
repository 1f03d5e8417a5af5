import Accounts
import KorzoAPI
import Ledger
import Shops
import Store
import Web

func shopFilesPage(_ request: PageRequest, _: Operator, in tx: borrowing Transaction) throws -> Page {
  let search = OfficeSearch(query: request["query"], after: request["after"])
  let shops = Listing(try Shops.registered(matching: search, in: tx), pageSize: pageSize, cursor: \.id.description)
  let suspensions = try Shops.suspensions(of: shops.items.map(\.id), in: tx)
  let found = shops.items.map { shop in
    row(.shop, shop.name, shop.address, to: "/office/shop-files/\(shop.id)") { suspensionBadge(suspensions[shop.id]) }
  }
  return Page(office: t("Shops")) {
    searchResults(at: "/office/shop-files", label: t("Name, address or tax number"), search, next: shops.next, found)
  }
}

func shopFilePage(_ request: PageRequest, _ clerk: Operator, in tx: borrowing Transaction) throws -> Page {
  let file = try ShopFile(request.id("shop"), in: tx)
  let shop = file.shop
  let page: Link = "/office/shop-files/\(shop.id)"
  let wallet = try walletSection(file.wallet, of: .shop(shop.id), at: page, request, for: clerk, in: tx)
  return Page(office: shop.name, back: "/office/shop-files") {
    suspensionNote(file.suspension)
    facts([
      t("Tax number"): joined(shop.country, shop.taxNumber), t("Address"): shop.address, t("Phone"): shop.phone,
      t("Verification"): shop.isVerified ? t("Verified") : t("Not verified"),
    ])
    rows { row(.person, shop.owner.fullName, t("Owner"), to: "/office/people/\(shop.owner.id)") }
    wallet
    if clerk.role.has(.moderation) {
      let effect = t(
        "It lets nobody in, takes no payment, sends no new delivery and is not paid out. It can still refund.")
      suspensionForms(file.suspension, at: page, effect: effect, request)
    }
  }
}
