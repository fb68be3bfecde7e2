// Builds a SPIR-V module. It knows SPIR-V and no GLSL.
//
// Instructions stay in memory (ir.h) until the module is written. The builder folds operations on
// constants, and leaves out what nothing uses; any other improvement is the optimizer's. The ids
// here are not those of the written module, which are dense.
#ifndef GLSPV_BUILDER_BUILDER_H
#define GLSPV_BUILDER_BUILDER_H

#include "builder/ir.h"

// An operand on its way into an instruction: an id, or a word made by GLSPV_LITERAL().
typedef uint64_t glspv_operand;

#define GLSPV_LITERAL(word) ((glspv_operand)1 << 32 | (uint32_t)(word))

struct glspv_operands {
    glspv_operand *items;
    uint32_t count, capacity;
};

// A list that lives until the end of the enclosing C block.
#define GLSPV_OPS(...)                                                                             \
    ((struct glspv_operands){(glspv_operand[]){__VA_ARGS__},                                       \
                             GLSPV_COUNT(((glspv_operand[]){__VA_ARGS__})), 0})
#define GLSPV_NO_OPS ((struct glspv_operands){})

// The sections that are written as they are added to, in the module's order.
enum glspv_section : uint8_t {
    GLSPV_SECTION_IMPORTS,
    GLSPV_SECTION_MEMORY_MODEL,
    GLSPV_SECTION_ENTRY_POINTS,
    GLSPV_SECTION_MODES,
    GLSPV_SECTION_STRINGS,
    GLSPV_SECTION_SOURCE,
    GLSPV_SECTION_DECORATIONS,
    GLSPV_SECTION_GLOBALS,
    GLSPV_SECTION_COUNT,
};

// The settings that apply to the instructions being emitted.
struct glspv_emit_state {
    const struct glspv_loc *loc;
    glspv_id scope;         // for debug info
    bool relaxed_precision; // numeric results get RelaxedPrecision
    bool specializing;      // operations on specialization constants become OpSpecConstantOp
    bool requires_constant; // and their composites become OpSpecConstantComposite
};

struct glspv_requirement {
    uint32_t capability;
    const char *extension;       // null in the list of capabilities
    const struct glspv_loc *loc; // of the first use
};

// An OpName or an OpMemberName.
struct glspv_name {
    const char *text;
    uint32_t length;
    glspv_id target;
    int member;
};

// The function whose body is being emitted or rewritten.
struct glspv_open_function {
    struct glspv_spirv_function *function;
    glspv_instruction_list body;
    GLSPV_LIST(struct glspv_conditional) conditionals; // the conditional stack
    bool is_reachable;
    glspv_id block_start;             // ids from here on are certain to stay in the current block
    struct glspv_emit_state position; // that debug info last recorded in this block
};

// Emits the debug instructions for the builder's current source location and scope.
typedef void glspv_position_emitter(void *user_data, bool is_new_scope);

struct glspv_builder {
    struct glspv_context *ctx;
    uint32_t version;
    struct glspv_emit_state state;
    struct glspv_open_function current;
    glspv_position_emitter *emit_position; // null without debug info
    void *position_user_data;
    bool merges_blocks; // blocks.c uses as few blocks as possible, rather than glslang's

    glspv_instruction_list instructions; // by id
    glspv_instruction_list sections[GLSPV_SECTION_COUNT];
    GLSPV_LIST(struct glspv_spirv_function *) functions;
    GLSPV_LIST(struct glspv_requirement) capabilities, extensions;
    GLSPV_LIST(struct glspv_name) names;
    GLSPV_LIST(glspv_id) roots, precise_roots;
    struct glspv_map local_annotations; // by target id
    uint32_t expanded_constituent_count;

    GLSPV_LIST(struct glspv_suspended_function) suspended;
    struct glspv_open_function spare; // buffers to reuse

    glspv_id *intern_table;
    uint32_t intern_count, intern_capacity;

    // These are too common to look up. The first index is the signedness.
    glspv_id word_types[2], small_integers[2][8], void_type, bool_type, glsl_std;
};

static inline struct glspv_instruction *glspv_get_instruction(const struct glspv_builder *builder,
                                                              glspv_operand id)
{
    assert(id < builder->instructions.count);
    return builder->instructions.items[(glspv_id)id];
}

static inline uint32_t glspv_get_opcode(const struct glspv_builder *builder, glspv_operand id)
{
    return glspv_get_instruction(builder, id)->op;
}

static inline glspv_id glspv_get_type_id(const struct glspv_builder *builder, glspv_operand value)
{
    return glspv_get_instruction(builder, value)->type;
}

// Returns an operand of the instruction `id`, as an id or a literal word.
static inline uint32_t glspv_get_operand(const struct glspv_builder *builder, glspv_id id,
                                         uint32_t index)
{
    assert(index < glspv_get_instruction(builder, id)->operand_count);
    return glspv_get_instruction(builder, id)->operands[index];
}

// module.c: what lies outside functions.

struct glspv_builder *glspv_create_builder(struct glspv_context *ctx, uint32_t version);

// Fails if `count` exceeds `limit`, one of SPIR-V's universal limits (2.17) on `subject`.
void glspv_check_spirv_limit(const struct glspv_builder *builder, uint32_t count, uint32_t limit,
                             const char *subject);

void glspv_grow_operands(struct glspv_builder *builder, struct glspv_operands *list);

static inline void glspv_push_operand(struct glspv_builder *builder, struct glspv_operands *list,
                                      glspv_operand operand)
{
    if (list->count >= list->capacity)
        glspv_grow_operands(builder, list);
    list->items[list->count++] = operand;
}

static inline void glspv_push_operands(struct glspv_builder *builder, struct glspv_operands *list,
                                       struct glspv_operands more)
{
    for (uint32_t i = 0; i < more.count; i++)
        glspv_push_operand(builder, list, more.items[i]);
}

void glspv_push_string(struct glspv_builder *builder, struct glspv_operands *list, const char *text,
                       size_t length);

// Pushes the operands of `instruction` from the index `first` on.
void glspv_push_instruction_operands(struct glspv_builder *builder, struct glspv_operands *list,
                                     const struct glspv_instruction *instruction, uint32_t first);

void glspv_require_capability(struct glspv_builder *builder, uint32_t capability); // ignores 0
void glspv_require_spirv_extension(struct glspv_builder *builder, const char *name);
bool glspv_has_capability(const struct glspv_builder *builder, uint32_t capability);

// Adds an instruction without a result, which keeps its operands alive.
void glspv_add_to_section(struct glspv_builder *builder, enum glspv_section section, uint32_t op,
                          struct glspv_operands operands);

// A type, constant or global: the same id for the same words, or a distinct one.
glspv_id glspv_intern_global(struct glspv_builder *builder, uint32_t op, glspv_id type,
                             struct glspv_operands operands);
glspv_id glspv_add_spirv_global(struct glspv_builder *builder, uint32_t op, glspv_id type,
                                struct glspv_operands operands);

glspv_id glspv_intern_import(struct glspv_builder *builder, const char *set);
glspv_id glspv_intern_string(struct glspv_builder *builder, const char *text, size_t length);

// Writes `id` even if nothing uses it. A function needs this or `is_root` unless it is called.
void glspv_keep_alive(struct glspv_builder *builder, glspv_id id);

// These are written only if `target` is. A `member` of GLSPV_NO_MEMBER annotates `target` itself.
// `name` must live until the module is written.
enum { GLSPV_NO_MEMBER = -1 };
void glspv_add_name(struct glspv_builder *builder, glspv_id target, int member, const char *name);
void glspv_add_decoration(struct glspv_builder *builder, glspv_id target, int member,
                          uint32_t decoration);
void glspv_add_literal_decoration(struct glspv_builder *builder, glspv_id target, int member,
                                  uint32_t decoration, uint32_t literal);
void glspv_add_annotation(struct glspv_builder *builder, uint32_t op,
                          struct glspv_operands operands);

// types.c

glspv_id glspv_intern_void_type(struct glspv_builder *builder);
glspv_id glspv_intern_bool_type(struct glspv_builder *builder);
glspv_id glspv_intern_int_type(struct glspv_builder *builder, uint32_t width, bool is_signed);
glspv_id glspv_intern_float_type(struct glspv_builder *builder, uint32_t width);
glspv_id glspv_intern_pointer_type(struct glspv_builder *builder, uint32_t storage,
                                   glspv_id pointee);

// Returns `scalar` for a `component_count` of 1.
glspv_id glspv_intern_vector_type(struct glspv_builder *builder, glspv_id scalar,
                                  uint32_t component_count);

// A `length` of 0 makes a runtime array, and a `stride` of 0 omits ArrayStride.
glspv_id glspv_intern_array_type(struct glspv_builder *builder, glspv_id element, glspv_id length,
                                 uint32_t stride);

// A pointer to physical storage, declared forward so that its pointee may contain it.
glspv_id glspv_declare_forward_pointer(struct glspv_builder *builder);
void glspv_define_forward_pointer(struct glspv_builder *builder, glspv_id pointer,
                                  glspv_id pointee);

static inline glspv_id glspv_get_pointee_type(const struct glspv_builder *builder,
                                              glspv_id pointer_type)
{
    assert(glspv_get_opcode(builder, pointer_type) == SpvOpTypePointer);
    return glspv_get_operand(builder, pointer_type, 1);
}

static inline uint32_t glspv_get_pointer_storage(const struct glspv_builder *builder,
                                                 glspv_id pointer)
{
    return glspv_get_operand(builder, glspv_get_type_id(builder, pointer), 0);
}

static inline uint8_t glspv_get_contents(const struct glspv_builder *builder, glspv_id type)
{
    return glspv_get_instruction(builder, type)->contents;
}

// The members, elements, columns or components of a composite are its constituents.
static inline glspv_id glspv_get_constituent_type(const struct glspv_builder *builder,
                                                  glspv_id type, uint32_t index)
{
    return glspv_get_operand(builder, type,
                             glspv_get_opcode(builder, type) == SpvOpTypeStruct ? index : 0);
}

// Returns 0 if the count is not a known constant.
uint32_t glspv_get_constituent_count(const struct glspv_builder *builder, glspv_id type);

static inline glspv_id glspv_get_scalar_type_id(const struct glspv_builder *builder, glspv_id type)
{
    while (glspv_get_opcode(builder, type) == SpvOpTypeVector ||
           glspv_get_opcode(builder, type) == SpvOpTypeMatrix)
        type = glspv_get_operand(builder, type, 0);
    return type;
}

static inline bool glspv_is_scalar_or_vector_id(const struct glspv_builder *builder, glspv_id type)
{
    uint32_t op = glspv_get_opcode(builder, type);
    return op >= SpvOpTypeBool && op <= SpvOpTypeVector;
}

static inline bool glspv_is_aggregate_id(const struct glspv_builder *builder, glspv_id type)
{
    uint32_t op = glspv_get_opcode(builder, type);
    return op == SpvOpTypeArray || op == SpvOpTypeStruct;
}

// A cooperative vector, or any other whose length is an id, is accessed as an array is. It doesn't
// count as a vector, so code for vectors never meets more than four components.
static inline bool glspv_is_long_vector_id(const struct glspv_builder *builder, glspv_id type)
{
    return glspv_get_opcode(builder, type) == SpvOpTypeVectorIdEXT;
}

// Returns 1 unless `type` is a vector.
static inline uint32_t glspv_get_vector_size(const struct glspv_builder *builder, glspv_id type)
{
    return glspv_get_opcode(builder, type) == SpvOpTypeVector ? glspv_get_operand(builder, type, 1)
                                                              : 1;
}

// constants.c

// A scalar with these bits, or a vector of them.
glspv_id glspv_intern_constant(struct glspv_builder *builder, glspv_id type, uint64_t bits);
glspv_id glspv_intern_uint(struct glspv_builder *builder, uint32_t value);
glspv_id glspv_intern_int(struct glspv_builder *builder, int32_t value);
glspv_id glspv_intern_bool(struct glspv_builder *builder, bool value);
glspv_id glspv_intern_zero(struct glspv_builder *builder,
                           glspv_id type); // OpUndef if `type` has none
glspv_id glspv_add_spec_constant(struct glspv_builder *builder, glspv_id type, uint64_t bits,
                                 uint32_t spec_id);

// A composite of constants, which is specializable if any of them is.
glspv_id glspv_intern_composite(struct glspv_builder *builder, glspv_id type,
                                struct glspv_operands constituents);

// Returns true for specialization constants too.
static inline bool glspv_is_constant_id(const struct glspv_builder *builder, glspv_operand id)
{
    uint32_t op = glspv_get_opcode(builder, id);
    return op >= SpvOpConstantTrue && op <= SpvOpSpecConstantOp;
}

static inline bool glspv_is_spec_constant_id(const struct glspv_builder *builder, glspv_operand id)
{
    uint32_t op = glspv_get_opcode(builder, id);
    return op >= SpvOpSpecConstantTrue && op <= SpvOpSpecConstantOp;
}

// Returns true and sets `bits` if `id` is a scalar constant that can't be specialized.
static inline bool glspv_get_constant_bits(const struct glspv_builder *builder, glspv_operand id,
                                           uint64_t *bits)
{
    const struct glspv_instruction *constant = glspv_get_instruction(builder, id);
    if (constant->op < SpvOpConstantTrue || constant->op > SpvOpConstant)
        return false;
    if (constant->op != SpvOpConstant)
        *bits = constant->op == SpvOpConstantTrue;
    else
        *bits = constant->operands[0] |
                (constant->operand_count == 2 ? (uint64_t)constant->operands[1] << 32 : 0);
    return true;
}

// instructions.c: instructions in functions. Where the code is unreachable, they are dropped.

// Emits a function of its operands alone, or returns a constant if the operands are constants.
glspv_id glspv_emit_pure(struct glspv_builder *builder, uint32_t op, glspv_id type,
                         struct glspv_operands operands);

// The same without folding, for a result that is decorated NonUniform.
glspv_id glspv_emit_nonuniform(struct glspv_builder *builder, uint32_t op, glspv_id type,
                               struct glspv_operands operands);

// Emits an instruction that depends on its position, as a derivative does.
glspv_id glspv_emit_ordered(struct glspv_builder *builder, uint32_t op, glspv_id type,
                            struct glspv_operands operands);

// Emits an instruction that always runs. A `type` of 0 means that it has no result.
glspv_id glspv_emit_effect(struct glspv_builder *builder, uint32_t op, glspv_id type,
                           struct glspv_operands operands);

// The same for any opcode with any operands, which the builder and the optimizer don't interpret.
glspv_id glspv_emit_raw(struct glspv_builder *builder, uint32_t op, glspv_id type,
                        struct glspv_operands operands);

glspv_id glspv_intern_glsl_std(struct glspv_builder *builder);

// Emits a pure instruction of GLSL.std.450.
glspv_id glspv_emit_glsl_std(struct glspv_builder *builder, uint32_t number, glspv_id type,
                             struct glspv_operands operands);

// Emits OpSelect with a scalar or vector condition, in the form that the module's version accepts.
glspv_id glspv_emit_select(struct glspv_builder *builder, glspv_id condition, glspv_id if_true,
                           glspv_id if_false);

glspv_id glspv_emit_call(struct glspv_builder *builder, struct glspv_spirv_function *callee,
                         struct glspv_operands arguments);

// Adds a variable in Function storage. `initializer` is a constant, or 0.
glspv_id glspv_add_local_variable(struct glspv_builder *builder, glspv_id type,
                                  glspv_id initializer);

// Keeps the enclosing loops even if they have no effect, as they may wait for another invocation.
void glspv_mark_coherent_read(struct glspv_builder *builder);

// Gives NoContraction to the arithmetic that leads to `value`, or to the current block.
void glspv_mark_precise(struct glspv_builder *builder, glspv_id value);

// memory.c: loads and stores. The value's type may differ from the pointee's in its layout, and in
// having bools where the pointee has uints; the access then converts.

enum glspv_memory_kind : uint8_t {
    GLSPV_MEMORY_ORDINARY, // only this invocation accesses it between synchronizing instructions
    GLSPV_MEMORY_CONSTANT, // it doesn't change while the shader runs
    GLSPV_MEMORY_COHERENT,
    GLSPV_MEMORY_VOLATILE,
};

struct glspv_memory_access {
    enum glspv_memory_kind kind;
    struct glspv_operands operands; // SPIR-V's memory operands
};

// `pointee` is the type in memory, which an untyped pointer doesn't state.
glspv_id glspv_emit_spirv_load(struct glspv_builder *builder, glspv_id pointee, glspv_id type,
                               glspv_id pointer, struct glspv_memory_access access);
void glspv_emit_spirv_store(struct glspv_builder *builder, glspv_id pointer, glspv_id value,
                            struct glspv_memory_access access);

// The same for ordinary memory, without a conversion.
glspv_id glspv_read_variable(struct glspv_builder *builder, glspv_id variable);
void glspv_write_variable(struct glspv_builder *builder, glspv_id variable, glspv_id value);

// Counts the constituents that a copy or a comparison handles one by one, and fails past a limit.
void glspv_count_expansion(struct glspv_builder *builder, uint32_t constituent_count);

// Converts `value` to `type`, which differs from its own as described above.
glspv_id glspv_emit_logical_copy(struct glspv_builder *builder, glspv_id value, glspv_id type);

// composites.c

glspv_id glspv_emit_extract(struct glspv_builder *builder, glspv_id composite, uint32_t index);

// The constituents of a vector may be vectors.
glspv_id glspv_emit_construct(struct glspv_builder *builder, glspv_id type,
                              struct glspv_operands constituents);

// Repeats a scalar, and returns a vector unchanged.
glspv_id glspv_emit_splat(struct glspv_builder *builder, glspv_id value, uint32_t component_count);

// Makes a long vector as long as `vector_type`, with `scalar` in each component.
glspv_id glspv_emit_replicate(struct glspv_builder *builder, glspv_id scalar, glspv_id vector_type);

// Selects from the components of `first` followed by `second`. A `count` of 1 yields a scalar.
glspv_id glspv_emit_shuffle(struct glspv_builder *builder, glspv_id first, glspv_id second,
                            const uint8_t *components, uint32_t count);

// functions.c

// Declares a function, which can be called at once. If it is never defined, it is an import.
struct glspv_spirv_function *glspv_declare_spirv_function(struct glspv_builder *builder,
                                                          glspv_id result,
                                                          struct glspv_operands parameter_types);

static inline glspv_id glspv_get_spirv_function_id(const struct glspv_spirv_function *function)
{
    return function->definition->id;
}

static inline glspv_id glspv_get_parameter_id(const struct glspv_spirv_function *function,
                                              uint32_t index)
{
    assert(index < function->parameters.count);
    return function->parameters.items[index]->id;
}

static inline void glspv_set_function_control(struct glspv_spirv_function *function, uint32_t mask)
{
    function->definition->operands[0] = mask;
}

// One definition may interrupt another. If the end is reachable, the function returns zero.
void glspv_begin_spirv_function(struct glspv_builder *builder,
                                struct glspv_spirv_function *function);
void glspv_end_spirv_function(struct glspv_builder *builder);

// flow.c: structured control flow.

static inline bool glspv_is_reachable(const struct glspv_builder *builder)
{
    assert(builder->current.function);
    return builder->current.is_reachable;
}

static inline bool glspv_is_in_loop(const struct glspv_builder *builder)
{
    return builder->current.conditionals.count &&
           GLSPV_LAST(builder->current.conditionals).loop_depth;
}

// Returns false if a block may begin between `id` and this point, now or after inlining.
static inline bool glspv_is_in_current_block(const struct glspv_builder *builder, glspv_id id)
{
    return id >= builder->current.block_start;
}

// Ends the block with a return, a kill or another terminator.
void glspv_emit_terminator(struct glspv_builder *builder, uint32_t op,
                           struct glspv_operands operands);

void glspv_begin_if(struct glspv_builder *builder, glspv_id condition, uint32_t control);
void glspv_begin_else(struct glspv_builder *builder);
void glspv_end_if(struct glspv_builder *builder);

// Ends an `if`, and returns the value of the branch that ran.
glspv_id glspv_end_if_with_value(struct glspv_builder *builder, glspv_id then_value,
                                 glspv_id else_value);

// All four are required, in this order. A `condition` of 0 is true.
void glspv_begin_loop(struct glspv_builder *builder, struct glspv_operands control);
void glspv_begin_loop_body(struct glspv_builder *builder, glspv_id condition);
void glspv_begin_continuing(struct glspv_builder *builder);
void glspv_end_loop(struct glspv_builder *builder, glspv_id condition);

void glspv_begin_switch(struct glspv_builder *builder, glspv_id selector, uint32_t control);
void glspv_begin_case(struct glspv_builder *builder, bool is_default, struct glspv_operands labels);
void glspv_end_switch(struct glspv_builder *builder);

void glspv_emit_break(struct glspv_builder *builder);
void glspv_emit_continue(struct glspv_builder *builder);

// control_flow_helpers.c

// Code that runs only if `condition` is true or 0. The end returns `value` if the code ran and zero
// if not, or 0 for a `value` of 0.
void glspv_begin_guard(struct glspv_builder *builder, glspv_id condition);
glspv_id glspv_end_guard(struct glspv_builder *builder, glspv_id condition, glspv_id value);

// `for (uint index = 0; index < count; index++)`
struct glspv_counted_loop {
    glspv_id variable, index, stride;
};
struct glspv_counted_loop glspv_begin_counted_loop(struct glspv_builder *builder, glspv_id count);

// `for (uint index = start; index < end; index += stride)`
struct glspv_counted_loop glspv_begin_strided_loop(struct glspv_builder *builder, glspv_id start,
                                                   glspv_id end, glspv_id stride);

void glspv_end_counted_loop(struct glspv_builder *builder, struct glspv_counted_loop loop);

// legalize_constants.c

// Returns the index of an instruction's ray flags among its operands, or 0 if it has none.
uint32_t glspv_get_ray_flags_index(uint32_t op);

// Finishing a module, in this order. The optimizer runs between the first two.

void glspv_propagate_precise(struct glspv_builder *builder);

// Lowers the functions to blocks, finds the live instructions, and requires the capabilities of
// their numeric types.
void glspv_finish_functions(struct glspv_builder *builder);

// Encodes the live instructions, and those added since that refer only to them.
uint32_t *glspv_write_module(struct glspv_builder *builder, size_t *word_count);

#endif
