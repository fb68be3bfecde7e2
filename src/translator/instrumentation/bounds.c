// Checks of indices and buffer references.
#include "translator/instrumentation/hooks.h"
#include "translator/instrumentation/internal.h"
#include "translator/memory/memory.h"
#include "translator/types/types.h"

// The comparison is unsigned, so a negative `value` is out of bounds.
static glspv_id emit_is_out_of_bounds(struct glspv_translator *translator, glspv_id value,
                                      glspv_id bound)
{
    return glspv_emit_any(translator,
                          glspv_emit_predicate(translator, SpvOpUGreaterThanEqual, value, bound));
}

// `bool emit_range_check_body(uint site, T value, U bound)`, for the check kind in `variant`.
static glspv_id emit_range_check_body(struct glspv_translator *translator,
                                      const struct glspv_helper_function *helper)
{
    glspv_id failed =
        emit_is_out_of_bounds(translator, helper->parameters.items[1], helper->parameters.items[2]);
    glspv_record_failure_if(translator, helper, helper->variant, failed);
    return glspv_emit_arithmetic(translator, SpvOpLogicalNot, failed, 0);
}

glspv_id glspv_emit_range_check(struct glspv_translator *translator, enum glspv_check kind,
                                const char *message, glspv_id value, glspv_id bound)
{
    if (!glspv_is_check_enabled(translator, kind))
        return glspv_emit_arithmetic(translator, SpvOpLogicalNot,
                                     emit_is_out_of_bounds(translator, value, bound), 0);
    struct glspv_helper_function check = {
        .name = "glspv_within", .body = emit_range_check_body, .variant = kind};
    return glspv_call_check_helper(translator, check, glspv_intern_bool_type(translator->builder),
                                   kind, message, GLSPV_OPS(value, bound));
}

static bool is_runtime_array(const struct glspv_translator *translator,
                             const struct glspv_lvalue *lvalue)
{
    return glspv_get_instruction(translator->builder, lvalue->stored_type)->op ==
           SpvOpTypeRuntimeArray;
}

// Returns the number of elements of `lvalue`, or 0 if the shader cannot query it.
static glspv_id get_element_count(struct glspv_translator *translator,
                                  const struct glspv_lvalue *lvalue)
{
    const struct glspv_type *type = lvalue->type;
    if (type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX)
        return glspv_emit_cooperative_length(translator, type);
    if (type->kind == GLSPV_TYPE_LONG_VECTOR)
        return glspv_get_operand(translator->builder, lvalue->stored_type, 1);
    if (type->kind != GLSPV_TYPE_ARRAY)
        return glspv_intern_uint(translator->builder,
                                 lvalue->swizzle_count ? lvalue->swizzle_count : type->count);
    if (!is_runtime_array(translator, lvalue))
        return glspv_emit_array_length(translator, lvalue);
    // SPIR-V can query a length only in a storage buffer, not in a uniform buffer or a heap.
    if (!lvalue->path || lvalue->constant ||
        lvalue->storage == SpvStorageClassPhysicalStorageBuffer ||
        glspv_get_instruction(translator->builder, lvalue->stored_type)->array_stride == 0)
        return 0;
    glspv_begin_guard(translator->builder, lvalue->guard);
    return glspv_end_guard(translator->builder, lvalue->guard,
                           glspv_emit_array_length(translator, lvalue));
}

// A tessellation control shader must index its outputs by gl_InvocationID itself, which is always
// in range.
static bool is_statically_in_bounds(struct glspv_translator *translator,
                                    const struct glspv_node *node, glspv_id index, glspv_id count)
{
    const struct glspv_variable *base = glspv_get_root_variable(node);
    if (base && node->operands->base->kind == GLSPV_NODE_VARIABLE &&
        translator->unit->stage == GLSPV_STAGE_TESS_CONTROL &&
        glspv_is_arrayed_io(translator->unit->stage, &base->qualifiers) &&
        node->operands->index->kind == GLSPV_NODE_VARIABLE &&
        node->operands->index->variable->qualifiers.builtin == GLSPV_BUILTIN_INVOCATION_ID)
        return true;
    uint64_t known_index = 0, known_count = 0;
    return glspv_get_constant_bits(translator->builder, index, &known_index) &&
           glspv_get_constant_bits(translator->builder, count, &known_count) &&
           known_index < known_count;
}

static glspv_id clamp_index(struct glspv_translator *translator, glspv_id index, glspv_id count)
{
    struct glspv_builder *builder = translator->builder;
    glspv_id type = glspv_get_type_id(builder, index);
    if (glspv_is_signed(glspv_get_value_scalar_type(translator, index)))
        index = glspv_emit_glsl_std(builder, GLSLstd450SMax, type,
                                    GLSPV_OPS(index, glspv_intern_zero(builder, type)));
    glspv_id last = glspv_emit_pure(builder, SpvOpISub, type,
                                    GLSPV_OPS(count, glspv_intern_constant(builder, type, 1)));
    return glspv_emit_glsl_std(builder, GLSLstd450UMin, type, GLSPV_OPS(index, last));
}

// Returns the guard that the check of `*index` adds.
static glspv_id check_index(struct glspv_translator *translator, const struct glspv_lvalue *lvalue,
                            const struct glspv_node *node, glspv_id *index)
{
    enum glspv_robust robust = translator->checks->options.robust;
    enum glspv_check kind =
        glspv_lvalue_contains_descriptors(lvalue) ? GLSPV_CHECK_DESCRIPTORS : GLSPV_CHECK_BOUNDS;
    bool checked = glspv_is_check_enabled(translator, kind);
    glspv_id count = checked || robust ? get_element_count(translator, lvalue) : 0;
    if (!count && robust && !glspv_indexes_heap(translator, node))
        glspv_warn_unguarded(translator, &node->loc, "an index into the unsized array",
                             glspv_describe_expression(translator, node->operands->base));
    if (!count || is_statically_in_bounds(translator, node, *index, count))
        return 0;
    if (glspv_get_scalar_bit_width(glspv_get_value_scalar_type(translator, *index)) == 64)
        count = glspv_emit_conversion(translator, count,
                                      glspv_get_value_scalar_type(translator, count), GLSPV_UINT64);
    else if (glspv_get_scalar_bit_width(glspv_get_value_scalar_type(translator, count)) !=
             32) // a specialized length
        count = glspv_emit_conversion(translator, count,
                                      glspv_get_value_scalar_type(translator, count), GLSPV_UINT);
    if (!checked && robust == GLSPV_ROBUST_CLAMP) {
        *index = clamp_index(translator, *index, count);
        glspv_id none =
            glspv_intern_zero(translator->builder, glspv_get_type_id(translator->builder, count));
        return is_runtime_array(translator, lvalue)
                   ? glspv_emit_predicate(translator, SpvOpINotEqual, count, none)
                   : 0;
    }
    const char *message =
        glspv_format_string(translator->ctx, "index %%d is out of bounds for '%s' (length %%d)",
                            glspv_describe_expression(translator, node->operands->base));
    // In `buffers[i].data[j]`, if the check of `i` failed there is no length to compare `j` with,
    // so only `i` is reported.
    glspv_id outer = is_runtime_array(translator, lvalue) ? lvalue->guard : 0;
    glspv_begin_guard(translator->builder, outer);
    glspv_id in_bounds =
        glspv_end_guard(translator->builder, outer,
                        glspv_emit_range_check(translator, kind, message, *index, count));
    *index = glspv_emit_zero_if(
        translator, glspv_emit_arithmetic(translator, SpvOpLogicalNot, in_bounds, 0), *index);
    return in_bounds;
}

glspv_id glspv_instrument_index(struct glspv_translator *translator,
                                const struct glspv_lvalue *lvalue, const struct glspv_node *node,
                                glspv_id *index)
{
    struct glspv_emit_state site = translator->builder->state;
    translator->builder->state = (struct glspv_emit_state){
        .loc = node->loc.file ? &node->loc : site.loc, .scope = site.scope};
    glspv_id guard = check_index(translator, lvalue, node, index);
    if (glspv_indexes_heap(translator, node))
        guard = glspv_check_heap_slot(translator, node, guard, index);
    translator->builder->state = site;
    return glspv_combine_guards(translator, lvalue->guard, guard);
}

static glspv_id is_null(struct glspv_translator *translator, glspv_id address)
{
    glspv_id null =
        glspv_intern_zero(translator->builder, glspv_get_type_id(translator->builder, address));
    return glspv_emit_arithmetic(
        translator, SpvOpLogicalNot,
        glspv_emit_any(translator, glspv_emit_predicate(translator, SpvOpINotEqual, address, null)),
        0);
}

// `bool valid(uint site, uint high, uint low, uint alignment)`
static glspv_id emit_address_check_body(struct glspv_translator *translator,
                                        const struct glspv_helper_function *helper)
{
    const glspv_operand *parameters = helper->parameters.items;
    glspv_id null = is_null(translator, glspv_emit_arithmetic(translator, SpvOpBitwiseOr,
                                                              parameters[1], parameters[2]));
    glspv_id misalignment =
        glspv_emit_arithmetic(translator, SpvOpUMod, parameters[2], parameters[3]);
    glspv_id misaligned = glspv_emit_predicate(translator, SpvOpINotEqual, misalignment,
                                               glspv_intern_uint(translator->builder, 0));
    glspv_id failed = glspv_emit_arithmetic(translator, SpvOpLogicalOr, null, misaligned);
    glspv_record_failure_if(translator, helper, GLSPV_CHECK_BOUNDS, failed);
    return glspv_emit_arithmetic(translator, SpvOpLogicalNot, failed, 0);
}

static glspv_id check_address(struct glspv_translator *translator,
                              const struct glspv_type *reference, glspv_id pointer)
{
    enum { DEFAULT_ALIGNMENT = 16 }; // GL_EXT_buffer_reference
    struct glspv_builder *builder = translator->builder;
    glspv_id address =
        glspv_emit_pure(builder, SpvOpBitcast, glspv_get_numeric_type_id(translator, GLSPV_UINT, 2),
                        GLSPV_OPS(pointer));
    if (!glspv_is_check_enabled(translator, GLSPV_CHECK_BOUNDS))
        return glspv_emit_arithmetic(translator, SpvOpLogicalNot, is_null(translator, address), 0);
    glspv_id high = glspv_emit_extract(builder, address, 1);
    glspv_id low = glspv_emit_extract(builder, address, 0);
    glspv_id alignment =
        glspv_intern_uint(builder, reference->alignment ? reference->alignment : DEFAULT_ALIGNMENT);
    const char *message = glspv_format_string(
        translator->ctx, "reference 0x%%08x%%08x to '%s' is null or not aligned to %%d bytes",
        reference->element->name);
    struct glspv_helper_function check = {.name = "glspv_valid_address",
                                          .body = emit_address_check_body};
    return glspv_call_check_helper(translator, check, glspv_intern_bool_type(builder),
                                   GLSPV_CHECK_BOUNDS, message, GLSPV_OPS(high, low, alignment));
}

glspv_id glspv_instrument_dereference(struct glspv_translator *translator,
                                      const struct glspv_lvalue *reference, glspv_id pointer)
{
    if (!glspv_is_check_enabled(translator, GLSPV_CHECK_BOUNDS) &&
        !translator->checks->options.robust)
        return reference->guard;
    if (translator->builder->state.loc)
        glspv_warn_unguarded(translator, translator->builder->state.loc,
                             "a non-null address in a reference to",
                             reference->type->element->name);
    struct glspv_emit_state site = translator->builder->state;
    translator->builder->state.relaxed_precision = false;
    glspv_begin_guard(translator->builder, reference->guard);
    glspv_id valid = glspv_end_guard(translator->builder, reference->guard,
                                     check_address(translator, reference->type, pointer));
    translator->builder->state = site;
    return valid;
}
