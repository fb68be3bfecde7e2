// Atomic operations on memory, images and counters. Their arguments are
//
//     target, [P, [sample]], [compare], [data], [scope, storage, semantics, [storage, semantics]]
#include "translator/code/code.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

static bool is_min_or_max(enum glspv_op op)
{
    return op == GLSPV_OP_ATOMIC_MIN || op == GLSPV_OP_ATOMIC_MAX;
}

// Returns whether `op` reads the target, combines it with a `data` argument, and writes the result.
static bool is_read_modify_write(enum glspv_op op)
{
    return op != GLSPV_OP_ATOMIC_LOAD && op != GLSPV_OP_ATOMIC_STORE &&
           op != GLSPV_OP_ATOMIC_INCREMENT && op != GLSPV_OP_ATOMIC_DECREMENT;
}

static void require_float_atomics(struct glspv_translator *translator, enum glspv_op op,
                                  enum glspv_scalar scalar)
{
    static const uint16_t capabilities[][3] = {
        {SpvCapabilityAtomicFloat16AddEXT, SpvCapabilityAtomicFloat32AddEXT,
         SpvCapabilityAtomicFloat64AddEXT},
        {SpvCapabilityAtomicFloat16MinMaxEXT, SpvCapabilityAtomicFloat32MinMaxEXT,
         SpvCapabilityAtomicFloat64MinMaxEXT},
    };
    if (op == GLSPV_OP_ATOMIC_ADD) // the instruction's extension, for any width
        glspv_require_spirv_extension(translator->builder, "SPV_EXT_shader_atomic_float_add");
    if (op == GLSPV_OP_ATOMIC_ADD || is_min_or_max(op))
        glspv_require_capability(
            translator->builder,
            capabilities[op != GLSPV_OP_ATOMIC_ADD][scalar == GLSPV_FLOAT16 ? 0
                                                    : scalar == GLSPV_FLOAT ? 1
                                                                            : 2]);
}

// Vulkan has a feature for each kind of memory, width and group of operations.
static void require_atomic_support(struct glspv_translator *translator, enum glspv_op op,
                                   const struct glspv_lvalue *target, enum glspv_scalar scalar)
{
    const char *memory = target->type->kind == GLSPV_TYPE_IMAGE ? "Image"
                         : glspv_is_buffer_lvalue(target)       ? "Buffer"
                                                                : "Shared";
    const char *group = op == GLSPV_OP_ATOMIC_ADD ? "Add" : is_min_or_max(op) ? "MinMax" : "s";
    if (glspv_is_float(scalar)) {
        require_float_atomics(translator, op, scalar);
        glspv_require_vulkan_feature(
            translator, glspv_format_string(translator->ctx, "shader%sFloat%uAtomic%s", memory,
                                            glspv_get_scalar_bit_width(scalar), group));
    } else if (glspv_get_scalar_bit_width(scalar) == 64) {
        glspv_require_capability(translator->builder, SpvCapabilityInt64Atomics);
        glspv_require_vulkan_feature(
            translator, glspv_format_string(translator->ctx, "shader%sInt64Atomics", memory));
    }
    if (target->type->kind == GLSPV_TYPE_ATOMIC_COUNTER && is_read_modify_write(op))
        glspv_require_capability(translator->builder, SpvCapabilityAtomicStorageOps);
}

static void require_half_vectors(struct glspv_translator *translator, enum glspv_op op)
{
    glspv_require_capability(translator->builder, SpvCapabilityAtomicFloat16VectorNV);
    if (op == GLSPV_OP_ATOMIC_ADD) // the instruction's own extension
        glspv_require_spirv_extension(translator->builder, "SPV_EXT_shader_atomic_float_add");
}

static glspv_id emit_texel_pointer(struct glspv_translator *translator,
                                   const struct glspv_node *node, const struct glspv_lvalue *image,
                                   uint32_t *next)
{
    struct glspv_builder *builder = translator->builder;
    if (!image->type->image.format)
        glspv_raise_error(translator->ctx, &node->loc,
                          "an atomic operation on '%s' requires an image with a format qualifier",
                          glspv_get_type_name(translator->ctx, image->type));
    glspv_id coordinate = glspv_translate_expression(translator, node->children[(*next)++]);
    glspv_id sample = image->type->image.multisampled
                          ? glspv_translate_expression(translator, node->children[(*next)++])
                          : glspv_intern_uint(builder, 0);
    struct glspv_operands operands =
        GLSPV_OPS(glspv_emit_lvalue_pointer(translator, *image), coordinate, sample);
    glspv_id type = glspv_intern_pointer_type(
        builder, SpvStorageClassImage,
        node->type->kind == GLSPV_TYPE_VECTOR
            ? glspv_get_logical_type(translator, node->type)
            : glspv_get_numeric_type_id(translator, image->type->scalar, 1));
    glspv_id (*emit)(struct glspv_builder *, uint32_t, glspv_id, struct glspv_operands) =
        image->flags & GLSPV_NONUNIFORM ? glspv_emit_nonuniform : glspv_emit_pure;
    if (!image->heap)
        return emit(builder, SpvOpImageTexelPointer, type, operands);
    return emit(builder, SpvOpUntypedImageTexelPointerEXT,
                glspv_get_untyped_pointer_type(translator, SpvStorageClassImage),
                GLSPV_OPS(image->stored_type, operands.items[0], coordinate, sample));
}

// Without scope and semantics arguments, an atomic has relaxed semantics and device scope.
static void push_ordering(struct glspv_translator *translator, const struct glspv_node *node,
                          uint32_t next, uint32_t flags, struct glspv_operands *operands)
{
    bool has_ordering_arguments = next < node->child_count;
    uint32_t relaxed =
        translator->memory_model && flags & GLSPV_VOLATILE ? SpvMemorySemanticsVolatileMask : 0;
    glspv_id scope = has_ordering_arguments
                         ? glspv_translate_scope_argument(translator, node->children[next])
                         : glspv_get_device_scope(translator);
    glspv_push_operand(translator->builder, operands, scope);
    for (uint32_t i = 0; i < (node->op == GLSPV_OP_ATOMIC_COMPARE_SWAP ? 2U : 1U); i++)
        glspv_push_operand(translator->builder, operands,
                           has_ordering_arguments
                               ? glspv_translate_semantics_arguments(
                                     translator, scope, node->children + next + 1 + 2 * i)
                               : glspv_intern_uint(translator->builder, relaxed));
}

static bool has_data_operand(enum glspv_op op)
{
    return is_read_modify_write(op) || op == GLSPV_OP_ATOMIC_STORE;
}

uint32_t glspv_count_atomic_operands(const struct glspv_node *node)
{
    const struct glspv_type *target = node->operands->target->type;
    uint32_t coordinate_count =
        target->kind == GLSPV_TYPE_IMAGE ? 1 + target->image.multisampled : 0;
    return 1 + coordinate_count + (node->op == GLSPV_OP_ATOMIC_COMPARE_SWAP) +
           has_data_operand(node->op);
}

glspv_id glspv_translate_atomic(struct glspv_translator *translator, const struct glspv_node *node)
{
    struct glspv_builder *builder = translator->builder;
    enum glspv_op op = node->op;
    uint32_t next = 1;
    struct glspv_lvalue target = glspv_translate_lvalue(translator, node->operands->target);
    bool is_image = target.type->kind == GLSPV_TYPE_IMAGE;
    bool is_counter = target.type->kind == GLSPV_TYPE_ATOMIC_COUNTER;
    enum glspv_scalar scalar = is_counter ? GLSPV_UINT : target.type->scalar;
    if (node->type->kind == GLSPV_TYPE_VECTOR)
        require_half_vectors(translator, op);
    else
        require_atomic_support(translator, op, &target, scalar);

    struct glspv_operands operands =
        GLSPV_OPS(is_image ? emit_texel_pointer(translator, node, &target, &next)
                           : glspv_emit_lvalue_pointer(translator, target));
    glspv_id compare = op == GLSPV_OP_ATOMIC_COMPARE_SWAP
                           ? glspv_translate_expression(translator, node->children[next++])
                           : 0;
    glspv_id data =
        has_data_operand(op) ? glspv_translate_expression(translator, node->children[next++]) : 0;
    push_ordering(translator, node, next, target.flags, &operands);
    if (data)
        glspv_push_operand(builder, &operands, data);
    if (compare)
        glspv_push_operand(builder, &operands, compare);

    builder->state.relaxed_precision = false;
    glspv_id type = glspv_get_logical_type(translator, node->type);
    bool writes_external_memory =
        op != GLSPV_OP_ATOMIC_LOAD && (is_image || is_counter || glspv_is_buffer_lvalue(&target));
    glspv_id guard = writes_external_memory ? glspv_get_write_guard(translator) : 0;
    glspv_begin_guard(builder, guard);
    glspv_id old = glspv_end_guard(builder, guard,
                                   glspv_emit_operation(translator, op, scalar, type, operands));
    if (op != GLSPV_OP_ATOMIC_DECREMENT)
        return old;
    return glspv_emit_pure(builder, SpvOpISub, type, GLSPV_OPS(old, glspv_intern_uint(builder, 1)));
}
