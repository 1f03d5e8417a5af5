import KorzoAPI
import Places
import Store
import Web

/// Seats and boot space in cars that go somewhere anyway.
package func rides(_ roads: Roads) -> Feature {
  Feature(
    "rides", migrations: [createRides, markForgottenBookings, indexReporters, indexLegBoxes],
    subjects: [Booking.self, RideHaulier.self, RideRecords.self]
  ) { app in
    app.publishing(on: RideRoads(roads: roads))
    app.searching()
    app.bookings()
    app.driving()
    app.parcels()
    app.safety()
    app.ridingPages()
    app.driverPages()
    app.rideOfficePages()
    if !app.installation.switchedOff.contains("back-office") { app.moderatedRides() }
    app.shopRidePages()
    app.notifies(.rides, .rideChat, .rideAlerts)
  }
}

extension App {
  fileprivate mutating func publishing(on roads: RideRoads) {
    serve(.publishRide, inSteps: { try await publishRide($0, $1, on: roads) })
    serve(.suggestRide, inSteps: { try await suggestRide($0, $1, on: roads) })
    serve(.editRide, inSteps: { try await editRide($0, $1, on: roads) })
    serve(.cancelRide, with: cancelRide)
    serve(.ride, with: ride)
    serve(.myRides, with: myRides)
    serve(.rideRules) { _, _, tx in try RideRules(in: tx) }
    serve(.saveRideRules, with: saveRideRules)
  }

  fileprivate mutating func searching() {
    serve(.searchRides, with: searchRides)
    serve(.saveRideAlert, with: saveRideAlert)
    serve(.rideAlerts, with: rideAlerts)
    serve(.deleteRideAlert, with: deleteRideAlert)
    sweep(LegIndex.forgetPast)
    sweep(Alerts.forgetPast)
  }

  fileprivate mutating func bookings() {
    serve(.quoteBooking, with: quoteBooking)
    serve(.bookRide, with: bookRide)
    serve(.booking, with: booking)
    serve(.myBookings, with: myBookings)
    serve(.cancelBooking, with: cancelBooking)
    serve(.rateBooking, with: rateBooking)
    serve(.bookingChat, with: bookingChat)
    serve(.writeAboutBooking, with: writeAboutBooking)
    job(LapseRequest.self, with: { try $0.run(in: $1) })
  }

  fileprivate mutating func driving() {
    serve(.acceptBooking, with: acceptBooking)
    serve(.declineBooking, with: declineBooking)
    serve(.markAbsent, with: markAbsent)
    serve(.scanRideCode, counting: scanRideCode)
    serve(.finishRide, with: finishRide)
    serve(.reportDriverPosition, with: reportDriverPosition)
    job(ForgetDriverPosition.self, with: { try $0.run(in: $1) })
  }

  fileprivate mutating func parcels() {
    serve(.parcelTracking, with: parcelTracking)
    events("/parcels/{parcelLink}/events") { (follower: ParcelFollower) in follower.booking }
    serve(.ridesForDelivery, with: ridesForDelivery)
    serve(.deliveryBooking, with: deliveryBooking)
    serve(.sendDeliveryByRide, with: sendDeliveryByRide)
  }

  fileprivate mutating func safety() {
    serve(.blockPerson, with: blockPerson)
    serve(.unblockPerson, with: unblockPerson)
    serve(.blockedPeople, with: blockedPeople)
    serve(.reportPerson, with: reportPerson)
    serve(.reportBooking, with: reportBooking)
    serve(.contestReport, with: contestReport)
    serve(.rideReports, with: rideReports)
    serve(.settleRideReport, with: settleRideReport)
    job(UpholdAbsence.self, with: { try $0.run(in: $1) })
  }
}
