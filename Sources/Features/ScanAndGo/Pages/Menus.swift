import KorzoAPI
import Shops
import Store
import Web

extension Slot {
  /// The rows of two menus under a shop's own.
  static let goodsMenu = Slot("goods menu")
  static let floorMenu = Slot("floor menu")
}

extension App {
  mutating func menus() {
    page("/shops/{shop}/goods-menu") { (request, staff: Staff, tx) in
      try menu(t("Prices and offers"), of: .goodsMenu, request, staff, in: tx)
    }
    page("/shops/{shop}/floor") { (request, staff: Staff, tx) in
      try menu(t("Shop floor"), of: .floorMenu, request, staff, in: tx)
    }
    card(on: .shopMenu, order: 11) { (_, staff: Staff, _) in
      HTML {
        row(
          .promotion, t("Prices and offers"), t("Promotions, coupons, VAT, stock and labels"),
          to: "/shops/\(staff.shop)/goods-menu")
        row(
          .branch, t("Shop floor"),
          staff.role == .owner ? t("Branches, spot checks, returns and the till") : t("Branches and the till"),
          to: .floor(of: staff.shop))
      }
    }
  }
}

extension Link {
  static func floor(of shop: ID<Shop>) -> Link { "/shops/\(shop)/floor" }
}

private func menu(_ title: Phrase, of slot: Slot, _ request: PageRequest, _ staff: Staff, in tx: borrowing Transaction)
  throws -> Page
{
  try Page(title, tab: .home, back: "/shops/\(staff.shop)") { try rows { try request.cards(slot, in: tx) } }
}
