import KorzoClient
import Testing

/// It is 10:00 on Tuesday, 5 March 2030, in Zagreb, which is an hour ahead of UTC.
struct SheetReadingTests {
  private func inShop(_ story: (OpenShop) async throws -> Void) async throws {
    try await Town.run(.unthrottled) { try await story($0.shop()) }
  }

  private func tomorrow(_ clock: String?) -> Timestamp? { clock.flatMap { Timestamp("2030-03-06T\($0):00+01:00") } }

  @Test func `sheets in either language, however untidy, give the same rows`() async throws {
    try await inShop { shop in
      let croatian = try await shop.readSheet(
        "Dostave za srijedu;;;;;;;;;;;;;", "",
        "R.br.;IME;Prezime;Ulica;Kućni broj;Mjesto;opis_paketa;Br. mobitela;Datum dostave;Od;Do;Pouzeće (€);Naknada EUR;Br. narudžbe;Datum narudžbe",
        "1;Ivo;Ivić;Korzo;2;Rijeka;Torta;912345678;6. 3. 2030.;9;11.30;1.024,50;3;N-1;1.1.2020.", "2;;;;;;;;;;;;;;",
        ";Ukupno;;;;;;;;;;1.024,50;3;;")
      let english = try await shop.readSheet(
        "Recipient's name\tShipping Address\tParcel\tphoneNumber\tDate\tTime window\tCOD\tCourier fee\tOrder #",
        " Ivo Ivić \tKorzo 2, Rijeka\tTorta\t+385 91 234 5678\t2030-03-06\t9am to 11:30 AM\t€1,024.50\t3.00\tN-1")

      var row = try #require(croatian.rows.first)
      #expect((croatian.rows.count, row.row, croatian.status) == (1, 4, .ready))
      #expect(croatian.ignoredColumns == ["R.br.", "Datum narudžbe"])
      #expect([row.recipientName, row.address, row.phone] == ["Ivo Ivić", "Korzo 2, Rijeka", "+385912345678"])
      #expect([row.windowFrom, row.windowUntil] == [tomorrow("09:00"), tomorrow("11:30")])
      #expect([row.cash, row.fee] == [.cents(102_450), .euros(3)] && row.reference == "N-1")
      row.row = 2
      #expect(english.rows == [row])
    }
  }

  @Test func `times are read as people and spreadsheets write them`() async throws {
    let windows: [(String, String?, String?)] = [
      ("9", "09:00", nil), ("9:00", "09:00", nil), ("09.00", "09:00", nil), ("9,30", "09:30", nil),
      ("930", "09:30", nil), ("9h30", "09:30", nil), ("09:15:00", "09:15", nil), ("0,375", "09:00", nil),
      ("0.4583333333", "11:00", nil), ("1899-12-30T14:30:00", "14:30", nil), ("9-11h", "09:00", "11:00"),
      ("09:00 – 11:00", "09:00", "11:00"), ("9.30-11.00", "09:30", "11:00"), ("od 9 do 11 sati", "09:00", "11:00"),
      ("između 9 i 11", "09:00", "11:00"), ("1-3pm", "13:00", "15:00"), ("11-1pm", "11:00", "13:00"),
      ("12 PM", "12:00", nil), ("do 14h", "00:00", "14:00"), ("after 17", "17:00", nil), ("-", "00:00", "23:59"),
      ("6.3.2030. 9-11", "09:00", "11:00"), ("sutra 9 - 11", "09:00", "11:00"),
      ("6 Mar 2030 18:00", "18:00", nil), ("47548.75", "18:00", nil), ("2030-03-06T08:00:00Z", "09:00", nil),
    ]
    try await inShop { shop in
      for (text, from, until) in windows {
        let row = try await shop.readCells("sutra;\(text)", under: "Datum;Termin")
        #expect(
          [row.windowFrom, row.windowUntil] == [tomorrow(from), tomorrow(until)] && row.problems == [],
          "\(text): \(row)")
      }
      #expect(try await shop.readCells("14", under: "Do").windowUntil == Timestamp("2030-03-05T13:00:00Z"))
      #expect(try await shop.readCells("danas", under: "Datum").windowFrom == nil)
    }
  }

  @Test func `dates are read in their spellings`() async throws {
    try await inShop { shop in
      for text in [
        "6.3.2030.", "06.03.30", "6. 3.", "2030/03/06", "06/03/2030", "3/6/2030", "06-03-2030", "20300306", "47548",
        "6. ožujka 2030.", "srijeda, 6.3.2030.", "March 6th, 2030", "6-Mar-30", "2030-03-06 00:00:00", "Tomorrow",
      ] {
        let row = try await shop.readCells("\(text);9", under: "Date;From")
        #expect(row.windowFrom == tomorrow("09:00") && row.problems == [], "\(text): \(row)")
      }
    }
  }

  @Test func `a phone number gets back what a spreadsheet took from it`() async throws {
    try await inShop { shop in
      for (text, number) in [
        "912345678": "+385912345678", "912345678.0": "+385912345678", "385912345678": "+385912345678",
        "'0912345678": "+385912345678", "091/234-5678": "+385912345678", "51123456": "051123456",
        "4915112345678": "+4915112345678",
      ] {
        let row = try await shop.readCells(text, under: "Telefon")
        #expect(row.phone == number && row.problems == [], "\(text)")
      }
    }
  }

  @Test func `a cell that is wrong or unclear is named with its cause`() async throws {
    try await inShop { shop in
      for (titles, cells, problem) in [
        ("Termin", "9.3", "Termin: “9.3” is not a clear time."), ("Termin", "25", "not a clear time"),
        ("Termin", "9.11.", "not a clear time"), ("Termin", "6 March 2030", "not a clear time"),
        ("Termin", "2030-11-09", "is a date, not a time"), ("Termin", "15-14", "Time: The window must end after"),
        ("Termin", "7-8", "Time: This time has passed."), ("Datum", "4.3.2030.", "is past, or too far ahead"),
        ("Datum", "3.6.2030.", "is past, or too far ahead"), ("Datum", "30.2.2030.", "is not a date"),
        ("Datum;Od", "sutra;7.3.2030. 9:00", "two different dates"), ("Pouzeće", "1.234", "can be read in two ways"),
        ("Pouzeće", "-5", "cannot be negative"), ("Naknada", "da", "Naknada: “da” is not an amount."),
        ("Telefon", "3,85912E+11", "shortened the number"), ("Telefon", "zvoni dvaput", "Phone: Enter a phone number"),
        ("Opis", String(repeating: "x", count: 201), "Description: Too long."),
        ("Opis", "a;b", "more cells than the header"),
      ] {
        let row = try await shop.readCells(cells, under: titles)
        #expect(row.problems.count == 1 && row.problems[0].contains(problem), "\(cells): \(row.problems)")
      }
    }
  }

  @Test func `a comma that is not quoted does not move an address into the next column`() async throws {
    try await inShop { shop in
      let sheet = try await shop.readSheet(
        "Name,Address,Parcel,Ref", "Ivo,Korzo 2,Torta,17.0", "Ana,Riva 4, Opatija,Ruže,")
      #expect(sheet.rows.map(\.problems.count) == [0, 1])
      #expect(sheet.rows.first?.reference == "17")
    }
  }

  @Test func `a file that is no list of deliveries is refused with the reason`() async throws {
    try await inShop { shop in
      for (lines, reason) in [
        ([""], "is empty"), (["%PDF-1.7"], "not CSV or xlsx"), (["Naziv;Cijena", "Kruh;1,50"], "No header was found"),
        (["Ime;Adresa"], "no deliveries"), (["Ime;Adresa;Adresa dostave", "Ivo;A 1;B 2"], "mean the same"),
        (["Ime;Adresa"] + (0...500).map { "Ivo;Korzo \($0)" }, "in one file: 500"),
      ] {
        let refusal = await expectRefusal(.unreadableFile, at: "file") { try await shop.readSheet(lines) }
        #expect(refusal?.detail.contains(reason) == true, "\(reason)")
      }
    }
  }
}
