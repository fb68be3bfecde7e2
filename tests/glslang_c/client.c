#include "client.h"

#include <stdio.h>
#include <string.h>

const char *module_directory;
glslang_input_t input;
glslang_shader_t *shader;
glslang_program_t *program;

static glslang_shader_t *shaders[4];
static size_t shader_count;

void start_program(void)
{
    glslang_program_delete(program);
    while (shader_count)
        glslang_shader_delete(shaders[--shader_count]);
    program = glslang_program_create();
    input = (glslang_input_t){
        .language = GLSLANG_SOURCE_GLSL,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_0,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_0,
        .default_version = 100,
        .default_profile = GLSLANG_NO_PROFILE,
        .resource = glslang_default_resource(),
    };
}

void add_shader(glslang_stage_t stage, const char *code)
{
    input.stage = stage;
    input.code = code;
    ck_assert_uint_lt(shader_count, COUNT(shaders));
    shaders[shader_count++] = shader = glslang_shader_create(&input);
    glslang_program_add_shader(program, shader);
}

bool try_parse(void)
{
    return glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input);
}

void expect_parse_success(void)
{
    ck_assert_msg(try_parse(), "%s", glslang_shader_get_info_log(shader));
}

void expect_link_success(int messages)
{
    ck_assert_msg(glslang_program_link(program, messages), "%s",
                  glslang_program_get_info_log(program));
}

void expect_map_success(void)
{
    ck_assert_msg(glslang_program_map_io(program), "%s", glslang_program_get_info_log(program));
}

// The file name ends with the target environment to validate the module for.
static void save_module(bool linkable)
{
    static int count;
    const char *environment = linkable                                            ? "spv1.6"
                              : input.client == GLSLANG_CLIENT_OPENGL             ? "opengl4.5"
                              : input.client_version == GLSLANG_TARGET_VULKAN_1_0 ? "vulkan1.0"
                                                                                  : "vulkan1.2";
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.%d-%s", module_directory, tcase_name(), count++,
             environment);
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    fwrite(glslang_program_SPIRV_get_ptr(program), sizeof(uint32_t),
           glslang_program_SPIRV_get_size(program), file);
    ck_assert_int_eq(fclose(file), 0);
}

void expect_generate_success(glslang_stage_t stage, glslang_spv_options_t options)
{
    glslang_program_SPIRV_generate_with_options(program, stage, &options);
    const char *messages = glslang_program_SPIRV_get_messages(program);
    ck_assert_msg(!messages, "%s", messages);
    ck_assert_uint_gt(glslang_program_SPIRV_get_size(program), 5);
    if (module_directory)
        save_module(options.compile_only);
}

void expect_compile_success(void)
{
    expect_parse_success();
    expect_link_success(0);
    expect_map_success();
    expect_generate_success(input.stage, (glslang_spv_options_t){});
}

// The next instruction with this opcode after `last`, or the first one. NULL if there is none.
static const uint32_t *find_next_instruction(SpvOp op, const uint32_t *last)
{
    const uint32_t *words = glslang_program_SPIRV_get_ptr(program);
    const uint32_t *end = words + glslang_program_SPIRV_get_size(program);
    for (words = last ? last + (*last >> 16) : words + 5; words < end; words += *words >> 16)
        if ((*words & 0xffff) == op)
            return words;
    return nullptr;
}

size_t count_instructions(SpvOp op)
{
    size_t count = 0;
    for (const uint32_t *words = nullptr; (words = find_next_instruction(op, words));)
        count++;
    return count;
}

bool has_constant(uint32_t value)
{
    for (const uint32_t *words = nullptr; (words = find_next_instruction(SpvOpConstant, words));)
        if (words[3] == value)
            return true;
    return false;
}

bool has_text(const char *text)
{
    const char *bytes = (const char *)glslang_program_SPIRV_get_ptr(program);
    size_t size = glslang_program_SPIRV_get_size(program) * sizeof(uint32_t), length = strlen(text);
    for (size_t offset = 0; offset + length <= size; offset++)
        if (memcmp(bytes + offset, text, length) == 0)
            return true;
    return false;
}

static uint32_t find_id(const char *name)
{
    for (const uint32_t *words = nullptr; (words = find_next_instruction(SpvOpName, words));)
        if (strcmp((const char *)(words + 2), name) == 0)
            return words[1];
    return 0;
}

int get_decoration(const char *name, SpvDecoration decoration)
{
    uint32_t id = find_id(name);
    // A block without an instance name is identified by its type name.
    for (const uint32_t *pointer = nullptr;
         (pointer = find_next_instruction(SpvOpTypePointer, pointer));)
        for (const uint32_t *words = nullptr;
             pointer[3] == id && (words = find_next_instruction(SpvOpVariable, words));)
            if (words[1] == pointer[1])
                id = words[2];
    for (const uint32_t *words = nullptr; (words = find_next_instruction(SpvOpDecorate, words));)
        if (words[1] == id && words[2] == decoration)
            return (int)words[3];
    return -1;
}

int get_member_offset(const char *name, uint32_t member)
{
    uint32_t id = find_id(name);
    for (const uint32_t *words = nullptr;
         (words = find_next_instruction(SpvOpMemberDecorate, words));)
        if (words[1] == id && words[2] == member && words[3] == SpvDecorationOffset)
            return (int)words[4];
    return -1;
}
