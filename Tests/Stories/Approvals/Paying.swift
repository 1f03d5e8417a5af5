import Crypto
import Foundation
import KorzoClient
import Testing

/// A subscriber with €1,000, their phone, and a payee whom they have paid before.
struct Paying: Sendable {
  let town: Town
  let payer: Person
  let phone: Handset
  let payee: Person

  init(in town: Town, passkey: SoftPasskey? = nil) async throws {
    self.town = town
    let payer = try await town.member(wallet: .euros(1000), login: town.newMobile())
    let payee = try await town.member(firstName: "Ivo", lastName: "Novak")
    try await payer(.sendMoney, SendMoney(to: payee.login, amount: .euros(1)))
    try await payee(.sendMoney, SendMoney(to: payer.login, amount: .euros(1)))
    (self.payer, self.payee, phone) = (payer, payee, try await town.pair(payer, passkey: passkey))
  }

  /// Whoever knows the payer's password, signed in on a device of their own.
  var thief: Person { get async throws { try await town.anotherDevice(of: payer) } }

  @discardableResult
  func send(_ amount: Money, on device: Person? = nil, to other: Person? = nil) async throws -> Transfer {
    try await (device ?? payer)(.sendMoney, SendMoney(to: (other ?? payee).login, amount: amount))
  }

  /// Sends money that must wait, and returns its request as the asking device sees it.
  @discardableResult
  func ask(_ amount: Money, on device: Person? = nil, to other: Person? = nil) async throws -> Approval {
    try await (device ?? payer).request(send(amount, on: device, to: other).approval)
  }

  /// All that the payee has been paid, and what is held for requests that wait.
  func expect(paid: Int32, held: Int32 = 0, sourceLocation: SourceLocation = #_sourceLocation) async throws {
    let wallet = try await town.anotherDevice(of: payer)(.wallet)
    #expect(wallet == Wallet(available: .euros(1000 - paid - held), held: .euros(held)), sourceLocation: sourceLocation)
    #expect(try await town.anotherDevice(of: payee).balance == .euros(paid), sourceLocation: sourceLocation)
  }

  func trustPayee() async throws {
    let known = try #require(await payer(.knownPayees).items.first)
    try await phone.accept(payer(.trustPayee, TrustPayee(payee: known.id, isTrusted: true)).approval)
  }
}

extension Town {
  /// An operator with no phone changes the rules, which then hold at once.
  func changeRules(_ change: (inout ApprovalRules) -> Void) async throws {
    let clerk = try await self.operator
    var rules = try await clerk(.approvalRules)
    change(&rules)
    try await clerk(.saveApprovalRules, rules)
  }

  func exemptSmallPayments() async throws {
    try await changeRules { ($0.smallUpTo, $0.smallTotal, $0.smallCount) = (.euros(30), .euros(100), 5) }
  }

  /// What someone with only the SIM can do: choose the same password anew, which signs every other device out.
  func resetPassword(of person: Person) async throws -> Person {
    let signedIn = try await reset(forget(person.login).id, code: secret(sentTo: person.login), to: Person.password)
    return device(signedIn, login: person.login)
  }

  func hasTold(_ person: Person, _ words: String) async throws -> Bool {
    try await messages(to: person.login).contains { $0.text.contains(words) }
  }
}

extension Person {
  func request(_ id: ID<Approval>?) async throws -> Approval {
    try await self(.approval, WhichApproval(approval: #require(id)))
  }

  @discardableResult
  func type(_ code: String, _ way: Approval.Way, for approval: Approval, password: String? = Person.password)
    async throws -> Approval
  {
    try await self(.typeApprovalCode, TypeApprovalCode(approval: approval.id, way: way, code: code, password: password))
  }

  @discardableResult
  func beginPairing() async throws -> Pairing { try await self(.startPairing, StartPairing(acceptsTerms: true)) }

  @discardableResult
  func prove(_ way: Approval.Way, _ code: String, password: String = Person.password) async throws -> Pairing {
    try await self(.proveIdentity, ProveIdentity(way: way, password: password, code: code))
  }
}

extension Approval {
  var which: WhichApproval { WhichApproval(approval: id) }
}

extension Handset {
  /// The three lines of a scanned link, or nil unless the server signed them.
  func readOffline(_ link: String) throws -> [String]? {
    let parts = (link.split(separator: "#").last ?? "").split(separator: ".").map {
      Data(base64URL: String($0)) ?? Data()
    }
    let server = try P256.PublicKey(Data(base64URL: paired.serverKey) ?? Data())
    guard parts.count == 2, server.signed(parts[0], with: parts[1]) else { return nil }
    return String(decoding: parts[0], as: UTF8.self).components(separatedBy: "\n")
  }

  /// What the phone shows for a request that it scanned from `screen`, by RFC 4226 §5.3.
  func offlineCode(for approval: Approval, on screen: Person) async throws -> String {
    let link = try await screen(.offlineRequest, approval.which).link
    let text = try #require(try readOffline(link)?.last)
    let tag = Array(Crypto.hmac(Data(text.utf8), key: Data(base64URL: paired.offlineKey) ?? Data()))
    let hex = tag.dropFirst(Int(tag[31] % 16)).prefix(4).map { String(format: "%02x", $0) }.joined()
    return String(format: "%08d", try #require(UInt32(hex, radix: 16)) % 0x8000_0000 % 100_000_000)
  }
}
