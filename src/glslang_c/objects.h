// glslang's shader and program objects, and their mapping to glspv's API.
//
// glslang processes a shader in four steps and keeps a tree between them, whereas the library
// compiles text to a module in one call. A shader therefore stores its preprocessed text, and
// parsing already compiles it. A later step recompiles only if it adds other shaders, binding
// shifts or module options.
#ifndef GLSPV_GLSLANG_C_OBJECTS_H
#define GLSPV_GLSLANG_C_OBJECTS_H

#include "glslang_c/abi.h"
#include "glslang_c/buffer.h"

#define DEFAULT_BLOCK "gl_DefaultUniformBlock"

enum { STAGE_COUNT = GLSPV_STAGE_CALLABLE + 1 };

struct shift {
    int kind;
    bool every_set;
    uint32_t set, base;
};

struct glslang_shader {
    enum glspv_stage stage;
    struct glslang_input input; // its pointers are valid only during the call that passed them
    struct glspv_resource_limit limits[GLSLANG_LIMIT_COUNT];
    size_t limit_count;

    // The values stored by the setter functions.
    int option_bits, forced_version;
    bool invert_y, has_block_binding, has_default_set;
    uint32_t block_set, block_binding, default_set;
    struct buffer preamble, entry_point, source_entry_point, block_name;
    struct buffer shifts; // of struct shift

    struct buffer text; // preprocessed
    size_t line_breaks; // the number of line breaks in the original source
    bool preamble_read; // the preamble is included in `text`
    bool parsed;
    struct glspv_result *compiled; // compiled as a single-shader program; NULL if not yet compiled
    struct buffer log;
};

struct stage {
    struct buffer shaders;         // of pointers
    struct glspv_result *compiled; // NULL if the result of the stage's only shader is reused
    struct buffer file, text;      // for debug information
};

struct glslang_program {
    struct stage stages[STAGE_COUNT]; // a shader with an unknown stage is stored at index 0
    int messages;
    bool linked;
    bool mapped_by_name;        // across the stages
    struct buffer bases;        // of struct glspv_binding_base, once mapped
    struct buffer set_bases;    // of struct glspv_set_binding_base, once mapped
    struct buffer default_sets; // of struct glspv_default_set, once mapped
    bool bindings_per_kind;
    struct buffer log, words, generator_log;
};

// options.c

// Returns GLSPV_STAGE_AUTO for an unknown `stage`.
enum glspv_stage glspv_convert_glslang_c_stage(int stage);

// Copies the members of `input` that may differ between calls.
void glspv_update_shader_input(struct glslang_shader *shader, const struct glslang_input *input);

// Returns whether the settings of `shader` are supported; otherwise appends an error to `log`.
bool glspv_validate_shader_settings(const struct glslang_shader *shader, struct buffer *log);

// The dialect is GLSPV_DIALECT_GL for a shader that is checked without generating SPIR-V.
struct glspv_options glspv_get_shader_options(const struct glslang_shader *shader);

// include.c

// Makes `options` call the include callbacks of `input`, or read files if it has none.
void glspv_set_include_callbacks(struct glspv_options *options, struct glslang_input *input);

// program.c

// Returns the first shader of `stage`, whose settings apply to the whole stage; NULL if there is
// none.
struct glslang_shader *glspv_get_first_shader(const struct glslang_program *program,
                                              enum glspv_stage stage);

// Returns the options that compile `stage`, given the current link and mapping state of `program`.
struct glspv_options glspv_get_stage_options(const struct glslang_program *program,
                                             enum glspv_stage stage);

// Compiles `stage`, together with the stages that it depends on. Returns NULL if allocation fails.
struct glspv_result *glspv_compile_stage(const struct glslang_program *program,
                                         enum glspv_stage stage,
                                         const struct glspv_options *options);

// bindings.c

// Computes the program's binding bases and default sets, or logs an error and returns false.
bool glspv_plan_bindings(struct glslang_program *program);

#endif
