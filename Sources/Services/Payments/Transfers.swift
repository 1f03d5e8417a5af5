import Accounts
import Approvals
import KorzoAPI
import Ledger
import Notifications
import Shops
import Store
import Web

extension Transfer: Payable {
  package static let paymentKind = "transfer"
  package static let operationTitle = t("Transfer")

  package static func page(of id: ID<Transfer>) -> Link { "/transfers/\(id)" }

  package static func moved(_ amount: Money, from payer: Account, to payee: Account, in tx: borrowing Transaction)
    throws
  {
    guard case .person(let payee) = payee else { return }
    let sender =
      if case .person(let person) = payer { try Accounts.user(person, in: tx).shortName } else {
        try Approvals.names(of: [payer], in: tx)[payer] ?? ""
      }
    try Notifications.notify(
      payee, .money, title: t("You received \(amount)"), text: t("From \(sender)"), link: "/wallet", in: tx)
  }

  package static func paid(_: ID<Transfer>, in tx: borrowing Transaction) {}

  package static func unpaid(_: ID<Transfer>, in tx: borrowing Transaction) {}

  package static func again(_ id: ID<Transfer>, by member: Member, in tx: borrowing Transaction) throws -> ID<Approval>?
  {
    let first = try PaymentRecord(for: id, in: tx)
    let payer = try Payer(of: first, being: member, in: tx)
    try requireTransfers(from: first.payer, to: first.payee, by: member, in: tx)
    return try Payments.begin(
      first.amount, from: payer, to: first.payee, for: tx.newID() as ID<Transfer>, note: first.note, in: tx
    ).approval
  }

  init(_ id: ID<Transfer>, _ state: PaymentState, of order: TransferOrder, to payee: User, at moment: Timestamp) {
    self.init(id: id, status: state.status, amount: order.amount, payee: payee.shortName, note: order.note, at: moment)
    approval = state.approval
  }
}

/// The details of a transfer or a credit, checked and tidied.
struct TransferOrder {
  static let longestNote = 140

  let contact: Contact
  let amount: Money
  let note: String?

  init(to: String, amount: Money, note: String?, in currency: Currency) throws {
    self.amount = amount
    (contact, self.note) = try Checks.run { checks in
      let contact = checks.contact(to, "to")
      checks.amount(amount, "amount", in: currency)
      return (contact, checks.optionalLine(note, "note", longest: Self.longestNote))
    }
  }

  /// Refuses what `wallet` could not send, whoever the payee is.
  func check(from wallet: Account, in tx: borrowing Transaction) throws {
    do { try Ledger.require(amount, availableTo: wallet, in: tx) } catch let refusal as Refusal {
      throw refusal.at("amount")
    }
  }
}

func sendMoney(_ form: SendMoney, by member: Member, in tx: borrowing Transaction) throws -> Outcome<Transfer> {
  let order = try TransferOrder(to: form.to, amount: form.amount, note: form.note, in: tx.installation.currency)
  return try send(order, from: Payer(member), by: member, in: tx)
}

func sendShopMoney(_ form: SendShopMoney, by owner: Owner, in tx: borrowing Transaction) throws -> Outcome<Transfer> {
  let order = try TransferOrder(to: form.to, amount: form.amount, note: form.note, in: tx.installation.currency)
  return try send(order, from: Payer(owner), by: owner.member, in: tx)
}

/// The money is checked before the payee, and a miss is counted, so that sending is no way round the lookup's throttle.
private func send(_ order: TransferOrder, from payer: Payer, by member: Member, in tx: borrowing Transaction) throws
  -> Outcome<Transfer>
{
  let wallet = payer.account
  try member.requireUnlocked()
  try Accounts.expectUser(withContact: order.contact, in: tx)
  try Accounts.expectUser(member.id, in: tx)
  try tx.expect(MoneyRules.query)
  try Approvals.expectReview(by: member, in: tx)
  try order.check(from: wallet, in: tx)
  try PayeeLookups.check(order.contact, by: member, in: tx)
  guard let payee = try Accounts.user(withContact: order.contact, in: tx) else {
    try PayeeLookups.count(order.contact, by: member, in: tx)
    return .failure(.unknownPayee)
  }
  guard wallet != .person(payee.id) else { throw Refusal.ownWallet }
  try requireTransfers(from: wallet, to: .person(payee.id), by: member, in: tx)
  let id: ID<Transfer> = tx.newID()
  let state = try Payments.begin(order.amount, from: payer, to: .person(payee.id), for: id, note: order.note, in: tx)
  return .success(
    Transfer(id, state, of: order, to: payee, at: tx.now))
}

/// An owner still draws a shop's money with transfers off. Anyone can register a shop and be paid there, which would
/// be a transfer or a top-up by another name, so with either off the shop must be verified.
private func requireTransfers(from source: Account, to payee: Account, by member: Member, in tx: borrowing Transaction)
  throws
{
  let rules = try MoneyRules(in: tx)
  if payee != .person(member.id) { try rules.requireTransfers() }
  if case .shop(let shop) = source, !(rules.allowsTransfers && rules.allowsTopUps), try !Shops.isVerified(shop, in: tx)
  {
    throw Refusal(.notVerified, t("This shop's money can be moved once the operator has verified the shop."))
  }
}

func transfer(_ which: WhichTransfer, by member: Member, in tx: borrowing Transaction) throws -> Transfer {
  let payment = try PaymentRecord(for: which.transfer, in: tx)
  _ = try Payer(of: payment, being: member, in: tx)
  try member.requireUnlocked()
  guard case .person(let payee) = payment.payee else { throw Refusal.notFound }
  var transfer = Transfer(
    id: which.transfer, status: payment.status, amount: payment.amount,
    payee: try Accounts.user(payee, in: tx).shortName,
    note: payment.note, at: payment.at)
  transfer.approval = payment.approval
  return transfer
}

extension Payer {
  /// Refuses with `notFound` unless the payment came from the member's wallet, or from a shop of theirs.
  fileprivate init(of payment: PaymentRecord, being member: Member, in tx: borrowing Transaction) throws {
    switch payment.payer {
    case .person(member.id): self.init(member)
    case .shop(let shop) where try Shops.role(of: member.id, in: shop, in: tx) == .owner:
      self.init(Owner(member: member, shop: shop))
    default: throw Refusal.notFound
    }
  }
}

extension Refusal {
  static let ownWallet = Refusal(
    .invalid, at: "to", t("This is your own wallet. Enter someone else's address or number."))
}
