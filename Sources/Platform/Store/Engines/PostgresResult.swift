import CPostgres

/// Reads what libpq returned for one statement, which its caller still owns.
struct PostgresResult {
  /// `int8`, `int2`, `int4`, and `numeric`, which is what `sum` gives.
  private static let integers: Set<Oid> = [20, 21, 23, 1700]

  private let result: OpaquePointer

  init(_ result: OpaquePointer) { self.result = result }

  /// How many rows were found or changed.
  var count: Int { Int(String(cString: PQcmdTuples(result))) ?? 0 }

  var rows: [[StoredValue]] {
    (0..<PQntuples(result)).map { row in
      (0..<PQnfields(result)).map { column -> StoredValue in
        guard PQgetisnull(result, row, column) == 0 else { return .null }
        let text = String(cString: PQgetvalue(result, row, column))
        return Self.integers.contains(PQftype(result, column))
          ? Int64(text).map { .integer($0) } ?? .text(text) : .text(text)
      }
    }
  }
}
