PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
PYTEST := $(BIN)/pytest -n 2 --dist loadgroup
LONG := adding_a_figure every_page finding_your_way fitting hosting keeping_work large_files lectures
LONG += links_and_isolation look many_classes marking own_course playground practice progress room
LONG += sharing stale_results verdicts wide_networks wide_networks_tangent
JOURNEYS := $(LONG:%=tests/browser/test_%.py)
JOURNEYS += tests/hosting/test_recovery.py tests/hosting/test_sockets.py
EXPORTED := tests/browser/exported
# These run alone: WebKit needs both cores to start Python.
OTHER_BROWSERS := $(EXPORTED)/test_other_browsers.py
# The tests start dozens of interpreters, and each would otherwise compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run site quick test journeys test-site lint lint-python lint-javascript bench pictures image browser other-browsers nginx actionlint

run: $(INSTALLED)
	$(BIN)/svmlab serve $(FLAGS)

site: $(INSTALLED)
	$(BIN)/svmlab export site $(FLAGS)

quick: $(INSTALLED)-dev nginx
	$(MAKE) -j2 lint
	$(PYTEST) --ignore tests/browser

test: $(INSTALLED)-dev nginx node_modules
	$(MAKE) -j2 lint browser
	$(PYTEST) $(addprefix --ignore ,$(JOURNEYS) $(EXPORTED))

journeys: $(INSTALLED)-dev nginx browser
	$(PYTEST) $(JOURNEYS)

test-site: $(INSTALLED)-dev browser other-browsers node_modules actionlint
	PATH="$$PATH:.venv/programs/bin" actionlint .github/workflows/*.yml
	$(PYTEST) $(EXPORTED) --ignore $(OTHER_BROWSERS)
	$(BIN)/pytest $(OTHER_BROWSERS)

lint: lint-python lint-javascript

lint-python: $(INSTALLED)-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-javascript: node_modules
	node_modules/.bin/biome ci --error-on-warnings --colors=off
	$(PYTHON) tests/check_javascript_types.py

bench: $(INSTALLED)-dev nginx browser node_modules
	$(BIN)/python -m benchmarks

pictures: $(INSTALLED)-dev browser
	$(BIN)/python -m scripts.pictures

image: $(INSTALLED)-dev
	deploy/image.sh

browser other-browsers nginx actionlint: $(INSTALLED)-dev
	tests/install-program.sh $@

node_modules: package.json
	tests/install-program.sh npm
	npm install --silent
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

# Compiling every module of every package would take longer than fetching them.
$(INSTALLED)-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile -c constraints.txt -e '.[dev]'
	touch $@ $(INSTALLED)
