import KorzoAPI
import Store

/// One movement of money. It is never changed; a mistake is mended by another posting.
package struct Posting: Record, Sendable {
  /// What money moves for, such as the purchase with this id.
  package struct Purpose: Sendable {
    package let kind: String
    package let subject: ID<Purpose>

    package init(kind: String, subject: ID<Purpose>) {
      self.kind = kind
      self.subject = subject
    }
  }

  package let id: ID<Movement>
  package let at: Timestamp
  package let source: Account
  package let destination: Account
  package let amount: Money
  package let purpose: Purpose

  package static let columns: SQL = "id, at, source, destination, amount, kind, subject"

  package init(_ row: inout Row) throws {
    (id, at, source, destination, amount) = try (row.next(), row.next(), row.next(), row.next(), row.next())
    purpose = try Purpose(kind: row.next(), subject: row.next())
  }
}

extension Ledger {
  /// Far below where a sum could overflow, and exact in any program that reads JSON numbers as doubles.
  private static let largestBalance: Int64 = 1_000_000_000_000_000

  /// Moves money, or refuses when the source cannot cover it. A wallet opens when it first receives.
  ///
  /// - Returns: Whether the destination has a debt, which the caller then has it repay.
  @discardableResult
  package static func post(
    _ amount: Money, from source: Account, to destination: Account, for purpose: Posting.Purpose,
    in tx: borrowing Transaction
  ) throws -> Bool {
    try requirePostable(amount, in: tx)
    if source.isWallet {
      let isCovered = try tx.changesOneRow(
        "UPDATE wallets SET balance = balance - \(amount) WHERE account = \(source) AND balance - held >= \(amount)")
      guard isCovered else { throw try shortfall(of: source, in: tx) }
    }
    let destinationOwes = try destination.isWallet && credit(amount, to: destination, in: tx)
    try tx.run(
      """
      INSERT INTO postings (\(Posting.columns))
      VALUES (\(tx.newID() as ID<Movement>), \(tx.now), \(source), \(destination), \(amount), \(purpose.kind), \(purpose.subject))
      """)
    return destinationOwes
  }

  /// Returns whether the wallet has a debt.
  private static func credit(_ amount: Money, to wallet: Account, in tx: borrowing Transaction) throws -> Bool {
    let room = largestBalance - amount.amount
    // Nearly every wallet owes nothing, and SQLite makes a table for each RETURNING.
    let isCredited = try tx.changesOneRow(
      """
      INSERT INTO wallets (account, balance, held) VALUES (\(wallet), \(amount), 0)
      ON CONFLICT (account) DO UPDATE SET balance = wallets.balance + excluded.balance
      WHERE wallets.debt = 0 AND wallets.balance <= \(room)
      """)
    if isCredited { return false }
    let debt = try tx.first(
      Int64.self,
      """
      UPDATE wallets SET balance = balance + \(amount) WHERE account = \(wallet) AND balance <= \(room) RETURNING debt
      """)
    guard let debt else { throw Refusal(.limitReached, t("The receiving wallet is full.")) }
    return debt > 0
  }

  package static func wallet(of account: Account, in tx: borrowing Transaction) throws -> Wallet {
    let empty = tx.installation.money(0)
    return try tx.first("SELECT balance - held, held, nullif(debt, 0) FROM wallets WHERE account = \(account)") {
      var wallet = try Wallet(available: $0.next(), held: $0.next())
      wallet.debt = try $0.next()
      return wallet
    } ?? Wallet(available: empty, held: empty)
  }

  /// It adds up all of the account's postings, so it is for reports.
  package static func balance(ofHouse account: Account, in tx: borrowing Transaction) throws -> Money {
    try tx.one(
      Money.self,
      """
      SELECT (SELECT coalesce(sum(amount), 0) FROM postings WHERE destination = \(account))
        - (SELECT coalesce(sum(amount), 0) FROM postings WHERE source = \(account))
      """)
  }

  /// Refuses as `post` would, without moving anything.
  package static func require(_ amount: Money, availableTo account: Account, in tx: borrowing Transaction) throws {
    guard try wallet(of: account, in: tx).available.minus(amount).amount >= 0 else {
      throw try shortfall(of: account, in: tx)
    }
  }

  /// An account's postings, newest first.
  package static func postings(
    of account: Account, before cursor: ID<Movement>, count: Int, in tx: borrowing Transaction
  ) throws -> [Posting] {
    let sides = try (["source", "destination"] as [SQL]).flatMap { side in
      try tx.all(
        Posting.self,
        "SELECT \(Posting.columns) FROM postings WHERE \(side) = \(account) AND id < \(cursor) ORDER BY id DESC LIMIT \(count)"
      )
    }
    return Array(sides.sorted { $0.id > $1.id }.prefix(count))
  }

  static func requirePostable(_ amount: Money, in tx: borrowing Transaction) throws {
    guard amount.currency == tx.installation.currency, (1...largestBalance).contains(amount.amount) else {
      throw Refusal(.invalid, t("This amount cannot be paid."))
    }
  }

  static func shortfall(of account: Account, in tx: borrowing Transaction) throws -> Refusal {
    let wallet = try wallet(of: account, in: tx)
    return wallet.debt.map(Refusal.inDebt)
      ?? Refusal(.insufficientFunds, t("There is not enough money in the wallet. Available: \(wallet.available)."))
  }
}
