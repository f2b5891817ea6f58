# Windows: a cross build with MinGW-w64, and its tests under Wine. See docs/platforms.md.

# The libraries, as sources and built. Several checkouts can share one.
WINDOWS_CACHE ?= $(BUILD)/windows-cache
windows_cache := $(abspath $(WINDOWS_CACHE))
windows_root := $(windows_cache)/root
export WINDOWS_CACHE

MINGW := x86_64-w64-mingw32
WINDOWS := $(BUILD)/windows
WINDOWS_FOLDER := $(WINDOWS)/sward-$(SWARD_VERSION)

WINDOWS_PACKAGES := sdl=libsdl2-dev zlib=zlib1g-dev expat=libexpat1-dev yajl=libyajl-dev \
	utf8proc=libutf8proc-dev exif=libexif-dev stb=libstb-dev cmocka=libcmocka-dev
ifneq ($(IMPORTERS),0)
WINDOWS_PACKAGES += meshoptimizer=libmeshoptimizer-dev zstd=libzstd-dev spng=libspng-dev \
	gif=libgif-dev webp=libwebp-dev jpeg=libjpeg62-turbo-dev tiff=libtiff-dev assimp=libassimp-dev \
	imath=libimath-dev openexr=libopenexr-dev draco=libdraco-dev
WINDOWS_LOADED := ASSIMP_LIBRARY=libassimp.dll TIFF_LIBRARY=libtiff.dll WEBP_LIBRARY=libwebpdemux.dll
endif
windows_libraries := $(foreach pair,$(WINDOWS_PACKAGES),$(firstword $(subst =, ,$(pair))))
windows_built = $(1:%=$(windows_cache)/%.built)

.PHONY: windows-downloads windows-programs windows-test-programs windows run-windows-tests

windows-downloads:
	$(quiet)sh third_party/sources.sh $(windows_cache)/sources $(WINDOWS_PACKAGES)

# It changes only when the sources do, and all is then compiled again.
$(windows_cache)/sources/versions: windows-downloads
	@:

$(windows_cache)/%.built: $(windows_cache)/sources/versions
	$(call say,MINGW,$*)
	$(quiet)sh platforms/windows/libraries.sh $(windows_cache) $* && touch $@

$(call windows_built,spng tiff assimp openexr): $(call windows_built,zlib)
$(call windows_built,tiff): $(call windows_built,jpeg zstd)
$(call windows_built,assimp): $(call windows_built,stb)
$(call windows_built,openexr): $(call windows_built,imath)

# These same rules, with MinGW's tools and libraries.
for_windows = PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=$(windows_root)/lib/pkgconfig \
	$(MAKE) --no-print-directory -f mk/rules.mk BUILD=$(WINDOWS) SYSTEM=windows \
	CC=$(MINGW)-gcc-posix CXX=$(MINGW)-g++-posix AR=$(MINGW)-ar CFLAGS=-O2 \
	CPPFLAGS='-isystem $(windows_root)/include -D__USE_MINGW_ANSI_STDIO=1' \
	LDFLAGS='-L$(windows_root)/lib -static -s' BAKER=$(BUILD)/bake-font $(WINDOWS_LOADED) \
	WINDOWS_CACHE=$(windows_cache)

windows-programs: $(call windows_built,$(windows_libraries) cglm iconv) $(BUILD)/bake-font
	+@$(for_windows) $(WINDOWS)/sward.exe $(WINDOWS)/sward.com

windows: windows-programs
	$(call say,ZIP,$(WINDOWS_FOLDER)-windows.zip)
	$(quiet)$(PYTHON) platforms/windows/package.py $(WINDOWS_FOLDER) $(windows_cache) \
		$(filter-out cmocka,$(windows_libraries))

# libetc1 is not built for Windows. The rest of the app's tests use POSIX's signals, limits and links,
# or take the pointer to be theirs, or are slow and call nothing of the system's.
windows_tests := $(filter-out tests/unit/test_etc1.c,$(sort $(wildcard tests/unit/test_*.c))) \
	$(wildcard $(patsubst %,tests/app/test_%.c,garden import island large_png library_art \
	model_files panel plants settings sky_file source swatches text_buffer threads tile_name)) \
	$(wildcard tests/windows/test_*.c)
WINDOWS_TESTS := $(foreach source,$(windows_tests),$(if $(findstring +,$(subst $(ONLY),+,$(source))),$(source)))

windows-test-programs: windows
	+@$(for_windows) $(WINDOWS_TESTS:%.c=$(WINDOWS)/%.exe) $(WINDOWS)/tests/windows/user.exe

run-windows-tests: windows-test-programs $(BUILD)/sward
	@$(RUN_PYTHON) tests/run_under_wine.py --only '$(ONLY)' $(WINDOWS_TESTS)

ifeq ($(SYSTEM),windows)
# As much stack as Linux gives.
WINDOWS_LIBS := -lstdc++ -lshell32 -Wl,--stack,8388608,--gc-sections,--no-insert-timestamp
WINDOWS_PROGRAM := $(call objects,src/app/main.c) $(APP_OBJECTS) $(BUILD)/libsward.a $(BUILD)/resources.o
windows_archives := $(wildcard $(windows_root)/lib/*.a)

$(BUILD)/sward.ico: packaging/sward.svg
	$(call say,ICON,$@)
	$(quiet)rsvg-convert -w 256 -h 256 $< | \
		$(PYTHON) -c 'import sys, PIL.Image; PIL.Image.open(sys.stdin.buffer).save("$@")'

$(BUILD)/resources.o: platforms/windows/sward.rc platforms/windows/sward.manifest $(BUILD)/sward.ico \
		src/lib/include/sward/version.h
	$(call say,RC,$<)
	$(quiet)$(MINGW)-windres -I$(BUILD) -Iplatforms/windows -Isrc/lib/include $< $@

# src/platform/windows/terminal.c says why there are two.
$(BUILD)/sward.exe: private WINDOWS_LIBS += -mwindows
$(BUILD)/sward.exe $(BUILD)/sward.com: $(WINDOWS_PROGRAM) $(windows_archives)
	$(call say,LINK,$@)
	$(quiet)$(CC) $(LDFLAGS) $(WINDOWS_PROGRAM) $(APP_LIBS) $(WINDOWS_LIBS) -o $@

$(BUILD)/tests/unit/%.exe: $(BUILD)/obj/tests/unit/%.o $(TEST_SUPPORT) $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(TEST_LIBS) $(LIB_LIBS) $(WINDOWS_LIBS)

$(BUILD)/tests/unit/test_bvh.exe: $(PLAIN_BVH)

$(BUILD)/tests/%.exe: $(BUILD)/obj/tests/%.o $(call objects,tests/windows/scratch.c \
		$(filter-out %/scratch.c,$(APP_SUPPORT))) $(TEST_SUPPORT) $(APP_OBJECTS) $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(TEST_LIBS) $(APP_LIBS) $(WINDOWS_LIBS)

$(BUILD)/tests/windows/user.exe: $(BUILD)/obj/tests/windows/user.o
	$(call say,LINK,$@)
	$(link) -municode

# Optimising the tests would take longer than running them.
$(BUILD)/obj/tests/%.o: private override CFLAGS := -O0
$(BUILD)/obj/tests/app/%.o: private override CPPFLAGS += -include tests/windows/posix.h
endif

# Lint needs only MinGW's headers. Debian's SDL keeps its choices for Linux in a file of their own.
.PHONY: lint-windows
WINDOWS_LINT := $(BUILD)/windows-lint
$(WINDOWS_LINT)/SDL2/_real_SDL_config.h:
	@mkdir -p $(@D) && ln -sf /usr/include/cmocka.h $(WINDOWS_LINT)
	@printf '#define %s 1\n' HAVE_STDINT_H STDC_HEADERS >$@

lint-tidy: lint-windows
lint-windows: $(addprefix tidy-windows/,$(filter %.c,$(filter $(WINDOWS_ONLY),$(C_FILES))))
tidy-windows/%: $(WINDOWS_LINT)/SDL2/_real_SDL_config.h
	@found=$$(clang-tidy --quiet $* -- $(TIDY_FLAGS) $(LANGUAGE) $(if $(filter src/%,$*),$(STRICT)) \
		--target=$(MINGW) -D__USE_MINGW_ANSI_STDIO=1 $(LIB_INCLUDES) -isystem $(WINDOWS_LINT) $(call flags_of,sdl2) \
		-idirafter /usr/share/mingw-w64/include -DSDL_DISABLE_IMMINTRIN_H -D__INTRIN_H_ \
		-DSDL_MAIN_HANDLED 2>&1) || { printf '%s\n' "$$found"; false; }

# What cl.exe compiles in place of the vector types.
.PHONY: lint-plain-vectors
lint-warnings: lint-plain-vectors
lint-plain-vectors:
	@$(CC) $(LANGUAGE) -pedantic-errors -DSWARD_PLAIN_SIMD $(LIB_INCLUDES) -fsyntax-only \
		src/lib/texture/pvrtc/*.c src/lib/voxel/terraces.c
