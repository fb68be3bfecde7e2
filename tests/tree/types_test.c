// Types, their layouts in blocks, and their specializations in SPIR-V.
#include "translator/types/types.h"

#include "../support/run_suite.h"

#include <check.h>

static struct glspv_context ctx;

static void set_up_context(void)
{
    ctx = (struct glspv_context){};
    glspv_init_context(&ctx, nullptr);
}

static void tear_down_context(void)
{
    glspv_free_arena(&ctx.arena);
}

static struct glspv_type *create_struct_type(uint32_t count,
                                             const struct glspv_type *const *members)
{
    struct glspv_type *type = GLSPV_NEW(&ctx, struct glspv_type, 1);
    *type = (struct glspv_type){.kind = GLSPV_TYPE_STRUCT, .name = "S", .count = count};
    type->members = GLSPV_NEW(&ctx, struct glspv_member, count);
    for (uint32_t i = 0; i < count; i++)
        type->members[i] =
            (struct glspv_member){.name = "m",
                                  .type = members[i],
                                  .qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_LOCAL)};
    return type;
}

// float, vec3, float, float[2], mat2x3, struct {vec2}, bool, dvec3
static struct glspv_type *create_mixed_struct(void)
{
    const struct glspv_type *real = glspv_get_scalar_type(GLSPV_FLOAT);
    const struct glspv_type *pair = glspv_get_vector_type(GLSPV_FLOAT, 2);
    const struct glspv_type *members[] = {real,
                                          glspv_get_vector_type(GLSPV_FLOAT, 3),
                                          real,
                                          glspv_create_array_type(&ctx, real, 2),
                                          glspv_get_matrix_type(GLSPV_FLOAT, 2, 3),
                                          create_struct_type(1, &pair),
                                          glspv_get_scalar_type(GLSPV_BOOL),
                                          glspv_get_vector_type(GLSPV_DOUBLE, 3)};
    return create_struct_type(GLSPV_COUNT(members), members);
}

static const struct {
    struct glspv_layout layout;
    uint64_t offsets[8], size;
} layouts[] = {
    {{.packing = GLSPV_PACKING_STD140}, {0, 16, 28, 32, 64, 96, 112, 128}, 160},
    {{.packing = GLSPV_PACKING_STD140, .row_major = true}, {0, 16, 28, 32, 64, 112, 128, 160}, 192},
    {{.packing = GLSPV_PACKING_STD430}, {0, 16, 28, 32, 48, 80, 88, 96}, 128},
    {{.packing = GLSPV_PACKING_STD430, .row_major = true}, {0, 16, 28, 32, 40, 64, 72, 96}, 128},
    {{.packing = GLSPV_PACKING_SCALAR}, {0, 4, 16, 20, 28, 52, 60, 64}, 88},
};

START_TEST(member_offsets_match_layout)
{
    uint64_t offsets[8];
    const struct glspv_type *type = create_mixed_struct();
    glspv_compute_member_offsets(type, layouts[_i].layout, offsets);
    for (int i = 0; i < 8; i++)
        ck_assert_uint_eq(offsets[i], layouts[_i].offsets[i]);
    ck_assert_uint_eq(glspv_compute_extent(type, layouts[_i].layout).size, layouts[_i].size);
}
END_TEST

START_TEST(offset_and_align_move_members)
{
    uint64_t offsets[8];
    struct glspv_type *type = create_mixed_struct();
    type->members[1].qualifiers.offset = 48;
    type->members[2].qualifiers.align = 128;
    glspv_compute_member_offsets(type, (struct glspv_layout){.packing = GLSPV_PACKING_STD430},
                                 offsets);
    ck_assert_uint_eq(offsets[1], 48);
    ck_assert_uint_eq(offsets[2], 128);
    ck_assert_uint_eq(offsets[3], 132);
}
END_TEST

START_TEST(types_have_names_and_locations)
{
    const struct glspv_type *grid = glspv_create_array_type(
        &ctx, glspv_create_array_type(&ctx, glspv_get_matrix_type(GLSPV_DOUBLE, 2, 3), 5), 4);
    ck_assert_str_eq(glspv_get_type_name(&ctx, grid), "dmat2x3[4][5]");
    ck_assert_uint_eq(glspv_count_locations(grid), 80);
    ck_assert_uint_eq(glspv_count_scalars(grid), 120);
    ck_assert(glspv_is_same_type(create_mixed_struct(), create_mixed_struct()));
    ck_assert(!glspv_is_same_type(grid, grid->element));
}
END_TEST

static const struct {
    double value;
    uint64_t bits;
} halves[] = {
    {1, 0x3c00},  {-2, 0xc000},          {65504, 0x7bff},       {65520, 0x7c00},       {0x1p-24, 1},
    {0x1p-25, 0}, {1 + 0x1p-11, 0x3c00}, {1 + 0x3p-11, 0x3c02}, {2 - 0x1p-12, 0x4000},
};

START_TEST(halves_round_to_even)
{
    ck_assert_uint_eq(glspv_encode_float(GLSPV_FLOAT16, halves[_i].value), halves[_i].bits);
    ck_assert_uint_eq(
        glspv_encode_float(GLSPV_FLOAT16, glspv_decode_float(GLSPV_FLOAT16, halves[_i].bits)),
        halves[_i].bits);
}
END_TEST

// Returns the SPIR-V type of `member` in a block with `packing` and the qualifier `flags`.
static glspv_id get_type_in_block(struct glspv_translator *translator,
                                  const struct glspv_type *member, enum glspv_packing packing,
                                  uint32_t flags)
{
    struct glspv_type *block = create_struct_type(1, &member);
    struct glspv_qualifiers buffer = glspv_make_qualifiers(GLSPV_STORAGE_BUFFER);
    block->block = true;
    block->packing = packing;
    block->members[0].qualifiers.flags = flags;
    return glspv_get_constituent_type(translator->builder,
                                      glspv_get_variable_type_id(translator, block, &buffer), 0);
}

START_TEST(layout_specializes_only_affected_types)
{
    struct glspv_translator translator = {.ctx = &ctx,
                                          .options = &ctx.options,
                                          .unit = glspv_create_unit(&ctx, GLSPV_STAGE_COMPUTE),
                                          .builder = glspv_create_builder(&ctx, GLSPV_SPIRV(0))};
    const enum glspv_packing std140 = GLSPV_PACKING_STD140;
    const enum glspv_packing std430 = GLSPV_PACKING_STD430;
    const struct glspv_type *mixed = create_mixed_struct();
    const struct glspv_type *without_matrix = mixed->members[5].type;
    const struct glspv_type *floats = mixed->members[3].type;
    const struct glspv_type *vectors =
        glspv_create_array_type(&ctx, glspv_get_vector_type(GLSPV_FLOAT, 4), 2);
    ck_assert_uint_ne(get_type_in_block(&translator, mixed, std140, 0),
                      glspv_get_logical_type(&translator, mixed));
    ck_assert_uint_ne(get_type_in_block(&translator, mixed, std140, 0),
                      get_type_in_block(&translator, mixed, std140, GLSPV_ROW_MAJOR));
    ck_assert_uint_eq(get_type_in_block(&translator, without_matrix, std140, 0),
                      get_type_in_block(&translator, without_matrix, std140, GLSPV_ROW_MAJOR));
    ck_assert_uint_ne(get_type_in_block(&translator, floats, std140, 0),
                      get_type_in_block(&translator, floats, std430, 0));
    ck_assert_uint_eq(get_type_in_block(&translator, vectors, std140, 0),
                      get_type_in_block(&translator, vectors, std430, 0));
    ck_assert_uint_eq(
        get_type_in_block(&translator, glspv_get_vector_type(GLSPV_BOOL, 2), std140, 0),
        glspv_get_numeric_type_id(&translator, GLSPV_UINT, 2));
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("types");
    tcase_add_checked_fixture(tests, set_up_context, tear_down_context);
    tcase_set_timeout(tests, 0);
    tcase_add_loop_test(tests, member_offsets_match_layout, 0, GLSPV_COUNT(layouts));
    tcase_add_test(tests, offset_and_align_move_members);
    tcase_add_test(tests, types_have_names_and_locations);
    tcase_add_loop_test(tests, halves_round_to_even, 0, GLSPV_COUNT(halves));
    tcase_add_test(tests, layout_specializes_only_affected_types);
    Suite *suite = suite_create("types");
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
