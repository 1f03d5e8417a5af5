import KorzoAPI

/// Percent-encoded text.
enum URLText {
  static func fields(in bytes: some Collection<UInt8>) throws(Refusal) -> [String: String] {
    var fields: [String: String] = [:]
    for pair in bytes.split(separator: UInt8(ascii: "&")) {
      let halves = pair.split(separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
      let name = try decode(halves[0], plusIsSpace: true)
      fields[name] = halves.count == 2 ? try decode(halves[1], plusIsSpace: true) : ""
    }
    return fields
  }

  static func segments(in path: ArraySlice<UInt8>) throws(Refusal) -> [String] {
    try path.withUnsafeBufferPointer { path throws(Refusal) in
      var (segments, start) = ([String](), 0)
      segments.reserveCapacity(8)
      for end in 0...path.count where end == path.count || path[end] == UInt8(ascii: "/") {
        defer { start = end + 1 }
        guard end > start else { continue }
        let segment = UnsafeBufferPointer(rebasing: path[start..<end])
        let isPlain = segment.allSatisfy { (1...127).contains($0) && $0 != UInt8(ascii: "%") }
        segments.append(isPlain ? String(decoding: segment, as: UTF8.self) : try decode(segment, plusIsSpace: false))
      }
      return segments
    }
  }

  private static func decode(_ encoded: some Collection<UInt8>, plusIsSpace: Bool) throws(Refusal) -> String {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(encoded.count)
    var rest = encoded.makeIterator()
    func hexDigit() -> Int? { rest.next().flatMap { Character(Unicode.Scalar($0)).hexDigitValue } }
    while let byte = rest.next() {
      if byte == UInt8(ascii: "%") {
        guard let high = hexDigit(), let low = hexDigit() else { throw .malformed }
        bytes.append(UInt8(high << 4 | low))
      } else {
        bytes.append(plusIsSpace && byte == UInt8(ascii: "+") ? 32 : byte)
      }
    }
    return try TextGuard.text(bytes)
  }
}
