# Programs for other systems, their packages, and the tests of both. The Makefile includes this.

SYSTEMS := linux-x86_64 linux-aarch64 macos-arm64 macos-x86_64 windows-x86_64

TARGET_linux-x86_64 := x86_64-linux-musl
TARGET_linux-aarch64 := aarch64-linux-musl
TARGET_macos-arm64 := aarch64-macos.11.0
TARGET_macos-x86_64 := x86_64-macos.11.0
TARGET_windows-x86_64 := x86_64-windows-gnu

TOOLCHAIN ?= $(abspath $(BUILD))/toolchain
CROSS := $(BUILD)/cross
RELEASE := $(BUILD)/release
ZIG := $(TOOLCHAIN)/ziglang/zig
export ZIG_GLOBAL_CACHE_DIR := $(TOOLCHAIN)/cache
export ZIG_LOCAL_CACHE_DIR := $(TOOLCHAIN)/cache

$(TOOLCHAIN)/fetched: scripts/release/fetch
	scripts/release/fetch $(@D) && touch $@

$(CROSS)/%/libraries/libraries.a: scripts/release/build-libraries $(TOOLCHAIN)/fetched
	scripts/release/build-libraries $(TOOLCHAIN) $(TARGET_$*) $(@D)

# cross/SYSTEM makes $(CROSS)/SYSTEM/avrolint, or avrolint.exe.
CROSS_TARGETS := $(SYSTEMS:%=cross/%)
$(CROSS_TARGETS): cross/%: $(CROSS)/%/libraries/libraries.a
	$(MAKE) BUILD=$(CROSS)/$* SYSTEM=$(firstword $(subst -, ,$*)) CC='$(ZIG) cc -target $(TARGET_$*)' \
		CFLAGS='-O2 -g0 -Werror' CPPFLAGS= LDFLAGS='-s -L$(<D)' LIBS=$< \
		LIBRARY_FLAGS="-isystem $(<D)/include -DAVRO_C_RELEASE=$$(cat $(TOOLCHAIN)/avro-c/VERSION.txt)"

WINE := $(CROSS)/wine
STAND_INS := $(WINE)/git/git.exe $(WINE)/curl/curl.exe
$(STAND_INS): tests/systems/relay.c $(TOOLCHAIN)/fetched
	@mkdir -p $(@D)
	$(ZIG) cc -target $(TARGET_windows-x86_64) -std=c11 $(WARNINGS) -Werror -O2 -s \
		-DRELAYED='"$(notdir $(@D))"' -o $@ $<

.PHONY: $(CROSS_TARGETS)
