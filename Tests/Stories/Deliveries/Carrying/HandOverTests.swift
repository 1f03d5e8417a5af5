import Foundation
import KorzoClient
import Testing

struct HandOverTests {
  @Test func `two deliveries finished offline each keep their own proof and time`() async throws {
    try await Crew.run { crew, town in
      let (first, second) = try await (crew.accepted { $0.proof = .photo }, crew.accepted { $0.proof = .signature })
      let (ivo, start) = (crew.ivo, town.now)
      try await town.advance(by: .hours(1))
      try await crew.listenForPushes()

      var pictures: [ID<DeliveryPicture>] = []
      for (delivery, minute) in [(first, 20), (second, 35)] {
        try await ivo(.pickUpDelivery, delivery.report(at: start + .minutes(5)))
        for picture in [nil, pictures.first] {
          await expectRefusal(.invalid, at: "picture") {
            try await ivo(.completeDelivery, delivery.report(picture: picture))
          }
        }
        pictures.append(try await ivo.photograph(delivery))
        let report = delivery.report(at: start + .minutes(minute), picture: pictures.last)
        let done = try await ivo(.completeDelivery, report, idempotencyKey: "\(minute)")
        #expect(try await ivo(.completeDelivery, report, idempotencyKey: "\(minute)") == done)

        let seen = try await crew.look(at: delivery)
        #expect(seen.timeline?.map { $0.at - start } == [.zero, .zero, .minutes(5), .minutes(minute)])
        #expect(seen.finishedAt == report.at && seen.timeline?.last?.picture == pictures.last)
        #expect(
          try await crew.pushes(to: crew.owner) == ["Ivo Novak picked up a parcel", "Ivo Novak delivered a parcel"])
      }

      var statuses: [Int] = []
      for (person, delivery) in [(crew.owner, first), (ivo, first), (crew.maja, first), (crew.owner, second)] {
        statuses.append(
          try await town.browser(of: person).get("/deliveries/\(delivery.id)/pictures/\(pictures[0])").status)
      }
      #expect(statuses == [200, 200, 404, 404])
    }
  }

  @Test func `a phone's clock puts no step in the future or before the last`() async throws {
    try await Crew.run { crew, town in
      let delivery = try await crew.accepted()
      try await town.advance(by: .minutes(10))
      try await crew.ivo(.pickUpDelivery, delivery.report(at: town.now + .days(3)))
      let done = try await crew.ivo(.completeDelivery, delivery.report(at: town.now - .days(3)))
      #expect(done.timeline?.suffix(2).map(\.at) == [town.now, town.now])
    }
  }

  @Test func `a picture is a picture, a delivery takes ten, and they are kept for ninety days`() async throws {
    try await Crew.run { crew, town in
      let delivery = try await crew.pickedUp()
      await expectRefusal(.unreadableFile, at: "file") {
        try await crew.ivo(.addDeliveryPicture, .init(delivery: delivery.id, file: .init(Data("<svg/>".utf8))))
      }
      await expectRefusal(.tooLate) { try await crew.maja.photograph(delivery) }
      let picture = try await crew.ivo.photograph(delivery)
      for _ in 1..<10 { _ = try await crew.ivo.photograph(delivery) }
      await expectRefusal(.limitReached) { try await crew.ivo.photograph(delivery) }

      try await crew.ivo(.completeDelivery, delivery.report(picture: picture))
      for (days, isKept) in [(89, true), (2, false)] {
        try await town.advance(by: .days(days))
        let owner = try await town.anotherDevice(of: crew.owner)
        let shown = try await town.browser(of: owner).get("/deliveries/\(delivery.id)/pictures/\(picture)")
        #expect(shown.status == (isKept ? 200 : 404))
        #expect(try await owner(.delivery, delivery.which).timeline?.last?.picture == (isKept ? picture : nil))
      }
    }
  }

  @Test func `only the server knows the recipient's code, and five wrong ones end the guessing`() async throws {
    try await Crew.run { crew, town in
      try await crew.setUp { $0.proof = .code }
      let (honest, guessed) = try await (crew.pickedUp(), crew.pickedUp())
      let code = try #require(await crew.track(honest).code)
      #expect(try await !town.raw("GET", "/deliveries/\(honest.id)", as: crew.ivo).says("\"\(code)\""))
      await expectRefusal(.invalid, at: "code") { try await crew.ivo(.completeDelivery, honest.report()) }
      let typed = " \(code.prefix(2)) \(code.suffix(2))"
      #expect(try await crew.ivo(.completeDelivery, honest.report(code: typed)).status == .delivered)

      try await crew.listenForPushes()
      let right = try #require(await crew.track(guessed).code)
      let guesses = try await race(8) { _ in
        try await crew.ivo(.completeDelivery, guessed.report(code: right == "0000" ? "1111" : "0000"))
      }
      #expect(guesses.refusals.count { $0 == .wrongCode } == 5 && guesses.refusals.count { $0 == .limitReached } == 3)
      await expectRefusal(.limitReached) { try await crew.ivo(.completeDelivery, guessed.report(code: right)) }
      #expect(try await crew.pushes(to: crew.owner) == ["A courier has entered too many wrong codes"])
      try await crew.edit(guessed) { $0.proof = .nothing }
      #expect(try await crew.ivo(.completeDelivery, guessed.report()).status == .delivered)
    }
  }

  @Test func `after a failed attempt the two can still reach each other and hand over`() async throws {
    try await Crew.run { crew, _ in
      let delivery = try await crew.pickedUp { ($0.proof, $0.phone) = (.code, Crew.recipientPhone) }
      await expectRefusal(.notYet) { try await crew.ivo(.failDelivery, crew.accepted().report()) }
      let failed = try await crew.ivo(.failDelivery, delivery.report())
      #expect(failed.stage == .returning && failed.recipient?.phone == Crew.recipientPhone)

      let code = try #require(await crew.track(delivery).code)
      #expect(try await crew.ivo(.completeDelivery, delivery.report(code: code)).status == .delivered)
      #expect(try await crew.owner(.deliveriesToResolve, crew.shop.which).items == [])
    }
  }

  @Test func `a wrong “delivered” is undone for five minutes, and the fee waits for the last one`() async throws {
    try await Crew.run { crew, town in
      try await crew.payThroughKorzo()
      let delivery = try await crew.delivered {
        ($0.fee, $0.cash, $0.phone) = (.euros(5), .euros(20), Crew.recipientPhone)
      }
      try await crew.listenForPushes()
      try await town.advance(by: .seconds(299))
      #expect(try await crew.ivo.carriedDeliveries == [delivery.id])
      await expectRefusal(.notFound) { try await crew.maja(.undoDelivery, delivery.which) }

      #expect(try await crew.ivo(.undoDelivery, delivery.which).stage == .pickedUp)
      #expect(try await crew.pushes(to: crew.owner) == ["A parcel was marked as delivered by mistake"])
      #expect(try await crew.statement(of: crew.ivo).lines.items == [])
      #expect(try await crew.record(of: crew.ivo).completed == 0)
      try await crew.ivo(.completeDelivery, delivery.report())
      try await crew.owner(.undoDelivery, delivery.which)
      #expect(try await crew.pushes(to: crew.ivo) == ["A parcel was marked as delivered by mistake"])

      try await crew.ivo(.completeDelivery, delivery.report())
      try await town.advance(by: .seconds(299))
      try await crew.expectWallet(95, held: 5)
      town.moveClock(by: .seconds(1))
      await expectRefusal(.tooLate) { try await crew.ivo(.undoDelivery, delivery.which) }
      try await town.runJobs()
      try await crew.expectWallet(95)
      #expect(try await crew.ivo.balance == .euros(5))
      #expect(try await crew.ivo.carriedDeliveries == [])
      #expect(try await crew.ivo(.delivery, delivery.which).recipient?.phone == nil)
    }
  }

  @Test func `a delivery whose fee the shop has paid cannot be undone`() async throws {
    try await Crew.run { crew, _ in
      let delivery = try await crew.pickedUp { $0.fee = .euros(4) }
      try await crew.ivo(.completeDelivery, delivery.report())
      try await crew.owner(.settleUp, SettleUp(shop: crew.shop.id, courier: crew.ivo.id, feesPaid: .euros(4)))
      await expectRefusal(.tooLate) { try await crew.ivo(.undoDelivery, delivery.which) }
      #expect(try await crew.statement(of: crew.ivo).feesDue == .euros(0))
    }
  }

  @Test func `a hand-over made before an edit goes by the proof, the code and the cash of its time`() async throws {
    try await Crew.run { crew, town in
      let bare = try await crew.pickedUp { $0.cash = .euros(10) }
      let coded = try await crew.pickedUp { ($0.proof, $0.phone) = (.code, Crew.recipientPhone) }
      let (code, handedOver) = (try await crew.track(coded).code, town.now + .minutes(5))
      try await town.advance(by: .minutes(10))
      try await crew.edit(bare) { ($0.proof, $0.cash) = (.photo, .euros(30)) }
      try await crew.edit(coded) { $0.phone = "099 765 4321" }

      await expectRefusal(.invalid, at: "picture") { try await crew.ivo(.completeDelivery, bare.report()) }
      try await crew.ivo(.completeDelivery, bare.report(at: handedOver))
      try await crew.ivo(.completeDelivery, coded.report(at: handedOver, code: code))
      #expect(try await crew.statement(of: crew.ivo).cashDue == .euros(10))

      try await crew.owner(.settleUp, SettleUp(shop: crew.shop.id, courier: crew.ivo.id, cashHandedIn: .euros(10)))
      await expectRefusal(.tooLate) { try await crew.ivo(.undoDelivery, bare.which) }
    }
  }
}
