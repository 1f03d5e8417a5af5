import Foundation
import KorzoAPI

/// A statement whose interpolated values are bound, never pasted. It cannot be made from a `String`.
package struct SQL: Sendable, ExpressibleByStringInterpolation, StringInterpolationProtocol {
  private(set) var bytes: [UInt8] = []
  private(set) var values: [StoredValue] = []

  /// The text, with `?` for each value.
  var text: String { String(decoding: bytes, as: UTF8.self) }

  var onlyReads: Bool { bytes.count > 7 && bytes.withUnsafeBytes { memcmp($0.baseAddress!, "SELECT ", 7) == 0 } }

  package init(stringLiteral literal: StaticString) { appendLiteral(literal) }
  package init(stringInterpolation: SQL) { self = stringInterpolation }

  package init(literalCapacity: Int, interpolationCount: Int) {
    bytes.reserveCapacity(literalCapacity + 16 * interpolationCount + 64)  // Some are lists of columns.
    values.reserveCapacity(interpolationCount + 2)  // And some bind several values.
  }

  /// Several fragments with one between each two, such as the rows of an `INSERT`.
  package init(joining fragments: [SQL], with separator: StaticString = ", ") {
    bytes.reserveCapacity(fragments.reduce(0) { $0 + $1.bytes.count + separator.utf8CodeUnitCount })
    values.reserveCapacity(fragments.reduce(0) { $0 + $1.values.count })
    for (index, fragment) in fragments.enumerated() {
      if index > 0 { appendLiteral(separator) }
      appendInterpolation(fragment)
    }
  }

  /// A table or column of the program's own schema.
  init(identifier name: String) { bytes = Array("\"\(name.replacing("\"", with: "\"\""))\"".utf8) }

  package mutating func appendLiteral(_ literal: StaticString) { literal.withUTF8Buffer { bytes += $0 } }

  package mutating func appendInterpolation(_ value: some Bindable) { bind(value.stored) }

  @specialized(where Value == String)
  @specialized(where Value == Int)
  @specialized(where Value == Money)
  @specialized(where Value == Timestamp)
  package mutating func appendInterpolation<Value: Bindable>(_ value: Value?) { bind(value?.stored ?? .null) }

  package mutating func appendInterpolation(_ fragment: SQL) {
    // This does not retain the fragment, which is often a list of columns that all threads share.
    fragment.bytes.withUnsafeBufferPointer { bytes += $0 }
    if !fragment.values.isEmpty { values += fragment.values }
  }

  /// A parenthesised list for `IN`. An empty one matches nothing.
  package mutating func appendInterpolation(list: some Collection<some Bindable>) {
    appendInterpolation(list: Array(list))
  }

  /// Across modules, an array is read many times faster than any collection.
  package mutating func appendInterpolation(list: [some Bindable]) {
    var isFirst = true
    for value in list {
      appendLiteral(isFirst ? "(" : ", ")
      bind(value.stored)
      isFirst = false
    }
    appendLiteral(isFirst ? "(NULL)" : ")")
  }

  /// Cheaper to hash than the whole text.
  struct Key: Hashable {
    let bytes: [UInt8]

    func hash(into hasher: inout Hasher) {
      hasher.combine(bytes.count)
      bytes.withUnsafeBytes { hasher.combine(bytes: UnsafeRawBufferPointer(rebasing: $0.suffix(16))) }
    }

    static func == (left: Key, right: Key) -> Bool {
      left.bytes.count == right.bytes.count && memcmp(left.bytes, right.bytes, left.bytes.count) == 0
    }
  }

  private mutating func bind(_ value: StoredValue) {
    bytes.append(UInt8(ascii: "?"))
    values.append(value)
  }
}
