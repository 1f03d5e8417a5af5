import KorzoAPI
import Store
import Web

// What other modules' pages show of a courier's work.

func courierHomeCard(_: PageRequest, _ member: Member, in tx: borrowing Transaction) throws -> HTML {
  let invitations = try myCourierInvitations(Empty(), of: member, in: tx).items
  let invited = HTML {
    for invitation in invitations {
      row(.inbox, t("\(invitation.shop.name) invites you to be its courier"), to: .courierShops)
    }
  }
  guard let profile = try Courier.profile(of: member.id, in: tx) else {
    return invited.isEmpty ? invited : rows { invited }
  }
  let work = try courierWork(Empty(), of: member, in: tx)
  let open = work.deliveries.count { $0.status != .delivered }
  return region("courier-card", live: .deliveries) {
    ul("rows", .courier(member)) {
      row(.courier, t("My deliveries"), joined(t("Offers: \(work.offers.count)"), t("Open: \(open)")), to: .courier) {
        profile.isOnDuty ? badge(t("On duty"), .good) : badge(t("Off duty"), .plain)
      }
      invited
    }
  }
}

func courierAccountRow(_: PageRequest, _ member: Member, in tx: borrowing Transaction) throws -> HTML {
  guard try Courier.profile(of: member.id, in: tx) != nil else {
    return rows { row(.courier, t("Become a courier"), t("Or enter a shop's invitation code"), to: .courierShops) }
  }
  return ul("rows", .courier(member)) {
    row(.courier, t("My deliveries"), to: .courier)
    row(.shop, t("Shops I deliver for"), to: .courierShops)
  }
}

@Markup var courierDoorwayCard: HTML {
  rows { row(.courier, t("Here to deliver?"), t("Register as a courier"), to: .courierRegistration) }
  template(.id("reports-signed-out")) {
    callout(.warning, t("A courier's reports are waiting on this phone. They are sent when that courier signs in."))
  }
}

/// A script reveals it on a courier's phone.
var courierOfflineRow: HTML {
  ul("rows", .id("kept-deliveries"), .flag("hidden")) {
    row(.courier, t("My deliveries"), t("Pickups and hand-overs work with no signal"), to: .courier)
  }
}

extension Attribute {
  /// Tells the scripts whose page this is, and that this phone should keep their deliveries.
  static func courier(_ member: Member) -> Attribute { set("data-courier", member.id.description) }
}
