PYTHON ?= python3
BIN := .venv/bin

# The tests start many processes, which would each compile the source again.
unexport PYTHONDONTWRITEBYTECODE

# Chromium and R install while the Python packages do.
MAKEFLAGS += --jobs=2

# Deno, which lints the scripts, would otherwise look for a newer version of itself.
export DENO_NO_UPDATE_CHECK := 1

.PHONY: run test lint browser proc benchmark lock

run: .venv/installed
	$(BIN)/roc-explorer serve $(ARGS)

# Two workers fill two cores, so BLAS gets no threads of its own.
test: lint browser proc
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist worksteal $(ARGS)
	@$(CHECK_PROC) || printf '\n%s\n' \
		"******** WARNING: THE EXPORTED R SCRIPT WAS NOT TESTED. ********" \
		"It needs Rscript and pROC: install r-cran-proc, or run install.packages('pROC') in R." >&2

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/deno lint --quiet
	$(BIN)/deno fmt --check --quiet

# A Chromium on PATH, or Debian's, or else Playwright's own.
HAS_CHROMIUM := $(shell command -v chromium || command -v chromium-browser)
APT_INSTALL := DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends
HAS_APT := $(shell [ "$$(id -u)" = 0 ] && command -v apt-get)
ifneq ($(HAS_CHROMIUM),)
browser:
else ifneq ($(HAS_APT),)
browser:
	apt-get update -qq
	$(APT_INSTALL) chromium fonts-dejavu-core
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
