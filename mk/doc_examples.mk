# The programs in docs/examples, which are built with none of the project's code or headers.

DOC_EXAMPLES := $(wildcard docs/examples/*.c)
C_FILES += $(DOC_EXAMPLES)

$(BUILD)/docs/examples/%: docs/examples/%.c $(BUILD)/recipe
	$(call say,CC,$<)
	$(quiet)$(CC) -std=c11 $(CFLAGS) $(WARNINGS) $(LDFLAGS) $< -o $@ \
		$(call flags_of,sdl2 glesv2 stb) $(shell $(PKG_CONFIG) --libs sdl2 glesv2 stb)

run-tests: $(if $(filter render,$(SUITES)),$(DOC_EXAMPLES:%.c=$(BUILD)/%))
lint-tidy: $(addprefix tidy/,$(DOC_EXAMPLES))
lint-warnings: $(addprefix strict/,$(DOC_EXAMPLES))
