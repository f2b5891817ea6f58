/* encode_timer IMAGE reads the names of jobs from stdin, does each once on this thread, and prints
 * its milliseconds and the PSNR of RGB. A job is "libetc1", or "etc1", "etc2", "pvrtc4" or "pvrtc2"
 * with "-fast" or "-best". The job "etc2-given" only judges the blocks in the file "given". */
#include <android/ETC1/etc1.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/formats/image/image_file.h"
#include "lib/texture/codec.h"
#include "platform/file.h"

#include "../tools/require.h"
#include "processor_time.h"

typedef struct timer {
    sward_image image, decoded;
    uint8_t *rgb, *data;
} timer;

static double psnr(const sward_image *a, const sward_image *b) {
    double error = 0;
    for (size_t i = 0; i < sward_image_bytes(a); i++)
        error += i % 4 < 3 ? pow(a->pixels[i] - b->pixels[i], 2) : 0;
    return 10 * log10(3.0 * a->width * a->height * UINT8_MAX * UINT8_MAX / error);
}

static void take_given(timer *t) {
    sward_buffer file;
    problem why;
    REQUIRE(file_read("given", &file, &why) &&
            file.count == sward_etc_bytes(t->image.width, t->image.height, SWARD_ETC_KIND_RGB));
    memcpy(t->data, file.items, file.count);
    sward_buffer_destroy(&file);
}

static void run(timer *t, const char *job) {
    const sward_effort effort = {.is_best = strstr(job, "-best") != NULL};
    const int32_t pvrtc_bits = strstr(job, "pvrtc4") ? 4 : strstr(job, "pvrtc2") ? 2 : 0;
    const sward_etc_kind kind = strstr(job, "etc2") ? SWARD_ETC_KIND_RGB : SWARD_ETC_KIND_ETC1;
    const etc1_uint32 width = (etc1_uint32)t->image.width;
    const double start = processor_milliseconds();
    if (pvrtc_bits)
        REQUIRE(sward_pvrtc_encode(&t->image, pvrtc_bits, &effort, t->data));
    else if (!strcmp(job, "libetc1"))
        REQUIRE(
            !etc1_encode_image(t->rgb, width, (etc1_uint32)t->image.height, 3, 3 * width, t->data));
    else if (!strcmp(job, "etc2-given"))
        take_given(t);
    else
        sward_etc_encode(&t->image, kind, &effort, t->data);
    const double milliseconds = processor_milliseconds() - start;
    if (pvrtc_bits)
        sward_pvrtc_decode(t->data, pvrtc_bits, &t->decoded);
    else
        sward_etc_decode(t->data, kind, &t->decoded);
    printf("%f %f\n", milliseconds, psnr(&t->image, &t->decoded));
}

int main(int argc, char **argv) {
    static timer t;
    sward_buffer file;
    problem why;
    REQUIRE(argc == 2 && file_read(argv[1], &file, &why) &&
            sward_image_read(file.items, file.count, &t.image, NULL) &&
            sward_image_create(t.image.width, t.image.height, &t.decoded, NULL));
    const size_t size = sward_image_bytes(&t.image);
    t.rgb = sward_alloc(size, 1);
    t.data = sward_alloc(size, 1);
    REQUIRE(t.rgb && t.data);
    for (size_t i = 0; i < size / 4; i++)
        memcpy(t.rgb + 3 * i, t.image.pixels + 4 * i, 3);
    for (char job[16]; scanf("%15s", job) == 1; fflush(stdout))
        run(&t, job);
    return EXIT_SUCCESS;
}
