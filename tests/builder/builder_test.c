// The builder alone: interning, constant folding, control flow, and what reaches the written
// module.
#include "builder/builder.h"

#include "../support/run_suite.h"

#include <check.h>
#include <spirv-tools/libspirv.h>

static struct glspv_context ctx;
static struct glspv_builder *builder;
static glspv_id entry, int_type, float_type, bool_type, shared_integer;

// An open compute entry point, with one shared integer to load unknown values from.
static void set_up(void)
{
    ctx = (struct glspv_context){};
    glspv_init_context(&ctx, nullptr);
    builder = glspv_create_builder(&ctx, GLSPV_SPIRV(0));
    int_type = glspv_intern_int_type(builder, 32, true);
    float_type = glspv_intern_float_type(builder, 32);
    bool_type = glspv_intern_bool_type(builder);
    shared_integer = glspv_add_spirv_global(
        builder, SpvOpVariable,
        glspv_intern_pointer_type(builder, SpvStorageClassWorkgroup, int_type),
        GLSPV_OPS(GLSPV_LITERAL(SpvStorageClassWorkgroup)));
    struct glspv_spirv_function *function =
        glspv_declare_spirv_function(builder, glspv_intern_void_type(builder), GLSPV_NO_OPS);
    entry = glspv_get_spirv_function_id(function);
    glspv_begin_spirv_function(builder, function);
}

static void tear_down(void)
{
    glspv_free_arena(&ctx.arena);
}

static glspv_id load_unknown_value(void)
{
    return glspv_emit_ordered(builder, SpvOpLoad, int_type, GLSPV_OPS(shared_integer));
}

static glspv_id emit_unknown_condition(void)
{
    glspv_id value = load_unknown_value();
    return glspv_emit_pure(builder, SpvOpIEqual, bool_type,
                           GLSPV_OPS(value, glspv_intern_int(builder, 0)));
}

static void store_value(glspv_id value)
{
    glspv_write_variable(builder, shared_integer, value);
}

static glspv_id intern_float(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return glspv_intern_constant(builder, float_type, bits);
}

static const uint32_t *words;
static size_t word_count;

// Writes the module, which must be valid.
static void write_valid_module(void)
{
    glspv_end_spirv_function(builder);
    glspv_require_capability(builder, SpvCapabilityShader);
    glspv_add_to_section(
        builder, GLSPV_SECTION_MEMORY_MODEL, SpvOpMemoryModel,
        GLSPV_OPS(GLSPV_LITERAL(SpvAddressingModelLogical), GLSPV_LITERAL(SpvMemoryModelGLSL450)));
    struct glspv_operands operands = GLSPV_OPS(GLSPV_LITERAL(SpvExecutionModelGLCompute), entry);
    glspv_push_string(builder, &operands, "main", 4);
    glspv_add_to_section(builder, GLSPV_SECTION_ENTRY_POINTS, SpvOpEntryPoint, operands);
    glspv_finish_functions(builder);
    words = glspv_write_module(builder, &word_count);

    spv_context tools = spvContextCreate(SPV_ENV_UNIVERSAL_1_0);
    spv_diagnostic diagnostic = nullptr;
    spv_result_t result = spvValidateBinary(tools, words, word_count, &diagnostic);
    ck_assert_msg(result == SPV_SUCCESS, "%s", diagnostic ? diagnostic->error : "");
    spvContextDestroy(tools);
}

static int count_written(uint32_t op)
{
    int count = 0;
    for (size_t offset = 5; offset < word_count; offset += words[offset] >> SpvWordCountShift)
        count += (words[offset] & SpvOpCodeMask) == op;
    return count;
}

START_TEST(equal_types_share_an_id)
{
    glspv_id four = glspv_intern_uint(builder, 4);
    ck_assert_uint_eq(glspv_intern_vector_type(builder, float_type, 3),
                      glspv_intern_vector_type(builder, glspv_intern_float_type(builder, 32), 3));
    ck_assert_uint_eq(glspv_intern_array_type(builder, float_type, four, 16),
                      glspv_intern_array_type(builder, float_type, four, 16));
    ck_assert_uint_ne(glspv_intern_array_type(builder, float_type, four, 16),
                      glspv_intern_array_type(builder, float_type, four, 4));
    ck_assert_uint_ne(int_type, glspv_intern_int_type(builder, 32, false));
}
END_TEST

START_TEST(constants_are_keyed_by_their_bits)
{
    ck_assert_uint_eq(intern_float(1.5F), intern_float(1.5F));
    ck_assert_uint_ne(intern_float(0.0F), intern_float(-0.0F));
    ck_assert_uint_ne(glspv_add_spec_constant(builder, int_type, 1, 0),
                      glspv_add_spec_constant(builder, int_type, 1, 1));
    ck_assert_uint_eq(
        glspv_get_operand(
            builder, glspv_intern_constant(builder, glspv_intern_int_type(builder, 8, true), 0xfe),
            0),
        0xfffffffe);
    ck_assert_uint_eq(
        glspv_get_operand(
            builder, glspv_intern_constant(builder, glspv_intern_int_type(builder, 8, false), 0xfe),
            0),
        0xfe);
}
END_TEST

static const struct {
    uint32_t op;
    int32_t x, y, result;
    bool folds;
} integer_folds[] = {
    {SpvOpIAdd, INT32_MAX, 1, INT32_MIN, true},
    {SpvOpSDiv, 7, 2, 3, true},
    {SpvOpSDiv, 7, 0, 0, false},
    {SpvOpSMod, -7, 2, 0, false},
    {SpvOpShiftRightArithmetic, -8, 1, -4, true},
    {SpvOpShiftRightLogical, -8, 28, 15, true},
    {SpvOpShiftLeftLogical, 1, 32, 0, false},
};

START_TEST(integers_fold_where_defined)
{
    glspv_id x = glspv_intern_int(builder, integer_folds[_i].x);
    glspv_id result = glspv_emit_pure(builder, integer_folds[_i].op, int_type,
                                      GLSPV_OPS(x, glspv_intern_int(builder, integer_folds[_i].y)));
    ck_assert_int_eq(glspv_is_constant_id(builder, result), integer_folds[_i].folds);
    if (integer_folds[_i].folds)
        ck_assert_uint_eq(result, glspv_intern_int(builder, integer_folds[_i].result));
}
END_TEST

START_TEST(comparisons_fold_by_their_sign)
{
    struct glspv_operands operands =
        GLSPV_OPS(glspv_intern_int(builder, -1), glspv_intern_int(builder, 1));
    ck_assert_uint_eq(glspv_emit_pure(builder, SpvOpSLessThan, bool_type, operands),
                      glspv_intern_bool(builder, true));
    ck_assert_uint_eq(glspv_emit_pure(builder, SpvOpULessThan, bool_type, operands),
                      glspv_intern_bool(builder, false));
    ck_assert_uint_eq(glspv_emit_pure(builder, SpvOpUGreaterThanEqual, bool_type, operands),
                      glspv_intern_bool(builder, true));
}
END_TEST

START_TEST(floats_fold_only_when_exact)
{
    glspv_id half = intern_float(0.5F);
    ck_assert_uint_eq(
        glspv_emit_pure(builder, SpvOpFMul, float_type, GLSPV_OPS(half, intern_float(3))),
        intern_float(1.5F));
    ck_assert(
        !glspv_is_constant_id(builder, glspv_emit_pure(builder, SpvOpFAdd, float_type,
                                                       GLSPV_OPS(half, intern_float(1e-20F)))));
    ck_assert(
        !glspv_is_constant_id(builder, glspv_emit_pure(builder, SpvOpFMul, float_type,
                                                       GLSPV_OPS(half, intern_float(0x1p-126F)))));
    ck_assert(!glspv_is_constant_id(
        builder, glspv_emit_pure(builder, SpvOpConvertSToF, float_type,
                                 GLSPV_OPS(glspv_intern_int(builder, 16777217)))));
}
END_TEST

START_TEST(continue_passes_a_switch_and_ends_the_block)
{
    glspv_begin_loop(builder, GLSPV_OPS(GLSPV_LITERAL(0)));
    glspv_begin_loop_body(builder, emit_unknown_condition());
    glspv_begin_switch(builder, load_unknown_value(), 0);
    glspv_begin_case(builder, true, GLSPV_NO_OPS);
    glspv_emit_continue(builder);
    ck_assert(!glspv_is_reachable(builder));
    store_value(glspv_intern_int(builder, 1));
    glspv_end_switch(builder);
    glspv_begin_continuing(builder);
    ck_assert(glspv_is_reachable(builder));
    glspv_end_loop(builder, 0);
    write_valid_module();
    ck_assert_int_eq(count_written(SpvOpStore), 0);
    ck_assert_int_eq(count_written(SpvOpUnreachable), 1);
}
END_TEST

START_TEST(narrow_and_wide_constants_fold)
{
    glspv_id byte = glspv_intern_int_type(builder, 8, true);
    glspv_id hundred = glspv_intern_constant(builder, byte, 100);
    glspv_id sum = glspv_emit_pure(builder, SpvOpIAdd, byte, GLSPV_OPS(hundred, hundred));
    ck_assert_uint_eq(glspv_emit_pure(builder, SpvOpSConvert, int_type, GLSPV_OPS(sum)),
                      glspv_intern_int(builder, -56));
    glspv_id half = glspv_intern_float_type(builder, 16),
             wide = glspv_intern_float_type(builder, 64);
    glspv_id half_value = glspv_intern_constant(builder, half, 0xbe00);
    ck_assert_uint_eq(glspv_emit_pure(builder, SpvOpFConvert, wide, GLSPV_OPS(half_value)),
                      glspv_intern_constant(builder, wide, 0xbff8000000000000));
    ck_assert_uint_eq(glspv_emit_pure(builder, SpvOpFConvert, wide, GLSPV_OPS(intern_float(0.25F))),
                      glspv_intern_constant(builder, wide, 0x3fd0000000000000));
    // A storage capability allows this conversion, but not its result as a constant.
    ck_assert(!glspv_is_constant_id(
        builder, glspv_emit_pure(builder, SpvOpFConvert, half, GLSPV_OPS(intern_float(-1.5F)))));
}
END_TEST

START_TEST(unused_values_and_their_types_are_not_written)
{
    glspv_id wide = glspv_intern_float_type(builder, 64);
    glspv_add_name(builder, glspv_add_local_variable(builder, wide, 0), GLSPV_NO_MEMBER, "unused");
    glspv_emit_pure(builder, SpvOpConvertSToF, wide, GLSPV_OPS(load_unknown_value()));
    struct glspv_spirv_function *uncalled =
        glspv_declare_spirv_function(builder, int_type, GLSPV_NO_OPS);
    glspv_begin_spirv_function(builder, uncalled);
    glspv_end_spirv_function(builder);
    write_valid_module();
    ck_assert_int_eq(count_written(SpvOpFunction), 1);
    ck_assert_int_eq(
        count_written(SpvOpVariable) + count_written(SpvOpName) + count_written(SpvOpTypeFloat), 0);
    ck_assert_int_eq(count_written(SpvOpCapability), 1);
}
END_TEST

START_TEST(literals_past_the_inline_mask_stay_literals)
{
    enum { OPERAND_COUNT = 70 };
    struct glspv_operands operands = {};
    for (uint32_t i = 0; i < OPERAND_COUNT; i++)
        glspv_push_operand(builder, &operands, i % 3 ? GLSPV_LITERAL(i) : int_type);
    const struct glspv_instruction *global =
        glspv_get_instruction(builder, glspv_intern_global(builder, SpvOpNop, int_type, operands));
    for (uint32_t i = 0; i < OPERAND_COUNT; i++)
        ck_assert_int_eq(glspv_is_literal(global, i), i % 3 != 0);
    ck_assert_uint_eq(glspv_intern_global(builder, SpvOpNop, int_type, operands), global->id);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("builder");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 0);
    tcase_add_test(tests, equal_types_share_an_id);
    tcase_add_test(tests, constants_are_keyed_by_their_bits);
    tcase_add_loop_test(tests, integers_fold_where_defined, 0, GLSPV_COUNT(integer_folds));
    tcase_add_test(tests, comparisons_fold_by_their_sign);
    tcase_add_test(tests, floats_fold_only_when_exact);
    tcase_add_test(tests, continue_passes_a_switch_and_ends_the_block);
    tcase_add_test(tests, narrow_and_wide_constants_fold);
    tcase_add_test(tests, unused_values_and_their_types_are_not_written);
    tcase_add_test(tests, literals_past_the_inline_mask_stay_literals);
    Suite *suite = suite_create("builder");
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
