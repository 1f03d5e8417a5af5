/// One step of the schema. Once released, its name and text never change.
///
/// `{int}` and `{text}` are the column types. A table ends in `{strict}` when its key is one integer, else `{keyed}`.
package struct Migration: Sendable {
  let name: String
  /// Tables in which the database itself refuses to change or delete a row.
  let appendOnly: [String]
  private let text: String

  package init(_ name: String, appendOnly: [String] = [], _ text: StaticString) {
    self.name = name
    self.appendOnly = appendOnly
    self.text = text.description
  }

  /// By bytes, since `replacing` is slow and a new database has every migration.
  func text(replacing tokens: [String: String]) -> String {
    let pieces = text.utf8.split(separator: UInt8(ascii: "{"), omittingEmptySubsequences: false)
    return pieces.dropFirst().reduce(into: String(Substring(pieces[0]))) { text, piece in
      let name = piece.prefix { $0 != UInt8(ascii: "}") }
      let word = tokens["{\(Substring(name))}"]
      text += word ?? "{"
      text += Substring(word == nil ? piece : piece[name.endIndex...].dropFirst())
    }
  }
}
