PYTHON ?= python3
BIN := .venv/bin

# The tests start many processes, which would each compile the source again.
unexport PYTHONDONTWRITEBYTECODE

# The browser installs while the Python packages do.
MAKEFLAGS += --jobs=2

.PHONY: run test lint browser benchmark lock

run: .venv/installed
	$(BIN)/roc-explorer serve $(ARGS)

test: lint browser
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# A Chromium on PATH, or Debian's, or else Playwright's own.
HAS_CHROMIUM := $(shell command -v chromium || command -v chromium-browser)
HAS_APT := $(shell [ "$$(id -u)" = 0 ] && command -v apt-get)
ifneq ($(HAS_CHROMIUM),)
browser:
else ifneq ($(HAS_APT),)
browser:
	apt-get update -qq
	DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core
else
browser: .venv/installed-dev
	$(BIN)/playwright install chromium
endif

# Peers crash when imported together and pin older libraries, so they get their own environment.
benchmark: .venv/installed-dev browser .venv-peers/installed
	$(BIN)/python -m benchmarks $(ARGS)

# Pins the newest versions allowed, for every platform. `make lock UPGRADE=` moves only the pins that must move.
UPGRADE ?= --upgrade
lock: | $(BIN)/python
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 $(UPGRADE) \
		--quiet --no-annotate --custom-compile-command "make lock" --output-file constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: pyproject.toml requirements.txt constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt --editable ".[dev]"
	touch $@ .venv/installed

.venv-peers/installed: benchmarks/requirements.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --quiet -r $<
	touch $@
