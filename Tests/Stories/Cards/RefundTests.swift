import KorzoClient
import Testing

struct RefundTests {
  @Test(arguments: [false, true])
  func `refunds go back to where the money came from, and never exceed it`(isByCard: Bool) async throws {
    try await Town.run(.stripe) { town in
      let (shop, shopper) = (try await town.shop(), try await town.member(wallet: .euros(30)))
      _ = try await shop.sell(for: .euros(20), to: shopper, with: .wallet)
      let payment = try await shop.sell(for: .euros(10), to: shopper, with: isByCard ? .newCard : .wallet)
      if isByCard { try await town.pay(payment, by: shopper) }

      await expectRefusal(.limitReached, at: "amount") { try await shop.refund(.cents(1001), of: payment) }
      await expectRefusal(.invalid, at: "amount") { try await shop.refund(.cents(-1), of: payment) }
      let (made, refused) = try await race(6) { _ in try await shop.refund(.euros(3), of: payment) }
      #expect(made.count == 3 && Set(refused) == [.limitReached])
      #expect(try await shop.refund(nil, of: payment).amount == .euros(1))
      await expectRefusal(.limitReached) { try await shop.refund(nil, of: payment) }
      try await town.runJobs()

      #expect(town.truth(of: payment).refunded == (isByCard ? 1000 : 0))
      #expect(try await shopper.now(payment).refunded == .euros(10))
      #expect(try await shopper.balance == .euros(10))
      #expect(try await shop.balance == .euros(20))
      try await town.expectAgreement()
    }
  }

  @Test func `only the shop that was paid refunds, and only with money that it has`() async throws {
    try await Town.run(.stripe) { town in
      let (shop, other, shopper) = (try await town.shop(), try await town.shop(), try await town.member())
      let payment = try await town.sale(of: .euros(10), in: shop, to: shopper)
      let pending = try await shop.sell(for: .euros(1), to: shopper, with: .newCard)
      try await shop.owner(.sendShopMoney, SendShopMoney(shop: shop.id, to: shop.owner.login, amount: .euros(7)))

      await expectRefusal(.notFound) { try await other.refund(nil, of: payment) }
      await expectRefusal(.notFound) { try await shop.refund(nil, of: pending) }
      await expectRefusal(.insufficientFunds) { try await shop.refund(.euros(4), of: payment) }

      #expect(try await shop.receipt(of: payment).refundable == .euros(10))
    }
  }

  @Test func `a subscribed owner's refund waits for their phone, and counts meanwhile`() async throws {
    try await Town.run(.stripe) { town in
      let (owner, phone) = try await town.subscriber()
      let (shop, shopper) = (try await town.shop(owner: owner), try await town.member())
      try await town.setFee(basisPoints: 100, fixed: .euros(0))
      let payment = try await town.sale(of: .euros(400), in: shop, to: shopper)

      let first = try await shop.refund(nil, of: payment)
      try await town.runJobs()
      #expect(first.status == .approval && town.truth(of: payment).refunded == 0)
      await expectRefusal(.limitReached) { try await shop.refund(.euros(1), of: payment) }
      try await phone.decline(first.approval)
      #expect(try await owner(.shopWallet, shop.which) == Wallet(available: .euros(396), held: .euros(0)))

      try await phone.accept(shop.refund(.euros(300), of: payment).approval)
      try await town.runJobs()

      #expect(try await shop.receipt(of: payment).refunds.map(\.status) == [.cancelled, .done])
      #expect(town.truth(of: payment).refunded == 30_000)
      #expect(try await shop.balance == .euros(99))
      try await town.expectAgreement()
    }
  }

  @Test func `fees and refunds in parts never make or lose a cent`() async throws {
    try await Town.run { town in
      var random = SeededRandom(seed: 4)
      let (shop, shopper) = (try await town.shop(), try await town.member(wallet: .euros(100_000)))
      for _ in 0..<30 {
        let (rate, fixed) = (Int.random(in: 0...5000, using: &random), Int64.random(in: 0...40, using: &random))
        let price = Int64.random(in: 1...[60, 100_000].randomElement(using: &random)!, using: &random)
        try await town.setFee(basisPoints: rate, fixed: .cents(fixed))
        let payment = try await shop.sell(for: .cents(price), to: shopper, with: .wallet)
        let fee = min(price, Int64((Double(price * Int64(rate)) / 10_000).rounded()) + fixed)
        #expect(try await town.balance(ofHouse: .fees) == fee)

        var left = price
        while left > 0 {
          let part = Int.random(in: 0..<4, using: &random) == 0 ? left : Int64.random(in: 1...left, using: &random)
          try await shop.refund(.cents(part), of: payment)
          left -= part
          let (kept, inShop) = (try await town.balance(ofHouse: .fees), try await shop.balance.amount)
          #expect(kept + inShop == left)
          #expect(abs(kept * price - fee * left) < price, "The fee that is kept is within a cent of its share")
        }
        #expect(try await shopper.balance == .euros(100_000))
      }
    }
  }

  @Test(arguments: ["refund_failure", "adjustment"])
  func `a refund that the bank sends back goes to the wallet, once`(type: String) async throws {
    try await Town.run(.stripe) { town in
      let (shop, shopper) = (try await town.shop(), try await town.member())
      let payment = try await town.sale(of: .euros(10), in: shop, to: shopper)
      town.stripe.leaveRefundsPending(atRate: 1)
      try await shop.refund(.euros(4), of: payment)
      try await town.runJobs()

      town.stripe.settleRefund(try #require(town.stripe.pendingRefunds.first), succeeding: false, as: type)
      try await town.hearFromStripe()
      #expect(try await shopper.balance == .euros(4))
      try await town.advance(by: .hours(2))
      try await town.expectAgreement()

      let receipt = try await shop.receipt(of: payment)
      #expect(receipt.refunds.map(\.status) == [.toWallet] && receipt.refundable == .euros(6))
      #expect(try await shopper.balance == .euros(4))
    }
  }

  @Test func `a refund in Stripe's dashboard is the shop's, and one that it overtook is undone`() async throws {
    try await Town.run(.stripe) { town in
      let (shop, shopper) = (try await town.shop(), try await town.member())
      try await town.setFee(basisPoints: 1000, fixed: .euros(0))
      let payment = try await town.sale(of: .euros(10), in: shop, to: shopper)

      town.stripe.refundInDashboard(300, of: try town.intent(of: payment))
      try await shop.refund(nil, of: payment)
      try await town.runJobs()
      try await town.hearFromStripe()

      let receipt = try await shop.receipt(of: payment)
      #expect(receipt.refunds.map(\.status) == [.cancelled, .done] && receipt.refundable == .euros(7))
      #expect(try await shop.balance == .cents(630))
      #expect(try await shopper.balance == .euros(0))
      try await town.expectAgreement()
    }
  }

  @Test(arguments: FakeStripe.Fault.allCases)
  func `a refund is made once, though its key is forgotten before the next try`(fault: FakeStripe.Fault) async throws {
    try await Town.run(.stripe) { town in
      let shop = try await town.shop()
      let payment = try await town.sale(of: .euros(10), in: shop, to: town.member())
      town.stripe.failNext("POST /v1/refunds", with: fault)
      try await shop.refund(.euros(2), of: payment)
      try await town.runJobs()

      try await town.advance(by: .hours(25))
      try await town.waitOutRetries()

      #expect(town.truth(of: payment).refunded == 200)
      try await town.expectAgreement()
    }
  }

  @Test func `a refund that is still running when its key is given up is made once`() async throws {
    try await Town.run(.stripe) { town in
      let shop = try await town.shop()
      let payment = try await town.sale(of: .euros(10), in: shop, to: town.member())
      for fault in [FakeStripe.Fault.rateLimited, .timeOutWhileRunning] {
        town.stripe.failNext("POST /v1/refunds", with: fault)
      }
      try await shop.refund(.euros(2), of: payment)
      try await town.runJobs()

      try await town.advance(by: .hours(23) - .seconds(1))
      for _ in 0..<5 { try await town.advance(by: .seconds(10)) }
      try await town.waitOutRetries()

      #expect(town.truth(of: payment).refunded == 200)
      try await town.expectAgreement()
    }
  }

  @Test func `a refund that Stripe completes some time after its 500 is not sent again`() async throws {
    try await Town.run(.stripe) { town in
      let shop = try await town.shop()
      let payment = try await town.sale(of: .euros(10), in: shop, to: town.member())
      town.stripe.failNext("POST /v1/refunds", with: .errorBeforeEffect)
      let (refund, intent) = (try await shop.refund(.euros(2), of: payment), try town.intent(of: payment))
      try await town.runJobs()

      town.stripe.withAccount { _ = try? $0.refund(200, of: $0.find(intent), reference: refund.id.description) }
      try await town.advance(by: .seconds(3))

      #expect(town.truth(of: payment).refunded == 200)
      try await town.expectAgreement()
    }
  }

  @Test(arguments: [false, true])
  func `an adjustment that is not a refund's failure pays nobody`(hasFailed: Bool) async throws {
    try await Town.run(.stripe) { town in
      let (shop, shopper) = (try await town.shop(), try await town.member())
      let payment = try await town.sale(of: .euros(10), in: shop, to: shopper)
      town.stripe.leaveRefundsPending(atRate: 1)
      try await shop.refund(.euros(4), of: payment)
      try await town.runJobs()
      let id = try #require(town.stripe.pendingRefunds.first)
      town.stripe.settleRefund(id, succeeding: !hasFailed)

      town.stripe.withAccount { account in
        guard let refund: FakeRefund = try? account.find(id) else { return }
        let amount: Int64 = hasFailed ? 400 : 25
        account.add(FakeTransaction("adjustment", amount, currency: refund.charge.intent.currency, source: refund))
      }

      let report = try await town.console(.reconcile)
      let due: Money = hasFailed ? .euros(4) : .euros(0)
      #expect(!report.differences.isEmpty)
      #expect(try await shopper.balance == due)
    }
  }

  @Test func `a refund in Stripe's dashboard shows on the purchase`() async throws {
    try await Town.run(.stripe) { town in
      let (shop, shopper) = (try await town.shop(), try await town.member())
      let payment = try await town.sale(of: .euros(10), in: shop, to: shopper)

      town.stripe.refundInDashboard(300, of: try town.intent(of: payment))
      try await town.hearFromStripe()

      #expect(try await shopper(.myPurchases, Paging()).items.map(\.refunded) == [.euros(3)])
    }
  }

  @Test(arguments: [false, true])
  func `a dashboard's refund that is booked while another is being sent returns its share of the fee`(
    isWhole: Bool
  ) async throws {
    try await Town.run(.stripe) { town in
      let (shop, shopper) = (try await town.shop(), try await town.member())
      try await town.setFee(basisPoints: 1000, fixed: .euros(0))
      let payment = try await town.sale(of: .euros(10), in: shop, to: shopper)
      try await shop.refund(.euros(isWhole ? 10 : 8), of: payment)

      town.stripe.refundInDashboard(300, of: try town.intent(of: payment))
      _ = try await town.console(.reconcile)
      #expect(try await shop.receipt(of: payment).refunds.map(\.status) == [.sending, .done])
      try await town.runJobs()

      let receipt = try await shop.receipt(of: payment)
      #expect(receipt.refunds.map(\.status) == [.cancelled, .done])
      #expect(receipt.fee == .cents(70))
      #expect(try await shop.balance == .cents(630))

      try await shop.refund(nil, of: payment)
      try await town.runJobs()
      #expect(try await town.balance(ofHouse: .fees) == 0)
      try await town.expectAgreement()
    }
  }

  @Test func `a refund too small for a share of the fee gives up none when it is cancelled`() async throws {
    try await Town.run(.stripe) { town in
      let (shop, shopper) = (try await town.shop(), try await town.member())
      try await town.setFee(basisPoints: 10, fixed: .euros(0))
      let payment = try await town.sale(of: .euros(10), in: shop, to: shopper)
      try await shop.refund(.euros(8), of: payment)
      town.stripe.refundInDashboard(300, of: try town.intent(of: payment))
      _ = try await town.console(.reconcile)
      try await town.runJobs()

      let receipt = try await shop.receipt(of: payment)
      #expect(receipt.refunds.map(\.status) == [.cancelled, .done])
      #expect(receipt.fee == .cents(1))
    }
  }
}
