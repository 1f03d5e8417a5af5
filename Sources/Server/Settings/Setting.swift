import Foundation
import Outbound
import Runtime

/// One setting: its flag, its variable, its line in the file, its help, and how its value is read.
package struct Setting: Sendable {
  package let name: String
  /// What stands for the value in the help. A switch has none.
  package let value: String?
  package let help: String
  /// A list may be given several times.
  let isList: Bool
  let apply: @Sendable (inout Settings, String) throws -> Void

  init(
    _ name: String, _ value: String?, _ help: String, isList: Bool = false,
    apply: @escaping @Sendable (inout Settings, String) throws -> Void
  ) {
    self.name = name
    self.value = value
    self.help = help
    self.isList = isList
    self.apply = apply
  }

  package static let all = general + cards + places + passes + storage + upkeep

  private static let general: [Setting] = [
    Setting("data", "DIR", "The folder that holds the installation (default ./korzo-data)") {
      guard $1.firstRange(of: "://") == nil else {
        throw SetupError("Give a folder. A database's URL goes in --database.")
      }
      $0.dataFolder = $1
    },
    Setting("database", "URL", "PostgreSQL, as postgres://user:password@host/name (default SQLite, in DIR)") {
      guard $1.hasPrefix("postgres://") || $1.hasPrefix("postgresql://") else {
        throw SetupError("Write it as postgres://user:password@host/name, or leave it out to use SQLite.")
      }
      $0.database = $1
    },
    Setting("config", "FILE", "A file of `name = value` lines (default DIR/korzo.conf)") { _, _ in },
    Setting("listen", "HOST:PORT", "Where to listen; port 0 takes a free one (default 127.0.0.1:8080)") {
      $0.listen = try ListenAddress(typed: $1)
    },
    Setting("public-url", "URL", "The address in links and QR codes (default the one listened on)") {
      $0.publicURL = try SettingValue.origin($1)
    },
    Setting("currency", "CODE", "The currency, fixed when the database is made (default EUR)") {
      $0.currency = try SettingValue.currency($1)
    },
    Setting("money", "test|real", "What wallets hold, fixed when the database is made (default test)") {
      $0.hasTestMoney = try SettingValue.choice($1, among: ["test", "real"]) == "test"
    },
    Setting("time-zone", "ZONE", "The zone of days and times (default Europe/Zagreb)") {
      $0.timeZone = try SettingValue.timeZone($1)
    },
    // A carrier checks its settings together, so each is tried beside values that are known to pass.
    Setting("smtp-url", "URL", "The mail server, as smtps://user:password@host") {
      _ = try SMTPMailer(url: $1, from: "town@example.com")
      $0.smtpURL = $1
    },
    Setting("mail-from", "ADDRESS", "The sender of mail, as Our Town <town@example.com>") {
      _ = try SMTPMailer(url: "smtp://localhost", from: $1)
      $0.mailFrom = $1
    },
    Setting("twilio-account", "SID", "Twilio's account SID, for SMS") { $0.twilioAccount = try twilio($1, at: 0) },
    Setting("twilio-token", "TOKEN", "Twilio's auth token") { $0.twilioToken = try twilio($1, at: 1) },
    Setting("twilio-from", "SENDER", "The sender of SMS: a number, a name or a Messaging Service SID") {
      $0.twilioFrom = try twilio($1, at: 2)
    },
    Setting("twilio-url", "URL", "Twilio's API (default https://api.twilio.com)") {
      $0.twilioURL = try twilio($1, at: 3)
    },
    Setting("sms-per-day", "COUNT", "The most SMS that the installation sends in a day (default 1000)") {
      $0.smsPerDay = try SettingValue.count($1)
    },
    Setting("push-contact", "ADDRESS", "Where push services can reach you (default the public URL, or mail-from)") {
      $0.pushContact = try SettingValue.pushContact($1)
    },
    Setting("push-private-hosts", "HOST,…", "Your own push services, which may be at private addresses", isList: true) {
      $0.privatePushHosts = Set(try SettingValue.list($1).map(SettingValue.host))
    },
    Setting("push-ca-file", "FILE", "The certificate authorities to trust for push (default the system's)") {
      $0.pushAuthoritiesFile = $1
    },
    Setting("apns-key-file", "FILE", "Apple's .p8 key, for pushes to an iOS app") { $0.apnsKeyFile = $1 },
    Setting("apns-key-id", "ID", "That key's id") { $0.apnsKeyID = try SettingValue.appleID($1) },
    Setting("apns-team", "ID", "The id of the Apple developer team") { $0.apnsTeam = try SettingValue.appleID($1) },
    Setting("apns-topic", "BUNDLE", "The app's bundle id") { $0.apnsTopic = try SettingValue.bundleID($1) },
    Setting("apns-url", "URL", "APNs, or its sandbox (default https://api.push.apple.com)") {
      $0.apnsURL = try SettingValue.apnsURL($1)
    },
    Setting("apple-apps", "ID,…", "The iOS apps that open links (default apns-team.apns-topic)", isList: true) {
      $0.appleApps = try SettingValue.list($1).map(SettingValue.appID)
    },
    Setting("webhook-private-hosts", "HOST,…", "Shops' systems that may be at private addresses", isList: true) {
      $0.privateWebhookHosts = Set(try SettingValue.list($1).map(SettingValue.host))
    },
    Setting("webhook-ca-file", "FILE", "The certificate authorities to trust for webhooks (default the system's)") {
      $0.webhookAuthoritiesFile = $1
    },
    Setting("trusted-proxy", "ADDRESS,…", "The proxies whose X-Forwarded-For is believed", isList: true) {
      $0.trustedProxies = Set(try SettingValue.list($1).map(SettingValue.networkAddress))
    },
    Setting(
      "without", "FEATURE,…", "Features to switch off: \(Features.optional.joined(separator: ", "))", isList: true
    ) {
      $0.without = Set(try SettingValue.list($1).map { try SettingValue.choice($0, among: Features.optional) })
    },
    Setting("operator-passwords", nil, "Let a password alone open the back office, with no passkey") {
      $0.trustsOperatorPasswords = try SettingValue.isOn($1)
    },
    Setting("demo", nil, "Fill an empty installation with a demo town, whose passwords are public") {
      $0.isDemo = try SettingValue.isOn($1)
    },
    Setting("demo-history", nil, "Give a new demo three weeks of sales, deliveries and rides; needs --demo") {
      $0.hasDemoHistory = try SettingValue.isOn($1)
    },
    Setting("demo-beyond-loopback", nil, "Let other machines reach a demo") {
      $0.allowsDemoBeyondLoopback = try SettingValue.isOn($1)
    },
    Setting("no-rate-limits", nil, "Lift every throttle, for load tests; needs --demo") {
      $0.throttles = try !SettingValue.isOn($1)
    },
  ]

  private static func twilio(_ value: String, at index: Int) throws -> String {
    var values = ["AC" + String(repeating: "0", count: 32), "token", "Korzo", "https://api.twilio.com"]
    values[index] = value
    _ = try TwilioTexter(accountSID: values[0], authToken: values[1], from: values[2], baseURL: values[3])
    return value
  }
}
