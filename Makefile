PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

VERSION := $(shell sed -n 's/.*AVROLINT_VERSION "\(.*\)"/\1/p' src/base/version.h)

# linux, macos or windows. Other POSIX systems build as Linux does.
SYSTEM := $(if $(filter Darwin,$(shell uname)),macos,linux)
IS_WINDOWS := $(filter windows,$(SYSTEM))
PROGRAM := $(BUILD)/avrolint$(if $(IS_WINDOWS),.exe)

SOURCES := $(filter-out src/os/$(if $(IS_WINDOWS),posix,windows).c,$(sort $(shell find src -name '*.c')))
ASSETS := $(sort $(wildcard src/commands/docs/assets/*)) scripts/hooks/git-hook
OBJECTS := $(SOURCES:%.c=$(BUILD)/obj/%.o) $(BUILD)/obj/assets.o
LIBRARY_OBJECTS := $(filter-out %/main.o,$(OBJECTS))

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wundef -Wvla -Wwrite-strings

ask = $(shell scripts/ask-pkg-config '$(PKG_CONFIG)' $(1) $(2))
LIBRARY_FLAGS := $(call ask,--cflags,jansson) $(call ask,--cflags,avro-c) \
	$(patsubst %,-DAVRO_C_RELEASE=%,$(call ask,--modversion,avro-c))
BASE_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -Isrc $(LIBRARY_FLAGS)

# The shared avro-c loads four compression libraries that we never call, which takes longer than
# checking a schema does. So the static one is linked, if it is installed.
AVRO_FOLDERS := $(call ask,--libs-only-L,avro-c)
STATIC_AVRO := $(if $(AVRO_FOLDERS),$(wildcard $(AVRO_FOLDERS:-L%=%/libavro.a)), \
	$(filter /%,$(shell $(CC) -print-file-name=libavro.a 2>/dev/null)))
AVRO_LIBS ?= $(firstword $(STATIC_AVRO) -lavro)
LIBS := $(AVRO_FOLDERS) $(AVRO_LIBS) $(call ask,--libs-only-L,jansson) -ljansson
override LIBS += $(if $(filter macos,$(SYSTEM)),-liconv)

all: $(PROGRAM)

$(PROGRAM): $(OBJECTS) $(filter %.a,$(LIBS))
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(OBJECTS) $(LIBS) $(LDLIBS)

$(BUILD)/obj/%.o: %.c | $(BUILD)/libraries-found
	@mkdir -p $(@D)
	$(CC) $(BASE_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/obj/assets.o: scripts/embed $(ASSETS) | $(BUILD)/libraries-found
	@mkdir -p $(@D)
	scripts/embed $(ASSETS) >$(BUILD)/assets.c
	$(CC) $(BASE_FLAGS) $(CPPFLAGS) $(CFLAGS) -c -o $@ $(BUILD)/assets.c

$(BUILD)/libraries-found:
	@scripts/require-headers '$(CC) $(BASE_FLAGS) $(CPPFLAGS)' jansson.h=jansson avro.h=avro-c
	@mkdir -p $(@D) && touch $@

# The rules' page comes from the program's own table of rules.
MANUAL := $(wildcard man/*.[157]) $(BUILD)/avrolint-rules.7

$(BUILD)/avrolint-rules.7: $(PROGRAM)
	$(PROGRAM) explain --manual >$@

clean:
	rm -rf $(BUILD)

-include scripts/install.mk scripts/develop.mk scripts/lint/lint.mk scripts/release/release.mk
-include scripts/editors/editors.mk
-include $(OBJECTS:.o=.d)

.PHONY: all clean
.DELETE_ON_ERROR:
