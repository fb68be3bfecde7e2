// The state of one translation, shared by all directories of the translator.
//
// A directory may include only the headers of those that precede it in this order:
//
//   interface, types, debug, memory, {operations, code}, instrumentation
//
// operations/ and code/ call each other, since expressions nest. They and memory/ call the
// instrumentation only through instrumentation/hooks.h.
#ifndef GLSPV_TRANSLATOR_STATE_H
#define GLSPV_TRANSLATOR_STATE_H

#include "builder/builder.h"
#include "tree/tree.h"

struct glspv_translator;
struct glspv_lvalue;

// Translates the expression `node` and returns its value, or 0 for void.
typedef glspv_id glspv_expression_handler(struct glspv_translator *translator,
                                          const struct glspv_node *node);

// A function specialized for one combination of opaque arguments.
struct glspv_function_specialization {
    const struct glspv_function *function;
    struct glspv_spirv_function *spirv_function;
    const struct glspv_lvalue *opaque; // by parameter index, for those that are opaque
    struct glspv_function_specialization *next_of_function;
    bool in_continue_construct; // the code is in a loop's continue construct
};

// Analysis results and translation state of a variable.
struct glspv_variable_info {
    bool is_used;                // statically; uses in plain functions may be left out
    glspv_id descriptor_id;      // its OpVariable, if it is an operand of spirv_decorate_id
    struct glspv_lvalue *lvalue; // NULL until it is first needed
    // the specialization in which a local has `lvalue`; NULL for a global
    const struct glspv_function_specialization *specialization;
};

struct glspv_feature_use {
    const char *name;
    const struct glspv_loc *loc;
};

struct glspv_translator {
    struct glspv_context *ctx;
    const struct glspv_options *options;
    const struct glspv_unit *unit;
    struct glspv_builder *builder;

    // glspv_translate_expression(). In `float a[N + 1]` a type needs the id of an expression, as a
    // decoration or an initializer may. This is the only call from the lower layers to expression
    // translation.
    glspv_expression_handler *evaluate;

    bool vulkan;           // the target isn't OpenGL
    bool memory_model;     // Vulkan's
    bool zeroes_variables; // private ones that the source doesn't initialize
    enum glspv_discard discard;
    bool uses_member[GLSPV_BUILTIN_COUNT]; // the source needs that member of a built-in block
    bool discards, demotes;                // the source has such a statement
    bool accesses_cooperative_matrices;    // the source loads or stores a cooperative matrix

    struct glspv_variable_info *variable_infos;             // by variable number
    struct glspv_function_specialization **specializations; // by function number
    GLSPV_LIST(struct glspv_function_specialization *) queue;
    struct glspv_function_specialization *specialization; // being translated

    glspv_id numeric_types[GLSPV_SCALAR_COUNT][4];
    uint32_t type_depth; // of the structs and blocks whose members are being translated
    GLSPV_LIST(const struct glspv_type *) deferred_references; // whose pointers lack a pointee
    struct glspv_map memo;
    struct glspv_map names; // by name: the number of ids with that name
    GLSPV_LIST(glspv_id) globals;
    GLSPV_LIST(struct glspv_feature_use) features;
    glspv_id local_size[3];
    bool writes_depth, writes_stencil;
    bool writes_external_memory; // to a buffer or an image
    bool has_spirv_instruction;
    struct glspv_debug_info *debug;
    struct glspv_instrumentation *checks; // NULL unless the options enable instrumentation
    bool reports;                         // some check writes to the report buffer
};

// The kinds of entry in `memo`.
enum glspv_memo_kind {
    GLSPV_MEMO_TYPE,
    GLSPV_MEMO_OFFSETS,
    GLSPV_MEMO_CONSTANT,
    GLSPV_MEMO_TABLE,
    GLSPV_MEMO_BUILTIN,
    GLSPV_MEMO_DISCARDED,
    GLSPV_MEMO_GUARD,
    GLSPV_MEMO_PARTITION,
    GLSPV_MEMO_DECORATION,
    GLSPV_MEMO_DEBUG_TYPE,
    GLSPV_MEMO_DEBUG_LENGTH,
    GLSPV_MEMO_HEAP,
    GLSPV_MEMO_HEAP_STRUCT,
    GLSPV_MEMO_HEAP_BUFFER,
};

// Returns whether `options` selects the built-in optimizer, rather than SPIRV-Tools' or none.
static inline bool glspv_is_builtin_optimizer_enabled(const struct glspv_options *options)
{
    return options->optimize != GLSPV_OPTIMIZE_NONE && !options->spirv_opt;
}

// Returns the cached id for (`kind`, `key`, `detail`), initially 0. The pointer stays valid.
glspv_id *glspv_get_memo_slot(struct glspv_translator *translator, enum glspv_memo_kind kind,
                              uint64_t key, uint32_t detail);

// Emits `name` for `id` or its `member`, stripped or hashed as the options specify.
void glspv_emit_debug_name(struct glspv_translator *translator, glspv_id id, int member,
                           const char *name);

// Translates an expression that must yield a constant instruction, such as an array length.
glspv_expression_handler glspv_translate_constant_expression;

// Translates an expression to a constant instruction if GLSL counts it as a specialization constant
// and SPIR-V can compute it, and otherwise to any value.
glspv_expression_handler glspv_translate_preferring_constant;

// Returns the value of `node`, an integer argument that GLSL requires to be a constant expression.
uint32_t glspv_evaluate_constant_word(struct glspv_translator *translator,
                                      const struct glspv_node *node);

#endif
