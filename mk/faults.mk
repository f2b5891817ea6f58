# What the tests of lost work stand on: a disk that fails, and a clock that they set.

$(BUILD)/tests/tools/bad_disk.so: tests/tools/bad_disk.c $(BUILD)/recipe
	$(call say,CC,$<)
	$(quiet)$(CC) $(LANGUAGE) $(WARNINGS) -D_XOPEN_SOURCE=700 -shared -fPIC $< -o $@ -ldl

run-tests: $(if $(filter cli,$(SUITES)),$(BUILD)/tests/tools/bad_disk.so)

$(BUILD)/tests/app/test_random_input: TEST_LIBS += -Wl,--wrap=clock_gettime \
	-Wl,--wrap=file_write,--wrap=file_write_all,--wrap=folder_create
