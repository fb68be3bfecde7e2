// Reads the input files and executes their directives.
#include "frontend/builtins/availability.h"
#include "frontend/preprocessor/state.h"

struct glspv_directive *glspv_pp_record_directive(struct glspv_pp *pp,
                                                  enum glspv_directive_kind kind,
                                                  const struct glspv_token *loc_token)
{
    struct glspv_directive directive = {
        .kind = kind, .position = pp->out->list.count, .loc_token = *loc_token};
    glspv_pp_count_tokens(pp, loc_token, sizeof directive / sizeof *loc_token);
    GLSPV_PUSH(pp->ctx, pp->out->directives, directive);
    return &GLSPV_LAST(pp->out->directives);
}

void glspv_pp_record_file_change(struct glspv_pp *pp, const struct glspv_token *loc_token,
                                 uint32_t line)
{
    glspv_pp_record_directive(pp, GLSPV_DIRECTIVE_FILE_CHANGE, loc_token)->next =
        (struct glspv_token){.region = pp->input->region, .line = line};
}

glspv_token_list glspv_pp_read_rest_of_line(struct glspv_pp *pp)
{
    glspv_token_list *buffer = &pp->line_buffer;
    glspv_pp_lex_line(pp, buffer);
    if (!buffer->count)
        return (glspv_token_list){};
    size_t size = buffer->count * sizeof *buffer->items;
    return (glspv_token_list){memcpy(glspv_alloc_unzeroed(pp->ctx, size), buffer->items, size),
                              buffer->count, buffer->count};
}

void glspv_pp_expect_end_of_line(struct glspv_pp *pp, const struct glspv_token *directive)
{
    struct glspv_token token = glspv_pp_lex_token(pp);
    if (token.identifier->kind == '\n')
        return;
    // Drivers accept extra tokens, as in `#endif NAME`.
    bool lenient = glspv_is_lenient_gl(&pp->out->language);
    glspv_report_at(pp->out, lenient ? GLSPV_SEVERITY_WARNING : GLSPV_SEVERITY_ERROR, &token,
                    "extra tokens at the end of #%s", directive->identifier->text);
    if (!lenient)
        glspv_abort_compilation(pp->ctx, GLSPV_ERROR_SOURCE);
    glspv_pp_skip_line(pp);
}

static void read_error_directive(struct glspv_pp *pp, const struct glspv_token *loc_token)
{
    const char *start = pp->input->cursor + strspn(pp->input->cursor, " \t");
    glspv_fail_at(pp->out, loc_token, "#error %.*s", (int)strcspn(start, "\n"), start);
}

static void read_extension(struct glspv_pp *pp, const struct glspv_token *loc_token)
{
    glspv_token_list operands = glspv_pp_read_rest_of_line(pp);
    const struct glspv_token *name = operands.items;
    if (operands.count != 3 || name->identifier->kind != GLSPV_TOKEN_IDENTIFIER ||
        name[1].identifier->kind != ':')
        glspv_fail_at(pp->out, loc_token, "expected '#extension NAME : BEHAVIOR'");
    bool is_enabled = !glspv_has_spelling(name + 2, "disable");
    if (is_enabled && !glspv_has_spelling(name + 2, "enable") &&
        !glspv_has_spelling(name + 2, "require") && !glspv_has_spelling(name + 2, "warn"))
        glspv_fail_at(pp->out, name + 2,
                      "expected 'require', 'enable', 'warn' or 'disable', found '%s'",
                      name[2].identifier->text);
    pp->allows_continuations |=
        is_enabled && glspv_has_spelling(name, "GL_ARB_shading_language_420pack");
    pp->allows_reserved_names |= is_enabled && glspv_has_spelling(name, "GL_EXT_spirv_intrinsics");
    enum glspv_extension extension =
        glspv_find_extension(name->identifier->text, &pp->out->language);
    pp->allows_file_names |= is_enabled && (extension == ARB_shading_language_include ||
                                            extension == GOOGLE_include_directive ||
                                            extension == GOOGLE_cpp_style_line_directive);
    glspv_pp_record_directive(pp, GLSPV_DIRECTIVE_EXTENSION, loc_token)->operands = operands;
}

static void require_file_name_support(struct glspv_pp *pp, const struct glspv_token *loc_token)
{
    if (!pp->allows_file_names && glspv_is_strict_gl(&pp->out->language))
        glspv_fail_at(pp->out, loc_token,
                      "a file's name in #%s needs GL_ARB_shading_language_include or "
                      "GL_GOOGLE_include_directive",
                      loc_token->identifier->text);
}

static void read_include(struct glspv_pp *pp, const struct glspv_token *loc_token)
{
    require_file_name_support(pp, loc_token);
    glspv_pp_handle_include(pp, loc_token);
}

// `#line N`, then optionally a source's number or a file's name in quotes.
static void read_line_directive(struct glspv_pp *pp, const struct glspv_token *loc_token)
{
    struct glspv_tokens *out = pp->out;
    struct glspv_region region = out->regions.items[pp->input->region];
    struct glspv_token token = glspv_pp_get_next_token(pp);
    uint32_t line = (uint32_t)glspv_pp_evaluate_expression(pp, &token);
    glspv_token_list source = {};
    if (token.identifier->text[0] == '"') {
        require_file_name_support(pp, loc_token);
        // A backslash in a Windows path is not an escape, so the token may be invalid as a string.
        region.name = glspv_copy_bytes(pp->ctx, token.identifier->text + 1,
                                       strcspn(token.identifier->text + 1, "\""));
        GLSPV_PUSH(pp->ctx, source, token);
        token = glspv_pp_get_next_token(pp);
    } else if (token.identifier->kind != '\n') {
        region.number = glspv_pp_evaluate_expression(pp, &token);
        struct glspv_identifier *number =
            glspv_intern_identifier(out, glspv_format_string(pp->ctx, "%u", region.number));
        region.name = region.number ? number->text : pp->ctx->files.items[region.file].name;
        GLSPV_PUSH(pp->ctx, source, (struct glspv_token){.identifier = number});
    }
    if (token.identifier->kind != '\n')
        glspv_fail_at(out, &token, "extra tokens at the end of #line");

    region.line_offset =
        line + glspv_is_line_directive_self_numbered(&out->language) - (pp->input->line + 1);
    region.name = glspv_copy_string(pp->ctx, region.name);
    struct glspv_line_mapping mapping = {region.name, region.file, region.line_offset};
    GLSPV_PUSH(pp->ctx, pp->ctx->line_mappings, mapping);
    pp->input->region = glspv_pp_add_region(pp, region);
    struct glspv_directive *directive =
        glspv_pp_record_directive(pp, GLSPV_DIRECTIVE_LINE, loc_token);
    directive->operands = source;
    directive->next =
        (struct glspv_token){.region = pp->input->region, .line = pp->input->line + 1};
}

static void read_stage_pragma(struct glspv_pp *pp, glspv_token_list operands)
{
    struct glspv_tokens *out = pp->out;
    const struct glspv_token *tokens = operands.items;
    if (operands.count != 4 || tokens[1].identifier->kind != '(' ||
        tokens[3].identifier->kind != ')')
        glspv_fail_at(out, tokens, "expected '#pragma shader_stage(STAGE)'");
    enum glspv_stage named = glspv_stage_from_word(tokens[2].identifier->text);
    if (!named)
        glspv_fail_at(out, tokens + 2, "invalid stage '%s' for #pragma shader_stage",
                      tokens[2].identifier->text);
    if (pp->pragma_stage && named != pp->pragma_stage)
        glspv_fail_at(out, tokens + 2, "conflicting stages: an earlier #pragma specifies %s",
                      glspv_stage_name(pp->pragma_stage));
    if (!pp->pragma_stage && out->list.count)
        glspv_fail_at(out, tokens, "the first #pragma shader_stage must come before any code");
    pp->needs_restart |= out->depends_on_stage && named != out->language.stage;
    pp->pragma_stage = out->language.stage = named;
}

static void read_pragma(struct glspv_pp *pp, const struct glspv_token *loc_token)
{
    glspv_token_list operands = glspv_pp_read_rest_of_line(pp);
    if (pp->detects_stage && operands.count && glspv_has_spelling(operands.items, "shader_stage"))
        read_stage_pragma(pp, operands);
    if (operands.count == 1 && glspv_has_spelling(operands.items, "once"))
        glspv_pp_handle_pragma_once(pp);
    else
        glspv_pp_record_directive(pp, GLSPV_DIRECTIVE_PRAGMA, loc_token)->operands = operands;
}

// A correctly positioned #version is consumed before any other token.
static void read_version(struct glspv_pp *pp, const struct glspv_token *loc_token)
{
    glspv_fail_at(pp->out, loc_token,
                  "#version must come before anything but comments and white space");
}

static void read_unknown_directive(struct glspv_pp *pp, const struct glspv_token *name)
{
    if (name->identifier->kind != '\n')
        glspv_fail_at(pp->out, name, "unknown directive '#%s'", name->identifier->text);
}

static const struct {
    char name[12];
    void (*read)(struct glspv_pp *, const struct glspv_token *);
} directives[] = {
    [GLSPV_PP_IF] = {"if", glspv_pp_open_conditional},
    [GLSPV_PP_IFDEF] = {"ifdef", glspv_pp_open_conditional},
    [GLSPV_PP_IFNDEF] = {"ifndef", glspv_pp_open_conditional},
    [GLSPV_PP_ELIF] = {"elif", glspv_pp_continue_conditional},
    [GLSPV_PP_ELSE] = {"else", glspv_pp_continue_conditional},
    [GLSPV_PP_ENDIF] = {"endif", glspv_pp_continue_conditional},
    [GLSPV_PP_DEFINE] = {"define", glspv_pp_handle_define},
    [GLSPV_PP_UNDEF] = {"undef", glspv_pp_handle_undef},
    [GLSPV_PP_INCLUDE] = {"include", read_include},
    [GLSPV_PP_EXTENSION] = {"extension", read_extension},
    [GLSPV_PP_PRAGMA] = {"pragma", read_pragma},
    [GLSPV_PP_LINE] = {"line", read_line_directive},
    [GLSPV_PP_ERROR] = {"error", read_error_directive},
    [GLSPV_PP_VERSION] = {"version", read_version},
    [GLSPV_PP_UNKNOWN] = {"", read_unknown_directive},
};

enum glspv_directive_name glspv_pp_classify_directive(const struct glspv_token *name)
{
    struct glspv_identifier *identifier = name->identifier;
    if (identifier->directive_name)
        return identifier->directive_name;
    if (identifier->kind != GLSPV_TOKEN_IDENTIFIER)
        return GLSPV_PP_UNKNOWN;
    // The text of a name is zero-padded to GLSPV_SIMD_WIDTH bytes.
    static_assert(sizeof directives->name <= GLSPV_SIMD_WIDTH);
    enum glspv_directive_name kind = GLSPV_PP_IF;
    while (kind < GLSPV_PP_UNKNOWN &&
           memcmp(identifier->text, directives[kind].name, sizeof directives->name) != 0)
        kind++;
    identifier->directive_name = kind;
    return kind;
}

static void read_directive(struct glspv_pp *pp)
{
    struct glspv_token name = glspv_pp_lex_token(pp);
    directives[glspv_pp_classify_directive(&name)].read(pp, &name);
}

// Returns true if there is an including file to resume.
static bool leave_file(struct glspv_pp *pp, const struct glspv_token *end)
{
    if (pp->conditions.count > pp->input->outer_condition_count) {
        const struct glspv_token *loc_token = &GLSPV_LAST(pp->conditions).loc_token;
        glspv_fail_at(pp->out, loc_token, "#%s without #endif", loc_token->identifier->text);
    }
    if (!pp->input->includer)
        return false;
    glspv_pp_count_text(pp, end);
    bool included = pp->input->depth > 0;
    pp->input = pp->input->includer;
    if (included)
        glspv_pp_record_file_change(pp, end, pp->input->line + 1);
    else
        pp->in_options = false;
    return true;
}

struct glspv_token glspv_pp_read_token(struct glspv_pp *pp)
{
    for (;;) {
        struct glspv_token token = pp->span               ? glspv_pp_read_span_token(pp)
                                   : pp->lexed.identifier ? pp->lexed
                                                          : glspv_pp_lex_token(pp);
        pp->lexed.identifier = nullptr;
        if (glspv_pp_starts_directive(&token)) {
            pp->in_directive = true;
            read_directive(pp);
            pp->in_directive = false;
            pp->lookahead.identifier = nullptr;
        } else if (token.identifier->kind != GLSPV_TOKEN_END || !leave_file(pp, &token)) {
            return token;
        }
        if (pp->input->cached)
            glspv_pp_begin_cached_span(pp);
    }
}
