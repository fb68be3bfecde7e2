// imageAtomicIncWrap() and imageAtomicDecWrap() of GL_EXT_shader_image_load_store, which SPIR-V
// lacks:
//
//     old = 0;
//     do { expected = old; old = imageAtomicCompSwap(image, P, expected, next); } while (old !=
//     expected);
//
// The value cycles through 0..wrap, as on drivers and in piglit. The extension's text has
// 0..wrap-1.
#include "gl/passes.h"

#define USE(variable) glspv_make_variable_ref(shader, variable)

//     increment: old >= wrap ? 0 : old + 1
//     decrement: min(old - 1, wrap), which is `wrap` for 0
static struct glspv_node *make_next_value(struct glspv_shader *shader, enum glspv_op op,
                                          struct glspv_variable *old, struct glspv_variable *wrap)
{
    bool increments = op == GLSPV_OP_ATOMIC_INCREMENT;
    struct glspv_node *next =
        glspv_make_binary(shader, USE(old), increments ? GLSPV_OP_ADD : GLSPV_OP_SUBTRACT,
                          glspv_make_uint(shader, 1));
    if (!increments)
        return glspv_make_binary(shader, next, GLSPV_OP_MIN, USE(wrap));
    return glspv_make_ternary(
        shader, glspv_make_binary(shader, USE(old), GLSPV_OP_GREATER_EQUAL, USE(wrap)),
        glspv_make_uint(shader, 0), next);
}

// An atomic operation of a helper invocation has an undefined result, which might never match.
static struct glspv_node *make_retry_condition(struct glspv_shader *shader,
                                               struct glspv_variable *old,
                                               struct glspv_variable *expected)
{
    struct glspv_node *differs =
        glspv_make_binary(shader, USE(old), GLSPV_OP_NOT_EQUAL, USE(expected));
    if (shader->stage != GLSPV_STAGE_FRAGMENT)
        return differs;
    struct glspv_node *is_helper = glspv_use_builtin_input(
        shader, "gl_HelperInvocation", GLSPV_BUILTIN_HELPER_INVOCATION, GLSPV_BOOL);
    return glspv_make_ternary(shader, is_helper, glspv_make_zero(shader, differs->type), differs);
}

struct glspv_node *glspv_lower_wrapping_atomic(struct glspv_shader *shader, struct glspv_node *call)
{
    glspv_node_list statements = {}, body = {}, operands = {};
    glspv_move_indices_to_temporaries(shader, &statements, call->children[0]);
    GLSPV_PUSH(shader->ctx, operands, call->children[0]);
    for (uint32_t i = 1; i + 1 < call->child_count; i++) { // the coordinate and the sample
        struct glspv_variable *argument =
            glspv_add_temporary(shader, &statements, call->children[i]);
        GLSPV_PUSH(shader->ctx, operands, USE(argument));
    }
    struct glspv_variable *wrap =
        glspv_add_temporary(shader, &statements, call->children[call->child_count - 1]);
    struct glspv_variable *old =
        glspv_add_temporary(shader, &statements, glspv_make_uint(shader, 0));
    struct glspv_variable *expected = glspv_add_temporary(shader, &body, USE(old));
    GLSPV_PUSH(shader->ctx, operands, USE(expected));
    GLSPV_PUSH(shader->ctx, operands, make_next_value(shader, call->op, expected, wrap));
    struct glspv_node *swap = glspv_make_operation(shader, GLSPV_OP_ATOMIC_COMPARE_SWAP, call->type,
                                                   operands.items, operands.count);
    swap->loc = call->loc;
    glspv_add_assign(shader, &body, USE(old), swap);

    struct glspv_node *loop = GLSPV_MAKE_NODE(shader, GLSPV_NODE_LOOP, glspv_get_void_type(),
                                              make_retry_condition(shader, old, expected),
                                              glspv_make_block(shader, &body), nullptr);
    loop->flags = GLSPV_NODE_DO_WHILE;
    loop->loc = call->loc;
    GLSPV_PUSH(shader->ctx, statements, loop);
    return glspv_make_sequence(shader, &statements, USE(old));
}
