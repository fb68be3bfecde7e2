// #define, #undef and the predefined macros.
#include "frontend/builtins/availability.h"
#include "frontend/builtins/extensions.h"
#include "frontend/indexer/indexer.h"
#include "frontend/preprocessor/identifier_table.h"
#include "frontend/preprocessor/state.h"

static struct glspv_token read_macro_name(struct glspv_pp *pp, const struct glspv_token *loc_token)
{
    struct glspv_token name = glspv_pp_lex_token(pp);
    const struct glspv_identifier *identifier = name.identifier;
    if (identifier->kind != GLSPV_TOKEN_IDENTIFIER)
        glspv_fail_at(pp->out, &name, "expected a macro name after #%s, found %s",
                      loc_token->identifier->text, glspv_pp_describe_token(pp, &name));
    if (identifier->flags & GLSPV_IDENTIFIER_DEFINED_OPERATOR ||
        (identifier->macro && identifier->macro->kind > GLSPV_MACRO_FUNCTION))
        glspv_fail_at(pp->out, &name, "cannot #%s '%s'", loc_token->identifier->text,
                      identifier->text);

    // Drivers allow shaders to define reserved macro names, and portable shaders rely on it.
    if (pp->in_options || pp->allows_reserved_names || glspv_is_lenient_gl(&pp->out->language))
        return name;
    if (strncmp(identifier->text, "GL_", 3) == 0)
        glspv_fail_at(pp->out, &name,
                      "cannot #%s '%s': macro names that begin with 'GL_' are reserved",
                      loc_token->identifier->text, identifier->text);
    if (glspv_pp_contains_double_underscore(identifier->text) &&
        pp->out->language.rules != GLSPV_RULES_GL)
        glspv_report_at(pp->out, GLSPV_SEVERITY_WARNING, &name,
                        "'%s': macro names that contain '__' are reserved", identifier->text);
    return name;
}

// Starts after the opening parenthesis, and stores each parameter's number in its identifier.
static void read_parameters(struct glspv_pp *pp, struct glspv_macro_definition *macro)
{
    struct glspv_token token = glspv_pp_lex_token(pp);
    if (token.identifier->kind == ')')
        return;
    for (;; token = glspv_pp_lex_token(pp)) {
        if (token.identifier->kind != GLSPV_TOKEN_IDENTIFIER)
            glspv_fail_at(pp->out, &token,
                          "expected the name of a parameter of macro '%s', found %s",
                          macro->name.identifier->text, glspv_pp_describe_token(pp, &token));
        if (token.identifier->list_marker)
            glspv_fail_at(pp->out, &token, "duplicate macro parameter '%s'",
                          token.identifier->text);
        GLSPV_PUSH(pp->ctx, macro->parameters, token);
        token.identifier->list_marker = macro->parameters.count;
        token = glspv_pp_lex_token(pp);
        if (token.identifier->kind == ')')
            return;
        if (token.identifier->kind != ',')
            glspv_fail_at(pp->out, &token,
                          "expected ',' or ')' after a parameter of macro '%s', found %s",
                          macro->name.identifier->text, glspv_pp_describe_token(pp, &token));
    }
}

static void read_body(struct glspv_pp *pp, struct glspv_macro_definition *macro)
{
    macro->body = glspv_pp_read_rest_of_line(pp);
    macro->parameter_numbers = GLSPV_NEW(pp->ctx, uint32_t, macro->body.count);
    for (uint32_t i = 0; i < macro->body.count; i++) {
        const struct glspv_identifier *identifier = macro->body.items[i].identifier;
        macro->parameter_numbers[i] = identifier->list_marker;
        macro->has_paste |= identifier->kind == GLSPV_TOKEN_PASTE;
        macro->has_stringification |= identifier->kind == '#';
        if (identifier->kind == GLSPV_TOKEN_INVALID &&
            identifier->length > GLSPV_MAX_WEBGL1_TOKEN_LENGTH &&
            glspv_is_webgl(&pp->out->language))
            glspv_fail_at(pp->out, &macro->body.items[i], "%s", identifier->error_message);
        if (identifier->kind == '#' && i &&
            macro->body.items[i - 1].identifier->kind == GLSPV_TOKEN_PASTE &&
            !(macro->body.items[i].flags & GLSPV_AFTER_SPACE))
            glspv_report_at(pp->out, GLSPV_SEVERITY_ERROR, &macro->body.items[i],
                            "'###' is not an operator; write '## #'");
        if (identifier->list_marker && i && macro->body.items[i - 1].identifier->kind == '#' &&
            glspv_is_strict_gl(&pp->out->language))
            glspv_fail_at(pp->out, &macro->body.items[i - 1], "GLSL has no operator '#'");
    }
    for (uint32_t i = 0; i < macro->parameters.count; i++)
        macro->parameters.items[i].identifier->list_marker = 0;
}

// `spacing` is GLSPV_AFTER_SPACE if white space between tokens is significant.
static bool are_token_lists_equal(const glspv_token_list *a, const glspv_token_list *b,
                                  unsigned spacing)
{
    if (a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->items[i].identifier != b->items[i].identifier ||
            (i && (a->items[i].flags ^ b->items[i].flags) & spacing))
            return false;
    return true;
}

static void check_redefinition(struct glspv_pp *pp, const struct glspv_macro_definition *macro)
{
    const struct glspv_identifier *name = macro->name.identifier;
    const struct glspv_macro_definition *previous = name->macro;
    bool lenient = glspv_is_lenient_gl(&pp->out->language);
    if (!previous ||
        (previous->kind == macro->kind &&
         are_token_lists_equal(&previous->parameters, &macro->parameters, 0) &&
         are_token_lists_equal(&previous->body, &macro->body, lenient ? 0 : GLSPV_AFTER_SPACE)))
        return;
    // A later definition in the options overrides an earlier one.
    if (pp->in_options)
        return;
    glspv_report_at(pp->out, GLSPV_SEVERITY_ERROR, &macro->name, "macro '%s' is redefined",
                    name->text);
    if (previous->name.identifier)
        glspv_report_at(pp->out, GLSPV_SEVERITY_NOTE, &previous->name,
                        "the first definition is here");
    glspv_abort_compilation(pp->ctx, GLSPV_ERROR_SOURCE);
}

void glspv_pp_handle_define(struct glspv_pp *pp, const struct glspv_token *loc_token)
{
    struct glspv_macro_definition *macro = GLSPV_NEW(pp->ctx, struct glspv_macro_definition, 1);
    macro->name = read_macro_name(pp, loc_token);
    if (*pp->input->cursor == '(') {
        macro->kind = GLSPV_MACRO_FUNCTION;
        glspv_pp_lex_token(pp);
        read_parameters(pp, macro);
    }
    read_body(pp, macro);
    check_redefinition(pp, macro);
    glspv_index_token(pp->ctx, GLSPV_INDEX_MACRO_DEFINITION, &macro->name, macro);
    macro->name.identifier->macro = macro;
    macro->name.identifier->flags &= ~GLSPV_IDENTIFIER_PASSTHROUGH;
}

void glspv_pp_handle_undef(struct glspv_pp *pp, const struct glspv_token *loc_token)
{
    struct glspv_token name = read_macro_name(pp, loc_token);
    glspv_index_token(pp->ctx, GLSPV_INDEX_MACRO_USE, &name, name.identifier->macro);
    name.identifier->macro = nullptr;
    glspv_pp_expect_end_of_line(pp, loc_token);
}

void glspv_pp_add_dynamic_macros(struct glspv_pp *pp)
{
    static const char names[][GLSPV_SIMD_WIDTH] = {"__LINE__", "__FILE__", "__VERSION__"};
    struct glspv_macro_definition *macros =
        GLSPV_NEW(pp->ctx, struct glspv_macro_definition, GLSPV_COUNT(names));
    for (size_t i = 0; i < GLSPV_COUNT(names); i++) {
        macros[i].kind = (enum glspv_macro_kind)(GLSPV_MACRO_LINE + i);
        glspv_pp_intern_spelling(pp->out, names[i], strlen(names[i]), GLSPV_TOKEN_IDENTIFIER)
            ->macro = &macros[i];
    }
    glspv_intern_identifier(pp->out, "defined")->flags |= GLSPV_IDENTIFIER_DEFINED_OPERATOR;
}

static const char *const stage_macros[GLSPV_STAGE_COUNT] = {
    [GLSPV_STAGE_VERTEX] = "GL_VERTEX_SHADER",
    [GLSPV_STAGE_TESS_CONTROL] = "GL_TESSELLATION_CONTROL_SHADER",
    [GLSPV_STAGE_TESS_EVALUATION] = "GL_TESSELLATION_EVALUATION_SHADER",
    [GLSPV_STAGE_GEOMETRY] = "GL_GEOMETRY_SHADER",
    [GLSPV_STAGE_TASK] = "GL_TASK_SHADER_NV",
    [GLSPV_STAGE_MESH] = "GL_MESH_SHADER_NV",
    [GLSPV_STAGE_FRAGMENT] = "GL_FRAGMENT_SHADER",
    [GLSPV_STAGE_COMPUTE] = "GL_COMPUTE_SHADER",
    [GLSPV_STAGE_RAY_GENERATION] = "GL_RAY_GENERATION_SHADER_EXT",
    [GLSPV_STAGE_INTERSECTION] = "GL_INTERSECTION_SHADER_EXT",
    [GLSPV_STAGE_ANY_HIT] = "GL_ANY_HIT_SHADER_EXT",
    [GLSPV_STAGE_CLOSEST_HIT] = "GL_CLOSEST_HIT_SHADER_EXT",
    [GLSPV_STAGE_MISS] = "GL_MISS_SHADER_EXT",
    [GLSPV_STAGE_CALLABLE] = "GL_CALLABLE_SHADER_EXT",
};

// GLSL 4.60, 3.3; GL_KHR_vulkan_glsl; GL_ARB_gl_spirv. The stages' macros are glslang's.
static const char *get_predefined_value(struct glspv_tokens *tokens, const char *name)
{
    const struct glspv_language *language = &tokens->language;
    bool es = language->profile == GLSPV_PROFILE_ES;
    const struct {
        const char *name, *value;
        bool defined;
    } macros[] = {
        {"VULKAN", "100",
         language->rules == GLSPV_RULES_VULKAN || language->rules == GLSPV_RULES_RELAXED_VULKAN},
        {"GL_SPIRV", "100", language->rules == GLSPV_RULES_GL_SPIRV},
        {"GL_ES", "1", es},
        {"GL_FRAGMENT_PRECISION_HIGH", "1", es || language->version >= 130},
        {"GL_core_profile", "1", !es && language->version >= 150},
        {"GL_compatibility_profile", "1", language->profile == GLSPV_PROFILE_COMPATIBILITY},
        {"GL_NV_shader_execution_reorder", "1", !es && !language->supported_extensions},
    };
    enum glspv_extension extension = glspv_find_extension(name, language);
    if (extension)
        return glspv_has_extension_macro(extension, language) ? "1" : nullptr;
    for (size_t i = 0; i < GLSPV_COUNT(macros); i++)
        if (strcmp(name, macros[i].name) == 0)
            return macros[i].defined ? macros[i].value : nullptr;
    for (uint32_t stage = GLSPV_STAGE_VERTEX; stage < GLSPV_STAGE_COUNT && !es && !language->api;
         stage++) {
        if (strcmp(name, stage_macros[stage]) != 0)
            continue;
        tokens->depends_on_stage = true;
        return stage == (language->stage ? language->stage : GLSPV_STAGE_VERTEX) ? "1" : nullptr;
    }
    return nullptr;
}

void glspv_pp_predefine_macro(struct glspv_tokens *tokens, struct glspv_identifier *identifier)
{
    // The tokens of #version are interned before the language is known.
    if (!tokens->language.version)
        return;
    const char *value = get_predefined_value(tokens, identifier->text);
    if (!value)
        return;
    struct glspv_macro_definition *macro = GLSPV_NEW(tokens->ctx, struct glspv_macro_definition, 1);
    GLSPV_PUSH(tokens->ctx, macro->body,
               (struct glspv_token){.identifier = glspv_intern_identifier(tokens, value)});
    identifier->macro = macro;
}
