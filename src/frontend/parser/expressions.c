// Expressions, by precedence climbing.
#include "frontend/indexer/indexer.h"
#include "frontend/parser/grammar.h"
#include "frontend/sema/extensions/extensions.h"

static const uint16_t binary_operators[GLSPV_TOKEN_KIND_COUNT] = {
    ['+'] = GLSPV_OP_ADD,
    ['-'] = GLSPV_OP_SUBTRACT,
    ['*'] = GLSPV_OP_MULTIPLY,
    ['/'] = GLSPV_OP_DIVIDE,
    ['%'] = GLSPV_OP_MODULO,
    ['&'] = GLSPV_OP_BITWISE_AND,
    ['|'] = GLSPV_OP_BITWISE_OR,
    ['^'] = GLSPV_OP_BITWISE_XOR,
    ['<'] = GLSPV_OP_LESS,
    ['>'] = GLSPV_OP_GREATER,
    [GLSPV_TOKEN_LE] = GLSPV_OP_LESS_EQUAL,
    [GLSPV_TOKEN_GE] = GLSPV_OP_GREATER_EQUAL,
    [GLSPV_TOKEN_EQ] = GLSPV_OP_EQUAL,
    [GLSPV_TOKEN_NE] = GLSPV_OP_NOT_EQUAL,
    [GLSPV_TOKEN_LEFT] = GLSPV_OP_SHIFT_LEFT,
    [GLSPV_TOKEN_RIGHT] = GLSPV_OP_SHIFT_RIGHT,
    [GLSPV_TOKEN_AND] = GLSPV_OP_LOGICAL_AND,
    [GLSPV_TOKEN_OR] = GLSPV_OP_LOGICAL_OR,
    [GLSPV_TOKEN_XOR] = GLSPV_OP_LOGICAL_XOR,
};

static const uint16_t compound_assignments[GLSPV_TOKEN_KIND_COUNT] = {
    [GLSPV_TOKEN_ADD_ASSIGN] = GLSPV_OP_ADD,
    [GLSPV_TOKEN_SUB_ASSIGN] = GLSPV_OP_SUBTRACT,
    [GLSPV_TOKEN_MUL_ASSIGN] = GLSPV_OP_MULTIPLY,
    [GLSPV_TOKEN_DIV_ASSIGN] = GLSPV_OP_DIVIDE,
    [GLSPV_TOKEN_MOD_ASSIGN] = GLSPV_OP_MODULO,
    [GLSPV_TOKEN_LEFT_ASSIGN] = GLSPV_OP_SHIFT_LEFT,
    [GLSPV_TOKEN_RIGHT_ASSIGN] = GLSPV_OP_SHIFT_RIGHT,
    [GLSPV_TOKEN_AND_ASSIGN] = GLSPV_OP_BITWISE_AND,
    [GLSPV_TOKEN_OR_ASSIGN] = GLSPV_OP_BITWISE_OR,
    [GLSPV_TOKEN_XOR_ASSIGN] = GLSPV_OP_BITWISE_XOR,
};

enum { LITERAL = 1 << 0, PREFIX = 1 << 1, POSTFIX = 1 << 2 };

static const uint8_t token_roles[GLSPV_TOKEN_KIND_COUNT] = {
    [GLSPV_TOKEN_INT] = LITERAL,
    [GLSPV_TOKEN_UINT] = LITERAL,
    [GLSPV_TOKEN_INT16] = LITERAL,
    [GLSPV_TOKEN_UINT16] = LITERAL,
    [GLSPV_TOKEN_INT64] = LITERAL,
    [GLSPV_TOKEN_UINT64] = LITERAL,
    [GLSPV_TOKEN_FLOAT16] = LITERAL,
    [GLSPV_TOKEN_FLOAT] = LITERAL,
    [GLSPV_TOKEN_DOUBLE] = LITERAL,
    [GLSPV_TOKEN_STRING] = LITERAL,
    [GLSPV_TOKEN_E2M1] = LITERAL,
    [GLSPV_TOKEN_E3M2] = LITERAL,
    [GLSPV_TOKEN_E2M3] = LITERAL,
    [GLSPV_TOKEN_UE8M0] = LITERAL,
    [GLSPV_TOKEN_MXINT8] = LITERAL,
    ['+'] = PREFIX,
    ['-'] = PREFIX,
    ['!'] = PREFIX,
    ['~'] = PREFIX,
    ['.'] = POSTFIX,
    ['['] = POSTFIX,
    [GLSPV_TOKEN_INCREMENT] = PREFIX | POSTFIX,
    [GLSPV_TOKEN_DECREMENT] = PREFIX | POSTFIX,
};

typedef struct glspv_node *production(struct glspv_parser *parser);

// Parses an operand with `parse`, and checks the expression depth limit.
static struct glspv_node *parse_operand(struct glspv_parser *parser, production *parse)
{
    uint32_t limit = parser->sema->ctx->limits.expression_depth;
    if (++parser->operator_depth > limit)
        glspv_fail_at(parser->tokens, parser->token - 1,
                      "expression is deeper than the limit of %u operators", limit);
    struct glspv_node *operand = parse(parser);
    parser->operator_depth--;
    return operand;
}

// Starts after the opening bracket.
static struct glspv_node *parse_bracketed(struct glspv_parser *parser, char closing)
{
    glspv_enter_nesting_level(parser);
    struct glspv_node *inner = glspv_parse_expression(parser);
    parser->nesting_depth--;
    return glspv_expect_token(parser, closing) ? inner : glspv_build_error_node(parser->sema);
}

// Pushes the arguments, and returns whether they are well formed.
static bool parse_arguments(struct glspv_parser *parser)
{
    if (!glspv_expect_token(parser, '('))
        return false;
    if (glspv_is_void_list(parser))
        glspv_consume_token(parser);
    glspv_enter_nesting_level(parser);
    if (glspv_peek_token_kind(parser) != ')')
        do
            glspv_push_node(parser, glspv_parse_assignment(parser));
        while (glspv_accept_token(parser, ','));
    parser->nesting_depth--;
    return glspv_expect_token(parser, ')');
}

// Parses a call, or a constructor if `type` is not NULL.
static struct glspv_node *parse_call(struct glspv_parser *parser, const struct glspv_token *name,
                                     const struct glspv_type *type)
{
    uint32_t first = parser->stack.count;
    bool complete = parse_arguments(parser);
    uint32_t count = parser->stack.count - first;
    struct glspv_node **arguments = count ? parser->stack.items + first : nullptr;
    parser->stack.count = first;
    if (!complete)
        return glspv_build_error_node(parser->sema);
    return type ? glspv_build_constructor(parser->sema, name, type, arguments, count)
                : glspv_build_call(parser->sema, name, arguments, count);
}

static struct glspv_node *parse_nonuniform(struct glspv_parser *parser)
{
    const struct glspv_token *loc_token = glspv_consume_keyword(parser);
    uint32_t first = parser->stack.count;
    bool complete = parse_arguments(parser);
    uint32_t count = parser->stack.count - first;
    parser->stack.count = first;
    return complete && count == 1
               ? glspv_build_nonuniform(parser->sema, loc_token, parser->stack.items[first])
               : glspv_report_error(parser->sema, loc_token,
                                    "'nonuniformEXT' requires one argument, not %u", count);
}

static struct glspv_node *parse_field(struct glspv_parser *parser, struct glspv_node *base);

// `f[i](a, b)` or `f.length()`, from after the uniform's name.
static struct glspv_node *parse_subroutine_use(struct glspv_parser *parser,
                                               const struct glspv_token *name)
{
    const struct glspv_symbol *symbol = name->identifier->symbol;
    struct glspv_node *index = glspv_build_variable_reference(parser->sema, name, symbol->object);
    while (glspv_peek_token_kind(parser) == '[') {
        const struct glspv_token *loc_token = glspv_consume_token(parser);
        index = glspv_build_subscript(parser->sema, loc_token, index, parse_bracketed(parser, ']'));
    }
    if (index->type->kind == GLSPV_TYPE_ARRAY)
        return glspv_accept_token(parser, '.') ? parse_field(parser, index)
                                               : glspv_report_syntax_error(parser, "'['");
    uint32_t first = parser->stack.count;
    glspv_push_node(parser, index);
    bool complete = parse_arguments(parser);
    uint32_t count = parser->stack.count - first;
    parser->stack.count = first;
    return complete ? glspv_build_subroutine_call(parser->sema, name, symbol->subroutine,
                                                  parser->stack.items + first, count)
                    : glspv_build_error_node(parser->sema);
}

[[gnu::noinline]] static struct glspv_node *parse_identifier(struct glspv_parser *parser)
{
    const struct glspv_token *token = parser->token;
    enum glspv_keyword_kind keyword = glspv_get_keyword_kind(parser, token);
    if (keyword == GLSPV_KEYWORD_LITERAL && token->identifier->keyword->value > GLSPV_LITERAL_TRUE)
        return glspv_build_yuv_literal(parser->sema, glspv_consume_keyword(parser));
    if (keyword == GLSPV_KEYWORD_LITERAL)
        return glspv_build_integer_constant(parser->sema, glspv_consume_token(parser), GLSPV_BOOL,
                                            token->identifier->keyword->value);
    if (keyword == GLSPV_KEYWORD_FLAG && token->identifier->keyword->value == GLSPV_NONUNIFORM)
        return parse_nonuniform(parser);
    if (keyword != GLSPV_KEYWORD_STRUCT && glspv_is_type_start(parser, token))
        return parse_call(parser, token, glspv_parse_type(parser));
    if (keyword)
        return glspv_report_syntax_error(parser, "an expression");
    glspv_consume_token(parser);
    if (token->identifier->symbol &&
        token->identifier->symbol->kind == GLSPV_SYMBOL_SUBROUTINE_UNIFORM)
        return parse_subroutine_use(parser, token);
    return glspv_peek_token_kind(parser) == '(' ? parse_call(parser, token, nullptr)
                                                : glspv_build_name_expression(parser->sema, token);
}

static struct glspv_node *parse_unary(struct glspv_parser *parser);

// GL_NV_explicit_typecast, from after the opening bracket.
static struct glspv_node *parse_cast(struct glspv_parser *parser)
{
    const struct glspv_token *loc_token = parser->token;
    const struct glspv_type *type = glspv_parse_type(parser);
    glspv_expect_token(parser, ')');
    return glspv_build_explicit_cast(parser->sema, loc_token, type,
                                     parse_operand(parser, parse_unary));
}

[[gnu::noinline]] static struct glspv_node *parse_parenthesized(struct glspv_parser *parser)
{
    if (!glspv_accept_token(parser, '('))
        return glspv_report_syntax_error(parser, "an expression");
    bool casts = glspv_is_extension_enabled(parser->sema, NV_explicit_typecast) &&
                 glspv_is_type_start(parser, parser->token) &&
                 glspv_skip_type(parser, parser->token)->identifier->kind == ')';
    return casts ? parse_cast(parser) : parse_bracketed(parser, ')');
}

// Returns true if `token` names a variable or a constant, as most operands do.
static bool is_value_name(const struct glspv_token *token)
{
    const struct glspv_identifier *identifier = token->identifier;
    return identifier->symbol && identifier->symbol->kind < GLSPV_SYMBOL_TYPE &&
           !identifier->keyword && token[1].identifier->kind != '(';
}

// Starts after the dot. A member may have the same name as a type.
static struct glspv_node *parse_field(struct glspv_parser *parser, struct glspv_node *base)
{
    glspv_index_token(parser->sema->ctx, GLSPV_INDEX_FIELD_SELECTION, parser->token - 1, base);
    if (glspv_peek_token_kind(parser) != GLSPV_TOKEN_IDENTIFIER)
        return glspv_report_syntax_error(parser, "a member's name");
    const struct glspv_token *name = glspv_consume_token(parser);
    if (glspv_peek_token_kind(parser) != '(' ||
        !(glspv_has_spelling(name, "length") || glspv_has_spelling(name, "length64")))
        return glspv_build_field_access(parser->sema, base, name);
    glspv_consume_token(parser);
    return glspv_expect_token(parser, ')') ? glspv_build_length_call(parser->sema, name, base)
                                           : glspv_build_error_node(parser->sema);
}

[[gnu::noinline]] static struct glspv_node *parse_postfix_operators(struct glspv_parser *parser,
                                                                    struct glspv_node *node)
{
    for (;;) {
        const struct glspv_token *loc_token = parser->token;
        int kind = loc_token->identifier->kind;
        if (glspv_accept_token(parser, '.'))
            node = parse_field(parser, node);
        else if (kind == '[' && glspv_peek_second_token_kind(parser) != '[' &&
                 glspv_consume_token(parser))
            node =
                glspv_build_subscript(parser->sema, loc_token, node, parse_bracketed(parser, ']'));
        else if (kind == GLSPV_TOKEN_INCREMENT || kind == GLSPV_TOKEN_DECREMENT)
            node = glspv_build_increment(parser->sema, glspv_consume_token(parser), node, true);
        else
            return node;
    }
}

[[gnu::noinline]] static struct glspv_node *parse_prefix_operator(struct glspv_parser *parser)
{
    int kind = glspv_peek_token_kind(parser);
    bool is_increment = kind == GLSPV_TOKEN_INCREMENT || kind == GLSPV_TOKEN_DECREMENT;
    const struct glspv_token *loc_token = glspv_consume_token(parser);
    struct glspv_node *operand = parse_operand(parser, parse_unary);
    if (is_increment)
        return glspv_build_increment(parser->sema, loc_token, operand, false);
    enum glspv_op op = kind == '-'   ? GLSPV_OP_NEGATE
                       : kind == '!' ? GLSPV_OP_LOGICAL_NOT
                       : kind == '~' ? GLSPV_OP_BITWISE_NOT
                                     : GLSPV_OP_NONE;
    return glspv_build_unary(parser->sema, loc_token, op, operand);
}

// This runs for every operand. The functions that it calls are not inlined, so that it saves few
// registers.
static struct glspv_node *parse_unary(struct glspv_parser *parser)
{
    int kind = glspv_peek_token_kind(parser);
    struct glspv_node *node;
    if (kind == GLSPV_TOKEN_IDENTIFIER)
        node = is_value_name(parser->token)
                   ? glspv_build_name_expression(parser->sema, glspv_consume_token(parser))
                   : parse_identifier(parser);
    else if (token_roles[kind] & LITERAL)
        node = glspv_build_literal(parser->sema, glspv_consume_token(parser));
    else if (token_roles[kind] & PREFIX)
        return parse_prefix_operator(parser);
    else
        node = parse_parenthesized(parser);
    return token_roles[glspv_peek_token_kind(parser)] & POSTFIX
               ? parse_postfix_operators(parser, node)
               : node;
}

static int peek_precedence(const struct glspv_parser *parser)
{
    return glspv_get_operator_precedence(glspv_peek_token_kind(parser));
}

static GLSPV_INLINE struct glspv_node *parse_binary(struct glspv_parser *parser,
                                                    int min_precedence);

// Operators of equal precedence are parsed iteratively.
static struct glspv_node *parse_binary_operators(struct glspv_parser *parser,
                                                 struct glspv_node *left, int min_precedence)
{
    for (int precedence; (precedence = peek_precedence(parser)) > min_precedence;) {
        const struct glspv_token *loc_token = glspv_consume_token(parser);
        parser->operator_depth++;
        struct glspv_node *right = parse_binary(parser, precedence);
        parser->operator_depth--;
        left = glspv_build_binary(parser->sema, loc_token,
                                  binary_operators[loc_token->identifier->kind], left, right);
    }
    return left;
}

// Parses binary operators with a precedence above `min_precedence`.
static GLSPV_INLINE struct glspv_node *parse_binary(struct glspv_parser *parser, int min_precedence)
{
    struct glspv_node *left = parse_unary(parser);
    return peek_precedence(parser) > min_precedence
               ? parse_binary_operators(parser, left, min_precedence)
               : left;
}

struct glspv_node *glspv_parse_type_argument(struct glspv_parser *parser)
{
    return parse_binary(parser, glspv_get_operator_precedence('>'));
}

[[gnu::noinline]] static struct glspv_node *parse_ternary_branches(struct glspv_parser *parser,
                                                                   struct glspv_node *condition)
{
    const struct glspv_token *loc_token = glspv_consume_token(parser);
    condition = glspv_check_condition(parser->sema, loc_token, condition);
    parser->sema->function.branch_depth++;
    bool was_disabled = parser->sema->function.is_branch_disabled;
    bool is_else_disabled = glspv_begin_then_branch(parser->sema, condition);
    struct glspv_node *then_branch = parse_operand(parser, glspv_parse_expression);
    parser->sema->function.is_branch_disabled = is_else_disabled;
    struct glspv_node *else_branch = glspv_expect_token(parser, ':')
                                         ? parse_operand(parser, glspv_parse_assignment)
                                         : glspv_build_error_node(parser->sema);
    parser->sema->function.branch_depth--;
    parser->sema->function.is_branch_disabled = was_disabled;
    return glspv_build_ternary(parser->sema, loc_token, condition, then_branch, else_branch);
}

static GLSPV_INLINE struct glspv_node *parse_conditional(struct glspv_parser *parser)
{
    struct glspv_node *node = parse_binary(parser, 0);
    return glspv_peek_token_kind(parser) == '?' ? parse_ternary_branches(parser, node) : node;
}

struct glspv_node *glspv_parse_conditional(struct glspv_parser *parser)
{
    return parse_conditional(parser);
}

[[gnu::noinline]] static struct glspv_node *parse_assigned_value(struct glspv_parser *parser,
                                                                 struct glspv_node *target)
{
    int kind = glspv_peek_token_kind(parser);
    const struct glspv_token *loc_token = glspv_consume_token(parser);
    return glspv_build_assignment(parser->sema, loc_token, compound_assignments[kind], target,
                                  parse_operand(parser, glspv_parse_assignment));
}

struct glspv_node *glspv_parse_assignment(struct glspv_parser *parser)
{
    struct glspv_node *node = parse_conditional(parser);
    int kind = glspv_peek_token_kind(parser);
    return kind == '=' || compound_assignments[kind] ? parse_assigned_value(parser, node) : node;
}

[[gnu::noinline]] static struct glspv_node *parse_comma_operands(struct glspv_parser *parser,
                                                                 struct glspv_node *node)
{
    const struct glspv_token *loc_token = parser->token;
    uint32_t first = parser->stack.count;
    glspv_push_node(parser, node);
    while (glspv_accept_token(parser, ','))
        glspv_push_node(parser, glspv_parse_assignment(parser));
    node = glspv_build_comma_expression(parser->sema, loc_token, parser->stack.items + first,
                                        parser->stack.count - first);
    parser->stack.count = first;
    return node;
}

struct glspv_node *glspv_parse_expression(struct glspv_parser *parser)
{
    struct glspv_node *node = glspv_parse_assignment(parser);
    return glspv_peek_token_kind(parser) == ',' ? parse_comma_operands(parser, node) : node;
}

static const struct glspv_type *get_element_type(const struct glspv_type *type, uint32_t index)
{
    if (type->kind == GLSPV_TYPE_STRUCT)
        return type->members[index < type->count ? index : 0].type;
    return glspv_has_elements(type) ? type->element : type;
}

struct glspv_node *glspv_parse_initializer(struct glspv_parser *parser,
                                           const struct glspv_type *type)
{
    if (glspv_peek_token_kind(parser) != '{')
        return glspv_parse_assignment(parser);
    const struct glspv_token *loc_token = glspv_consume_token(parser);
    if (glspv_accept_token(parser, '}'))
        return glspv_require_feature(parser->sema, loc_token, GLSPV_NULL_INITIALIZERS)
                   ? glspv_build_node(parser->sema, loc_token, GLSPV_NODE_BLOCK,
                                      glspv_get_void_type(), nullptr, 0)
                   : glspv_build_error_node(parser->sema);
    glspv_require_feature(parser->sema, loc_token, GLSPV_INITIALIZER_LISTS);
    uint32_t first = parser->stack.count;
    glspv_enter_nesting_level(parser);
    do
        glspv_push_node(parser, glspv_parse_initializer(
                                    parser, get_element_type(type, parser->stack.count - first)));
    while (glspv_accept_token(parser, ',') && glspv_peek_token_kind(parser) != '}');
    parser->nesting_depth--;
    struct glspv_node *list =
        glspv_expect_token(parser, '}')
            ? glspv_build_initializer_list(parser->sema, loc_token, type,
                                           parser->stack.items + first, parser->stack.count - first)
            : glspv_build_error_node(parser->sema);
    parser->stack.count = first;
    return list;
}
