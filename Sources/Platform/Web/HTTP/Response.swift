import Foundation
import KorzoAPI
import Store

package struct Response: Sendable {
  package var status: Int
  package var headers: [(name: String, value: String)]
  package var body: Data
  /// When set, nothing is sent: this gets the socket, and must close it.
  var takeOver: (@Sendable (Int32) -> Void)?
  /// When set, this waits for a better answer.
  var later: LongPoll?

  package init(_ status: Int = 200, type: String, body: Data, cache: String = "no-store") {
    self.status = status
    self.body = body
    headers = [("Content-Type", type), ("Cache-Control", cache), ("X-Content-Type-Options", "nosniff")]
  }

  static func json(_ value: some Encodable) throws -> Response {
    Response(type: "application/json", body: Data(try value.jsonBytes()))
  }

  static func redirect(to link: Link) -> Response {
    var response = Response(303, type: "text/plain", body: Data())
    response.headers.append(("Location", link.text))
    return response
  }

  package static func problem(_ refusal: Refusal, in language: Language) -> Response {
    let problem = Problem(
      title: titles[refusal.status] ?? "Error", status: refusal.status, code: refusal.code.rawValue,
      detail: language.text(refusal.reason), errors: refusal.fields.mapValues { language.text($0) })
    var response = Response(type: "application/problem+json", body: Data((try? problem.jsonBytes()) ?? []))
    response.refuse(with: refusal)
    return response
  }

  mutating func refuse(with refusal: Refusal) {
    status = refusal.status
    if let seconds = refusal.retryAfter { headers.append(("Retry-After", String(seconds))) }
    if status == 401 { headers.append(("WWW-Authenticate", "Bearer")) }
  }

  static let titles = [
    200: "OK", 400: "Bad Request", 401: "Unauthorized", 403: "Forbidden", 404: "Not Found", 405: "Method Not Allowed",
    409: "Conflict", 413: "Content Too Large", 416: "Range Not Satisfiable", 422: "Unprocessable Content",
    429: "Too Many Requests", 500: "Internal Server Error", 503: "Service Unavailable",
  ]
}
