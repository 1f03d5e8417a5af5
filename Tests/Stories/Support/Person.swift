import Accounts
import CSodium
import Foundation
import KorzoClient
import Payments
import Server
import Store

/// Someone with an account, signed in. Call them with an endpoint.
struct Person: Sendable {
  static let password = "correct horse"

  let user: User
  /// Their e-mail address or mobile number.
  let login: String
  let client: KorzoClient
  let address: String

  var id: ID<User> { user.id }
  var balance: Money { get async throws { try await client(.wallet).available } }

  @discardableResult
  func callAsFunction<Who, Input, Output>(
    _ endpoint: Endpoint<Who, Input, Output>, _ input: Input, idempotencyKey: String? = nil
  ) async throws -> Output {
    try await client(endpoint, input, idempotencyKey: idempotencyKey)
  }

  @discardableResult
  func callAsFunction<Who, Output>(_ endpoint: Endpoint<Who, Empty, Output>) async throws -> Output {
    try await client(endpoint)
  }
}

extension Town {
  /// Argon2 is slow on purpose, so everyone shares one hash, made at its lowest cost.
  private static let passwordHash: String = {
    var hash = [CChar](repeating: 0, count: crypto_pwhash_strbytes())
    let length = UInt64(Person.password.utf8.count)
    precondition(sodium_init() >= 0 && crypto_pwhash_str(&hash, Person.password, length, 1, 8192) == 0)
    return hash.withUnsafeBufferPointer { String(cString: $0.baseAddress!) }
  }()

  /// A network address that nobody in the town has used, so that its throttles are fresh.
  func newAddress() -> String {
    let number = nextSerial()
    return "10.0.\(number / 256).\(number % 256)"
  }

  func transport(from address: String) -> some Transport { TownTransport(town: self, address: address) }

  /// Someone who is not signed in. In a town that listens, everyone's address is the loopback one.
  func stranger(address: String? = nil) -> KorzoClient {
    guard setup.listens, let server = URL(string: node.address) else {
      return KorzoClient(transport: transport(from: address ?? newAddress()))
    }
    return KorzoClient(server: server)
  }

  /// The command line's way in.
  var console: KorzoClient { KorzoClient(transport: TownTransport(town: self, address: nil)) }

  func member(
    wallet: Money? = nil, login: String? = nil, firstName: String = "Ana", lastName: String = "Kovač",
    language: String = "en", isOperator: Bool = false
  ) async throws -> Person {
    let contact = try Contact(typed: login ?? "person\(nextSerial())@town.test")
    let signedIn = try await store.write { tx in
      let user = try Accounts.open(
        firstName: firstName, lastName: lastName, contact: contact, passwordHash: Self.passwordHash,
        language: language, isOperator: isOperator, in: tx)
      if let wallet { try Payments.grant(wallet, to: user.id, in: tx) }
      return try Accounts.startSession(for: user.id, device: "Story", in: tx)
    }
    return device(signedIn, login: contact.description)
  }

  /// A new operator each time.
  var `operator`: Person {
    get async throws { try await member(firstName: "Olga", lastName: "Uredić", isOperator: true) }
  }
}

/// Finds the town's site for each request, so that it outlasts a restart.
private struct TownTransport: Transport {
  let town: Town
  /// The command line has none.
  let address: String?

  func send(_ request: WireRequest) async throws -> WireReply {
    let site = address == nil ? town.node.console : town.site
    return try await town.attend(to: request.target) {
      try await SiteTransport(site, address: address ?? "127.0.0.1").send(request)
    }
  }
}
