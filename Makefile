PYTHON ?= python3
VENV ?= .venv
DATA ?= ../shared/data
BIN := $(VENV)/bin
# In order: each may use the ones before it.
RECIPES := legacy_fonts text_layers language translit word_language static subjects \
	reading.teacher reading.reader keywords copies hbtsg tags senses attention kbert

.PHONY: demo test test-full lint wheel weights bench reference

demo: $(VENV)/.has-base
	$(BIN)/tatparya analyze examples/comments.csv -o build/demo/comments.xlsx --report build/demo/report.html

test: $(VENV)/.has-dev
	$(BIN)/pytest -q

test-full: $(VENV)/.has-dev
	TATPARYA_DATA=$(DATA) $(BIN)/pytest -q -m full

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: $(VENV)/.has-dev
	rm -rf dist
	$(BIN)/python -m build --wheel

weights: $(VENV)/.has-train
	for recipe in $(RECIPES); do $(BIN)/python -m training.$$recipe $(DATA) || exit; done

bench: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks $(DATA) $(PARTS)

reference: $(VENV)/.has-dev
	$(BIN)/python -m scripts.reference

$(VENV)/.has-%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -e ".$(if $(filter base,$*),,[$*])"
	touch $@
