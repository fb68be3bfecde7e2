// Converts the parser's events to symbols and occurrences.
#include "frontend/indexer/resolver.h"
#include "frontend/sema/sema.h"

struct glspv_span glspv_get_token_span(const struct glspv_resolver *resolver,
                                       const struct glspv_token *token)
{
    const struct glspv_indexer *indexer = resolver->indexer;
    return (struct glspv_span){
        indexer->loaded_files.items[indexer->tokens->regions.items[token->region].file],
        token->line, token->column, token->identifier->length};
}

struct glspv_occurrence glspv_locate_spelling(struct glspv_resolver *resolver,
                                              const struct glspv_token *token)
{
    uint32_t number = token->flags >> GLSPV_BODY_TOKEN_SHIFT;
    const struct glspv_token *spelling =
        number ? resolver->indexer->body_tokens.items[number - 1] : token;
    resolver->is_body_token_indexed[number] = true;
    struct glspv_occurrence occurrence = {.span = glspv_get_token_span(resolver, spelling)};
    const char *text = glspv_get_span_text(occurrence.span);
    for (occurrence.span.length = 0; glspv_is_name_character(text[occurrence.span.length]);)
        occurrence.span.length++;
    occurrence.is_pasted = occurrence.span.length != token->identifier->length ||
                           memcmp(text, token->identifier->text, occurrence.span.length) != 0;
    return occurrence;
}

struct glspv_index_symbol *glspv_create_index_symbol(struct glspv_context *ctx,
                                                     enum glspv_name_kind kind, const char *name)
{
    struct glspv_index_symbol *symbol = GLSPV_NEW(ctx, struct glspv_index_symbol, 1);
    symbol->kind = kind;
    symbol->name = name;
    return symbol;
}

static const struct glspv_type *get_valid_type(const struct glspv_type *type)
{
    return type == &glspv_error_type ? nullptr : type;
}

// Sema copies types, so a member is identified by its name and location.
struct glspv_index_symbol *glspv_get_member_symbol(struct glspv_resolver *resolver,
                                                   const struct glspv_type *type, uint32_t index)
{
    const struct glspv_member *member = &type->members[index];
    void **slot = glspv_map_get_or_insert(
        resolver->ctx, &resolver->members, (uintptr_t)member->name,
        ((uint64_t)member->loc.line << 32 | member->loc.column) ^ (uintptr_t)type->name << 12);
    if (*slot)
        return *slot;
    struct glspv_index_symbol *symbol =
        glspv_create_index_symbol(resolver->ctx, GLSPV_NAME_MEMBER, member->name);
    symbol->type = get_valid_type(member->type);
    symbol->container = type;
    symbol->member_index = index;
    return *slot = symbol;
}

static void describe_symbol(struct glspv_index_symbol *symbol, const struct glspv_symbol *source)
{
    if (source->kind == GLSPV_SYMBOL_CONSTANT && source->value) {
        symbol->kind = GLSPV_NAME_CONSTANT;
        symbol->is_read_only = true;
        symbol->value = source->value;
        symbol->type = get_valid_type(source->value->type);
    } else if (source->kind == GLSPV_SYMBOL_VARIABLE && source->object) {
        const struct glspv_variable *variable = &source->object->variable;
        symbol->type = get_valid_type(variable->type);
        symbol->qualifiers = &variable->qualifiers;
        symbol->is_read_only = source->object->read_only;
        if (variable->qualifiers.storage == GLSPV_STORAGE_CONSTANT) {
            symbol->kind = GLSPV_NAME_CONSTANT;
            symbol->value = source->object->value;
        }
    } else if (source->kind == GLSPV_SYMBOL_TYPE || source->kind == GLSPV_SYMBOL_SUBROUTINE_TYPE) {
        symbol->kind = GLSPV_NAME_TYPE;
        symbol->type = source->kind == GLSPV_SYMBOL_TYPE ? get_valid_type(source->type) : nullptr;
    } else if (source->kind == GLSPV_SYMBOL_BLOCK) {
        symbol->kind = GLSPV_NAME_BLOCK;
    }
}

static struct glspv_index_symbol *get_symbol(struct glspv_resolver *resolver,
                                             const struct glspv_symbol *source)
{
    if (source->kind == GLSPV_SYMBOL_MEMBER && source->object) {
        const struct glspv_type *block = source->object->variable.type;
        if (block->kind == GLSPV_TYPE_STRUCT && source->member < block->count)
            return glspv_get_member_symbol(resolver, block, source->member);
    }
    void **slot =
        glspv_map_get_or_insert(resolver->ctx, &resolver->symbols_by_target, (uintptr_t)source, 0);
    if (!*slot) {
        *slot =
            glspv_create_index_symbol(resolver->ctx, GLSPV_NAME_VARIABLE, source->identifier->text);
        describe_symbol(*slot, source);
    }
    return *slot;
}

static struct glspv_index_symbol *get_function_symbol(struct glspv_resolver *resolver,
                                                      const struct glspv_function *function)
{
    void **slot = glspv_map_get_or_insert(resolver->ctx, &resolver->symbols_by_target,
                                          (uintptr_t)function, 0);
    if (!*slot) {
        struct glspv_index_symbol *symbol =
            glspv_create_index_symbol(resolver->ctx, GLSPV_NAME_FUNCTION, function->name);
        symbol->function = function;
        *slot = symbol;
    }
    return *slot;
}

// Returns the `}` of the body or the members after token `index`, or else the end of its statement.
static uint32_t find_last_token(const struct glspv_resolver *resolver, uint32_t index)
{
    uint32_t last = resolver->facts[index].statement_end;
    if (last < resolver->token_count && resolver->tokens[last].identifier->kind == '{')
        last = resolver->facts[last].closing;
    return last < resolver->token_count ? last : resolver->token_count - 1;
}

static void declare_symbol(struct glspv_resolver *resolver, struct glspv_index_symbol *symbol,
                           uint32_t index)
{
    if (!symbol->declaration.file)
        GLSPV_PUSH(resolver->ctx, resolver->indexer->index.symbols, symbol);
    symbol->declaration = glspv_locate_spelling(resolver, &resolver->tokens[index]).span;
    symbol->name_token = index;
    symbol->first_token = resolver->facts[index].statement_start;
    symbol->last_token = find_last_token(resolver, index);
    resolver->facts[index].symbol = symbol;
    resolver->facts[index].is_declaration = true;
}

static void add_global(struct glspv_resolver *resolver, struct glspv_index_symbol *symbol,
                       uint32_t index)
{
    symbol->scope_end = resolver->token_count;
    symbol->is_global = symbol->kind != GLSPV_NAME_MEMBER || !resolver->facts[index].enclosing;
    void **slot = glspv_map_get_or_insert(resolver->ctx, &resolver->globals,
                                          (uintptr_t)resolver->tokens[index].identifier, 0);
    *slot = *slot ? *slot : symbol;
}

static void declare_members(struct glspv_resolver *resolver, const struct glspv_type *type,
                            uint32_t index)
{
    uint32_t brace = resolver->facts[index].statement_end;
    struct glspv_index_symbol *owner = brace ? resolver->facts[brace - 1].symbol : nullptr;
    if (owner && (owner->members.count ||
                  (owner->kind != GLSPV_NAME_BLOCK && owner->kind != GLSPV_NAME_TYPE)))
        owner = nullptr;
    if (owner && owner->kind == GLSPV_NAME_BLOCK)
        owner->type = type;
    uint32_t member_index = 0;
    for (uint32_t i = brace; member_index < type->count && i < resolver->facts[brace].closing;
         i++) {
        const struct glspv_member *member = &type->members[member_index];
        const struct glspv_token *token = &resolver->tokens[i];
        if (token->line != member->loc.line || token->column != member->loc.column ||
            !glspv_has_spelling(token, member->name))
            continue;
        struct glspv_index_symbol *symbol = glspv_get_member_symbol(resolver, type, member_index++);
        declare_symbol(resolver, symbol, i);
        if (owner)
            GLSPV_PUSH(resolver->ctx, owner->members, symbol);
    }
}

static void apply_declaration(struct glspv_resolver *resolver, const struct glspv_symbol *source,
                              uint32_t index)
{
    struct glspv_index_symbol *symbol = get_symbol(resolver, source);
    declare_symbol(resolver, symbol, index);
    symbol->scope_start = index;
    if (source->depth)
        symbol->scope_end = glspv_find_scope_end(resolver, index);
    else
        add_global(resolver, symbol, index);
}

// A function's declaration is its definition, but its scope starts at its first prototype.
static void apply_function_declaration(struct glspv_resolver *resolver,
                                       const struct glspv_index_event *event, uint32_t index)
{
    struct glspv_index_symbol *symbol = get_function_symbol(resolver, event->target);
    if (!symbol->declaration.file)
        symbol->scope_start = index;
    if (!symbol->declaration.file || event->kind == GLSPV_INDEX_FUNCTION_DEFINITION)
        declare_symbol(resolver, symbol, index);
    resolver->facts[index].symbol = symbol;
    resolver->facts[index].is_declaration = true;
    add_global(resolver, symbol, index);
}

static void apply_event(struct glspv_resolver *resolver, const struct glspv_index_event *event,
                        uint32_t index)
{
    struct glspv_token_facts *facts = &resolver->facts[index];
    const char *name = event->token->identifier->text;
    switch (event->kind) {
    case GLSPV_INDEX_MEMBER_LIST:
        declare_members(resolver, event->target, index);
        break;
    case GLSPV_INDEX_DECLARATION:
        apply_declaration(resolver, event->target, index);
        break;
    case GLSPV_INDEX_USE:
        facts->symbol = get_symbol(resolver, event->target);
        break;
    case GLSPV_INDEX_CALL: // a subroutine's dispatcher has no symbol, so its call resolves by name
        facts->symbol = glspv_map_get(&resolver->symbols_by_target, (uintptr_t)event->target, 0);
        break;
    case GLSPV_INDEX_FIELD_SELECTION:
        facts->base = event->target;
        break;
    case GLSPV_INDEX_BUILTIN_CALL:
        facts->symbol = glspv_create_index_symbol(resolver->ctx, GLSPV_NAME_FUNCTION, name);
        facts->symbol->overload = glspv_create_builtin_overload(resolver->ctx, name, event->target);
        break;
    default:
        apply_function_declaration(resolver, event, index);
        break;
    }
}

static void apply_events(struct glspv_resolver *resolver, bool applies_member_lists)
{
    for (uint32_t i = 0; i < resolver->indexer->events.count; i++) {
        // Sema also looks up tokens that it creates, which are not in the list.
        const struct glspv_index_event *event = &resolver->indexer->events.items[i];
        uintptr_t index =
            ((uintptr_t)event->token - (uintptr_t)resolver->tokens) / sizeof *resolver->tokens;
        if (event->kind > GLSPV_INDEX_MACRO_USE && index < resolver->token_count &&
            (event->kind == GLSPV_INDEX_MEMBER_LIST) == applies_member_lists)
            apply_event(resolver, event, (uint32_t)index);
    }
}

static void add_occurrences(struct glspv_resolver *resolver)
{
    for (uint32_t i = 0; i < resolver->token_count; i++) {
        const struct glspv_token_facts *facts = &resolver->facts[i];
        if (!facts->symbol)
            continue;
        struct glspv_occurrence occurrence = glspv_locate_spelling(resolver, &resolver->tokens[i]);
        occurrence.symbol = facts->symbol;
        occurrence.base = i ? facts[-1].base : nullptr;
        occurrence.token = i;
        occurrence.is_declaration = facts->is_declaration;
        GLSPV_PUSH(resolver->ctx, resolver->indexer->index.occurrences, occurrence);
    }
}

void glspv_build_index(struct glspv_context *ctx)
{
    struct glspv_indexer *indexer = ctx->indexer;
    if (!indexer->tokens)
        return;
    uint32_t count = indexer->tokens->list.count;
    struct glspv_resolver resolver = {.ctx = ctx,
                                      .indexer = indexer,
                                      .tokens = indexer->tokens->list.items,
                                      .token_count = count};
    resolver.facts = GLSPV_NEW(ctx, struct glspv_token_facts, (uint64_t)count + 1);
    resolver.is_body_token_indexed = GLSPV_NEW(ctx, bool, indexer->body_tokens.count + 1);
    indexer->index.tokens.items = GLSPV_NEW(ctx, struct glspv_index_token, count);
    indexer->index.tokens.count = indexer->index.tokens.capacity = count;
    for (uint32_t i = 0; i < count; i++)
        indexer->index.tokens.items[i].span = glspv_get_token_span(&resolver, &resolver.tokens[i]);
    glspv_match_brackets(&resolver);
    glspv_index_macros(&resolver);
    apply_events(&resolver, false);
    apply_events(&resolver, true); // a struct's name is declared after its members
    glspv_resolve_remaining_names(&resolver);
    add_occurrences(&resolver);
    glspv_index_macro_bodies(&resolver);
}
