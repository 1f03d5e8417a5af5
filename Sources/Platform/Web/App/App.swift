import KorzoAPI
import Store

/// All that the features have added: routes, jobs, tabs and cards.
package struct App: Sendable {
  package let installation: Installation
  package let files: FileStore
  package internal(set) var routes: [Route] = []
  package private(set) var jobs: [JobHandler] = []
  package private(set) var sweeps: [JobRunner.Sweep] = []
  package private(set) var noticeKinds: [NoticeKind] = []
  package private(set) var measures: [Measure] = []
  var duties: [String: Duty] = [:]
  /// Each endpoint's `Operation`, by the endpoint's name, for forms to run.
  var operations: [String: any Sendable] = [:]
  var endpoints: [EndpointDescription] = []
  /// Where endpoints are being served.
  var endpointPrefix = apiPrefix
  var tabs: [Tab] = []
  var cards: [Card] = []
  var pagesOfKinds: [String: Link] = [:]
  var notices: [String: Phrase] = [:]
  var fieldChecks: [String: FieldCheck] = [:]

  package static let migrations = [Idempotency.migration, SiteChoice.migration]

  package init(_ features: [Feature], installation: Installation, files: FileStore) {
    self.installation = installation
    self.files = files
    jobs = [files.deletions, JobHandler(Forgetting.self, operation: { _, tx in try Forgetting.run(in: tx) })]
    sweeps = [Throttle.forgetLapsed, Idempotency.forgetOld, Forgetting.run]
    for feature in features {
      let first = endpoints.count
      feature.install(&self)
      for index in first..<endpoints.count { endpoints[index].feature = feature.name }
    }
    addOwnRoutes()
    for route in routes where route.isInOffice { route.duty = duty(at: route.path) }
    tabs.sort { $0.order < $1.order }
    cards.sort { $0.order < $1.order }
  }

  /// A job that runs at least once, outside any transaction.
  package mutating func job<Work: Job>(
    _: Work.Type, run: @escaping @Sendable (Work, Attempt, Store) async throws -> Void
  ) {
    jobs.append(JobHandler(Work.self, run: run))
  }

  /// A job that is one operation, and takes effect exactly once.
  package mutating func job<Work: Job>(
    _: Work.Type, with operation: @escaping @Sendable (Work, borrowing Transaction) throws -> Void
  ) {
    jobs.append(JobHandler(Work.self, operation: operation))
  }

  /// Deletes what has lapsed, once an hour. Nothing may depend on its having run.
  package mutating func sweep(_ sweep: @escaping JobRunner.Sweep) { sweeps.append(sweep) }

  package mutating func chart(_ measures: Measure...) { self.measures += measures }

  package mutating func tab(_ tab: Tab) { tabs.append(tab) }

  /// Gives a kind of notification its switch.
  package mutating func notifies(_ kinds: NoticeKind...) { noticeKinds += kinds }

  /// Says that things of a kind have pages under `folder`, so that lower modules can link to them.
  package mutating func show(_ kind: String, under folder: Link) { pagesOfKinds[kind] = folder }

  /// Adds a piece to a page that a lower module owns. Those whom `Who` does not admit do not see it.
  package mutating func card<Who: Admissible>(
    on slot: Slot, order: Int, for duty: Duty = .any,
    _ build: @escaping @Sendable (PageRequest, Who, borrowing Transaction) throws -> HTML
  ) {
    let card = Card(slot: slot, order: order) { request, tx in
      var visitor = request.visitor
      visitor.duty = duty
      let who: Who
      do { who = try Who.admit(visitor, in: tx) } catch is Refusal { return HTML() }
      return try build(request, who, tx)
    }
    cards.append(card)
  }

  /// A test that the page runs on a field while it is being filled in. It gets all the form's fields.
  package mutating func check(_ name: String, _ check: @escaping FieldCheck) { fieldChecks[name] = check }
}

package typealias FieldCheck = @Sendable (_ value: String, _ form: [String: String]) throws -> Void

/// A place on a page where other modules add cards.
package struct Slot: Hashable, Sendable {
  private let name: String

  package init(_ name: String) { self.name = name }

  package static let home = Slot("home")
  package static let account = Slot("account")
  /// Rows of the back office: its money, what people do, the installation, and one person's page.
  package static let officeMoney = Slot("office money")
  package static let officeTown = Slot("office town")
  package static let officeSetup = Slot("office setup")
  package static let officePerson = Slot("office person")
}

struct Card: Sendable {
  let slot: Slot
  let order: Int
  let build: @Sendable (PageRequest, borrowing Transaction) throws -> HTML
}

/// An entry of the bottom navigation.
package struct Tab: Sendable {
  package let label: Phrase
  package let icon: Icon
  package let link: Link
  package let order: Int

  package init(label: Phrase, icon: Icon, link: Link, order: Int) {
    self.label = label
    self.icon = icon
    self.link = link
    self.order = order
  }

  package static let home = Tab(label: t("Home"), icon: .home, link: "/", order: 0)
}
