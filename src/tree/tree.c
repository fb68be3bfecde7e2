// Constructors of units, variables, functions and nodes.
#include "tree/tree.h"

struct glspv_unit *glspv_create_unit(struct glspv_context *ctx, enum glspv_stage stage)
{
    struct glspv_unit *unit = GLSPV_NEW(ctx, struct glspv_unit, 1);
    unit->ctx = ctx;
    unit->stage = stage;
    unit->initializers = glspv_create_node(ctx, GLSPV_NODE_BLOCK, glspv_get_void_type(), 0);
    unit->vertices = unit->primitives = unit->invocations = GLSPV_UNSET;
    for (int axis = 0; axis < 3; axis++) {
        unit->local_size[axis] = 1;
        unit->local_size_id[axis] = GLSPV_UNSET;
    }
    return unit;
}

bool glspv_is_extension_enabled_in_unit(const struct glspv_unit *unit, const char *extension)
{
    for (uint32_t i = 0; i < unit->extensions.count; i++)
        if (strcmp(unit->extensions.items[i], extension) == 0)
            return true;
    return false;
}

struct glspv_variable *glspv_create_variable(struct glspv_unit *unit, const char *name,
                                             const struct glspv_type *type,
                                             enum glspv_storage storage)
{
    struct glspv_variable *variable = GLSPV_NEW(unit->ctx, struct glspv_variable, 1);
    variable->name = name;
    variable->type = type;
    variable->qualifiers = glspv_make_qualifiers(storage);
    variable->index = unit->variable_count++;
    return variable;
}

struct glspv_function *glspv_create_function(struct glspv_unit *unit, const char *name,
                                             const struct glspv_type *result,
                                             uint32_t parameter_count)
{
    struct glspv_function *function = GLSPV_NEW(unit->ctx, struct glspv_function, 1);
    function->name = name;
    function->result = result;
    function->parameter_count = parameter_count;
    function->parameters = GLSPV_NEW(unit->ctx, struct glspv_variable *, parameter_count);
    function->index = unit->functions.count;
    GLSPV_PUSH(unit->ctx, unit->functions, function);
    return function;
}

// Built-in variables such as gl_InvocationID are per invocation even in these stages. Only a mesh's
// built-in outputs, and the built-in blocks, have the array dimension.
bool glspv_is_arrayed_io(enum glspv_stage stage, const struct glspv_qualifiers *qualifiers)
{
    bool input = qualifiers->storage == GLSPV_STORAGE_INPUT;
    bool output = qualifiers->storage == GLSPV_STORAGE_OUTPUT;
    if (qualifiers->flags & (GLSPV_PATCH | GLSPV_PER_TASK) ||
        (qualifiers->builtin && stage != GLSPV_STAGE_MESH))
        return false;
    switch (stage) {
    case GLSPV_STAGE_TESS_CONTROL:
        return input || output;
    case GLSPV_STAGE_TESS_EVALUATION:
    case GLSPV_STAGE_GEOMETRY:
        return input;
    case GLSPV_STAGE_MESH:
        return output;
    case GLSPV_STAGE_FRAGMENT:
        return input && qualifiers->flags & GLSPV_PER_VERTEX;
    default:
        return false;
    }
}

bool glspv_is_statement(const struct glspv_node *node)
{
    static const bool statements[GLSPV_NODE_KIND_COUNT] = {
        [GLSPV_NODE_BLOCK] = true,    [GLSPV_NODE_IF] = true,     [GLSPV_NODE_LOOP] = true,
        [GLSPV_NODE_SWITCH] = true,   [GLSPV_NODE_CASE] = true,   [GLSPV_NODE_BREAK] = true,
        [GLSPV_NODE_CONTINUE] = true, [GLSPV_NODE_RETURN] = true, [GLSPV_NODE_DISCARD] = true,
        [GLSPV_NODE_DECLARE] = true,
    };
    return statements[node->kind];
}

struct glspv_variable *glspv_get_root_variable(const struct glspv_node *node)
{
    while (glspv_is_access_expression(node)) {
        node = node->operands->base;
        if (node->type->kind == GLSPV_TYPE_REFERENCE)
            return nullptr;
    }
    return node->kind == GLSPV_NODE_VARIABLE ? node->variable : nullptr;
}
