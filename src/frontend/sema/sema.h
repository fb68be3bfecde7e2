// Semantic analysis of one stage's sources: the state, diagnostics and the symbol table.
//
// A failed check records an error and returns an error node or the error type. All other checks
// propagate those without a diagnostic, so each error is reported once.
#ifndef GLSPV_FRONTEND_SEMA_SEMA_H
#define GLSPV_FRONTEND_SEMA_SEMA_H

#include "analysis/analysis.h"
#include "frontend/builtins/features.h"
#include "frontend/builtins/functions.h"
#include "frontend/builtins/keywords.h"
#include "frontend/builtins/variables.h"
#include "frontend/tokens.h"
#include "support/map.h"

// A variable with front-end-only state. Every variable that sema creates has this type.
struct glspv_variable_decl {
    struct glspv_variable variable;
    bool read_only; // `const`, without a constant value
    bool used, written;
    bool restatement_missing; // some source lacks the restatement that `restated_in` tracks
    bool registered;          // is in the unit's list of globals
    bool loop_index;          // is the index of a WebGL-restricted loop
    bool contains_counters;   // relaxed Vulkan rules: the members were declared as atomic_uint
    uint32_t source_number;   // number of the last source that declared it
    uint32_t written_in;      // number of the last source that wrote it
    uint32_t restated_in; // number of the last source with `invariant` or a built-in redeclaration
    const struct glspv_node *value;         // the default of a specialization constant
    const struct glspv_node *initial_value; // of a global
    const struct glspv_builtin_variable_info *builtin_info; // of a built-in variable
    struct glspv_block_state *block;                        // of a built-in block
};

enum glspv_symbol_kind {
    GLSPV_SYMBOL_VARIABLE,        // `object`
    GLSPV_SYMBOL_MEMBER,          // `member` of `object`, which is a block without an instance name
    GLSPV_SYMBOL_CONSTANT,        // `value`
    GLSPV_SYMBOL_TYPE,            // `type`; this and the following kinds are not values
    GLSPV_SYMBOL_BLOCK,           // a block name, which is reserved for the block
    GLSPV_SYMBOL_SUBROUTINE_TYPE, // `subroutine`
    GLSPV_SYMBOL_SUBROUTINE_UNIFORM, // `subroutine`, and `object` for its index
};

struct glspv_symbol {
    enum glspv_symbol_kind kind;
    uint32_t depth; // scope depth; 0 for the global scope
    struct glspv_identifier *identifier;
    struct glspv_symbol *shadowed;       // the declaration of the same name in an outer scope
    const struct glspv_token *loc_token; // NULL for a built-in
    const struct glspv_availability *availability; // of a built-in
    uint32_t member;
    bool is_referenced; // by an expression
    struct glspv_subroutine_type *subroutine;
    union {
        struct glspv_variable_decl *object;
        const struct glspv_node *value;
        const struct glspv_type *type;
    };
};

// A user-defined function.
struct glspv_function_decl {
    struct glspv_function function;
    const struct glspv_intrinsic *instruction;  // of spirv_instruction(...)
    struct glspv_function_decl *next_in_bucket; // next function with the same signature hash
    uint32_t source_number;                     // number of the last source that declared it
    bool defined, has_return;
    bool nonuniform; // of the result
    enum { GLSPV_UNVISITED, GLSPV_VISITING, GLSPV_VISITED } visit_state;
    bool reachable;
    const struct glspv_overload_set *overload_set; // all functions with the same name
    uint32_t next_call;                            // index in `calls` of the next call to visit
    GLSPV_LIST(const struct glspv_node *) calls;
};

typedef GLSPV_LIST(struct glspv_function_decl *) glspv_overload_list;

// All built-in and user-defined functions with one name.
struct glspv_overload_set {
    struct glspv_function_entries builtins;
    glspv_overload_list overloads;
    struct glspv_map overloads_by_shape; // lists of the first `indexed_count` overloads
    uint32_t indexed_count;
};

struct glspv_default_precision {
    uint32_t type, depth;
    enum glspv_precision precision;
};

// The defaults set by `layout(...) uniform;`, `layout(...) buffer;` or `layout(...) shared;`.
struct glspv_block_defaults {
    enum glspv_packing packing;
    uint32_t layout_flags; // a subset of GLSPV_USAGE_LAYOUT_MASK
    bool row_major;
};

// State that is reset for each source.
struct glspv_source_state {
    const struct glspv_tokens *tokens;
    struct glspv_dialect_state dialect;
    // set by #extension, excluding implied extensions
    uint8_t explicit_behaviors[GLSPV_EXTENSION_COUNT];
    uint32_t number; // from 1
    uint32_t depth;  // of scopes
    GLSPV_LIST(struct glspv_symbol *) symbols;
    GLSPV_LIST(struct glspv_default_precision) precisions;
    struct glspv_block_defaults uniforms, buffers, shared;
    uint32_t
        bindless_layouts; // the specifier flags of `layout(bindless_sampler) uniform;` and so on
    int32_t stream, xfb_buffer;       // defaults for outputs that specify none
    struct glspv_map counter_offsets; // by binding
    uint32_t local_size_axes;         // a bit for each axis that the source declares
    struct glspv_loc local_size_loc;
    uint32_t arrayed_size;   // size of per-vertex arrays declared before their layout, or 0
    uint32_t counted_tokens; // number of tokens scanned for `open_braces`
    int32_t open_braces;
};

// The state of error reporting and recovery.
struct glspv_diagnostic_state {
    uint32_t error_count;
    bool suppress_errors; // the current statement already has an error
    bool notes_enabled;   // the last error was recorded, so its notes are recorded too
    bool looks_like_gl;
};

// The function whose declaration or body is being parsed.
struct glspv_function_state {
    struct glspv_function_decl *decl;                // NULL outside a function body
    uint32_t loop_depth, switch_depth, branch_depth; // that enclose the statement
    bool after_return;
    bool has_error;
    bool is_plain;           // so far; see struct glspv_function
    bool is_branch_disabled; // a constant condition excludes the code being parsed
    uint8_t inlining;        // inlining attributes of the declaration being parsed
};

// The properties of the stage, to which all its sources contribute.
struct glspv_stage_state {
    const char *first_file;
    size_t source_count;
    bool enabled_extensions[GLSPV_EXTENSION_COUNT]; // enabled at any point in any source
    bool has_local_size[3];
    uint32_t local_size_axes;     // axes declared by earlier sources
    uint8_t chosen_modes[16];     // for each layout group, the selected mode plus 1
    struct glspv_map xfb_buffers; // by number
    bool invariant_all;
    uint32_t bindless_layouts;  // of all sources
    uint32_t frag_coord_layout; // of gl_FragCoord: 0 until it is redeclared
    bool has_read_restrictions; // some variable is `writeonly` or requires interpolateAt*
    uint32_t interlock_calls;
};

// The global declarations of all sources of the stage.
struct glspv_declaration_tables {
    struct glspv_map globals, blocks[GLSPV_STORAGE_COUNT], structs; // by name
    struct glspv_map overloads;                                     // by a hash of the signature
    struct glspv_map builtins;                                      // by table entry
    struct glspv_map members;           // of large structs, by type and a hash of the name
    struct glspv_map reference_strides; // by reference type: an int64_t
    struct glspv_map constant_ids;
    GLSPV_LIST(struct glspv_variable_decl *) builtin_objects;
    GLSPV_LIST(struct glspv_function_decl *) definitions;
    GLSPV_LIST(struct glspv_node *) initializers;
    struct glspv_function_decl initializer_caller; // the caller of calls in global initializers
    struct glspv_subroutines *subroutines;         // NULL until the first subroutine declaration
    const struct glspv_type *yuv_standard;         // NULL until the first use of yuvCscStandardEXT
    uint32_t struct_count;
};

// Constructs that can be checked or completed only after the last source.
struct glspv_deferred_checks {
    GLSPV_LIST(struct glspv_unsized_array *) unsized_arrays;
    GLSPV_LIST(const struct glspv_type *) explicit_offset_blocks; // memory-backed blocks only
    glspv_node_list function_names;  // function names used without a call
    glspv_node_list linked_lengths;  // `length()` calls on implicitly sized arrays
    struct glspv_loc local_size_use; // first use of gl_WorkGroupSize
    struct glspv_loc derivative_use; // first derivative outside a fragment shader
};

struct glspv_sema {
    struct glspv_context *ctx;
    const struct glspv_resources *resources;
    struct glspv_unit *unit;
    struct glspv_analysis *analysis; // NULL unless a named warning is enabled
    struct glspv_source_state source;
    struct glspv_diagnostic_state diagnostics;
    struct glspv_function_state function;
    struct glspv_stage_state stage;
    struct glspv_declaration_tables declarations;
    struct glspv_deferred_checks deferred;
    uint64_t folded_scalars, overload_comparison_count; // work that glspv_limits bounds
    glspv_signature_list signatures;                    // of the call being resolved
};

static inline bool glspv_is_es(const struct glspv_sema *sema)
{
    return sema->source.dialect.language.profile == GLSPV_PROFILE_ES;
}

// Returns true if the version is at least `desktop`, or `es` in GLSL ES. 0 matches no version.
static inline bool glspv_is_version_at_least(const struct glspv_sema *sema, int desktop, int es)
{
    int first = glspv_is_es(sema) ? es : desktop;
    return first && sema->source.dialect.language.version >= first;
}

// `rules` is a set such as FOR_VULKAN.
static inline bool glspv_uses_rule_set(const struct glspv_sema *sema, uint32_t rules)
{
    return rules >> sema->source.dialect.language.rules & 1;
}

// `stages` is a set such as VERT | FRAG.
static inline bool glspv_is_stage_in(const struct glspv_sema *sema, uint32_t stages)
{
    return stages >> sema->unit->stage & 1;
}

static inline bool glspv_is_extension_enabled(const struct glspv_sema *sema,
                                              enum glspv_extension extension)
{
    return sema->source.dialect.behaviors[extension];
}

static inline bool glspv_has_feature(const struct glspv_sema *sema, enum glspv_feature feature)
{
    return glspv_is_available(&sema->source.dialect, &glspv_features[feature].availability);
}

static inline bool glspv_is_strict(const struct glspv_sema *sema)
{
    return sema->source.dialect.language.strict;
}

static inline bool glspv_is_webgl_source(const struct glspv_sema *sema)
{
    return glspv_is_webgl(&sema->source.dialect.language);
}

// Returns true for desktop GLSL with a version below `end` under the `strict` option.
static inline bool glspv_is_strict_desktop_before(const struct glspv_sema *sema, int end)
{
    return glspv_is_strict(sema) && !glspv_is_es(sema) && !glspv_is_version_at_least(sema, end, 0);
}

static inline bool glspv_is_lenient(const struct glspv_sema *sema)
{
    return glspv_is_lenient_gl(&sema->source.dialect.language);
}

static inline struct glspv_loc glspv_get_source_location(const struct glspv_sema *sema,
                                                         const struct glspv_token *loc_token)
{
    return glspv_get_token_location(sema->source.tokens, loc_token);
}

static inline struct glspv_variable_decl *
glspv_get_variable_decl(const struct glspv_variable *variable)
{
    return (struct glspv_variable_decl *)variable;
}

static inline struct glspv_function_decl *
glspv_get_function_decl(const struct glspv_function *function)
{
    return (struct glspv_function_decl *)function;
}

// diagnostics.c

extern const struct glspv_type glspv_error_type;

static inline bool glspv_is_error_node(const struct glspv_node *node)
{
    return node->type == &glspv_error_type;
}

// Returns a node for an expression whose error is already reported, and suppresses further errors
// in the statement.
[[gnu::cold]] struct glspv_node *glspv_build_error_node(struct glspv_sema *sema);

// Records an error unless the statement already has one, and returns an error node.
[[gnu::cold]] struct glspv_node *glspv_report_error(struct glspv_sema *sema,
                                                    const struct glspv_token *loc_token,
                                                    const char *format, ...) GLSPV_PRINTF(3, 4);

// Records an error only under the `strict` option: for harmless violations of the specifications.
[[gnu::cold]] void glspv_report_strict_error(struct glspv_sema *sema,
                                             const struct glspv_token *loc_token,
                                             const char *format, ...) GLSPV_PRINTF(3, 4);

// Records an error about the whole stage, after the last source. If `loc` is NULL, it names the
// first file.
[[gnu::cold]] void glspv_report_stage_error(struct glspv_sema *sema, const struct glspv_loc *loc,
                                            const char *format, ...) GLSPV_PRINTF(3, 4);

[[gnu::cold]] void glspv_report_warning(struct glspv_sema *sema,
                                        const struct glspv_token *loc_token, const char *format,
                                        ...) GLSPV_PRINTF(3, 4);

// Attaches a note to the last error.
[[gnu::cold]] void glspv_report_note(struct glspv_sema *sema, const struct glspv_loc *loc,
                                     const char *format, ...) GLSPV_PRINTF(3, 4);

// Each returns true if the feature is available; otherwise it reports the required version or
// extension.
bool glspv_require_availability(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                const struct glspv_availability *availability, const char *name);
bool glspv_require_feature_info(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                const struct glspv_feature_info *info);
bool glspv_require_feature(struct glspv_sema *sema, const struct glspv_token *loc_token,
                           enum glspv_feature feature);
bool glspv_require_target_spirv(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                const char *name, uint32_t version);

// Returns the GLSL spelling of `type` for an error message.
[[gnu::cold]] const char *glspv_format_diagnostic_type(struct glspv_sema *sema,
                                                       const struct glspv_type *type);

// Returns the value of the resource limit `name`, such as "MaxDrawBuffers".
int glspv_get_resource_limit(const struct glspv_sema *sema, const char *name);

// suggestions.c

// Reports the undeclared `name` with a spelling suggestion. `members` is the struct type in which
// the lookup failed, or NULL.
[[gnu::cold]] struct glspv_node *glspv_report_unknown_name(struct glspv_sema *sema,
                                                           const struct glspv_token *name,
                                                           const char *message,
                                                           const struct glspv_type *members);

// scopes.c

void glspv_push_scope(struct glspv_sema *sema);
void glspv_pop_scope(struct glspv_sema *sema);

// Returns true if the source may declare `name`; otherwise reports an error. glslc reserves the
// prefix `gl_` only for variables and blocks.
bool glspv_check_declared_name(struct glspv_sema *sema, const struct glspv_token *name,
                               bool is_variable);

// Declares `name` in the current scope. The caller sets the symbol's object, value or type.
struct glspv_symbol *glspv_declare_symbol(struct glspv_sema *sema, const struct glspv_token *name,
                                          enum glspv_symbol_kind kind);

// Returns the symbol for `name`, including built-ins, or NULL.
struct glspv_symbol *glspv_look_up_symbol(struct glspv_sema *sema, const struct glspv_token *name);

struct glspv_overload_set *glspv_get_overload_set(struct glspv_sema *sema,
                                                  struct glspv_identifier *name);

struct glspv_variable_decl *glspv_create_variable_decl(struct glspv_sema *sema, const char *name,
                                                       const struct glspv_type *type,
                                                       const struct glspv_qualifiers *qualifiers);
void glspv_register_global(struct glspv_sema *sema, struct glspv_variable_decl *object);

// warnings.c

// Checks `symbol` at the end of its scope. Requires `sema->analysis`.
void glspv_analyze_local_symbol(struct glspv_sema *sema, const struct glspv_symbol *symbol);

// Sets `is_branch_disabled` for the branch that `condition` guards, and returns its value for the
// other branch.
static inline bool glspv_begin_then_branch(struct glspv_sema *sema,
                                           const struct glspv_node *condition)
{
    bool was_disabled = sema->function.is_branch_disabled;
    sema->function.is_branch_disabled |= glspv_is_constant_condition(condition, false);
    return was_disabled || glspv_is_constant_condition(condition, true);
}

static inline bool glspv_should_analyze_arithmetic(const struct glspv_sema *sema)
{
    return sema->analysis && !sema->function.is_branch_disabled &&
           !sema->diagnostics.suppress_errors;
}

// directives.c

void glspv_apply_directive(struct glspv_sema *sema, const struct glspv_directive *directive);

// Applies all #extension directives before parsing, in dialects where their position is irrelevant.
void glspv_preapply_extensions(struct glspv_sema *sema);

// stage.c

void glspv_begin_source(struct glspv_sema *sema, const struct glspv_tokens *tokens);
void glspv_end_source(struct glspv_sema *sema);

// Completes the unit. `is_whole_stage` is false if the stage may have further sources.
void glspv_end_stage(struct glspv_sema *sema, bool is_whole_stage);

#endif
