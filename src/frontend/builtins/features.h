// Language features that only some versions, stages or extensions have.
#ifndef GLSPV_FRONTEND_BUILTINS_FEATURES_H
#define GLSPV_FRONTEND_BUILTINS_FEATURES_H

#include "frontend/builtins/availability.h"
#include "tree/type.h"

enum glspv_feature {
    GLSPV_ANY_QUALIFIER_ORDER,
    GLSPV_ARRAY_OF_ARRAYS,
    GLSPV_ARRAY_VALUES,
    GLSPV_ATTRIBUTES,
    GLSPV_BITWISE_OPERATORS,
    GLSPV_BLOCK_REDECLARATION,
    GLSPV_COMPUTE_DERIVATIVES,
    GLSPV_CONSTANT_SEQUENCE,
    GLSPV_DOUBLE_ATTRIBUTES,
    GLSPV_EMPTY_DECLARATIONS,
    GLSPV_EXPLICIT_CONVERSIONS,
    GLSPV_FETCHED_OUTPUTS,
    GLSPV_FLOAT_IMAGE_EXCHANGE,
    GLSPV_FLOAT_SUFFIX,
    GLSPV_FORMATLESS_IMAGES,
    GLSPV_FRAGMENT_LEVELS,
    GLSPV_GLOBAL_IN_AND_OUT,
    GLSPV_HALF_VECTOR_ATOMICS,
    GLSPV_IMPLICIT_CONVERSIONS,
    GLSPV_INDEXED_BLOCKS,
    GLSPV_INDEXED_SAMPLERS,
    GLSPV_INITIALIZER_LISTS,
    GLSPV_INT_TO_UINT,
    GLSPV_IO_BLOCKS,
    GLSPV_LAYOUT_EXPRESSIONS,
    GLSPV_LENGTH_OF_VECTORS,
    GLSPV_LINKED_LENGTHS,
    GLSPV_MATRIX_FROM_MATRIX,
    GLSPV_MEMBER_LOCATIONS,
    GLSPV_NULL_INITIALIZERS,
    GLSPV_POINT_SIZE_IN_GEOMETRY,
    GLSPV_POINT_SIZE_IN_TESSELLATION,
    GLSPV_PRECISION_QUALIFIERS,
    GLSPV_RANKED_OVERLOADS,
    GLSPV_RECTANGLES,
    GLSPV_REFERENCE_ARITHMETIC,
    GLSPV_REFERENCE_FROM_UVEC2,
    GLSPV_REPEATED_LAYOUTS,
    GLSPV_RETURN_CONVERSIONS,
    GLSPV_RUNTIME_DESCRIPTOR_ARRAYS,
    GLSPV_SAMPLERLESS_FUNCTIONS,
    GLSPV_SCALAR_SWIZZLES,
    GLSPV_SCOPED_MEMORY,
    GLSPV_SHARED_BLOCKS,
    GLSPV_STD430_UNIFORMS,
    GLSPV_STRING_LITERALS,
    GLSPV_SUBROUTINE_LAYOUTS,
    GLSPV_UNIFORM_BLOCKS,
    GLSPV_UNIFORM_INITIALIZERS,
    GLSPV_VARIABLE_CONSTANTS,
    GLSPV_VARIABLE_GATHER_OFFSETS,
    GLSPV_VARIABLE_GLOBAL_INITIALIZERS,
    GLSPV_VARIABLE_OFFSETS,
    GLSPV_VARYING_STRUCTS,
    GLSPV_VERTEX_INPUT_ARRAYS,
    GLSPV_WIDE_INDICES,
    GLSPV_FEATURE_COUNT,
};

struct glspv_feature_info {
    const char *name; // as the subject of an error
    struct glspv_availability availability;
    uint8_t lenient; // the rule sets under which every version has it, without the `strict` option
};

extern const struct glspv_feature_info glspv_features[GLSPV_FEATURE_COUNT];
extern const struct glspv_feature_info glspv_stage_features[GLSPV_STAGE_COUNT];

// Availability of arithmetic on each scalar type, and of only its declaration and conversion.
extern const struct glspv_feature_info glspv_scalar_arithmetic[GLSPV_SCALAR_COUNT];
extern const struct glspv_feature_info glspv_scalar_storage[GLSPV_SCALAR_COUNT];

// Availability of each scalar type in subgroup functions.
extern const struct glspv_feature_info glspv_scalar_in_subgroups[GLSPV_SCALAR_COUNT];

#endif
