import Foundation
import Runtime
import Store
import Web

/// The file by which iOS lets a native app open this installation's links, and use its passwords and passkeys.
enum UniversalLinks {
  private struct Association: Encodable {
    let applinks: [String: [Details]]
    let webcredentials: [String: [String]]
  }

  private struct Details: Encodable {
    let appIDs: [String]
    let components: [Component]
  }

  private struct Component: Encodable {
    let path: String
    var query: [String: String]?

    enum CodingKeys: String, CodingKey {
      case path = "/"
      case query = "?"
    }
  }

  /// The pairing link shares its path with the page that makes an account. `?*` is one character or more.
  private static let components = [
    Component(path: "/join/*"), Component(path: "/deliveries/*"), Component(path: "/track/*"),
    Component(path: "/courier/*"), Component(path: "/register", query: ["payload": "?*"]),
  ]

  static func feature(for apps: [String]) throws -> Feature {
    let association = Association(
      applinks: ["details": [Details(appIDs: apps, components: components)]], webcredentials: ["apps": apps])
    let file = apps.isEmpty ? nil : try JSONEncoder.sortingKeys.encode(association)
    return Feature("universal-links") { app in
      if let file { app.file("/.well-known/apple-app-site-association", type: "application/json", file) }
    }
  }
}

extension Settings {
  var linkedApps: [String] {
    if let appleApps { return appleApps }
    guard let apnsTeam, let apnsTopic else { return [] }
    return ["\(apnsTeam).\(apnsTopic)"]
  }
}

extension SettingValue {
  static func appID(_ text: String) throws -> String {
    guard let parts = text.wholeMatch(of: /([A-Za-z0-9]{10})\.([A-Za-z0-9.\-]{1,155})/) else {
      throw SetupError("Write the team's id, a dot and the bundle id, such as ABCDE12345.com.example.korzo.")
    }
    return "\(parts.1.uppercased()).\(parts.2)"
  }
}
