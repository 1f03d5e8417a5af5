import Foundation
import KorzoClient
import Testing

struct HomeBankingTests {
  @Test func `the requirement follows the subscription and the rules`() async throws {
    try await Town.run { town in
      let (clerk, member, subscriber) = (
        try await town.operator, try await town.member(), try await town.subscriber().0
      )
      func requirements() async throws -> [String?] {
        [
          try await BankClient(town: town, person: member)("requirement")["Requirement"],
          try await BankClient(town: town, person: subscriber)("requirement")["Requirement"],
        ]
      }
      #expect(try await requirements() == ["1", "20"])
      var rules = try await clerk(.euApprovalRules)
      try await clerk(.saveApprovalRules, rules)
      #expect(try await requirements() == ["2", "20"])
      rules.operations.removeAll { $0 == "transfer" }
      try await clerk(.saveApprovalRules, rules)
      #expect(try await requirements() == ["2", "12"])

      #expect(try await BankClient(town: town, person: member).send(data: "{}").refusal?.code == .pairingRequired)
      #expect(try await BankClient(town: town, person: nil)("requirement").refusal?.code == .notSignedIn)
    }
  }

  @Test func `a code comes after the terms and the proof, expires, and is refreshed`() async throws {
    try await Town.run { town in
      let person = try await town.member(login: town.newMobile())
      let (bank, other) = (
        BankClient(town: town, person: person), BankClient(town: town, person: try await town.member())
      )
      #expect(try await bank("register-code").refusal?.code == .notYet)
      try await person(.startPairing, StartPairing(acceptsTerms: true))
      #expect(try await bank("register-code").refusal?.code == .notYet)

      let first = try await town.pairingCode(for: person)
      let code = try await bank("register-code")
      let id = try #require(code["OperationId"])
      let (check, refresh) = (#"{"UniqueId": "\#(id)"}"#, #"{"OperationId": "\#(id)", "CodeOutputData": 1}"#)
      #expect(code["DeeplinkURL"] == first.link && code["CodeDuration"] == "120")
      #expect(try await other("check-register-code", check)["Status"] == "4")
      #expect(try await other("refresh-register-code", refresh).refusal?.code == .notFound)

      try await town.advance(by: .seconds(120))
      let expired = try await bank("check-register-code", check)
      #expect(expired["Status"] == "3" && expired["ErrorMessage"] != "")
      #expect(try await bank("refresh-register-code", refresh)["DeeplinkURL"] != first.link)
      #expect(try await bank("check-register-code", check)["Status"] == "1")
      try await town.advance(by: .seconds(120))
      #expect(try await bank("register-code")["CodeDuration"] == "120")

      let (last, phone) = (try #require(await person(.pairing).code), try await town.anotherDevice(of: person))
      try await phone(.claimPairingCode, ClaimPairingCode(payload: last.payload))
      #expect(try await bank("refresh-register-code", refresh)["DeeplinkURL"] == last.link)
      _ = try await town.pair(last, on: phone)
      #expect(try await bank("check-register-code", check)["Status"] == "2")
    }
  }

  @Test func `the phone signs all of the data, with its numbers as they came`() async throws {
    try await Town.run { town in
      let (person, phone) = try await town.subscriber()
      let id = try await BankClient(town: town, person: person).create(
        #"""
        { "z": [1.50, -0, 1E+400, 12345678901234567890123, true, null, {}, []], "Amount": 150.00,
          "Destination": "HR12 1001", "č": {"b": "a\u202eb\n\"c\"\\/", "a": "\ud83d\uded2"} }
        """#)

      let shown = try await phone.look(at: id)
      let signed = try ApprovalText(text: shown.text)
      let data =
        #"{"Amount":150.00,"Destination":"HR12 1001","z":[1.50,-0,1E+400,12345678901234567890123,true,null,{},[]],"#
        + #""č":{"a":"🛒","b":"a b \"c\"\\/"}}"#
      #expect(signed.data == data)
      #expect((signed.requester, signed.operation, signed.description) == ("home-banking", "transaction.7", "op-1"))
      #expect((signed.amount, signed.payee) == (.euros(150), "HR12 1001"))
      #expect(shown.risk == .high && !shown.needsNumber)
    }
  }

  @Test func `the amount, currency and destination feed the risk`() async throws {
    try await Town.run { town in
      let (person, phone) = try await town.subscriber()
      let bank = BankClient(town: town, person: person)
      for (data, risk) in [
        (#"{"Amount": 25, "Destination": "HR12 1001"}"#, Approval.Risk.medium),
        (#"{"Amount": 25, "Destination": "hr121001", "Currency": "eur"}"#, .low),
        (#"{"Amount": "75,00", "Destination": "HR121001"}"#, .medium), (#"{"Amount": 1, "Currency": "USD"}"#, .high),
      ] {
        #expect(try await phone.accept(bank.create(data)).risk == risk, "\(data)")
      }
    }
  }

  @Test func `an amount is read as clients write it`() async throws {
    try await Town.run(.unthrottled) { town in
      let (person, phone) = try await town.subscriber()
      let amounts: [(String, Int64?)] = [
        ("25", 2500), ("12.500", 1250), ("25.100000000000001", 2510), ("0.28999999999999998", 29), ("1.5e3", 150_000),
        (#"" 1.234,56 ""#, 123_456), (#""12.5""#, 1250), ("0", nil), ("null", nil), (#""""#, nil),
      ]
      for (sent, cents) in amounts {
        let id = try await BankClient(town: town, person: person).create(#"{"Amount": \#(sent)}"#)
        #expect(try await phone.look(at: id).amount?.amount == cents, "\(sent)")
      }
    }
  }

  @Test func `bad data is refused by its field, and nothing is asked`() async throws {
    try await Town.run { town in
      let person = try await town.subscriber().0
      let bank = BankClient(town: town, person: person)
      let amounts = [
        "-5", "1.005", "1e30", "1e999", "9e99999999999", "true", #""much""#, #""1.234""#, "1, \"Amount\": 2",
      ]
      let deep = String(repeating: #"{"a":"#, count: 9) + "1" + String(repeating: "}", count: 9)
      let cases =
        amounts.map { (#"{"Amount": \#($0)}"#, ".Amount") } + [
          (#"{"Amount": 1, "Currency": 978}"#, ".Currency"), ("[]", ""), ("null", ""), (deep, ".a.a.a.a.a.a.a.a"),
          (#"{"Destination": "\#(String(repeating: "x", count: 141))"}"#, ".Destination"),
          (#"{"a": [\#(String(repeating: "1,", count: 20_000))1]}"#, ""),
        ]
      for (data, field) in cases {
        let refusal = try await bank.send(data: data).refusal
        #expect(refusal?.errors.keys.sorted() == ["TransactionData\(field)"], "\(data.prefix(60))")
      }
      for broken in [#"{"a": 01}"#, #"{"a": 1.}"#, #"{"a": -}"#, #"{"a": 1,}"#, #"{"a": [1 2]}"#, #"{"a": "\x"}"#] {
        #expect(try await bank.send(data: broken).refusal?.code == .malformed, "\(broken)")
      }
      let missing = try await bank("create-transaction", #"{"OperationID": "1", "TransactionId": 7}"#).refusal
      #expect(missing?.errors["TransactionData"] != nil)
      #expect(try await person(.pendingApprovals).items == [])
    }
  }

  @Test func `each end has its status, and only an acceptance is spent, once, by its owner`() async throws {
    try await Town.run { town in
      let (person, phone) = try await town.subscriber(wallet: .euros(50))
      let bank = BankClient(town: town, person: person)
      let other = BankClient(town: town, person: try await town.subscriber().0)
      let ids = [try await bank.create(), try await bank.create(), try await bank.create(), try await bank.create()]
      #expect(try await !bank.spend(ids[0]))
      try await phone.accept(ids[0])
      for _ in 0..<5 { _ = try? await phone.person(.acceptApproval, phone.answer(ids[2], signing: "other")) }
      try await phone.decline(ids[3])
      let transfer = try await person(.sendMoney, SendMoney(to: town.member().login, amount: .euros(5)))
      let korzosOwn = try await phone.accept(transfer.approval).id
      try await town.advance(by: .seconds(180))

      for (index, id) in ids.enumerated() {
        let reply = try await bank.check(id)
        #expect(reply["Status"] == "\(index + 2)" && (reply["ErrorMessage"] == "") == (index == 0))
        #expect(try await other.check(id).text.count == other.check(ID(number: 1)).text.count)
        #expect(try await other.check(id)["Status"] == "4")
        #expect(try await !other.spend(id))
        #expect(try await race(3) { _ in try await bank.spend(id) }.answers.count { $0 } == (index == 0 ? 1 : 0))
      }
      #expect(try await bank.check(korzosOwn)["Status"] == "4")
      #expect(try await !bank.spend(korzosOwn))
    }
  }
}
