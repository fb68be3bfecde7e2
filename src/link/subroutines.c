// Subroutine uniforms have per-stage names and locations (OpenGL 4.6, 7.10). Each active one
// becomes a loose uniform, with a name that is not a valid identifier.
#include "link/link.h"
#include "link/slot_allocator.h"
#include "tree/node_builder.h"

// An explicit location stays reserved even if its uniform is unused.
static void assign_subroutine_locations(struct glspv_shader *shader)
{
    struct glspv_context *ctx = shader->ctx;
    struct glspv_slot_allocator slots = {};
    GLSPV_FOR_EACH (uniform, shader->unit->subroutine_uniforms) {
        const struct glspv_variable *variable = uniform->variable;
        const struct glspv_variable *other =
            uniform->location == GLSPV_UNSET
                ? nullptr
                : glspv_reserve_slots(ctx, &slots, variable, 0, (uint32_t)uniform->location,
                                      glspv_count_uniform_locations(variable->type));
        if (other)
            glspv_raise_error(ctx, &variable->loc,
                              "the subroutine uniforms '%s' and '%s' have overlapping locations",
                              other->name, variable->name);
    }
    GLSPV_FOR_EACH (uniform, shader->unit->subroutine_uniforms)
        if (uniform->location == GLSPV_UNSET && glspv_get_usage(shader, uniform->variable)->used)
            uniform->location =
                glspv_allocate_slots(ctx, &slots, uniform->variable, 0, 0,
                                     glspv_count_uniform_locations(uniform->variable->type));
}

static void make_uniform(struct glspv_shader *shader,
                         const struct glspv_subroutine_uniform *uniform)
{
    struct glspv_variable *variable = uniform->variable;
    variable->name = glspv_format_string(shader->ctx, "gl_Subroutine.%s.%s",
                                         glspv_stage_extension(shader->stage), uniform->name);
    variable->qualifiers.storage = GLSPV_STORAGE_UNIFORM;
    variable->initializer = glspv_make_zero(shader, variable->type);
    uint32_t count = glspv_count_scalars(variable->type);
    uint64_t *indices = GLSPV_NEW(shader->ctx, uint64_t, count);
    for (uint32_t i = 0; i < count; i++)
        indices[i] = uniform->initial_index;
    variable->initializer->scalars = indices;
    glspv_get_usage(shader, variable)->generated = true;
}

void glspv_link_subroutines(struct glspv_program *program)
{
    for (uint32_t i = 0; i < program->shader_count; i++) {
        struct glspv_shader *shader = program->shaders[i];
        assign_subroutine_locations(shader);
        GLSPV_FOR_EACH (uniform, shader->unit->subroutine_uniforms)
            if (glspv_get_usage(shader, uniform->variable)->used)
                make_uniform(shader, uniform);
            else
                glspv_remove_variable(shader, uniform->variable);
    }
}
