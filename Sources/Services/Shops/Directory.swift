import KorzoAPI
import Store

extension Shop: Record {
  package static let columns: SQL = "id, name, address, phone, country, tax_number, vat_rate, door_code, role"

  package init(_ row: inout Row) throws {
    try self.init(
      id: row.next(), name: row.next(), address: row.next(), phone: row.next(), country: row.next(),
      taxNumber: row.next(), vatRate: row.next(), doorCode: row.next(), role: row.next())
  }

  fileprivate static func select(for person: ID<User>) -> SQL {
    "SELECT \(columns) FROM shop_people JOIN shops ON id = shop WHERE person = \(person)"
  }
}

package func myShops(_: Empty, by member: Member, in tx: borrowing Transaction) throws -> Listing<Shop> {
  Listing(items: try tx.all(Shop.self, "\(Shop.select(for: member.id)) ORDER BY id"))
}

extension Shops {
  package static func shop(of staff: Staff, in tx: borrowing Transaction) throws -> Shop {
    try tx.one(Shop.self, "\(Shop.select(for: staff.member.id)) AND shop = \(staff.shop)")
  }

  /// What anyone may know of a shop.
  package static func seller(_ shop: ID<Shop>, in tx: borrowing Transaction) throws -> Seller {
    try tx.first("SELECT name, address, tax_number FROM shops WHERE id = \(shop)") {
      try Seller(id: shop, name: $0.next(), address: $0.next(), taxNumber: $0.next())
    }.orNotFound()
  }

  /// The shops that each of these people owns or works in.
  package static func sellers(of people: [ID<User>], in tx: borrowing Transaction) throws -> [ID<User>: [Seller]] {
    guard !people.isEmpty else { return [:] }
    let found: [(person: ID<User>, shop: Seller)] = try tx.all(
      """
      SELECT person, id, name, address, tax_number FROM shop_people CROSS JOIN shops
      WHERE id = shop AND person IN \(list: people) ORDER BY person, shop
      """
    ) { try ($0.next(), Seller(id: $0.next(), name: $0.next(), address: $0.next(), taxNumber: $0.next())) }
    return Dictionary(grouping: found, by: \.person).mapValues { $0.map(\.shop) }
  }

  package static func names(of shops: [ID<Shop>], in tx: borrowing Transaction) throws -> [ID<Shop>: String] {
    guard !shops.isEmpty else { return [:] }
    let names: [(ID<Shop>, String)] = try tx.all("SELECT id, name FROM shops WHERE id IN \(list: Set(shops))") {
      try ($0.next(), $0.next())
    }
    return Dictionary(uniqueKeysWithValues: names)
  }

  /// Where shops are, and how to call them.
  package static func addresses(of shops: [ID<Shop>], in tx: borrowing Transaction) throws
    -> [(id: ID<Shop>, name: String, address: String, phone: String)]
  {
    try tx.all("SELECT id, name, address, phone FROM shops WHERE id IN \(list: Set(shops))") {
      try ($0.next(), $0.next(), $0.next(), $0.next())
    }
  }

  package static func vatRate(of shop: ID<Shop>, in tx: borrowing Transaction) throws -> Percent {
    try tx.one(Percent.self, vatRateQuery(of: shop))
  }

  /// For a caller that asks it within a query of its own.
  package static func vatRateQuery(of shop: ID<Shop>) -> SQL { "SELECT vat_rate FROM shops WHERE id = \(shop)" }

  /// For the command line: a shop by its id, its OIB, its door code or a foreign tax number, tried in that order, since
  /// the last is whatever someone typed. Nil too when two shops abroad have that number.
  package static func shop(named text: String, in tx: borrowing Transaction) throws -> ID<Shop>? {
    let oib = try? TaxNumber(typed: text, country: nil).key
    let ways: [SQL] = [
      "id = \(ID<Shop>(text))", "tax_key = \(oib)", "door_code = \(DoorCode.read(text))", "tax_number = \(text)",
    ]
    for condition in ways {
      let found = try tx.all(ID<Shop>.self, "SELECT id FROM shops WHERE \(condition)")
      if found.count == 1 { return found[0] }
    }
    return nil
  }
}
