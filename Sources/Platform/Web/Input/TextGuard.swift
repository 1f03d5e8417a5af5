import Foundation
import KorzoAPI

/// What all text from outside must pass, before anything hashes, compares or stores it.
///
/// PostgreSQL cannot store NUL, and C would cut at it. Normalising a run of combining marks, which even hashing a
/// `String` does, takes time that grows with the square of its length; 30 is the limit of Unicode's stream-safe form.
struct TextGuard {
  private static let mostMarksInARow = 30
  private static let deepestJSON = 16

  private var marks = 0

  static func text(_ bytes: [UInt8]) throws(Refusal) -> String {
    if bytes.allSatisfy({ (1...127).contains($0) }) { return String(decoding: bytes, as: UTF8.self) }
    guard !bytes.contains(0), let text = String(validating: bytes, as: UTF8.self) else { throw .malformed }
    var textGuard = TextGuard()
    for scalar in text.unicodeScalars { try textGuard.pass(scalar) }
    return text
  }

  /// Checks the text, escapes included, and the nesting, before the parser sees either.
  static func check(json: Data) throws(Refusal) {
    if json.withUnsafeBytes(isPlainAndShallow) { return }
    let bytes = Array(json)
    guard !bytes.contains(0), let text = String(validating: bytes, as: UTF8.self) else { throw .malformed }
    var (textGuard, depth, isInString) = (TextGuard(), 0, false)
    var rest = text.unicodeScalars[...]
    while var scalar = rest.popFirst() {
      switch (scalar, isInString) {
      case ("\"", _): isInString.toggle()
      case ("\\", true): scalar = unescape(&rest) ?? "?"
      case ("{", false), ("[", false): depth += 1
      case ("}", false), ("]", false): depth -= 1
      default: break
      }
      try textGuard.pass(scalar)
      guard depth <= deepestJSON else {
        throw Refusal(.malformed, t("JSON may be nested \(deepestJSON) levels deep at most."))
      }
    }
  }

  /// Most bodies are ASCII with no escapes, and bytes are quicker to go through than scalars.
  private static func isPlainAndShallow(_ json: UnsafeRawBufferPointer) -> Bool {
    var (depth, isInString) = (0, false)
    return json.allSatisfy { byte in
      switch (Unicode.Scalar(byte), isInString) {
      case ("\"", _): isInString.toggle()
      case ("{", false), ("[", false): depth += 1
      case ("}", false), ("]", false): depth -= 1
      default: break
      }
      return (1..<128).contains(byte) && byte != UInt8(ascii: "\\") && depth <= deepestJSON
    }
  }

  private mutating func pass(_ scalar: Unicode.Scalar) throws(Refusal) {
    guard scalar != "\0" else { throw Refusal(.invalid, t("Text cannot hold a NUL character.")) }
    let isMark =
      scalar.value >= 0x300
      && (scalar.properties.isGraphemeExtend || scalar.properties.canonicalCombiningClass != .notReordered)
    marks = isMark ? marks + 1 : 0
    guard marks <= Self.mostMarksInARow else {
      throw Refusal(.invalid, t("A letter in this text has too many accents."))
    }
  }

  /// Reads what follows a backslash. Nil for anything but a whole `\u` escape.
  private static func unescape(_ rest: inout Substring.UnicodeScalarView) -> Unicode.Scalar? {
    func unit() -> UInt32? {
      guard rest.popFirst() == "u", let unit = UInt32(String(rest.prefix(4)), radix: 16) else { return nil }
      rest = rest.dropFirst(4)
      return unit
    }
    guard let high = unit() else { return nil }
    guard (0xD800...0xDBFF).contains(high), rest.first == "\\" else { return Unicode.Scalar(high) }
    rest.removeFirst()
    return unit().flatMap { Unicode.Scalar(0x10000 + (high - 0xD800) << 10 + $0 & 0x3FF) }
  }
}
