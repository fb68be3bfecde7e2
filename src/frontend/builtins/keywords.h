// GLSL's keywords, with the names of its types.
#ifndef GLSPV_FRONTEND_BUILTINS_KEYWORDS_H
#define GLSPV_FRONTEND_BUILTINS_KEYWORDS_H

#include "frontend/builtins/availability.h"
#include "tree/type.h"

enum glspv_keyword_kind {
    GLSPV_KEYWORD_NONE,
    GLSPV_KEYWORD_RESERVED,

    // Qualifiers, in the order that versions before 4.20 require (GLSL 4.10, 4.7).
    GLSPV_KEYWORD_PRECISE, // `value` is its flag, here and in the next three
    GLSPV_KEYWORD_INVARIANT,
    GLSPV_KEYWORD_INTERPOLATION,
    GLSPV_KEYWORD_AUXILIARY,
    GLSPV_KEYWORD_CONST,
    GLSPV_KEYWORD_ATTRIBUTE,
    GLSPV_KEYWORD_VARYING,
    GLSPV_KEYWORD_DIRECTION, // `value` is GLSPV_IN, GLSPV_OUT or both
    GLSPV_KEYWORD_STORAGE,   // `value` is the storage
    GLSPV_KEYWORD_PRECISION, // `value` is the precision

    // Qualifiers that are allowed in any position.
    GLSPV_KEYWORD_FLAG, // `value` is its flag
    GLSPV_KEYWORD_LAYOUT,
    GLSPV_KEYWORD_SUBROUTINE,
    GLSPV_KEYWORD_INTRINSIC, // `value` is a glspv_intrinsic_keyword

    // Types.
    GLSPV_KEYWORD_TYPE,          // `type`; or if that is NULL, `value` is its kind
    GLSPV_KEYWORD_PARAMETERIZED, // `value` is a glspv_type_family
    GLSPV_KEYWORD_INTRINSIC_TYPE,
    GLSPV_KEYWORD_STRUCT,

    // Other keywords.
    GLSPV_KEYWORD_LITERAL, // `value` is a glspv_literal_keyword
    GLSPV_KEYWORD_DEFAULT_PRECISION,
    GLSPV_KEYWORD_IF,
    GLSPV_KEYWORD_ELSE,
    GLSPV_KEYWORD_FOR,
    GLSPV_KEYWORD_WHILE,
    GLSPV_KEYWORD_DO,
    GLSPV_KEYWORD_SWITCH,
    GLSPV_KEYWORD_LABEL, // `value` is whether an expression follows
    GLSPV_KEYWORD_RETURN,
    GLSPV_KEYWORD_JUMP,      // `value` is the node's kind
    GLSPV_KEYWORD_OPERATION, // a statement such as `demote`; `value` is the operation
    GLSPV_KEYWORD_KIND_COUNT,
};

enum glspv_literal_keyword {
    GLSPV_LITERAL_FALSE,
    GLSPV_LITERAL_TRUE,
    GLSPV_LITERAL_ITU_601, // this and the rest are GL_EXT_YUV_target's
    GLSPV_LITERAL_ITU_601_FULL,
    GLSPV_LITERAL_ITU_709,
};

// The types that have parameters in angle brackets.
enum glspv_type_family {
    GLSPV_FCOOPMAT,
    GLSPV_ICOOPMAT,
    GLSPV_UCOOPMAT,
    GLSPV_TENSOR_LAYOUT,
    GLSPV_TENSOR_VIEW,
    GLSPV_COOPVECMAT,
    GLSPV_COOPMAT, // from here on, the first parameter is the type of a component
    GLSPV_COOPVEC,
    GLSPV_LONG_VECTOR,
    GLSPV_TENSOR,
};

enum glspv_intrinsic_keyword {
    GLSPV_SPIRV_INSTRUCTION,
    GLSPV_SPIRV_EXECUTION_MODE,
    GLSPV_SPIRV_EXECUTION_MODE_ID,
    GLSPV_SPIRV_DECORATE,
    GLSPV_SPIRV_DECORATE_ID,
    GLSPV_SPIRV_DECORATE_STRING,
    GLSPV_SPIRV_STORAGE_CLASS,
    GLSPV_SPIRV_BY_REFERENCE,
    GLSPV_SPIRV_LITERAL,
    GLSPV_SPIRV_TYPE, // not a qualifier
};

// Where a keyword isn't available, its spelling is reserved or is an ordinary identifier.
struct glspv_keyword {
    const char *text;
    enum glspv_keyword_kind kind;
    uint32_t value;
    struct glspv_availability availability;
    uint16_t reserved, reserved_es; // the first versions that reserve it; 0 for none
    const struct glspv_availability *extra_requirement; // a second condition, or NULL
    const struct glspv_type *type;
};

// The keyword with this spelling in any version, or NULL.
const struct glspv_keyword *glspv_find_keyword(struct glspv_context *ctx, const char *text);

// Returns keyword `index`, excluding the generated type names, or NULL past the last keyword.
const struct glspv_keyword *glspv_get_keyword(size_t index);

// type_names.c: initializes `keyword` if `text` is a generated type name, such as "f16mat2x3" or
// "usampler2DMS".
bool glspv_parse_type_name(struct glspv_context *ctx, const char *text,
                           struct glspv_keyword *keyword);

#endif
