#include "support.h"

#include <glspv/spirv_reader.h>
#include <spirv/unified1/spirv.h>
#include <string.h>

enum { TIMEOUT_SECONDS = 300 };

struct glspv_options options;
struct glspv_gl_options gl;
struct glspv_link_options link_options;
struct glspv_result *result;

static void set_up_options(void)
{
    gl = (struct glspv_gl_options){.size = sizeof gl};
    link_options = (struct glspv_link_options){.size = sizeof link_options};
    options = (struct glspv_options){.size = sizeof options,
                                     .output = GLSPV_OUTPUT_ASSEMBLY,
                                     .validate = true,
                                     .reflect = true,
                                     .gl = &gl,
                                     .link = &link_options};
}

static void release_result(void)
{
    glspv_result_free(result);
    result = nullptr;
}

TCase *create_test_case(const char *name, const TTest *const *tests, size_t count)
{
    TCase *all = tcase_create(name);
    tcase_set_timeout(all, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(all, set_up_options, release_result);
    for (size_t i = 0; i < count; i++)
        tcase_add_test(all, tests[i]);
    return all;
}

static const struct glspv_reflection *expect_success(void)
{
    ck_assert_msg(result->status == GLSPV_OK, "%.2000s", result->log);
    return result->reflection;
}

const struct glspv_reflection *compile_source(const struct glspv_source *source)
{
    release_result();
    result = glspv_compile(source, &options);
    return expect_success();
}

static void try_link(const struct glspv_source *sources)
{
    size_t count = 0;
    while (sources[count].text)
        count++;
    release_result();
    result = glspv_link(sources, count, &options);
}

const struct glspv_reflection *link_program(const struct glspv_source *sources)
{
    try_link(sources);
    return expect_success();
}

void expect_link_failure(const struct glspv_source *sources, const char *message)
{
    try_link(sources);
    ck_assert_msg(result->status != GLSPV_OK && strstr(result->log, message),
                  "expected \"%s\" in \"%.2000s\"", message, result->log);
    ck_assert_uint_eq(result->module_count, 0);
}

void expect_strict_link_failure(const struct glspv_source *sources, const char *message)
{
    enum glspv_output output = options.output;
    options.strict = true;
    options.output = GLSPV_OUTPUT_NONE;
    for (const struct glspv_source *source = sources; source->text; source++)
        compile_source(source);
    options.output = output;
    expect_link_failure(sources, message);
    ck_assert_int_eq(result->status, GLSPV_ERROR_SOURCE);
    ck_assert_msg(result->diagnostics[0]->file, "no file in \"%s\"", result->log);
}

const struct glspv_resource *find_entry(const struct glspv_resource *const *list, size_t count,
                                        const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(list[i]->name, name) == 0)
            return list[i];
    return nullptr;
}

const struct glspv_block *find_block(const char *name)
{
    for (size_t i = 0; i < result->reflection->block_count; i++)
        if (strcmp(result->reflection->blocks[i]->name, name) == 0)
            return result->reflection->blocks[i];
    return nullptr;
}

static bool has_name(const struct glspv_module *module, uint32_t id, const char *name)
{
    struct glspv_spirv_reader reader = glspv_init_spirv_reader(module->words, module->word_count);
    while (glspv_read_spirv_instruction(&reader))
        if (reader.opcode == SpvOpName && reader.words[1] == id)
            return strcmp((const char *)&reader.words[2], name) == 0;
    return false;
}

// Reads the words, since glspv_rebind() does not update the disassembly.
static int get_decoration(size_t index, const char *name, SpvDecoration kind)
{
    ck_assert_uint_lt(index, result->module_count);
    const struct glspv_module *module = result->modules[index];
    struct glspv_spirv_reader reader = glspv_init_spirv_reader(module->words, module->word_count);
    while (glspv_read_spirv_instruction(&reader)) {
        uint32_t op = reader.opcode, length = reader.word_count;
        if (((op == SpvOpDecorate && length == 4) || (op == SpvOpMemberDecorate && length == 5)) &&
            reader.words[length - 2] == kind && has_name(module, reader.words[1], name))
            return (int)reader.words[length - 1];
    }
    return -1;
}

int get_location(size_t module, const char *name)
{
    return get_decoration(module, name, SpvDecorationLocation);
}

int get_component(size_t module, const char *name)
{
    return get_decoration(module, name, SpvDecorationComponent);
}

int get_binding(size_t module, const char *name)
{
    return get_decoration(module, name, SpvDecorationBinding);
}

int get_descriptor_set(size_t module, const char *name)
{
    return get_decoration(module, name, SpvDecorationDescriptorSet);
}

int get_feedback_offset(size_t module, const char *name)
{
    return get_decoration(module, name, SpvDecorationOffset);
}

bool module_contains(size_t module, const char *text)
{
    ck_assert_uint_lt(module, result->module_count);
    return strstr(result->modules[module]->text, text);
}
