import KorzoAPI
import Store

// A suspended shop lets nobody in, takes no payment, sends nothing new and is not paid out. It can still refund.

extension Shops {
  /// A condition on a row of `shops`. One that closed with its owner's account is suspended for good.
  static let isTrading: SQL = "NOT EXISTS (SELECT 1 FROM suspended_shops WHERE suspended_shops.shop = shops.id)"

  package static func suspension(of shop: ID<Shop>, in tx: borrowing Transaction) throws -> Suspension? {
    try tx.first("SELECT suspended_at, reason FROM suspended_shops WHERE shop = \(shop)") {
      try Suspension(at: $0.next(), reason: $0.next())
    }
  }

  package static func suspensions(of shops: [ID<Shop>], in tx: borrowing Transaction) throws -> [ID<Shop>: Suspension] {
    guard !shops.isEmpty else { return [:] }
    let found: [(ID<Shop>, Suspension)] = try tx.all(
      "SELECT shop, suspended_at, reason FROM suspended_shops WHERE shop IN \(list: shops)"
    ) { try ($0.next(), Suspension(at: $0.next(), reason: $0.next())) }
    return Dictionary(uniqueKeysWithValues: found)
  }

  /// The reason is for its own people, so the refusal does not give it.
  package static func requireTrading(_ shop: ID<Shop>, in tx: borrowing Transaction) throws {
    guard try suspension(of: shop, in: tx) == nil else {
      throw Refusal(.suspended, t("This shop cannot trade through Korzo now."))
    }
  }

  /// Nil ends it.
  package static func setSuspension(of shop: ID<Shop>, for reason: String?, in tx: borrowing Transaction) throws {
    try tx.run("DELETE FROM suspended_shops WHERE shop = \(shop)")
    guard let reason else { return }
    try tx.run("INSERT INTO suspended_shops (shop, suspended_at, reason) VALUES (\(shop), \(tx.now), \(reason))")
  }

  static func find(_ search: OfficeSearch, in tx: borrowing Transaction) throws -> [ID<Shop>] {
    try tx.scan("SELECT id, name || ' ' || address || ' ' || tax_key AS words FROM shops", for: search)
  }

  /// Those in which a person has this role, or any.
  package static func shops(of person: ID<User>, as role: Shop.Role? = nil, in tx: borrowing Transaction) throws
    -> [ID<Shop>]
  {
    let condition: SQL = role.map { "AND role = \($0)" } ?? ""
    return try tx.all(ID<Shop>.self, "SELECT shop FROM shop_people WHERE person = \(person) \(condition) ORDER BY shop")
  }
}
