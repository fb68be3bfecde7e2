// The typed syntax tree of one shader stage. The frontend builds it, src/gl and src/link rewrite it
// in place, and the translator reads it. It is independent of glslang and of SPIR-V.
#ifndef GLSPV_TREE_TREE_H
#define GLSPV_TREE_TREE_H

#include "tree/operations.h"
#include "tree/type.h"

#ifdef __cplusplus
extern "C" {
#endif

// The comments list a node's `operands`; those with a question mark may be NULL. A list, such as
// `arguments...`, is read through `children`.
enum glspv_node_kind : uint8_t {
    GLSPV_NODE_CONSTANT,  // `scalars`
    GLSPV_NODE_STRING,    // `string`
    GLSPV_NODE_VARIABLE,  // `variable`
    GLSPV_NODE_MEMBER,    // base: a struct, a block or a reference; `member`
    GLSPV_NODE_INDEX,     // base, index
    GLSPV_NODE_SWIZZLE,   // base; `swizzle`, with one index per result component
    GLSPV_NODE_CONSTRUCT, // arguments...: any constructor or conversion
    GLSPV_NODE_OPERATION, // operands...: `op`, an operator or a built-in function
    GLSPV_NODE_ASSIGN,    // target, value: `op` is GLSPV_OP_NONE, or a compound operator
    GLSPV_NODE_CALL,      // arguments...: `function`; an `out` argument may need a conversion.
    // With a function type and no arguments: a callback for a built-in function.
    GLSPV_NODE_TERNARY, // condition, then_branch, else_branch
    GLSPV_NODE_COMMA,   // expressions...: the last is the value

    GLSPV_NODE_BLOCK,  // statements...; an expression is a statement too
    GLSPV_NODE_IF,     // condition, then_branch?, else_branch?
    GLSPV_NODE_LOOP,   // condition?, body?, step?
    GLSPV_NODE_SWITCH, // selector, then GLSPV_NODE_CASE and other statements in source order
    GLSPV_NODE_CASE,   // label?; none for `default`
    GLSPV_NODE_BREAK,
    GLSPV_NODE_CONTINUE,
    GLSPV_NODE_RETURN, // result?
    GLSPV_NODE_DISCARD,
    GLSPV_NODE_DECLARE, // `variable`: declares a local without an initializer; optional
    GLSPV_NODE_KIND_COUNT,
};

// A node's flags, as bits.
enum {
    GLSPV_NODE_POSTFIX = 1 << 0,      // an assignment whose value is the target's old one
    GLSPV_NODE_DO_WHILE = 1 << 1,     // a do-while loop
    GLSPV_NODE_SPECIALIZED = 1 << 2,  // a specialization constant expression in GLSL
    GLSPV_NODE_FLATTEN = 1 << 3,      // [[flatten]] or [[unroll]]
    GLSPV_NODE_DONT_FLATTEN = 1 << 4, // [[dont_flatten]] or [[dont_unroll]]
    GLSPV_NODE_SCOPE = 1 << 5,        // a block that is a lexical scope
    GLSPV_NODE_ROUNDED = 1 << 6,      // a float constant made from a literal that a float rounds

    // The variant of a texture or image call. The arguments are as GLSL orders them.
    GLSPV_TEXTURE_PROJ = 1 << 8,
    GLSPV_TEXTURE_LOD = 1 << 9, // not set for texelFetch, where the sampler type implies it
    GLSPV_TEXTURE_GRAD = 1 << 10,
    GLSPV_TEXTURE_OFFSET = 1 << 11,
    GLSPV_TEXTURE_OFFSETS = 1 << 12,
    GLSPV_TEXTURE_CLAMP = 1 << 13,
    GLSPV_TEXTURE_SPARSE = 1 << 14,

    // The variant of a reduction across invocations; no flag means a full reduction.
    GLSPV_GROUP_INCLUSIVE = 1 << 16,
    GLSPV_GROUP_EXCLUSIVE = 1 << 17,
    GLSPV_GROUP_CLUSTERED = 1 << 18,
    GLSPV_GROUP_PARTITIONED = 1 << 19,
    GLSPV_GROUP_NONUNIFORM = 1 << 20, // AMD's ...InvocationsNonUniform forms

    GLSPV_COOPERATIVE_EXT = 1 << 21, // the GL_EXT_cooperative_matrix_maintenance1 form, not NV
    GLSPV_REORDER_EXT = 1 << 22,     // the GL_EXT_shader_invocation_reorder form, not NV

    // The texel pattern of a GL_QCOM_image_processing3 gather.
    GLSPV_GATHER_4X1 = 1 << 23,
    GLSPV_GATHER_D = 2 << 23,
    GLSPV_GATHER_H2 = 3 << 23,
    GLSPV_GATHER_V2 = 4 << 23,
    GLSPV_GATHER_PATTERN = 7 << 23,
};

// The arguments of GL_EXT_control_flow_attributes' loop attributes; 0 where not given.
struct glspv_loop_hints {
    int32_t dependency_length; // -1 for dependency_infinite
    uint32_t min_iterations, max_iterations, iteration_multiple, peel_count, partial_count;
    uint32_t wait_queues; // one more than the argument of multiple_wait_queuesQCOM
};

// Named aliases of a node's first children. Only those that the node's kind has may be read.
struct glspv_named_operands {
    union {
        struct glspv_node *base, *target, *condition, *selector, *label, *result;
        struct glspv_node *operand, *left; // of a unary and a binary operator
    };
    union {
        struct glspv_node *index, *value, *then_branch, *body, *right;
    };
    union {
        struct glspv_node *else_branch, *step;
    };
};

struct glspv_node {
    enum glspv_node_kind kind;
    enum glspv_precision precision; // required by the operation
    enum glspv_op op;
    uint32_t flags;
    const struct glspv_type *type; // void for a statement
    struct glspv_loc loc;
    uint32_t child_count;
    uint32_t depth; // of the subtree; valid during parsing
    union {
        struct glspv_node **children;
        struct glspv_named_operands *operands;
    };
    union {
        const uint64_t *scalars; // in order, each as its own type's bits, zero-extended
        const char *string;
        struct glspv_variable *variable;
        struct glspv_function *function;
        uint32_t member;
        uint8_t swizzle[4];
        const struct glspv_loop_hints *hints;    // may be NULL
        const struct glspv_intrinsic *intrinsic; // of GLSPV_OP_INTRINSIC
    };
};

typedef GLSPV_LIST(struct glspv_node *) glspv_node_list;

// All nodes that reference a variable point to the same object.
struct glspv_variable {
    const char *name; // empty for a block without an instance name
    const struct glspv_type *type;
    struct glspv_qualifiers qualifiers;
    struct glspv_loc loc;
    struct glspv_node *initializer; // a constant for a uniform or global; a specialization
                                    // constant's default or expression; else NULL
    uint32_t index;                 // dense within the unit; indexes side tables
    bool constant;                  // a `const` parameter
    bool is_initialized; // a local whose declaration assigns it; false if that is unknown
};

// The attributes of GL_EXT_function_control_attributes, as bits.
enum { GLSPV_ALWAYS_INLINED = 1 << 0, GLSPV_NEVER_INLINED = 1 << 1 };

struct glspv_function {
    const char *name;
    const struct glspv_type *result;
    enum glspv_precision precision; // of the result
    bool precise;                   // of the result
    uint32_t parameter_count;
    struct glspv_variable **parameters;
    struct glspv_node *body;
    struct glspv_loc loc;
    uint32_t index;  // its index in the unit
    bool imported;   // another module defines it, and its body is empty
    bool overloaded; // set only if functions are exported to other modules

    // As parsed, its body has only pure operations, no `discard`, and no access to an input, an
    // output, a built-in variable or a reference's block. False if that is unknown.
    bool is_plain;
    uint8_t inlining; // GLSPV_ALWAYS_INLINED, GLSPV_NEVER_INLINED or 0
};

struct glspv_subroutine_function {
    struct glspv_function *function;
    int32_t index;
    GLSPV_LIST(const char *) types;
};

struct glspv_subroutine_uniform {
    struct glspv_variable *variable; // uints; a private global until linking
    const char *name, *type;
    int32_t location;       // among the stage's subroutine uniforms, or GLSPV_UNSET
    uint32_t initial_index; // the index of any compatible subroutine
};

// SPIR-V that the source specifies with GL_EXT_spirv_intrinsics.
enum glspv_operand_form {
    GLSPV_OPERAND_VALUE,
    GLSPV_OPERAND_LITERAL,
    GLSPV_OPERAND_POINTER,
    GLSPV_OPERAND_TYPE, // only the node's type is used
};

struct glspv_intrinsic {
    uint32_t code;   // an opcode, a decoration, an execution mode or a capability
    const char *set; // an instruction's extended set, or NULL
    uint32_t count;
    struct glspv_node **operands; // NULL for an instruction, whose operands are the call's
    enum glspv_operand_form *forms;
    const struct glspv_intrinsic *next;
};

enum glspv_primitive {
    GLSPV_PRIMITIVE_NONE,
    GLSPV_PRIMITIVE_POINTS,
    GLSPV_PRIMITIVE_LINES,
    GLSPV_PRIMITIVE_LINES_ADJACENCY,
    GLSPV_PRIMITIVE_LINE_STRIP,
    GLSPV_PRIMITIVE_TRIANGLES,
    GLSPV_PRIMITIVE_TRIANGLES_ADJACENCY,
    GLSPV_PRIMITIVE_TRIANGLE_STRIP,
    GLSPV_PRIMITIVE_QUADS,
    GLSPV_PRIMITIVE_ISOLINES,
    GLSPV_PRIMITIVE_COUNT,
};

// The valueless layout qualifiers, pragmas and attributes that apply to a whole stage.
enum glspv_mode {
    GLSPV_MODE_EQUAL_SPACING,
    GLSPV_MODE_FRACTIONAL_EVEN_SPACING,
    GLSPV_MODE_FRACTIONAL_ODD_SPACING,
    GLSPV_MODE_CW,
    GLSPV_MODE_CCW,
    GLSPV_MODE_POINT_MODE,
    GLSPV_MODE_XFB,
    GLSPV_MODE_MULTIPLE_STREAMS,
    GLSPV_MODE_ORIGIN_UPPER_LEFT, // as declared; always emitted for a Vulkan target
    GLSPV_MODE_PIXEL_CENTER_INTEGER,
    GLSPV_MODE_EARLY_FRAGMENT_TESTS,
    GLSPV_MODE_EARLY_AND_LATE_FRAGMENT_TESTS,
    GLSPV_MODE_POST_DEPTH_COVERAGE,
    GLSPV_MODE_DEPTH_GREATER,
    GLSPV_MODE_DEPTH_LESS,
    GLSPV_MODE_DEPTH_UNCHANGED,
    GLSPV_MODE_STENCIL_UNCHANGED_FRONT,
    GLSPV_MODE_STENCIL_GREATER_FRONT,
    GLSPV_MODE_STENCIL_LESS_FRONT,
    GLSPV_MODE_STENCIL_UNCHANGED_BACK,
    GLSPV_MODE_STENCIL_GREATER_BACK,
    GLSPV_MODE_STENCIL_LESS_BACK,
    GLSPV_MODE_PIXEL_INTERLOCK_ORDERED,
    GLSPV_MODE_PIXEL_INTERLOCK_UNORDERED,
    GLSPV_MODE_SAMPLE_INTERLOCK_ORDERED,
    GLSPV_MODE_SAMPLE_INTERLOCK_UNORDERED,
    GLSPV_MODE_SHADING_RATE_INTERLOCK_ORDERED,
    GLSPV_MODE_SHADING_RATE_INTERLOCK_UNORDERED,
    GLSPV_MODE_OVERRIDE_COVERAGE,
    GLSPV_MODE_DERIVATIVE_QUADS,
    GLSPV_MODE_DERIVATIVE_LINEAR,
    GLSPV_MODE_SUBGROUP_UNIFORM_CONTROL_FLOW,
    GLSPV_MODE_PRIMITIVE_CULLING,
    GLSPV_MODE_NON_COHERENT_COLOR_READ,
    GLSPV_MODE_NON_COHERENT_DEPTH_READ,
    GLSPV_MODE_NON_COHERENT_STENCIL_READ,
    GLSPV_MODE_NON_COHERENT_TILE_READ,
    GLSPV_MODE_MAXIMAL_RECONVERGENCE,
    GLSPV_MODE_QUAD_DERIVATIVES,
    GLSPV_MODE_FULL_QUADS,
    GLSPV_MODE_64BIT_INDEXING,      // #pragma shader_64bit_indexing
    GLSPV_MODE_PROMOTE_INDICES,     // #pragma promote_uint32_indices
    GLSPV_MODE_VULKAN_MEMORY_MODEL, // #pragma use_vulkan_memory_model
    GLSPV_MODE_STORAGE_BUFFER,      // #pragma use_storage_buffer
    GLSPV_MODE_VARIABLE_POINTERS,   // #pragma use_variable_pointers
    GLSPV_MODE_COUNT,
};

struct glspv_unit {
    struct glspv_context *ctx;
    enum glspv_stage stage;
    int version; // from the #version directive
    enum glspv_profile profile;
    GLSPV_LIST(const char *) extensions; // that the source enables, in alphabetical order

    // Every variable at global scope, used or not, in declaration order, followed by the built-in
    // variables that the source references but does not redeclare.
    GLSPV_LIST(struct glspv_variable *) globals;
    GLSPV_LIST(struct glspv_function *) functions;
    struct glspv_function *entry;
    struct glspv_node *initializers; // a block that runs before the entry point's body
    uint32_t variable_count;

    bool modes[GLSPV_MODE_COUNT];
    enum glspv_primitive input_primitive, output_primitive;
    int32_t vertices, primitives, invocations; // GLSPV_UNSET unless given
    uint32_t view_count;                       // `num_views`, or 0
    bool has_wider_output; // the next stage reads fewer components of some vector output
    uint32_t local_size[3];
    int32_t local_size_id[3];
    uint32_t tile_rate[3]; // `shading_rate_{x,y,z}QCOM`, which replace the local size; else zeros
    const struct glspv_node *opacity_micromap; // gl_EnableOpacityMicromapEXT, or NULL
    uint32_t blend_equations; // a bit for each `blend_support_`, in the order of ESSL 3.20, 4.4.2.4

    bool reads_writeonly_buffer; // by passing or updating it, which glslc accepts
    bool yuv_output;
    bool uses_handles; // some sampler or image is a value, under GL_ARB_bindless_texture
    GLSPV_LIST(struct glspv_subroutine_function *) subroutines;
    GLSPV_LIST(struct glspv_subroutine_uniform *) subroutine_uniforms;

    const struct glspv_intrinsic *intrinsic_modes, *intrinsic_capabilities;
    GLSPV_LIST(const char *) intrinsic_extensions;
};

// Creates an empty unit for `stage`, with an empty initializer block.
struct glspv_unit *glspv_create_unit(struct glspv_context *ctx, enum glspv_stage stage);
bool glspv_is_extension_enabled_in_unit(const struct glspv_unit *unit, const char *extension);

// Returns whether `unit` keeps functions that are unreachable from the entry point.
static inline bool glspv_keeps_unreachable_functions(const struct glspv_unit *unit)
{
    return unit->ctx->options.no_link || unit->ctx->options.keep_uncalled;
}

// Creates a variable without adding it to any list.
struct glspv_variable *glspv_create_variable(struct glspv_unit *unit, const char *name,
                                             const struct glspv_type *type,
                                             enum glspv_storage storage);

// Adds a function with no body and `parameter_count` parameter slots to `unit`.
struct glspv_function *glspv_create_function(struct glspv_unit *unit, const char *name,
                                             const struct glspv_type *result,
                                             uint32_t parameter_count);

// Creates a node with `count` children, all NULL.
static inline struct glspv_node *glspv_create_node(struct glspv_context *ctx,
                                                   enum glspv_node_kind kind,
                                                   const struct glspv_type *type, uint32_t count)
{
    struct glspv_node *node =
        (struct glspv_node *)glspv_alloc(ctx, sizeof *node + count * sizeof(struct glspv_node *));
    node->kind = kind;
    node->type = type;
    node->child_count = count;
    node->children = (struct glspv_node **)(node + 1);
    return node;
}

// Returns whether an input or output has an outer array dimension for the vertices of a primitive
// or patch, or a mesh's vertices or primitives. That dimension consumes no locations.
bool glspv_is_arrayed_io(enum glspv_stage stage, const struct glspv_qualifiers *qualifiers);

// Returns whether `node` is a member access, a subscript or a swizzle.
static inline bool glspv_is_access_expression(const struct glspv_node *node)
{
    return node->kind == GLSPV_NODE_MEMBER || node->kind == GLSPV_NODE_INDEX ||
           node->kind == GLSPV_NODE_SWIZZLE;
}

// Returns whether `node` is a block, a branch, a loop, a jump or a declaration.
bool glspv_is_statement(const struct glspv_node *node);

// Returns the base variable of the access expression `node`, or NULL if the base is an r-value.
struct glspv_variable *glspv_get_root_variable(const struct glspv_node *node);

// Whether `node` assigns to its operand `index`: the target of an assignment, or an `out` or
// `inout` argument. Atomic functions and stores to buffers and images are side effects instead.
bool glspv_writes_operand(const struct glspv_node *node, uint32_t index);

// Whether `op` neither has a side effect nor writes an operand, apart from a sparse texel.
bool glspv_is_pure_operation(enum glspv_op op);

// Whether evaluating the expression `node` may do more than compute its value. Any call of a
// user-defined function counts.
bool glspv_has_side_effects(const struct glspv_node *node);

// Convert between `value` and its `bits` in the format `scalar`, rounding to nearest even.
uint64_t glspv_encode_float(enum glspv_scalar scalar, double value);
double glspv_decode_float(enum glspv_scalar scalar, uint64_t bits);

#ifdef __cplusplus
}
#endif

#endif
