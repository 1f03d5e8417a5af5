import Crypto
import Foundation
import KorzoAPI
import Outbound
import Synchronization
import WebPush

/// A service that is slower than this is tried again later.
let pushTimeout = Duration.seconds(10)

/// Sends to browsers by Web Push, and to apps by APNs.
final class NetworkCarrier: PushCarrier {
  private let services: PushServices
  private let keys: KeySeed
  /// Made for the first push, since it starts OpenSSL.
  private let madeSender = Mutex<PushSender?>(nil)

  init(_ services: PushServices, keys: KeySeed) {
    self.services = services
    self.keys = keys
  }

  var reachesApps: Bool { services.apns != nil }

  func send(_ push: OutgoingPush) async throws {
    switch push.to {
    case .browser(let subscription):
      try await send(push, to: subscription)
    case .app(let token):
      guard let apns = services.apns else { throw OutboundError("APNs is no longer set up.", isPermanent: true) }
      try await apns.send(push, to: token, authoritiesFile: services.authoritiesFile)
    }
  }

  private func sender() throws -> PushSender {
    try madeSender.withLock { made in
      let sender = try made ?? PushSender(key: VAPIDKey(pem: keys.vapidKey().pem()), contact: services.contact)
      made = sender
      return sender
    }
  }

  private func send(_ push: OutgoingPush, to subscription: Subscription) async throws {
    var message = PushMessage(try push.browserPayload(), timeToLive: push.expiresAt - push.at)
    message.urgency = push.isUrgent ? .high : .normal
    // The exact length would tell the service what kind of notice it is, and how large an amount.
    message.paddedLength = min((message.payload.count / 512 + 1) * 512, OutgoingPush.largestForBrowsers)
    let request = try sender().request(message, to: subscription, at: push.at.date)
    let call = HTTPCall(
      method: "POST", url: request.url.absoluteString, headers: request.headers.map { ($0, $1) }, body: request.body,
      timeout: pushTimeout, reach: services.privateHosts.contains(subscription.host) ? .anywhere : .publicOnly,
      authoritiesFile: services.authoritiesFile)

    let reply: HTTPReply
    do { reply = try await call.send() } catch is HTTPCall.NotPublic {
      let advice = "A push service is not at a public address. If it is your own, name it in push-private-hosts."
      throw DeadDevice(fault: OutboundError(advice, isPermanent: true))
    }
    let outcome = PushOutcome(status: reply.status, retryAfter: reply.headers["retry-after"], at: push.at.date)
    switch outcome.kind {
    case .delivered: return
    case .subscriptionGone: throw DeadDevice()
    case .retry:
      let wait = outcome.retryAfter ?? (reply.status == 429 ? .minutes(1) : .seconds(10))
      throw OutboundError(
        "A push service did not take a push (HTTP \(reply.status)).", isPermanent: false, retryAfter: wait)
    case .tooLarge, .refused:
      let advice = [401, 403].contains(reply.status) ? " Check push-contact and the clock." : ""
      throw OutboundError("A push service refused a push (HTTP \(reply.status)).\(advice)", isPermanent: true)
    }
  }
}
