import KorzoAPI
import Store

/// One call of an endpoint. Each of its transactions admits the caller anew, so a right that has ended is never used.
package struct Call<Who: Admissible>: Sendable {
  private let submission: Submission
  private let endpoint: String
  private let isReplayable: Bool

  init<Input, Output>(_ submission: Submission, _ endpoint: Endpoint<Who, Input, Output>) {
    self.submission = submission
    self.endpoint = endpoint.name
    isReplayable = endpoint.isReplayable
  }

  private init<Other>(_ other: Call<Other>) {
    (submission, endpoint, isReplayable) = (other.submission, other.endpoint, other.isReplayable)
  }

  /// For a step that needs the caller only to be signed in, such as checking their password.
  package var ofMember: Call<Member> { Call<Member>(self) }

  package var files: FileStore { submission.incoming.site.files }
  package var installation: Installation { store.installation }
  /// For what a job would do, done while the caller waits. It admits nobody.
  package var store: Store { submission.incoming.site.store }

  /// After a `SiteChoice` is set, so that the caller's next page already shows it.
  package func followChoices() async throws { try await submission.incoming.site.followChoices() }

  package func read<Value: Sendable>(
    _ body: @escaping @Sendable (Who, borrowing Transaction) throws -> Value
  ) async throws -> Value {
    try await store.read { try body(Who.admit(submission.incoming.visitor(in: $0), in: $0), $0) }
  }

  /// See `Store.glance`.
  func glance<Value: Sendable>(
    _ body: @escaping @Sendable (Who, borrowing Transaction) throws -> Value
  ) async throws -> Value {
    try await store.glance { try body(Who.admit(submission.incoming.visitor(in: $0), in: $0), $0) }
  }

  @discardableResult
  package func write<Value: Sendable>(
    _ body: @escaping @Sendable (Who, borrowing Transaction) throws -> Value
  ) async throws -> Value {
    try await store.write { try body(Who.admit(submission.incoming.visitor(in: $0), in: $0), $0) }
  }

  /// The write that the idempotency key guards: a repeat gets the first success and does not run `body`.
  package func writeOnce<Value: Codable & Sendable>(
    _ body: @escaping @Sendable (Who, borrowing Transaction) throws -> Outcome<Value>
  ) async throws -> Value {
    try await writeOnceKeepingJSON(body).value
  }

  /// With the result's JSON where the key needed that, so that it is not made twice.
  func writeOnceKeepingJSON<Value: Codable & Sendable>(
    _ body: @escaping @Sendable (Who, borrowing Transaction) throws -> Outcome<Value>
  ) async throws -> Written<Value> {
    let guardian =
      isReplayable ? submission.key.map { Idempotency(key: $0, request: submission.digest(for: endpoint)) } : nil
    let session: @Sendable () -> SQL? = { submission.incoming.sessionQuery }
    let outcome = try await store.write(expecting: session) { tx -> Outcome<Written<Value>> in
      let visitor = try submission.incoming.visitor(in: tx)
      let who = try Who.admit(visitor, in: tx)
      guard let guardian, let owner = who.ownID ?? visitor.member?.id.number else {
        return try body(who, tx).map { Written(value: $0) }
      }
      if let first: Value = try guardian.earlierResult(of: owner, in: tx) { return .success(Written(value: first)) }
      switch try body(who, tx) {
      case .failure(let refusal): return .failure(refusal)
      case .success(let value):
        let json = try JSON(value).text
        try guardian.record(json, for: owner, in: tx)
        return .success(Written(value: value, json: json))
      }
    }
    return try outcome.get()
  }
}

struct Written<Value: Sendable>: Sendable {
  let value: Value
  var json: String?
}
