// Definitions, references and rename.
#include "analysis/index/index.h"
#include "support/map.h"

#include <stdlib.h>

typedef GLSPV_LIST(const struct glspv_occurrence *) occurrence_list;

static bool is_same_span(struct glspv_span a, struct glspv_span b)
{
    return a.file == b.file && !glspv_compare_spans(a, b);
}

// Each expansion of a macro or inclusion of a file declares a new symbol, but in the text they are
// one name.
static bool is_same_symbol(const struct glspv_index_symbol *a, const struct glspv_index_symbol *b)
{
    return a == b || (is_same_span(a->declaration, b->declaration) &&
                      (a->declaration.file || a->kind == b->kind) && !strcmp(a->name, b->name));
}

const void *glspv_query_definition(const struct glspv_query *query)
{
    const struct glspv_index *index = query->index;
    const struct glspv_occurrence *occurrence = glspv_find_occurrence(index, query->cursor);
    struct glspv_span span = occurrence ? occurrence->symbol->declaration : (struct glspv_span){};
    for (uint32_t i = 0; !occurrence && i < index->files.count; i++) {
        const struct glspv_index_file *file = index->files.items[i];
        if (file->includer == query->cursor.file && file->include_line == query->cursor.line)
            span = (struct glspv_span){file, 1, 1, 0};
    }
    if (!span.file || span.file->is_virtual)
        return nullptr;
    struct glspv_range range = glspv_encode_span(index, span);
    return glspv_copy_bytes(query->ctx, &range, sizeof range);
}

static int compare_occurrences(const void *left, const void *right)
{
    const struct glspv_occurrence *a = *(const struct glspv_occurrence *const *)left,
                                  *b = *(const struct glspv_occurrence *const *)right;
    int order = strcmp(a->span.file->name, b->span.file->name);
    order = order ? order : glspv_compare_spans(a->span, b->span);
    return order ? order : b->is_declaration - a->is_declaration;
}

static occurrence_list collect_occurrences(const struct glspv_query *query,
                                           const struct glspv_index_symbol *symbol)
{
    occurrence_list list = {};
    for (uint32_t i = 0; i < query->index->occurrences.count; i++)
        if (is_same_symbol(query->index->occurrences.items[i].symbol, symbol))
            GLSPV_PUSH(query->ctx, list, &query->index->occurrences.items[i]);
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, compare_occurrences);
    return list;
}

static struct glspv_references *create_references(const struct glspv_query *query,
                                                  occurrence_list list)
{
    GLSPV_LIST(const struct glspv_reference *) items = {};
    for (uint32_t i = 0; i < list.count; i++) {
        struct glspv_span span = list.items[i]->span;
        if (span.file->is_virtual || (i && is_same_span(span, list.items[i - 1]->span)))
            continue;
        struct glspv_reference reference = {glspv_encode_span(query->index, span),
                                            list.items[i]->is_declaration};
        GLSPV_PUSH(query->ctx, items, glspv_copy_bytes(query->ctx, &reference, sizeof reference));
    }
    struct glspv_references references = {items.items, items.count, nullptr};
    return glspv_copy_bytes(query->ctx, &references, sizeof references);
}

const void *glspv_query_references(const struct glspv_query *query)
{
    const struct glspv_occurrence *occurrence = glspv_find_occurrence(query->index, query->cursor);
    return occurrence ? create_references(query, collect_occurrences(query, occurrence->symbol))
                      : nullptr;
}

// The following functions return the reason to reject a rename, or NULL.

static const char *check_spellings(const struct glspv_query *query,
                                   const struct glspv_index_symbol *symbol, occurrence_list list)
{
    struct glspv_context *ctx = query->ctx;
    if (!symbol->declaration.file)
        return glspv_format_string(ctx, "'%s' is not declared in the source", symbol->name);
    struct glspv_map spans = {};
    for (uint32_t i = 0; i < list.count; i++) {
        struct glspv_span span = list.items[i]->span;
        if (span.file->is_virtual)
            return glspv_format_string(ctx, "'%s' occurs in a -D flag", symbol->name);
        if (list.items[i]->is_pasted)
            return glspv_format_string(ctx, "'##' forms '%s' at %s:%u", symbol->name,
                                       span.file->name, span.line);
        *glspv_map_get_or_insert(ctx, &spans, (uintptr_t)span.file,
                                 (uint64_t)span.line << 32 | span.column) = ctx;
    }
    for (uint32_t i = 0; i < query->index->occurrences.count; i++) {
        const struct glspv_occurrence *other = &query->index->occurrences.items[i];
        struct glspv_span span = other->span;
        if (glspv_map_get(&spans, (uintptr_t)span.file, (uint64_t)span.line << 32 | span.column) &&
            !is_same_symbol(other->symbol, symbol) &&
            (!other->is_pasted || symbol->kind != GLSPV_NAME_MACRO))
            return glspv_format_string(ctx, "a macro also uses '%s' at %s:%u for another symbol",
                                       symbol->name, span.file->name, span.line);
    }
    return nullptr;
}

static bool has_conflict(const struct glspv_index_symbol *symbol, occurrence_list list,
                         const struct glspv_index_symbol *other)
{
    if (symbol->kind == GLSPV_NAME_MACRO || other->kind == GLSPV_NAME_MACRO ||
        (symbol->container && symbol->container == other->container) ||
        (symbol->scope_end && symbol->scope_end == other->scope_end))
        return true;
    for (uint32_t i = 0; symbol->scope_end && i < list.count; i++)
        if (glspv_is_in_scope(other, list.items[i]->token))
            return true;
    return false;
}

static const char *check_new_name(const struct glspv_query *query,
                                  const struct glspv_index_symbol *symbol, occurrence_list list)
{
    struct glspv_context *ctx = query->ctx;
    const struct glspv_index *index = query->index;
    const char *name = query->new_name, *end = name;
    while (glspv_is_name_character(*end))
        end++;
    if (*end || !*name || (*name >= '0' && *name <= '9'))
        return glspv_format_string(ctx, "'%s' is not an identifier", name);
    glspv_completion_list builtins = {};
    index->list_builtins(ctx, index->language, GLSPV_BUILTIN_NAMES, &builtins);
    bool is_reserved = glspv_starts_with(name, "gl_") || glspv_starts_with(name, "GL_") ||
                       index->is_reserved_word(ctx, index->language, name);
    for (uint32_t i = 0; symbol->scope_end && i < builtins.count; i++)
        is_reserved |= strcmp(builtins.items[i]->name, name) == 0;
    if (is_reserved)
        return glspv_format_string(ctx, "'%s' is a reserved or built-in name", name);
    for (uint32_t i = 0; i < index->symbols.count; i++) {
        const struct glspv_index_symbol *other = index->symbols.items[i];
        if (strcmp(other->name, name) == 0 && strcmp(symbol->name, name) != 0 &&
            has_conflict(symbol, list, other))
            return glspv_format_string(ctx, "'%s' conflicts with the declaration at %s:%u", name,
                                       other->declaration.file->name, other->declaration.line);
    }
    return nullptr;
}

const void *glspv_query_rename(const struct glspv_query *query)
{
    const struct glspv_occurrence *occurrence = glspv_find_occurrence(query->index, query->cursor);
    if (!occurrence)
        return nullptr;
    occurrence_list list = collect_occurrences(query, occurrence->symbol);
    const char *error_message = check_spellings(query, occurrence->symbol, list);
    if (!error_message && query->new_name)
        error_message = check_new_name(query, occurrence->symbol, list);
    struct glspv_references *references =
        create_references(query, error_message ? (occurrence_list){} : list);
    references->error_message = error_message;
    return references;
}
