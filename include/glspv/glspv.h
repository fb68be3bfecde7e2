// glspv: a GLSL to SPIR-V compiler. This is the one header that programs include.
//
//     struct glspv_source source = {.name = "blur.comp", .text = text, .length = length};
//     struct glspv_result *result = glspv_compile(&source, NULL);
//     if (result->status == GLSPV_OK)
//         use(result->modules[0]->words, result->modules[0]->word_count);
//     else
//         fputs(result->log, stderr);
//     glspv_result_free(result);
//
// No initialization or shutdown is required, and every function is thread-safe. The library keeps
// no pointer to an argument after a call returns, except to a cache.
//
// Input structs that start with `size` are extensible: set `size` to their sizeof, and leave unused
// members zero. Structs that the library returns may gain members at their end, so lists of them
// are lists of pointers.
//
// To add a field to a struct that has `size`, append it, and make zero its default. Leave no
// padding before or after it: a caller's padding is indeterminate, and a release with a field at
// that offset would read the padding as its value. Fill each gap with a member named `reserved...`,
// which callers leave zero and a later field may replace:
//
//     bool strict;
//     uint8_t reserved[7]; // up to the struct's alignment
//
// Never put a field into the padding between released ones. tests/compatibility checks these rules.
#ifndef GLSPV_GLSPV_H
#define GLSPV_GLSPV_H

#include "base.h"
#include "cache.h"
#include "check.h"
#include "gl.h"
#include "reflect.h"

#ifdef __cplusplus
extern "C" {
#endif

struct glspv_source {
    const char *name;       // for diagnostics, relative includes and the stage; may be NULL
    const char *text;       // UTF-8; needs no terminator unless `length` is 0
    size_t length;          // in bytes; 0 means strlen(text)
    enum glspv_stage stage; // GLSPV_STAGE_AUTO: `#pragma shader_stage`, else the name's extension
};

enum glspv_dialect {
    GLSPV_DIALECT_TARGET,  // the rules of the target: GL_KHR_vulkan_glsl, or ARB_gl_spirv
    GLSPV_DIALECT_GL,      // OpenGL's and OpenGL ES's rules, of any version, rewritten for Vulkan
    GLSPV_DIALECT_RELAXED, // Vulkan's rules, plus loose uniforms and atomic counters
};

enum glspv_target {
    GLSPV_TARGET_VULKAN_1_0,
    GLSPV_TARGET_VULKAN_1_1,
    GLSPV_TARGET_VULKAN_1_2,
    GLSPV_TARGET_VULKAN_1_3,
    GLSPV_TARGET_VULKAN_1_4,
    GLSPV_TARGET_OPENGL = 0x100,
};

// SPIR-V 1.minor, as the word in a module's header.
#define GLSPV_SPIRV(minor) (0x10000u | (uint32_t)(minor) << 8)

enum glspv_profile {
    GLSPV_PROFILE_NONE,
    GLSPV_PROFILE_CORE,
    GLSPV_PROFILE_COMPATIBILITY,
    GLSPV_PROFILE_ES,
};

enum glspv_output {
    GLSPV_OUTPUT_BINARY,       // a module's `words`
    GLSPV_OUTPUT_ASSEMBLY,     // its `words`, and their disassembly in `text`
    GLSPV_OUTPUT_PREPROCESSED, // only `text`: the source after preprocessing
    GLSPV_OUTPUT_NONE,         // no module: check one source as glCompileShader() does
};

enum glspv_parser_kind {
    GLSPV_PARSER_GLSPV,
    GLSPV_PARSER_GLSLANG, // for trusted source; GLSPV_ERROR_OPTIONS in a build without glslang
};

enum glspv_warnings { GLSPV_WARNINGS_REPORT, GLSPV_WARNINGS_IGNORE, GLSPV_WARNINGS_AS_ERRORS };

// Both levels inline, simplify, and drop unused resources and inputs. Speed also unrolls.
enum glspv_optimize { GLSPV_OPTIMIZE_NONE, GLSPV_OPTIMIZE_SPEED, GLSPV_OPTIMIZE_SIZE };

enum glspv_debug {
    GLSPV_DEBUG_NONE,
    GLSPV_DEBUG_LINES, // the source text, line numbers, and locals as named variables
    GLSPV_DEBUG_FULL,  // those, and NonSemantic.Shader.DebugInfo.100
};

enum glspv_names { GLSPV_NAMES_KEEP, GLSPV_NAMES_STRIP, GLSPV_NAMES_HASH };

// What `discard` becomes.
enum glspv_discard {
    GLSPV_DISCARD_DEFAULT,   // terminate for SPIR-V 1.6 if the device has it, else kill
    GLSPV_DISCARD_KILL,      // OpKill
    GLSPV_DISCARD_TERMINATE, // OpTerminateInvocation
    GLSPV_DISCARD_DEMOTE,    // OpDemoteToHelperInvocation
    GLSPV_DISCARD_DEFERRED,  // emulates demote with a flag: skips later writes, and kills on exit
};

struct glspv_macro {
    const char *name;
    const char *value; // NULL undefines the macro
};

struct glspv_include_request {
    const char *name;     // as written between the quotes or angle brackets
    const char *includer; // the name of the file that contains the directive
    bool angled;
    size_t depth; // 1 for a directive in the main source
};

struct glspv_include {
    const char *name; // identifies the file; NULL if it wasn't found, with the reason in `text`
    const char *text;
    size_t length; // in bytes; 0 means strlen(text)
    void *handle;  // yours, for `release_include`
};

// The descriptor class to which a binding base applies.
enum glspv_binding_kind {
    GLSPV_BINDING_SAMPLER,
    GLSPV_BINDING_TEXTURE,
    GLSPV_BINDING_IMAGE,
    GLSPV_BINDING_UNIFORM_BUFFER,
    GLSPV_BINDING_STORAGE_BUFFER,
    GLSPV_BINDING_COMBINED_SAMPLER,       // without a base of its own, uses that of textures
    GLSPV_BINDING_ACCELERATION_STRUCTURE, // without a base of its own, uses that of uniform buffers
    GLSPV_BINDING_TENSOR,                 // likewise
    GLSPV_BINDING_UNORDERED_ACCESS,       // with `hlsl_io_mapping`: writable images and buffers
};

struct glspv_binding_base {
    enum glspv_stage stage; // GLSPV_STAGE_AUTO: every stage. Later entries override earlier ones.
    enum glspv_binding_kind kind;
    uint32_t base;
};

// A binding base for one descriptor set, where it overrides every glspv_binding_base.
struct glspv_set_binding_base {
    struct glspv_binding_base base;
    uint32_t set;
};

// The descriptor set of resources that have no `set` qualifier.
struct glspv_default_set {
    enum glspv_stage stage; // as in glspv_binding_base
    uint32_t set;
};

enum glspv_backing { GLSPV_BACKING_UNIFORM, GLSPV_BACKING_BUFFER, GLSPV_BACKING_PUSH_CONSTANT };

// Overrides the storage (uniform, buffer or push constant) of the block called `name`.
struct glspv_block_backing {
    const char *name; // "gl_DefaultUniformBlock" for the loose uniforms
    enum glspv_backing backing;
};

// A value for one of GLSL's implementation limits, named as in glspv_default_resource_limit().
struct glspv_resource_limit {
    const char *name;
    int value;
};

// The features that a device supports, named as in glspv_feature_name(): members of Vulkan's
// feature structs ("shaderInt64"), subgroup operation bits ("VK_SUBGROUP_FEATURE_BALLOT_BIT"), and
// extensions without a feature of their own. Names unknown to this release are ignored.
struct glspv_device {
    uint32_t size;
    bool all_except; // the device supports every feature except `features`
    const char *const *features;
    size_t feature_count;
};

// Bounds on the input; 0 selects the default in docs/limits.md.
struct glspv_limits {
    uint32_t size;
    uint32_t source_bytes;     // the total size of the source and its included files
    uint32_t include_depth;    // nested #include directives
    uint32_t tokens;           // after macro expansion
    uint32_t nesting_depth;    // nested statements, brackets and types
    uint32_t expression_depth; // operators between an expression's root and its deepest operand
    uint32_t object_scalars;   // scalars in a constant, or in a type that has to be expanded
    uint32_t memory_megabytes; // the memory limit of one compilation
};

struct glspv_options {
    uint32_t size;

    // The language.
    enum glspv_dialect dialect;
    enum glspv_stage default_stage; // used if a source's stage is not otherwise specified
    bool ignore_extension;          // do not infer the stage from a source's file extension
    // remove separate samplers, and convert textures to combined image samplers
    bool combine_samplers;
    int forced_version; // overrides #version, together with `forced_profile`
    enum glspv_profile forced_profile;
    int default_version; // for a source without #version
    enum glspv_warnings warnings;
    bool colour;                    // ANSI colors in the result's `log`
    const char *entry_point;        // the name in the module; NULL means "main"
    const char *source_entry_point; // the function to compile; NULL means "main"
    const struct glspv_resource_limit *resource_limits;
    size_t resource_limit_count;

    // The preprocessor. #include calls `include` if it is set. Otherwise, with `read_includes`, it
    // searches the includer's directory and `include_dirs`. Otherwise #include is an error.
    const struct glspv_macro *macros;
    size_t macro_count;
    const char *preamble; // text to read before the source, after the macros
    bool read_includes;
    const char *const *include_dirs;
    size_t include_dir_count;
    struct glspv_include (*include)(void *user, const struct glspv_include_request *request);
    void (*release_include)(void *user, const struct glspv_include *include); // may be NULL
    void *include_user;

    // The module.
    enum glspv_target target;
    uint32_t spirv_version; // GLSPV_SPIRV(n); 0 means the newest that the target guarantees
    uint32_t max_id_bound;  // for SPIRV-Tools; 0 means SPIR-V's 4194303
    enum glspv_output output;
    enum glspv_optimize optimize;
    enum glspv_debug debug;
    enum glspv_names names;
    enum glspv_discard discard;
    bool exclude_helpers;     // exclude helper invocations from subgroup operations
    bool vulkan_memory_model; // as if the shader had `#pragma use_vulkan_memory_model`
    bool invert_y;            // negate gl_Position.y
    bool nan_clamp;           // min, max and clamp prefer the operand that isn't NaN
    bool validate;            // run SPIRV-Tools' validator over the result
    bool reflect;             // fill in the result's `reflection`

    // The interface.
    bool auto_map_locations;
    bool auto_bind_uniforms;
    bool hlsl_offsets;      // a vector in a block is aligned as its components, within 16 bytes
    bool preserve_bindings; // the optimizer keeps unused resources
    const struct glspv_binding_base *binding_bases;
    size_t binding_base_count;

    // Each of these may be NULL.
    const struct glspv_device *device;
    const struct glspv_limits *limits;
    const struct glspv_gl_options *gl;
    const struct glspv_link_options *link;
    const struct glspv_check_options *checks;

    enum glspv_parser_kind parser;
    bool strict; // reject all source that the GL and ES specifications forbid, even if compilable
    // allow ES source without a default precision, and non-constant global initializers
    bool relaxed_errors;

    // Functions for other modules: see docs/linking.md.
    bool keep_uncalled;
    bool no_link; // no entry point; functions are exported, or imported if they have no body

    const struct glspv_set_binding_base *set_binding_bases;
    size_t set_binding_base_count;
    const struct glspv_default_set *default_sets; // not for GL source
    size_t default_set_count;
    uint32_t uniform_base; // the first automatic location of a uniform, for an OpenGL target

    // For the relaxed Vulkan rules. A block's set and binding apply only if its name is set, which
    // becomes its name in the module. The name of a counter block gets the suffix "_" and the
    // counters' binding.
    uint32_t default_block_set, default_block_binding, counter_block_set;
    const char *default_block_name, *counter_block_name;
    const struct glspv_block_backing *block_backings;
    size_t block_backing_count;

    bool spirv_opt; // use SPIRV-Tools' optimizer instead: for speed, unless `optimize` selects size
    bool debug_file_name;      // without `debug`: record the source's name, but not its text
    bool bindings_per_kind;    // automatic bindings are numbered separately for each binding kind
    bool hlsl_io_mapping;      // binding kinds follow HLSL's register types: see docs/library.md
    bool search_include_stack; // search for a quoted #include beside every file that is open
    bool portable_text;        // preprocessed text has no include extension, and no file names
    bool reflect_accesses; // a uniform's `stages` are those that access the entry, not its variable
    uint8_t reserved[1];

    // For an OpenGL target with `auto_map_locations`: locations for the uniforms that have none in
    // the source. Later entries override earlier ones.
    const struct glspv_location_binding *uniform_locations;
    size_t uniform_location_count;

    // The named warnings, which are off by default: the text after "-W" of each flag, in order, as
    // in "all", "no-shadow", "error=uninitialized" or "no-error=shadow". See docs/warnings.md.
    const char *const *warning_flags;
    size_t warning_flag_count;

    struct glspv_cache *cache; // may be NULL

    enum glspv_reflection_form reflection_form; // with `reflect`
    uint8_t reserved_after_form[4];

    // For testing the optimizer: the passes to run once each, separated by commas. Their names may
    // change in any release.
    const char *optimizer_passes;
};

enum glspv_status {
    GLSPV_OK,
    GLSPV_ERROR_SOURCE,  // the shader is invalid, or unsupported by the target or device
    GLSPV_ERROR_STAGE,   // the stage of a source cannot be determined
    GLSPV_ERROR_OPTIONS, // an argument is invalid
    GLSPV_ERROR_MEMORY,
    GLSPV_ERROR_INVALID, // SPIRV-Tools rejects the module
    GLSPV_ERROR_BINARY,  // a program binary is corrupt or incompatible
};

enum glspv_severity { GLSPV_SEVERITY_ERROR, GLSPV_SEVERITY_WARNING, GLSPV_SEVERITY_NOTE };

struct glspv_diagnostic {
    enum glspv_severity severity;
    const char *file;                             // NULL if the diagnostic has no source location
    uint32_t line, column;                        // from 1; 0 where unknown. Columns count bytes.
    const char *message;                          // one line, without the location and the severity
    const char *source_line;                      // the line's text, or NULL
    const struct glspv_diagnostic *included_from; // the #include of `file` as a note, or NULL

    const char *warning_name; // of a named warning, even if it is reported as an error; else NULL
    uint32_t end_line, end_column; // the position after the token at `line` and `column`
    // The notes that explain this diagnostic. They also follow it in the result's `diagnostics`.
    const struct glspv_diagnostic *const *notes;
    size_t note_count;

    // `line` and `file` as they would be without #line directives; 0 and NULL where unknown.
    uint32_t physical_line;
    const char *physical_file;
};

struct glspv_module {
    enum glspv_stage stage;
    uint32_t *words;
    size_t word_count;
    const char *text; // for the text outputs; terminated
    size_t text_length;
    const char *const *features; // the features that a device must enable, named as in glspv_device
    size_t feature_count;
    // required Vulkan device extensions that are not core in the target
    const char *const *extensions;
    size_t extension_count;
    const char *check_table; // with checks, their sites as JSON, for glspv_decode(); else NULL
};

// Owns all memory that it references.
struct glspv_result {
    enum glspv_status status;
    struct glspv_module *const *modules; // in pipeline order; none unless the status is GLSPV_OK
    size_t module_count;
    const struct glspv_diagnostic *const *diagnostics;
    size_t diagnostic_count;
    const char *log;             // the diagnostics as text; never NULL
    const char *const *includes; // the name of each file included, once, in order of appearance
    size_t include_count;
    const struct glspv_reflection *reflection;
    bool linked; // parsing and linking succeeded, so any error is a translation error
};

// Compiles one source to one module. `options` may be NULL. Never returns NULL.
GLSPV_API struct glspv_result *glspv_compile(const struct glspv_source *source,
                                             const struct glspv_options *options);

// Compiles `count` sources as one program, with one module per stage. Sources of the same stage are
// linked together, and the stages' interfaces are matched. Never returns NULL.
GLSPV_API struct glspv_result *glspv_link(const struct glspv_source *sources, size_t count,
                                          const struct glspv_options *options);

// Assembles SPIRV-Tools' assembly text into one module, whose stage is GLSPV_STAGE_AUTO. Never
// returns NULL.
GLSPV_API struct glspv_result *glspv_assemble(const struct glspv_source *source,
                                              const struct glspv_options *options);

// Combines `count` separable `programs`, in any order, into one pipeline without recompiling. The
// result has copies of their modules, in which each input has the location of its matching output,
// or reads as zero if unmatched. Its reflection has no uniforms or blocks, and its `descriptors`
// are those of all `programs` in argument order, bound from 0 in the set of the first program.
// `options` may be NULL; only its diagnostic and SPIRV-Tools settings apply. Never returns NULL.
GLSPV_API struct glspv_result *glspv_join(const struct glspv_result *const *programs, size_t count,
                                          const struct glspv_options *options);

// As glGetProgramBinary: serializes the modules and reflection of `result`. Returns the size in
// bytes, and writes to `buffer` only if `capacity` is at least that size. Returns 0 unless the
// status is GLSPV_OK. `key` may be NULL, or identifies the binary's other dependencies, such as the
// application's release and the device.
GLSPV_API size_t glspv_save_program(const struct glspv_result *result, const char *key,
                                    void *buffer, size_t capacity);

// As glProgramBinary. The status is GLSPV_ERROR_BINARY if `bytes` is corrupt, has an unknown format
// version, or was saved with a different `key`. Never returns NULL.
GLSPV_API struct glspv_result *glspv_load_program(const void *bytes, size_t size, const char *key);

// Frees the working memory of `result`, which is most of its size. As with realloc(), use only the
// return value afterwards: a copy, or `result` itself if allocation fails.
GLSPV_API struct glspv_result *glspv_result_trim(struct glspv_result *result);

// Does nothing for NULL.
GLSPV_API void glspv_result_free(struct glspv_result *result);

// Frees a string that the library returned, such as that of glspv_reflection_json(). Does nothing
// for NULL. free() is equivalent in a program that shares the library's C runtime.
GLSPV_API void glspv_free(void *memory);

// The release, such as "0.1.0".
GLSPV_API const char *glspv_version(void);

// Returns the feature name at `index` for use in glspv_device, or NULL if `index` is out of range.
GLSPV_API const char *glspv_feature_name(size_t index);

// Returns the name of the warning at `index` for use in `warning_flags`, or NULL if `index` is out
// of range.
GLSPV_API const char *glspv_get_warning_name(size_t index);

// Returns the diagnostics of `result` as one line of JSON, which the caller frees with
// glspv_free(). Returns NULL if allocation fails, or in a build without GLSPV_PART_JSON.
GLSPV_API char *glspv_format_diagnostics_json(const struct glspv_result *result);

// Returns the GLSL implementation limit at `index` with its default value. The name is NULL if
// `index` is out of range.
GLSPV_API struct glspv_resource_limit glspv_default_resource_limit(size_t index);

#ifdef __cplusplus
}
#endif

#endif
