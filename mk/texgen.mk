# The programs that the tests of texgen and tangents compare.

TEXGEN_TOOLS := $(addprefix $(BUILD)/tests/tools/,texgen_oracle texgen_library draw_points)

# The oracle shares no code with the library that it judges.
$(BUILD)/tests/tools/texgen_oracle: $(BUILD)/obj/tests/tools/texgen_oracle.o
	$(call say,LINK,$@)
	$(link) $(shell $(PKG_CONFIG) --libs egl gl)

$(BUILD)/tests/tools/draw_points: $(BUILD)/obj/tests/tools/draw_points.o $(BUILD)/obj/glad.o
	$(call say,LINK,$@)
	$(link) $(APP_LIBS)

$(addprefix $(BUILD)/tests/tools/,texgen_library make_tangents): $(BUILD)/%: $(BUILD)/obj/%.o \
		$(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(LIB_LIBS)

run-tests: $(if $(filter render,$(SUITES)),$(TEXGEN_TOOLS)) \
	$(if $(filter engines,$(SUITES)),$(BUILD)/tests/tools/make_tangents)
