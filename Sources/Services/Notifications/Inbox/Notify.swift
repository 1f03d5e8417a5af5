import KorzoAPI
import Store
import Web

/// Past it, notices still reach the inbox. Urgent ones are not counted, so that a flood cannot hide an approval.
private let pushesToPerson = Throttle("push to", 120, per: .hours(1))

extension Topic {
  package static let notices = Topic("notices")
}

extension Notifications {
  /// Puts it in the person's inbox, and pushes it to each of their devices unless they switched the kind off.
  ///
  /// - Parameters:
  ///   - urgentUntil: It wakes a sleeping phone, and is not delivered after this moment.
  ///   - session: A device that needs no push.
  package static func notify(
    _ user: ID<User>, _ kind: NoticeKind, title: Phrase, text: Phrase, link: Link, urgentUntil: Timestamp? = nil,
    except session: ID<Session>? = nil, in tx: borrowing Transaction
  ) throws {
    let devices: [(id: ID<PushDevice>, session: ID<Session>)] = try tx.all(
      """
      SELECT id, session_id FROM push_subscriptions WHERE user_id = \(user)
      AND NOT EXISTS (SELECT 1 FROM muted_notice_kinds WHERE user_id = \(user) AND kind = \(kind.name))
      """
    ) { (try $0.next(), try $0.next()) }.filter { $0.session != session }
    let notice: ID<Notice> = tx.newID()
    try tx.run(
      """
      INSERT INTO notices (id, user_id, kind, title, body, link, sent_at, is_read)
      VALUES (\(notice), \(user), \(kind.name), \(JSON(title)), \(JSON(text)), \(link.text), \(tx.now), 0)
      """)
    tx.refresh(.notices, for: user)
    guard !devices.isEmpty else { return }
    if urgentUntil == nil {
      guard try !pushesToPerson.isSpent(user, in: tx) else { return }
      try pushesToPerson.spend(user, in: tx)
    }
    for device in devices { try tx.enqueue(PushJob(notice: notice, device: device.id, urgentUntil: urgentUntil)) }
  }

  /// Marks as read the notices that lead to `link`, once the person has dealt with what is there.
  package static func markRead(leadingTo link: Link, for user: ID<User>, in tx: borrowing Transaction) throws {
    try markRead(where: "link = \(link.text)", for: user, in: tx)
  }

  static func markRead(where condition: SQL, for user: ID<User>, in tx: borrowing Transaction) throws {
    let changed = try tx.rowsChanged(
      by: "UPDATE notices SET is_read = 1 WHERE user_id = \(user) AND is_read = 0 AND \(condition)")
    if changed > 0 { tx.refresh(.notices, for: user) }
  }
}
