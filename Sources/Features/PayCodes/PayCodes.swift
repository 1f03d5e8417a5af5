import Approvals
import KorzoAPI
import Payments
import Shops
import Store
import Web

/// Paying with no signal, asking for money, and stalls.
package let payCodes = Feature(
  "pay-codes", migrations: [createPayCodes, indexPayments],
  subjects: [
    NewToken.self, Resumption.self, PayCodePayment.self, RequestPayment.self, StallPayment.self, StallTransfer.self,
    Token.self, PayCodeRecords.self,
  ]
) { app in
  app.tokens()
  app.charging()
  app.requests()
  app.stalls()
}

extension App {
  fileprivate mutating func tokens() {
    serve(.askForPayToken, with: askForPayToken)
    serve(.payTokens, with: payTokens)
    serve(.suspendPayToken, with: suspendPayToken)
    serve(.resumePayToken, with: resumePayToken)
    serve(.deletePayToken, with: deletePayToken)
    serve(.payCodeShops, with: payCodeShops)

    page(Link.payCode.text, payCodePage)
    let list = Link.payTokens.text
    page(list, tokensPage)
    page(list + "/new", newTokenPage)
    form(.askForPayToken, at: list + "/new", on: newTokenPage) { token, _ in
      Redirect(to: token.approval, otherwise: .payTokens)
    }
    form(.suspendPayToken, at: list + "/{payToken}/suspend", on: tokensPage, thenOpen: list)
    form(.resumePayToken, at: list + "/{payToken}/resume", on: tokensPage, then: toApproval(or: .payTokens))
    form(.deletePayToken, at: list + "/{payToken}/delete", on: tokensPage, notice: t("Deleted."), thenOpen: list)
    card(on: .wallet, order: 1) { (_, _: Member, _) in payCodeRow }
    card(on: .offline, order: 5) { (_, _: Anyone, _) in rows { payCodeRow } }
    card(on: .security, order: 30) { (_, _: Member, _) in tokensRow }
  }

  fileprivate mutating func charging() {
    serve(.chargePayCode, counting: chargePayCode)
    serve(.payCodePayments, with: payCodePayments)
    serve(.payCodePayment, with: payCodePayment)

    let till = "/shops/{shop}/charge"
    page(till, amountPage)
    step(till, amountPage)
    page(till + "/scan", chargePage)
    form(.chargePayCode, at: till + "/scan", on: chargePage) { payment, _ in
      Redirect(PayCodePayment.page(of: payment.id))
    }
    page("/pay-code-payments/{payCodePayment}", payCodePaymentPage)
    show(PayCodePayment.paymentKind, under: "/pay-code-payments")
    card(on: .shopMenu, order: 5, tillRow)
  }

  fileprivate mutating func requests() {
    serve(.askForMoney, counting: askForMoney)
    serve(.moneyRequests, with: moneyRequests)
    serve(.moneyRequest, with: moneyRequest)
    serve(.payMoneyRequest, with: payMoneyRequest)
    serve(.declineMoneyRequest, with: declineMoneyRequest)
    serve(.withdrawMoneyRequest, with: withdrawMoneyRequest)
    notifies(.moneyRequests)

    page("/money-requests", requestsPage)
    page("/money-requests/new", askPage)
    form(.askForMoney, at: "/money-requests/new", on: askPage) { request, _ in Redirect(.moneyRequest(request.id)) }
    let one = "/money-requests/{moneyRequest}"
    page(one, requestPage)
    form(.payMoneyRequest, at: one + "/pay", on: requestPage) { request, _ in
      Redirect(to: request.approval, otherwise: .moneyRequest(request.id))
    }
    form(.declineMoneyRequest, at: one + "/decline", on: requestPage, thenOpen: one)
    form(.withdrawMoneyRequest, at: one + "/withdraw", on: requestPage, thenOpen: one)
    page("/money-request-payments/{requestPayment}", requestPaymentPage)
    show(RequestPayment.paymentKind, under: "/money-request-payments")
    card(on: .home, order: 15, requestsCard)
    card(on: .wallet, order: 3, requestsRow)
  }

  fileprivate mutating func stalls() {
    serve(.openStall, with: openStall)
    serve(.openShopStall, with: openShopStall)
    serve(.myStalls) { _, member, tx in try Listing(items: StallRecord.shown(of: .person(member.id), in: tx)) }
    serve(.shopStalls) { _, staff, tx in try Listing(items: StallRecord.shown(of: .shop(staff.shop), in: tx)) }
    serve(.replaceStallLink, with: replaceStallLink)
    serve(.closeStall, with: closeStall)
    serve(.stallPayments, with: stallPayments)
    serve(.stallOffer, with: stallOffer)
    serve(.payStall, with: payStall)
    serve(.stallPayment, with: stallPayment)

    page("/stalls", myStallsPage)
    form(.openStall, at: "/stalls", on: myStallsPage) { stall, _ in Redirect(.stall(stall.id)) }
    page("/shops/{shop}/stalls", shopStallsPage)
    form(.openShopStall, at: "/shops/{shop}/stalls", on: shopStallsPage) { stall, _ in Redirect(.stall(stall.id)) }
    let one = "/stalls/{stall}"
    page(one, stallPage)
    page(one + "/poster", stallPosterPage)
    form(
      .replaceStallLink, at: one + "/link", on: stallPosterPage,
      notice: t("The QR code is new. Print this poster and replace the old one."), thenOpen: one + "/poster")
    form(.closeStall, at: one + "/close", on: stallPosterPage, notice: t("The stall is closed."), thenOpen: "/")

    page("/pay", scanStallPage)
    form(.stallOffer, at: "/pay", on: scanStallPage) { offer, _ in Redirect(.payStall(offer.code)) }
    page("/pay/{code}", payStallPage)
    form(.payStall, at: "/pay/{code}/send", on: payStallPage) { payment, _ in
      Redirect(paying: payment.id, payment.status, approval: payment.approval)
    }
    page("/stall-payments/{stallPayment}", stallPaymentPage)
    for kind in [StallPayment.paymentKind, StallTransfer.paymentKind] { show(kind, under: "/stall-payments") }
    card(on: .wallet, order: 2) { (_, _: Member, _) in scanStallRow }
    card(on: .shopMenu, order: 6, shopStallsRow)
  }
}

extension Link {
  /// The service worker keeps this page.
  static let payCode: Link = "/pay-code"
  static let payTokens: Link = "/pay-tokens"

  static func moneyRequest(_ id: ID<MoneyRequest>) -> Link { "/money-requests/\(id)" }
  static func stall(_ id: ID<Stall>) -> Link { "/stalls/\(id)" }
  static func payStall(_ code: String) -> Link { "/pay/\(code)" }
}

extension Topic {
  static let moneyRequests = Topic("money-requests")
}

extension NoticeKind {
  static let moneyRequests = NoticeKind("money-requests", t("Requests for money"))
}

/// As in a transfer.
let longestNote = 140
