// libshaderc's compiler and results.
#include "shaderc/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct shaderc_compiler {
    struct glspv_cache *cache; // may be NULL
};

// Applications keep results as long as their pipelines, so a result stores only the data that its
// getters return.
struct shaderc_result {
    int status;
    size_t error_count, warning_count;
    const char *message; // follows the bytes
    size_t length;
    _Alignas(uint32_t) char bytes[]; // terminated
};

struct shaderc_compiler *shaderc_compiler_initialize(void)
{
    struct shaderc_compiler *compiler = malloc(sizeof *compiler);
    if (compiler)
        compiler->cache = glspv_cache_create(0);
    return compiler;
}

void shaderc_compiler_release(struct shaderc_compiler *compiler)
{
    if (compiler)
        glspv_cache_free(compiler->cache);
    free(compiler);
}

void shaderc_get_spv_version(unsigned *version, unsigned *revision)
{
    if (version)
        *version = GLSPV_SPIRV(6);
    if (revision)
        *revision = 1;
}

// Returns NULL if memory runs out, as libshaderc does.
static struct shaderc_result *create_result(int status, const char *message, const void *bytes,
                                            size_t length)
{
    size_t message_size = strlen(message) + 1;
    struct shaderc_result *result = malloc(sizeof *result + length + 1 + message_size);
    if (!result)
        return nullptr;
    *result = (struct shaderc_result){.status = status, .length = length};
    memcpy(result->bytes, bytes, length);
    result->bytes[length] = '\0';
    result->message = memcpy(result->bytes + length + 1, message, message_size);
    return result;
}

static struct shaderc_result *create_error_result(int status, const char *message)
{
    struct shaderc_result *result = create_result(status, message, "", 0);
    if (result)
        result->error_count = 1;
    return result;
}

static struct shaderc_result *create_environment_error(int environment)
{
    char message[160];
    snprintf(message, sizeof message,
             "error: unsupported target environment %d; expected shaderc_target_env_vulkan (0) or "
             "shaderc_target_env_opengl (1)\n",
             environment);
    return create_error_result(SHADERC_COMPILATION_ERROR, message);
}

// Converts and frees `compiler_result`. `source_error` is the status to use for an error in the
// input.
static struct shaderc_result *convert_result(struct glspv_result *compiler_result, int source_error)
{
    struct shaderc_result *result;
    if (compiler_result->status == GLSPV_OK) {
        const struct glspv_module *module = compiler_result->modules[0];
        result = module->text ? create_result(SHADERC_SUCCESS, compiler_result->log, module->text,
                                              module->text_length)
                              : create_result(SHADERC_SUCCESS, compiler_result->log, module->words,
                                              module->word_count * sizeof(uint32_t));
    } else {
        int status = compiler_result->status == GLSPV_ERROR_STAGE    ? SHADERC_INVALID_STAGE
                     : compiler_result->status == GLSPV_ERROR_MEMORY ? SHADERC_INTERNAL_ERROR
                                                                     : source_error;
        result = create_result(status, compiler_result->log, "", 0);
    }
    for (size_t i = 0; result && i < compiler_result->diagnostic_count; i++) {
        result->error_count += compiler_result->diagnostics[i]->severity == GLSPV_SEVERITY_ERROR;
        result->warning_count +=
            compiler_result->diagnostics[i]->severity == GLSPV_SEVERITY_WARNING;
    }
    glspv_result_free(compiler_result);
    return result;
}

// A `length` of 0 means empty text here, but null-terminated text in struct glspv_source.
static struct glspv_source create_source(const char *name, const char *text, size_t length)
{
    return (struct glspv_source){.name = name, .text = length ? text : "", .length = length};
}

static struct shaderc_result *compile_source(const struct shaderc_compiler *compiler,
                                             struct glspv_source source, int shader_kind,
                                             const struct shaderc_options *options,
                                             enum glspv_output output)
{
    if (!source.name)
        return create_error_result(SHADERC_COMPILATION_ERROR, "error: 'input_file_name' is NULL\n");
    struct glspv_options compiler_options = {};
    if (options) {
        if (options->out_of_memory)
            return create_error_result(SHADERC_INTERNAL_ERROR, "error: out of memory\n");
        if (options->hlsl)
            return create_error_result(SHADERC_COMPILATION_ERROR,
                                       "error: HLSL is not supported: the source language must be "
                                       "shaderc_source_language_glsl\n");
        if ((unsigned)options->environment > SHADERC_ENV_OPENGL)
            return create_environment_error(options->environment);
        compiler_options = options->compiler_options;
        glspv_shaderc_set_include_callbacks(&compiler_options, options);
    }
    compiler_options.size = sizeof compiler_options;
    compiler_options.output = output;
    compiler_options.cache = compiler ? compiler->cache : nullptr;
    compiler_options.ignore_extension = true;
    if (compiler_options.target == GLSPV_TARGET_OPENGL)
        compiler_options.dialect = GLSPV_DIALECT_TARGET; // the relaxed rules apply only to Vulkan

    struct shader_kind kind = glspv_shaderc_decode_shader_kind(shader_kind);
    *(kind.is_default ? &compiler_options.default_stage : &source.stage) = kind.stage;
    return convert_result(glspv_compile(&source, &compiler_options), SHADERC_COMPILATION_ERROR);
}

// `entry_point` applies only to HLSL; the GLSL entry point is always "main".
#define DEFINE_COMPILE(function, output)                                                           \
    struct shaderc_result *function(                                                               \
        const struct shaderc_compiler *compiler, const char *text, size_t length, int shader_kind, \
        const char *name, const char *entry_point, const struct shaderc_options *options)          \
    {                                                                                              \
        (void)entry_point;                                                                         \
        return compile_source(compiler, create_source(name, text, length), shader_kind, options,   \
                              output);                                                             \
    }

DEFINE_COMPILE(shaderc_compile_into_spv, GLSPV_OUTPUT_BINARY)
DEFINE_COMPILE(shaderc_compile_into_spv_assembly, GLSPV_OUTPUT_ASSEMBLY)
DEFINE_COMPILE(shaderc_compile_into_preprocessed_text, GLSPV_OUTPUT_PREPROCESSED)

struct shaderc_result *shaderc_assemble_into_spv(const struct shaderc_compiler *compiler,
                                                 const char *text, size_t length,
                                                 const struct shaderc_options *options)
{
    (void)compiler;
    if (!text)
        return create_error_result(SHADERC_INVALID_ASSEMBLY, "error: 'source_assembly' is NULL\n");
    struct glspv_options compiler_options = {.size = sizeof compiler_options};
    if (options)
        compiler_options.target = options->compiler_options.target;
    struct glspv_source source = create_source(nullptr, text, length);
    return convert_result(glspv_assemble(&source, &compiler_options), SHADERC_INVALID_ASSEMBLY);
}

int shaderc_result_get_compilation_status(const struct shaderc_result *result)
{
    return result ? result->status : SHADERC_NULL_RESULT;
}

const char *shaderc_result_get_bytes(const struct shaderc_result *result)
{
    return result ? result->bytes : nullptr;
}

size_t shaderc_result_get_length(const struct shaderc_result *result)
{
    return result ? result->length : 0;
}

const char *shaderc_result_get_error_message(const struct shaderc_result *result)
{
    return result ? result->message : nullptr;
}

size_t shaderc_result_get_num_errors(const struct shaderc_result *result)
{
    return result ? result->error_count : 0;
}

size_t shaderc_result_get_num_warnings(const struct shaderc_result *result)
{
    return result ? result->warning_count : 0;
}

void shaderc_result_release(struct shaderc_result *result)
{
    free(result);
}
