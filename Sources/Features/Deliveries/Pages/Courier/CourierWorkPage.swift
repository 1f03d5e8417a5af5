import KorzoAPI
import Store
import Web

func courierWorkPage(_ request: PageRequest, _ member: Member, in tx: borrowing Transaction) throws -> Page {
  guard let profile = try Courier.profile(of: member.id, in: tx) else { throw Redirect(.courierShops) }
  let work = try courierWork(Empty(), of: member, in: tx)
  let invitations = try invitationCards(request, for: member, in: tx)
  let isIdle = work.offers.isEmpty && work.deliveries.isEmpty
  let needsShop = try isIdle && myCourierBalances(Empty(), for: member, in: tx).items.isEmpty
  let (outbox, now) = (outbox(of: member, in: tx), tx.now)
  return Page(t("My deliveries"), tab: .home, back: "/", script: "courier") {
    region("duty", live: .couriers) {
      profileSwitch(
        request.form("/courier/duty"), "isOnDuty", isOn: profile.isOnDuty, label: t("On duty"),
        detail: profile.isOnDuty
          ? t("Only the recipient you are heading for sees where you are.")
          : t("You are off duty. Your position is not read."))
    }
    outbox
    invitations
    region("work", live: .deliveries) {
      if !work.offers.isEmpty {
        titled(t("Offers")) { for offer in work.offers { offerCard(offer, request, now: now) } }
      }
      carriedLists(work, now: now)
      if isIdle {
        emptyState(
          .parcel, t("Nothing to deliver"),
          needsShop
            ? t("Offers come once you have joined a shop. You can do that under My shops.")
            : t("While you are on duty, your shops' offers appear here."))
      }
    }
    rows {
      row(.shop, t("My shops"), t("Invitations, fees and cash"), to: .courierShops)
      row(.bell, t("Notifications"), t("Get a push for each offer"), to: "/notifications/settings")
    }
  }
}

/// All that a courier may know before accepting.
func offerCard(_ offer: Delivery, _ request: PageRequest, now: Timestamp) -> HTML {
  let accept = request.form("\(Link.courierDelivery(offer.id))/accept")
  let decline = request.form("\(Link.courierDelivery(offer.id))/decline")
  return div("card offer") {
    div("heading") {
      strong { offer.shop.name }
      if let fee = offer.fee { span("amount") { fee } }
    }
    p("hint") {
      offer.shop.address
      " · "
      a(.dial(offer.shop.phone)) { offer.shop.phone }
    }
    if let description = offer.description { p { description } }
    facts([
      t("Area"): offer.area, t("Distance"): offer.distance,
      t("When"): windowWords(from: offer.windowFrom, until: offer.windowUntil, now: now),
      t("Cash to collect"): offer.cash,
    ])
    div("answers") {
      if offer.offer == .open { decline("", .inPlace) { button("button quiet") { t("Decline") } } }
      accept { button("button") { t("Accept") } }
    }
  }
}

/// What is to be delivered, with the next stop first, then what goes back, then what can still be undone.
func carriedLists(_ work: CourierWork, now: Timestamp?) -> HTML {
  let open = work.deliveries.filter { [.accepted, .pickedUp].contains($0.stage) }
  let lists: [(heading: Phrase, deliveries: [Delivery])] = [
    (t("To deliver"), open.filter { $0.id == work.nextStop } + open.filter { $0.id != work.nextStop }),
    (t("To bring back"), work.deliveries.filter { $0.stage == .returning }),
    (t("Just delivered"), work.deliveries.filter { $0.stage == .delivered }),
  ]
  return HTML {
    for list in lists where !list.deliveries.isEmpty {
      titled(list.heading) {
        rows {
          for delivery in list.deliveries { carriedRow(delivery, isNext: delivery.id == work.nextStop, now: now) }
        }
      }
    }
  }
}

private func carriedRow(_ delivery: Delivery, isNext: Bool, now: Timestamp?) -> HTML {
  let window = windowWords(from: delivery.windowFrom, until: delivery.windowUntil, now: now)
  return li {
    a("row", .href(.courierDelivery(delivery.id))) {
      div("text") {
        strong { delivery.stage == .returning ? delivery.shop.name : delivery.recipient?.address ?? "" }
        small { joined(delivery.description, delivery.stage == .returning ? nil : delivery.shop.name, window) }
        job(delivery) { standing(of: delivery, isNext: isNext) }
      }
      Icon.next
    }
  }
}
