#include "api/options.h"
#include "analysis/analysis.h"

static void require_condition(struct glspv_context *ctx, bool condition, const char *message)
{
    if (!condition)
        glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS, "%s", message);
}

static void check_enum(struct glspv_context *ctx, const char *field, unsigned value, unsigned last)
{
    if (value > last)
        glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS, "%u is not a valid value for '%s'", value,
                               field);
}

static void check_list(struct glspv_context *ctx, const char *field, const void *items,
                       size_t count)
{
    if (count && !items)
        glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS, "'%s' is NULL, but its count is %zu",
                               field, count);
}

// A program built against a newer header works with this library unless it sets a field beyond
// `known_size`. Ignoring such a field could produce a module that differs from the requested one.
static void check_size(struct glspv_context *ctx, const char *type, const void *caller_struct,
                       size_t known_size)
{
    uint32_t size = 0;
    if (!caller_struct)
        return;
    memcpy(&size, caller_struct, sizeof size);
    if (size < sizeof size)
        glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS, "the 'size' of struct %s is not set",
                               type);
    for (size_t i = known_size; i < size; i++)
        if (((const char *)caller_struct)[i])
            glspv_fail_with_status(
                ctx, GLSPV_ERROR_OPTIONS,
                "struct %s sets a field at offset %zu, which glspv %s does not support", type, i,
                glspv_version());
}

#define CHECK_ENUM(field, last) check_enum(ctx, #field, options->field, last)
#define CHECK_LIST(field, count) check_list(ctx, #field, options->field, options->count)
#define CHECK_SIZE(type, caller_struct) check_size(ctx, #type, caller_struct, sizeof(struct type))

static void check_enums(struct glspv_context *ctx, const struct glspv_options *options)
{
    CHECK_ENUM(dialect, GLSPV_DIALECT_RELAXED);
    CHECK_ENUM(default_stage, GLSPV_STAGE_COUNT - 1);
    CHECK_ENUM(forced_profile, GLSPV_PROFILE_ES);
    CHECK_ENUM(warnings, GLSPV_WARNINGS_AS_ERRORS);
    CHECK_ENUM(output, GLSPV_OUTPUT_NONE);
    CHECK_ENUM(parser, GLSPV_PARSER_GLSLANG);
    CHECK_ENUM(optimize, GLSPV_OPTIMIZE_SIZE);
    CHECK_ENUM(debug, GLSPV_DEBUG_FULL);
    CHECK_ENUM(names, GLSPV_NAMES_HASH);
    CHECK_ENUM(discard, GLSPV_DISCARD_DEFERRED);
    CHECK_ENUM(reflection_form, GLSPV_REFLECTION_BOTH);
}

static void check_target(struct glspv_context *ctx, const struct glspv_options *options)
{
    if (options->target == GLSPV_TARGET_OPENGL)
        require_condition(ctx, options->dialect == GLSPV_DIALECT_TARGET,
                          "GL mode and the relaxed rules require a Vulkan target");
    else
        CHECK_ENUM(target, GLSPV_TARGET_VULKAN_1_4);

    uint32_t minor = options->spirv_version >> 8 & 0xff;
    if (minor > 6 || options->spirv_version != GLSPV_SPIRV(minor))
        glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS,
                               "'spirv_version' 0x%x is not a SPIR-V version from 1.0 to 1.6",
                               options->spirv_version);
    require_condition(ctx, *options->entry_point && *options->source_entry_point,
                      "the entry point name in 'entry_point' or 'source_entry_point' is empty");
}

static void check_lists(struct glspv_context *ctx, const struct glspv_options *options)
{
    CHECK_LIST(macros, macro_count);
    for (size_t i = 0; i < options->macro_count; i++)
        require_condition(ctx, options->macros[i].name,
                          "an entry of 'macros' is invalid: its name is NULL");

    CHECK_LIST(include_dirs, include_dir_count);
    for (size_t i = 0; i < options->include_dir_count; i++)
        require_condition(ctx, options->include_dirs[i], "an entry of 'include_dirs' is NULL");

    CHECK_LIST(resource_limits, resource_limit_count);
    for (size_t i = 0; i < options->resource_limit_count; i++)
        require_condition(ctx, options->resource_limits[i].name,
                          "a name in 'resource_limits' is NULL");

    CHECK_LIST(binding_bases, binding_base_count);
    for (size_t i = 0; i < options->binding_base_count; i++) {
        CHECK_ENUM(binding_bases[i].stage, GLSPV_STAGE_COUNT - 1);
        CHECK_ENUM(binding_bases[i].kind, GLSPV_BINDING_UNORDERED_ACCESS);
    }
}

static void check_binding_options(struct glspv_context *ctx, const struct glspv_options *options)
{
    uint32_t combined_bits = options->uniform_base | options->default_block_set |
                             options->default_block_binding | options->counter_block_set;
    CHECK_LIST(set_binding_bases, set_binding_base_count);
    for (size_t i = 0; i < options->set_binding_base_count; i++) {
        CHECK_ENUM(set_binding_bases[i].base.stage, GLSPV_STAGE_COUNT - 1);
        CHECK_ENUM(set_binding_bases[i].base.kind, GLSPV_BINDING_UNORDERED_ACCESS);
    }
    CHECK_LIST(default_sets, default_set_count);
    for (size_t i = 0; i < options->default_set_count; i++) {
        CHECK_ENUM(default_sets[i].stage, GLSPV_STAGE_COUNT - 1);
        combined_bits |= options->default_sets[i].set;
    }
    require_condition(ctx, combined_bits <= INT32_MAX,
                      "'uniform_base', or a default set or binding, exceeds INT32_MAX");
    CHECK_LIST(uniform_locations, uniform_location_count);
    for (size_t i = 0; i < options->uniform_location_count; i++) {
        const struct glspv_location_binding *entry = &options->uniform_locations[i];
        require_condition(ctx, entry->name, "a name in 'uniform_locations' is NULL");
        if (entry->location > INT32_MAX)
            glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS,
                                   "the location %u of the uniform '%s' exceeds INT32_MAX",
                                   entry->location, entry->name);
    }
    CHECK_LIST(block_backings, block_backing_count);
    for (size_t i = 0; i < options->block_backing_count; i++) {
        require_condition(ctx, options->block_backings[i].name,
                          "a name in 'block_backings' is NULL");
        CHECK_ENUM(block_backings[i].backing, GLSPV_BACKING_PUSH_CONSTANT);
    }
    if (options->block_backing_count || options->default_block_name || options->counter_block_name)
        require_condition(
            ctx, options->dialect == GLSPV_DIALECT_RELAXED && options->parser == GLSPV_PARSER_GLSPV,
            "'block_backings', 'default_block_name' and 'counter_block_name' require the "
            "relaxed rules and glspv's parser");
}

static void check_warning_flags(struct glspv_context *ctx, const struct glspv_options *options)
{
    CHECK_LIST(warning_flags, warning_flag_count);
    for (size_t i = 0; i < options->warning_flag_count; i++)
        require_condition(ctx, options->warning_flags[i], "an entry of 'warning_flags' is NULL");
    require_condition(
        ctx, !glspv_parse_warning_flags(ctx).enabled_mask || options->parser == GLSPV_PARSER_GLSPV,
        "the named warnings of -W ('warning_flags') require glspv's parser");
}

static void check_kept_functions(struct glspv_context *ctx, const struct glspv_options *options)
{
    if (options->no_link || options->keep_uncalled)
        require_condition(
            ctx,
            options->dialect != GLSPV_DIALECT_GL && options->parser == GLSPV_PARSER_GLSPV &&
                !options->checks && options->discard != GLSPV_DISCARD_DEFERRED,
            "'no_link' and 'keep_uncalled' cannot be combined with GL mode, glslang's parser, "
            "checks or a deferred discard");
}

static void check_device(struct glspv_context *ctx, const struct glspv_device *caller_struct)
{
    struct glspv_device device;
    glspv_copy_sized_struct(&device, sizeof device, caller_struct);
    check_list(ctx, "features", device.features, device.feature_count);
    for (size_t i = 0; i < device.feature_count; i++)
        require_condition(ctx, device.features[i], "an entry of 'features' is NULL");
}

static void check_link_options(struct glspv_context *ctx, const struct glspv_link_options *options)
{
    CHECK_LIST(attributes, attribute_count);
    for (size_t i = 0; i < options->attribute_count; i++)
        require_condition(ctx, options->attributes[i].name, "a name in 'attributes' is NULL");

    CHECK_LIST(fragment_outputs, fragment_output_count);
    for (size_t i = 0; i < options->fragment_output_count; i++)
        require_condition(ctx, options->fragment_outputs[i].name,
                          "a name in 'fragment_outputs' is NULL");

    CHECK_LIST(feedback_varyings, feedback_varying_count);
    for (size_t i = 0; i < options->feedback_varying_count; i++)
        require_condition(ctx, options->feedback_varyings[i],
                          "an entry of 'feedback_varyings' is NULL");

    CHECK_ENUM(geometry_input, GLSPV_GL_TRIANGLE_STRIP);
    CHECK_ENUM(geometry_output, GLSPV_GL_TRIANGLE_STRIP);
    enum glspv_gl_primitive input = options->geometry_input, output = options->geometry_output;
    require_condition(ctx, input != GLSPV_GL_LINE_STRIP && input != GLSPV_GL_TRIANGLE_STRIP,
                      "'geometry_input' cannot be a strip");
    require_condition(ctx,
                      output <= GLSPV_GL_POINTS || output == GLSPV_GL_LINE_STRIP ||
                          output == GLSPV_GL_TRIANGLE_STRIP,
                      "'geometry_output' must be points, a line strip or a triangle strip");
}

static void check_gl_api_options(struct glspv_context *ctx, const struct glspv_gl_options *options)
{
    CHECK_ENUM(api, GLSPV_GL_API_WEBGL2);
    CHECK_LIST(extensions, extension_count);
    for (size_t i = 0; i < options->extension_count; i++)
        require_condition(ctx, options->extensions[i], "an entry of 'extensions' is NULL");
    require_condition(ctx, options->api || !options->max_version,
                      "'max_version' needs an API in 'api'");
    if (options->max_version && options->max_version < 100)
        glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS,
                               "'max_version' %u is not a #version number, such as 330",
                               options->max_version);
    require_condition(
        ctx, ctx->options.parser == GLSPV_PARSER_GLSPV || !(options->api || options->extensions),
        "'api' and 'extensions' require glspv's parser");
}

static void check_instrumentation_options(struct glspv_context *ctx,
                                          const struct glspv_check_options *caller_struct)
{
    struct glspv_check_options check_options, *options = &check_options;
    glspv_copy_sized_struct(&check_options, sizeof check_options, caller_struct);
    CHECK_ENUM(checks, GLSPV_CHECK_ALL);
    CHECK_ENUM(robust, GLSPV_ROBUST_ZERO);
}

void glspv_validate_options(struct glspv_context *ctx, const struct glspv_options *caller_options)
{
    const struct glspv_options *options = &ctx->options;
    CHECK_SIZE(glspv_options, caller_options);
    CHECK_SIZE(glspv_device, options->device);
    CHECK_SIZE(glspv_limits, options->limits);
    CHECK_SIZE(glspv_gl_options, options->gl);
    CHECK_SIZE(glspv_link_options, options->link);
    CHECK_SIZE(glspv_check_options, options->checks);
    check_enums(ctx, options);
    check_target(ctx, options);
    check_lists(ctx, options);
    check_binding_options(ctx, options);
    check_warning_flags(ctx, options);
    check_kept_functions(ctx, options);
    check_device(ctx, options->device);
    check_link_options(ctx, &ctx->link);
    check_gl_api_options(ctx, &ctx->gl);
    check_instrumentation_options(ctx, options->checks);
}

void glspv_validate_sources(struct glspv_context *ctx, const struct glspv_source *sources,
                            size_t count)
{
    require_condition(ctx, sources && count, "no source: 'sources' is NULL or 'count' is 0");
    for (size_t i = 0; i < count; i++) {
        if (!sources[i].text)
            glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS, "sources[%zu].text is NULL", i);
        check_enum(ctx, "stage", sources[i].stage, GLSPV_STAGE_COUNT - 1);
    }
}
