PYTHON ?= python3
BIN := .venv/bin

# The tests start many processes, which would each compile the source again.
unexport PYTHONDONTWRITEBYTECODE

# Chromium and R install while the Python packages do, and mypy runs beside the tests.
MAKEFLAGS += --jobs=2

# Deno, which lints the scripts, would otherwise look for a newer version of itself.
export DENO_NO_UPDATE_CHECK := 1

.PHONY: run test pytest test-hosted lint style types browser firefox proc benchmark lock

run: .venv/installed
	$(BIN)/roc-explorer serve $(ARGS)

test: types pytest

# Two workers fill two cores, so BLAS gets no threads of its own.
pytest: style browser proc
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist worksteal $(ARGS)
	@$(CHECK_PROC) || printf '\n%s\n' \
		"******** WARNING: THE EXPORTED R SCRIPT WAS NOT TESTED. ********" \
		"It needs Rscript and pROC: install r-cran-proc, or run install.packages('pROC') in R." >&2

# Real proxies, a real S3 server and Firefox, all on loopback.
test-hosted: .venv/installed-hosted .venv-hosted/installed browser firefox
	PATH="$(CURDIR)/.venv-hosted/bin:$$PATH" $(BIN)/pytest tests/hosted $(ARGS)

lint: style types

style: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/deno lint --quiet
	$(BIN)/deno fmt --check --quiet

types: .venv/installed-dev
	$(BIN)/mypy

# A Chromium on PATH, or Debian's, or else Playwright's own. The headless shell is smaller and quicker.
HAS_CHROMIUM := $(shell command -v chromium-headless-shell || command -v chromium || command -v chromium-browser)
APT_INSTALL := DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends
HAS_APT := $(shell [ "$$(id -u)" = 0 ] && command -v apt-get)
ifneq ($(HAS_CHROMIUM),)
browser:
else ifneq ($(HAS_APT),)
browser:
	apt-get update -qq
	$(APT_INSTALL) chromium-headless-shell fonts-dejavu-core || $(APT_INSTALL) chromium fonts-dejavu-core
else
browser: .venv/installed-dev
	$(BIN)/playwright install chromium
endif

# R and pROC run the exported R script. Without them the other tests still run, and `test` ends with a warning.
# This follows `browser` because only one apt-get can run at a time.
CHECK_PROC := Rscript -e 'library(pROC)' >/dev/null 2>&1
proc: browser
ifneq ($(HAS_APT),)
	-$(CHECK_PROC) || { apt-get update -qq && $(APT_INSTALL) r-cran-proc; }
endif

# Debian's, where it can be installed. Elsewhere the test asks for a Firefox if it finds none.
firefox: browser
ifneq ($(HAS_APT),)
	command -v firefox-esr || command -v firefox || { apt-get update -qq && $(APT_INSTALL) firefox-esr; }
endif

# Peers crash when imported together and pin older libraries, so they get their own environment.
benchmark: .venv/installed-dev browser .venv-peers/installed
	$(BIN)/python -m benchmarks $(ARGS)

# Pins the newest versions allowed, for every platform. `make lock UPGRADE=` moves only the pins that must move.
UPGRADE ?= --upgrade
lock: | $(BIN)/uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 $(UPGRADE) \
		--quiet --no-annotate --custom-compile-command "make lock" --output-file constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

$(BIN)/uv: | $(BIN)/python
	$(BIN)/pip install --quiet uv

# uv installs the tests' many packages in a fifth of pip's time.
.venv/installed-dev: pyproject.toml requirements.txt constraints.txt | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt --editable ".[dev]"
	touch $@ .venv/installed

.venv/installed-hosted: .venv/installed-dev
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt selenium
	touch $@

.venv-peers/installed: benchmarks/requirements.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --quiet -r $<
	touch $@

# From conda-forge, since Debian has no S3 server, and its proxies would start as services of the machine.
CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda)
.venv-hosted/installed: tests/hosted/programs.txt
	$(if $(CONDA),,$(error Install micromamba, mamba or conda, which fetches the programs in $<))
	$(CONDA) create --quiet --yes --prefix $(CURDIR)/.venv-hosted --override-channels --channel conda-forge --file $<
	touch $@
