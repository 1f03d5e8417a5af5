import KorzoAPI
import Store
import Web

/// `passkey-form.js` shows it where passkeys work, and fills it in.
func passkeyForm(
  _ label: Phrase, at action: Link, isOnlyWay: Bool = false, _ request: PageRequest, _ installation: Installation
) -> HTML {
  guard installation.allowsPasskeys else { return HTML() }
  let form = request.form(action)
  let cancelled =
    isOnlyWay ? t("No passkey was used. Try again.") : t("No passkey was used. Try again, or use your password.")
  return form("", .set("data-passkey-at", installation.passkeyOrigin), .flag("hidden")) {
    form.hidden("next", request.next)
    form.hidden("challenge", "")
    form.hidden("passkey", "")
    button(isOnlyWay ? "button" : "button quiet", .set("type", "button")) {
      Icon.passkey
      label
    }
    p("hint centre", .role("status"), .set("data-cancelled", cancelled))
  }
}

/// A link to the address where passkeys work. A script shows it at any other address.
package func otherOriginAdvice(leadingTo path: String, _ installation: Installation) -> HTML {
  let origin = installation.passkeyOrigin
  return section(.id("other-origin"), .flag("hidden")) {
    callout(.warning, t("Passkeys work only at \(origin)."))
    a("button", .set("href", origin + path)) { t("Continue there") }
  }
}
