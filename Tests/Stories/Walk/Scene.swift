import Foundation
import KorzoClient
import Testing
import Web

/// A shop's owner and the people around her. A `Stage` gives her the things that a route can name.
struct Scene {
  /// With no SMS, a registration by number waits for an operator.
  static let setup = Town.Setup(hasSMS: false, priority: 1, configure: { $0.throttles = false })
  /// For a walk whose subject is not the database. The others run the same routes' queries on both engines.
  static let onSQLite = Town.Setup(engines: [.sqlite], hasSMS: false, priority: 1, configure: setup.configure)

  let town: Town
  /// Goes into every text that a person can type.
  let mark: String
  let shop: OpenShop
  let clerk: Person
  let invitee: Person
  let cashier: Person
  let friend: Person
  /// The app that the owner has linked, holding its key in place of a session's token.
  var app: Person?
  /// A device of the owner's vault, holding its token in place of a session's.
  var vaultDevice: Person?
  /// At a delivery's stages: the one who calls what any member may, and a partner who was not offered it.
  var courier: Person?
  var unaskedCourier: Person?
  /// At a ride's stages: someone on it for whom the routes are not meant.
  var otherSide: Person?
  /// Follows the path of each GET.
  var query = ""
  var parameters: [String: String]
  /// Inputs ignore fields that they do not have, so one set serves all of a stage's routes.
  var fields: [String: SceneField]

  var owner: Person { shop.owner }
  /// For where a line break is refused, ends a row, or would have been tidied away.
  var unbrokenMark: String { mark.filter { !$0.isNewline } }
  var priceList: String {
    let mark = unbrokenMark
    return "name\tprice\tsku\tnote\(mark)\nKruh\(mark)\t1.50\tK\(mark)\tx\(mark)\nSol\(mark)\tskupo\(mark)\tS\t\n"
  }

  init(in town: Town, mark: String) async throws {
    func person(_ wallet: Money? = nil, login: String? = nil, isOperator: Bool = false) async throws -> Person {
      // These accounts are opened past registration, which puts a name on one line.
      let mark = mark.filter { !$0.isNewline }
      return try await town.member(
        wallet: wallet, login: login, firstName: "Ana\(mark)", lastName: "\(mark)Kovač", isOperator: isOperator)
    }
    (self.town, self.mark) = (town, mark)
    let owner = try await person(.euros(100))
    (clerk, invitee, cashier) = try await (person(), person(.euros(50)), person(isOperator: true))
    friend = try await person(.euros(50), login: "+38591\(1_000_000 + town.nextSerial())")
    var form = town.shopForm(name: "Kiosk\(mark)")
    (form.address, form.country, form.taxNumber) = ("Korzo 1\(mark)", "SI", "\(town.nextSerial())\(mark)")
    shop = OpenShop(owner: owner, details: try await owner(.registerShop, form))
    try await shop.hire(clerk)
    parameters = ["shop": "\(shop.id)"]
    fields = [
      "to": .text(friend.login), "login": .text(friend.login), "amount": .euros(1), "name": "Novo\(mark)",
      "password": .text(Person.password),
    ]
  }

  mutating func name(_ parameter: String, _ value: (some CustomStringConvertible)?) throws {
    parameters[parameter] = try #require(value, "Nothing for {\(parameter)}").description
  }

  /// Adds an input's fields to those that are sent.
  mutating func send(_ input: some Encodable) throws {
    fields.merge(try JSONDecoder().decode([String: SceneField].self, from: JSONEncoder().encode(input))) { $1 }
  }

  func rightfulCaller(of route: Route) -> Person? {
    if route.caller == Operator.self { return cashier }
    if route.caller == Staff.self || route.caller == Dispatcher.self { return clerk }
    if route.linkParameter != nil { return nil }
    if route.caller == Member.self, !route.parameters.contains("deliveryFee"), let courier { return courier }
    if route.caller == Integration.self { return app }
    if route.caller == VaultDevice.self { return vaultDevice }
    return [["invitation"], ["notice"]].contains(route.parameters) ? invitee : owner
  }

  /// The route's path with this scene's things in it, or with another shop's id where `shop` is given.
  func target(of route: Route, through shop: OpenShop? = nil) throws -> String {
    try route.parameters.reduce(route.path) { path, name in
      let value = try #require(parameters[name], "The walk needs a real value for {\(name)} in \(route.name)")
      return path.replacing("{\(name)}", with: name == "shop" ? shop?.id.description ?? value : value)
    }
  }

  /// Calls the route with an input that it accepts.
  func call(_ route: Route, as person: Person?, through shop: OpenShop? = nil) async throws -> Reply {
    let target =
      try target(of: route, through: shop) + (route.method == "GET" ? query : "")
      + (route.path.hasSuffix("/delivery-quote") ? "?address=Riva" : "")
    switch route.kind {
    case .form: return try await town.browser(of: person).post(target, typedFields(for: route))
    case .endpoint:
      var headers = ["content-type": "application/json"]
      headers["authorization"] = person?.client.token.map { "Bearer \($0)" }
      return try await town.browser(address: person?.address)
        .send(route.method, target, headers: headers, body: body(for: route))
    case .page, .fixed: return try await town.browser(of: person).get(target)
    }
  }

  func typedFields(for route: Route) -> [String: String] {
    Dictionary(uniqueKeysWithValues: input(for: route).flatMap { $1.typed(as: $0) })
  }

  private func input(for route: Route) -> [String: SceneField] {
    route.path.hasSuffix("/columns") ? ["name": 0, "price": 1] : fields
  }

  private func body(for route: Route) throws -> Data {
    if route.method == "GET" || route.method == "DELETE" { return Data() }
    if route.path.hasSuffix("/catalog") || route.path.hasSuffix("/imports") { return Data(priceList.utf8) }
    if route.path.hasSuffix("/delivery-imports") { return Data(deliverySheet.utf8) }
    if route.path.hasSuffix("/barcode-readings") || route.path.hasSuffix("/pictures") { return Self.whitePixel }
    if route.path.hasSuffix("/parts/{part}") || route.path.hasSuffix("/logo") { return Self.whitePixel }
    return try JSONEncoder().encode(input(for: route))
  }

  static let whitePixel = Data(
    base64Encoded: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg==")!
}
