PYTHON ?= python3
EXTRAS ?= test
BIN = .venv/bin
NATIVE = $(wildcard src/tilemax/search/engines/native/*)

# Without this, a C error would silently leave the old binary, or none, in place.
export TILEMAX_REQUIRE_NATIVE ?= 1

.PHONY: demo test test-slow lint bench site test-site wheels test-windows boards

demo: .venv/installed-base
	$(BIN)/tilemax examples/board.txt --show

test: .venv/installed-$(EXTRAS)
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

test-slow: .venv/installed-$(EXTRAS)
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal -m slow

lint: .venv/installed-dev web/node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	npm --prefix web run --silent lint

bench: .venv/installed-base
	$(BIN)/python -m bench

site: .venv/installed-base web/node_modules/.package-lock.json
	$(BIN)/python web/build.py

test-site: site .venv/installed-dev
	$(BIN)/python -m pytest -n auto --maxprocesses 2 --dist loadfile -m site

boards: .venv/installed-base
	$(BIN)/python -m release.boards

wheels: dist/.built
	release/try-wheels

test-windows: dist/.built
	release/test-windows $(TESTS)

dist/.built: .venv/installed-release $(shell git ls-files src release setup.py pyproject.toml 2>/dev/null)
	bash -ec 'source release/wine.sh; fetch_windows_tools'
	$(BIN)/python release/wheels.py build/windows/python
	touch $@

web/node_modules/.package-lock.json: web/package-lock.json
	npm --prefix web ci --no-audit --no-fund

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed-%: pyproject.toml setup.py $(NATIVE) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.$(if $(filter base,$*),,[$*])'
	touch $@
