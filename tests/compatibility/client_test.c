// A program that is built with the released header, and runs with this library.
#include "stored/glspv.h"

#include "../support/run_suite.h"
#include "gpu.h"

#include <string.h>

enum { POISON = 0xff };

// Zeroes the fields of `object` and poisons its padding, if the compiler can distinguish them.
#if __has_builtin(__builtin_clear_padding)
#define ZERO_FIELDS(object)                                                                        \
    do {                                                                                           \
        __builtin_clear_padding(object);                                                           \
        for (size_t i = 0; i < sizeof *(object); i++)                                              \
            ((unsigned char *)(object))[i] ^= POISON;                                              \
    } while (0)
#else
#define ZERO_FIELDS(object) memset(object, 0, sizeof *(object))
#endif

// Declares `name.fields`, a sized struct with default values, followed by poisoned bytes.
#define DECLARE_POISONED(type, name)                                                               \
    struct {                                                                                       \
        struct type fields;                                                                        \
        unsigned char after[256];                                                                  \
    }(name);                                                                                       \
    memset(&(name), POISON, sizeof(name));                                                         \
    ZERO_FIELDS(&(name).fields);                                                                   \
    (name).fields.size = sizeof(struct type)

static struct glspv_result *compile_text(const char *name, const char *text,
                                         const struct glspv_options *options)
{
    struct glspv_result *result =
        glspv_compile(&(struct glspv_source){.name = name, .text = text}, options);
    ck_assert_msg(result->status == GLSPV_OK, "%s", result->log);
    return result;
}

START_TEST(only_the_released_fields_are_read)
{
    static const char text[] = "#version 330\nin vec4 p; void main() { gl_Position = p; }";
    DECLARE_POISONED(glspv_options, options);
    DECLARE_POISONED(glspv_device, device);
    DECLARE_POISONED(glspv_limits, limits);
    DECLARE_POISONED(glspv_gl_options, gl);
    DECLARE_POISONED(glspv_link_options, link);
    DECLARE_POISONED(glspv_check_options, checks);
    options.fields.dialect = GLSPV_DIALECT_GL;
    options.fields.device = &device.fields;
    options.fields.limits = &limits.fields;
    options.fields.gl = &gl.fields;
    options.fields.link = &link.fields;
    options.fields.checks = &checks.fields;
    struct glspv_options clean = {.size = sizeof clean, .dialect = GLSPV_DIALECT_GL};

    struct glspv_result *expected = compile_text("a.vert", text, &clean);
    struct glspv_result *result = compile_text("a.vert", text, &options.fields);
    ck_assert_uint_eq(result->modules[0]->word_count, expected->modules[0]->word_count);
    ck_assert_mem_eq(result->modules[0]->words, expected->modules[0]->words,
                     expected->modules[0]->word_count * sizeof(uint32_t));
    glspv_result_free(result);
    glspv_result_free(expected);
}
END_TEST

START_TEST(free_releases_json)
{
    struct glspv_options options = {.size = sizeof options, .reflect = true};
    struct glspv_result *result = compile_text("a.comp", "#version 450\nvoid main() {}", &options);
    char *json = glspv_reflection_json(result->reflection);
    ck_assert_ptr_nonnull(json);
    free(json);
    glspv_result_free(result);
}
END_TEST

// clang-format off
static const uint32_t heap_table[] = {
    1, 2,    // the version, and the count of bindings
    0, 0, 0, // binding 0 has no slots
    8, 3, 0, // binding 1 has three from word 8 on, and falls back on the first
    8, 0, 7, // a storage buffer, a dead slot, and a uniform buffer
};
// clang-format on

static const char heap_shader[] = "#version 450\n"
                                  "layout(binding = 1) buffer B { uint word; } heap[3];\n"
                                  "void main() { heap[gl_WorkGroupID.x].word = 5; }";

START_TEST(a_heap_table_is_read_and_a_report_is_written)
{
    struct glspv_check_options checks = {.size = sizeof checks,
                                         .checks = GLSPV_CHECK_DESCRIPTORS,
                                         .report_set = 1,
                                         .heap = true,
                                         .heap_table_binding = 1};
    struct glspv_options options = {.size = sizeof options, .checks = &checks};
    struct glspv_result *result = compile_text("a.comp", heap_shader, &options);
    const struct glspv_module *module = result->modules[0];

    struct gpu *gpu = gpu_open_device();
    struct gpu_buffer *report = gpu_create_buffer(gpu, 4096);
    struct gpu_buffer *table = gpu_create_buffer(gpu, sizeof heap_table);
    memcpy(table->data, heap_table, sizeof heap_table);
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const struct gpu_descriptor descriptors[] = {
        {0, 1, type, .buffer = gpu_create_buffer(gpu, 4)},
        {0, 1, type, .buffer = gpu_create_buffer(gpu, 4)},
        {0, 1, type, .buffer = gpu_create_buffer(gpu, 4)},
        {1, 0, type, .buffer = report},
        {1, 1, type, .buffer = table},
    };
    struct gpu_program program = {.compute = {module->words, module->word_count},
                                  .descriptors = descriptors,
                                  .descriptor_count = 5};
    gpu_dispatch_compute(gpu_create_pipeline(gpu, &program), 3, 1, 1);
    for (int slot = 0; slot < 3; slot++)
        ck_assert_uint_eq(*(const uint32_t *)descriptors[slot].buffer->data, slot ? 0 : 5);

    const struct glspv_report_header *header = report->data;
    const struct glspv_report_record *record = (const void *)(header + 1);
    ck_assert_uint_eq(header->version, GLSPV_REPORT_VERSION);
    ck_assert_uint_eq(record->kind, GLSPV_CHECK_DESCRIPTORS);
    ck_assert_uint_eq(record->stage, GLSPV_STAGE_COMPUTE);

    struct glspv_findings *findings =
        glspv_decode(&module->check_table, 1, report->data, report->size);
    ck_assert_uint_eq(findings->count, 2);
    ck_assert_ptr_nonnull(strstr(findings->text, "slot 1 of 'heap' is not live"));
    ck_assert_ptr_nonnull(strstr(findings->text, "slot 2 of 'heap' has VkDescriptorType 6, not 7"));
    glspv_findings_free(findings);
    gpu_close_device(gpu);
    glspv_result_free(result);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("released");
    TCase *tests = tcase_create("client");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, only_the_released_fields_are_read);
    tcase_add_test(tests, free_releases_json);
    tcase_add_test(tests, a_heap_table_is_read_and_a_report_is_written);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
