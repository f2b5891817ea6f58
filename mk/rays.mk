# The BVH's benchmark, and its twin in plain C, which its test compares it with.

$(BUILD)/tests/bench/ray_timer: $(BUILD)/obj/tests/bench/ray_timer.o $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(LIB_LIBS) -lembree3

run-bench: $(BUILD)/tests/bench/ray_timer

PLAIN_BVH := $(BUILD)/obj/plain/bvh.o $(BUILD)/obj/plain/bvh_cast.o

$(PLAIN_BVH): $(BUILD)/obj/plain/%.o: src/lib/model/%.c $(BUILD)/recipe
	$(call say,CC,$< in plain C)
	$(compile) $(WARNINGS) $(LIB_INCLUDES) -DSWARD_PLAIN_SIMD \
		$(foreach verb,build refit move bounds destroy caster_portable,-Dsward_bvh_$(verb)=plain_bvh_$(verb))

$(BUILD)/tests/unit/test_bvh: $(PLAIN_BVH)
