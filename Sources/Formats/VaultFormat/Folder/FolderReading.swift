import Foundation

extension FolderVault {
  /// A file of the folder that is not as it should be.
  public struct Damage: Sendable {
    /// From the vault's folder.
    public let file: String
    public let entry: RandomID?
    public let reason: String
  }

  /// Decrypts one file of an entry. The sink's bytes are the whole only if this returns.
  public func read(
    _ file: SealedFile, of id: RandomID, progress: (Int) -> Void = { _ in }, to sink: @escaping SealedStream.Sink
  ) throws {
    try decrypt(file, of: id, from: ciphertext(file.role, of: id), digest: nil, progress: progress, to: sink)
  }

  /// Reads the file back from the disk. It throws unless all of it is authentic, and an original has its digest.
  public func check(_ file: SealedFile, of entry: FolderEntry, progress: (Int) -> Void = { _ in }) throws {
    let input = try ciphertext(file.role, of: entry.id)
    input.forgetCachedBytes()
    try check(file, of: entry, from: input, progress: progress)
  }

  public func check(_ staged: StagedFile, of entry: FolderEntry) throws {
    try check(staged.file, of: entry, from: OpenFile(reading: staged.output.path)) { _ in }
  }

  /// Whether the file is there with the right size, which takes no reading.
  public func holds(_ file: SealedFile, of id: RandomID) -> Bool {
    var status = stat()
    return stat(filePath(file.role, of: id), &status) == 0 && Int(status.st_size) == file.sealedLength
  }

  public func ciphertext(_ role: SealedFile.Role, of id: RandomID, range: Range<Int>) throws -> Data {
    let input = try ciphertext(role, of: id)
    try input.seek(to: range.lowerBound)
    let bytes = try input.read(upTo: range.count)
    guard bytes.count == range.count else { throw VaultFormatError(.damaged, "It is cut short.") }
    return bytes
  }

  /// Reads everything, the bin too, and names each file that is damaged or missing.
  public func verify(progress: (Int) -> Void = { _ in }) throws -> [Damage] {
    var found = damagedRecords
    for name in FolderHeader.names {
      do { _ = try FolderHeader(reading: "\(path)/\(name)") } catch let error as VaultFormatError {
        // The spare is written second, so a crash can leave the first vault without one.
        if name == FolderHeader.spareName, error.kind == .missing { continue }
        found.append(Damage(file: name, entry: nil, reason: "\(error) The next change mends it from its twin."))
      }
    }
    for entry in entries.values where !entry.isPurgedHere {
      for file in entry.record.files {
        do { try check(file, of: entry, progress: progress) } catch {
          found.append(Damage(file: "files/\(entry.id).\(file.role)", entry: entry.id, reason: "\(error)"))
        }
      }
    }
    return found.sorted { $0.file < $1.file }
  }

  /// The records that do not open, and those that are gone though their files are there.
  public var damagedRecords: [Damage] {
    let pending = Set(((try? Disk.names(in: "\(path)/tmp")) ?? []).compactMap(pendingEntry))
    let orphans = ((try? Disk.names(in: "\(path)/files")) ?? []).filter { $0.hasSuffix(".original") }
      .compactMap { RandomID(String($0.dropLast(9))) }.filter { entries[$0] == nil && !pending.contains($0) }
    return unreadable.merging(orphans.map { ($0, "It is missing, and its original cannot be opened without it.") }) {
      reason, _ in reason
    }
    .sorted { $0.key < $1.key }.map { Damage(file: "records/\(key.id)/\($0)", entry: $0, reason: $1) }
  }

  private func ciphertext(_ role: SealedFile.Role, of id: RandomID) throws -> OpenFile {
    try OpenFile(reading: filePath(role, of: id))
  }

  private func check(_ file: SealedFile, of entry: FolderEntry, from input: OpenFile, progress: (Int) -> Void) throws {
    let digest = file.role == .original ? ContentDigest() : nil
    try decrypt(file, of: entry.id, from: input, digest: digest, progress: progress) { _ in }
    guard digest == nil || digest?.finish() == entry.record.digest else {
      throw VaultFormatError(.damaged, "It does not have the digest in its record.")
    }
  }

  private func decrypt(
    _ file: SealedFile, of id: RandomID, from input: OpenFile, digest: ContentDigest?, progress: (Int) -> Void,
    to sink: @escaping SealedStream.Sink
  ) throws {
    let length = try file.stream(of: id).open(
      from: { buffer in
        let count = try input.readOnce(into: buffer)
        progress(count)
        return count
      }, digest: digest, to: sink)
    guard length == file.length else {
      throw VaultFormatError(.damaged, "It has \(length) bytes, and its record says \(file.length).")
    }
  }
}
