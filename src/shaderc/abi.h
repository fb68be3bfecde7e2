// The binary interface of libshaderc 2026.5: the constants, layouts and functions that its clients
// are compiled against. Its enums are passed as ints, and may have unknown values.
#ifndef GLSPV_SHADERC_ABI_H
#define GLSPV_SHADERC_ABI_H

#include <glspv/glspv.h>

enum { SHADERC_LANGUAGE_GLSL, SHADERC_LANGUAGE_HLSL };
enum { SHADERC_ENV_VULKAN, SHADERC_ENV_OPENGL };
enum { SHADERC_OPTIMIZE_ZERO, SHADERC_OPTIMIZE_SIZE, SHADERC_OPTIMIZE_PERFORMANCE };
enum { SHADERC_INCLUDE_RELATIVE, SHADERC_INCLUDE_STANDARD };

enum {
    SHADERC_SUCCESS = 0,
    SHADERC_INVALID_STAGE = 1,
    SHADERC_COMPILATION_ERROR = 2,
    SHADERC_INTERNAL_ERROR = 3,
    SHADERC_NULL_RESULT = 4,
    SHADERC_INVALID_ASSEMBLY = 5,
};

struct shaderc_compiler;
struct shaderc_options;
struct shaderc_result;

// On failure, `name` is empty and `content` is the error message. Neither string is
// null-terminated.
struct shaderc_include {
    const char *name;
    size_t name_length;
    const char *content;
    size_t content_length;
    void *user;
};

typedef struct shaderc_include *shaderc_resolver(void *user, const char *name, int type,
                                                 const char *includer, size_t depth);
typedef void shaderc_releaser(void *user, struct shaderc_include *include);

GLSPV_API struct shaderc_compiler *shaderc_compiler_initialize(void);
GLSPV_API void shaderc_compiler_release(struct shaderc_compiler *compiler);
GLSPV_API void shaderc_get_spv_version(unsigned *version, unsigned *revision);
GLSPV_API bool shaderc_parse_version_profile(const char *text, int *version, int *profile);

GLSPV_API struct shaderc_options *shaderc_compile_options_initialize(void);
GLSPV_API struct shaderc_options *
shaderc_compile_options_clone(const struct shaderc_options *options);
GLSPV_API void shaderc_compile_options_release(struct shaderc_options *options);
GLSPV_API void shaderc_compile_options_add_macro_definition(struct shaderc_options *options,
                                                            const char *name, size_t name_length,
                                                            const char *value, size_t value_length);

GLSPV_API void shaderc_compile_options_set_auto_bind_uniforms(struct shaderc_options *options,
                                                              bool enabled);
GLSPV_API void
shaderc_compile_options_set_auto_combined_image_sampler(struct shaderc_options *options,
                                                        bool enabled);
GLSPV_API void shaderc_compile_options_set_auto_map_locations(struct shaderc_options *options,
                                                              bool enabled);
GLSPV_API void shaderc_compile_options_set_binding_base(struct shaderc_options *options,
                                                        int uniform_kind, uint32_t base);
GLSPV_API void shaderc_compile_options_set_binding_base_for_stage(struct shaderc_options *options,
                                                                  int shader_kind, int uniform_kind,
                                                                  uint32_t base);
GLSPV_API void shaderc_compile_options_set_forced_version_profile(struct shaderc_options *options,
                                                                  int version, int profile);
GLSPV_API void shaderc_compile_options_set_generate_debug_info(struct shaderc_options *options);
GLSPV_API void
shaderc_compile_options_set_generate_nonsemantic_debug_info(struct shaderc_options *options);
GLSPV_API void
shaderc_compile_options_set_generate_nonsemantic_debug_source(struct shaderc_options *options);
GLSPV_API void shaderc_compile_options_set_hlsl_16bit_types(struct shaderc_options *options,
                                                            bool enabled);
GLSPV_API void shaderc_compile_options_set_hlsl_functionality1(struct shaderc_options *options,
                                                               bool enabled);
GLSPV_API void shaderc_compile_options_set_hlsl_io_mapping(struct shaderc_options *options,
                                                           bool enabled);
GLSPV_API void shaderc_compile_options_set_hlsl_offsets(struct shaderc_options *options,
                                                        bool enabled);
GLSPV_API void shaderc_compile_options_set_hlsl_register_set_and_binding(
    struct shaderc_options *options, const char *name, const char *set, const char *binding);
GLSPV_API void shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(
    struct shaderc_options *options, int shader_kind, const char *name, const char *set,
    const char *binding);
GLSPV_API void shaderc_compile_options_set_include_callbacks(struct shaderc_options *options,
                                                             shaderc_resolver *resolve,
                                                             shaderc_releaser *release, void *user);
GLSPV_API void shaderc_compile_options_set_invert_y(struct shaderc_options *options, bool enabled);
GLSPV_API void shaderc_compile_options_set_limit(struct shaderc_options *options, int limit,
                                                 int value);
GLSPV_API void shaderc_compile_options_set_max_id_bound(struct shaderc_options *options,
                                                        uint32_t bound);
GLSPV_API void shaderc_compile_options_set_nan_clamp(struct shaderc_options *options, bool enabled);
GLSPV_API void shaderc_compile_options_set_optimization_level(struct shaderc_options *options,
                                                              int level);
GLSPV_API void shaderc_compile_options_set_preserve_bindings(struct shaderc_options *options,
                                                             bool enabled);
GLSPV_API void shaderc_compile_options_set_source_language(struct shaderc_options *options,
                                                           int language);
GLSPV_API void shaderc_compile_options_set_suppress_warnings(struct shaderc_options *options);
GLSPV_API void shaderc_compile_options_set_target_env(struct shaderc_options *options,
                                                      int environment, uint32_t version);
GLSPV_API void shaderc_compile_options_set_target_spirv(struct shaderc_options *options,
                                                        uint32_t version);
GLSPV_API void shaderc_compile_options_set_vulkan_rules_relaxed(struct shaderc_options *options,
                                                                bool enabled);
GLSPV_API void shaderc_compile_options_set_warnings_as_errors(struct shaderc_options *options);

GLSPV_API struct shaderc_result *shaderc_compile_into_spv(const struct shaderc_compiler *compiler,
                                                          const char *text, size_t length,
                                                          int shader_kind, const char *name,
                                                          const char *entry_point,
                                                          const struct shaderc_options *options);
GLSPV_API struct shaderc_result *
shaderc_compile_into_spv_assembly(const struct shaderc_compiler *compiler, const char *text,
                                  size_t length, int shader_kind, const char *name,
                                  const char *entry_point, const struct shaderc_options *options);
GLSPV_API struct shaderc_result *shaderc_compile_into_preprocessed_text(
    const struct shaderc_compiler *compiler, const char *text, size_t length, int shader_kind,
    const char *name, const char *entry_point, const struct shaderc_options *options);
GLSPV_API struct shaderc_result *shaderc_assemble_into_spv(const struct shaderc_compiler *compiler,
                                                           const char *text, size_t length,
                                                           const struct shaderc_options *options);

GLSPV_API int shaderc_result_get_compilation_status(const struct shaderc_result *result);
GLSPV_API const char *shaderc_result_get_bytes(const struct shaderc_result *result);
GLSPV_API size_t shaderc_result_get_length(const struct shaderc_result *result);
GLSPV_API const char *shaderc_result_get_error_message(const struct shaderc_result *result);
GLSPV_API size_t shaderc_result_get_num_errors(const struct shaderc_result *result);
GLSPV_API size_t shaderc_result_get_num_warnings(const struct shaderc_result *result);
GLSPV_API void shaderc_result_release(struct shaderc_result *result);

#endif
