import Foundation
import KorzoClient
import Notifications
import Outbound
import Testing

struct PushTests {
  private let outage = OutboundError("Down", isPermanent: false)

  @Test func `each device gets a push in its own language, and a renewal changes it`() async throws {
    try await Town.run { town in
      let (shop, ana) = (try await town.shop(), try await town.member())
      let phone = try await town.subscribe(ana, language: "hr")
      let laptop = try await town.subscribe(town.anotherDevice(of: ana))
      let (english, croatian) = ("Kiosk invites you to its staff", "Kiosk poziva vas da se pridružite osoblju")

      try await shop.owner(.inviteStaff, InviteStaff(shop: shop.id, to: ana.login))
      try await town.runJobs()
      try await shop.owner(.inviteStaff, InviteStaff(shop: shop.id, to: ana.login))
      try await town.subscribe(ana, at: phone, language: "en")

      #expect(try await town.pushes(to: phone).map(\.notice.title) == [croatian, english])
      #expect(try await town.pushes(to: laptop).map(\.notice.title) == [english, english])
    }
  }

  @Test func `a kind that is switched off is not pushed, and still reaches the inbox`() async throws {
    try await Town.run { town in
      let (shop, ana) = (try await town.shop(), try await town.member())
      let phone = try await town.subscribe(ana)
      for isOn in [false, false, true] {
        try await ana(.switchNotices, SwitchNotices(kind: "invitation", isOn: isOn))
        #expect(try await ana(.noticeSwitches).items.filter { !$0.isOn }.map(\.kind) == (isOn ? [] : ["invitation"]))
        #expect(try await shop.owner(.noticeSwitches).items.allSatisfy(\.isOn))
        try await shop.owner(.inviteStaff, InviteStaff(shop: shop.id, to: ana.login))
        try await town.notify(ana)
      }

      #expect(try await town.pushes(to: phone).map(\.notice.kind) == ["story", "story", "invitation", "story"])
      #expect(try await ana(.unreadNotices).count == 6)
      await expectRefusal(.invalid, at: "kind") { try await ana(.switchNotices, .init(kind: "gossip", isOn: false)) }
    }
  }

  @Test func `the device that is excepted gets no push`() async throws {
    try await Town.run { town in
      let ana = try await town.member()
      let session = try #require(await ana(.sessions).items.first).id
      let (own, other) = (try await town.subscribe(ana), try await town.subscribe(town.anotherDevice(of: ana)))
      try await town.notify(ana, except: session)
      #expect(try await [town.pushes(to: own).count, town.pushes(to: other).count] == [0, 1])
    }
  }

  @Test func `a push is retried across a restart, but an urgent one not after its time`() async throws {
    try await Town.run { town in
      let ana = try await town.member()
      let phone = try await town.subscribe(ana)
      let start = town.now
      try await town.notify(ana, title: "Late", urgentFor: .seconds(60))
      try await town.notify(ana, title: "Urgent", urgentFor: .seconds(120))
      try await town.notify(ana, title: "Ordinary")
      town.pusher.fail(next: 3, with: outage)
      try await town.runJobs()
      try await town.restart()
      town.moveClock(by: .seconds(60))

      let pushes = try await town.pushes(to: phone)
      #expect(pushes.map(\.notice.title) == ["Urgent", "Ordinary"])
      #expect(pushes.map(\.isUrgent) == [true, false])
      #expect(pushes.map(\.expiresAt) == [start + .seconds(120), start + .days(3)])
      #expect(try !town.contents().contains { $0.hasPrefix("jobs|") })
    }
  }

  @Test func `past 120 pushes in an hour only urgent ones are sent`() async throws {
    try await Town.run { town in
      let ana = try await town.member()
      let phone = try await town.subscribe(ana)
      try await town.notify(ana, times: 121)
      try await town.notify(ana, urgentFor: .seconds(60))
      #expect(try await town.pushes(to: phone).map(\.isUrgent) == repeatElement(false, count: 120) + [true])
      #expect(try await ana(.unreadNotices).count == 122)
    }
  }

  @Test func `a long text is cut to fit, between characters`() async throws {
    struct ForBrowser: Decodable { let title, text, link: String }
    let characters: [String] = ["a", "\"", "č", "👩‍👩‍👧‍👦", "e" + String(repeating: "\u{301}", count: 30)]
    try await Town.run { town in
      for character in characters {
        let ana = try await town.member()
        let phone = try await town.subscribe(ana)
        let long = String(repeating: character, count: 5000)
        try await town.notify(ana, text: long)
        try await town.notify(ana, title: long, text: long)
        let pushes = try await town.pushes(to: phone)
        let width = try JSONEncoder().encode(character).count - 2

        try #require(pushes.count == 2)
        for push in pushes {
          #expect(try (2561 - width...2560).contains(push.browserPayload().count), "\(character)")
          #expect(try (4097 - width...4096).contains(push.appPayload().count), "\(character)")
        }
        let first = try JSONDecoder().decode(ForBrowser.self, from: pushes[0].browserPayload())
        #expect([first.title, first.link] == ["Title", "/wallet"])
        #expect(first.text.last == "…" && Set(first.text.dropLast()) == [Character(character)])
      }
    }
  }
}
