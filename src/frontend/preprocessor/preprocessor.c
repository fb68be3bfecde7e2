// One run of the preprocessor: #version, then the options' macros and preamble, then the source.

#include "frontend/gl_api_support.h"
#include "frontend/preprocessor/identifier_table.h"
#include "frontend/preprocessor/state.h"

#include <limits.h>

enum { DEFAULT_VERSION = 110, DEFAULT_ES_VERSION = 100 };

static enum glspv_rule_set select_rule_set(const struct glspv_options *options)
{
    if (options->dialect == GLSPV_DIALECT_GL)
        return GLSPV_RULES_GL;
    if (options->target == GLSPV_TARGET_OPENGL)
        return GLSPV_RULES_GL_SPIRV;
    return options->dialect == GLSPV_DIALECT_RELAXED ? GLSPV_RULES_RELAXED_VULKAN
                                                     : GLSPV_RULES_VULKAN;
}

static void read_version_operands(struct glspv_pp *pp, struct glspv_directive *directive,
                                  struct glspv_language *language)
{
    directive->operands = glspv_pp_read_rest_of_line(pp);
    const struct glspv_token *operands = directive->operands.items;
    uint32_t count = directive->operands.count;
    if (!count || operands->identifier->kind != GLSPV_TOKEN_INT)
        glspv_fail_at(pp->out, count ? operands : &directive->loc_token,
                      "expected a number after #version, found %s",
                      count ? glspv_pp_describe_token(pp, operands) : "the end of the line");
    if (count > 2)
        glspv_fail_at(pp->out, operands + 2, "extra tokens at the end of #version, from '%s'",
                      operands[2].identifier->text);
    language->version = (int)operands->identifier->bits;
    for (int profile = GLSPV_PROFILE_CORE; count == 2 && profile <= GLSPV_PROFILE_ES; profile++)
        if (glspv_has_spelling(operands + 1, glspv_get_profile_name((enum glspv_profile)profile)))
            language->profile = (enum glspv_profile)profile;
    if (count == 2 && !language->profile)
        glspv_fail_at(pp->out, operands + 1, "expected 'core', 'compatibility' or 'es', found '%s'",
                      operands[1].identifier->text);
}

// Returns the #version that the source starts with, or NULL.
static const struct glspv_directive *read_version(struct glspv_pp *pp,
                                                  struct glspv_language *language)
{
    // Only a '#' and a directive name are lexed: any other identifier could be a predefined macro.
    struct glspv_input_file start = *pp->input;
    if (glspv_pp_peek_character(pp) == '#') {
        glspv_pp_lex_token(pp);
        pp->in_directive = true;
        struct glspv_token name = glspv_pp_lex_token(pp);
        struct glspv_directive *directive = nullptr;
        if (glspv_has_spelling(&name, "version")) {
            directive = glspv_pp_record_directive(pp, GLSPV_DIRECTIVE_VERSION, &name);
            read_version_operands(pp, directive, language);
        }
        pp->in_directive = false;
        if (directive)
            return directive;
    }
    *pp->input = start;
    return nullptr;
}

static enum glspv_profile get_implied_profile(int version)
{
    return version == 100  ? GLSPV_PROFILE_ES
           : version < 150 ? GLSPV_PROFILE_NONE
                           : GLSPV_PROFILE_CORE;
}

static void check_target_version(struct glspv_pp *pp, const struct glspv_token *loc_token,
                                 bool stated)
{
    const struct glspv_language *language = &pp->out->language;
    int first = glspv_get_min_version_for_rule_set(language);
    if (language->version >= first)
        return;
    const char *target = language->rules == GLSPV_RULES_GL_SPIRV ? "OpenGL's SPIR-V" : "Vulkan";
    if (first == INT_MAX)
        glspv_report_at(pp->out, GLSPV_SEVERITY_ERROR, loc_token, "%s has no compatibility profile",
                        target);
    else
        glspv_report_at(pp->out, GLSPV_SEVERITY_ERROR, loc_token,
                        "%s%s needs '#version %d%s' or later",
                        stated ? "" : "the source doesn't start with #version, and ", target, first,
                        language->profile == GLSPV_PROFILE_ES ? " es" : "");
    glspv_suggest_gl_dialect(pp->ctx);
    glspv_abort_compilation(pp->ctx, GLSPV_ERROR_SOURCE);
}

static void resolve_language(struct glspv_pp *pp, enum glspv_stage stage)
{
    const struct glspv_options *options = &pp->ctx->options;
    struct glspv_language language = {.rules = select_rule_set(options),
                                      .stage = stage,
                                      .strict = options->strict,
                                      .for_glslang = options->parser == GLSPV_PARSER_GLSLANG,
                                      .api = pp->ctx->gl.api};
    const struct glspv_directive *directive = read_version(pp, &language);
    struct glspv_token loc_token =
        directive ? directive->operands.items[0] : (struct glspv_token){.line = 1, .column = 1};
    if (options->forced_version) {
        if (directive && (language.version != options->forced_version ||
                          language.profile != options->forced_profile))
            glspv_report_at(pp->out, GLSPV_SEVERITY_WARNING, &loc_token,
                            "the options override this version with %d%s", options->forced_version,
                            glspv_get_profile_name(options->forced_profile));
        language.version = options->forced_version;
        language.profile = options->forced_profile;
    } else if (!directive) {
        language.version = options->default_version          ? options->default_version
                           : language.api >= GLSPV_GL_API_ES ? DEFAULT_ES_VERSION
                                                             : DEFAULT_VERSION;
    }

    bool es_only = language.version == 300 || language.version == 310 || language.version == 320;
    const char *written = glspv_get_profile_name(language.profile);
    if (!language.profile)
        language.profile =
            es_only && !directive ? GLSPV_PROFILE_ES : get_implied_profile(language.version);
    if (es_only && language.profile != GLSPV_PROFILE_ES)
        glspv_fail_at(pp->out, &loc_token, "version %d needs the profile 'es'", language.version);
    if (!glspv_is_valid_version(&language))
        glspv_fail_at(pp->out, &loc_token, "GLSL has no version '%d%s%s'", language.version,
                      *written ? " " : "", written);
    if (es_only && loc_token.line > 1 &&
        (language.rules != GLSPV_RULES_GL || (language.strict && language.api >= GLSPV_GL_API_ES)))
        glspv_fail_at(pp->out, &loc_token, "#version must be on the first line in GLSL ES");
    const char *error_reason = glspv_get_unsupported_version_error(pp->ctx, &language);
    if (error_reason)
        glspv_fail_at(pp->out, &loc_token, "%s", error_reason);
    language.supported_extensions = glspv_get_supported_extensions(pp->ctx, &language);
    pp->out->language = language;
    pp->allows_continuations =
        glspv_is_webgl(&language) ||
        language.version >= (language.profile == GLSPV_PROFILE_ES ? 300 : 420);
    check_target_version(pp, &loc_token,
                         directive || options->forced_version || options->default_version);
}

// Lexes the options' macros and preamble as a file before the source.
static void open_options_preamble(struct glspv_pp *pp)
{
    const struct glspv_options *options = &pp->ctx->options;
    glspv_string text = {};
    for (size_t i = 0; i < options->macro_count; i++) {
        struct glspv_macro macro = options->macros[i];
        if (!macro.name)
            glspv_fail_with_status(pp->ctx, GLSPV_ERROR_OPTIONS,
                                   "macro %u in the options has no name", (unsigned)i);
        const char *parts[] = {macro.value ? "#define " : "#undef ", macro.name, " ",
                               macro.value ? macro.value : "", "\n"};
        for (size_t part = 0; part < GLSPV_COUNT(parts); part++)
            glspv_append_string(pp->ctx, &text, parts[part]);
    }
    if (options->preamble)
        glspv_append_string(pp->ctx, &text, options->preamble);
    if (!text.count)
        return;
    glspv_pp_open_file(pp, "<command line>", text.items, text.count);
    pp->in_options = true;
}

static void check_token(const struct glspv_tokens *out, const struct glspv_token *token)
{
    const struct glspv_identifier *identifier = token->identifier;
    if (identifier->kind == GLSPV_TOKEN_INVALID)
        glspv_fail_at(out, token, "%s", identifier->error_message);
    if (identifier->kind == '#' || identifier->kind == GLSPV_TOKEN_PASTE)
        glspv_fail_at(out, token, "stray '%s': a directive must start its line", identifier->text);
}

static void collect_tokens(struct glspv_pp *pp)
{
    struct glspv_tokens *out = pp->out;
    uint32_t limit = pp->ctx->limits.tokens;
    struct glspv_token token;
    do {
        glspv_pp_copy_passthrough_tokens(pp,
                                         out->list.capacity < limit ? out->list.capacity : limit);
        token = glspv_pp_get_next_token(pp);
        if (!(token.identifier->flags & GLSPV_IDENTIFIER_USED) &&
            !glspv_pp_mark_used(pp, token.identifier))
            check_token(out, &token);
        if (out->list.count > limit)
            glspv_fail_at(out, &GLSPV_LAST(out->list),
                          "the source has more tokens than the limit of %u", limit);
        *glspv_pp_reserve_tokens(pp, &out->list, 1) = token;
        out->list.count++;
    } while (token.identifier->kind != GLSPV_TOKEN_END);
    out->list.count--;
}

struct glspv_tokens *glspv_tokenize_source(struct glspv_context *ctx,
                                           const struct glspv_source *source,
                                           enum glspv_stage stage)
{
    uint32_t files = ctx->files.count, diagnostics = ctx->diagnostics.count;
    struct glspv_tokens *out = GLSPV_NEW(ctx, struct glspv_tokens, 1);
    struct glspv_pp pp = {
        .ctx = ctx, .out = out, .allows_continuations = true, .detects_stage = !source->stage};
    out->ctx = ctx;
    glspv_pp_init_identifier_table(out, source->length);
    glspv_pp_open_file(&pp, source->name ? source->name : "<source>", source->text, source->length);
    resolve_language(&pp, stage);
    glspv_pp_add_dynamic_macros(&pp);
    open_options_preamble(&pp);

    // Most shaders have a token for every three to six bytes.
    glspv_pp_reserve_tokens(&pp, &out->list,
                            source->length < 1 << 16 ? (uint32_t)source->length / 3 + 16 : 1 << 15);
    if (pp.input->cached)
        glspv_pp_begin_cached_span(&pp);
    collect_tokens(&pp);
    if (!pp.needs_restart || ctx->status != GLSPV_OK)
        return out;

    // Only a source that tests a stage macro before its `#pragma shader_stage` is preprocessed
    // twice.
    struct glspv_source restarted_source = *source;
    restarted_source.stage = pp.pragma_stage;
    ctx->files.count = files;
    ctx->diagnostics.count = diagnostics;
    return glspv_tokenize_source(ctx, &restarted_source, restarted_source.stage);
}
