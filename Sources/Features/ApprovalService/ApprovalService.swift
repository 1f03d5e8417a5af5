import Approvals
import Integrations
import KorzoAPI
import Store
import Web

/// Lets a bank's or a shop's own app ask for approval on a person's paired phone.
package let approvalService = Feature(
  "approval-service", migrations: [createLinks],
  subjects: [KeyReplacement.self, Linking.self, LinkRecords.self]
) { app in
  app.keys()
  app.links()
  app.asking()
  app.underPrivatePath("trustfactor") { $0.homeBanking() }
  app.card(on: .account, order: 40, appsRow)
}

extension App {
  fileprivate mutating func keys() {
    serve(.apiKeys, with: apiKeys)
    serve(.makeAPIKey, inSteps: makeAPIKey)
    serve(.replaceAPIKey, inSteps: replaceAPIKey)
    serve(.revokeAPIKey, inSteps: revokeAPIKey)

    page("/account/api-keys", keysPage)
    form(.makeAPIKey, at: "/account/api-keys", on: keysPage, showing: secretPage)
    page("/account/api-keys/{key}", keyPage)
    form(.replaceAPIKey, at: "/account/api-keys/{key}/replace", on: keyPage, showing: secretPage)
    form(
      .revokeAPIKey, at: "/account/api-keys/{key}/revoke", on: keyPage, notice: t("The API key is revoked."),
      then: toApproval(or: .apiKeys))
  }

  fileprivate mutating func links() {
    serve(.requestLink, with: requestLink)
    serve(.appLink, with: appLink)
    serve(.endLink, with: endLink)
    serve(.linkOffer, with: linkOffer)
    serve(.linkApp, with: linkApp)
    serve(.linkedApps, with: linkedApps)
    serve(.unlinkApp, with: unlinkApp)
    sweep(LinkRecord.forgetLapsed)

    page("/link/{code}", linkPage)
    form(.linkApp, at: "/link/{code}", on: linkPage, then: toApproval(or: .apps))
    page("/account/apps", appsPage)
    form(
      .unlinkApp, at: "/account/apps/{link}/unlink", on: appsPage, notice: t("The app is unlinked."),
      thenOpen: "/account/apps")
  }

  fileprivate mutating func asking() {
    serve(.askApproval, with: askApproval)
    serve(.approvalResult, polling: approvalResult)
    serve(.spendApproval, with: spendApproval)
    serve(.approvalKey, with: approvalKey)
  }

  fileprivate mutating func homeBanking() {
    serve(.requirement, with: requirement)
    serve(.registerCode, inSteps: registerCode)
    serve(.refreshRegisterCode, inSteps: refreshRegisterCode)
    serve(.checkRegisterCode, polling: { Polled(try checkRegisterCode($0, by: $1, in: $2)) })
    serve(.createTransaction, with: createTransaction)
    serve(.checkTransaction, polling: checkTransaction)
    serve(.spendTransaction, with: spendTransaction)
  }
}

extension Topic {
  /// A person linked or unlinked an app.
  static let apps = Topic("apps")
}

extension Link {
  static let apps: Link = "/account/apps"
}
