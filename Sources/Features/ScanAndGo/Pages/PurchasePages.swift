import KorzoAPI
import Store
import Web

func purchasesPage(_ request: PageRequest, for member: Member, in tx: borrowing Transaction) throws -> Page {
  let purchases = try myPurchases(Paging(after: request["after"]), by: member, in: tx)
  return Page(t("My purchases"), tab: .scan, back: "/") {
    if purchases.items.isEmpty {
      emptyState(.receipt, t("No purchases yet"), t("Scan the code on a shop's door to start."))
    } else {
      purchaseRows(purchases.items, titledBy: \.shopName)
    }
    moreLink("/purchases", next: purchases.next)
  }
}

func purchasesCard(_: PageRequest, for _: Member, in tx: borrowing Transaction) -> HTML {
  rows { row(.receipt, t("My purchases"), to: "/purchases") }
}

func salesPage(_ request: PageRequest, for staff: Staff, in tx: borrowing Transaction) throws -> Page {
  let sales = try sales(ShopPaging(shop: staff.shop, after: request["after"]), by: staff, in: tx)
  return Page(t("Sales"), tab: .home, back: "/shops/\(staff.shop)") {
    region("sales", live: .sales) {
      saleRows(sales.items)
      moreLink("/shops/\(staff.shop)/sales", next: sales.next)
    }
  }
}

func todayCard(_: PageRequest, for staff: Staff, in tx: borrowing Transaction) throws -> HTML {
  let takings = try takingsToday(for: staff, in: tx)
  let latest = try summaries(where: "shop = \(staff.shop)", after: nil, count: 5, in: tx).items
  return region("sales", live: .sales) {
    takings
    titled(t("Sales"), more: latest.isEmpty ? nil : "/shops/\(staff.shop)/sales") { saleRows(latest) }
    if latest.isEmpty {
      div("button-row") {
        a("button quiet small", .href("/shops/\(staff.shop)/products")) { t("Add your goods") }
        a("button quiet small", .href("/shops/\(staff.shop)/poster")) { t("Print the poster") }
      }
    }
  }
}

private func saleRows(_ sales: [PurchaseSummary]) -> HTML {
  sales.isEmpty
    ? emptyState(
      .receipt, t("No sales yet"),
      t("Import your price list and put the poster on the door. Sales appear here as they happen."))
    : purchaseRows(sales, titledBy: \.shopper)
}

private func purchaseRows(_ purchases: [PurchaseSummary], titledBy title: KeyPath<PurchaseSummary, String>) -> HTML {
  rows {
    for purchase in purchases {
      row(
        .receipt, purchase[keyPath: title], joined(itemCount(purchase.items), purchase.at),
        to: "/purchases/\(purchase.id)"
      ) {
        span("amount") { purchase.total }
        if purchase.status == .pending { badge(t("Not paid yet"), .warning) }
        if let refunded = purchase.refunded {
          badge(refunded == purchase.total ? t("Refunded") : t("Refunded in part"), .warning)
        }
        if purchase.status == .unpaid { badge(t("Not paid"), .bad) }
      }
    }
  }
}
