# The fuzzers, which are linked from the sanitized build's objects.

ifdef SANITIZE
WARNINGS += -Wno-missing-field-initializers
endif

# Counting branches costs the other sanitized tests little. Tracing comparisons costs much, so only
# the readers do it, where it finds the way past magic numbers.
ifeq ($(SANITIZE),1)
COUNTED := -fsanitize-coverage=inline-8bit-counters,pc-table
TRACED := src/lib/formats/% src/import/% src/settings/% third_party/stb_decoder.c
COVERAGE = $(if $(filter src/% $(TRACED),$<),$(COUNTED)) \
	$(if $(filter $(TRACED),$<),-fsanitize-coverage=trace-cmp)

# On a damaged file stb_image's arithmetic overflows, which spoils only the pixels. So it is checked
# only for what could crash.
$(BUILD)/obj/third_party/stb_decoder.o: SANITIZERS += -fno-sanitize=undefined,float-cast-overflow \
	-fsanitize=array-bounds,null,integer-divide-by-zero
endif

FUZZERS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/fuzz/fuzz_*.c)))
FUZZ_SUPPORT := $(call objects,$(filter-out tests/fuzz/fuzz_%,$(wildcard tests/fuzz/*.c)))
APP_FUZZERS := $(addprefix $(BUILD)/tests/fuzz/fuzz_,import settings shader texture theme)
# See tests/fuzz/files.h.
FAKED := file_exists file_is_folder file_is_same file_read_text file_write folder_list

# From an archive a fuzzer takes only what it calls, and so has few counters to clear for each run.
$(BUILD)/tests/fuzz/support.a: $(FUZZ_SUPPORT)
$(BUILD)/tests/fuzz/app.a: $(APP_OBJECTS)
$(BUILD)/tests/fuzz/%.a:
	$(call say,AR,$@)
	$(quiet)rm -f $@ && $(AR) rcs $@ $^

$(filter-out $(APP_FUZZERS),$(FUZZERS)): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/tests/fuzz/support.a \
		$(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) -fsanitize=fuzzer $(LIB_LIBS)

$(APP_FUZZERS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/tests/fuzz/support.a $(BUILD)/tests/fuzz/app.a \
		$(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) -fsanitize=fuzzer $(FAKED:%=-Wl,--wrap=%) $(APP_LIBS)

run-tests: $(if $(filter fuzz,$(SUITES)),$(FUZZERS))

# Of CPU time, for each.
SECONDS = 180

.PHONY: run-fuzzers
run-fuzzers: $(FUZZERS)
	@$(RUN_PYTHON) tests/fuzz/campaign.py --seconds '$(SECONDS)' --only '$(ONLY)'
