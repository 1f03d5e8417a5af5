import Approvals
import KorzoAPI
import Payments
import Shops
import Store
import Web

/// Earnings, and paying them out to a bank. It is listed after the back office, which it adds to only if that is on.
package let payouts = Feature(
  "payouts", migrations: [createPayouts, indexVerification],
  subjects: [
    Payout.self, NewPayoutAccount.self, PayeeVerification.self, NewPayingAccount.self, PayoutReturn.self,
    PayoutRecords.self,
  ]
) { app in
  app.earners()
  if app.routes.contains(where: { $0.path == "/office" }) {
    app.payees()
    app.batches()
  }
}

extension App {
  fileprivate mutating func earners() {
    serve(.earnings) { _, member, tx in try earnings(of: member, in: tx) }
    serve(.shopEarnings) { _, owner, tx in try earnings(of: owner, in: tx) }
    serve(
      .setPayoutAccount,
      inSteps: { try await setPayoutAccount(holder: $0.holder, iban: $0.iban, password: $0.password, $1) })
    serve(
      .setShopPayoutAccount,
      inSteps: { try await setPayoutAccount(holder: $0.holder, iban: $0.iban, password: $0.password, $1) })
    serve(.askForPayout) { form, member, tx in try askForPayout(of: form.amount, by: member, in: tx) }
    serve(.askForShopPayout) { form, owner, tx in try askForPayout(of: form.amount, by: owner, in: tx) }
    serve(.payouts) { paging, member, tx in try pastPayouts(of: member, after: paging.after, in: tx) }
    serve(.shopPayouts) { paging, owner, tx in try pastPayouts(of: owner, after: paging.after, in: tx) }
    serve(.payout, with: ownPayout)

    check("iban") { value, _ in _ = try BankAccount.iban(typed: value) }
    card(on: .wallet, order: 40, ownEarningsRow)
    card(on: .shopMenu, order: 55, shopEarningsRow)
    show(Payout.paymentKind, under: "/payouts")
    page("/payouts/{payout}", payoutPage)
    earningsPages(at: "/earnings", setting: .setPayoutAccount, asking: .askForPayout)
    earningsPages(at: "/shops/{shop}/earnings", setting: .setShopPayoutAccount, asking: .askForShopPayout)
  }

  /// A person's earnings and a shop's have the same pages.
  private mutating func earningsPages<Who: Earner, Details, Order>(
    at path: String, setting: Endpoint<Who, Details, Change>, asking: Endpoint<Who, Order, Payout>
  ) {
    let account: Screen<Who> = { try payoutAccountPage($0, for: $1, in: $2) }
    let ask: Screen<Who> = { try askPage($0, for: $1, in: $2) }
    page(path, { try earningsPage($0, for: $1, in: $2) } as Screen<Who>)
    page(path + "/account", account)
    form(setting, at: path + "/account", on: account, notice: t("Saved.")) { change, fields in
      let shop = Who.self == Owner.self ? fields["shop"].flatMap { ID<Shop>($0) } : nil
      return Redirect(to: change.approval, otherwise: .earnings(of: shop))
    }
    page(path + "/payout", ask)
    form(asking, at: path + "/payout", on: ask) { payout, _ in
      Redirect(to: payout.approval, otherwise: Payout.page(of: payout.id))
    }
  }

  fileprivate mutating func payees() {
    serve(.payoutPayees, with: payoutPayees)
    serve(.verifyPayee, with: verifyPayee)
    serve(.unverifyPayee, with: unverifyPayee)

    reserve("/office/payees", for: .money)
    card(on: .officeMoney, order: 41, for: .money, payeesRow)
    page("/office/payees", payeesPage)
    form(
      .verifyPayee, at: "/office/payees/{payee}/verification", on: payeesPage, notice: t("Saved."),
      then: toApproval(or: "/office/payees"))
    form(
      .unverifyPayee, at: "/office/payees/{payee}/withdrawal", on: payeesPage, notice: t("Saved."),
      thenOpen: "/office/payees")
  }

  fileprivate mutating func batches() {
    serve(.payingAccount) { _, _, tx in try PayingAccount.stored(in: tx).orNotFound() }
    serve(.setPayingAccount, with: setPayingAccount)
    serve(.waitingPayouts, with: waitingPayouts)
    serve(.makePayoutBatch, with: makeBatch)
    serve(.payoutBatches, with: payoutBatches)
    serve(.payoutBatch, with: batchContents)
    serve(.markBatchPaid, with: markBatchPaid)
    serve(.markBatchReturned, with: markBatchReturned)
    serve(.markPayoutPaid, with: markPayoutPaid)
    serve(.markPayoutReturned, with: markPayoutReturned)
    serve(.refusePayout, with: refusePayout)
    serve(.recordPayout, with: recordPayout)

    reserve("/office/payouts", "/office/payout-batches", "/office/paying-account", Link.bankPayouts.text, for: .money)
    card(on: .officeMoney, order: 42, for: .money, officePayoutsRow)
    page("/office/payouts", officePayoutsPage)
    page("/office/paying-account", payingAccountPage)
    form(
      .setPayingAccount, at: "/office/paying-account", on: payingAccountPage, notice: t("Saved."),
      then: toApproval(or: .officePayouts))

    page(Link.bankPayouts.text, recordPayoutPage)
    form(
      .recordPayout, at: Link.bankPayouts.text, on: recordPayoutPage, notice: t("The payout is recorded."),
      thenOpen: Link.bankPayouts.text)

    let batch = "/office/payout-batches/{batch}"
    page("/office/payout-batches", batchesPage)
    form(.makePayoutBatch, at: "/office/payout-batches", on: officePayoutsPage) { made, _ in Redirect(.batch(made.id)) }
    page(batch, batchPage)
    download(batch + "/file", batchFile)
    form(.markBatchPaid, at: batch + "/payment", on: batchPage, thenOpen: batch)
    form(.markBatchReturned, at: batch + "/return", on: batchPage) { change, fields in
      Redirect(to: change.approval, otherwise: "/office/payout-batches/\(fields["batch"] ?? "")")
    }

    let payout = "/office/payouts/{payout}"
    page(payout, officePayoutPage)
    form(.markPayoutPaid, at: payout + "/payment", on: officePayoutPage, thenOpen: payout)
    form(.refusePayout, at: payout + "/refusal", on: officePayoutPage, thenOpen: payout)
    form(.markPayoutReturned, at: payout + "/return", on: officePayoutPage) { change, fields in
      Redirect(to: change.approval, otherwise: "/office/payouts/\(fields["payout"] ?? "")")
    }
  }
}

extension Link {
  static let officePayouts: Link = "/office/payouts"

  /// Nil is the person's own.
  static func earnings(of shop: ID<Shop>?) -> Link { shop.map { "/shops/\($0)/earnings" } ?? "/earnings" }
  static func batch(_ id: ID<PayoutBatch>) -> Link { "/office/payout-batches/\(id)" }
}
