// Programs: linking and I/O mapping.
//
// glslang compiles each stage independently, unless a cross-stage operation is requested.
#include "glslang_c/objects.h"

#include <stdlib.h>

// Mappers and resolvers only indicate that the application requests cross-stage I/O mapping.
struct glslang_mapper {
    char unused;
};

struct glslang_resolver {
    char unused;
};

struct glslang_program *glslang_program_create(void)
{
    return calloc(1, sizeof(struct glslang_program));
}

// The program's shaders may already have been deleted.
void glslang_program_delete(struct glslang_program *program)
{
    if (!program)
        return;
    for (struct stage *stage = program->stages; stage < program->stages + STAGE_COUNT; stage++) {
        glspv_free_buffer(&stage->shaders);
        glspv_free_buffer(&stage->file);
        glspv_free_buffer(&stage->text);
        glspv_result_free(stage->compiled);
    }
    glspv_free_buffer(&program->bases);
    glspv_free_buffer(&program->set_bases);
    glspv_free_buffer(&program->default_sets);
    glspv_free_buffer(&program->log);
    glspv_free_buffer(&program->words);
    glspv_free_buffer(&program->generator_log);
    free(program);
}

void glslang_program_add_shader(struct glslang_program *program, struct glslang_shader *shader)
{
    if (!program)
        return;
    // A NULL shader is kept with those of no stage, so that the link fails instead of omitting it.
    glspv_append_buffer_bytes(&program->stages[shader ? shader->stage : GLSPV_STAGE_AUTO].shaders,
                              &shader, sizeof shader);
    program->linked = false;
}

struct glslang_shader *glspv_get_first_shader(const struct glslang_program *program,
                                              enum glspv_stage stage)
{
    struct glslang_shader **shaders = program->stages[stage].shaders.data;
    return shaders ? shaders[0] : nullptr;
}

// Returns the union of the option bits of all shaders in `program`.
static int get_combined_option_bits(const struct glslang_program *program)
{
    int bits = 0;
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        BUFFER_EACH (struct glslang_shader *, shader, program->stages[stage].shaders)
            bits |= (*shader)->option_bits;
    return bits;
}

// Returns the mask of the program's stages that form a pipeline with `stage`.
static uint32_t get_pipeline_stages(const struct glslang_program *program, enum glspv_stage stage)
{
    uint32_t stages = 1u << stage;
    for (enum glspv_stage other = GLSPV_STAGE_VERTEX; (int)other < STAGE_COUNT; other++)
        if (glspv_get_first_shader(program, other) &&
            ((stage < GLSPV_STAGE_COMPUTE && other < GLSPV_STAGE_COMPUTE) ||
             (stage > GLSPV_STAGE_COMPUTE && other > GLSPV_STAGE_COMPUTE)))
            stages |= 1u << other;
    return stages;
}

// Returns the mask of the stages that affect the module of `stage`. Under the relaxed Vulkan rules,
// stages share their default block.
static uint32_t get_required_stages(const struct glslang_program *program, enum glspv_stage stage)
{
    bool spans_stages = program->messages & GLSLANG_OPTIMIZE_LINK || program->mapped_by_name ||
                        get_combined_option_bits(program) & GLSLANG_RELAXED_RULES;
    return spans_stages ? get_pipeline_stages(program, stage) : 1u << stage;
}

struct glspv_options glspv_get_stage_options(const struct glslang_program *program,
                                             enum glspv_stage stage)
{
    static const struct glspv_link_options keep = {.size = sizeof keep,
                                                   .keep_unread_outputs = true};
    const struct glslang_shader *shader = glspv_get_first_shader(program, stage);
    struct glspv_options options = glspv_get_shader_options(shader);
    options.warnings = GLSPV_WARNINGS_IGNORE; // the shaders' logs already contain the warnings
    options.link = program->messages & GLSLANG_OPTIMIZE_LINK ? nullptr : &keep;
    if (options.dialect == GLSPV_DIALECT_GL)
        return options;
    if (get_combined_option_bits(program) & GLSLANG_RELAXED_RULES &&
        options.target != GLSPV_TARGET_OPENGL)
        options.dialect = GLSPV_DIALECT_RELAXED;
    options.keep_uncalled = program->messages & GLSLANG_KEEP_UNCALLED;
    options.binding_bases = program->bases.data;
    options.binding_base_count = program->bases.size / sizeof *options.binding_bases;
    options.set_binding_bases = program->set_bases.data;
    options.set_binding_base_count = program->set_bases.size / sizeof *options.set_binding_bases;
    options.default_sets = program->default_sets.data;
    options.default_set_count = program->default_sets.size / sizeof *options.default_sets;
    options.bindings_per_kind = program->bindings_per_kind;
    return options;
}

static struct glspv_result *compile_stages(const struct glslang_program *program, uint32_t stages,
                                           const struct glspv_options *options)
{
    struct buffer sources = {};
    for (enum glspv_stage stage = GLSPV_STAGE_VERTEX; (int)stage < STAGE_COUNT; stage++) {
        if (!(stages >> stage & 1))
            continue;
        BUFFER_EACH (struct glslang_shader *, shader, program->stages[stage].shaders) {
            struct glspv_source source = {.text = (*shader)->text.data, .stage = stage};
            glspv_append_buffer_bytes(&sources, &source, sizeof source);
        }
    }
    size_t count = sources.size / sizeof(struct glspv_source);
    bool is_single_source = count == 1 && options->output != GLSPV_OUTPUT_NONE;
    struct glspv_result *result = sources.failed     ? nullptr
                                  : is_single_source ? glspv_compile(sources.data, options)
                                                     : glspv_link(sources.data, count, options);
    glspv_free_buffer(&sources);
    return result;
}

struct glspv_result *glspv_compile_stage(const struct glslang_program *program,
                                         enum glspv_stage stage,
                                         const struct glspv_options *options)
{
    return compile_stages(program, get_required_stages(program, stage), options);
}

static bool can_reuse_parsed_module(const struct glslang_program *program, enum glspv_stage stage)
{
    return program->stages[stage].shaders.size == sizeof(struct glslang_shader *) &&
           glspv_get_first_shader(program, stage)->compiled &&
           get_required_stages(program, stage) == 1u << stage &&
           !(program->messages & GLSLANG_KEEP_UNCALLED) && !program->bases.size &&
           !program->default_sets.size;
}

// SPIR-V generation returns no status, so all module errors must be detected here.
static bool build_stages(struct glslang_program *program)
{
    for (enum glspv_stage stage = GLSPV_STAGE_VERTEX; (int)stage < STAGE_COUNT; stage++) {
        struct glspv_result **compiled = &program->stages[stage].compiled;
        glspv_result_free(*compiled);
        *compiled = nullptr;
        if (!glspv_get_first_shader(program, stage) || can_reuse_parsed_module(program, stage))
            continue;
        struct glspv_options options = glspv_get_stage_options(program, stage);
        *compiled = glspv_result_trim(glspv_compile_stage(program, stage, &options));
        if (!*compiled)
            return glspv_log_error(&program->log, "out of memory");
        if (!glspv_log_result(&program->log, *compiled, program->messages))
            return false;
    }
    return true;
}

// For two conflicting declarations, the library emits a note at the second.
static bool has_conflict_note(const struct glspv_result *result)
{
    for (size_t i = 0; i < result->diagnostic_count; i++)
        if (result->diagnostics[i]->severity == GLSPV_SEVERITY_NOTE)
            return true;
    return false;
}

// Without GLSLANG_VALIDATE_IO, glslang accepts an input that has no matching output.
static bool match_stages(struct glslang_program *program)
{
    enum glspv_stage first = GLSPV_STAGE_VERTEX;
    while (first < GLSPV_STAGE_FRAGMENT && !glspv_get_first_shader(program, first))
        first++;
    uint32_t stages = get_pipeline_stages(program, first);
    if (stages == 1u << first || stages == get_required_stages(program, first))
        return true;
    struct glspv_options options = glspv_get_stage_options(program, first);
    options.output = GLSPV_OUTPUT_NONE;
    struct glspv_result *result = compile_stages(program, stages, &options);
    if (!result)
        return glspv_log_error(&program->log, "out of memory");
    bool is_reportable = program->messages & GLSLANG_VALIDATE_IO ||
                         result->status != GLSPV_ERROR_SOURCE || has_conflict_note(result);
    bool passed = !is_reportable || glspv_log_result(&program->log, result, program->messages);
    glspv_result_free(result);
    return passed;
}

static bool check_shaders(struct glslang_program *program)
{
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        if (program->stages[stage].shaders.failed)
            return glspv_log_error(&program->log, "out of memory");
        BUFFER_EACH (struct glslang_shader *, shader, program->stages[stage].shaders) {
            if (!*shader)
                return glspv_log_error(&program->log,
                                       "a 'shader' passed to glslang_program_add_shader() is NULL");
            if (!glspv_validate_shader_settings(*shader, &program->log))
                return false;
            if (!(*shader)->parsed)
                return glspv_log_error(
                    &program->log, "a %s shader of the program has not been parsed, or has errors",
                    glspv_stage_name((enum glspv_stage)stage));
        }
    }
    return true;
}

int glslang_program_link(struct glslang_program *program, int messages)
{
    if (!program)
        return false;
    program->messages = messages;
    program->linked = check_shaders(program) && build_stages(program) && match_stages(program);
    return program->linked;
}

static bool map_interface(struct glslang_program *program, bool by_name)
{
    if (!program)
        return false;
    if (!program->linked)
        return glspv_log_error(
            &program->log,
            "the program is not linked: glslang_program_link() must succeed before mapping");
    program->mapped_by_name = by_name && get_combined_option_bits(program) &
                                             (GLSLANG_MAP_BINDINGS | GLSLANG_MAP_LOCATIONS);
    program->linked = check_shaders(program) && glspv_plan_bindings(program);
    if (program->linked &&
        (program->mapped_by_name || program->bases.size || program->default_sets.size))
        program->linked = build_stages(program);
    return program->linked;
}

int glslang_program_map_io(struct glslang_program *program)
{
    return map_interface(program, false);
}

int glslang_program_map_io_with_resolver_and_mapper(struct glslang_program *program,
                                                    struct glslang_resolver *resolver,
                                                    struct glslang_mapper *mapper)
{
    return map_interface(program, resolver || mapper);
}

const char *glslang_program_get_info_log(struct glslang_program *program)
{
    return program ? glspv_get_log_text(&program->log) : "ERROR: the program is NULL\n";
}

const char *glslang_program_get_info_debug_log(struct glslang_program *program)
{
    if (!program)
        return "";
    return glspv_get_debug_log_text(program->messages);
}

struct glslang_mapper *glslang_glsl_mapper_create(void)
{
    static struct glslang_mapper mapper;
    return &mapper;
}

void glslang_glsl_mapper_delete(struct glslang_mapper *mapper)
{
    (void)mapper;
}

struct glslang_resolver *glslang_glsl_resolver_create(struct glslang_program *program, int stage)
{
    static struct glslang_resolver resolver;
    (void)program, (void)stage;
    return &resolver;
}

void glslang_glsl_resolver_delete(struct glslang_resolver *resolver)
{
    (void)resolver;
}
