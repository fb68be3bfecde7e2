#include "support.h"

#include <glspv/spirv_reader.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
static const struct glspv_source shader = VERT(450,
    layout(set = 0, binding = 0) uniform sampler2D a;
    layout(set = 0, binding = 1) uniform sampler2D b;
    layout(set = 1, binding = 1) uniform sampler2D c;
    layout(location = 1) in vec2 uv;
    layout(location = 1) out vec4 color;
    out Block { layout(location = 2) vec4 member; } blocks;
    void main() { color = blocks.member = texture(a, uv) + texture(b, uv) + texture(c, uv); });
// clang-format on

static bool rebind_module(const struct glspv_rebinding *changes, size_t count)
{
    return glspv_rebind(result->modules[0]->words, result->modules[0]->word_count, changes, count);
}

START_TEST(rebinds_descriptors_simultaneously)
{
    const struct glspv_rebinding changes[] = {
        {GLSPV_REBIND_DESCRIPTOR, 0, 0, 0, 1},
        {GLSPV_REBIND_DESCRIPTOR, 0, 1, 3, 0},
        {GLSPV_REBIND_DESCRIPTOR, 9, 9, 0, 0},
    };
    compile_source(&shader);
    ck_assert(rebind_module(changes, COUNT(changes)));
    ck_assert_int_eq(get_binding(0, "a"), 1);
    ck_assert_int_eq(get_descriptor_set(0, "a"), 0);
    ck_assert_int_eq(get_binding(0, "b"), 0);
    ck_assert_int_eq(get_descriptor_set(0, "b"), 3);
    ck_assert_int_eq(get_binding(0, "c"), 1);
    ck_assert_int_eq(get_descriptor_set(0, "c"), 1);
    ck_assert_int_eq(get_location(0, "uv"), 1);
}

START_TEST(rebinds_inputs_and_outputs_separately)
{
    const struct glspv_rebinding changes[] = {
        {.kind = GLSPV_REBIND_INPUT, .from = 1, .to = 5},
        {.kind = GLSPV_REBIND_INPUT, .from = 2, .to = 6},
        {.kind = GLSPV_REBIND_OUTPUT, .from = 2, .to = 7},
    };
    compile_source(&shader);
    ck_assert(rebind_module(changes, COUNT(changes)));
    ck_assert_int_eq(get_location(0, "uv"), 5);
    ck_assert_int_eq(get_location(0, "color"), 1);
    ck_assert_int_eq(get_location(0, "Block"), 7);
    ck_assert_int_eq(get_binding(0, "b"), 1);
}

START_TEST(leaves_corrupt_module_unchanged)
{
    const struct glspv_rebinding change = {GLSPV_REBIND_DESCRIPTOR, 0, 0, 0, 8};
    compile_source(&shader);
    const struct glspv_module *module = result->modules[0];
    size_t rejection_count = 0;
    for (size_t count = 1; count < module->word_count; count++) {
        uint32_t *truncated = malloc(count * sizeof *truncated);
        memcpy(truncated, module->words, count * sizeof *truncated);
        if (!glspv_rebind(truncated, count, &change, 1)) {
            rejection_count++;
            ck_assert_mem_eq(truncated, module->words, count * sizeof *truncated);
        }
        free(truncated);
    }
    ck_assert_uint_gt(rejection_count, 5);
    ck_assert(!glspv_rebind(nullptr, 0, &change, 1));
    module->words[0] = 0;
    ck_assert(!rebind_module(&change, 1));
}

START_TEST(reader_stops_at_end_or_malformed_instruction)
{
    uint32_t words[] = {0, 0, 0, 0, 0, 2 << 16 | 17, 1, 3 << 16 | 14, 0, 1, 0};
    const struct {
        size_t word_count, instruction_count;
        bool malformed;
    } cases[] = {{4, 0, true}, {5, 0, false},  {6, 0, true}, {7, 1, false},
                 {9, 1, true}, {10, 2, false}, {11, 2, true}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct glspv_spirv_reader reader = glspv_init_spirv_reader(words, cases[i].word_count);
        size_t count = 0;
        for (; glspv_read_spirv_instruction(&reader); count++) {
            ck_assert_ptr_eq(reader.words, &words[count ? 7 : 5]);
            ck_assert_uint_eq(reader.opcode, count ? 14 : 17);
            ck_assert_uint_eq(reader.word_count, count ? 3 : 2);
        }
        ck_assert_uint_eq(count, cases[i].instruction_count);
        ck_assert(reader.malformed == cases[i].malformed);
    }
}

TCase *create_rebind_tests(void)
{
    const TTest *tests[] = {rebinds_descriptors_simultaneously,
                            rebinds_inputs_and_outputs_separately, leaves_corrupt_module_unchanged,
                            reader_stops_at_end_or_malformed_instruction};
    return create_test_case("rebind", tests, COUNT(tests));
}
