import Accounts
import CodeImages
import Deliveries
import KorzoAPI
import ScanAndGo
import Shops
import Store
import Web

func demoCard(showsShop: Bool) -> HTML {
  rows {
    row(.info, t("Demo town"), showsShop ? t("Accounts, the shop’s door and barcodes to scan") : nil, to: "/demo")
  }
}

func demoPage(_ request: PageRequest, showsShop: Bool, in tx: borrowing Transaction) throws -> Page {
  let hasDeliveries = !tx.installation.switchedOff.contains("deliveries")
  let ownShop = showsShop || hasDeliveries ? try shopkeeperAndShop(in: tx) : nil
  let shop = try ownShop.flatMap { showsShop ? try demoShop($0.shop, of: $0.staff, in: tx) : nil } ?? HTML()
  let tracking = try ownShop.flatMap { hasDeliveries ? try latestTrackingLink(of: $0.staff, in: tx) : nil }
  let latecomers = try [Demo.cashier, Demo.passenger].filter {
    try Accounts.user(withContact: $0.contact, in: tx) != nil
  }
  return Page(t("Demo town"), tab: .home, back: "/") {
    callout(.plain, t("Everything here is made up, and the money is test money."))
    titled(t("Accounts")) {
      p { t("Tap one to sign in. Each has the password \(Demo.password).") }
      rows {
        for account in Demo.accounts + latecomers { signInRow(of: account, request.form("/sign-in")) }
        if let tracking { row(.parcel, t("Waits for a parcel"), t("A recipient needs no account"), to: tracking) }
      }
      ul("rows wide-only") {
        row(.device, t("Two phones side by side"), t("Try approving and dispatching alone"), to: "/demo/phones")
      }
    }
    titled(t("Approvals")) {
      p {
        t("No account starts with a paired phone. Each has a made-up mobile number, whose SMS land in the demo inbox.")
      }
      rows { row(.shield, t("Pair a phone"), t("Then send money, and approve it there"), to: "/pairing") }
    }
    shop
  }
}

private func signInRow(of account: Demo.Account, _ form: Form) -> HTML {
  li {
    form {
      form.hidden("login", account.login)
      form.hidden("password", Demo.password)
      button("row") {
        span("disc") { account.icon }
        span("text") {
          strong { account.purpose }
          small { account.login }
        }
        Icon.next
      }
    }
  }
}

private func shopkeeperAndShop(in tx: borrowing Transaction) throws -> (staff: Staff, shop: Shop)? {
  guard let owner = try Accounts.user(withContact: Demo.shopkeeper.contact, in: tx).map(Demo.member),
    let shop = try myShops(Empty(), by: owner, in: tx).items.first(where: { $0.taxNumber == Demo.taxNumber })
  else { return nil }
  return (Staff(member: owner, shop: shop.id, role: .owner), shop)
}

/// The door and the shelf as they are now, since visitors can change both.
private func demoShop(_ shop: Shop, of staff: Staff, in tx: borrowing Transaction) throws -> HTML {
  var shelf: [(product: Product, barcode: String)] = []
  for good in Demo.goods {
    if let product = try productForSale(good.barcode, by: staff, in: tx) { shelf.append((product, good.barcode)) }
  }
  let door: Link = "/enter/\(shop.doorCode)"
  return try HTML {
    try titled(t("The shop’s door")) {
      try div("card centre") {
        picture(try .qr(tx.installation.publicURL + door.text), t("The QR code on the door of \(shop.name)"))
        a("button quiet", .href(door)) { t("Enter \(shop.name)") }
      }
    }
    try titled(t("Barcodes to scan")) {
      for (product, barcode) in shelf {
        try barcodeCard(joined(product.name, product.price), of: product.name, code: barcode)
      }
      try DemoScale.card(for: staff, in: tx)
      try DemoOffers.cards(for: staff, in: tx)
    }
  }
}

func productForSale(_ code: String, by staff: Staff, in tx: borrowing Transaction) throws -> Product? {
  let found = try searchProducts(SearchProducts(shop: staff.shop, query: code), by: staff, in: tx).items
  return found.first(where: \.isForSale)?.product
}

func barcodeCard(_ title: any Showable, of name: String, code: String) throws -> HTML {
  try div("card centre") {
    h3 { title }
    picture(try .ean13(code), t("The barcode of \(name)"))
    p("mono") { code }
  }
}

private func picture(_ drawing: CodeDrawing, _ label: Phrase) -> HTML {
  codePicture(path: drawing.svgPath, width: drawing.width, height: drawing.height, label: label)
}
