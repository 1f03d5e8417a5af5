import Foundation
import KorzoAPI
import Runtime
import Store
import Synchronization

/// Answers requests with an `App`'s routes.
package final class Site: Sendable {
  enum Allowance: Sendable {
    case bytes(Int)
    case refused(Response)
  }

  enum Answer {
    case ready(Response)
    case pending(@Sendable () async -> Response)
  }

  private final class Edition: Sendable {
    let number: Int
    let app: App
    let router: Router

    init(_ number: Int, _ app: App, isConsole: Bool) {
      (self.number, self.app) = (number, app)
      router = Router(app.routes.filter { ($0.caller == Console.self) == isConsole })
    }
  }

  let store: Store
  let files: FileStore
  let authenticate: Authenticator
  /// Whether this is the command line's site, on the data folder's socket.
  let isConsole: Bool
  let hub = LiveHub()
  let waitingRoom = WaitingRoom()
  private let edition: Mutex<Edition>
  private let features: [Feature]
  /// As the server started with it, for what only its settings decide.
  let settled: Installation
  private let unrouted = Tally()
  private let trustedProxies: Set<String>
  private let usualRateLimit = RateLimit(perSecond: 200, burst: 2000)
  private let bulkRateLimit = RateLimit(perSecond: 1000, burst: 50_000)

  /// - Parameter features: What `app` was made of, for making it again when operators switch some off.
  package init(
    _ app: App, of features: [Feature] = [], store: Store, files: FileStore, authenticate: Authenticator,
    trustedProxies: Set<String> = [],
    isConsole: Bool = false
  ) {
    self.features = features
    self.store = store
    settled = store.installation
    self.files = files
    self.authenticate = authenticate
    self.trustedProxies = trustedProxies
    self.isConsole = isConsole
    edition = Mutex(Edition(0, app, isConsole: isConsole))
    guard !isConsole else { return }
    store.observe(hub.deliver)
    store.observe(waitingRoom.deliver)
    // The store lets go of this when it closes. A weak reference would slow every retain of the site.
    store.observe { [self] signals in
      guard signals.contains(where: { $0 == .missedSome || $0.topic == SiteChoice.changed.name }) else { return }
      Task { try? await followChoices() }
    }
  }

  package var app: App { edition.withLock { $0 }.app }
  private var router: Router { edition.withLock { $0 }.router }

  /// Takes on the look and the features that operators have chosen.
  package func followChoices() async throws {
    let (number, look, off) = try await store.read {
      try (SiteChoice.currentEdition(in: $0), Look(in: $0), SiteChoice.featuresOff(in: $0))
    }
    var installation = store.installation
    (installation.look, installation.switchedOff) = (look, off.union(installation.lockedOff))
    let current = edition.withLock { $0 }
    guard number > current.number else { return }
    let isSame = installation.switchedOff == current.app.installation.switchedOff
    let wanted = features.filter { !installation.switchedOff.contains($0.name) }
    let next = Edition(
      number, isSame ? current.app : App(wanted, installation: installation, files: files), isConsole: isConsole)
    edition.withLock { edition in
      guard number > edition.number else { return }
      edition = next
      store.adjust { $0 = installation }
    }
  }

  package func respond(to request: Request) async -> Response {
    let response =
      switch begin(answering: request) {
      case .ready(let response): response
      case .pending(let finish): await finish()
      }
    return await response.later?.response() ?? response
  }

  /// Does what needs no waiting. It leaves a long poll's waiting to the caller, as the response's `later`.
  func begin(answering request: Request) -> Answer {
    let start = ContinuousClock.now
    let incoming = incoming(request)
    let id = RequestID.checked(incoming.isFromProxy ? request.headers["x-request-id"] : nil) ?? RequestID.next()
    let route = Result { () throws(Refusal) in try admit(incoming) }
    let early = (try? route.get())?.respondAtOnce?(incoming)
    if let early, !incoming.hasAnythingToNote { return .ready(record(early, to: incoming, id: id, since: start)) }
    return .pending { [self] in
      let response = await Log.$request.withValue(id) { await answer(incoming, by: route, having: early) }
      return record(response, to: incoming, id: id, since: start)
    }
  }

  /// By each route's method and pattern. What matched none has an empty one.
  package var tallies: [(method: String, path: String, tally: Tally)] {
    app.routes.map { ($0.method, $0.path, $0.tally) } + [("", "", unrouted)]
  }

  package var liveConnections: Int { hub.count }

  /// Counts the request against its rate limit.
  private func admit(_ incoming: Incoming) throws(Refusal) -> Route {
    guard let route = incoming.route else { throw router.refusal(of: incoming.request) }
    if route.kind != .fixed, settled.throttles { try rateLimit(of: route).admit(incoming.request.address) }
    guard incoming.request.body.isEmpty || incoming.request.body.count <= route.largestBody else {
      throw .tooLarge(limit: route.largestBody)
    }
    return route
  }

  private func answer(_ incoming: Incoming, by admitted: Result<Route, Refusal>, having early: Response?) async
    -> Response
  {
    do {
      let route = try admitted.get()
      let response = if let early { early } else { try await route.respond(incoming) }
      if incoming.isOperatorsLook { try await incoming.noteLook() }
      if response.takeOver == nil { await incoming.noteUse() }
      return response
    } catch {
      return response(refusing: incoming, with: Refusal(error, during: incoming.route?.label ?? "routing"))
    }
  }

  private func record(_ answer: Response, to incoming: Incoming, id: String, since start: ContinuousClock.Instant)
    -> Response
  {
    let time = ContinuousClock.now - start
    (incoming.route?.tally ?? unrouted).count(answer.status, after: time)
    if settled.logsRequests {
      let (route, milliseconds) = (incoming.route?.label ?? "none", String(format: "%.1f", time / .milliseconds(1)))
      Log.$request.withValue(id) {
        log("request", .info, ["route": route, "status": String(answer.status), "ms": milliseconds])
      }
    }
    var response = answer
    response.headers.append((RequestID.header, id))
    return response
  }

  package func close() {
    hub.close()
    waitingRoom.close()
  }

  /// How large a body may follow. Only a caller whom the route admits gets to send a large one.
  func allowance(for head: Request) async -> Allowance {
    let incoming = incoming(head)
    do {
      guard let route = incoming.route else { throw router.refusal(of: head) }
      if settled.throttles { try rateLimit(of: route).admit(incoming.request.address) }
      try await store.read { _ = try route.caller.admit(incoming.visitor(in: $0), in: $0) }
      guard head.headers.declaredLength ?? 0 <= route.largestBody + (head.isMultipart ? Request.largestBody : 0) else {
        throw Refusal.tooLarge(limit: route.largestBody)
      }
      return .bytes(route.largestBody)
    } catch {
      return .refused(response(refusing: head, with: Refusal(error, during: "an upload")))
    }
  }

  /// For a request that is turned away before or after its route's own work.
  func response(refusing request: Request, with refusal: Refusal) -> Response {
    let incoming = incoming(request)
    var response = response(refusing: incoming, with: refusal)
    (incoming.route?.tally ?? unrouted).count(response.status, after: .zero)
    response.headers.append((RequestID.header, RequestID.next()))
    return response
  }

  private func response(refusing incoming: Incoming, with refusal: Refusal) -> Response {
    guard incoming.request.isForAPI else {
      return incoming.errorPage(for: refusal, to: incoming.route?.caller)
    }
    var response = Response.problem(refusal, in: incoming.language)
    if refusal.code == .methodNotAllowed {
      response.headers.append(("Allow", router.methods(for: incoming.request).joined(separator: ", ")))
    }
    return response
  }

  private func rateLimit(of route: Route) -> RateLimit { route.caller.callsInBulk ? bulkRateLimit : usualRateLimit }

  private func incoming(_ request: Request) -> Incoming {
    var request = request
    let isFromProxy = trustedProxies.contains(request.address)
    if isFromProxy, let last = request.headers["x-forwarded-for"]?.split(separator: ",").last {
      request.address = NetworkAddress.normalised(String(last.trimmed)) ?? request.address
    }
    return Incoming(request: request, route: router.route(for: request), site: self, isFromProxy: isFromProxy)
  }
}
