# `make run` for a first look, `make test`, `make install`. It needs GNU make, and docs/link.md
# has the details.

PREFIX ?= /usr/local
DESTDIR ?=
LIBDIR ?= $(PREFIX)/lib
CARGO ?= cargo
RUSTC ?= rustc
# Exporting this overrides `build.target-dir` in Cargo's configuration, so make and Cargo always agree on
# the folder. Asking Cargo instead would fail under `sudo make install`, where Cargo is rarely on the PATH.
export CARGO_TARGET_DIR ?= target
# Set this to build for a system other than Rust's default target.
RUST_TARGET ?=
CARGO_FLAGS ?=

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
PROGRAMS := gridsolve-minesweeper gridsolve-sudoku gridsolve-parity
TARGET_FLAG := $(RUST_TARGET:%=--target=%)
RELEASE := $(CARGO_TARGET_DIR)$(RUST_TARGET:%=/%)/release
SHIPPED := $(CARGO_TARGET_DIR)$(RUST_TARGET:%=/%)/shipped
SOURCES := Cargo.toml Cargo.lock Makefile build.rs packaging/hidden-symbols $(shell find src -name '*.rs')
# The header is committed, so only the tests need to build cbindgen.
FLAGS = --locked --no-default-features $(TARGET_FLAG) $(CARGO_FLAGS)
BUILD = $(CARGO) build --release --features cli $(FLAGS)
DIST := gridsolve-$(VERSION)-$(or $(RUST_TARGET),$(shell uname -m))

# The shared library has several names. BUILT is the file that Cargo makes, LOADED is the name that programs
# look for, and LINKED is the name that linkers look for. The ABI only ever grows, so the soname ends in 0
# whatever the version is.
SYSTEM := $(or $(RUST_TARGET),$(shell uname -s))
ifneq ($(findstring windows,$(SYSTEM))$(filter MINGW% MSYS% UCRT%,$(SYSTEM)),)
    IS_WINDOWS := yes
    EXE := .exe
    BUILT := gridsolve.dll
    LINKED := libgridsolve.dll.a
    OBJCOPY ?= $(if $(RUST_TARGET),x86_64-w64-mingw32-)objcopy
else ifneq ($(findstring arwin,$(SYSTEM)),)
    IS_MAC := yes
    BUILT := libgridsolve.dylib
    VERSIONED := libgridsolve.$(VERSION).dylib
    LOADED := libgridsolve.0.dylib
    LINK_FLAGS := -Clink-arg=-Wl,-install_name,@rpath/$(LOADED) -Clink-arg=-Wl,-headerpad_max_install_names
    OBJCOPY ?=
else
    BUILT := libgridsolve.so
    VERSIONED := libgridsolve.so.$(VERSION)
    LOADED := libgridsolve.so.0
    LINK_FLAGS := -Clink-arg=-Wl,-soname,$(LOADED)
    OBJCOPY ?= objcopy
endif
LINKED ?= $(BUILT)

.PHONY: all run test test-scalar test-install test-shipped test-sanitizers test-valgrind test-old-cpus \
    test-aarch64 test-windows test-windows-rust build-windows check-targets race-calls fuzz header notices install uninstall dist clean

all: $(SHIPPED)/built

run:
	$(BUILD)
	$(CC) -std=c99 -Wall -Wextra -Werror -Iinclude examples/demo.c -o $(RELEASE)/demo$(EXE) \
	    -L$(RELEASE) -lgridsolve $(if $(IS_WINDOWS),,$(RPATH))
	$(RELEASE)/demo$(EXE)
RPATH = -Wl,-rpath,"$(abspath $(RELEASE))"

# The installed libraries are built apart from the programs, for two reasons. Link-time optimisation applies
# only if no rlib is built with them, and a soname would break linking from target/release.
#
# objcopy then hides two groups of symbols in the static library. Rust's own symbols would clash with those
# of another Rust library in the same program. Rust's copies of functions such as `sqrt` and complex
# division would replace the system's in the user's program, and so change the user's own results.
$(SHIPPED)/built: $(SOURCES)
	$(BUILD)
	$(CARGO) rustc --profile shipped --lib --crate-type cdylib,staticlib $(FLAGS) \
	    -- $(LINK_FLAGS) --print native-static-libs="$(abspath $(SHIPPED))/native-libs"
	$(if $(OBJCOPY),$(OBJCOPY) @packaging/hidden-symbols $(SHIPPED)/libgridsolve.a)
	$(RUSTC) $(TARGET_FLAG) --print cfg | sed -n 's/^target_pointer_width="\(.*\)"/\1/p' >$(SHIPPED)/pointer-bits
	touch $@

# The C compiler adds these itself, and `gcc -static` has no libgcc_s.
PRIVATE_LIBS = $(filter-out -lgcc_s -lc -lSystem,$(shell cat $(SHIPPED)/native-libs))
INSTALL_NAME = $(LIBDIR)/$(LOADED)
# The programs themselves write the manuals, so a build for another system has none.
MANUALS = $(if $(RUST_TARGET)$(IS_WINDOWS),,man:man/man1/$$p.1 bash:bash-completion/completions/$$p \
    zsh:zsh/site-functions/_$$p fish:fish/vendor_completions.d/$$p.fish)

# The user's paths reach the recipes through the environment, so that the shell does not interpret them.
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export LIBDIR := $(LIBDIR)
install uninstall: export DESTDIR := $(DESTDIR)
install: export SONAME = $(if $(IS_MAC),$(INSTALL_NAME),$(LOADED))
TO = $$DESTDIR$$PREFIX
TO_LIB = $$DESTDIR$$LIBDIR
LICENCES = LICENSE THIRD-PARTY-NOTICES.md

install: all
	install -d "$(TO)/bin" "$(TO)/include/gridsolve" "$(TO_LIB)/pkgconfig" "$(TO_LIB)/cmake/gridsolve" \
	    "$(TO)/share/doc/gridsolve"
	install -m 644 $(LICENCES) "$(TO)/share/doc/gridsolve"
	install -m 644 include/gridsolve.h include/gridsolve.hpp "$(TO)/include"
	install -m 644 include/gridsolve/*.hpp "$(TO)/include/gridsolve"
	install -m 644 $(SHIPPED)/libgridsolve.a "$(TO_LIB)"
ifdef IS_WINDOWS
	install -m 755 $(SHIPPED)/$(BUILT) "$(TO)/bin"
	install -m 644 $(SHIPPED)/$(LINKED) "$(TO_LIB)"
else
	install -m 755 $(SHIPPED)/$(BUILT) "$(TO_LIB)/$(VERSIONED)"
	$(if $(IS_MAC),install_name_tool -id "$$SONAME" "$(TO_LIB)/$(VERSIONED)")
	ln -sf $(VERSIONED) "$(TO_LIB)/$(LOADED)"
	ln -sf $(LOADED) "$(TO_LIB)/$(LINKED)"
endif
	VERSION=$(VERSION) REAL_FILE=$(VERSIONED) LINKED=$(LINKED) STATIC=libgridsolve.a \
	    PRIVATE_LIBS='$(PRIVATE_LIBS)' POINTER_BITS=$$(cat $(SHIPPED)/pointer-bits) \
	    IS_RELOCATABLE=$(IS_RELOCATABLE) sh packaging/write-packages
	set -e; umask 022; \
	for p in $(PROGRAMS); do \
	    install -m 755 $(RELEASE)/$$p$(EXE) "$(TO)/bin"; \
	    for m in $(MANUALS); do \
	        install -d "$$(dirname "$(TO)/share/$${m#*:}")"; \
	        $(RELEASE)/$$p --manual $${m%%:*} >"$(TO)/share/$${m#*:}"; \
	    done; \
	done
	if [ "$(SYSTEM):$$DESTDIR:$${PREFIX%/}" = Linux::/usr/local ]; then ldconfig || true; fi

uninstall:
	rm -f "$(TO)/include/gridsolve.h" "$(TO)/include/gridsolve.hpp" "$(TO_LIB)/pkgconfig/gridsolve.pc"
	rm -f $(foreach file,libgridsolve.a $(LINKED) $(LOADED) $(VERSIONED),"$(TO_LIB)/$(file)") "$(TO)/bin/$(BUILT)"
	rm -rf "$(TO_LIB)/cmake/gridsolve" "$(TO)/include/gridsolve" "$(TO)/share/doc/gridsolve"
	for p in $(PROGRAMS); do \
	    rm -f "$(TO)/bin/$$p$(EXE)"; \
	    for m in $(MANUALS); do rm -f "$(TO)/share/$${m#*:}"; done; \
	done

dist: all
	rm -rf $(SHIPPED)/$(DIST) $(CARGO_TARGET_DIR)/$(DIST).zip
	$(MAKE) install DESTDIR=$(SHIPPED) PREFIX=/$(DIST) LIBDIR=/$(DIST)/lib IS_RELOCATABLE=yes \
	    INSTALL_NAME=@rpath/$(LOADED)
	cp -R $(LICENCES) README.md CHANGELOG.md docs examples $(SHIPPED)/$(DIST)
ifdef IS_WINDOWS
	cd $(SHIPPED) && zip -qr "$(abspath $(CARGO_TARGET_DIR))/$(DIST).zip" $(DIST)
else
	tar -czf $(CARGO_TARGET_DIR)/$(DIST).tar.gz -C $(SHIPPED) $(DIST)
endif

test:
	$(CARGO) test --locked

# The back end of architectures other than x86-64 and aarch64. Its kernels, unrolled lane by lane,
# take as long to compile and to run as all the other tests together.
test-scalar:
	$(CARGO) test --locked --lib --features scalar-tests

# Needs pkg-config, CMake, Python 3 and cmocka.
test-install:
	$(CARGO) test --locked --test install --test c_programs -- --ignored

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
# end, so the property and stack tests, which are slow under qemu, run on the older one only. The
# longest ones are left to `make test`, which runs them on that back end too.
SLOW_TESTS = $(foreach module,splits forms sizes checking shrinking test_data,tests::$(module)::) \
    the_same_exact_count a_generated_25x25 no_step_contradicts_the_solution each_technique_is_found
on_cpu = CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER="qemu-x86_64 -cpu $(1)" \
    GRIDSOLVE_TEST_RUNNER="qemu-x86_64 -cpu $(1)" $(CARGO) test --locked
test-old-cpus:
	$(call on_cpu,qemu64) --lib -- $(SLOW_TESTS:%=--skip %)
	$(call on_cpu,qemu64) --test c_programs --test programs
	$(call on_cpu,Nehalem) --lib simd::
	$(call on_cpu,Nehalem) --test c_programs --test programs -- --skip small_stack

# Needs qemu-user, the aarch64 C and C++ cross compilers, and Rust's library for the target.
QEMU_AARCH64 = qemu-aarch64 -L /usr/aarch64-linux-gnu
test-aarch64:
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="$(QEMU_AARCH64)" GRIDSOLVE_TEST_RUNNER="$(QEMU_AARCH64)" \
	    $(CARGO) test --locked --target aarch64-unknown-linux-gnu --lib --test c_programs --test programs

# The targets for other systems need Rust's library for each target. CROSS_BIN names the bin folder of a toolchain that
# has them, if the default one does not. For MinGW, rust-src will do.
CROSS_BIN ?=
CROSS_DIR = $(abspath $(CARGO_TARGET_DIR))/cross
CROSS = PATH="$(CROSS_BIN:%=%:)$$PATH" CARGO_TARGET_DIR="$(CROSS_DIR)"
MINGW = x86_64-pc-windows-gnu
BUILD_STD ?= $(shell test -d "$$($(CROSS) $(RUSTC) --print target-libdir --target $(MINGW))" || echo -Zbuild-std)
FOR_MINGW = $(CROSS) $(if $(BUILD_STD),RUSTC_BOOTSTRAP=1)

# Needs MinGW-w64's C and C++ compilers, and zip.
build-windows:
	$(FOR_MINGW) $(MAKE) dist RUST_TARGET=$(MINGW) CARGO_TARGET_DIR="$(CROSS_DIR)" CARGO_FLAGS="$(BUILD_STD)"

# Needs Wine too. The libraries and programs under test are the zip's. The tests that compile C run
# here, and start what they build under Wine.
test-windows test-windows-rust: export WINEPREFIX = $(CROSS_DIR)/wine
test-windows test-windows-rust: export WINEDEBUG = -all
test-windows: build-windows
	GRIDSOLVE_TEST_WINDOWS="$(CROSS_DIR)/$(MINGW)/shipped/gridsolve-$(VERSION)-$(MINGW)" GRIDSOLVE_TEST_RUNNER=wine \
	    tests/windows/with-wine $(CARGO) test --locked --test c_programs --test programs --test examples --test stress

# The crate's own tests under Wine. They need a further compilation of the whole crate, so CI leaves
# them out. Run them after a change to `src/os/`.
test-windows-rust:
	$(FOR_MINGW) CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine tests/windows/with-wine \
	    $(CARGO) test --locked --release --no-default-features --lib --target $(MINGW) $(BUILD_STD)

# Needs clang, and MinGW-w64's headers in place of Microsoft's.
MINGW_HEADERS = $(shell x86_64-w64-mingw32-g++ -xc++ -E -v /dev/null 2>&1 | sed -n '/^ \/.*include\/c++/p;/^ \/.*w64-mingw32\/include$$/p')
AS_MSVC = clang --target=x86_64-pc-windows-msvc -fsyntax-only -Wall -Wextra -Werror -Iinclude \
    -fgnuc-version=12 -fno-delayed-template-parsing -D'__declspec(x)=__attribute__((x))' $(MINGW_HEADERS:%=-idirafter %)
check-targets:
	$(CROSS) $(CARGO) clippy --locked --no-default-features --features cli --target x86_64-pc-windows-msvc \
	    --target aarch64-apple-darwin --target aarch64-unknown-linux-gnu -- -D warnings
	$(AS_MSVC) examples/demo.c
	$(AS_MSVC) -std=gnu++14 -Wno-keyword-macro c_tests/wrapper.cpp c_tests/function_stress.cpp

# Times the C and C++ calls beside plain loops, which are compiled with RACE_FLAGS.
RACE_FLAGS ?= -O3 -march=native
RACE_SEED ?= 1
race-calls:
	$(BUILD)
	$(CXX) -std=c++14 -Wall -Wextra -Werror $(RACE_FLAGS) -Iinclude benches/calls.cpp -o $(RELEASE)/race-calls$(EXE) \
	    -L$(RELEASE) -lgridsolve $(if $(IS_WINDOWS),,$(RPATH))
	$(RELEASE)/race-calls$(EXE) $(RACE_SEED)

# Needs cargo-fuzz and a nightly toolchain.
FUZZ_SECONDS ?= 150
fuzz:
	$(BUILD)
	.fuzz/seed $(RELEASE)
	set -e; for target in minesweeper parity sudoku collections descriptions entry_points; do \
	    $(CARGO) +nightly fuzz run -O -a --fuzz-dir .fuzz $$target -- -max_total_time=$(FUZZ_SECONDS) -timeout=20; \
	done

header:
	GRIDSOLVE_REFRESH=1 $(CARGO) test --test abi -- the_header_and_the_abi

# Run this after a change to Cargo.lock. It needs `cargo install --locked cargo-about --features cli`.
notices:
	$(CARGO) fetch --locked
	$(CARGO) about generate --frozen --fail --no-default-features --features cli \
	    --config packaging/about.toml --output-file THIRD-PARTY-NOTICES.md packaging/about.hbs

clean:
	$(CARGO) clean
