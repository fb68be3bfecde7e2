// The intermediate representation: SPIR-V instructions in memory, with structured control flow.
//
// A function's body is one sequence of instructions. Markers delimit its constructs and their
// blocks, and become labels and branches when the module is finished (blocks.c):
//
//     IF then... ELSE else... END_IF
//     LOOP header... LOOP_TEST body... CONTINUING step... END_LOOP
//     SWITCH CASE statements... CASE statements... END_SWITCH
//
// Values are scoped lexically. One that is defined between two markers is visible up to the second,
// except that those of a loop's header are visible in the whole loop. A value leaves its scope
// through an OpPhi, which follows a marker. In place of a parent block, each operand of a phi names
// the marker or jump that ends that block. A body contains no unreachable instruction.
#ifndef GLSPV_BUILDER_IR_H
#define GLSPV_BUILDER_IR_H

#include "builder/spirv.h"
#include "support/map.h"

#include <assert.h>

typedef uint32_t glspv_id; // 0 is none

// Opcodes that SPIR-V lacks, with their operands.
enum glspv_ir_op : uint16_t {
    GLSPV_IR_IF = 0xff00, // condition, selection control
    GLSPV_IR_LOOP,        // loop control and its parameters
    GLSPV_IR_SWITCH,      // selector, selection control
    GLSPV_IR_ELSE,
    GLSPV_IR_LOOP_TEST, // the condition for entering the body, if there is one
    GLSPV_IR_CONTINUING,
    GLSPV_IR_CASE, // a literal that is 1 for `default`, then the constants of the labels
    GLSPV_IR_END_IF,
    GLSPV_IR_END_LOOP, // the condition for repeating, if there is one
    GLSPV_IR_END_SWITCH,
    GLSPV_IR_BREAK,
    GLSPV_IR_CONTINUE,
    GLSPV_IR_COHERENT_READ, // the enclosing loops may wait for another invocation; never written
    GLSPV_IR_RAW,           // a literal opcode and its operands, which nothing interprets
};

// The transformations that an instruction allows.
enum glspv_ir_behavior : uint8_t {
    GLSPV_BEHAVIOR_PURE,    // a function of its operands alone
    GLSPV_BEHAVIOR_ORDERED, // depends on its position, as a load does; removable if unused
    GLSPV_BEHAVIOR_EFFECT,  // may write memory or have another side effect
    GLSPV_BEHAVIOR_CONTROL, // a marker, a jump or a terminator
};

// Decorations that a result carries as bits, so that copies of it have them too.
enum : uint8_t {
    GLSPV_DECORATION_RELAXED_PRECISION = 1 << 0,
    GLSPV_DECORATION_NONUNIFORM = 1 << 1,
    GLSPV_DECORATION_NO_CONTRACTION = 1 << 2,
    GLSPV_DECORATION_ALIASED_POINTER = 1 << 3,
    GLSPV_DECORATION_RESTRICT_POINTER = 1 << 4,
};

// The SPIR-V decoration of each of those bits.
static constexpr uint32_t glspv_bit_decorations[] = {
    SpvDecorationRelaxedPrecision, SpvDecorationNonUniform, SpvDecorationNoContraction,
    SpvDecorationAliasedPointer, SpvDecorationRestrictPointer};

// The contents of a type, excluding the pointees of its pointers.
enum : uint8_t {
    GLSPV_ID_CONTAINS_INT8 = 1 << 0,
    GLSPV_ID_CONTAINS_INT16 = 1 << 1,
    GLSPV_ID_CONTAINS_FLOAT16 = 1 << 2,
    GLSPV_ID_CONTAINS_BOOL = 1 << 3,
    GLSPV_ID_CONTAINS_POINTER = 1 << 4,
    GLSPV_ID_CONTAINS_OPAQUE = 1 << 5,
    GLSPV_ID_CONTAINS_ARRAY = 1 << 6,
    GLSPV_ID_CONTAINS_LONG_ARRAY = 1 << 7, // too long to copy element by element, or specializable
};

// The jumps that target a loop or a switch.
enum : uint8_t {
    GLSPV_JUMPS_BREAK = 1 << 0,
    GLSPV_JUMPS_NESTED_BREAK = 1 << 1, // from within an inner construct
    GLSPV_JUMPS_CONTINUE = 1 << 2,
};

enum { GLSPV_INLINE_MASK_BITS = 16 };

// 32 bytes, and 4 more for each operand. Operands are allocated in pairs, and at least one pair, so
// that loops can take two at a time. The padding is 0, or was an operand.
struct glspv_instruction {
    uint16_t op;
    uint16_t operand_count;
    uint16_t literal_mask; // of the first operands; the bits of the others follow `operands`
    union {
        uint8_t decorations; // of a value
        uint8_t contents;    // of a type
        uint8_t jumps;       // of GLSPV_IR_LOOP and GLSPV_IR_SWITCH
    };
    uint8_t behavior : 2;
    bool has_result : 1;
    bool is_local : 1;     // it belongs to a function
    bool is_live : 1;      // set by glspv_finish_functions()
    bool is_annotated : 1; // it has decorations other than `decorations`
    bool is_coherent : 1;  // a load or store of memory that other invocations may access
    bool is_edge : 1;      // a control instruction that execution can reach
    glspv_id id;
    union {
        glspv_id type;
        uint32_t next_marker; // the index in the body of the construct's next marker
    };
    glspv_id replacement; // the value that its remaining uses must be given, or 0
    union {
        uint32_t array_stride;   // of an array type
        uint32_t function_index; // of OpFunction
        uint32_t scratch;        // of a local instruction or a variable, for the current pass
    };
    const struct glspv_loc *loc;
    uint32_t operands[];
};

typedef GLSPV_LIST(struct glspv_instruction *) glspv_instruction_list;

// An entry of the conditional stack: an `if`, a loop or a `switch` that has not been closed.
struct glspv_conditional {
    struct glspv_instruction *opener;      // null if the construct is unreachable
    struct glspv_instruction *last_marker; // whose `next_marker` is not known yet
    uint32_t start;                        // the index of `opener` in the body
    uint32_t break_depth, loop_depth;      // of the targets of `break` and `continue`; 0 for none
    bool has_else_or_default;
    bool reaches_merge, reaches_continuing;
};

struct glspv_spirv_function {
    struct glspv_instruction *definition; // OpFunction
    glspv_instruction_list parameters, variables;
    glspv_instruction_list body; // empty if another module defines the function
    GLSPV_LIST(struct glspv_spirv_function *) callees; // one for each call that was emitted
    uint32_t return_count;
    uint32_t max_depth; // of nested constructs
    bool is_root;       // it is used other than by a call
    bool ends_invocation;
    bool has_loop_or_switch;
    bool has_phis;
    bool has_converting_loads; // see glspv_expand_converting_loads()
};

static inline bool glspv_is_literal(const struct glspv_instruction *instruction, uint32_t index)
{
    if (index < GLSPV_INLINE_MASK_BITS)
        return instruction->literal_mask >> index & 1;
    return instruction->operands[instruction->operand_count + index / 32] >> index % 32 & 1;
}

static inline bool glspv_is_marker(const struct glspv_instruction *instruction)
{
    return instruction->op >= GLSPV_IR_IF && instruction->op <= GLSPV_IR_END_SWITCH;
}

static inline bool glspv_opens_construct(const struct glspv_instruction *instruction)
{
    return instruction->op >= GLSPV_IR_IF && instruction->op <= GLSPV_IR_SWITCH;
}

static inline bool glspv_closes_construct(const struct glspv_instruction *instruction)
{
    return instruction->op >= GLSPV_IR_END_IF && instruction->op <= GLSPV_IR_END_SWITCH;
}

static inline bool glspv_is_return(const struct glspv_instruction *instruction)
{
    return instruction->op == SpvOpReturn || instruction->op == SpvOpReturnValue;
}

#endif
