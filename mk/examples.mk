# The games in examples/, one to a folder. They see the library only as it is installed: this
# installs it in $(STAGE), and asks pkg-config.

GAMES := $(filter-out common,$(notdir $(patsubst %/,%,$(sort $(dir $(wildcard examples/*/*.c))))))
GAME_SOURCES := $(wildcard examples/*/*.c)
C_FILES += $(wildcard examples/*/*.[ch])
STAGE := $(BUILD)/stage
staged = $(shell PKG_CONFIG_PATH="$(STAGE)/lib/pkgconfig:$$PKG_CONFIG_PATH" $(PKG_CONFIG) $(1))

# Chipmunk has no .pc file.
cart_LIBS := -lchipmunk

$(STAGE)/lib/pkgconfig/sward.pc: $(BUILD)/libsward.a $(BUILD)/$(SHARED_LIBRARY) \
		$(shell find assets shaders packaging src/lib/include -type f)
	$(call say,STAGE,$(STAGE))
	$(quiet)MAKEFLAGS= $(MAKE) --silent -f mk/install.mk files-library BUILD=$(BUILD) PREFIX=$(STAGE) DESTDIR=

# A game reads its own files from beside its program.
$(BUILD)/examples/%: examples/%
	@mkdir -p $(@D) && cp $< $@

define game_rule
examples_needs += $(BUILD)/examples/$(1)/$(1) \
	$(addprefix $(BUILD)/,$(filter-out %.c %.h,$(wildcard examples/$(1)/*.*)))
$(BUILD)/examples/$(1)/$(1): $(wildcard examples/$(1)/*.[ch] examples/common/*.[ch]) \
		$(STAGE)/lib/pkgconfig/sward.pc $(BUILD)/recipe
	$$(call say,CC,examples/$(1))
	$$(quiet)$$(CC) -std=c11 $$(CPPFLAGS) $$(CFLAGS) $$(WARNINGS) $$(LDFLAGS) $$(filter %.c,$$^) -o $$@ \
		-DSWARD_DATA=\"$$(call staged,--variable=pkgdatadir sward)\" \
		$$(call staged,--cflags --libs sward sdl2 glesv2) $$($(1)_LIBS)
endef
$(foreach game,$(GAMES),$(eval $(call game_rule,$(game))))

# mk/checks.mk has been read by now, and saw none of these.
run-tests: $(if $(filter examples,$(SUITES)),$(examples_needs))

.PHONY: games
games: $(examples_needs)
	@printf 'Run %s\n' $(foreach game,$(GAMES),$(BUILD)/examples/$(game)/$(game))

lint-tidy: $(addprefix tidy/,$(GAME_SOURCES))
lint-warnings: $(addprefix strict/,$(GAME_SOURCES))
