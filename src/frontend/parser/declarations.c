// Declarations of variables, blocks and functions.
#include "frontend/parser/grammar.h"
#include "frontend/sema/extensions/extensions.h"

const struct glspv_token *glspv_skip_type(struct glspv_parser *parser,
                                          const struct glspv_token *token)
{
    bool has_parameters = glspv_get_keyword_kind(parser, token) == GLSPV_KEYWORD_PARAMETERIZED;
    int depth = 0;
    for (token++; token->identifier->kind != GLSPV_TOKEN_END; token++) {
        int kind = token->identifier->kind;
        if (!depth && !has_parameters && kind != '[')
            break;
        depth += (kind == '[' || kind == '(') - (kind == ']' || kind == ')');
        has_parameters &= depth || (kind != '>' && kind != ';');
    }
    return token;
}

bool glspv_is_declaration_start(struct glspv_parser *parser)
{
    const struct glspv_token *token = parser->token;
    enum glspv_keyword_kind kind = glspv_get_keyword_kind(parser, token);
    if (glspv_is_qualifier(kind))
        return kind != GLSPV_KEYWORD_FLAG ||
               glspv_peek_second_token_kind(parser) != '('; // `nonuniformEXT(i)`
    if (kind == GLSPV_KEYWORD_STRUCT || kind == GLSPV_KEYWORD_DEFAULT_PRECISION ||
        kind == GLSPV_KEYWORD_INTRINSIC_TYPE)
        return true;
    if (glspv_is_type_start(parser, token))
        return glspv_skip_type(parser, token)->identifier->kind != '(';
    // Two identifiers on one line can only be a declaration, here of an unknown type.
    return !kind && glspv_peek_token_kind(parser) == GLSPV_TOKEN_IDENTIFIER &&
           glspv_peek_second_token_kind(parser) == GLSPV_TOKEN_IDENTIFIER &&
           token[1].line == token->line && !token->identifier->symbol;
}

static void parse_default_precision(struct glspv_parser *parser)
{
    const struct glspv_token *loc_token = glspv_consume_keyword(parser);
    if (glspv_get_keyword_kind(parser, parser->token) != GLSPV_KEYWORD_PRECISION) {
        glspv_report_syntax_error(parser, "'lowp', 'mediump' or 'highp'");
        return;
    }
    enum glspv_precision precision = glspv_consume_keyword(parser)->identifier->keyword->value;
    glspv_set_default_precision(parser->sema, loc_token, glspv_parse_type(parser), precision);
}

static void parse_interface_block(struct glspv_parser *parser, struct glspv_specifiers *specifiers)
{
    const struct glspv_token *name = glspv_expect_name(parser);
    if (!name)
        return;
    const struct glspv_type *block = glspv_begin_block(parser->sema, specifiers, name),
                            *type = block;
    glspv_field_list fields = glspv_parse_fields(parser);
    const struct glspv_token *instance = glspv_peek_token_kind(parser) == GLSPV_TOKEN_IDENTIFIER
                                             ? glspv_expect_name(parser)
                                             : nullptr;
    if (instance)
        type = glspv_parse_dimensions(parser, block);
    if (!parser->error_token)
        glspv_declare_block(parser->sema, specifiers, name, fields, instance,
                            type == &glspv_error_type ? block : type);
}

static glspv_field_list parse_parameters(struct glspv_parser *parser)
{
    glspv_consume_token(parser);
    if (glspv_is_void_list(parser))
        glspv_consume_token(parser);
    if (glspv_accept_token(parser, ')'))
        return (glspv_field_list){};
    glspv_field_list parameters = glspv_create_field_list(parser, ')');
    do {
        struct glspv_field *parameter = glspv_reserve_field(parser, &parameters);
        parameters.count++;
        glspv_parse_qualifiers(parser, &parameter->specifiers);
        if (glspv_is_webgl_source(parser->sema) &&
            glspv_get_keyword_kind(parser, parser->token) == GLSPV_KEYWORD_STRUCT)
            glspv_report_error(parser->sema, parser->token,
                               "in WebGL a parameter can't define a struct");
        parameter->type = parameter->specifiers.type = glspv_parse_field_type(parser);
        if (glspv_peek_token_kind(parser) == GLSPV_TOKEN_IDENTIFIER) {
            parameter->name = glspv_expect_name(parser);
            parameter->type = glspv_parse_dimensions(parser, parameter->type);
        }
    } while (glspv_accept_token(parser, ','));
    glspv_expect_token(parser, ')');
    return parameters;
}

// Returns true if the function has a body, after which no `;` follows.
static bool parse_function(struct glspv_parser *parser, const struct glspv_specifiers *specifiers,
                           const struct glspv_token *name)
{
    glspv_field_list parameters = parse_parameters(parser);
    glspv_apply_attributes(parser->sema, glspv_parse_attributes(parser), nullptr);
    bool defines = glspv_peek_token_kind(parser) == '{' && !parser->sema->source.depth;
    if (parser->error_token)
        return false;
    if (glspv_has_keyword_kind(specifiers, GLSPV_KEYWORD_SUBROUTINE))
        glspv_declare_subroutine(parser->sema, specifiers, name, parameters, defines);
    else
        glspv_declare_function(parser->sema, specifiers, name, parameters, defines);
    if (!defines)
        return false;
    // ESSL 1.00, 4.2.2 puts the body in a scope nested in the parameter scope. WebGL's conformance
    // tests don't.
    bool own_scope = glspv_is_es(parser->sema) &&
                     !glspv_is_version_at_least(parser->sema, 0, 300) &&
                     !glspv_is_webgl_source(parser->sema);
    if (own_scope)
        glspv_push_scope(parser->sema);
    struct glspv_node *body = glspv_parse_block(parser);
    if (own_scope)
        glspv_pop_scope(parser->sema);
    glspv_end_function_definition(parser->sema, name, body);
    return true;
}

// Starts after the declarator's name.
static struct glspv_node *parse_declarator(struct glspv_parser *parser,
                                           const struct glspv_specifiers *specifiers,
                                           const struct glspv_token *name)
{
    const struct glspv_type *type = glspv_parse_dimensions(parser, specifiers->type);
    struct glspv_node *initializer =
        glspv_accept_token(parser, '=') ? glspv_parse_initializer(parser, type) : nullptr;
    return glspv_declare_source_variable(parser->sema, specifiers, name, type, initializer);
}

// `subroutine uniform Type a, b[2];`, from the type on.
static void parse_subroutine_uniforms(struct glspv_parser *parser,
                                      const struct glspv_specifiers *specifiers)
{
    const struct glspv_token *type = glspv_expect_name(parser);
    const struct glspv_type *indices =
        glspv_parse_dimensions(parser, glspv_get_scalar_type(GLSPV_UINT));
    for (const struct glspv_token *name = glspv_expect_name(parser); type && name;
         name = glspv_accept_token(parser, ',') ? glspv_expect_name(parser) : nullptr)
        glspv_declare_subroutine_uniform(parser->sema, specifiers, type, name,
                                         glspv_parse_dimensions(parser, indices));
}

// Qualifiers, and then no type: `invariant a, b;` or `layout(buffer_reference) buffer Node;`.
static void parse_names(struct glspv_parser *parser, struct glspv_specifiers *specifiers)
{
    do {
        const struct glspv_token *name = glspv_expect_name(parser);
        if (name && specifiers->qualifiers.storage == GLSPV_STORAGE_BUFFER)
            glspv_forward_declare_reference(parser->sema, specifiers, name);
        else if (name)
            glspv_requalify_variable(parser->sema, specifiers, name);
    } while (glspv_accept_token(parser, ','));
}

// Returns true if the declaration is a function definition.
static bool parse_typed_declaration(struct glspv_parser *parser,
                                    struct glspv_specifiers *specifiers)
{
    specifiers->type = glspv_parse_type(parser);
    if (glspv_peek_token_kind(parser) == ';' || glspv_peek_token_kind(parser) == ',') {
        glspv_check_type_only_declaration(parser->sema, specifiers);
        if (!glspv_accept_token(parser, ','))
            return false;
    }
    const struct glspv_token *name = glspv_expect_name(parser);
    if (glspv_peek_token_kind(parser) == '(')
        return parse_function(parser, specifiers, name);
    for (; name; name = glspv_accept_token(parser, ',') ? glspv_expect_name(parser) : nullptr) {
        struct glspv_node *statement = parse_declarator(parser, specifiers, name);
        if (statement)
            glspv_push_node(parser, statement);
    }
    return false;
}

// Returns true if the declaration is a function definition.
static bool parse_qualified_declaration(struct glspv_parser *parser)
{
    struct glspv_specifiers specifiers;
    glspv_parse_qualifiers(parser, &specifiers);
    bool qualified = specifiers.keyword_kinds,
         named = glspv_peek_token_kind(parser) == GLSPV_TOKEN_IDENTIFIER &&
                 !glspv_get_keyword_kind(parser, parser->token);
    bool ends =
        glspv_peek_second_token_kind(parser) == ';' || glspv_peek_second_token_kind(parser) == ',';
    if (glspv_has_keyword_kind(&specifiers, GLSPV_KEYWORD_SUBROUTINE) &&
        specifiers.qualifiers.storage == GLSPV_STORAGE_UNIFORM)
        parse_subroutine_uniforms(parser, &specifiers);
    else if (qualified && glspv_peek_token_kind(parser) == ';')
        glspv_declare_layout_defaults(parser->sema, &specifiers);
    else if (qualified && named && glspv_peek_second_token_kind(parser) == '{')
        parse_interface_block(parser, &specifiers);
    else if (qualified && named && ends &&
             (specifiers.qualifiers.storage == GLSPV_STORAGE_BUFFER ||
              !glspv_is_type_start(parser, parser->token)))
        parse_names(parser, &specifiers);
    else
        return parse_typed_declaration(parser, &specifiers);
    return false;
}

void glspv_parse_declaration(struct glspv_parser *parser)
{
    parser->sema->function.inlining = 0;
    if (glspv_is_attribute_start(parser))
        glspv_apply_attributes(parser->sema, glspv_parse_attributes(parser), nullptr);
    if (glspv_get_keyword_kind(parser, parser->token) == GLSPV_KEYWORD_DEFAULT_PRECISION)
        parse_default_precision(parser);
    else if (parse_qualified_declaration(parser))
        return;
    glspv_expect_token(parser, ';');
}

struct glspv_node *glspv_parse_condition(struct glspv_parser *parser)
{
    const struct glspv_token *loc_token = parser->token;
    if (!glspv_is_declaration_start(parser))
        return glspv_check_condition(parser->sema, loc_token, glspv_parse_expression(parser));
    struct glspv_specifiers *specifiers = GLSPV_NEW(parser->sema->ctx, struct glspv_specifiers, 1);
    glspv_parse_qualifiers(parser, specifiers);
    specifiers->type = glspv_parse_type(parser);
    const struct glspv_token *name = glspv_expect_name(parser);
    if (glspv_peek_token_kind(parser) != '=')
        return glspv_report_syntax_error(parser, "'='");
    struct glspv_node *store = parse_declarator(parser, specifiers, name);
    return glspv_check_condition(parser->sema, loc_token,
                                 store ? store : glspv_build_name_expression(parser->sema, name));
}
