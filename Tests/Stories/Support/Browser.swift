import Foundation
import KorzoClient
import Testing
import Web

/// What the site answered.
struct Reply: Sendable {
  let response: Response

  var status: Int { response.status }
  var text: String { String(decoding: response.body, as: UTF8.self) }
  var location: String? { headers("Location").first }

  func headers(_ name: String) -> [String] {
    response.headers.filter { $0.name.lowercased() == name.lowercased() }.map(\.value)
  }

  /// Unlike `text.contains` in an expectation, a failure of this one does not print the whole page.
  func says(_ words: String) -> Bool { response.body.range(of: Data(words.utf8)) != nil }

  /// The value of each attribute of this name in the page.
  func attributes(_ name: String) -> [String] {
    text.components(separatedBy: " \(name)=\"").dropFirst().map { Self.unescaped($0.prefix { $0 != "\"" }) }
  }

  /// The hidden fields of the first form that posts to `action`.
  func hiddenFields(of action: String) -> [String: String]? {
    let forms = text.components(separatedBy: "<form").dropFirst().map { $0.components(separatedBy: "</form>")[0] }
    let signs = ["action=\"\(action)\"", "method=\"post\""]
    guard let form = forms.first(where: { form in signs.allSatisfy { form.prefix { $0 != ">" }.contains($0) } }) else {
      return nil
    }
    let pairs = form.components(separatedBy: "<input type=\"hidden\" ").dropFirst().map {
      let pieces = $0.components(separatedBy: "\"")
      return (pieces[1], Self.unescaped(pieces[3][...]))
    }
    return Dictionary(pairs) { first, _ in first }
  }

  /// The problem in a refusal of the API.
  var refusal: Refusal? { (try? JSONDecoder().decode(Problem.self, from: response.body)).map { Refusal($0) } }

  private static func unescaped(_ text: Substring) -> String {
    guard text.utf8.contains(UInt8(ascii: "&")) else { return String(text) }
    return String(text).replacing(/&#(\d+);/) { UInt8($0.1).map { String(Unicode.Scalar($0)) } ?? "" }
  }
}

extension Reply: CustomStringConvertible {
  var description: String {
    let main = text.components(separatedBy: "<main>").last ?? ""
    return "\(status) \(location ?? "") \(main.replacing(/<[^>]*>/, with: " ").prefix(400))"
  }
}

/// A browser with no script. It keeps cookies, and follows a redirect only when told to.
actor Browser {
  private let town: Town
  private let address: String
  private let language: String
  private(set) var cookies: [String: String] = [:]

  fileprivate init(town: Town, address: String, language: String, session: String?) {
    self.town = town
    self.address = address
    self.language = language
    cookies["korzo_session"] = session
  }

  func get(_ target: String) async throws -> Reply { try await send("GET", target) }

  /// Follows redirects to the page that they end on.
  func follow(_ reply: Reply) async throws -> Reply {
    var reply = reply
    for _ in 0..<5 { if let location = reply.location { reply = try await get(location) } }
    return reply
  }

  /// The token that the site's pages give this browser.
  var csrfToken: String {
    get async throws {
      let page = try await get("/offline").text
      return String(try #require(page.firstMatch(of: /name="csrf-token" content="([^"]+)"/)).1)
    }
  }

  /// Posts fields with a genuine CSRF token, unless they bring their own.
  @discardableResult
  func post(_ action: String, _ fields: [String: String] = [:], headers: [String: String] = [:]) async throws -> Reply {
    var fields = fields
    if fields["_csrf"] == nil { fields["_csrf"] = try await csrfToken }
    let body = fields.sorted { $0.key < $1.key }.map { "\($0.percentEncoded)=\($1.percentEncoded)" }
    return try await send(
      "POST", action, headers: headers.merging(["content-type": "application/x-www-form-urlencoded"]) { own, _ in own },
      body: Data(body.joined(separator: "&").utf8))
  }

  /// Fills in and sends the form of `page` that posts to `action`, with its hidden fields.
  @discardableResult
  func submit(
    _ action: String, on page: Reply, _ typed: [String: String] = [:],
    sourceLocation: SourceLocation = #_sourceLocation
  ) async throws -> Reply {
    let hidden = try #require(page.hiddenFields(of: action), "No form for \(action)", sourceLocation: sourceLocation)
    return try await post(action, hidden.merging(typed) { _, typed in typed })
  }

  /// Header names are in lower case.
  func send(_ method: String, _ target: String, headers: [String: String] = [:], body: Data = Data()) async throws
    -> Reply
  {
    let own = ["cookie": cookies.map { "\($0)=\($1)" }.joined(separator: "; "), "accept-language": language]
    var request = try Request(
      method: method, target: target, headers: own.merging(headers) { _, given in given }, address: address)
    request.body = body
    let reply = Reply(response: try await town.attend(to: target) { [request] in await town.site.respond(to: request) })
    for cookie in reply.headers("Set-Cookie") {
      let halves = cookie.prefix { $0 != ";" }.split(separator: "=", maxSplits: 1)
      cookies[String(halves[0])] = halves.count == 2 ? String(halves[1]) : nil
    }
    return reply
  }
}

extension Town {
  /// A browser in which `person` is signed in, or a stranger's.
  func browser(of person: Person? = nil, language: String = "en", address: String? = nil) -> Browser {
    Browser(
      town: self, address: address ?? person?.address ?? newAddress(), language: language,
      session: person?.client.token)
  }

  /// Calls the API with bytes that the SDK would never send.
  func raw(_ method: String, _ path: String, _ body: String = "", as person: Person?) async throws -> Reply {
    try await raw(method, path, Data(body.utf8), as: person)
  }

  func raw(_ method: String, _ path: String, _ body: Data, as person: Person?) async throws -> Reply {
    var headers = ["content-type": "application/json"]
    headers["authorization"] = person?.client.token.map { "Bearer \($0)" }
    return try await browser(address: person?.address)
      .send(method, apiPrefix + path, headers: headers, body: body)
  }
}
