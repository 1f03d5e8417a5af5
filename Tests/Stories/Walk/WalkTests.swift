import KorzoClient
import Testing
import Web

/// Every route that is not open to all, called by those who must be turned away and by the one who must not.
struct WalkTests {
  /// They name a shop or its goods, and act on the caller's own visit or basket.
  private static let openToEveryMember: Set = [
    "GET /api/v1/shops/{shop}/scan/{code}", "POST /api/v1/shops/{shop}/visits", "GET /api/v1/shops/{shop}/basket",
    "POST /api/v1/shops/{shop}/basket/lines", "PUT /api/v1/shops/{shop}/basket/lines/{product}",
    "POST /api/v1/shops/{shop}/basket/purchase", "POST /api/v1/shops/{shop}/purchases",
    "GET /enter/{doorCode}", "POST /shops/{shop}/scan", "POST /shops/{shop}/basket",
    "POST /shops/{shop}/basket/lines/{product}", "POST /shops/{shop}/basket/pay",
    "GET /api/v1/shops/{shop}/goods", "GET /goods/{product}", "POST /api/v1/shops/{shop}/basket/age-check",
    "PUT /api/v1/shops/{shop}/basket/coupon", "DELETE /api/v1/shops/{shop}/basket/coupon",
    "POST /shops/{shop}/basket/coupon", "POST /shops/{shop}/basket/coupon/remove",
    "POST /shops/{shop}/basket/age-check",
    "GET /api/v1/shops/{shop}/basket/till-codes", "POST /api/v1/shops/{shop}/basket/paid-at-till",
    "POST /api/v1/shops/{shop}/basket/delivery-fee", "POST /api/v1/shops/{shop}/basket/delivery",
    "POST /shops/{shop}/basket/paid-at-till", "POST /shops/{shop}/basket/delivery-fee",
    "POST /shops/{shop}/basket/delivery",
    // A ride and its driver are there for anyone to find.
    "GET /api/v1/rides/{ride}", "GET /api/v1/rides/{ride}/quote", "POST /api/v1/rides/{ride}/bookings",
    "PUT /api/v1/me/blocked/{person}", "POST /api/v1/people/{person}/reports",
    "GET /rides/{ride}", "GET /rides/{ride}/book", "POST /rides/{ride}/book",
    "GET /people/{person}", "POST /people/{person}/block", "POST /people/{person}/report",
  ]

  /// They are for any member who was given the code, and act on that member's own wallet or apps.
  private static let openToHolderOfCode: Set = [
    "GET /api/v1/stall-codes/{code}", "POST /api/v1/stall-codes/{code}/payments", "GET /pay/{code}",
    "POST /pay/{code}/send",
    "GET /api/v1/link-offers/{code}", "POST /api/v1/link-offers/{code}/acceptance", "GET /link/{code}",
    "POST /link/{code}",
  ]

  /// What the wrong user is told where the body names the thing, or where the answer is not a 404.
  private static let ownRefusals: [String: (status: Int, words: String)] = [
    "GET /pair/{payload}": (200, "This code is not for your account"),
    "POST /api/v1/pairing/claim": (422, "wrongCode"), "POST /api/v1/me/phones": (422, "wrongCode"),
    "POST /api/v1/me/pay-tokens": (422, "wrongSignature"),
    "POST /api/v1/me/vault/tries": (404, "notFound"), "POST /api/v1/me/vault/devices": (404, "notFound"),
    "POST /api/v1/me/vault/code-redemptions": (422, "wrongCode"),
    "POST /private/trustfactor/refresh-register-code": (404, "notFound"),
    "POST /private/trustfactor/check-register-code": (200, #""Status":4"#),
    "POST /private/trustfactor/check-create-transaction": (200, #""Status":4"#),
    "POST /private/trustfactor/pending-authorization-transaction": (200, #""Success":false"#),
  ]

  /// Parameters that name nothing of one shop's own.
  private static let sameInEveryShop: Set = ["day", "reportSheet"]

  /// Their refusal is drawn on a page that sends a courier, or someone who is none yet, to a page of their own.
  private static let leadingCouriersHome: Set = [
    "POST /courier/deliveries/{delivery}/decline", "POST /deliveries/{delivery}/return",
    "POST /deliveries/{delivery}/settle",
  ]

  /// The rightful caller is admitted and finds the thing, and then lacks what other stories provide.
  private static let stoppedShort: [String: Int] = [
    // Only a socket carries a multipart body, so these forms get as far as asking for their file.
    "POST /shops/{shop}/imports/new": 422, "POST /shops/{shop}/deliveries/import": 422,
    "POST /office/logo": 422,
    // A passkey's answer.
    "POST /operator-sign-in": 303,
    // A carrier of SMS.
    "POST /api/v1/pairing/sms": 409, "POST /pairing/sms": 409,
    "POST /api/v1/approvals/{approval}/sms": 422, "POST /approvals/{approval}/sms": 422,
    // An offline phone's code.
    "POST /api/v1/approvals/{approval}/code": 422, "POST /approvals/{approval}/code": 422,
    // A request that has expired.
    "POST /api/v1/approvals/{approval}/retry": 409, "POST /approvals/{approval}/retry": 409,
    // A payment by Apple Pay.
    "GET /api/v1/payments/{payment}/apple-pay": 409, "POST /api/v1/payments/{payment}/apple-pay": 409,
    // A person's own earnings.
    "POST /api/v1/payouts": 409, "POST /earnings/payout": 409,
  ]

  private func guardedRoutes(of town: Town) -> [Route] {
    town.site.app.routes.filter { $0.caller != Anyone.self && $0.caller != Console.self }
  }

  @Test func `a stranger is asked to sign in, and changes nothing`() async throws {
    try await Town.run(Scene.onSQLite) { town in
      let signedOut = try await town.member(isOperator: true)
      try await signedOut(.signOut)
      let maker = try await town.operator
      let (app, revoked) = try await (town.appCaller(of: maker), town.appCaller(of: maker))
      try await maker(.revokeAPIKey, ChangeAPIKey(key: revoked.key, password: Person.password))

      try await town.walk(guardedRoutes(of: town).filter { $0.linkParameter == nil }) { scene, routes in
        let before = try town.contents()
        for route in routes {
          // A session is no API key, and a key is no session, not even its maker's.
          let others: [Person?] =
            route.caller == Integration.self
            ? [scene.owner, revoked.caller] : [route.takesShopKey || route.takesTillKey ? revoked.caller : app.caller]
          // Nor does a session stand for a vault's device.
          let session: [Person?] = route.caller == VaultDevice.self ? [scene.owner] : []
          for stranger in [nil, signedOut] + others + session {
            let reply = try await scene.call(route, as: stranger)
            let isTurnedAway =
              route.kind == .endpoint ? reply.status == 401 : reply.location?.hasPrefix("/sign-in") == true
            #expect(isTurnedAway, "\(route.name): \(reply)")
          }
        }
        #expect(try town.contents().symmetricDifference(before) == [], "\(routes.map(\.name))")
      }
    }
  }

  @Test func `the wrong user is refused, and changes nothing`() async throws {
    try await Town.run(Scene.setup) { town in
      let open = Self.openToEveryMember.union(Self.openToHolderOfCode)
      let otherApp = try await town.appCaller(of: town.member()).caller
      let otherDevice = try await town.keyholder().caller
      let personal = guardedRoutes(of: town).filter { !open.contains($0.name) && $0.linkParameter == nil }

      try await town.walk(personal) { scene, routes in
        let (outsider, rival) = (try await town.member(wallet: .euros(50)), try await town.shop(name: "Rival"))
        if scene.parameters["phone"] != nil {
          // Or they would be turned away for having none.
          for person in [outsider, scene.cashier, rival.owner] { try await town.pair(person) }
        }
        let rivalsSystem = try await routes.contains(where: \.takesShopKey) ? town.systemCaller(of: rival) : otherApp
        let before = try town.contents()
        for route in routes {
          func expect(_ status: Int, _ who: String, _ person: Person, through: OpenShop? = nil) async throws {
            let reply = try await scene.call(route, as: person, through: through)
            let own = Self.ownRefusals[route.name]
            if Self.leadingCouriersHome.contains(route.name), reply.location?.hasPrefix("/courier/") == true { return }
            // A passenger's form is refused on a page that sends the driver to their own.
            if who == "the other side", reply.location?.hasSuffix("/drive") == true, !route.path.contains("/drive"),
              route.path.hasPrefix("/bookings/")
            {
              return
            }
            #expect(reply.status == own?.status ?? status, "\(route.name) as \(who): \(reply)")
            if let own { #expect(reply.says(own.words), "\(route.name) as \(who): \(reply)") }
          }
          if route.caller == Operator.self {
            try await expect(403, "a shop's owner", scene.owner)
          } else if route.caller == VaultDevice.self {
            if let status = route.statusForOtherVault { try await expect(status, "another vault", otherDevice) }
          } else if route.caller == Integration.self {
            if !route.parameters.isEmpty { try await expect(404, "another app", otherApp) }
          } else if route.caller != Member.self || !route.parameters.isEmpty || Self.ownRefusals[route.name] != nil {
            try await expect(404, "an outsider", outsider)
            try await expect(404, "an operator", scene.cashier)
            try await expect(404, "another shop's owner", rival.owner)
          }
          if route.takesTillKey { try await expect(404, "an app", otherApp) }
          if route.takesShopKey {
            try await expect(404, "an app", otherApp)
            try await expect(404, "another shop's system", rivalsSystem)
          }
          if route.caller != Operator.self, route.parameters.contains("delivery"), let partner = scene.unaskedCourier {
            try await expect(404, "a partner who was not asked", partner)
          }
          if route.caller == Dispatcher.self, let courier = scene.courier {
            try await expect(404, "the courier", courier)
          }
          if route.caller != Operator.self, let other = scene.otherSide {
            try await expect(404, "the other side", other)
          }
          if route.isForOwner || route.caller == Owner.self { try await expect(403, "staff", scene.clerk) }
          if route.parameters.contains("shop"),
            route.parameters.count(where: { !Self.sameInEveryShop.contains($0) }) > 1
          {
            try await expect(404, "another shop's owner, through that shop", rival.owner, through: rival)
          }
        }
        #expect(try town.contents().symmetricDifference(before) == [], "\(routes.map(\.name))")
      }

      let listed = open.union(Self.ownRefusals.keys).union(Self.stoppedShort.keys)
      #expect(listed.subtracting(guardedRoutes(of: town).map(\.name)) == [])
    }
  }

  @Test func `a code that is wrong by one character opens nothing`() async throws {
    try await Town.run(Scene.setup) { town in
      let coded = guardedRoutes(of: town).filter {
        Self.openToHolderOfCode.contains($0.name) || $0.linkParameter != nil
      }
      try await town.walk(coded) {
        var scene = $0
        let name = $1[0].linkParameter ?? "code"
        let code = try #require(scene.parameters[name])
        scene.parameters[name] = String(code.dropLast()) + (code.hasSuffix("2") ? "3" : "2")
        let before = try town.contents()
        for route in $1 {
          let reply = try await scene.call(route, as: scene.owner)
          #expect(reply.status == 404, "\(route.name): \(reply)")
        }
        #expect(try town.contents().symmetricDifference(before) == [])
      }
    }
  }

  // Without these two, the walks above would pass on ids that name nothing.

  @Test func `the rightful caller reads with the same ids, and changes nothing`() async throws {
    try await Town.run(Scene.setup) { town in
      try await town.walk(guardedRoutes(of: town).filter { $0.method == "GET" }) { scene, routes in
        let before = try town.contents()
        for route in routes { try await expectSuccess(of: route, in: scene) }
        // The audit log notes an operator's look.
        let changes = try town.contents().symmetricDifference(before).filter { !$0.contains(/^audit_log\|.*\blook\b/) }
        #expect(changes == [], "A GET only reads: \(routes.map(\.name))")
      }
    }
  }

  @Test(arguments: [Route.Kind.endpoint, .form])
  func `the rightful caller gets through with the same ids and input`(kind: Route.Kind) async throws {
    try await Town.run(Scene.setup) { town in
      for route in guardedRoutes(of: town) where route.method != "GET" && route.kind == kind {
        try await town.walk([route]) { scene, _ in try await expectSuccess(of: route, in: scene) }
      }
    }
  }

  private func expectSuccess(of route: Route, in scene: Scene) async throws {
    let reply = try await scene.call(route, as: scene.rightfulCaller(of: route))
    if let status = Self.stoppedShort[route.name] {
      #expect(reply.status == status, "\(route.name): \(reply)")
    } else {
      let isSentToDoor = ["/sign-in", "/unlock"].contains { reply.location?.hasPrefix($0) == true }
      #expect(reply.status < 400 && !isSentToDoor, "\(route.name): \(reply)")
    }
    if let own = Self.ownRefusals[route.name], own.status == 200 {
      #expect(!reply.says(own.words), "\(route.name): \(reply)")
    }
  }
}
