# The two sides of the frame benchmark. The bare one shares no code with sward.

$(BUILD)/tests/bench/frames_bare: $(BUILD)/obj/tests/bench/frames_bare.o $(BUILD)/obj/glad.o
	$(call say,LINK,$@)
	$(link) $(shell $(PKG_CONFIG) --libs sdl2)

$(BUILD)/tests/bench/frames_timer: $(BUILD)/obj/tests/bench/frames_timer.o $(APP_OBJECTS) \
		$(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(APP_LIBS)

run-bench: $(BUILD)/tests/bench/frames_bare $(BUILD)/tests/bench/frames_timer
