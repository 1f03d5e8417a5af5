import KorzoAPI

/// Finds the route of a request.
struct Router: Sendable {
  /// A byte for each of a path's first eight segments, so that most routes are ruled out without comparing text.
  private struct Outline {
    var marks: UInt64 = 0
    /// Clear where a parameter stands.
    var mask: UInt64 = 0

    init(of segments: some Sequence<String?>) {
      for (segment, shift) in zip(segments, stride(from: 0, to: 64, by: 8)) {
        guard let bytes = segment?.utf8 else { continue }
        marks |= UInt64(UInt8(truncatingIfNeeded: bytes.count) &* 31 &+ (bytes.first ?? 0)) << shift
        mask |= 0xFF << shift
      }
    }

    func mayMatch(_ asked: Outline) -> Bool { asked.marks & mask == marks }
  }

  private let byDepth: [[(outline: Outline, route: Route)]]

  init(_ routes: [Route]) {
    precondition(Set(routes.map { $0.method + $0.path }).count == routes.count, "Two routes have one method and path")
    // Routes that could match the same path are tried with the most literal first.
    let ordered = routes.sorted { $0.parameterNames.count < $1.parameterNames.count }
    byDepth = (0...(routes.map(\.literals.count).max() ?? 0)).map { depth in
      ordered.filter { $0.literals.count == depth }.map { (Outline(of: $0.literals), $0) }
    }
  }

  func route(for request: Request) -> Route? {
    let method = request.method == "HEAD" ? "GET" : request.method
    let (asked, candidates) = (Outline(of: request.segments.lazy.map { $0 as String? }), candidates(for: request))
    for index in candidates.indices where candidates[index].outline.mayMatch(asked) {
      let route = candidates[index].route
      if route.method == method, route.matches(request.segments) { return route }
    }
    return nil
  }

  /// For a request that has no route.
  func refusal(of request: Request) -> Refusal {
    methods(for: request).isEmpty ? .notFound : Refusal(.methodNotAllowed, t("This address does not take that method."))
  }

  func methods(for request: Request) -> [String] {
    candidates(for: request).filter { $0.route.matches(request.segments) }.map(\.route.method)
  }

  private func candidates(for request: Request) -> [(outline: Outline, route: Route)] {
    request.segments.count < byDepth.count ? byDepth[request.segments.count] : []
  }
}
