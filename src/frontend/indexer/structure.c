// Brackets and scopes, from the tokens alone, so that they are known for code that has errors.
#include "frontend/indexer/resolver.h"
#include "frontend/sema/sema.h"

static int get_kind(const struct glspv_resolver *resolver, uint32_t index)
{
    return index < resolver->token_count ? resolver->tokens[index].identifier->kind
                                         : GLSPV_TOKEN_END;
}

static bool is_delimiter(int kind)
{
    return kind == ';' || kind == '{' || kind == '}';
}

// Returns true if a token of `kind` ends the parentheses or square brackets that open at `index`.
static bool ends_unclosed_bracket(const struct glspv_resolver *resolver, uint32_t index, int kind)
{
    return get_kind(resolver, index) != '{' && is_delimiter(kind) &&
           !(kind == ';' && index && glspv_has_spelling(&resolver->tokens[index - 1], "for"));
}

void glspv_match_brackets(struct glspv_resolver *resolver)
{
    struct glspv_token_facts *facts = resolver->facts;
    uint32_t enclosing = 0, start = 0;
    for (uint32_t i = 0; i < resolver->token_count; i++) {
        int kind = get_kind(resolver, i);
        for (; enclosing && ends_unclosed_bracket(resolver, enclosing - 1, kind);
             enclosing = facts[enclosing - 1].enclosing)
            facts[enclosing - 1].closing = i - 1;
        facts[i].enclosing = enclosing;
        facts[i].statement_start = start;
        start = is_delimiter(kind) ? i + 1 : start;
        if (kind == '(' || kind == '[' || kind == '{') {
            facts[i].closing = resolver->token_count;
            enclosing = i + 1;
        } else if (enclosing && (kind == '}' || ((kind == ')' || kind == ']') &&
                                                 get_kind(resolver, enclosing - 1) != '{'))) {
            facts[enclosing - 1].closing = i;
            enclosing = facts[enclosing - 1].enclosing;
        }
    }
    facts[resolver->token_count].statement_end = resolver->token_count;
    for (uint32_t i = resolver->token_count; i--;)
        facts[i].statement_end =
            is_delimiter(get_kind(resolver, i)) ? i : facts[i + 1].statement_end;
}

uint32_t glspv_find_scope_end(const struct glspv_resolver *resolver, uint32_t index)
{
    const struct glspv_token_facts *facts = resolver->facts;
    if (!facts[index].enclosing)
        return resolver->token_count;
    uint32_t bracket = facts[index].enclosing - 1, end = facts[bracket].closing;
    if (get_kind(resolver, bracket) == '{')
        return end;
    // A parameter or a loop variable is in scope up to the end of the body, which may itself be a
    // loop or a selection.
    while (++end < resolver->token_count && get_kind(resolver, end) != '}') {
        int kind = get_kind(resolver, end);
        end = kind == '(' || kind == '{' ? facts[end].closing : end;
        if ((kind == ';' || kind == '{') &&
            (end + 1 >= resolver->token_count ||
             !glspv_has_spelling(&resolver->tokens[end + 1], "else")))
            break;
    }
    return end < resolver->token_count ? end : resolver->token_count;
}

// Returns the type of the operand before the `.` at `dot`, or NULL. If the parser did not reach it,
// the operand must be a name or a call, with optional subscripts.
static const struct glspv_type *get_base_type(const struct glspv_resolver *resolver, uint32_t dot)
{
    const struct glspv_token_facts *facts = resolver->facts;
    if (facts[dot].base && !glspv_is_error_node(facts[dot].base))
        return facts[dot].base->type;
    uint32_t end = dot, subscript_count = 0;
    for (; end && get_kind(resolver, end - 1) == ']' && facts[end - 1].enclosing; subscript_count++)
        end = facts[end - 1].enclosing - 1;
    if (end && get_kind(resolver, end - 1) == ')' && facts[end - 1].enclosing)
        end = facts[end - 1].enclosing - 1;
    const struct glspv_index_symbol *symbol = end ? facts[end - 1].symbol : nullptr;
    const struct glspv_type *type = !symbol            ? nullptr
                                    : symbol->function ? symbol->function->result
                                                       : symbol->type;
    for (; type && subscript_count; subscript_count--)
        type = glspv_has_elements(type) ? glspv_get_element_type(type, 0) : nullptr;
    return type;
}

static struct glspv_index_symbol *resolve_field(struct glspv_resolver *resolver,
                                                const struct glspv_type *type,
                                                const struct glspv_identifier *name)
{
    static const char sets[][5] = {"xyzw", "rgba", "stpq"};
    type = type->kind == GLSPV_TYPE_REFERENCE ? type->element : type;
    for (uint32_t i = 0; type->kind == GLSPV_TYPE_STRUCT && i < type->count; i++)
        if (strcmp(type->members[i].name, name->text) == 0)
            return glspv_get_member_symbol(resolver, type, i);
    for (size_t i = 0; glspv_is_scalar_or_vector(type) && i < GLSPV_COUNT(sets); i++) {
        if (name->length > 4 || strspn(name->text, sets[i]) < name->length)
            continue;
        struct glspv_index_symbol *swizzle =
            glspv_create_index_symbol(resolver->ctx, GLSPV_NAME_MEMBER, name->text);
        swizzle->type = glspv_get_vector_type(type->scalar, name->length);
        return swizzle;
    }
    return nullptr;
}

// Returns false for a name that declares something, or that is a layout qualifier.
static bool may_be_reference(const struct glspv_resolver *resolver, uint32_t index)
{
    if (!index)
        return true;
    const struct glspv_token *previous = &resolver->tokens[index - 1];
    const struct glspv_index_symbol *symbol = resolver->facts[index - 1].symbol;
    const struct glspv_keyword *keyword = previous->identifier->keyword;
    int kind = previous->identifier->kind;
    uint32_t enclosing = resolver->facts[index].enclosing;
    if (kind == '(' || kind == ',')
        return enclosing < 2 || !glspv_has_spelling(&resolver->tokens[enclosing - 2], "layout");
    return kind != ']' && !(symbol && symbol->kind == GLSPV_NAME_TYPE) &&
           !(keyword && keyword->kind == GLSPV_KEYWORD_TYPE);
}

// The declarations of one identifier, innermost first.
struct binding {
    struct glspv_index_symbol *symbol;
    struct binding *shadowed;
};

static struct glspv_index_symbol *look_up_name(struct glspv_resolver *resolver,
                                               struct glspv_map *bindings, uint32_t index)
{
    void **slot = glspv_map_get_or_insert(resolver->ctx, bindings,
                                          (uintptr_t)resolver->tokens[index].identifier, 0);
    struct binding *binding = *slot;
    while (binding && binding->symbol->scope_end < index)
        binding = binding->shadowed;
    struct glspv_token_facts *facts = &resolver->facts[index];
    if (facts->is_declaration && facts->symbol->scope_end)
        binding = glspv_copy_bytes(resolver->ctx, &(struct binding){facts->symbol, binding},
                                   sizeof *binding);
    *slot = binding;
    return binding ? binding->symbol : nullptr;
}

void glspv_resolve_remaining_names(struct glspv_resolver *resolver)
{
    struct glspv_index_token *tokens = resolver->indexer->index.tokens.items;
    struct glspv_map bindings = {};
    for (uint32_t i = 0; i < resolver->token_count; i++) {
        struct glspv_token_facts *facts = &resolver->facts[i];
        if (get_kind(resolver, i) == '.')
            tokens[i].base_type = get_base_type(resolver, i);
        if (get_kind(resolver, i) != GLSPV_TOKEN_IDENTIFIER)
            continue;
        if (i && get_kind(resolver, i - 1) == '.') {
            if (tokens[i - 1].base_type)
                facts->symbol = resolve_field(resolver, tokens[i - 1].base_type,
                                              resolver->tokens[i].identifier);
        } else if (facts->is_declaration) {
            look_up_name(resolver, &bindings, i);
        } else if (!facts->symbol && may_be_reference(resolver, i)) {
            facts->symbol = look_up_name(resolver, &bindings, i);
        }
    }
}
