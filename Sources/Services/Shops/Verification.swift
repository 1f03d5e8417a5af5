import Accounts
import KorzoAPI
import Store

// The operator's word that a shop is who it says it is. Only such a shop takes pay codes and is paid out.

extension Shops {
  package static func isVerified(_ shop: ID<Shop>, in tx: borrowing Transaction) throws -> Bool {
    try tx.exists(
      "SELECT 1 FROM verified_shops WHERE shop = \(shop) AND NOT EXISTS (SELECT 1 FROM suspended_shops WHERE shop = \(shop))"
    )
  }

  /// Unlike `isVerified`, it holds during a suspension too.
  static func hasVerification(_ shop: ID<Shop>, in tx: borrowing Transaction) throws -> Bool {
    try tx.exists("SELECT 1 FROM verified_shops WHERE shop = \(shop)")
  }

  package static func setVerified(
    _ isVerified: Bool, _ shop: ID<Shop>, by clerk: ID<User>, in tx: borrowing Transaction
  ) throws {
    let owner = try owner(of: shop, in: tx)
    try tx.run("DELETE FROM verified_shops WHERE shop = \(shop)")
    if isVerified { try tx.run("INSERT INTO verified_shops (shop, verified_at) VALUES (\(shop), \(tx.now))") }
    try Audit.record(isVerified ? "shop.verify" : "shop.unverify", by: clerk, about: owner, in: tx)
    tx.refresh(.verification, for: owner)
  }

  package static func registered(_ shop: ID<Shop>, in tx: borrowing Transaction) throws -> RegisteredShop {
    try registered(where: "id = \(shop)", in: tx).first.orNotFound()
  }

  /// Up to one more than a page, newest first.
  package static func registered(matching search: OfficeSearch, in tx: borrowing Transaction) throws -> [RegisteredShop]
  {
    let shops = try find(search, in: tx)
    guard !shops.isEmpty else { return [] }
    return try registered(where: "id IN \(list: shops)", in: tx)
  }

  package static func isAnyUnverified(in tx: borrowing Transaction) throws -> Bool {
    try tx.exists("SELECT 1 FROM shops WHERE id NOT IN (SELECT shop FROM verified_shops) AND \(isTrading) LIMIT 1")
  }

  /// Up to one more than a page, newest first.
  fileprivate static func registered(where condition: SQL, in tx: borrowing Transaction) throws -> [RegisteredShop] {
    var shops: [RegisteredShop] = try tx.all(
      """
      SELECT person, id, name, address, phone, country, tax_number, verified_at
      FROM shops JOIN shop_people ON shop_people.shop = id AND role = \(Shop.Role.owner)
        LEFT JOIN verified_shops ON verified_shops.shop = id
      WHERE \(condition) ORDER BY id DESC LIMIT \(pageSize + 1)
      """
    ) { row in
      // Only the id, until all the owners are read at once.
      let owner = User(id: try row.next(), firstName: "", lastName: "")
      return try RegisteredShop(
        id: row.next(), name: row.next(), address: row.next(), phone: row.next(), country: row.next(),
        taxNumber: row.next(), owner: owner, contacts: [], isVerified: row.next(Timestamp?.self) != nil)
    }
    guard !shops.isEmpty else { return [] }
    let owners = shops.map(\.owner.id)
    let (users, contacts) = (try Accounts.users(owners, in: tx), try Accounts.contacts(of: owners, in: tx))
    for (index, owner) in owners.enumerated() {
      shops[index].owner = try users[owner].orNotFound()
      shops[index].contacts = contacts[owner, default: []].map(\.description)
    }
    return shops
  }
}

package func registeredShops(_ paging: VerificationPaging, _: Operator, in tx: borrowing Transaction) throws
  -> Listing<RegisteredShop>
{
  let state: SQL = paging.isVerified == true ? "verified_at IS NOT NULL" : "verified_at IS NULL AND \(Shops.isTrading)"
  let shops = try Shops.registered(where: "\(state) AND id < \(ID<Shop>(cursor: paging.after))", in: tx)
  return Listing(shops, pageSize: pageSize, cursor: \.id.description)
}

extension Topic {
  static let verification = Topic("verification")
}
