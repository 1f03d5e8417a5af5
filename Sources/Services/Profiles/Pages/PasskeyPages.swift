import Accounts
import Approvals
import KorzoAPI
import Store
import Web

private let needsHostName = t("Passkeys need HTTPS and a host name, which this server does not have yet.")

func passkeysPage(_: PageRequest, _ member: Member, in tx: borrowing Transaction) throws -> Page {
  let passkeys = try Passkeys.all(of: member.id, in: tx)
  let allowsPasskeys = tx.installation.allowsPasskeys
  let isOperator = try Operators.role(of: member.id, in: tx) != nil
  return Page(t("Passkeys"), tab: .account, back: "/account") {
    region("passkeys", live: .security) {
      if passkeys.isEmpty {
        emptyState(
          .passkey, t("No passkeys yet"),
          t("Add one to sign in with your fingerprint, face or screen lock instead of the password."))
      }
      rows { for passkey in passkeys { passkeyRow(passkey) } }
      if passkeys.contains(where: \.isFlagged) {
        callout(
          .warning,
          t(
            "A passkey's count of uses went backwards. Restoring a backup can do that, and so can copying the passkey. If you restored nothing, remove it and check your signed-in devices."
          ))
      }
      if passkeys.contains(where: \.isForPhone) { p("hint") { PasskeyRemoval.staysWithPhone } }
      if isOperator, !passkeys.isEmpty { rows { row(.office, t("Back office"), to: "/office") } }
    }
    if allowsPasskeys {
      actions { a("button", .href("/account/passkeys/add")) { t("Add a passkey") } }
    } else {
      callout(.plain, needsHostName)
    }
  }
}

private func passkeyRow(_ passkey: Passkey) -> HTML {
  let use = passkey.usedAt.map { t("Last used \($0)") } ?? t("Added \(passkey.addedAt)")
  return row(passkey.isForPhone ? .device : .passkey, passkey.name, use) {
    if passkey.isFlagged { badge(t("May be copied"), .warning) }
    if passkey.isForPhone {
      badge(t("Paired phone"), .plain)
    } else {
      removeLink(passkey.name, to: "/account/passkeys/\(passkey.id)/remove")
    }
  }
}

/// Its script shows the form or the link, whichever can work in this browser.
func addPasskeyPage(_ request: PageRequest, _ member: Member, in tx: borrowing Transaction) throws -> Page {
  guard tx.installation.allowsPasskeys else { throw Redirect(.passkeys) }
  let origin = tx.installation.passkeyOrigin
  let elsewhere = otherOriginAdvice(leadingTo: "/account/passkeys/add", tx.installation)
  let device = try Accounts.device(of: member.session, in: tx)
  let approval = try approvalHint(for: member, in: tx)
  let form = request.form("/account/passkeys/add")
  return Page(t("Add a passkey"), tab: .account, back: .passkeys, script: "add-passkey") {
    div(.id("no-passkeys")) { callout(.warning, t("This browser cannot make a passkey.")) }
    elsewhere
    form(
      "", .id("add-passkey"), .flag("hidden"), .set("data-origin", origin),
      .set("data-not-made", t("No passkey was made. Try again."))
    ) {
      form.field(
        "name", t("Name"), .text(longest: PasskeyAddition.longestName), value: device,
        hint: t("So that you know it in the list."))
      form.passwordField
      approval
      submit(t("Add a passkey"))
    }
  }
}

func removePasskeyPage(_ request: PageRequest, _ member: Member, in tx: borrowing Transaction) throws -> Page {
  let passkey = try Passkey.find(request.id("passkey"), of: member.id, in: tx).orNotFound()
  guard !passkey.isForPhone else { throw Redirect(.passkeys) }
  let approval = try approvalHint(for: member, in: tx)
  let form = request.form("/account/passkeys/\(passkey.id)/remove")
  return Page(t("Remove a passkey"), tab: .account, back: .passkeys) {
    p { t("The passkey “\(passkey.name)” will no longer sign in. You can then delete it from its device too.") }
    form {
      form.passwordField
      approval
      actions { button("button danger") { t("Remove") } }
    }
  }
}
