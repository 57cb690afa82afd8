PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
BUILD_INPUTS := pyproject.toml setup.py $(shell find hadoopy -name '*.pyx' -o -name '*.pxd' -o -name '*.h')

.PHONY: demo test install lint clean

demo: install
	rm -rf build/demo
	$(BIN)/hadoopy jar demo/wordcount.py WordCount demo/input build/demo
	@cat build/demo/part-r-00000

test: install
	$(BIN)/python -m pip install --quiet $$($(BIN)/python scripts/list-extras test)
	$(BIN)/python -m pytest -q -n auto

install: $(VENV)/.installed

$(VENV)/.installed: $(BUILD_INPUTS)
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("hadoopy needs Python 3.11 or later: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	@echo "Compiling hadoopy's core; this takes a minute or two, once."
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -B -m compileall -q hadoopy
	touch $@

lint: install
	$(BIN)/python -m pip install --quiet $$($(BIN)/python scripts/list-extras test dev db hdfs s3 spark)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf $(VENV) build dist *.egg-info
	find hadoopy -name '*.so' -delete
