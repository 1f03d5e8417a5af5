import KorzoAPI
import Store
import Web

/// What other modules may ask about people. A user exists only once a contact is confirmed.
package enum Accounts {
  package static func user(withContact contact: Contact, in tx: borrowing Transaction) throws -> User? {
    try tx.first(User.self, userQuery(contact))
  }

  package static func expectUser(withContact contact: Contact, in tx: borrowing Transaction) throws {
    try tx.expect(userQuery(contact))
  }

  private static func userQuery(_ contact: Contact) -> SQL {
    "SELECT \(User.columns) FROM contacts JOIN users ON id = user_id WHERE contact = \(contact)"
  }

  package static func user(_ id: ID<User>, in tx: borrowing Transaction) throws -> User {
    try tx.one(User.self, userQuery(id))
  }

  package static func expectUser(_ id: ID<User>, in tx: borrowing Transaction) throws { try tx.expect(userQuery(id)) }

  private static func userQuery(_ id: ID<User>) -> SQL { "SELECT \(User.columns) FROM users WHERE id = \(id)" }

  package static func users(_ ids: [ID<User>], in tx: borrowing Transaction) throws -> [ID<User>: User] {
    let found = try tx.all(User.self, "SELECT \(User.columns) FROM users WHERE id IN \(list: Set(ids))")
    return Dictionary(uniqueKeysWithValues: found.map { ($0.id, $0) })
  }

  package static func contacts(of user: ID<User>, in tx: borrowing Transaction) throws -> [Contact] {
    try contacts(of: [user], in: tx)[user] ?? []
  }

  package static func contacts(of users: [ID<User>], in tx: borrowing Transaction) throws -> [ID<User>: [Contact]] {
    let found: [(user: ID<User>, contact: Contact)] = try tx.all(
      "SELECT user_id, contact FROM contacts WHERE user_id IN \(list: Set(users)) ORDER BY user_id, contact"
    ) { try ($0.next(), $0.next()) }
    return Dictionary(grouping: found, by: \.user).mapValues { $0.map(\.contact) }
  }

  /// The oldest mobile number of each who has one.
  package static func mobiles(of users: [ID<User>], in tx: borrowing Transaction) throws -> [ID<User>: Contact] {
    let found: [(ID<User>, Contact)] = try tx.all(
      "SELECT user_id, contact FROM contacts WHERE user_id IN \(list: Set(users)) ORDER BY counts_from, contact"
    ) { try ($0.next(), $0.next()) }
    return Dictionary(found.filter(\.1.isMobile)) { first, _ in first }
  }

  /// The language of a person's mail and SMS.
  package static func language(of user: ID<User>, in tx: borrowing Transaction) throws -> String {
    try tx.one(String.self, "SELECT language FROM users WHERE id = \(user)")
  }

  package static func isErased(_ user: ID<User>, in tx: borrowing Transaction) throws -> Bool {
    try tx.exists("SELECT 1 FROM users WHERE id = \(user) AND erased_at IS NOT NULL")
  }

  /// A contact is found however it is spelt.
  package static func find(_ search: OfficeSearch, in tx: borrowing Transaction) throws -> [ID<User>] {
    if let contact = try? Contact(typed: search.query ?? ""), let user = try user(withContact: contact, in: tx) {
      return [user.id]
    }
    return try tx.scan(
      """
      SELECT id, first_name || ' ' || last_name || ' ' || coalesce(contact, '') AS words
      FROM users LEFT JOIN contacts ON user_id = id
      """, for: search)
  }

  package static func isEmpty(in tx: borrowing Transaction) throws -> Bool {
    try !tx.exists("SELECT 1 FROM users LIMIT 1")
  }

  /// Opens an account whose contact counts as confirmed.
  package static func open(
    firstName: String, lastName: String, contact: Contact, passwordHash: String, language: String, isOperator: Bool,
    in tx: borrowing Transaction
  ) throws -> User {
    guard try user(withContact: contact, in: tx) == nil else {
      throw Refusal(.taken, t("\(contact.description) already has an account."))
    }
    let user = User(id: tx.newID(), firstName: firstName, lastName: lastName)
    try tx.run(
      """
      INSERT INTO users (id, first_name, last_name, password_hash, language)
      VALUES (\(user.id), \(firstName), \(lastName), \(passwordHash), \(language))
      """)
    try tx.run("INSERT INTO contacts (contact, user_id) VALUES (\(contact), \(user.id))")
    if isOperator { try Operators.give(.administrator, to: user.id, in: tx) }
    return user
  }

  /// The owner of a contact that an operator typed into the field `login`.
  package static func user(withLogin login: String, in tx: borrowing Transaction) throws -> User {
    let contact = try Checks.run { $0.contact(login, "login") }
    guard let user = try user(withContact: contact, in: tx) else {
      throw Refusal(.notFound, at: "login", t("Nobody has an account with this address or number."))
    }
    return user
  }
}

extension User: Record {
  package static let columns: SQL = "id, first_name, last_name"

  package init(_ row: inout Row) throws {
    self.init(id: try row.next(), firstName: try row.next(), lastName: try row.next())
  }

  package var fullName: String { lastName.isEmpty ? firstName : "\(firstName) \(lastName)" }

  /// All that a stranger is shown, such as "Ana K.".
  package var shortName: String { lastName.first.map { "\(firstName) \($0)." } ?? firstName }
}
