/// The identity of one `Entity`. It travels as 13 letters and digits, and is never a secret.
public struct ID<Entity>: Hashable, Comparable, Sendable {
  package let number: Int64

  package init(number: Int64) { self.number = number }

  public static func < (left: Self, right: Self) -> Bool { left.number < right.number }
}

private let alphabet = Array("0123456789abcdefghjkmnpqrstvwxyz".utf8)

extension ID: LosslessStringConvertible {
  public init?(_ text: String) {
    guard text.utf8.count == 13 else { return nil }
    var number: Int64 = 0
    for byte in text.utf8 {
      guard let digit = alphabet.firstIndex(of: byte), number <= Int64.max >> 5 else { return nil }
      number = number << 5 | Int64(digit)
    }
    self.number = number
  }

  public var description: String {
    String(unsafeUninitializedCapacity: 13) { text in
      for place in 0..<13 { text[place] = alphabet[Int(number >> (60 - 5 * place) & 31)] }
      return 13
    }
  }
}

extension ID: Codable {
  public init(from decoder: any Decoder) throws {
    guard let id = Self(try String(from: decoder)) else { throw Refusal.notFound }
    self = id
  }

  public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
