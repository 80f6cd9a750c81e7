PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test kernels lint bench wheels lowest

run: .venv/app
	$(BIN)/tree-explorer

# Compiled first, or the tests would wait for it while they crowd it out.
COMPILE := from explorer.learn.warm_up import warm_up; warm_up()
kernels: .venv/dev
	$(BIN)/python -c "$(COMPILE)"

# Most browser tests share one server, so they run in one process, beside the others.
test: kernels
	$(BIN)/pytest -n 2 --dist loadgroup

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev .venv/bench
	$(BIN)/python -m benchmarks.accuracy
	$(BIN)/python -m benchmarks.growing
	$(BIN)/python -m benchmarks.cold_start
	$(BIN)/python -m benchmarks.reading
	$(BIN)/python -m benchmarks.targets
	$(BIN)/python -m benchmarks.screen
	$(BIN)/python -m benchmarks.explaining
	$(BIN)/python -m benchmarks.what_if
	$(BIN)/python -m benchmarks.million
	$(BIN)/python -m benchmarks.first_picture
	$(BIN)/python -m benchmarks.load
	$(BIN)/python -m benchmarks.database

# Every dependency has a wheel on each platform, for the oldest and the newest Python.
PLATFORMS := x86_64-pc-windows-msvc x86_64-apple-darwin aarch64-apple-darwin \
	x86_64-manylinux_2_28 aarch64-manylinux_2_28
wheels: .venv/dev
	for platform in $(PLATFORMS); do for python in 3.11 3.15; do \
		echo "$$platform, Python $$python"; \
		$(BIN)/uv pip compile --quiet pyproject.toml --extra database --only-binary :all: \
			--python-platform $$platform --python-version $$python > /dev/null || exit 1; \
	done; done

# The tests, on the lowest versions that pyproject.toml allows.
lowest: export NUMBA_CACHE_DIR := $(CURDIR)/.venv/lowest/kernels
lowest: .venv/dev
	$(BIN)/uv venv --quiet --clear --seed --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip compile --quiet pyproject.toml --extra database --resolution lowest-direct \
		--only-binary :all: --output-file .venv/lowest/versions.txt > /dev/null
	$(BIN)/uv pip install --quiet --python .venv/lowest -c .venv/lowest/versions.txt -e ".[dev]"
	.venv/lowest/bin/python -c "$(COMPILE)"
	.venv/lowest/bin/pytest -n 2 --dist loadgroup

# pip is made last, so a try that failed, as for want of python3-venv, is made again.
$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/app: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev .venv/bench: .venv/%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
