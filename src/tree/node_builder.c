#include "tree/node_builder.h"

#include <assert.h>

struct glspv_node *glspv_make_node(struct glspv_shader *shader, enum glspv_node_kind kind,
                                   const struct glspv_type *type,
                                   struct glspv_node *const *children, size_t count)
{
    struct glspv_node *node = glspv_create_node(shader->ctx, kind, type, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        node->children[i] = children[i];
        if (children[i] && !node->loc.file)
            node->loc = children[i]->loc;
    }
    return node;
}

struct glspv_node *glspv_make_operation(struct glspv_shader *shader, enum glspv_op op,
                                        const struct glspv_type *type,
                                        struct glspv_node *const *children, size_t count)
{
    struct glspv_node *node = glspv_make_node(shader, GLSPV_NODE_OPERATION, type, children, count);
    node->op = op;
    return node;
}

static struct glspv_node *make_constant(struct glspv_shader *shader, const struct glspv_type *type,
                                        uint64_t bits)
{
    uint32_t count = glspv_count_scalars(type);
    uint64_t *scalars = GLSPV_NEW(shader->ctx, uint64_t, count);
    for (uint32_t i = 0; i < count; i++)
        scalars[i] = bits;
    struct glspv_node *node = glspv_create_node(shader->ctx, GLSPV_NODE_CONSTANT, type, 0);
    node->scalars = scalars;
    return node;
}

struct glspv_node *glspv_make_zero(struct glspv_shader *shader, const struct glspv_type *type)
{
    return make_constant(shader, type, 0);
}

struct glspv_node *glspv_make_float_splat(struct glspv_shader *shader,
                                          const struct glspv_type *type, double value)
{
    return make_constant(shader, type, glspv_encode_float(type->scalar, value));
}

struct glspv_node *glspv_make_float(struct glspv_shader *shader, double value)
{
    return glspv_make_float_splat(shader, glspv_get_scalar_type(GLSPV_FLOAT), value);
}

struct glspv_node *glspv_make_int(struct glspv_shader *shader, int32_t value)
{
    return make_constant(shader, glspv_get_scalar_type(GLSPV_INT), (uint32_t)value);
}

struct glspv_node *glspv_make_uint(struct glspv_shader *shader, uint32_t value)
{
    return make_constant(shader, glspv_get_scalar_type(GLSPV_UINT), value);
}

struct glspv_node *glspv_make_variable_ref(struct glspv_shader *shader,
                                           struct glspv_variable *variable)
{
    struct glspv_node *node =
        glspv_create_node(shader->ctx, GLSPV_NODE_VARIABLE, variable->type, 0);
    node->variable = variable;
    if (!glspv_is_local_storage(variable->qualifiers.storage))
        glspv_get_usage(shader, variable)->used = true;
    return node;
}

struct glspv_node *glspv_make_index(struct glspv_shader *shader, struct glspv_node *base,
                                    struct glspv_node *index)
{
    assert(base->type->element);
    return GLSPV_MAKE_NODE(shader, GLSPV_NODE_INDEX, base->type->element, base, index);
}

struct glspv_node *glspv_make_element_access(struct glspv_shader *shader, struct glspv_node *base,
                                             uint32_t index)
{
    if (base->type->kind != GLSPV_TYPE_STRUCT)
        return glspv_make_index(shader, base, glspv_make_int(shader, (int32_t)index));
    assert(index < base->type->count);
    struct glspv_node *node =
        GLSPV_MAKE_NODE(shader, GLSPV_NODE_MEMBER, base->type->members[index].type, base);
    node->member = index;
    return node;
}

struct glspv_node *glspv_make_component_range(struct glspv_shader *shader, struct glspv_node *base,
                                              uint32_t first, uint32_t count)
{
    assert(count >= 1 && count <= 4);
    if (count == 1)
        return glspv_make_element_access(shader, base, first);
    struct glspv_node *node = GLSPV_MAKE_NODE(
        shader, GLSPV_NODE_SWIZZLE, glspv_get_vector_type(base->type->scalar, count), base);
    for (uint32_t i = 0; i < count; i++)
        node->swizzle[i] = (uint8_t)(first + i);
    return node;
}

struct glspv_node *glspv_make_variable_components(struct glspv_shader *shader,
                                                  struct glspv_variable *vector, uint32_t first,
                                                  uint32_t count)
{
    return glspv_make_component_range(shader, glspv_make_variable_ref(shader, vector), first,
                                      count);
}

static bool is_comparison(enum glspv_op op)
{
    return op == GLSPV_OP_EQUAL || op == GLSPV_OP_NOT_EQUAL || op == GLSPV_OP_LESS ||
           op == GLSPV_OP_GREATER || op == GLSPV_OP_LESS_EQUAL || op == GLSPV_OP_GREATER_EQUAL;
}

struct glspv_node *glspv_make_binary(struct glspv_shader *shader, struct glspv_node *left,
                                     enum glspv_op op, struct glspv_node *right)
{
    const struct glspv_type *type =
        left->type->kind == GLSPV_TYPE_SCALAR ? right->type : left->type;
    if (is_comparison(op))
        type = glspv_get_scalar_type(GLSPV_BOOL);
    return GLSPV_MAKE_OPERATION(shader, op, type, left, right);
}

struct glspv_node *glspv_make_ternary(struct glspv_shader *shader, struct glspv_node *condition,
                                      struct glspv_node *then_branch,
                                      struct glspv_node *else_branch)
{
    return GLSPV_MAKE_NODE(shader, GLSPV_NODE_TERNARY, then_branch->type, condition, then_branch,
                           else_branch);
}

struct glspv_node *glspv_make_bit_test(struct glspv_shader *shader, struct glspv_node *value,
                                       uint32_t bits)
{
    struct glspv_node *masked =
        glspv_make_binary(shader, value, GLSPV_OP_BITWISE_AND, glspv_make_uint(shader, bits));
    return glspv_make_binary(shader, masked, GLSPV_OP_NOT_EQUAL, glspv_make_uint(shader, 0));
}

struct glspv_node *glspv_make_assign(struct glspv_shader *shader, struct glspv_node *target,
                                     struct glspv_node *value)
{
    return GLSPV_MAKE_NODE(shader, GLSPV_NODE_ASSIGN, target->type, target, value);
}

struct glspv_node *glspv_make_call(struct glspv_shader *shader, struct glspv_function *function)
{
    struct glspv_node *node = glspv_create_node(shader->ctx, GLSPV_NODE_CALL, function->result, 0);
    node->function = function;
    return node;
}

struct glspv_node *glspv_make_block(struct glspv_shader *shader, const glspv_node_list *statements)
{
    return glspv_make_node(shader, GLSPV_NODE_BLOCK, glspv_get_void_type(), statements->items,
                           statements->count);
}

struct glspv_node *glspv_make_counted_loop(struct glspv_shader *shader,
                                           struct glspv_variable *counter, uint32_t count,
                                           const glspv_node_list *statements)
{
    struct glspv_node *start = glspv_make_assign(shader, glspv_make_variable_ref(shader, counter),
                                                 glspv_make_int(shader, 0));
    struct glspv_node *test =
        glspv_make_binary(shader, glspv_make_variable_ref(shader, counter), GLSPV_OP_LESS,
                          glspv_make_int(shader, (int32_t)count));
    struct glspv_node *step = glspv_make_assign(shader, glspv_make_variable_ref(shader, counter),
                                                glspv_make_int(shader, 1));
    step->op = GLSPV_OP_ADD;
    struct glspv_node *loop = GLSPV_MAKE_NODE(shader, GLSPV_NODE_LOOP, glspv_get_void_type(), test,
                                              glspv_make_block(shader, statements), step);
    return GLSPV_MAKE_NODE(shader, GLSPV_NODE_BLOCK, glspv_get_void_type(), start, loop);
}

void glspv_add_assign(struct glspv_shader *shader, glspv_node_list *statements,
                      struct glspv_node *target, struct glspv_node *value)
{
    GLSPV_PUSH(shader->ctx, *statements, glspv_make_assign(shader, target, value));
}

struct glspv_variable *glspv_add_temporary(struct glspv_shader *shader, glspv_node_list *statements,
                                           struct glspv_node *value)
{
    struct glspv_variable *temporary =
        glspv_create_variable(shader->unit, "glspv_temporary", value->type, GLSPV_STORAGE_LOCAL);
    glspv_add_assign(shader, statements, glspv_make_variable_ref(shader, temporary), value);
    return temporary;
}

void glspv_move_indices_to_temporaries(struct glspv_shader *shader, glspv_node_list *statements,
                                       struct glspv_node *lvalue)
{
    if (lvalue->kind != GLSPV_NODE_INDEX && lvalue->kind != GLSPV_NODE_MEMBER)
        return;
    glspv_move_indices_to_temporaries(shader, statements, lvalue->operands->base);
    if (lvalue->kind == GLSPV_NODE_INDEX && lvalue->operands->index->kind != GLSPV_NODE_CONSTANT)
        lvalue->operands->index = glspv_make_variable_ref(
            shader, glspv_add_temporary(shader, statements, lvalue->operands->index));
}

struct glspv_node *glspv_make_sequence(struct glspv_shader *shader, glspv_node_list *statements,
                                       struct glspv_node *value)
{
    if (!statements->count)
        return value;
    GLSPV_PUSH(shader->ctx, *statements, value);
    return glspv_make_node(shader, GLSPV_NODE_COMMA, value->type, statements->items,
                           statements->count);
}

struct glspv_variable *glspv_clone_variable(struct glspv_shader *shader,
                                            const struct glspv_variable *variable,
                                            struct glspv_map *locals)
{
    void **slot = glspv_map_get_or_insert(shader->ctx, locals, (uintptr_t)variable, 0);
    if (!*slot) {
        struct glspv_variable *copy = glspv_copy_bytes(shader->ctx, variable, sizeof *variable);
        copy->index = shader->unit->variable_count++;
        *slot = copy;
    }
    return *slot;
}

struct glspv_node *glspv_clone_node(struct glspv_shader *shader, const struct glspv_node *node,
                                    struct glspv_map *locals)
{
    if (!node)
        return nullptr;
    struct glspv_node *copy =
        glspv_create_node(shader->ctx, node->kind, node->type, node->child_count);
    struct glspv_node **children = copy->children;
    *copy = *node;
    copy->children = children;
    for (uint32_t i = 0; i < node->child_count; i++)
        children[i] = glspv_clone_node(shader, node->children[i], locals);
    if (locals && (node->kind == GLSPV_NODE_VARIABLE || node->kind == GLSPV_NODE_DECLARE) &&
        glspv_is_local_storage(node->variable->qualifiers.storage))
        copy->variable = glspv_clone_variable(shader, node->variable, locals);
    return copy;
}

struct glspv_type *glspv_create_block_type(struct glspv_context *ctx, const char *name,
                                           enum glspv_packing packing, struct glspv_member *members,
                                           uint32_t count)
{
    struct glspv_type *type = GLSPV_NEW(ctx, struct glspv_type, 1);
    type->kind = GLSPV_TYPE_STRUCT;
    type->block = true;
    type->name = name;
    type->packing = packing;
    type->members = members;
    type->count = count;
    return type;
}

const struct glspv_type *glspv_copy_array_dimensions(struct glspv_context *ctx,
                                                     const struct glspv_type *array_type,
                                                     const struct glspv_type *element)
{
    if (array_type->kind != GLSPV_TYPE_ARRAY)
        return element;
    struct glspv_type *array = glspv_copy_bytes(ctx, array_type, sizeof *array_type);
    array->element = glspv_copy_array_dimensions(ctx, array_type->element, element);
    array->scalar = element->scalar;
    return array;
}
