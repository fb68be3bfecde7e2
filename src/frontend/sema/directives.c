// Applies #extension and #pragma, which take effect from their position (GLSL 4.60, 3.3).
#include "frontend/sema/sema.h"

static void set_behavior(struct glspv_sema *sema, enum glspv_extension extension,
                         enum glspv_behavior behavior)
{
    struct glspv_dialect_state *dialect = &sema->source.dialect;
    if (glspv_is_extension_applicable(extension, &dialect->language))
        dialect->behaviors[extension] = (uint8_t)behavior;
    sema->stage.enabled_extensions[extension] |= behavior != GLSPV_DISABLE;
    enum glspv_extension implied;
    for (uint32_t i = 0; (implied = glspv_get_implied_extension(extension, i)); i++)
        set_behavior(sema, implied, behavior);
}

// An implied extension stays enabled while any other enabled extension implies it.
static void set_explicit_behavior(struct glspv_sema *sema, enum glspv_extension extension,
                                  enum glspv_behavior behavior)
{
    uint8_t *explicit_behaviors = sema->source.explicit_behaviors;
    explicit_behaviors[extension] = (uint8_t)behavior;
    set_behavior(sema, extension, behavior);
    for (int other = 0; behavior == GLSPV_DISABLE && other < GLSPV_EXTENSION_COUNT; other++)
        if (explicit_behaviors[other])
            set_behavior(sema, other, explicit_behaviors[other]);
}

// A task or mesh shader has the execution model of one of the two extensions.
static bool conflicts_with_mesh_extension(const struct glspv_sema *sema,
                                          enum glspv_extension extension)
{
    return glspv_is_stage_in(sema, TASK | MESH) &&
           ((extension == EXT_mesh_shader && sema->stage.enabled_extensions[NV_mesh_shader]) ||
            (extension == NV_mesh_shader && sema->stage.enabled_extensions[EXT_mesh_shader]));
}

// `#extension all` does not select one of the two.
static bool is_unselected_mesh_extension(const struct glspv_sema *sema,
                                         enum glspv_extension extension)
{
    return glspv_is_stage_in(sema, TASK | MESH) &&
           (extension == EXT_mesh_shader || extension == NV_mesh_shader) &&
           !sema->stage.enabled_extensions[extension];
}

static void set_all_behaviors(struct glspv_sema *sema, const struct glspv_token *name,
                              enum glspv_behavior behavior)
{
    struct glspv_dialect_state *dialect = &sema->source.dialect;
    if (behavior == GLSPV_ENABLE) {
        glspv_report_error(sema, name,
                           "extension 'all' can only have the behavior 'warn' or 'disable'");
        return;
    }
    memset(sema->source.explicit_behaviors, GLSPV_DISABLE, sizeof sema->source.explicit_behaviors);
    for (int extension = GLSPV_NO_EXTENSION + 1; extension < GLSPV_EXTENSION_COUNT; extension++)
        if (glspv_find_extension(glspv_get_extension_name(extension), &dialect->language) &&
            glspv_is_extension_applicable(extension, &dialect->language) &&
            !is_unselected_mesh_extension(sema, extension))
            dialect->behaviors[extension] = (uint8_t)behavior;
}

// WebGL 1.0, "GLSL ES #extension directive location".
static bool are_extensions_retroactive(const struct glspv_sema *sema)
{
    return glspv_is_webgl_source(sema) && !glspv_is_version_at_least(sema, 0, 300);
}

static void apply_extension(struct glspv_sema *sema, const struct glspv_directive *directive)
{
    struct glspv_dialect_state *dialect = &sema->source.dialect;
    const struct glspv_token *name = directive->operands.items, *behavior_token = name + 2;
    enum glspv_behavior behavior = glspv_has_spelling(behavior_token, "disable") ? GLSPV_DISABLE
                                   : glspv_has_spelling(behavior_token, "warn")
                                       ? GLSPV_ENABLE_AND_WARN
                                       : GLSPV_ENABLE;
    enum glspv_extension extension =
        glspv_find_extension(name->identifier->text, &dialect->language);
    if (directive->position && (!are_extensions_retroactive(sema) || behavior == GLSPV_DISABLE))
        glspv_report_strict_error(sema, name, "'#extension %s' must come before any code",
                                  name->identifier->text);
    if (glspv_has_spelling(name, "all"))
        set_all_behaviors(sema, name, behavior);
    else if (!extension && glspv_has_spelling(behavior_token, "require"))
        glspv_report_error(sema, name, "extension not supported: %s", name->identifier->text);
    else if (!extension)
        glspv_report_warning(sema, name, "extension not supported: %s", name->identifier->text);
    else if (behavior != GLSPV_DISABLE && conflicts_with_mesh_extension(sema, extension))
        glspv_report_error(sema, name,
                           "a %s shader can't enable both GL_EXT_mesh_shader and "
                           "GL_NV_mesh_shader",
                           glspv_stage_name(sema->unit->stage));
    else if (behavior == GLSPV_DISABLE ||
             glspv_require_target_spirv(sema, name, name->identifier->text,
                                        glspv_get_extension_spirv_version(extension)))
        set_explicit_behavior(sema, extension, behavior);
    dialect->compatibility |= glspv_is_extension_enabled(sema, ARB_compatibility);
}

void glspv_preapply_extensions(struct glspv_sema *sema)
{
    const struct glspv_tokens *tokens = sema->source.tokens;
    for (uint32_t i = 0; are_extensions_retroactive(sema) && i < tokens->directives.count; i++) {
        if (tokens->directives.items[i].kind == GLSPV_DIRECTIVE_EXTENSION)
            apply_extension(sema, &tokens->directives.items[i]);
        sema->diagnostics.suppress_errors = false;
    }
}

// Counts braces up to `position`: because of lookahead, the parser state may be past the start or
// the end of a function.
static bool is_in_function(struct glspv_sema *sema, uint32_t position)
{
    struct glspv_source_state *source = &sema->source;
    for (; source->counted_tokens < position; source->counted_tokens++) {
        int kind = source->tokens->list.items[source->counted_tokens].identifier->kind;
        source->open_braces += (kind == '{') - (kind == '}');
    }
    return sema->function.decl && source->open_braces > 0;
}

// `#pragma optimize(on)` and `#pragma debug(off)` are hints, but must be well formed. GLSL ES
// ignores other forms as unknown pragmas.
static void check_on_off_pragma(struct glspv_sema *sema, const struct glspv_directive *pragma)
{
    glspv_token_list operands = pragma->operands;
    if (glspv_is_es(sema))
        return;
    if (is_in_function(sema, pragma->position))
        glspv_report_strict_error(sema, operands.items, "'#pragma %s' can't be in a function",
                                  operands.items->identifier->text);
    if (operands.count != 4 || operands.items[1].identifier->kind != '(' ||
        operands.items[3].identifier->kind != ')' ||
        !(glspv_has_spelling(&operands.items[2], "on") ||
          glspv_has_spelling(&operands.items[2], "off")))
        glspv_report_strict_error(sema, operands.items, "expected '#pragma %s(on)' or '(off)'",
                                  operands.items->identifier->text);
}

static void apply_pragma(struct glspv_sema *sema, const struct glspv_directive *pragma)
{
    static const struct {
        const char *name;
        enum glspv_mode mode;
        uint32_t spirv;
    } modes[] = {
        {"use_storage_buffer", GLSPV_MODE_STORAGE_BUFFER, GLSPV_SPIRV(0)},
        {"use_vulkan_memory_model", GLSPV_MODE_VULKAN_MEMORY_MODEL, GLSPV_SPIRV(0)},
        {"use_variable_pointers", GLSPV_MODE_VARIABLE_POINTERS, GLSPV_SPIRV(3)},
        {"shader_64bit_indexing", GLSPV_MODE_64BIT_INDEXING, GLSPV_SPIRV(0)},
        {"promote_uint32_indices", GLSPV_MODE_PROMOTE_INDICES, GLSPV_SPIRV(0)},
    };
    glspv_token_list operands = pragma->operands;
    const struct glspv_token *first = operands.items;
    if (glspv_has_spelling(first, "optimize") || glspv_has_spelling(first, "debug"))
        check_on_off_pragma(sema, pragma);
    if (operands.count >= 4 && glspv_has_spelling(first, "STDGL") &&
        glspv_has_spelling(first + 1, "invariant") && glspv_has_spelling(first + 3, "all")) {
        if (glspv_is_stage_in(sema, FRAG) && glspv_is_version_at_least(sema, 120, 300))
            glspv_report_strict_error(
                sema, first, "a fragment shader can't have '#pragma STDGL invariant(all)'");
        sema->stage.invariant_all = true;
    }
    for (size_t i = 0; i < GLSPV_COUNT(modes) && glspv_uses_rule_set(sema, FOR_SPIRV); i++) {
        if (!glspv_has_spelling(first, modes[i].name))
            continue;
        if (operands.count > 1)
            glspv_report_error(sema, first + 1, "extra tokens at the end of #pragma %s, from '%s'",
                               modes[i].name, first[1].identifier->text);
        sema->unit->modes[modes[i].mode] =
            glspv_require_target_spirv(sema, first, modes[i].name, modes[i].spirv);
    }
}

void glspv_apply_directive(struct glspv_sema *sema, const struct glspv_directive *directive)
{
    bool was_suppressing = sema->diagnostics.suppress_errors;
    sema->diagnostics.suppress_errors = false;
    if (directive->kind == GLSPV_DIRECTIVE_EXTENSION && !are_extensions_retroactive(sema))
        apply_extension(sema, directive);
    else if (directive->kind == GLSPV_DIRECTIVE_PRAGMA && directive->operands.count)
        apply_pragma(sema, directive);
    sema->diagnostics.suppress_errors = was_suppressing;
}
