import Foundation
import KorzoClient
import Testing

extension OpenShop {
  func readSheet(_ lines: String...) async throws -> DeliveryImport { try await readSheet(lines) }

  func readSheet(_ lines: [String]) async throws -> DeliveryImport {
    let file = Attachment(Data((lines.joined(separator: "\r\n") + "\r\n").utf8))
    return try await owner(.previewDeliveries, UploadDeliveries(shop: id, file: file))
  }

  @discardableResult
  func confirm(_ sheet: DeliveryImport, for couriers: [Person]? = nil) async throws -> DeliveryImport {
    try await owner(
      .importDeliveries, ImportDeliveries(shop: id, deliveryImport: sheet.id, couriers: couriers?.map(\.id)))
  }

  /// The one row of a sheet that has these columns after a recipient and an address.
  func readCells(_ cells: String, under titles: String) async throws -> DeliveryImportRow {
    try #require(await readSheet("Primatelj;Adresa;\(titles)", "Ivo Ivić;Korzo 2, Rijeka;\(cells)").rows.first)
  }

  /// Makes someone a courier of this shop, by way of the list of couriers.
  @discardableResult
  func takeOn(_ person: Person) async throws -> Person {
    try await person(.changeCourierProfile, ChangeCourierProfile(isListed: true))
    try await owner(.inviteCourier, InviteCourier(shop: id, courier: person.id))
    try await person.answerCourierInvitation()
    return person
  }

  var everyDelivery: [Delivery] {
    get async throws { try await allPages { try await owner(.shopDeliveries, ShopPaging(shop: id, after: $0)) } }
  }
}
