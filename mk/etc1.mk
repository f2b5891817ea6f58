# Android's libetc1 is the oracle and the peer of the encoders. It has no pkg-config file.

LIBETC1 = $(abspath $(shell $(CC) -print-file-name=android/libETC1.so))
LIBETC1_LIBS = $(LIBETC1) -Wl,-rpath,$(dir $(LIBETC1))

$(BUILD)/tests/unit/test_etc1: TEST_LIBS += $(LIBETC1_LIBS)

$(BUILD)/tests/bench/encode_timer: $(call objects,tests/bench/encode_timer.c $(FILE_SOURCES)) \
		$(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(LIBETC1_LIBS) $(FILE_LIBS)

run-bench: $(BUILD)/tests/bench/encode_timer
