// The walk over a shader that replaces its doubles. An expression that needs several steps becomes
// a sequence, which evaluates its operands once and from left to right:
//
//     a.xy += b   ->   (t = b, u = uvec2[](add(a[0], t[0]), add(a[1], t[1])), a[0] = u[0], ..., u)
#include "gl/doubles/doubles.h"

#include <assert.h>

// Appends the words of a constant of `type` that starts at `*scalars`, and advances both cursors.
static void split_scalars(struct glspv_double_pass *pass, const struct glspv_type *type,
                          const uint64_t **scalars, uint64_t **words)
{
    if (!glspv_contains_double(pass, type)) {
        for (uint32_t i = glspv_count_scalars(type); i; i--)
            *(*words)++ = *(*scalars)++;
    } else if (type->kind == GLSPV_TYPE_SCALAR) {
        *(*words)++ = (uint32_t)**scalars;
        *(*words)++ = *(*scalars)++ >> 32;
    } else {
        for (uint32_t i = 0; i < type->count; i++)
            split_scalars(pass, glspv_get_element_type(type, i), scalars, words);
    }
}

static struct glspv_node *lower_constant(struct glspv_double_pass *pass,
                                         const struct glspv_node *node)
{
    struct glspv_node *constant = glspv_create_node(
        pass->ctx, GLSPV_NODE_CONSTANT, glspv_get_double_value_type(pass, node->type), 0);
    uint64_t *words = GLSPV_NEW(pass->ctx, uint64_t, glspv_count_scalars(constant->type));
    const uint64_t *scalars = node->scalars;
    constant->scalars = words;
    constant->loc = node->loc;
    split_scalars(pass, node->type, &scalars, &words);
    return constant;
}

// For a node whose meaning does not depend on the types of its operands.
static struct glspv_node *retype_node(struct glspv_double_pass *pass, struct glspv_node *node)
{
    glspv_rewrite_children(node, glspv_lower_double_node, pass);
    if (glspv_contains_double(pass, node->type))
        node->precision = GLSPV_PRECISION_NONE;
    node->type = glspv_get_double_value_type(pass, node->type);
    return node;
}

static struct glspv_node *lower_node(struct glspv_double_pass *pass, glspv_node_list *statements,
                                     struct glspv_node *node);

// The operand's own steps join `statements`, so that a chain of operators does not deepen the tree.
static struct glspv_double_access evaluate_operand(struct glspv_double_pass *pass,
                                                   glspv_node_list *statements,
                                                   struct glspv_node *node)
{
    const struct glspv_type *type = node->type;
    return glspv_evaluate_once(pass, statements, type, lower_node(pass, statements, node));
}

static struct glspv_node *lower_load(struct glspv_double_pass *pass, glspv_node_list *statements,
                                     struct glspv_node *node)
{
    if (glspv_is_direct_access(pass, node))
        return glspv_lower_access(pass, nullptr, node).node;
    struct glspv_double_access source = glspv_lower_access(pass, statements, node);
    return glspv_load_doubles(pass, statements, &source);
}

static struct glspv_node *lower_assignment(struct glspv_double_pass *pass,
                                           glspv_node_list *statements, struct glspv_node *node)
{
    const struct glspv_type *type = node->operands->target->type;
    if (node->op == GLSPV_OP_NONE && glspv_is_direct_access(pass, node->operands->target))
        return retype_node(pass, node);
    struct glspv_double_access target =
        glspv_lower_access(pass, statements, node->operands->target);
    struct glspv_double_access value = evaluate_operand(pass, statements, node->operands->value);
    struct glspv_double_access old_value = value;
    if (node->op != GLSPV_OP_NONE) {
        old_value = glspv_evaluate_once(pass, statements, type,
                                        glspv_load_doubles(pass, statements, &target));
        struct glspv_double_access operands[] = {old_value, value};
        value = glspv_evaluate_once(pass, statements, type,
                                    glspv_apply_double_operation(pass, statements, node, operands));
    }
    glspv_copy_doubles(pass, statements, &target, &value);
    return node->flags & GLSPV_NODE_POSTFIX ? old_value.node : value.node;
}

// Whether argument `index` is written, but can't be passed as a lowered l-value.
static bool needs_temporary(struct glspv_double_pass *pass, const struct glspv_node *call,
                            uint32_t index)
{
    const struct glspv_node *argument = call->children[index];
    if (!glspv_writes_operand(call, index) || !glspv_contains_double(pass, argument->type))
        return false;
    const struct glspv_type *parameter_type = call->function->parameters[index]->type;
    return !glspv_is_direct_access(pass, argument) ||
           (glspv_is_numeric(argument->type) && argument->type != parameter_type);
}

// f(v.xy)   ->   (t = v.xy, result = f(t), v.xy = t, result)
static struct glspv_node *lower_call(struct glspv_double_pass *pass, glspv_node_list *statements,
                                     struct glspv_node *call)
{
    uint32_t count = call->child_count, first_temporary = 0;
    while (first_temporary < count && !needs_temporary(pass, call, first_temporary))
        first_temporary++;
    if (first_temporary == count)
        return retype_node(pass, call);

    struct glspv_shader *shader = pass->shader;
    glspv_node_list stores = {};
    for (uint32_t i = 0; i < count; i++) {
        const struct glspv_variable *parameter = call->function->parameters[i];
        struct glspv_node **argument = &call->children[i];
        if (glspv_type_contains_opaque(parameter->type)) {
            *argument = glspv_lower_access(pass, statements, *argument).node;
        } else if (!glspv_writes_operand(call, i)) {
            *argument = evaluate_operand(pass, statements, *argument).node;
        } else {
            struct glspv_double_access target = glspv_lower_access(pass, statements, *argument);
            struct glspv_variable *temporary = glspv_create_variable(
                shader->unit, "glspv_argument", glspv_get_double_value_type(pass, parameter->type),
                GLSPV_STORAGE_LOCAL);
            *argument = glspv_make_variable_ref(shader, temporary);
            struct glspv_double_access copy = {.type = parameter->type, .node = *argument};
            if (parameter->qualifiers.flags & GLSPV_IN)
                glspv_store_converted(pass, statements, &copy, &target);
            glspv_store_converted(pass, &stores, &target, &copy);
        }
    }
    call->type = glspv_get_double_value_type(pass, call->type);
    call->precision = GLSPV_PRECISION_NONE;
    if (call->type == glspv_get_void_type()) {
        GLSPV_PUSH(pass->ctx, *statements, call);
        return glspv_make_block(shader, &stores);
    }
    struct glspv_node *result = glspv_evaluate_once(pass, statements, call->type, call).node;
    GLSPV_FOR_EACH (store, stores)
        GLSPV_PUSH(pass->ctx, *statements, store);
    return result;
}

static bool has_double_operand_or_result(struct glspv_double_pass *pass,
                                         const struct glspv_node *node)
{
    for (uint32_t i = 0; i < node->child_count; i++)
        if (glspv_contains_double(pass, node->children[i]->type))
            return true;
    return glspv_contains_double(pass, node->type);
}

// A constructor of a numeric type, or an operation.
static struct glspv_node *lower_computation(struct glspv_double_pass *pass,
                                            glspv_node_list *statements, struct glspv_node *node)
{
    struct glspv_double_access *operands =
        GLSPV_NEW(pass->ctx, struct glspv_double_access, node->child_count);
    for (uint32_t i = 0; i < node->child_count; i++)
        operands[i] = glspv_writes_operand(node, i)
                          ? glspv_lower_access(pass, statements, node->children[i])
                          : evaluate_operand(pass, statements, node->children[i]);
    if (node->kind == GLSPV_NODE_CONSTRUCT)
        return glspv_construct_doubles(pass, statements, node->type, operands, node->child_count);
    return glspv_apply_double_operation(pass, statements, node, operands);
}

static struct glspv_node *lower_node(struct glspv_double_pass *pass, glspv_node_list *statements,
                                     struct glspv_node *node)
{
    switch (node->kind) {
    case GLSPV_NODE_CONSTANT:
        return glspv_contains_double(pass, node->type) ? lower_constant(pass, node) : node;
    case GLSPV_NODE_VARIABLE:
    case GLSPV_NODE_MEMBER:
    case GLSPV_NODE_INDEX:
    case GLSPV_NODE_SWIZZLE:
        return lower_load(pass, statements, node);
    case GLSPV_NODE_ASSIGN:
        if (glspv_contains_double(pass, node->operands->target->type))
            return lower_assignment(pass, statements, node);
        break;
    case GLSPV_NODE_CALL:
        return lower_call(pass, statements, node);
    case GLSPV_NODE_CONSTRUCT:
        if (glspv_is_numeric(node->type) && has_double_operand_or_result(pass, node))
            return lower_computation(pass, statements, node);
        break;
    case GLSPV_NODE_OPERATION:
        if (node->op == GLSPV_OP_ARRAY_LENGTH) {
            node->operands->operand =
                glspv_lower_access(pass, nullptr, node->operands->operand).node;
            return node;
        }
        if (node->op != GLSPV_OP_NONUNIFORM && has_double_operand_or_result(pass, node))
            return lower_computation(pass, statements, node);
        break;
    case GLSPV_NODE_DECLARE:
        glspv_lower_variable_type(pass, node->variable);
        break;
    default:
        break;
    }
    return retype_node(pass, node);
}

struct glspv_node *glspv_lower_double_node(void *pass, struct glspv_node *node)
{
    glspv_node_list statements = {};
    struct glspv_node *value = lower_node(pass, &statements, node);
    value = glspv_make_sequence(((struct glspv_double_pass *)pass)->shader, &statements, value);
    value->loc = node->loc;
    return value;
}

static void lower_declarations(struct glspv_double_pass *pass)
{
    GLSPV_FOR_EACH (variable, pass->shader->unit->globals)
        glspv_lower_variable_type(pass, variable);
    GLSPV_FOR_EACH (function, pass->shader->functions) {
        for (uint32_t i = 0; i < function->parameter_count; i++)
            glspv_lower_variable_type(pass, function->parameters[i]);
        if (glspv_contains_double(pass, function->result))
            function->precision = GLSPV_PRECISION_NONE;
        function->result = glspv_get_double_value_type(pass, function->result);
    }
    GLSPV_FOR_EACH (variable, pass->variables) {
        if (variable->initializer)
            variable->initializer = glspv_lower_double_node(pass, variable->initializer);
        variable->type = glspv_lower_variable_type(pass, variable);
        variable->qualifiers.precision = GLSPV_PRECISION_NONE;
    }
}

void glspv_gl_emulate_doubles(struct glspv_program *program, glspv_library_parser *parse)
{
    if (glspv_is_feature_supported(program->ctx, "shaderFloat64"))
        return;
    glspv_split_shared_locations(program);
    struct glspv_double_library library = {.parse = parse};
    for (uint32_t i = 0; i < program->shader_count; i++) {
        struct glspv_double_pass pass = {
            .ctx = program->ctx, .shader = program->shaders[i], .library = &library};
        glspv_rewrite_shader(pass.shader, glspv_lower_double_node, &pass);
        lower_declarations(&pass);
    }
}
