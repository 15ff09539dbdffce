PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
DEMO := build/demo
NEWEST := 3.15
LOCK ?= --constraint requirements.lock
INSTALL = $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode $(LOCK)
ON_NEWEST := PYTHON=build/python-$(NEWEST)/bin/python VENV=build/venv-$(NEWEST) LOCK=
QUICK := tests/test_cli.py tests/test_formats.py tests/rules tests/library \
	tests/test_cores.py::test_a_seal_of_new_changed_and_unchanged_runs
HOSTS ?= $(HOME)/.cache/accord-archive/hosts
TRUST := --trust $(DEMO)/signing.key.pub
SIGNERS := --signers examples/signed-board/allowed_signers
WITNESS := --key $(DEMO)/witness.key --name example.org/demo-witness
POLICY := --policy $(DEMO)/witnesses.policy
export PATH := $(BIN):$(abspath build/tools/conda/bin):$(PATH)

.PHONY: demo serve tools test test-long newest test-newest test-presets lint lock schemas snapshots benchmark fuzz

demo: $(VENV)/installed
	rm -rf $(DEMO)
	$(BIN)/accord-archive keygen $(DEMO)/signing.key
	$(BIN)/accord-archive check examples $(SIGNERS) --fail-on never
	$(BIN)/accord-archive seal examples $(SIGNERS) --archive $(DEMO)/archive --key $(DEMO)/signing.key
	$(BIN)/accord-archive keygen $(DEMO)/witness.key
	printf 'witness demo %s\nquorum demo\n' "$$($(BIN)/accord-archive cosign $(WITNESS))" > $(DEMO)/witnesses.policy
	$(BIN)/accord-archive cosign $(DEMO)/archive $(TRUST) $(WITNESS) --state $(DEMO)/witness > $(DEMO)/cosigned
	$(BIN)/accord-archive witness $(DEMO)/cosigned $(POLICY) --archive $(DEMO)/archive
	$(BIN)/accord-archive site --archive $(DEMO)/archive --site $(DEMO)/site --key $(DEMO)/signing.key
	$(BIN)/accord-archive verify $(DEMO)/site $(TRUST) $(SIGNERS) $(POLICY)
	$(BIN)/accord-archive audit $(DEMO)/site $(TRUST) $(SIGNERS) $(POLICY) --quiet --output $(DEMO)/audit.html
	@echo; echo "Run 'make serve', then open http://localhost:8000. An auditor's report is in $(DEMO)/audit.html"

serve:
	$(PYTHON) -m http.server --bind 127.0.0.1 --directory $(DEMO)/site 8000

tools: $(VENV)/installed-dev
	$(BIN)/python tests/fetch_tools.py build/tools

test: tools
	$(BIN)/python -m compileall -q accord_archive  # many tests start the program, and CI may forbid caching
	$(BIN)/pytest -n auto --dist worksteal $(TESTS)

test-long:
	ACCORD_ARCHIVE_LONG=1 $(MAKE) test

# With the newest release of each dependency too, as a new user gets them.
test-newest: newest
	$(MAKE) test $(ON_NEWEST) TESTS="$(QUICK)"

newest: build/python-$(NEWEST)/bin/python
	$(MAKE) build/venv-$(NEWEST)/installed-dev $(ON_NEWEST)

build/python-$(NEWEST)/bin/python:
	micromamba create --quiet --yes --prefix $(abspath build/python-$(NEWEST)) -c conda-forge python=$(NEWEST)

# The latest releases, since those are what users have. Remove $(HOSTS) to get newer ones.
test-presets: $(VENV)/installed-dev $(HOSTS)/installed
	ACCORD_ARCHIVE_HOSTS=$(abspath $(HOSTS)) $(BIN)/pytest tests/readings/real_presets.py

$(HOSTS)/installed:
	npm install --silent --prefix $(HOSTS)/npm @anthropic-ai/claude-code @openai/codex
	$(PYTHON) -m venv $(HOSTS)/py
	$(HOSTS)/py/bin/pip install --quiet llm
	touch $@

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

schemas: $(VENV)/installed
	$(BIN)/python -m accord_archive.schemagen schemas

snapshots: $(VENV)/installed-dev
	cd tests && $(BIN)/python -m support.snapshots

benchmark: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks

fuzz: $(VENV)/installed-dev
	$(BIN)/pip install --quiet --editable '.[fuzz]'
	for target in readers minutes readings charters signatures policies verifier; do \
		$(BIN)/python fuzz/run.py $$target -max_total_time=300 || exit; \
	done

lock:
	rm -rf build/lock
	$(MAKE) build/lock/installed-dev VENV=build/lock LOCK=
	{ head -n 1 requirements.lock; build/lock/bin/pip freeze --exclude-editable; } > build/lock/new
	mv build/lock/new requirements.lock

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet $(LOCK) uv
	$(INSTALL) --editable .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(INSTALL) --editable '.[dev]'
	touch $@
