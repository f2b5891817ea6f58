#include "gfx/program.h"

#include <glad/gles2.h>
#include <string.h>

#include "gfx/mesh.h"

enum { LOG_SIZE = 4096 };

static bool attach_stage(GLuint program, const gfx_source *source, int32_t es, gfx_stage stage,
                         const char *defines, problem *why) {
    sward_buffer text = {0};
    const size_t prelude_lines = gfx_source_assemble(source, es, stage, defines, &text);
    GLint compiled = GL_FALSE;
    if (text.failed) {
        (void)PROBLEM_MEMORY(why);
    } else {
        const GLuint shader =
            glCreateShader(stage == GFX_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, (const GLchar *[]){text.items}, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            char log[LOG_SIZE] = "";
            glGetShaderInfoLog(shader, sizeof log, NULL, log);
            gfx_source_explain(source, prelude_lines, log, why);
        }
        glAttachShader(program, shader);
        glDeleteShader(shader); /* it lives as long as the program */
    }
    sward_buffer_destroy(&text);
    return compiled;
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
        gfx_source_explain(source, 0, log, why);
    }
    return linked;
}

static bool list_uniforms(gfx_program *program, problem *why) {
    GLint count = 0;
    glGetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &count);
    program->uniforms = sward_alloc((size_t)count, sizeof *program->uniforms);
    if (!program->uniforms)
        return PROBLEM_MEMORY(why);
    program->uniform_count = (size_t)count;
    glUseProgram(program->name);
    int32_t units = 0;
    for (GLint i = 0; i < count; i++) {
        gfx_uniform *uniform = &program->uniforms[i];
        GLint size = 0;
        glGetActiveUniform(program->name, (GLuint)i, sizeof uniform->name, NULL, &size,
                           &uniform->type, uniform->name);
        uniform->location = glGetUniformLocation(program->name, uniform->name);
        const bool is_sampler = uniform->type == GL_SAMPLER_2D ||
                                uniform->type == GL_SAMPLER_2D_ARRAY ||
                                uniform->type == GL_SAMPLER_CUBE;
        uniform->texture_unit = is_sampler ? units++ : -1;
        if (is_sampler)
            glUniform1i(uniform->location, uniform->texture_unit);
    }
    return true;
}

bool gfx_program_build(const gfx_source *source, int32_t es, const char *defines,
                       gfx_program *program, problem *why) {
    *program = (gfx_program){.name = glCreateProgram()};
    if (!program->name)
        return PROBLEM(why, "sward: the driver cannot make a shader program");
    if (attach_stage(program->name, source, es, GFX_VERTEX, defines, why) &&
        attach_stage(program->name, source, es, GFX_FRAGMENT, defines, why) &&
        link_stages(program->name, source, why) && list_uniforms(program, why))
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

void gfx_set_texture(const gfx_program *program, const char *name, const gfx_texture *texture) {
    const gfx_uniform *uniform = find_uniform(program, name);
    if (!uniform || uniform->texture_unit < 0 || !texture->name)
        return;
    glActiveTexture(GL_TEXTURE0 + (GLenum)uniform->texture_unit);
    glBindTexture(texture->kind, texture->name);
}
