#include "api/strict.h"

#include "frontend/resource_limits.h"
#include "link/strict/strict.h"

// The glslang parser does not provide the information that the checks require, such as static use.
static bool is_strict_link(const struct glspv_context *ctx)
{
    return ctx->options.strict && ctx->options.dialect == GLSPV_DIALECT_GL &&
           ctx->options.parser == GLSPV_PARSER_GLSPV;
}

static struct glspv_loc get_version_loc(const struct glspv_tokens *source)
{
    const struct glspv_directive *first = source->directives.items;
    if (source->directives.count && first->kind == GLSPV_DIRECTIVE_VERSION)
        return glspv_get_token_location(source, first->operands.items);
    return (struct glspv_loc){source->regions.items[0].name, 1, 1};
}

static const char *format_version(const struct glspv_tokens *source)
{
    const struct glspv_language *language = &source->language;
    return glspv_format_string(
        source->ctx, "%d%s", language->version,
        language->profile == GLSPV_PROFILE_ES && language->version > 100 ? " es" : "");
}

// GLSL 4.60, 3.3; OpenGL ES 3.2, 7.3. Desktop and ES version numbers are disjoint.
void glspv_check_strict_source(const struct glspv_tokens *first, const struct glspv_tokens *source,
                               size_t stage_source_count)
{
    struct glspv_context *ctx = source->ctx;
    if (!is_strict_link(ctx) || (first->language.profile != GLSPV_PROFILE_ES &&
                                 source->language.profile != GLSPV_PROFILE_ES))
        return;
    struct glspv_loc loc = get_version_loc(source);
    if (first->language.version != source->language.version)
        glspv_raise_error(ctx, &loc,
                          "a shader of version %s can't be linked with one of version %s",
                          format_version(source), format_version(first));
    if (stage_source_count)
        glspv_raise_error(ctx, &loc, "a program of GLSL ES can have only one %s shader",
                          glspv_stage_name(source->language.stage));
}

// A link with GLSPV_OUTPUT_NONE may be checking a subset of a program's stages.
void glspv_check_strict_declarations(struct glspv_program *program, bool linked)
{
    const struct glspv_context *ctx = program->ctx;
    if (!is_strict_link(ctx))
        return;
    if (linked && ctx->options.output != GLSPV_OUTPUT_NONE && !ctx->gl.separable &&
        !ctx->gl.not_last_stage)
        glspv_check_whole_program(program);
    glspv_check_declared_attributes(program);
    glspv_check_varyings(program);
    glspv_check_uniforms(program);
}

void glspv_check_strict_limits(struct glspv_program *program)
{
    if (!is_strict_link(program->ctx))
        return;
    struct glspv_resources resources;
    struct glspv_resource_limit limits[GLSPV_RESOURCE_COUNT + 1] = {};
    glspv_load_resource_limits(program->ctx, &resources);
    for (size_t i = 0; i < GLSPV_RESOURCE_COUNT; i++)
        limits[i] = (struct glspv_resource_limit){glspv_default_resource_limit(i).name,
                                                  glspv_get_resource_value(&resources, i)};
    glspv_check_limits(program, limits);
}
