import KorzoAPI
import Synchronization

/// A share of the back office's work. What no feature has reserved for another is for administrators.
package enum Duty: UInt8, AtomicRepresentable, Sendable {
  case any, moderation, money, administration
}

extension OperatorRole {
  package func has(_ duty: Duty) -> Bool {
    switch duty {
    case .any: true
    case .moderation: self == .administrator || self == .moderator
    case .money: self == .administrator || self == .treasurer
    case .administration: self == .administrator
    }
  }
}

extension App {
  /// Gives a duty the pages and endpoints at these paths and below. The longest path that fits a route decides.
  package mutating func reserve(_ paths: String..., for duty: Duty) {
    for path in paths { duties[path] = duty }
  }

  func duty(at path: String) -> Duty {
    var rest = path.trimmingPrefix(apiPrefix)
    guard rest != "/office" else { return .any }
    while let slash = rest.lastIndex(of: "/") {
      if let duty = duties[String(rest)] { return duty }
      rest = rest[..<slash]
    }
    return .administration
  }
}
