import Accounts
import KorzoAPI
import Store
import Web

func creditKind(in tx: borrowing Transaction) -> Phrase {
  tx.installation.charter.hasTestMoney ? t("With test money") : t("With cash paid in")
}

func creditPage(_ request: PageRequest, _: Operator, in tx: borrowing Transaction) -> Page {
  let form = request.form("/office/credit")
  let isTestMoney = tx.installation.charter.hasTestMoney
  return Page(office: t("Credit a wallet")) {
    if isTestMoney {
      callout(.plain, t("This adds test money, which is worth nothing."))
    } else {
      callout(.warning, t("This adds real money. Credit only cash that was paid in to you."))
    }
    form("", .confirm(t("Credit this wallet? It cannot be undone."))) {
      form.field("to", t("Their e-mail address or mobile number"), .contact, value: request["to"])
      form.field("amount", t("Amount"), .amount)
      form.field("note", t("Note"), .text(longest: 140), isOptional: true)
      submit(isTestMoney ? t("Credit test money") : t("Credit cash paid in"))
    }
  }
}
