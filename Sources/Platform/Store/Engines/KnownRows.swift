/// What the queries of one transaction have returned. It sees one moment, so only its own writes can change that.
struct KnownRows {
  typealias Rows = [[StoredValue]]

  /// What a statement touches, by its words alone. That holds since no view, trigger or foreign key carries an insert
  /// or an update to another table.
  enum Reach {
    /// Any of its words may be a table.
    case reads(Set<String>)
    case writes(table: String)
    case nothing
    case anything

    /// - Parameter cascades: Whether a delete from this table may change others.
    init(of sql: SQL, cascades: (String) throws -> Bool) throws {
      let words = sql.bytes.split(maxSplits: sql.onlyReads ? .max : 3, whereSeparator: Self.endsWord).map {
        String(decoding: $0, as: UTF8.self).lowercased()
      }
      self =
        switch words.first {
        case "select" where sql.onlyReads: .reads(Set(words))
        case "insert" where words.count > 2: .writes(table: words[2])
        case "update" where words.count > 1: .writes(table: words[1])
        case "delete" where words.count > 2: try cascades(words[2]) ? .anything : .writes(table: words[2])
        case "savepoint", "release": .nothing
        default: .anything
        }
    }

    private static func endsWord(_ byte: UInt8) -> Bool {
      !(48...57).contains(byte) && !(97...122).contains(byte | 32) && byte != UInt8(ascii: "_")
    }
  }

  /// A prepared query with its values. They are bytes, since Swift takes some different texts for equal.
  struct Question {
    let statement: String
    let words: Set<String>
    let values: [[UInt8]?]
  }

  private struct Answers {
    let words: Set<String>
    /// Nil until the rows have come.
    var byValues: [[[UInt8]?]: Rows?] = [:]
  }

  private static let mostRows = 32
  private static let mostForOneStatement = 256

  private var answers: [String: Answers] = [:]

  func rows(for question: Question) -> Rows? { answers[question.statement]?.byValues[question.values] ?? nil }

  /// Notes that it is on its way. False if it was already, or has been answered.
  mutating func ask(_ question: Question) -> Bool {
    guard answers[question.statement]?.byValues[question.values] == nil else { return false }
    if answers[question.statement]?.byValues.count == Self.mostForOneStatement { answers[question.statement] = nil }
    answers[question.statement, default: Answers(words: question.words)].byValues[question.values] = .some(nil)
    return true
  }

  /// They are not kept if a write that was sent after the question has outdated them.
  mutating func learn(_ result: PostgresResult, for question: Question) {
    guard answers[question.statement]?.byValues[question.values] != nil else { return }
    answers[question.statement]?.byValues[question.values] = result.count <= Self.mostRows ? .some(result.rows) : nil
  }

  mutating func forget(outdatedBy reach: Reach) {
    switch reach {
    case .reads, .nothing: break
    case .writes(let table): for (name, known) in answers where known.words.contains(table) { answers[name] = nil }
    case .anything: answers = [:]
    }
  }
}
