// The types that replace those with doubles. Outside values, a vector is packed in uvec4s, so that
// it has the array stride and the location count of the source's type:
//
//     dvec2 -> uvec4        dvec4 -> uvec4[2]        dvec3 -> uvec4[2], of which 24 bytes are used
//
// Other data may directly follow a dvec3 that is a member in a buffer, or is captured. The member
// therefore becomes two, a uvec4 and a uvec2, and a varying becomes a struct of those.
#include "gl/doubles/doubles.h"
#include "tree/properties.h"

static const struct glspv_type *get_word_vector_type(uint32_t word_count)
{
    return glspv_get_vector_type(GLSPV_UINT, word_count);
}

static struct glspv_member make_member(const char *name, const struct glspv_type *type)
{
    return (struct glspv_member){
        .name = name, .type = type, .qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_LOCAL)};
}

static const struct glspv_type *create_varying_dvec3_type(struct glspv_context *ctx)
{
    struct glspv_type *type = GLSPV_NEW(ctx, struct glspv_type, 1);
    *type = (struct glspv_type){.kind = GLSPV_TYPE_STRUCT,
                                .count = 2,
                                .name = "glspv_dvec3",
                                .members = GLSPV_NEW(ctx, struct glspv_member, 2)};
    type->members[0] = make_member("xy", get_word_vector_type(4));
    type->members[1] = make_member("z", get_word_vector_type(2));
    return type;
}

static const struct glspv_type *lower_vector(struct glspv_context *ctx, uint32_t component_count,
                                             enum glspv_double_storage storage)
{
    if (storage == GLSPV_DOUBLES_IN_VALUE)
        return glspv_create_array_type(ctx, get_word_vector_type(2), component_count);
    if (component_count == 2)
        return get_word_vector_type(4);
    if (component_count == 3 && storage == GLSPV_DOUBLES_IN_VARYING)
        return create_varying_dvec3_type(ctx);
    return glspv_create_array_type(ctx, get_word_vector_type(4), 2);
}

static const struct glspv_type *lower_matrix(struct glspv_double_pass *pass,
                                             const struct glspv_type *type,
                                             struct glspv_double_representation representation)
{
    bool row_major = representation.layout.row_major;
    const struct glspv_type *vector =
        row_major ? glspv_get_vector_type(GLSPV_DOUBLE, type->count) : type->element;
    return glspv_create_array_type(pass->ctx,
                                   glspv_lower_double_type(pass, vector, representation).type,
                                   row_major ? type->element->count : type->count);
}

static void set_offset(struct glspv_member *member, uint64_t offset)
{
    member->qualifiers.offset = offset < INT32_MAX ? (int32_t)offset : INT32_MAX;
    member->qualifiers.align = GLSPV_UNSET;
}

// Pads `lowered` to the size of `type`, whose alignment of 32 it can't have.
static void pad_struct(struct glspv_type *lowered, const struct glspv_type *type,
                       struct glspv_layout layout)
{
    uint64_t size = glspv_compute_extent(type, layout).size;
    if (glspv_compute_extent(lowered, layout).size == size)
        return;
    struct glspv_member *padding = &lowered->members[lowered->count++];
    *padding = make_member("glspv_padding", get_word_vector_type(1));
    set_offset(padding, size - sizeof(uint32_t));
}

static struct glspv_lowered_type lower_struct(struct glspv_double_pass *pass,
                                              const struct glspv_type *type,
                                              struct glspv_double_representation representation)
{
    struct glspv_context *ctx = pass->ctx;
    uint32_t first_double = 0;
    while (first_double < type->count &&
           !glspv_contains_double(pass, type->members[first_double].type))
        first_double++;
    if (first_double == type->count)
        return (struct glspv_lowered_type){.type = type};

    struct glspv_layout layout = representation.layout;
    bool in_buffer = representation.storage == GLSPV_DOUBLES_IN_BUFFER;
    const uint64_t *offsets = in_buffer ? glspv_get_member_offsets(ctx, type, layout) : nullptr;
    uint32_t *indices = GLSPV_NEW(ctx, uint32_t, type->count);
    struct glspv_type *lowered = glspv_copy_bytes(ctx, type, sizeof *type);
    lowered->members = GLSPV_NEW(ctx, struct glspv_member, 2 * type->count + 1);
    lowered->count = 0;
    lowered->properties = nullptr;
    for (uint32_t i = 0; i < type->count; i++) {
        const struct glspv_member *original = &type->members[i];
        indices[i] = lowered->count++;
        struct glspv_member *member = &lowered->members[indices[i]];
        *member = *original;
        if (in_buffer) {
            representation.layout = glspv_get_member_layout(type, i, layout);
            set_offset(member, offsets[i]);
        }
        member->type = glspv_lower_double_type(pass, original->type, representation).type;
        if (member->type != original->type)
            member->qualifiers.precision = GLSPV_PRECISION_NONE;
        if (in_buffer && original->type == glspv_get_vector_type(GLSPV_DOUBLE, 3)) {
            struct glspv_member *z = &lowered->members[lowered->count++];
            *z = *member;
            z->name = glspv_format_string(ctx, "%s.z", member->name);
            z->type = get_word_vector_type(2);
            set_offset(z, offsets[i] + 2 * sizeof(double));
            member->type = get_word_vector_type(4);
        }
    }
    if (in_buffer && !type->block)
        pad_struct(lowered, type, layout);
    glspv_cache_struct_properties(ctx, lowered);
    return (struct glspv_lowered_type){lowered, indices};
}

static struct glspv_lowered_type lower_composite(struct glspv_double_pass *pass,
                                                 const struct glspv_type *type,
                                                 struct glspv_double_representation representation)
{
    struct glspv_lowered_type lowered = {.type = type};
    if (type->kind == GLSPV_TYPE_STRUCT) {
        lowered = lower_struct(pass, type, representation);
    } else if (type->kind == GLSPV_TYPE_VECTOR) {
        lowered.type = lower_vector(pass->ctx, type->count, representation.storage);
    } else if (type->kind == GLSPV_TYPE_MATRIX) {
        lowered.type = lower_matrix(pass, type, representation);
    } else {
        const struct glspv_type *element = glspv_get_innermost_type(type);
        const struct glspv_type *replacement =
            glspv_lower_double_type(pass, element, representation).type;
        if (replacement != element)
            lowered.type = glspv_copy_array_dimensions(pass->ctx, type, replacement);
    }
    return lowered;
}

struct glspv_lowered_type glspv_lower_double_type(struct glspv_double_pass *pass,
                                                  const struct glspv_type *type,
                                                  struct glspv_double_representation representation)
{
    if (!glspv_is_aggregate(type) && !(glspv_is_numeric(type) && type->scalar == GLSPV_DOUBLE))
        return (struct glspv_lowered_type){.type = type};
    if (type->kind == GLSPV_TYPE_SCALAR)
        return (struct glspv_lowered_type){.type = get_word_vector_type(2)};

    struct glspv_layout layout = representation.layout;
    uint32_t key = (uint32_t)representation.storage << 8 | (uint32_t)layout.packing << 2 |
                   (uint32_t)layout.row_major << 1 | layout.hlsl_offsets;
    struct glspv_lowered_type *lowered = glspv_map_get(&pass->types, (uintptr_t)type, key);
    if (!lowered) {
        lowered = GLSPV_NEW(pass->ctx, struct glspv_lowered_type, 1);
        *lowered = lower_composite(pass, type, representation);
        *glspv_map_get_or_insert(pass->ctx, &pass->types, (uintptr_t)type, key) = lowered;
    }
    return *lowered;
}

const struct glspv_type *glspv_get_double_value_type(struct glspv_double_pass *pass,
                                                     const struct glspv_type *type)
{
    return glspv_lower_double_type(pass, type, (struct glspv_double_representation){}).type;
}

bool glspv_contains_double(struct glspv_double_pass *pass, const struct glspv_type *type)
{
    return glspv_get_double_value_type(pass, type) != type;
}

struct glspv_double_representation
glspv_get_double_representation(const struct glspv_double_pass *pass,
                                const struct glspv_variable *variable)
{
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    enum glspv_storage storage = variable->qualifiers.storage;
    struct glspv_double_representation representation = {};
    if (storage == GLSPV_STORAGE_INPUT && pass->shader->stage == GLSPV_STAGE_VERTEX) {
        representation.storage = GLSPV_DOUBLES_IN_ATTRIBUTE;
    } else if (storage == GLSPV_STORAGE_INPUT || storage == GLSPV_STORAGE_OUTPUT) {
        representation.storage = GLSPV_DOUBLES_IN_VARYING;
    } else if (type->block && type->packing != GLSPV_PACKING_NONE) {
        representation.storage = GLSPV_DOUBLES_IN_BUFFER;
        representation.layout.packing = type->packing;
    }
    return representation;
}

const struct glspv_type *glspv_lower_variable_type(struct glspv_double_pass *pass,
                                                   struct glspv_variable *variable)
{
    if (!glspv_contains_double(pass, variable->type))
        return variable->type;
    const struct glspv_type *type = glspv_map_get(&pass->variable_types, (uintptr_t)variable, 0);
    if (type)
        return type;
    type = glspv_lower_double_type(pass, variable->type,
                                   glspv_get_double_representation(pass, variable))
               .type;
    *glspv_map_get_or_insert(pass->ctx, &pass->variable_types, (uintptr_t)variable, 0) =
        (void *)type;
    GLSPV_PUSH(pass->ctx, pass->variables, variable);
    return type;
}
