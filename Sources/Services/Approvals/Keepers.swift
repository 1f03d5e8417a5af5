import Accounts
import KorzoAPI
import Ledger
import Shops
import Store

extension Approvals {
  /// What a payer is shown of each wallet's owner.
  package static func names(of accounts: [Account], in tx: borrowing Transaction) throws -> [Account: String] {
    let people = try Accounts.users(
      accounts.compactMap { if case .person(let user) = $0 { user } else { nil } }, in: tx)
    let shops = try Shops.names(of: accounts.compactMap(\.shopID), in: tx)
    return Dictionary(uniqueKeysWithValues: people.map { (.person($0), $1.shortName) } + shops.map { (.shop($0), $1) })
  }

  /// Who is told about a wallet: its person, or its shop's owner.
  package static func keeper(of account: Account, in tx: borrowing Transaction) throws -> ID<User>? {
    switch account {
    case .person(let user): user
    case .shop(let shop): try Shops.owner(of: shop, in: tx)
    case .house: nil
    }
  }
}
