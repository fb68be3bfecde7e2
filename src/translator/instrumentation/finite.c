// Checks for NaN and infinity.
#include "translator/instrumentation/internal.h"
#include "translator/types/types.h"

// Which values are replaced by zero.
enum { NAN_ONLY, NOT_FINITE };

static bool type_contains_float(const struct glspv_builder *builder, glspv_id type)
{
    const struct glspv_instruction *inst = glspv_get_instruction(builder, type);
    if (inst->op == SpvOpTypeVector || inst->op == SpvOpTypeMatrix || inst->op == SpvOpTypeArray)
        return type_contains_float(builder, glspv_get_constituent_type(builder, type, 0));
    for (uint32_t i = 0; inst->op == SpvOpTypeStruct && i < inst->operand_count; i++)
        if (type_contains_float(builder, glspv_get_constituent_type(builder, type, i)))
            return true;
    return inst->op == SpvOpTypeFloat && inst->operand_count == 1; // a small float has no OpIsNan
}

static glspv_id get_float_type(struct glspv_translator *translator)
{
    return glspv_get_numeric_type_id(translator, GLSPV_FLOAT, 1);
}

static glspv_id emit_is_invalid(struct glspv_translator *translator, glspv_id value, uint32_t mode)
{
    glspv_id nan = glspv_emit_predicate(translator, SpvOpIsNan, value, 0);
    return mode == NAN_ONLY
               ? nan
               : glspv_emit_arithmetic(translator, SpvOpLogicalOr, nan,
                                       glspv_emit_predicate(translator, SpvOpIsInf, value, 0));
}

// Returns `value` with the floats that `mode` selects replaced by zero, and writes one of them to
// `invalid_value`.
static glspv_id replace_invalid_floats(struct glspv_translator *translator, glspv_id value,
                                       uint32_t mode, glspv_id invalid_value);

static glspv_id replace_in_vector(struct glspv_translator *translator, glspv_id value,
                                  uint32_t mode, glspv_id invalid_value)
{
    struct glspv_builder *builder = translator->builder;
    uint32_t component_count = glspv_get_vector_size(builder, glspv_get_type_id(builder, value));
    glspv_id invalid = emit_is_invalid(translator, value, mode);
    glspv_id floats = glspv_emit_conversion(
        translator, value, glspv_get_value_scalar_type(translator, value), GLSPV_FLOAT);
    for (uint32_t component = component_count; component-- > 0;) {
        glspv_id is_invalid =
            component_count == 1 ? invalid : glspv_emit_extract(builder, invalid, component);
        glspv_id number =
            component_count == 1 ? floats : glspv_emit_extract(builder, floats, component);
        glspv_write_variable(builder, invalid_value,
                             glspv_emit_select(builder, is_invalid, number,
                                               glspv_read_variable(builder, invalid_value)));
    }
    return glspv_emit_zero_if(translator, invalid, value);
}

static glspv_id replace_in_array(struct glspv_translator *translator, glspv_id value, uint32_t mode,
                                 glspv_id invalid_value)
{
    struct glspv_builder *builder = translator->builder;
    glspv_id type = glspv_get_type_id(builder, value);
    glspv_id copy = glspv_add_local_variable(builder, type, 0);
    glspv_store_variable(translator, copy, 0, value);
    struct glspv_counted_loop counter =
        glspv_begin_counted_loop(builder, glspv_get_operand(builder, type, 1));
    glspv_store_variable(
        translator, copy, counter.index,
        replace_invalid_floats(translator, glspv_load_variable(translator, copy, counter.index),
                               mode, invalid_value));
    glspv_end_counted_loop(builder, counter);
    return glspv_load_variable(translator, copy, 0);
}

static glspv_id replace_invalid_floats(struct glspv_translator *translator, glspv_id value,
                                       uint32_t mode, glspv_id invalid_value)
{
    struct glspv_builder *builder = translator->builder;
    glspv_id type = glspv_get_type_id(builder, value);
    uint32_t op = glspv_get_instruction(builder, type)->op;
    if (!type_contains_float(builder, type))
        return value;
    if (op == SpvOpTypeFloat || op == SpvOpTypeVector)
        return replace_in_vector(translator, value, mode, invalid_value);
    if (op == SpvOpTypeArray)
        return replace_in_array(translator, value, mode, invalid_value);
    struct glspv_operands constituents = {};
    for (uint32_t i = 0; i < glspv_get_constituent_count(builder, type); i++)
        glspv_push_operand(builder, &constituents,
                           replace_invalid_floats(translator, glspv_emit_extract(builder, value, i),
                                                  mode, invalid_value));
    return glspv_emit_construct(builder, type, constituents);
}

// The body of `{T sanitized, float invalid_value} f(T value)`, for the mode in `variant`.
// `invalid_value` is 0 if nothing is replaced.
static glspv_id emit_replacement_body(struct glspv_translator *translator,
                                      const struct glspv_helper_function *helper)
{
    struct glspv_builder *builder = translator->builder;
    glspv_id float_type = get_float_type(translator);
    glspv_id invalid_value =
        glspv_add_local_variable(builder, float_type, glspv_intern_zero(builder, float_type));
    glspv_id sanitized = replace_invalid_floats(translator, helper->parameters.items[0],
                                                helper->variant, invalid_value);
    glspv_id type = glspv_get_pair_type(translator, glspv_get_type_id(builder, sanitized),
                                        get_float_type(translator));
    return glspv_emit_construct(builder, type,
                                GLSPV_OPS(sanitized, glspv_read_variable(builder, invalid_value)));
}

struct replacement {
    glspv_id sanitized, invalid_value, found;
};

static struct replacement call_replacement_helper(struct glspv_translator *translator,
                                                  glspv_id value, uint32_t mode)
{
    struct glspv_builder *builder = translator->builder;
    struct glspv_helper_function helper = {
        .name = "glspv_scrub", .body = emit_replacement_body, .variant = mode};
    glspv_id type = glspv_get_pair_type(translator, glspv_get_type_id(builder, value),
                                        get_float_type(translator));
    glspv_id pair = glspv_call_helper(translator, helper, type, GLSPV_OPS(value));
    struct replacement result = {.sanitized = glspv_emit_extract(builder, pair, 0)};
    result.invalid_value = glspv_emit_extract(builder, pair, 1);
    result.found = emit_is_invalid(translator, result.invalid_value, mode);
    return result;
}

static bool may_be_non_finite(struct glspv_translator *translator, glspv_id value)
{
    glspv_id type = glspv_get_type_id(translator->builder, value);
    return type_contains_float(translator->builder, type) &&
           value != glspv_intern_zero(translator->builder, type);
}

glspv_id glspv_check_written_value(struct glspv_translator *translator, const char *target,
                                   glspv_id *value)
{
    if (!glspv_is_check_enabled(translator, GLSPV_CHECK_NAN | GLSPV_CHECK_NAN_ALL) ||
        !may_be_non_finite(translator, *value))
        return 0;
    struct replacement replacement = call_replacement_helper(translator, *value, NOT_FINITE);
    glspv_report_failure_if(translator, replacement.found, GLSPV_CHECK_NAN,
                            glspv_format_string(translator->ctx, "%%g is written to %s", target),
                            GLSPV_OPS(replacement.invalid_value));
    *value = replacement.sanitized;
    return glspv_emit_arithmetic(translator, SpvOpLogicalNot, replacement.found, 0);
}

glspv_id glspv_flush_nan(struct glspv_translator *translator, glspv_id value)
{
    return may_be_non_finite(translator, value)
               ? call_replacement_helper(translator, value, NAN_ONLY).sanitized
               : value;
}

glspv_id glspv_check_finite_result(struct glspv_translator *translator, glspv_id result,
                                   struct glspv_operands operands)
{
    struct glspv_builder *builder = translator->builder;
    if (!may_be_non_finite(translator, result))
        return result;
    struct replacement replacement = call_replacement_helper(translator, result, NOT_FINITE);
    glspv_id is_new = replacement.found;
    for (uint32_t i = 0; i < operands.count; i++)
        if (may_be_non_finite(translator, operands.items[i]))
            is_new = glspv_combine_guards(
                translator, is_new,
                glspv_emit_arithmetic(
                    translator, SpvOpLogicalNot,
                    call_replacement_helper(translator, operands.items[i], NOT_FINITE).found, 0));
    glspv_report_failure_if(translator, is_new, GLSPV_CHECK_NAN_ALL,
                            "this operation makes %g from finite operands",
                            GLSPV_OPS(replacement.invalid_value));
    glspv_begin_if(builder, is_new, 0);
    return glspv_end_if_with_value(builder, replacement.sanitized, result);
}
