// Sizes, alignments and offsets in blocks, and location counts of inputs and outputs.
#include "tree/layout.h"

#include "tree/interface.h"
#include "tree/properties.h"

#include <assert.h>

enum { VEC4_ALIGNMENT = 16, REFERENCE_SIZE = 8 };

// Larger than any offset that a module can encode, and small enough that sums do not overflow.
static const uint64_t saturated_size = UINT64_C(1) << 40;

static uint64_t round_up(uint64_t value, uint32_t alignment)
{
    assert(alignment);
    return (value + alignment - 1) / alignment * alignment;
}

bool glspv_is_straddling(uint64_t offset, uint64_t size)
{
    return offset % VEC4_ALIGNMENT && offset % VEC4_ALIGNMENT + size > VEC4_ALIGNMENT;
}

// Returns the `straddling_offsets` that `part` contributes to an aggregate that has it at `offset`.
static uint16_t shift_straddling_offsets(struct glspv_extent part, uint64_t offset)
{
    return (uint16_t)(part.straddling_offsets * 0x10001U >> offset % VEC4_ALIGNMENT);
}

static struct glspv_extent compute_vector_extent(const struct glspv_type *type,
                                                 enum glspv_packing packing)
{
    uint32_t width = (glspv_get_scalar_bit_width(type->scalar) + 7) / 8;
    uint32_t aligned_component_count = packing == GLSPV_PACKING_SCALAR   ? 1
                                       : type->count > 2 || type->length ? 4
                                                                         : type->count;
    uint64_t size = (uint64_t)width * type->count;
    uint32_t last_fitting_offset = size < VEC4_ALIGNMENT ? VEC4_ALIGNMENT - (uint32_t)size : 0;
    return (struct glspv_extent){.size = size,
                                 .alignment = width * aligned_component_count,
                                 .straddling_offsets = (uint16_t)(~1U << last_fitting_offset)};
}

static struct glspv_extent compute_array_extent(struct glspv_extent element, uint32_t count,
                                                enum glspv_packing packing)
{
    if (packing == GLSPV_PACKING_STD140 && element.alignment < VEC4_ALIGNMENT)
        element.alignment = VEC4_ALIGNMENT;
    uint64_t stride = round_up(element.size, element.alignment);
    uint64_t size = count && stride > saturated_size / count ? saturated_size : stride * count;
    if (packing == GLSPV_PACKING_SCALAR && count) // the last element has no padding
        size -= stride - element.size;
    uint16_t straddling_offsets = element.straddling_offsets;
    for (uint32_t i = 1; i != count && i * stride % VEC4_ALIGNMENT; i++)
        straddling_offsets |= shift_straddling_offsets(element, i * stride);
    return (struct glspv_extent){size, element.alignment, straddling_offsets, stride};
}

static struct glspv_extent compute_matrix_extent(const struct glspv_type *type,
                                                 struct glspv_layout layout)
{
    uint32_t columns = type->count;
    uint32_t rows = type->element->count;
    const struct glspv_type *vector_type =
        glspv_get_vector_type(type->scalar, layout.row_major ? columns : rows);
    return compute_array_extent(compute_vector_extent(vector_type, layout.packing),
                                layout.row_major ? rows : columns, layout.packing);
}

// A vector of up to 16 bytes may start at any component's alignment, but not cross 16 bytes.
static uint64_t compute_hlsl_offset(const struct glspv_type *type, struct glspv_extent extent,
                                    uint64_t next_offset)
{
    uint32_t width = glspv_get_scalar_bit_width(type->scalar) / 8;
    if (type->kind != GLSPV_TYPE_VECTOR || width > 4)
        return round_up(next_offset, extent.alignment);
    next_offset = round_up(next_offset, width);
    return glspv_is_straddling(next_offset, extent.size) ? round_up(next_offset, VEC4_ALIGNMENT)
                                                         : next_offset;
}

static struct glspv_extent compute_struct_extent(const struct glspv_type *type,
                                                 struct glspv_layout layout, uint64_t *offsets)
{
    uint32_t alignment = layout.packing == GLSPV_PACKING_STD140 ? VEC4_ALIGNMENT : 1;
    uint64_t next_offset = 0;
    uint64_t size = 0;
    uint16_t straddling_offsets = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        const struct glspv_qualifiers *qualifiers = &type->members[i].qualifiers;
        struct glspv_extent member =
            glspv_compute_extent(type->members[i].type, glspv_get_member_layout(type, i, layout));
        if (qualifiers->offset != GLSPV_UNSET)
            next_offset = (uint64_t)qualifiers->offset;
        else if (layout.hlsl_offsets || type->hlsl_offsets)
            next_offset = compute_hlsl_offset(type->members[i].type, member, next_offset);
        else
            next_offset = round_up(next_offset, member.alignment);
        if (qualifiers->align > 0)
            next_offset = round_up(next_offset, (uint32_t)qualifiers->align);
        if (offsets)
            offsets[i] = next_offset;
        straddling_offsets |= shift_straddling_offsets(member, next_offset);
        next_offset += member.size;
        size = next_offset > size ? next_offset : size;
        alignment = member.alignment > alignment ? member.alignment : alignment;
    }
    if (layout.packing != GLSPV_PACKING_SCALAR)
        size = round_up(size, alignment);
    return (struct glspv_extent){.size = size < saturated_size ? size : saturated_size,
                                 .alignment = alignment,
                                 .straddling_offsets = straddling_offsets};
}

static struct glspv_extent get_cached_extent(const struct glspv_type *type,
                                             struct glspv_layout layout)
{
    if (!type->properties)
        return compute_struct_extent(type, layout, nullptr);
    struct glspv_extent *extent =
        &type->properties->extents[layout.packing][layout.row_major][layout.hlsl_offsets];
    if (!extent->alignment)
        *extent = compute_struct_extent(type, layout, nullptr);
    return *extent;
}

struct glspv_extent glspv_compute_extent(const struct glspv_type *type, struct glspv_layout layout)
{
    switch (type->kind) {
    case GLSPV_TYPE_SCALAR:
    case GLSPV_TYPE_VECTOR:
    case GLSPV_TYPE_LONG_VECTOR:
        return compute_vector_extent(type, layout.packing);
    case GLSPV_TYPE_MATRIX:
        return compute_matrix_extent(type, layout);
    case GLSPV_TYPE_ARRAY:
        return compute_array_extent(glspv_compute_extent(type->element, layout), type->count,
                                    layout.packing);
    case GLSPV_TYPE_STRUCT:
        return get_cached_extent(type, layout);
    default:
        return (struct glspv_extent){.size = REFERENCE_SIZE, .alignment = REFERENCE_SIZE};
    }
}

struct glspv_layout glspv_get_member_layout(const struct glspv_type *type, uint32_t index,
                                            struct glspv_layout layout)
{
    assert(type->kind == GLSPV_TYPE_STRUCT && index < type->count);
    if (type->block)
        layout.row_major = type->members[index].qualifiers.flags & GLSPV_ROW_MAJOR;
    layout.hlsl_offsets |= type->hlsl_offsets;
    return layout;
}

void glspv_compute_member_offsets(const struct glspv_type *type, struct glspv_layout layout,
                                  uint64_t *offsets)
{
    assert(type->kind == GLSPV_TYPE_STRUCT);
    compute_struct_extent(type, layout, offsets);
}

uint32_t glspv_count_member_locations(const struct glspv_member *member)
{
    bool has_views =
        member->qualifiers.flags & GLSPV_PER_VIEW && member->type->kind == GLSPV_TYPE_ARRAY;
    return glspv_count_locations(has_views ? member->type->element : member->type);
}

uint32_t glspv_count_locations(const struct glspv_type *type)
{
    if (type->properties)
        return type->properties->location_count;
    uint64_t total = 0;
    if (type->kind == GLSPV_TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->count; i++)
            total += glspv_count_member_locations(&type->members[i]);
    } else if (type->kind == GLSPV_TYPE_ARRAY || type->kind == GLSPV_TYPE_MATRIX) {
        total = (uint64_t)(type->count ? type->count : 1) * glspv_count_locations(type->element);
    } else {
        bool wide =
            type->kind == GLSPV_TYPE_VECTOR && glspv_get_scalar_bit_width(type->scalar) == 64;
        total = wide && type->count > 2 ? 2 : 1;
    }
    return total < INT32_MAX ? (uint32_t)total : INT32_MAX;
}

uint32_t glspv_count_uniform_locations(const struct glspv_type *type)
{
    const struct glspv_type *element = glspv_get_innermost_type(type);
    uint32_t elements = glspv_get_array_element_count(type);
    uint64_t count = element->kind != GLSPV_TYPE_STRUCT;
    if (element->block || element->kind == GLSPV_TYPE_ATOMIC_COUNTER)
        return 0;
    if (element->properties)
        count = element->properties->uniform_location_count;
    else
        for (uint32_t i = 0; element->kind == GLSPV_TYPE_STRUCT && i < element->count; i++)
            count += glspv_count_uniform_locations(element->members[i].type);
    count = (count < INT32_MAX ? count : INT32_MAX) * (elements ? elements : 1);
    return count < INT32_MAX ? (uint32_t)count : INT32_MAX;
}

uint64_t glspv_count_components(const struct glspv_type *type)
{
    const struct glspv_type *element = glspv_get_innermost_type(type);
    uint64_t count = 0;
    if (glspv_is_numeric(element))
        count = (uint64_t)glspv_count_scalars(element) *
                (glspv_get_scalar_bit_width(element->scalar) > 32 ? 2 : 1);
    if (element->properties)
        count = element->properties->component_count;
    else
        for (uint32_t i = 0; element->kind == GLSPV_TYPE_STRUCT && i < element->count; i++)
            count += glspv_count_components(element->members[i].type);
    count = (count < UINT32_MAX ? count : UINT32_MAX) * glspv_get_array_element_count(type);
    return count < UINT32_MAX ? count : UINT32_MAX;
}
