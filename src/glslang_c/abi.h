// The binary interface of glslang 16.7's C headers: the constants, layouts and functions that their
// clients are compiled against. Its enums are passed as ints, and may have unknown values.
#ifndef GLSPV_GLSLANG_C_ABI_H
#define GLSPV_GLSLANG_C_ABI_H

#include <glspv/glspv.h>

enum { GLSLANG_LANGUAGE_NONE, GLSLANG_LANGUAGE_GLSL, GLSLANG_LANGUAGE_HLSL };
enum { GLSLANG_CLIENT_NONE, GLSLANG_CLIENT_VULKAN, GLSLANG_CLIENT_OPENGL };
enum { GLSLANG_PROFILE_CORE = 2, GLSLANG_PROFILE_COMPATIBILITY = 4, GLSLANG_PROFILE_ES = 8 };

// The bits of `messages` that this adapter implements.
enum {
    GLSLANG_RELAXED_ERRORS = 1 << 0,
    GLSLANG_NO_WARNINGS = 1 << 1,
    GLSLANG_PRINT_TREE = 1 << 2,
    GLSLANG_SPIRV_RULES = 1 << 3,
    GLSLANG_VULKAN_RULES = 1 << 4,
    GLSLANG_READ_HLSL = 1 << 6,
    GLSLANG_KEEP_UNCALLED = 1 << 8,
    GLSLANG_HLSL_OFFSETS = 1 << 9,
    GLSLANG_KEEP_SOURCE = 1 << 10,
    GLSLANG_PRINT_BUILT_INS = 1 << 14,
    GLSLANG_SHOW_COLUMNS = 1 << 17,
    GLSLANG_OPTIMIZE_LINK = 1 << 18,
    GLSLANG_VALIDATE_IO = 1 << 19,
};

// The bits of a shader's options.
enum {
    GLSLANG_MAP_BINDINGS = 1 << 0,
    GLSLANG_MAP_LOCATIONS = 1 << 1,
    GLSLANG_RELAXED_RULES = 1 << 2,
    GLSLANG_BINDINGS_BY_KIND = 1 << 3,
};

enum glslang_kind {
    GLSLANG_KIND_SAMPLER,
    GLSLANG_KIND_TEXTURE,
    GLSLANG_KIND_IMAGE,
    GLSLANG_KIND_UNIFORM_BUFFER,
    GLSLANG_KIND_STORAGE_BUFFER,
    GLSLANG_KIND_HLSL_VIEW,
    GLSLANG_KIND_COMBINED_SAMPLER,
    GLSLANG_KIND_ACCELERATION_STRUCTURE,
    GLSLANG_KIND_TENSOR,
    GLSLANG_KIND_COUNT,
};

enum { GLSLANG_LIMIT_COUNT = 102, GLSLANG_CAPABILITY_COUNT = 9 };

struct glslang_shader;
struct glslang_program;
struct glslang_mapper;
struct glslang_resolver;

struct glslang_version {
    int major, minor, patch;
    const char *flavor;
};

struct glslang_resources {
    int limits[GLSLANG_LIMIT_COUNT];             // in the order of glspv_default_resource_limit()
    bool capabilities[GLSLANG_CAPABILITY_COUNT]; // the optional features of ESSL 1.00, appendix A
};

// On failure, `name` is NULL or empty and `text` is the error message.
struct glslang_include {
    const char *name;
    const char *text;
    size_t length;
};

typedef struct glslang_include *glslang_include_callback(void *user, const char *name,
                                                         const char *includer, size_t depth);

struct glslang_input {
    int language, stage;
    int client, client_version;
    int target, target_version;
    const char *code;
    int default_version, default_profile, force_default;
    int forward_compatible;
    int messages;
    const struct glslang_resources *resources;
    glslang_include_callback *find_angled, *find_quoted;
    int (*release)(void *user, struct glslang_include *include);
    void *include_user;
};

struct glslang_spirv_options {
    bool debug, strip;
    bool never_optimize, optimize_size, optimize_speed;
    bool disassemble, validate;
    bool full_debug, full_debug_source;
    bool no_link;
    bool expand_id_bound;
    const char *compiler_signature, *command_line, *working_directory; // not read
    bool file_name; // beyond the end of the struct in a client built with glslang 16.6
};

GLSPV_API void glslang_get_version(struct glslang_version *version);
GLSPV_API int glslang_initialize_process(void);
GLSPV_API void glslang_finalize_process(void);

GLSPV_API struct glslang_shader *glslang_shader_create(const struct glslang_input *input);
GLSPV_API void glslang_shader_delete(struct glslang_shader *shader);
GLSPV_API int glslang_shader_preprocess(struct glslang_shader *shader,
                                        const struct glslang_input *input);
GLSPV_API int glslang_shader_parse(struct glslang_shader *shader,
                                   const struct glslang_input *input);
GLSPV_API const char *glslang_shader_get_preprocessed_code(struct glslang_shader *shader);
GLSPV_API void glslang_shader_set_preprocessed_code(struct glslang_shader *shader,
                                                    const char *code);
GLSPV_API const char *glslang_shader_get_info_log(struct glslang_shader *shader);
GLSPV_API const char *glslang_shader_get_info_debug_log(struct glslang_shader *shader);

GLSPV_API void glslang_shader_set_preamble(struct glslang_shader *shader, const char *text);
GLSPV_API void glslang_shader_set_entry_point(struct glslang_shader *shader, const char *name);
GLSPV_API void glslang_shader_set_source_entry_point(struct glslang_shader *shader,
                                                     const char *name);
GLSPV_API void glslang_shader_set_invert_y(struct glslang_shader *shader, bool invert);
GLSPV_API void glslang_shader_set_options(struct glslang_shader *shader, int bits);
GLSPV_API void glslang_shader_set_glsl_version(struct glslang_shader *shader, int version);
GLSPV_API void
glslang_shader_set_default_uniform_block_set_and_binding(struct glslang_shader *shader,
                                                         unsigned set, unsigned binding);
GLSPV_API void glslang_shader_set_default_uniform_block_name(struct glslang_shader *shader,
                                                             const char *name);
GLSPV_API void glslang_shader_shift_binding(struct glslang_shader *shader, int kind, unsigned base);
GLSPV_API void glslang_shader_shift_binding_for_set(struct glslang_shader *shader, int kind,
                                                    unsigned base, unsigned set);
GLSPV_API void glslang_shader_set_resource_set_binding(struct glslang_shader *shader,
                                                       const char *const *words, unsigned count);

GLSPV_API struct glslang_program *glslang_program_create(void);
GLSPV_API void glslang_program_delete(struct glslang_program *program);
GLSPV_API void glslang_program_add_shader(struct glslang_program *program,
                                          struct glslang_shader *shader);
GLSPV_API int glslang_program_link(struct glslang_program *program, int messages);
GLSPV_API int glslang_program_map_io(struct glslang_program *program);
GLSPV_API int glslang_program_map_io_with_resolver_and_mapper(struct glslang_program *program,
                                                              struct glslang_resolver *resolver,
                                                              struct glslang_mapper *mapper);
GLSPV_API const char *glslang_program_get_info_log(struct glslang_program *program);
GLSPV_API const char *glslang_program_get_info_debug_log(struct glslang_program *program);

GLSPV_API void glslang_program_add_source_text(struct glslang_program *program, int stage,
                                               const char *text, size_t length);
GLSPV_API void glslang_program_set_source_file(struct glslang_program *program, int stage,
                                               const char *name);
GLSPV_API void glslang_program_SPIRV_generate(struct glslang_program *program, int stage);
GLSPV_API void
glslang_program_SPIRV_generate_with_options(struct glslang_program *program, int stage,
                                            const struct glslang_spirv_options *options);
GLSPV_API size_t glslang_program_SPIRV_get_size(struct glslang_program *program);
GLSPV_API void glslang_program_SPIRV_get(struct glslang_program *program, uint32_t *words);
GLSPV_API uint32_t *glslang_program_SPIRV_get_ptr(struct glslang_program *program);
GLSPV_API const char *glslang_program_SPIRV_get_messages(struct glslang_program *program);

GLSPV_API struct glslang_mapper *glslang_glsl_mapper_create(void);
GLSPV_API void glslang_glsl_mapper_delete(struct glslang_mapper *mapper);
GLSPV_API struct glslang_resolver *glslang_glsl_resolver_create(struct glslang_program *program,
                                                                int stage);
GLSPV_API void glslang_glsl_resolver_delete(struct glslang_resolver *resolver);

GLSPV_API struct glslang_resources *glslang_resource(void);
GLSPV_API const struct glslang_resources *glslang_default_resource(void);
GLSPV_API const char *glslang_default_resource_string(void);
GLSPV_API void glslang_decode_resource_limits(struct glslang_resources *resources, char *text);

#endif
