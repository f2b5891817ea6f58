# The program with one more scene, tests/swatch, which it learns of from its list alone.

$(BUILD)/swatch_list.c: src/scenes/list.c
	$(quiet)sed 's/^#define SCENES(X).*/& X(swatch)/' $< >$@

$(BUILD)/tests/tools/sward_with_swatch: $(call objects,src/app/main.c tests/swatch/scene.c $(BUILD)/swatch_list.c) \
		$(filter-out %/scenes/list.o,$(APP_OBJECTS)) $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(APP_LIBS)

run-tests: $(if $(filter render,$(SUITES)),$(BUILD)/tests/tools/sward_with_swatch)
