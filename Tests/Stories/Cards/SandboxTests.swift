import KorzoClient
import Testing

struct SandboxTests {
  @Test func `a new card, a saved card, 3-D Secure, a top-up and a refund all work with test money`() async throws {
    try await Town.run { town in
      let (shop, shopper) = (try await town.shop(), try await town.member())

      let first = try await shop.sell(for: .euros(12), to: shopper, with: .newCardToSave)
      #expect(first.status == .pending && first.step == .card && first.summary.vat == .cents(240))
      let paid = try await shopper.enter(" 4242 4242-4242 4242 ", for: first, expiry: "1 / 2034")
      #expect(paid.status == .paid && paid.card == "Visa 4242")

      let card = try #require(await shopper(.cards).items.first)
      #expect(card.name == "Visa" && card.expiryMonth == 1 && card.expiryYear == 2034 && card.isPreferred)
      let second = try await shop.sell(for: .euros(3), to: shopper, with: .card(card.id))
      try await town.runJobs()
      #expect(try await shopper.now(second).status == .paid)

      let topUp = try await shopper.topUp(.euros(20))
      #expect(try await shopper.enter("4000002760003184", for: topUp).step == .challenge)
      #expect(try await shopper.balance == .euros(0))
      try await shopper(.answerPaymentChallenge, AnswerPaymentChallenge(payment: topUp.id, passes: true))

      try await shop.refund(.euros(5), of: first)
      try await town.runJobs()
      #expect(try await shop.receipt(of: first).refunds.map(\.status) == [.done])
      #expect(try await shopper.balance == .euros(20))
      #expect(try await shop.balance == .euros(10))
      #expect(try await town.balance(ofHouse: .sandboxCards) == -3000)
      try await town.expectAgreement()
    }
  }

  @Test func `a declined new card says why, and another card can pay`() async throws {
    try await Town.run { town in
      let payer = try await town.member()
      let topUp = try await payer.topUp(.euros(5))

      let poor = try await payer.enter("4000000000009995", for: topUp)
      #expect(poor.step == .card && poor.problem?.contains("not enough money") == true)
      try await payer.enter("4000002760003184", for: topUp)
      let unconfirmed = try await payer(
        .answerPaymentChallenge, AnswerPaymentChallenge(payment: topUp.id, passes: false))
      #expect(unconfirmed.step == .card && unconfirmed.problem?.contains("could not confirm") == true)
      let paid = try await payer.enter("378282246310005", for: topUp)

      #expect(paid.status == .paid && paid.problem == nil && paid.card == "American Express 0005")
      await expectRefusal(.tooLate) { try await payer.enter("4242424242424242", for: topUp) }
      #expect(try await payer.balance == .euros(5))
    }
  }

  @Test func `only a test number is taken, and no typed number is kept or repeated`() async throws {
    try await Town.run { town in
      let payer = try await town.member()
      let (topUp, setup) = (try await payer.topUp(.euros(5)), try await payer(.addCard, AddCard()))
      let (unlisted, listed) = ("4111111111111111", "5555555555554444")

      var answers: [String] = []
      for (number, status) in [(unlisted, 422), (listed, 200)] {
        for path in ["/payments/\(topUp.id)/test-card", "/me/cards/\(setup.id)/test-card"] {
          let reply = try await town.raw("POST", path, #"{"number":"\#(number)","expiry":"12/34"}"#, as: payer)
          #expect(reply.status == status)
          answers.append(reply.text)
        }
      }
      await expectRefusal(.invalid, at: "name") { try await payer(.addCard, AddCard(name: "4111 1111 1111 1111")) }
      await expectRefusal(.invalid, at: "name") { try await payer(.editCard, EditCard(card: setup.id, name: unlisted)) }
      try await town.runJobs()

      let everything = try town.contents().union(answers)
      #expect(everything.contains { $0.contains("Mastercard 4444") })
      #expect(everything.filter { $0.contains(unlisted) || $0.contains(listed) } == [])
    }
  }

  @Test func `an expiry that is past or unreadable is refused beside its field`() async throws {
    try await Town.run { town in
      for expiry in ["13/34", "02/30", "soon", ""] {
        let payer = try await town.member()
        let topUp = try await payer.topUp(.euros(5))

        await expectRefusal(.invalid, at: "expiry", "\(expiry)") {
          try await payer.enter("4242424242424242", for: topUp, expiry: expiry)
        }

        #expect(try await payer.now(topUp).step == .card, "\(expiry)")
      }
    }
  }

  @Test func `a payment at Stripe takes no typed number`() async throws {
    try await Town.run(.stripe) { town in
      let payer = try await town.member()
      let topUp = try await payer.topUp(.euros(5))

      await expectRefusal(.notFound) { try await payer.enter("4242424242424242", for: topUp) }

      #expect(try await payer.balance == .euros(0))
    }
  }
}
