import Accounts
import KorzoAPI
import Store
import Web

private func chartedDays(in tx: borrowing Transaction) -> [LocalDay] {
  (-29...0).map(tx.today.adding(days:))
}

func dailyFigures(of measures: [Measure], in tx: borrowing Transaction) throws -> [DailyFigures] {
  let (days, zone) = (chartedDays(in: tx), tx.installation.timeZone)
  let spans = days.map { $0.span(in: zone) }
  return try measures.map {
    DailyFigures(
      name: $0.name, isMoney: $0.isMoney, firstDay: days[0].description, values: try $0.values(during: spans, in: tx))
  }
}

func figuresPage(of measures: [Measure], in tx: borrowing Transaction) throws -> Page {
  let (days, installation) = (chartedDays(in: tx), tx.installation)
  let charted = zip(measures, try dailyFigures(of: measures, in: tx)).filter { $1.values.contains { $0 != 0 } }
  return Page(office: t("Use and money")) {
    if charted.isEmpty { emptyState(.chart, t("Nothing yet"), t("Nothing has happened in the last 30 days.")) }
    for (measure, figures) in charted {
      chart(measure.title, figures.values, on: days) {
        Phrase(measure.isMoney ? .money(installation.money($0)) : .number(Int($0)))
      }
    }
  }
}

private func chart(_ title: Phrase, _ values: [Int64], on days: [LocalDay], figure: (Int64) -> Phrase) -> HTML {
  let columns = zip(days, values).map { day, value in
    ChartColumn(
      name: day.phrase, mark: day == days.first || day == days.last ? day.phrase : nil, value: value,
      figure: figure(value))
  }
  return columnChart(t("\(title): \(figure(values.reduce(0, +)))"), columns) {
    columnHeadings(t("Day"), title)
    for column in columns where column.value != 0 {
      tr {
        th(.set("scope", "row")) { column.name }
        td { column.figure }
      }
    }
  }
}
