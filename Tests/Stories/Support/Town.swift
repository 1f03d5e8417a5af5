import Foundation
import KorzoClient
import Ledger
import Notifications
import Payments
import Server
import Store
import Synchronization
import Testing
import Web

/// A whole installation for one story. Only the clock and the carriers of mail, SMS, push and webhooks are fakes.
final class Town: Sendable {
  struct Setup: Sendable {
    var engines = Engine.available
    var hasMail = true
    var hasSMS = true
    /// Serves HTTP on a free port, and people call over it. Jobs then also run by themselves.
    var listens = false
    /// Cards go to `Town.stripe` instead of the sandbox.
    var hasStripe = false
    var extraFeatures: [Feature] = []
    /// Each write runs twice, which shows up side effects and hides how a real batch travels.
    var rehearses = true
    /// Higher starts sooner. A long story that started last would keep the whole suite waiting.
    var priority = 0
    var configure: @Sendable (inout Settings) -> Void = { _ in }

    static let unthrottled = Town.Setup(configure: { $0.throttles = false })
  }

  /// Each town has a dozen threads and up to eight connections to PostgreSQL.
  private static let gate = Gate(width: 6)

  let engine: Engine
  let setup: Setup
  let folder = FileManager.default.temporaryDirectory.appending(path: "korzo-story-\(UUID())").path
  let carrier = RecordingCarrier()
  let pusher = RecordingPusher()
  let receiver = RecordingReceiver()
  let statements = StatementLog()
  let stripe: FakeStripe
  let database: String?
  private let clock = FakeClock()
  private let current = Mutex<Node?>(nil)
  private let serial = Atomic(0)

  private init(on engine: Engine, _ setup: Setup) async throws {
    self.engine = engine
    self.setup = setup
    stripe = FakeStripe { [clock] in clock.now }
    let hasOwnTables = setup.extraFeatures.contains { !$0.migrations.isEmpty }
    database = engine == .postgres ? try await TestPostgres.database(isBare: hasOwnTables) : nil
    if engine == .sqlite, !hasOwnTables { try await TestSQLite.makeDatabase(in: folder) }
  }

  /// Tells the story once on each of its engines, in a new town, and then checks its queries' plans and the books.
  static func run(
    _ setup: Setup = Setup(), sourceLocation: SourceLocation = #_sourceLocation,
    _ story: (Town) async throws -> Void
  ) async throws {
    try await gate.pass(priority: setup.priority) {
      for engine in setup.engines {
        let town = try await Town(on: engine, setup)
        await engine.namingFailures(at: sourceLocation) {
          try await town.open()
          try await story(town)
          for scan in engine == .sqlite ? try town.fullScans() : [] {
            Issue.record("A query reads a growing table through: \(scan)", sourceLocation: sourceLocation)
          }
          let faults = try await town.store.read { try Ledger.verify(in: $0).faults.map(\.english) }
          #expect(faults == [], "The books must balance", sourceLocation: sourceLocation)
          let record = try await town.store.read { try Payments.verifyApprovals(in: $0).faults }
          #expect(record == [], "Every approval must verify", sourceLocation: sourceLocation)
        }
        await town.close()
        try? FileManager.default.removeItem(atPath: town.folder)
        if let database = town.database { try await TestPostgres.giveBack(database) }
      }
    }
  }

  var node: Node { current.withLock { $0! } }
  var store: Store { node.store }
  var site: Site { node.site }
  var now: Timestamp { clock.now }

  /// A number that this town has not given out before.
  func nextSerial() -> Int { serial.add(1, ordering: .relaxed).newValue }

  /// Moves the clock, and runs the jobs that are then due.
  func advance(by span: Duration) async throws {
    moveClock(by: span)
    try await runJobs()
  }

  /// Moves the clock as if the jobs were running late.
  func moveClock(by span: Duration) { clock.advance(by: span) }

  func runJobs() async throws { try await node.jobs.runUntilIdle() }

  /// An import is answered only once its job has run, so jobs run while such a request waits.
  func attend<Value: Sendable>(to target: String, _ request: @Sendable () async throws -> Value) async throws -> Value {
    guard target.prefix(while: { $0 != "?" }).hasSuffix("/catalog") else { return try await request() }
    let worker = Task {
      repeat { try await runJobs() } while (try? await Task.sleep(for: .milliseconds(2))) != nil
    }
    defer { worker.cancel() }
    let answer = try await request()
    worker.cancel()
    try await worker.value
    return answer
  }

  /// The mail or SMS that a contact has got by now, oldest first.
  func messages(to login: String) async throws -> [OutgoingMessage] {
    try await runJobs()
    return carrier.messages(to: try Contact(typed: login))
  }

  /// Stops the server and starts it again on the same data. People and browsers carry on.
  func restart(as changed: Setup? = nil) async throws {
    await close()
    moveClock(by: .seconds(1))
    try await open(as: changed)
  }

  /// Returns the backup's path.
  func backUp() async throws -> String {
    let path = "\(folder)/\(nextSerial()).backup"
    _ = try await whereabouts.backUp(to: path, options: storeOptions)
    return path
  }

  /// As after losing the database. The world outside keeps all that has happened.
  func restore(from path: String) async throws {
    await close()
    if let database { _ = try TestPostgres.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public", in: database) }
    moveClock(by: .seconds(1))
    _ = try await whereabouts.restore(from: path, replacing: true, options: storeOptions)
    try await open()
  }

  private var whereabouts: Settings {
    var settings = Settings(dataFolder: folder)
    settings.database = database.map(TestPostgres.url(of:))
    return settings
  }

  private var storeOptions: Store.Options {
    var options = Store.Options()
    options.rehearses = setup.rehearses
    options.watch = statements.note
    options.clock = { [clock] in clock.now }
    return options
  }

  private func open(as changed: Setup? = nil) async throws {
    let setup = changed ?? setup
    var settings = whereabouts
    // Only the stories of operators' passkeys go to that trouble.
    settings.trustsOperatorPasswords = true
    if setup.hasStripe {
      (settings.stripe.secretKey, settings.stripe.webhookSecret) = (FakeStripe.secretKey, FakeStripe.webhookSecret)
      (settings.stripe.publishableKey, settings.stripe.merchantID) = ("pk_test_fake0000", "merchant.test.town")
    }
    setup.configure(&settings)
    var overrides = Node.Overrides()
    overrides.store = storeOptions
    overrides.mail = setup.hasMail ? carrier : nil
    overrides.sms = setup.hasSMS ? carrier : nil
    overrides.push = pusher
    overrides.webhooks = receiver
    overrides.stripe = stripe
    overrides.extraFeatures = setup.extraFeatures
    let node: Node
    if setup.listens {
      settings.listen.port = 0
      node = try await Node.serve(settings, overrides: overrides)
    } else {
      node = try await Node(settings, overrides: overrides)
    }
    current.withLock { $0 = node }
  }

  private func close() async { await current.withLock { $0.take() }?.close() }
}
