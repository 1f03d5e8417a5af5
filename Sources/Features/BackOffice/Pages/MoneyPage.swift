import Accounts
import Approvals
import KorzoAPI
import Payments
import Store
import Web

extension App {
  mutating func moneyPages() {
    card(on: .officeSetup, order: 10, for: .administration, moneyRow)
    page("/office/money", moneyPage)
    form(
      .saveMoneyRules, at: "/office/money", on: moneyPage, notice: t("Saved."), then: toApproval(or: "/office/money"))
  }
}

private func moneyRow(_: PageRequest, _: Operator, in tx: borrowing Transaction) -> HTML {
  row(.wallet, t("Money rules"), t("The fee, top-ups and transfers"), to: "/office/money")
}

private func moneyPage(_ request: PageRequest, _: Operator, in tx: borrowing Transaction) throws -> Page {
  let rules = try MoneyRules(in: tx)
  let form = request.form("/office/money")
  return Page(office: t("Money rules")) {
    form {
      titled(t("Your fee")) {
        p("hint") { t("It is taken from each payment that a shop earns. A refund gives its share back.") }
        form.field("feeRate", t("Share of the payment"), .percent, value: rules.feeRate)
        form.field("feeFixed", t("Fixed part"), .amountOrZero, value: rules.feeFixed)
      }
      titled(t("What people may do")) {
        callout(
          .warning,
          t(
            "Holding other people's money is regulated. Before you allow these with real money, find out whether you need a licence."
          ))
        form.checkbox("allowsTopUps", t("Top up a wallet by card"), isOn: rules.allowsTopUps)
        form.checkbox(
          "allowsTransfers", t("Send money to each other"), isOn: rules.allowsTransfers,
          hint: t("An owner can always move a shop's money to their own wallet."))
      }
      submit(t("Save"))
    }
  }
}
