import Foundation
import KorzoClient
import Store
import Testing
import Web

/// Operations that share a commit must not share their failures.
struct BatchTests {
  enum Mishap: CaseIterable {
    case refusesBeforeWriting, refusesAfterWriting, breaksAConstraint, breaksAConstraintLast, hidesTheBreach
  }

  private static let setup = Town.Setup(extraFeatures: [
    Feature(
      "marks",
      migrations: [
        Migration(
          "marks.1",
          """
          CREATE TABLE marks (id {int} PRIMARY KEY CHECK (id >= 0)) {strict};
          CREATE TABLE tags (name {text} PRIMARY KEY, mark {int} REFERENCES marks (id) ON DELETE CASCADE) {keyed};
          CREATE INDEX tags_by_mark ON tags (mark);
          """)
      ]
    ) { _ in }
  ])

  @Test(arguments: Mishap.allCases)
  func `one that fails leaves nothing, and the rest of its batch is kept`(mishap: Mishap) async throws {
    try await Town.run(Self.setup) { town in
      let store = town.store
      // The others gather while it holds the writer.
      async let holding: Void = store.write { _ in Thread.sleep(forTimeInterval: 0.05) }
      let (acknowledged, _) = try await race(30) { number in
        try? await store.write { tx in
          if number % 10 == 7 { try Self.suffer(mishap, marking: number, in: tx) }
          if number % 10 != 7 { try tx.run("INSERT INTO marks VALUES (\(number))") }
          return number
        }
      }
      try await holding

      let kept = try await store.read { try $0.all(Int.self, "SELECT id FROM marks WHERE id >= 0 ORDER BY id") }
      #expect(kept == (0..<30).filter { $0 % 10 != 7 })
      #expect(acknowledged.compactMap(\.self).sorted() == kept)
    }
  }

  @Test func `an attempt that is refused undoes only its own writes`() async throws {
    try await Town.run(Self.setup) { town in
      try await town.store.write { tx in
        try tx.run("INSERT INTO marks VALUES (1)")
        _ = try tx.attempt { try Self.suffer(.refusesAfterWriting, marking: 2, in: tx) }
        try tx.run("INSERT INTO marks VALUES (3)")
      }
      #expect(try await town.store.read { try $0.all(Int.self, "SELECT id FROM marks WHERE id >= 0") } == [1, 3])
    }
  }

  @Test func `a query that was expected sees each write that came before it is run`() async throws {
    try await Town.run(Self.setup) { town in
      let seen = try await town.store.write { tx in
        let count: SQL = "SELECT count(*) FROM marks WHERE id >= \(0)"
        var seen: [Int] = []
        for (mark, travelsFirst) in [(1, true), (2, false)] {
          try tx.expect(count)
          if travelsFirst { _ = try tx.exists("SELECT 1") }
          seen.append(try tx.one(Int.self, count))
          try tx.expect(count)
          if travelsFirst { _ = try tx.exists("SELECT 1") }
          try tx.run("INSERT INTO marks VALUES (\(mark))")
          seen.append(try tx.one(Int.self, count))
        }
        _ = try tx.attempt {
          try tx.run("INSERT INTO marks VALUES (3)")
          try tx.expect(count)
          _ = try tx.exists("SELECT 1")
          throw Refusal.notFound
        }
        return try seen + [tx.one(Int.self, count)]
      }
      #expect(seen == [0, 1, 1, 2, 2])
    }
  }

  @Test func `a query that is asked again sees what each kind of write has done since`() async throws {
    try await Town.run(Self.setup) { town in
      let seen = try await town.store.write { tx in
        let writes: [SQL] = [
          "INSERT INTO marks VALUES (1)", "INSERT INTO tags VALUES ('a', 1)",
          "UPDATE tags SET name = 'bb' WHERE name = 'a'",
          "INSERT INTO marks VALUES (4)", "INSERT INTO tags VALUES ('bb', 4) ON CONFLICT (name) DO UPDATE SET mark = 4",
          "DELETE FROM marks WHERE id = 4", "INSERT INTO tags VALUES ('c', 1)", "DELETE FROM tags WHERE name = 'c'",
        ]
        return try writes.map { write in
          try tx.run(write)
          return try tx.one(Int.self, "SELECT coalesce(sum(mark * length(name)), 0) FROM tags WHERE name > ''")
        }
      }
      #expect(seen == [0, 1, 2, 2, 8, 0, 1, 0])
    }
  }

  @Test func `texts that only Swift takes for equal are different questions`() async throws {
    try await Town.run(Self.setup) { town in
      let found = try await town.store.write { tx in
        try tx.run("INSERT INTO tags VALUES (\("\u{10d}"), NULL)")
        return try ["\u{10d}", "c\u{30c}"].map { try tx.exists("SELECT 1 FROM tags WHERE name = \($0)") }
      }
      #expect(found == [true, false])
    }
  }

  /// The last of a batch is the hard case, since its statement travels with the commit.
  @Test(arguments: [1, 30], [false, true])
  func `nothing that rests on a wrong presumption is kept or answered`(count: Int, rehearses: Bool) async throws {
    var setup = Self.setup
    setup.rehearses = rehearses
    try await Town.run(setup) { town in
      let store = town.store
      try await store.write { try $0.run("INSERT INTO tags VALUES ('a', NULL)") }
      @Sendable func mark(_ number: Int) async throws -> Int {
        try await store.write { tx in
          let name = number % 10 == 0 ? "absent" : "a"
          guard try tx.changesOneRow("UPDATE tags SET mark = NULL WHERE name = \(name)") else { return -1 }
          try tx.run("INSERT INTO marks VALUES (\(number))")
          return number
        }
      }
      // A statement's first use prepares it, which would check what waits.
      #expect(try await mark(101) == 101)
      async let holding: Void = store.write { _ in Thread.sleep(forTimeInterval: 0.05) }
      let (answers, _) = try await race(count) { try await mark($0) }
      try await holding
      let kept = try await store.read { try $0.all(Int.self, "SELECT id FROM marks WHERE id < 100 ORDER BY id") }
      #expect(kept == (0..<count).filter { $0 % 10 != 0 })
      #expect(answers.filter { $0 >= 0 }.sorted() == kept)

      let name = try await store.write {
        try $0.rare("SELECT name FROM tags WHERE name = 'a'") { try $0.next(String.self) }
      }
      #expect(name == "a")
    }
  }

  private static func suffer(_ mishap: Mishap, marking number: Int, in tx: borrowing Transaction) throws {
    if mishap != .refusesBeforeWriting { try tx.run("INSERT INTO marks VALUES (\(number))") }
    switch mishap {
    case .refusesBeforeWriting, .refusesAfterWriting: throw Refusal.notFound
    case .breaksAConstraint: _ = try tx.rowsChanged(by: "INSERT INTO marks VALUES (-1)")
    case .breaksAConstraintLast: try tx.run("INSERT INTO marks VALUES (-1)")
    case .hidesTheBreach: _ = try? tx.rowsChanged(by: "INSERT INTO marks VALUES (-1)")
    }
  }
}
