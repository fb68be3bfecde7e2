// Conditional directives and their expressions, which use 32-bit integers.
#include "frontend/indexer/indexer.h"
#include "frontend/preprocessor/state.h"

struct evaluation {
    struct glspv_pp *pp;
    struct glspv_token token; // the next token
    uint32_t depth;
    uint32_t short_circuit_depth; // number of enclosing `&&` and `||` that short-circuit
};

static int32_t evaluate_binary(struct evaluation *evaluation, int precedence);

static void advance_token(struct evaluation *evaluation)
{
    evaluation->token = glspv_pp_get_next_token(evaluation->pp);
}

static void expect_closing_parenthesis(struct evaluation *evaluation,
                                       const struct glspv_token *token)
{
    if (token->identifier->kind != ')')
        glspv_fail_at(evaluation->pp->out, token,
                      "expected ')' in preprocessor expression, found %s",
                      glspv_pp_describe_token(evaluation->pp, token));
}

static int32_t evaluate_defined(struct evaluation *evaluation)
{
    struct glspv_token name = glspv_pp_get_next_unexpanded_token(evaluation->pp);
    bool parenthesized = name.identifier->kind == '(';
    if (parenthesized)
        name = glspv_pp_get_next_unexpanded_token(evaluation->pp);
    if (name.identifier->kind != GLSPV_TOKEN_IDENTIFIER)
        glspv_fail_at(evaluation->pp->out, &name, "expected a macro name after 'defined', found %s",
                      glspv_pp_describe_token(evaluation->pp, &name));
    glspv_index_token(evaluation->pp->ctx, GLSPV_INDEX_MACRO_USE, &name, name.identifier->macro);
    if (parenthesized) {
        struct glspv_token closing = glspv_pp_get_next_unexpanded_token(evaluation->pp);
        expect_closing_parenthesis(evaluation, &closing);
    }
    return name.identifier->macro != nullptr;
}

static int32_t evaluate_primary(struct evaluation *evaluation)
{
    const struct glspv_tokens *out = evaluation->pp->out;
    const struct glspv_identifier *identifier = evaluation->token.identifier;
    int32_t value = 0;
    if (identifier->kind == GLSPV_TOKEN_INT || identifier->kind == GLSPV_TOKEN_UINT) {
        value = (int32_t)identifier->bits;
    } else if (identifier->flags & GLSPV_IDENTIFIER_DEFINED_OPERATOR) {
        if (evaluation->pp->expansions.count && glspv_is_webgl(&out->language))
            glspv_fail_at(out, &evaluation->token,
                          "WebGL does not allow a macro to expand to 'defined'");
        value = evaluate_defined(evaluation);
    } else if (identifier->kind == '(') {
        advance_token(evaluation);
        value = evaluate_binary(evaluation, 0);
        expect_closing_parenthesis(evaluation, &evaluation->token);
    } else if (identifier->kind != GLSPV_TOKEN_IDENTIFIER) {
        glspv_fail_at(out, &evaluation->token,
                      "expected an integer in preprocessor expression, found %s",
                      glspv_pp_describe_token(evaluation->pp, &evaluation->token));
    } else if (out->language.profile == GLSPV_PROFILE_ES && !evaluation->short_circuit_depth) {
        glspv_fail_at(out, &evaluation->token,
                      "'%s' is not defined, and GLSL ES does not evaluate undefined macros as 0",
                      identifier->text);
    }
    advance_token(evaluation);
    return value;
}

static int32_t evaluate_unary(struct evaluation *evaluation)
{
    uint32_t limit = evaluation->pp->ctx->limits.nesting_depth;
    if (++evaluation->depth > limit)
        glspv_fail_at(evaluation->pp->out, &evaluation->token,
                      "preprocessor expression is nested deeper than the limit of %u", limit);
    int kind = evaluation->token.identifier->kind;
    uint32_t value;
    if (kind == '+' || kind == '-' || kind == '~' || kind == '!') {
        advance_token(evaluation);
        value = (uint32_t)evaluate_unary(evaluation);
        value = kind == '-' ? -value : kind == '~' ? ~value : kind == '!' ? !value : value;
    } else {
        value = (uint32_t)evaluate_primary(evaluation);
    }
    evaluation->depth--;
    return (int32_t)value;
}

// The operands are widened so that nothing overflows.
static int64_t apply_binary_operator(int kind, int64_t a, int64_t b)
{
    // clang-format off
    switch (kind) {
    case GLSPV_TOKEN_OR:    return a || b;
    case GLSPV_TOKEN_XOR:   return !a != !b;
    case GLSPV_TOKEN_AND:   return a && b;
    case '|':               return a | b;
    case '^':               return a ^ b;
    case '&':               return a & b;
    case GLSPV_TOKEN_EQ:    return a == b;
    case GLSPV_TOKEN_NE:    return a != b;
    case '<':               return a < b;
    case '>':               return a > b;
    case GLSPV_TOKEN_LE:    return a <= b;
    case GLSPV_TOKEN_GE:    return a >= b;
    case GLSPV_TOKEN_LEFT:  return a * ((int64_t)1 << (b & 31));
    case GLSPV_TOKEN_RIGHT: return a >> (b & 31);
    case '+':               return a + b;
    case '-':               return a - b;
    case '*':               return a * b;
    case '/':               return b ? a / b : 0;
    default:                return b ? a % b : 0;
    }
    // clang-format on
}

static int32_t evaluate_binary(struct evaluation *evaluation, int precedence)
{
    int32_t left = evaluate_unary(evaluation);
    while (glspv_get_operator_precedence(evaluation->token.identifier->kind) > precedence) {
        struct glspv_token loc_token = evaluation->token;
        int kind = loc_token.identifier->kind;
        bool short_circuits = kind == (left ? GLSPV_TOKEN_OR : GLSPV_TOKEN_AND);
        advance_token(evaluation);
        evaluation->short_circuit_depth += short_circuits;
        evaluation->depth++;
        int32_t right = evaluate_binary(evaluation, glspv_get_operator_precedence(kind));
        evaluation->depth--;
        evaluation->short_circuit_depth -= short_circuits;
        if (!right && (kind == '/' || kind == '%') && !evaluation->short_circuit_depth)
            glspv_fail_at(evaluation->pp->out, &loc_token,
                          "division by zero in preprocessor expression");
        left = (int32_t)apply_binary_operator(kind, left, right);
    }
    return left;
}

int32_t glspv_pp_evaluate_expression(struct glspv_pp *pp, struct glspv_token *token)
{
    struct evaluation evaluation = {.pp = pp, .token = *token};
    int32_t value = evaluate_binary(&evaluation, 0);
    *token = evaluation.token;
    return value;
}

// Reads the rest of an #if, #ifdef, #ifndef or #elif.
static bool evaluate_condition(struct glspv_pp *pp, const struct glspv_token *directive)
{
    enum glspv_directive_name kind = glspv_pp_classify_directive(directive);
    if (kind == GLSPV_PP_IF || kind == GLSPV_PP_ELIF) {
        struct glspv_token token = glspv_pp_get_next_token(pp);
        bool value = glspv_pp_evaluate_expression(pp, &token);
        if (token.identifier->kind != '\n')
            glspv_fail_at(pp->out, &token, "unexpected '%s' in preprocessor expression",
                          token.identifier->text);
        return value;
    }
    struct glspv_token name = glspv_pp_lex_token(pp);
    if (name.identifier->kind != GLSPV_TOKEN_IDENTIFIER)
        glspv_fail_at(pp->out, &name, "expected a macro name after #%s, found %s",
                      directive->identifier->text, glspv_pp_describe_token(pp, &name));
    glspv_index_token(pp->ctx, GLSPV_INDEX_MACRO_USE, &name, name.identifier->macro);
    glspv_pp_expect_end_of_line(pp, directive);
    return (name.identifier->macro != nullptr) == (kind == GLSPV_PP_IFDEF);
}

// Executes #elif, #else or #endif, and returns true if the following group is active.
static bool enter_next_group(struct glspv_pp *pp, const struct glspv_token *name)
{
    if (pp->conditions.count == pp->input->outer_condition_count)
        glspv_fail_at(pp->out, name, "#%s without #if", name->identifier->text);
    struct glspv_condition *condition = &GLSPV_LAST(pp->conditions);
    enum glspv_directive_name kind = glspv_pp_classify_directive(name);
    if (kind == GLSPV_PP_ENDIF) {
        glspv_pp_expect_end_of_line(pp, name);
        pp->conditions.count--;
        return true;
    }
    if (condition->after_else)
        glspv_fail_at(pp->out, name, "#%s after #else", name->identifier->text);
    condition->after_else = kind == GLSPV_PP_ELSE;
    if (condition->after_else)
        glspv_pp_expect_end_of_line(pp, name);
    if (condition->taken)
        return false;
    condition->taken = condition->after_else || evaluate_condition(pp, name);
    return condition->taken;
}

// Advances to the '#' of the group's #elif, #else or #endif, or to the end of the text.
static void scan_group(struct glspv_pp *pp)
{
    for (uint32_t depth = 0;;) {
        glspv_pp_skip_to_directive(pp);
        struct glspv_input_file before_directive = *pp->input;
        if (glspv_pp_lex_token(pp).identifier->kind == GLSPV_TOKEN_END)
            return;
        struct glspv_token name = glspv_pp_lex_token(pp);
        enum glspv_directive_name kind = glspv_pp_classify_directive(&name);
        if (kind <= GLSPV_PP_IFNDEF) {
            depth++;
        } else if (depth) {
            depth -= kind == GLSPV_PP_ENDIF;
        } else if (kind <= GLSPV_PP_ENDIF) {
            *pp->input = before_directive;
            return;
        }
    }
}

static void find_group_end(struct glspv_pp *pp)
{
    if (pp->input->cached)
        glspv_pp_skip_cached_group(pp, scan_group);
    else
        scan_group(pp);
}

// As scan_group(), but in constant time for a group that was skipped before, such as the body of a
// header with an include guard. The bytes that it jumps over don't count against the token limit.
static void scan_repeated_group(struct glspv_pp *pp, const struct glspv_token *directive)
{
    struct glspv_input_file *text = pp->input;
    void **slot = glspv_map_get_or_insert(pp->ctx, &pp->skipped_groups, (uintptr_t)text->cursor,
                                          pp->allows_continuations);
    const struct glspv_input_file *end = *slot;
    if (!end) {
        find_group_end(pp);
        *slot = glspv_copy_bytes(pp->ctx, text, sizeof *text);
        return;
    }
    glspv_pp_count_text(pp, directive);
    text->cursor = text->uncounted = end->cursor;
    text->line_start = end->line_start;
    text->splices = end->splices;
    text->line = end->line;
    text->line_has_token = end->line_has_token;
}

// Skips lines up to the next active group, or to the end of the file.
static void skip_group(struct glspv_pp *pp, struct glspv_token directive)
{
    do {
        uint32_t first_line = pp->input->line + 1;
        if (pp->input->is_repeated)
            scan_repeated_group(pp, &directive);
        else
            find_group_end(pp);
        if (pp->ctx->indexer && !pp->input->is_repeated)
            glspv_index_inactive_lines(pp->out, pp->input->region, first_line, pp->input->line);
        if (glspv_pp_lex_token(pp).identifier->kind == GLSPV_TOKEN_END)
            return;
        directive = glspv_pp_lex_token(pp);
    } while (!enter_next_group(pp, &directive));
}

void glspv_pp_open_conditional(struct glspv_pp *pp, const struct glspv_token *name)
{
    bool is_active = evaluate_condition(pp, name);
    GLSPV_PUSH(pp->ctx, pp->conditions, ((struct glspv_condition){*name, is_active, false}));
    if (!is_active)
        skip_group(pp, *name);
}

void glspv_pp_continue_conditional(struct glspv_pp *pp, const struct glspv_token *name)
{
    if (!enter_next_group(pp, name))
        skip_group(pp, *name);
}
