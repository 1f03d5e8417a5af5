import Crypto
import Foundation
import KorzoAPI
import Synchronization

/// What every operation may know about the installation that it runs in.
package struct Installation: Sendable {
  /// What a database is given when it is made, and keeps for good.
  package struct Charter: Sendable, Equatable {
    package var currency: Currency
    package var hasTestMoney: Bool
    package var isDemo: Bool

    package init(currency: Currency, hasTestMoney: Bool, isDemo: Bool) {
      self.currency = currency
      self.hasTestMoney = hasTestMoney
      self.isDemo = isDemo
    }
  }

  package var charter: Charter
  /// The address that people use, with no slash at the end.
  package var publicURL = ""
  package var timeZone = TimeZone.gmt
  package var canMail = false
  package var canText = false
  /// Bounds the bill, whoever asks for them.
  package var smsPerDay = 1000
  package var throttles = true
  package var logsRequests = false
  /// Whether pages send the errors of their scripts to the server.
  package var takesErrorReports = false
  /// The publishable key, when Stripe takes the cards.
  package var stripeKey: String?
  /// Set when a native app can pay with Apple Pay.
  package var applePay: (identifier: String, country: String)?
  package var mapTiles: MapTiles?
  /// The names of the features that are off, for what needs two of them or is called back regardless.
  package var switchedOff: Set<String> = []
  /// Those of them that the server's settings keep off.
  package var lockedOff: Set<String> = []
  /// The names of the features that the back office can switch.
  package var switchable: [String] = []
  package var look = Look()
  /// Whether a password alone opens the back office.
  package var trustsOperatorPasswords = false
  package var subjects = Subjects()
  /// Made with the database and kept in it, so every node and every backup has the same keys.
  package internal(set) var keys = KeySeed(Data())

  package init(charter: Charter) { self.charter = charter }

  package var currency: Currency { charter.currency }

  /// Tells this installation from any other that answers at an address. It is no secret.
  package var fingerprint: String { keys.key(for: "fingerprint").prefix(9).base64URL }

  package func money(_ amount: Int64) -> Money { Money(amount: amount, currency: currency) }

  /// The local midnight at which the day of `moment` began.
  package func startOfDay(at moment: Timestamp) -> Timestamp {
    if let last = Self.lastDay.withLock({ $0 }), last.span.contains(moment), last.zone == timeZone.identifier {
      return last.span.lowerBound
    }
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = timeZone
    guard let day = calendar.dateInterval(of: .day, for: moment.date) else { return moment }
    Self.lastDay.withLock { $0 = (timeZone.identifier, Timestamp(day.start)..<Timestamp(day.end)) }
    return Timestamp(day.start)
  }

  /// Nearly every question is about today, and the calendar is slow.
  private static let lastDay = Mutex<(zone: String, span: Range<Timestamp>)?>(nil)
}
