import Foundation
import KorzoAPI
import Store

/// Decodes an input from text fields, taking them as people type them, with JSON for whatever they do not give.
final class FieldDecoder: Decoder {
  let fields: [String: String]
  let file: Data?
  let isForm: Bool
  let currency: Currency
  let timeZone: TimeZone
  var json: (any Decoder)?
  /// The text that `json` reads.
  var jsonText: Data?

  init(fields: [String: String], file: Data?, isForm: Bool, currency: Currency, timeZone: TimeZone) {
    (self.fields, self.file, self.isForm, self.currency, self.timeZone) = (fields, file, isForm, currency, timeZone)
  }

  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  func container<Key>(keyedBy: Key.Type) throws -> KeyedDecodingContainer<Key> {
    KeyedDecodingContainer(try Container<Key>(source: self))
  }

  /// A class, since each copy of a generic struct looks its layout up.
  private final class Container<Key: CodingKey>: FlatContainer {
    let source: FieldDecoder
    let json: KeyedDecodingContainer<Key>?

    init(source: FieldDecoder) throws {
      self.source = source
      json = try source.json?.container(keyedBy: Key.self)
    }

    func contains(_ key: Key) -> Bool {
      source.fields[key.stringValue] != nil || json?.contains(key) == true || !source.items(of: key.stringValue).isEmpty
    }

    /// A field that was left empty is absent.
    func decodeNil(forKey key: Key) throws -> Bool {
      try source.fields[key.stringValue].map(\.trimmed.isEmpty) ?? json?.decodeNil(forKey: key)
        ?? source.items(of: key.stringValue).isEmpty
    }

    func decode<Value: Decodable>(_: Value.Type, forKey key: Key) throws -> Value {
      if let file = source.file, let attachment = Attachment(file) as? Value { return attachment }
      if Value.self == Attachment.self { throw Refusal(.invalid, at: key.stringValue, t("Choose a file.")) }
      if source.isForm, let ticked = try ticked(key.stringValue, as: Value.self) { return ticked }
      if let text = source.fields[key.stringValue] ?? (source.isForm ? "" : nil) { return try read(text, at: key) }
      guard let json else { throw Refusal(.invalid, at: key.stringValue, t("Fill this in.")) }
      if Value.self == ExactJSON.self, let text = source.jsonText,
        let exact = try ExactJSON(parsing: text)[key.stringValue] as? Value
      {
        return exact
      }
      do { return try json.decode(Value.self, forKey: key) } catch {
        throw error as? Refusal ?? Refusal(decoding: error, within: [key])
      }
    }

    /// A box that is not ticked is not sent.
    private func ticked<Value: Decodable>(_ name: String, as _: Value.Type) throws -> Value? {
      if Value.self == Bool.self { return source.fields[name] == nil ? false as? Value : nil }
      return try (Value.self as? any FormList.Type)?.init(named: name, in: source) as? Value
    }

    private func read<Value: Decodable>(_ text: String, at key: Key) throws -> Value {
      if let text = text as? Value { return text }
      let typed = String(text.trimmed)
      guard !typed.isEmpty else { throw Refusal(.invalid, at: key.stringValue, t("Fill this in.")) }
      let value: Any?
      do {
        switch Value.self {
        case let id as any PathID.Type: value = try id.init(typed).orNotFound()
        case is Money.Type: value = try Money(typed: typed, in: source.currency)
        case is Percent.Type: value = try Percent(typed: typed)
        case is Int.Type: value = Int(typed)
        case is Bool.Type: value = Bool(typed)
        case is Double.Type: value = Double(typed.replacing(",", with: ".")).flatMap { $0.isFinite ? $0 : nil }
        case is Timestamp.Type where source.isForm:
          value = try Timestamp(typed) ?? Timestamp(local: typed, in: source.timeZone)
        // Times and choices are strings in JSON too.
        default: value = try JSONDecoder().decode(Value.self, from: JSONEncoder().encode(typed))
        }
      } catch let refusal as Refusal where refusal.code == .invalid {
        throw refusal.at(key.stringValue)
      } catch is DecodingError {
        value = nil
      }
      guard let value = value as? Value else {
        throw Refusal(.invalid, at: key.stringValue, Refusal.expectation(of: Value.self))
      }
      return value
    }
  }
}

private protocol PathID: LosslessStringConvertible {}

extension ID: PathID {}

/// Messages are structs with synthesised decoding, which asks a decoder for nothing but fields by name.
struct NotAMessage: Error {}

extension Decoder where Self == FieldDecoder {
  func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw NotAMessage() }
  func singleValueContainer() throws -> any SingleValueDecodingContainer { throw NotAMessage() }
}

protocol FlatContainer: KeyedDecodingContainerProtocol {}

extension FlatContainer {
  var codingPath: [any CodingKey] { [] }
  var allKeys: [Key] { [] }

  func nestedContainer<Inner>(keyedBy: Inner.Type, forKey: Key) throws -> KeyedDecodingContainer<Inner> {
    throw NotAMessage()
  }
  func nestedUnkeyedContainer(forKey: Key) throws -> any UnkeyedDecodingContainer { throw NotAMessage() }
  func superDecoder() throws -> any Decoder { throw NotAMessage() }
  func superDecoder(forKey: Key) throws -> any Decoder { throw NotAMessage() }
}
