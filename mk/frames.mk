# The programs that time frames. The bare ones share no code with sward.

BARE_PROGRAMS := $(addprefix $(BUILD)/tests/bench/,frames_bare toy_bare)
$(BARE_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/obj/glad.o
	$(call say,LINK,$@)
	$(link) $(shell $(PKG_CONFIG) --libs sdl2)

FRAME_TIMERS := $(addprefix $(BUILD)/tests/bench/,frames_timer recovery_timer saving_timer gap_timer flight_timer)
$(FRAME_TIMERS): $(BUILD)/%: $(BUILD)/obj/%.o $(APP_OBJECTS) $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(APP_LIBS)

run-bench: $(BARE_PROGRAMS) $(FRAME_TIMERS)
