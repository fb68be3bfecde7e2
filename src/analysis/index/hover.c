// The declaration and the memory layout of the name at the cursor.
#include "analysis/index/index.h"
#include "tree/layout.h"

enum { MAX_VISITED_TYPES = 1 << 16 };

static const char *const packing_names[] = {
    [GLSPV_PACKING_STD140] = "std140",
    [GLSPV_PACKING_STD430] = "std430",
    [GLSPV_PACKING_SCALAR] = "scalar",
};

// A member with an error or an opaque type has no size. `*budget` bounds the work.
static bool has_memory_layout(const struct glspv_type *type, uint32_t *budget)
{
    if (!*budget)
        return false;
    --*budget;
    type = glspv_get_innermost_type(type);
    if (type->kind != GLSPV_TYPE_STRUCT)
        return glspv_is_numeric(type) || type->kind == GLSPV_TYPE_REFERENCE ||
               type->kind == GLSPV_TYPE_LONG_VECTOR;
    for (uint32_t i = 0; i < type->count; i++)
        if (!has_memory_layout(type->members[i].type, budget))
            return false;
    return type->count;
}

// Returns the layout of `type`. A struct inherits that of the block through which `node` accesses
// it; `node` may be NULL.
static struct glspv_layout get_layout(const struct glspv_type *type, const struct glspv_node *node)
{
    type = glspv_get_innermost_type(type);
    type = type->kind == GLSPV_TYPE_REFERENCE ? type->element : type;
    if (type->block)
        return (struct glspv_layout){type->packing, false, type->hlsl_offsets};
    while (node && node->kind == GLSPV_NODE_INDEX)
        node = node->operands->base;
    if (!node || node->kind != GLSPV_NODE_MEMBER)
        return (struct glspv_layout){};
    const struct glspv_node *base = node->operands->base;
    const struct glspv_type *container =
        base->type->kind == GLSPV_TYPE_REFERENCE ? base->type->element : base->type;
    return glspv_get_member_layout(container, node->member, get_layout(container, base));
}

static const char *format_member_layout(struct glspv_context *ctx,
                                        const struct glspv_occurrence *occurrence)
{
    const struct glspv_index_symbol *symbol = occurrence->symbol;
    const struct glspv_type *container = symbol->container;
    struct glspv_layout layout = get_layout(container, occurrence->base);
    glspv_string text = {};
    glspv_append_format(ctx, &text, "member of %s", glspv_get_type_name(ctx, container));
    if (!layout.packing || !has_memory_layout(container, &(uint32_t){MAX_VISITED_TYPES}))
        return text.items;
    uint64_t *offsets = GLSPV_NEW(ctx, uint64_t, container->count);
    glspv_compute_member_offsets(container, layout, offsets);
    const struct glspv_type *type = container->members[symbol->member_index].type;
    struct glspv_extent extent = glspv_compute_extent(
        type, glspv_get_member_layout(container, symbol->member_index, layout));
    glspv_append_format(ctx, &text, ": offset %llu",
                        (unsigned long long)offsets[symbol->member_index]);
    if (extent.size)
        glspv_append_format(ctx, &text, ", size %llu", (unsigned long long)extent.size);
    if (type->kind == GLSPV_TYPE_ARRAY || type->kind == GLSPV_TYPE_MATRIX)
        glspv_append_format(ctx, &text, ", stride %llu", (unsigned long long)extent.stride);
    glspv_append_format(ctx, &text, " (%s)", packing_names[layout.packing]);
    return text.items;
}

static const char *format_details(struct glspv_context *ctx,
                                  const struct glspv_occurrence *occurrence)
{
    const struct glspv_index_symbol *symbol = occurrence->symbol;
    if (!symbol->declaration.file)
        return symbol->kind == GLSPV_NAME_MEMBER && !symbol->container ? "swizzle" : "built-in";
    if (symbol->container)
        return format_member_layout(ctx, occurrence);
    const struct glspv_type *type = symbol->type ? glspv_get_innermost_type(symbol->type) : nullptr;
    if (!type || !type->block || !type->packing ||
        !has_memory_layout(type, &(uint32_t){MAX_VISITED_TYPES}))
        return "";
    return glspv_format_string(
        ctx, "size %llu (%s)",
        (unsigned long long)glspv_compute_extent(type, get_layout(type, nullptr)).size,
        packing_names[type->packing]);
}

const void *glspv_query_hover(const struct glspv_query *query)
{
    const struct glspv_occurrence *occurrence = glspv_find_occurrence(query->index, query->cursor);
    if (!occurrence)
        return nullptr;
    struct glspv_hover *hover = GLSPV_NEW(query->ctx, struct glspv_hover, 1);
    hover->range = glspv_encode_span(query->index, occurrence->span);
    hover->declaration = glspv_format_declaration(query->ctx, occurrence->symbol);
    hover->details = format_details(query->ctx, occurrence);
    return hover;
}
