import KorzoClient
import Payments
import Store
import Testing
import Web

/// Something that is paid only when its feature captures the money.
private enum Deposit: Payable {
  static let paymentKind = "deposit"
  static let operationTitle = Phrase(.text("Deposit"))
  static let setup = Town.Setup(extraFeatures: [Feature("deposits", subjects: [Deposit.self]) { _ in }])

  static func page(of _: ID<Deposit>) -> Link { "/" }
  static func paid(_: ID<Deposit>, in tx: borrowing Transaction) {}
  static func unpaid(_: ID<Deposit>, in tx: borrowing Transaction) {}

  static func again(_: ID<Deposit>, by _: Member, in tx: borrowing Transaction) throws -> ID<Approval>? {
    throw Refusal.notFound
  }
}

extension Paying {
  fileprivate func deposit(for span: Duration) async throws -> (id: ID<Deposit>, approval: ID<Approval>?) {
    let session = try #require(await payer(.sessions).items.first(where: { $0.isCurrent })).id
    let member = Member(id: payer.id, session: session, address: payer.address, language: "en")
    return try await town.store.write { tx in
      let id: ID<Deposit> = tx.newID()
      let state = try Payments.begin(
        .euros(8), from: Payer(member), to: .person(payee.id), for: id, holdingUntil: tx.now + span, in: tx)
      return (id, state.approval)
    }
  }

  fileprivate func capture(_ id: ID<Deposit>) async throws -> PaymentStatus {
    try await town.store.write { try Payments.capture(id, in: $0) }
  }
}

struct HeldApprovalTests {
  @Test(arguments: [false, true])
  func `a held payment needs its approval and its capture, in either order`(isCapturedFirst: Bool) async throws {
    try await Town.run(Deposit.setup) { town in
      let scene = try await Paying(in: town)
      let deposit = try await scene.deposit(for: .hours(1))

      if isCapturedFirst {
        #expect(try await scene.capture(deposit.id) == .pending)
        try await scene.expect(paid: 0, held: 8)
        try await scene.phone.accept(deposit.approval)
      } else {
        try await scene.phone.accept(deposit.approval)
        try await town.advance(by: .minutes(59))
        try await scene.expect(paid: 0, held: 8)
        #expect(try await scene.capture(deposit.id) == .paid)
      }

      try await town.advance(by: .hours(1))
      try await scene.expect(paid: 8)
    }
  }

  @Test(arguments: ["cancelled", "past its deadline", "past its deadline, with a late job"])
  func `a payment that ends by itself takes its request back`(ending: String) async throws {
    try await Town.run(Deposit.setup) { town in
      let scene = try await Paying(in: town)
      let deposit = try await scene.deposit(for: .minutes(1))

      if ending == "cancelled" {
        _ = try await town.store.write { try Payments.cancel(deposit.id, in: $0) }
      } else {
        town.moveClock(by: .minutes(1))
      }
      if ending.hasSuffix("late job") {
        #expect(try await scene.phone.accept(deposit.approval).status == .error)
      } else {
        try await town.runJobs()
      }

      #expect(try await scene.payer.request(deposit.approval).status == .error)
      await expectRefusal(.tooLate) { try await scene.phone.accept(deposit.approval) }
      #expect(try await scene.capture(deposit.id) == .unpaid)
      try await scene.expect(paid: 0)
    }
  }

  @Test func `a capture does not outlast a decline`() async throws {
    try await Town.run(Deposit.setup) { town in
      let scene = try await Paying(in: town)
      let deposit = try await scene.deposit(for: .hours(1))
      #expect(try await scene.capture(deposit.id) == .pending)

      try await scene.phone.decline(deposit.approval)

      #expect(try await scene.capture(deposit.id) == .unpaid)
      try await scene.expect(paid: 0)
    }
  }

  /// An approved payment waits for its deadline's job, and an unanswered one for its request's.
  @Test(arguments: [false, true])
  func `held money is let go, however long its job has failed`(isApproved: Bool) async throws {
    try await Town.run(Deposit.setup) { town in
      let scene = try await Paying(in: town)
      let deposit = try await scene.deposit(for: isApproved ? .hours(1) : .days(10))
      if isApproved { try await scene.phone.accept(deposit.approval) }

      // With its subject unknown, a payment cannot end.
      try await town.restart(as: Town.Setup())
      for _ in 1...15 { try await town.advance(by: .hours(4)) }
      try await scene.expect(paid: 0, held: 8)
      #expect(try await town.store.read { try $0.failedJobs().items.count } == 0)

      try await town.restart()
      try await town.advance(by: .minutes(10))
      try await scene.expect(paid: 0)
    }
  }
}
