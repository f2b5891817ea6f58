/* Mesa's no-op shim for vc4, with the four requests that it lacks for drawing. */
#define drm_shim_driver_init set_up_as_mesa_does
#include "broadcom/drm-shim/vc4_noop.c"
#undef drm_shim_driver_init

enum { MOST_REQUESTS = 64 };

static int create_shader_buffer(int fd, unsigned long request, void *argument) {
    struct drm_vc4_create_shader_bo *shader = argument;
    struct drm_vc4_create_bo buffer = {.size = shader->size};
    const int status = vc4_ioctl_create_bo(fd, request, &buffer);
    shader->handle = buffer.handle;
    return status;
}

void drm_shim_driver_init(void) {
    static ioctl_fn_t handlers[MOST_REQUESTS] = {
        [DRM_VC4_SUBMIT_CL] = vc4_ioctl_noop,
        [DRM_VC4_WAIT_BO] = vc4_ioctl_noop,
        [DRM_VC4_WAIT_SEQNO] = vc4_ioctl_noop,
        [DRM_VC4_CREATE_SHADER_BO] = create_shader_buffer,
    };
    set_up_as_mesa_does();
    for (int i = 0; i < shim_device.driver_ioctl_count; i++)
        if (shim_device.driver_ioctls[i])
            handlers[i] = shim_device.driver_ioctls[i];
    shim_device.driver_ioctls = handlers;
    shim_device.driver_ioctl_count = MOST_REQUESTS;
}
