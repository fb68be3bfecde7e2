// A random compute shader, as a tree that can be printed and evaluated.
//
// A value is its scalars in order, as 32-bit words. Floats only ever hold small integers, so that
// their arithmetic is exact in any order, and they are kept as those integers.
#ifndef GLSPV_TESTS_PROPERTY_PROGRAM_H
#define GLSPV_TESTS_PROPERTY_PROGRAM_H

#include <stdint.h>
#include <stdio.h>

#define COUNT_OF(array) ((unsigned)(sizeof(array) / sizeof *(array)))

enum {
    MAX_ELEMENTS = 4, // of a type, and operands of an expression
    MAX_SCALARS = 24, // in a value
    MEMORY_WORDS = 8192,
    BLOCK_COUNT = 3,
    CONSTANT_COUNT = 3,
    MAX_STRUCTS = 4,
    MAX_FUNCTIONS = 5,
    MAX_ALIASES = 6,
    MAX_INVOCATIONS = 4,  // one subgroup contains them all, whatever the device's subgroup size
    MAX_COLLECTIVES = 16, // EXPRESSION_COLLECTIVE nodes in a program
    MAX_UNIFORM_ITERATIONS = 3, // how often each of them can execute
    LOOKUP_TABLE_SIZE = 256,
};

// Block i has binding i. The aliases and the descriptor array refer to the buffers of blocks 1
// and 2.
enum binding {
    BINDING_RESULT = BLOCK_COUNT,
    BINDING_EXCHANGE,
    BINDING_ALIAS,
    BINDING_READONLY_ALIAS = BINDING_ALIAS + 2,
    BINDING_ARRAY = BINDING_READONLY_ALIAS + 2,
};

// Each seed enables a random subset (swarm testing).
enum feature {
    FEATURE_UNROLL,
    FEATURE_DEPENDENT_TRIP_COUNTS,
    FEATURE_SINGLE_WRITES,
    FEATURE_NARROW_INDICES,
    FEATURE_WIDE_INDICES,
    FEATURE_EXPLICIT_ARITHMETIC,
    FEATURE_ALIASED_BUFFERS,
    FEATURE_READONLY_ALIASES,
    FEATURE_READONLY_BUFFER,
    FEATURE_DESCRIPTOR_ARRAYS,
    FEATURE_BUFFER_REFERENCES,
    FEATURE_CALLBACKS,
    FEATURE_LOOP_CALLS,
    FEATURE_NESTED_JUMPS,
    FEATURE_EARLY_RETURNS,
    FEATURE_CONSTANT_SELECTORS,
    FEATURE_AGGREGATE_COPIES,
    FEATURE_CONST_PARAMETERS,
    FEATURE_FUNCTION_GLOBALS,
    FEATURE_BARRIERS,
    FEATURE_SUBGROUPS,
    FEATURE_COUNT,
};

extern const char *const feature_names[FEATURE_COUNT];

enum scalar { INT, UINT, BOOL, FLOAT, SCALAR_COUNT };
enum shape { SCALAR = 1, VECTOR = 2, MATRIX = 4, ARRAY = 8, STRUCT = 16 };

// Equal types are the same object.
struct type {
    enum shape shape;
    enum scalar scalar; // of a scalar, vector or matrix
    const char *name;
    unsigned size; // in scalars
    unsigned element_count;
    const struct type *elements[MAX_ELEMENTS]; // components, columns, elements or members
};

struct variable {
    const char *name;
    const struct type *type;
    const char *aliases[MAX_ALIASES]; // if there are any, each access uses one instead of `name`
    unsigned alias_count;
    const char *readonly_alias;
    unsigned address; // there is no recursion, so every variable has a fixed address
    bool global, writable;
    unsigned write_lock_count; // while not 0, new expressions must not write the variable
    struct variable *outer;
};

// An operator or a built-in function that works on each component.
struct operation {
    const char *pattern;  // for printf, with a %s for each operand
    const char *compound; // the token that also assigns, or NULL
    unsigned scalars;     // of the operands: a set of 1 << scalar
    unsigned shapes;
    enum { UNARY, BINARY, BINARY_OR_SCALAR, COMPARISON } form;
    uint32_t (*apply)(uint32_t a, uint32_t b);
};

extern const struct operation operations[];
extern const unsigned operation_count;

// Operations through 8-, 16- and 64-bit types, with 32-bit operands and results.
extern const struct operation explicit_type_operations[];
extern const unsigned explicit_type_operation_count;

// Returns element `index` of the shader's `lookup_table`.
uint32_t get_lookup_value(uint32_t index);

enum expression_kind {
    EXPRESSION_LITERAL,
    EXPRESSION_VARIABLE,
    EXPRESSION_ELEMENT, // a member, or an element at an index
    EXPRESSION_SWIZZLE,
    EXPRESSION_CONSTRUCT,
    EXPRESSION_OPERATION,
    EXPRESSION_PRODUCT, // of linear algebra
    EXPRESSION_EQUAL,
    EXPRESSION_LOGICAL,
    EXPRESSION_CONDITIONAL,
    EXPRESSION_SEQUENCE,
    EXPRESSION_ASSIGN,
    EXPRESSION_INCREMENT,
    EXPRESSION_CALL,
    EXPRESSION_COLLECTIVE, // combines the values of its operand in several invocations
    EXPRESSION_KIND_COUNT,
};

struct expression {
    enum expression_kind kind;
    const struct type *type;
    const char *text;
    const struct expression *operands[MAX_ELEMENTS];
    struct variable *variable;         // also set for an element of a variable
    const struct operation *operation; // also set for a compound assignment
    const struct function *callee;
    // A literal's value; an increment's amount; a product's inner size; for EQUAL, the result for
    // equal operands; for LOGICAL, the left operand that decides the result; for COLLECTIVE, its
    // index.
    uint32_t number;
    bool postfix;
    uint8_t components[MAX_ELEMENTS];
    uint8_t source_masks[MAX_INVOCATIONS]; // for each invocation, those that a collective reads
};

enum statement_kind {
    STATEMENT_DECLARE,
    STATEMENT_EXPRESSION,
    STATEMENT_TRACE,   // mixes a uint into the trace, a hash of the values that the shader computed
    STATEMENT_BARRIER, // `qualifier` has its text
    STATEMENT_IF,
    STATEMENT_FOR,
    STATEMENT_WHILE,
    STATEMENT_DO,
    STATEMENT_SWITCH,
    STATEMENT_CASE, // without an expression, the default
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,
};

struct statement {
    enum statement_kind kind;
    const struct expression *expression;   // an initializer, condition, selector, label or result
    const struct expression *start, *step; // of a loop
    struct variable *variable;             // the declared variable, or a loop's counter
    const char *qualifier; // of a declaration, or a loop's attribute, with a trailing space
    struct statement *body, *else_body, *next;
    bool required; // without it, the program could read an undefined value or have a data race
    bool removed;  // by the reducer
};

enum direction { IN, OUT, INOUT, DIRECTION_COUNT };

struct function {
    const char *name;
    const struct type *result; // NULL for void
    unsigned parameter_count;
    struct variable *parameters[MAX_ELEMENTS];
    enum direction directions[MAX_ELEMENTS];
    struct statement *body;
    unsigned cost; // expressions in the body, with those of its callees
};

enum packing { PACKING_STD140, PACKING_STD430, PACKING_SCALAR, PACKING_COUNT };

// A uniform or readonly block at binding 0, and storage blocks after it. Member i is a variable of
// its own.
struct block {
    enum packing packing;
    bool row_major;
    const struct type *type;
    unsigned address;
};

struct program {
    struct allocation *allocations;
    uint32_t features; // a set of 1 << feature
    unsigned invocation_count;
    struct variable *invocation_index;
    const struct type *exchange_type; // of the per-invocation elements at BINDING_EXCHANGE
    const struct type *structs[MAX_STRUCTS];
    unsigned struct_count;
    struct block blocks[BLOCK_COUNT];
    const struct variable *constants[CONSTANT_COUNT]; // specialization constants, by id
    struct statement *globals;
    struct function functions[MAX_FUNCTIONS]; // the last is what main() runs
    unsigned function_count;
    uint32_t memory[MEMORY_WORDS]; // the blocks' and the constants' values before the run
};

static inline bool has_feature(const struct program *program, enum feature feature)
{
    return program->features >> feature & 1;
}

struct generator_options {
    uint32_t disabled_features; // a set of 1 << feature
    unsigned size;              // a factor for the number of expressions, from 1 to 4
};

// The result depends only on the arguments, and evaluate_program() always accepts it.
struct program *generate_program(uint64_t seed, const struct generator_options *options);
void free_program(struct program *program);
// Callbacks are printed only if `with_callbacks`, since few devices can execute them.
void print_program(const struct program *program, bool with_callbacks, FILE *out);

struct evaluation {
    uint32_t traces[MAX_INVOCATIONS];
    unsigned statement_count; // executed by the last invocation
    uint32_t memory[MEMORY_WORDS];
};

// Returns false if the program runs too long, or if a float grows too large to stay exact.
bool evaluate_program(const struct program *program, struct evaluation *evaluation);

struct slot {
    enum scalar scalar;
    unsigned offset; // in bytes
};

// Writes the buffer offset of each scalar of `block` to `slots`.
void compute_block_layout(const struct block *block, struct slot *slots);

#endif
