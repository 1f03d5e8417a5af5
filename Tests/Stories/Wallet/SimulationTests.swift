import KorzoClient
import Testing

/// Random days in a small town, against a model that is only a list of balances.
struct SimulationTests {
  @Test(arguments: [1, 2] as [UInt64])
  func `the books agree with a simple model`(seed: UInt64) async throws {
    try await Town.run(.unthrottled) { town in
      var random = SeededRandom(seed: seed)
      let (cashier, shop) = (try await town.operator, try await town.shop())
      let bread = try await shop.add("Kruh", .cents(137))
      var people = [shop.owner]
      for _ in 1...3 { people.append(try await town.member()) }
      let till = people.count
      var model = [Int64](repeating: 0, count: people.count + 1)
      var (moved, refused) = (0, 0)
      var repeatLast: (() async throws -> Void)?

      func pay(_ cents: Int64, from: Int, to: Int, by call: @escaping () async throws -> Void) async throws {
        guard model[from] >= cents else {
          refused += 1
          await expectRefusal(.insufficientFunds) { try await call() }
          return
        }
        try await call()
        model[from] -= cents
        model[to] += cents
        moved += 1
        repeatLast = call
      }

      for step in 0..<120 {
        let pair = people.indices.shuffled(using: &random)
        let (from, to) = (people[pair[0]], people[pair[1]])
        let (cents, key) = (Int64.random(in: 1...2000, using: &random), "step \(step)")
        switch Int.random(in: 0..<12, using: &random) {
        case 0, 1:
          try await cashier(.creditWallet, CreditWallet(to: to.login, amount: .cents(cents)))
          model[pair[1]] += cents
        case 2...5:
          try await pay(cents, from: pair[0], to: pair[1]) {
            try await from(.sendMoney, SendMoney(to: to.login, amount: .cents(cents)), idempotencyKey: key)
          }
        case 6, 7:
          let quantity = Int.random(in: 1...9, using: &random)
          try await shop.letIn(from)
          try await pay(137 * Int64(quantity), from: pair[0], to: till) {
            try await from(.buy, shop.order(bread, quantity: quantity), idempotencyKey: key)
          }
        case 8:
          let payout = SendShopMoney(shop: shop.id, to: to.login, amount: .cents(cents))
          try await pay(cents, from: till, to: pair[1]) {
            try await shop.owner(.sendShopMoney, payout, idempotencyKey: key)
          }
        case 9, 10: try await repeatLast?()
        default: try await town.advance(by: .seconds(cents))
        }
        #expect(try await [from.balance.amount, to.balance.amount] == [model[pair[0]], model[pair[1]]], "\(key)")
      }

      #expect(moved >= 10 && refused >= 5, "The run must meet both outcomes")
      #expect(try await shop.balance.amount == model[till])
      for (person, balance) in zip(people, model) {
        let history = try await allPages { try await person(.history, Paging(after: $0)) }
        #expect(history.map(\.amount.amount).reduce(0, +) == balance)
      }
    }
  }
}
