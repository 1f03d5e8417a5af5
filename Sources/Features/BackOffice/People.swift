import Accounts
import Approvals
import KorzoAPI
import Ledger
import Payments
import Shops
import Store
import Web

let longestReason = 200

extension PersonFile {
  init(_ id: ID<User>, in tx: borrowing Transaction) throws {
    self = try Self.all([id], in: tx).first.orNotFound()
  }

  fileprivate static func all(_ ids: [ID<User>], in tx: borrowing Transaction) throws -> [PersonFile] {
    let shops = try Shops.sellers(of: ids, in: tx)
    return try PersonEntry.all(ids, in: tx).map { entry in
      let wallet = try Ledger.wallet(of: .person(entry.user.id), in: tx)
      return PersonFile(
        user: entry.user, contacts: entry.contacts, role: entry.role, suspension: entry.suspension,
        isErased: entry.isErased, wallet: wallet, shops: shops[entry.user.id] ?? [])
    }
  }
}

func findPeople(_ search: OfficeSearch, _: Operator, in tx: borrowing Transaction) throws -> Listing<PersonFile> {
  let files = try PersonFile.all(Accounts.find(search, in: tx), in: tx)
  return Listing(files, pageSize: pageSize, cursor: \.user.id.description)
}

func personMovements(_ paging: PersonPaging, _: Operator, in tx: borrowing Transaction) throws -> Listing<Movement> {
  try history(of: .person(Accounts.user(paging.person, in: tx).id), after: paging.after, in: tx)
}

func suspendPerson(_ form: SuspendPerson, by clerk: Operator, in tx: borrowing Transaction) throws -> PersonFile {
  let file = try PersonFile(form.person, in: tx)
  let reason = try Checks.run { $0.line(form.reason, "reason", longest: longestReason) }
  guard file.role == nil else { throw Refusal(.notYet, t("This is an operator. Take their role away first.")) }
  guard file.suspension == nil, !file.isErased else { throw Refusal.isDoneAlready }
  try Accounts.setSuspension(of: form.person, for: reason, in: tx)
  try Audit.record("person.suspend", by: clerk.member.id, about: form.person, in: tx)
  return try PersonFile(form.person, in: tx)
}

func reinstatePerson(_ which: WhichPerson, by clerk: Operator, in tx: borrowing Transaction) throws -> PersonFile {
  guard let suspension = try PersonFile(which.person, in: tx).suspension else { throw Refusal.isDoneAlready }
  try Accounts.setSuspension(of: which.person, for: nil, in: tx)
  try Approvals.thaw(which.person, after: suspension, in: tx)
  try Audit.record("person.reinstate", by: clerk.member.id, about: which.person, in: tx)
  return try PersonFile(which.person, in: tx)
}

extension Refusal {
  static let isDoneAlready = Refusal(.tooLate, t("This has been done already."))
}
