import Foundation
import KorzoAPI

/// A list in a form. It is one of three things: ticked boxes called `list.item`, groups of fields called
/// `list.0.field`, or one field with commas between the items.
protocol FormList {
  init(named name: String, in form: FieldDecoder) throws
}

/// Each group looks through all the fields.
private let mostGroups = 30

extension Array: FormList where Element: Decodable {
  init(named name: String, in form: FieldDecoder) throws {
    let items = form.items(of: name)
    let indexes = Set(items.compactMap { $0.contains(".") ? Int($0.prefix { $0 != "." }) : nil }).sorted()
    guard !indexes.isEmpty else {
      let typed = form.fields[name]?.split { ",;".contains($0) || $0.isNewline }.map { String($0.trimmed) }
      self = try JSONDecoder().decode(Self.self, from: JSONEncoder().encode(typed?.filter { !$0.isEmpty } ?? items))
      return
    }
    guard indexes.count <= mostGroups else {
      throw Refusal(.invalid, at: name, t("The most items allowed: \(mostGroups)."))
    }
    self = []
    for index in indexes {
      let prefix = "\(name).\(index)."
      let fields = form.items(of: "\(name).\(index)").map { ($0, form.fields[prefix + $0] ?? "") }
      let group = FieldDecoder(
        fields: Dictionary(uniqueKeysWithValues: fields), file: form.file, isForm: true, currency: form.currency,
        timeZone: form.timeZone)
      // A group that was left empty is absent, and errors count the groups without it.
      guard group.fields.values.contains(where: { !$0.trimmed.isEmpty }) else { continue }
      do { append(try Element(from: group)) } catch let refusal as Refusal where refusal.code == .invalid {
        throw refusal.at("\(name).\(count).\(refusal.fields.keys.min() ?? "")")
      }
    }
  }
}

extension FieldDecoder {
  /// What follows `list.` in the names of a form's fields.
  func items(of list: String) -> [String] {
    guard isForm else { return [] }
    let prefix = list + "."
    return fields.keys.filter { $0.hasPrefix(prefix) }.map { String($0.dropFirst(prefix.count)) }.sorted()
  }
}

extension Form {
  /// Puts each error about a group of `list` back at the group that was typed, since a refusal skips the empty ones.
  package func numberingAsTyped(_ list: String) -> Form {
    func group(_ name: String) -> (index: Int, field: Substring)? {
      let parts = name.split(separator: ".", maxSplits: 2)
      return parts.count == 3 && parts[0] == list ? Int(parts[1]).map { ($0, parts[2]) } : nil
    }
    let filled = Set(typed.compactMap { $0.value.trimmed.isEmpty ? nil : group($0.key)?.index }).sorted()
    let moved = errors.map { name, error in
      guard let (index, field) = group(name), filled.indices.contains(index) else { return (name, error) }
      return ("\(list).\(filled[index]).\(field)", error)
    }
    return Form(action: action, typed: typed, errors: Dictionary(moved) { first, _ in first }, currency: currency)
  }

  /// Whether anything was typed into one of these fields, or is wrong with one.
  package func hasAnything(in names: [String]) -> Bool {
    names.contains { errors[$0] != nil || typed[$0]?.isEmpty == false }
  }
}
