# How everything is compiled. The Makefile calls this once the packages are there.

# $(call record,FILE,TEXT) rewrites the file only when the text changes, so that what depends on it
# is then rebuilt. AS_BUILT=1 takes the last build's choices for granted.
record = $(if $(AS_BUILT),,$(shell mkdir -p $(BUILD) && printf '%s' '$(2)' | cmp -s - $(BUILD)/$(1) || \
	printf '%s' '$(2)' > $(BUILD)/$(1)))

include third_party/third_party.mk
include mk/install.mk

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra
# The exact predicates need every product rounded as it is written.
LANGUAGE := -std=c11 -ffp-contract=off -fno-math-errno
# The library may go into a game's shared object, where only what is SWARD_PUBLIC should show.
LIB_CODE := -fPIC -fvisibility=hidden
LIB_INCLUDES := -Isrc -Isrc/lib/include -Ithird_party
# Without 64-bit offsets, a 32-bit program cannot list a folder on some file systems.
APP_INCLUDES := $(LIB_INCLUDES) -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -D_FILE_OFFSET_BITS=64 $(APP_DEP_CFLAGS)
ifeq ($(SANITIZE),thread)
SANITIZERS := -fsanitize=thread
else ifdef SANITIZE
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
	-fno-omit-frame-pointer
endif

sources = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

LIB_SOURCES := $(call sources,$(shell awk '/^[a-z]/ { print $$2 }' src/lib/sources.txt))
# Which folder of src/platform makes the system's calls.
SYSTEM := posix
SYSTEM_SOURCES := $(call sources,src/platform/$(SYSTEM))
FILE_SOURCES := src/platform/file.c src/platform/file_write.c src/platform/problem.c \
	src/platform/spool.c $(SYSTEM_SOURCES)
FILE_LIBS := $(shell $(PKG_CONFIG) --libs sdl2) $(LIB_LIBS)
APP_SOURCES := $(filter-out %/main.c src/lib/% src/app/web/% src/demo/art/% src/platform/posix/% \
	src/platform/windows/%,$(call sources,src)) $(SYSTEM_SOURCES)
LIB_OBJECTS := $(call objects,$(LIB_SOURCES))
APP_OBJECTS := $(call objects,$(APP_SOURCES)) $(BUILD)/obj/glad.o $(BUILD)/obj/font_data.o \
	$(BUILD)/obj/code_font_data.o $(CXX_SOURCES:%.cpp=$(BUILD)/obj/%.o)

# A change of compiler or flags rebuilds everything.
RECIPE := $(CC) $(CPPFLAGS) $(CFLAGS) $(LANGUAGE) $(LIB_CODE) $(SANITIZERS) $(LDFLAGS)
$(call record,recipe,$(RECIPE))

# `make V=1` shows whole commands.
say = @mkdir -p $(@D)$(if $(V),,; echo '  $(1) $(2)')
quiet := $(if $(V),,@)
compile = $(quiet)$(CC) $(LANGUAGE) $(CPPFLAGS) $(CFLAGS) $(SANITIZERS) $(COVERAGE) -MMD -MP -c $< -o $@
link = $(quiet)$(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) $^ -o $@

.DELETE_ON_ERROR:
.SECONDARY:

# The library is compiled without the include paths of SDL and GL, so it cannot come to use them.
$(BUILD)/obj/src/lib/%.o: src/lib/%.c $(BUILD)/recipe
	$(call say,CC,$<)
	$(compile) $(WARNINGS) $(LIB_CODE) $(LIB_INCLUDES) $(LIB_DEP_CFLAGS)

$(BUILD)/obj/third_party/%.o: third_party/%.c $(BUILD)/recipe
	$(call say,CC,$<)
	$(compile) -w $(LIB_CODE) $(LIB_INCLUDES) $(LIB_DEP_CFLAGS)

$(BUILD)/obj/%.o: %.c $(BUILD)/recipe | $(GLAD_SOURCE)
	$(call say,CC,$<)
	$(compile) $(WARNINGS) $(APP_INCLUDES)

# These few only wrap libraries that have no C interface.
CXX_FLAGS := -std=c++17 $(LIB_INCLUDES) $(CXX_DEP_CFLAGS)
$(BUILD)/obj/%.o: %.cpp $(BUILD)/recipe
	$(call say,CXX,$<)
	$(quiet)$(CXX) $(CXX_FLAGS) $(CPPFLAGS) $(CFLAGS) $(WARNINGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/glad.o: $(GLAD_SOURCE) $(BUILD)/recipe
	$(call say,CC,$<)
	$(compile) -w $(APP_INCLUDES)

$(BUILD)/obj/font_data.o $(BUILD)/obj/code_font_data.o: $(BUILD)/obj/%.o: $(BUILD)/%.c $(BUILD)/recipe
	$(call say,CC,$<)
	$(compile) $(LIB_INCLUDES)

# A cross build sets EMULATOR, or BAKER to a program of this machine's.
BAKER := $(BUILD)/bake-font
$(BUILD)/font_data.c: $(BAKER)
	$(call say,BAKE,$(FONT))
	$(quiet)$(EMULATOR) $< '$(FONT)' ui_faces $@

$(BUILD)/code_font_data.c: $(BAKER)
	$(call say,BAKE,$(CODE_FONT))
	$(quiet)$(EMULATOR) $< '$(CODE_FONT)' ui_code_faces $@

$(BUILD)/libsward.a: $(LIB_OBJECTS)
	$(call say,AR,$@)
	$(quiet)rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/$(SHARED_LIBRARY): $(LIB_OBJECTS)
	$(call say,LINK,$@)
	$(link) $(LIB_LIBS) $(if $(filter %.dylib,$@),$(MACH_O_SHARED),$(ELF_SHARED))
ELF_SHARED := -shared -Wl,-soname,$(SHARED_LIBRARY),--gc-sections
MACH_O_SHARED := -dynamiclib -Wl,-install_name,@rpath/$(SHARED_LIBRARY),-dead_strip

.PHONY: libraries
libraries: $(BUILD)/libsward.a $(BUILD)/$(SHARED_LIBRARY)
	@:
install_needs := libraries

$(BUILD)/sward: $(call objects,src/app/main.c) $(APP_OBJECTS) $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(APP_LIBS)

$(BUILD)/sward-art: $(call objects,$(call sources,src/demo/art) $(FILE_SOURCES)) $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(FILE_LIBS)

$(BUILD)/bake-font: $(call objects,src/ui/bake/main.c third_party/stb_truetype.c $(FILE_SOURCES)) \
		$(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(FILE_LIBS)

include mk/checks.mk
include $(filter-out mk/rules.mk mk/install.mk mk/checks.mk,$(sort $(wildcard mk/*.mk)))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
