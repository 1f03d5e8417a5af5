import KorzoAPI

/// What a header such as `Accept-Language` or `Accept-Encoding` names with a weight above zero, in lower case.
func wishes(in header: String?) -> [(name: String, weight: Double)] {
  guard let header else { return [] }
  return header[...].pieces(between: ",").prefix(20).compactMap { wish in
    let parts = wish.pieces(between: ";")
    let weight = parts.count > 1 ? Double(parts[1].trimmed.dropFirst(2)) ?? 0 : 1
    return weight > 0 ? (parts.first?.trimmed.lowercased() ?? "", weight) : nil
  }
}

extension Substring {
  /// `split` for a header, which is ASCII. Bytes are many times quicker to go through than characters.
  func pieces(between sign: Unicode.Scalar, maxSplits: Int = .max) -> [Substring] {
    utf8.split(separator: UInt8(ascii: sign), maxSplits: maxSplits).map { Substring($0) }
  }
}
