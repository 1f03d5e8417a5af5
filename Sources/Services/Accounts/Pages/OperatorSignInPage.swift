import KorzoAPI
import Store
import Web

/// Where an operator who signed in with a password confirms the session with a passkey.
func operatorSignInPage(_ request: PageRequest, _ member: Member, in tx: borrowing Transaction) throws -> Page {
  guard let own = try Operators.all(in: tx).first(where: { $0.user.id == member.id }) else { throw Redirect("/") }
  if try Operators.isLetIn(member, in: tx) { throw Redirect(Link(sent: request.next) ?? "/office") }
  let (installation, hasPasskey) = (tx.installation, try !Passkeys.all(of: member.id, in: tx).isEmpty)
  return Page(t("Back office"), tab: .account, back: "/account", script: "passkey-form") {
    emptyState(.passkey, t("Confirm that it is you"), t("The back office opens only with your operator's passkey."))
    if !installation.allowsPasskeys {
      callout(.warning, t("Passkeys need HTTPS and a host name, which this server does not have yet."))
    } else if own.passkeys == 0, !own.mayAddPasskey {
      callout(.warning, t("Your operator's passkey is gone. Ask an administrator to allow a new one."))
    } else if !hasPasskey {
      p { t("You have no passkey yet. The first that you add and use here becomes your operator's passkey.") }
      actions { a("button", .href("/account/passkeys/add")) { t("Add a passkey") } }
    } else {
      otherOriginAdvice(leadingTo: "/office", installation)
      passkeyForm(t("Use your passkey"), at: "/operator-sign-in", isOnlyWay: true, request, installation)
      if !own.mayAddPasskey { p("hint") { t("To use another passkey, an administrator must allow it first.") } }
    }
  }
}
