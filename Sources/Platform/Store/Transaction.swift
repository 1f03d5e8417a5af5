import KorzoAPI

/// An operation's only way to the database, the time and new ids. It cannot be copied, kept or used after an `await`.
package struct Transaction: ~Copyable {
  final class Effects {
    var signals: [Signal] = []
    var hasWritten = false
    /// What the database threw. It fails the operation, even one that catches it.
    var failure: (any Error)?
  }

  package let now: Timestamp
  package let installation: Installation
  let connection: any Connection
  let context: TransactionContext
  let effects = Effects()

  /// On PostgreSQL it travels with the next statement, so that one may throw in its place.
  package func run(_ sql: SQL) throws { try execute(sql) { try connection.send(sql) } }

  /// Says that a query will soon be run. On PostgreSQL it travels with the next statement, and its rows are kept until
  /// one of its tables is written. So it saves a round trip, and never changes a result.
  package func expect(_ query: @autoclosure () -> SQL) throws { try notingFailure { try connection.expect(query) } }

  package func rowsChanged(by sql: SQL) throws -> Int { try execute(sql) { try connection.run(sql).changes } }

  /// For a statement that nearly always does. PostgreSQL is not waited for, and if it did not, the operation runs again.
  package func changesOneRow(_ sql: SQL) throws -> Bool {
    try execute(sql) { try connection.presume(sql, count: 1) || connection.run(sql).changes == 1 }
  }

  /// `first`, for a query that nearly always finds nothing. That is presumed in the same way.
  package func rare<Value>(_ sql: SQL, _ read: (inout Row) throws -> Value) throws -> Value? {
    let found = try execute(sql) { try connection.presume(sql, count: 0) ? nil : connection.run(sql).rows.first }
    guard let found else { return nil }
    var row = Row(values: found, currency: installation.currency)
    return try read(&row)
  }

  // These call no generic algorithm, which across modules would cost more than a lookup by key.

  package func forEachRow(of sql: SQL, _ read: (inout Row) throws -> Void) throws {
    for values in try rows(sql) {
      var row = Row(values: values, currency: installation.currency)
      try read(&row)
    }
  }

  package func all<Value>(_ sql: SQL, _ read: (inout Row) throws -> Value) throws -> [Value] {
    var found: [Value] = []
    try forEachRow(of: sql) { found.append(try read(&$0)) }
    return found
  }

  package func first<Value>(_ sql: SQL, _ read: (inout Row) throws -> Value) throws -> Value? {
    guard let values = try rows(sql).first else { return nil }
    var row = Row(values: values, currency: installation.currency)
    return try read(&row)
  }

  package func all<Value: Record>(_: Value.Type, _ sql: SQL) throws -> [Value] { try all(sql) { try Value(&$0) } }

  package func all<Value: Storable>(_: Value.Type, _ sql: SQL) throws -> [Value] { try all(sql) { try $0.next() } }

  package func first<Value: Record>(_: Value.Type, _ sql: SQL) throws -> Value? { try first(sql) { try Value(&$0) } }

  package func first<Value: Storable>(_: Value.Type, _ sql: SQL) throws -> Value? {
    try first(sql) { try $0.next(Value.self) }
  }

  /// Refuses with `notFound` when there is no row.
  package func one<Value: Record>(_: Value.Type, _ sql: SQL) throws -> Value { try first(Value.self, sql).orNotFound() }

  package func one<Value: Storable>(_: Value.Type, _ sql: SQL) throws -> Value {
    try first(Value.self, sql).orNotFound()
  }

  package func exists(_ sql: SQL) throws -> Bool { try !rows(sql).isEmpty }

  /// Runs `body` so that a refusal undoes only what it did, and is returned.
  package func attempt<Value>(_ body: () throws -> Value) throws -> Outcome<Value> {
    try run("SAVEPOINT attempt")
    let outcome: Outcome<Value>
    do { outcome = .success(try body()) } catch let refusal as Refusal {
      try run("ROLLBACK TO attempt")
      outcome = .failure(refusal)
    }
    try run("RELEASE attempt")
    return outcome
  }

  package func newID<Entity>() -> ID<Entity> { ID(number: context.ids.next(at: now)) }

  /// Tells every node, after the commit.
  package func tellNodes(_ topic: Topic) { effects.signals.append(Signal(audience: 0, topic: topic.name)) }

  /// Tells a person's open pages, after the commit, to look at `topic` again.
  package func refresh(_ topic: Topic, for user: ID<User>) {
    refresh(topic, forLinkTo: user)
  }

  /// The same for the pages of those who follow one thing by a link, with no account.
  package func refresh<Entity>(_ topic: Topic, forLinkTo subject: ID<Entity>) {
    effects.signals.append(Signal(audience: subject.number, topic: topic.name))
  }

  private func rows(_ sql: SQL) throws -> [[StoredValue]] { try execute(sql) { try connection.run(sql).rows } }

  private func execute<Value>(_ sql: SQL, _ call: () throws -> Value) throws -> Value {
    context.options.watch?(sql.text)
    if !sql.onlyReads { effects.hasWritten = true }
    return try notingFailure(call)
  }

  private func notingFailure<Value>(_ call: () throws -> Value) throws -> Value {
    // SQLite may have ended the transaction, and would commit one more write by itself.
    if let failure = effects.failure { throw failure }
    do { return try call() } catch {
      effects.failure = error
      throw error
    }
  }
}

extension Optional {
  package func orNotFound() throws -> Wrapped {
    guard let self else { throw Refusal.notFound }
    return self
  }
}

/// Something that pages show and that can change, such as the wallet.
package struct Topic: Sendable {
  package let name: String

  package init(_ name: StaticString) { self.name = name.description }
}

/// "Look again", sent after a commit.
package struct Signal: Hashable, Sendable {
  /// The id of a user or of what a link leads to, or 0 for the server itself.
  package let audience: Int64
  package let topic: String
}
