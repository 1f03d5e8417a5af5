import Accounts
import Foundation
import Integrations
import Notifications
import Passes
import Runtime
import Store
import Stripe
import Synchronization
import Web

/// An open installation. It holds the data folder's lock until it is closed.
package final class Node: Sendable {
  /// What tests put in place of the clock and the outside world.
  package struct Overrides: Sendable {
    package var store = Store.Options()
    package var mail: (any Carrier)?
    package var sms: (any Carrier)?
    package var push: (any PushCarrier)?
    package var webhooks: (any WebhookCarrier)?
    package var stripe: (any StripeTransport)?
    package var extraFeatures: [Feature] = []

    package init() {}
  }

  struct FolderInUse: Error, CustomStringConvertible {
    let path: String

    var description: String { "Another Korzo is using \(path). Stop it, or choose another folder with --data." }
  }

  package let store: Store
  package let site: Site
  /// What the command line calls.
  package let console: Site
  package let jobs: JobRunner
  /// `http://host:port`, when it serves.
  package let address: String

  private let folder: DataFolder
  private let chores = Mutex<[Task<Void, Never>]>([])
  private let servers = Mutex<[HTTPServer]>([])

  /// Opens, migrates, and fills an empty demo. It listens to nothing and starts no jobs.
  package convenience init(_ settings: Settings, overrides: Overrides = Overrides()) async throws {
    try await self.init(settings, overrides: overrides, isServing: false)
  }

  private init(_ settings: Settings, overrides: Overrides, isServing: Bool) async throws {
    let mail = try overrides.mail ?? settings.mailer()
    let sms = try overrides.sms ?? settings.texter()
    var pushServices = try settings.pushServices()
    pushServices.carrier = overrides.push
    var receivers = try settings.webhookReceivers()
    receivers.carrier = overrides.webhooks
    let universalLinks = try UniversalLinks.feature(for: settings.linkedApps)
    let cards = try settings.cardProviders(over: overrides.stripe)
    let wallets = try settings.wallets()
    guard let folder = try DataFolder(locking: settings.dataFolder) else {
      throw FolderInUse(path: settings.dataFolder)
    }
    self.folder = folder
    unlink(ControlSocket.file(in: folder.path))
    try settings.requireNotMoved()
    _ = try folder.subfolder("files")
    let shelf = try await settings.shelf(isServing: isServing)
    address = settings.listen.url

    let migrations = Features.migrations + overrides.extraFeatures.flatMap(\.migrations)
    let isUpgrade = try await settings.backUpBeforeUpgrade(to: migrations, in: folder)
    var options = overrides.store
    let demoClock = settings.hasDemoHistory ? DemoClock(following: options.clock) : nil
    if let demoClock { options.clock = { demoClock.now } }
    do {
      store = try Store(at: settings.location, migrations: migrations, options: options) { existing in
        var installation = Installation(charter: try settings.charter(given: existing))
        let isDemo = installation.charter.isDemo
        if isDemo, isServing { try settings.requireSafeAddressForDemo() }
        installation.publicURL = settings.publicURL ?? settings.listen.url
        installation.timeZone = settings.timeZone
        installation.canMail = mail != nil || isDemo
        installation.canText = sms != nil || isDemo
        if let most = settings.smsPerDay { installation.smsPerDay = most }
        installation.mapTiles = try settings.places.tiles()
        installation.throttles = settings.throttles
        installation.logsRequests = settings.upkeep.logsRequests
        installation.takesErrorReports = settings.upkeep.sentry != nil
        (installation.switchedOff, installation.lockedOff) = (settings.without, settings.without)
        installation.switchable = Features.switchable
        installation.trustsOperatorPasswords = settings.trustsOperatorPasswords
        installation.subjects = Subjects(Features.subjects + overrides.extraFeatures.flatMap(\.subjects))
        try settings.describeCards(from: cards, in: &installation)
        return installation
      }
    } catch let error as DatabaseError where isUpgrade {
      throw SetupError("The upgrade failed, and the database is as it was. \(error)")
    }

    let isDemo = store.installation.charter.isDemo
    if isServing,
      let obstacle = wallets.apple?.obstacle(publicURL: store.installation.publicURL, at: store.now)
    {
      log("No Apple Wallet passes are offered. \(obstacle)")
    }
    let features =
      Features.all(
        mail: mail, sms: sms, pushServices: pushServices, receivers: receivers, cards: cards,
        roads: settings.places.roads, wallets: wallets, quota: settings.storage.quota
      ).filter {
        !settings.without.contains($0.name)
      }
      + [universalLinks, watching(settings)] + (isDemo ? [Demo.feature] : [])
      + overrides.extraFeatures
    let files = FileStore(on: shelf, store: store)
    let app = App(features, installation: store.installation, files: files)
    let authenticate = Accounts.authenticate
    site = Site(
      app, of: features, store: store, files: files, authenticate: authenticate, trustedProxies: settings.trustedProxies
    )
    console = Site(app, store: store, files: files, authenticate: authenticate, isConsole: true)
    // The jobs of a feature that operators switch off go on, so that what was under way ends.
    jobs = JobRunner(store: store, handlers: app.jobs, sweeps: app.sweeps)
    try await closingOnFailure {
      try await site.followChoices()
      if isDemo, let demoClock { try await DemoHistory.playIfEmpty(in: self, by: demoClock) }
      if isDemo { try await Demo.fillIfEmpty(store) }
    }
  }

  /// Binds first, so that a taken port changes nothing. Then it opens, and starts jobs, HTTP and the control socket.
  package static func serve(_ settings: Settings, overrides: Overrides = Overrides()) async throws -> Node {
    if settings.isDemo { try settings.requireSafeAddressForDemo() }
    let socket = try ListeningSocket(host: settings.listen.host, port: settings.listen.port)
    var bound = settings
    bound.listen.port = socket.port
    let node = try await Node(bound, overrides: overrides, isServing: true)
    try await node.closingOnFailure {
      let control = try await DataFolder.withControlSocket(in: node.folder.path) { try ListeningSocket(path: $0) }
      try node.serve(node.console, on: [control])
      try node.serve(node.site, on: [socket, socket.twin()].compactMap(\.self))
    }
    await node.jobs.start()
    if let schedule = BackupSchedule(settings) { node.chores.withLock { $0.append(Task { await schedule.run() }) } }
    return node
  }

  /// Finishes the requests and then the jobs that are under way. A request may be waiting for a job.
  package func close() async {
    for server in servers.withLock({ exchange(&$0, with: []) }).reversed() { await server.stop() }
    for chore in chores.withLock({ exchange(&$0, with: []) }) {
      chore.cancel()
      await chore.value
    }
    site.close()
    console.close()
    await jobs.stop()
    await store.close()
    unlink(ControlSocket.file(in: folder.path))
    folder.unlock()
  }

  private func serve(_ site: Site, on sockets: [ListeningSocket]) throws {
    let server = try HTTPServer(site, on: sockets, spoolFolder: folder.subfolder("tmp"))
    servers.withLock { $0.append(server) }
  }

  private func closingOnFailure(_ work: () async throws -> Void) async throws {
    do { try await work() } catch {
      await close()
      throw error
    }
  }
}
