import KorzoAPI
import Synchronization

/// One method and path that the server answers.
package final class Route: Sendable {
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
  let tally = Tally()
  let parameterNames: [String]
  let respond: @Sendable (Incoming) async throws -> Response
  /// For a route that can mostly answer without waiting. It only reads, and where it gives nil, `respond` is asked.
  let respondAtOnce: (@Sendable (Incoming) -> Response?)?
  /// Nil where a parameter stands.
  let literals: [String?]
  private let reservation = Atomic(Duty.administration)
  /// Asked only for a request with a body, since asking every input's type would slow the start.
  private let bodyLimit: @Sendable () -> Int

  init(
    _ kind: Kind, _ method: String, _ path: String, for caller: any Admissible.Type,
    largestBody: @autoclosure @escaping @Sendable () -> Int = Request.largestBody,
    respond: @escaping @Sendable (Incoming) async throws -> Response,
    atOnce respondAtOnce: (@Sendable (Incoming) -> Response?)? = nil
  ) {
    self.kind = kind
    self.method = method
    self.path = path
    self.caller = caller
    bodyLimit = largestBody
    self.respond = respond
    self.respondAtOnce = respondAtOnce
    let segments = path.utf8.split(separator: UInt8(ascii: "/")).map(Substring.init)
    literals = segments.map { $0.hasPrefix("{") ? nil : String($0) }
    parameterNames = segments.filter { $0.hasPrefix("{") }.map { String($0.dropFirst().dropLast()) }
  }

  /// Which operators may call it, if it is for operators.
  var duty: Duty {
    get { reservation.load(ordering: .relaxed) }
    set { reservation.store(newValue, ordering: .relaxed) }
  }

  var largestBody: Int { bodyLimit() }

  var isInOffice: Bool { caller == Operator.self }

  /// What a log calls it.
  var label: String { "\(method) \(path)" }

  /// For a path of the same depth.
  func matches(_ asked: [String]) -> Bool {
    literals.indices.allSatisfy { literals[$0] == nil || literals[$0] == asked[$0] }
  }

  func parameters(in asked: [String]) -> [String: String] {
    guard !parameterNames.isEmpty else { return [:] }
    var parameters = [String: String](minimumCapacity: parameterNames.count)
    var names = parameterNames.makeIterator()
    for place in asked.indices where literals[place] == nil { parameters[names.next() ?? ""] = asked[place] }
    return parameters
  }
}
