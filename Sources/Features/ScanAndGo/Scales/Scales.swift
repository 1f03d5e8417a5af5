import Barcodes
import KorzoAPI
import Runtime
import Store
import Web

/// What a label with a weight or a price says.
struct ScaleLabel {
  /// The stored codes to try, in order.
  let keys: [String]
  /// Those of `keys` that only goods from a scale have. Any product might have one of the others.
  let ownKeys: [String]
  let grams: Int?
  let price: Int64?
  /// The item's number as printed.
  let item: String
  /// What to give a product so that all its labels find it.
  let barcode: String
  /// Nil for a GS1 code.
  let template: InStoreTemplate?
}

/// Reads the labels of a shop's scales, and GS1 codes with a weight or price.
///
/// A shop starts with no templates, since the same digits are a weight in one shop and a price in the next.
struct Scales {
  let templates: [InStoreTemplate]

  /// Two-digit years are then those of this century.
  private static let midCentury = 2049

  func read(_ scanned: String, in currency: Currency = .eur) -> ScaleLabel? {
    let digits = Self.digits(of: scanned)
    guard let template = templates.best(for: digits) else { return Self.readGS1(scanned, in: currency) }
    guard let reading = template.read(digits, minorDigits: currency.minorDigits) else { return nil }
    let short = String(reading.item.drop { $0 == "0" })
    let numbers = short == reading.item || short.isEmpty ? [reading.item] : [reading.item, short]
    let own = reading.catalogCodes.map(ProductCode.key)
    return ScaleLabel(
      keys: own + numbers.map(ProductCode.key) + numbers.map(Shelf.code(forSKU:)), ownKeys: own,
      grams: reading.grams, price: reading.price, item: reading.item, barcode: reading.catalogCodes[0],
      template: template)
  }

  /// Whether a catalogue's barcode is a label with an empty weight or price.
  func weighs(_ barcode: String) -> Bool { templates.best(for: barcode)?.isBlank(barcode) ?? false }

  /// - Parameter barcodes: One on a line.
  func weighsAny(of barcodes: String) -> Bool {
    !templates.isEmpty && barcodes.utf8.split(separator: 10).contains { weighs(String(Substring($0))) }
  }

  /// What to give a product so that this scan finds it, and those of its other weights and batches too.
  func barcode(for scanned: String) -> String {
    guard scanned.utf8.count <= Shelf.longestCode else { return scanned }
    return read(scanned)?.barcode ?? (GTIN(digitalLink: scanned) ?? GTIN(elementString: scanned))?.printed ?? scanned
  }

  /// The last day on which the goods may be used, if the code tells.
  static func expiry(of scanned: String) -> LocalDay? {
    guard scanned.utf8.count > 14, let date = (try? GS1Message(scanned))?.expiry(nearYear: midCentury) else {
      return nil
    }
    return try? LocalDay(typed: date.description)
  }

  /// People copy the digits under the bars with their gaps.
  static func digits(of typed: String) -> String { typed.filter { !$0.isWhitespace && $0 != "-" } }

  private static func readGS1(_ scanned: String, in currency: Currency) -> ScaleLabel? {
    guard scanned.utf8.count > 14, let message = try? GS1Message(scanned), let gtin = message.gtin else { return nil }
    let inEuros = message.priceInCurrency.flatMap { $0.currency == "978" && currency == .eur ? $0.amount : nil }
    let price = (message.price ?? inEuros)?.rounded(toDecimals: currency.minorDigits).flatMap { $0 > 0 ? $0 : nil }
    let grams = message.grams.flatMap { $0 > 0 ? $0 : nil }
    guard grams != nil || price != nil else { return nil }
    return ScaleLabel(
      keys: ProductCode.keys(forScanned: gtin.digits14), ownKeys: [], grams: grams, price: price, item: gtin.printed,
      barcode: gtin.printed, template: nil)
  }
}

extension Scales {
  /// Every scan needs its shop's templates, and reading them takes as long as finding the product.
  private static let known = Memo { $0.split(separator: " ").compactMap { try? InStoreTemplate(String($0)) } }

  /// - Parameter stored: The shop's cell of `scale_templates.patterns`.
  init(stored: String?) { templates = (try? Self.known.value(for: stored ?? "")) ?? [] }

  init(of shop: ID<Shop>, in tx: borrowing Transaction) throws {
    self.init(stored: try tx.first(String.self, "SELECT patterns FROM scale_templates WHERE shop = \(shop)"))
  }
}

extension Shelf {
  /// Anyone can type a label, so it must not put a price or weight of its own on goods that are sold by the piece.
  func item(on label: ScaleLabel, in tx: borrowing Transaction) throws -> Item? {
    for key in label.keys {
      guard let item = try item(withStoredCode: key, in: tx) else { continue }
      if item.product.isWeighed == true || label.ownKeys.contains(key) { return item }
    }
    return nil
  }
}

let createScaleTemplates = Migration(
  "scales.1", "CREATE TABLE scale_templates (shop {int} PRIMARY KEY, patterns {text} NOT NULL) {strict};")
