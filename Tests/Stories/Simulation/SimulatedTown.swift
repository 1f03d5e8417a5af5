import KorzoClient
import Ledger
import Store
import Testing

/// A real installation beside its model. People 0 and 1 deliver, 2 and 3 drive, 4 and 5 approve on a phone, and 6 and 7
/// own the two shops.
struct SimulatedTown {
  static let setup = Town.Setup(hasStripe: true, priority: 1, configure: { $0.throttles = false })
  private static let prices: [Int64] = [3, 89, 1249, 4000]

  let town: Town
  private(set) var people: [Person] = []
  private(set) var phones: [Int: Handset] = [:]
  private(set) var cards: [ID<Card>] = []
  private(set) var shops: [(shop: OpenShop, goods: [Product])] = []
  var model = TownModel(people: 8, eachWith: 20_000, shops: 2)
  var random: SeededRandom
  /// Top-ups, which the card provider ends in its own time.
  var charges: [(payment: Payment, person: Int)] = []
  var seen: Set<String> = []

  init(_ town: Town, seed: UInt64) async throws {
    (self.town, random) = (town, SeededRandom(seed: seed))
    try await town.setFee(basisPoints: TownModel.feeBasisPoints, fixed: .cents(TownModel.fixedFee))
    for number in 0..<8 {
      people.append(try await town.member(wallet: .euros(200), login: town.newMobile()))
      if number < 4 { cards.append(try await town.save(.visa, for: people[number])) }
      if number == 4 || number == 5 { phones[number] = try await town.pair(people[number]) }
    }
    for owner in people.suffix(2) {
      let shop = try await town.shop(owner: owner)
      var goods: [Product] = []
      for price in Self.prices { goods.append(try await shop.add("Good \(price)", .cents(price))) }
      for courier in people.prefix(2) {
        try await owner(.inviteCourier, InviteCourier(shop: shop.id, mobile: courier.login))
        try await courier.answerCourierInvitation()
      }
      try await owner(.allowFees, FeeAllowance(shop: shop.id, largestFee: .euros(10), dayTotal: .euros(100_000)))
      shops.append((shop, goods))
    }
    town.stripe.fail(atRates: Dictionary(uniqueKeysWithValues: FakeStripe.Fault.allCases.map { ($0, 0.04) }))
  }

  mutating func pick(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &random) }

  mutating func pick<Item>(_ items: [Item]) -> Item? { items.randomElement(using: &random) }

  /// Sends it twice at once under one key, as a phone with a poor signal does. Nil when it is refused, as it must be
  /// exactly when `refusal` says.
  mutating func send<Who, Input, Output>(
    _ endpoint: Endpoint<Who, Input, Output>, _ input: Input, as person: Int, refusal: Refusal.Code? = nil
  ) async throws -> Output? {
    let (caller, key) = (people[person], "step \(town.nextSerial())")
    let (answers, refusals) = try await race(pick(1...4) == 1 ? 2 : 1) { _ in
      try await caller(endpoint, input, idempotencyKey: key)
    }
    try #require(Set(refusals) == Set([refusal].compactMap(\.self)), "\(endpoint.name): \(input)")
    try #require(refusal == nil ? answers.allSatisfy { $0 == answers[0] } : answers.isEmpty, "\(endpoint.name)")
    seen.insert(endpoint.name + (refusal.map { " \($0.rawValue)" } ?? ""))
    return answers.first
  }

  mutating func runJobs() async throws {
    try await town.runJobs()
    model.runJobs(at: town.now)
    for (payment, person) in exchange(&charges, with: []) {
      let status = try await people[person].now(payment).status
      if status == .pending { charges.append((payment, person)) }
      if status == .paid {
        try #require(town.truth(of: payment).captured == payment.amount.amount, "A top-up takes its amount once")
        model.add(payment.amount.amount, to: .person(person))
      }
    }
  }

  /// Every wallet, what it has set aside and by how many holds, the escrow, and the operator's fees.
  func compare(_ step: Comment) async throws {
    let purses = people.indices.map(TownModel.Purse.person) + shops.indices.map(TownModel.Purse.shop)
    let accounts = people.map { Account.person($0.id) } + shops.map { Account.shop($0.shop.id) }
    let found = try await town.store.read { tx in
      var figures: [Int64] = []
      for account in accounts {
        let wallet = try Ledger.wallet(of: account, in: tx)
        figures += [wallet.available.amount, wallet.held.amount]
      }
      for house in [Account.House.escrow, .fees] {
        figures.append(try Ledger.balance(ofHouse: .house(house), in: tx).amount)
      }
      return try figures + [tx.one(Int64.self, "SELECT count(*) FROM holds WHERE state = 'open'")]
    }
    let holds = model.holds
    let wallets = purses.flatMap { purse in
      [model.available[purse, default: 0], holds.filter { $0.purse == purse }.reduce(0) { $0 + $1.amount }]
    }
    try #require(found == wallets + [model.escrow, model.fees, Int64(holds.count)], step)
  }

  /// Lets all that is under way end, and then nothing may be left anywhere.
  mutating func windDown() async throws {
    town.stripe.fail(atRates: [:])
    for parcel in model.parcels where parcel.paysAt == nil { try await cancel(parcel) }
    for pause in [Duration.minutes(11), .minutes(11), .hours(2), .days(5)] {
      town.moveClock(by: pause)
      try await runJobs()
    }
    try await compare("the end")
    #expect(model.holds.isEmpty && model.escrow == 0 && charges.isEmpty)
    try await town.expectAgreement()
  }
}
