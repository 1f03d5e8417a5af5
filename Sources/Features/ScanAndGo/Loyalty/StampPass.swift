import KorzoAPI
import Passes
import Store
import Web

/// A stamp card as a store card in Apple Wallet and Google Wallet.
enum StampPass {
  /// Also tells the shopper's open pages. It does nothing for someone with no card.
  static func update(of shopper: ID<User>, at shop: ID<Shop>, in tx: borrowing Transaction) throws {
    guard let card = try StampCard.find(of: shopper, at: shop, in: tx) else { return }
    var details: [TicketContents.Detail] = []
    for (place, coupon) in try Coupons.held(by: shopper, at: shop, in: tx).prefix(5).enumerated() {
      guard let amount = coupon.amountOff else { continue }
      let value = coupon.lastDay.map { t("\(amount), until \($0.phrase)") } ?? Phrase(.money(amount))
      details.append(.init(key: "coupon\(place)", label: t("Coupon"), value: value))
    }
    if card.owed > 0 { details.append(.init(key: "owed", label: t("Stamps owed"), value: Phrase(.number(card.owed)))) }
    if card.isCollecting {
      details.append(.init(key: "reward", label: t("For a full card"), value: Phrase(.money(card.terms.reward))))
      details.append(.init(key: "least", label: t("A stamp from"), value: Phrase(.money(card.terms.leastPurchase))))
    } else {
      details.append(.init(key: "ended", label: t("Stamp card"), value: t("The shop gives no more stamps.")))
    }
    let contents = StoreCardContents(
      shopName: card.shopName, title: t("Stamp card"),
      balance: .init(key: "stamps", label: t("Stamps"), value: card.progress),
      details: details, page: Link.stampCard(card.id).text)
    try Passes.put(contents, as: card.storeCard, for: shopper, in: tx)
    tx.refresh(.stamps, for: shopper)
  }
}

/// New terms show on every empty card. A shop may have thousands, so each job takes a few.
struct RefreshStampPasses: Job {
  static let kind = "loyalty.refresh"
  /// Each second, so that a sign-in code never queues behind all of a shop's updates to wallets.
  private static let atOnce = 10

  let shop: ID<Shop>
  let after: ID<StampCard>

  func run(in tx: borrowing Transaction) throws {
    let cards: [(id: ID<StampCard>, shopper: ID<User>)] = try tx.all(
      "SELECT id, shopper FROM stamp_cards WHERE shop = \(shop) AND id > \(after) ORDER BY id LIMIT \(Self.atOnce)"
    ) { try ($0.next(), $0.next()) }
    for card in cards { try StampPass.update(of: card.shopper, at: shop, in: tx) }
    if cards.count == Self.atOnce, let last = cards.last {
      try tx.enqueue(Self(shop: shop, after: last.id), at: tx.now + .seconds(1))
    }
  }
}

extension Coupon {
  var lastDay: LocalDay? { endsOn.flatMap { try? LocalDay(typed: $0) } }
}
