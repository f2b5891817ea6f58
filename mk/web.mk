# The web page, in $(BUILD)/web. What it is made from goes in $(BUILD)/wasm.

PAGE := $(BUILD)/web
WASM := $(BUILD)/wasm
WEB_SOURCES ?= $(BUILD)/web-sources

# Some shells export a HOST of their own, so only make's command line can change this.
HOST := 127.0.0.1
PORT := 8000

# Debian's emscripten needs modules that only Debian's Node.js would look for there.
EMCC ?= NODE_PATH=/usr/share/nodejs EMSDK_PYTHON=$(PYTHON) emcc
WEB_CFLAGS ?= -Os

.PHONY: web-downloads web serve

web-downloads: $(WEB_SOURCES)/sdl/README.md

$(WEB_SOURCES)/sdl/README.md:
	$(call say,FETCH,the sources of SDL and zlib and expat)
	$(if $(filter 0,$(AUTO_INSTALL)),$(error AUTO_INSTALL=0, and WEB_SOURCES has no sources))
	$(quiet)sh platforms/web/fetch.sh $(WEB_SOURCES)

# The libraries. Of SDL, only video and events are wanted.

sdl_files := *.c atomic/*.c cpuinfo/*.c events/*.c file/*.c filesystem/emscripten/*.c \
	loadso/dlopen/*.c stdlib/*.c thread/*.c thread/generic/*.c timer/*.c timer/unix/*.c \
	render/SDL_render.c video/*.c video/emscripten/*.c
sdl_folder := $(WEB_SOURCES)/sdl/src
sdl_flags := -DSDL_LEAN_AND_MEAN=1 \
	$(foreach part,AUDIO JOYSTICK SENSOR POWER RENDER,-DSDL_$(part)_DISABLED)
zlib_files := adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c
zlib_folder := $(WEB_SOURCES)/zlib
expat_files := xmlparse.c xmlrole.c xmltok.c
expat_folder := $(WEB_SOURCES)/expat/expat/lib
expat_flags := -I. -DBYTEORDER=1234 -DXML_DTD -DXML_NS -DXML_GE=1 -DXML_CONTEXT_BYTES=1024 \
	-DXML_DEV_URANDOM

WEB_LIBRARIES := $(WASM)/libsdl.a $(WASM)/libzlib.a $(WASM)/libexpat.a

# One call compiles a whole library, since emcc takes longer to start than most files to compile.
$(WEB_LIBRARIES): $(WASM)/lib%.a: | $(WEB_SOURCES)/sdl/README.md
	$(call say,EMCC,$*)
	$(quiet)rm -rf $@ $(WASM)/$* && mkdir $(WASM)/$* && cd $(WASM)/$* && : >expat_config.h && \
		$(EMCC) $(WEB_CFLAGS) -w -I$(abspath $(WEB_SOURCES))/sdl/include $($*_flags) \
		-c $(addprefix $(abspath $($*_folder))/,$($*_files)) && emar rcs ../$(@F) *.o

# The program. stb and cglm are linked to, as the rest of the system's headers must not be seen.

include_folder_of = $(shell $(PKG_CONFIG) --variable=includedir $(1))
$(WASM)/include/cglm:
	@mkdir -p $(@D)
	$(quiet)ln -sfn $(call include_folder_of,cglm)/cglm $@

WEB_INCLUDES := $(LIB_INCLUDES) -D_XOPEN_SOURCE=700 $(call flags_of,stb) $(addprefix -isystem , \
	$(WASM)/include $(BUILD)/glad/include $(WEB_SOURCES)/sdl/include $(zlib_folder) $(expat_folder))
WEB_OBJECTS := $(patsubst %.c,$(WASM)/obj/%.o,$(LIB_SOURCES) $(APP_SOURCES) $(call sources,src/app/web) \
	third_party/stb_decoder.c third_party/stb_encoder.c $(GLAD_SOURCE) $(BUILD)/font_data.c)

# The clang that emcc would run, with its flags, to be called without that wait.
$(WASM)/cc:
	@mkdir -p $(@D)
	$(quiet)flags=$$($(EMCC) --cflags) && version=$$(em-config CLANG_ADD_VERSION 2>/dev/null | tr -dc 0-9) && \
		echo "exec $$(em-config LLVM_ROOT)/clang$${version:+-$$version} $$flags \"\$$@\"" >$@

$(WASM)/obj/%.o: %.c | $(WASM)/cc $(GLAD_SOURCE) $(WASM)/include/cglm $(WEB_SOURCES)/sdl/README.md
	$(call say,EMCC,$<)
	$(quiet)sh $(WASM)/cc $(LANGUAGE) $(WEB_CFLAGS) $(if $(filter src/%,$<),,-w) $(WEB_INCLUDES) \
		-MMD -MP -c $< -o $@

$(WASM)/assets/demo.svg: platforms/web/shrink.py $(shell find assets -type f)
	$(call say,SHRINK,assets)
	$(quiet)$(PYTHON) $< assets $(@D) && touch $@

$(WASM)/exports: src/app/web/page.h
	@mkdir -p $(@D)
	$(quiet){ echo _malloc; grep -o 'web_[a-z_]*(' $< | sed 's/\(.*\)(/_\1/'; } | sort -u >$@

# Above -O1 the link also runs Binaryen, which is slow and saves only 2% of the download.
$(PAGE)/sward.js: $(WEB_OBJECTS) $(WEB_LIBRARIES) $(WASM)/assets/demo.svg $(WASM)/exports \
		platforms/web/library.js $(shell find shaders -type f)
	$(call say,LINK,$@)
	$(quiet)$(EMCC) -O1 -sASSERTIONS=0 -Wl,--strip-all $(WEB_OBJECTS) $(WEB_LIBRARIES) -o $@ --no-entry \
		--js-library platforms/web/library.js -sENVIRONMENT=web -sMAX_WEBGL_VERSION=2 \
		-sMODULARIZE -sEXPORT_NAME=loadSward -sALLOW_MEMORY_GROWTH -sEXPORTED_FUNCTIONS=@$(WASM)/exports \
		-sEXPORTED_RUNTIME_METHODS=FS,ccall,allocateUTF8 \
		--preload-file $(WASM)/assets@/assets --preload-file shaders@/shaders

PAGE_FILES := $(patsubst platforms/web/page/%,$(PAGE)/%,$(wildcard platforms/web/page/*))

$(PAGE_FILES): $(PAGE)/%: platforms/web/page/%
	@mkdir -p $(@D)
	$(quiet)cp $< $@

web: $(PAGE)/sward.js $(PAGE_FILES)
run-tests: $(if $(filter web,$(SUITES)),web)

serve: web
	@$(PYTHON) -m http.server --bind $(HOST) --directory $(PAGE) $(PORT)

.PHONY: lint-web
lint-scripts: lint-web
lint-web:
	$(PYTHON) -m flake8 --max-line-length 100 platforms/web
	shellcheck platforms/web/fetch.sh

-include $(WEB_OBJECTS:.o=.d)
