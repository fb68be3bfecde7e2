// A pragma applies from its position in the token list, but a node has only a file, a line and a
// column. So each finding is first mapped back to its token.
#include "frontend/warnings.h"
#include "support/diagnostics.h"
#include "support/text.h"

#include <stdlib.h>

struct token_position {
    const struct glspv_tokens *source;
    const struct glspv_token *token;
    uint64_t order;        // the source's index, then the token's
    uint64_t function_key; // the `order` of the end of the preceding function
    bool is_shared;        // with a later token
};

struct state_change {
    uint64_t order;
    struct glspv_warning_state state;
};

struct located_finding {
    struct token_position position;
    uint32_t index; // in the analysis
};

typedef GLSPV_LIST(struct glspv_warning_state) state_list;
typedef GLSPV_LIST(const char *) line_list;

struct glspv_warning_reporter {
    struct glspv_analysis analysis;
    struct glspv_tokens *const *sources;
    size_t source_count;
    GLSPV_LIST(struct state_change) changes;
    struct glspv_map positions;      // by location
    struct glspv_map inactive_names; // by `function_key` and a hash of the name
    line_list *lines;                // by file: the start of each line, computed on first use
};

static uint64_t make_order(size_t source_index, uint32_t token_index)
{
    return (uint64_t)source_index << 32 | token_index;
}

static bool is_diagnostic_pragma(const struct glspv_directive *directive)
{
    return directive->kind == GLSPV_DIRECTIVE_PRAGMA && directive->operands.count >= 2 &&
           glspv_has_spelling(directive->operands.items, "glspv") &&
           glspv_has_spelling(directive->operands.items + 1, "diagnostic");
}

// GLSL 4.60, 3.3 ignores unrecognized pragmas, so a malformed one is not an error.
static void apply_pragma(const struct glspv_tokens *source, glspv_token_list operands,
                         struct glspv_warning_state *state, state_list *stack)
{
    const struct glspv_token *action = &operands.items[operands.count > 2 ? 2 : 1];
    bool is_ignored = glspv_has_spelling(action, "ignored"),
         is_error = glspv_has_spelling(action, "error");
    if (operands.count == 3 && glspv_has_spelling(action, "push")) {
        GLSPV_PUSH(source->ctx, *stack, *state);
    } else if (operands.count == 3 && glspv_has_spelling(action, "pop")) {
        if (stack->count)
            *state = stack->items[--stack->count];
        else
            glspv_report_at(source, GLSPV_SEVERITY_WARNING, action,
                            "'#pragma glspv diagnostic pop' has no matching 'push'");
    } else if (operands.count == 4 && action[1].identifier->kind == GLSPV_TOKEN_STRING &&
               (is_ignored || is_error || glspv_has_spelling(action, "warning"))) {
        const char *flag = action[1].identifier->string;
        uint32_t mask = glspv_starts_with(flag, "-W") ? glspv_find_warning_mask(flag + 2) : 0;
        if (!mask)
            glspv_report_at(source, GLSPV_SEVERITY_WARNING, action + 1,
                            "unknown warning flag %s in '#pragma glspv diagnostic'",
                            action[1].identifier->text);
        state->enabled_mask = is_ignored ? state->enabled_mask & ~mask : state->enabled_mask | mask;
        state->error_mask = is_error ? state->error_mask | mask : state->error_mask & ~mask;
    } else {
        glspv_report_at(source, GLSPV_SEVERITY_WARNING, action,
                        "'#pragma glspv diagnostic' expects 'push', 'pop', or 'ignored', 'warning' "
                        "or 'error' followed by \"-WNAME\"");
    }
}

static void add_state_change(struct glspv_warning_reporter *reporter, uint64_t order,
                             struct glspv_warning_state state)
{
    GLSPV_PUSH(reporter->analysis.ctx, reporter->changes, ((struct state_change){order, state}));
    reporter->analysis.enabled_mask |= state.enabled_mask;
}

struct glspv_warning_reporter *glspv_create_warning_reporter(struct glspv_context *ctx,
                                                             struct glspv_tokens *const *sources,
                                                             size_t count)
{
    struct glspv_warning_reporter reporter = {
        .analysis.ctx = ctx, .sources = sources, .source_count = count};
    struct glspv_warning_state initial_state = glspv_parse_warning_flags(ctx);
    if (ctx->options.warnings == GLSPV_WARNINGS_IGNORE)
        return nullptr;
    for (size_t i = 0; i < count; i++) {
        struct glspv_warning_state state = initial_state;
        state_list stack = {};
        add_state_change(&reporter, make_order(i, 0), state);
        for (uint32_t k = 0; k < sources[i]->directives.count; k++) {
            const struct glspv_directive *directive = &sources[i]->directives.items[k];
            if (!is_diagnostic_pragma(directive))
                continue;
            apply_pragma(sources[i], directive->operands, &state, &stack);
            add_state_change(&reporter, make_order(i, directive->position), state);
        }
    }
    return reporter.analysis.enabled_mask ? glspv_copy_bytes(ctx, &reporter, sizeof reporter)
                                          : nullptr;
}

struct glspv_analysis *glspv_get_analysis(struct glspv_warning_reporter *reporter)
{
    return reporter ? &reporter->analysis : nullptr;
}

static uint64_t get_location_key(const struct glspv_loc *loc)
{
    return (uint64_t)loc->line << 32 | loc->column;
}

static struct token_position *find_position(const struct glspv_warning_reporter *reporter,
                                            const struct glspv_loc *loc)
{
    return glspv_map_get(&reporter->positions, (uintptr_t)loc->file, get_location_key(loc));
}

static void request_position(struct glspv_warning_reporter *reporter, const struct glspv_loc *loc)
{
    struct glspv_context *ctx = reporter->analysis.ctx;
    struct token_position *position = GLSPV_NEW(ctx, struct token_position, 1);
    *glspv_map_get_or_insert(ctx, &reporter->positions, (uintptr_t)loc->file,
                             get_location_key(loc)) = position;
}

// Returns the text from physical line `line` of a file on, or "" if there is no such line.
static const char *get_line_text(struct glspv_warning_reporter *reporter, uint32_t file_index,
                                 uint32_t line)
{
    struct glspv_context *ctx = reporter->analysis.ctx;
    line_list *lines = &reporter->lines[file_index];
    for (const char *text = lines->count ? nullptr : ctx->files.items[file_index].text; text;) {
        GLSPV_PUSH(ctx, *lines, text);
        text = strchr(text, '\n');
        text = text ? text + 1 : nullptr;
    }
    return line - 1 < lines->count ? lines->items[line - 1] : "";
}

static bool is_directive(const char *line)
{
    line += strspn(line, " \t");
    return *line == '#' && !glspv_starts_with(line + 1 + strspn(line + 1, " \t"), "pragma");
}

// Records the names after a directive in the lines from `line` up to `token`, which have no tokens.
static void record_inactive_names(struct glspv_warning_reporter *reporter, uint32_t file_index,
                                  uint32_t line, const struct glspv_token *token,
                                  uint64_t function_key)
{
    static const char name_characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (bool is_inactive = false; line < token->line; line++) {
        const char *text = get_line_text(reporter, file_index, line);
        is_inactive |= is_directive(text);
        while (is_inactive && *text && *text != '\n') {
            size_t length = strspn(text, name_characters);
            if (length)
                *glspv_map_get_or_insert(reporter->analysis.ctx, &reporter->inactive_names,
                                         function_key, glspv_hash_bytes(text, length)) = reporter;
            text += length ? length : 1;
        }
    }
}

static void scan_source(struct glspv_warning_reporter *reporter, size_t source_index)
{
    const struct glspv_tokens *source = reporter->sources[source_index];
    uint64_t function_key = make_order(source_index, 0);
    int32_t brace_depth = 0;
    uint32_t last_line = 0;
    for (uint32_t i = 0; i < source->list.count; i++) {
        const struct glspv_token *token = &source->list.items[i];
        if (!i || token->region != token[-1].region)
            last_line = token->line;
        if (token->line > last_line) {
            record_inactive_names(reporter, source->regions.items[token->region].file,
                                  last_line + 1, token, function_key);
            last_line = token->line;
        }
        struct glspv_loc loc = glspv_get_token_location(source, token);
        struct token_position *position = find_position(reporter, &loc);
        if (position && position->token)
            position->is_shared = true;
        else if (position)
            *position = (struct token_position){source, token, .order = make_order(source_index, i),
                                                .function_key = function_key};
        brace_depth += (token->identifier->kind == '{') - (token->identifier->kind == '}');
        if (token->identifier->kind == '}' && !brace_depth)
            function_key = make_order(source_index, i);
    }
}

// Finds the first token at the location of each finding and note.
static void resolve_positions(struct glspv_warning_reporter *reporter)
{
    for (uint32_t i = 0; i < reporter->analysis.findings.count; i++) {
        const struct glspv_analysis_finding *finding = reporter->analysis.findings.items[i];
        request_position(reporter, &finding->loc);
        for (uint32_t k = 0; k < finding->note_count; k++)
            request_position(reporter, &finding->notes[k].loc);
    }
    for (size_t i = 0; i < reporter->source_count; i++)
        scan_source(reporter, i);
}

static uint32_t get_file_index(const struct token_position *position)
{
    return position->source->regions.items[position->token->region].file;
}

// All tokens of a macro's body have the location of its invocation.
static bool is_in_macro(const struct token_position *position)
{
    return position->is_shared || position->token->flags & GLSPV_FROM_ARGUMENT;
}

static bool has_directive_between(struct glspv_warning_reporter *reporter,
                                  const struct token_position *first,
                                  const struct token_position *second)
{
    if (first->token->region != second->token->region)
        return true;
    for (uint32_t line = first->token->line + 1; line < second->token->line; line++)
        if (is_directive(get_line_text(reporter, get_file_index(first), line)))
            return true;
    return false;
}

static bool is_exempt(struct glspv_warning_reporter *reporter,
                      const struct glspv_analysis_finding *finding,
                      const struct token_position *position)
{
    const struct glspv_warning_info *info = &glspv_warning_table[finding->warning];
    if (info->is_ignored_in_macros && is_in_macro(position))
        return true;
    const struct glspv_identifier *name = position->token->identifier;
    if (info->is_ignored_if_conditionally_used &&
        glspv_map_get(&reporter->inactive_names, position->function_key,
                      glspv_hash_bytes(name->text, name->length)))
        return true;
    if (!info->is_ignored_across_directives || !finding->note_count)
        return false;
    const struct token_position *cause = find_position(reporter, &finding->notes->loc);
    return cause->token && (is_in_macro(cause) || has_directive_between(reporter, cause, position));
}

static void report_finding(struct glspv_warning_reporter *reporter,
                           const struct glspv_analysis_finding *finding,
                           const struct token_position *position, bool is_error)
{
    struct glspv_context *ctx = reporter->analysis.ctx;
    // The limit on the number of warnings must not hide the only error.
    if (!glspv_should_record_warning(ctx) && !(is_error && ctx->status == GLSPV_OK))
        return;
    glspv_add_diagnostic(ctx, is_error ? GLSPV_SEVERITY_ERROR : GLSPV_SEVERITY_WARNING,
                         &finding->loc, &ctx->files.items[get_file_index(position)],
                         position->token->line, finding->message)
        ->warning_name = glspv_warning_table[finding->warning].name;
    for (uint32_t i = 0; i < finding->note_count; i++) {
        const struct token_position *note = find_position(reporter, &finding->notes[i].loc);
        if (note->token)
            glspv_report_at(note->source, GLSPV_SEVERITY_NOTE, note->token, "%s",
                            finding->notes[i].message);
    }
}

static int compare_findings(const void *left, const void *right)
{
    const struct located_finding *a = left, *b = right;
    if (a->position.order != b->position.order)
        return a->position.order < b->position.order ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

void glspv_report_warnings(struct glspv_warning_reporter *reporter, const struct glspv_unit *unit)
{
    struct glspv_analysis *analysis = &reporter->analysis;
    struct glspv_context *ctx = analysis->ctx;
    glspv_run_warning_passes(analysis, unit);
    uint32_t count = analysis->findings.count;
    if (!count)
        return;
    reporter->lines = GLSPV_NEW(ctx, line_list, ctx->files.count);
    resolve_positions(reporter);
    struct located_finding *located = GLSPV_NEW(ctx, struct located_finding, count);
    for (uint32_t i = 0; i < count; i++)
        located[i] = (struct located_finding){
            *find_position(reporter, &analysis->findings.items[i]->loc), i};
    qsort(located, count, sizeof *located, compare_findings);

    const struct state_change *change = reporter->changes.items;
    uint32_t reported_mask = 0; // at the current token; a macro can repeat a finding
    for (uint32_t i = 0; i < count; i++) {
        const struct token_position *position = &located[i].position;
        const struct glspv_analysis_finding *finding = analysis->findings.items[located[i].index];
        uint32_t bit = 1U << finding->warning;
        while (change < &GLSPV_LAST(reporter->changes) && change[1].order <= position->order)
            change++;
        if (i && position->token != located[i - 1].position.token)
            reported_mask = 0;
        if (position->token && change->state.enabled_mask & ~reported_mask & bit &&
            !is_exempt(reporter, finding, position))
            report_finding(reporter, finding, position, change->state.error_mask & bit);
        reported_mask |= bit;
    }
}
