# Every target sets up what it needs in .venv. Only Python 3.11 or later is assumed.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
WEB := client/web
BUNDLE := server/arboretum_server/api/http/static
EXPORT_BUNDLE := client/arboretum_client/cli/page/assets
NPM := cd $(WEB) && PATH="$(CURDIR)/$(BIN):$$PATH" npm --silent

.PHONY: play web web-bundle web-check install test test-slow test-browser test-web test-clients test-installs test-stores faults fuzz lint bench screenshot messages protos protos-check protos-release clean

play: .venv/.installed
	@$(BIN)/arboretum play

web: .venv/.installed
	@$(BIN)/arboretum web

install: .venv/.installed
	@$(BIN)/arboretum-server prepare-bots
	@echo "Installed. To put arboretum and arboretum-server on PATH:  . $(BIN)/activate"

test: .venv/.installed-test
	@$(BIN)/arboretum-server prepare-bots
	$(BIN)/pytest -n auto -m "not slow" $(ARGS)

test-slow: .venv/.installed-test
	@$(BIN)/arboretum-server prepare-bots
	$(BIN)/pytest -n auto -m slow $(ARGS)

# Needs chromium and npm on PATH.
test-browser: .venv/.installed-test .venv/.installed-browser $(WEB)/node_modules/.installed
	$(BIN)/pytest tests/system/browser $(ARGS)

# Needs chromium, firefox-esr, geckodriver, WebKitWebDriver, Xvfb and npm on PATH.
test-web: .venv/.installed-test .venv/.installed-browser $(WEB)/node_modules/.installed
	$(BIN)/pytest tests/system/web $(ARGS)

# Needs go, buf, npm, grpcurl, curl, caddy, jq and openssl on PATH, as `. .ci/toolchains` puts them.
test-clients: .venv/.installed-test
	$(BIN)/pytest tests/system/clients --timeout 900 $(ARGS)

# Installs the client alone, and the whole, with pip. Needs git, and the release's commit.
test-installs: .venv/.installed-test .venv/.installed-dev
	$(BIN)/pytest tests/system/installs --timeout 600 $(ARGS)

# Fetches Redis 7.0, Redis 8 and Valkey from conda-forge, once.
test-stores: .venv/.installed-test
	$(BIN)/pytest -n 2 --store all tests/server/store tests/system/stores tests/server/test_closing.py \
		tests/server/games/test_quotas.py tests/server/games/test_indexes.py $(ARGS)
	$(BIN)/pytest -n 2 --store cluster tests/server/leagues/test_recovery.py tests/server/ratings/test_counting.py $(ARGS)

faults: .venv/.installed-test
	$(BIN)/python -m tests.system.faults $(ARGS)

fuzz: .venv/.installed-test .venv/.installed-fuzz
	$(BIN)/python -m tests.fuzz $(ARGS)

bench: .venv/.installed-test
	$(BIN)/python -m tests.benchmarks $(ARGS)

# Needs the font DejaVu Sans Mono.
screenshot: .venv/.installed-test .venv/.installed-dev
	$(BIN)/python -m tests.client.tui.screenshot

lint: .venv/.installed-dev protos-check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy server/hatch_build.py
	$(BIN)/lint-imports
	$(BIN)/python tools/messages.py --check
	$(BIN)/buf lint
	$(BIN)/buf breaking --against protos/released.binpb

# Brings the PO files up to date with the code. ARGS=de begins a language. Needs Node 20 or later.
messages: .venv/.installed $(WEB)/node_modules/.installed
	$(BIN)/python tools/messages.py $(ARGS)
	$(NPM) run messages -- $(ARGS)

# The page's bundle is committed, so that installing needs no Node. These two need Node 20 or later.
web-bundle: .venv/.installed-dev $(WEB)/node_modules/.installed
	$(NPM) run generate
	$(NPM) run build

web-check: .venv/.installed-dev $(WEB)/node_modules/.installed
	$(NPM) run generate
	$(NPM) run lint
	$(NPM) test
	$(NPM) run build -- build/static build/export
	@diff -rq $(WEB)/build/static $(BUNDLE) || { echo "The page's bundle is stale. Run: make web-bundle"; exit 1; }
	@diff -rq $(WEB)/build/export $(EXPORT_BUNDLE) || { echo "The export's bundle is stale. Run: make web-bundle"; exit 1; }

$(WEB)/node_modules/.installed: $(WEB)/package-lock.json
	$(NPM) ci
	@touch $@

# $(call generate,DIR) writes the generated code under DIR/protos and DIR/server.
define generate
	mkdir -p $(1)/protos $(1)/server
	PATH="$(BIN):$$PATH" $(BIN)/python -m grpc_tools.protoc -Iprotos \
		--python_out=$(1)/protos --mypy_out=quiet:$(1)/protos protos/arboretum/v1/*.proto
	PATH="$(BIN):$$PATH" $(BIN)/python -m grpc_tools.protoc -Iprotos \
		--grpc_python_out=$(1)/protos --mypy_grpc_out=quiet:$(1)/protos \
		protos/arboretum/v1/*_service.proto
	PATH="$(BIN):$$PATH" $(BIN)/python -m grpc_tools.protoc -Iserver \
		--python_out=$(1)/server --mypy_out=quiet:$(1)/server \
		server/arboretum_server/*/stored.proto
endef
GENERATED := protos/arboretum/v1/*_pb2* server/arboretum_server/*/*_pb2*

protos: .venv/.installed-dev
	rm -f $(GENERATED)
	$(call generate,.)
	$(BIN)/python tools/api_reference.py
	$(BIN)/python tools/openapi.py

protos-check: .venv/.installed-dev
	@rm -rf build/generated
	@$(call generate,build/generated)
	@test "$$(cksum $(GENERATED))" = "$$(cd build/generated && cksum $(GENERATED))" \
		|| { echo "The generated code is stale. Run: make protos"; exit 1; }
	@$(BIN)/python tools/api_reference.py --check
	@$(BIN)/python tools/openapi.py --check

# Only for a release: put its commit in protos/released.commit, and this has `make lint` protect it.
protos-release: .venv/.installed-dev
	rm -rf build/released
	tools/released-source build/released
	$(BIN)/buf build build/released --exclude-source-info --output protos/released.binpb
	rm -rf build/released

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Arboretum needs Python 3.11 or later. Try: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { \
		package=$$($(PYTHON) -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])'); \
		echo "This Python can't make a virtual environment. On Debian, Ubuntu or Raspberry Pi OS,"; \
		echo "run this, and then try again:  sudo apt install $$package"; exit 1; }
	@$(PYTHON) -m venv .venv

PACKAGING := pyproject.toml client/pyproject.toml server/hatch_build.py

.venv/.installed: $(PACKAGING) | $(BIN)/pip
	@echo "Installing into .venv (once; about half a minute)..."
	@$(PIP) --editable .
	@touch $@

.venv/.installed-%: $(PACKAGING) | $(BIN)/pip
	$(PIP) --editable '.[$*]'
	@touch $@ .venv/.installed

clean:
	rm -rf .venv build $(WEB)/node_modules $(WEB)/build .mypy_cache .ruff_cache .pytest_cache .hypothesis .import_linter_cache
