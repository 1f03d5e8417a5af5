import Foundation

/// A connection taken from libmicrohttpd while its answer is awaited, for the reason that `LiveHub` gives.
final class HeldSocket: @unchecked Sendable {
  private static let queue = DispatchQueue(label: "held")

  private let socket: Int32
  private let hangUp: any DispatchSourceRead

  init(_ socket: Int32) {
    self.socket = socket
    hangUp = DispatchSource.makeReadSource(fileDescriptor: socket, queue: Self.queue)
  }

  /// Only now, when the answer is sent and the source has let go, can the descriptor's number be used again.
  deinit { close(socket) }

  func answer(with poll: LongPoll, then done: @escaping @Sendable () -> Void) {
    // The source is set up on its queue, so that an answer that comes at once cannot cancel it halfway.
    Self.queue.async { [self] in
      // The request is whole, so anything more to read is the hang-up.
      hangUp.setEventHandler {
        poll.giveUp()
        self.hangUp.cancel()
      }
      hangUp.setCancelHandler { withExtendedLifetime(self) {} }
      hangUp.activate()
      poll.begin { response in
        self.write(response)
        Self.queue.async { self.hangUp.cancel() }
        done()
      }
    }
  }

  /// The kernel's buffer is made to hold the whole answer, so a slow reader holds nothing up.
  private func write(_ response: Response) {
    let headers = response.headers + [("Content-Length", String(response.body.count)), ("Connection", "close")]
    let lines =
      ["HTTP/1.1 \(response.status) \(Response.titles[response.status] ?? "")"] + headers.map { "\($0): \($1)" }
    let bytes = Array((lines.joined(separator: "\r\n") + "\r\n\r\n").utf8) + response.body
    var room = Int32(clamping: bytes.count + 4096)
    setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &room, socklen_t(MemoryLayout<Int32>.size))
    _ = send(socket, bytes, bytes.count, Int32(MSG_NOSIGNAL | MSG_DONTWAIT))
  }
}
