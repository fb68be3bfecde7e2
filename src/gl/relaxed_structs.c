// Under the relaxed Vulkan rules a uniform struct may contain samplers. They are extracted as in GL
// source, and the remaining data replaces the member that the parser reserved in the default block.
#include "gl/gl.h"
#include "gl/passes.h"

struct move {
    struct glspv_shader *shader;
    struct glspv_variable *block;
    struct glspv_map members; // by variable: its index plus 1
};

static bool is_loose_struct(const struct glspv_variable *variable)
{
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    return variable->qualifiers.storage == GLSPV_STORAGE_UNIFORM &&
           type->kind == GLSPV_TYPE_STRUCT && !type->block;
}

// Flattening multiplies the array lengths, so they must not be specializable.
static bool has_specialized_descriptors(const struct glspv_type *type)
{
    if (!glspv_type_contains_opaque(type))
        return false;
    if (type->kind == GLSPV_TYPE_ARRAY)
        return type->length || has_specialized_descriptors(type->element);
    for (uint32_t i = 0; type->kind == GLSPV_TYPE_STRUCT && i < type->count; i++)
        if (has_specialized_descriptors(type->members[i].type))
            return true;
    return false;
}

static void check_unit(const struct glspv_unit *unit, const struct glspv_variable *cause)
{
    if (glspv_keeps_unreachable_functions(unit))
        glspv_raise_error(
            unit->ctx, &cause->loc,
            "uniform struct '%s' cannot contain samplers where uncalled functions are kept",
            cause->name);
    GLSPV_FOR_EACH (variable, unit->globals)
        if (has_specialized_descriptors(variable->type))
            glspv_raise_error(unit->ctx, &variable->loc,
                              "a specialization constant cannot size '%s' in a shader whose "
                              "uniform structs contain samplers",
                              variable->name);
}

static struct glspv_node *redirect_to_member(void *pass, struct glspv_node *node)
{
    struct move *move = pass;
    uintptr_t index_plus_one =
        node->kind == GLSPV_NODE_VARIABLE
            ? (uintptr_t)glspv_map_get(&move->members, (uintptr_t)node->variable, 0)
            : 0;
    if (!index_plus_one)
        return glspv_rewrite_children(node, redirect_to_member, pass);
    return glspv_make_element_access(move->shader,
                                     glspv_make_variable_ref(move->shader, move->block),
                                     (uint32_t)index_plus_one - 1);
}

static void move_data(struct move *move)
{
    struct glspv_context *ctx = move->shader->ctx;
    struct glspv_type *type = glspv_copy_bytes(ctx, move->block->type, sizeof *type);
    type->members = glspv_copy_bytes(ctx, type->members, type->count * sizeof *type->members);
    GLSPV_FOR_EACH (variable, move->shader->unit->globals) {
        for (uint32_t i = 0; is_loose_struct(variable) && i < type->count; i++) {
            if (strcmp(type->members[i].name, variable->name) != 0)
                continue;
            type->members[i].type = variable->type;
            *glspv_map_get_or_insert(ctx, &move->members, (uintptr_t)variable, 0) =
                (void *)(uintptr_t)(i + 1);
            glspv_remove_variable(move->shader, variable);
        }
    }
    move->block->type = type;
    glspv_rewrite_shader(move->shader, redirect_to_member, move);
    glspv_refresh_types(move->shader);
}

void glspv_gl_split_relaxed_structs(struct glspv_unit *unit)
{
    struct move move = {};
    const struct glspv_variable *found = nullptr;
    GLSPV_FOR_EACH (variable, unit->globals) {
        if (is_loose_struct(variable))
            found = variable;
        if (variable->type->block && strcmp(variable->type->name, GLSPV_DEFAULT_BLOCK) == 0)
            move.block = variable;
    }
    if (!found)
        return;
    check_unit(unit, found);
    struct glspv_program program = {.ctx = unit->ctx};
    move.shader = glspv_create_shader(&program, unit);
    glspv_flatten_opaque_uniforms(move.shader);
    if (move.block)
        move_data(&move);
    glspv_sweep_globals(move.shader);
}
