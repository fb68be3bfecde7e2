// Macro expansion, as in C. GLSL has `##` and glslc adds `#`, but there are no variadic macros.
#include "frontend/indexer/indexer.h"
#include "frontend/preprocessor/state.h"

#include <assert.h>

// An invocation of a function-like macro. Each argument is a range of `tokens`, and is expanded
// into `expanded` on first use.
struct argument {
    uint32_t first, end;
    uint32_t expanded_first, expanded_end;
    bool is_expanded;
};

struct call {
    struct glspv_macro_definition *macro;
    struct glspv_token invocation;
    uint32_t extra_line_count;
    struct argument *arguments;
    glspv_token_list tokens, expanded, result;
};

static struct glspv_identifier end_of_argument = {.text = "", .kind = GLSPV_TOKEN_END};

void glspv_pp_fail_at_token_limit(struct glspv_pp *pp, const struct glspv_token *loc_token)
{
    glspv_fail_at(pp->out, loc_token, "preprocessing makes more tokens than the limit of %u",
                  pp->ctx->limits.tokens);
}

void glspv_pp_grow_token_list(struct glspv_pp *pp, glspv_token_list *list, uint32_t extra_count)
{
    // Unused capacity is never touched, so a list grows faster until its size could matter.
    enum { MIN_CAPACITY = 8, MAX_FAST_GROWTH_COUNT = 8192 };
    uint64_t capacity = (uint64_t)list->count * (list->count < MAX_FAST_GROWTH_COUNT ? 4 : 2) +
                        extra_count + MIN_CAPACITY;
    if (capacity > UINT32_MAX)
        glspv_abort_compilation(pp->ctx, GLSPV_ERROR_MEMORY);
    struct glspv_token *items =
        glspv_alloc_unzeroed(pp->ctx, glspv_compute_array_size(sizeof *items, capacity));
    if (list->count)
        memcpy(items, list->items, list->count * sizeof *items);
    list->items = items;
    list->capacity = (uint32_t)capacity;
}

static glspv_token_list acquire_buffer(struct glspv_pp *pp)
{
    if (!pp->free_buffers.count)
        return (glspv_token_list){};
    return pp->free_buffers.items[--pp->free_buffers.count];
}

static void release_buffer(struct glspv_pp *pp, glspv_token_list buffer)
{
    buffer.count = 0;
    if (buffer.items)
        GLSPV_PUSH(pp->ctx, pp->free_buffers, buffer);
}

// Appends `count` uninitialized tokens to `list`, and returns the first. `count` must be nonzero.
static GLSPV_INLINE struct glspv_token *extend_list(struct glspv_pp *pp, const struct call *call,
                                                    glspv_token_list *list, uint32_t count)
{
    glspv_pp_count_tokens(pp, &call->invocation, count);
    struct glspv_token *first = glspv_pp_reserve_tokens(pp, list, count);
    list->count += count;
    return first;
}

static struct glspv_token relocate_token(struct glspv_token token,
                                         const struct glspv_token *invocation)
{
    token.region = invocation->region;
    token.line = invocation->line;
    token.column = invocation->column;
    return token;
}

// The innermost expansion that has a token left or is an argument, or NULL.
static GLSPV_INLINE struct glspv_expansion *get_current_expansion(struct glspv_pp *pp)
{
    for (; pp->expansions.count; pp->expansions.count--) {
        struct glspv_expansion *expansion = &GLSPV_LAST(pp->expansions);
        if (expansion->cursor != expansion->end || !expansion->macro)
            return expansion;
        expansion->macro->expanding = false;
        release_buffer(pp, expansion->buffer);
    }
    return nullptr;
}

// Returns whether the tokens of `expansion` still have the source locations of a macro's body.
static bool needs_relocation(const struct glspv_expansion *expansion)
{
    return expansion->macro && !expansion->buffer.items;
}

static GLSPV_INLINE void read_unexpanded_token(struct glspv_pp *pp, struct glspv_token *token)
{
    struct glspv_expansion *expansion = get_current_expansion(pp);
    if (!expansion && !pp->lookahead.identifier) {
        *token = glspv_pp_read_token(pp);
    } else if (!expansion) {
        *token = pp->lookahead;
        pp->lookahead.identifier = nullptr;
    } else if (expansion->cursor == expansion->end) {
        *token = relocate_token((struct glspv_token){.identifier = &end_of_argument},
                                &expansion->invocation);
    } else {
        const struct glspv_token *next = expansion->cursor++;
        *token =
            needs_relocation(expansion) ? relocate_token(*next, &expansion->invocation) : *next;
        if (glspv_pp_is_macro_name(next->identifier) && next->identifier->macro->expanding)
            token->flags |= GLSPV_EXPANSION_DISABLED;
    }
}

struct glspv_token glspv_pp_get_next_unexpanded_token(struct glspv_pp *pp)
{
    struct glspv_token token;
    read_unexpanded_token(pp, &token);
    return token;
}

// Moves the next `count` tokens of `expansion` to `destination`, and adds `flags` to each.
static GLSPV_INLINE void move_tokens(struct glspv_expansion *expansion, uint32_t count,
                                     struct glspv_token *destination, uint32_t flags)
{
    const struct glspv_token *source = expansion->cursor, invocation = expansion->invocation;
    bool relocates = needs_relocation(expansion);
    for (uint32_t i = 0; i < count; i++) {
        destination[i] = relocates ? relocate_token(source[i], &invocation) : source[i];
        destination[i].flags |= flags;
    }
    expansion->cursor += count;
}

void glspv_pp_copy_passthrough_tokens(struct glspv_pp *pp, uint32_t end)
{
    glspv_token_list *list = &pp->out->list;
    for (struct glspv_expansion *from; (from = get_current_expansion(pp));) {
        assert(from->macro && "arguments are expanded within glspv_pp_get_next_token()");
        uint32_t count = 0, available = (uint32_t)(from->end - from->cursor);
        uint32_t capacity = list->count < end ? end - list->count : 0;
        available = available < capacity ? available : capacity;
        while (count < available && glspv_pp_is_passthrough(pp, from->cursor[count].identifier))
            count++;
        move_tokens(from, count, list->items + list->count, 0);
        list->count += count;
        if (from->cursor != from->end)
            return;
    }
    if (pp->lookahead.identifier)
        return;
    if (pp->span)
        glspv_pp_copy_span_tokens(pp, end);
    else
        glspv_pp_lex_passthrough_tokens(pp, end);
}

static bool is_parenthesis_next(struct glspv_pp *pp)
{
    const struct glspv_expansion *expansion = get_current_expansion(pp);
    if (expansion)
        return expansion->cursor != expansion->end && expansion->cursor->identifier->kind == '(';
    if (!pp->lookahead.identifier) {
        struct glspv_token token = glspv_pp_read_token(pp);
        pp->lookahead = token;
    }
    return pp->lookahead.identifier->kind == '(';
}

static void read_arguments(struct glspv_pp *pp, struct call *call)
{
    uint32_t expected = call->macro->parameters.count, count = 0, first = 0;
    glspv_pp_count_tokens(pp, &call->invocation, expected);
    call->arguments = GLSPV_NEW(pp->ctx, struct argument, expected);
    glspv_pp_get_next_unexpanded_token(pp);
    for (uint32_t depth = 1; depth;) {
        struct glspv_token token;
        read_unexpanded_token(pp, &token);
        int kind = token.identifier->kind;
        if (kind == GLSPV_TOKEN_END || kind == '\n')
            glspv_fail_at(pp->out, &call->invocation,
                          "the arguments of macro '%s' have no closing ')'",
                          call->invocation.identifier->text);
        if (token.region == call->invocation.region && token.line > call->invocation.line)
            call->extra_line_count = token.line - call->invocation.line;
        depth += (uint32_t)(kind == '(') - (kind == ')');
        if (depth > 1 || (depth && kind != ',')) {
            *extend_list(pp, call, &call->tokens, 1) = token;
            continue;
        }
        if (count < expected)
            call->arguments[count] = (struct argument){.first = first, .end = call->tokens.count};
        first = call->tokens.count;
        count++;
    }
    if (!expected && count == 1 && !call->tokens.count)
        count = 0;
    if (count != expected)
        glspv_fail_at(pp->out, &call->invocation, "macro '%s' expects %u argument%s, but got %u",
                      call->invocation.identifier->text, expected, expected == 1 ? "" : "s", count);
}

// Appends the following tokens to the expanded arguments, up to a macro name or the argument's end.
static void copy_unexpandable_tokens(struct glspv_pp *pp, struct call *call)
{
    struct glspv_expansion *from;
    do {
        from = get_current_expansion(pp);
        const struct glspv_token *token = from->cursor;
        while (token != from->end && !glspv_pp_is_macro_name(token->identifier))
            token++;
        uint32_t count = (uint32_t)(token - from->cursor);
        if (count)
            move_tokens(from, count, extend_list(pp, call, &call->expanded, count),
                        GLSPV_FROM_ARGUMENT);
    } while (from->cursor == from->end && from->macro);
}

static void check_argument_depth(struct glspv_pp *pp, const struct call *call)
{
    if (pp->argument_depth >= pp->ctx->limits.nesting_depth)
        glspv_fail_at(pp->out, &call->invocation,
                      "macro arguments are nested deeper than the limit of %u",
                      pp->ctx->limits.nesting_depth);
}

static void expand_argument(struct glspv_pp *pp, struct call *call, struct argument *argument)
{
    check_argument_depth(pp, call);
    pp->argument_depth++;
    struct glspv_expansion expansion = {.cursor = call->tokens.items + argument->first,
                                        .end = call->tokens.items + argument->end,
                                        .invocation = call->invocation};
    GLSPV_PUSH(pp->ctx, pp->expansions, expansion);
    argument->expanded_first = call->expanded.count;
    for (;;) {
        copy_unexpandable_tokens(pp, call);
        if (GLSPV_LAST(pp->expansions).cursor == GLSPV_LAST(pp->expansions).end)
            break;
        struct glspv_token token = glspv_pp_get_next_token(pp);
        if (token.identifier->kind == GLSPV_TOKEN_END) // after a macro with an empty expansion
            break;
        token.flags |= GLSPV_FROM_ARGUMENT;
        *extend_list(pp, call, &call->expanded, 1) = token;
    }
    argument->expanded_end = call->expanded.count;
    argument->is_expanded = true;
    pp->expansions.count--;
    pp->argument_depth--;
}

// Appends `token` to the result or, if `paste` is true, concatenates it with the last token.
static void emit_token(struct glspv_pp *pp, struct call *call, struct glspv_token token, bool paste)
{
    if (!paste) {
        *extend_list(pp, call, &call->result, 1) = token;
        return;
    }
    struct glspv_token *left = &GLSPV_LAST(call->result);
    char *text =
        glspv_alloc(pp->ctx, (size_t)left->identifier->length + token.identifier->length + 1);
    memcpy(text, left->identifier->text, left->identifier->length);
    memcpy(text + left->identifier->length, token.identifier->text, token.identifier->length);
    glspv_pp_count_tokens(pp, &call->invocation, 1 + left->identifier->length / 16);
    struct glspv_identifier *identifier = glspv_pp_lex_single_token(pp, text);
    if (!identifier)
        glspv_fail_at(pp->out, &call->invocation, "pasting forms '%s', which is not a token", text);
    left->identifier = identifier;
    left->flags &= ~(unsigned)GLSPV_EXPANSION_DISABLED;
}

// glslc drops the white space between identifiers when it expands an argument, so a preceding `##`
// concatenates them all. Shaders written for glslc may rely on that.
static bool is_pasted_by_glslc(const struct glspv_pp *pp, const struct glspv_token *left,
                               const struct glspv_token *right)
{
    return pp->out->language.rules != GLSPV_RULES_GL && right->flags & GLSPV_FROM_ARGUMENT &&
           left->identifier->kind == GLSPV_TOKEN_IDENTIFIER &&
           right->identifier->kind == GLSPV_TOKEN_IDENTIFIER;
}

// Returns whether the argument has any token. Next to `##` it is not expanded.
static bool emit_argument(struct glspv_pp *pp, struct call *call, struct argument *argument,
                          bool raw, bool paste)
{
    if (argument->first == argument->end)
        return false;
    if (!raw && !argument->is_expanded)
        expand_argument(pp, call, argument);
    const struct glspv_token *tokens = raw ? call->tokens.items : call->expanded.items;
    uint32_t first = raw ? argument->first : argument->expanded_first;
    uint32_t end = raw ? argument->end : argument->expanded_end;
    uint32_t next = first;
    for (; paste && next < end &&
           (next == first || is_pasted_by_glslc(pp, &GLSPV_LAST(call->result), &tokens[next]));
         next++)
        emit_token(pp, call, tokens[next], true);
    if (next < end)
        memcpy(extend_list(pp, call, &call->result, end - next), tokens + next,
               (end - next) * sizeof *tokens);
    return end > first;
}

// `#x` is a string of the argument as it is written.
static struct glspv_token stringify_argument(struct glspv_pp *pp, const struct call *call,
                                             const struct argument *argument)
{
    glspv_string text = {};
    glspv_append_string(pp->ctx, &text, "\"");
    for (uint32_t i = argument->first; i < argument->end; i++) {
        const struct glspv_token *token = &call->tokens.items[i];
        if (i > argument->first && token->flags & GLSPV_AFTER_SPACE)
            glspv_append_string(pp->ctx, &text, " ");
        for (const char *c = token->identifier->text; *c; c++) {
            if (*c == '"' || *c == '\\')
                glspv_append_string(pp->ctx, &text, "\\");
            glspv_append_bytes(pp->ctx, &text, c, 1);
        }
        glspv_pp_count_tokens(pp, &call->invocation, 1 + token->identifier->length / 16);
    }
    glspv_append_string(pp->ctx, &text, "\"");
    return relocate_token(
        (struct glspv_token){.identifier = glspv_pp_lex_single_token(pp, text.items)},
        &call->invocation);
}

// Appends `argument` to the result and returns true if it has no macro name, and so is its own
// expansion.
static bool try_emit_literal_argument(struct glspv_pp *pp, struct call *call,
                                      const struct argument *argument)
{
    uint32_t count = argument->end - argument->first;
    if (!count || argument->is_expanded)
        return false;
    const struct glspv_token *source = call->tokens.items + argument->first;
    struct glspv_token *destination = glspv_pp_reserve_tokens(pp, &call->result, count);
    for (uint32_t i = 0; i < count; i++) {
        if (glspv_pp_is_macro_name(source[i].identifier))
            return false;
        destination[i] = source[i];
        destination[i].flags |= GLSPV_FROM_ARGUMENT;
    }
    check_argument_depth(pp, call);
    glspv_pp_count_tokens(pp, &call->invocation, count);
    call->result.count += count;
    return true;
}

// The common case of substitute_with_operators(): the body has no `#` and no `##`.
static void substitute_arguments(struct glspv_pp *pp, struct call *call)
{
    const glspv_token_list body = call->macro->body;
    const uint32_t *parameter_numbers = call->macro->parameter_numbers;
    for (uint32_t i = 0; i < body.count; i++) {
        if (!parameter_numbers[i]) {
            *extend_list(pp, call, &call->result, 1) =
                relocate_token(body.items[i], &call->invocation);
            continue;
        }
        struct argument *argument = &call->arguments[parameter_numbers[i] - 1];
        if (!try_emit_literal_argument(pp, call, argument))
            emit_argument(pp, call, argument, false, false);
    }
}

static void substitute_with_operators(struct glspv_pp *pp, struct call *call)
{
    const glspv_token_list *body = &call->macro->body;
    bool has_left = false; // the operand before a `##` wasn't empty
    for (uint32_t i = 0; i < body->count; i++) {
        bool after = body->items[i].identifier->kind == GLSPV_TOKEN_PASTE;
        if (after && (i == 0 || ++i == body->count))
            glspv_fail_at(pp->out, &call->invocation, "'##' is at an end of macro '%s'",
                          call->invocation.identifier->text);
        bool quoted = body->items[i].identifier->kind == '#' && i + 1 < body->count &&
                      call->macro->parameter_numbers[i + 1];
        i += quoted;
        bool before =
            i + 1 < body->count && body->items[i + 1].identifier->kind == GLSPV_TOKEN_PASTE;
        bool paste = after && has_left;
        uint32_t parameter = call->macro->parameter_numbers[i];
        if (quoted && call->arguments) {
            emit_token(pp, call, stringify_argument(pp, call, &call->arguments[parameter - 1]),
                       paste);
            has_left = true;
        } else if (parameter && call->arguments) {
            struct argument *argument = &call->arguments[parameter - 1];
            has_left = emit_argument(pp, call, argument, before || after, paste) || paste;
        } else {
            emit_token(pp, call, relocate_token(body->items[i], &call->invocation), paste);
            has_left = true;
        }
    }
}

static void begin_expansion(struct glspv_pp *pp, const struct glspv_token *invocation,
                            struct glspv_macro_definition *macro)
{
    struct glspv_expansion expansion = {.macro = macro, .invocation = *invocation};
    glspv_token_list tokens = macro->body;
    glspv_index_token(pp->ctx, GLSPV_INDEX_MACRO_USE, invocation, macro);
    if (macro->kind == GLSPV_MACRO_FUNCTION || macro->has_paste) {
        struct call call = {.macro = macro, .invocation = *invocation};
        call.tokens = acquire_buffer(pp);
        call.expanded = acquire_buffer(pp);
        call.result = acquire_buffer(pp);
        if (macro->kind == GLSPV_MACRO_FUNCTION)
            read_arguments(pp, &call);
        if (macro->has_paste || macro->has_stringification)
            substitute_with_operators(pp, &call);
        else
            substitute_arguments(pp, &call);
        release_buffer(pp, call.expanded);
        release_buffer(pp, call.tokens);
        tokens = expansion.buffer = call.result;
        expansion.extra_line_count = call.extra_line_count;
    }
    // Copied tokens are already counted, but parameters that expanded to nothing are not.
    glspv_pp_count_tokens(pp, invocation,
                          expansion.buffer.count ? macro->body.count / 16 : macro->body.count);
    expansion.cursor = tokens.items;
    expansion.end = tokens.count ? tokens.items + tokens.count : tokens.items;
    GLSPV_PUSH(pp->ctx, pp->expansions, expansion);
    macro->expanding = true;
}

// A token from a macro body has the location of the macro name, but its __LINE__ is that of the
// closing `)`.
static uint32_t get_line_macro_value(const struct glspv_pp *pp, const struct glspv_token *token)
{
    uint32_t extra_line_count = 0;
    for (uint32_t i = 0; i < pp->expansions.count; i++) {
        const struct glspv_expansion *outer = &pp->expansions.items[i];
        if (outer->extra_line_count > extra_line_count && outer->invocation.line == token->line &&
            outer->invocation.column == token->column && outer->invocation.region == token->region)
            extra_line_count = outer->extra_line_count;
    }
    return glspv_get_token_location(pp->out, token).line + extra_line_count;
}

static struct glspv_identifier *get_dynamic_macro_value(struct glspv_pp *pp,
                                                        const struct glspv_token *invocation)
{
    uint32_t value = (uint32_t)pp->out->language.version;
    if (invocation->identifier->macro->kind == GLSPV_MACRO_LINE)
        value = get_line_macro_value(pp, invocation);
    else if (invocation->identifier->macro->kind == GLSPV_MACRO_FILE)
        value = (uint32_t)pp->out->regions.items[invocation->region].number;
    return glspv_intern_identifier(pp->out, glspv_format_string(pp->ctx, "%u", value));
}

struct glspv_token glspv_pp_get_next_token(struct glspv_pp *pp)
{
    for (;;) {
        struct glspv_token token;
        read_unexpanded_token(pp, &token);
        if (!glspv_pp_is_macro_name(token.identifier) || token.flags & GLSPV_EXPANSION_DISABLED)
            return token;
        // A directive before the parenthesis may still undefine the macro.
        struct glspv_macro_definition *macro = token.identifier->macro;
        if (macro->kind > GLSPV_MACRO_FUNCTION) {
            token.identifier = get_dynamic_macro_value(pp, &token);
            return token;
        }
        if (macro->kind == GLSPV_MACRO_FUNCTION && !is_parenthesis_next(pp))
            return token;
        begin_expansion(pp, &token, macro);
    }
}
