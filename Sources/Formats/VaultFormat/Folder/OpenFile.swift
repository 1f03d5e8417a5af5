import Foundation

/// A file descriptor, closed with its last use. Errors name the path.
package final class OpenFile {
  package let descriptor: Int32
  let path: String
  /// For `readOnce`.
  private var (bytesRead, bytesForgotten) = (0, 0)

  package init(descriptor: Int32, path: String) {
    self.descriptor = descriptor
    self.path = path
  }

  convenience init(reading path: String) throws {
    // Without O_NONBLOCK, a named pipe in a file's place would be waited for.
    let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
    guard descriptor >= 0 else { throw VaultFormatError(failedTo: "read \(path)") }
    self.init(descriptor: descriptor, path: path)
  }

  convenience init(creating path: String) throws {
    let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw VaultFormatError(failedTo: "write \(path)") }
    self.init(descriptor: descriptor, path: path)
  }

  deinit { close(descriptor) }

  package func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
    while true {
      let count = Glibc.read(descriptor, buffer.baseAddress, buffer.count)
      if count >= 0 { return count }
      guard errno == EINTR else { throw VaultFormatError(failedTo: "read \(path)") }
    }
  }

  /// For going through a file from its start. What lies behind leaves the page cache, so a long file uses the same few
  /// pages again and pushes nothing else out.
  func readOnce(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
    if bytesRead - bytesForgotten >= 8 << 20 {
      posix_fadvise(descriptor, 0, off_t(bytesRead), POSIX_FADV_DONTNEED)
      bytesForgotten = bytesRead
    }
    let count = try read(into: buffer)
    bytesRead += count
    return count
  }

  /// Fewer bytes only at the end of the file.
  package func read(upTo limit: Int) throws -> Data {
    Data(
      try [UInt8](unsafeUninitializedCapacity: limit) { bytes, count in
        while count < limit {
          let read = try read(
            into: UnsafeMutableRawBufferPointer(start: bytes.baseAddress! + count, count: limit - count))
          if read == 0 { break }
          count += read
        }
      })
  }

  package func seek(to offset: Int) throws {
    guard lseek(descriptor, off_t(offset), SEEK_SET) >= 0 else { throw VaultFormatError(failedTo: "read \(path)") }
  }

  package func write(_ bytes: UnsafeRawBufferPointer) throws {
    var done = 0
    while done < bytes.count {
      let count = Glibc.write(descriptor, bytes.baseAddress! + done, bytes.count - done)
      guard count >= 0 || errno == EINTR else { throw VaultFormatError(failedTo: "write \(path)") }
      done += max(count, 0)
    }
  }

  /// So that the next read comes from the disk.
  func forgetCachedBytes() { posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED) }

  func flush() throws {
    // Some file systems cannot flush a folder.
    guard fsync(descriptor) == 0 || errno == EINVAL else { throw VaultFormatError(failedTo: "write \(path)") }
  }
}
