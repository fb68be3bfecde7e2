#define _GNU_SOURCE // memmem
#include "validity.h"

#include <dlfcn.h>
#include <err.h>
#include <spirv-tools/libspirv.h>
#include <stdlib.h>
#include <string.h>

static const struct glspv_check_options checked = {.size = sizeof checked,
                                                   .checks = GLSPV_CHECK_ALL};
static const struct glspv_check_options robust = {.size = sizeof robust,
                                                  .robust = GLSPV_ROBUST_ZERO};

#define VULKAN(minor) .target = GLSPV_TARGET_VULKAN_1_##minor

// The fuzzer's stored inputs name these by their index, so append.
static const struct option_set sets[] = {
    {"--target-env=vulkan1.2 --reflect=-", {VULKAN(2), .reflect = true}},
    {"--discard=deferred", {.discard = GLSPV_DISCARD_DEFERRED}},
    {"--target-env=vulkan1.3 -gV", {VULKAN(3), .debug = GLSPV_DEBUG_FULL}},
    {"--gl --reflect=-", {.dialect = GLSPV_DIALECT_GL, .reflect = true}},
    {"--target-env=opengl", {.target = GLSPV_TARGET_OPENGL}},
    {"", {VULKAN(0)}},
    {"--target-env=vulkan1.1", {VULKAN(1)}},
    {"--target-env=vulkan1.4", {VULKAN(4)}},
    {"--target-env=vulkan1.2 --check=all", {VULKAN(2), .checks = &checked}},
    {"--target-env=vulkan1.3 --robust=zero", {VULKAN(3), .checks = &robust}},
    {"--target-env=vulkan1.2 -O", {VULKAN(2), .optimize = GLSPV_OPTIMIZE_SPEED}},
    {"--target-env=vulkan1.3 --vulkan-memory-model", {VULKAN(3), .vulkan_memory_model = true}},
};

const struct option_set *option_set(size_t index)
{
    return &sets[index % (sizeof sets / sizeof *sets)];
}

// The library starts a process for each validation, which takes longer than many compiles. So the
// same validator is loaded here, out of sight of the older one that the library links.
static void *find_function(const char *name)
{
    static void *library;
    if (!library) {
        const char *path = getenv("GLSPV_TEST_VALIDATOR"); // for a binary copied to another machine
        library = dlopen(path ? path : VALIDATOR_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    }
    void *function = library ? dlsym(library, name) : nullptr;
    if (!function)
        errx(EXIT_FAILURE, "%s", dlerror());
    return function;
}

#define LOADED(function) ((__typeof__(function) *)find_function(#function))

bool has_loadable_validator(void)
{
    return *VALIDATOR_LIBRARY;
}

static spv_context get_context(enum glspv_target target)
{
    static const char *const names[] = {"vulkan1.0", "vulkan1.1", "vulkan1.2",
                                        "vulkan1.3", "vulkan1.4", "opengl4.5"};
    static spv_context contexts[sizeof names / sizeof *names];
    size_t index = target == GLSPV_TARGET_OPENGL ? GLSPV_TARGET_VULKAN_1_4 + 1 : target;
    if (!contexts[index]) {
        spv_target_env environment;
        if (!LOADED(spvParseTargetEnv)(names[index], &environment))
            errx(EXIT_FAILURE, "the validator has no target environment %s", names[index]);
        contexts[index] = LOADED(spvContextCreate)(environment);
    }
    return contexts[index];
}

static bool requires_feature(const struct glspv_module *module, const char *name)
{
    for (size_t i = 0; i < module->feature_count; i++)
        if (!strcmp(module->features[i], name))
            return true;
    return false;
}

char *validate_module(const struct glspv_module *module, const struct glspv_options *options,
                      bool scalar_layout)
{
    if (!has_loadable_validator())
        return nullptr;
    scalar_layout |= requires_feature(module, "scalarBlockLayout") ||
                     requires_feature(module, "workgroupMemoryExplicitLayoutScalarBlockLayout") ||
                     requires_feature(module, "uniformBufferStandardLayout");
    spv_validator_options rules = LOADED(spvValidatorOptionsCreate)();
    LOADED(spvValidatorOptionsSetScalarBlockLayout)(rules, scalar_layout);
    LOADED(spvValidatorOptionsSetWorkgroupScalarBlockLayout)(rules, scalar_layout);
    LOADED(spvValidatorOptionsSetRelaxBlockLayout)(rules, options->hlsl_offsets);
    LOADED(spvValidatorOptionsSetFriendlyNames)(rules, false); // they cost a pass over the module
    // The system's header is too old to declare this function.
    auto allow_offsets = (void (*)(spv_validator_options, bool))find_function(
        "spvValidatorOptionsSetAllowOffsetTextureOperand");
    allow_offsets(rules, requires_feature(module, "maintenance8"));

    spv_diagnostic diagnostic = nullptr;
    spv_const_binary_t binary = {module->words, module->word_count};
    char *message = nullptr;
    if (LOADED(spvValidateWithOptions)(get_context(options->target), rules, &binary, &diagnostic))
        message = strdup(diagnostic ? diagnostic->error : "the validator gave no message");
    LOADED(spvDiagnosticDestroy)(diagnostic);
    LOADED(spvValidatorOptionsDestroy)(rules);
    return message;
}

struct glspv_result *compile_validated(const struct glspv_source *source,
                                       const struct option_set *set)
{
    struct glspv_options options = set->options;
    options.size = sizeof options;
    options.auto_bind_uniforms = options.auto_map_locations = true;
    options.validate = !has_loadable_validator();
    struct glspv_result *result = glspv_compile(source, &options);
    char *message =
        result->status == GLSPV_OK ? validate_module(result->modules[0], &options, false) : nullptr;
    if (message) {
        free(message);
        glspv_result_free(result);
        options.validate = true; // which knows what the source allows, such as scalar layouts
        result = glspv_compile(source, &options);
    }

    // With these, the source specifies the instructions, and is responsible for their validity.
    static const char excuse[] = "GL_EXT_spirv_intrinsics";
    if (result->status == GLSPV_ERROR_INVALID &&
        memmem(source->text, source->length, excuse, strlen(excuse)))
        result->status = GLSPV_ERROR_SOURCE;
    return result;
}
