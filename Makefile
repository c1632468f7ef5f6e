PYTHON ?= python3
VENV ?= .venv
DATA ?= ../shared/data
BIN := $(VENV)/bin
# The recipes that an unfinished `make weights` has run.
DONE := build/weights
# In order: each may use the ones before it.
RECIPES := text_layers legacy_fonts language translit word_language static static.further \
	subjects reading.teacher reading.reader issues keywords copies hbtsg tags senses attention kbert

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
	mkdir -p $(DONE)
	for recipe in $(RECIPES); do \
		test -e $(DONE)/$$recipe || $(BIN)/python -m training.$$recipe $(DATA) || exit; \
		touch $(DONE)/$$recipe; \
	done
	rm -r $(DONE)

bench: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks $(DATA) $(PARTS)

reference: $(VENV)/.has-dev
	$(BIN)/python -m scripts.reference

$(VENV)/.has-%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -e ".$(if $(filter base,$*),,[$*])"
	touch $@
