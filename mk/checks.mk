# Tests, benchmarks and lint.

test_programs = $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/$(1)/test_*.c)))
TEST_LIBS = $(shell $(PKG_CONFIG) --libs cmocka libutf8proc)
TEST_SUPPORT := $(call objects,tests/unit/support.c)
APP_SUPPORT := tests/app/scratch.c tests/app/rig.c tests/app/touch.c tests/app/panel_rig.c tests/app/work.c
TOOLS := $(BUILD)/tests/tools/plane_oracle $(BUILD)/tests/tools/write_glsl
RUN_PYTHON := PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=tests $(PYTHON)

$(BUILD)/tests/unit/%: $(BUILD)/obj/tests/unit/%.o $(TEST_SUPPORT) $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(TEST_LIBS) $(LIB_LIBS)

$(BUILD)/tests/app/%: $(BUILD)/obj/tests/app/%.o $(call objects,$(APP_SUPPORT)) \
		$(TEST_SUPPORT) $(APP_OBJECTS) $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(TEST_LIBS) $(APP_LIBS)

$(BUILD)/tests/threads/%: $(BUILD)/obj/tests/threads/%.o $(call objects,$(APP_SUPPORT)) \
		$(TEST_SUPPORT) $(APP_OBJECTS) $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(TEST_LIBS) $(APP_LIBS)

# The oracle shares no code with the program that it judges.
$(BUILD)/tests/tools/plane_oracle: $(BUILD)/obj/tests/tools/plane_oracle.o $(BUILD)/obj/glad.o
	$(call say,LINK,$@)
	$(link) $(APP_LIBS)

$(BUILD)/tests/tools/write_glsl: $(BUILD)/obj/tests/tools/write_glsl.o $(APP_OBJECTS) $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(APP_LIBS)

# Debian has no package of Khronos's validator or of Delatin, and its three.js is old.
NPM_PACKAGES := gltf-validator@2.0.0-dev.3.10 three@0.160.0 delatin@0.2.0
engines_needs := $(BUILD)/npm/$(subst $() ,+,$(NPM_PACKAGES))
$(engines_needs):
	$(call say,NPM,$(NPM_PACKAGES))
	$(if $(filter 0,$(AUTO_INSTALL)),$(error AUTO_INSTALL=0, and npm has not installed $(NPM_PACKAGES)))
	$(quiet)npm install --prefix $(@D) --no-save --no-audit --no-fund --ignore-scripts $(NPM_PACKAGES)
	@touch $@

$(BUILD)/tests/bench/terrain_timer: $(BUILD)/obj/tests/bench/terrain_timer.o $(APP_OBJECTS) $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(APP_LIBS) -lGLU

$(BUILD)/tests/bench/voxel_timer: $(call objects,tests/bench/voxel_timer.c $(FILE_SOURCES)) \
		$(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(FILE_LIBS)

write-docs: $(BUILD)/sward
	@$(RUN_PYTHON) tests/tools/settings_page.py
	@$(RUN_PYTHON) tests/tools/reference_page.py

.PHONY: write-docs run-tests run-bench lint lint-format lint-tidy lint-warnings lint-shaders lint-scripts

# `make test ONLY=border` runs the files with that in their name.
run-tests: $(if $(filter-out threads examples,$(SUITES)),$(BUILD)/sward $(TOOLS)) $(foreach suite,$(SUITES),$(call test_programs,$(suite)) $($(suite)_needs))
	@$(RUN_PYTHON) tests/run.py --only '$(ONLY)' $(SUITES)

# Each runs even if another misses a target. `make bench ONLY=terrain` runs one.
run-bench: $(engines_needs) $(BUILD)/sward $(BUILD)/tests/bench/terrain_timer $(BUILD)/tests/bench/voxel_timer
	@status=0; for script in tests/bench/*$(ONLY)*.py; do $(RUN_PYTHON) $$script || status=1; done; exit $$status

C_FILES := $(sort $(shell find src tests platforms third_party -name '*.[ch]'))
# mk/windows.mk lints these.
WINDOWS_ONLY := src/platform/windows/% tests/windows/%
# The shim is part of a file of Mesa's, and cannot be compiled without that.
OWN_SOURCES := $(filter-out third_party/% platforms/pi/vc4_shim.c $(WINDOWS_ONLY) %.h,$(C_FILES))
STRICT := $(WARNINGS) -Werror -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wcast-qual -Wvla -Wundef
STRICT_CXX := $(WARNINGS) -Werror -Wconversion -Wshadow -Wcast-qual

lint: lint-format lint-tidy lint-warnings lint-shaders lint-scripts

lint-format:
	@clang-format --dry-run --Werror $(C_FILES) $(wildcard src/*/*.cpp src/lib/*/*.cpp)

# How many states of one function the analyzer may explore. This is clang's own default.
ANALYZER_NODES ?= 225000
TIDY_FLAGS := -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES)
lint-tidy: $(addprefix tidy/,$(OWN_SOURCES) $(CXX_SOURCES))
tidy/%.cpp:
	@found=$$(clang-tidy --quiet $*.cpp -- $(TIDY_FLAGS) $(CXX_FLAGS) 2>&1) || { printf '%s\n' "$$found"; false; }
tidy/%: | $(GLAD_SOURCE)
	@found=$$(clang-tidy --quiet $* -- $(TIDY_FLAGS) $(LANGUAGE) $(APP_INCLUDES) 2>&1) || { printf '%s\n' "$$found"; false; }

# `make tools` compiles these afresh with the strict warnings, and so a lint after it need not.
PROGRAM_SOURCES := $(filter src/%,$(LIB_SOURCES)) $(APP_SOURCES) src/app/main.c
ifdef STRICT_BUILD
.PHONY: afresh
$(call objects,$(PROGRAM_SOURCES)) $(CXX_SOURCES:%.cpp=$(BUILD)/obj/%.o): afresh
$(call objects,$(PROGRAM_SOURCES)): private WARNINGS := -O2 $(STRICT)
$(CXX_SOURCES:%.cpp=$(BUILD)/obj/%.o): private WARNINGS := -O2 $(STRICT_CXX)
endif

# Optimised, since some warnings need the optimiser's analysis.
lint-warnings: $(addprefix strict/,$(filter-out $(if $(AFTER_TOOLS),$(PROGRAM_SOURCES) $(CXX_SOURCES)), \
	$(filter src/% platforms/%,$(OWN_SOURCES)) $(CXX_SOURCES)))
strict/%.cpp:
	@$(CXX) $(CXX_FLAGS) -O2 $(STRICT_CXX) -S $*.cpp -o /dev/null
strict/%: | $(GLAD_SOURCE)
	@$(CC) $(LANGUAGE) -O2 $(STRICT) $(APP_INCLUDES) -S $* -o /dev/null

lint-shaders: $(BUILD)/tests/tools/write_glsl
	@rm -rf $(BUILD)/glsl && SWARD_DATA=. $< $(BUILD)/glsl
	@for shader in $(BUILD)/glsl/*.vert; do \
		found=$$(glslangValidator -l $$shader $${shader%.vert}.frag) || { printf '%s\n' "$$found"; exit 1; }; \
	done

lint-scripts:
	$(PYTHON) -m flake8 --max-line-length 100 tests platforms
	shellcheck third_party/*.sh platforms/*/*.sh tests/*/*.sh .ci/run
