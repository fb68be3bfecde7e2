// Runs each file of shaders/ with FAULT as 1, and its corrected variant with FAULT as 0. Comments
// list the expectations; a file without a "fixed" comment has no corrected variant.
//
//     // options: bounds robust-zero      the checks, as in `option_keywords` below
//     // groups: 64                       workgroups, if not one
//     // faulty: io[1]=5 image0[2]=0.5    the memory that changes; the rest must stay as it was
//     // fixed: io[1]=6                   likewise with FAULT as 0; no findings are allowed
//     code(); // error: MESSAGE           a line of the report, at this line; or "note: "
#include "checks_test.h"

#include <glob.h>
#include <stdio.h>

static glob_t files;

static const struct {
    const char *word;
    struct glspv_check_options checks;
} option_keywords[] = {
    {"bounds", {.checks = GLSPV_CHECK_BOUNDS}},
    {"descriptors", {.checks = GLSPV_CHECK_DESCRIPTORS}},
    {"nan", {.checks = GLSPV_CHECK_NAN}},
    {"nan-all", {.checks = GLSPV_CHECK_NAN_ALL}},
    {"math", {.checks = GLSPV_CHECK_MATH}},
    {"printf", {.checks = GLSPV_CHECK_PRINTF}},
    {"heap", {.checks = GLSPV_CHECK_DESCRIPTORS, .heap = true}},
    {"robust-clamp", {.robust = GLSPV_ROBUST_CLAMP}},
    {"robust-zero", {.robust = GLSPV_ROBUST_ZERO}},
    {"flush-nan", {.flush_nan = true}},
    {"cap-100", {.max_iterations = 100}},
};

// Copies the text between `prefix` and the end of its line into `line`. Returns whether `text`
// contains `prefix`.
static bool find_directive(const char *text, const char *prefix, char (*line)[256])
{
    const char *cursor = strstr(text, prefix);
    if (cursor)
        snprintf(*line, sizeof *line, "%.*s", (int)strcspn(cursor + strlen(prefix), "\n"),
                 cursor + strlen(prefix));
    return cursor;
}

static struct glspv_result *compile_case(const char *path, const char *text, bool inject_error)
{
    char line[256];
    ck_assert(find_directive(text, "// options:", &line));
    struct glspv_options options = {.target = GLSPV_TARGET_VULKAN_1_1};
    struct glspv_check_options checks = {};
    for (const char *word = strtok(line, " "); word; word = strtok(nullptr, " ")) {
        size_t i = 0;
        while (i < COUNT(option_keywords) && strcmp(option_keywords[i].word, word) != 0)
            i++;
        if (i < COUNT(option_keywords)) {
            checks.checks |= option_keywords[i].checks.checks;
            checks.heap |= option_keywords[i].checks.heap;
            checks.robust |= option_keywords[i].checks.robust;
            checks.flush_nan |= option_keywords[i].checks.flush_nan;
            checks.max_iterations |= option_keywords[i].checks.max_iterations;
        } else {
            ck_assert_str_eq(word, "gl");
            options.dialect = GLSPV_DIALECT_GL;
        }
    }
    return compile_shader(path, inject_error, options, checks);
}

static void apply_change(struct scene *scene, const char *change)
{
    for (int region = 0; region < REGION_COUNT; region++) {
        size_t length = strlen(region_names[region]);
        if (strncmp(change, region_names[region], length) != 0)
            continue;
        char *end = nullptr;
        unsigned long index = strtoul(change + length + strlen("["), &end, 10);
        ck_assert(index < REGION_WORDS && strncmp(end, "]=", 2) == 0);
        float number = strtof(end + 2, nullptr);
        if (strpbrk(end, ".n")) // a float, or "inf"
            memcpy(&scene->memory[region][index], &number, sizeof number);
        else
            scene->memory[region][index] = (uint32_t)strtoul(end + 2, nullptr, 10);
        return;
    }
    ck_abort_msg("'%s' names no region", change);
}

static void expect_memory(const char *path, const struct scene *scene, char *changes)
{
    struct scene *expected = create_scene();
    for (const char *change = strtok(changes, " "); change; change = strtok(nullptr, " "))
        apply_change(expected, change);
    for (int region = 0; region < REGION_COUNT; region++)
        for (int i = 0; i < REGION_WORDS; i++)
            ck_assert_msg(scene->memory[region][i] == expected->memory[region][i],
                          "%s: %s[%d] is %u (%#x), not %u (%#x)", path, region_names[region], i,
                          scene->memory[region][i], scene->memory[region][i],
                          expected->memory[region][i], expected->memory[region][i]);
    free(expected);
}

// Returns whether `report` contains the line "PATH:LINE:COLUMN: MESSAGE", for any column.
static bool report_contains(const char *report, const char *path, int line, const char *message,
                            size_t length)
{
    char start[1024];
    snprintf(start, sizeof start, "%s:%d:", path, line);
    for (const char *cursor = strstr(report, start); cursor; cursor = strstr(cursor + 1, start)) {
        const char *rest = strchr(cursor + strlen(start), ' ') + 1;
        if (strncmp(rest, message, length) == 0 && rest[length] == '\n')
            return true;
    }
    return false;
}

static void expect_report(const char *path, const char *text, const struct glspv_findings *findings)
{
    ck_assert_msg(!findings->error, "%s", findings->error);
    size_t expected = 0;
    int line = 1;
    for (const char *cursor = text; *cursor; line += *cursor++ == '\n') {
        if (strncmp(cursor, "// error: ", 10) != 0 && strncmp(cursor, "// note: ", 9) != 0)
            continue;
        expected++;
        ck_assert_msg(
            report_contains(findings->text, path, line, cursor + 3, strcspn(cursor + 3, "\n")),
            "%s:%d is not in the report:\n%.3000s", path, line, findings->text);
    }
    ck_assert_msg(findings->count == expected && !findings->lost,
                  "%s has unexpected findings:\n%.3000s", path, findings->text);
}

static void run_case(const char *path, const char *text, bool inject_error, char *changes)
{
    struct glspv_result *result = compile_case(path, text, inject_error);
    const struct glspv_module *module = result->modules[0];
    struct scene *scene = create_scene();
    char groups[256];
    if (find_directive(text, "// groups:", &groups))
        scene->groups = (uint32_t)strtoul(groups, nullptr, 10);
    run_shader(scene, module);
    struct glspv_findings *findings = glspv_decode(
        &module->check_table, module->check_table != nullptr, scene->report, scene->report_size);
    expect_report(path, inject_error ? text : "", findings);
    expect_memory(path, scene, changes);
    glspv_findings_free(findings);
    free(scene);
    glspv_result_free(result);
}

START_TEST(shader_reports_expected_findings)
{
    const char *path = files.gl_pathv[_i];
    char *text = read_text(path);
    char changes[256];
    ck_assert(find_directive(text, "// faulty:", &changes));
    run_case(path, text, true, changes);
    if (find_directive(text, "// fixed:", &changes))
        run_case(path, text, false, changes);
    free(text);
}
END_TEST

void add_shader_tests(TCase *tests)
{
    if (glob(SHADERS "/*.[cfv][ore][mar][pgt]", 0, nullptr, &files) == 0) // comp, frag and vert
        tcase_add_loop_test(tests, shader_reports_expected_findings, 0, (int)files.gl_pathc);
}
