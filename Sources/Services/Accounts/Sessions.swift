import Crypto
import KorzoAPI
import Store
import Web

private let mostSessions = 100

extension Topic {
  /// One more device is signed in. When one signs out, `sessions` makes pages connect and look again.
  static let devices = Topic("devices")
}

extension Accounts {
  package static let authenticate = Authenticator(
    query: sessionQuery, find: session(withToken:in:), noteUse: noteUse, noteLook: Audit.noteLook)

  private static func sessionQuery(for token: String) -> SQL {
    "SELECT user_id, id, used_at, (SELECT seconds FROM idle_limit) FROM sessions WHERE digest = \(Crypto.digest(token))"
  }

  private static func session(withToken token: String, in tx: borrowing Transaction) throws -> Authenticator.Found? {
    let now = tx.now
    return try tx.first(sessionQuery(for: token)) { row in
      let (user, session): (ID<User>, ID<Session>) = try (row.next(), row.next())
      let away = try now - row.next(Timestamp.self)
      guard let limit = try row.next(Int?.self) else { return .init(user: user, session: session, use: .recent) }
      return .init(
        user: user, session: session, use: away >= .seconds(limit) ? .idle : away > .seconds(5) ? .worthNoting : .recent
      )
    }
  }

  /// Such as "Safari · iPhone". Nil once the session has ended.
  package static func device(of session: ID<Session>, in tx: borrowing Transaction) throws -> String? {
    try tx.first(String.self, "SELECT device FROM sessions WHERE id = \(session)")
  }

  /// False when the person has no such session.
  @discardableResult
  package static func end(_ session: ID<Session>, of user: ID<User>, in tx: borrowing Transaction) throws -> Bool {
    guard try tx.rowsChanged(by: "DELETE FROM sessions WHERE id = \(session) AND user_id = \(user)") == 1 else {
      return false
    }
    tx.refresh(.sessions, for: user)
    return true
  }

  /// - Parameter device: A `User-Agent`.
  package static func startSession(
    for id: ID<User>, device: String, opensAccount: Bool = false, in tx: borrowing Transaction
  ) throws -> SignedIn {
    try requireNotSuspended(id, in: tx)
    let signedIn = SignedIn(token: Crypto.token(), user: try user(id, in: tx))
    let session: ID<Session> = tx.newID()
    let ended = try tx.rowsChanged(
      by: """
        DELETE FROM sessions WHERE user_id = \(id) AND id <= (
          SELECT id FROM sessions WHERE user_id = \(id) ORDER BY id DESC LIMIT 1 OFFSET \(mostSessions - 1))
        """)
    try tx.run(
      """
      INSERT INTO sessions (id, digest, user_id, device, started_at, used_at, opened_account)
      VALUES (\(session), \(Crypto.digest(signedIn.token)), \(id), \(deviceName(of: device)), \(tx.now), \(tx.now),
        \(opensAccount))
      """)
    tx.refresh(ended > 0 ? .sessions : .devices, for: id)
    return signedIn
  }
}

func sessions(_: Empty, of member: Member, in tx: borrowing Transaction) throws -> Listing<Session> {
  let items = try tx.all("SELECT id, device, started_at FROM sessions WHERE user_id = \(member.id) ORDER BY id DESC") {
    let id: ID<Session> = try $0.next()
    return Session(id: id, device: try $0.next(), startedAt: try $0.next(), isCurrent: id == member.session)
  }
  return Listing(items: items)
}

func endSession(_ which: WhichSession, of member: Member, in tx: borrowing Transaction) throws -> Empty {
  guard try Accounts.end(which.session, of: member.id, in: tx) else { throw Refusal.notFound }
  return Empty()
}

func signOut(_: Empty, _ member: Member, in tx: borrowing Transaction) throws -> Empty {
  try endSession(WhichSession(session: member.session), of: member, in: tx)
}

/// A device may have been signed out, and a code or link used, since the backup was taken.
enum RewoundSignIns: Rewound {
  static func restored(in tx: borrowing Transaction) throws {
    try tx.run("DELETE FROM sessions")
    try tx.run("DELETE FROM challenges")
    try tx.run("DELETE FROM passkey_challenges")
  }
}
