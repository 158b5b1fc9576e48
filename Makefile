# Each target makes the virtual environment it needs and keeps it up to date.
PYTHON ?= python3

RUN := .venv-run/bin
DEMO := .venv-demo/bin
DEV := .venv/bin
PIN := .venv-pins/bin/uv pip compile -q --upgrade --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make requirements" pyproject.toml

.PHONY: demo run test quick test-browser lint format bench capacity screenshots catalogues requirements

demo: .venv-demo/installed  ## Play the real bot in a browser, with no token
	@$(DEMO)/python -m bot demo

run: .venv-run/installed  ## Go live with DISCORD_TOKEN
	@$(RUN)/python -m bot

# Each worker would otherwise compile every module again.
test quick: export PYTHONDONTWRITEBYTECODE =

# There are more workers than most machines have cores, as a bot process mostly waits.
test: lint  ## Every check that CI runs
	$(DEV)/pytest -q -n 4 --dist worksteal

quick: lint  ## The same without the tests that start a bot process
	$(DEV)/pytest -q -n auto --dist worksteal -m "not process"

test-browser: .venv/installed  ## Play the demo in Chromium, which must be on PATH
	$(DEV)/pytest -q tests/browser

lint: .venv/installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports --no-logo

format: .venv/installed
	$(DEV)/ruff format .
	$(DEV)/ruff check --fix .

bench: .venv/installed  ## The figures in docs/performance.md
	$(DEV)/python -m benchmarks

capacity: .venv/installed  ## 3,000 servers in their busiest hour, for docs/performance.md
	$(DEV)/python -m benchmarks.capacity

screenshots: .venv/installed  ## The pictures in docs/images; needs chromium on PATH
	$(DEV)/python -m scripts.screenshots

catalogues: .venv/installed  ## Bring bot/locale up to date with the sentences in the code
	$(DEV)/python -m scripts.catalogues

# requirements.txt is what the bot needs. constraints.txt pins the demo's and the tests' libraries too.
# This has an environment of its own, as the others cannot be installed while the pins are outdated.
requirements:  ## Pin the newest versions that pyproject.toml allows
	$(PYTHON) -m venv .venv-pins
	.venv-pins/bin/pip install -q uv
	$(PIN) -o requirements.txt
	$(PIN) -o constraints.txt --all-extras -c requirements.txt

.venv-run/installed: PACKAGES = -e .
.venv-demo/installed: PACKAGES = -e ".[demo]"
.venv/installed: PACKAGES = -e ".[dev]"

%/installed: pyproject.toml requirements.txt constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name it with: make PYTHON=python3.11")'
	@echo "Installing into $* (only needed once)..."
	@$(PYTHON) -m venv $*
	@$*/bin/python -m pip install -q --disable-pip-version-check -c constraints.txt $(PACKAGES)
	@touch $@
