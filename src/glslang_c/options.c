// A shader's settings.
#include "glslang_c/objects.h"

#include <stdlib.h>

enum glspv_stage glspv_convert_glslang_c_stage(int stage)
{
    static const enum glspv_stage stages[] = {
        GLSPV_STAGE_VERTEX,         GLSPV_STAGE_TESS_CONTROL, GLSPV_STAGE_TESS_EVALUATION,
        GLSPV_STAGE_GEOMETRY,       GLSPV_STAGE_FRAGMENT,     GLSPV_STAGE_COMPUTE,
        GLSPV_STAGE_RAY_GENERATION, GLSPV_STAGE_INTERSECTION, GLSPV_STAGE_ANY_HIT,
        GLSPV_STAGE_CLOSEST_HIT,    GLSPV_STAGE_MISS,         GLSPV_STAGE_CALLABLE,
        GLSPV_STAGE_TASK,           GLSPV_STAGE_MESH,
    };
    return (unsigned)stage < sizeof stages / sizeof *stages ? stages[stage] : GLSPV_STAGE_AUTO;
}

// Without a client, the message bits choose the rules.
static int get_client(const struct glslang_input *input)
{
    if (input->client == GLSLANG_CLIENT_VULKAN || input->client == GLSLANG_CLIENT_OPENGL)
        return input->client;
    if (input->messages & GLSLANG_VULKAN_RULES)
        return GLSLANG_CLIENT_VULKAN;
    return input->target || input->messages & GLSLANG_SPIRV_RULES ? GLSLANG_CLIENT_OPENGL
                                                                  : GLSLANG_CLIENT_NONE;
}

// glslang treats an unknown Vulkan or SPIR-V `version` as 1.0.
static enum glspv_target convert_vulkan_version(int version)
{
    for (int minor = GLSPV_TARGET_VULKAN_1_4; minor; minor--)
        if (version == (1 << 22 | minor << 12))
            return (enum glspv_target)minor;
    return GLSPV_TARGET_VULKAN_1_0;
}

static uint32_t convert_spirv_version(int version)
{
    for (int minor = 6; minor; minor--)
        if ((uint32_t)version == GLSPV_SPIRV(minor))
            return GLSPV_SPIRV(minor);
    return GLSPV_SPIRV(0);
}

void glspv_update_shader_input(struct glslang_shader *shader, const struct glslang_input *input)
{
    shader->input.messages = input->messages;
    shader->input.default_version = input->default_version;

    // The library looks up each limit by name, so only limits that differ from its defaults are
    // passed.
    const struct glslang_resources *resources =
        input->resources ? input->resources : glslang_default_resource();
    bool other_defaults = get_client(&shader->input) == GLSLANG_CLIENT_NONE;
    shader->limit_count = 0;
    for (size_t i = 0; i < GLSLANG_LIMIT_COUNT; i++) {
        struct glspv_resource_limit limit = glspv_default_resource_limit(i);
        if (other_defaults || limit.value != resources->limits[i])
            shader->limits[shader->limit_count++] =
                (struct glspv_resource_limit){limit.name, resources->limits[i]};
    }
}

bool glspv_validate_shader_settings(const struct glslang_shader *shader, struct buffer *log)
{
    const struct glslang_input *input = &shader->input;
    if (input->language == GLSLANG_LANGUAGE_HLSL ||
        (input->language == GLSLANG_LANGUAGE_NONE && input->messages & GLSLANG_READ_HLSL))
        return glspv_log_error(log,
                               "HLSL is not supported: 'language' must be GLSLANG_SOURCE_GLSL");
    if (shader->stage == GLSPV_STAGE_AUTO)
        return glspv_log_error(log, "the shader's 'stage' %d is not a glslang_stage_t",
                               input->stage);
    if (shader->preamble.failed || shader->entry_point.failed ||
        shader->source_entry_point.failed || shader->block_name.failed || shader->shifts.failed ||
        shader->text.failed)
        return glspv_log_error(log, "out of memory");
    return true;
}

static void select_dialect(struct glspv_options *options, const struct glslang_shader *shader)
{
    int client = get_client(&shader->input);
    if (client == GLSLANG_CLIENT_NONE) {
        options->dialect = GLSPV_DIALECT_GL;
        options->output = GLSPV_OUTPUT_NONE;
        options->strict = !options->relaxed_errors;
        return;
    }
    options->spirv_version = convert_spirv_version(shader->input.target_version);
    options->target = client == GLSLANG_CLIENT_OPENGL
                          ? GLSPV_TARGET_OPENGL
                          : convert_vulkan_version(shader->input.client_version);
    if (client == GLSLANG_CLIENT_OPENGL || !(shader->option_bits & GLSLANG_RELAXED_RULES))
        return;
    options->dialect = GLSPV_DIALECT_RELAXED;
    if (shader->has_block_binding) {
        options->default_block_name = DEFAULT_BLOCK;
        options->default_block_set = shader->block_set;
        options->default_block_binding = shader->block_binding;
    }
}

struct glspv_options glspv_get_shader_options(const struct glslang_shader *shader)
{
    int messages = shader->input.messages, version = shader->forced_version;
    bool es_only = version == 300 || version == 310 || version == 320;
    struct glspv_options options = {
        .size = sizeof options,
        .forced_version = version,
        .forced_profile = es_only ? GLSPV_PROFILE_ES : GLSPV_PROFILE_NONE,
        .default_version = shader->input.default_version,
        .warnings = messages & GLSLANG_NO_WARNINGS ? GLSPV_WARNINGS_IGNORE : GLSPV_WARNINGS_REPORT,
        .entry_point = shader->entry_point.data,
        .source_entry_point = shader->source_entry_point.data,
        .resource_limits = shader->limits,
        .resource_limit_count = shader->limit_count,
        .invert_y = shader->invert_y,
        .auto_map_locations = shader->option_bits & GLSLANG_MAP_LOCATIONS,
        .auto_bind_uniforms = shader->option_bits & GLSLANG_MAP_BINDINGS,
        .hlsl_offsets = messages & GLSLANG_HLSL_OFFSETS,
        .relaxed_errors = messages & GLSLANG_RELAXED_ERRORS,
    };
    select_dialect(&options, shader);
    return options;
}

// Discards the module compiled during parsing, after a setting has changed. Returns `shader`.
static struct glslang_shader *invalidate_module(struct glslang_shader *shader)
{
    glspv_result_free(shader->compiled);
    shader->compiled = nullptr;
    return shader;
}

static void set_name(struct buffer *buffer, const char *name)
{
    glspv_set_buffer_text(buffer, name && *name ? name : nullptr);
}

void glslang_shader_set_preamble(struct glslang_shader *shader, const char *text)
{
    if (!shader)
        return;
    glspv_set_buffer_text(&shader->preamble, text);
    shader->preamble_read = false;
}

void glslang_shader_set_entry_point(struct glslang_shader *shader, const char *name)
{
    if (!shader)
        return;
    set_name(&invalidate_module(shader)->entry_point, name);
}

void glslang_shader_set_source_entry_point(struct glslang_shader *shader, const char *name)
{
    if (!shader)
        return;
    set_name(&invalidate_module(shader)->source_entry_point, name);
}

void glslang_shader_set_invert_y(struct glslang_shader *shader, bool invert)
{
    if (!shader)
        return;
    invalidate_module(shader)->invert_y = invert;
}

// As in glslang, option bits cannot be cleared.
void glslang_shader_set_options(struct glslang_shader *shader, int bits)
{
    if (!shader)
        return;
    invalidate_module(shader)->option_bits |= bits;
}

void glslang_shader_set_glsl_version(struct glslang_shader *shader, int version)
{
    if (!shader)
        return;
    invalidate_module(shader)->forced_version = version;
}

void glslang_shader_set_default_uniform_block_set_and_binding(struct glslang_shader *shader,
                                                              unsigned set, unsigned binding)
{
    if (!shader)
        return;
    invalidate_module(shader)->has_block_binding = true;
    shader->block_set = set;
    shader->block_binding = binding;
}

void glslang_shader_set_default_uniform_block_name(struct glslang_shader *shader, const char *name)
{
    if (!shader)
        return;
    set_name(&shader->block_name, name);
}

void glslang_shader_shift_binding(struct glslang_shader *shader, int kind, unsigned base)
{
    if (!shader)
        return;
    struct shift shift = {.kind = kind, .every_set = true, .base = base};
    glspv_append_buffer_bytes(&shader->shifts, &shift, sizeof shift);
}

// In glslang, a `base` of 0 means that `set` has no shift of its own.
void glslang_shader_shift_binding_for_set(struct glslang_shader *shader, int kind, unsigned base,
                                          unsigned set)
{
    if (!shader)
        return;
    struct shift shift = {.kind = kind, .set = set, .base = base};
    if (base)
        glspv_append_buffer_bytes(&shader->shifts, &shift, sizeof shift);
}

// A list with `count` greater than 1 assigns HLSL registers, and is ignored.
void glslang_shader_set_resource_set_binding(struct glslang_shader *shader,
                                             const char *const *words, unsigned count)
{
    if (!shader)
        return;
    shader->has_default_set = count == 1 && words && words[0];
    if (shader->has_default_set)
        shader->default_set = (uint32_t)strtoul(words[0], nullptr, 10);
}
