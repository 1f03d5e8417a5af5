import Crypto
import Foundation
import KorzoAPI

/// What a caller sent, before it is typed: text fields from the path, the query or a form, and JSON or a file.
///
/// A class, since it is large, and is passed through many calls that may wait.
final class Submission: Sendable {
  let incoming: Incoming
  let fields: [String: String]
  let key: String?
  private let json: Data?
  private let file: Data?
  private let isForm: Bool

  init(api incoming: Incoming, takesFile: Bool) {
    let (method, query, body) = (incoming.request.method, incoming.request.query, incoming.request.body)
    let hasJSON = !takesFile && method != "GET" && method != "HEAD" && method != "DELETE"
    self.incoming = incoming
    fields = hasJSON || query.isEmpty ? incoming.parameters : query.merging(incoming.parameters) { _, path in path }
    key = incoming.request.headers["idempotency-key"]
    json = hasJSON && !body.isEmpty ? body : nil
    file = takesFile ? body : nil
    isForm = false
  }

  init(form incoming: Incoming) throws {
    let request = incoming.request
    guard request.parts != nil || request.body.count <= Request.largestBody else {
      throw Refusal.tooLarge(limit: Request.largestBody)
    }
    let sent = try request.parts ?? URLText.fields(in: request.body)
    var typed = sent.filter { name, value in sent[Form.shownPrefix + name] != value }
    for (name, value) in sent where sent[Form.pinnedPrefix + name] ?? value != value {
      for stale in Form.pinFields(of: name) { typed[stale] = nil }
    }
    self.incoming = incoming
    fields = typed.merging(incoming.parameters) { _, path in path }
    key = typed["_key"]
    file = request.parts == nil ? nil : request.body
    (json, isForm) = (nil, true)
  }

  /// A failure is kept as a value, since a caller hears of bad input only once admitted.
  func input<Input: Decodable>(_: Input.Type) -> Result<Input, Refusal> {
    let site = incoming.site
    let decoder = FieldDecoder(
      fields: fields, file: file, isForm: isForm, currency: site.settled.currency, timeZone: site.settled.timeZone)
    do {
      if let json {
        try TextGuard.check(json: json)
        decoder.json = try JSONDecoder().decode(Opened.self, from: json).decoder
        decoder.jsonText = json
      }
      return .success(try Input(from: decoder))
    } catch {
      return .failure(error as? Refusal ?? Refusal(decoding: error))
    }
  }

  func digest(for endpoint: String) -> String {
    let texts = [endpoint] + fields.sorted { $0.key < $1.key }.flatMap { [$0.key, $0.value] }
    return Crypto.digest(texts.map { Data($0.utf8) } + [json ?? file ?? Data()])
  }

  private struct Opened: Decodable {
    let decoder: any Decoder

    init(from decoder: any Decoder) { self.decoder = decoder }
  }
}

extension Refusal {
  /// Names the field that a decoder stumbled on.
  init(decoding error: any Error, within outer: [any CodingKey] = []) {
    let (path, reason): ([any CodingKey], Phrase) =
      switch error as? DecodingError {
      case .keyNotFound(let key, let context): (context.codingPath + [key], t("Fill this in."))
      case .valueNotFound(_, let context): (context.codingPath, t("Fill this in."))
      case .typeMismatch(let type, let context): (context.codingPath, Self.expectation(of: type))
      case .dataCorrupted(let context) where !context.codingPath.isEmpty:
        (context.codingPath, t("This is not one of the allowed values."))
      // Foundation reports a fraction or an overflow in a whole number with no path.
      default: (outer, t("A number here must be whole and within range; money is in minor units."))
      }
    self =
      path.isEmpty
      ? Refusal(.malformed, t("The body must be a JSON object.")) : Refusal(.invalid, at: Self.field(at: path), reason)
  }

  static func expectation(of type: Any.Type) -> Phrase {
    switch type {
    case is String.Type: t("This must be text.")
    case is Int.Type, is Int64.Type: t("Enter a whole number.")
    case is Double.Type: t("Enter a number.")
    case is Bool.Type: t("This must be true or false.")
    default: t("This has the wrong shape. See the API reference.")
    }
  }
}
