#include "shaderc/options.h"

#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { LIMIT_COUNT = 102 };

struct shader_kind glspv_shaderc_decode_shader_kind(int shader_kind)
{
    static const struct {
        enum glspv_stage stage;
        int forced, fallback;
    } kinds[] = {
        {GLSPV_STAGE_VERTEX, 0, 7},           {GLSPV_STAGE_FRAGMENT, 1, 8},
        {GLSPV_STAGE_COMPUTE, 2, 9},          {GLSPV_STAGE_GEOMETRY, 3, 10},
        {GLSPV_STAGE_TESS_CONTROL, 4, 11},    {GLSPV_STAGE_TESS_EVALUATION, 5, 12},
        {GLSPV_STAGE_RAY_GENERATION, 14, 20}, {GLSPV_STAGE_ANY_HIT, 15, 21},
        {GLSPV_STAGE_CLOSEST_HIT, 16, 22},    {GLSPV_STAGE_MISS, 17, 23},
        {GLSPV_STAGE_INTERSECTION, 18, 24},   {GLSPV_STAGE_CALLABLE, 19, 25},
        {GLSPV_STAGE_TASK, 26, 28},           {GLSPV_STAGE_MESH, 27, 29},
    };
    for (size_t i = 0; i < COUNT(kinds); i++)
        if (shader_kind == kinds[i].forced || shader_kind == kinds[i].fallback)
            return (struct shader_kind){kinds[i].stage, shader_kind == kinds[i].fallback};
    return (struct shader_kind){GLSPV_STAGE_AUTO, true};
}

bool shaderc_parse_version_profile(const char *text, int *version, int *profile)
{
    if (!text || !version || !profile)
        return false;
    static const int versions[] = {100, 110, 120, 130, 140, 150, 300, 310, 320,
                                   330, 400, 410, 420, 430, 440, 450, 460};
    static const char *const profiles[] = {"", "core", "compatibility", "es"};
    if (strspn(text, "0123456789") != 3)
        return false;
    long number = strtol(text, nullptr, 10);
    const char *profile_name = text + 3 + strspn(text + 3, " ");
    for (size_t i = 0; i < COUNT(versions); i++) {
        for (size_t j = 0; number == versions[i] && j < COUNT(profiles); j++) {
            if (strcmp(profile_name, profiles[j]) == 0) {
                *version = versions[i];
                *profile = (int)j;
                return true;
            }
        }
    }
    return false;
}

struct shaderc_options *shaderc_compile_options_initialize(void)
{
    return calloc(1, sizeof(struct shaderc_options));
}

// As realloc(), but records a failure in `options`.
static void *resize_list(struct shaderc_options *options, void *items, size_t size)
{
    void *resized = realloc(items, size);
    options->out_of_memory |= !resized;
    return resized;
}

static void set_limit(struct shaderc_options *options, struct glspv_resource_limit entry)
{
    size_t count = options->compiler_options.resource_limit_count, i = 0;
    struct glspv_resource_limit *limits =
        resize_list(options, options->limits, (count + 1) * sizeof *limits);
    if (!limits)
        return;
    while (i < count && strcmp(limits[i].name, entry.name) != 0)
        i++;
    limits[i] = entry;
    options->compiler_options.resource_limits = options->limits = limits;
    options->compiler_options.resource_limit_count += i == count;
}

// Later entries override earlier entries, so the new entry is appended, and any entry with the same
// stage and kind is removed.
static void append_binding_base(struct shaderc_options *options, struct glspv_binding_base entry)
{
    size_t count = options->compiler_options.binding_base_count, kept_count = 0;
    struct glspv_binding_base *bases =
        resize_list(options, options->bases, (count + 1) * sizeof *bases);
    if (!bases)
        return;
    for (size_t i = 0; i < count; i++)
        if (bases[i].stage != entry.stage || bases[i].kind != entry.kind)
            bases[kept_count++] = bases[i];
    bases[kept_count] = entry;
    options->compiler_options.binding_bases = options->bases = bases;
    options->compiler_options.binding_base_count = kept_count + 1;
}

struct shaderc_options *shaderc_compile_options_clone(const struct shaderc_options *options)
{
    struct shaderc_options *clone = shaderc_compile_options_initialize();
    if (!clone || !options)
        return clone;
    *clone = *options;
    struct glspv_options *lists = &clone->compiler_options;
    lists->macros = clone->macros = nullptr;
    lists->resource_limits = clone->limits = nullptr;
    lists->binding_bases = clone->bases = nullptr;
    lists->macro_count = lists->resource_limit_count = lists->binding_base_count = 0;
    for (size_t i = 0; i < options->compiler_options.resource_limit_count; i++)
        set_limit(clone, options->limits[i]);
    for (size_t i = 0; i < options->compiler_options.binding_base_count; i++)
        append_binding_base(clone, options->bases[i]);
    for (size_t i = 0; i < options->compiler_options.macro_count; i++) {
        const struct glspv_macro *macro = &options->macros[i];
        shaderc_compile_options_add_macro_definition(clone, macro->name, strlen(macro->name),
                                                     macro->value, strlen(macro->value));
    }
    return clone;
}

void shaderc_compile_options_release(struct shaderc_options *options)
{
    if (!options)
        return;
    for (size_t i = 0; i < options->compiler_options.macro_count; i++)
        free((char *)options->macros[i].name);
    free(options->macros);
    free(options->limits);
    free(options->bases);
    free(options);
}

// Returns the entry of the macro `name`, adding it if absent. Returns NULL if allocation fails.
static struct glspv_macro *find_macro(struct shaderc_options *options, const char *name)
{
    size_t count = options->compiler_options.macro_count;
    for (size_t i = 0; i < count; i++)
        if (strcmp(options->macros[i].name, name) == 0)
            return &options->macros[i];
    struct glspv_macro *macros =
        resize_list(options, options->macros, (count + 1) * sizeof *macros);
    if (!macros)
        return nullptr;
    options->compiler_options.macros = options->macros = macros;
    options->compiler_options.macro_count++;
    macros[count].name = nullptr;
    return &macros[count];
}

void shaderc_compile_options_add_macro_definition(struct shaderc_options *options, const char *name,
                                                  size_t name_length, const char *value,
                                                  size_t value_length)
{
    if (!options || !name)
        return;
    char *text = calloc(1, name_length + 1 + (value ? value_length : 0) + 1);
    struct glspv_macro *macro =
        text ? find_macro(options, memcpy(text, name, name_length)) : nullptr;
    if (!macro) {
        options->out_of_memory = true;
        free(text);
        return;
    }
    if (value)
        memcpy(text + name_length + 1, value, value_length);
    free((char *)macro->name);
    *macro = (struct glspv_macro){text, text + name_length + 1};
}

// libshaderc numbers the limits in the order in which the library lists them.
void shaderc_compile_options_set_limit(struct shaderc_options *options, int limit, int value)
{
    if (options && (unsigned)limit < LIMIT_COUNT)
        set_limit(options, (struct glspv_resource_limit){
                               glspv_default_resource_limit((size_t)limit).name, value});
}

static void set_binding_base(struct shaderc_options *options, enum glspv_stage stage,
                             int uniform_kind, uint32_t base)
{
    static const enum glspv_binding_kind kinds[] = {
        GLSPV_BINDING_IMAGE,          GLSPV_BINDING_SAMPLER,        GLSPV_BINDING_TEXTURE,
        GLSPV_BINDING_UNIFORM_BUFFER, GLSPV_BINDING_STORAGE_BUFFER, GLSPV_BINDING_UNORDERED_ACCESS};
    if ((size_t)uniform_kind < COUNT(kinds))
        append_binding_base(options, (struct glspv_binding_base){stage, kinds[uniform_kind], base});
}

void shaderc_compile_options_set_binding_base(struct shaderc_options *options, int uniform_kind,
                                              uint32_t base)
{
    if (!options)
        return;
    set_binding_base(options, GLSPV_STAGE_AUTO, uniform_kind, base);
}

void shaderc_compile_options_set_binding_base_for_stage(struct shaderc_options *options,
                                                        int shader_kind, int uniform_kind,
                                                        uint32_t base)
{
    if (!options)
        return;
    enum glspv_stage stage = glspv_shaderc_decode_shader_kind(shader_kind).stage;
    if (stage != GLSPV_STAGE_AUTO)
        set_binding_base(options, stage, uniform_kind, base);
}

void shaderc_compile_options_set_target_env(struct shaderc_options *options, int environment,
                                            uint32_t version)
{
    if (!options)
        return;
    static const enum glspv_target vulkan[] = {GLSPV_TARGET_VULKAN_1_0, GLSPV_TARGET_VULKAN_1_1,
                                               GLSPV_TARGET_VULKAN_1_2, GLSPV_TARGET_VULKAN_1_3,
                                               GLSPV_TARGET_VULKAN_1_4};
    // `version` is encoded as by VK_MAKE_API_VERSION. An unknown version selects Vulkan 1.0.
    options->compiler_options.target = GLSPV_TARGET_VULKAN_1_0;
    for (uint32_t minor = 0; minor < sizeof vulkan / sizeof *vulkan; minor++)
        if (version == (1u << 22 | minor << 12))
            options->compiler_options.target = vulkan[minor];
    if (environment == SHADERC_ENV_OPENGL)
        options->compiler_options.target = GLSPV_TARGET_OPENGL;
    options->environment = environment;
}

void shaderc_compile_options_set_target_spirv(struct shaderc_options *options, uint32_t version)
{
    if (!options)
        return;
    options->compiler_options.spirv_version = version;
}

// The profiles have the same numbers in both interfaces.
void shaderc_compile_options_set_forced_version_profile(struct shaderc_options *options,
                                                        int version, int profile)
{
    if (!options)
        return;
    options->compiler_options.forced_version = version;
    options->compiler_options.forced_profile = (enum glspv_profile)profile;
}

void shaderc_compile_options_set_optimization_level(struct shaderc_options *options, int level)
{
    if (!options)
        return;
    options->compiler_options.optimize = level == SHADERC_OPTIMIZE_SIZE ? GLSPV_OPTIMIZE_SIZE
                                         : level == SHADERC_OPTIMIZE_PERFORMANCE
                                             ? GLSPV_OPTIMIZE_SPEED
                                             : GLSPV_OPTIMIZE_NONE;
}

void shaderc_compile_options_set_max_id_bound(struct shaderc_options *options, uint32_t bound)
{
    if (!options)
        return;
    options->compiler_options.max_id_bound = bound;
}

void shaderc_compile_options_set_generate_debug_info(struct shaderc_options *options)
{
    if (options && options->compiler_options.debug != GLSPV_DEBUG_FULL)
        options->compiler_options.debug = GLSPV_DEBUG_LINES;
}

void shaderc_compile_options_set_generate_nonsemantic_debug_info(struct shaderc_options *options)
{
    if (options)
        options->compiler_options.debug = GLSPV_DEBUG_FULL;
}

// GLSPV_DEBUG_FULL always embeds the source.
void shaderc_compile_options_set_generate_nonsemantic_debug_source(struct shaderc_options *options)
{
    shaderc_compile_options_set_generate_nonsemantic_debug_info(options);
}

void shaderc_compile_options_set_suppress_warnings(struct shaderc_options *options)
{
    if (!options)
        return;
    options->compiler_options.warnings = GLSPV_WARNINGS_IGNORE;
}

void shaderc_compile_options_set_warnings_as_errors(struct shaderc_options *options)
{
    if (!options)
        return;
    if (options->compiler_options.warnings != GLSPV_WARNINGS_IGNORE)
        options->compiler_options.warnings = GLSPV_WARNINGS_AS_ERRORS;
}

void shaderc_compile_options_set_vulkan_rules_relaxed(struct shaderc_options *options, bool enabled)
{
    if (!options)
        return;
    options->compiler_options.dialect = enabled ? GLSPV_DIALECT_RELAXED : GLSPV_DIALECT_TARGET;
}

void shaderc_compile_options_set_source_language(struct shaderc_options *options, int language)
{
    if (!options)
        return;
    options->hlsl = language == SHADERC_LANGUAGE_HLSL;
}

void shaderc_compile_options_set_include_callbacks(struct shaderc_options *options,
                                                   shaderc_resolver *resolve,
                                                   shaderc_releaser *release, void *user)
{
    if (!options)
        return;
    options->resolve = resolve;
    options->release = release;
    options->include_user = user;
}

#define DEFINE_SWITCH(name, field)                                                                 \
    void shaderc_compile_options_set_##name(struct shaderc_options *options, bool enabled)         \
    {                                                                                              \
        if (options)                                                                               \
            options->compiler_options.field = enabled;                                             \
    }

DEFINE_SWITCH(auto_bind_uniforms, auto_bind_uniforms)
DEFINE_SWITCH(auto_combined_image_sampler, combine_samplers)
DEFINE_SWITCH(auto_map_locations, auto_map_locations)
DEFINE_SWITCH(hlsl_io_mapping, hlsl_io_mapping)
DEFINE_SWITCH(hlsl_offsets, hlsl_offsets)
DEFINE_SWITCH(nan_clamp, nan_clamp)
DEFINE_SWITCH(preserve_bindings, preserve_bindings)

void shaderc_compile_options_set_invert_y(struct shaderc_options *options, bool enabled)
{
    if (!options)
        return;
    options->compiler_options.invert_y = enabled;
}

// The remaining setters affect only HLSL source, which is rejected at compile time.

void shaderc_compile_options_set_hlsl_16bit_types(struct shaderc_options *options, bool enabled)
{
    (void)options, (void)enabled;
}

void shaderc_compile_options_set_hlsl_functionality1(struct shaderc_options *options, bool enabled)
{
    (void)options, (void)enabled;
}

void shaderc_compile_options_set_hlsl_register_set_and_binding(struct shaderc_options *options,
                                                               const char *name, const char *set,
                                                               const char *binding)
{
    (void)options, (void)name, (void)set, (void)binding;
}

void shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(
    struct shaderc_options *options, int shader_kind, const char *name, const char *set,
    const char *binding)
{
    (void)options, (void)shader_kind, (void)name, (void)set, (void)binding;
}
