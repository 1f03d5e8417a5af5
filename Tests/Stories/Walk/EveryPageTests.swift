import Foundation
import KorzoClient
import Testing
import Web

struct EveryPageTests {
  /// `Tests/Browser/page_inspector.py` does the looking, in Croatian, whose words are the longer.
  @Test(hasPython) func `each page passes axe, fits 320 pixels, takes the keyboard and says when it is offline`()
    async throws
  {
    var setup = Scene.onSQLite
    setup.priority += 1
    try await Town.run(setup) { town in
      // Not `listens`, since the stages run the jobs themselves.
      let socket = try ListeningSocket(host: "127.0.0.1", port: 0)
      let inspector = try PythonPeer("Browser/page_inspector.py", "http://127.0.0.1:\(socket.port)")
      defer { inspector.end() }
      let server = try HTTPServer(town.site, on: [socket], spoolFolder: town.folder)
      var inspected = 0

      try await town.walk(town.pagesThenForms.filter { $0.kind == .page }) { scene, routes in
        for route in routes {
          let person = route.caller == Anyone.self ? nil : scene.rightfulCaller(of: route)
          let target = try scene.target(of: route) + scene.query
          let browser = town.browser(of: person)
          guard try await browser.follow(browser.get(target)).says("<!doctype html>") else { continue }
          let name = route.path.replacing(/\W+/, with: "-").dropFirst()
          let question = ["name": String(name), "target": target, "token": person?.client.token]
          let answer = await inspector.line(after: try JSONEncoder().encode(question), isLast: false)
          #expect(try JSONDecoder().decode([String].self, from: Data(answer.utf8)) == [], "\(route.path)")
          inspected += 1
        }
      }

      await server.stop()
      #expect(inspected > 230)
    }
  }
}
