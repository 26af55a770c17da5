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
		TOOLCHAIN=$(TOOLCHAIN) CFLAGS='-O2 -g0 -Werror' CPPFLAGS= LDFLAGS='-s -L$(<D)' LIBS=$< \
		LIBRARY_FLAGS="-isystem $(<D)/include -DAVRO_C_RELEASE=$$(cat $(TOOLCHAIN)/avro-c/VERSION.txt)"

release: $(CROSS_TARGETS) $(MANUAL)
	rm -rf $(RELEASE) && mkdir $(RELEASE) && cp $(EXTENSION) $(RELEASE)
	$(PYTHON) -B scripts/release/package.py --version $(VERSION) --systems $(SYSTEMS) \
		--cross $(CROSS) --toolchain $(TOOLCHAIN) --pages $(MANUAL) --output $(RELEASE)
	@ls $(RELEASE)

check-release: release
	$(PYTEST) tests/systems/test_release.py

# TESTS narrows these runs, as in TESTS=tests/cli/test_fix.py.
TESTS ?= tests/cli
WINDOWS_TESTS := tests/systems/test_windows.py

WINE := $(CROSS)/wine
STAND_INS := $(WINE)/git/git.exe $(WINE)/curl/curl.exe
$(STAND_INS): tests/systems/relay.c $(TOOLCHAIN)/fetched
	@mkdir -p $(@D)
	$(ZIG) cc -target $(TARGET_windows-x86_64) -std=c11 $(WARNINGS) -Werror -O2 -s \
		-DRELAYED='"$(notdir $(@D))"' -o $@ $<

UNDER_WINE = tests/systems/with-wine $(CROSS)/windows-x86_64/avrolint.exe $(WINE) \
	$(PYTHON) -B -m pytest -q $(IN_PARALLEL)

check-wine-short: cross/windows-x86_64 $(STAND_INS)
	$(UNDER_WINE) $(WINDOWS_TESTS)

check-wine: cross/windows-x86_64 $(STAND_INS)
	$(UNDER_WINE) $(TESTS)
check-wine: TESTS += $(WINDOWS_TESTS) tests/integration/test_jenkins.py

QEMU := $(abspath $(CROSS))/qemu/avrolint
check-qemu: cross/linux-aarch64
	mkdir -p $(dir $(QEMU))
	printf '#!/bin/sh\nexec %s %s "$$@"\n' "$$(command -v qemu-aarch64-static)" \
		$(abspath $(CROSS))/linux-aarch64/avrolint >$(QEMU) && chmod +x $(QEMU)
	AVROLINT=$(QEMU) AVROLINT_PLAIN=$(QEMU) AVROLINT_EMULATOR=qemu \
		$(PYTHON) -B -m pytest -q $(IN_PARALLEL) $(TESTS)

# These files are for Windows alone, so `make lint` cannot read them.
lint-windows: $(CROSS)/windows-x86_64/libraries/libraries.a
	scripts/quietly clang-tidy --quiet src/os/windows.c tests/systems/relay.c -- -std=c11 -Isrc \
		--target=x86_64-w64-mingw32 -D_UCRT -DRELAYED='"git"' \
		-isystem $(TOOLCHAIN)/ziglang/lib/libc/include/any-windows-any

.PHONY: $(CROSS_TARGETS) release check-release check-wine-short check-wine check-qemu lint-windows
