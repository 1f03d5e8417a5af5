import CLinux
import Foundation

/// A bounded queue that threads of its own drain. Blocking calls go here, since they would starve Swift's few threads.
package final class WorkQueue<Item: Sendable>: @unchecked Sendable {
  // The lock guards `waiting`, `sleepers` and `isClosed`.
  private let lock = NSLock()
  private var waiting: [Item] = []
  /// The last to fall asleep is woken first. Its caches are warm, and a quiet server then opens few connections.
  private var sleepers: [DispatchSemaphore] = []
  private var isClosed = false
  private let capacity: Int
  private let threads = DispatchGroup()

  package init(capacity: Int) { self.capacity = capacity }

  /// Starts one thread. `makeWorker` runs on it, so what the worker owns never leaves that thread.
  package func addThread(name: String, largestBatch: Int = 1, makeWorker: @escaping @Sendable () -> ([Item]) -> Void) {
    threads.enter()
    Thread.detachNewThread {
      korzo_name_thread(name)
      self.drain(largestBatch: largestBatch, into: makeWorker())
      self.threads.leave()
    }
  }

  /// False when the queue is full or closed.
  package func offer(_ item: Item) -> Bool {
    let (isTaken, sleeper): (Bool, DispatchSemaphore?) = lock.withLock {
      guard !isClosed, waiting.count < capacity else { return (false, nil) }
      waiting.append(item)
      return (true, sleepers.popLast())
    }
    sleeper?.signal()
    return isTaken
  }

  /// Finishes what was accepted and ends the threads.
  package func close() async {
    lock.withLock {
      isClosed = true
      while let sleeper = sleepers.popLast() { sleeper.signal() }
    }
    await withCheckedContinuation { closed in threads.notify(queue: .global()) { closed.resume() } }
  }

  private func drain(largestBatch: Int, into work: ([Item]) -> Void) {
    let alarm = DispatchSemaphore(value: 0)
    while let batch = take(largestBatch, orWakeBy: alarm) {
      if batch.isEmpty { alarm.wait() } else { work(batch) }
    }
  }

  /// Nil once the queue is closed and empty.
  private func take(_ most: Int, orWakeBy alarm: DispatchSemaphore) -> [Item]? {
    lock.withLock {
      if waiting.isEmpty {
        guard !isClosed else { return nil }
        sleepers.append(alarm)
      }
      let batch = Array(waiting.prefix(most))
      waiting.removeFirst(batch.count)
      return batch
    }
  }
}

/// Work was turned away, and may be tried again shortly.
package struct Overloaded: Error {
  package init() {}
}
