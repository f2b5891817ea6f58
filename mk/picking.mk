# The tool that picks every pixel of a picture.

$(BUILD)/tests/tools/pick_picture: $(BUILD)/obj/tests/tools/pick_picture.o $(APP_OBJECTS) $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(APP_LIBS)

run-tests: $(if $(filter render corpus,$(SUITES)),$(BUILD)/tests/tools/pick_picture)
