import CSodium
import Foundation

let sodiumIsReady = sodium_init() >= 0

/// Random tokens and hashes, from libsodium.
package enum Crypto {
  /// 128 random bits as 32 hexadecimal digits, which survive being a link in any mail or SMS.
  package static func token() -> String { hexadecimal(Array(randomBytes(16))) }

  package static func code(length: Int, from alphabet: String) -> String {
    precondition(sodiumIsReady)
    let letters = Array(alphabet)
    return String((0..<length).map { _ in letters[Int(randombytes_uniform(UInt32(letters.count)))] })
  }

  /// BLAKE2b, 128 bits, in hexadecimal. Each part is prefixed by its length, so parts cannot run together.
  package static func digest(_ parts: [Data]) -> String {
    var message = Message()
    for part in parts { part.withUnsafeBytes { message.add($0) } }
    return message.digest
  }

  package static func digest(_ parts: String...) -> String {
    var message = Message()
    for var part in parts { part.withUTF8 { message.add(UnsafeRawBufferPointer($0)) } }
    return message.digest
  }

  /// The first 64 bits of the text's BLAKE2b, for an id that must be the same each time.
  package static func number(for text: String) -> UInt64 {
    Array(text.utf8).withUnsafeBytes(hash).prefix(8).reduce(0) { $0 << 8 | UInt64($1) }
  }

  /// Compares as bytes, in constant time.
  package static func areEqual(_ left: String, _ right: String) -> Bool {
    left.utf8.count == right.utf8.count && sodium_memcmp(left, right, left.utf8.count) == 0
  }

  private struct Message {
    private var bytes: [UInt8] = []

    init() { bytes.reserveCapacity(256) }

    var digest: String { hexadecimal(bytes.withUnsafeBytes(hash)) }

    mutating func add(_ part: UnsafeRawBufferPointer) {
      withUnsafeBytes(of: UInt64(part.count).littleEndian) { bytes += $0 }
      // A large part is hashed where it lies, to save copying it.
      if part.count > 4096 { bytes += hash(part) } else { bytes += part }
    }
  }

  private static func hash(_ bytes: UnsafeRawBufferPointer) -> [UInt8] {
    precondition(sodiumIsReady)
    return [UInt8](unsafeUninitializedCapacity: 16) { hash, count in
      let message = bytes.bindMemory(to: UInt8.self)
      _ = crypto_generichash(hash.baseAddress!, 16, message.baseAddress, UInt64(message.count), nil, 0)
      count = 16
    }
  }

  private static func hexadecimal(_ bytes: [UInt8]) -> String {
    String(unsafeUninitializedCapacity: bytes.count * 2 + 1) { text in
      text.withMemoryRebound(to: CChar.self) { text in
        _ = bytes.withUnsafeBufferPointer { sodium_bin2hex(text.baseAddress!, text.count, $0.baseAddress, $0.count) }
      }
      return bytes.count * 2
    }
  }
}
