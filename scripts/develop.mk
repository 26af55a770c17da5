# Tests, linters, coverage, fuzzing and the benchmark. Each kind of build has a folder of its own
# under $(BUILD), made by running the Makefile again with other flags.

# Debian's Python modules are installed for Debian's Python.
PYTHON ?= /usr/bin/python3
CLANG ?= clang
PYTEST = PYTHONDONTWRITEBYTECODE=1 AVROLINT_PLAIN=$(abspath $(PROGRAM)) $(PYTHON) -m pytest -q
IN_PARALLEL = $(shell $(PYTHON) -c 'import xdist' 2>/dev/null && echo --numprocesses=auto)

SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -DAVROLINT_SANITIZED
COMMON_OBJECTS := $(BUILD)/obj/tests/common/text_plan.o
UNIT_SOURCES := $(sort $(wildcard tests/unit/*.c tests/common/*.c))
UNIT_OBJECTS := $(UNIT_SOURCES:%.c=$(BUILD)/obj/%.o)
FUZZERS := $(patsubst tests/fuzz/fuzz_%.c,%,$(sort $(wildcard tests/fuzz/fuzz_*.c)))
FUZZ_SOURCES := $(sort $(wildcard tests/fuzz/*.c))
FUZZ_SECONDS ?= 600

C_FILES := $(sort $(shell find src tests -name '*.[ch]'))
SHELL_FILES = $(shell grep -rlE '^\#!/(usr/)?bin/(env )?(ba)?sh|^\# shellcheck shell' .ci scripts tests)
PYTHON_SCRIPTS = $(shell find scripts -name '*.py')

check test: check-light check-integration
check-light: check-unit check-cli

$(filter-out $(COMMON_OBJECTS),$(UNIT_OBJECTS)): | $(BUILD)/check-found

$(BUILD)/check-found:
	@scripts/require-headers '$(CC) $(CPPFLAGS)' check.h=check
	@mkdir -p $(@D) && touch $@

$(BUILD)/unit-tests: $(UNIT_OBJECTS) $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $$($(PKG_CONFIG) --libs check)

sanitized:
	$(MAKE) BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' all $(BUILD)/sanitized/unit-tests

check-unit: sanitized
	AVROLINT=$(abspath $(BUILD)/sanitized/avrolint) $(BUILD)/sanitized/unit-tests

check-cli: sanitized $(PROGRAM)
	AVROLINT=$(abspath $(BUILD)/sanitized/avrolint) $(PYTEST) $(IN_PARALLEL) tests/cli

check-integration: $(PROGRAM)
	AVROLINT=$(abspath $(PROGRAM)) $(PYTEST) tests/integration

# Rewrites the fixtures' expected output. Read the diff before you commit it.
bless: sanitized
	AVROLINT_BLESS=1 AVROLINT=$(abspath $(BUILD)/sanitized/avrolint) $(BUILD)/sanitized/unit-tests

# gcov gives a few branches a negative count, which gcovr cannot parse. Lines are not affected.
COVERED := $(BUILD)/coverage
coverage: $(PROGRAM)
	$(MAKE) BUILD=$(COVERED) CFLAGS='-O0 --coverage' all $(COVERED)/unit-tests
	find $(COVERED) -name '*.gcda' -delete
	AVROLINT=$(abspath $(COVERED)/avrolint) $(COVERED)/unit-tests
	AVROLINT=$(abspath $(COVERED)/avrolint) $(PYTEST) tests/cli
	gcovr --gcov-ignore-parse-errors --filter src/ --fail-under-line 90 $(COVERED)/obj/src

lint: lint-format lint-compilers lint-tidy lint-scripts lint-manual

lint-format:
	clang-format --dry-run --Werror $(C_FILES)

lint-compilers:
	$(MAKE) BUILD=$(BUILD)/gcc CC=gcc CFLAGS='-O2 -Werror' all
	$(CLANG) $(BASE_FLAGS) $(WARNINGS) -Werror -fsyntax-only $(SOURCES)

TIDY_TARGETS := $(addprefix tidy/,$(SOURCES) $(UNIT_SOURCES) $(FUZZ_SOURCES))
lint-tidy: $(TIDY_TARGETS)
$(TIDY_TARGETS): tidy/%:
	@scripts/quietly clang-tidy --quiet $* -- $(BASE_FLAGS)

lint-scripts: export PATH := $(abspath $(BUILD)/tools/bin):$(PATH)
lint-scripts:
	shellcheck $(SHELL_FILES)
	ruff format --check scripts tests
	ruff check scripts tests
	mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_SCRIPTS)

lint-manual: $(MANUAL)
	mandoc -Tlint -Wwarning $(MANUAL)

$(BUILD)/fuzz-%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(BUILD)/obj/tests/fuzz/harness.o $(COMMON_OBJECTS) \
		$(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBS)

fuzzers:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=$(CLANG) CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
		$(FUZZERS:%=$(BUILD)/fuzz/fuzz-%)

fuzz: $(FUZZERS:%=fuzz/%)
fuzz-short: $(FUZZERS:%=fuzz-short/%)
fuzz/%: fuzzers $(PROGRAM)
	scripts/fuzz $(BUILD) $* -max_total_time=$(FUZZ_SECONDS)
fuzz-short/%: fuzzers $(PROGRAM)
	scripts/quietly scripts/fuzz $(BUILD) $* -seed=1 -runs=10000

# PEER is a command that answers as scripts/measure/peer.py describes; CORPUS holds pairs.tsv.
MEASURE_ARGUMENTS = $(PROGRAM) $(if $(PEER),--peer '$(PEER)')
bench: $(PROGRAM)
	$(PYTHON) -B scripts/measure/bench.py $(MEASURE_ARGUMENTS) $(if $(CORPUS),--corpus '$(CORPUS)')

PAIRS ?= 100000
differential: $(PROGRAM)
	$(PYTHON) -B scripts/measure/differential.py $(MEASURE_ARGUMENTS) --pairs $(PAIRS)

# Comparisons with the real libraries and servers that avrolint makes claims about.
check-peers:
-include $(sort $(wildcard scripts/peers/*.mk))

-include $(UNIT_OBJECTS:.o=.d) $(FUZZ_SOURCES:%.c=$(BUILD)/obj/%.d)

.SECONDARY: $(FUZZ_SOURCES:%.c=$(BUILD)/obj/%.o)
.PHONY: check test check-light sanitized check-unit check-cli check-integration bless coverage lint lint-format \
	lint-compilers lint-tidy $(TIDY_TARGETS) lint-scripts lint-manual fuzzers fuzz fuzz-short bench \
	differential check-peers
