# The tool that shows the tests every level of a PVR or KTX.

$(BUILD)/tests/tools/decode_levels: $(call objects,tests/tools/decode_levels.c $(FILE_SOURCES)) \
		$(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(FILE_LIBS)

run-tests: $(BUILD)/tests/tools/decode_levels
