# The Raspberry Pi: cross builds, and its GPUs' compilers under qemu. See docs/platforms.md.

# What is fetched or made from Mesa's source. Several checkouts can share one.
PI_CACHE ?= $(BUILD)/pi-cache
pi_cache := $(abspath $(PI_CACHE))
export PI_CACHE

triplet_arm64 := aarch64-linux-gnu
triplet_armhf := arm-linux-gnueabihf
bits_arm64 := 64
bits_armhf := 32
qemu_arm64 := qemu-aarch64
qemu_armhf := qemu-arm
# Debian's armhf does not assume NEON, but every Pi that can run it has that.
processor_armhf := -march=armv7-a -mfpu=neon-vfpv4

$(pi_cache)/lists.fetched:
	$(call say,FETCH,the lists of ARM packages)
	$(if $(filter 0,$(AUTO_INSTALL)),$(error AUTO_INSTALL=0, and $(PI_CACHE) is empty))
	$(quiet)sh platforms/pi/fetch.sh $(pi_cache) lists && touch $@

$(pi_cache)/%.fetched: | $(pi_cache)/lists.fetched
	$(call say,FETCH,$*)
	$(quiet)sh platforms/pi/fetch.sh $(pi_cache) $* && touch $@

# A shim stands in for the kernel's driver, so that Mesa compiles for a GPU that is not there.
MESA := $(pi_cache)/mesa
SHIMS := $(foreach gpu,vc4 v3d lima,$(pi_cache)/shims/$(gpu).so)
SHIM_CC := $(triplet_arm64)-gcc --sysroot=$(pi_cache)/arm64 -w -fPIC -fvisibility=hidden \
	-ffunction-sections -I$(pi_cache)/arm64/usr/include/libdrm \
	$(addprefix -I$(MESA)/,include src src/gallium/include src/gallium/auxiliary) \
	-D_GNU_SOURCE -DUSE_GCC_ATOMIC_BUILTINS $(addprefix -DHAVE_,PTHREAD STRUCT_TIMESPEC \
	TIMESPEC_GET ENDIAN_H LINUX_FUTEX_H MEMFD_CREATE FUNC_ATTRIBUTE_VISIBILITY)
SHIM_COMMON := drm-shim/device drm-shim/drm_shim c11/impl/threads_posix \
	$(addprefix util/,hash_table set ralloc vma anon_file u_debug os_misc futex)
shim_vc4 := platforms/pi/vc4_shim.c
shim_v3d := $(MESA)/src/broadcom/drm-shim/v3d_noop.c
shim_lima := $(MESA)/src/gallium/drivers/lima/drm-shim/lima_noop.c

$(pi_cache)/shims/common.o: $(pi_cache)/mesa.fetched $(pi_cache)/arm64.fetched
	$(call say,CC,$@)
	$(quiet)$(SHIM_CC) -r $(SHIM_COMMON:%=$(MESA)/src/%.c) -o $@

$(pi_cache)/shims/%.so: $(pi_cache)/shims/common.o
	$(call say,LINK,$@)
	$(quiet)$(SHIM_CC) -shared $(shim_$*) $< -Wl,--gc-sections,-z,defs -o $@

# $(call cross,ARCHITECTURE,FOLDER,CFLAGS) runs these rules with that one's tools and libraries.
# SDL.h would bring in arm_neon.h, which takes longer to compile than most of our files.
sysroot = $(pi_cache)/$(1)
cross = PKG_CONFIG_SYSROOT_DIR=$(sysroot) PKG_CONFIG_PATH= \
	PKG_CONFIG_LIBDIR=$(sysroot)/usr/lib/$(triplet_$(1))/pkgconfig:$(sysroot)/usr/share/pkgconfig \
	$(MAKE) --no-print-directory -f mk/rules.mk BUILD=$(BUILD)/$(2) AR=$(triplet_$(1))-ar \
	CC='$(triplet_$(1))-gcc --sysroot=$(sysroot)' CXX='$(triplet_$(1))-g++ --sysroot=$(sysroot)' \
	CFLAGS='$(strip $(3) $(processor_$(1)))' \
	CPPFLAGS=-DSDL_DISABLE_ARM_NEON_H LDFLAGS= EMULATOR='$(qemu_$(1)) -L $(sysroot)' \
	LIBRARY_FOLDER=/usr/lib/$(triplet_$(1))
cross_for_tests = $(call cross,$(1),$(1),-O1) FOR_QEMU=1

$(BUILD)/draw_variants: $(call objects,platforms/pi/draw_variants.c) $(APP_OBJECTS) $(BUILD)/libsward.a
	$(call say,LINK,$@)
	$(link) $(APP_LIBS)

ifdef FOR_QEMU
# The library does the heavy work. Optimising the rest would take longer than running it.
$(APP_OBJECTS): private override CFLAGS += -O0
$(call test_programs,unit): $(call objects,tests/pi/one_test.c)
endif

.PHONY: pi-downloads pi-folders pi-compilers run-shader-report run-pi-tests

ARCHITECTURES := arm64 armhf
pi-downloads: $(ARCHITECTURES:%=$(pi_cache)/%.fetched) $(SHIMS)

# Each of these holds all that a Pi needs but its packages.
pi-folders: $(ARCHITECTURES:%=pi-folder-%)
	@echo 'Copy $(BUILD)/pi/sward-arm64 to a 64-bit Pi, or sward-armhf to a 32-bit one, and see its README.txt.'

# $(call package_of,ARCHITECTURE,LIBRARY). Debian names the package of libx.so.5 libx5.
package_of = $(subst .so.,,$(shell readlink $(sysroot)/usr/lib/$(triplet_$(1))/$(2).so))

pi-folder-%: $(pi_cache)/%.fetched
	+@$(call cross,$*,$*-release,-O2) $(BUILD)/$*-release/sward
	@rm -rf $(BUILD)/pi/sward-$* && mkdir -p $(BUILD)/pi/sward-$*
	@cp -R $(BUILD)/$*-release/sward assets shaders LICENSE $(BUILD)/pi/sward-$*
	@. /etc/os-release && sed -e "s|@SYSTEM@|$$PRETTY_NAME|" -e 's/@BITS@/$(bits_$*)/' \
		-e 's/@MESHOPTIMIZER@/$(call package_of,$*,libmeshoptimizer)/' \
		-e 's/@ASSIMP@/$(call package_of,$*,libassimp)/' \
		platforms/pi/README.txt > $(BUILD)/pi/sward-$*/README.txt

pi-compilers: $(SHIMS)
	+@$(call cross_for_tests,arm64) $(BUILD)/arm64/draw_variants

run-shader-report: pi-compilers
	@$(RUN_PYTHON) platforms/pi/shader_report.py --only '$(ONLY)' \
		$(if $(TOY)$(SHADERS),--shaders '$(or $(TOY),$(SHADERS))') \
		$(if $(GPUS),--gpus $(GPUS)) $(if $(JSON),--json '$(JSON)')

pi-programs-arm64: pi-compilers
pi-programs-%: $(pi_cache)/%.fetched
	+@$(call cross_for_tests,$*) $(BUILD)/$*/sward \
		$(patsubst $(BUILD)/%,$(BUILD)/$*/%,$(call test_programs,unit))

# The tests judge the report, and so it is made whatever its verdict.
COUNTS := $(BUILD)/shader-counts.json
run-pi-tests: $(BUILD)/sward pi-compilers $(if $(findstring cost,$(ONLY)),,$(ARCHITECTURES:%=pi-programs-%))
	@rm -f $(COUNTS)
	$(if $(ONLY),,@$(RUN_PYTHON) platforms/pi/shader_report.py --json $(COUNTS) || test -f $(COUNTS))
	@$(RUN_PYTHON) tests/run.py --only '$(ONLY)' pi
