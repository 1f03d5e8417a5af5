import KorzoAPI
import Store

/// Something that the back office charts day by day.
package struct Measure: Sendable {
  package let name: String
  package let title: Phrase
  package let isMoney: Bool
  private let total: SQL

  /// - Parameter total: Selects one number, and ends in a condition to which the day's range of `id` is added.
  package init(_ name: String, _ title: Phrase, isMoney: Bool = false, _ total: SQL) {
    (self.name, self.title, self.isMoney, self.total) = (name, title, isMoney, total)
  }

  package func values(during spans: [Range<Timestamp>], in tx: borrowing Transaction) throws -> [Int64] {
    let totals = spans.map { span -> SQL in
      "(\(total) AND id >= \(ID<Measure>(firstAt: span.lowerBound)) AND id < \(ID<Measure>(firstAt: span.upperBound)))"
    }
    return try tx.first("SELECT \(SQL(joining: totals))") { row in try spans.map { _ in try row.next(Int64?.self) ?? 0 }
    }
    .orNotFound()
  }
}
