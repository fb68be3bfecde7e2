// The process and its shaders: preprocessing and parsing.
#include "glslang_c/objects.h"

#include <stdlib.h>

void glslang_get_version(struct glslang_version *version)
{
    if (!version)
        return;
    *version = (struct glslang_version){16, 7, 0, "glspv"};
}

// The library has no global state to initialize.
int glslang_initialize_process(void)
{
    return true;
}

void glslang_finalize_process(void)
{
}

struct glslang_shader *glslang_shader_create(const struct glslang_input *input)
{
    struct glslang_shader *shader = input && input->code ? calloc(1, sizeof *shader) : nullptr;
    if (shader) {
        shader->stage = glspv_convert_glslang_c_stage(input->stage);
        shader->input = *input;
    }
    return shader;
}

void glslang_shader_delete(struct glslang_shader *shader)
{
    if (!shader)
        return;
    glspv_free_buffer(&shader->preamble);
    glspv_free_buffer(&shader->entry_point);
    glspv_free_buffer(&shader->source_entry_point);
    glspv_free_buffer(&shader->block_name);
    glspv_free_buffer(&shader->shifts);
    glspv_free_buffer(&shader->text);
    glspv_free_buffer(&shader->log);
    glspv_result_free(shader->compiled);
    free(shader);
}

static enum glspv_profile convert_profile(int profile)
{
    return profile == GLSLANG_PROFILE_CORE            ? GLSPV_PROFILE_CORE
           : profile == GLSLANG_PROFILE_COMPATIBILITY ? GLSPV_PROFILE_COMPATIBILITY
           : profile == GLSLANG_PROFILE_ES            ? GLSPV_PROFILE_ES
                                                      : GLSPV_PROFILE_NONE;
}

static bool preprocess_shader(struct glslang_shader *shader, const char *code,
                              struct glslang_input input)
{
    struct glspv_options options = glspv_get_shader_options(shader);
    options.output = GLSPV_OUTPUT_PREPROCESSED;
    options.preamble = shader->preamble.data;
    glspv_set_include_callbacks(&options, &input);
    // As in glslang, the default version is forced only for preprocessing; parsing uses the text's
    // #version.
    if (input.force_default && !options.forced_version) {
        options.forced_version = input.default_version;
        options.forced_profile = convert_profile(input.default_profile);
    }
    struct glspv_source source = {.text = code, .stage = shader->stage};
    struct glspv_result *result = glspv_compile(&source, &options);
    bool passed = glspv_log_result(&shader->log, result, input.messages);
    shader->line_breaks = glspv_count_line_breaks(code);
    glspv_set_buffer_text(&shader->text, passed ? result->modules[0]->text : nullptr);
    shader->preamble_read = true;
    shader->parsed = false;
    glspv_result_free(result);
    return passed && glspv_validate_shader_settings(shader, &shader->log);
}

int glslang_shader_preprocess(struct glslang_shader *shader, const struct glslang_input *input)
{
    if (!shader || !input)
        return false;
    glspv_update_shader_input(shader, input);
    return glspv_validate_shader_settings(shader, &shader->log) &&
           preprocess_shader(shader, input->code ? input->code : shader->input.code, *input);
}

const char *glslang_shader_get_preprocessed_code(struct glslang_shader *shader)
{
    return shader && shader->text.data ? shader->text.data : "";
}

void glslang_shader_set_preprocessed_code(struct glslang_shader *shader, const char *code)
{
    if (!shader)
        return;
    glspv_set_buffer_text(&shader->text, code);
    shader->line_breaks = glspv_count_line_breaks(shader->text.data);
    shader->preamble_read = shader->parsed = false;
}

// Each shader of a program has its own preamble, so the preamble is merged into `shader->text`.
static bool prepare_text(struct glslang_shader *shader, const struct glslang_input *input)
{
    if (!shader->text.data)
        return glslang_shader_preprocess(shader, input);
    return !shader->preamble.size || shader->preamble_read ||
           preprocess_shader(shader, shader->text.data, *input);
}

static void warn_about_restrictions(struct glslang_shader *shader,
                                    const struct glslang_input *input)
{
    bool restricted = false;
    for (size_t i = 0; input->resources && i < GLSLANG_CAPABILITY_COUNT; i++)
        restricted |= !input->resources->capabilities[i];
    if (restricted && !(input->messages & GLSLANG_NO_WARNINGS))
        glspv_append_buffer_text(&shader->log, "WARNING: glspv doesn't enforce the resources' "
                                               "restrictions on loops and indexing\n");
}

// Whole-program errors, such as a missing main(), are deferred to linking.
static bool compile_shader(struct glslang_shader *shader)
{
    struct glspv_options options = glspv_get_shader_options(shader);
    struct glspv_source source = {.text = shader->text.data, .stage = shader->stage};
    struct glspv_result *result = glspv_compile(&source, &options);
    if (result->status != GLSPV_OK && options.output != GLSPV_OUTPUT_NONE) {
        glspv_result_free(result);
        options.output = GLSPV_OUTPUT_NONE;
        result = glspv_compile(&source, &options);
    }
    bool passed = glspv_log_result(&shader->log, result, shader->input.messages);
    if (result->module_count)
        shader->compiled = glspv_result_trim(result);
    else
        glspv_result_free(result);
    return passed;
}

int glslang_shader_parse(struct glslang_shader *shader, const struct glslang_input *input)
{
    if (!shader || !input)
        return false;
    glspv_result_free(shader->compiled);
    shader->compiled = nullptr;
    // glslang discards an entry point name set before parsing, unless the source entry point is
    // also set.
    if (!shader->source_entry_point.data)
        glspv_free_buffer(&shader->entry_point);
    glspv_update_shader_input(shader, input);
    shader->parsed = glspv_validate_shader_settings(shader, &shader->log) &&
                     prepare_text(shader, input) && compile_shader(shader);
    warn_about_restrictions(shader, input);
    return shader->parsed;
}

const char *glslang_shader_get_info_log(struct glslang_shader *shader)
{
    return shader ? glspv_get_log_text(&shader->log) : "ERROR: the shader is NULL\n";
}

const char *glslang_shader_get_info_debug_log(struct glslang_shader *shader)
{
    if (!shader)
        return "";
    return glspv_get_debug_log_text(shader->input.messages);
}
