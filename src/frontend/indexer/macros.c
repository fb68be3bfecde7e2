// The symbols and occurrences of macros and of their parameters.
#include "frontend/indexer/resolver.h"
#include "frontend/preprocessor/state.h"

enum { MAX_LISTED_TOKENS = 256 };

static void add_occurrence(struct glspv_resolver *resolver, const struct glspv_token *token,
                           const struct glspv_index_symbol *symbol, bool is_declaration)
{
    struct glspv_occurrence occurrence = glspv_locate_spelling(resolver, token);
    occurrence.symbol = symbol;
    occurrence.is_declaration = is_declaration;
    GLSPV_PUSH(resolver->ctx, resolver->indexer->index.occurrences, occurrence);
}

static struct glspv_index_symbol *get_macro_symbol(struct glspv_resolver *resolver,
                                                   const struct glspv_macro_definition *macro,
                                                   const char *name)
{
    struct glspv_context *ctx = resolver->ctx;
    void **slot = glspv_map_get_or_insert(ctx, &resolver->symbols_by_target, (uintptr_t)macro, 0);
    if (*slot)
        return *slot;
    struct glspv_index_symbol *symbol = glspv_create_index_symbol(ctx, GLSPV_NAME_MACRO, name);
    glspv_name_list parameters = {};
    for (uint32_t i = 0; i < macro->parameters.count; i++)
        GLSPV_PUSH(ctx, parameters, macro->parameters.items[i].identifier->text);
    if (macro->kind == GLSPV_MACRO_FUNCTION)
        symbol->overload = glspv_create_overload(ctx, name, parameters);
    glspv_string text = {};
    glspv_append_format(ctx, &text, "#define %s",
                        symbol->overload ? symbol->overload->label : name);
    for (uint32_t i = 0; i < macro->body.count && i < MAX_LISTED_TOKENS; i++) {
        const struct glspv_token *token = &macro->body.items[i];
        glspv_append_string(ctx, &text, !i || token->flags & GLSPV_AFTER_SPACE ? " " : "");
        glspv_append_string(ctx, &text, token->identifier->text);
    }
    glspv_append_string(ctx, &text, macro->body.count > MAX_LISTED_TOKENS ? " ..." : "");
    symbol->macro_text = text.items;
    return *slot = symbol;
}

static void index_parameters(struct glspv_resolver *resolver,
                             const struct glspv_macro_definition *macro)
{
    struct glspv_context *ctx = resolver->ctx;
    struct glspv_index_symbol *symbols =
        GLSPV_NEW(ctx, struct glspv_index_symbol, macro->parameters.count);
    for (uint32_t i = 0; i < macro->parameters.count; i++) {
        const struct glspv_token *token = &macro->parameters.items[i];
        symbols[i].kind = GLSPV_NAME_MACRO;
        symbols[i].name = token->identifier->text;
        symbols[i].declaration = glspv_get_token_span(resolver, token);
        GLSPV_PUSH(ctx, resolver->indexer->index.symbols, &symbols[i]);
        add_occurrence(resolver, token, &symbols[i], true);
    }
    for (uint32_t i = 0; macro->parameters.count && i < macro->body.count; i++)
        if (macro->parameter_numbers[i])
            add_occurrence(resolver, &macro->body.items[i],
                           &symbols[macro->parameter_numbers[i] - 1], false);
}

static void index_definition(struct glspv_resolver *resolver,
                             const struct glspv_macro_definition *macro)
{
    struct glspv_index_symbol *symbol =
        get_macro_symbol(resolver, macro, macro->name.identifier->text);
    symbol->declaration = glspv_get_token_span(resolver, &macro->name);
    symbol->is_global = true;
    symbol->scope_end = UINT32_MAX;
    GLSPV_PUSH(resolver->ctx, resolver->indexer->index.symbols, symbol);
    void **slot = glspv_map_get_or_insert(resolver->ctx, &resolver->globals,
                                          (uintptr_t)macro->name.identifier, 0);
    *slot = *slot ? *slot : symbol;
    add_occurrence(resolver, &macro->name, symbol, true);
    index_parameters(resolver, macro);
}

void glspv_index_macros(struct glspv_resolver *resolver)
{
    const struct glspv_index_event *events = resolver->indexer->events.items;
    uint32_t count = resolver->indexer->events.count;
    for (uint32_t i = 0; i < count; i++)
        if (events[i].kind == GLSPV_INDEX_MACRO_DEFINITION)
            index_definition(resolver, events[i].target);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind != GLSPV_INDEX_MACRO_USE)
            continue;
        // The #ifndef of an include guard precedes the definition.
        const struct glspv_identifier *name = events[i].token->identifier;
        const struct glspv_index_symbol *symbol =
            events[i].target ? get_macro_symbol(resolver, events[i].target, name->text)
                             : glspv_map_get(&resolver->globals, (uintptr_t)name, 0);
        if (symbol)
            add_occurrence(resolver, events[i].token, symbol, false);
    }
}

// Such a name refers to the global of that name, unless it is a member or an operand of `##`.
static void index_body(struct glspv_resolver *resolver, glspv_token_list body)
{
    for (uint32_t i = 0; i < body.count; i++) {
        const struct glspv_token *token = &body.items[i];
        int previous = i ? token[-1].identifier->kind : 0;
        int next = i + 1 < body.count ? token[1].identifier->kind : 0;
        const struct glspv_index_symbol *symbol =
            glspv_map_get(&resolver->globals, (uintptr_t)token->identifier, 0);
        if (symbol && !resolver->is_body_token_indexed[token->flags >> GLSPV_BODY_TOKEN_SHIFT] &&
            previous != '.' && previous != GLSPV_TOKEN_PASTE && next != GLSPV_TOKEN_PASTE)
            add_occurrence(resolver, token, symbol, false);
    }
}

void glspv_index_macro_bodies(struct glspv_resolver *resolver)
{
    for (uint32_t i = 0; i < resolver->indexer->events.count; i++) {
        const struct glspv_index_event *event = &resolver->indexer->events.items[i];
        if (event->kind == GLSPV_INDEX_MACRO_DEFINITION)
            index_body(resolver, ((const struct glspv_macro_definition *)event->target)->body);
    }
}
