// Type constructors and queries.
#include "tree/type.h"

#include "support/text.h"
#include "tree/properties.h"
#include "tree/tree.h"

#include <assert.h>

static const struct {
    const char *name, *prefix;
    uint8_t bits;
    enum { BOOLEAN, SIGNED, UNSIGNED, FLOATING } family;
} scalars[GLSPV_SCALAR_COUNT] = {
    [GLSPV_BOOL] = {"bool", "b", 32, BOOLEAN},
    [GLSPV_INT8] = {"int8_t", "i8", 8, SIGNED},
    [GLSPV_INT16] = {"int16_t", "i16", 16, SIGNED},
    [GLSPV_INT] = {"int", "i", 32, SIGNED},
    [GLSPV_INT64] = {"int64_t", "i64", 64, SIGNED},
    [GLSPV_UINT8] = {"uint8_t", "u8", 8, UNSIGNED},
    [GLSPV_UINT16] = {"uint16_t", "u16", 16, UNSIGNED},
    [GLSPV_UINT] = {"uint", "u", 32, UNSIGNED},
    [GLSPV_UINT64] = {"uint64_t", "u64", 64, UNSIGNED},
    [GLSPV_FLOAT16] = {"float16_t", "f16", 16, FLOATING},
    [GLSPV_FLOAT] = {"float", "", 32, FLOATING},
    [GLSPV_DOUBLE] = {"double", "d", 64, FLOATING},
    [GLSPV_BFLOAT16] = {"bfloat16_t", "bf16", 16, FLOATING},
    [GLSPV_E5M2] = {"floate5m2_t", "fe5m2", 8, FLOATING},
    [GLSPV_E4M3] = {"floate4m3_t", "fe4m3", 8, FLOATING},
    [GLSPV_E2M1] = {"floate2m1_t", "fe2m1", 4, FLOATING},
    [GLSPV_E3M2] = {"floate3m2_t", "fe3m2", 6, FLOATING},
    [GLSPV_E2M3] = {"floate2m3_t", "fe2m3", 6, FLOATING},
    [GLSPV_UE8M0] = {"floatue8m0_t", "fue8m0", 8, FLOATING},
    [GLSPV_MXINT8] = {"floatmxint8_t", "fmxint8", 8, FLOATING},
};

#define VECTOR(scalar_kind, component_count)                                                       \
    {.kind = GLSPV_TYPE_VECTOR,                                                                    \
     .scalar = (scalar_kind),                                                                      \
     .count = (component_count),                                                                   \
     .element = &vectors[scalar_kind][0]}
#define VECTORS(scalar_kind)                                                                       \
    [scalar_kind] = {{.kind = GLSPV_TYPE_SCALAR, .scalar = (scalar_kind), .count = 1},             \
                     VECTOR(scalar_kind, 2),                                                       \
                     VECTOR(scalar_kind, 3),                                                       \
                     VECTOR(scalar_kind, 4)}

static const struct glspv_type vectors[GLSPV_SCALAR_COUNT][4] = {
    VECTORS(GLSPV_BOOL),     VECTORS(GLSPV_INT8),    VECTORS(GLSPV_INT16),  VECTORS(GLSPV_INT),
    VECTORS(GLSPV_INT64),    VECTORS(GLSPV_UINT8),   VECTORS(GLSPV_UINT16), VECTORS(GLSPV_UINT),
    VECTORS(GLSPV_UINT64),   VECTORS(GLSPV_FLOAT16), VECTORS(GLSPV_FLOAT),  VECTORS(GLSPV_DOUBLE),
    VECTORS(GLSPV_BFLOAT16), VECTORS(GLSPV_E5M2),    VECTORS(GLSPV_E4M3),   VECTORS(GLSPV_E2M1),
    VECTORS(GLSPV_E3M2),     VECTORS(GLSPV_E2M3),    VECTORS(GLSPV_UE8M0),  VECTORS(GLSPV_MXINT8),
};

#define MATRIX(scalar_kind, columns, rows)                                                         \
    {.kind = GLSPV_TYPE_MATRIX,                                                                    \
     .scalar = (scalar_kind),                                                                      \
     .count = (columns),                                                                           \
     .element = &vectors[scalar_kind][(rows) - 1]}
#define MATRICES(scalar_kind, columns)                                                             \
    {MATRIX(scalar_kind, columns, 2), MATRIX(scalar_kind, columns, 3),                             \
     MATRIX(scalar_kind, columns, 4)}

#define ALL_MATRICES(scalar_kind)                                                                  \
    [scalar_kind] = (const struct glspv_type[3][3])                                                \
    {                                                                                              \
        MATRICES(scalar_kind, 2), MATRICES(scalar_kind, 3), MATRICES(scalar_kind, 4)               \
    }

// By scalar, columns and rows; NULL for a scalar that has no matrices.
static const struct glspv_type (*const matrices[GLSPV_SCALAR_COUNT])[3] = {
    ALL_MATRICES(GLSPV_FLOAT16),
    ALL_MATRICES(GLSPV_FLOAT),
    ALL_MATRICES(GLSPV_DOUBLE),
};

struct glspv_qualifiers glspv_make_qualifiers(enum glspv_storage storage)
{
    return (struct glspv_qualifiers)GLSPV_DEFAULT_QUALIFIERS(storage);
}

const struct glspv_type *glspv_get_void_type(void)
{
    static const struct glspv_type type = {.kind = GLSPV_TYPE_VOID};
    return &type;
}

const struct glspv_type *glspv_get_scalar_type(enum glspv_scalar scalar)
{
    assert(scalar < GLSPV_SCALAR_COUNT);
    return &vectors[scalar][0];
}

const struct glspv_type *glspv_get_vector_type(enum glspv_scalar scalar, uint32_t component_count)
{
    assert(scalar < GLSPV_SCALAR_COUNT && component_count >= 1 && component_count <= 4);
    return &vectors[scalar][component_count - 1];
}

const struct glspv_type *glspv_get_matrix_type(enum glspv_scalar scalar, uint32_t columns,
                                               uint32_t rows)
{
    assert(scalar < GLSPV_SCALAR_COUNT && matrices[scalar]);
    assert(columns >= 2 && columns <= 4 && rows >= 2 && rows <= 4);
    return &matrices[scalar][columns - 2][rows - 2];
}

const struct glspv_type *glspv_create_array_type(struct glspv_context *ctx,
                                                 const struct glspv_type *element, uint32_t count)
{
    struct glspv_type *type = GLSPV_NEW(ctx, struct glspv_type, 1);
    type->kind = GLSPV_TYPE_ARRAY;
    type->scalar = element->scalar;
    type->count = count;
    type->element = element;
    return type;
}

struct glspv_type *glspv_create_long_vector_type(struct glspv_context *ctx,
                                                 enum glspv_scalar scalar, uint32_t component_count)
{
    struct glspv_type *type = GLSPV_NEW(ctx, struct glspv_type, 1);
    *type = (struct glspv_type){.kind = GLSPV_TYPE_LONG_VECTOR,
                                .scalar = scalar,
                                .count = component_count,
                                .element = glspv_get_scalar_type(scalar)};
    return type;
}

const struct glspv_type *glspv_change_component_type(struct glspv_context *ctx,
                                                     const struct glspv_type *type,
                                                     enum glspv_scalar scalar)
{
    if (type->kind != GLSPV_TYPE_LONG_VECTOR)
        return glspv_get_vector_type(scalar, type->count);
    struct glspv_type *other = glspv_create_long_vector_type(ctx, scalar, type->count);
    other->length = type->length;
    other->cooperative = type->cooperative;
    return other;
}

uint32_t glspv_get_scalar_bit_width(enum glspv_scalar scalar)
{
    assert(scalar < GLSPV_SCALAR_COUNT);
    return scalars[scalar].bits;
}

bool glspv_is_signed(enum glspv_scalar scalar)
{
    return scalars[scalar].family == SIGNED;
}

bool glspv_is_unsigned(enum glspv_scalar scalar)
{
    return scalars[scalar].family == UNSIGNED;
}

enum glspv_scalar glspv_get_signed_scalar(enum glspv_scalar integer)
{
    uint32_t bits = glspv_get_scalar_bit_width(integer);
    return bits == 8 ? GLSPV_INT8 : bits == 16 ? GLSPV_INT16 : bits == 32 ? GLSPV_INT : GLSPV_INT64;
}

enum glspv_scalar glspv_get_unsigned_scalar(enum glspv_scalar integer)
{
    assert(glspv_is_signed(integer) || glspv_is_unsigned(integer));
    for (enum glspv_scalar scalar = 0; scalar < GLSPV_SCALAR_COUNT; scalar++)
        if (glspv_is_unsigned(scalar) && scalars[scalar].bits == scalars[integer].bits)
            return scalar;
    return integer;
}

bool glspv_type_contains_opaque(const struct glspv_type *type)
{
    return glspv_get_content_flags(type) & GLSPV_CONTAINS_OPAQUE;
}

bool glspv_type_contains_matrix(const struct glspv_type *type)
{
    return glspv_get_content_flags(type) & GLSPV_CONTAINS_MATRIX;
}

bool glspv_has_mip_levels(const struct glspv_image *image)
{
    return !image->multisampled && (image->dim == GLSPV_DIM_1D || image->dim == GLSPV_DIM_2D ||
                                    image->dim == GLSPV_DIM_3D || image->dim == GLSPV_DIM_CUBE);
}

bool glspv_is_local_storage(enum glspv_storage storage)
{
    return storage == GLSPV_STORAGE_LOCAL || storage == GLSPV_STORAGE_PARAMETER;
}

bool glspv_is_private_storage(enum glspv_storage storage)
{
    return glspv_is_local_storage(storage) || storage == GLSPV_STORAGE_GLOBAL;
}

bool glspv_is_interface_storage(enum glspv_storage storage)
{
    return !glspv_is_private_storage(storage) && storage != GLSPV_STORAGE_CONSTANT;
}

const struct glspv_type *glspv_get_element_type(const struct glspv_type *type, uint32_t index)
{
    assert(type->kind != GLSPV_TYPE_STRUCT || index < type->count);
    return type->kind == GLSPV_TYPE_STRUCT ? type->members[index].type : type->element;
}

uint32_t glspv_count_nested_scalars(const struct glspv_type *type)
{
    if (type->properties)
        return type->properties->scalar_count;
    uint64_t total = 0;
    if (type->kind == GLSPV_TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->count; i++)
            total += glspv_count_scalars(type->members[i].type);
    } else if (glspv_has_elements(type)) {
        total = (uint64_t)type->count * glspv_count_scalars(type->element);
    } else {
        total = 1;
    }
    return total < UINT32_MAX ? (uint32_t)total : UINT32_MAX;
}

static bool is_same_image(const struct glspv_image *a, const struct glspv_image *b)
{
    return a->kind == b->kind && a->dim == b->dim && a->arrayed == b->arrayed &&
           a->shadow == b->shadow && a->multisampled == b->multisampled &&
           a->external == b->external && a->yuv == b->yuv && a->pixel_local == b->pixel_local;
}

static bool have_same_members(const struct glspv_type *a, const struct glspv_type *b)
{
    if (a->properties && b->properties && a->properties->equal_type == b)
        return true;
    for (uint32_t i = 0; i < a->count; i++)
        if (strcmp(a->members[i].name, b->members[i].name) != 0 ||
            !glspv_is_same_type(a->members[i].type, b->members[i].type))
            return false;
    if (a->properties)
        a->properties->equal_type = b;
    return true;
}

bool glspv_is_same_type(const struct glspv_type *a, const struct glspv_type *b)
{
    if (a == b)
        return true;
    if (a->kind != b->kind || a->count != b->count)
        return false;
    if (a->kind == GLSPV_TYPE_STRUCT)
        return strcmp(a->name, b->name) == 0 && have_same_members(a, b);
    if (a->kind == GLSPV_TYPE_REFERENCE) // by name, since a block may refer to itself
        return strcmp(a->element->name, b->element->name) == 0;
    if (a->element)
        return glspv_is_same_type(a->element, b->element);
    return a->scalar == b->scalar && is_same_image(&a->image, &b->image);
}

static const char *format_image_name(struct glspv_context *ctx, const struct glspv_type *type)
{
    static const char *const kinds[] = {
        [GLSPV_IMAGE_COMBINED] = "sampler",
        [GLSPV_IMAGE_TEXTURE] = "texture",
        [GLSPV_IMAGE_STORAGE] = "image",
        [GLSPV_IMAGE_SUBPASS] = "subpassInput",
        [GLSPV_IMAGE_ATTACHMENT] = "attachmentEXT",
    };
    static const char *const dims[] = {
        [GLSPV_DIM_1D] = "1D",     [GLSPV_DIM_2D] = "2D",       [GLSPV_DIM_3D] = "3D",
        [GLSPV_DIM_CUBE] = "Cube", [GLSPV_DIM_RECT] = "2DRect", [GLSPV_DIM_BUFFER] = "Buffer",
        [GLSPV_DIM_SUBPASS] = "",  [GLSPV_DIM_TILE] = "",
    };
    const struct glspv_image *image = &type->image;
    if (image->pixel_local)
        return glspv_format_string(ctx, "%spixelLocalANGLE", scalars[type->scalar].prefix);
    if (image->external)
        return image->yuv ? "__samplerExternal2DY2YEXT" : "samplerExternalOES";
    return glspv_format_string(ctx, "%s%s%s%s%s%s", scalars[type->scalar].prefix,
                               kinds[image->kind], dims[image->dim],
                               image->multisampled ? "MS" : "", image->arrayed ? "Array" : "",
                               image->shadow ? "Shadow" : "");
}

static const char *format_numeric_name(struct glspv_context *ctx, const struct glspv_type *type)
{
    const char *prefix = scalars[type->scalar].prefix;
    if (type->kind == GLSPV_TYPE_SCALAR)
        return scalars[type->scalar].name;
    if (type->kind == GLSPV_TYPE_VECTOR)
        return glspv_format_string(ctx, "%svec%u", prefix, type->count);
    if (type->count == type->element->count)
        return glspv_format_string(ctx, "%smat%u", prefix, type->count);
    return glspv_format_string(ctx, "%smat%ux%u", prefix, type->count, type->element->count);
}

static const char *format_array_name(struct glspv_context *ctx, const struct glspv_type *type)
{
    const char *name = glspv_get_type_name(ctx, glspv_get_innermost_type(type));
    for (; type->kind == GLSPV_TYPE_ARRAY; type = type->element)
        name = type->count ? glspv_format_string(ctx, "%s[%u]", name, type->count)
                           : glspv_format_string(ctx, "%s[]", name);
    return name;
}

static const char *format_type_parameter(struct glspv_context *ctx,
                                         const struct glspv_node *parameter)
{
    if (parameter->kind != GLSPV_NODE_CONSTANT)
        return parameter->kind == GLSPV_NODE_VARIABLE ? parameter->variable->name : "...";
    if (parameter->type->scalar == GLSPV_BOOL)
        return *parameter->scalars ? "true" : "false";
    return glspv_format_string(ctx, "%u", (uint32_t)*parameter->scalars);
}

static const char *format_parameterized_name(struct glspv_context *ctx, const char *name,
                                             const struct glspv_type *type)
{
    glspv_string text = {};
    glspv_append_format(ctx, &text, "%s<%s", name,
                        type->element ? glspv_get_type_name(ctx, type->element) : "");
    for (uint32_t i = 0; i < type->count; i++)
        glspv_append_format(ctx, &text, "%s%s", i || type->element ? ", " : "",
                            format_type_parameter(ctx, type->parameters[i]));
    glspv_append_string(ctx, &text, ">");
    return text.items;
}

static const char *format_long_vector_name(struct glspv_context *ctx, const struct glspv_type *type)
{
    return glspv_format_string(ctx, "%s<%s, %s>", type->cooperative ? "coopvecNV" : "vector",
                               scalars[type->scalar].name,
                               type->length ? format_type_parameter(ctx, type->length)
                                            : glspv_format_string(ctx, "%u", type->count));
}

const char *glspv_get_type_name(struct glspv_context *ctx, const struct glspv_type *type)
{
    static const char *const fixed_names[GLSPV_TYPE_KIND_COUNT] = {
        [GLSPV_TYPE_VOID] = "void",
        [GLSPV_TYPE_SAMPLER] = "sampler",
        [GLSPV_TYPE_ATOMIC_COUNTER] = "atomic_uint",
        [GLSPV_TYPE_ACCELERATION_STRUCTURE] = "accelerationStructureEXT",
        [GLSPV_TYPE_RAY_QUERY] = "rayQueryEXT",
        [GLSPV_TYPE_HIT_OBJECT] = "hitObjectNV",
        [GLSPV_TYPE_HIT_OBJECT_EXT] = "hitObjectEXT",
        [GLSPV_TYPE_COOPERATIVE_MATRIX] = "coopmat",
        [GLSPV_TYPE_INTRINSIC] = "spirv_type",
        [GLSPV_TYPE_STRING] = "string",
        [GLSPV_TYPE_TENSOR] = "tensorARM",
        [GLSPV_TYPE_TENSOR_LAYOUT] = "tensorLayoutNV",
        [GLSPV_TYPE_TENSOR_VIEW] = "tensorViewNV",
        [GLSPV_TYPE_VECTOR_MATRIX] = "coopvecmatEXT",
    };
    if (glspv_is_numeric(type))
        return format_numeric_name(ctx, type);
    switch (type->kind) {
    case GLSPV_TYPE_ARRAY:
        return format_array_name(ctx, type);
    case GLSPV_TYPE_STRUCT:
    case GLSPV_TYPE_FUNCTION:
        return type->name;
    case GLSPV_TYPE_LONG_VECTOR:
        return format_long_vector_name(ctx, type);
    case GLSPV_TYPE_REFERENCE:
        return type->element->name;
    case GLSPV_TYPE_IMAGE:
        return format_image_name(ctx, type);
    default:
        return type->parameters ? format_parameterized_name(ctx, fixed_names[type->kind], type)
                                : fixed_names[type->kind];
    }
}
