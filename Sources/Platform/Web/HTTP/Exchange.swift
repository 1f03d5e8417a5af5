import CMicroHTTPD
import Foundation
import KorzoAPI
import Synchronization

/// One request on its way through libmicrohttpd's callbacks.
///
/// Only the connection's I/O thread touches it, but for `handoff`, through which a task returns its result.
final class Exchange: @unchecked Sendable {
  private enum Step: Sendable {
    case receive(limit: Int)
    case answer(Response)
  }

  private enum Phase {
    case new
    case waiting
    /// An answer at the first call would close the connection, so even a request with no body waits for the second.
    case bodiless
    case receiving(BodySink)
    /// A client that is still sending would miss an early answer, so a body of modest size is read and dropped.
    case draining(Response, left: Int)
  }

  private struct Handoff {
    var step: Step?
    var isSuspended = false
  }

  private static let mostDrained = 96 << 20

  let server: HTTPServer
  let peer: Peer
  private let connection: OpaquePointer
  private let target: String
  private let handoff = Mutex(Handoff())
  private var phase = Phase.new
  private var request: Request?
  private var hasWholeBody = false

  init(server: HTTPServer, connection: OpaquePointer, peer: Peer, target: String) {
    self.server = server
    self.peer = peer
    self.connection = connection
    self.target = target
  }

  /// Called after the headers, for each piece of the body, after the body, and after each resume.
  func proceed(method: UnsafePointer<CChar>, version: UnsafePointer<CChar>, chunk: UnsafeRawBufferPointer) -> MHD_Result
  {
    if !chunk.isEmpty { peer.credit(bytes: chunk.count) }
    switch phase {
    case .new: return begin(method: String(cString: method), version: String(cString: version))
    case .waiting: return handoff.withLock { $0.step.take() }.map(take) ?? .YES
    case .bodiless: return request.map(answer) ?? .NO
    case .receiving(let sink): return chunk.isEmpty ? finish(sink) : receive(chunk, into: sink)
    case .draining(let response, let left):
      phase = .draining(response, left: left - chunk.count)
      return chunk.isEmpty ? send(response) : left > 0 ? .YES : .NO
    }
  }

  private func begin(method: String, version: String) -> MHD_Result {
    let head: Request
    do {
      let headers = try RequestHeaders(of: connection, version: version)
      head = try Request(method: method, target: target, headers: headers, address: peer.address)
    } catch {
      return send(.problem(error, in: .english))
    }
    request = head
    guard !server.isCrowded else { return send(refusal(.unavailable)) }
    let length = head.headers.declaredLength
    if length == 0, !head.isMultipart {
      phase = .bodiless
      return .YES
    }
    if let length, length <= Request.largestBody { return take(.receive(limit: Request.largestBody)) }
    return wait { [site = server.site] in
      switch await site.allowance(for: head) {
      case .bytes(let limit): .receive(limit: limit)
      case .refused(let response): .answer(response)
      }
    }
  }

  private func receive(_ chunk: UnsafeRawBufferPointer, into sink: BodySink) -> MHD_Result {
    do { try sink.append(chunk) } catch { phase = .draining(refusal(error), left: Self.mostDrained) }
    return .YES
  }

  private func finish(_ sink: BodySink) -> MHD_Result {
    guard var whole = request else { return .NO }
    do { try sink.finish(into: &whole) } catch { return send(refusal(error)) }
    return answer(whole)
  }

  private func answer(_ whole: Request) -> MHD_Result {
    hasWholeBody = true
    guard !server.isStopping else { return send(refusal(.unavailable)) }
    switch server.site.begin(answering: whole) {
    case .ready(let response): return send(response)
    case .pending(let finish): return wait { .answer(await finish()) }
    }
  }

  private func take(_ step: Step) -> MHD_Result {
    if !hasWholeBody { peer.wait(for: .body) }
    switch step {
    case .receive(let limit):
      let form = request?.isMultipart == true ? connection : nil
      phase = .receiving(BodySink(limit: limit, spoolFolder: server.spoolFolder, multipartOn: form))
    case .answer(let response):
      let isSending =
        !hasWholeBody && request?.headers["expect"] == nil && request?.headers.declaredLength ?? 0 <= Self.mostDrained
      guard isSending else { return send(response) }
      phase = .draining(response, left: Self.mostDrained)
    }
    return .YES
  }

  /// Starts `work` right here, and suspends the connection only if it does not finish at once.
  private func wait(for work: @escaping @Sendable () async -> Step) -> MHD_Result {
    guard server.beginTask() else { return send(refusal(.unavailable)) }
    phase = .waiting
    peer.wait(for: nil)
    Task.immediate {
      let step = await work()
      self.handoff.withLock { handoff in
        handoff.step = step
        if handoff.isSuspended { MHD_resume_connection(self.connection) }
        handoff.isSuspended = false
      }
      self.server.endTask()
    }
    let ready = handoff.withLock { handoff in
      handoff.isSuspended = handoff.step == nil
      if handoff.isSuspended { MHD_suspend_connection(connection) }
      return handoff.step.take()
    }
    return ready.map(take) ?? .YES
  }

  private func refusal(_ refusal: Refusal) -> Response {
    request.map { server.site.response(refusing: $0, with: refusal) } ?? .problem(refusal, in: .english)
  }

  private func send(_ response: Response) -> MHD_Result {
    peer.wait(for: nil)
    if let takeOver = response.takeOver {
      if let socket = copyOfSocket() { takeOver(socket) }
      return .NO
    }
    if let later = response.later, server.beginTask() {
      if let socket = copyOfSocket() {
        HeldSocket(socket).answer(with: later) { [server] in server.endTask() }
        return .NO
      }
      server.endTask()
    }
    let answer = response.body.withUnsafeBytes { bytes in
      MHD_create_response_from_buffer(bytes.count, .init(mutating: bytes.baseAddress), .RESPMEM_MUST_COPY)
    }
    defer { MHD_destroy_response(answer) }
    for header in response.headers {
      _ = header.name.withCString { name in header.value.withCString { MHD_add_response_header(answer, name, $0) } }
    }
    return MHD_queue_response(connection, UInt32(response.status), answer)
  }

  /// In turbo mode libmicrohttpd closes without `shutdown`, so a copy of the descriptor keeps the connection.
  private func copyOfSocket() -> Int32? {
    let copy = fcntl(peer.socket, F_DUPFD_CLOEXEC, 0)
    return copy >= 0 ? copy : nil
  }
}
