import KorzoClient
import Testing

extension Town {
  /// The SMS code, or the last part of the link, in the newest message to a contact.
  func secret(sentTo login: String) async throws -> String {
    let text = try #require(try await messages(to: login).last).text
    return String(try #require(text.firstMatch(of: /\b([0-9a-f]{32}|[0-9]{6})\b(?!:)/)).1)
  }

  /// The path of the link in the newest message to a contact.
  func link(sentTo login: String) async throws -> String {
    let text = try #require(try await messages(to: login).last).text
    return String(try #require(text.firstMatch(of: /https?:\/\/[^\/]+(\/\S+)$/)).1)
  }

  @discardableResult
  func apply(_ login: String, password: String = Person.password, from address: String? = nil) async throws
    -> Registration
  {
    let wish = Register(firstName: "Iva", lastName: "Šimić", login: login, password: password, passwordAgain: password)
    return try await stranger(address: address)(.register, wish)
  }

  @discardableResult
  func confirm(_ registration: Registration, code: String, password: String = Person.password) async throws -> SignedIn
  {
    try await stranger()(
      .confirmRegistration, ConfirmRegistration(registration: registration.id, code: code, password: password))
  }

  @discardableResult
  func signIn(as login: String, password: String = Person.password, from address: String? = nil) async throws
    -> SignedIn
  {
    try await stranger(address: address)(.signIn, SignIn(login: login, password: password))
  }

  @discardableResult
  func forget(_ login: String, from address: String? = nil) async throws -> PasswordReset {
    try await stranger(address: address)(.forgotPassword, ForgotPassword(login: login))
  }

  @discardableResult
  func reset(_ id: ID<PasswordReset>, code: String, to password: String = "a new password") async throws -> SignedIn {
    try await stranger()(
      .resetPassword, ResetPassword(reset: id, code: code, password: password, passwordAgain: password))
  }

  func client(of signedIn: SignedIn) -> KorzoClient { client(withKey: signedIn.token) }
}

/// A six-digit code that is not this one.
func otherCode(than code: String) -> String { code == "000000" ? "111111" : "000000" }
