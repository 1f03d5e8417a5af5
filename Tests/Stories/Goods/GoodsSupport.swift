import KorzoClient
import Web

extension OpenShop {
  var address: String { "/shops/\(id)" }

  func useScales(_ patterns: String...) async throws {
    try await owner(.setScaleTemplates, SetScaleTemplates(shop: id, patterns: patterns))
  }

  /// A new shopper in the shop, with these in the basket.
  func customer(in town: Town, taking goods: KeyValuePairs<String, Int>) async throws -> Person {
    let shopper = try await town.member(wallet: .euros(100))
    try await letIn(shopper)
    for (code, count) in goods { try await shopper(.addToBasket, AddToBasket(shop: id, code: code, quantity: count)) }
    return shopper
  }
}

extension Town {
  /// Such as `2030-01-31`.
  func goodsDay(in days: Int) -> String {
    LocalDay(of: now, in: store.installation.timeZone).adding(days: days).description
  }
}
