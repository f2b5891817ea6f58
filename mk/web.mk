# The web page, in $(BUILD)/web. What it is made from goes in $(BUILD)/wasm.

PAGE := $(BUILD)/web
WASM := $(BUILD)/wasm
WEB_SOURCES ?= $(BUILD)/web-sources

# Some shells export a HOST of their own, so only make's command line can change this.
HOST := 127.0.0.1
PORT := 8000

# Debian's emscripten needs modules that only Debian's Node.js would look for there.
EMCC ?= NODE_PATH=/usr/share/nodejs EMSDK_PYTHON=$(PYTHON) emcc

# What takes the time is compiled for speed too, and the rest for size alone. Every browser that has
# import maps has these instructions.
WEB_CFLAGS ?= $(if $(filter $(WEB_HOT),$@),-Os,-Oz) -mnontrapping-fptoint -msign-ext
WEB_HOT := $(WASM)/libzlib.a $(WASM)/libmeshoptimizer.a $(addprefix $(WASM)/obj/,third_party/% \
	$(foreach part,base terrain texture voxel model export,src/lib/$(part)/%))
$(call record,web-recipe,$(WEB_CFLAGS) $(WEB_HOT))

WEB_PACKAGES := sdl=libsdl2-dev zlib=zlib1g-dev expat=libexpat1-dev yajl=libyajl-dev \
	utf8proc=libutf8proc-dev exif=libexif-dev meshoptimizer=libmeshoptimizer-dev stb=libstb-dev

.PHONY: web-downloads web serve

web-downloads:
	$(quiet)sh third_party/sources.sh $(WEB_SOURCES) $(WEB_PACKAGES)

# It changes only when the sources do, and all is then compiled again.
FETCHED := $(WEB_SOURCES)/versions
$(FETCHED): web-downloads
	@:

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
yajl_files := yajl.c yajl_alloc.c yajl_buf.c yajl_encode.c yajl_lex.c yajl_parser.c
yajl_folder := $(WEB_SOURCES)/yajl/src
yajl_flags := -I../include
utf8proc_files := utf8proc.c
utf8proc_folder := $(WEB_SOURCES)/utf8proc
exif_files := *.c apple/*.c canon/*.c fuji/*.c olympus/*.c pentax/*.c
exif_folder := $(WEB_SOURCES)/exif/libexif
exif_flags := -I. -I../include -I$(abspath $(WEB_SOURCES))/exif -DGETTEXT_PACKAGE='""' \
	-DNO_VERBOSE_TAG_STRINGS -DNO_VERBOSE_TAG_DATA
meshoptimizer_files := indexcodec.cpp indexgenerator.cpp simplifier.cpp vcacheoptimizer.cpp vertexcodec.cpp vertexfilter.cpp
meshoptimizer_folder := $(WEB_SOURCES)/meshoptimizer/src
meshoptimizer_flags := -fno-exceptions -DNDEBUG

WEB_LIBRARIES := $(foreach name,sdl zlib expat yajl utf8proc exif meshoptimizer,$(WASM)/lib$(name).a)

# One call compiles a whole library, since emcc takes longer to start than most files to compile.
$(WEB_LIBRARIES): $(WASM)/lib%.a: $(FETCHED) $(BUILD)/web-recipe | $(WASM)/include/linked
	$(call say,EMCC,$*)
	$(quiet)rm -rf $@ $(WASM)/$* && mkdir $(WASM)/$* && cd $(WASM)/$* && : >expat_config.h && : >config.h && \
		$(EMCC) $(WEB_CFLAGS) -w -I$(abspath $(WEB_SOURCES))/sdl/include $($*_flags) \
		-c $(addprefix $(abspath $($*_folder))/,$($*_files)) && emar rcs ../$(@F) *.o

# The program. The headers that it needs are linked to, as the rest of the system's headers must not be seen.

include_folder_of = $(shell $(PKG_CONFIG) --variable=includedir $(1))
$(WASM)/include/linked: $(FETCHED)
	@rm -rf $(@D) && mkdir -p $(@D)
	$(quiet)ln -sfn $(call include_folder_of,cglm)/cglm $(@D)/cglm
	$(quiet)ln -sfn $(abspath $(yajl_folder))/api $(@D)/yajl
	$(quiet)ln -sfn $(call include_folder_of,libexif)/libexif $(@D)/libexif
	@touch $@

FROM_BROWSER := $(foreach name,iconv iconv_open iconv_close,-D$(name)=browser_$(name)) \
	-Dutf8proc_decompose_char=browser_decompose_char
WEB_INCLUDES := $(FROM_BROWSER) $(LIB_INCLUDES) -D_XOPEN_SOURCE=700 $(addprefix -isystem , \
	$(WASM)/include $(BUILD)/glad/include $(WEB_SOURCES)/sdl/include $(zlib_folder) $(expat_folder) \
	$(utf8proc_folder) $(meshoptimizer_folder) $(WEB_SOURCES)/stb) -DSWARD_HAS_MESHOPTIMIZER
WEB_OBJECTS := $(patsubst %.c,$(WASM)/obj/%.o,$(filter-out %/no_codecs.c,$(LIB_SOURCES)) $(APP_SOURCES) $(call sources,src/app/web) \
	$(GLAD_SOURCE) $(BUILD)/font_data.c)

# The clang that emcc would run, with its flags, to be called without that wait.
$(WASM)/cc:
	@mkdir -p $(@D)
	$(quiet)flags=$$($(EMCC) --cflags) && version=$$(em-config CLANG_ADD_VERSION 2>/dev/null | tr -dc 0-9) && \
		echo "exec $$(em-config LLVM_ROOT)/clang$${version:+-$$version} $$flags \"\$$@\"" >$@

$(WASM)/obj/%.o: %.c $(FETCHED) $(BUILD)/web-recipe | $(WASM)/cc $(GLAD_SOURCE) $(WASM)/include/linked
	$(call say,EMCC,$<)
	$(quiet)sh $(WASM)/cc $(LANGUAGE) $(WEB_CFLAGS) $(if $(filter src/%,$<),,-w) $(WEB_INCLUDES) \
		-MD -MP -c $< -o $@

$(WASM)/assets/themes.json: $(addprefix platforms/web/,shrink.py originals.py themes.py) $(shell find assets -type f)
	$(call say,SHRINK,assets)
	$(quiet)$(PYTHON) platforms/web/shrink.py assets $(@D)
	$(quiet)$(PYTHON) platforms/web/originals.py assets $(@D) $(WASM)/originals
	$(quiet)$(PYTHON) -B platforms/web/themes.py assets $(@D) $(WASM)/themes

$(PAGE)/themes $(PAGE)/originals: $(WASM)/assets/themes.json
	@mkdir -p $(@D)
	$(quiet)rm -rf $@ && cp -R $(WASM)/$(@F) $@

$(WASM)/exports: src/app/web/page.h mk/web.mk
	@mkdir -p $(@D)
	$(quiet){ printf '_%s\n' malloc free emscripten_stack_init emscripten_stack_get_base emscripten_stack_get_end; \
		grep -o 'web_[a-z_]*(' $< | sed 's/\(.*\)(/_\1/'; } | sort -u >$@

# In bytes. Newer versions of emscripten give only 64 KB, and an overflow overwrites the program's data
# in silence. tests/web/test_device.py measures what the deepest files use.
export WEB_STACK := 2097152

# -O2 minifies the JavaScript, which saves 40 KB of the download. -Os saves no more.
$(PAGE)/sward.js: $(WEB_OBJECTS) $(WEB_LIBRARIES) $(WASM)/assets/themes.json $(WASM)/exports \
		platforms/web/library.js $(shell find shaders -type f)
	$(call say,LINK,$@)
	$(quiet)$(EMCC) -O2 -sASSERTIONS=0 -Wl,--strip-debug $(WEB_OBJECTS) $(WEB_LIBRARIES) -o $@ --no-entry \
		--js-library platforms/web/library.js -sENVIRONMENT=web -sMAX_WEBGL_VERSION=2 \
		-sMODULARIZE -sEXPORT_NAME=loadSward -sALLOW_MEMORY_GROWTH -sEXPORTED_FUNCTIONS=@$(WASM)/exports \
		-sTOTAL_STACK=$(WEB_STACK) -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString,allocateUTF8 \
		--preload-file $(WASM)/assets@/assets --preload-file shaders@/shaders

$(PAGE)/worker.js: $(PAGE)/sward.js $(PAGE)/themes $(PAGE)/originals platforms/web/stamp.py \
		$(wildcard platforms/web/page/*)
	$(call say,STAMP,$(PAGE))
	$(quiet)$(PYTHON) platforms/web/stamp.py platforms/web/page $(PAGE)

web: $(PAGE)/worker.js
run-tests: $(if $(filter web,$(SUITES)),web)

serve: web
	@$(PYTHON) -m http.server --bind $(HOST) --directory $(PAGE) $(PORT)

-include $(WEB_OBJECTS:.o=.d)
