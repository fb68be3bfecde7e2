// A program between parsing and translation: its stages, and each stage's variable usage. src/gl
// and src/link modify it, and src/reflect reads it.
#ifndef GLSPV_TREE_PROGRAM_H
#define GLSPV_TREE_PROGRAM_H

#include "support/map.h"
#include "tree/interface.h"

enum { GLSPV_WHOLE_ARRAY = INT32_MAX };

// Usage information for a global variable.
struct glspv_usage {
    bool used;                  // by code reachable from the entry point
    bool read;                  // other than as the target of a simple assignment
    bool interpolated;          // by interpolateAt...(), so it must remain an input
    bool captured;              // by transform feedback, so it must remain an output
    bool modified_by_epilogue;  // an output whose value the epilogue modifies
    bool external;              // interfaces with a stage outside the program
    bool has_explicit_location; // is external, with a location in the source
    bool generated;             // not declared in the source
    bool made_private;          // removed from the interface; deleted unless `used`
    uint32_t extent;            // one past its largest constant index, or GLSPV_WHOLE_ARRAY
    uint32_t member_mask;       // of a block: a bit for each of the first 32 that is used
    int32_t attribute;          // GL's index of a vertex input, or -1
    const char *link_name;      // its name in the adjacent stage, if that differs

    // For a variable that was split from a block: the member's type, without the block's
    // dimensions, and its name in GL's program interface.
    const struct glspv_type *member_type;
    const char *member_name;
};

struct glspv_shader {
    struct glspv_context *ctx;
    struct glspv_program *program;
    struct glspv_unit *unit;
    enum glspv_stage stage;

    GLSPV_LIST(struct glspv_function *) functions; // reachable from the entry point
    struct glspv_map reachable;                    // `functions`, as a set
    struct glspv_map usage;                        // by variable

    // Statements that copy between the source's variables and the stage's actual inputs and
    // outputs. The epilogue runs when the entry point returns, or before a geometry stage emits a
    // vertex. A statement added later is closer to the interface, so the prologue runs in reverse
    // order.
    glspv_node_list prologue, epilogue;

    struct glspv_variable *gl_state; // the glspv_gl_state push constants; NULL until used

    // The descriptors that bindless handles index. They are not among the declared uniforms.
    GLSPV_LIST(struct glspv_variable *) handle_arrays;
};

// A uniform, uniform block or storage block, with its declaration in each stage.
struct glspv_uniform {
    const char *name;               // for a block, the block name rather than the instance name
    struct glspv_variable declared; // the stages' declarations, merged at collection time
    enum glspv_stage first_stage;   // the first stage to declare it
    uint32_t declaring_stages, using_stages; // masks of stages
    struct glspv_variable *variables[GLSPV_STAGE_COUNT];
    bool has_uint_view; // an r32f image that the modules declare as r32ui
};

// The separate namespaces of uniforms and blocks.
enum glspv_namespace {
    GLSPV_NAMESPACE_VARIABLE,
    GLSPV_NAMESPACE_UNIFORM_BLOCK,
    GLSPV_NAMESPACE_STORAGE_BLOCK,
    GLSPV_NAMESPACE_OTHER_BLOCK,
    GLSPV_NAMESPACE_COUNT,
};

struct glspv_uniforms {
    GLSPV_LIST(struct glspv_uniform *) list;
    struct glspv_map by_name[GLSPV_NAMESPACE_COUNT];
};

// A value that transform feedback captures.
struct glspv_capture {
    const char *name;
    const struct glspv_type *type; // NULL for gl_NextBuffer and gl_SkipComponents
    uint32_t buffer, offset;
    uint32_t skipped_components;        // components, for gl_SkipComponents
    struct glspv_qualifiers qualifiers; // of the output
};

// A capture that the shader itself stores, with the `feedback_storage` option.
struct glspv_stored_capture {
    struct glspv_variable *value; // a private global
    uint32_t buffer, offset;
};

struct glspv_feedback {
    GLSPV_LIST(struct glspv_stored_capture) stored;
    GLSPV_LIST(struct glspv_capture) captures;
    enum glspv_stage stage;
    uint32_t strides[GLSPV_MAX_FEEDBACK_BUFFER_COUNT];
    bool from_list; // the link options list the captures
};

struct glspv_program {
    struct glspv_context *ctx;
    struct glspv_shader *shaders[GLSPV_STAGE_COUNT]; // in pipeline order
    uint32_t shader_count;

    // The uniforms before and after GL source is rewritten; the same object for other source. An
    // opaque member of a struct is bound under its path without the indices: "lights.shadow".
    const struct glspv_uniforms *declared, *bound;

    struct glspv_feedback feedback;
    bool has_passthrough_control; // the first stage is a pass-through tessellation control stage
};

// Executes the following statement for each `item` of `list`, a GLSPV_LIST of pointers, including
// items that the statement appends.
#define GLSPV_FOR_EACH(item, list)                                                                 \
    for (typeof((list).items[0])(item) = nullptr, *item##_once = &(item); item##_once;             \
         item##_once = nullptr)                                                                    \
        for (uint32_t item##_at = 0;                                                               \
             item##_at < (list).count && ((item) = (list).items[item##_at]); item##_at++)

// Adds a shader for `unit`, whose stage must not be in `program` yet.
struct glspv_shader *glspv_create_shader(struct glspv_program *program, struct glspv_unit *unit);

// Returns the shader of `program` for `stage`, or NULL.
struct glspv_shader *glspv_find_shader(const struct glspv_program *program, enum glspv_stage stage);

// Returns the vertex, tessellation evaluation or geometry shader of `program` that feeds the
// rasterizer, or NULL.
struct glspv_shader *glspv_find_last_vertex_stage(const struct glspv_program *program);

// Code.

// Adds `function` to `shader->functions`. Returns false if it was already present.
bool glspv_add_reachable_function(struct glspv_shader *shader, struct glspv_function *function);

// A pass's callback for `node`. Returns the replacement node, and calls glspv_rewrite_children()
// before or after processing `node`.
typedef struct glspv_node *glspv_rewriter(void *pass, struct glspv_node *node);

struct glspv_node *glspv_rewrite_children(struct glspv_node *node, glspv_rewriter *rewrite,
                                          void *pass);

// Applies `rewrite` to the initializers and to every function, including those that become
// reachable during the pass.
void glspv_rewrite_shader(struct glspv_shader *shader, glspv_rewriter *rewrite, void *pass);

// Recomputes expression types after variable types have changed. The members of a changed struct
// are looked up again by name.
void glspv_refresh_types(struct glspv_shader *shader);

// Inserts the prologue and epilogue of `shader` into its code.
void glspv_insert_prologue_and_epilogue(struct glspv_shader *shader);

// Variables.

struct glspv_usage *glspv_get_usage(struct glspv_shader *shader,
                                    const struct glspv_variable *variable);

// Computes the usage of every stage's globals from its code.
void glspv_analyze_usage(struct glspv_program *program);

// Adds a global that is marked as generated.
struct glspv_variable *glspv_add_global(struct glspv_shader *shader, const char *name,
                                        const struct glspv_type *type, enum glspv_storage storage);

// Returns the global with `name` and `storage`, or NULL.
struct glspv_variable *glspv_find_global(const struct glspv_shader *shader, const char *name,
                                         enum glspv_storage storage);

// Returns the non-block variable for `builtin` and `storage` if `shader` uses it, or NULL.
struct glspv_variable *glspv_find_builtin(struct glspv_shader *shader, enum glspv_builtin builtin,
                                          enum glspv_storage storage);

// Converts the interface variable `variable` to a private global.
void glspv_make_variable_private(struct glspv_shader *shader, struct glspv_variable *variable);

// Removes `variable`, which the code must no longer reference.
void glspv_remove_variable(struct glspv_shader *shader, struct glspv_variable *variable);

// Converts the input or output `variable` to a private global, which the code still references, and
// returns a new variable that replaces it in the interface. The caller copies between the two:
//
//     in vec4 gl_FragCoord;   ->   vec4 gl_FragCoord;  in vec4 real;
struct glspv_variable *glspv_replace_with_temporary(struct glspv_shader *shader,
                                                    struct glspv_variable *variable);

// Deletes the variables that were removed from the interface and are unused.
void glspv_sweep_globals(struct glspv_shader *shader);

#endif
