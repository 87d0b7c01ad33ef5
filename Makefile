PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench

# The dashboard shows a copy of examples/ in which the sweep has the present time, so that its last run is still going.
demo: .venv/product
	$(BIN)/losswatch ingest examples
	$(BIN)/losswatch summary
	rm -rf build/demo && mkdir -p build && cp -R examples build/demo
	$(BIN)/python -m tests.synthetic.sweep build/demo/sweep --now
	$(BIN)/losswatch dashboard build/demo

test: .venv/tools
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/tools
	$(BIN)/pip install --quiet -e '.[bench]'
	$(BIN)/python -m tests.benchmarks $(ARGS)

.venv/product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -e .
	touch $@

.venv/tools: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -e '.[dev]'
	touch $@ .venv/product
