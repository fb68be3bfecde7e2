// The report buffer as a whole, the site table, and the options.
#include "checks_test.h"

#include <glob.h>

static const struct glspv_check_options all_checks = {.checks = GLSPV_CHECK_ALL};
static const struct glspv_options defaults;

// In flood.comp, 64 invocations fail 8 times each at one site.
static const char flood[] = SHADERS "/other/flood.comp";
enum { FLOOD_RECORD_BYTES = sizeof(struct glspv_report_record) + 2 * sizeof(uint32_t) };

static struct glspv_findings *decode_report(const struct glspv_result *result,
                                            const struct scene *scene)
{
    return glspv_decode(&result->modules[0]->check_table, 1, scene->report, scene->report_size);
}

static uint32_t count_failures(const struct glspv_findings *findings)
{
    uint32_t failures = 0;
    for (size_t i = 0; i < findings->count; i++)
        failures += 1 + findings->items[i]->more;
    return failures;
}

START_TEST(each_site_reports_a_bounded_number_of_times)
{
    struct glspv_check_options checks = {.checks = GLSPV_CHECK_BOUNDS, .reports_per_site = 3};
    struct glspv_result *result = compile_shader(flood, true, defaults, checks);
    struct scene *scene = create_scene();
    run_shader(scene, result->modules[0]);
    struct glspv_findings *findings = decode_report(result, scene);
    ck_assert_uint_eq(findings->failure_count, 3);
    const struct glspv_finding *last = findings->items[2];
    ck_assert_str_eq(last->file, SHADERS "/other/flood.glsl");
    ck_assert_uint_eq(last->line, 3);
    ck_assert_uint_eq(last->column, 18);
    ck_assert_str_eq(last->message, "index 8 is out of bounds for 'io' (length 8)");
    ck_assert(last->kind == GLSPV_CHECK_BOUNDS && last->stage == GLSPV_STAGE_COMPUTE);
    ck_assert_uint_eq(last->more, 509);
    ck_assert_uint_eq(count_failures(findings), 512);
    glspv_findings_free(findings);
    free(scene);
    glspv_result_free(result);
}
END_TEST

// The buffer sizes: smaller than the header, exactly the header, and 4 bytes short of three
// records.
START_TEST(a_full_buffer_never_overflows)
{
    const size_t header = sizeof(struct glspv_report_header);
    const size_t sizes[] = {16, header, header + 3 * FLOOD_RECORD_BYTES - 4};
    struct glspv_check_options checks = {.checks = GLSPV_CHECK_BOUNDS, .reports_per_site = 1000};
    struct glspv_result *result = compile_shader(flood, true, defaults, checks);
    struct scene *scene = create_scene();
    scene->report_size = sizes[_i];
    run_shader(scene, result->modules[0]);
    // The driver discards out-of-bounds writes, so check that the bytes before the end are
    // unwritten.
    const size_t untouched[] = {0, header, header + 2 * FLOOD_RECORD_BYTES};
    for (size_t i = untouched[_i] / 4; i < sizes[_i] / 4; i++)
        ck_assert_uint_eq(scene->report[i], 0);
    struct glspv_findings *findings = decode_report(result, scene);
    ck_assert(!findings->error == (_i > 0));
    ck_assert_uint_eq(findings->count, _i);
    ck_assert_uint_eq(count_failures(findings), _i ? 512 : 0);
    ck_assert(!_i || (findings->items[0]->line == 3 && findings->items[0]->recorded == (_i == 2)));
    glspv_findings_free(findings);
    free(scene);
    glspv_result_free(result);
}
END_TEST

START_TEST(failures_without_a_counter_are_lost)
{
    struct glspv_result *result = compile_shader(flood, true, defaults, all_checks);
    struct scene *scene = create_scene();
    struct glspv_report_header header = {};
    for (size_t i = 0; i < GLSPV_REPORT_COUNTERS; i++)
        header.counters[i].key = UINT32_MAX;
    memcpy(scene->report, &header, sizeof header);
    run_shader(scene, result->modules[0]);
    struct glspv_findings *findings = decode_report(result, scene);
    ck_assert_str_eq(findings->text, "warning: the report buffer had no space for 512 more\n");
    glspv_findings_free(findings);
    free(scene);
    glspv_result_free(result);
}
END_TEST

START_TEST(shaders_share_a_buffer)
{
    struct glspv_result *first = compile_shader(flood, true, defaults, all_checks);
    struct glspv_result *second =
        compile_shader(SHADERS "/bounds-vertex.vert", true, defaults, all_checks);
    struct scene *scene = create_scene();
    run_shader(scene, first->modules[0]);
    run_shader(scene, second->modules[0]);
    const char *tables[] = {second->modules[0]->check_table, first->modules[0]->check_table};
    for (size_t count = 1; count <= 2; count++) {
        struct glspv_findings *findings =
            glspv_decode(tables, count, scene->report, scene->report_size);
        ck_assert_uint_eq(findings->count, 2);
        ck_assert(!strstr(findings->items[0]->message, "table is missing") == (count == 2));
        ck_assert_str_eq(findings->items[1]->file, SHADERS "/bounds-vertex.vert");
        glspv_findings_free(findings);
    }
    free(scene);
    glspv_result_free(first);
    glspv_result_free(second);
}
END_TEST

static void expect_decode_error(const char *table, const struct scene *scene, const char *substring)
{
    struct glspv_findings *findings = glspv_decode(&table, 1, scene->report, scene->report_size);
    ck_assert_msg(findings->error && strstr(findings->error, substring), "expected '%s', not '%s'",
                  substring, findings->error ? findings->error : findings->text);
    ck_assert_uint_eq(findings->count, 0);
    glspv_findings_free(findings);
}

START_TEST(decoder_rejects_invalid_input)
{
    struct glspv_result *result = compile_shader(flood, true, defaults, all_checks);
    const char *table = result->modules[0]->check_table;
    struct scene *scene = create_scene();
    run_shader(scene, result->modules[0]);
    expect_decode_error("", scene, "not a site table");
    expect_decode_error("{\"version\": 1}", scene, "not a site table");
    expect_decode_error("{\"version\": 2}", scene, "has version 2");
    expect_decode_error(nullptr, scene, "is NULL");
    uint32_t *record_words = &scene->report[sizeof(struct glspv_report_header) / 4];
    --*record_words;
    expect_decode_error(table, scene, "does not match");
    *record_words = 1000;
    expect_decode_error(table, scene, "damaged");
    scene->report[0] = 2;
    expect_decode_error(table, scene, "has version 2");
    free(scene);
    glspv_result_free(result);
}
END_TEST

START_TEST(rejects_occupied_report_binding)
{
    struct glspv_check_options checks = {
        .size = sizeof checks, .checks = GLSPV_CHECK_BOUNDS, .report_binding = 2};
    struct glspv_options options = {.size = sizeof options, .checks = &checks};
    struct glspv_source source = {.name = "a.comp",
                                  .text = "#version 450\nlayout(binding = 2) buffer B { uint v[]; "
                                          "};\nvoid main() { v[v[0]] = 1; }\n"};
    struct glspv_result *result = glspv_compile(&source, &options);
    ck_assert_msg(result->status == GLSPV_ERROR_SOURCE && strstr(result->log, "a.comp:2:") &&
                      strstr(result->log, "'B' has set 0 and binding 2"),
                  "%s", result->log);
    glspv_result_free(result);
}
END_TEST

// Options that enable nothing, or that have nothing to guard in this shader, do not change the
// module.
START_TEST(inactive_options_do_not_change_module)
{
    struct glspv_source source = {.name = "a.comp",
                                  .text = "#version 450\nlayout(binding = 2) buffer B { uint v[4]; "
                                          "};\nvoid main() { v[1] = v[0] / 3; }\n"};
    struct glspv_check_options checks = {.size = sizeof checks, .robust = _i, .flush_nan = _i};
    struct glspv_options options = {.size = sizeof options, .checks = &checks};
    struct glspv_result *unchecked = glspv_compile(&source, nullptr),
                        *same = glspv_compile(&source, &options);
    ck_assert_ptr_null(same->modules[0]->check_table);
    ck_assert_uint_eq(unchecked->modules[0]->word_count, same->modules[0]->word_count);
    ck_assert_mem_eq(unchecked->modules[0]->words, same->modules[0]->words,
                     unchecked->modules[0]->word_count * 4);
    glspv_result_free(unchecked);
    glspv_result_free(same);
}
END_TEST

START_TEST(every_stage_validates)
{
    struct glspv_check_options modes[] = {
        {.checks = GLSPV_CHECK_ALL, .report_set = 7, .heap = true, .heap_table_binding = 1},
        {.robust = GLSPV_ROBUST_CLAMP, .flush_nan = true, .max_iterations = 1000},
        {.robust = GLSPV_ROBUST_ZERO},
    };
    modes[_i].size = sizeof modes[_i];
    struct glspv_options options = {.size = sizeof options,
                                    .target = GLSPV_TARGET_VULKAN_1_2,
                                    .read_includes = true,
                                    .validate = true,
                                    .checks = &modes[_i]};
    glob_t files;
    ck_assert_int_eq(glob(SHADERS "/other/mixture.frag", 0, nullptr, &files), 0);
    ck_assert_int_eq(glob(CORPUS "/realistic/*", GLOB_APPEND, nullptr, &files), 0);
    ck_assert_int_eq(glob(CORPUS "/rays/*", GLOB_APPEND, nullptr, &files), 0);
    ck_assert_int_eq(glob(CORPUS "/mesh/*", GLOB_APPEND, nullptr, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char *text = read_text(files.gl_pathv[i]);
        struct glspv_result *result = glspv_compile(
            &(struct glspv_source){.name = files.gl_pathv[i], .text = text}, &options);
        ck_assert_msg(result->status == GLSPV_OK, "%s: %.2000s", files.gl_pathv[i], result->log);
        glspv_result_free(result);
        free(text);
    }
    globfree(&files);
}
END_TEST

void add_buffer_tests(TCase *tests)
{
    tcase_add_test(tests, each_site_reports_a_bounded_number_of_times);
    tcase_add_loop_test(tests, a_full_buffer_never_overflows, 0, 3);
    tcase_add_test(tests, failures_without_a_counter_are_lost);
    tcase_add_test(tests, shaders_share_a_buffer);
    tcase_add_test(tests, decoder_rejects_invalid_input);
    tcase_add_test(tests, rejects_occupied_report_binding);
    tcase_add_loop_test(tests, inactive_options_do_not_change_module, 0, 3);
    tcase_add_loop_test(tests, every_stage_validates, 0, 3);
}
