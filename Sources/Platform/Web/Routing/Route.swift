import KorzoAPI

/// One method and path that the server answers.
package struct Route: Sendable {
  package enum Kind: Sendable {
    case endpoint, page, form
    /// Answered from memory, and exempt from the rate limit.
    case fixed
  }

  package let kind: Kind
  package let method: String
  /// With `{name}` for each parameter.
  package let path: String
  package let caller: any Admissible.Type
  /// Which operators may call it, if it is for operators.
  package internal(set) var duty = Duty.administration
  let tally = Tally()
  let parameterNames: [String]
  let respond: @Sendable (Incoming) async throws -> Response
  /// Nil where a parameter stands.
  private let literals: [String?]
  /// Asked only for a request with a body, since asking every input's type would slow the start.
  private let bodyLimit: @Sendable () -> Int

  init(
    _ kind: Kind, _ method: String, _ path: String, for caller: any Admissible.Type,
    largestBody: @autoclosure @escaping @Sendable () -> Int = Request.largestBody,
    respond: @escaping @Sendable (Incoming) async throws -> Response
  ) {
    self.kind = kind
    self.method = method
    self.path = path
    self.caller = caller
    bodyLimit = largestBody
    self.respond = respond
    let segments = path.utf8.split(separator: UInt8(ascii: "/")).map(Substring.init)
    literals = segments.map { $0.hasPrefix("{") ? nil : String($0) }
    parameterNames = segments.filter { $0.hasPrefix("{") }.map { String($0.dropFirst().dropLast()) }
  }

  var largestBody: Int { bodyLimit() }

  var isInOffice: Bool { caller == Operator.self }

  /// What a log calls it.
  var label: String { "\(method) \(path)" }

  var depth: Int { literals.count }

  /// For a path of the same depth. Paths differ most at their ends.
  func matches(_ asked: [String]) -> Bool {
    literals.indices.reversed().allSatisfy { literals[$0] == nil || literals[$0] == asked[$0] }
  }

  func parameters(in asked: [String]) -> [String: String] {
    Dictionary(zip(parameterNames, asked.indices.filter { literals[$0] == nil }.map { asked[$0] })) { _, last in last }
  }
}

struct Router: Sendable {
  private let byDepth: [Int: [Route]]

  init(_ routes: [Route]) {
    precondition(Set(routes.map { $0.method + $0.path }).count == routes.count, "Two routes have one method and path")
    // Routes that could match the same path are tried with the most literal first.
    let byOpenness = Dictionary(grouping: routes) { $0.parameterNames.count }
    byDepth = Dictionary(grouping: byOpenness.sorted { $0.key < $1.key }.flatMap(\.value)) { $0.depth }
  }

  func route(for request: Request) throws(Refusal) -> (route: Route, parameters: [String: String]) {
    let method = request.method == "HEAD" ? "GET" : request.method
    let (asked, routes) = (request.segments, byDepth[request.segments.count] ?? [])
    for index in routes.indices where routes[index].method == method && routes[index].matches(asked) {
      return (routes[index], routes[index].parameters(in: asked))
    }
    throw methods(for: request).isEmpty
      ? .notFound : Refusal(.methodNotAllowed, t("This address does not take that method."))
  }

  func methods(for request: Request) -> [String] {
    (byDepth[request.segments.count] ?? []).filter { $0.matches(request.segments) }.map(\.method)
  }
}
