PYTHON ?= python3
# Some shells and compilers put a name in HOST, so only an address is taken from the environment.
HOST := $(or $(shell echo "$$HOST" | grep -Ex '[0-9.]+|[0-9a-f]*:[0-9a-f:]*'),127.0.0.1)
PORT ?= 8000
VENV = .venv
BIN = $(VENV)/bin

.PHONY: run dev test quick lint bench lock translations

run: $(VENV)/.run
	@exec $(BIN)/python manage.py serve --host '$(HOST)' --port '$(PORT)' --url '$(URL)'

dev: PORT = 8001
dev: $(VENV)/.uvicorn
	@exec $(BIN)/python dev.py --port '$(PORT)'

test: $(VENV)/.test frontend/node_modules/.package-lock.json
	PYTHONHASHSEED=0 $(BIN)/pytest -n 2 --dist worksteal $(TESTS)

quick: $(VENV)/.test
	PYTHONHASHSEED=0 $(BIN)/pytest -n 2 --dist worksteal --quick

lint: $(VENV)/.test $(VENV)/.bench $(VENV)/.lint frontend/node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	cd frontend && npm run check
	export SOLITAIRE_DATA_DIR="$$(mktemp -d)"; trap 'rm -r "$$SOLITAIRE_DATA_DIR"' EXIT; \
		$(BIN)/mypy && $(BIN)/python manage.py makemigrations --check --dry-run

bench: $(VENV)/.test $(VENV)/.bench
	$(BIN)/python -m bench $(BENCH)

translations: $(VENV)/.test
	$(BIN)/python update_translations.py $(ADD)

lock: $(VENV)/.run
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed; name one with PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into $(VENV); this happens once."
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	@touch $@

$(VENV)/.test $(VENV)/.lint $(VENV)/.bench $(VENV)/.uvicorn: $(VENV)/.%: $(VENV)/.run
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[$*]'
	@touch $@

# Without npm, the tests that need its packages are skipped and say so.
frontend/node_modules/.package-lock.json: frontend/package-lock.json
	if command -v npm >/dev/null; then cd frontend && npm ci --silent; fi
