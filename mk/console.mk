# The bare console, in a Linux under qemu. See docs/platforms.md.

guest_image := $(BUILD)/guest/initramfs
run-tests: $(if $(filter console,$(SUITES)),$(guest_image))
$(guest_image): tests/console/make_guest.sh tests/console/init.sh
	$(call say,FETCH,a kernel for the guest)
	$(if $(filter 0,$(AUTO_INSTALL)),$(error AUTO_INSTALL=0, and $(@D) has no kernel))
	$(quiet)sh tests/console/make_guest.sh $(@D)
