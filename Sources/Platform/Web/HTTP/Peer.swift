import CMicroHTTPD
import Foundation
import Synchronization

/// A client's connection, for as long as libmicrohttpd has it.
final class Peer: Sendable {
  /// What the server waits for, with the seconds that it allows.
  enum Awaited: UInt64 {
    case headers = 10
    /// A body may pause for this long, and must average `leastBytesPerSecond`.
    case body = 20
    case nextRequest = 70
  }

  private static let leastBytesPerSecond: UInt64 = 1024
  private static let second: UInt64 = 1_000_000_000
  private static let never = UInt64.max

  let socket: Int32
  let address: String
  /// In nanoseconds of uptime. Only the connection's I/O thread sets it.
  private let deadline = Atomic(never)

  init(of connection: OpaquePointer?) {
    socket = korzo_mhd_socket(connection)
    address = NetworkAddress.of(korzo_mhd_peer(connection))
  }

  var isLate: Bool { deadline.load(ordering: .relaxed) < DispatchTime.now().uptimeNanoseconds }

  /// Nil while it is the server's turn.
  func wait(for awaited: Awaited?) { deadline.store(awaited.map(Self.end) ?? Self.never, ordering: .relaxed) }

  func credit(bytes: Int) {
    let current = deadline.load(ordering: .relaxed)
    guard current != Self.never else { return }
    let earned = UInt64(bytes) * Self.second / Self.leastBytesPerSecond
    deadline.store(min(current + earned, Self.end(of: .body)), ordering: .relaxed)
  }

  private static func end(of wait: Awaited) -> UInt64 { DispatchTime.now().uptimeNanoseconds + wait.rawValue * second }
}
