import KorzoAPI
import Store
import Web

/// A ride, for someone who might book it.
///
/// - Parameter refusal: Why the part that was chosen cannot be booked.
func offeredRidePage(_ request: PageRequest, for member: Member, refusal: Refusal? = nil, in tx: borrowing Transaction)
  throws -> Page
{
  let ride = try ride(WhichRide(ride: request.id("ride")), for: member, in: tx)
  guard ride.driver.id != member.id else { throw Redirect(.driving(ride.id)) }
  let (stops, now) = (ride.stops, tx.now)
  func stop(_ name: String) -> Int? {
    request[name].flatMap { Int($0) }.flatMap { stops.indices.contains($0) ? $0 : nil }
  }
  let isOpen = ride.status == .planned || ride.status == .underWay
  let starts = stops.indices.dropLast().filter { isOpen && stops[$0].at > now }
  let (from, to) = (stop("fromStop") ?? starts.first ?? 0, stop("toStop") ?? stops.count - 1)
  let own = (ride.bookings ?? []).filter { $0.status != .released }
  let form = request.queryForm("/rides/\(ride.id)/book", refusal: refusal)
  let choice = PartChoice(ride: ride, starts: starts, from: from, to: to, load: Load(choice: request["load"]))
  return Page(ride.ends, tab: .rides, back: .rides) {
    // The whole page is the form, so that its button is always in view.
    form.asking {
      if let refusal, request.refusal == nil { callout(.bad, refusal.reason) }
      if ride.status != .planned { ride.status.badge }
      rows {
        for booking in own {
          row(.qr, t("Your booking"), booking.part, to: .booking(booking.id)) { booking.badge }
        }
      }
      rideMap(stops)
      stopList(stops, marking: from < to && to - from < stops.count - 1 ? from...to : nil)
      rows { row(.person, ride.driver.name, joined(t("Driver"), ride.driver.standing), to: .person(ride.driver.id)) }
      if let note = ride.note { callout(.plain, note) }
      choice.fields(form)
      Wayside(request).fields(form)
      if isOpen { freeByLeg(on: ride) }
      rideFacts(ride)
      if let back = ride.returnRide { rows { row(.refund, t("The ride the other way"), to: .ride(back)) } }
      if choice.isOffered { submit(t("See the price and book")) }
    }
  }
}

private func rideFacts(_ ride: Ride) -> HTML {
  let takesParcels = ParcelSize.known.contains { ride.space[keyPath: Load(parcel: $0).kind] > 0 }
  return facts([
    t("A seat, the whole way"): ride.space.seats > 0 ? ride.seatPrice : nil,
    t("A parcel, the whole way"): takesParcels ? ride.parcelPrice : nil,
    t("Distance"): ride.distance, t("Car"): ride.car,
    t("On the road"): joined(
      ride.takesMotorway ? t("By motorway") : t("No motorway"),
      ride.isSmokeFree ? t("Smoke-free") : t("Smoking allowed")),
    t("Booking"): joined(
      ride.isInstant ? t("Instant booking") : t("The driver confirms it"), ride.takesCash ? t("Takes cash") : nil),
  ])
}

private func freeByLeg(on ride: Ride) -> HTML {
  titled(t("Room left")) {
    rows {
      for (leg, free) in ride.free.enumerated() {
        row(nil, "\(ride.stops[leg].name) → \(ride.stops[leg + 1].name)", freeWords(free))
      }
    }
  }
}

private func freeWords(_ free: RideSpace) -> any Showable {
  let (small, medium, large) = (free.smallParcels, free.mediumParcels, free.largeParcels)
  return joined(
    free.seats > 0 ? Load(seats: free.seats).phrase : t("No seats"),
    small > 0 ? plural("\(small) small parcel", "\(small) small parcels", count: small) : nil,
    medium > 0 ? plural("\(medium) medium parcel", "\(medium) medium parcels", count: medium) : nil,
    large > 0 ? plural("\(large) large parcel", "\(large) large parcels", count: large) : nil)
}

/// Which part to book, and for what. It offers whatever is free on some leg that is still ahead.
private struct PartChoice {
  let ride: Ride
  let starts: [Int]
  let from: Int
  let to: Int
  let load: Load

  var isOffered: Bool { seats > 0 || !parcels.isEmpty }

  private var seats: Int { starts.map { ride.free[$0].seats }.max() ?? 0 }

  private var parcels: [ParcelSize] {
    ParcelSize.known.filter { size in starts.contains { ride.free[$0][keyPath: Load(parcel: size).kind] > 0 } }
  }

  func fields(_ form: Form) -> HTML {
    guard let first = starts.first else {
      return callout(.plain, ride.status == .cancelled ? t("The driver cancelled the ride") : t("This ride has left."))
    }
    guard isOffered else { return callout(.warning, t("This ride is full.")) }
    return div("card ride-search") {
      if ride.stops.count > 2 {
        form.choice("fromStop", t("Origin"), options(starts), selected: String(from))
        form.choice("toStop", t("Destination"), options(Array(first + 1..<ride.stops.count)), selected: String(to))
      }
      form.loadChoice(seats: seats, parcels: parcels, selected: load)
    }
  }

  private func options(_ indices: [Int]) -> [(value: String, label: any Showable)] {
    indices.map { (String($0), joined(ride.stops[$0].name, ride.stops[$0].at.short(near: ride.departsAt))) }
  }
}
