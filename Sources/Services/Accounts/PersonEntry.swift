import KorzoAPI
import Store

/// What the office may know of an account.
package struct PersonEntry: Sendable {
  package let user: User
  package let contacts: [String]
  package let role: OperatorRole?
  package let suspension: Suspension?
  package let isErased: Bool

  /// Newest first.
  package static func all(_ ids: [ID<User>], in tx: borrowing Transaction) throws -> [PersonEntry] {
    guard !ids.isEmpty else { return [] }
    let contacts = try Accounts.contacts(of: ids, in: tx)
    return try tx.all(
      """
      SELECT \(User.columns), role, suspended_at, suspended_for, erased_at
      FROM users LEFT JOIN operators ON user_id = id WHERE id IN \(list: ids) ORDER BY id DESC
      """
    ) { row in
      let user = try User(&row)
      let role = try row.next(OperatorRole?.self)
      let (since, reason) = (try row.next(Timestamp?.self), try row.next(String?.self))
      let erasedAt = try row.next(Timestamp?.self)
      return PersonEntry(
        user: user, contacts: contacts[user.id, default: []].map(\.description), role: role,
        suspension: since.map { Suspension(at: $0, reason: reason ?? "") }, isErased: erasedAt != nil)
    }
  }
}
