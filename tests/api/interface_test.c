// The contract of include/glspv/glspv.h.
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPTIONS(...) (&(struct glspv_options){.size = sizeof(struct glspv_options), __VA_ARGS__})

static struct glspv_result *expect_ok(struct glspv_result *result)
{
    ck_assert_msg(result->status == GLSPV_OK, "%s", result->log);
    return result;
}

static void expect_failure(struct glspv_result *result, enum glspv_status status,
                           const char *substring)
{
    ck_assert_msg(result->status == status && strstr(result->log, substring),
                  "expected status %d and '%s', got %d: %s", status, substring, result->status,
                  result->log);
    ck_assert_uint_eq(result->module_count, 0);
    ck_assert_uint_gt(result->diagnostic_count, 0);
    glspv_result_free(result);
}

static void expect_options_error(const struct glspv_options *options, const char *substring)
{
    expect_failure(compile_text("a.frag", fragment_text, options), GLSPV_ERROR_OPTIONS, substring);
}

static void expect_same_results(struct glspv_result *a, struct glspv_result *b)
{
    ck_assert(are_results_equal(expect_ok(a), expect_ok(b)));
    glspv_result_free(a);
    glspv_result_free(b);
}

// Returns whether the fragment shader's assembly contains `substring`.
static bool assembly_contains(struct glspv_options *options, const char *substring)
{
    options->output = GLSPV_OUTPUT_ASSEMBLY;
    options->validate = true;
    struct glspv_result *result = expect_ok(compile_text("a.frag", fragment_text, options));
    ck_assert_uint_eq(strlen(result->modules[0]->text), result->modules[0]->text_length);
    bool found = strstr(result->modules[0]->text, substring);
    glspv_result_free(result);
    return found;
}

START_TEST(compiles_without_options)
{
    struct glspv_result *result = expect_ok(compile_text("a.frag", fragment_text, nullptr));
    ck_assert_uint_eq(result->module_count, 1);
    ck_assert_int_eq(result->modules[0]->stage, GLSPV_STAGE_FRAGMENT);
    ck_assert_uint_eq(result->modules[0]->words[0], 0x07230203);
    ck_assert_uint_eq(result->modules[0]->words[1], GLSPV_SPIRV(0));
    ck_assert_str_eq(result->log, "");
    ck_assert_ptr_null(result->reflection);
    expect_same_results(result, compile_text("a.frag", fragment_text, OPTIONS()));
    glspv_result_free(nullptr);
}
END_TEST

START_TEST(text_needs_no_terminator)
{
    size_t length = strlen(fragment_text);
    char *text = memcpy(malloc(length), fragment_text, length); // NOLINT(bugprone-not-null-*)
    struct glspv_source source = {.text = text, .length = length, .stage = GLSPV_STAGE_FRAGMENT};
    expect_same_results(glspv_compile(&source, nullptr),
                        compile_text("a.frag", fragment_text, nullptr));
    free(text);
}
END_TEST

START_TEST(ignores_fields_beyond_options_size)
{
    // Bytes beyond `size` are indeterminate in a program built with an older header.
    struct glspv_options options;
    size_t size = offsetof(struct glspv_options, target);
    memset(&options, 0xff, sizeof options);
    memset(&options, 0, size);
    options.size = (uint32_t)size;
    expect_same_results(compile_text("a.frag", fragment_text, &options),
                        compile_text("a.frag", fragment_text, nullptr));
}
END_TEST

START_TEST(newer_options_work_until_a_new_field_is_set)
{
    struct {
        struct glspv_options known;
        uint64_t future;
    } options = {.known.size = sizeof options};
    expect_same_results(compile_text("a.frag", fragment_text, &options.known),
                        compile_text("a.frag", fragment_text, nullptr));
    options.future = 1;
    expect_options_error(&options.known, "sets a field");
}
END_TEST

START_TEST(rejects_invalid_arguments)
{
    expect_options_error(&(struct glspv_options){.validate = true},
                         "'size' of struct glspv_options");
    expect_options_error(OPTIONS(.limits = &(struct glspv_limits){.tokens = 1}), "glspv_limits");
    expect_options_error(OPTIONS(.target = 5), "'target'");
    expect_options_error(OPTIONS(.discard = -1), "'discard'");
    expect_options_error(OPTIONS(.default_stage = 99), "'default_stage'");
    expect_options_error(OPTIONS(.spirv_version = GLSPV_SPIRV(7)), "SPIR-V version");
    expect_options_error(OPTIONS(.spirv_version = 3), "SPIR-V version");
    expect_options_error(OPTIONS(.target = GLSPV_TARGET_OPENGL, .dialect = GLSPV_DIALECT_GL),
                         "Vulkan");
    expect_options_error(OPTIONS(.entry_point = ""), "entry point");
    expect_options_error(OPTIONS(.macro_count = 1), "'macros' is NULL");
    expect_options_error(OPTIONS(.macros = &(struct glspv_macro){}, .macro_count = 1),
                         "name is NULL");
    expect_options_error(
        OPTIONS(.binding_bases = &(struct glspv_binding_base){.kind = 9}, .binding_base_count = 1),
        "kind");
    expect_options_error(OPTIONS(.resource_limits = &(struct glspv_resource_limit){"MaxNothing", 1},
                                 .resource_limit_count = 1),
                         "MaxNothing");
    struct glspv_check_options checks = {.size = sizeof checks, .checks = GLSPV_CHECK_ALL + 1};
    expect_options_error(OPTIONS(.checks = &checks), "'checks'");
    struct glspv_link_options link = {.size = sizeof link, .attribute_count = 2};
    expect_options_error(OPTIONS(.link = &link), "'attributes' is NULL");

    struct glspv_source source = {.name = "a.frag", .text = fragment_text};
    expect_failure(glspv_compile(nullptr, nullptr), GLSPV_ERROR_OPTIONS, "no source");
    expect_failure(glspv_link(&source, 0, nullptr), GLSPV_ERROR_OPTIONS, "no source");
    expect_failure(compile_text("a.frag", nullptr, nullptr), GLSPV_ERROR_OPTIONS, "text is NULL");
    expect_failure(glspv_link(&source, 1, OPTIONS(.output = GLSPV_OUTPUT_PREPROCESSED)),
                   GLSPV_ERROR_OPTIONS, "preprocessed");
    expect_failure(compile_text("a.txt", fragment_text, nullptr), GLSPV_ERROR_STAGE, "stage");
    expect_failure(compile_text("a.frag", fragment_text, OPTIONS(.ignore_extension = true)),
                   GLSPV_ERROR_STAGE, "stage");
}
END_TEST

START_TEST(result_outlives_the_arguments)
{
    char *name = strdup("broken.frag"), *text = strdup(broken_text);
    struct glspv_result *result = compile_text(name, text, nullptr);
    memset(name, 'x', strlen(name));
    memset(text, 'x', strlen(text));
    free(name);
    free(text);

    ck_assert_uint_eq(result->diagnostic_count, 1);
    const struct glspv_diagnostic *error = result->diagnostics[0];
    ck_assert_int_eq(error->severity, GLSPV_SEVERITY_ERROR);
    ck_assert_str_eq(error->file, "broken.frag");
    ck_assert_uint_eq(error->line, 2);
    ck_assert_uint_eq(error->column, 25);
    ck_assert_str_eq(error->source_line, "void main() { float x = missing; }");
    expect_failure(result, GLSPV_ERROR_SOURCE, "broken.frag:2:25: error:");
}
END_TEST

START_TEST(physical_location_ignores_line_directives)
{
    // The parser reports the first statement, and the translator the second.
    static const char *const statements[] = {"float x = missing;", "int x = gl_SampleID;"};
    struct glspv_device device = {.size = sizeof device};
    for (size_t i = 0; i < COUNT(statements); i++) {
        char text[128];
        snprintf(text, sizeof text,
                 "#version 450\n#line 7 3\nvoid main() {\n#line 7 3\n%s\n#line 7 3\n}\n",
                 statements[i]);
        struct glspv_result *result =
            glspv_result_trim(compile_text("a.frag", text, OPTIONS(.device = &device)));
        ck_assert_uint_eq(result->diagnostic_count, 1);
        const struct glspv_diagnostic *error = result->diagnostics[0];
        ck_assert_str_eq(error->physical_file, "a.frag");
        ck_assert_uint_eq(error->physical_line, 5);
        ck_assert_str_eq(error->source_line, statements[i]);
        expect_failure(result, GLSPV_ERROR_SOURCE, "3:7:");
    }
}
END_TEST

START_TEST(selects_spirv_version_per_target)
{
    static const int minors[] = {0, 3, 5, 6, 6};
    for (size_t target = 0; target < COUNT(minors); target++) {
        struct glspv_result *result = expect_ok(
            compile_text("a.comp", compute_text, OPTIONS(.target = target, .validate = true)));
        ck_assert_uint_eq(result->modules[0]->words[1], GLSPV_SPIRV(minors[target]));
        glspv_result_free(result);
    }
    // As in glslc, a SPIR-V version above the target's is the caller's responsibility.
    ck_assert(assembly_contains(OPTIONS(.spirv_version = GLSPV_SPIRV(4)), "; Version: 1.4"));
    ck_assert(assembly_contains(OPTIONS(.target = GLSPV_TARGET_OPENGL), "OriginLowerLeft"));
}
END_TEST

START_TEST(optimizer_keeps_interface_names)
{
    ck_assert(assembly_contains(OPTIONS(), "OpName %unused"));
    for (int level = GLSPV_OPTIMIZE_SPEED; level <= GLSPV_OPTIMIZE_SIZE; level++) {
        ck_assert(!assembly_contains(OPTIONS(.optimize = level), "OpFunctionCall"));
        ck_assert(assembly_contains(OPTIONS(.optimize = level), "OpName %picture"));
        ck_assert(assembly_contains(OPTIONS(.optimize = level), "OpName %colour"));
        ck_assert(!assembly_contains(OPTIONS(.optimize = level), "Binding 1"));
        ck_assert(
            assembly_contains(OPTIONS(.optimize = level, .preserve_bindings = true), "Binding 1"));
    }
    ck_assert(!assembly_contains(OPTIONS(.spirv_opt = true), "OpFunctionCall"));
    ck_assert(assembly_contains(OPTIONS(.spirv_opt = true), "OpName %picture"));
    expect_failure(
        compile_text("a.frag", fragment_text, OPTIONS(.spirv_opt = true, .max_id_bound = 4)),
        GLSPV_ERROR_INVALID, "optimizer");
}
END_TEST

START_TEST(validator_allows_the_scalar_layout)
{
    const char *text = "#version 450\n"
                       "#extension GL_EXT_scalar_block_layout : require\n"
                       "layout(scalar, binding = 0) buffer B { vec3 v[4]; };\n"
                       "void main() { v[1] = v[2]; }\n";
    glspv_result_free(expect_ok(compile_text("a.comp", text, OPTIONS(.validate = true))));
}
END_TEST

START_TEST(assembles_and_validates)
{
    struct glspv_source source = {.name = "a.spvasm", .text = "OpCapability Shader\n"};
    struct glspv_result *result = expect_ok(glspv_assemble(&source, nullptr));
    ck_assert_uint_eq(result->modules[0]->word_count, 7);
    ck_assert_uint_eq(result->modules[0]->words[5], 2 << 16 | 17);
    glspv_result_free(result);

    expect_failure(glspv_assemble(&source, OPTIONS(.validate = true)), GLSPV_ERROR_INVALID,
                   "OpMemoryModel");
    source.text = "OpCapability Shader\n  OpNonsense\n";
    expect_failure(glspv_assemble(&source, nullptr), GLSPV_ERROR_SOURCE, "a.spvasm:2:3: error:");
}
END_TEST

START_TEST(links_in_pipeline_order)
{
    struct glspv_source sources[] = {{.name = "a.frag", .text = fragment_text},
                                     {.name = "a.vert", .text = vertex_text}};
    struct glspv_result *result =
        expect_ok(glspv_link(sources, 2, OPTIONS(.validate = true, .reflect = true)));
    ck_assert_uint_eq(result->module_count, 2);
    ck_assert_int_eq(result->modules[0]->stage, GLSPV_STAGE_VERTEX);
    ck_assert_int_eq(result->modules[1]->stage, GLSPV_STAGE_FRAGMENT);
    ck_assert_ptr_nonnull(result->reflection);
    glspv_result_free(result);

    sources[0].text = broken_text;
    expect_failure(glspv_link(sources, 2, nullptr), GLSPV_ERROR_SOURCE, "a.frag:2:");
}
END_TEST

static struct glspv_include resolve_include(void *open_include_count,
                                            const struct glspv_include_request *request)
{
    bool is_outer = strcmp(request->name, "outer.h") == 0;
    const char *text = is_outer ? "#include \"inner.h\"\n" : "INNER\n";
    char *name = strdup(request->name);
    ++*(int *)open_include_count;
    return (struct glspv_include){name, text, strlen(text), name};
}

static void release_include(void *open_include_count, const struct glspv_include *include)
{
    free(include->handle);
    --*(int *)open_include_count;
}

START_TEST(preprocesses_and_lists_includes)
{
    int open_include_count = 0;
    struct glspv_macro macro = {"INNER", "expanded"};
    struct glspv_options *options =
        OPTIONS(.output = GLSPV_OUTPUT_PREPROCESSED, .macros = &macro, .macro_count = 1,
                .include = resolve_include, .release_include = release_include,
                .include_user = &open_include_count);
    const char *text = "#version 450\n#include \"outer.h\"\n#include \"inner.h\"\n";
    struct glspv_result *result = expect_ok(compile_text("no-stage.glsl", text, options));
    ck_assert_int_eq(open_include_count, 0);
    ck_assert_ptr_nonnull(strstr(result->modules[0]->text, "expanded"));
    ck_assert_uint_eq(result->include_count, 2);
    ck_assert_str_eq(result->includes[0], "outer.h");
    ck_assert_str_eq(result->includes[1], "inner.h");
    glspv_result_free(result);

    options->output = GLSPV_OUTPUT_BINARY;
    expect_failure(compile_text("a.frag", text, options), GLSPV_ERROR_SOURCE, "inner.h:1:");
    ck_assert_int_eq(open_include_count, 0);
    expect_failure(compile_text("a.frag", text, nullptr), GLSPV_ERROR_SOURCE, "a.frag:2:");
}
END_TEST

static struct glspv_include include_without_length(void *text,
                                                   const struct glspv_include_request *request)
{
    return (struct glspv_include){.name = request->name, .text = text};
}

START_TEST(include_length_of_zero_means_terminated_text)
{
    struct glspv_options *options =
        OPTIONS(.include = include_without_length, .include_user = (char *)fragment_text + 13);
    ck_assert_mem_eq(fragment_text, "#version 450\n", 13);
    expect_same_results(compile_text("a.frag", "#version 450\n#include \"body.h\"\n", options),
                        compile_text("a.frag", fragment_text, nullptr));
}
END_TEST

START_TEST(memory_limit_is_an_error)
{
    const char *text = "#version 450\n"
                       "#define A v = v * v + sin(v);\n"
                       "#define B A A A A A A A A A A A A A A A A\n"
                       "#define C B B B B B B B B B B B B B B B B\n"
                       "layout(binding = 0) buffer Data { float v; };\n"
                       "void main() { C C C C C C C C C C C C C C C C }\n";
    struct glspv_limits limits = {.size = sizeof limits, .memory_megabytes = 1};
    expect_failure(compile_text("a.comp", text, OPTIONS(.limits = &limits)), GLSPV_ERROR_MEMORY,
                   "memory");
    glspv_result_free(expect_ok(compile_text("a.comp", text, nullptr)));
}
END_TEST

START_TEST(trimmed_warning_keeps_its_name_range_and_notes)
{
    const char *flags[] = {"all", "error=uninitialized"};
    struct glspv_options options = {
        .size = sizeof options, .warning_flags = flags, .warning_flag_count = COUNT(flags)};
    struct glspv_result *result = glspv_result_trim(
        compile_text("a.comp", "#version 450\nvoid main() {\nint count;\ncount++;\n}", &options));
    ck_assert_int_eq(result->status, GLSPV_ERROR_SOURCE);
    ck_assert_uint_eq(result->diagnostic_count, 2);
    const struct glspv_diagnostic *error = result->diagnostics[0];
    ck_assert_str_eq(error->warning_name, "uninitialized");
    ck_assert_uint_eq(error->end_line, 4);
    ck_assert_uint_eq(error->end_column, 6);
    ck_assert_uint_eq(error->note_count, 1);
    ck_assert_uint_eq(error->notes[0]->line, 3);
    glspv_result_free(result);

    flags[1] = nullptr;
    result = compile_text("a.comp", compute_text, &options);
    ck_assert_int_eq(result->status, GLSPV_ERROR_OPTIONS);
    glspv_result_free(result);
}
END_TEST

int main(void)
{
    const TTest *tests[] = {
        compiles_without_options,
        text_needs_no_terminator,
        ignores_fields_beyond_options_size,
        newer_options_work_until_a_new_field_is_set,
        rejects_invalid_arguments,
        result_outlives_the_arguments,
        physical_location_ignores_line_directives,
        selects_spirv_version_per_target,
        optimizer_keeps_interface_names,
        validator_allows_the_scalar_layout,
        assembles_and_validates,
        links_in_pipeline_order,
        preprocesses_and_lists_includes,
        include_length_of_zero_means_terminated_text,
        memory_limit_is_an_error,
        trimmed_warning_keeps_its_name_range_and_notes,
    };
    return run_tests("interface", tests, COUNT(tests));
}
