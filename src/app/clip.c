#include "app/clip.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/picture.h"
#include "core/output.h"
#include "lib/texture/palette.h"

#ifdef SWARD_HAS_GIF
#include <gif_lib.h>
#endif

#define FASTEST_GIF 50.0 /* browsers play a faster one slowly */

/* Names */

/* Where %d, %3d or %03d is in the file's own name; or null. */
static const char *find_number(const char *name) {
    for (const char *at = strchr(path_name(name), '%'); at; at = strchr(at + 1, '%')) {
        const size_t digits = strspn(at + 1, "0123456789");
        if (digits <= 2 && at[1 + digits] == 'd')
            return at;
    }
    return NULL;
}

static bool is_gif(const char *name) {
    return path_has_extension(name, ".gif");
}

bool clip_is_name(const char *name) {
    return is_gif(name) || find_number(name);
}

bool clip_check(const char *name, problem *why) {
    if (is_gif(name))
        return clip_can_be_gif() ||
               PROBLEM(why, "%s: this sward was built without giflib; it can write f%%03d.png",
                       name);
    return path_has_extension(name, ".png") || !path_extension(name)[0] ||
           PROBLEM(why, "%s: pictures are written as .png, and clips as .gif or f%%03d.png", name);
}

static path name_of_frame(const char *name, int32_t frame) {
    const char *number = is_gif(name) ? NULL : find_number(name);
    path out = path_of(name);
    char *after = NULL;
    if (number) {
        const int width = (int)strtol(number + 1, &after, 10);
        snprintf(out.text, sizeof out.text, "%.*s%0*d%s", (int)(number - name), name, width,
                 (int)frame, after + 1);
    }
    return out;
}

/* GIF */

#ifdef SWARD_HAS_GIF
bool clip_can_be_gif(void) {
    return true;
}

static int append_bytes(GifFileType *gif, const GifByteType *bytes, int size) {
    sward_buffer *content = gif->UserData;
    sward_buffer_add(content, bytes, (size_t)size);
    return content->failed ? 0 : size;
}

static bool open_gif(clip *c) {
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t for_ever[] = {1, 0, 0};
    c->gif = EGifOpen(&c->content, append_bytes, NULL);
    if (c->gif)
        EGifSetGifVersion(c->gif, true);
    return c->gif && EGifPutScreenDesc(c->gif, c->width, c->height, 8, 0, NULL) &&
           EGifPutExtensionLeader(c->gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(c->gif, sizeof application - 1, application) &&
           EGifPutExtensionBlock(c->gif, sizeof for_ever, for_ever) &&
           EGifPutExtensionTrailer(c->gif);
}

/* Delays are whole hundredths, so each is rounded to keep their sum true. */
static bool put_frame(clip *c, const sward_palette *palette, uint8_t *indices) {
    const double fps = fmin(c->fps, FASTEST_GIF);
    const int delay = (int)(lround(100.0 * (c->count + 1) / fps) - lround(100.0 * c->count / fps));
    const GraphicsControlBlock control = {
        DISPOSE_DO_NOT, false, delay, c->count ? SWARD_PALETTE_UNCHANGED : NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    GifColorType colours[UINT8_MAX + 1] = {0};
    for (int32_t i = 0; i < palette->count; i++)
        colours[i] =
            (GifColorType){palette->colours[i][0], palette->colours[i][1], palette->colours[i][2]};
    const ColorMapObject map = {SWARD_COUNT(colours), 8, false, colours};
    const int size = (int)EGifGCBToExtension(&control, extension);
    bool is_put = EGifPutExtension(c->gif, GRAPHICS_EXT_FUNC_CODE, size, extension) &&
                  EGifPutImageDesc(c->gif, 0, 0, c->width, c->height, false, &map);
    for (int32_t y = 0; is_put && y < c->height; y++)
        is_put = EGifPutLine(c->gif, indices + (size_t)y * (size_t)c->width, c->width);
    return is_put;
}

/* It keeps the picture, so that the next frame need hold only what has changed. */
static bool add_to_gif(clip *c, sward_image *picture) {
    sward_palette palette;
    uint8_t *indices = sward_alloc(sward_image_bytes(picture) / 4, 1);
    const bool is_added =
        indices && (c->gif || open_gif(c)) &&
        sward_palette_fit(picture, c->count ? &c->previous : NULL, &palette, indices) &&
        put_frame(c, &palette, indices);
    sward_free(indices);
    sward_image_destroy(&c->previous);
    c->previous = *picture;
    return is_added;
}

static void close_gif(clip *c) {
    if (c->gif)
        EGifCloseFile(c->gif, NULL);
    c->gif = NULL;
}
#else
bool clip_can_be_gif(void) {
    return false;
}

static bool add_to_gif(clip *c, sward_image *picture) {
    (void)c;
    sward_image_destroy(picture);
    return false;
}

static void close_gif(clip *c) {
    (void)c;
}
#endif

/* Clips */

bool clip_begin(clip *c, workbench *w, const char *name, double fps, int32_t frames, problem *why) {
    const viewport *size = &w->context.viewport;
    *c = (clip){path_of(name), fps, .width = size->width, .height = size->height};
    workbench_protect(w);
    if (!clip_check(name, why))
        return false;
    for (int32_t i = 0; i < (is_gif(name) ? 1 : frames); i++)
        if (!output_check(w->workspace, name_of_frame(name, i).text, why))
            return false;
    if (is_gif(name) && fps > FASTEST_GIF)
        notice("%s: a GIF has %g frames a second at most, so this one plays slower", name,
               FASTEST_GIF);
    return true;
}

bool clip_add(clip *c, workbench *w, problem *why) {
    bool is_added = false;
    if (is_gif(c->name.text)) {
        sward_image picture;
        is_added = picture_take(w, &picture, why) &&
                   (add_to_gif(c, &picture) || PROBLEM(why, "%s: out of memory", c->name.text));
    } else {
        scene_job *j = picture_begin(w, name_of_frame(c->name.text, c->count).text, why);
        is_added = j && job_finish(&j->job);
        if (j && !is_added)
            *why = j->job.why;
        job_release((job *)j);
    }
    c->count += is_added;
    return is_added;
}

bool clip_end(clip *c, workbench *w, problem *why) {
    if (!c->gif)
        return true;
    close_gif(c);
    workbench_protect(w);
    return (!c->content.failed || PROBLEM(why, "%s: out of memory", c->name.text)) &&
           output_write(w->workspace, c->name.text, &c->content, why);
}

void clip_destroy(clip *c) {
    close_gif(c);
    sward_buffer_destroy(&c->content);
    sward_image_destroy(&c->previous);
    *c = (clip){0};
}
