// The std140, std430 and scalar layouts, from the specifications and independent of the compiler's.
#include "program.h"

struct extent {
    unsigned size, alignment;
};

static unsigned round_up(unsigned value, unsigned alignment)
{
    return (value + alignment - 1) & ~(alignment - 1);
}

static struct extent get_vector_extent(const struct block *block, unsigned count)
{
    unsigned aligned = block->packing == PACKING_SCALAR ? 1 : count == 3 ? 4 : count;
    return (struct extent){4 * count, 4 * aligned};
}

// Returns `extent` padded as for a struct, or for an element of an array or a matrix.
static struct extent pad_extent(const struct block *block, struct extent extent)
{
    unsigned alignment = round_up(extent.alignment, block->packing == PACKING_STD140 ? 16 : 1);
    return (struct extent){round_up(extent.size, alignment), alignment};
}

static struct extent assign_matrix_offsets(const struct block *block, const struct type *type,
                                           struct slot *slots)
{
    unsigned columns = type->element_count, rows = type->size / columns;
    struct extent vector =
        pad_extent(block, get_vector_extent(block, block->row_major ? columns : rows));
    for (unsigned column = 0; column < columns; column++)
        for (unsigned row = 0; row < rows; row++)
            *slots++ = (struct slot){FLOAT, block->row_major ? row * vector.size + column * 4
                                                             : column * vector.size + row * 4};
    return (struct extent){vector.size * (block->row_major ? rows : columns), vector.alignment};
}

// Assigns each scalar its offset from the start of `type`.
static struct extent assign_offsets(const struct block *block, const struct type *type,
                                    struct slot *slots)
{
    if (type->shape == MATRIX)
        return assign_matrix_offsets(block, type, slots);
    if (type->shape <= VECTOR) {
        for (unsigned i = 0; i < type->size; i++)
            slots[i] = (struct slot){type->scalar, 4 * i};
        return get_vector_extent(block, type->size);
    }
    struct extent composite = {0, 4};
    for (unsigned i = 0; i < type->element_count; i++) {
        struct extent element = assign_offsets(block, type->elements[i], slots);
        if (type->shape == ARRAY)
            element = pad_extent(block, element);
        unsigned offset = round_up(composite.size, element.alignment);
        for (unsigned scalar = 0; scalar < type->elements[i]->size; scalar++)
            slots++->offset += offset;
        composite.size = offset + element.size;
        composite.alignment =
            element.alignment > composite.alignment ? element.alignment : composite.alignment;
    }
    return pad_extent(block, composite);
}

void compute_block_layout(const struct block *block, struct slot *slots)
{
    assign_offsets(block, block->type, slots);
}
