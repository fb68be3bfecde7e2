// A program's stages, and the reachable functions of each.
#include "tree/program.h"

#include <assert.h>

bool glspv_add_reachable_function(struct glspv_shader *shader, struct glspv_function *function)
{
    void **slot = glspv_map_get_or_insert(shader->ctx, &shader->reachable, (uintptr_t)function, 0);
    if (*slot)
        return false;
    *slot = function;
    GLSPV_PUSH(shader->ctx, shader->functions, function);
    return true;
}

static struct glspv_node *add_called_functions(void *shader, struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_CALL)
        glspv_add_reachable_function(shader, node->function);
    return glspv_rewrite_children(node, add_called_functions, shader);
}

struct glspv_shader *glspv_create_shader(struct glspv_program *program, struct glspv_unit *unit)
{
    assert(!glspv_find_shader(program, unit->stage));
    struct glspv_shader *shader = GLSPV_NEW(program->ctx, struct glspv_shader, 1);
    shader->ctx = program->ctx;
    shader->program = program;
    shader->unit = unit;
    shader->stage = unit->stage;
    glspv_add_reachable_function(shader, unit->entry);
    for (uint32_t i = 0; glspv_keeps_unreachable_functions(unit) && i < unit->functions.count; i++)
        glspv_add_reachable_function(shader, unit->functions.items[i]);
    glspv_rewrite_shader(shader, add_called_functions, shader);

    uint32_t index = program->shader_count++;
    for (; index && program->shaders[index - 1]->stage > unit->stage; index--)
        program->shaders[index] = program->shaders[index - 1];
    program->shaders[index] = shader;
    return shader;
}

struct glspv_shader *glspv_find_shader(const struct glspv_program *program, enum glspv_stage stage)
{
    for (uint32_t i = 0; i < program->shader_count; i++)
        if (program->shaders[i]->stage == stage)
            return program->shaders[i];
    return nullptr;
}

struct glspv_shader *glspv_find_last_vertex_stage(const struct glspv_program *program)
{
    static const enum glspv_stage reverse_stages[] = {GLSPV_STAGE_GEOMETRY,
                                                      GLSPV_STAGE_TESS_EVALUATION,
                                                      GLSPV_STAGE_TESS_CONTROL, GLSPV_STAGE_VERTEX};
    if (program->ctx->gl.not_last_stage)
        return nullptr;
    for (size_t i = 0; i < GLSPV_COUNT(reverse_stages); i++) {
        struct glspv_shader *shader = glspv_find_shader(program, reverse_stages[i]);
        if (shader)
            return shader->stage == GLSPV_STAGE_TESS_CONTROL ? nullptr : shader;
    }
    return nullptr;
}
