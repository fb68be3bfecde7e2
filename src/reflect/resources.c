#include "reflect/resources.h"

#include "reflect/gl_enums.h"

#include <stdlib.h>

// A member or element of the variable that is being listed.
struct subobject {
    const char *name;
    const char *path; // the name without its indices
    const struct glspv_type *type, *stored;
    uint64_t offset;
    uint32_t element; // its index among all subobjects with the same path
};

enum glspv_component_type glspv_get_component_type(enum glspv_scalar scalar)
{
    static const enum glspv_component_type types[] = {
        [GLSPV_BOOL] = GLSPV_COMPONENT_BOOL,         [GLSPV_INT8] = GLSPV_COMPONENT_INT8,
        [GLSPV_INT16] = GLSPV_COMPONENT_INT16,       [GLSPV_INT] = GLSPV_COMPONENT_INT,
        [GLSPV_INT64] = GLSPV_COMPONENT_INT64,       [GLSPV_UINT8] = GLSPV_COMPONENT_UINT8,
        [GLSPV_UINT16] = GLSPV_COMPONENT_UINT16,     [GLSPV_UINT] = GLSPV_COMPONENT_UINT,
        [GLSPV_UINT64] = GLSPV_COMPONENT_UINT64,     [GLSPV_FLOAT16] = GLSPV_COMPONENT_FLOAT16,
        [GLSPV_FLOAT] = GLSPV_COMPONENT_FLOAT,       [GLSPV_DOUBLE] = GLSPV_COMPONENT_DOUBLE,
        [GLSPV_BFLOAT16] = GLSPV_COMPONENT_BFLOAT16, [GLSPV_E5M2] = GLSPV_COMPONENT_E5M2,
        [GLSPV_E4M3] = GLSPV_COMPONENT_E4M3,         [GLSPV_E2M1] = GLSPV_COMPONENT_E2M1,
        [GLSPV_E3M2] = GLSPV_COMPONENT_E3M2,         [GLSPV_E2M3] = GLSPV_COMPONENT_E2M3,
        [GLSPV_UE8M0] = GLSPV_COMPONENT_UE8M0,       [GLSPV_MXINT8] = GLSPV_COMPONENT_MXINT8,
    };
    _Static_assert(GLSPV_COUNT(types) == GLSPV_SCALAR_COUNT, "each scalar type requires an entry");
    return types[scalar];
}

struct glspv_resource glspv_make_empty_resource(uint32_t stages)
{
    return (struct glspv_resource){
        .stages = stages,
        .location = -1,
        .component = -1,
        .index = -1,
        .block = -1,
        .offset = -1,
        .array_stride = -1,
        .matrix_stride = -1,
        .top_level_array_size = -1,
        .top_level_array_stride = -1,
        .descriptor = -1,
        .descriptor_element = -1,
        .gl_binding = -1,
    };
}

void glspv_describe_type(struct glspv_context *ctx, struct glspv_resource *resource,
                         const struct glspv_type *type)
{
    resource->array_size = glspv_get_array_element_count(type);
    type = glspv_get_innermost_type(type);
    resource->type_name = glspv_get_type_name(ctx, type);
    resource->gl_type = glspv_get_gl_type(type);
    resource->component_type = glspv_get_component_type(type->scalar);
    if (type->kind == GLSPV_TYPE_MATRIX) {
        resource->rows = type->element->count;
        resource->columns = type->count;
    } else if (glspv_is_numeric(type) || type->kind == GLSPV_TYPE_LONG_VECTOR) {
        resource->rows = type->count;
        resource->columns = 1;
    } else if (type->kind == GLSPV_TYPE_REFERENCE) {
        resource->component_type = GLSPV_COMPONENT_UINT64;
        resource->rows = resource->columns = 1;
    } else if (type->kind != GLSPV_TYPE_IMAGE && type->kind != GLSPV_TYPE_TENSOR) {
        resource->component_type = GLSPV_COMPONENT_UINT;
    }
}

static enum glspv_interpolation get_interpolation(uint32_t flags)
{
    if (flags & (GLSPV_EXPLICIT_INTERPOLATION | GLSPV_PER_VERTEX))
        return GLSPV_INTERPOLATION_EXPLICIT;
    if (flags & GLSPV_FLAT)
        return GLSPV_INTERPOLATION_FLAT;
    return flags & GLSPV_NOPERSPECTIVE ? GLSPV_INTERPOLATION_NOPERSPECTIVE
                                       : GLSPV_INTERPOLATION_SMOOTH;
}

// `resource` may still describe the previous member. `handle_type` is NULL for other values.
static void describe_handle(struct glspv_resource *resource, const struct glspv_type *handle_type)
{
    if (!handle_type && !resource->is_handle)
        return;
    resource->is_handle = handle_type;
    resource->type_name = handle_type ? handle_type->name : nullptr;
    resource->gl_type = handle_type ? glspv_get_gl_type(handle_type) : 0;
}

void glspv_describe_qualifiers(struct glspv_resource *resource,
                               const struct glspv_qualifiers *qualifiers, bool varying)
{
    static const enum glspv_precision_qualifier precisions[] = {
        [GLSPV_PRECISION_LOW] = GLSPV_QUALIFIER_LOWP,
        [GLSPV_PRECISION_MEDIUM] = GLSPV_QUALIFIER_MEDIUMP,
        [GLSPV_PRECISION_HIGH] = GLSPV_QUALIFIER_HIGHP,
    };
    describe_handle(resource, qualifiers->handle_type);
    resource->precision = precisions[qualifiers->precision];
    resource->invariant = qualifiers->flags & GLSPV_INVARIANT;
    resource->centroid = qualifiers->flags & GLSPV_CENTROID;
    resource->sample = qualifiers->flags & GLSPV_SAMPLE;
    resource->interpolation = varying && !qualifiers->builtin ? get_interpolation(qualifiers->flags)
                                                              : GLSPV_INTERPOLATION_NONE;
}

static void set_memory_layout(const struct glspv_resource_enumerator *enumerator,
                              struct glspv_resource *resource, const struct subobject *subobject)
{
    const struct glspv_type *element = glspv_get_innermost_type(subobject->type);
    bool matrix = element->kind == GLSPV_TYPE_MATRIX;
    if (subobject->offset > INT32_MAX)
        glspv_raise_error(enumerator->ctx, nullptr, "the offset of '%s' in its block exceeds 2 GB",
                          subobject->name);
    resource->offset = (int32_t)subobject->offset;
    resource->array_stride =
        subobject->type == element
            ? 0
            : (int32_t)glspv_compute_extent(subobject->type, enumerator->layout).stride;
    resource->matrix_stride =
        matrix ? (int32_t)glspv_compute_extent(element, enumerator->layout).stride : 0;
    resource->row_major = matrix && enumerator->layout.row_major;
}

static void set_opaque_binding(struct glspv_resource_enumerator *enumerator,
                               struct glspv_resource *resource, const struct subobject *subobject)
{
    uint32_t first = subobject->element * resource->array_size;
    if (glspv_get_innermost_type(subobject->type)->kind == GLSPV_TYPE_ATOMIC_COUNTER) {
        resource->offset = (int32_t)(subobject->offset + (uint64_t)first * GLSPV_COUNTER_SIZE);
        resource->array_stride = subobject->type->kind == GLSPV_TYPE_ARRAY ? GLSPV_COUNTER_SIZE : 0;
        resource->matrix_stride = 0;
        return;
    }
    if (resource->in_heap)
        return;
    resource->block = -1;
    resource->descriptor =
        enumerator->descriptor ? enumerator->descriptor(enumerator->user, subobject->path) : -1;
    resource->descriptor_element = resource->descriptor < 0 ? -1 : (int32_t)first;
    if (enumerator->next.gl_binding >= 0)
        enumerator->next.gl_binding += (int32_t)resource->array_size;
}

static void list_leaf(struct glspv_resource_enumerator *enumerator,
                      const struct subobject *subobject)
{
    struct glspv_context *ctx = enumerator->ctx;
    struct glspv_resource *resource = GLSPV_NEW(ctx, struct glspv_resource, 1);
    if (enumerator->list->count >= ctx->limits.object_scalars)
        glspv_raise_error(ctx, nullptr, "'%s' expands the reflection to more than %u entries",
                          subobject->path, ctx->limits.object_scalars);
    *resource = enumerator->next;
    resource->name = subobject->type->kind == GLSPV_TYPE_ARRAY
                         ? glspv_format_string(ctx, "%s[0]", subobject->name)
                         : subobject->name;
    resource->built_in |= strncmp(subobject->name, "gl_", 3) == 0;
    glspv_describe_type(ctx, resource, subobject->type);
    if (enumerator->next.type_name)
        resource->type_name = enumerator->next.type_name;
    if (resource->is_handle) {
        resource->gl_type = enumerator->next.gl_type;
        if (!enumerator->io && enumerator->next.gl_binding >= 0)
            enumerator->next.gl_binding += (int32_t)resource->array_size;
    }
    if (glspv_is_opaque(subobject->type))
        set_opaque_binding(enumerator, resource, subobject);
    else if (subobject->stored)
        set_memory_layout(enumerator, resource, subobject);
    if (enumerator->next.location >= 0) {
        uint32_t location_count =
            enumerator->io ? glspv_count_locations(subobject->type) : resource->array_size;
        enumerator->next.location = (int32_t)((uint32_t)enumerator->next.location + location_count);
    }
    GLSPV_PUSH(ctx, *enumerator->list, resource);
}

static void list_subobject(struct glspv_resource_enumerator *enumerator,
                           const struct subobject *subobject);

static void list_elements(struct glspv_resource_enumerator *enumerator,
                          const struct subobject *array)
{
    uint32_t count = enumerator->first_element || !array->type->count ? 1 : array->type->count;
    uint64_t stride =
        array->stored ? glspv_compute_extent(array->stored, enumerator->layout).stride : 0;
    enumerator->first_element = false;
    for (uint32_t i = 0; i < count; i++) {
        struct subobject element = {
            .name = glspv_format_string(enumerator->ctx, "%s[%u]", array->name, i),
            .path = array->path,
            .type = array->type->element,
            .stored = array->stored ? array->stored->element : nullptr,
            .offset = array->offset + i * stride,
            .element = array->element * array->type->count + i,
        };
        list_subobject(enumerator, &element);
    }
}

static void list_members(struct glspv_resource_enumerator *enumerator,
                         const struct subobject *parent)
{
    const struct glspv_type *stored = parent->stored;
    const uint64_t *offsets =
        stored ? glspv_get_member_offsets(enumerator->ctx, stored, enumerator->layout) : nullptr;
    enumerator->first_element = false;
    for (uint32_t i = 0, kept = 0; i < parent->type->count; i++) {
        const struct glspv_member *declared = &parent->type->members[i];
        struct subobject member = {
            .name = glspv_format_string(enumerator->ctx, "%s.%s", parent->name, declared->name),
            .path = glspv_format_string(enumerator->ctx, "%s.%s", parent->path, declared->name),
            .type = declared->type,
            .element = parent->element,
        };
        if (stored && kept < stored->count && !strcmp(stored->members[kept].name, declared->name)) {
            member.stored = stored->members[kept].type;
            member.offset = parent->offset + offsets[kept++];
        }
        struct glspv_resource member_resource = {};
        glspv_describe_qualifiers(&member_resource, &declared->qualifiers, false);
        enumerator->next.precision = member_resource.precision;
        describe_handle(&enumerator->next, declared->qualifiers.handle_type);
        list_subobject(enumerator, &member);
    }
}

// A buffer descriptor in a heap is a single entry, like any other descriptor.
static bool has_subobjects(const struct glspv_type *type)
{
    return glspv_is_aggregate(type) && !type->heap_buffer;
}

static void list_subobject(struct glspv_resource_enumerator *enumerator,
                           const struct subobject *subobject)
{
    const struct glspv_type *type = subobject->type;
    if (has_subobjects(type) && type->kind == GLSPV_TYPE_STRUCT)
        list_members(enumerator, subobject);
    else if (type->kind == GLSPV_TYPE_ARRAY && has_subobjects(type->element))
        list_elements(enumerator, subobject);
    else
        list_leaf(enumerator, subobject);
}

void glspv_list_resources(struct glspv_resource_enumerator *enumerator, const char *name,
                          const struct glspv_type *type, const struct glspv_type *stored,
                          uint64_t offset)
{
    list_subobject(enumerator, &(struct subobject){name, name, type, stored, offset, 0});
}

static void store_scalar(uint8_t *bytes, enum glspv_scalar scalar, uint64_t bits)
{
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } value = {.u64 = bits};
    uint32_t size = glspv_get_scalar_bit_width(scalar) / 8;
    if (size == sizeof value.u8)
        value.u8 = (uint8_t)bits;
    else if (size == sizeof value.u16)
        value.u16 = (uint16_t)bits;
    else if (size == sizeof value.u32)
        value.u32 = (uint32_t)bits;
    memcpy(bytes, &value, size);
}

// Loose uniforms are never row-major.
const uint64_t *glspv_store_constant(struct glspv_context *ctx, uint8_t *bytes,
                                     const struct glspv_type *type, struct glspv_layout layout,
                                     const uint64_t *scalars)
{
    if (type->kind == GLSPV_TYPE_SCALAR) {
        store_scalar(bytes, type->scalar, *scalars);
        return scalars + 1;
    }
    const uint64_t *offsets =
        type->kind == GLSPV_TYPE_STRUCT ? glspv_get_member_offsets(ctx, type, layout) : nullptr;
    uint64_t stride = type->kind == GLSPV_TYPE_VECTOR ? glspv_get_scalar_bit_width(type->scalar) / 8
                                                      : glspv_compute_extent(type, layout).stride;
    for (uint32_t i = 0; i < type->count; i++)
        scalars = glspv_store_constant(ctx, bytes + (offsets ? offsets[i] : i * stride),
                                       glspv_get_element_type(type, i), layout, scalars);
    return scalars;
}

// Returns the length of `name` without its trailing subscript, and stores that in `*index`. As in
// GL, a subscript is a decimal number without a sign, spaces or leading zeros.
static size_t split_index(const char *name, unsigned long *index)
{
    const char *open = strrchr(name, '[');
    size_t digits = open ? strspn(open + 1, "0123456789") : 0;
    *index = 0;
    if (!digits || strcmp(open + 1 + digits, "]") != 0 || (digits > 1 && open[1] == '0'))
        return strlen(name);
    *index = strtoul(open + 1, nullptr, 10);
    return (size_t)(open - name);
}

static bool is_array_named(const struct glspv_resource *resource, const char *name, size_t length)
{
    return strncmp(resource->name, name, length) == 0 &&
           strcmp(resource->name + length, "[0]") == 0;
}

const struct glspv_resource *glspv_find_resource(const struct glspv_resource *const *list,
                                                 size_t count, const char *name, uint32_t *element)
{
    if (!list || !name)
        return nullptr;
    unsigned long index = 0;
    size_t length = strlen(name);
    size_t stem = split_index(name, &index);
    for (size_t i = 0; i < count; i++) {
        uint32_t size = list[i]->array_size ? list[i]->array_size : UINT32_MAX;
        bool whole = strcmp(list[i]->name, name) == 0 || is_array_named(list[i], name, length);
        if (whole || (is_array_named(list[i], name, stem) && index < size)) {
            if (element)
                *element = whole ? 0 : (uint32_t)index;
            return list[i];
        }
    }
    return nullptr;
}
