import Foundation
import KorzoAPI
import Store

/// An endpoint's work, whether its JSON route or a form asked for it.
struct Operation<Output: Sendable>: Sendable {
  let run: @Sendable (Submission) async throws -> Output
}

extension App {
  /// Serves an endpoint with one operation in one transaction, which for a GET only reads.
  ///
  /// - Parameter isGlance: The GET reads only a few rows by their keys. See `Store.glance`.
  /// - Parameter afterRefusal: Runs in a transaction of its own, for a GET that must note what it could not find.
  package mutating func serve<Who: Admissible, Input, Output>(
    _ endpoint: Endpoint<Who, Input, Output>,
    with operation: @escaping @Sendable (Input, Who, borrowing Transaction) throws -> Output, isGlance: Bool = false,
    afterRefusal: (code: Refusal.Code, note: @Sendable (Input, Who, borrowing Transaction) throws -> Void)? = nil
  ) {
    guard endpoint.method == "GET" else { return serve(endpoint, counting: { .success(try operation($0, $1, $2)) }) }
    add(endpoint, atOnce: isGlance ? Self.glancing(with: operation) : nil) { submission in
      let input = submission.input(Input.self)
      let call = Call<Who>(submission, endpoint)
      do {
        let look: @Sendable (Who, borrowing Transaction) throws -> Output = { try operation(input.get(), $0, $1) }
        return try await isGlance ? call.glance(look) : call.read(look)
      } catch let refusal as Refusal where refusal.code == afterRefusal?.code {
        try await call.write { try afterRefusal?.note(input.get(), $0, $1) }
        throw refusal
      }
    }
  }

  /// Serves an endpoint whose operation may refuse and still keep what it wrote, such as a count of wrong tries.
  package mutating func serve<Who: Admissible, Input, Output>(
    _ endpoint: Endpoint<Who, Input, Output>,
    counting operation: @escaping @Sendable (Input, Who, borrowing Transaction) throws -> Outcome<Output>
  ) {
    addWrite(endpoint) { submission in
      let input = submission.input(Input.self)
      return try await Call<Who>(submission, endpoint).writeOnceKeepingJSON { try operation(input.get(), $0, $1) }
    }
  }

  /// Serves a write that `glance` spares some reading. The operation gets nil if that failed, and must then do without.
  package mutating func serve<Who: Admissible, Input, Output, Known: Sendable>(
    _ endpoint: Endpoint<Who, Input, Output>,
    after glance: @escaping @Sendable (Input, Who, borrowing Transaction) throws -> Known,
    with operation: @escaping @Sendable (Input, Known?, Who, borrowing Transaction) throws -> Output
  ) {
    addWrite(endpoint) { submission in
      let (input, call) = (submission.input(Input.self), Call<Who>(submission, endpoint))
      let known = try? await call.glance { try glance(input.get(), $0, $1) }
      return try await call.writeOnceKeepingJSON { .success(try operation(input.get(), known, $0, $1)) }
    }
  }

  /// Serves an endpoint that has slow work to do between its transactions.
  package mutating func serve<Who: Admissible, Input, Output>(
    _ endpoint: Endpoint<Who, Input, Output>,
    inSteps steps: @escaping @Sendable (Input, Call<Who>) async throws -> Output
  ) {
    add(endpoint) { submission in
      let call = Call<Who>(submission, endpoint)
      try await call.glance { _, _ in }  // Nobody starts slow work, or hears of bad input, before being admitted.
      return try await steps(submission.input(Input.self).get(), call)
    }
  }

  /// Serves a long poll. `look` only reads, and runs again whenever what it waits for may have changed.
  package mutating func serve<Who: Admissible, Input, Output>(
    _ endpoint: Endpoint<Who, Input, Output>,
    polling look: @escaping @Sendable (Input, Who, borrowing Transaction) throws -> Polled<Output>
  ) {
    addRoute(for: endpoint) { submission in
      let (input, call) = (submission.input(Input.self), Call<Who>(submission, endpoint))
      let (first, caller) = try await call.read { (try look(input.get(), $0, $1), $0.ownID) }
      var response = try Response.json(first.value)
      let incoming = submission.incoming
      guard let wait = first.wait, incoming.request.method != "HEAD" else { return response }
      response.later = LongPoll(having: response, wait, for: caller, in: incoming.site.waitingRoom) {
        let seen = try await call.read { try look(input.get(), $0, $1) }
        return Polled(try Response.json(seen.value), wait: seen.wait)
      } refuse: { [path = endpoint.path] in
        incoming.site.response(refusing: incoming.request, with: Refusal($0, during: "waiting at \(path)"))
      }
      return response
    }
  }

  /// Serves endpoints whose addresses and shapes other programs have fixed. The OpenAPI document leaves them out.
  package mutating func underPrivatePath(_ name: String, serve: (inout App) -> Void) {
    endpointPrefix = "/private/\(name)"
    serve(&self)
    endpointPrefix = apiPrefix
  }

  /// A glance that succeeds needs no task. One that fails is tried again the usual way, which knows what to do then.
  private static func glancing<Who: Admissible, Input: Message, Output: Message>(
    with operation: @escaping @Sendable (Input, Who, borrowing Transaction) throws -> Output
  ) -> @Sendable (Incoming) -> Response? {
    { incoming in
      try? incoming.site.store.glanceAtOnce { tx in
        let who = try Who.admit(incoming.visitor(in: tx), in: tx)
        return try .json(operation(Submission(api: incoming, takesFile: false).input(Input.self).get(), who, tx))
      }
    }
  }

  private mutating func add<Who: Admissible, Input, Output>(
    _ endpoint: Endpoint<Who, Input, Output>, atOnce: (@Sendable (Incoming) -> Response?)? = nil,
    run: @escaping @Sendable (Submission) async throws -> Output
  ) {
    operations[endpoint.name] = Operation(run: run)
    addRoute(for: endpoint, atOnce: atOnce) { try .json(await run($0)) }
  }

  private mutating func addWrite<Who: Admissible, Input, Output>(
    _ endpoint: Endpoint<Who, Input, Output>, write: @escaping @Sendable (Submission) async throws -> Written<Output>
  ) {
    operations[endpoint.name] = Operation { try await write($0).value }
    addRoute(for: endpoint) { submission in
      let written = try await write(submission)
      return try written.json.map { Response(type: "application/json", body: Data($0.utf8)) } ?? .json(written.value)
    }
  }

  private mutating func addRoute<Who: Admissible, Input, Output>(
    for endpoint: Endpoint<Who, Input, Output>, atOnce: (@Sendable (Incoming) -> Response?)? = nil,
    respond: @escaping @Sendable (Submission) async throws -> Response
  ) {
    let route = Route(
      .endpoint, endpoint.method, endpointPrefix + endpoint.path, for: Who.self, largestBody: Input.largestBody,
      respond: { try await respond(Submission(api: $0, takesFile: Input.self is any Upload.Type)) }, atOnce: atOnce)
    routes.append(route)
    guard Who.self != Console.self, endpointPrefix == apiPrefix else { return }
    endpoints.append(EndpointDescription(endpoint, parameters: route.parameterNames))
  }
}

extension Message {
  static var largestBody: Int {
    (self as? any Upload.Type)?.largestFile ?? (self as? any LargeMessage.Type)?.largestJSON ?? Request.largestBody
  }
}
