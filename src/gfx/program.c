#include "gfx/program.h"

#include <glad/gles2.h>
#include <stdio.h>
#include <string.h>

#include "gfx/mesh.h"
#include "gfx/toy.h"

enum { LOG_SIZE = 4096 };

/* One try at compiling a stage. */
typedef struct attempt {
    gfx_dialect dialect;
    GLuint shader; /* 0 if it failed */
    size_t reach;  /* how far the compiler got before its first error */
    problem why;
    char log[LOG_SIZE];
} attempt;

static attempt compile(const gfx_source *source, gfx_dialect dialect, gfx_stage stage,
                       const char *defines) {
    attempt a = {dialect, .reach = SIZE_MAX};
    sward_buffer text = {0};
    const size_t prelude_lines =
        source->is_toy ? gfx_toy_assemble(source, dialect, stage, defines, &text)
                       : gfx_source_assemble(source, dialect.version, stage, defines, &text);
    if (text.failed) {
        (void)PROBLEM_MEMORY(&a.why);
        sward_buffer_destroy(&text);
        return a;
    }
    GLint compiled = GL_FALSE;
    a.shader = glCreateShader(stage == GFX_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    glShaderSource(a.shader, 1, (const GLchar *[]){text.items}, NULL);
    glCompileShader(a.shader);
    glGetShaderiv(a.shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        glGetShaderInfoLog(a.shader, sizeof a.log, NULL, a.log);
        glDeleteShader(a.shader);
        a.shader = 0;
        /* Mesa parses all of the text before it checks any. */
        const bool is_parsed =
            !strstr(a.log, "syntax error") && !strstr(a.log, "preprocessor error");
        a.reach = gfx_source_explain(source, prelude_lines, a.log, &a.why) +
                  (is_parsed ? source->lines.count : 0);
    }
    sward_buffer_destroy(&text);
    return a;
}

static int32_t version_for(int32_t es) {
    return es < 3 ? 100 : gfx_is_desktop() ? GFX_DESKTOP_GLSL : 300;
}

static bool keep_better(attempt *best, attempt other) {
    const bool is_better = other.reach > best->reach;
    if (is_better)
        *best = other;
    return is_better;
}

/* In one version of the language, with whatever else takes the compiler further. */
static attempt compile_toy_as(const gfx_source *source, int32_t version, const char *defines) {
    attempt best = compile(source, (gfx_dialect){.version = version}, GFX_FRAGMENT, defines);
    for (bool has_improved = true; has_improved && !best.shader;) {
        const gfx_dialect was = best.dialect;
        has_improved =
            !was.defers_globals && strstr(best.why.text, "constant") &&
            keep_better(&best, compile(source, (gfx_dialect){version, true, was.cube_channels},
                                       GFX_FRAGMENT, defines));
        for (uint32_t i = 0; !has_improved && i < GFX_CHANNELS; i++) {
            const gfx_dialect cubed = {version, was.defers_globals, was.cube_channels | 1U << i};
            has_improved = cubed.cube_channels != was.cube_channels &&
                           gfx_toy_implies(source, gfx_toy_sampler(i)) &&
                           keep_better(&best, compile(source, cubed, GFX_FRAGMENT, defines));
        }
    }
    return best;
}

/* An old toy may use names that 3.00 has taken. The error to show is the furthest. */
static attempt compile_toy(const gfx_source *source, int32_t es, const char *defines) {
    const bool is_for_desktop = source->version > 100 && source->version != 300;
    attempt best = compile_toy_as(source, version_for(es), defines);
    if (es >= 3 && !best.shader)
        keep_better(&best, compile_toy_as(source, 100, defines));
    if (es >= 3 && !best.shader && is_for_desktop && GLAD_GL_EXT_shader_implicit_conversions)
        keep_better(&best, compile_toy_as(source, 310, defines));
    if (es < 3 && !best.shader && gfx_toy_needs_es3(source, best.log))
        problem_append(&best.why, "; this shader needs ES3 (OpenGL ES 3), and is running on ES2");
    return best;
}

static bool attach(GLuint program, const attempt *stage, problem *why) {
    if (!stage->shader) {
        *why = stage->why;
        return false;
    }
    glAttachShader(program, stage->shader);
    glDeleteShader(stage->shader); /* it lives as long as the program */
    return true;
}

static bool attach_stages(GLuint program, const gfx_source *source, int32_t es, const char *defines,
                          problem *why) {
    if (source->is_toy && !gfx_toy_check(source, why))
        return false;
    attempt stage = source->is_toy ? compile_toy(source, es, defines)
                                   : compile(source, (gfx_dialect){.version = version_for(es)},
                                             GFX_VERTEX, defines);
    if (!attach(program, &stage, why))
        return false;
    stage = compile(source, stage.dialect, source->is_toy ? GFX_VERTEX : GFX_FRAGMENT, defines);
    return attach(program, &stage, why);
}

/* At the last sampler that it declares. Is false. */
static bool blame_texture_units(const gfx_source *source, problem *why) {
    GLint units = 0;
    glGetIntegerv(GL_MAX_TEXTURE_IMAGE_UNITS, &units);
    size_t line = 0;
    for (size_t i = 0; i < source->declarations.count; i++)
        if (!strncmp(source->declarations.items[i].type.text, "sampler", strlen("sampler")))
            line = source->declarations.items[i].name.line;
    char message[128];
    snprintf(message, sizeof message,
             "too many textures: this GPU has %d texture units, and the shader reads more", units);
    gfx_source_blame(source, line, message, why);
    return false;
}

static bool link_stages(GLuint program, const gfx_source *source, problem *why) {
    static const char *const slots[GFX_SLOTS] = {"a_position", "a_uv",   "a_normal",
                                                 "a_color",    "a_data", "a_more_uv"};
    for (GLuint slot = 0; slot < GFX_SLOTS; slot++)
        glBindAttribLocation(program, slot, slots[slot]);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        if (strstr(log, "texture samplers") || strstr(log, "TEXTURE_IMAGE_UNITS"))
            return blame_texture_units(source, why);
        gfx_source_explain(source, source->is_toy ? SIZE_MAX : 0, log, why);
    }
    return linked;
}

static bool is_sampler(GLenum type) {
    return type == GL_SAMPLER_2D || type == GL_SAMPLER_2D_ARRAY || type == GL_SAMPLER_CUBE;
}

/* Each element of an array of samplers is listed by itself. */
static bool list_uniforms(gfx_program *program, const gfx_source *source, problem *why) {
    GLint count = 0;
    GLint most_units = 0;
    glGetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &count);
    glGetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &most_units);
    program->uniforms = sward_alloc((size_t)count + (size_t)most_units, sizeof *program->uniforms);
    if (!program->uniforms)
        return PROBLEM_MEMORY(why);
    glUseProgram(program->name);
    int32_t units = 0;
    for (GLint i = 0; i < count; i++) {
        gfx_uniform uniform = {.texture_unit = -1};
        GLint size = 0;
        glGetActiveUniform(program->name, (GLuint)i, sizeof uniform.name, NULL, &size,
                           &uniform.type, uniform.name);
        char *index = strrchr(uniform.name, '[');
        for (GLint k = 0; k < (is_sampler(uniform.type) ? size : 1); k++) {
            if (k && index)
                snprintf(index, sizeof uniform.name - (size_t)(index - uniform.name), "[%d]", k);
            uniform.location = glGetUniformLocation(program->name, uniform.name);
            if (is_sampler(uniform.type)) {
                if (units == most_units)
                    return blame_texture_units(source, why);
                uniform.texture_unit = units++;
                glUniform1i(uniform.location, uniform.texture_unit);
            }
            program->uniforms[program->uniform_count++] = uniform;
        }
    }
    return true;
}

bool gfx_program_build(const gfx_source *source, int32_t es, const char *defines,
                       gfx_program *program, problem *why) {
    *program = (gfx_program){.name = glCreateProgram()};
    if (!program->name)
        return PROBLEM(why, "sward: the driver cannot make a shader program");
    if (attach_stages(program->name, source, es, defines, why) &&
        link_stages(program->name, source, why) && list_uniforms(program, source, why))
        return true;
    gfx_program_destroy(program);
    return false;
}

void gfx_program_destroy(gfx_program *program) {
    if (program->name) {
        glDeleteProgram(program->name);
    }
    sward_free(program->uniforms);
    *program = (gfx_program){0};
}

void gfx_program_use(const gfx_program *program) {
    glUseProgram(program->name);
}

static const gfx_uniform *find_uniform(const gfx_program *program, const char *name) {
    for (size_t i = 0; i < program->uniform_count; i++)
        if (!strcmp(program->uniforms[i].name, name))
            return &program->uniforms[i];
    return NULL;
}

void gfx_set_floats(const gfx_program *program, const char *name, const float *values,
                    size_t count) {
    const gfx_uniform *uniform = find_uniform(program, name);
    if (!uniform)
        return;
    float all[16] = {0};
    memcpy(all, values, (count < SWARD_COUNT(all) ? count : SWARD_COUNT(all)) * sizeof *all);
    const GLint at = uniform->location;
    if (uniform->type == GL_FLOAT || uniform->type == GL_BOOL)
        glUniform1fv(at, 1, all);
    else if (uniform->type == GL_FLOAT_VEC2)
        glUniform2fv(at, 1, all);
    else if (uniform->type == GL_FLOAT_VEC3)
        glUniform3fv(at, 1, all);
    else if (uniform->type == GL_FLOAT_VEC4)
        glUniform4fv(at, 1, all);
    else if (uniform->type == GL_FLOAT_MAT3)
        glUniformMatrix3fv(at, 1, GL_FALSE, all);
    else if (uniform->type == GL_FLOAT_MAT4)
        glUniformMatrix4fv(at, 1, GL_FALSE, all);
    else if (uniform->type == GL_INT)
        glUniform1i(at, (GLint)all[0]);
}

void gfx_set_array(const gfx_program *program, const char *name, const float *values,
                   int32_t count) {
    const gfx_uniform *uniform = find_uniform(program, name);
    if (uniform && uniform->type == GL_FLOAT)
        glUniform1fv(uniform->location, count, values);
    else if (uniform && uniform->type == GL_FLOAT_VEC3)
        glUniform3fv(uniform->location, count, values);
}

gfx_sampler_kind gfx_program_sampler(const gfx_program *program, const char *name) {
    const gfx_uniform *uniform = find_uniform(program, name);
    return !uniform || uniform->texture_unit < 0 ? GFX_UNREAD
           : uniform->type == GL_SAMPLER_CUBE    ? GFX_CUBE
                                                 : GFX_FLAT;
}

void gfx_unset_texture(const gfx_program *program, const char *name) {
    const gfx_uniform *uniform = find_uniform(program, name);
    if (!uniform || uniform->texture_unit < 0)
        return;
    glActiveTexture(GL_TEXTURE0 + (GLenum)uniform->texture_unit);
    glBindTexture(uniform->type == GL_SAMPLER_CUBE ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D, 0);
}

void gfx_set_drawn_texture(const gfx_program *program, const char *name, const gfx_texture *texture,
                           gfx_sampling sampling) {
    if (gfx_program_sampler(program, name) != GFX_FLAT || !texture->name)
        return;
    gfx_set_texture(program, name, texture);
    gfx_texture_sample_bound(sampling);
}

void gfx_set_texture(const gfx_program *program, const char *name, const gfx_texture *texture) {
    const gfx_uniform *uniform = find_uniform(program, name);
    if (!uniform || uniform->texture_unit < 0 || !texture->name)
        return;
    glActiveTexture(GL_TEXTURE0 + (GLenum)uniform->texture_unit);
    glBindTexture(texture->kind, texture->name);
}
