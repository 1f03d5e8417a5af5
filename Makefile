# Each target installs the Debian packages that it lacks from these lists.
TOOLCHAIN_PACKAGES := g++ libedit2 libncurses6 libz3-4 libxml2-dev libsqlite3-dev libcurl4-openssl-dev
BUILD_PACKAGES := $(TOOLCHAIN_PACKAGES) pkg-config ca-certificates tzdata bootstrap-icons node-qrcode-generator \
	libjs-leaflet esbuild brotli libmicrohttpd-dev libpq-dev libsodium-dev libcsv-dev libzip-dev libutf8proc-dev \
	libzbar-dev libzint-dev libpng-dev libturbojpeg0-dev libssl-dev libcbor-dev zlib1g-dev
PACKAGING_PACKAGES := $(BUILD_PACKAGES) dpkg-dev
TOOL_PACKAGES := python3-venv ca-certificates
# KDE's reader of Wallet passes has another name from Debian 13 on.
PASS_READER := $(if $(filter 12.%,$(file </etc/debian_version)),libkpimpkpass-dev,libkpkpass-dev)
TEST_PACKAGES := $(PACKAGING_PACKAGES) $(TOOL_PACKAGES) postgresql chromium chromium-headless-shell hledger gettext openssl $(PASS_READER) \
	faketime libvips-tools ffmpeg curl git time caddy zsh fish groff-base systemd \
	webkit2gtk-driver xvfb jq
BENCH_PACKAGES := $(BUILD_PACKAGES) $(TOOL_PACKAGES) postgresql wrk nodejs age time chromium libvips-tools
LINT_PACKAGES := $(TOOLCHAIN_PACKAGES) $(TOOL_PACKAGES)

LISTEN = 127.0.0.1:8080
DATA = korzo-demo
PREFIX ?= /usr/local
SOAK_STEPS ?= 1000000
SOAK_KILL_ROUNDS ?= 100

export PATH := $(PATH):/opt/swift/usr/bin
export DENO_NO_UPDATE_CHECK := 1

# A packed table of addresses saves 3 MB of resident memory.
SMALL_PROGRAM := -Xswiftc -use-ld=lld -Xlinker -z -Xlinker pack-relative-relocs
TOOLS := .tools/venv/bin
DEBUG_KORZO := TEST_KORZO="$(CURDIR)/.build/debug/korzo"
TESTING = $(DEBUG_KORZO) TMPDIR="$$(scripts/scratch-folder)" scripts/with-postgres
# The stories spend a tenth of their time in malloc, whose cache for each thread holds only seven blocks of a size.
QUICK_MALLOC := GLIBC_TUNABLES=glibc.malloc.tcache_count=1024
PYTEST := $(TOOLS)/pytest -rfEs --dist loadfile
SWIFT_SOURCES := Package.swift Sources Plugins Tests Examples/*/Package.swift Examples/*/Sources
PAGE_SCRIPTS := Assets/scripts/*.js
WORKER_SCRIPT := Assets/service-worker.js

.PHONY: help demo build test soak lint format bench install package
.NOTPARALLEL:

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-8s %s\n", $$1, $$2 }' Makefile

demo: build ## Run the demo town (LISTEN=HOST:PORT, DATA=FOLDER)
	exec .build/release/korzo serve --demo --demo-history --data "$(DATA)" --listen "$(LISTEN)"

build: ## Build .build/release/korzo
	@scripts/install-packages $(BUILD_PACKAGES)
	swift build -c release --product korzo --static-swift-stdlib $(SMALL_PROGRAM)

test: ## Run every test, on SQLite and on a throw-away PostgreSQL
	@scripts/install-packages $(TEST_PACKAGES)
	@scripts/install-tools
	@scripts/install-minio
	swift build --build-tests
	$(QUICK_MALLOC) $(TESTING) swift test --skip-build
	$(TESTING) $(PYTEST) --numprocesses 3 Tests/Program Tests/Browser

soak: ## Run the long tests, which take hours (SOAK_STEPS=1000000, SOAK_KILL_ROUNDS=100)
	@scripts/install-packages $(TEST_PACKAGES)
	@scripts/install-tools
	@scripts/install-soak-tools
	swift build --build-tests
	$(DEBUG_KORZO) .tools/soak/bin/python Soak/schema.py
	$(DEBUG_KORZO) SOAK_KILL_ROUNDS=$(SOAK_KILL_ROUNDS) scripts/with-postgres \
		$(TOOLS)/pytest -o faulthandler_timeout=0 Tests/Program/test_money_under_load.py -k kill_9
	Soak/fuzz
	scripts/with-postgres Soak/threads
	SOAK_STEPS=$(SOAK_STEPS) swift test --skip-build --filter TownSimulationTests

lint: ## Check the style of the Swift, JavaScript and Python, and the JavaScript's types
	@scripts/install-packages $(LINT_PACKAGES)
	@scripts/install-tools
	swift format lint --strict --recursive --parallel $(SWIFT_SOURCES)
	$(TOOLS)/deno lint $(PAGE_SCRIPTS) $(WORKER_SCRIPT)
	$(TOOLS)/deno fmt --check $(PAGE_SCRIPTS) $(WORKER_SCRIPT)
	$(TOOLS)/deno check $(PAGE_SCRIPTS)
	$(TOOLS)/deno check --config deno.worker.json $(WORKER_SCRIPT)
	$(TOOLS)/ruff check
	$(TOOLS)/ruff format --check

format: ## Apply the formatters
	@scripts/install-packages $(LINT_PACKAGES)
	@scripts/install-tools
	swift format --in-place --recursive --parallel $(SWIFT_SOURCES)
	$(TOOLS)/deno fmt $(PAGE_SCRIPTS) $(WORKER_SCRIPT)
	$(TOOLS)/ruff check --select I --fix
	$(TOOLS)/ruff format

bench: build ## Measure the release build
	@scripts/install-packages $(BENCH_PACKAGES)
	@scripts/install-tools
	DURABLE=1 scripts/with-postgres $(TOOLS)/python Benchmarks/run.py

install: build ## Install korzo, which runs without Swift, its manual and completions (PREFIX=/usr/local)
	scripts/install-program .build/release/korzo "$(DESTDIR)$(PREFIX)"

package: build ## Make a Debian package in .build
	@scripts/install-packages $(PACKAGING_PACKAGES)
	scripts/make-package .build/release/korzo
