/// Lets a few tasks through at a time, highest priority first.
actor Gate {
  private var room: Int
  private var waiting: [(priority: Int, turn: CheckedContinuation<Void, Never>)] = []

  init(width: Int) { room = width }

  nonisolated func pass(priority: Int, _ body: () async throws -> Void) async throws {
    await enter(priority: priority)
    do { try await body() } catch {
      await leave()
      throw error
    }
    await leave()
  }

  private func enter(priority: Int) async {
    guard room == 0 else {
      room -= 1
      return
    }
    await withCheckedContinuation { (turn: CheckedContinuation<Void, Never>) in
      let place = waiting.lastIndex { $0.priority >= priority } ?? -1
      waiting.insert((priority: priority, turn: turn), at: place + 1)
    }
  }

  private func leave() {
    if waiting.isEmpty { room += 1 } else { waiting.removeFirst().turn.resume() }
  }
}
