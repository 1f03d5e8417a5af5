import Foundation
import KorzoAPI
import Outbound
import Synchronization
import WalletPass

/// Google Wallet's REST API, entered with a service account.
final class GoogleAPI: Sendable {
  /// Google allows 20 calls a second.
  private static let betweenCalls = Duration.milliseconds(55)

  private let account: GoogleServiceAccount
  private let url: String
  private let authoritiesFile: String?
  private let connections = ConnectionPool()
  private let access = Mutex<(token: String, renewAt: Timestamp)?>(nil)
  private let nextTurn = Mutex<ContinuousClock.Instant>(ContinuousClock.now)

  init(account: GoogleServiceAccount, url: String, authoritiesFile: String?) {
    (self.account, self.url, self.authoritiesFile) = (account, url, authoritiesFile)
  }

  /// Replaces the object, or makes it and its class.
  func put(_ object: GoogleObject, at now: Timestamp) async throws {
    let path = "genericObject/\(object.id)"
    guard try await call("PUT", path, object, orElse: 404, at: now) == false else { return }
    try await call("POST", "genericClass", ["id": object.classId], orElse: 409, at: now)
    guard try await call("POST", "genericObject", object, orElse: 409, at: now) == false else { return }
    try await call("PUT", path, object, at: now)
  }

  /// False for the one status other than success that is expected.
  @discardableResult
  private func call(
    _ method: String, _ path: String, _ body: some Encodable, orElse expected: Int? = nil, at now: Timestamp
  ) async throws -> Bool {
    let headers = [("authorization", "Bearer \(try await token(at: now))"), ("content-type", "application/json")]
    try await waitForTurn()
    let reply = try await send(method, "\(url)/walletobjects/v1/\(path)", headers, JSONEncoder().encode(body))
    if reply.status == 200 || reply.status == expected { return reply.status == 200 }
    if reply.status == 401 { access.withLock { $0 = nil } }
    let advice = reply.status == 403 ? " Check that the service account is a user of google-wallet-issuer." : ""
    throw OutboundError(
      "Google Wallet answered \(reply.status).\(advice)", isPermanent: reply.status == 400, retryAfter: reply.retryAfter
    )
  }

  @discardableResult
  func token(at now: Timestamp) async throws -> String {
    struct Grant: Decodable {
      let accessToken: String
      let expiresIn: Int32
    }
    if let access = access.withLock({ $0 }), now < access.renewAt { return access.token }
    let form = try await signing.run { [account] in try account.accessRequest(at: now.date) }
    let reply = try await send("POST", account.tokenURL, [("content-type", "application/x-www-form-urlencoded")], form)
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    guard reply.status == 200, let grant = try? decoder.decode(Grant.self, from: reply.body) else {
      throw OutboundError(
        "Google gave no access token (\(reply.status)). Check google-wallet-key-file and the clock.", isPermanent: false
      )
    }
    access.withLock { $0 = (grant.accessToken, now + .seconds(grant.expiresIn) - .minutes(5)) }
    return grant.accessToken
  }

  private func waitForTurn() async throws {
    let turn: ContinuousClock.Instant = nextTurn.withLock { next in
      let own = max(next, ContinuousClock.now)
      next = own.advanced(by: Self.betweenCalls)
      return own
    }
    try await Task.sleep(until: turn, clock: ContinuousClock())
  }

  private func send(_ method: String, _ url: String, _ headers: [(String, String)], _ body: Data) async throws
    -> HTTPReply
  {
    try await HTTPCall(
      method: method, url: url, headers: headers, body: body, timeout: .seconds(10), reach: .pooled(connections),
      authoritiesFile: authoritiesFile
    ).send()
  }
}
