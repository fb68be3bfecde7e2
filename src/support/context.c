// Initialization of a compilation context, and non-local exit on errors.
#include "support/context.h"

#include "support/cache.h"

#include <assert.h>

static const struct glspv_limits default_limits = {
    .source_bytes = 16 << 20,
    .include_depth = 64,
    .tokens = 1 << 20,
    .nesting_depth = 256,
    .expression_depth = 1024,
    .object_scalars = 1 << 20,
    .memory_megabytes = 1024,
};

void glspv_copy_sized_struct(void *destination, size_t destination_size, const void *source)
{
    uint32_t size = 0;
    memset(destination, 0, destination_size);
    if (!source)
        return;
    memcpy(&size, source, sizeof size);
    memcpy(destination, source, size < destination_size ? size : destination_size);
}

bool glspv_is_feature_supported(const struct glspv_context *ctx, const char *name)
{
    if (!ctx->options.device)
        return true;
    struct glspv_device device;
    glspv_copy_sized_struct(&device, sizeof device, ctx->options.device);
    for (size_t i = 0; i < device.feature_count; i++)
        if (strcmp(device.features[i], name) == 0)
            return !device.all_except;
    return device.all_except;
}

static void apply_default(uint32_t *value, uint32_t fallback)
{
    if (!*value)
        *value = fallback;
}

static uint32_t get_max_spirv_version(enum glspv_target target)
{
    static const uint8_t minors[] = {0, 3, 5, 6, 6};
    return GLSPV_SPIRV((size_t)target < GLSPV_COUNT(minors) ? minors[target] : 0);
}

void glspv_init_context(struct glspv_context *ctx, const struct glspv_options *options)
{
    struct glspv_options *own_options = &ctx->options;
    glspv_copy_sized_struct(own_options, sizeof *own_options, options);
    ctx->arena.cache = own_options->cache;
    glspv_retain_cache(ctx->arena.cache);
    apply_default(&own_options->spirv_version, get_max_spirv_version(own_options->target));
    if (!own_options->entry_point)
        own_options->entry_point = "main";
    if (!own_options->source_entry_point)
        own_options->source_entry_point = "main";

    glspv_copy_sized_struct(&ctx->gl, sizeof ctx->gl,
                            own_options->dialect == GLSPV_DIALECT_GL ? own_options->gl : nullptr);
    own_options->reflect |= ctx->gl.separable;
    own_options->strict |= ctx->gl.api >= GLSPV_GL_API_WEBGL1;
    glspv_copy_sized_struct(&ctx->link, sizeof ctx->link, own_options->link);

    struct glspv_limits *limits = &ctx->limits;
    glspv_copy_sized_struct(limits, sizeof *limits, own_options->limits);
    apply_default(&limits->source_bytes, default_limits.source_bytes);
    apply_default(&limits->include_depth, default_limits.include_depth);
    apply_default(&limits->tokens, default_limits.tokens);
    apply_default(&limits->nesting_depth, default_limits.nesting_depth);
    apply_default(&limits->expression_depth, default_limits.expression_depth);
    apply_default(&limits->object_scalars, default_limits.object_scalars);
    apply_default(&limits->memory_megabytes, default_limits.memory_megabytes);
}

bool glspv_try_call(struct glspv_context *ctx, void (*callback)(void *), void *argument)
{
    jmp_buf jump_buffer;
    jmp_buf *outer = ctx->jump_buffer;
    ctx->jump_buffer = &jump_buffer;
    if (setjmp(jump_buffer) == 0)
        callback(argument);
    ctx->jump_buffer = outer;
    return ctx->status == GLSPV_OK;
}

void glspv_abort_compilation(struct glspv_context *ctx, enum glspv_status status)
{
    if (ctx->status == GLSPV_OK)
        ctx->status = status;
    assert(ctx->jump_buffer && "only code under glspv_try_call() can fail");
    longjmp(*ctx->jump_buffer, 1);
}
