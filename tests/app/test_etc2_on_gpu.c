/* Our decoding of ETC2 and EAC against the driver's, which is Mesa's in the tests. */
#include <glad/gles2.h>

#include "../unit/support.h"
#include "gfx/device.h"
#include "lib/texture/codec.h"
#include "lib/texture/etc2/eac.h"

enum { SIDE = 512, ACROSS = SIDE / 4, BLOCKS = ACROSS * ACROSS, WORD = 8 };

static uint8_t data[BLOCKS * 2 * WORD];
static uint8_t theirs[SIDE][SIDE][4], ours[SIDE][SIDE][4];

static void attach(GLuint program, GLenum stage, const char *source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

/* Gives `theirs` each texel of `data`. With a `scale`, it gives red and green as numbers of 16
 * bits, from 1023 for a signed 0. */
static void draw(GLenum format, sward_etc_kind kind, float scale, float bias) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER,
           "#version 300 es\n"
           "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, "
           "1); }");
    attach(program, GL_FRAGMENT_SHADER,
           "#version 300 es\n"
           "precision highp float;\n"
           "uniform highp sampler2D blocks;\n"
           "uniform vec2 range;\n"
           "out vec4 colour;\n"
           "void main() {\n"
           "    colour = texelFetch(blocks, ivec2(gl_FragCoord.xy), 0);\n"
           "    ivec2 whole = ivec2(round(colour.rg * range.x + range.y));\n"
           "    if (range.x > 0.0) colour = vec4(whole % 256, whole / 256) / 255.0;\n"
           "}");
    glLinkProgram(program);
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "range"), scale, bias);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, SIDE, SIDE, 0,
                           (GLsizei)sward_etc_bytes(SIDE, SIDE, kind), data);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, theirs);
    CHECK(glGetError() == GL_NO_ERROR);
}

static void check_same_bytes(GLenum format, sward_etc_kind kind) {
    draw(format, kind, 0, 0);
    sward_etc_decode(data, kind, &(sward_image){&ours[0][0][0], SIDE, SIDE});
    assert_memory_equal(ours, theirs, sizeof ours);
}

static int open_gpu(void **state) {
    static gfx_device gfx;
    problem why;
    CHECK(gfx_open(&gfx, &(gfx_options){16, 16, 3, .is_headless = true, .api = GFX_ES}, &why));
    GLuint framebuffer = 0, renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, SIDE, SIDE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    glViewport(0, 0, SIDE, SIDE);
    for (uint32_t i = 0; i < sizeof data; i++)
        data[i] = (uint8_t)sward_hash(i);
    *state = &gfx;
    return 0;
}

static int close_gpu(void **state) {
    gfx_close(*state);
    return 0;
}

TEST(the_random_blocks_have_every_mode) {
    int32_t counts[2][2][SWARD_ETC2_HALVES + 1] = {0}; /* by punch-through, and the bit it takes */
    for (const uint8_t *block = data; block < data + (size_t)BLOCKS * WORD; block += WORD)
        for (int32_t punch = 0; punch < 2; punch++)
            counts[punch][block[3] >> 1 & 1][sward_etc2_mode_of(block, punch)]++;
    CHECK(counts[0][0][SWARD_ETC2_HALVES] > 300);
    for (int32_t mode = 0; mode <= SWARD_ETC2_HALVES; mode++)
        CHECK(counts[0][1][mode] > 300 && counts[1][0][mode] > 300 && counts[1][1][mode] > 300);
}

TEST(colour_and_alpha_are_the_same_bytes) {
    check_same_bytes(GL_COMPRESSED_RGB8_ETC2, SWARD_ETC_KIND_RGB);
    check_same_bytes(GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, SWARD_ETC_KIND_RGB_A1);
    check_same_bytes(GL_COMPRESSED_RGBA8_ETC2_EAC, SWARD_ETC_KIND_RGBA);
}

static void check_channels(GLenum format, sward_etc_kind kind, int32_t count, bool is_signed) {
    const int32_t bias = is_signed ? 1023 : 0, most = is_signed ? 2046 : 2047;
    draw(format, kind, (float)(most - bias), (float)bias);
    sward_etc_decode(data, kind, &(sward_image){&ours[0][0][0], SIDE, SIDE});
    for (int32_t word = 0; word < BLOCKS * count; word++) {
        int16_t values[16];
        sward_eac_decode(data + (size_t)word * WORD,
                         is_signed ? SWARD_EAC_SIGNED : SWARD_EAC_UNSIGNED, values);
        for (int32_t p = 0; p < 16; p++) {
            const int32_t c = word % count, block = word / count;
            const int32_t x = block % ACROSS * 4 + p / 4, y = block / ACROSS * 4 + p % 4;
            const int32_t wanted = theirs[y][x][c] + 256 * theirs[y][x][2 + c];
            CHECK(values[p] + bias == wanted);
            CHECK(ours[y][x][c] == lround(255.0 * wanted / most));
            CHECK(!ours[y][x][count] && !ours[y][x][2] && ours[y][x][3] == UINT8_MAX);
        }
    }
}

TEST(red_and_green_are_the_same_to_all_eleven_bits) {
    check_channels(GL_COMPRESSED_R11_EAC, SWARD_ETC_KIND_R11, 1, false);
    check_channels(GL_COMPRESSED_RG11_EAC, SWARD_ETC_KIND_RG11, 2, false);
    check_channels(GL_COMPRESSED_SIGNED_R11_EAC, SWARD_ETC_KIND_SIGNED_R11, 1, true);
    check_channels(GL_COMPRESSED_SIGNED_RG11_EAC, SWARD_ETC_KIND_SIGNED_RG11, 2, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_random_blocks_have_every_mode),
        cmocka_unit_test(colour_and_alpha_are_the_same_bytes),
        cmocka_unit_test(red_and_green_are_the_same_to_all_eleven_bits),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
