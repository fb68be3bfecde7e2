// The built-in inputs, outputs and functions that Vulkan lacks. The variables become user variables
// and keep their names, which linking and reflection use.
#include "gl/passes.h"

// Fragment inputs whose matching output has a different name.
static const struct {
    const char *name, *link_name;
} renamed[] = {
    {"gl_Color", "gl_FrontColor"},
    {"gl_SecondaryColor", "gl_FrontSecondaryColor"},
};

// The fragment stage's outputs, which all start at location 0.
static const struct {
    const char *name;
    int32_t index;
} colors[] = {
    {"gl_FragColor", GLSPV_UNSET},
    {"gl_FragData", GLSPV_UNSET},
    {"gl_SecondaryFragColorEXT", 1},
    {"gl_SecondaryFragDataEXT", 1},
};

struct glspv_variable *glspv_get_builtin_uniform(struct glspv_shader *shader, const char *name,
                                                 const struct glspv_type *type)
{
    const struct glspv_program *program = shader->program;
    struct glspv_variable *existing = glspv_find_global(shader, name, GLSPV_STORAGE_UNIFORM);
    if (existing)
        return existing;
    for (uint32_t i = 0; i < program->shader_count; i++) {
        const struct glspv_variable *other =
            glspv_find_global(program->shaders[i], name, GLSPV_STORAGE_UNIFORM);
        type = other ? other->type : type;
    }
    return glspv_add_global(shader, name, type, GLSPV_STORAGE_UNIFORM);
}

struct glspv_node *glspv_use_builtin_input(struct glspv_shader *shader, const char *name,
                                           enum glspv_builtin builtin, enum glspv_scalar scalar)
{
    GLSPV_FOR_EACH (input, shader->unit->globals)
        if (input->qualifiers.builtin == builtin &&
            input->qualifiers.storage == GLSPV_STORAGE_INPUT)
            return glspv_make_variable_ref(shader, input);
    uint32_t component_count = builtin == GLSPV_BUILTIN_FRAG_COORD    ? 4
                               : builtin == GLSPV_BUILTIN_POINT_COORD ? 2
                                                                      : 1;
    struct glspv_variable *added = glspv_add_global(
        shader, name, glspv_get_vector_type(scalar, component_count), GLSPV_STORAGE_INPUT);
    added->qualifiers.builtin = builtin;
    return glspv_make_variable_ref(shader, added);
}

static struct glspv_node *rename_duplicates(void *originals, struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_VARIABLE && glspv_map_get(originals, (uintptr_t)node->variable, 0))
        node->variable = glspv_map_get(originals, (uintptr_t)node->variable, 0);
    return glspv_rewrite_children(node, rename_duplicates, originals);
}

// Sources of different versions each declare their own gl_Position, as a variable or a block
// member.
void glspv_unify_builtins(struct glspv_shader *shader)
{
    struct glspv_map originals = {}; // by duplicate
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        if (strncmp(variable->name, "gl_", 3) != 0 || glspv_is_block(variable->type))
            continue;
        struct glspv_variable *original =
            glspv_find_global(shader, variable->name, variable->qualifiers.storage);
        if (original == variable)
            continue;
        if (glspv_count_scalars(variable->type) > glspv_count_scalars(original->type))
            original->type = variable->type;
        original->qualifiers.flags |= variable->qualifiers.flags;
        *glspv_map_get_or_insert(shader->ctx, &originals, (uintptr_t)variable, 0) = original;
        glspv_remove_variable(shader, variable);
    }
    if (originals.count) {
        glspv_rewrite_shader(shader, rename_duplicates, &originals);
        glspv_refresh_types(shader);
    }
}

// gl_FragData has an element for every draw buffer that GL allows, which may exceed the device's
// limit. Returns whether `variable` was truncated to the elements in use.
static bool trim_array(struct glspv_shader *shader, struct glspv_variable *variable)
{
    uint32_t extent = glspv_get_usage(shader, variable)->extent;
    if (variable->type->kind != GLSPV_TYPE_ARRAY || extent >= variable->type->count)
        return false;
    variable->type = glspv_create_array_type(shader->ctx, variable->type->element, extent);
    return true;
}

// Returns whether the type of `variable` changed.
static bool convert_fragment_variable(struct glspv_shader *shader, struct glspv_variable *variable)
{
    for (size_t i = 0; i < GLSPV_COUNT(renamed); i++)
        if (strcmp(variable->name, renamed[i].name) == 0)
            glspv_get_usage(shader, variable)->link_name = renamed[i].link_name;
    for (size_t i = 0; i < GLSPV_COUNT(colors); i++) {
        if (strcmp(variable->name, colors[i].name) == 0) {
            variable->qualifiers.location = 0;
            variable->qualifiers.index = colors[i].index;
            return trim_array(shader, variable);
        }
    }
    return strcmp(variable->name, "gl_LastFragData") == 0 && trim_array(shader, variable);
}

static void convert_legacy_variables(struct glspv_shader *shader)
{
    bool retyped = false;
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        enum glspv_builtin builtin = variable->qualifiers.builtin;
        if (variable->qualifiers.storage == GLSPV_STORAGE_UNIFORM && variable->initializer)
            glspv_get_usage(shader, variable)->used =
                true; // Mesa keeps it active, and programs set it
        if (builtin != GLSPV_BUILTIN_LEGACY && builtin != GLSPV_BUILTIN_BOUNDING_BOX)
            continue;
        variable->qualifiers.builtin = GLSPV_BUILTIN_NONE;
        if (builtin == GLSPV_BUILTIN_BOUNDING_BOX || !glspv_get_usage(shader, variable)->used)
            glspv_make_variable_private(shader, variable); // the bounding box is only a hint
        else if (shader->stage == GLSPV_STAGE_FRAGMENT)
            retyped |= convert_fragment_variable(shader, variable);
    }
    if (retyped)
        glspv_refresh_types(shader);
}

static struct glspv_node *make_fixed_transform(struct glspv_shader *shader,
                                               const struct glspv_node *call)
{
    struct glspv_variable *vertex = glspv_find_global(shader, "gl_Vertex", GLSPV_STORAGE_INPUT);
    if (!vertex) {
        vertex = glspv_add_global(shader, "gl_Vertex", call->type, GLSPV_STORAGE_INPUT);
        glspv_get_usage(shader, vertex)->generated = false;
    }
    struct glspv_variable *matrix = glspv_get_builtin_uniform(
        shader, "gl_ModelViewProjectionMatrix", glspv_get_matrix_type(GLSPV_FLOAT, 4, 4));
    struct glspv_node *product = GLSPV_MAKE_OPERATION(shader, GLSPV_OP_MULTIPLY, call->type,
                                                      glspv_make_variable_ref(shader, matrix),
                                                      glspv_make_variable_ref(shader, vertex));
    product->loc = call->loc;
    return product;
}

static struct glspv_node *rewrite_node(void *shader, struct glspv_node *node)
{
    glspv_rewrite_children(node, rewrite_node, shader);
    if (node->kind != GLSPV_NODE_OPERATION)
        return node;
    if (node->op == GLSPV_OP_FTRANSFORM)
        return make_fixed_transform(shader, node);
    if ((node->op == GLSPV_OP_ATOMIC_INCREMENT || node->op == GLSPV_OP_ATOMIC_DECREMENT) &&
        node->operands->target->type->kind == GLSPV_TYPE_IMAGE)
        return glspv_lower_wrapping_atomic(shader, node);
    if (node->op == GLSPV_OP_NOISE) // defined to be 0 since GLSL 4.40, 8.14
        return GLSPV_MAKE_NODE(shader, GLSPV_NODE_COMMA, node->type, node->operands->operand,
                               glspv_make_zero(shader, node->type));
    if (node->op == GLSPV_OP_MEMORY_BARRIER_ATOMIC_COUNTER)
        node->op = GLSPV_OP_MEMORY_BARRIER_BUFFER;
    return node;
}

void glspv_lower_legacy_builtins(struct glspv_shader *shader)
{
    convert_legacy_variables(shader);
    glspv_rewrite_shader(shader, rewrite_node, shader);
}
