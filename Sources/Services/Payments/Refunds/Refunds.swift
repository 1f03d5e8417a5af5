import Accounts
import Approvals
import CardProviders
import KorzoAPI
import Ledger
import Notifications
import Store
import Web

enum Refunds {
  private static let mostOfOnePayment = 50

  /// Shares are rounded on the running total, so a payment refunded in any number of parts gives back exactly its fee.
  private static func shareOfFee(
    for amount: Int64, of payment: PaymentRecord, after before: Int64, feeReturned: Int64
  ) -> Int64 {
    let whole = payment.amount.amount
    guard payment.escrow == nil else {
      // What was refunded from escrow bore no fee, so the fee that is kept is spread over what is left.
      let kept = payment.fee - feeReturned
      return kept * amount / max(1, amount, whole - before)
    }
    let total = payment.fee * min(whole, before + amount) / whole
    return max(0, total - feeReturned)
  }

  /// Counts a refund against its payment, and gives the payee the fee's share of it.
  static func reserve(_ amount: Money, of payment: PaymentRecord, in tx: borrowing Transaction) throws -> RefundRecord {
    let returned = try Returned(of: payment, in: tx)
    let fee = shareOfFee(
      for: amount.amount, of: payment, after: returned.refunded.amount, feeReturned: returned.fee.amount)
    let id: ID<Refund> = tx.newID()
    try tx.run(
      "UPDATE payments SET refunded = refunded + \(amount), fee_returned = fee_returned + \(fee) WHERE id = \(payment.id)"
    )
    try tx.run(
      """
      INSERT INTO refunds (id, payment, at, amount, fee, status)
      VALUES (\(id), \(payment.id), \(tx.now), \(amount), \(fee), \(Refund.Status.approval))
      """)
    let refund = try RefundRecord(id, in: tx)
    if fee > 0 {
      try Ledger.post(refund.fee, from: .house(.fees), to: payment.payee, for: refund.purpose("fee"), in: tx)
    }
    return refund
  }

  /// Nil asks for all that is left.
  static func checked(_ amount: Money?, of payment: PaymentRecord, in tx: borrowing Transaction) throws -> Money {
    let left = try Returned(of: payment, in: tx).refundable
    guard left.amount > 0 else { throw Refusal(.limitReached, t("Nothing is left to refund.")) }
    if let payer = try Approvals.keeper(of: payment.payer, in: tx), try Accounts.isErased(payer, in: tx),
      try Charge.find(payment.id, in: tx) == nil
    {
      throw Refusal(.limitReached, t("The payer has deleted their account, so a refund would reach nobody."))
    }
    guard let amount, amount != left else { return left }
    try Checks.run { $0.amount(amount, "amount", in: tx.installation.currency) }
    guard amount.amount < left.amount else {
      throw Refusal(.limitReached, at: "amount", t("The most that can be refunded is \(left)."))
    }
    guard try RefundRecord.all(where: "payment = \(payment.id)", in: tx).count < mostOfOnePayment else {
      throw Refusal(
        .limitReached, at: "amount", t("This payment has so many refunds that only all the rest can follow."))
    }
    return amount
  }

  /// A refund that Korzo itself decides on. It asks nobody, and what the payee cannot cover becomes a debt.
  static func giveBack(_ amount: Money?, of payment: PaymentRecord, in tx: borrowing Transaction) throws {
    guard try amount != nil || Returned(of: payment, in: tx).refundable.amount > 0 else { return }
    let refund = try reserve(checked(amount, of: payment, in: tx), of: payment, in: tx)
    if payment.payer != payment.payee {
      try Ledger.collect(refund.amount, from: payment.holder, to: payment.payer, for: refund.purpose(), in: tx)
    }
    try deliver(refund, in: tx)
    try Ledger.repayDebt(of: payment.payee, in: tx)
  }

  /// The money is in the payer's wallet. If it came from a card, it goes on there.
  static func deliver(_ refund: RefundRecord, in tx: borrowing Transaction) throws {
    let payment = try PaymentRecord(refund.payment, in: tx)
    let charge = try Charge.find(payment.id, in: tx)
    try refund.set("status = \(charge == nil ? Refund.Status.done : .sending)", in: tx)
    if let charge {
      try Ledger.collect(
        refund.amount, from: payment.payer, to: charge.provider.account, for: refund.purpose(Cards.postingKind), in: tx)
      try tx.enqueue(SendRefund(refund: refund.id))
    }
    try Ledger.repayDebt(of: payment.payer, in: tx)
    try tell(
      payment.payer, t("You are refunded \(refund.amount)"),
      charge == nil ? t("It is in your wallet.") : t("It goes back to your card, which can take some days."), in: tx)
    try payment.subjectType(in: tx).refunded(for: payment, in: tx)
  }

  /// The payee has the money again, and gives back the fee's share, less what later refunds take over.
  static func undo(_ refund: RefundRecord, in tx: borrowing Transaction) throws {
    let payment = try PaymentRecord(refund.payment, in: tx)
    let owed = try refund.fee.amount - shareFeeAnew(without: refund, of: payment, in: tx)
    try tx.run(
      """
      UPDATE payments SET refunded = refunded - \(refund.amount), fee_returned = fee_returned - \(owed)
      WHERE id = \(payment.id)
      """)
    let (fee, purpose) = (tx.installation.money(abs(owed)), refund.purpose("fee"))
    if owed > 0 { try Ledger.collect(fee, from: payment.payee, to: .house(.fees), for: purpose, in: tx) }
    if owed < 0 { try Ledger.post(fee, from: .house(.fees), to: payment.payee, for: purpose, in: tx) }
    try refund.set("status = \(Refund.Status.cancelled)", in: tx)
  }

  /// Gives later refunds the shares that they would have had without this one, and returns what they gain. One made in
  /// the provider's dashboard may have found the fee used up.
  private static func shareFeeAnew(
    without refund: RefundRecord, of payment: PaymentRecord, in tx: borrowing Transaction
  ) throws -> Int64 {
    // One with no share may be from escrow, and so may those after it.
    guard refund.fee.amount > 0 || payment.escrow == nil else { return 0 }
    let later = try RefundRecord.all(
      where: "payment = \(payment.id) AND id > \(refund.id) AND status <> \(Refund.Status.cancelled)", in: tx)
    let returned = try Returned(of: payment, in: tx)
    var (before, feeReturned) = (returned.refunded.amount, returned.fee.amount)
    for counted in later + [refund] {
      before -= counted.amount.amount
      feeReturned -= counted.fee.amount
    }
    var gain: Int64 = 0
    for other in later {
      let share = shareOfFee(for: other.amount.amount, of: payment, after: before, feeReturned: feeReturned)
      try tx.run("UPDATE refunds SET fee = \(share) WHERE id = \(other.id)")
      before += other.amount.amount
      feeReturned += share
      gain += share - other.fee.amount
    }
    return gain
  }

  /// The payer has the money back by another way.
  static func returnToPayee(_ refund: RefundRecord, from provider: ProviderName, in tx: borrowing Transaction) throws {
    let payee = try PaymentRecord(refund.payment, in: tx).holder
    try Ledger.post(refund.amount, from: provider.account, to: payee, for: refund.purpose(), in: tx)
    try undo(refund, in: tx)
    try Ledger.repayDebt(of: payee, in: tx)
    try tell(
      payee, t("A refund of \(refund.amount) was not made"), t("The payer's bank has already taken that money back."),
      in: tx)
  }

  /// The card would not take it, so its owner's wallet does.
  static func divertToWallet(_ refund: RefundRecord, from provider: ProviderName, in tx: borrowing Transaction) throws {
    let payer = try PaymentRecord(refund.payment, in: tx).payer
    try Ledger.post(refund.amount, from: provider.account, to: payer, for: refund.purpose(Cards.postingKind), in: tx)
    try Ledger.repayDebt(of: payer, in: tx)
    try refund.set("status = \(Refund.Status.toWallet)", in: tx)
    try tell(
      payer, t("You are refunded \(refund.amount)"), t("Your card would not take it, so it is in your wallet."), in: tx)
  }

  static func tell(_ wallet: Account, _ title: Phrase, _ text: Phrase, in tx: borrowing Transaction) throws {
    guard let keeper = try Approvals.keeper(of: wallet, in: tx) else { return }
    let link: Link = if case .shop(let shop) = wallet { "/shops/\(shop)/wallet" } else { "/wallet" }
    try Notifications.notify(keeper, .money, title: title, text: text, link: link, in: tx)
  }
}

extension Payments {
  /// Gives a paid subject's money back to where it came from, with no approval. Nil gives all that is left.
  package static func refund<Subject: Payable>(
    _ amount: Money? = nil, of subject: ID<Subject>, in tx: borrowing Transaction
  ) throws {
    try Refunds.giveBack(amount, of: PaymentRecord(for: subject, in: tx), in: tx)
  }

  /// What the payer has been given back, or is on its way to them.
  package static func refunded(of payment: ID<Payment>, in tx: borrowing Transaction) throws -> Money {
    try refunded(of: [payment], in: tx)[payment] ?? tx.installation.money(0)
  }

  /// It leaves out a payment with no refund.
  package static func refunded(of payments: [ID<Payment>], in tx: borrowing Transaction) throws -> [ID<Payment>: Money]
  {
    let sums: [(ID<Payment>, Money)] = try tx.all(
      """
      SELECT payment, sum(amount) FROM refunds
      WHERE payment IN \(list: payments) AND status IN \(list: [Refund.Status.sending, .done, .toWallet]) GROUP BY payment
      """
    ) { try ($0.next(), $0.next()) }
    return Dictionary(uniqueKeysWithValues: sums)
  }
}
