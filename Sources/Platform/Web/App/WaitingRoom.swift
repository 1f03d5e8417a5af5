import Dispatch
import KorzoAPI
import Runtime
import Store
import Synchronization

/// What a long poll sees now, and what it would wait for.
package struct Polled<Value: Sendable>: Sendable {
  let value: Value
  let wait: Wait?

  package init(_ value: Value, wait: Wait? = nil) {
    self.value = value
    self.wait = wait
  }
}

package struct Wait: Sendable {
  /// Under the half minute after which many proxies and clients give up.
  package static let longestSeconds = 25

  let topic: Topic
  let person: ID<User>
  let longest: Duration
  let changesIn: Duration

  /// - Parameter changesIn: When the answer changes with no signal, as at an expiry.
  package init(for topic: Topic, of person: ID<User>, atMost longest: Duration, changingBy changesIn: Duration) {
    self.topic = topic
    self.person = person
    self.longest = longest
    self.changesIn = changesIn
  }
}

/// The long polls that are waiting. The store's signals wake them, from this node and from others.
final class WaitingRoom: Sendable {
  private final class Seat: Sendable {
    let topic: String
    /// Nil for the person themselves.
    let caller: Int64?
    let bell: AsyncStream<Void>.Continuation

    init(topic: String, caller: Int64?, bell: AsyncStream<Void>.Continuation) {
      (self.topic, self.caller, self.bell) = (topic, caller, bell)
    }
  }

  /// Each app that waits for a person has as many again, so none can take the person's own.
  private static let mostForOnePerson = 16

  /// By person. Nil once closed.
  private let seats = Mutex<[Int64: [Seat]]?>([:])

  /// Looks until there is nothing to wait for. At the time limit, on closing and when cancelled, it gives what it has.
  func value<Value>(
    after first: Polled<Value>, for caller: Int64?, look: @escaping @Sendable () async throws -> Polled<Value>
  ) async throws -> Value {
    guard let wait = first.wait else { return first.value }
    let (rings, bell) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
    let seat = Seat(topic: wait.topic.name, caller: caller, bell: bell)
    guard try take(seat, of: wait.person) else { return first.value }
    defer { leave(seat, of: wait.person) }

    let deadline = ContinuousClock.now + wait.longest
    var seen = first
    bell.yield()  // A signal may have come between the first look and taking the seat.
    for await _ in rings {
      // In a task of its own, since a task keeps the memory of its deepest call for as long as it waits.
      do { seen = try await Task(operation: look).value } catch is Overloaded { break }
      guard let changesIn = seen.wait?.changesIn, ContinuousClock.now < deadline else { break }
      // A sleeping task would take ten times the memory. An alarm that is out of date only costs a look.
      let pause = min(deadline - .now, changesIn) / .seconds(1)
      DispatchQueue.global().asyncAfter(deadline: .now() + pause) { bell.yield() }
    }
    return seen.value
  }

  /// The end of a session wakes every poll of its person, since each look admits its caller anew.
  @Sendable func deliver(_ signals: [Signal]) {
    let woken = seats.withLock { seats in
      signals.flatMap { signal -> [Seat] in
        if signal == .missedSome { return Array((seats ?? [:]).values.joined()) }
        return seats?[signal.audience]?.filter { $0.topic == signal.topic || signal.topic == Topic.sessions.name } ?? []
      }
    }
    for seat in woken { seat.bell.yield() }
  }

  func close() {
    for seat in (seats.withLock { $0.take() } ?? [:]).values.joined() { seat.bell.finish() }
  }

  /// False once closed.
  private func take(_ seat: Seat, of person: ID<User>) throws -> Bool {
    try seats.withLock { seats in
      guard (seats?[person.number] ?? []).count(where: { $0.caller == seat.caller }) < Self.mostForOnePerson else {
        var refusal = Refusal(.tooOften, t("Too many calls are waiting. The most allowed: \(Self.mostForOnePerson)."))
        refusal.retryAfter = 1
        throw refusal
      }
      seats?[person.number, default: []].append(seat)
      return seats != nil
    }
  }

  private func leave(_ seat: Seat, of person: ID<User>) {
    seats.withLock { seats in
      seats?[person.number]?.removeAll { $0 === seat }
      if seats?[person.number]?.isEmpty == true { seats?[person.number] = nil }
    }
  }
}
