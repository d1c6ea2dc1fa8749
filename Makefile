# `make run` for a first look, `make test`, `make install`. docs/install.md has the details.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
CARGO ?= cargo
CARGO_TARGET_DIR ?= target

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
# The ABI only ever grows, so this number does not follow the version.
SONAME := libgridsolve.so.0
PROGRAMS := gridsolve-minesweeper gridsolve-sudoku gridsolve-parity
RELEASE := $(CARGO_TARGET_DIR)/release
SHIPPED := $(CARGO_TARGET_DIR)/shipped
SOURCES := Cargo.toml Cargo.lock Makefile build.rs $(shell find src -name '*.rs')
# The header is committed, so only the tests need to build cbindgen.
BUILD = $(CARGO) build --release --locked --no-default-features --features cli
DIST := gridsolve-$(VERSION)-$(shell uname -m)

.PHONY: all run test test-install test-shipped test-sanitizers test-valgrind test-old-cpus test-aarch64 fuzz header install uninstall dist clean

all: $(SHIPPED)/built

run:
	$(BUILD)
	$(CC) -std=c99 -Wall -Wextra -Werror -Iinclude examples/demo.c -o $(RELEASE)/demo \
	    -L$(RELEASE) -lgridsolve -Wl,-rpath,"$(abspath $(RELEASE))"
	$(RELEASE)/demo

# The installed libraries are built apart from the programs: without the rlib, link-time
# optimisation applies to them, and a soname would break linking from target/release.
$(SHIPPED)/built: $(SOURCES)
	$(BUILD)
	$(CARGO) rustc --profile shipped --locked --lib --no-default-features --crate-type cdylib,staticlib \
	    -- -C link-arg=-Wl,-soname,$(SONAME) --print native-static-libs="$(abspath $(SHIPPED))/native-libs"
	touch $@

# The C compiler adds these two itself, and `gcc -static` has no libgcc_s.
PRIVATE_LIBS = $(filter-out -lgcc_s -lc,$(shell cat $(SHIPPED)/native-libs))
PC_PREFIX = $(PREFIX)
FILL_IN = sed -e 's|@VERSION@|$(VERSION)|' -e 's|@PRIVATE_LIBS@|$(PRIVATE_LIBS)|' \
    -e 's|@PREFIX@|$(PC_PREFIX)|' -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|=$(PREFIX)/|=$${prefix}/|' \
    -e "s|@LIB_TO_INCLUDE@|$$(realpath -ms --relative-to="$(LIBDIR)" "$(PREFIX)/include")|"
TO = $(DESTDIR)$(PREFIX)
TO_LIB = $(DESTDIR)$(LIBDIR)
MANUALS = man:man/man1/$$p.1 bash:bash-completion/completions/$$p zsh:zsh/site-functions/_$$p \
    fish:fish/vendor_completions.d/$$p.fish

install: all
	install -d "$(TO)/bin" "$(TO)/include" "$(TO_LIB)/pkgconfig" "$(TO_LIB)/cmake/gridsolve"
	install -m 644 include/gridsolve.h include/gridsolve.hpp "$(TO)/include"
	install -m 644 $(SHIPPED)/libgridsolve.a "$(TO_LIB)"
	install -m 755 $(SHIPPED)/libgridsolve.so "$(TO_LIB)/libgridsolve.so.$(VERSION)"
	ln -sf libgridsolve.so.$(VERSION) "$(TO_LIB)/$(SONAME)"
	ln -sf $(SONAME) "$(TO_LIB)/libgridsolve.so"
	set -e; umask 022; \
	$(FILL_IN) packaging/gridsolve.pc.in >"$(TO_LIB)/pkgconfig/gridsolve.pc"; \
	for f in gridsolve-config gridsolve-config-version; do \
	    $(FILL_IN) packaging/$$f.cmake.in >"$(TO_LIB)/cmake/gridsolve/$$f.cmake"; \
	done; \
	for p in $(PROGRAMS); do \
	    install -m 755 $(RELEASE)/$$p "$(TO)/bin"; \
	    for m in $(MANUALS); do \
	        install -d "$$(dirname "$(TO)/share/$${m#*:}")"; \
	        $(RELEASE)/$$p --manual $${m%%:*} >"$(TO)/share/$${m#*:}"; \
	    done; \
	done
	if [ -z "$(DESTDIR)" ] && [ "$(PREFIX)" = /usr/local ]; then ldconfig || true; fi

uninstall:
	rm -f "$(TO)/include/gridsolve.h" "$(TO)/include/gridsolve.hpp" "$(TO_LIB)/pkgconfig/gridsolve.pc"
	rm -f $(foreach end,a so so.$(VERSION),"$(TO_LIB)/libgridsolve.$(end)") "$(TO_LIB)/$(SONAME)"
	rm -rf "$(TO_LIB)/cmake/gridsolve"
	for p in $(PROGRAMS); do \
	    rm -f "$(TO)/bin/$$p"; \
	    for m in $(MANUALS); do rm -f "$(TO)/share/$${m#*:}"; done; \
	done

dist: all
	rm -rf $(SHIPPED)/$(DIST)
	$(MAKE) install DESTDIR=$(SHIPPED) PREFIX=/$(DIST) LIBDIR=/$(DIST)/lib PC_PREFIX='$$$${pcfiledir}/../..'
	cp -R LICENSE README.md docs examples $(SHIPPED)/$(DIST)
	tar -czf $(CARGO_TARGET_DIR)/$(DIST).tar.gz -C $(SHIPPED) $(DIST)

test:
	$(CARGO) test --locked

# Needs pkg-config, CMake and Python 3.
test-install:
	$(CARGO) test --locked --test install -- --ignored

# The C tests, with their stack limit, on the libraries that are installed.
test-shipped: all
	GRIDSOLVE_TEST_LIBRARIES="$(abspath $(SHIPPED))" $(CARGO) test --locked --test c_programs

# The callers are compiled with ASan and UBSan, and so are checked wherever the library calls libc.
test-sanitizers:
	GRIDSOLVE_TEST_SANITIZE=address,undefined $(CARGO) test --locked --test c_programs

test-valgrind:
	GRIDSOLVE_TEST_RUNNER="valgrind -q --error-exitcode=9 --leak-check=full --errors-for-leak-kinds=definite --fair-sched=yes" \
	    $(CARGO) test --locked --test c_programs

# Under qemu, a child forked from several threads can inherit a held lock of GLib's slice allocator.
test-old-cpus test-aarch64: export G_SLICE = always-malloc

# Needs qemu-user. An instruction that such a CPU lacks ends the test. Both CPUs get the same back
# end, so the property tests, which are slow under qemu, run on the older one only.
on_cpu = CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER="qemu-x86_64 -cpu $(1)" \
    GRIDSOLVE_TEST_RUNNER="qemu-x86_64 -cpu $(1)" $(CARGO) test --locked
test-old-cpus:
	$(call on_cpu,qemu64) --lib --test c_programs --test programs
	$(call on_cpu,Nehalem) --lib simd::
	$(call on_cpu,Nehalem) --test c_programs --test programs

# Needs qemu-user, the aarch64 C and C++ cross compilers, and Rust's library for the target.
QEMU_AARCH64 = qemu-aarch64 -L /usr/aarch64-linux-gnu
test-aarch64:
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="$(QEMU_AARCH64)" GRIDSOLVE_TEST_RUNNER="$(QEMU_AARCH64)" \
	    $(CARGO) test --locked --target aarch64-unknown-linux-gnu --lib --test c_programs --test programs

# Needs cargo-fuzz and a nightly toolchain.
FUZZ_SECONDS ?= 150
fuzz:
	$(BUILD)
	.fuzz/seed $(RELEASE)
	set -e; for target in minesweeper parity sudoku collections entry_points; do \
	    $(CARGO) +nightly fuzz run -O -a --fuzz-dir .fuzz $$target -- -max_total_time=$(FUZZ_SECONDS) -timeout=20; \
	done

header:
	GRIDSOLVE_REFRESH=1 $(CARGO) test --test abi -- the_header_and_the_abi

clean:
	$(CARGO) clean
