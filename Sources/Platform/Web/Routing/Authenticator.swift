import KorzoAPI
import Store

/// How a site learns whose session a token is. The module that owns sessions makes one.
package struct Authenticator: Sendable {
  package struct Found: Sendable {
    /// Where idle time is limited, whether the limit has passed, or else whether this use should be written down.
    package enum Use: Sendable { case recent, worthNoting, idle }

    let user: ID<User>
    let session: ID<Session>
    let use: Use

    package init(user: ID<User>, session: ID<Session>, use: Use) {
      self.user = user
      self.session = session
      self.use = use
    }
  }

  /// The one that `find` runs.
  let query: @Sendable (_ token: String) -> SQL
  let find: @Sendable (_ token: String, borrowing Transaction) throws -> Found?
  let noteUse: @Sendable (ID<Session>, borrowing Transaction) throws -> Void
  let noteLook: @Sendable (_ clerk: ID<User>, _ path: String, borrowing Transaction) throws -> Void

  package init(
    query: @escaping @Sendable (_ token: String) -> SQL,
    find: @escaping @Sendable (_ token: String, borrowing Transaction) throws -> Found?,
    noteUse: @escaping @Sendable (ID<Session>, borrowing Transaction) throws -> Void,
    noteLook: @escaping @Sendable (_ clerk: ID<User>, _ path: String, borrowing Transaction) throws -> Void
  ) {
    self.noteLook = noteLook
    self.query = query
    self.find = find
    self.noteUse = noteUse
  }
}
