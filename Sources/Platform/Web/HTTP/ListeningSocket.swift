import Foundation
import Runtime

/// A socket that listens. It is opened before anything else, so that a taken port stops start-up at once.
package struct ListeningSocket: Sendable {
  let descriptor: Int32
  /// The port, which the system chose if 0 was asked for.
  package let port: Int

  package init(host: String, port: Int) throws {
    var hints = addrinfo()
    hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
    var found: UnsafeMutablePointer<addrinfo>?
    guard getaddrinfo(host, String(port), &hints, &found) == 0, let address = found?.pointee else {
      throw SetupError("listen: “\(host)” is not an address of this machine. Use one such as 127.0.0.1:8080.")
    }
    defer { freeaddrinfo(found) }
    guard let descriptor = Self.listen(at: address.ai_addr, length: address.ai_addrlen) else {
      throw SetupError(
        "listen: cannot use \(host):\(port) (\(String(cString: strerror(errno)))). Choose another with --listen.")
    }
    self.descriptor = descriptor
    var length = address.ai_addrlen
    getsockname(descriptor, address.ai_addr, &length)
    // The port has the same place in an IPv4 and an IPv6 address.
    self.port = address.ai_addr.withMemoryRebound(to: sockaddr_in.self, capacity: 1) {
      Int($0.pointee.sin_port.bigEndian)
    }
  }

  /// A Unix socket that only its owner can use. One left by a crash is replaced.
  package init(path: String) throws {
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8.prefix($0.count - 1)) }
    unlink(path)
    let opened = withUnsafeBytes(of: address) { bytes in
      Self.listen(at: bytes.baseAddress!.assumingMemoryBound(to: sockaddr.self), length: socklen_t(bytes.count)) {
        chmod(path, 0o600) == 0
      }
    }
    guard let opened else { throw SetupError(failedTo: "make the control socket in the data folder") }
    descriptor = opened
    port = 0
  }

  private init(descriptor: Int32, port: Int) { (self.descriptor, self.port) = (descriptor, port) }

  /// A second socket at the same address, to which the kernel deals about half of the connections. Of two threads on one
  /// socket, the first to wake may take a whole burst of them and leave the other idle.
  ///
  /// The port is opened for sharing only now that it is ours, so another Korzo is still refused it. Only a program of the
  /// same user that asks to share it could join.
  package func twin() -> ListeningSocket? {
    var address = sockaddr_storage()
    var length = socklen_t(MemoryLayout.size(ofValue: address))
    return withUnsafeMutableBytes(of: &address) { bytes in
      let address = bytes.baseAddress!.assumingMemoryBound(to: sockaddr.self)
      guard getsockname(descriptor, address, &length) == 0, Self.turnOn(SO_REUSEPORT, of: descriptor),
        let second = Self.listen(at: address, length: length, isShared: true)
      else {
        log("HTTP has only one thread. \(SetupError(failedTo: "open a second socket on its port"))")
        return nil
      }
      return ListeningSocket(descriptor: second, port: port)
    }
  }

  @discardableResult
  private static func turnOn(_ option: Int32, of descriptor: Int32) -> Bool {
    var yes: Int32 = 1
    return setsockopt(descriptor, SOL_SOCKET, option, &yes, 4) == 0
  }

  private static func listen(
    at address: UnsafePointer<sockaddr>, length: socklen_t, isShared: Bool = false, once bound: () -> Bool = { true }
  ) -> Int32? {
    let kind = SOCK_STREAM.rawValue | SOCK_NONBLOCK.rawValue | SOCK_CLOEXEC.rawValue
    let descriptor = socket(Int32(address.pointee.sa_family), Int32(kind), 0)
    turnOn(SO_REUSEADDR, of: descriptor)
    if isShared { turnOn(SO_REUSEPORT, of: descriptor) }
    guard bind(descriptor, address, length) == 0, bound(), Glibc.listen(descriptor, 4096) == 0 else {
      let reason = errno
      close(descriptor)
      errno = reason
      return nil
    }
    return descriptor
  }
}
