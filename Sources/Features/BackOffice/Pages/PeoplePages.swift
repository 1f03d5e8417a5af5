import Accounts
import KorzoAPI
import Ledger
import Store
import Web

func peoplePage(_ request: PageRequest, _: Operator, in tx: borrowing Transaction) throws -> Page {
  let search = OfficeSearch(query: request["query"], after: request["after"])
  let entries = try PersonEntry.all(Accounts.find(search, in: tx), in: tx)
  let people = Listing(entries.map(\.user), pageSize: pageSize, cursor: \.id.description)
  let found: [HTML] = entries.prefix(pageSize).map { entry in
    let name = shownName(of: entry.user, isErased: entry.isErased)
    return row(.person, name, entry.contacts.first, to: "/office/people/\(entry.user.id)") {
      suspensionBadge(entry.suspension)
    }
  }
  return Page(office: t("People")) {
    searchResults(at: "/office/people", label: t("Name, e-mail or mobile"), search, next: people.next, found)
  }
}

func personPage(_ request: PageRequest, _ clerk: Operator, in tx: borrowing Transaction) throws -> Page {
  let file = try PersonFile(request.id("person"), in: tx)
  let (id, moderates) = (file.user.id, clerk.role.has(.moderation))
  let page: Link = "/office/people/\(id)"
  let wallet = try walletSection(file.wallet, of: .person(id), at: page, request, for: clerk, in: tx)
  let added = try request.cards(.officePerson, in: tx)
  return Page(office: shownName(of: file.user, isErased: file.isErased), back: "/office/people") {
    suspensionNote(file.suspension)
    if !file.contacts.isEmpty { rows { for contact in file.contacts { row(nil, contact) } } }
    if let role = file.role { facts([t("Role"): role.word]) }
    if moderates || !file.shops.isEmpty {
      rows {
        for shop in file.shops { row(.shop, shop.name, shop.address, to: "/office/shop-files/\(shop.id)") }
        added
        if moderates { row(.star, t("Ratings"), to: ("/office/ratings" as Link).adding("person", id.description)) }
      }
    }
    wallet
    if clerk.role.has(.money), let contact = file.contacts.first {
      rows { row(.cash, t("Credit a wallet"), to: ("/office/credit" as Link).adding("to", contact.description)) }
    }
    if moderates, file.role == nil, !file.isErased {
      let effect = t(
        "They are signed out and cannot sign in or pay. Their rides are cancelled. Their money stays theirs.")
      suspensionForms(file.suspension, at: page, effect: effect, request)
    }
  }
}

private func shownName(of user: User, isErased: Bool) -> Phrase {
  isErased ? t("A deleted account") : Phrase(.text(user.fullName))
}
