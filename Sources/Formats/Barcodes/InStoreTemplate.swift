/// The layout of a barcode that a shop's scale prints, with an item's number and its weight or price.
///
/// A pattern has a sign for each of the 13 digits of an EAN-13, or the 12 of a UPC-A, as in `28IIIIIWWWWWC`:
///
/// - digits, which a label must start with;
/// - `I`, the item's number;
/// - `W`, the weight in grams, or `P`, the price in minor units. With a point, as in `WW.WW` or `PPPP.`, they are
///   kilograms or whole units of money;
/// - `V`, GS1's verifier of a weight or price of four or five digits;
/// - `X`, a digit that is not read;
/// - `C`, the check digit, last.
public struct InStoreTemplate: Hashable, Sendable, CustomStringConvertible {
  /// What a label says.
  public struct Reading: Hashable, Sendable {
    /// As printed, with its leading zeros.
    public let item: String
    public let grams: Int?
    /// In minor units.
    public let price: Int64?
    /// The barcodes under which a catalogue may list the item, the likeliest first: the label with zeros for its
    /// weight or price, then its first digits up to the item's last.
    public let catalogCodes: [String]
  }

  /// The pattern in capitals, without spaces.
  public let description: String
  /// The digits that its labels start with, as an EAN-13 has them.
  public let prefix: String
  /// Whether its labels hold a weight, and not a price.
  public let holdsWeight: Bool

  /// Thirteen, as a UPC-A is an EAN-13 that starts with zero.
  private let signs: [Character]
  private let item: Range<Int>
  private let measure: Range<Int>
  private let decimals: Int?

  /// Takes small letters and spaces too.
  public init(_ pattern: String) throws(TemplateError) {
    guard pattern.utf8.count <= 64 else { throw .wrongLength }
    let written = Array(pattern.uppercased().filter { !$0.isWhitespace })
    if let stranger = written.first(where: { !"0123456789IWPVXC.".contains($0) }) { throw .unknownSign(stranger) }
    let bare = written.filter { $0 != "." }
    guard bare.count == 12 || bare.count == 13 else { throw .wrongLength }
    let signs = bare.count == 12 ? ["0"] + bare : bare
    guard signs.firstIndex(of: "C") == 12 else { throw .misplacedCheckDigit }
    let prefix = String(signs.prefix(while: \.isNumber))
    guard ["2", "02", "04"].contains(where: prefix.hasPrefix), !signs[prefix.count...].contains(where: \.isNumber)
    else { throw .wrongPrefix }
    guard let item = signs.onlyRun(of: "I") else { throw .noItem }
    let holdsWeight = signs.contains("W")
    let letter: Character = holdsWeight ? "W" : "P"
    guard let measure = signs.onlyRun(of: letter), holdsWeight != signs.contains("P") else { throw .noMeasure }
    let verifiers = signs.count { $0 == "V" }
    guard verifiers == 0 || (verifiers == 1 && (4...5).contains(measure.count)) else { throw .misplacedVerifier }

    var decimals: Int?
    if let point = written.firstIndex(of: ".") {
      let following = written[(point + 1)...].prefix { $0 == letter }.count
      guard written.count == bare.count + 1, following > 0 || written[..<point].last == letter else {
        throw .misplacedPoint
      }
      decimals = following
    }
    (description, self.prefix, self.holdsWeight) = (String(written), prefix, holdsWeight)
    (self.signs, self.item, self.measure, self.decimals) = (signs, item, measure, decimals)
  }

  /// Nil unless the label has this layout, right check digits, and a weight or price above zero.
  ///
  /// `minorDigits` are the decimal places of the shop's currency.
  public func read(_ label: String, minorDigits: Int = 2) -> Reading? {
    guard let digits = fitted(label), GTIN(label) != nil, let value = Int64(String(digits[measure])) else { return nil }
    if let place = signs.firstIndex(of: "V"),
      digits[place].wholeNumberValue != PriceVerifier.digit(for: String(digits[measure]))
    {
      return nil
    }
    let wanted = holdsWeight ? 3 : minorDigits
    guard let amount = ScaledNumber(units: value, decimals: decimals ?? wanted).rounded(toDecimals: wanted), amount > 0
    else { return nil }
    return Reading(
      item: String(digits[item]), grams: holdsWeight ? Int(amount) : nil, price: holdsWeight ? nil : amount,
      catalogCodes: catalogCodes(for: digits))
  }

  /// Whether a catalogue's barcode has this layout with zeros for the weight or price. Its check digit may be
  /// anything, since many tills write a zero there too.
  public func isBlank(_ barcode: String) -> Bool { fitted(barcode)?[measure].allSatisfy { $0 == "0" } ?? false }

  /// Whether a barcode has the length and first digits of this template's labels.
  public func fits(_ barcode: String) -> Bool {
    // Nearly every barcode is an EAN-13 with another first digit.
    if barcode.utf8.count == 13, barcode.utf8.first != prefix.utf8.first { return false }
    return (12...14).contains(barcode.utf8.count) && barcode.isDigits && barcode.paddedTo14.hasPrefix("0" + prefix)
  }

  private func fitted(_ code: String) -> [Character]? { fits(code) ? Array(code.paddedTo14.dropFirst()) : nil }

  private func catalogCodes(for digits: [Character]) -> [String] {
    func emptying(_ letters: String) -> String {
      String(
        (0..<12).map { letters.contains(signs[$0]) && ($0 >= item.upperBound || signs[$0] != "X") ? "0" : digits[$0] })
    }
    let whole = [emptying("WPVX"), emptying("WPV")].flatMap { [$0 + String(GTIN.checkDigit(for: $0) ?? 0), $0 + "0"] }
    let start = item.upperBound <= measure.lowerBound ? [String(digits[..<item.upperBound])] : []
    var seen: Set<String> = []
    return (whole + start).filter { seen.insert($0).inserted }
  }
}

extension Collection<InStoreTemplate> {
  /// Of the templates that fit a barcode, the one with the most first digits.
  @inlinable
  public func best(for barcode: String) -> InStoreTemplate? {
    filter { $0.fits(barcode) }.max { $0.prefix.count < $1.prefix.count }
  }
}

extension [Character] {
  /// Where a sign stands, if it does and all of its kind are together.
  fileprivate func onlyRun(of sign: Character) -> Range<Int>? {
    guard let first = firstIndex(of: sign), let last = lastIndex(of: sign) else { return nil }
    return self[first...last].allSatisfy { $0 == sign } ? first..<last + 1 : nil
  }
}
