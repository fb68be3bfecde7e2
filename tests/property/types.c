// Generates the pool of types that one program uses.
#include "generator.h"

#include <string.h>

static const struct type *make_homogeneous_type(struct generator *g, enum shape shape,
                                                const char *name, const struct type *element,
                                                unsigned count)
{
    for (unsigned i = 0; i < g->type_count; i++)
        if (strcmp(g->type_pool[i]->name, name) == 0)
            return g->type_pool[i];
    struct type *type = allocate_node(g, sizeof *type);
    *type = (struct type){shape, element->scalar, name, element->size * count, count, {nullptr}};
    for (unsigned i = 0; i < count; i++)
        type->elements[i] = element;
    return type;
}

static void make_basic_types(struct generator *g)
{
    static const char *const names[] = {"int", "uint", "bool", "float"};
    static const char *const prefixes[] = {"i", "u", "b", ""};
    for (enum scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
        struct type *type = allocate_node(g, sizeof *type);
        *type = (struct type){.shape = SCALAR, .scalar = scalar, .name = names[scalar], .size = 1};
        g->basic[scalar][1] = type;
        for (unsigned count = 2; count <= MAX_ELEMENTS; count++)
            g->basic[scalar][count] = make_homogeneous_type(
                g, VECTOR, format_text(g, "%svec%u", prefixes[scalar], count), type, count);
    }
}

const struct type *choose_type(struct generator *g)
{
    return g->type_pool[choose_below(g, g->type_count)];
}

static const struct type *choose_small_type(struct generator *g, unsigned max_size)
{
    const struct type *type = choose_type(g);
    while (type->size > max_size)
        type = choose_type(g);
    return type;
}

const struct type *generate_members(struct generator *g, const char *name, unsigned max_size)
{
    struct type *type = allocate_node(g, sizeof *type);
    *type = (struct type){.shape = STRUCT, .name = name};
    for (unsigned count = 2 + choose_below(g, 3);
         type->element_count < count && type->size < max_size;) {
        // Choose the larger of two types, so that aggregates nest.
        const struct type *first = choose_small_type(g, max_size - type->size);
        const struct type *second = choose_small_type(g, max_size - type->size);
        const struct type *member = first->size > second->size ? first : second;
        type->elements[type->element_count++] = member;
        type->size += member->size;
    }
    return type;
}

static const struct type *generate_array(struct generator *g)
{
    unsigned count = 2 + choose_below(g, 2);
    const struct type *element = choose_small_type(g, MAX_SCALARS / count);
    int base = (int)strcspn(element->name, "[");
    const char *name =
        format_text(g, "%.*s[%u]%s", base, element->name, count, element->name + base);
    return make_homogeneous_type(g, ARRAY, name, element, count);
}

static const struct type *generate_aggregate(struct generator *g)
{
    struct program *program = g->program;
    if (program->struct_count == MAX_STRUCTS || choose_one_in(g, 2))
        return generate_array(g);
    const struct type *type = generate_members(g, format_text(g, "S%u", program->struct_count), 12);
    return program->structs[program->struct_count++] = type;
}

static void add_to_type_pool(struct generator *g, const struct type *type)
{
    g->type_pool[g->type_count++] = type;
}

void make_types(struct generator *g)
{
    make_basic_types(g);
    add_to_type_pool(g, g->basic[INT][1]);
    for (enum scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
        add_to_type_pool(g, g->basic[scalar][1]);
        add_to_type_pool(g, g->basic[scalar][2 + choose_below(g, 3)]);
    }
    unsigned columns = 2 + choose_below(g, 2), rows = 2 + choose_below(g, 2);
    add_to_type_pool(g, make_homogeneous_type(g, MATRIX, format_text(g, "mat%ux%u", columns, rows),
                                              g->basic[FLOAT][rows], columns));
    while (g->type_count < TYPE_POOL_SIZE)
        add_to_type_pool(g, generate_aggregate(g));
}

// Returns whether member accesses, indices and a swizzle without repeated components lead from
// `composite` to `element`.
bool type_contains(const struct type *composite, const struct type *element)
{
    if (composite->shape == VECTOR && element->shape == VECTOR)
        return composite->scalar == element->scalar && composite->size >= element->size;
    for (unsigned i = 0; i < composite->element_count; i++)
        if (type_contains(composite->elements[i], element))
            return true;
    return composite == element;
}
