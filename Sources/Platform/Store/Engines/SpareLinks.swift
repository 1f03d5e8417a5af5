import Foundation

/// Reading connections that any thread may borrow, one thread at a time.
final class SpareLinks: @unchecked Sendable {
  // The lock guards `links`, which is nil once closed.
  private let lock = NSLock()
  private var links: [(link: Link, lastUser: pthread_t?)]?

  init(_ count: Int, to location: DatabaseLocation) {
    links = (0..<count).map { _ in (Link(to: location, readOnly: true), nil) }
  }

  /// A thread gets back the one that it had, if that is free, since its memory is still in that core's cache.
  func borrow() -> Link? {
    let user = pthread_self()
    return lock.withLock {
      guard let count = links?.count, count > 0 else { return nil }
      let index = links?.firstIndex { $0.lastUser == user } ?? 0
      return links?.remove(at: index).link
    }
  }

  func giveBack(_ link: Link) { lock.withLock { links?.append((link, pthread_self())) } }

  func close() { lock.withLock { links = nil } }
}
