// ESSL 1.00's packing of uniforms and varyings into rows of four components (its appendix A, 7). A
// variable occupies a rectangle: each array element and matrix column occupies a row.
#include "link/strict/rules.h"

#include <stdlib.h>

enum { COLUMNS = 4 };

struct glspv_rectangle {
    uint32_t width, order;
    uint64_t height;
    const struct glspv_loc *loc;
};

// The free rows of a column, which stay contiguous.
struct column {
    uint64_t top, bottom;
};

// Each member of each struct element is packed as a separate variable.
void glspv_add_registers(struct glspv_register_packer *registers, const struct glspv_type *type,
                         const struct glspv_loc *loc)
{
    const struct glspv_type *element = glspv_get_innermost_type(type);
    uint64_t count = glspv_get_array_element_count(type);
    if (!glspv_count_components(type))
        return;
    // No row has more than four components, so this bounds the list too.
    registers->components += element->kind == GLSPV_TYPE_STRUCT ? 0 : glspv_count_components(type);
    glspv_check_resource_count(registers->rows, (registers->components + COLUMNS - 1) / COLUMNS,
                               loc);
    if (element->kind == GLSPV_TYPE_STRUCT) {
        for (uint64_t i = 0; i < count * element->count; i++)
            glspv_add_registers(registers, element->members[i % element->count].type, loc);
        return;
    }
    struct glspv_rectangle rectangle = {element->count, registers->rectangles.count, count, loc};
    if (element->kind == GLSPV_TYPE_MATRIX) {
        rectangle.height *= element->count;
        rectangle.width = element->count == 3 ? 3 : COLUMNS; // a mat2 occupies two whole rows
    }
    GLSPV_PUSH(registers->rows.ctx, registers->rectangles, rectangle);
}

static int compare_rectangles(const void *first, const void *second)
{
    const struct glspv_rectangle *a = first;
    const struct glspv_rectangle *b = second;
    if (a->width != b->width)
        return a->width > b->width ? -1 : 1;
    if (a->height != b->height)
        return a->height > b->height ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static uint64_t get_free_row_count(const struct column *column)
{
    return column->bottom - column->top;
}

// Packs `rectangle` from the top left or, if it has two components, from the bottom of the third
// column.
static bool pack_vector(struct column *columns, const struct glspv_rectangle *rectangle)
{
    if (rectangle->height <= get_free_row_count(&columns[0])) {
        for (uint32_t i = 0; i < rectangle->width; i++)
            columns[i].top += rectangle->height;
        return true;
    }
    if (rectangle->width > 2 || rectangle->height > get_free_row_count(&columns[2]))
        return false;
    columns[2].bottom -= rectangle->height;
    columns[3].bottom -= rectangle->height;
    return true;
}

// Packs `rectangle` into the column where it leaves the fewest free rows.
static bool pack_scalar(struct column *columns, const struct glspv_rectangle *rectangle)
{
    struct column *best = nullptr;
    for (struct column *column = columns; column < columns + COLUMNS; column++)
        if (rectangle->height <= get_free_row_count(column) &&
            (!best || get_free_row_count(column) < get_free_row_count(best)))
            best = column;
    if (best)
        best->top += rectangle->height;
    return best;
}

void glspv_pack_registers(struct glspv_register_packer *registers)
{
    uint64_t rows = registers->rows.max_count;
    struct column columns[COLUMNS] = {{0, rows}, {0, rows}, {0, rows}, {0, rows}};
    if (registers->rectangles.count)
        qsort(registers->rectangles.items, registers->rectangles.count,
              sizeof *registers->rectangles.items, compare_rectangles);
    for (uint32_t i = 0; i < registers->rectangles.count; i++) {
        const struct glspv_rectangle *rectangle = &registers->rectangles.items[i];
        if (!(rectangle->width > 1 ? pack_vector : pack_scalar)(columns, rectangle))
            glspv_check_resource_count(registers->rows, rows + 1, rectangle->loc);
    }
}
