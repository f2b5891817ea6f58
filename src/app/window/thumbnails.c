#include "app/window/thumbnails.h"

#include <string.h>

#include "lib/base/scalar.h"
#include "lib/formats/image/image_file.h"
#include "stb_decoder.h"

/* Merely looking at a folder must not take a small machine's memory. */
enum { MOST_BYTES = 32 << 20, MOST_PIXELS = 25000000 };
enum { SAMPLES = 4, CHECKER_SQUARES = 6, DARK_SQUARE = 52, LIGHT_SQUARE = 72 };

typedef struct thumbnail_job {
    job job;
    path file;
    uint64_t key;
    int32_t pixels;
    sward_image picture;
} thumbnail_job;

static bool is_small_enough(int64_t width, int64_t height, sward_error *error) {
    return sward_image_check_size(width, height, error) &&
           (width * height <= MOST_PIXELS || SWARD_FAIL(error, "too large for a thumbnail"));
}

static int32_t sample_at(int64_t pixel, int64_t sample, int64_t texels, int64_t pixels) {
    return (int32_t)((pixel * SAMPLES + sample) * texels / (pixels * SAMPLES));
}

/* The mean of a few samples of the image, over a checker. `part` is the size that it shrinks to. */
static void paint_pixel(const sward_image *image, const int32_t at[2], const int32_t part[2],
                        int32_t behind, uint8_t *pixel) {
    int32_t sums[3] = {0};
    for (int32_t i = 0; i < SAMPLES * SAMPLES; i++) {
        const uint8_t *texel =
            sward_image_at(image, sample_at(at[0], i % SAMPLES, image->width, part[0]),
                           sample_at(at[1], i / SAMPLES, image->height, part[1]));
        for (size_t c = 0; c < 3; c++)
            sums[c] += texel[c] * texel[3] + behind * (UINT8_MAX - texel[3]);
    }
    for (size_t c = 0; c < 3; c++)
        pixel[c] = (uint8_t)(sums[c] / (SAMPLES * SAMPLES * UINT8_MAX));
    pixel[3] = UINT8_MAX;
}

/* A long strip would be a hairline, so only its start is shown. */
static void shrink(const sward_image *image, int32_t side, sward_image *picture) {
    const int32_t shorter = SDL_min(image->width, image->height);
    const int32_t span = SDL_min(SDL_max(image->width, image->height), 2 * shorter);
    const int32_t part[2] = {SDL_max(image->width * side / span, 1),
                             SDL_max(image->height * side / span, 1)};
    const int32_t shown[2] = {SDL_min(part[0], side), SDL_min(part[1], side)};
    for (int32_t y = 0; y < shown[1]; y++) {
        for (int32_t x = 0; x < shown[0]; x++) {
            const bool is_light = (x * CHECKER_SQUARES / side + y * CHECKER_SQUARES / side) % 2;
            paint_pixel(
                image, (int32_t[]){x, y}, part, is_light ? LIGHT_SQUARE : DARK_SQUARE,
                sward_image_at(picture, x + (side - shown[0]) / 2, y + (side - shown[1]) / 2));
        }
    }
}

static step_result decode(void *data) {
    thumbnail_job *j = data;
    sward_buffer content;
    if (!file_read(j->file.text, &content, &j->job.why))
        return STEP_FAILED;
    const int32_t side = sward_power_of_two(j->pixels);
    sward_stb_request header = {0};
    sward_raster raster = {0};
    sward_image image = {0};
    sward_error error;
    const bool is_read = (!sward_stb_measure(content.items, content.count, &header) ||
                          is_small_enough(header.width, header.height, &error)) &&
                         sward_raster_read_within(content.items, content.count, false,
                                                  is_small_enough, &raster, &error) &&
                         sward_raster_to_image(&raster, &image, &error) &&
                         sward_image_create(side, side, &j->picture, &error);
    if (is_read)
        shrink(&image, j->pixels, &j->picture);
    sward_image_destroy(&image);
    sward_raster_destroy(&raster);
    sward_buffer_destroy(&content);
    return step_done_if(is_read);
}

static void destroy_job(void *data) {
    sward_image_destroy(&((thumbnail_job *)data)->picture);
}

static uint64_t key_of(const char *file, file_stamp stamp, int32_t pixels) {
    uint64_t key =
        sward_mix_key(sward_mix_key((uint64_t)pixels, stamp.size), (uint64_t)stamp.modified);
    for (; *file; file++)
        key = sward_mix_key(key, (uint8_t)*file);
    return key | 1;
}

ui_picture thumbnail_of(thumbnails *all, job_queue *jobs, const char *file, int32_t pixels) {
    static const job_type type = {sizeof(thumbnail_job), {{ON_WORKER, decode}}, destroy_job};
    const file_stamp stamp = file_stamp_of(file);
    if (!stamp.size || stamp.size > MOST_BYTES || pixels < 1)
        return (ui_picture){0};
    const float share = (float)pixels / (float)sward_power_of_two(pixels);
    const uint64_t key = key_of(file, stamp, pixels);
    for (thumbnail *each = all->items; each < all->items + MOST_THUMBNAILS; each++) {
        if (each->key == key) {
            each->asked = ++all->requests;
            return (ui_picture){gfx_texture_exists(&each->texture) ? &each->texture : NULL,
                                {0, 0, share, share}};
        }
    }
    thumbnail_job *j = all->job ? NULL : job_create(&type);
    if (j) {
        j->file = path_of(file);
        j->key = key;
        j->pixels = pixels;
        all->job = j;
        job_start(&j->job, jobs);
    }
    return (ui_picture){0};
}

bool thumbnails_collect(thumbnails *all) {
    thumbnail_job *j = all->job;
    if (!j || j->job.state == JOB_RUNNING)
        return false;
    thumbnail *oldest = all->items;
    for (thumbnail *each = all->items; each < all->items + MOST_THUMBNAILS; each++)
        oldest = each->asked < oldest->asked ? each : oldest;
    gfx_texture_destroy(&oldest->texture);
    *oldest = (thumbnail){j->key, .asked = ++all->requests};
    if (j->job.state == JOB_DONE)
        gfx_texture_load(&oldest->texture, &j->picture, 1,
                         (gfx_sampling){.clamps_u = true, .clamps_v = true});
    job_release(&j->job);
    all->job = NULL;
    return true;
}

void thumbnails_destroy(thumbnails *all) {
    job_release((job *)all->job);
    for (size_t i = 0; i < MOST_THUMBNAILS; i++)
        gfx_texture_destroy(&all->items[i].texture);
    *all = (thumbnails){0};
}
