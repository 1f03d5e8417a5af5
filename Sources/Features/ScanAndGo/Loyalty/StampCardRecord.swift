import KorzoAPI
import Runtime
import Shops
import Store

/// Every sale reads its card's terms, and most cards have the same.
private let knownTerms = Memo { try JSON<StampTerms>(text: $0).value }

extension StampCard {
  static func find(of shopper: ID<User>, at shop: ID<Shop>, in tx: borrowing Transaction) throws -> StampCard? {
    try all(where: "shopper = \(shopper) AND stamp_cards.shop = \(shop)", in: tx).first
  }

  static func own(_ id: ID<StampCard>, of shopper: ID<User>, in tx: borrowing Transaction) throws -> StampCard {
    try all(where: "id = \(id) AND shopper = \(shopper)", in: tx).first.orNotFound()
  }

  static func all(of shopper: ID<User>, after cursor: String?, in tx: borrowing Transaction) throws -> Listing<
    StampCard
  > {
    let found = try all(
      where: "shopper = \(shopper) AND id < \(ID<StampCard>(cursor: cursor)) ORDER BY id DESC LIMIT \(pageSize + 1)",
      in: tx)
    return Listing(found, pageSize: pageSize, cursor: \.id.description)
  }

  /// An empty card has no terms of its own yet, and shows the shop's.
  private static func all(where condition: SQL, in tx: borrowing Transaction) throws -> [StampCard] {
    let cards: [StampCard] = try tx.all(
      """
      SELECT stamp_cards.terms, stamp_schemes.terms, is_on,
        (SELECT count(*) FROM stamps WHERE card = stamp_cards.id AND full_card IS NULL), id, stamp_cards.shop,
        (SELECT coalesce(sum(missing), 0) FROM full_cards WHERE card = stamp_cards.id),
        (SELECT count(*) FROM full_cards WHERE card = stamp_cards.id)
      FROM stamp_cards JOIN stamp_schemes ON stamp_schemes.shop = stamp_cards.shop WHERE \(condition)
      """
    ) { row in
      let (own, offered) = try (row.next(String.self), row.next(String.self))
      let (isOn, stamps) = try (row.next(Bool.self), row.next(Int.self))
      let terms = try knownTerms.value(for: stamps > 0 ? own : offered)
      return try StampCard(
        id: row.next(), shop: row.next(), shopName: "", terms: terms, stamps: stamps,
        owed: row.next(), timesFilled: row.next(), isCollecting: isOn || stamps > 0)
    }
    let names = try Shops.names(of: cards.map(\.shop), in: tx)
    return cards.map { unnamed in
      var card = unnamed
      card.shopName = names[card.shop] ?? ""
      return card
    }
  }

  var progress: Phrase { t("\(stamps) of \(terms.stamps)") }
}

extension StampTerms {
  var earning: Phrase { t("A stamp for each purchase of \(leastPurchase) or more") }
  var prize: Phrase { t("A full card takes \(reward) off") }
}
