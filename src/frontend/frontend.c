// Runs the front end's passes in order, and selects the stage and the parser for a source.
#include "frontend/frontend.h"
#include "frontend/combine_samplers.h"
#include "frontend/glslang/adapter.h"
#include "frontend/parser/parser.h"
#include "frontend/preprocessor/preprocessor.h"
#include "frontend/stage_constraints.h"

struct glspv_tokens *glspv_read_source(struct glspv_context *ctx, struct glspv_source *source)
{
    const struct glspv_options *options = &ctx->options;
    enum glspv_stage stage = source->stage;
    if (!stage && !options->ignore_extension)
        stage = glspv_stage_from_path(source->name);
    stage = stage ? stage : options->default_stage;
    struct glspv_tokens *tokens = glspv_tokenize_source(ctx, source, stage);
    if (ctx->status != GLSPV_OK)
        glspv_abort_compilation(ctx, ctx->status);
    source->stage = tokens->language.stage;
    if (source->stage)
        return tokens;
    ctx->status = GLSPV_ERROR_STAGE;
    glspv_raise_error(ctx, &(struct glspv_loc){source->name, 0, 0},
                      "cannot determine the shader's stage: specify it with -fshader-stage=, "
                      "'#pragma shader_stage(...)' or a file extension such as .frag");
}

static struct glspv_unit *run_parser(struct glspv_context *ctx, struct glspv_tokens *const *sources,
                                     size_t count, bool is_whole_stage)
{
    struct glspv_resources resources;
    glspv_load_resource_limits(ctx, &resources);
    struct glspv_unit *unit =
        ctx->options.parser == GLSPV_PARSER_GLSLANG
            ? glspv_parse_with_glslang(ctx, sources, count, &resources, is_whole_stage)
            : glspv_parse_sources(ctx, sources, count, &resources, is_whole_stage);
    if (ctx->status != GLSPV_OK)
        glspv_abort_compilation(ctx, ctx->status);
    return unit;
}

struct glspv_unit *glspv_parse_stage(struct glspv_context *ctx, struct glspv_tokens *const *sources,
                                     size_t count)
{
    struct glspv_unit *unit = run_parser(ctx, sources, count, true);
    glspv_check_stage_constraints(unit);
    if (ctx->options.combine_samplers)
        glspv_combine_samplers(unit);
    return unit;
}

struct glspv_unit *glspv_parse_library(struct glspv_context *ctx, const char *text)
{
    struct glspv_context saved = *ctx;
    struct glspv_limits limits = {.size = sizeof limits,
                                  .memory_megabytes = saved.limits.memory_megabytes};
    glspv_init_context(ctx, &(struct glspv_options){.size = sizeof(struct glspv_options),
                                                    .dialect = GLSPV_DIALECT_GL,
                                                    .default_version = 460,
                                                    .warnings = GLSPV_WARNINGS_IGNORE,
                                                    .no_link = true,
                                                    .limits = &limits});
    struct glspv_source source = {
        .name = "<library>", .text = text, .length = strlen(text), .stage = GLSPV_STAGE_VERTEX};
    struct glspv_tokens *tokens = glspv_read_source(ctx, &source);
    struct glspv_unit *unit = run_parser(ctx, &tokens, 1, true);
    ctx->options = saved.options;
    ctx->limits = saved.limits;
    ctx->gl = saved.gl;
    ctx->link = saved.link;
    ctx->files.count = saved.files.count;
    return unit;
}

void glspv_check_source(struct glspv_context *ctx, struct glspv_tokens *source)
{
    run_parser(ctx, &source, 1, false);
}

const char *glspv_get_preprocessed_text(const struct glspv_tokens *source, size_t *length)
{
    return glspv_print_tokens(source, length);
}
