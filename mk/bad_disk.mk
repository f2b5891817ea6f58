# The library that tests preload to kill a save or fill the disk.

$(BUILD)/tests/tools/bad_disk.so: tests/tools/bad_disk.c $(BUILD)/recipe
	$(call say,CC,$<)
	$(quiet)$(CC) $(LANGUAGE) $(WARNINGS) -D_XOPEN_SOURCE=700 -shared -fPIC $< -o $@ -ldl

run-tests: $(if $(filter cli,$(SUITES)),$(BUILD)/tests/tools/bad_disk.so)
