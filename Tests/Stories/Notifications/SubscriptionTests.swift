import KorzoClient
import Notifications
import Testing

struct SubscriptionTests {
  @Test func `a device that signs out or unsubscribes gets nothing more, not even what waits`() async throws {
    try await Town.run { town in
      let ana = try await town.member()
      let devices = [ana, try await town.anotherDevice(of: ana), try await town.anotherDevice(of: ana)]
      var endpoints: [String] = []
      for device in devices { endpoints.append(try await town.subscribe(device)) }
      try await town.notify(ana)
      try await devices[1](.signOut)
      try await devices[2](.unsubscribe)
      try await town.notify(ana)
      try await town.runJobs()

      #expect(endpoints.map { town.pusher.pushes(to: $0).count } == [2, 0, 0])
      #expect(try await [ana(.pushStatus).isSubscribed, devices[2](.pushStatus).isSubscribed] == [true, false])
    }
  }

  @Test func `an endpoint moves to the account that gave it last, without the other's pushes`() async throws {
    try await Town.run { town in
      let (ana, ivo) = (try await town.member(), try await town.member())
      let (old, shared) = (try await town.subscribe(ivo), try await town.subscribe(ana))
      try await town.notify(ana, title: "For Ana")
      try await town.subscribe(ivo, at: shared)
      try await town.notify(ana, title: "For Ana")
      try await town.notify(ivo, title: "For Ivo")

      #expect(try await town.pushes(to: shared).map(\.notice.title) == ["For Ivo"])
      #expect(try await town.pushes(to: old).isEmpty)
    }
  }

  @Test func `a dead subscription is dropped`() async throws {
    try await Town.run { town in
      let ana = try await town.member()
      let phone = try await town.subscribe(ana)
      town.pusher.fail(next: 1, with: DeadDevice())
      for _ in 0..<2 {
        try await town.notify(ana)
        try await town.advance(by: .minutes(1))
      }
      #expect(try await town.pushes(to: phone).isEmpty)
      #expect(try await !ana(.pushStatus).isSubscribed)
    }
  }

  @Test func `an eleventh device takes the place of the one least lately renewed`() async throws {
    try await Town.run { town in
      let ana = try await town.member()
      var endpoints = [try await town.subscribe(ana)]
      for number in 2...11 {
        town.moveClock(by: .seconds(1))
        if number == 11 { try await town.subscribe(ana, at: endpoints[0]) }
        endpoints.append(try await town.subscribe(town.anotherDevice(of: ana)))
      }
      try await town.notify(ana)
      try await town.runJobs()
      #expect(endpoints.filter { town.pusher.pushes(to: $0).isEmpty } == [endpoints[1]])

      for _ in 12..<60 { try await town.subscribe(ana) }
      await expectRefusal(.tooOften) { try await town.subscribe(ana) }
    }
  }

  @Test func `what is plainly no push service is refused at once`() async throws {
    try await Town.run(Town.Setup(configure: { $0.privatePushHosts = ["push.lan", "::1"] })) { town in
      let ana = try await town.member()
      let bad = [
        "", "http://push.example/a", "file:///a", "https://ana:secret@push.example/", "https://localhost/a",
        "https://LOCALHOST./a", "https://127.0.0.1/a", "https://[::ffff:127.0.0.1]/a", "https://2130706433/a",
        "https://0x7f.1/a", "https://other.lan/a", "https://push.example/" + String(repeating: "a", count: 2048),
      ]
      for endpoint in bad {
        await expectRefusal(.invalid, at: "endpoint", "\(endpoint)") { try await town.subscribe(ana, at: endpoint) }
      }
      let good = BrowserPushKeys.example
      for (field, keys) in [
        "keys.p256dh": BrowserPushKeys(p256dh: good.auth, auth: good.auth),
        "keys.auth": BrowserPushKeys(p256dh: good.p256dh, auth: good.p256dh),
      ] {
        await expectRefusal(.invalid, at: field) {
          try await ana(.subscribeBrowser, SubscribeBrowser(endpoint: "https://push.example/a", keys: keys))
        }
      }
      #expect(try await !ana(.pushStatus).isSubscribed)

      for own in ["https://Push.lan:8443/a", "https://[::1]/a"] { try await town.subscribe(ana, at: own) }
    }
  }

  @Test func `a device token is read as apps print it`() async throws {
    try await Town.run { town in
      let ana = try await town.member()
      let token = String(repeating: "0a1b2c3d", count: 8)
      for bad in ["", "0a1b", token + "0", token + "/../", String(repeating: token, count: 7)] {
        await expectRefusal(.invalid, at: "deviceToken") { try await ana(.subscribeApp, .init(deviceToken: bad)) }
      }
      try await ana(.subscribeApp, SubscribeApp(deviceToken: "<\(String(repeating: "0A1B2C3D ", count: 8))>"))
      try await town.notify(ana)
      #expect(try await town.pushes(to: token).count == 1)
    }
  }

  @Test func `the VAPID key outlasts a restart`() async throws {
    try await Town.run { town in
      let ana = try await town.member()
      let key = try await ana(.pushStatus).publicKey
      try await town.restart()
      #expect(try await ana(.pushStatus).publicKey == key && key.count == 87)
    }
  }
}
