PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Neighbouring tests stay on one core, since they share servers, browsers and dealt rounds.
ON_EVERY_CORE := --numprocesses auto --dist worksteal

.PHONY: run desk test quick lint verify bench check-clients check-deploy check-image examples messages pins

run: .venv/runtime
	$(BIN)/russian-poker serve

desk: .venv/runtime
	$(BIN)/russian-poker desk $(FOLDER)

test: .venv/dev
	$(BIN)/pytest $(ON_EVERY_CORE)

quick: .venv/dev
	$(BIN)/pytest $(ON_EVERY_CORE) -m quick --quiet

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

verify: .venv/dev
	$(BIN)/python -m verification

bench: .venv/dev
	$(BIN)/python -m benchmarks $(PARTS)

check-clients: .venv/dev
	$(BIN)/pytest clients

check-deploy: .venv/dev
	$(BIN)/pytest deploy/checks --ignore deploy/checks/test_image.py

check-image: .venv/dev
	$(BIN)/pytest deploy/checks/test_image.py

# Rewrites the real answers that openapi.yaml shows as examples.
examples: .venv/dev
	$(BIN)/python -m tests.support.contract_examples

# Brings each catalogue up to date with the code's messages. NEW=de starts one for a language.
messages: .venv/dev
	$(BIN)/python -m tests.support.catalogues $(NEW)

# Rewrites the pinned versions from pyproject.toml: of an install, of development and of the image.
# Needs uv.
pins:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --output-file requirements.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --group dev --constraint requirements.txt --output-file requirements-dev.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--group service --constraint requirements.txt --generate-hashes \
		--output-file requirements-service.txt

.venv/runtime: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) --requirement requirements.txt --editable .
	touch $@

.venv/dev: .venv/runtime requirements-dev.txt
	$(PIP) --requirement requirements-dev.txt
	touch $@
