import Foundation
import KorzoClient
import Store
import Testing

/// The server's own JSON, held against Foundation's.
struct JSONOutputTests {
  private indirect enum Tree: Encodable {
    case leaf
    case text(String)
    case whole(Int64, UInt8)
    case fraction(Double)
    case flag(Bool?)
    case money(Money)
    case time(Timestamp)
    case list([Tree?])
    case object([String: Tree])
    case pair(first: Tree, second: Tree?)

    init(depth: Int, using random: inout SeededRandom) {
      func text() -> String {
        String(
          (0..<random.next() % 6).map { _ in "ač\"\\/\n\t\0\u{1f}\u{7f}\u{2028}🛒{,".randomElement(using: &random)! })
      }
      let (number, count) = (Int64(bitPattern: random.next()), Int(random.next() % 4))
      func trees() -> [Tree] { (0..<count).map { _ in Tree(depth: depth - 1, using: &random) } }
      switch random.next() % (depth > 0 ? 13 : 7) {
      case 0: self = .leaf
      case 1: self = .text(text())
      case 2: self = .whole(number, UInt8(count))
      case 3: self = .fraction([0.1, -2, 1e300, 45.3271][count] * Double(number % 1000))
      case 4: self = .flag([nil, true, false, nil][count])
      case 5: self = .money(.cents(number))
      case 6: self = .time(Timestamp(millisecondsSince1970: number % (1 << 41)))
      case 7, 8: self = .list(trees() + (count == 1 ? [nil] : []))
      case 9, 10: self = .object(Dictionary(trees().map { (text(), $0) }) { first, _ in first })
      default: self = .pair(first: Tree(depth: depth - 1, using: &random), second: trees().first)
      }
    }
  }

  private struct Custom: Encodable {
    enum Key: CodingKey { case a, b, c }

    let write: (any Encoder) throws -> Void

    func encode(to encoder: any Encoder) throws { try write(encoder) }
  }

  private func expectSame(_ value: some Encodable, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let texts = try [Data(value.jsonBytes()), JSONEncoder().encode(value)].map {
      let parsed = try JSONSerialization.jsonObject(with: $0, options: .fragmentsAllowed)
      let sorted = try JSONSerialization.data(withJSONObject: parsed, options: [.sortedKeys, .fragmentsAllowed])
      return String(decoding: sorted, as: UTF8.self)
    }
    #expect(texts[0] == texts[1], sourceLocation: sourceLocation)
  }

  @Test func `random values read back as Foundation's do`() throws {
    var random = SeededRandom(seed: 1)
    for _ in 0..<500 { try expectSame(Tree(depth: 4, using: &random)) }
  }

  @Test func `a phrase is written as Foundation would`() throws {
    let inner = t("\("a\"b\n") has \(Money.cents(5))")
    let day = Phrase(.day(Timestamp(millisecondsSince1970: 0)))
    try expectSame([t("Plain"), inner, t("\(3): \(inner), \(day)"), plural("\(2) cat", "\(2) cats", count: 2)])
  }

  /// Foundation escapes a slash and orders keys by chance, so this text shows that it was not asked.
  @Test func `a message is written in one pass, in the order of its fields`() throws {
    let text = String(decoding: try SendMoney(to: "a/b", amount: .cents(5), note: "\n").jsonBytes(), as: UTF8.self)
    #expect(text == #"{"to":"a/b","amount":{"amount":5,"currency":"EUR"},"note":"\n"}"#)
  }

  @Test func `what one pass cannot write is left to Foundation`() throws {
    try expectSame([Data([1, 2, 3])])
    try expectSame([URL(string: "https://example.org/a")])
    try expectSame([Decimal(1.5)])
    try expectSame([Float(0.1)])
    try expectSame([Custom { _ in }])
    try expectSame(
      Custom { encoder in
        var outer = encoder.container(keyedBy: Custom.Key.self)
        var inner = outer.nestedUnkeyedContainer(forKey: .a)
        try outer.encode(1, forKey: .b)
        try inner.encode(2)
        try 3.encode(to: outer.superEncoder(forKey: .c))
      })
    #expect(throws: EncodingError.self) { try [Double.nan].jsonBytes() }
  }

  @Test func `a value that asks for its container twice is one object`() throws {
    try expectSame(
      Custom { encoder in
        try ["a": [1]].encode(to: encoder)
        try ["b": [2]].encode(to: encoder)
      })
  }
}
