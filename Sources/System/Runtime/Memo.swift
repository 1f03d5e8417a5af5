import Synchronization

/// Keeps what a slow, pure function gave for the texts that it was last asked about.
package final class Memo<Value: Sendable>: Sendable {
  private static var most: Int { 1000 }

  private let known = Mutex<[String: Value]>([:])
  private let work: @Sendable (String) throws -> Value

  package init(_ work: @escaping @Sendable (String) throws -> Value) { self.work = work }

  package func value(for text: String) throws -> Value {
    if let value = known.withLock({ $0[text] }) { return value }
    let value = try work(text)
    known.withLock { known in
      if known.count >= Self.most { known = [:] }
      known[text] = value
    }
    return value
  }
}
