# `make run` builds sward and opens the demo. Each goal first checks for its packages, and on
# Debian, Ubuntu and Raspberry Pi OS installs those that are missing, unless AUTO_INSTALL=0.
# The rules are in mk/, and everything that they make goes in build/.

ifneq ($(filter 3.%,$(MAKE_VERSION)),)
$(error This needs GNU make 4. On macOS that is Homebrew's gmake; see docs/install.md)
endif

AUTO_INSTALL ?= 1
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
BUILD ?= build
SHARED ?= ../shared

# For `make run`, as in ARGS='level.svg --es 2'.
ARGS ?=

# 0 builds without the optional libraries, which third_party/README.md lists.
IMPORTERS ?= 1

# The compiler of the sanitized build, which the fuzzers share.
CLANG ?= clang

export AUTO_INSTALL BUILD CLANG IMPORTERS SHARED
need = @sh third_party/packages.sh $(if $(filter 0,$(IMPORTERS)),,importers)
parallel = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))
rules = --no-print-directory $(parallel) -f mk/rules.mk
packaging = --no-print-directory -f mk/install.mk
sanitized = BUILD=$(BUILD)/sanitize SANITIZE=1 CC='$(CLANG)' CFLAGS='-O1 -g1'

.NOTPARALLEL:
.PHONY: all run assets docs tools test test-sanitize test-threads test-corpus test-engines lint bench clean
.PHONY: windows test-windows test-console
.PHONY: pi fetch-pi prepare-pi test-pi shader-report web serve fetch-web test-web test-browsers
.PHONY: install uninstall dist test-install fuzz test-fuzz examples test-examples

all:
	$(need) build
	@$(MAKE) $(rules) $(BUILD)/sward libraries

run:
	$(need) build run
	@$(MAKE) $(rules) $(BUILD)/sward
	@$(BUILD)/sward -o $(BUILD)/sward.png $(ARGS)

# As in `make install PREFIX=~/.local`. A staged install is for another machine to run.
install:
	@$(MAKE) $(packaging) build-if-stale
	$(if $(DESTDIR),,@sh third_party/packages.sh run || echo 'Going on, since only drawing needs those.')
	@$(MAKE) $(packaging) files-install

uninstall:
	@$(MAKE) $(packaging) files-uninstall

dist:
	@sh third_party/packages.sh dist
	@$(MAKE) $(packaging) tarball

assets:
	$(need) build
	@$(MAKE) $(rules) $(BUILD)/sward-art
	$(BUILD)/sward-art assets

examples:
	@sh third_party/packages.sh build run examples
	@$(MAKE) $(rules) games

docs:
	$(need) build test
	@$(MAKE) $(rules) write-docs

# What both the tests and lint are built on, so that they can then run side by side. A strict warning
# fails it, so `make lint AFTER_TOOLS=1` does not compile those files again.
tools:
	$(need) build
	@$(MAKE) $(rules) --keep-going STRICT_BUILD=1 $(BUILD)/sward $(BUILD)/tests/tools/write_glsl

test:
	$(need) build run test
	@$(MAKE) $(rules) run-tests SUITES='unit app cli render window'

test-sanitize:
	$(need) build run test fuzz
	@$(MAKE) $(rules) run-tests SUITES='unit app' $(sanitized)

test-threads:
	$(need) build run test fuzz
	@$(MAKE) $(rules) run-tests SUITES=threads BUILD=$(BUILD)/threads SANITIZE=thread \
		CC='$(or $(CLANG),clang)' CFLAGS='-O1 -gline-tables-only' IMPORTERS=0

test-fuzz:
	$(need) build run test fuzz
	@$(MAKE) $(rules) run-tests SUITES=fuzz $(sanitized)

# As in `make fuzz ONLY=svg SECONDS=600`.
fuzz:
	$(need) build test fuzz
	@$(MAKE) $(rules) run-fuzzers $(sanitized)

test-corpus:
	$(need) build run test corpus
	@$(MAKE) $(rules) run-tests SUITES=corpus

test-engines:
	$(need) build run test engines browser
	@$(MAKE) $(rules) run-tests SUITES=engines

test-install:
	$(need) build run test install
	@$(MAKE) $(rules) run-tests SUITES=install

test-console:
	$(need) build run test console
	@$(MAKE) $(rules) run-tests SUITES=console

test-examples:
	$(need) build run test examples
	@$(MAKE) $(rules) run-tests SUITES=examples

lint:
	$(need) build test examples lint
	@$(MAKE) $(rules) lint

bench:
	$(need) build run test bench
	@$(MAKE) $(rules) run-bench

pi:
	$(need) build cross cross-armhf
	@$(MAKE) $(rules) pi-folders

# The downloads of test-pi alone, so that they can overlap other work.
fetch-pi:
	$(need) build run test cross cross-armhf
	@$(MAKE) $(rules) pi-downloads

# And its cross builds.
prepare-pi:
	$(need) build run test cross cross-armhf
	@$(MAKE) $(rules) pi-programs-arm64 pi-programs-armhf

test-pi:
	$(need) build run test cross cross-armhf
	@$(MAKE) $(rules) run-pi-tests

# As in `make shader-report SHADERS=mine GPUS=vc4 ONLY=voxel/ground JSON=counts.json`.
shader-report:
	$(need) build cross
	@$(MAKE) $(rules) run-shader-report

# The page has no importers, so their packages are not asked for.
web serve:
	@sh third_party/packages.sh build web
	@$(MAKE) $(rules) $@

# The downloads of test-web alone, so that they can overlap other work.
fetch-web:
	$(need) build run test web browser
	@$(MAKE) $(rules) web-downloads

test-web:
	$(need) build run test web browser
	@$(MAKE) $(rules) run-tests SUITES=web

windows:
	@sh third_party/packages.sh build windows
	@$(MAKE) $(rules) windows

test-windows:
	$(need) build run test windows wine
	@$(MAKE) $(rules) run-windows-tests

# The same tests in other browsers, as in `make test-browsers BROWSERS=firefox ONLY=drawing`.
BROWSERS ?= firefox webkit
test-browsers:
	$(need) build run test web $(BROWSERS)
	@status=0; for browser in $(BROWSERS); do echo "In $$browser:"; \
		SWARD_BROWSER=$$browser $(MAKE) $(rules) run-tests SUITES=web || status=1; done; exit $$status

clean:
	rm -rf $(BUILD)
