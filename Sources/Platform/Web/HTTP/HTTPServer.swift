import CMicroHTTPD
import Foundation
import Runtime
import Synchronization

/// Serves a `Site` on its sockets, through libmicrohttpd. TLS belongs to a proxy.
package final class HTTPServer: Sendable {
  // These bound memory: a connection may hold 32 KB of headers, and an exchange a small body. Live streams and long
  // polls leave libmicrohttpd, and count as neither.
  private static let mostConnections = 5000
  private static let mostExchanges = 2048

  let site: Site
  /// Where large uploads wait.
  let spoolFolder: String
  private let stalls = StallWatch()
  /// By their addresses.
  private let daemons = Mutex<[UInt]>([])
  private let stopping = Atomic(false)
  private let tasks = Atomic(0)
  private let exchanges = Atomic(0)

  /// Each socket gets a thread, and an equal share of the connections that are allowed.
  package init(_ site: Site, on sockets: [ListeningSocket], spoolFolder: String) throws {
    self.site = site
    self.spoolFolder = spoolFolder
    signal(SIGPIPE, SIG_IGN)
    let share = min(Self.raiseOpenFileLimit() / 2, Self.mostConnections) / sockets.count
    for socket in sockets {
      guard let daemon = startDaemon(on: socket, mostConnections: share) else {
        defer { stopDaemons() }
        throw SetupError(failedTo: "start the HTTP server")
      }
      daemons.withLock { $0.append(UInt(bitPattern: daemon)) }
    }
  }

  /// Turns new requests away, finishes those under way, and closes the sockets.
  package func stop() async {
    stopping.store(true, ordering: .sequentiallyConsistent)
    site.waitingRoom.close()
    // libmicrohttpd may not be stopped while a connection is suspended. A slow reader gets two seconds.
    var patience = 200
    while tasks.load(ordering: .sequentiallyConsistent) > 0 || (exchanges.load(ordering: .relaxed) > 0 && patience > 0)
    {
      try? await Task.sleep(for: .milliseconds(10))
      patience -= 1
    }
    stopDaemons()
  }

  var isCrowded: Bool { exchanges.load(ordering: .relaxed) > Self.mostExchanges }

  var isStopping: Bool { stopping.load(ordering: .sequentiallyConsistent) }

  /// False when the server is stopping. It counts before it looks, so that `stop` misses no task that goes ahead.
  func beginTask() -> Bool {
    tasks.add(1, ordering: .sequentiallyConsistent)
    guard isStopping else { return true }
    endTask()
    return false
  }

  func endTask() { tasks.subtract(1, ordering: .sequentiallyConsistent) }

  private func startDaemon(on socket: ListeningSocket, mostConnections: Int) -> OpaquePointer? {
    korzo_mhd_start(
      socket.descriptor, UInt32(mostConnections), 60,
      Unmanaged.passUnretained(self).toOpaque(),
      { server, target, connection in
        let server = Unmanaged<HTTPServer>.fromOpaque(server!).takeUnretainedValue()
        let peer = Unmanaged<Peer>.fromOpaque(korzo_mhd_context(connection)).takeUnretainedValue()
        server.exchanges.add(1, ordering: .relaxed)
        peer.wait(for: .headers)
        let exchange = Exchange(server: server, connection: connection!, peer: peer, target: String(cString: target!))
        return Unmanaged.passRetained(exchange).toOpaque()
      },
      { _, _, _, method, version, data, size, exchange in
        let chunk = UnsafeRawBufferPointer(start: data, count: size!.pointee)
        size!.pointee = 0
        return Unmanaged<Exchange>.fromOpaque(exchange!.pointee!).takeUnretainedValue()
          .proceed(method: method!, version: version!, chunk: chunk)
      },
      { _, _, slot, _ in
        guard let ended = slot?.pointee.take() else { return }
        let exchange = Unmanaged<Exchange>.fromOpaque(ended).takeRetainedValue()
        exchange.server.exchanges.subtract(1, ordering: .relaxed)
        exchange.peer.wait(for: .nextRequest)
      },
      { server, connection, slot, event in
        let stalls = Unmanaged<HTTPServer>.fromOpaque(server!).takeUnretainedValue().stalls
        if event == .CONNECTION_NOTIFY_STARTED {
          let peer = Peer(of: connection)
          peer.wait(for: .headers)
          stalls.watch(peer)
          slot?.pointee = Unmanaged.passRetained(peer).toOpaque()
        } else if let closed = slot?.pointee.take() {
          stalls.forget(Unmanaged<Peer>.fromOpaque(closed).takeRetainedValue())
        }
      })
  }

  private func stopDaemons() {
    for daemon in daemons.withLock({ exchange(&$0, with: []) }) { MHD_stop_daemon(OpaquePointer(bitPattern: daemon)) }
  }

  private static func raiseOpenFileLimit() -> Int {
    var limit = rlimit()
    getrlimit(Int32(RLIMIT_NOFILE.rawValue), &limit)
    limit.rlim_cur = min(limit.rlim_max, 65_536)
    setrlimit(Int32(RLIMIT_NOFILE.rawValue), &limit)
    return Int(limit.rlim_cur)
  }
}
