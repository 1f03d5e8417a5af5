import KorzoAPI
import Store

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
