# Installing, and the source tarball. The Makefile reads this file alone for these, so they need no
# packages and write nothing in a build that is up to date.

PREFIX ?= $(or $(prefix),/usr/local)

# Other programs keep these names in the environment, so only make's command line can change them.
BINDIR = $(PREFIX)/bin
LIBDIR = $(PREFIX)/lib
INCLUDEDIR = $(PREFIX)/include
DATADIR = $(PREFIX)/share
MANDIR = $(PREFIX)/share/man
DOCDIR = $(PREFIX)/share/doc/sward

version_part = $(shell awk '/_VERSION_$(1) / { print $$3 }' src/lib/include/sward/version.h)
SWARD_VERSION = $(call version_part,MAJOR).$(call version_part,MINOR).$(call version_part,PATCH)

# Structs may grow from one minor version to the next, so the shared library's name has both numbers.
ABI_VERSION := $(basename $(SWARD_VERSION))
SHARED_SUFFIX := $(if $(filter Darwin,$(shell uname)),dylib,so)
SHARED_LIBRARY := libsward-shared.$(if $(filter so,$(SHARED_SUFFIX)),so.$(ABI_VERSION),$(ABI_VERSION).dylib)

.PHONY: build-if-stale files-install files-library files-uninstall tarball lint-packaging

# sudo drops CC, CFLAGS and the like from the environment, which would look like a change of recipe.
chosen_here = $(findstring command,$(foreach name,CC CPPFLAGS CFLAGS LDFLAGS IMPORTERS,$(origin $(name))))
build-if-stale:
	@{ test -z '$(chosen_here)' && test -f $(BUILD)/sward && \
		$(MAKE) --question --no-builtin-rules -f mk/rules.mk AS_BUILT=1 \
		$(BUILD)/sward $(BUILD)/$(SHARED_LIBRARY) 2>/dev/null; } || \
		$(MAKE) all

# Through the environment, a folder's name needs no quoting.
$(foreach name,DESTDIR PREFIX BINDIR LIBDIR INCLUDEDIR DATADIR MANDIR DOCDIR SWARD_VERSION \
	SHARED_LIBRARY SHARED_SUFFIX, $(eval files-install files-library files-uninstall: export $(name) := $$($(name))))

files-install files-library files-uninstall:
	@sh packaging/install.sh $(@:files-%=%)

tarball:
	@"$$(sh third_party/packages.sh --python)" packaging/dist.py $(BUILD)/sward-$(SWARD_VERSION).tar.gz

lint-scripts: lint-packaging
lint-packaging:
	$(PYTHON) -m flake8 --max-line-length 100 packaging
	shellcheck packaging/install.sh
