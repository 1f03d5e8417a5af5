import Foundation
import Runtime
import Synchronization

/// A call that looks again whenever it is woken, until there is nothing to wait for. At its time limit, or when it is
/// given up, it answers with what it has.
///
/// It has a task only while it looks, since a waiting one would double its memory.
final class LongPoll: Sendable {
  private struct State {
    var latest: Response
    /// Nil before it begins, and once it has answered.
    var deliver: (@Sendable (Response) -> Void)?
    var isLooking = false
    var wasWokenMeanwhile = false
    var isGivenUp = false
  }

  private enum Next {
    case answer, look
    case sleep(Duration)
  }

  let wait: Wait
  /// Nil for the person themselves.
  let caller: Int64?
  private let room: WaitingRoom
  private let deadline: ContinuousClock.Instant
  private let look: @Sendable () async throws -> Polled<Response>
  private let refuse: @Sendable (any Error) -> Response
  private let state: Mutex<State>

  init(
    having first: Response, _ wait: Wait, for caller: Int64?, in room: WaitingRoom,
    look: @escaping @Sendable () async throws -> Polled<Response>, refuse: @escaping @Sendable (any Error) -> Response
  ) {
    (self.wait, self.caller, self.room, self.look, self.refuse) = (wait, caller, room, look, refuse)
    deadline = .now + wait.longest
    state = Mutex(State(latest: first))
  }

  /// For a caller that has a task anyway.
  func response() async -> Response {
    await withTaskCancellationHandler {
      await withCheckedContinuation { waiting in begin { waiting.resume(returning: $0) } }
    } onCancel: {
      giveUp()
    }
  }

  /// `deliver` is called once, on any thread.
  func begin(then deliver: @escaping @Sendable (Response) -> Void) {
    state.withLock { ($0.deliver, $0.isLooking) = (deliver, true) }
    do { guard try room.admit(self) else { return answer() } } catch { return answer(with: refuse(error)) }
    Task { await keepLooking() }  // A signal may have come since the first look.
  }

  func wake() {
    let mustLook = state.withLock { state in
      state.wasWokenMeanwhile = state.isLooking
      return !exchange(&state.isLooking, with: true) && state.deliver != nil
    }
    if mustLook { Task { await keepLooking() } }
  }

  func giveUp() {
    let isLooking = state.withLock { state in
      state.isGivenUp = true
      return state.isLooking
    }
    if !isLooking { answer() }
  }

  private func keepLooking() async {
    do {
      while true {
        switch next(after: try await look()) {
        case .answer: return answer()
        case .look: continue
        case .sleep(let pause): return setAlarm(in: pause)
        }
      }
    } catch {
      answer(with: error is Overloaded ? nil : refuse(error))
    }
  }

  /// One that is out of date only costs a look.
  private func setAlarm(in pause: Duration) {
    DispatchQueue.global().asyncAfter(deadline: .now() + pause / .seconds(1)) { [weak self] in self?.wake() }
  }

  private func next(after seen: Polled<Response>) -> Next {
    let left = deadline - .now
    return state.withLock { state in
      state.latest = seen.value
      guard let changesIn = seen.wait?.changesIn, left > .zero, !state.isGivenUp else { return .answer }
      if exchange(&state.wasWokenMeanwhile, with: false) { return .look }
      state.isLooking = false
      return .sleep(min(left, changesIn))
    }
  }

  private func answer(with refusal: Response? = nil) {
    let (deliver, latest) = state.withLock { ($0.deliver.take(), $0.latest) }
    guard let deliver else { return }
    room.dismiss(self)
    deliver(refusal ?? latest)
  }
}
