import Crypto
import KorzoAPI
import Store
import Synchronization

/// A request that has reached a site.
final class Incoming: Sendable {
  let request: Request
  let site: Site
  let isFromProxy: Bool
  /// Nil if none has its method and path.
  let route: Route?
  let parameters: [String: String]
  /// Found in a transaction that may only read, and written down after the answer is made.
  private let usedSession = Mutex<ID<Session>?>(nil)
  // Read here, since the one writer has better things to do.
  let language: Language
  private let anyone: Anyone
  private let bearerToken: String?

  init(request: Request, route: Route?, site: Site, isFromProxy: Bool) {
    (self.route, self.site, self.isFromProxy) = (route, site, isFromProxy)
    parameters = route?.parameters(in: request.segments) ?? [:]
    language =
      request.cookie(Cookie.language).flatMap(Language.find) ?? Language(accepting: request.headers["accept-language"])
    anyone = Anyone(address: request.address, language: language.code, device: request.headers["user-agent"] ?? "")
    bearerToken = Self.bearerToken(of: request)
    self.request = request
  }

  func visitor(in tx: borrowing Transaction) throws -> Visitor {
    let member = try sessionToken.flatMap { try site.authenticate.find($0, tx) }.map {
      found in
      var member = Member(id: found.user, session: found.session, address: anyone.address, language: anyone.language)
      member.isIdle = found.use == .idle
      if found.use == .worthNoting { usedSession.withLock { $0 = found.session } }
      return member
    }
    return Visitor(
      anyone: anyone, member: member, parameters: parameters, isConsole: site.isConsole, bearerToken: bearerToken,
      duty: route?.duty ?? .administration)
  }

  /// What `visitor` will ask the database.
  var sessionQuery: SQL? { sessionToken.map(site.authenticate.query) }

  /// Whether the answer must wait for `noteLook` or `noteUse`.
  var hasAnythingToNote: Bool { isOperatorsLook || useToNote != nil }

  var isOperatorsLook: Bool { route?.isInOffice == true && route?.method == "GET" && !parameters.isEmpty }

  /// What a page fetches by itself is not use.
  private var useToNote: ID<Session>? {
    usedSession.withLock { $0 }.flatMap { request.headers["x-live-refresh"] == nil ? $0 : nil }
  }

  /// If the write fails, the wallet only locks a little sooner.
  func noteUse() async {
    guard let session = useToNote else { return }
    _ = try? await site.store.write { [site] in try site.authenticate.noteUse(session, $0) }
  }

  /// An operator who opens one person's or shop's affairs is on record too, or is not shown them.
  func noteLook() async throws {
    try await site.store.write { [self] tx in
      let path = String(("/" + request.segments.joined(separator: "/")).trimmingPrefix(apiPrefix))
      if let member = try visitor(in: tx).member { try site.authenticate.noteLook(member.id, path, tx) }
    }
  }

  /// The API takes a bearer token. It takes the cookie only from the app's own scripts, which know the CSRF token.
  private var sessionToken: String? {
    guard request.isForAPI else { return request.cookie(Cookie.session) }
    guard request.headers["authorization"] == nil else { return bearerToken }
    return isGenuine(csrfToken: request.headers["x-csrf-token"]) ? request.cookie(Cookie.session) : nil
  }

  private static func bearerToken(of request: Request) -> String? {
    guard request.isForAPI, let header = request.headers["authorization"] else { return nil }
    var text = header
    return text.withUTF8 { bytes in
      let words = bytes.split(separator: 32)
      let isBearer = words.count == 2 && words[0].elementsEqual("bearer".utf8) { $0 | 32 == $1 }
      return isBearer ? String(decoding: UnsafeBufferPointer(rebasing: words[1]), as: UTF8.self) : nil
    }
  }

  /// What a CSRF token is made from: the session, or before signing in a cookie of its own.
  var browserSecret: String? { request.cookie(Cookie.session) ?? request.cookie(Cookie.visitor) }

  static func csrfToken(for secret: String) -> String { Crypto.digest("csrf", secret) }

  func isGenuine(csrfToken: String?) -> Bool {
    guard let csrfToken, let browserSecret, ["same-origin", "none", nil].contains(request.headers["sec-fetch-site"])
    else { return false }
    return Crypto.areEqual(csrfToken, Self.csrfToken(for: browserSecret))
  }

  /// A nil value deletes the cookie.
  func cookie(_ name: String, _ value: String?) -> (name: String, value: String) {
    let secure = site.store.installation.publicURL.hasPrefix("https:") ? "; Secure" : ""
    let age = value == nil ? 0 : 400 * 86_400  // Browsers keep no cookie longer; the home page renews the session's.
    return ("Set-Cookie", "\(name)=\(value ?? ""); Path=/; Max-Age=\(age); HttpOnly; SameSite=Lax\(secure)")
  }
}

enum Cookie {
  static let session = "korzo_session"
  static let visitor = "korzo_visitor"
  static let language = "korzo_language"
  static let notice = "korzo_notice"
}
