import KorzoAPI
import Store

extension App {
  package mutating func page<Who: Admissible>(_ path: String, _ screen: @escaping Screen<Who>) {
    routes.append(Route(.page, "GET", path, for: Who.self) { try await $0.show(screen) })
  }

  /// A form that runs an endpoint's operation and then moves on. A refusal shows `screen` again, with the errors.
  ///
  /// - Parameter notice: Shown once on the next page.
  /// - Parameter requiring: Text fields that the form insists on, though the API does not.
  package mutating func form<Who: Admissible, Viewer: Admissible, Input, Output>(
    _ endpoint: Endpoint<Who, Input, Output>, at path: String, on screen: @escaping Screen<Viewer>,
    notice: Phrase? = nil, requiring required: [String] = [],
    then next: @escaping @Sendable (Output, _ fields: [String: String]) -> Redirect
  ) {
    notices[endpoint.name] = notice ?? notices[endpoint.name]
    addForm(endpoint, at: path, on: screen, requiring: required) { output, submission in
      let redirect = next(output, submission.fields)
      return submission.incoming.follow(
        notice == nil || !redirect.showsNotice ? redirect : redirect.setting(Cookie.notice, endpoint.name))
    }
  }

  /// A form after which the browser goes to `destination`, whose parameters are those of `path`.
  package mutating func form<Who: Admissible, Viewer: Admissible, Input, Output>(
    _ endpoint: Endpoint<Who, Input, Output>, at path: String, on screen: @escaping Screen<Viewer>,
    notice: Phrase? = nil,
    thenOpen destination: String
  ) {
    form(endpoint, at: path, on: screen, notice: notice) { _, fields in
      Redirect(Link(trusted: fields.reduce(destination) { $0.replacing("{\($1.key)}", with: $1.value.percentEncoded) }))
    }
  }

  /// A form whose result is shown and is not kept, so there is no page to move on to.
  package mutating func form<Who: Admissible, Viewer: Admissible, Input, Output>(
    _ endpoint: Endpoint<Who, Input, Output>, at path: String, on screen: @escaping Screen<Viewer>,
    showing result: @escaping @Sendable (Output, PageRequest, Viewer, borrowing Transaction) throws -> Page
  ) {
    addForm(endpoint, at: path, on: screen) { output, submission in
      try await submission.incoming.show({ try result(output, $0, $1, $2) } as Screen<Viewer>, after: submission)
    }
  }

  /// A form that runs no operation: a step between screens, or a choice that only the browser keeps.
  package mutating func step<Who: Admissible>(_ path: String, _ screen: @escaping Screen<Who>) {
    routes.append(Route(.form, "POST", path, for: Who.self) { try await $0.show(screen, after: $0.genuineForm()) })
  }

  private mutating func addForm<Who: Admissible, Viewer: Admissible, Input, Output>(
    _ endpoint: Endpoint<Who, Input, Output>, at path: String, on screen: @escaping Screen<Viewer>,
    requiring required: [String] = [], respond: @escaping @Sendable (Output, Submission) async throws -> Response
  ) {
    guard let operation = operations[endpoint.name] as? Operation<Output> else {
      preconditionFailure("Serve \(endpoint.name) before giving it a form")
    }
    let route = Route(.form, "POST", path, for: Who.self, largestBody: Input.largestBody) { incoming in
      let submission = try incoming.genuineForm()
      do {
        try Checks.run { for name in required { _ = $0.line(submission.fields[name] ?? "", name, longest: .max) } }
        return try await respond(operation.run(submission), submission)
      } catch let refusal as Refusal where ![.notSignedIn, .forbidden, .locked].contains(refusal.code) {
        return try await incoming.show(screen, after: submission, refusal: refusal)
      }
    }
    routes.append(route)
  }
}

extension Incoming {
  fileprivate func genuineForm() throws -> Submission {
    let submission = try Submission(form: self)
    guard isGenuine(csrfToken: submission.fields["_csrf"]) else {
      throw Refusal(.forbidden, t("This form is out of date. Go back, reload the page and try again."))
    }
    return submission
  }

  fileprivate func show<Who: Admissible>(
    _ screen: @escaping Screen<Who>, after submission: Submission? = nil, refusal: Refusal? = nil
  ) async throws -> Response {
    do {
      let (page, isSignedIn) = try await site.store.read { [self] tx in
        let request = PageRequest(
          incoming: self, submission: submission, visitor: try visitor(in: tx), refusal: refusal)
        return (try screen(request, Who.admit(request.visitor, in: tx), tx), request.visitor.member != nil)
      }
      return Layout(incoming: self, page: page, isSignedIn: isSignedIn, refusal: refusal).response()
    } catch let redirect as Redirect {
      return follow(redirect)
    }
  }

  fileprivate func follow(_ redirect: Redirect) -> Response {
    var response = Response.redirect(to: redirect.link)
    response.headers += redirect.cookies.map { cookie($0.name, $0.value) }
    return response
  }

  func errorPage(for refusal: Refusal, to caller: (any Admissible.Type)?) -> Response {
    let isGET = request.method == "GET"
    let doors: [Refusal.Code: Link] = [
      .notSignedIn: "/sign-in", .locked: "/unlock", .passkeyRequired: "/operator-sign-in",
    ]
    if let door = doors[refusal.code] {
      return .redirect(to: door.adding("next", isGET && request.target != "/" ? request.target : nil))
    }
    // The address of a form that was sent, opened again from the history.
    if refusal.code == .methodNotAllowed, isGET { return .redirect(to: "/") }
    let usual = Page(refusal.status == 404 ? t("Not found") : t("That did not work"), back: "/") {
      emptyState(
        refusal.status == 404 ? .unknown : .alert, refusal.reason, t("The home page is a good place to start again."))
      actions { a("button", .href("/")) { t("Go to the home page") } }
    }
    let page = caller?.page(for: refusal) ?? usual
    var response = Layout(incoming: self, page: page, isSignedIn: false, refusal: nil).response()
    response.refuse(with: refusal)
    return response
  }
}
