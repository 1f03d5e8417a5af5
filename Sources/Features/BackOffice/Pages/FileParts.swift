import KorzoAPI
import Ledger
import Payments
import Store
import Web

// What the pages of a person and of a shop share.

func suspensionBadge(_ suspension: Suspension?) -> HTML {
  suspension == nil ? HTML() : badge(t("Under suspension"), .bad)
}

func suspensionNote(_ suspension: Suspension?) -> HTML {
  suspension.map { callout(.warning, t("Suspended since \($0.at): \($0.reason)")) } ?? HTML()
}

func walletSection(
  _ wallet: Wallet, of account: Account, at page: Link, _ request: PageRequest, for clerk: Operator,
  in tx: borrowing Transaction
) throws -> HTML {
  let movements = try history(
    of: account, after: request["after"], count: request["after"] == nil ? 10 : pageSize, in: tx)
  let lines = try officeMovementRows(movements.items, linking: clerk.role.has(.money), in: tx)
  return titled(t("Wallet")) {
    facts([
      t("Available"): wallet.available, t("Set aside"): wallet.held.amount > 0 ? wallet.held : nil,
      t("Debt"): wallet.debt,
    ])
    if !movements.items.isEmpty { lines }
    if clerk.role.has(.money), !movements.items.isEmpty { p("hint") { t("To refund a purchase, tap it.") } }
    moreLink(page, next: movements.next)
  }
}

/// - Parameter effect: What suspending does.
func suspensionForms(_ suspension: Suspension?, at page: Link, effect: Phrase, _ request: PageRequest) -> HTML {
  guard suspension == nil else { return request.form("\(page)/reinstatement")() { submit(t("End the suspension")) } }
  let form = request.form("\(page)/suspension")
  return titled(t("Suspension")) {
    form("card", .confirm(effect)) {
      p("hint") { effect }
      form.field("reason", t("The reason, which they are told"), .text(longest: longestReason))
      button("button danger") { t("Suspend now") }
    }
  }
}

func searchResults(at page: Link, label: Phrase, _ search: OfficeSearch, next: String?, _ found: [HTML]) -> HTML {
  HTML {
    searchForm(page, label: label, query: search.query)
    if found.isEmpty, (search.query ?? "").isEmpty {
      emptyState(.list, t("Nothing yet"), t("They show here once they register."))
    } else if found.isEmpty {
      emptyState(.search, t("Nothing found"), t("Try fewer letters."))
    } else {
      rows { for line in found { line } }
    }
    moreLink(page.adding("query", search.query), next: next)
  }
}
