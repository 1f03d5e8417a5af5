import Foundation
import Synchronization

/// Hangs up on clients that take too long to say what they want. libmicrohttpd's own time-out begins again with each
/// byte, so a drip would hold a connection for ever.
final class StallWatch: @unchecked Sendable {
  private let peers = Mutex<[Int32: Peer]>([:])
  private let timer = DispatchSource.makeTimerSource(queue: .global())

  init() {
    timer.schedule(deadline: .now() + 1, repeating: 1)
    timer.setEventHandler { [weak self] in self?.hangUpOnLate() }
    timer.activate()
  }

  deinit { timer.cancel() }

  func watch(_ peer: Peer) { peers.withLock { $0[peer.socket] = peer } }

  /// Before the socket is closed.
  func forget(_ peer: Peer) { peers.withLock { $0[peer.socket] = nil } }

  // Under the lock, so that the descriptor cannot be closed and given to another connection meanwhile.
  private func hangUpOnLate() {
    peers.withLock { for peer in $0.values where peer.isLate { shutdown(peer.socket, Int32(SHUT_RDWR)) } }
  }
}
