import Accounts
import Approvals
import KorzoAPI
import Payments
import Store
import Web

/// The operator's endpoints and pages. Operations that belong to a service are served here too, so that switching this
/// feature off closes them.
package let backOffice = Feature(
  "back-office", subjects: [ShopVerification.self, NewRole.self, NewOperatorPasskey.self]
) { app in
  app.serve(.waitingRegistrations, with: waitingRegistrations)
  app.serve(.admitRegistration, with: admitRegistration)
  app.serve(.makeResetLink) { wish, clerk, tx in
    try Approvals.requireOwnPhone(of: clerk, in: tx)
    return try makeResetLink(wish, by: clerk, in: tx)
  }
  app.serve(.creditWallet, with: creditWallet)
  app.serve(.auditLog) { paging, _, tx in try Audit.entries(after: paging.after, in: tx) }
  app.serve(.approvalRules) { _, _, tx in try ApprovalRules(in: tx) }
  app.serve(.euApprovalRules) { _, _, tx in try ApprovalRules(in: tx).withEUPreset(at: tx.installation) }
  app.serve(.previewApprovalRules, inSteps: previewApprovalRules)
  app.serve(.saveApprovalRules, with: saveApprovalRules)
  app.serve(.moneyRules) { _, _, tx in try MoneyRules(in: tx) }
  app.serve(.saveMoneyRules, with: saveMoneyRules)
  app.serve(.exemptionTotals, with: exemptionTotals)
  app.serve(.resetPhones, with: resetPhones)
  app.serve(.unfreezeWallet, with: unfreezeWallet)

  app.card(on: .home, order: 9, officeEntrance)
  app.card(on: .account, order: 90, officeEntrance)
  app.page("/office", officePage)

  app.page("/office/registrations", registrationsPage)
  app.form(
    .admitRegistration, at: "/office/registrations/{registration}/confirmation", on: registrationsPage,
    notice: t("The account is confirmed."), thenOpen: "/office/registrations")

  app.page("/office/reset-link", resetLinkPage)
  app.form(.makeResetLink, at: "/office/reset-link", on: resetLinkPage, showing: madeLinkPage)

  app.page("/office/credit", creditPage)
  app.form(.creditWallet, at: "/office/credit", on: creditPage, notice: t("The wallet is credited.")) { credit, _ in
    Redirect(to: credit.approval, otherwise: "/office/audit-log")
  }

  app.page("/office/approvals", approvalsPage)
  app.page("/office/approvals/rules", rulesPage)
  app.form(.previewApprovalRules, at: "/office/approvals/rules", on: rulesPage, showing: rulesPreviewPage)
  app.step("/office/approvals/rules/change", rulesPage)
  app.form(
    .saveApprovalRules, at: "/office/approvals/rules/save", on: rulesPage, notice: t("The rules are in force."),
    then: toApproval(or: "/office/approvals"))
  app.page("/office/approvals/reset", resetPhonesPage)
  app.form(.resetPhones, at: "/office/approvals/reset", on: resetPhonesPage, showing: resetBegunPage)
  app.page("/office/approvals/unfreeze", unfreezePage)
  app.form(
    .unfreezeWallet, at: "/office/approvals/unfreeze", on: unfreezePage, notice: t("The wallet is unfrozen."),
    thenOpen: "/office/approvals")
  app.shopVerification()

  app.page("/office/books", booksPage)
  app.moneyPages()
  app.page("/office/audit-log", auditLogPage)
  app.reserve("/office/audit-log", for: .any)
  app.reserve("/office/registrations", for: .moderation)
  app.reserve("/office/credit", "/office/credits", "/office/books", for: .money)

  app.people()
  app.shops()
  app.refunds()
  app.ratings()
  app.operators()
  app.jobs()
  app.choices()
  app.figures()
}

extension App {
  fileprivate mutating func people() {
    serve(.findPeople, with: findPeople)
    serve(.personFile) { which, _, tx in try PersonFile(which.person, in: tx) }
    serve(.personMovements, with: personMovements)
    serve(.suspendPerson, with: suspendPerson)
    serve(.reinstatePerson, with: reinstatePerson)

    let one = "/office/people/{person}"
    reserve("/office/people", for: .any)
    reserve(one + "/suspension", one + "/reinstatement", for: .moderation)
    page("/office/people", peoplePage)
    page(one, personPage)
    form(.suspendPerson, at: one + "/suspension", on: personPage, thenOpen: one)
    form(.reinstatePerson, at: one + "/reinstatement", on: personPage, thenOpen: one)
  }

  fileprivate mutating func shops() {
    serve(.findShops, with: findShops)
    serve(.shopFile) { which, _, tx in try ShopFile(which.shop, in: tx) }
    serve(.shopMovements, with: shopMovements)
    serve(.suspendShop, with: suspendShop)
    serve(.reinstateShop, with: reinstateShop)

    let one = "/office/shop-files/{shop}"
    reserve("/office/shop-files", for: .any)
    reserve(one + "/suspension", one + "/reinstatement", for: .moderation)
    page("/office/shop-files", shopFilesPage)
    page(one, shopFilePage)
    form(.suspendShop, at: one + "/suspension", on: shopFilePage, thenOpen: one)
    form(.reinstateShop, at: one + "/reinstatement", on: shopFilePage, thenOpen: one)
  }

  fileprivate mutating func refunds() {
    serve(.officePayment, with: officePayment)
    serve(.refundAsOperator, with: refundAsOperator)
    reserve("/office/payments", for: .money)
    page("/office/payments/{payment}", officePaymentPage)
    form(.refundAsOperator, at: "/office/payments/{payment}/refunds", on: officePaymentPage, notice: t("Refunded.")) {
      change, fields in Redirect(to: change.approval, otherwise: "/office/payments/\(fields["payment"] ?? "")")
    }
  }

  fileprivate mutating func ratings() {
    serve(.givenRatings, with: givenRatings)
    serve(.moderateRating, with: moderateRating)
    reserve("/office/ratings", for: .moderation)
    page("/office/ratings", ratingsPage)
    form(
      .moderateRating, at: "/office/ratings/{subject}/{person}/removal", on: ratingsPage, notice: t("Deleted."),
      thenOpen: "/office/ratings")
  }

  fileprivate mutating func operators() {
    serve(.operators) { _, _, tx in Listing(items: try Operators.all(in: tx)) }
    serve(.giveRole, with: giveRole)
    serve(.dismissOperator, with: dismissOperator)
    serve(.allowOperatorPasskey, with: allowOperatorPasskey)

    let list = "/office/operators"
    let onward = toApproval(or: "/office/operators")
    page(list, operatorsPage)
    form(.giveRole, at: list, on: operatorsPage, notice: t("Saved."), then: onward)
    form(.allowOperatorPasskey, at: list + "/{person}/passkey", on: operatorsPage, notice: t("Saved."), then: onward)
    form(.dismissOperator, at: list + "/{person}/dismissal", on: operatorsPage, notice: t("Saved."), thenOpen: list)
  }

  fileprivate mutating func jobs() {
    serve(.failedJobs) { paging, _, tx in try tx.failedJobs(after: paging.after) }
    serve(.retryJob) { which, clerk, tx in
      try Audit.record("job.retry", by: clerk.member.id, subject: tx.retry(which.job), in: tx)
      return Empty()
    }
    serve(.discardJob) { which, clerk, tx in
      try Audit.record("job.discard", by: clerk.member.id, subject: tx.discard(which.job), in: tx)
      return Empty()
    }
    let list = "/office/jobs"
    page(list, failedJobsPage)
    form(
      .retryJob, at: list + "/{job}/retry", on: failedJobsPage, notice: t("It is being tried again."), thenOpen: list)
    form(.discardJob, at: list + "/{job}/discard", on: failedJobsPage, notice: t("Deleted."), thenOpen: list)
  }

  fileprivate mutating func choices() {
    serve(.featureSwitches) { _, _, tx in Listing(items: try featureSwitches(in: tx)) }
    serve(.switchFeature, inSteps: switchFeature)
    serve(.appearance) { _, _, tx in try Appearance(in: tx) }
    serve(.setAppearance, inSteps: setAppearance)
    serve(.setLogo, inSteps: setLogo)
    serve(.removeLogo, inSteps: removeLogo)

    let (features, appearance) = ("/office/features", "/office/appearance")
    page(features, featuresPage)
    form(.switchFeature, at: features + "/{feature}", on: featuresPage, notice: t("Saved."), thenOpen: features)
    page(appearance, appearancePage)
    form(.setAppearance, at: appearance, on: appearancePage, notice: t("Saved."), thenOpen: appearance)
    form(.setLogo, at: "/office/logo", on: appearancePage, notice: t("Saved."), thenOpen: appearance)
    form(.removeLogo, at: "/office/logo/removal", on: appearancePage, notice: t("Deleted."), thenOpen: appearance)
  }

  /// The features that are listed before this one have named their measures.
  fileprivate mutating func figures() {
    let measures = measures
    serve(.dailyFigures) { _, _, tx in Listing(items: try dailyFigures(of: measures, in: tx)) }
    reserve("/office/figures", for: .any)
    page("/office/figures") { (_, _: Operator, tx) in try figuresPage(of: measures, in: tx) }
  }
}
