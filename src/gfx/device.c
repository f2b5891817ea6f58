#include "gfx/device.h"

#include <glad/gles2.h>

#include "gfx/screen.h"
#include "lib/base/alloc.h"

enum { HALF_FLOAT_BITS = 10, SMALL_TEXTURE_LIMIT = 2048, DESKTOP_TEXTURE_LIMIT = 8192 };

typedef struct pixel_format {
    int32_t samples, channel_bits, depth_bits;
} pixel_format;

static const pixel_format formats[] = {{4, 8, 24}, {0, 8, 24}, {0, 8, 16}, {0, 5, 16}};

static void close_window(gfx_device *gfx) {
    if (gfx->context)
        SDL_GL_DeleteContext(gfx->context);
    if (gfx->window)
        SDL_DestroyWindow(gfx->window);
    *gfx = (gfx_device){0};
}

static bool renderer_is(const char *name) {
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    return renderer && SDL_strstr(renderer, name);
}

static bool is_software(void) {
    return renderer_is("llvmpipe") || renderer_is("softpipe");
}

/* It halves the CPU's frame rate, and vc4 blends each sample with instructions of its own. */
static bool is_multisampling_dear(void) {
    return is_software() || renderer_is("VC4");
}

bool gfx_is_desktop(void) {
    const char *version = (const char *)glGetString(GL_VERSION);
    return version && !SDL_strstr(version, "OpenGL ES");
}

/* A core profile has ES3's functions under the same names, but for the timers'. It draws nothing
 * without a vertex array. ES2's shaders are compiled as they are, so that its limits hold. */
static bool adopt_desktop(int32_t es) {
    enum { TEXTURE_CUBE_MAP_SEAMLESS = 0x884F };
    GLuint vertex_array = 0;
    if (es < 3 && !SDL_GL_ExtensionSupported("GL_ARB_ES2_compatibility")) {
        SDL_SetError("it cannot compile ES2's shaders");
        return false;
    }
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    if (es >= 3)
        glEnable(TEXTURE_CUBE_MAP_SEAMLESS);
    glGenQueriesEXT = glGenQueries;
    glDeleteQueriesEXT = glDeleteQueries;
    glBeginQueryEXT = glBeginQuery;
    glEndQueryEXT = glEndQuery;
    glGetQueryObjectuivEXT = glGetQueryObjectuiv;
    const union {
        void *address;
        PFNGLGETQUERYOBJECTUI64VEXTPROC function;
    } found = {SDL_GL_GetProcAddress("glGetQueryObjectui64v")};
    glGetQueryObjectui64vEXT = found.function;
    return true;
}

static bool is_bare_console(void) {
    return !SDL_strcasecmp(SDL_GetCurrentVideoDriver(), "KMSDRM");
}

/* An unsupported format or version can fail at the window as well as at the context. */
static bool try_format(gfx_device *gfx, const gfx_options *options, int32_t es, bool is_desktop,
                       pixel_format format) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        is_desktop ? SDL_GL_CONTEXT_PROFILE_CORE : SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, is_desktop ? 3 : es);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_desktop ? 3 : 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, /* macOS has no other kind */
                        is_desktop ? SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG : 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, format.channel_bits);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, format.channel_bits);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, format.channel_bits);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, format.depth_bits);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, format.samples > 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, format.samples);
    const Uint32 flags =
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN |
        (options->is_fullscreen && !is_bare_console() ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    /* A bare X server has no window manager to enlarge the window, and on the bare console the
     * window's size sets the display's mode. */
    SDL_DisplayMode size = {.w = options->width, .h = options->height};
    if (options->is_fullscreen || (is_bare_console() && !options->has_size))
        SDL_GetDesktopDisplayMode(0, &size);
    gfx->window = SDL_CreateWindow("sward", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                   size.w, size.h, flags);
    gfx->context = gfx->window ? SDL_GL_CreateContext(gfx->window) : NULL;
    if (gfx->context &&
        GLAD_VERSION_MAJOR(gladLoadGLES2((GLADloadfunc)SDL_GL_GetProcAddress)) >= es &&
        !(format.samples && is_multisampling_dear()) && (!is_desktop || adopt_desktop(es))) {
        gfx->caps.es = es;
        gfx->caps.is_desktop = is_desktop;
        gfx->caps.is_software = is_software();
        return true;
    }
    close_window(gfx);
    return false;
}

static bool try_api(gfx_device *gfx, const gfx_options *options, bool is_desktop) {
    for (int32_t es = options->es ? options->es : 3; es >= (options->es ? options->es : 2); es--)
        for (size_t i = options->wants_multisampling ? 0 : 1; i < SWARD_COUNT(formats); i++)
            if (try_format(gfx, options, es, is_desktop, formats[i]))
                return true;
    return false;
}

/* For when ES3 was asked for, and refused. */
static bool has_es2(gfx_device *gfx, const gfx_options *options) {
    gfx_options lower = *options;
    lower.es = 2;
    const bool is_there = options->es == 3 && try_api(gfx, &lower, false);
    close_window(gfx);
    return is_there;
}

static bool try_driver(gfx_device *gfx, const gfx_options *options, problem *why) {
    const bool is_desktop = options->api == GFX_DESKTOP_GL;
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return PROBLEM(why, "sward: cannot start SDL's video: %s", SDL_GetError());
    if (try_api(gfx, options, is_desktop))
        return true;
    const problem earlier = *why;
    problem_set(why, "sward: cannot get an OpenGL %s context from the %s driver: %s",
                is_desktop         ? "3.3"
                : options->es == 3 ? "ES 3"
                                   : "ES 2",
                SDL_GetCurrentVideoDriver(), SDL_GetError());
    if (options->api == GFX_ANY_API && !has_es2(gfx, options)) {
        if (try_api(gfx, options, true)) {
            *why = earlier;
            return true;
        }
        problem_append(why, "; nor an OpenGL 3.3 one: %s", SDL_GetError());
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return false;
}

static int32_t integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static bool has_any_name(const char *renderer, const char *const *names) {
    while (*names && !SDL_strstr(renderer ? renderer : "", *names))
        names++;
    return *names != NULL;
}

/* Mesa's driver for the Mali-400 and 450 reports more precision than they have. */
static bool has_fine_fragments(const char *renderer) {
    static const char *const utgard[] = {"Mali4", "Mali-4", NULL};
    GLint range[2] = {0};
    GLint bits = 0;
    glGetShaderPrecisionFormat(GL_FRAGMENT_SHADER, GL_HIGH_FLOAT, range, &bits);
    return bits > HALF_FLOAT_BITS && !has_any_name(renderer, utgard);
}

/* Firefox has one name for every GPU that it does not know, the Pi 4's and 5's among them. */
static bool is_small(const gfx_caps *caps) {
    const bool is_unnamed = renderer_is("Generic Renderer");
    static const char *const names[] = {
        "VC4", "V3D", "VideoCore", "PowerVR SGX", "Adreno (TM) 2", "Adreno (TM) 3", NULL};
    return has_any_name(caps->renderer, names) || !caps->has_fine_fragments ||
           caps->max_texture_size <= SMALL_TEXTURE_LIMIT ||
           (is_unnamed && caps->max_texture_size < DESKTOP_TEXTURE_LIMIT);
}

/* ES2 promises clamped textures of any size, but the strictest driver has powers of two alone. */
static bool takes_any_size(const gfx_caps *caps) {
    if (caps->es >= 3 || caps->is_desktop || GLAD_GL_OES_texture_npot)
        return true;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 3, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glDeleteTextures(1, &texture);
    return glGetError() == GL_NO_ERROR;
}

/* A core profile has no such query. */
static int32_t window_bits(const gfx_caps *caps, GLenum name, SDL_GLattr attribute) {
    int bits = 0;
    return !caps->is_desktop ? integer(name) : SDL_GL_GetAttribute(attribute, &bits) ? 0 : bits;
}

/* A browser may keep the GPU's name behind an extension, which the page has then turned on. */
static const char *renderer_name(void) {
    enum { UNMASKED_RENDERER_WEBGL = 0x9246 };
    const bool is_masked =
        renderer_is("WebKit WebGL") && SDL_GL_ExtensionSupported("GL_WEBGL_debug_renderer_info");
    return (const char *)glGetString(is_masked ? UNMASKED_RENDERER_WEBGL : GL_RENDERER);
}

static void read_caps(gfx_caps *caps) {
    caps->max_texture_size = integer(GL_MAX_TEXTURE_SIZE);
    caps->max_target_samples = caps->es >= 3 ? integer(GL_MAX_SAMPLES) : 0;
    caps->samples = integer(GL_SAMPLES);
    caps->colour_bits = window_bits(caps, GL_RED_BITS, SDL_GL_RED_SIZE) +
                        window_bits(caps, GL_GREEN_BITS, SDL_GL_GREEN_SIZE) +
                        window_bits(caps, GL_BLUE_BITS, SDL_GL_BLUE_SIZE);
    caps->depth_bits = window_bits(caps, GL_DEPTH_BITS, SDL_GL_DEPTH_SIZE);
    caps->has_float_targets =
        caps->es >= 3 &&
        (caps->is_desktop || (GLAD_GL_EXT_color_buffer_float && GLAD_GL_OES_texture_float_linear));
    caps->has_half_targets =
        caps->es >= 3 && (GLAD_GL_EXT_color_buffer_float || GLAD_GL_EXT_color_buffer_half_float);
    caps->has_depth24 = caps->es >= 3 || caps->is_desktop || GLAD_GL_OES_depth24;
    caps->has_depth_texture = caps->es >= 3 || caps->is_desktop || GLAD_GL_OES_depth_texture ||
                              SDL_GL_ExtensionSupported("GL_WEBGL_depth_texture");
    caps->has_timers = caps->is_desktop || GLAD_GL_EXT_disjoint_timer_query;
    caps->takes_any_size = takes_any_size(caps);
    caps->max_cube_size = integer(GL_MAX_CUBE_MAP_TEXTURE_SIZE);
    caps->has_etc2 = caps->es >= 3 &&
                     (!caps->is_desktop || SDL_GL_ExtensionSupported("GL_ARB_ES3_compatibility"));
    caps->has_etc1 = caps->has_etc2 || GLAD_GL_OES_compressed_ETC1_RGB8_texture;
    caps->has_astc =
        caps->es >= 3 && SDL_GL_ExtensionSupported("GL_KHR_texture_compression_astc_ldr");
    caps->has_swizzle = caps->es >= 3;
    caps->has_pvrtc = GLAD_GL_IMG_texture_compression_pvrtc;
    caps->vendor = (const char *)glGetString(GL_VENDOR);
    caps->renderer = renderer_name();
    caps->version = (const char *)glGetString(GL_VERSION);
    caps->has_fine_fragments = caps->is_desktop || has_fine_fragments(caps->renderer);
    caps->is_small = is_small(caps);
    caps->is_vc4 = renderer_is("VC4");
    caps->video_driver = SDL_GetCurrentVideoDriver();
    caps->has_display = SDL_strcmp(caps->video_driver, "offscreen") != 0;
}

bool gfx_open(gfx_device *gfx, const gfx_options *options, problem *why) {
    *gfx = (gfx_device){0};
    bool opened = false;
    if (options->is_headless) {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); /* nothing would read the quit event */
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
        opened = try_driver(gfx, options, why);
        SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    }
    if (!opened && !try_driver(gfx, options, why))
        return false;
    gfx->framebuffer = (uint32_t)integer(GL_FRAMEBUFFER_BINDING);
    gfx->renderbuffer = (uint32_t)integer(GL_RENDERBUFFER_BINDING);
    read_caps(&gfx->caps);
    if (is_bare_console())
        bare_console_open(&gfx->console);
    if (gfx->caps.has_display)
        SDL_GL_SetSwapInterval(1);
    else if (!options->is_headless)
        screen_advise();
    return true;
}

void gfx_close(gfx_device *gfx) {
    if (!gfx->window)
        return;
    bare_console_close(&gfx->console);
    close_window(gfx);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void gfx_window_size(const gfx_device *gfx, int32_t *width, int32_t *height) {
    int across = 0;
    int down = 0;
    SDL_GL_GetDrawableSize(gfx->window, &across, &down);
    *width = across > 0 ? across : 1;
    *height = down > 0 ? down : 1;
}

/* iOS shows whatever is bound. */
void gfx_present(gfx_device *gfx) {
    glBindFramebuffer(GL_FRAMEBUFFER, gfx->framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, gfx->renderbuffer);
    SDL_GL_SwapWindow(gfx->window);
}

/* SDL sets the mode only with a new surface, which it makes at the first swap after a resize. */
void gfx_regain_display(gfx_device *gfx) {
    int size[2];
    SDL_GetWindowSize(gfx->window, &size[0], &size[1]);
    SDL_SetWindowSize(gfx->window, size[0], size[1]);
    gfx_present(gfx);
}

void gfx_finish(void) {
    glFinish();
}

bool gfx_check(problem *why) {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY)
        return PROBLEM(why, "sward: the GPU is out of memory");
    return error == GL_NO_ERROR || PROBLEM(why, "sward: GL error 0x%04x", error);
}
