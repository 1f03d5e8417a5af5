import Foundation
import KorzoAPI
import Runtime
import Synchronization

/// The database, SQLite or PostgreSQL, behind one way to read and one way to write.
package final class Store: Sendable {
  package struct Options: Sendable {
    package var clock: @Sendable () -> Timestamp = { Timestamp(Date()) }
    /// Runs every write twice and rolls the first back, so that tests catch side effects.
    package var rehearses = false
    /// Hears the text of each statement that an operation runs, so that tests can count them and read their plans.
    package var watch: (@Sendable (String) -> Void)?

    package init() {}
  }

  package var installation: Installation { context.installation }
  package var now: Timestamp { context.options.clock() }

  private let context: TransactionContext
  private let reads = WorkQueue<@Sendable (Link) -> Void>(capacity: 4096)
  private let writes = WorkQueue<any PendingWrite>(capacity: 4096)
  private let spareLinks: SpareLinks
  private let observers = Observers()
  private let relay: PostgresRelay?

  /// Opens or makes the database and migrates it. `describe` gets the charter that it already has, if any.
  package init(
    at location: DatabaseLocation, migrations: [Migration], options: Options = Options(),
    describe: (Installation.Charter?) throws -> Installation
  ) throws {
    let opened = try Migrator(connection: location.connect(readOnly: false)).open(with: migrations, describe: describe)
    context = TransactionContext(installation: opened.installation, ids: IDSource(node: opened.node), options: options)
    let largestBatch: Int
    switch location {
    case .sqlite:
      relay = nil
      largestBatch = 256
      spareLinks = SpareLinks(2, to: location)
    case .postgres(let url):
      relay = PostgresRelay(url: url, deliver: observers.deliver)
      // PostgreSQL slows down past 64 savepoints in a transaction.
      largestBatch = 48
      spareLinks = SpareLinks(0, to: location)
    }
    // One writer on PostgreSQL too: on a busy wallet a second only conflicts with the first, and both get slower.
    writes.addThread(name: "write", largestBatch: largestBatch) { [context, observers, relay] in
      let writer = Writer(link: Link(to: location, readOnly: false), context: context)
      return { batch in
        let signals = writer.commit(batch)
        observers.deliver(signals)
        relay?.send(signals)
      }
    }
    startReaders(4, at: location)
  }

  /// Opens a database only to read it, which is safe beside a running server.
  package init(reading location: DatabaseLocation, migrations: [Migration]) throws {
    let installation = try Migrator(connection: location.connect(readOnly: true)).inspect(expecting: migrations)
    context = TransactionContext(installation: installation, ids: IDSource(node: 0), options: Options())
    relay = nil
    spareLinks = SpareLinks(0, to: location)
    startReaders(1, at: location)
  }

  /// Runs `body` on one consistent snapshot.
  package func read<Value: Sendable>(
    _ body: @escaping @Sendable (borrowing Transaction) throws -> Value
  ) async throws -> Value {
    try await withCheckedThrowingContinuation { caller in
      let isAccepted = reads.offer { [context] link in
        caller.resume(with: Result { try link.transaction(.snapshot) { try body(context.transaction(on: $0)) } })
      }
      if !isAccepted { caller.resume(throwing: Overloaded()) }
    }
  }

  /// A read of a few rows by their keys. On SQLite it runs on the caller's thread, since handing it to another costs more.
  package func glance<Value: Sendable>(
    _ body: @escaping @Sendable (borrowing Transaction) throws -> Value
  ) async throws -> Value {
    if let value = try glanceAtOnce(body) { return value }
    return try await read(body)
  }

  /// Nil, with nothing run, where a glance would have to wait.
  package func glanceAtOnce<Value>(_ body: (borrowing Transaction) throws -> Value) throws -> Value? {
    guard let link = spareLinks.borrow() else { return nil }
    defer { spareLinks.giveBack(link) }
    return try link.transaction(.snapshot) { try body(context.transaction(on: $0)) }
  }

  /// Runs `body` as if alone, and returns once its changes are on disk. It may run more than once; throwing undoes it.
  ///
  /// - Parameter firstQuery: One that `body` begins with. See `Transaction.expect`.
  @discardableResult
  package func write<Value: Sendable>(
    expecting firstQuery: @escaping @Sendable () -> SQL? = { nil },
    _ body: @escaping @Sendable (borrowing Transaction) throws -> Value
  ) async throws -> Value {
    try await withCheckedThrowingContinuation { caller in
      let write = Write(firstQuery: firstQuery, body: body, caller: caller)
      if !writes.offer(write) { caller.resume(throwing: Overloaded()) }
    }
  }

  /// Transactions that begin from now on see the change.
  package func adjust(_ change: (inout Installation) -> Void) { context.adjust(change) }

  /// `observer` hears the signals of every commit, on this node and on others. It must not block.
  package func observe(_ observer: @escaping @Sendable ([Signal]) -> Void) {
    observers.list.withLock { $0.append(observer) }
  }

  package func close() async {
    spareLinks.close()
    await reads.close()
    await writes.close()
    await relay?.close()
    observers.list.withLock { $0 = [] }
  }

  private func startReaders(_ count: Int, at location: DatabaseLocation) {
    for _ in 0..<count {
      reads.addThread(name: "read") {
        let link = Link(to: location, readOnly: true)
        return { batch in for read in batch { read(link) } }
      }
    }
  }
}

private final class Observers: Sendable {
  let list = Mutex<[@Sendable ([Signal]) -> Void]>([])

  @Sendable func deliver(_ signals: [Signal]) {
    guard !signals.isEmpty else { return }
    for observer in list.withLock({ $0 }) { observer(signals) }
  }
}

final class TransactionContext: Sendable {
  let ids: IDSource
  let options: Store.Options
  private let current: Mutex<Installation>

  init(installation: Installation, ids: IDSource, options: Store.Options) {
    current = Mutex(installation)
    (self.ids, self.options) = (ids, options)
  }

  var installation: Installation { current.withLock { $0 } }

  func adjust(_ change: (inout Installation) -> Void) { current.withLock { change(&$0) } }

  func transaction(on connection: any Connection) -> Transaction {
    Transaction(now: options.clock(), installation: installation, connection: connection, context: self)
  }
}
