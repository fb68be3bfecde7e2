// The reflection as JSON, read back with jansson.
#include "support.h"

#include "reflect/schema.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The caller releases the returned value.
static json_t *parse_reflection_json(const struct glspv_reflection *reflection)
{
    char *text = glspv_reflection_json(reflection);
    json_error_t error;
    json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    glspv_free(text);
    ck_assert_msg(json, "%s", error.text);
    return json;
}

// `expected` uses single quotes in place of double quotes.
static void expect_member(const json_t *json, const char *key, const char *expected)
{
    char text[1024] = "";
    for (size_t i = 0; expected[i] && i + 1 < sizeof text; i++)
        text[i] = (char)(expected[i] == '\'' ? '"' : expected[i]);
    json_t *expected_json = json_loads(text, JSON_DECODE_ANY, nullptr);
    char *found = json_dumps(json_object_get(json, key), JSON_ENCODE_ANY);
    ck_assert_msg(json_equal(json_object_get(json, key), expected_json), "%s is %s", key, found);
    free(found);
    json_decref(expected_json);
}

// clang-format off
START_TEST(serializes_gl_program)
{
    options.dialect = GLSPV_DIALECT_GL;
    json_t *json = parse_reflection_json(compile_source(SOURCES(FRAG(120,
        uniform vec2 uv = vec2(1, 2); uniform sampler2D map;
        void main() { gl_FragColor = texture2D(map, uv); }))));
    expect_member(json, "version", "1");
    expect_member(json, "default_block", "0");
    expect_member(json, "descriptors",
        "[{'name': 'gl_DefaultUniformBlock', 'type': 'uniform_buffer', 'set': 0, 'binding': 0,"
        "  'count': 1, 'stages': ['frag']},"
        " {'name': 'map', 'type': 'combined_image_sampler', 'set': 0, 'binding': 1, 'count': 1,"
        "  'stages': ['frag']}]");
    expect_member(json, "blocks",
        "[{'name': 'gl_DefaultUniformBlock', 'kind': 'default', 'size': 16, 'descriptor': 0,"
        "  'descriptor_element': 0, 'initial_data': '0000803f000000400000000000000000',"
        "  'stages': ['frag']}]");
    expect_member(json, "uniforms",
        "[{'name': 'uv', 'type': 'vec2', 'component_type': 'float', 'gl_type': 35664, 'rows': 2,"
        "  'columns': 1, 'array_size': 1, 'location': 0, 'block': 0, 'offset': 0,"
        "  'array_stride': 0, 'matrix_stride': 0, 'stages': ['frag']},"
        " {'name': 'map', 'type': 'sampler2D', 'component_type': 'float', 'gl_type': 35678,"
        "  'rows': 0, 'columns': 0, 'array_size': 1, 'location': 1, 'descriptor': 1,"
        "  'descriptor_element': 0, 'stages': ['frag']}]");
    ck_assert_ptr_null(json_object_get(json, "push_constants"));
    json_decref(json);
}

START_TEST(serializes_vulkan_compute_shader)
{
    json_t *json = parse_reflection_json(compile_source(SOURCES(COMP(450,
        layout(local_size_x = 4, local_size_y_id = 9) in;
        layout(constant_id = 1) const double scale = 1.0;
        layout(push_constant) uniform Push { uint n; };
        void main() {}))));
    expect_member(json, "stages", "['comp']");
    expect_member(json, "workgroup", "{'size': [4, 1, 1], 'ids': [-1, 9, -1]}");
    expect_member(json, "push_constants", "{'offset': 0, 'size': 4, 'stages': ['comp']}");
    expect_member(json, "specialization_constants",
        "[{'name': 'scale', 'type': 'double', 'id': 1, 'default_bits': '0x3ff0000000000000',"
        "  'stages': ['comp']}]");
    expect_member(json, "descriptors", "[]");
    json_decref(json);
}
// clang-format on

static size_t allocations_left;

static void *allocate_with_limit(size_t size)
{
    return allocations_left-- ? malloc(size) : nullptr;
}

START_TEST(returns_null_on_allocation_failure)
{
    options.dialect = GLSPV_DIALECT_GL;
    const struct glspv_reflection *reflection =
        compile_source(SOURCES(VERT(110, void main() { gl_Position = ftransform(); })));
    // Jansson allocates only for a string that needs an escape, as one in a loaded binary may.
    ((struct glspv_descriptor *)reflection->descriptors[0])->name = "a\"b";
    char *complete_json = glspv_reflection_json(reflection);
    ck_assert_ptr_nonnull(strstr(complete_json, "\"a\\\"b\""));
    size_t failures = 0;
    json_set_alloc_funcs(allocate_with_limit, free);
    for (size_t allowed = 0, last = SIZE_MAX; last > allowed; allowed++) {
        allocations_left = allowed;
        char *text = glspv_reflection_json(reflection);
        last = allocations_left; // wraps around at a failure
        failures += !text;
        ck_assert(!text || strcmp(text, complete_json) == 0);
        glspv_free(text);
    }
    json_set_alloc_funcs(malloc, free);
    ck_assert_uint_gt(failures, 0);
    glspv_free(complete_json);
}

START_TEST(the_text_counts_against_the_memory_limit)
{
    struct glspv_source source = FRAG(
        450, struct S { float a; }; uniform S s[20000]; uniform int n; out float o;
        void main() { o = s[n].a; });
    struct glspv_limits limits = {.size = sizeof limits, .memory_megabytes = 16};
    struct glspv_options limited = {
        .size = sizeof limited, .dialect = GLSPV_DIALECT_GL, .reflect = true, .limits = &limits};
    struct glspv_result *compiled = glspv_compile(&source, &limited);
    ck_assert_int_eq(compiled->status, GLSPV_ERROR_MEMORY);
    glspv_result_free(compiled);

    limits.memory_megabytes = 64;
    compiled = glspv_compile(&source, &limited);
    char *text = glspv_reflection_json(compiled->reflection);
    ck_assert_ptr_nonnull(text);
    ck_assert_uint_lt(strlen(text), 640 * compiled->reflection->uniform_count);
    glspv_free(text);
    glspv_result_free(compiled);
}
END_TEST

// Expects `declarations` to have each key of `record`, and each name of a block or descriptor type.
static void expect_declared(const char *declarations, const char *interface,
                            const struct glspv_schema *record)
{
    const char *start = strstr(declarations, interface);
    ck_assert_msg(start, "index.d.ts lacks '%s'", interface);
    char *body = strndup(start, (size_t)(strstr(start, "\n}") - start));
    for (const struct glspv_field *field = record->fields; field < record->fields + record->count;
         field++) {
        if (!field->key)
            continue;
        char required[64], optional[64];
        snprintf(required, sizeof required, " %s:", field->key);
        snprintf(optional, sizeof optional, " %s?:", field->key);
        ck_assert_msg(strstr(body, required) || strstr(body, optional), "'%s' lacks '%s'",
                      interface, field->key);
        snprintf(required, sizeof required, " %s: string;", field->key);
        snprintf(optional, sizeof optional, " %s?: string;", field->key);
        bool is_any_string = strstr(body, required) || strstr(body, optional);
        for (uint32_t i = 0; !is_any_string && i < field->enumerator_count; i++) {
            const char *name = field->enumerators[i].name;
            if (!name)
                continue;
            snprintf(optional, sizeof optional, "'%s'", name);
            ck_assert_msg(strstr(body, optional), "'%s' lacks %s", interface, optional);
        }
    }
    free(body);
}

START_TEST(the_npm_package_declares_the_schema)
{
    static const char *const interfaces[][2] = {
        {"descriptors", "interface Descriptor"},
        {"blocks", "interface Block"},
        {"uniforms", "interface Resource"},
        {"specialization_constants", "interface SpecializationConstant"},
        {"subroutines", " subroutines?:"},
        {"variables", "interface ReflectedVariable"},
        {"types", "interface ReflectedType"},
    };
    static char declarations[1 << 16];
    FILE *file = fopen(NPM_DECLARATIONS, "r");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_gt(fread(declarations, 1, sizeof declarations - 1, file), 0);
    fclose(file);
    const struct glspv_schema *record = &glspv_reflection_record;
    expect_declared(declarations, "interface Reflection", record);
    for (uint32_t i = 0; i < record->count; i++)
        for (size_t k = 0; record->fields[i].key && k < COUNT(interfaces); k++)
            if (strcmp(record->fields[i].key, interfaces[k][0]) == 0)
                expect_declared(declarations, interfaces[k][1], record->fields[i].record);
}
END_TEST

TCase *create_json_tests(void)
{
    const TTest *tests[] = {
        serializes_gl_program, serializes_vulkan_compute_shader, returns_null_on_allocation_failure,
        the_text_counts_against_the_memory_limit, the_npm_package_declares_the_schema};
    return create_test_case("json", tests, COUNT(tests));
}
