import KorzoClient
import Store
import Synchronization
import Testing
import Web

/// The things that some routes need, in the state that they need them in.
struct Stage {
  /// Found in a route's method and path, less the API's prefix.
  let routes: String
  let set: (inout Scene) async throws -> Void

  init(_ routes: String, _ set: @escaping (inout Scene) async throws -> Void) {
    self.routes = routes
    self.set = set
  }

  /// A route gets the first that matches it, and the last matches all.
  private static var all: [Stage] {
    [
      office,
      vaults,
      till,
      integrations,
      rides,
      deliveries,
      approvals,
      profiles,
      cards,
      payCodes,
      payouts,
      goods,
      tickets + branches,
      vouchers,
      loyalty,
      floor,
      [shopping],
    ].flatMap(\.self)
  }

  /// Each route's place in `all`, by name. Finding it takes a regex for each stage, so the walks share it.
  private static let knownPlaces = Mutex<[String: Int]>([:])

  static func sorting(_ routes: [Route]) throws -> [(stage: Stage, routes: [Route])] {
    let places = try findPlaces(of: routes.map(\.name))
    let groups: [Int: [Route]] = Dictionary(grouping: routes) { places[$0.name] ?? -1 }
    var sorted: [(stage: Stage, routes: [Route])] = []
    for (place, stage) in all.enumerated() {
      if let own = groups[place] { sorted.append((stage: stage, routes: own)) }
    }
    return sorted
  }

  private static func findPlaces(of names: [String]) throws -> [String: Int] {
    var places: [String: Int] = knownPlaces.withLock { $0 }
    var left: [String: String] = [:]
    for name in names where places[name] == nil { left[name] = name.replacing(apiPrefix, with: "") }
    for (place, stage) in all.enumerated() where !left.isEmpty {
      let pattern = try Regex(stage.routes)
      for (name, shortened) in left where shortened.contains(pattern) {
        places[name] = place
        left[name] = nil
      }
    }
    let found = places
    knownPlaces.withLock { $0.merge(found, uniquingKeysWith: { first, _ in first }) }
    return found
  }
}

extension Town {
  /// A form may remove what a page shows. Those that end the session are left out.
  var pagesThenForms: [Route] {
    let routes = site.app.routes.filter {
      !["/events", "/sign-out"].contains($0.path) && !$0.parameters.contains("session")
    }
    return routes.filter { $0.kind == .page } + routes.filter { $0.kind == .form }
  }

  /// Takes the routes stage by stage, each in a new scene. One that cannot be set does not hide the others' faults.
  func walk(
    _ routes: [Route], mark: String = "", sourceLocation: SourceLocation = #_sourceLocation,
    _ visit: (Scene, [Route]) async throws -> Void
  ) async throws {
    for (stage, routes) in try Stage.sorting(routes) {
      do {
        try await store.write { try Restoration.resolve(in: $0) }
        var scene = try await Scene(in: self, mark: mark)
        try await stage.set(&scene)
        try await runJobs()
        try await visit(scene, routes)
      } catch {
        Issue.record(error, "At \(stage.routes)", sourceLocation: sourceLocation)
      }
    }
  }
}

extension Route {
  var name: String { "\(method) \(path)" }
  /// A shop's money, people and details are its owner's alone, whichever caller the route declares.
  var isForOwner: Bool {
    path.contains(/\/shops\/\{shop\}\/(wallet|transfers|staff|invitations|settings|door-code|payments|earnings|payout)/)
      || name == "PUT /api/v1/shops/{shop}"
  }
  /// The parameter that is the caller's whole right to it, for a route that asks nobody to sign in.
  var linkParameter: String? {
    caller == LinkHolder.self ? "tracking" : caller == ParcelFollower.self ? "parcelLink" : nil
  }
  var takesShopKey: Bool { kind == .endpoint && (caller == Dispatcher.self || caller == DeliveryParty.self) }
  var takesTillKey: Bool { kind == .endpoint && caller == FiscalTill.self }
  var parameters: [String] {
    let segments: [Substring] = path.split { $0 == "/" }
    return segments.filter { $0.hasPrefix("{") }.map { String($0.dropFirst().dropLast()) }
  }
}
