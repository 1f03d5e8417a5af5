import KorzoClient
import Testing

struct LongPollTests {
  /// Starts seventeen polls. Once one is turned away the other sixteen are waiting, and `act` runs.
  private func statuses(of id: ID<Approval>, at bank: BankClient, after act: () async throws -> Void) async throws
    -> Set<String?>
  {
    try await withThrowingTaskGroup(of: Reply.self) { polls in
      for _ in 0..<17 { polls.addTask { try await bank.check(id) } }
      #expect(try await polls.next()?.refusal?.code == .tooOften)
      try await act()
      // A poll that nothing wakes gives the same answer after 25 seconds.
      let began = ContinuousClock.now
      let statuses = try await polls.reduce(into: Set<String?>()) { $0.insert($1["Status"]) }
      #expect(ContinuousClock.now - began < .seconds(20), "They were not woken")
      return statuses
    }
  }

  @Test func `polls are woken by an answer, a restart and a signing out`() async throws {
    try await Town.run { town in
      let (person, phone) = try await town.subscriber()
      let bank = BankClient(town: town, person: person)
      let (first, second) = (try await bank.create(), try await bank.create())

      #expect(try await statuses(of: first, at: bank) { try await phone.accept(first) } == ["2"])
      #expect(try await statuses(of: second, at: bank) { try await town.restart() } == ["1"])
      #expect(try await statuses(of: second, at: bank) { try await person(.signOut) } == [nil])
    }
  }

  @Test func `a poll answers at the expiry, though no job has run`() async throws {
    try await Town.run { town in
      let bank = BankClient(town: town, person: try await town.subscriber().0)
      let id = try await bank.create()
      town.moveClock(by: .milliseconds(179_900))
      #expect(try await statuses(of: id, at: bank) { town.moveClock(by: .milliseconds(100)) } == ["3"])
    }
  }

  @Test func `an answer that races the start of a poll is never missed`() async throws {
    try await Town.run(.unthrottled) { town in
      let (person, phone) = try await town.subscriber()
      let bank = BankClient(town: town, person: person)
      for _ in 0..<30 {
        let (id, began) = (try await bank.create(), ContinuousClock.now)
        let replies = try await race(9) { index in
          guard index == 0 else { return try await bank.check(id)["Status"] }
          return try await phone.decline(id).status == .declined ? "5" : nil
        }
        #expect(replies.answers == Array(repeating: "5", count: 9))
        try #require(ContinuousClock.now - began < .seconds(20), "A poll was not woken")
      }
    }
  }
}
