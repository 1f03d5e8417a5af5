import KorzoClient
import Testing

struct RulesTests {
  @Test func `by default a subscriber approves every payment, and nobody else does`() async throws {
    try await Town.run { town in
      let scene = try await Paying(in: town)
      let (other, rules) = (try await town.member(wallet: .euros(500)), try await town.operator(.approvalRules))

      #expect(try await scene.send(.cents(1)).status == .pending)
      #expect(try await scene.send(.euros(500), on: other).status == .paid)
      #expect(Set(rules.operations).isSuperset(of: ["transfer", "purchase", "credit"]))
      #expect(!rules.isRequired && !rules.allowsSMS && !rules.allowsMatrix && rules.idleMinutes == nil)
    }
  }

  @Test func `the operator exempts one kind of operation and not the others`() async throws {
    try await Town.run { town in
      let (scene, shop) = (try await Paying(in: town), try await town.shop())
      try await shop.letIn(scene.payer)

      try await town.changeRules { $0.operations.removeAll { $0 == "purchase" } }

      #expect(try await scene.payer(.buy, shop.order(shop.add("Sir", .euros(400)))).status == .paid)
      #expect(try await scene.send(.euros(1)).status == .pending)
    }
  }

  @Test func `rules that make no sense are refused by field`() async throws {
    try await Town.run { town in
      let faults: [(String, (inout ApprovalRules) -> Void)] = [
        ("operations", { $0.operations = ["tranfer"] }), ("highFrom", { $0.highFrom = .euros(49) }),
        ("mediumFrom", { $0.mediumFrom = .cents(-1) }), ("smallTotal", { $0.smallUpTo = .euros(5) }),
        ("smallCount", { $0.smallCount = 0 }), ("lifetimeSeconds", { $0.lifetimeSeconds = 301 }),
        ("idleMinutes", { $0.idleMinutes = .max }),
      ]
      for (field, change) in faults { await expectRefusal(.invalid, at: field) { try await town.changeRules(change) } }
    }
  }

  @Test func `the EU preset exempts up to 30, within 100 and five payments, counting the current one`() async throws {
    try await Town.run { town in
      let (scene, clerk) = (try await Paying(in: town), try await town.operator)
      try await clerk(.saveApprovalRules, clerk(.euApprovalRules))
      /// Which of these payments were exempt. The others are accepted.
      func exempt(_ cents: Int64...) async throws -> [Bool] {
        var found: [Bool] = []
        for amount in cents {
          town.moveClock(by: .minutes(3))
          _ = try await scene.phone.person(.wallet)
          let transfer = try await scene.send(.cents(amount))
          found.append(transfer.status == .paid)
          if transfer.status == .pending { try await scene.phone.accept(transfer.approval) }
        }
        return found
      }

      #expect(try await exempt(3000, 3001) == [true, false])
      #expect(try await exempt(3000, 3000, 3000, 1000, 1) == [true, true, true, true, false])
      #expect(try await exempt(3000, 3000, 3000, 1001) == [true, true, true, false])
      #expect(try await exempt(1, 1, 1, 1, 1, 1, 1) == [true, true, true, true, true, false, true])
    }
  }

  @Test func `payments made at once share the small limits, which a declined request does not renew`() async throws {
    try await Town.run { town in
      let scene = try await Paying(in: town)
      try await town.exemptSmallPayments()

      let (transfers, _) = try await race(5) { _ in try await scene.send(.euros(30)) }

      try await scene.expect(paid: 90, held: 60)
      for transfer in transfers where transfer.status == .pending { try await scene.phone.decline(transfer.approval) }
      try await town.advance(by: .days(1))
      #expect(try await scene.send(.euros(30)).status == .pending)
    }
  }

  @Test func `a new device, a distant place or a burst rules an exemption out`() async throws {
    try await Town.run { town in
      let scene = try await Paying(in: town)
      try await town.changeRules { $0.exemptsTrustedPayees = true }
      try await scene.trustPayee()

      #expect(try await scene.send(.euros(1), on: scene.thief).status == .pending)
      try await scene.phone.person(.reportPlace, ReportPlace(latitude: 45.3, longitude: 14.4))
      try await scene.payer(.reportPlace, ReportPlace(latitude: -33.9, longitude: 151.2))
      #expect(try await scene.send(.euros(1)).status == .pending)
      try await town.advance(by: .hours(1))
      for _ in 1...5 { #expect(try await scene.send(.euros(1)).status == .paid) }
      #expect(try await scene.send(.euros(1)).status == .pending)
    }
  }

  @Test func `a person's own limit is only ever stricter, and changes with approval`() async throws {
    try await Town.run { town in
      let scene = try await Paying(in: town)
      try await town.exemptSmallPayments()
      await expectRefusal(.invalid, at: "limit") { try await scene.payer(.setOwnLimit, SetOwnLimit(limit: .euros(31))) }

      try await scene.phone.accept(scene.payer(.setOwnLimit, SetOwnLimit(limit: .euros(10))).approval)
      let lifting = try await scene.payer(.setOwnLimit, SetOwnLimit())

      #expect(try await scene.send(.euros(10)).status == .paid)
      #expect(try await scene.send(.cents(1001)).status == .pending)
      try await scene.phone.accept(lifting.approval)
      #expect(try await scene.send(.cents(1001)).status == .paid)
      try await scene.phone.accept(scene.payer(.setOwnLimit, SetOwnLimit(limit: .euros(0))).approval)
      #expect(try await scene.send(.cents(1)).status == .pending)
    }
  }

  @Test func `trusting a payee needs approval, and paying one does not where the operator says so`() async throws {
    try await Town.run { town in
      let (scene, stranger) = (try await Paying(in: town), try await town.member())
      try await town.changeRules { $0.exemptsTrustedPayees = true }
      let known = try #require(await scene.payer(.knownPayees).items.first)
      await expectRefusal(.notFound) {
        try await scene.payer(.trustPayee, TrustPayee(payee: ID(number: stranger.id.number), isTrusted: true))
      }

      let trusting = try await scene.payer(.trustPayee, TrustPayee(payee: known.id, isTrusted: true))
      #expect(try await scene.send(.euros(1)).status == .pending)
      try await scene.phone.accept(trusting.approval)
      #expect(try await scene.send(.euros(500)).status == .paid)
      #expect(try await scene.send(.euros(1), to: stranger).status == .pending)

      try await town.changeRules { $0.exemptsTrustedPayees = false }
      #expect(try await scene.send(.euros(1)).status == .pending)
    }
  }

  @Test func `someone with no phone left can stop trusting a payee, and cannot begin to`() async throws {
    try await Town.run { town in
      let scene = try await Paying(in: town)
      try await scene.trustPayee()
      try await scene.phone.accept(scene.payer(.revokePhone, WhichPhone(phone: scene.phone.id)).approval)
      let known = try #require(await scene.payer(.knownPayees).items.first).id

      try await scene.payer(.trustPayee, TrustPayee(payee: known, isTrusted: false))

      await expectRefusal(.pairingRequired) {
        try await scene.payer(.trustPayee, TrustPayee(payee: known, isTrusted: true))
      }
      #expect(try await scene.payer(.knownPayees).items.map(\.isTrusted) == [false])
    }
  }

  @Test func `a shopper who only scans is not idle`() async throws {
    try await Town.run { town in
      let (shop, shopper, clerk) = (try await town.shop(), try await town.member(), try await town.operator)
      let cheese = try await shop.add("Sir", .euros(4))
      try await clerk(.saveApprovalRules, clerk(.euApprovalRules))

      for _ in 1...2 {
        town.moveClock(by: .minutes(4))
        #expect(try await shopper(.scan, Scan(shop: shop.id, code: cheese.id.description)).name == "Sir")
      }

      #expect(try await shopper.balance == .euros(0))
      town.moveClock(by: .minutes(5))
      await expectRefusal(.locked) { try await shopper(.wallet) }
    }
  }

  @Test func `only under the EU preset does the wallet lock after five idle minutes`() async throws {
    try await Town.run { town in
      let passkey = try SoftPasskey()
      let (scene, clerk) = (try await Paying(in: town, passkey: passkey), try await town.operator)
      let (payer, phone) = (scene.payer, scene.phone.person)
      town.moveClock(by: .days(1))
      #expect(try await payer.balance == .euros(1000))
      try await clerk(.saveApprovalRules, clerk(.euApprovalRules))
      for _ in 1...2 {
        town.moveClock(by: .minutes(5) - .seconds(1))
        #expect(try await payer.balance == .euros(1000))
      }

      town.moveClock(by: .minutes(5))

      await expectRefusal(.locked) { try await payer(.wallet) }
      await expectRefusal(.locked) { try await payer(.history, Paging()) }
      await expectRefusal(.locked) { try await payer(.approvals, Paging()) }
      await expectRefusal(.locked) { try await payer(.exemptPayments, Paging()) }
      await expectRefusal(.locked) { try await payer(.knownPayees) }
      await expectRefusal(.wrongPassword) { try await payer(.unlock, GivePassword(password: "guess")) }
      await expectRefusal(.locked) { try await scene.send(.euros(1)) }
      try await payer(.unlock, GivePassword(password: Person.password))
      try await scene.phone.accept(scene.ask(.euros(40)).id)

      let start = try await phone(.passkeyChallenge)
      let answer = AnswerWithPasskey(challenge: start.challenge, passkey: try passkey.assertion(options: start.options))
      await expectRefusal(.wrongSignature) { try await scene.payee(.unlockWithPasskey, answer) }
      try await phone(.unlockWithPasskey, answer)
      #expect(try await phone.balance == .euros(960))
    }
  }

  @Test func `the preview replays the last 30 days and changes nothing`() async throws {
    try await Town.run { town in
      let (scene, clerk) = (try await Paying(in: town), try await town.operator)
      let other = try await town.member(wallet: .euros(100))
      try await town.advance(by: .days(31))
      for amount in [30, 30, 30, 30, 75, 150] as [Int32] {
        try await scene.phone.accept(scene.ask(.euros(amount)).id)
      }
      for amount in [5, 60] as [Int32] { try await scene.send(.euros(amount), on: other) }
      let before = try await clerk(.approvalRules)

      let (now, eu) = (
        try await clerk(.previewApprovalRules, before), try await clerk(.previewApprovalRules, clerk(.euApprovalRules))
      )

      #expect(now == RulesPreview(payments: 8, uncovered: 2, exempt: 0, low: 4, medium: 1, high: 1, withoutPhone: 0))
      #expect(eu == RulesPreview(payments: 8, uncovered: 0, exempt: 4, low: 1, medium: 2, high: 1, withoutPhone: 1))
      #expect(try await clerk(.approvalRules) == before)
    }
  }

  @Test func `each exemption has its count, value and fraud`() async throws {
    try await Town.run { town in
      let (scene, other, shop) = (try await Paying(in: town), try await town.member(), try await town.shop())
      try await town.exemptSmallPayments()
      try await town.changeRules { ($0.exemptsTrustedPayees, $0.operations) = (true, ["transfer"]) }
      try await scene.trustPayee()
      try await shop.letIn(scene.payer)
      try await scene.send(.euros(200))
      try await scene.payer(.buy, shop.order(shop.add("Sir", .euros(40))))
      for amount in [3, 4] as [Int32] { try await scene.send(.euros(amount), to: other) }
      let newest = try #require(await scene.phone.person(.exemptPayments, Paging()).items.first)
      #expect(newest.amount == .euros(4) && newest.payee == "Ana K." && newest.exemption == "small")
      await expectRefusal(.notFound) { try await other(.disownExemptPayment, .init(exemptPayment: newest.id)) }

      try await scene.phone.person(.disownExemptPayment, .init(exemptPayment: newest.id))

      let totals = try await town.operator(.exemptionTotals).items.map {
        "\($0.exemption) \($0.count) \($0.value.decimal) \($0.fraudCount) \($0.fraudValue.decimal)"
      }
      #expect(totals == ["small 2 7.00 1 4.00", "trusted 1 200.00 0 0.00", "operation 1 40.00 0 0.00"])
      await expectRefusal(.notSignedIn) { try await scene.payer(.wallet) }
      await expectRefusal(.frozen) { try await scene.send(.euros(1), on: scene.thief) }
    }
  }
}
