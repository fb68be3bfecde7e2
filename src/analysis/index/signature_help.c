// The overloads of the call that encloses the cursor.
#include "analysis/index/index.h"

static const struct glspv_type *find_sampler_type(const struct glspv_index *index,
                                                  struct glspv_span argument)
{
    const struct glspv_occurrence *occurrence = glspv_find_occurrence(index, argument);
    if (!occurrence || !occurrence->symbol->type)
        return nullptr;
    const struct glspv_type *type = glspv_get_innermost_type(occurrence->symbol->type);
    return type->kind == GLSPV_TYPE_IMAGE ? type : nullptr;
}

// Prefers the overload to which the call resolved, among those that have the active parameter.
static size_t select_overload(const struct glspv_query *query,
                              const struct glspv_cursor_context *context,
                              glspv_signature_label_list list)
{
    const struct glspv_occurrence *callee = glspv_find_occurrence(query->index, context->callee);
    const struct glspv_overload *resolved =
        callee ? glspv_get_symbol_overload(query->ctx, callee->symbol) : nullptr;
    size_t selected = 0;
    for (uint32_t i = list.count; i--;) {
        if (list.items[i]->parameter_count <= context->argument_index)
            continue;
        if (resolved && strcmp(resolved->label, list.items[i]->label) == 0)
            return i;
        selected = i;
    }
    return selected;
}

const void *glspv_query_signature_help(const struct glspv_query *query)
{
    struct glspv_context *ctx = query->ctx;
    const struct glspv_index *index = query->index;
    struct glspv_cursor_context context = glspv_scan_to_cursor(query);
    if (context.is_in_comment || !context.callee.file)
        return nullptr;
    const char *name =
        glspv_copy_bytes(ctx, glspv_get_span_text(context.callee), context.callee.length);
    glspv_signature_label_list list = {};
    for (uint32_t i = 0; i < index->symbols.count; i++) {
        const struct glspv_index_symbol *symbol = index->symbols.items[i];
        const struct glspv_overload *overload =
            strcmp(symbol->name, name) == 0 ? glspv_get_symbol_overload(ctx, symbol) : nullptr;
        if (overload)
            GLSPV_PUSH(ctx, list, overload);
    }
    index->list_builtin_overloads(ctx, index->language, name,
                                  find_sampler_type(index, context.first_argument), &list);
    if (!list.count)
        return nullptr;
    struct glspv_signature_help help = {
        list.items, list.count, select_overload(query, &context, list), context.argument_index};
    return glspv_copy_bytes(ctx, &help, sizeof help);
}
