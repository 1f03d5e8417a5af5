import KorzoClient
import Ledger
import Payments
import Store
import Testing

/// The seed fixes the payments and the draws. Which call meets which fault also depends on how jobs interleave.
struct CardRunTests {
  @Test func `two thousand card payments survive a failing provider and a crashing server`() async throws {
    try await Town.run(Town.Setup(hasStripe: true, priority: 1, configure: { $0.throttles = false })) { town in
      let rounds = town.engine == .sqlite ? 40 : 10
      let run = try await CardRun(in: town)
      var random = SeededRandom(seed: 2000)
      var previous = 0..<0
      run.connect()

      for number in 0..<rounds {
        try await run.refund(previous)
        previous = try await run.begin((0..<CardRun.width).map { _ in PlannedPayment(using: &random) })
        if number == rounds - 2 {
          try await playOutage(previous, of: run)
        } else {
          run.crashes.arm(Crashes.steps.subtracting(number % 10 == 0 ? [] : run.crashes.met))
          try await play(previous, of: run)
        }
      }
      run.crashes.arm([])
      town.stripe.fail(atRates: [:])
      for _ in 0..<5 { try await run.tick(.minutes(11)) }

      #expect(run.payments.count == rounds * CardRun.width)
      try await checkEndings(of: run)
      try await town.expectAgreement()
      let fees = run.payments.reduce(0) { $0 + town.stripe.truth(of: $1.plan.id.description).fees }
      #expect(try await town.balance(ofHouse: .providerFees) == -fees)
      expectEveryTrouble(in: run)
    }
  }

  private func play(_ round: Range<Int>, of run: CardRun) async throws {
    let eager: Set<PlannedPayment.Manner> = [.prompt, .cancelsEarly, .cancelsDuringCapture]
    run.town.stripe.fail(atRates: CardRun.trouble)
    // Looking a refund up is too rare a step to leave to chance.
    for fault in [FakeStripe.Fault.errorBeforeEffect, .errorAfterEffect] {
      run.town.stripe.failNext("POST /v1/refunds", with: fault)
    }
    try await run.tick(.zero)
    try await run.act(eager, in: round)
    try await run.cancelEarly(in: round)
    for pause in [Duration.seconds(4), .seconds(70)] {
      try await run.tick(pause)
      try await run.act(eager, in: round)
    }
    try await run.tick(.minutes(12))
    try await run.act(eager.union([.slow]), in: round)
    run.town.moveClock(by: .minutes(2))
    try await run.act([.late], in: round)
    try await run.tick(.zero)
  }

  /// The provider does what it is asked and no answer arrives. Then it is gone until it has forgotten every key.
  private func playOutage(_ round: Range<Int>, of run: CardRun) async throws {
    let town = run.town
    run.crashes.arm([])
    town.stripe.withAccount { $0.script = [] }
    town.stripe.fail(atRates: [.timeOutAfterEffect: 1])
    try await run.tick(.zero)
    try await run.act([.prompt, .slow], in: round)
    town.stripe.beforeReceiving { _ in throw Refusal.unavailable }
    for hours in [1, 12, 12] { try await run.tick(.hours(hours)) }

    let (payments, refunds) = try await town.store.read { tx in
      (
        try tx.all(ID<Payment>.self, "SELECT id FROM charges WHERE intent IS NULL"),
        try tx.all(ID<Refund>.self, "SELECT id FROM refunds WHERE status = 'sending'")
      )
    }
    run.count("hold unheard of for a day", payments.count { town.stripe.truth(of: $0.description).held > 0 })
    run.count("refund unheard of for a day", refunds.count { !town.stripe.refunds(reference: $0.description).isEmpty })
    run.connect()
  }

  private func checkEndings(of run: CardRun) async throws {
    let town = run.town
    var wallets: [Account: Int64] = [:]
    var fees: Int64 = 0
    for (plan, payer) in run.payments {
      let truth = town.stripe.truth(of: plan.id.description)
      let isPaid = plan.mustBePaid(given: truth)
      let payment = try await payer.person(.payment, WhichPayment(payment: plan.id))
      var story: Comment { "\(plan) met \(truth), and is \(payment.status)" }
      let (captured, returned) = isPaid ? (plan.amount, plan.returned) : (0, 0)
      try #require(payment.status == (isPaid ? .paid : .unpaid), story)
      try #require(truth.held == 0 && truth.captures == (isPaid ? 1 : 0) && truth.captured == captured, story)
      try #require(truth.refunded == returned && payment.refunded.amount == returned, story)
      if !plan.isTopUp {
        let purchase = try await payer.person(.purchase, WhichPurchase(purchase: plan.id.retyped()))
        try #require(purchase.status == payment.status, story)
      }

      let fee = isPaid ? plan.feeKept : 0
      fees += fee
      wallets[.person(payer.person.id), default: 0] += plan.isTopUp ? captured - returned : 0
      wallets[.shop(run.shop.id), default: 0] += plan.isTopUp ? 0 : captured - returned - fee
      run.count("\(plan.isTopUp ? "top-up" : "purchase") by \(plan.way) \(payment.status)")
      if plan.neededApproval { run.count("\(payment.status) under approval") }
      if plan.cancelledAs == .pending, !plan.isTopUp { run.count("purchase cancelled during capture") }
    }
    for (account, amount) in wallets {
      let wallet = try await town.store.read { try Ledger.wallet(of: account, in: $0) }
      #expect(wallet == Wallet(available: .cents(amount), held: .cents(0)), "\(account)")
    }
    #expect(try await town.balance(ofHouse: .fees) == fees)
  }

  private func expectEveryTrouble(in run: CardRun) {
    var events = [
      "webhook missing", "webhook late", "webhook repeated", "webhooks reordered", "late 3-D Secure success", "restart",
      "hold unheard of for a day", "refund unheard of for a day", "purchase cancelled during capture",
    ]
    for status in [PaymentStatus.paid, .unpaid] {
      events.append("\(status) under approval")
      for way in PlannedPayment.Way.allCases {
        events += ["top-up by \(way) \(status)", "purchase by \(way) \(status)"]
      }
    }
    let (counts, faults) = (run.counts, run.town.stripe.faultsMet)
    #expect(events.filter { counts[$0, default: 0] == 0 } == [])
    #expect(Set(faults.keys) == Set(FakeStripe.Fault.allCases))
    #expect(Crashes.steps.subtracting(run.crashes.met) == [])
  }
}
