import KorzoAPI
import Store
import Synchronization

/// The long polls that are waiting. The store's signals wake them, from this node and from others.
final class WaitingRoom: Sendable {
  /// Each app that waits for a person has as many again, so none can take the person's own.
  private static let mostForOnePerson = 16

  /// By person. Nil once closed.
  private let polls = Mutex<[Int64: [LongPoll]]?>([:])

  /// The end of a session wakes every poll of its person, since each look admits its caller anew.
  @Sendable func deliver(_ signals: [Signal]) {
    let woken = polls.withLock { polls in
      signals.flatMap { signal -> [LongPoll] in
        if signal == .missedSome { return Array((polls ?? [:]).values.joined()) }
        let theirs = polls?[signal.audience] ?? []
        return theirs.filter { $0.wait.topic.name == signal.topic || signal.topic == Topic.sessions.name }
      }
    }
    for poll in woken { poll.wake() }
  }

  func close() {
    for poll in (polls.withLock { $0.take() } ?? [:]).values.joined() { poll.giveUp() }
  }

  /// False once closed.
  func admit(_ poll: LongPoll) throws -> Bool {
    let person = poll.wait.person.number
    return try polls.withLock { polls in
      guard (polls?[person] ?? []).count(where: { $0.caller == poll.caller }) < Self.mostForOnePerson else {
        var refusal = Refusal(.tooOften, t("Too many calls are waiting. The most allowed: \(Self.mostForOnePerson)."))
        refusal.retryAfter = 1
        throw refusal
      }
      polls?[person, default: []].append(poll)
      return polls != nil
    }
  }

  func dismiss(_ poll: LongPoll) {
    let person = poll.wait.person.number
    polls.withLock { polls in
      polls?[person]?.removeAll { $0 === poll }
      if polls?[person]?.isEmpty == true { polls?[person] = nil }
    }
  }
}
