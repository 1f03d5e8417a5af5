import Foundation
import KorzoAPI

extension Encodable {
  /// As JSON. Foundation's encoder builds a tree first, which took a sixth of a payment's time. So what is made of
  /// text, numbers, lists and structs is written in one pass, and Foundation gets the rest.
  package func jsonBytes() throws -> [UInt8] {
    let output = JSONOutput()
    try output.write(self)
    return output.needsFoundation ? Array(try JSONEncoder().encode(self)) : output.bytes
  }
}

/// JSON text that only ever grows at its end.
final class JSONOutput {
  /// An object or an array, by where it began.
  struct Opening {
    let depth: Int
    let start: Int
  }

  // No access to these spans a call that could make another, so Swift need not check that for each byte.
  @exclusivity(unchecked) private(set) var bytes: [UInt8] = []
  var needsFoundation = false
  @exclusivity(unchecked) private var open: [(start: Int, closer: Unicode.Scalar)] = []

  init() {
    bytes.reserveCapacity(1000)
    open.reserveCapacity(8)
  }

  var place: Opening { Opening(depth: open.count, start: bytes.count) }

  func write<Value: Encodable>(_ value: Value) throws {
    if Value.self == Money.self { return write(unsafeBitCast(value, to: Money.self)) }
    if Value.self == Phrase.self { return try write(unsafeBitCast(value, to: Phrase.self)) }
    if Value.self == Data.self || Value.self == URL.self || Value.self == Decimal.self { needsFoundation = true }
    let place = place
    try value.encode(to: JSONPlace(output: self, opening: place))
    close(downTo: place.depth)
    if bytes.count == place.start { needsFoundation = true }
  }

  func write(_ text: String) {
    var text = text
    append("\"")
    text.withUTF8 { utf8 in
      if utf8.contains(where: Self.needsEscape) { escape(utf8) } else { bytes.append(contentsOf: utf8) }
    }
    append("\"")
  }

  func write(plain text: String) {
    var text = text
    text.withUTF8 { bytes.append(contentsOf: $0) }
  }

  /// A value may ask for its container twice, and then gets the same one.
  func begin(_ opening: Opening, between opener: Unicode.Scalar, and closer: Unicode.Scalar) {
    guard bytes.count == opening.start else { return }
    open.append((opening.start, closer))
    append(opener)
  }

  /// Makes ready for one more item. A container that was left behind cannot be gone back to.
  func proceed(in opening: Opening, key: String? = nil) {
    if open.count <= opening.depth || open[opening.depth].start != opening.start { needsFoundation = true }
    close(downTo: opening.depth + 1)
    if bytes.count > opening.start + 1 { append(",") }
    guard let key else { return }
    write(key)
    append(":")
  }

  /// The commonest object by far.
  private func write(_ money: Money) {
    write(plain: #"{"amount":"#)
    write(plain: String(money.amount))
    write(plain: #","currency":"#)
    write(money.currency.code)
    append("}")
  }

  /// Each payment stores two in its notice.
  private func write(_ phrase: Phrase) throws {
    write(plain: #"{"template":"#)
    write(phrase.template)
    write(plain: #","arguments":["#)
    for (index, argument) in phrase.arguments.enumerated() {
      if index > 0 { append(",") }
      switch argument {
      case .text(let text): write(case: "text") { write(text) }
      case .money(let money): write(case: "money") { write(money) }
      default: try write(argument)
      }
    }
    append("]")
    if let plural = phrase.pluralTemplate {
      write(plain: #","pluralTemplate":"#)
      write(plural)
    }
    write(plain: #","count":\#(phrase.count)}"#)
  }

  private func write(case name: String, holding value: () -> Void) {
    append("{")
    write(name)
    write(plain: #":{"_0":"#)
    value()
    write(plain: "}}")
  }

  private func close(downTo depth: Int) { while open.count > depth { append(open.removeLast().closer) } }

  private func append(_ sign: Unicode.Scalar) { bytes.append(UInt8(ascii: sign)) }

  private static func needsEscape(_ byte: UInt8) -> Bool {
    byte < 32 || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\")
  }

  private func escape(_ utf8: UnsafeBufferPointer<UInt8>) {
    for byte in utf8 {
      switch byte {
      case UInt8(ascii: "\n"): write(plain: #"\n"#)
      case ..<32: write(plain: (byte < 16 ? #"\u000"# : #"\u00"#) + String(byte, radix: 16))
      case _ where Self.needsEscape(byte): bytes += [UInt8(ascii: "\\"), byte]
      default: bytes.append(byte)
      }
    }
  }
}
