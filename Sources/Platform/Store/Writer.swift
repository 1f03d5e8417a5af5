/// An operation that waits for its turn and then for the commit.
protocol PendingWrite: Sendable {
  /// A query that it will begin with. Those of a whole batch travel together.
  var firstQuery: @Sendable () -> SQL? { get }
  /// Runs the operation, and returns what will give its caller the result.
  func run(in tx: borrowing Transaction) throws -> () -> Void
  func fail(_ error: any Error)
}

struct Write<Value: Sendable>: PendingWrite {
  let firstQuery: @Sendable () -> SQL?
  let body: @Sendable (borrowing Transaction) throws -> Value
  let caller: CheckedContinuation<Value, any Error>

  func run(in tx: borrowing Transaction) throws -> () -> Void {
    let value = try body(tx)
    return { caller.resume(returning: value) }
  }

  func fail(_ error: any Error) { caller.resume(throwing: error) }
}

/// Group commit: the operations that wait share one transaction and one flush.
///
/// A savepoint copies each page that is then changed, and nearly every refusal comes before the first write. So a batch
/// runs without them, and again with one for each operation if any leaves something to undo.
final class Writer {
  private let link: Link
  private let context: TransactionContext
  // After either mishap more are likely, so for a while batches do not waste a first try.
  private var batchesToRunAlone = 0
  private var batchesToRunWithSavepoints = 0

  private struct Step {
    let answer: () -> Void
    var signals: [Signal] = []
    var needsUndoing = false
  }

  /// From the quickest to the surest.
  private enum Manner { case presuming, plain, withSavepoints }

  private struct NeedsSavepoints: Error {}

  init(link: Link, context: TransactionContext) {
    self.link = link
    self.context = context
  }

  /// Answers every caller, and only after the commit: even a refusal may rest on what its batch wrote.
  func commit(_ batch: [any PendingWrite]) -> [Signal] {
    do {
      let steps = try runUntilNoConflict(batch)
      for step in steps { step.answer() }
      return steps.flatMap(\.signals)
    } catch {
      for write in batch { write.fail(error) }
      return []
    }
  }

  private func runUntilNoConflict(_ batch: [any PendingWrite]) throws -> [Step] {
    if batchesToRunAlone == 0 {
      do {
        return try run(batch, .shared)
      } catch let error as DatabaseError where error.kind == .conflict {
        batchesToRunAlone = 32
      }
    }
    batchesToRunAlone -= 1
    return try run(batch, .alone)
  }

  private func run(_ batch: [any PendingWrite], _ isolation: Isolation) throws -> [Step] {
    if batchesToRunWithSavepoints == 0 {
      do {
        do { return try run(batch, isolation, .presuming) } catch is WrongPresumption {
          return try run(batch, isolation, .plain)
        }
      } catch {
        if Self.endsBatch(error, isolation) { throw error }
        batchesToRunWithSavepoints = 8
      }
    }
    batchesToRunWithSavepoints -= 1
    return try run(batch, isolation, .withSavepoints)
  }

  private func run(_ batch: [any PendingWrite], _ isolation: Isolation, _ manner: Manner) throws -> [Step] {
    try link.transaction(isolation) { connection in
      if manner == .presuming { connection.allowPresuming() }
      for write in batch { try connection.expect(write.firstQuery) }
      return try batch.map { write in
        if context.options.rehearses { _ = try stepInSavepoint(write, on: connection, isolation, isKept: false) }
        if manner == .withSavepoints { return try stepInSavepoint(write, on: connection, isolation, isKept: true) }
        let step = try step(write, on: connection, isolation, settling: false)
        if step.needsUndoing { throw NeedsSavepoints() }
        return step
      }
    }
  }

  private func stepInSavepoint(
    _ write: any PendingWrite, on connection: any Connection, _ isolation: Isolation, isKept: Bool
  ) throws -> Step {
    try connection.send("SAVEPOINT operation")
    let step = try step(write, on: connection, isolation, settling: true)
    if step.needsUndoing || !isKept { try connection.script("ROLLBACK TO operation") }
    try connection.send("RELEASE operation")
    return step
  }

  private func step(_ write: any PendingWrite, on connection: any Connection, _ isolation: Isolation, settling: Bool)
    throws -> Step
  {
    let tx = context.transaction(on: connection)
    var step: Step
    do { step = Step(answer: try write.run(in: tx), signals: tx.effects.signals) } catch {
      step = Step(answer: { write.fail(error) }, needsUndoing: tx.effects.hasWritten)
    }
    var failure = tx.effects.failure
    do { if settling { try connection.settle() } } catch { failure = failure ?? error }
    guard let failure else { return step }
    if failure is WrongPresumption || Self.endsBatch(failure, isolation) { throw failure }
    return Step(answer: { write.fail(failure) }, needsUndoing: true)
  }

  private static func endsBatch(_ error: any Error, _ isolation: Isolation) -> Bool {
    let kind = (error as? DatabaseError)?.kind
    return kind == .unavailable || (kind == .conflict && isolation == .shared)
  }
}
