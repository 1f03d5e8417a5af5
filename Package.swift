// swift-tools-version: 6.2
import PackageDescription

let strict: [SwiftSetting] = [.treatAllWarnings(as: .error)]
/// For the modules in which the tests would otherwise spend most of their time.
let alwaysOptimised: [SwiftSetting] = [.unsafeFlags(["-O"], .when(configuration: .debug))]

/// A target in `Sources/<folder>/<name>`. Which way imports may point is held by `Tests/Tidy`.
func module(_ name: String, in folder: String? = nil, _ imports: [String] = [], plugins: [Target.PluginUsage]? = nil)
  -> Target
{
  .target(
    name: name, dependencies: imports.map { .target(name: $0) }, path: folder.map { "Sources/\($0)/\(name)" },
    swiftSettings: strict + (["Web", "Store"].contains(name) ? alwaysOptimised : []), plugins: plugins)
}

func cLibrary(_ name: String, pkgConfig: String? = nil) -> Target {
  .systemLibrary(name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig)
}

func tests(_ name: String, in folder: String, _ imports: [String], exclude: [String] = []) -> Target {
  .testTarget(
    name: name, dependencies: imports.map { .target(name: $0) }, path: "Tests/\(folder)", exclude: exclude,
    swiftSettings: strict)
}

let platform = ["Web", "Store", "KorzoAPI"]

let server: [Target] = [
  .executableTarget(
    name: "korzo",
    dependencies: ([
      "Server", "ScanAndGo", "VaultFormat", "Crypto", "Payments", "Approvals", "Ledger", "Outbound", "KorzoClient",
      "ApplePayToken",
      "PriceLists", "CodeImages",
      "Places", "Runtime",
    ]
      + platform)
      .map { .target(name: $0) }, swiftSettings: strict),
  module(
    "Server",
    [
      "ApprovalService", "PayCodes", "Payouts", "BackOffice", "Vault", "Vouchers", "Rides", "Deliveries", "ScanAndGo",
      "Chat", "Ratings",
      "Profiles",
      "Passes", "Payments", "CardProviders",
      "Stripe", "Approvals", "Integrations", "Shops", "Places",
      "Ledger", "Accounts", "Notifications", "Outbound", "KorzoClient",
      "WalletPass", "WebPush", "Barcodes", "CodeImages", "Crypto", "Runtime", "CLinux",
    ]
      + platform),

  module(
    "ApprovalService", in: "Features",
    ["Approvals", "Integrations", "Accounts", "CodeImages", "Crypto", "Runtime"] + platform),
  module(
    "PayCodes", in: "Features",
    ["Payments", "Approvals", "Shops", "Ledger", "Accounts", "Notifications", "CodeImages", "Crypto"] + platform),
  module(
    "Payouts", in: "Features",
    ["Payments", "Approvals", "Shops", "Ledger", "Accounts", "Notifications", "SEPA", "Crypto"] + platform),
  module(
    "Rides", in: "Features",
    [
      "Deliveries", "Passes", "Chat", "Ratings", "Payments", "Approvals", "Shops", "Places", "Ledger", "Accounts",
      "Notifications", "CodeImages", "Crypto",
    ]
      + platform),
  module(
    "Deliveries", in: "Features",
    [
      "ScanAndGo", "Integrations", "Chat", "Ratings", "Payments", "Approvals", "Shops", "Places", "Ledger", "Accounts",
      "Notifications", "Tables", "CodeImages", "Crypto", "Runtime",
    ]
      + platform),
  module("Vault", in: "Features", ["Accounts", "Notifications", "CodeImages", "Crypto", "Runtime"] + platform),
  module(
    "Vouchers", in: "Features",
    ["Payments", "Approvals", "Ledger", "Accounts", "Notifications", "Tables", "CodeImages", "Crypto"] + platform),
  module(
    "BackOffice", in: "Features",
    ["Ratings", "Payments", "Approvals", "Shops", "Ledger", "Accounts", "CodeImages", "Crypto", "Runtime"] + platform),
  module(
    "ScanAndGo", in: "Features",
    [
      "Integrations", "Passes", "Payments", "Approvals", "Shops", "Places", "Ledger", "Accounts", "Notifications",
      "PriceLists", "Tables", "CodeImages", "Barcodes", "Beacons",
      "Crypto", "Runtime",
    ]
      + platform),

  module(
    "Integrations", in: "Services",
    ["Approvals", "Shops", "Accounts", "Notifications", "Outbound", "Tables", "Crypto"] + platform),
  module("Passes", in: "Services", ["Outbound", "WalletPass", "CodeImages", "Crypto", "Runtime"] + platform),
  module("Chat", in: "Services", platform),
  module("Ratings", in: "Services", platform),
  module(
    "Profiles", in: "Services", ["Approvals", "Ledger", "Accounts", "Notifications", "WebAuthn", "Crypto"] + platform),
  module(
    "Payments", in: "Services",
    ["CardProviders", "Approvals", "Shops", "Ledger", "Accounts", "Notifications", "Stripe", "Crypto", "Runtime"]
      + platform),
  module(
    "Approvals", in: "Services",
    ["Shops", "Places", "Ledger", "Accounts", "Notifications", "WebAuthn", "CodeImages", "Crypto", "Runtime"]
      + platform),
  module("CardProviders", in: "Services", ["Ledger", "Stripe"] + platform),
  module("Shops", in: "Services", ["Accounts", "Notifications", "CodeImages", "Crypto", "Runtime"] + platform),
  module("Places", in: "Services", ["Outbound", "Runtime", "CZip"] + platform, plugins: ["EmbedPlaces"]),
  module("Ledger", in: "Services", ["Tables"] + platform),
  module("Accounts", in: "Services", ["Notifications", "WebAuthn", "Crypto"] + platform),
  module("Notifications", in: "Services", ["Outbound", "WebPush", "Crypto", "Runtime"] + platform),

  module(
    "Web", in: "Platform", ["Store", "KorzoAPI", "Crypto", "Runtime", "CMicroHTTPD", "CZlib"], plugins: ["EmbedAssets"]),
  module("Store", in: "Platform", ["KorzoAPI", "Crypto", "Runtime", "CSQLite", "CPostgres", "CUTF8Proc"]),
  module("Stripe", in: "Platform", ["Outbound", "KorzoAPI", "Crypto"]),
  module("Outbound", in: "Platform", ["Runtime", "CCurl"]),
  .plugin(name: "EmbedAssets", capability: .buildTool(), exclude: ["embed.sh", "pack-scripts.sh"]),
  .plugin(name: "EmbedPlaces", capability: .buildTool()),
]

let libraries: [Target] = [
  module("KorzoClient", ["KorzoAPI", "Beacons"]),
  module("KorzoAPI"),

  module("ApplePayToken", in: "Formats", ["COpenSSL"]),
  module("WalletPass", in: "Formats", ["COpenSSL", "CZip"]),
  module("SEPA", in: "Formats"),
  module("WebAuthn", in: "Formats", ["CCBOR", "COpenSSL"]),
  module("WebPush", in: "Formats", ["COpenSSL"]),
  module("PriceLists", in: "Formats", ["Tables"]),
  module("Tables", in: "Formats", ["CCSV", "CXML", "CZip"]),
  module("CodeImages", in: "Formats", ["Barcodes", "CZBar", "CZint", "CPNG", "CTurboJPEG"]),
  module("Barcodes", in: "Formats"),
  module("Beacons", in: "Formats"),
  module("VaultFormat", in: "Formats", ["COpenSSL", "CSodium"]),
]

let system: [Target] =
  [
    module("Crypto", in: "System", ["Runtime", "COpenSSL", "CSodium"]), module("Runtime", in: "System", ["CLinux"]),
    cLibrary("CPostgres", pkgConfig: "libpq"), cLibrary("CXML", pkgConfig: "libxml-2.0"),
  ]
  + [
    "CCBOR", "CCSV", "CCurl", "CLinux", "CMicroHTTPD", "COpenSSL", "CPNG", "CSodium", "CSQLite", "CTurboJPEG",
    "CUTF8Proc",
    "CZBar", "CZint", "CZip", "CZlib",
  ]
  .map { cLibrary($0) }

let seedTests = tests(
  "FuzzTests", in: "Fuzz",
  [
    "Server", "Vault", "Deliveries", "ScanAndGo", "Integrations", "Shops", "Places", "Stripe", "Outbound",
    "ApplePayToken",
    "WalletPass", "SEPA", "WebAuthn", "WebPush", "PriceLists", "Tables", "Barcodes", "Beacons", "VaultFormat",
  ] + platform, exclude: ["Driver.swift"])

/// `Soak/fuzz` builds the same folder as a program around libFuzzer.
let fuzzer = Target.executableTarget(
  name: "fuzz", dependencies: seedTests.dependencies, path: "Tests/Fuzz", exclude: ["SeedTests.swift"],
  swiftSettings: strict)

let testSuites: [Target] = [
  Context.environment["KORZO_FUZZ"] == nil ? seedTests : fuzzer,
  tests(
    "FormatTests", in: "Formats",
    [
      "PriceLists", "Tables", "CodeImages", "Barcodes", "ApplePayToken", "SEPA", "WebAuthn", "WebPush", "CZip", "CPNG",
      "CTurboJPEG", "WalletPass", "Beacons", "VaultFormat",
    ],
    exclude: [
      "WebPush/push_peer.py", "WebAuthn/record_passkeys.py", "SEPA/sepa_peer.py", "Beacons/beacon_peer.py",
      "Barcodes/barcode_peer.py",
    ]),
  tests(
    "StoryTests", in: "Stories",
    [
      "Server", "Payments", "Approvals", "Ledger", "Accounts", "Notifications", "Stripe", "Outbound", "KorzoClient",
      "WebPush", "Shops", "Places", "Integrations", "Passes", "Beacons", "Barcodes", "CodeImages", "Tables",
      "VaultFormat", "Crypto", "Runtime",
    ]
      + ["CPostgres", "CSodium", "CSQLite"] + platform, exclude: ["Stripe/Peers"]),
  tests("TidyTests", in: "Tidy", []),
]

let package = Package(
  name: "Korzo",
  platforms: [.iOS(.v17), .macOS(.v14)],
  products: [
    .executable(name: "korzo", targets: ["korzo"]),
    .library(name: "KorzoClient", targets: ["KorzoClient", "KorzoAPI"]),
  ]
    + [
      "ApplePayToken", "Barcodes", "Beacons", "CodeImages", "PriceLists", "SEPA", "Tables", "VaultFormat", "WalletPass",
      "WebAuthn", "WebPush",
    ]
    .map {
      .library(name: $0, targets: [$0])
    },
  targets: server + libraries + system + testSuites)
