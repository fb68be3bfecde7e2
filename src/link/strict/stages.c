// The stages of a program that isn't separable (OpenGL 4.6 and OpenGL ES 3.2, 7.3).
#include "link/strict/rules.h"

static const struct {
    enum glspv_stage stage, needed;
    bool only_es;
} stage_dependencies[] = {
    {GLSPV_STAGE_TESS_CONTROL, GLSPV_STAGE_VERTEX, false},
    {GLSPV_STAGE_TESS_EVALUATION, GLSPV_STAGE_VERTEX, false},
    {GLSPV_STAGE_GEOMETRY, GLSPV_STAGE_VERTEX, false},
    {GLSPV_STAGE_VERTEX, GLSPV_STAGE_FRAGMENT, true},
    {GLSPV_STAGE_FRAGMENT, GLSPV_STAGE_VERTEX, true},
    {GLSPV_STAGE_TESS_CONTROL, GLSPV_STAGE_TESS_EVALUATION, true},
    {GLSPV_STAGE_TESS_EVALUATION, GLSPV_STAGE_TESS_CONTROL, true},
};

// GLSL 1.30, 7.1. From 1.40 on, and in GLSL ES, the position is merely undefined.
static void check_position(const struct glspv_shader *vertex)
{
    const struct glspv_variable *position =
        glspv_find_global(vertex, "gl_Position", GLSPV_STORAGE_OUTPUT);
    if (!position || !(position->qualifiers.usage_flags & GLSPV_USAGE_STATICALLY_WRITTEN))
        glspv_raise_error(vertex->ctx, &vertex->unit->entry->loc,
                          "a vertex shader must write gl_Position before version 140");
}

void glspv_check_whole_program(const struct glspv_program *program)
{
    struct glspv_link_language language = glspv_get_link_language(program);
    if (glspv_find_shader(program, GLSPV_STAGE_MESH))
        return;
    for (size_t i = 0; i < GLSPV_COUNT(stage_dependencies); i++) {
        const struct glspv_shader *shader = glspv_find_shader(program, stage_dependencies[i].stage);
        if (shader && !glspv_find_shader(program, stage_dependencies[i].needed) &&
            (language.es || !stage_dependencies[i].only_es))
            glspv_raise_error(program->ctx, &shader->unit->entry->loc,
                              "a program with a %s stage needs a %s stage, unless it is separable",
                              glspv_stage_name(shader->stage),
                              glspv_stage_name(stage_dependencies[i].needed));
    }
    const struct glspv_shader *last = glspv_find_last_vertex_stage(program);
    if (last && last->stage == GLSPV_STAGE_VERTEX && !language.es && last->unit->version < 140)
        check_position(last);
}
