import KorzoClient
import Notifications
import Server
import Store
import Synchronization
import Web

/// Keeps pushes instead of sending them.
final class RecordingPusher: PushCarrier {
  let reachesApps = true
  private let sent = Mutex<[OutgoingPush]>([])
  private let failures = Mutex<[any Error]>([])

  func send(_ push: OutgoingPush) async throws {
    if let failure = failures.withLock({ $0.popLast() }) { throw failure }
    sent.withLock { $0.append(push) }
  }

  func fail(next count: Int, with error: any Error) { failures.withLock { $0 += repeatElement(error, count: count) } }

  func pushes(to address: String) -> [OutgoingPush] {
    sent.withLock { $0.filter { $0.to.text == address } }.sorted { $0.notice.id < $1.notice.id }
  }
}

extension BrowserPushKeys {
  /// The receiver in RFC 8291's example.
  static let example = BrowserPushKeys(
    p256dh: "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
    auth: "BTBZMqHH6r4Tts7J_aSIgg")
}

extension Town {
  /// Returns the endpoint.
  @discardableResult
  func subscribe(_ person: Person, at endpoint: String? = nil, language: String = "en") async throws -> String {
    let endpoint = endpoint ?? "https://push.example/\(nextSerial())"
    var client = person.client
    client.language = language
    try await client(.subscribeBrowser, SubscribeBrowser(endpoint: endpoint, keys: .example))
    return endpoint
  }

  /// The pushes that an endpoint or a device token has got by now, oldest first.
  func pushes(to address: String) async throws -> [OutgoingPush] {
    try await runJobs()
    return pusher.pushes(to: address)
  }

  func notify(
    _ person: Person, title: String = "Title", text: String = "Text", urgentFor span: Duration? = nil,
    except session: ID<Session>? = nil, times: Int = 1
  ) async throws {
    try await store.write { tx in
      for _ in 0..<times {
        try Notifications.notify(
          person.id, NoticeKind("story", Phrase(.text("Stories"))), title: Phrase(.text(title)),
          text: Phrase(.text(text)), link: "/wallet", urgentUntil: span.map { tx.now + $0 }, except: session, in: tx)
      }
    }
  }
}
