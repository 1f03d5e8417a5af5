import KorzoClient
import Testing

struct TransferPageTests {
  @Test func `a transfer takes four steps, and a double tap sends once`() async throws {
    try await Town.run { town in
      let (payer, payee) = (try await town.member(wallet: .euros(2000)), try await town.member(firstName: "Iva"))
      let browser = town.browser(of: payer)

      let details = try await browser.get("/wallet/send")
      let overview = try await browser.submit("/wallet/send", on: details, ["to": payee.login, "amount": "1.234,56 €"])
      #expect(overview.says("Iva K.") && overview.says("1,234.56") && overview.says("765.44"), "\(overview)")
      let confirmation = try await browser.submit("/wallet/send/confirm", on: overview)
      #expect(try await payee.balance == .euros(0))
      let (taps, _) = try await race(2) { _ in try await browser.submit("/wallet/send/pay", on: confirmation) }

      #expect(Set(taps.map(\.location)).count == 1)
      #expect(try await browser.follow(taps[0]).says("Sent"))
      #expect(try await payee.balance == .cents(123_456))
    }
  }

  @Test func `a doubtful amount is explained, and what was typed stays`() async throws {
    let causes = ["1.234": "can be read in two ways", "2000,01": "not enough money", "": "Fill this in"]
    try await Town.run { town in
      for (amount, cause) in causes {
        let (payer, payee) = (try await town.member(wallet: .euros(2000)), try await town.member())

        let page = try await town.browser(of: payer)
          .post("/wallet/send", ["to": payee.login, "amount": amount, "note": "Najam"])

        #expect(page.status >= 400 && page.says(cause), "\(page)")
        #expect(Set(page.attributes("value")).isSuperset(of: [payee.login, amount, "Najam"]))
      }
    }
  }
}
