// Completion of names, members, swizzles, layout qualifiers, directives and extensions.
#include "analysis/index/index.h"
#include "support/map.h"

#include <stdlib.h>

void glspv_add_completion(struct glspv_context *ctx, glspv_completion_list *list,
                          struct glspv_completion completion)
{
    completion.detail = completion.detail ? completion.detail : "";
    GLSPV_PUSH(ctx, *list, glspv_copy_bytes(ctx, &completion, sizeof completion));
}

static void add_swizzle(struct glspv_context *ctx, glspv_completion_list *list,
                        const struct glspv_type *vector, const char *name)
{
    const struct glspv_type *type = glspv_get_vector_type(vector->scalar, (uint32_t)strlen(name));
    glspv_add_completion(
        ctx, list,
        (struct glspv_completion){name, glspv_get_type_name(ctx, type), GLSPV_NAME_MEMBER, true});
}

// Offers the components, their leading runs, and each extension of `prefix` by one component.
static void add_swizzles(struct glspv_context *ctx, glspv_completion_list *list,
                         const struct glspv_type *vector, const char *prefix)
{
    static const char sets[][5] = {"xyzw", "rgba", "stpq"};
    size_t prefix_length = strlen(prefix);
    for (size_t i = 0; i < GLSPV_COUNT(sets); i++) {
        const char *letters = glspv_copy_bytes(ctx, sets[i], vector->count);
        bool is_extensible = strspn(prefix, letters) == prefix_length && prefix_length <= 4;
        if (is_extensible && prefix_length)
            add_swizzle(ctx, list, vector, prefix);
        for (const char *c = letters; is_extensible && prefix_length < 4 && *c; c++)
            add_swizzle(ctx, list, vector, glspv_format_string(ctx, "%s%c", prefix, *c));
        for (size_t length = 2; length <= vector->count; length++)
            add_swizzle(ctx, list, vector, glspv_copy_bytes(ctx, letters, length));
    }
}

static void add_members(const struct glspv_query *query, const struct glspv_cursor_context *context,
                        glspv_completion_list *list)
{
    struct glspv_context *ctx = query->ctx;
    const struct glspv_type *type = nullptr;
    for (uint32_t i = 0; !type && i < query->index->tokens.count; i++) {
        const struct glspv_index_token *token = &query->index->tokens.items[i];
        if (token->span.file == context->previous.file &&
            !glspv_compare_spans(token->span, context->previous))
            type = token->base_type;
    }
    if (!type)
        return;
    type = type->kind == GLSPV_TYPE_REFERENCE ? type->element : type;
    for (uint32_t i = 0; type->kind == GLSPV_TYPE_STRUCT && i < type->count; i++)
        glspv_add_completion(
            ctx, list,
            (struct glspv_completion){type->members[i].name,
                                      glspv_get_type_name(ctx, type->members[i].type),
                                      GLSPV_NAME_MEMBER, false});
    if (type->kind == GLSPV_TYPE_VECTOR)
        add_swizzles(
            ctx, list, type,
            glspv_copy_bytes(ctx, glspv_get_span_text(context->prefix), context->prefix.length));
    else if (glspv_has_elements(type))
        glspv_add_completion(
            ctx, list,
            (struct glspv_completion){"length", "int length()", GLSPV_NAME_FUNCTION, true});
}

static void add_directives(struct glspv_context *ctx, glspv_completion_list *list)
{
    static const char names[][10] = {"define",    "elif",   "else",  "endif",  "error",
                                     "extension", "if",     "ifdef", "ifndef", "include",
                                     "line",      "pragma", "undef", "version"};
    for (size_t i = 0; i < GLSPV_COUNT(names); i++)
        glspv_add_completion(ctx, list,
                             (struct glspv_completion){names[i], "", GLSPV_NAME_KEYWORD, true});
}

static int compare_innermost_first(const void *left, const void *right)
{
    const struct glspv_index_symbol *a = *(const struct glspv_index_symbol *const *)left,
                                    *b = *(const struct glspv_index_symbol *const *)right;
    return a->scope_start == b->scope_start  ? strcmp(a->name, b->name)
           : a->scope_start > b->scope_start ? -1
                                             : 1;
}

static void add_symbols(const struct glspv_query *query, struct glspv_span prefix,
                        glspv_completion_list *list)
{
    uint32_t token = glspv_count_tokens_before(query->index, prefix);
    GLSPV_LIST(const struct glspv_index_symbol *) symbols = {};
    for (uint32_t i = 0; i < query->index->symbols.count; i++) {
        const struct glspv_index_symbol *symbol = query->index->symbols.items[i];
        if (glspv_is_in_scope(symbol, token) && symbol->kind != GLSPV_NAME_BLOCK &&
            (symbol->scope_start < token || symbol->kind == GLSPV_NAME_MACRO))
            GLSPV_PUSH(query->ctx, symbols, symbol);
    }
    if (symbols.count)
        qsort(symbols.items, symbols.count, sizeof *symbols.items, compare_innermost_first);
    for (uint32_t i = 0; i < symbols.count; i++)
        glspv_add_completion(
            query->ctx, list,
            (struct glspv_completion){symbols.items[i]->name,
                                      glspv_format_symbol_detail(query->ctx, symbols.items[i]),
                                      symbols.items[i]->kind, false});
}

static void remove_duplicate_names(struct glspv_context *ctx, glspv_completion_list *list)
{
    struct glspv_map names = {};
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        void **slot = glspv_map_get_or_insert_name(ctx, &names, list->items[i]->name);
        if (!*slot)
            list->items[count++] = list->items[i];
        *slot = list;
    }
    list->count = count;
}

const void *glspv_query_completions(const struct glspv_query *query)
{
    struct glspv_context *ctx = query->ctx;
    const struct glspv_index *index = query->index;
    struct glspv_cursor_context context = glspv_scan_to_cursor(query);
    char first = *glspv_get_span_text(context.prefix);
    if (context.is_in_comment || (context.prefix.length && first >= '0' && first <= '9'))
        return nullptr;
    glspv_completion_list list = {};
    if (glspv_has_span_text(context.previous, ".")) {
        add_members(query, &context, &list);
    } else if (context.directive.file &&
               !glspv_compare_spans(context.previous, context.directive)) {
        add_directives(ctx, &list);
    } else if (context.directive.file && glspv_has_span_text(context.previous, "extension")) {
        index->list_builtins(ctx, index->language, GLSPV_BUILTIN_EXTENSIONS, &list);
    } else if (glspv_has_span_text(context.callee, "layout") &&
               (glspv_has_span_text(context.previous, "(") ||
                glspv_has_span_text(context.previous, ","))) {
        index->list_builtins(ctx, index->language, GLSPV_BUILTIN_LAYOUTS, &list);
    } else {
        add_symbols(query, context.prefix, &list);
        index->list_builtins(ctx, index->language, GLSPV_BUILTIN_NAMES, &list);
    }
    remove_duplicate_names(ctx, &list);
    struct glspv_completions completions = {glspv_encode_span(index, context.prefix), list.items,
                                            list.count};
    return glspv_copy_bytes(ctx, &completions, sizeof completions);
}
