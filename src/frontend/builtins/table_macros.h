// Macros for the tables of built-in functions and variables.
#ifndef GLSPV_FRONTEND_BUILTINS_TABLE_MACROS_H
#define GLSPV_FRONTEND_BUILTINS_TABLE_MACROS_H

#include "frontend/builtins/functions.h"

// A type code packs a form, a scalar type and a size. A parameter's code also has its passing mode.
enum glspv_form { GLSPV_FORM_END, GLSPV_FORM_VECTOR, GLSPV_FORM_MATRIX, GLSPV_FORM_OTHER };

enum {
    GLSPV_GENERIC_SCALAR = 31,   // the signature's T
    GLSPV_GENERIC_UNSIGNED = 30, // the unsigned type as wide as T
    GLSPV_GENERIC_SIGNED = 29,   // the signed type as wide as T
    GLSPV_DEDUCED_TYPE = 28,     // see DEDUCED()
    GLSPV_GENERIC_COMPONENTS = 0,
    GLSPV_GENERIC_COLUMNS = 5, // of a generic matrix
    GLSPV_GENERIC_ROWS = 6,
    GLSPV_TRANSPOSED = 1,
};

#define GLSPV_CODE(form, scalar, size) ((form) << 10 | (scalar) << 5 | (size))
#define GLSPV_CODE_FORM(code) ((code) >> 10 & 3)
#define GLSPV_CODE_SCALAR(code) ((code) >> 5 & 31)
#define GLSPV_CODE_SIZE(code) ((code) & 31)
#define GLSPV_CODE_PASSING(code) ((code) >> 12)

#define VEC(scalar, component_count) GLSPV_CODE(GLSPV_FORM_VECTOR, GLSPV_##scalar, component_count)
#define MAT(columns, rows) GLSPV_CODE(GLSPV_FORM_MATRIX, GLSPV_FLOAT, (columns) * 5 + (rows))
#define GEN(scalar) VEC(scalar, GLSPV_GENERIC_COMPONENTS)
#define OPAQUE(kind) GLSPV_CODE(GLSPV_FORM_OTHER, 0, GLSPV_TYPE_##kind)
#define FLOAT_ARRAY(count, component_count)                                                        \
    GLSPV_CODE(GLSPV_FORM_OTHER, (count) * 5 + (component_count), GLSPV_TYPE_ARRAY)
#define OUT(code) ((code) | GLSPV_PASS_OUT << 12)
#define INOUT(code) ((code) | GLSPV_PASS_INOUT << 12)
#define MEMORY(code) ((code) | GLSPV_PASS_MEMORY << 12)
#define CONST(code) ((code) | GLSPV_PASS_CONSTANT << 12)

// Codes for GLSPV_BY_ARGUMENTS entries. OWN() is the argument's type if it is of that kind; as a
// result type it is the first argument's type.
#define DEDUCED(kind) GLSPV_CODE(GLSPV_FORM_OTHER, GLSPV_DEDUCED_TYPE, GLSPV_TYPE_##kind)
enum {
    ANY_TYPE = DEDUCED(VOID),
    MEMORY_OFFSET = GLSPV_CODE(GLSPV_FORM_OTHER, 1, GLSPV_TYPE_SCALAR), // a uint, or a uint64_t
    REPEATED =
        GLSPV_CODE(GLSPV_FORM_OTHER, 2, GLSPV_TYPE_SCALAR), // zero or more of the last parameter
};

enum {
    T = GEN(GENERIC_SCALAR), // the specification's genType
    S = VEC(GENERIC_SCALAR, 1),
    T2 = VEC(GENERIC_SCALAR, 2),
    T3 = VEC(GENERIC_SCALAR, 3),
    T4 = VEC(GENERIC_SCALAR, 4),
    MATRIX = GLSPV_CODE(GLSPV_FORM_MATRIX, GLSPV_GENERIC_SCALAR, 0),
    TRANSPOSED = GLSPV_CODE(GLSPV_FORM_MATRIX, GLSPV_GENERIC_SCALAR, GLSPV_TRANSPOSED),
    COLUMN = VEC(GENERIC_SCALAR, GLSPV_GENERIC_ROWS),
    ROW = VEC(GENERIC_SCALAR, GLSPV_GENERIC_COLUMNS),

    VOID = OPAQUE(VOID),
    BOOL = VEC(BOOL, 1),
    INT = VEC(INT, 1),
    UINT = VEC(UINT, 1),
    FLOAT = VEC(FLOAT, 1),
    UINT64 = VEC(UINT64, 1),
    VEC2 = VEC(FLOAT, 2),
    VEC3 = VEC(FLOAT, 3),
    VEC4 = VEC(FLOAT, 4),
    IVEC2 = VEC(INT, 2),
    UVEC2 = VEC(UINT, 2),
    UVEC3 = VEC(UINT, 3),
    UVEC4 = VEC(UINT, 4),
};

// Sets of scalar types.
enum {
    B = 1 << GLSPV_BOOL,
    I8 = 1 << GLSPV_INT8,
    I16 = 1 << GLSPV_INT16,
    I32 = 1 << GLSPV_INT,
    I64 = 1 << GLSPV_INT64,
    U8 = 1 << GLSPV_UINT8,
    U16 = 1 << GLSPV_UINT16,
    U32 = 1 << GLSPV_UINT,
    U64 = 1 << GLSPV_UINT64,
    F16 = 1 << GLSPV_FLOAT16,
    F32 = 1 << GLSPV_FLOAT,
    F64 = 1 << GLSPV_DOUBLE,

    FLOATS = F16 | F32 | F64,
    SIGNED = I8 | I16 | I32 | I64,
    INTEGERS = SIGNED | U8 | U16 | U32 | U64,
    NARROW = I8 | U8 | I16 | U16,
    NUMBERS = FLOATS | INTEGERS,
};

// Sets of sizes.
enum { VECTORS = 1 << 2 | 1 << 3 | 1 << 4, SQUARE = 1 << 7 };

#define OP(name) .op = GLSPV_OP_##name
#define SIG(...) .types = {__VA_ARGS__}
#define OF(set) .scalars = (set)
#define COMPONENTS(set) .component_counts = (set)
#define TRAITS(set) .traits = (set)
#define VARIANT(set) .flags = (set)
#define HIGHP TRAITS(GLSPV_HIGHP_RESULT)

#define GLSPV_TABLE(name) const struct glspv_function_entries name = {entries, GLSPV_COUNT(entries)}

extern const struct glspv_function_entries glspv_math_functions, glspv_texture_functions,
    glspv_memory_functions, glspv_stage_functions, glspv_subgroup_functions, glspv_ray_functions,
    glspv_numeric_functions;

#endif
