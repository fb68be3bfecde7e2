// The global declarations of a file.
#include "analysis/index/index.h"

#include <stdlib.h>

static int compare_items(const void *left, const void *right)
{
    const struct glspv_outline_item *a = *(const struct glspv_outline_item *const *)left,
                                    *b = *(const struct glspv_outline_item *const *)right;
    struct glspv_position x = a->name_range.start, y = b->name_range.start;
    int order = glspv_compare_spans((struct glspv_span){.line = x.line, .column = x.character},
                                    (struct glspv_span){.line = y.line, .column = y.character});
    return order ? order : strcmp(a->name, b->name);
}

// A declaration that a macro generates is listed at the invocation.
static struct glspv_span get_name_span(const struct glspv_index *index,
                                       const struct glspv_index_symbol *symbol)
{
    return symbol->kind == GLSPV_NAME_MACRO ? symbol->declaration
                                            : index->tokens.items[symbol->name_token].span;
}

static void set_ranges(const struct glspv_index *index, const struct glspv_index_symbol *symbol,
                       struct glspv_outline_item *item)
{
    struct glspv_span name = get_name_span(index, symbol);
    item->range = item->name_range = glspv_encode_span(index, name);
    if (symbol->kind == GLSPV_NAME_MACRO)
        return;
    struct glspv_span first = index->tokens.items[symbol->first_token].span,
                      last = index->tokens.items[symbol->last_token].span;
    if (first.file == name.file && glspv_compare_spans(first, name) < 0)
        item->range.start = glspv_encode_span(index, first).start;
    name.column += name.length;
    if (last.file == name.file && glspv_compare_spans(last, name) >= 0)
        item->range.end = glspv_encode_span(index, last).end;
}

static const struct glspv_outline *create_outline(const struct glspv_query *query,
                                                  const struct glspv_index_symbol *const *symbols,
                                                  uint32_t count, bool lists_members)
{
    struct glspv_context *ctx = query->ctx;
    GLSPV_LIST(const struct glspv_outline_item *) items = {};
    for (uint32_t i = 0; i < count; i++) {
        const struct glspv_index_symbol *symbol = symbols[i];
        if ((!lists_members && !symbol->is_global) ||
            get_name_span(query->index, symbol).file != query->cursor.file)
            continue;
        struct glspv_outline_item *item = GLSPV_NEW(ctx, struct glspv_outline_item, 1);
        item->name = symbol->name;
        item->kind = symbol->kind;
        item->detail = glspv_format_symbol_detail(ctx, symbol);
        set_ranges(query->index, symbol, item);
        if (symbol->members.count)
            item->members =
                create_outline(query, symbol->members.items, symbol->members.count, true);
        GLSPV_PUSH(ctx, items, item);
    }
    if (items.count)
        qsort(items.items, items.count, sizeof *items.items, compare_items);
    struct glspv_outline outline = {items.items, items.count};
    return glspv_copy_bytes(ctx, &outline, sizeof outline);
}

const void *glspv_query_outline(const struct glspv_query *query)
{
    return create_outline(query,
                          (const struct glspv_index_symbol *const *)query->index->symbols.items,
                          query->index->symbols.count, false);
}
