// Generates and returns a program's SPIR-V modules.
#include "glslang_c/edit.h"
#include "glslang_c/objects.h"

#include <string.h>

enum { EXPANDED_ID_BOUND = 0x3fffffff };

void glslang_program_add_source_text(struct glslang_program *program, int stage, const char *text,
                                     size_t length)
{
    if (!program || !text)
        return;
    // A SPIR-V string ends at its first null byte, which some callers include in `length`.
    const char *end = length ? memchr(text, '\0', length) : nullptr;
    glspv_append_buffer_bytes(&program->stages[glspv_convert_glslang_c_stage(stage)].text, text,
                              end ? (size_t)(end - text) : length);
}

void glslang_program_set_source_file(struct glslang_program *program, int stage, const char *name)
{
    if (!program)
        return;
    glspv_set_buffer_text(&program->stages[glspv_convert_glslang_c_stage(stage)].file, name);
}

// Reads `file_name` last, and only where it has an effect, since an older client's struct lacks it.
static bool records_only_file_name(const struct stage *stage,
                                   const struct glslang_spirv_options *spirv_options)
{
    return stage->file.data && !spirv_options->strip && !spirv_options->debug &&
           !spirv_options->full_debug && !spirv_options->full_debug_source &&
           spirv_options->file_name;
}

// Applies `spirv_options` to `options`, and returns whether they require recompilation.
static bool apply_spirv_options(struct glspv_options *options, const struct stage *stage,
                                const struct glslang_spirv_options *spirv_options)
{
    if (spirv_options->strip)
        options->names = GLSPV_NAMES_STRIP;
    else if (spirv_options->full_debug || spirv_options->full_debug_source)
        options->debug = GLSPV_DEBUG_FULL;
    else if (spirv_options->debug)
        options->debug = GLSPV_DEBUG_LINES;
    if (!spirv_options->never_optimize &&
        (spirv_options->optimize_size || spirv_options->optimize_speed))
        options->optimize =
            spirv_options->optimize_speed ? GLSPV_OPTIMIZE_SPEED : GLSPV_OPTIMIZE_SIZE;
    if (spirv_options->disassemble)
        options->output = GLSPV_OUTPUT_ASSEMBLY;
    options->debug_file_name = records_only_file_name(stage, spirv_options);
    options->validate = spirv_options->validate;
    options->no_link = spirv_options->no_link;
    options->max_id_bound = spirv_options->expand_id_bound ? EXPANDED_ID_BOUND : 0;
    return options->names || options->debug || options->optimize || options->output ||
           options->validate || options->no_link || options->debug_file_name;
}

// Returns the source text that `spirv_options` require in the module.
static struct buffer create_debug_text(const struct stage *stage,
                                       const struct glslang_shader *first,
                                       const struct glslang_spirv_options *spirv_options)
{
    struct buffer text = {.failed = stage->text.failed};
    if (!spirv_options->full_debug_source && (!spirv_options->debug || spirv_options->full_debug))
        return text;
    if (stage->text.data)
        glspv_append_buffer_text(&text, stage->text.data);
    else if (first->input.messages & GLSLANG_KEEP_SOURCE)
        glspv_append_buffer_text(&text, first->text.data);
    if (!text.size || !spirv_options->full_debug_source)
        return text;
    // A module is invalid if it has a line past the end of its text.
    size_t line_break_count = glspv_count_line_breaks(text.data);
    BUFFER_EACH (struct glslang_shader *, shader, stage->shaders)
        for (; line_break_count < (*shader)->line_breaks; line_break_count++)
            glspv_append_buffer_text(&text, "\n");
    return text;
}

static void store_module(struct glslang_program *program, const struct glspv_module *module,
                         const struct glslang_spirv_options *spirv_options)
{
    const struct stage *stage = &program->stages[module->stage];
    const struct glslang_shader *shader = glspv_get_first_shader(program, module->stage);
    struct buffer text = create_debug_text(stage, shader, spirv_options);
    struct edits edits = {shader->block_name.data, stage->file.data ? stage->file.data : "",
                          text.data, text.size};
    if (edits.block_name || spirv_options->debug || spirv_options->full_debug ||
        spirv_options->full_debug_source || records_only_file_name(stage, spirv_options))
        glspv_edit_module(&program->words, module, &edits);
    else
        glspv_append_buffer_bytes(&program->words, module->words,
                                  module->word_count * sizeof(uint32_t));
    if (module->text)
        glspv_append_buffer_bytes(&program->generator_log, module->text, module->text_length);
    if (program->words.failed || stage->file.failed || text.failed) {
        glspv_free_buffer(&program->words);
        glspv_log_error(&program->generator_log, "out of memory");
    }
    glspv_free_buffer(&text);
}

// As in glslang, a module that fails validation is still returned, with a log message.
static struct glspv_result *recompile_stage(struct glslang_program *program, enum glspv_stage stage,
                                            struct glspv_options *options)
{
    struct glspv_result *result = glspv_compile_stage(program, stage, options);
    if (!result) {
        glspv_log_error(&program->generator_log, "out of memory");
        return nullptr;
    }
    glspv_log_result(&program->generator_log, result, program->messages);
    if (result->status != GLSPV_ERROR_INVALID)
        return result;
    glspv_result_free(result);
    options->validate = false;
    options->output = GLSPV_OUTPUT_BINARY;
    return glspv_compile_stage(program, stage, options);
}

static bool can_generate(struct glslang_program *program, enum glspv_stage stage)
{
    struct buffer *log = &program->generator_log;
    if (!program->linked)
        return glspv_log_error(
            log,
            "the program is not linked: glslang_program_link() must succeed before generating");
    if (stage == GLSPV_STAGE_AUTO)
        return glspv_log_error(log, "'stage' is not a glslang_stage_t");
    const struct glslang_shader *shader = glspv_get_first_shader(program, stage);
    if (!shader || !shader->parsed)
        return glspv_log_error(log, "the program has no parsed %s shader", glspv_stage_name(stage));
    if (glspv_get_shader_options(shader).output == GLSPV_OUTPUT_NONE)
        return glspv_log_error(
            log, "SPIR-V generation requires a Vulkan or OpenGL 'client', but it is %d",
            shader->input.client);
    return true;
}

static void generate_module(struct glslang_program *program, enum glspv_stage stage,
                            const struct glslang_spirv_options *spirv_options)
{
    if (!program)
        return;
    glspv_free_buffer(&program->words);
    glspv_free_buffer(&program->generator_log);
    if (!can_generate(program, stage))
        return;
    const struct glspv_result *result = program->stages[stage].compiled;
    result = result ? result : glspv_get_first_shader(program, stage)->compiled;
    struct glspv_options options = glspv_get_stage_options(program, stage);
    struct glspv_result *owned_result = nullptr;
    if (apply_spirv_options(&options, &program->stages[stage], spirv_options) || !result)
        result = owned_result = recompile_stage(program, stage, &options);
    for (size_t i = 0; result && i < result->module_count; i++)
        if (result->modules[i]->stage == stage)
            store_module(program, result->modules[i], spirv_options);
    glspv_result_free(owned_result);
}

// glslang also validates here. The adapter does not, since validation is several times slower than
// compilation.
void glslang_program_SPIRV_generate(struct glslang_program *program, int stage)
{
    generate_module(program, glspv_convert_glslang_c_stage(stage),
                    &(struct glslang_spirv_options){});
}

void glslang_program_SPIRV_generate_with_options(struct glslang_program *program, int stage,
                                                 const struct glslang_spirv_options *options)
{
    generate_module(program, glspv_convert_glslang_c_stage(stage),
                    options ? options : &(struct glslang_spirv_options){});
}

size_t glslang_program_SPIRV_get_size(struct glslang_program *program)
{
    if (!program)
        return 0;
    return program->words.size / sizeof(uint32_t);
}

void glslang_program_SPIRV_get(struct glslang_program *program, uint32_t *words)
{
    if (!program || !words)
        return;
    if (program->words.size)
        memcpy(words, program->words.data, program->words.size);
}

uint32_t *glslang_program_SPIRV_get_ptr(struct glslang_program *program)
{
    if (!program)
        return nullptr;
    return program->words.data;
}

// Applications treat any non-NULL return value as a failure.
const char *glslang_program_SPIRV_get_messages(struct glslang_program *program)
{
    const char *text =
        program ? glspv_get_log_text(&program->generator_log) : "ERROR: the program is NULL\n";
    return *text ? text : nullptr;
}
