import KorzoAPI
import Store
import Web

func shopDeliveriesPage(_ request: PageRequest, for staff: Staff, in tx: borrowing Transaction) throws -> Page {
  let (here, after) = (Link.deliveries(of: staff.shop), request["after"])
  let listing = try shopDeliveries(ShopPaging(shop: staff.shop, after: after), for: staff.asDispatcher, in: tx)
  let urgent = try after == nil ? needingAttention(at: staff, in: tx) : []
  let others = listing.items.filter { delivery in !urgent.contains { $0.id == delivery.id } }
  let hasPartners = try Partnerships.hasAny(at: staff.shop, in: tx)
  return Page(t("Deliveries"), tab: .home, back: after == nil ? "/shops/\(staff.shop)" : here) {
    div("button-row") {
      a("button quiet small", .href(.couriers(of: staff.shop))) { t("Couriers") }
      a("button quiet small", .href(.deliveryImport(of: staff.shop))) { t("Import") }
      if staff.role == .owner { a("button quiet small", .href(.deliverySettings(of: staff.shop))) { t("Settings") } }
    }
    region("deliveries", live: .deliveries) {
      if !urgent.isEmpty { titled(t("Needs your attention")) { shopDeliveryRows(urgent) } }
      if !others.isEmpty {
        urgent.isEmpty ? shopDeliveryRows(others) : titled(t("Other deliveries")) { shopDeliveryRows(others) }
      }
      if listing.items.isEmpty {
        emptyState(
          .parcel, t("No deliveries yet"),
          hasPartners
            ? t("Add one, and your couriers get it on their phones.")
            : t("First the shop needs a courier. Its owner invites one under Couriers."))
      }
      moreLink(here, next: listing.next)
    }
    actions {
      a("button", .href("\(here)/new")) {
        Icon.add
        t("New delivery")
      }
    }
  }
}

func shopDeliveryRows(_ deliveries: [Delivery]) -> HTML {
  rows {
    for delivery in deliveries {
      li {
        a("row delivery-row", .href(.delivery(delivery.id))) {
          div("text") {
            div("heading") {
              strong { delivery.recipient?.name ?? "" }
              delivery.status.badge
            }
            small { joined(delivery.recipient?.address, delivery.description) }
            if let trouble = delivery.trouble {
              small("trouble") { trouble }
            } else if let progress = delivery.progress {
              small { progress }
            }
          }
        }
      }
    }
  }
}

func openDeliveriesCard(_: PageRequest, for staff: Staff, in tx: borrowing Transaction) throws -> HTML {
  let (pending, inProgress) = try (count(.pending, at: staff.shop, in: tx), count(.inProgress, at: staff.shop, in: tx))
  let urgent = try needingAttention(at: staff, in: tx)
  let list = Link.deliveries(of: staff.shop)
  return region("open-deliveries", live: .deliveries) {
    if pending + inProgress + urgent.count > 0 {
      titled(t("Open deliveries"), more: list) {
        if !urgent.isEmpty { shopDeliveryRows(Array(urgent.prefix(3))) }
        div("tiles") {
          for (status, count) in [(Delivery.Status.pending, pending), (.inProgress, inProgress)] {
            a("tile", .href(list)) {
              status.badge
              strong { count }
            }
          }
        }
      }
    }
  }
}

@Markup func deliveryMenuRows(_: PageRequest, for staff: Staff, in tx: borrowing Transaction) -> HTML {
  row(.parcel, t("Deliveries"), t("Send parcels with your own couriers"), to: .deliveries(of: staff.shop))
  row(.courier, t("Couriers"), to: .couriers(of: staff.shop))
}

private func count(_ status: Delivery.Status, at shop: ID<Shop>, in tx: borrowing Transaction) throws -> Int {
  try tx.one(Int.self, "SELECT count(*) FROM deliveries WHERE shop = \(shop) AND status = \(status)")
}

/// Those with an alert are the oldest, so the list's first page may not reach them.
private func needingAttention(at staff: Staff, in tx: borrowing Transaction) throws -> [Delivery] {
  let alerted = try DeliveryRecord.all(
    where: """
      shop = \(staff.shop) AND status = \(Delivery.Status.pending) AND (alert_at <= \(tx.now) OR NOT EXISTS (
        SELECT 1 FROM delivery_offers WHERE delivery = deliveries.id AND state = \(DeliveryOffer.State.open)
      )) ORDER BY shop, status, id LIMIT \(pageSize)
      """, in: tx)
  return try Reader.shop.list(alerted, in: tx)
    + deliveriesToResolve(WhichShop(shop: staff.shop), for: staff.asDispatcher, in: tx).items
}

extension Delivery {
  /// Why it waits for the shop.
  fileprivate var trouble: Phrase? {
    if let alert { return alert == .nobodyLeft ? t("No courier is left") : t("Nobody has accepted yet") }
    if stage == .returning { return t("Confirm when the parcel is back") }
    return stage == .toSettle ? t("Decide whether the hand-over stands") : nil
  }

  fileprivate var progress: (any Showable)? {
    if let finishedAt { return joined(finishedAt.short(), status == .delivered ? courier?.name : nil) }
    let window = windowWords(from: windowFrom, until: windowUntil)
    guard status == .inProgress else { return window }
    return joined(courier?.name, stageWords(stage), window)
  }
}
