# The programs that time frames. The bare one shares no code with sward.

$(BUILD)/tests/bench/frames_bare: $(BUILD)/obj/tests/bench/frames_bare.o $(BUILD)/obj/glad.o
	$(call say,LINK,$@)
	$(link) $(shell $(PKG_CONFIG) --libs sdl2)

FRAME_TIMERS := $(addprefix $(BUILD)/tests/bench/,frames_timer recovery_timer saving_timer gap_timer flight_timer)
$(FRAME_TIMERS): $(BUILD)/%: $(BUILD)/obj/%.o $(APP_OBJECTS) $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(APP_LIBS)

run-bench: $(BUILD)/tests/bench/frames_bare $(FRAME_TIMERS)
