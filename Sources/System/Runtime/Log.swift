import Foundation
import Synchronization

package let korzoVersion = "0.4.0"

package enum Log {
  package enum Level: String, Sendable { case info, warning, error }
  package enum Format: String, CaseIterable, Sendable { case logfmt, json }

  package static let format = Mutex(Format.logfmt)
  /// The id of the request that is being answered.
  @TaskLocal package static var request: String?

  fileprivate static func quoted(_ text: String) -> String {
    let letters = text.unicodeScalars.map { scalar in
      scalar == "\"" || scalar == "\\"
        ? "\\\(scalar)"
        : [.control, .lineSeparator, .paragraphSeparator].contains(scalar.properties.generalCategory)
          ? " " : String(scalar)
    }
    return "\"\(letters.joined())\""
  }

  fileprivate static func isBare(_ text: String) -> Bool {
    !text.isEmpty && text.utf8.allSatisfy { (0x23...0x7E).contains($0) && $0 != 0x3D && $0 != 0x5C }
  }
}

/// Writes one line to standard error. Callers name routes by their pattern and never pass a request's values.
package func log(_ message: String, _ level: Log.Level = .warning, _ details: KeyValuePairs<String, String> = [:]) {
  let time = Date().formatted(Date.ISO8601FormatStyle(includingFractionalSeconds: true))
  let fields =
    [("time", time), ("level", level.rawValue), ("message", message)] + details.map { ($0.key, $0.value) }
    + (Log.request.map { [("request", $0)] } ?? [])
  let line =
    switch Log.format.withLock({ $0 }) {
    case .logfmt: fields.map { "\($0)=\(Log.isBare($1) ? $1 : Log.quoted($1))" }.joined(separator: " ")
    case .json: "{" + fields.map { "\"\($0)\":\(Log.quoted($1))" }.joined(separator: ",") + "}"
    }
  try? FileHandle.standardError.write(contentsOf: Data((line + "\n").utf8))
}
