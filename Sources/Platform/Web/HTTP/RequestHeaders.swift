import CMicroHTTPD
import Foundation
import KorzoAPI

/// A list, since a request has so few that looking through them is quicker than hashing.
package struct RequestHeaders: Sendable {
  private var fields: [(name: String, value: String)] = []

  /// - Parameter fields: By lower-case name.
  package init(_ fields: [String: String]) { self.fields = fields.map { ($0, $1) } }

  /// Refuses what libmicrohttpd lets through and a proxy might read differently: two lengths, a length beside
  /// chunking, and no `Host` or two.
  init(of connection: OpaquePointer, version: String) throws(Refusal) {
    fields.reserveCapacity(Int(MHD_get_connection_values(connection, .HEADER_KIND, nil, nil)))
    withUnsafeMutablePointer(to: &self) { headers in
      _ = MHD_get_connection_values(
        connection, .HEADER_KIND,
        { context, _, name, value in
          let field = (RequestHeaders.lowerCased(name), RequestHeaders.ascii(value))
          context!.assumingMemoryBound(to: RequestHeaders.self).pointee.fields.append(field)
          return .YES
        }, headers)
    }
    let hasOneHost = self["host"].map { !$0.utf8.contains(UInt8(ascii: ",")) } ?? (version == "HTTP/1.0")
    let hasOneFraming =
      switch (self["content-length"], self["transfer-encoding"]) {
      case (nil, nil): true
      case (let length?, nil): length.allSatisfy(\.isDigit) && Int(length) != nil
      case (nil, let coding?): coding.lowercased() == "chunked"
      default: false
      }
    guard hasOneHost, hasOneFraming, fields.allSatisfy({ $0.name.utf8.allSatisfy { $0 > 32 } }) else {
      throw .malformed
    }
  }

  /// By lower-case name. A header that was sent twice is joined into one.
  package subscript(name: String) -> String? {
    let length = name.utf8.count
    var found: String?
    for index in fields.indices where fields[index].name.utf8.count == length && fields[index].name == name {
      found?.append((name == "cookie" ? "; " : ", ") + fields[index].value)
      if found == nil { found = fields[index].value }
    }
    return found
  }

  /// Nil for a chunked body.
  var declaredLength: Int? { self["transfer-encoding"] == nil ? self["content-length"].flatMap { Int($0) } ?? 0 : nil }

  /// A name that Korzo reads is ASCII, so any other byte becomes a question mark.
  private static func lowerCased(_ name: UnsafePointer<CChar>?) -> String {
    let bytes = UnsafeRawBufferPointer(start: name, count: name.map { strlen($0) } ?? 0)
    return String(unsafeUninitializedCapacity: bytes.count) { text in
      for (place, byte) in bytes.enumerated() {
        text[place] = byte > 127 ? UInt8(ascii: "?") : (65...90).contains(byte) ? byte + 32 : byte
      }
      return bytes.count
    }
  }

  /// No header that Korzo reads has a use for other bytes. Percent-encoded they stay distinct, and are cheap to handle.
  private static func ascii(_ text: UnsafePointer<CChar>?) -> String {
    guard let text else { return "" }
    let bytes = UnsafeRawBufferPointer(start: text, count: strlen(text))
    guard bytes.contains(where: { $0 > 127 }) else { return String(decoding: bytes, as: UTF8.self) }
    return bytes.map { $0 > 127 ? "%" + String($0, radix: 16) : String(Unicode.Scalar($0)) }.joined()
  }
}
