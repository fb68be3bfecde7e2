// GL_EXT_buffer_reference2's arithmetic, which is done on the address:
//
//     r + n   ->   R(uint64_t(r) + uint64_t(n) * size)
#include "frontend/sema/extensions/extensions.h"
#include "tree/layout.h"

static bool is_reference(const struct glspv_node *node)
{
    return node->type->kind == GLSPV_TYPE_REFERENCE;
}

// Returns the block's size, rounded up to the reference's alignment, or 0 after an error.
static int64_t get_reference_stride(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                    const struct glspv_type *reference)
{
    const struct glspv_type *block = reference->element;
    if (!glspv_require_feature(sema, loc_token, GLSPV_REFERENCE_ARITHMETIC))
        return 0;
    if (!block->count || glspv_get_type_contents(block) & GLSPV_HAS_UNSIZED_ARRAY) {
        glspv_report_error(sema, loc_token, "'%s' has no size: %s", block->name,
                           block->count ? "it contains an unsized array" : "it isn't defined yet");
        return 0;
    }
    void **slot = glspv_map_get_or_insert(sema->ctx, &sema->declarations.reference_strides,
                                          (uintptr_t)reference, 0);
    if (*slot)
        return *(const int64_t *)*slot;
    struct glspv_layout layout = {.packing = block->packing};
    uint64_t *offsets = GLSPV_NEW(sema->ctx, uint64_t, block->count), size = 0;
    glspv_compute_member_offsets(block, layout, offsets);
    for (uint32_t i = 0; i < block->count; i++) {
        uint64_t end = offsets[i] + glspv_compute_extent(block->members[i].type,
                                                         glspv_get_member_layout(block, i, layout))
                                        .size;
        size = end > size ? end : size;
    }
    size = (size + reference->alignment - 1) / reference->alignment * reference->alignment;
    *slot = glspv_copy_bytes(sema->ctx, &size, sizeof size);
    return (int64_t)size;
}

static struct glspv_node *cast_to_scalar(struct glspv_sema *sema,
                                         const struct glspv_token *loc_token,
                                         enum glspv_scalar scalar, struct glspv_node *value)
{
    if (is_reference(value))
        value = glspv_build_cast(sema, loc_token, glspv_get_scalar_type(GLSPV_UINT64), value);
    return glspv_build_cast(sema, loc_token, glspv_get_scalar_type(scalar), value);
}

static struct glspv_node *build_address_operation(struct glspv_sema *sema,
                                                  const struct glspv_token *loc_token,
                                                  enum glspv_op op, struct glspv_node *left,
                                                  struct glspv_node *right)
{
    struct glspv_node *node =
        glspv_build_operation(sema, loc_token, op, left->type, GLSPV_NODES(left, right));
    node->precision = GLSPV_PRECISION_NONE;
    return glspv_fold_node(sema, loc_token, node);
}

static struct glspv_node *convert_to_bytes(struct glspv_sema *sema,
                                           const struct glspv_token *loc_token,
                                           struct glspv_node *operand, int64_t size)
{
    if (is_reference(operand))
        return cast_to_scalar(sema, loc_token, GLSPV_UINT64, operand);
    return build_address_operation(
        sema, loc_token, GLSPV_OP_MULTIPLY, cast_to_scalar(sema, loc_token, GLSPV_UINT64, operand),
        glspv_build_integer_constant(sema, loc_token, GLSPV_UINT64, size));
}

struct glspv_node *glspv_build_reference_arithmetic(struct glspv_sema *sema,
                                                    const struct glspv_token *loc_token,
                                                    enum glspv_op op, struct glspv_node *left,
                                                    struct glspv_node *right)
{
    bool adds = op == GLSPV_OP_ADD, subtracts = op == GLSPV_OP_SUBTRACT;
    bool is_difference = subtracts && is_reference(left) && left->type == right->type;
    bool is_offset =
        ((adds || subtracts) && is_reference(left) && glspv_is_integer_scalar_type(right->type)) ||
        (adds && glspv_is_integer_scalar_type(left->type) && is_reference(right));
    if (!is_difference && !is_offset)
        return nullptr;
    const struct glspv_type *reference = is_reference(left) ? left->type : right->type;
    int64_t size = get_reference_stride(sema, loc_token, reference);
    if (!size)
        return glspv_build_error_node(sema);
    struct glspv_node *left_bytes = convert_to_bytes(sema, loc_token, left, size);
    struct glspv_node *right_bytes = convert_to_bytes(sema, loc_token, right, size);
    struct glspv_node *result =
        build_address_operation(sema, loc_token, op, left_bytes, right_bytes);
    if (is_offset)
        return glspv_build_cast(sema, loc_token, reference, result);
    return build_address_operation(
        sema, loc_token, GLSPV_OP_DIVIDE, cast_to_scalar(sema, loc_token, GLSPV_INT64, result),
        glspv_build_integer_constant(sema, loc_token, GLSPV_INT64, size));
}

struct glspv_node *glspv_build_reference_assignment(struct glspv_sema *sema,
                                                    const struct glspv_token *loc_token,
                                                    enum glspv_op op, struct glspv_node *target,
                                                    struct glspv_node *value)
{
    if (!is_reference(target) || !glspv_is_integer_scalar_type(value->type) ||
        (op != GLSPV_OP_ADD && op != GLSPV_OP_SUBTRACT))
        return nullptr;
    glspv_node_list steps = {};
    glspv_hoist_lvalue_operands(sema, loc_token, target, &steps);
    value = glspv_build_reference_arithmetic(sema, loc_token, op,
                                             glspv_clone_expression(sema, target), value);
    if (glspv_is_error_node(value))
        return value;
    struct glspv_node *store = glspv_build_store(sema, loc_token, target, value);
    GLSPV_PUSH(sema->ctx, steps, store);
    return steps.count > 1 ? glspv_build_node(sema, loc_token, GLSPV_NODE_COMMA, target->type,
                                              steps.items, steps.count)
                           : store;
}
