import KorzoAPI
import Store

/// A caller's key for one request, committed with what the request did and kept seven days.
struct Idempotency: Sendable {
  let key: String
  /// A digest of the endpoint and its input.
  let request: String

  static let migration = Migration(
    "web.1",
    """
    CREATE TABLE idempotency_keys (
      id {int} PRIMARY KEY, owner {int} NOT NULL, name {text} NOT NULL, request {text} NOT NULL, result {text} NOT NULL
    ) {strict};
    CREATE UNIQUE INDEX idempotency_keys_by_owner ON idempotency_keys (owner, name);
    """)

  func earlierResult<Value: Codable & Sendable>(of owner: Int64, in tx: borrowing Transaction) throws -> Value? {
    guard (1...255).contains(key.utf8.count) else {
      throw Refusal(.invalid, at: "Idempotency-Key", t("An idempotency key has 1 to 255 characters."))
    }
    return try tx.rare("SELECT request, result FROM idempotency_keys WHERE owner = \(owner) AND name = \(key)") {
      row in
      guard try row.next() == request else {
        throw Refusal(.keyReused, t("This was already sent once with other details, and nothing more was done."))
      }
      return try row.next(JSON<Value>.self).value
    }
  }

  func record(_ json: String, for owner: Int64, in tx: borrowing Transaction) throws {
    let id: ID<Idempotency> = tx.newID()
    try tx.run(
      """
      INSERT INTO idempotency_keys (id, owner, name, request, result)
      VALUES (\(id), \(owner), \(key), \(request), \(json))
      """)
  }

  static func forgetOld(in tx: borrowing Transaction) throws {
    try tx.run("DELETE FROM idempotency_keys WHERE id < \(ID<Idempotency>(firstAt: tx.now - .days(7)))")
  }
}
