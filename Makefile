PYTHON ?= python3
BIN := .venv/bin
# Material prints a notice about its successor on every run.
export NO_MKDOCS_2_WARNING := 1

.PHONY: site serve check test lint bench clean

site: .venv/installed
	$(BIN)/mkdocs build

serve: .venv/installed
	$(BIN)/mkdocs serve --livereload

check: .venv/installed
	$(BIN)/lemmary check

test: .venv/installed
	$(BIN)/pytest -n auto --dist loadfile

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed
	$(BIN)/python -m benchmarks $(if $(LIBRARY),--library $(LIBRARY)) $(ARGS)

clean:
	rm -rf site dist .venv .venv-bench node_modules lib/lemmary/vendor

.venv/installed: pyproject.toml package-lock.json hatch_build.py
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
