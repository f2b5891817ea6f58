# A host of the library that calls setlocale(), for tests/cli/test_surroundings.py.

$(BUILD)/tests/tools/locale_host: $(BUILD)/obj/tests/tools/locale_host.o $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(LIB_LIBS)

run-tests: $(if $(filter cli,$(SUITES)),$(BUILD)/tests/tools/locale_host)
