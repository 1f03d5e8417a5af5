import Foundation
import KorzoAPI
import Store

/// A webhook's events. Each stands in line for its first try, and only the head of the line has a job. So a sound
/// receiver gets them in order, and a slow one cannot fill the lane that it shares with pushes.
struct WebhookEvents {
  private static let keptFor = Duration.days(7)

  let channel: WebhookChannel

  func add(_ type: String, body: some Encodable, to webhook: ID<Webhook>, in tx: borrowing Transaction) throws {
    let text = String(decoding: try JSONEncoder.sortingKeys.encode(body), as: UTF8.self)
    let isFirst = try head(of: webhook, in: tx) == nil
    let id: ID<WebhookEvent> = tx.newID()
    try tx.run(
      """
      INSERT INTO \(channel.events) (id, webhook, type, body, happened_at, status, is_in_line, tries)
      VALUES (\(id), \(webhook), \(type), \(text), \(tx.now), \(WebhookEvent.Status.waiting), 1, 0)
      """)
    if isFirst { try tx.enqueue(WebhookJob(event: id, channel: channel)) }
  }

  /// After its first try, lets the next event have its turn.
  func leaveLine(_ event: ID<WebhookEvent>, of webhook: ID<Webhook>, in tx: borrowing Transaction) throws {
    guard
      try tx.rowsChanged(by: "UPDATE \(channel.events) SET is_in_line = 0 WHERE id = \(event) AND is_in_line = 1") == 1
    else {
      return
    }
    if let next = try head(of: webhook, in: tx) { try tx.enqueue(WebhookJob(event: next, channel: channel)) }
  }

  func putFailedBackInLine(of webhook: ID<Webhook>, in tx: borrowing Transaction) throws {
    let wasIdle = try head(of: webhook, in: tx) == nil
    try tx.run(
      """
      UPDATE \(channel.events) SET status = \(WebhookEvent.Status.waiting), is_in_line = 1
      WHERE webhook = \(webhook) AND status = \(WebhookEvent.Status.failed)
      """)
    if wasIdle, let first = try head(of: webhook, in: tx) { try tx.enqueue(WebhookJob(event: first, channel: channel)) }
  }

  func giveUpAll(of webhook: ID<Webhook>, in tx: borrowing Transaction) throws {
    try tx.run(
      """
      UPDATE \(channel.events) SET status = \(WebhookEvent.Status.failed), is_in_line = 0
      WHERE webhook = \(webhook) AND status = \(WebhookEvent.Status.waiting)
      """)
  }

  func last(of webhook: ID<Webhook>, in tx: borrowing Transaction) throws -> [WebhookEvent] {
    try tx.all(
      """
      SELECT id, type, happened_at, status, tries, last_tried_at, http_status, error FROM \(channel.events)
      WHERE webhook = \(webhook) ORDER BY id DESC LIMIT \(pageSize)
      """
    ) {
      try WebhookEvent(
        id: $0.next(), type: $0.next(), at: $0.next(), status: $0.next(), tries: $0.next(), lastTriedAt: $0.next(),
        httpStatus: $0.next(), error: $0.next())
    }
  }

  func countFailed(of webhook: ID<Webhook>, in tx: borrowing Transaction) throws -> Int {
    try tx.one(
      Int.self,
      "SELECT COUNT(*) FROM \(channel.events) WHERE webhook = \(webhook) AND status = \(WebhookEvent.Status.failed)")
  }

  func forgetOld(in tx: borrowing Transaction) throws {
    let oldest = ID<WebhookEvent>(firstAt: tx.now - Self.keptFor)
    try tx.run("DELETE FROM \(channel.events) WHERE id < \(oldest) AND status <> \(WebhookEvent.Status.waiting)")
  }

  private func head(of webhook: ID<Webhook>, in tx: borrowing Transaction) throws -> ID<WebhookEvent>? {
    try tx.first(
      ID<WebhookEvent>.self,
      "SELECT id FROM \(channel.events) WHERE webhook = \(webhook) AND is_in_line = 1 ORDER BY id LIMIT 1")
  }
}

extension WebhookEvent.Status: StoredAs { package typealias Form = String }
