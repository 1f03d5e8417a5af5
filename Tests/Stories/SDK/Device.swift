import Crypto
import Foundation
import KorzoClient
import Synchronization
import Testing

/// A phone that runs an app: a signal that comes and goes, storage that outlasts the app, and a clock of its own.
final class Device: Transport, StateStore, TokenStore {
  enum Signal: Sendable {
    case good, none
    /// The server gets the request, and its answer never arrives.
    case losesAnswers
    /// A proxy answers in the server's place.
    case badGateway
  }

  private struct NoSignal: Error {}

  let person: Person
  private let town: Town
  private let clockError: Duration
  private let signals = Mutex<[Signal]>([.good])
  private let sent = Mutex<[WireRequest]>([])
  private let stored = Mutex<[String: Data]>([:])

  init(of person: Person, in town: Town, clockOffBy clockError: Duration = .zero) {
    (self.person, self.town, self.clockError) = (person, town, clockError)
  }

  var client: KorzoClient { KorzoClient(transport: self, token: person.client.token) }
  var requests: [WireRequest] { sent.withLock { $0 } }
  var storedNames: [String] { stored.withLock { $0.keys.sorted() } }

  @Sendable func now() -> Date { (town.now + clockError).date }

  /// One for each request, and the last for all that follow.
  func setSignal(_ next: Signal...) { signals.withLock { $0 = next } }

  func send(_ request: WireRequest) async throws -> WireReply {
    sent.withLock { $0.append(request) }
    let signal = signals.withLock { $0.count > 1 ? $0.removeFirst() : $0[0] }
    guard signal != .none else { throw NoSignal() }
    guard signal != .badGateway else { return WireReply(status: 502, headers: [:], body: Data("<h1>502".utf8)) }
    var reply = try await town.transport(from: person.address).send(request)
    guard signal == .good else { throw NoSignal() }
    let format = DateFormatter()
    (format.locale, format.timeZone) = (Locale(identifier: "en_US_POSIX"), .gmt)
    format.dateFormat = "EEE, dd MMM yyyy HH:mm:ss 'GMT'"
    reply.headers["date"] = format.string(from: town.now.date)
    return reply
  }

  func load(_ name: String) -> Data? { stored.withLock { $0[name] } }
  func save(_ data: Data?, as name: String) { stored.withLock { $0[name] = data } }
  func load() -> String? { load("token").map { String(decoding: $0, as: UTF8.self) } }
  func save(_ token: String?) { save(token.map { Data($0.utf8) }, as: "token") }
}

/// In place of the Secure Enclave.
struct SoftKey: Signer {
  private let key: P256.PrivateKey
  private let givesDER: Bool

  init(givesDER: Bool = false) throws {
    (key, self.givesDER) = (try P256.PrivateKey(scalar: Crypto.randomBytes(32)), givesDER)
  }

  var publicKey: Data { key.publicKey.point }

  func signature(for message: Data) throws -> Data {
    let raw = try key.signature(of: message)
    return givesDER ? derSignature(raw) : raw
  }
}

extension Flow {
  /// The first state that passes the test.
  func state(where isWanted: @Sendable (State) -> Bool) async -> State? {
    for await state in states where isWanted(state) { return state }
    return nil
  }
}

extension Town {
  /// Someone who has paired through the SDK, and their other device.
  func appUser(wallet: Money = .euros(200)) async throws -> (laptop: Person, device: Device, phone: ApprovalFlow) {
    let laptop = try await member(wallet: wallet, login: newMobile())
    let device = Device(of: try await anotherDevice(of: laptop), in: self, clockOffBy: .minutes(7))
    let client = setup.listens ? device.person.client : device.client
    let phone = try ApprovalFlow(of: laptop.id, key: SoftKey(), client: client, store: device)
    try await phone.pair(with: pairingCode(for: laptop).link, named: "App")
    return (laptop, device, phone)
  }
}

extension ApprovalFlow {
  /// Accepts the oldest request, with the number that `asker` shows.
  @discardableResult
  func acceptNext(askedOn asker: Person) async throws -> Approval {
    try await refresh()
    let request = try #require(state.waiting.first)
    return try await accept(request, number: asker.request(request.approval.id).number)
  }
}
