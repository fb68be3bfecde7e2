// The public entry points. Each runs the compiler passes in one context, which the result then
// owns.
#include "api/lower.h"
#include "api/options.h"
#include "api/strict.h"
#include "binary/programs.h"
#include "binary/schema.h"
#include "binary/spirv_tools.h"
#include "frontend/frontend.h"
#include "reflect/reflect.h"
#include "support/cache.h"
#include "support/components.h"
#include "support/diagnostics.h"
#include "translator/translator.h"

#include <assert.h>
#include <fenv.h>
#include <stdlib.h>

// The arguments of glspv_join() or of glspv_load_program().
struct program_input {
    const struct glspv_result *const *programs;
    const void *bytes;
    size_t count; // the number of programs, or of bytes
    const char *key;
};

enum job_kind { JOB_COMPILE, JOB_LINK, JOB_ASSEMBLE, JOB_JOIN, JOB_LOAD };

// The caller's arguments, valid during the call.
struct glspv_job {
    enum job_kind kind;
    const struct glspv_options *options;
    const struct glspv_source *sources;
    size_t source_count;
    const struct program_input *program_input; // instead of sources
};

struct compilation {
    // first, so that glspv_result_free() can cast back to the compilation
    struct glspv_result result;
    struct glspv_context ctx;
    struct glspv_module *modules[GLSPV_STAGE_COUNT];
    struct glspv_job job;
    glspv_job_runner *delegate; // set if the component module must run the job
};

static const struct glspv_diagnostic out_of_memory_diagnostic = {.message = "out of memory"};
static const struct glspv_diagnostic *const out_of_memory_diagnostics[] = {
    &out_of_memory_diagnostic};

// The result returned when even an error message cannot be allocated. Read-only.
static struct glspv_result out_of_memory_result = {
    .status = GLSPV_ERROR_MEMORY,
    .diagnostics = out_of_memory_diagnostics,
    .diagnostic_count = 1,
    .log = "error: out of memory\n",
};

static void stop_after_errors(struct glspv_context *ctx)
{
    if (ctx->status != GLSPV_OK)
        glspv_abort_compilation(ctx, ctx->status);
}

// Joins the lines of `text`: SPIRV-Tools prints the offending instruction on lines after its error
// message.
static const char *join_lines(struct glspv_context *ctx, const char *text)
{
    char *line = glspv_copy_string(ctx, text);
    size_t length = 0;
    for (const char *c = text; *c; c++) {
        bool is_whitespace = *c == '\n' || *c == ' ';
        if (!is_whitespace)
            line[length++] = *c;
        else if (c[1] && c[1] != '\n' && c[1] != ' ')
            line[length++] = ' ';
    }
    line[length] = '\0';
    return line;
}

static void run_tool(struct glspv_tool_run *run, enum glspv_tool tool, const char *tool_name)
{
    struct glspv_context *ctx = run->ctx;
    enum glspv_status status = glspv_run_tool(run, tool);
    if (status == GLSPV_ERROR_INVALID)
        glspv_fail_with_status(ctx, status, "the SPIRV-Tools %s rejected the module: %s", tool_name,
                               join_lines(ctx, run->error_message));
    if (status != GLSPV_OK)
        glspv_abort_compilation(ctx, status);
}

static void add_module(struct compilation *compilation, struct glspv_module *module,
                       bool scalar_layout)
{
    const struct glspv_options *options = &compilation->ctx.options;
    if (options->output == GLSPV_OUTPUT_NONE)
        return;
    struct glspv_tool_run run = {
        .ctx = &compilation->ctx, .module = module, .scalar_layout = scalar_layout};
    // Only SPIRV-Tools can optimize a module that glspv hasn't just translated.
    bool run_optimizer = options->spirv_opt || (options->optimize != GLSPV_OPTIMIZE_NONE &&
                                                compilation->job.kind == JOB_ASSEMBLE);
    if (run_optimizer)
        run_tool(&run, GLSPV_TOOL_OPTIMIZE, "optimizer");
    if (options->validate || run_optimizer)
        run_tool(&run, GLSPV_TOOL_VALIDATE, "validator");
    if (options->output == GLSPV_OUTPUT_ASSEMBLY)
        run_tool(&run, GLSPV_TOOL_DISASSEMBLE, "disassembler");
    assert(compilation->result.module_count < GLSPV_COUNT(compilation->modules));
    compilation->modules[compilation->result.module_count++] = module;
}

// Returns the caller's source at `index` with an explicit length, and a name that outlives the
// call.
static struct glspv_source get_named_source(struct compilation *compilation, size_t index)
{
    struct glspv_source source = compilation->job.sources[index];
    source.name = source.name ? glspv_copy_string(&compilation->ctx, source.name) : "<source>";
    if (!source.length)
        source.length = strlen(source.text);
    return source;
}

static void preprocess_source(struct compilation *compilation)
{
    struct glspv_context *ctx = &compilation->ctx;
    if (ctx->options.default_stage == GLSPV_STAGE_AUTO)
        // an included file has no stage, and preprocessing requires none
        ctx->options.default_stage = GLSPV_STAGE_VERTEX;
    struct glspv_source source = get_named_source(compilation, 0);
    struct glspv_module *module = GLSPV_NEW(ctx, struct glspv_module, 1);
    module->text =
        glspv_get_preprocessed_text(glspv_read_source(ctx, &source), &module->text_length);
    module->stage = source.stage;
    compilation->modules[compilation->result.module_count++] = module;
}

static void parse_stages(struct compilation *compilation, struct glspv_stages *parsed)
{
    struct glspv_context *ctx = &compilation->ctx;
    GLSPV_LIST(struct glspv_tokens *) stages[GLSPV_STAGE_COUNT] = {};
    const struct glspv_tokens *first = nullptr;
    for (size_t i = 0; i < compilation->job.source_count; i++) {
        struct glspv_source source = get_named_source(compilation, i);
        struct glspv_tokens *tokens = glspv_read_source(ctx, &source);
        first = first ? first : tokens;
        glspv_check_strict_source(first, tokens, stages[source.stage].count);
        GLSPV_PUSH(ctx, stages[source.stage], tokens);
    }
    for (int stage = 0; stage < GLSPV_STAGE_COUNT; stage++)
        if (stages[stage].count)
            parsed->units[parsed->count++] =
                glspv_parse_stage(ctx, stages[stage].items, stages[stage].count);
}

// `#extension all : warn` allows these layouts without naming their extension.
static bool requires_layout_feature(const struct glspv_module *module)
{
    for (size_t i = 0; i < module->feature_count; i++)
        if (strcmp(module->features[i], "scalarBlockLayout") == 0 ||
            strcmp(module->features[i], "workgroupMemoryExplicitLayoutScalarBlockLayout") == 0 ||
            strcmp(module->features[i], "uniformBufferStandardLayout") == 0)
            return true;
    return false;
}

static void build_program(struct compilation *compilation, bool linked)
{
    struct glspv_context *ctx = &compilation->ctx;
    struct glspv_stages stages = {.linked = linked};
    parse_stages(compilation, &stages);
    stop_after_errors(ctx);
    struct glspv_map accesses = {};
    bool reflect_accesses = ctx->options.reflect && ctx->options.reflect_accesses;
    for (uint32_t i = 0; reflect_accesses && i < stages.count; i++)
        glspv_collect_uniform_accesses(&accesses, stages.units[i]);
    struct glspv_program *program = glspv_lower_stages(ctx, &stages);
    if (ctx->options.reflect)
        compilation->result.reflection = glspv_reflect_program(program);
    if (reflect_accesses)
        glspv_apply_uniform_accesses(ctx, &accesses, compilation->result.reflection);
    stop_after_errors(ctx);
    glspv_finish_lowering(program, &stages);
    compilation->result.linked = true;
    for (uint32_t i = 0; i < stages.count; i++) {
        const struct glspv_unit *unit = stages.units[i];
        struct glspv_module *module = glspv_translate_unit(unit);
        stop_after_errors(ctx);
        add_module(compilation, module,
                   glspv_is_extension_enabled_in_unit(unit, "GL_EXT_scalar_block_layout") ||
                       requires_layout_feature(module));
    }
}

static void check_source(struct compilation *compilation)
{
    struct glspv_source source = get_named_source(compilation, 0);
    glspv_check_source(&compilation->ctx, glspv_read_source(&compilation->ctx, &source));
}

static void compile_source(struct compilation *compilation)
{
    if (compilation->ctx.options.output == GLSPV_OUTPUT_PREPROCESSED)
        preprocess_source(compilation);
    else if (compilation->ctx.options.output == GLSPV_OUTPUT_NONE)
        check_source(compilation);
    else
        build_program(compilation, false);
}

static void link_program(struct compilation *compilation)
{
    if (compilation->ctx.options.output == GLSPV_OUTPUT_PREPROCESSED)
        glspv_fail_with_status(&compilation->ctx, GLSPV_ERROR_OPTIONS,
                               "glspv_link() does not support preprocessed output");
    // Linking assigns missing locations and bindings, so the parser must accept their absence.
    compilation->ctx.options.auto_map_locations = compilation->ctx.options.auto_bind_uniforms =
        true;
    build_program(compilation, true);
}

static void assemble_source(struct compilation *compilation)
{
    struct glspv_context *ctx = &compilation->ctx;
    if (ctx->options.output == GLSPV_OUTPUT_PREPROCESSED)
        glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS,
                               "glspv_assemble() does not support preprocessed output");
    struct glspv_source source = get_named_source(compilation, 0);
    struct glspv_module *module = GLSPV_NEW(ctx, struct glspv_module, 1);
    module->text = source.text;
    module->text_length = source.length;
    struct glspv_tool_run run = {.ctx = ctx, .module = module};
    enum glspv_status status = glspv_run_tool(&run, GLSPV_TOOL_ASSEMBLE);
    if (status == GLSPV_ERROR_INVALID)
        glspv_raise_error(ctx, &(struct glspv_loc){source.name, run.line, run.column}, "%s",
                          join_lines(ctx, run.error_message));
    if (status != GLSPV_OK)
        glspv_abort_compilation(ctx, status);
    module->text = nullptr;
    module->text_length = 0;
    add_module(compilation, module, true);
}

static void add_program_modules(struct compilation *compilation, const struct glspv_result *program)
{
    compilation->result.reflection = program->reflection;
    for (size_t i = 0; i < program->module_count; i++)
        add_module(compilation, program->modules[i], true);
}

static void join_programs(struct compilation *compilation)
{
    struct glspv_result joined = {};
    glspv_join_programs(&compilation->ctx, &joined, compilation->job.program_input->programs,
                        compilation->job.program_input->count);
    add_program_modules(compilation, &joined);
}

static void load_program(struct compilation *compilation)
{
    struct glspv_result loaded = {};
    glspv_read_program(&compilation->ctx, &loaded, compilation->job.program_input->bytes,
                       compilation->job.program_input->count, compilation->job.program_input->key);
    add_program_modules(compilation, &loaded);
}

static bool needs_component(const struct compilation *compilation)
{
    const struct glspv_options *options = &compilation->ctx.options;
    bool needs_spirv_tools = compilation->job.kind == JOB_ASSEMBLE || options->validate ||
                             options->spirv_opt || options->output == GLSPV_OUTPUT_ASSEMBLY;
    return (needs_spirv_tools && glspv_has_part(GLSPV_PART_SPIRV_TOOLS)) ||
           (options->parser == GLSPV_PARSER_GLSLANG && glspv_has_part(GLSPV_PART_GLSLANG));
}

static void validate_and_build(void *argument)
{
    static void (*const builders[])(struct compilation *) = {
        [JOB_COMPILE] = compile_source, [JOB_LINK] = link_program, [JOB_ASSEMBLE] = assemble_source,
        [JOB_JOIN] = join_programs,     [JOB_LOAD] = load_program,
    };
    struct compilation *compilation = argument;
    glspv_validate_options(&compilation->ctx, compilation->job.options);
    if (!compilation->job.program_input)
        glspv_validate_sources(&compilation->ctx, compilation->job.sources,
                               compilation->job.source_count);
    if (needs_component(compilation))
        compilation->delegate = glspv_load_components(&compilation->ctx);
    if (!compilation->delegate)
        builders[compilation->job.kind](compilation);
}

static void list_includes(struct glspv_context *ctx, struct glspv_result *result)
{
    const char **names = GLSPV_NEW(ctx, const char *, ctx->files.count);
    for (uint32_t i = 0; i < ctx->files.count; i++)
        if (ctx->files.items[i].included)
            names[result->include_count++] = ctx->files.items[i].name;
    result->includes = names;
}

// Leaves `result.log` NULL if an allocation fails while filling the result.
static void fill_result(void *argument)
{
    struct compilation *compilation = argument;
    struct glspv_context *ctx = &compilation->ctx;
    struct glspv_result *result = &compilation->result;
    uint32_t limit = ctx->limits.memory_megabytes;
    // the error message must be allocatable after the limit is reached
    ctx->limits.memory_megabytes = UINT32_MAX;
    if (ctx->status == GLSPV_ERROR_MEMORY)
        glspv_report_diagnostic(ctx, GLSPV_SEVERITY_ERROR, nullptr,
                                "out of memory (the limit for a compilation is %u MB)", limit);

    result->status = ctx->status;
    result->modules = compilation->modules;
    if (result->status != GLSPV_OK) {
        result->module_count = 0;
        result->reflection = nullptr;
    }
    result->diagnostics = ctx->diagnostics.items;
    result->diagnostic_count = ctx->diagnostics.count;
    list_includes(ctx, result);
    result->log = glspv_render_diagnostics(ctx);
}

struct glspv_result *glspv_run_job(const struct glspv_job *job)
{
    struct compilation *c = malloc(sizeof *c);
    if (!c)
        return nullptr;
    *c = (struct compilation){.job = *job};
    glspv_init_context(&c->ctx, c->job.options);
    // Constant folding must not depend on the caller's rounding mode, denormal flushing or traps.
    fenv_t caller_environment;
    fegetenv(&caller_environment);
    fesetenv(FE_DFL_ENV);
    glspv_try_call(&c->ctx, validate_and_build, c);
    fesetenv(&caller_environment);
    glspv_release_file_table(&c->ctx);
    glspv_job_runner *delegate = c->delegate;
    if (!delegate)
        glspv_try_call(&c->ctx, fill_result, c);
    if (c->result.log)
        return &c->result;
    glspv_result_free(&c->result);
    return delegate ? delegate(job) : nullptr;
}

// The module has its own `out_of_memory_result`, which this library's glspv_result_free() wouldn't
// recognize.
static struct glspv_result *run_job(const struct glspv_job *job)
{
    struct glspv_result *result = glspv_run_job(job);
    return result ? result : &out_of_memory_result;
}

static struct glspv_result *run_source_job(enum job_kind kind, const struct glspv_source *sources,
                                           size_t count, const struct glspv_options *options)
{
    return run_job(&(struct glspv_job){
        .kind = kind, .options = options, .sources = sources, .source_count = count});
}

// Returns a copy of `result` in one allocation, with an empty arena; NULL if allocation fails.
static struct glspv_result *copy_result(const struct glspv_result *result)
{
    struct compilation *compilation =
        calloc(1, sizeof *compilation + glspv_compute_deep_copy_size(&glspv_result_schema, result));
    if (!compilation)
        return nullptr;
    compilation->result = *result;
    char *memory = (char *)(compilation + 1);
    glspv_deep_copy_fields(&glspv_result_schema, &compilation->result, &memory);
    return &compilation->result;
}

struct glspv_result *glspv_compile(const struct glspv_source *source,
                                   const struct glspv_options *options)
{
    return run_source_job(JOB_COMPILE, source, 1, options);
}

struct glspv_result *glspv_link(const struct glspv_source *sources, size_t count,
                                const struct glspv_options *options)
{
    return run_source_job(JOB_LINK, sources, count, options);
}

struct glspv_result *glspv_assemble(const struct glspv_source *source,
                                    const struct glspv_options *options)
{
    return run_source_job(JOB_ASSEMBLE, source, 1, options);
}

struct glspv_result *glspv_join(const struct glspv_result *const *programs, size_t count,
                                const struct glspv_options *options)
{
    struct program_input input = {.programs = programs, .count = count};
    struct glspv_result *borrowed_result =
        run_job(&(struct glspv_job){.kind = JOB_JOIN, .options = options, .program_input = &input});
    struct glspv_result *owned_result = copy_result(borrowed_result);
    glspv_result_free(borrowed_result);
    return owned_result ? owned_result : &out_of_memory_result;
}

struct glspv_result *glspv_load_program(const void *bytes, size_t size, const char *key)
{
    struct program_input input = {.bytes = bytes, .count = size, .key = key};
    return glspv_result_trim(
        run_job(&(struct glspv_job){.kind = JOB_LOAD, .program_input = &input}));
}

struct glspv_result *glspv_result_trim(struct glspv_result *result)
{
    struct glspv_result *copy = result ? copy_result(result) : nullptr;
    if (!copy)
        return result;
    glspv_result_free(result);
    return copy;
}

void glspv_result_free(struct glspv_result *result)
{
    if (!result || result == &out_of_memory_result)
        return;
    struct compilation *compilation = (struct compilation *)result;
    glspv_free_arena(&compilation->ctx.arena);
    free(compilation);
}

void glspv_free(void *memory)
{
    free(memory);
}

const char *glspv_version(void)
{
    return GLSPV_VERSION;
}
