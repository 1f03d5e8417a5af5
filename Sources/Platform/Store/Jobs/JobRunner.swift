import KorzoAPI
import Runtime

/// Runs the jobs that are due, tries failed ones again with growing pauses, and tidies up once an hour.
///
/// Taking a job moves its time forward by a lease, which is renewed while it runs. If the process dies, the job simply
/// falls due again, here or on another node.
package actor JobRunner {
  package typealias Sweep = @Sendable (borrowing Transaction) throws -> Void

  private struct Claim: Sendable {
    let kind: String
    let payload: String
    let attempt: Attempt
  }

  private static let lease = Duration.seconds(30)

  private let store: Store
  private let handlers: [String: JobHandler]
  private let sweeps: [Sweep]
  private var running: [ID<Attempt>: (task: Task<Void, Never>, lane: Lane?)] = [:]
  private var loops: [Task<Void, Never>] = []
  private var lanes = Lane.allCases
  private var renewedAt: Timestamp
  private var sweptAt: Timestamp
  private let wakes = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))

  package init(store: Store, handlers: [JobHandler], sweeps: [Sweep]) {
    self.store = store
    self.handlers = Dictionary(uniqueKeysWithValues: handlers.map { ($0.kind, $0) })
    self.sweeps = sweeps
    renewedAt = store.now
    sweptAt = store.now - .minutes(59)
  }

  package func start(onlyLongJobs: Bool = false) {
    if onlyLongJobs { lanes = [.long] }
    let wake = wakes.continuation
    store.observe { if $0.contains(.jobIsDue) { wake.yield() } }
    let ticker = Task {
      repeat { wake.yield() } while (try? await Task.sleep(for: .seconds(1))) != nil
    }
    let worker = Task {
      for await _ in wakes.stream {
        do { try await step() } catch { log(error, during: "jobs") }
      }
    }
    loops = [ticker, worker]
  }

  /// Takes no more jobs, and waits for those under way.
  package func stop() async {
    for loop in loops { loop.cancel() }
    for loop in loops { await loop.value }
    for job in running.values { await job.task.value }
  }

  /// Returns when nothing is due and nothing runs.
  package func runUntilIdle() async throws {
    while try await step() || !running.isEmpty {
      for job in running.values { await job.task.value }
    }
  }

  /// Returns whether it started anything.
  @discardableResult
  private func step() async throws -> Bool {
    try await renewLeases()
    if store.now - sweptAt >= .hours(1) {
      sweptAt = store.now
      for sweep in sweeps {
        do { try await store.write(sweep) } catch { log(error, during: "sweeping") }
      }
    }
    var claims: [Claim] = []
    for lane in lanes {
      claims += try await claim(lane.mostAtOnce - running.values.count { $0.lane == lane }, in: lane)
    }
    for claim in claims where running[claim.attempt.job] == nil {
      let task = Task {
        await perform(claim)
        if handlers[claim.kind]?.lane == .long { Heap.trim() }
        running[claim.attempt.job] = nil
        wakes.continuation.yield()
      }
      running[claim.attempt.job] = (task, handlers[claim.kind]?.lane)
    }
    return !claims.isEmpty
  }

  private func renewLeases() async throws {
    guard store.now - renewedAt >= Self.lease / 3 else { return }
    renewedAt = store.now
    let ids = Array(running.keys)
    guard !ids.isEmpty else { return }
    // A job that has just failed already has its next time, or none.
    try await store.write { tx in
      try tx.run("UPDATE jobs SET run_at = \(tx.now + Self.lease) WHERE id IN \(list: ids) AND last_error IS NULL")
    }
  }

  private func claim(_ count: Int, in lane: Lane) async throws -> [Claim] {
    let kinds = handlers.filter { $0.value.lane == lane }.keys.sorted()
    let free = kinds.filter { handlers[$0]?.waitsAfterRestore == false }
    @Sendable func due(at now: Timestamp) -> SQL {
      """
      SELECT id FROM jobs WHERE run_at <= \(now) AND kind IN \(list: kinds)
        AND (kind IN \(list: free) OR NOT EXISTS (\(Restoration.unresolved))) ORDER BY run_at LIMIT \(count)
      """
    }
    guard count > 0, try await store.read({ try $0.exists(due(at: $0.now)) }) else { return [] }
    return try await store.write { tx in
      try tx.all(
        """
        UPDATE jobs SET run_at = \(tx.now + Self.lease), attempts = attempts + 1, last_error = NULL
        WHERE id IN (\(due(at: tx.now))) RETURNING kind, payload, id, attempts
        """
      ) { try Claim(kind: $0.next(), payload: $0.next(), attempt: Attempt(job: $0.next(), number: $0.next())) }
    }
  }

  private func perform(_ claim: Claim) async {
    let attempt = claim.attempt
    do {
      try await handlers[claim.kind]?.run(claim.payload, attempt, store)
      try await store.write { try $0.cancelJob(attempt.job) }
    } catch {
      let failure = error as? any JobFailure
      let persists = handlers[claim.kind]?.neverGivesUp == true
      let givesUp = !persists && (attempt.isLast || failure?.isPermanent == true)
      let pause = max(
        failure?.retryAfter ?? .zero,
        min(.seconds(1 << min(2 * attempt.number - 1, 20)), persists ? .minutes(10) : .hours(4)))
      let reason = String(describing: error)
      log(
        "job \(givesUp ? "given up" : "will be retried"): \(reason)", givesUp ? .error : .warning,
        ["kind": claim.kind, "job": attempt.job.description, "try": String(attempt.number)])
      if givesUp || attempt.number == Attempt.most { Fault("\(type(of: error))", during: "job \(claim.kind)").report() }
      // If even this fails, the lease runs out and the job comes round again.
      _ = try? await store.write { tx in
        try tx.run(
          "UPDATE jobs SET run_at = \(givesUp ? nil : tx.now + pause), last_error = \(reason) WHERE id = \(attempt.job)"
        )
      }
    }
  }
}
