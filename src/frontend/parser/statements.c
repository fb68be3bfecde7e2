// Statements. Each function returns one node, or NULL for a statement that does nothing.
#include "frontend/parser/grammar.h"
#include "frontend/sema/extensions/extensions.h"

static void parse_statement(struct glspv_parser *parser);

glspv_attribute_list glspv_parse_attribute_lists(struct glspv_parser *parser)
{
    glspv_attribute_list attributes = {};
    while (glspv_is_attribute_start(parser)) {
        glspv_require_feature(parser->sema, glspv_consume_token(parser), GLSPV_ATTRIBUTES);
        glspv_consume_token(parser);
        do {
            struct glspv_attribute attribute = {glspv_expect_name(parser), nullptr};
            if (glspv_accept_token(parser, '(')) {
                attribute.value = glspv_parse_conditional(parser);
                glspv_expect_token(parser, ')');
            }
            if (!parser->error_token)
                GLSPV_PUSH(parser->sema->ctx, attributes, attribute);
        } while (glspv_accept_token(parser, ','));
        glspv_expect_token(parser, ']');
        glspv_expect_token(parser, ']');
    }
    return attributes;
}

// Pops the nodes from index `first` of `stack`, and returns a node of `kind` with them as children.
static struct glspv_node *pop_into_node(struct glspv_parser *parser,
                                        const struct glspv_token *loc_token,
                                        enum glspv_node_kind kind, uint32_t first)
{
    uint32_t count = parser->stack.count - first;
    parser->stack.count = first;
    return glspv_build_node(parser->sema, loc_token, kind, glspv_get_void_type(),
                            count ? parser->stack.items + first : nullptr, count);
}

static void parse_listed_statement(struct glspv_parser *parser)
{
    const struct glspv_token *start = parser->token;
    parse_statement(parser);
    if (parser->error_token)
        glspv_recover_from_syntax_error(parser, start);
}

static bool is_list_end(const struct glspv_parser *parser)
{
    return glspv_peek_token_kind(parser) == '}' || glspv_peek_token_kind(parser) == GLSPV_TOKEN_END;
}

static void close_list(struct glspv_parser *parser)
{
    parser->sema->diagnostics.suppress_errors = parser->error_token != nullptr;
    glspv_expect_token(parser, '}');
}

struct glspv_node *glspv_parse_block(struct glspv_parser *parser)
{
    const struct glspv_token *loc_token = glspv_consume_token(parser);
    uint32_t first = parser->stack.count;
    while (!is_list_end(parser))
        parse_listed_statement(parser);
    close_list(parser);
    return pop_into_node(parser, loc_token, GLSPV_NODE_BLOCK, first);
}

static struct glspv_node *parse_compound(struct glspv_parser *parser)
{
    glspv_push_scope(parser->sema);
    struct glspv_node *block = glspv_parse_block(parser);
    glspv_pop_scope(parser->sema);
    block->flags |= GLSPV_NODE_SCOPE;
    return block;
}

// Parses a statement as one node in the current scope, even if it has braces.
static struct glspv_node *parse_body(struct glspv_parser *parser)
{
    const struct glspv_token *loc_token = parser->token;
    uint32_t first = parser->stack.count;
    if (glspv_peek_token_kind(parser) == '{') {
        struct glspv_node *block = glspv_parse_block(parser);
        block->flags |= GLSPV_NODE_SCOPE;
        return block;
    }
    parse_statement(parser);
    if (parser->stack.count - first > 1)
        return pop_into_node(parser, loc_token, GLSPV_NODE_BLOCK, first);
    return parser->stack.count > first ? parser->stack.items[--parser->stack.count] : nullptr;
}

static struct glspv_node *parse_scoped_body(struct glspv_parser *parser)
{
    glspv_push_scope(parser->sema);
    struct glspv_node *body = parse_body(parser);
    glspv_pop_scope(parser->sema);
    return body;
}

static struct glspv_node *parse_parenthesized(struct glspv_parser *parser)
{
    struct glspv_node *node =
        glspv_expect_token(parser, '(') ? glspv_parse_expression(parser) : nullptr;
    return glspv_expect_token(parser, ')') && node ? node : glspv_build_error_node(parser->sema);
}

static struct glspv_node *parse_if(struct glspv_parser *parser, glspv_attribute_list attributes)
{
    struct glspv_sema *sema = parser->sema;
    const struct glspv_token *loc_token = parser->token;
    uint32_t first = parser->stack.count;
    bool has_else = false, was_disabled = sema->function.is_branch_disabled;
    sema->function.branch_depth++;
    do {
        sema->diagnostics.suppress_errors = false;
        const struct glspv_token *keyword = glspv_consume_token(parser);
        struct glspv_node *condition =
            glspv_check_condition(sema, keyword, parse_parenthesized(parser));
        bool is_else_disabled = glspv_begin_then_branch(sema, condition);
        struct glspv_node *then_branch = parse_scoped_body(parser);
        sema->function.is_branch_disabled = is_else_disabled;
        glspv_push_node(parser,
                        glspv_build_node(sema, keyword, GLSPV_NODE_IF, glspv_get_void_type(),
                                         GLSPV_NODES(condition, then_branch)));
        has_else = glspv_get_keyword_kind(parser, parser->token) == GLSPV_KEYWORD_ELSE &&
                   glspv_consume_token(parser);
    } while (has_else && glspv_get_keyword_kind(parser, parser->token) == GLSPV_KEYWORD_IF);
    struct glspv_node *last = has_else ? parse_scoped_body(parser) : nullptr;
    sema->function.branch_depth--;
    sema->function.is_branch_disabled = was_disabled;
    glspv_apply_attributes(sema, attributes, parser->stack.items[first]);
    last = glspv_build_if_chain(sema, loc_token, parser->stack.items + first,
                                parser->stack.count - first, last);
    parser->stack.count = first;
    return last;
}

static struct glspv_node *build_loop(struct glspv_parser *parser,
                                     const struct glspv_token *loc_token,
                                     glspv_attribute_list attributes, struct glspv_node *condition,
                                     struct glspv_node *body, struct glspv_node *step)
{
    struct glspv_node *loop =
        glspv_build_node(parser->sema, loc_token, GLSPV_NODE_LOOP, glspv_get_void_type(),
                         GLSPV_NODES(condition, body, step));
    glspv_apply_attributes(parser->sema, attributes, loop);
    return loop;
}

// GLSL 4.60, 6.3: the body of a `while` or `for` has no scope apart from the loop's.
static struct glspv_node *parse_while(struct glspv_parser *parser, glspv_attribute_list attributes)
{
    const struct glspv_token *loc_token = glspv_consume_token(parser);
    glspv_push_scope(parser->sema);
    parser->sema->function.loop_depth++;
    glspv_expect_token(parser, '(');
    struct glspv_node *condition = glspv_parse_condition(parser);
    glspv_expect_token(parser, ')');
    struct glspv_node *body = parse_body(parser);
    parser->sema->function.loop_depth--;
    glspv_pop_scope(parser->sema);
    return build_loop(parser, loc_token, attributes, condition, body, nullptr);
}

static struct glspv_node *parse_do(struct glspv_parser *parser, glspv_attribute_list attributes)
{
    const struct glspv_token *loc_token = glspv_consume_token(parser);
    parser->sema->function.loop_depth++;
    struct glspv_node *body = parse_scoped_body(parser);
    parser->sema->function.loop_depth--;
    if (glspv_get_keyword_kind(parser, parser->token) != GLSPV_KEYWORD_WHILE)
        return glspv_report_syntax_error(parser, "'while'");
    parser->sema->diagnostics.suppress_errors = false;
    const struct glspv_token *keyword = glspv_consume_token(parser);
    struct glspv_node *loop = build_loop(
        parser, loc_token, attributes,
        glspv_check_condition(parser->sema, keyword, parse_parenthesized(parser)), body, nullptr);
    loop->flags |= GLSPV_NODE_DO_WHILE;
    glspv_expect_token(parser, ';');
    return loop;
}

static void parse_simple_statement(struct glspv_parser *parser)
{
    if (glspv_is_declaration_start(parser)) {
        glspv_parse_declaration(parser);
    } else if (!glspv_accept_token(parser, ';')) {
        glspv_push_node(parser, glspv_parse_expression(parser));
        glspv_expect_token(parser, ';');
    }
}

static struct glspv_node *parse_for(struct glspv_parser *parser, glspv_attribute_list attributes)
{
    const struct glspv_token *loc_token = glspv_consume_token(parser);
    uint32_t first = parser->stack.count;
    glspv_push_scope(parser->sema);
    glspv_expect_token(parser, '(');
    parse_simple_statement(parser);
    parser->sema->function.loop_depth++;
    struct glspv_node *condition =
        glspv_peek_token_kind(parser) == ';' ? nullptr : glspv_parse_condition(parser);
    glspv_expect_token(parser, ';');
    struct glspv_node *step =
        glspv_peek_token_kind(parser) == ')' ? nullptr : glspv_parse_expression(parser);
    glspv_expect_token(parser, ')');
    if (glspv_is_webgl_source(parser->sema))
        glspv_check_webgl_loop(parser->sema, loc_token,
                               parser->stack.count == first + 1 ? GLSPV_LAST(parser->stack)
                                                                : nullptr,
                               condition, step);
    struct glspv_node *body = parse_body(parser);
    parser->sema->function.loop_depth--;
    glspv_pop_scope(parser->sema);
    glspv_push_node(parser, build_loop(parser, loc_token, attributes, condition, body, step));
    struct glspv_node *block = pop_into_node(parser, loc_token, GLSPV_NODE_BLOCK, first);
    block->flags |= GLSPV_NODE_SCOPE;
    return block;
}

static bool is_label(enum glspv_keyword_kind kind)
{
    return kind == GLSPV_KEYWORD_LABEL;
}

static void parse_label(struct glspv_parser *parser, struct glspv_switch *switch_state)
{
    parser->sema->diagnostics.suppress_errors = false;
    const struct glspv_token *loc_token = glspv_consume_token(parser);
    struct glspv_node *value =
        loc_token->identifier->keyword->value ? glspv_parse_expression(parser) : nullptr;
    glspv_push_node(parser, glspv_build_case_label(parser->sema, loc_token, switch_state, value));
    if (!glspv_expect_token(parser, ':'))
        glspv_recover_from_syntax_error(parser, loc_token);
}

static struct glspv_node *parse_switch(struct glspv_parser *parser, glspv_attribute_list attributes)
{
    struct glspv_sema *sema = parser->sema;
    const struct glspv_token *loc_token = glspv_consume_token(parser), *label = nullptr;
    uint32_t first = parser->stack.count;
    glspv_push_node(parser,
                    glspv_check_switch_selector(sema, loc_token, parse_parenthesized(parser)));
    struct glspv_switch switch_state = {.selector = GLSPV_LAST(parser->stack)};
    glspv_expect_token(parser, '{');
    if (!is_list_end(parser) && !is_label(glspv_get_keyword_kind(parser, parser->token)))
        glspv_report_error(sema, parser->token,
                           "a switch can't have statements before its first label");
    glspv_push_scope(sema);
    sema->function.switch_depth++;
    while (!is_list_end(parser)) {
        label = is_label(glspv_get_keyword_kind(parser, parser->token)) ? parser->token : nullptr;
        if (label)
            parse_label(parser, &switch_state);
        else
            parse_listed_statement(parser);
    }
    sema->function.switch_depth--;
    glspv_pop_scope(sema);
    if (label)
        glspv_report_trailing_label(sema, label);
    close_list(parser);
    struct glspv_node *node = pop_into_node(parser, loc_token, GLSPV_NODE_SWITCH, first);
    glspv_apply_attributes(sema, attributes, node);
    return node;
}

static struct glspv_node *parse_jump(struct glspv_parser *parser)
{
    const struct glspv_token *loc_token = glspv_consume_keyword(parser);
    struct glspv_node *node = loc_token->identifier->keyword->kind != GLSPV_KEYWORD_RETURN
                                  ? glspv_build_jump(parser->sema, loc_token)
                                  : glspv_build_return(parser->sema, loc_token,
                                                       glspv_peek_token_kind(parser) == ';'
                                                           ? nullptr
                                                           : glspv_parse_expression(parser));
    glspv_expect_token(parser, ';');
    return node;
}

static struct glspv_node *(*const control_statements[GLSPV_KEYWORD_KIND_COUNT])(
    struct glspv_parser *, glspv_attribute_list) = {
    [GLSPV_KEYWORD_IF] = parse_if,         [GLSPV_KEYWORD_WHILE] = parse_while,
    [GLSPV_KEYWORD_DO] = parse_do,         [GLSPV_KEYWORD_FOR] = parse_for,
    [GLSPV_KEYWORD_SWITCH] = parse_switch,
};

// Pushes the statement's nodes: a declaration may have several, or none.
static void parse_statement(struct glspv_parser *parser)
{
    parser->sema->diagnostics.suppress_errors = parser->error_token != nullptr;
    glspv_attribute_list attributes = glspv_parse_attributes(parser);
    enum glspv_keyword_kind kind = glspv_get_keyword_kind(parser, parser->token);
    if (control_statements[kind] || (glspv_peek_token_kind(parser) == '{' && !attributes.count)) {
        if (glspv_is_webgl_source(parser->sema) &&
            (kind == GLSPV_KEYWORD_WHILE || kind == GLSPV_KEYWORD_DO))
            glspv_check_webgl_loop(parser->sema, parser->token, nullptr, nullptr, nullptr);
        glspv_enter_nesting_level(parser);
        glspv_push_node(parser, kind ? control_statements[kind](parser, attributes)
                                     : parse_compound(parser));
        parser->nesting_depth--;
    } else if (attributes.count) {
        glspv_report_syntax_error(parser, "'if', 'switch' or a loop");
    } else if (kind == GLSPV_KEYWORD_RETURN || kind == GLSPV_KEYWORD_JUMP ||
               kind == GLSPV_KEYWORD_OPERATION) {
        glspv_push_node(parser, parse_jump(parser));
    } else if (is_label(kind)) {
        glspv_report_error(parser->sema, parser->token, "'%s' label must be directly in a switch",
                           parser->token->identifier->text);
        glspv_report_syntax_error(parser, "");
    } else {
        parse_simple_statement(parser);
    }
}
