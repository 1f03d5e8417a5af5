import Foundation
import KorzoAPI

package struct Request: Sendable {
  /// The largest body of a request that is not an upload.
  package static let largestBody = 64 << 10

  package let method: String
  /// The path and query as they were sent.
  package let target: String
  package let headers: RequestHeaders
  /// The body, or the file in it when it is a multipart form.
  package var body = Data()
  package var address: String
  let segments: [String]
  let query: [String: String]
  /// The other fields of a multipart form.
  var parts: [String: String]?

  /// - Parameter headers: By lower-case name.
  package init(method: String, target: String, headers: [String: String], address: String) throws(Refusal) {
    try self.init(method: method, target: target, headers: RequestHeaders(headers), address: address)
  }

  init(method: String, target: String, headers: RequestHeaders, address: String) throws(Refusal) {
    guard target.utf8.first == UInt8(ascii: "/"), target.utf8.count <= 4096 else { throw .malformed }
    self.method = method
    self.target = target
    self.headers = headers
    self.address = address
    let bytes = Array(target.utf8)
    let mark = bytes.firstIndex(of: UInt8(ascii: "?"))
    segments = try URLText.segments(in: bytes[..<(mark ?? bytes.count)])
    query = if let mark { try URLText.fields(in: bytes[(mark + 1)...]) } else { [:] }
  }

  var path: String { String(decoding: target.utf8.prefix { $0 != UInt8(ascii: "?") }, as: UTF8.self) }

  var isForAPI: Bool {
    segments.first == "api" || segments.first == "private" || segments == ["getstore"] || segments == ["metrics"]
  }

  var isMultipart: Bool { headers["content-type"]?.lowercased().hasPrefix("multipart/form-data") ?? false }

  func accepts(coding: String) -> Bool { wishes(in: headers["accept-encoding"]).contains { $0.name == coding } }

  func cookie(_ name: String) -> String? {
    for pair in headers["cookie"]?[...].pieces(between: ";") ?? [] {
      let halves = pair.trimmed.pieces(between: "=", maxSplits: 1)
      if halves.count == 2, halves[0].utf8.elementsEqual(name.utf8) { return String(halves[1]) }
    }
    return nil
  }
}

extension Refusal {
  static let malformed = Refusal(.malformed, t("This request is not well formed."))

  static func tooLarge(limit: Int) -> Refusal {
    let size = limit >= 1 << 20 ? "\(limit >> 20) MB" : "\(limit >> 10) KB"
    return Refusal(.tooLarge, t("This is too large. The limit is \(size)."))
  }
}
