import KorzoAPI
import Store

/// Photon always offers its nearest guesses. Nobody looks at the one that `locate` takes, so it must fit what was typed.
extension WrittenAddress {
  /// Farther than this from the shop, in metres, a street counts only if the address names its town.
  private static let farthestUnnamed = 50_000

  func bestFit(among hits: [Photon.Hit], near: Coordinates?) -> Photon.Hit? {
    let town = town(among: Croatia.names(among: Set(mentions.map(\.key))), near: near)
    func isNear(_ hit: Photon.Hit) -> Bool { near.map { $0.metres(to: hit.point) <= Self.farthestUnnamed } ?? true }
    let local = hits.filter { hit in
      if let town { return hit.point.metres(to: town.place.point) <= Places.reach || isIn(hit, andNot: town) }
      return isIn(hit, andNot: nil) || isNear(hit)
    }
    let onStreet = local.filter { $0.isExact && (names($0.street, of: $0) || names($0.properties.name, of: $0)) }
    let atDoor = onStreet.first { hit in
      hit.properties.housenumber.map { SearchKey($0).text.filter { $0 != " " } == houseNumber(on: hit.street) } ?? false
    }
    // In a village with no streets, Photon gives the village as the street.
    let inVillage = local.first { hit in
      guard let street = hit.street, street == hit.properties.city, let number = hit.properties.housenumber
      else { return false }
      return has("\(street) \(number)") && (town != nil || isNear(hit))
    }
    return atDoor ?? inVillage ?? onStreet.first { $0.properties.housenumber == nil } ?? onStreet.first
      ?? local.first { $0.isTown && has($0.properties.name) }
  }

  /// The first number that is neither a postcode nor part of the street's name.
  func houseNumber(on street: String?) -> String? {
    let inName = SearchKey(street ?? "").text.split(separator: " ")
    return doorNumbers.first { !inName.contains($0[...]) }
  }

  /// A namesake of the town that the address was taken to mean does not count.
  private func isIn(_ hit: Photon.Hit, andNot town: Town?) -> Bool {
    let city = hit.properties.city ?? (hit.isTown ? hit.properties.name : nil)
    return has(city) && SearchKey(city ?? "").text != town.map { SearchKey($0.place.name).text }
  }

  private func has(_ name: String?) -> Bool { name.map { " \(key) ".contains(" \(SearchKey($0).text) ") } ?? false }

  /// By its last telling word, and by that word's stem: "Zvonimirova" is "Ulica kralja Zvonimira".
  private func names(_ name: String?, of hit: Photon.Hit) -> Bool {
    let city = SearchKey(hit.properties.city ?? "").text.split(separator: " ")
    let telling = SearchKey(name ?? "").text.split(separator: " ").last {
      !Self.streetWords.contains($0) && !city.contains($0) && !$0.allSatisfy(\.isNumber)
    }
    guard let telling else { return false }
    let stem = telling.count > 5 ? telling.dropLast(telling.count > 6 ? 2 : 1) : nil
    return key.split(separator: " ").contains { word in
      !city.contains(word) && (word == telling || stem.map(word.hasPrefix) ?? false)
    }
  }
}
