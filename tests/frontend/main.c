// Runs the suite that the argument names.
#include "frontend_test.h"

#include "../support/run_suite.h"

#define REPEAT_4(text) text text text text
#define COMMENT_2_KB REPEAT_4(REPEAT_4(REPEAT_4("/* thirty-two bytes of text. */ ")))

static struct glspv_include find_include(void *user, const struct glspv_include_request *request)
{
    static const char *const files[][2] = {
        {"value.h", "\xef\xbb\xbfint value;\r\n#define VALUE 7"},
        {"once.h", "#pragma once\nint once;\n"},
        {"outer.h", "\n#include \"inner.h\"\n"},
        {"inner.h", "float f() { return missing; }\n"},
        {"self.h", "#include \"self.h\"\n"},
        {"guarded.h", "// licence\n#ifndef GUARD\n#define GUARD \\\n1\n#if 1\n" COMMENT_2_KB
                      "\n#endif\n#endif\n#ifdef FAIL\n#error after the guard\n#endif\n"},
        {"open.h", "#if 1\n"},
        {"stage.h", "#pragma shader_stage(compute)\n"},
    };
    (void)user;
    for (int i = 0; i < COUNT(files); i++)
        if (strcmp(files[i][0], request->name) == 0)
            return (struct glspv_include){files[i][0], files[i][1], strlen(files[i][1]), nullptr};
    return (struct glspv_include){nullptr, "no such file", strlen("no such file"), nullptr};
}

struct glspv_result *compile_text(const char *name, const char *text, struct glspv_options options)
{
    options.size = sizeof options;
    options.include = find_include;
    return glspv_compile(&(struct glspv_source){.name = name, .text = text}, &options);
}

void expect_result(struct glspv_result *result, const char *substring)
{
    ck_assert_msg((result->status == GLSPV_OK) == !substring &&
                      (!substring || strstr(result->log, substring)),
                  "expected %s, but the status is %d, with: %.1000s",
                  substring ? substring : "success", result->status, result->log);
    glspv_result_free(result);
}

void expect_same_module(const struct glspv_result *first, struct glspv_result *second)
{
    ck_assert_msg(!first->status && !second->status, "%s%s", first->log, second->log);
    const struct glspv_module *a = first->modules[0], *b = second->modules[0];
    ck_assert_uint_eq(a->word_count, b->word_count);
    ck_assert(memcmp(a->words, b->words, a->word_count * sizeof *a->words) == 0);
    glspv_result_free(second);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*add)(TCase *);
    } suites[] = {
        {"preprocessor", add_preprocessor_tests},
        {"diagnostics", add_diagnostics_tests},
        {"gl_dialect", add_gl_dialect_tests},
        {"limits", add_limits_tests},
        {"memory", add_memory_tests},
        {"threads", add_threads_tests},
    };
    Suite *suite = suite_create("frontend");
    for (int i = 0; i < COUNT(suites); i++) {
        if (argc > 1 && strcmp(argv[1], suites[i].name) != 0)
            continue;
        TCase *tests = tcase_create(suites[i].name);
        tcase_set_timeout(tests, 300);
        suites[i].add(tests);
        suite_add_tcase(suite, tests);
    }
    return run_suite(suite);
}
