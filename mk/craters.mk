# The race of sward/terrain.h with Clipper, and the tool that its tests judge with GEOS.

CLIPPER_FLAGS = $(call flags_of,polyclipping)

$(BUILD)/tests/bench/crater_timer $(BUILD)/tests/tools/edit_level: $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(LIB_LIBS)

$(BUILD)/tests/bench/clipper_timer: tests/bench/clipper_timer.cpp $(BUILD)/recipe
	$(call say,CXX,$<)
	$(quiet)$(CXX) -std=c++17 $(CFLAGS) $(WARNINGS) $(CLIPPER_FLAGS) $< -o $@ -lpolyclipping

run-bench: $(BUILD)/tests/bench/crater_timer $(BUILD)/tests/bench/clipper_timer
run-tests: $(if $(filter cli,$(SUITES)),$(BUILD)/tests/tools/edit_level)

lint-tidy: tidy/tests/bench/clipper_timer.cpp
tidy/tests/bench/clipper_timer.cpp: CXX_FLAGS += $(CLIPPER_FLAGS)
run-pi-tests: $(BUILD)/tests/unit/test_live_edits
