import KorzoClient
import Testing

struct ShopOfferTests {
  private func grocer(in town: Town) async throws -> OpenShop {
    let shop = try await town.shop()
    try await shop.importing("Naziv;Barkod;Cijena;Kategorija\nSok;\(ean(1));2,00;Piće\nCigarete;\(ean(2));5,00;Duhan\n")
    return shop
  }

  @Test func `each form of promotion prices four juices`() async throws {
    let forms: [([String: String], Int64)] = [
      (["offer": "price", "price": "1,50"], 600), (["offer": "percent", "percentOff": "10"], 720),
      (["offer": "free", "quantity": "3", "payFor": "2"], 600),
      (["offer": "bundle", "quantity": "3", "price": "5"], 700),
    ]
    try await Town.run { town in
      for (typed, total) in forms {
        let shop = try await grocer(in: town)
        let (browser, new) = (town.browser(of: shop.owner), "\(shop.address)/promotions/new")
        let page = try await browser.get("\(new)?code=\(ean(1))&offer=\(typed["offer"] ?? "")")
        #expect(Set(page.attributes("name")).isSuperset(of: typed.keys))

        let saved = try await browser.follow(browser.submit(new, on: page, typed))
        #expect(saved.says("The promotion is saved."), "\(typed)")

        let shopper = try await shop.customer(in: town, taking: [ean(1): 4])
        #expect(try await shopper(.basket, shop.which).total == .cents(total), "\(typed)")
      }
    }
  }

  @Test func `a promotion runs on its days, or until it is ended`() async throws {
    try await Town.run { town in
      let shop = try await grocer(in: town)
      let later = AddPromotion(
        shop: shop.id, category: "piće", percentOff: .whole(50), startsOn: town.goodsDay(in: 2),
        endsOn: town.goodsDay(in: 4))
      #expect(try await shop.owner(.addPromotion, later).isRunning == false)
      var prices: [Int64?] = []
      for _ in 1...3 {
        prices += try await shop.prices(1)
        town.moveClock(by: .days(3))
      }
      #expect(prices == [200, 100, 200])
      #expect(try await shop.owner(.promotions, ShopPaging(shop: shop.id)).items == [])

      let open = try await shop.owner(.addPromotion, AddPromotion(shop: shop.id, code: ean(1), price: .euros(1)))
      #expect(try await shop.scan(ean(1)).regularPrice == .euros(2))
      try await shop.owner(.endPromotion, WhichPromotion(shop: shop.id, promotion: open.id))
      #expect(try await shop.prices(1) == [200])
    }
  }

  @Test func `saving a product's form during a promotion keeps its usual price`() async throws {
    try await Town.run { town in
      let shop = try await grocer(in: town)
      let promotion = try await shop.owner(.addPromotion, AddPromotion(shop: shop.id, code: ean(1), price: .euros(1)))
      let (browser, address) = try await (
        town.browser(of: shop.owner), "\(shop.address)/products/\(shop.scan(ean(1)).id)"
      )
      let page = try await browser.get(address)
      #expect(page.hiddenFields(of: address)?["_shown.price"] == "2.00")

      try await browser.submit(address, on: page, ["name": "Sok od jabuke", "price": "2.00"])
      try await shop.owner(.endPromotion, WhichPromotion(shop: shop.id, promotion: promotion.id))
      #expect(try await shop.prices(1) == [200])
    }
  }

  @Test func `a promotion that makes no sense is refused, and the form keeps what was typed`() async throws {
    try await Town.run { town in
      let shop = try await grocer(in: town)
      let faulty = [
        AddPromotion(shop: shop.id, code: ean(1)), AddPromotion(shop: shop.id, price: .euros(1)),
        AddPromotion(shop: shop.id, code: ean(9), price: .euros(1)),
        AddPromotion(shop: shop.id, code: ean(1), price: .euros(3)),
        AddPromotion(shop: shop.id, code: ean(1), quantity: 2, payFor: 2),
        AddPromotion(shop: shop.id, code: ean(1), price: .euros(1), endsOn: town.goodsDay(in: -1)),
      ]
      for promotion in faulty {
        await expectRefusal(.invalid, "\(promotion)") { try await shop.owner(.addPromotion, promotion) }
      }

      let (browser, new) = (town.browser(of: shop.owner), "\(shop.address)/promotions/new")
      let page = try await browser.get("\(new)?code=\(ean(1))&offer=free")
      let refused = try await browser.submit(new, on: page, ["quantity": "3", "payFor": "17"])
      #expect(refused.status == 422 && refused.attributes("value").contains("17") && refused.says("aria-invalid"))
      #expect(try await shop.owner(.promotions, ShopPaging(shop: shop.id)).items == [])
    }
  }

  @Test func `a coupon from the page spares fixed prices, counts its uses, and frees its code when ended`() async throws
  {
    try await Town.run { town in
      let shop = try await grocer(in: town)
      try await shop.owner(.setCategory, SetCategory(shop: shop.id, name: "Duhan", hasFixedPrices: true))
      let (browser, list) = (town.browser(of: shop.owner), "\(shop.address)/coupons")
      let page = try await browser.get("\(list)/new?offer=percent")
      try await browser.submit("\(list)/new", on: page, ["percentOff": "10", "code": "ljeto10", "mostUses": "5"])
      let again = AddCoupon(shop: shop.id, code: "LJETO10", amountOff: .euros(1))
      await expectRefusal(.taken, at: "code") { try await shop.owner(.addCoupon, again) }

      let shopper = try await shop.customer(in: town, taking: [ean(1): 1, ean(2): 1])
      #expect(try await shopper(.useCoupon, UseCoupon(shop: shop.id, code: " Ljeto10 ")).total == .cents(680))
      try await shopper(.payBasket, PayBasket(shop: shop.id, expectedTotal: .cents(680)))

      let listed = try await browser.get(list)
      #expect(listed.says("LJETO10") && listed.says("Used: 1 of 5"))
      let coupon = try #require(try await shop.owner(.coupons, ShopPaging(shop: shop.id)).items.first)
      try await browser.submit("\(list)/\(coupon.id)/end", on: listed)
      #expect(try await shop.owner(.addCoupon, again).uses == 0)
    }
  }
}
