// Parses the qualifiers and the type that precede the declarators of a declaration.
#include "frontend/parser/grammar.h"
#include "frontend/sema/extensions/extensions.h"

#define KIND(name) (1U << GLSPV_KEYWORD_##name)

_Static_assert(GLSPV_KEYWORD_KIND_COUNT <= 32, "sets of keywords have a bit for each kind");

static bool is_unsigned_int(const struct glspv_parser *parser, const struct glspv_token *token)
{
    return glspv_is_extension_enabled(parser->sema, EXT_gpu_shader4) &&
           glspv_has_spelling(token, "unsigned") && glspv_has_spelling(token + 1, "int");
}

bool glspv_is_type_start(struct glspv_parser *parser, const struct glspv_token *token)
{
    enum glspv_keyword_kind kind = glspv_get_keyword_kind(parser, token);
    if (kind || token->identifier->kind != GLSPV_TOKEN_IDENTIFIER)
        return (KIND(TYPE) | KIND(PARAMETERIZED) | KIND(INTRINSIC_TYPE) | KIND(STRUCT)) >> kind & 1;
    const struct glspv_symbol *symbol = glspv_look_up_symbol(parser->sema, token);
    return symbol ? symbol->kind == GLSPV_SYMBOL_TYPE : is_unsigned_int(parser, token);
}

static void parse_layout(struct glspv_parser *parser, struct glspv_specifiers *specifiers)
{
    if (specifiers->keyword_kinds & (KIND(LAYOUT) | KIND(DIRECTION) | KIND(STORAGE)) &&
        glspv_is_strict(parser->sema))
        glspv_require_feature(parser->sema, parser->token, GLSPV_ANY_QUALIFIER_ORDER);
    specifiers->keyword_kinds |= KIND(LAYOUT);
    glspv_consume_keyword(parser);
    glspv_expect_token(parser, '(');
    do {
        if (glspv_peek_token_kind(parser) != GLSPV_TOKEN_IDENTIFIER) {
            glspv_report_syntax_error(parser, "a layout qualifier");
            return;
        }
        const struct glspv_token *name = glspv_consume_token(parser);
        const struct glspv_node *value =
            glspv_accept_token(parser, '=') ? glspv_parse_conditional(parser) : nullptr;
        // A literal may be parenthesized.
        uint32_t token_weight = 0;
        for (const struct glspv_token *token = name + 2;
             value && !parser->error_token && token < parser->token; token++)
            token_weight += token->identifier->kind == GLSPV_TOKEN_IDENTIFIER
                                ? 2
                                : token->identifier->kind != '(' && token->identifier->kind != ')';
        glspv_add_layout_qualifier(parser->sema, specifiers, name, value, token_weight == 1);
    } while (glspv_accept_token(parser, ','));
    glspv_expect_token(parser, ')');
}

static void parse_subroutine(struct glspv_parser *parser, struct glspv_specifiers *specifiers)
{
    const struct glspv_token *loc_token = glspv_consume_keyword(parser);
    if (!glspv_uses_rule_set(parser->sema, FOR_OPENGL)) {
        parser->sema->diagnostics.looks_like_gl = true;
        glspv_report_error(parser->sema, loc_token,
                           "'subroutine' is only available in OpenGL's GLSL");
        glspv_report_syntax_error(parser, "");
    }
    if (glspv_has_keyword_kind(specifiers, GLSPV_KEYWORD_SUBROUTINE))
        glspv_report_error(parser->sema, loc_token,
                           "'subroutine' conflicts with an earlier qualifier");
    specifiers->keyword_kinds |= KIND(SUBROUTINE);
    if (!glspv_accept_token(parser, '('))
        return;
    for (const struct glspv_token *name = glspv_expect_name(parser); name;
         name = glspv_accept_token(parser, ',') ? glspv_expect_name(parser) : nullptr)
        GLSPV_PUSH(parser->sema->ctx, specifiers->subroutine_types, name);
    glspv_expect_token(parser, ')');
}

void glspv_parse_qualifiers(struct glspv_parser *parser, struct glspv_specifiers *specifiers)
{
    static const struct glspv_specifiers empty = {
        .qualifiers = GLSPV_DEFAULT_QUALIFIERS(GLSPV_STORAGE_LOCAL)};
    *specifiers = empty;
    specifiers->loc_token = parser->token;
    for (enum glspv_keyword_kind kind;
         glspv_is_qualifier(kind = glspv_get_keyword_kind(parser, parser->token));) {
        if (kind == GLSPV_KEYWORD_LAYOUT)
            parse_layout(parser, specifiers);
        else if (kind == GLSPV_KEYWORD_INTRINSIC)
            glspv_parse_intrinsic_qualifier(parser, specifiers);
        else if (kind == GLSPV_KEYWORD_SUBROUTINE)
            parse_subroutine(parser, specifiers);
        else
            glspv_add_qualifier(parser->sema, specifiers, glspv_consume_keyword(parser));
    }
}

const struct glspv_type *glspv_parse_dimensions(struct glspv_parser *parser,
                                                const struct glspv_type *element)
{
    if (glspv_peek_token_kind(parser) != '[')
        return element;
    const struct glspv_token *loc_token = parser->token;
    uint32_t first = parser->stack.count;
    while (glspv_peek_token_kind(parser) == '[' && glspv_peek_second_token_kind(parser) != '[') {
        glspv_consume_token(parser);
        glspv_enter_nesting_level(parser);
        glspv_push_node(parser, glspv_peek_token_kind(parser) == ']'
                                    ? nullptr
                                    : glspv_parse_conditional(parser));
        parser->nesting_depth--;
        glspv_expect_token(parser, ']');
    }
    while (parser->stack.count > first) // the last is the innermost
        element = glspv_build_array_type(parser->sema, loc_token, element,
                                         parser->stack.items[--parser->stack.count]);
    return element;
}

static const struct glspv_type *parse_inline_block(struct glspv_parser *parser,
                                                   struct glspv_specifiers *specifiers)
{
    glspv_field_list fields = glspv_parse_fields(parser);
    return parser->error_token ? &glspv_error_type
                               : glspv_declare_inline_block(parser->sema, specifiers, fields);
}

glspv_field_list glspv_create_field_list(struct glspv_parser *parser, char closing)
{
    enum { MAX_SCANNED_TOKENS = 1024 }; // bounds the work if `closing` is missing
    uint32_t capacity = closing == ')';
    const struct glspv_token *token = parser->token;
    for (int kind; (kind = token->identifier->kind) != closing && kind != GLSPV_TOKEN_END &&
                   token - parser->token < MAX_SCANNED_TOKENS;
         token++)
        capacity += kind == ',' || kind == ';';
    return (glspv_field_list){GLSPV_NEW(parser->sema->ctx, struct glspv_field, capacity), 0,
                              capacity};
}

struct glspv_field *glspv_reserve_field(struct glspv_parser *parser, glspv_field_list *fields)
{
    if (fields->count == fields->capacity)
        fields->items = glspv_grow_array(parser->sema->ctx, fields->items, &fields->capacity,
                                         sizeof *fields->items);
    return &fields->items[fields->count];
}

static void parse_field_declaration(struct glspv_parser *parser, glspv_field_list *fields)
{
    uint32_t first = fields->count;
    struct glspv_specifiers *specifiers = &glspv_reserve_field(parser, fields)->specifiers;
    glspv_parse_qualifiers(parser, specifiers);
    specifiers->type = specifiers->keyword_kinds && glspv_peek_token_kind(parser) == '{'
                           ? parse_inline_block(parser, specifiers)
                           : glspv_parse_field_type(parser);
    do {
        struct glspv_field *field = glspv_reserve_field(parser, fields);
        if (fields->count > first)
            field->specifiers = fields->items[first].specifiers;
        if (!(field->name = glspv_expect_name(parser)))
            return;
        field->type = glspv_parse_dimensions(parser, field->specifiers.type);
        fields->count++;
    } while (glspv_accept_token(parser, ','));
    glspv_expect_token(parser, ';');
}

glspv_field_list glspv_parse_fields(struct glspv_parser *parser)
{
    glspv_expect_token(parser, '{');
    glspv_field_list fields = glspv_create_field_list(parser, '}');
    glspv_enter_nesting_level(parser);
    parser->struct_depth++;
    do
        parse_field_declaration(parser, &fields);
    while (!parser->error_token && !glspv_accept_token(parser, '}'));
    parser->struct_depth--;
    parser->nesting_depth--;
    return fields;
}

static const struct glspv_type *parse_struct(struct glspv_parser *parser)
{
    const struct glspv_token *loc_token = glspv_consume_token(parser);
    const struct glspv_token *name =
        glspv_peek_token_kind(parser) == '{' ? nullptr : glspv_expect_name(parser);
    // Only GLSL 1.10 allows embedded struct definitions.
    if (parser->struct_depth && glspv_is_version_at_least(parser->sema, 120, 100))
        glspv_report_error(parser->sema, loc_token,
                           "struct '%s' can't be defined within a struct or a block",
                           name ? name->identifier->text : "<anonymous>");
    glspv_field_list fields = glspv_parse_fields(parser);
    if (!parser->error_token)
        return glspv_declare_struct(parser->sema, loc_token, name, fields);
    if (name)
        glspv_declare_symbol(parser->sema, name, GLSPV_SYMBOL_TYPE)->type = &glspv_error_type;
    return &glspv_error_type;
}

// `coopmat<float, scope, rows, columns, use>`
static const struct glspv_type *parse_parameterized(struct glspv_parser *parser)
{
    const struct glspv_token *loc_token = glspv_consume_keyword(parser);
    enum glspv_type_family family = loc_token->identifier->keyword->value;
    const struct glspv_type *component = nullptr;
    uint32_t first = parser->stack.count;
    glspv_expect_token(parser, '<');
    glspv_enter_nesting_level(parser);
    if (family >= GLSPV_COOPMAT) {
        component = glspv_parse_type(parser);
        glspv_expect_token(parser, ',');
    }
    do
        glspv_push_node(parser, glspv_parse_type_argument(parser));
    while (glspv_accept_token(parser, ','));
    parser->nesting_depth--;
    glspv_expect_token(parser, '>');
    const struct glspv_type *type =
        glspv_build_parameterized_type(parser->sema, loc_token, family, component,
                                       parser->stack.items + first, parser->stack.count - first);
    parser->stack.count = first;
    return type;
}

static const struct glspv_type *parse_keyword_type(struct glspv_parser *parser)
{
    const struct glspv_token *loc_token = glspv_consume_keyword(parser);
    const struct glspv_keyword *keyword = loc_token->identifier->keyword;
    if (keyword->type && keyword->type->image.dim == GLSPV_DIM_RECT)
        glspv_require_feature(parser->sema, loc_token, GLSPV_RECTANGLES);
    if (keyword->value == GLSPV_TYPE_STRUCT)
        return glspv_get_yuv_standard_type(parser->sema, loc_token);
    if (keyword->type || keyword->value == GLSPV_TYPE_VOID)
        return keyword->type ? keyword->type : glspv_get_void_type();
    struct glspv_type *type = GLSPV_NEW(parser->sema->ctx, struct glspv_type, 1);
    type->kind = keyword->value;
    return type;
}

static const struct glspv_type *parse_named_type(struct glspv_parser *parser)
{
    if (glspv_peek_token_kind(parser) != GLSPV_TOKEN_IDENTIFIER ||
        glspv_get_keyword_kind(parser, parser->token))
        return glspv_report_syntax_error(parser, "a type")->type;
    const struct glspv_token *name = glspv_consume_token(parser);
    if (is_unsigned_int(parser, name)) {
        glspv_consume_token(parser);
        return glspv_get_scalar_type(GLSPV_UINT);
    }
    const struct glspv_symbol *symbol = glspv_look_up_symbol(parser->sema, name);
    if (symbol && symbol->kind == GLSPV_SYMBOL_TYPE)
        return symbol->type == &glspv_error_type ? glspv_build_error_node(parser->sema)->type
                                                 : symbol->type;
    if (symbol)
        return glspv_report_error(parser->sema, name, "'%s' is not a type", name->identifier->text)
            ->type;
    return glspv_report_unknown_name(parser->sema, name, "unknown type name", nullptr)->type;
}

// `allows_array` exempts dimensions after the type from the version's requirement.
static const struct glspv_type *parse_type(struct glspv_parser *parser, bool allows_array)
{
    const struct glspv_token *loc_token = parser->token;
    enum glspv_keyword_kind kind = glspv_get_keyword_kind(parser, loc_token);
    const struct glspv_type *type =
        kind == GLSPV_KEYWORD_TYPE             ? parse_keyword_type(parser)
        : kind == GLSPV_KEYWORD_STRUCT         ? parse_struct(parser)
        : kind == GLSPV_KEYWORD_PARAMETERIZED  ? parse_parameterized(parser)
        : kind == GLSPV_KEYWORD_INTRINSIC_TYPE ? glspv_parse_intrinsic_type(parser)
                                               : parse_named_type(parser);
    if (glspv_peek_token_kind(parser) != '[')
        return type;
    // Every version has `void f(float[2]);`.
    int next = glspv_skip_type(parser, parser->token - 1)->identifier->kind;
    if (next != ',' && next != ')' && !allows_array)
        glspv_require_feature(parser->sema, loc_token, GLSPV_ARRAY_VALUES);
    return glspv_parse_dimensions(parser, type);
}

const struct glspv_type *glspv_parse_type(struct glspv_parser *parser)
{
    return parse_type(parser, false);
}

const struct glspv_type *glspv_parse_field_type(struct glspv_parser *parser)
{
    return parse_type(parser, glspv_is_es(parser->sema));
}
