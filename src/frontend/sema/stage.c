// Setup and completion of each source, and the checks that require the whole stage.
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/extensions/extensions.h"
#include "frontend/sema/statements/statements.h"
#include "support/diagnostics.h"
#include "tree/program.h"

void glspv_begin_source(struct glspv_sema *sema, const struct glspv_tokens *tokens)
{
    const struct glspv_language *language = &tokens->language;
    sema->source = (struct glspv_source_state){.tokens = tokens, .number = sema->source.number + 1};
    sema->source.dialect.language = *language;
    // These two extensions need no directive.
    sema->source.dialect.compatibility =
        language->profile == GLSPV_PROFILE_COMPATIBILITY ||
        (language->version == 140 && glspv_find_extension("GL_ARB_compatibility", language));
    if (glspv_is_strict_desktop_before(sema, 140) &&
        glspv_find_extension("GL_ARB_texture_rectangle", language))
        sema->source.explicit_behaviors[ARB_texture_rectangle] =
            sema->source.dialect.behaviors[ARB_texture_rectangle] = GLSPV_ENABLE;
    sema->source.uniforms.packing = GLSPV_PACKING_STD140;
    sema->source.buffers.packing =
        glspv_uses_rule_set(sema, FOR_SPIRV) ? GLSPV_PACKING_STD430 : GLSPV_PACKING_STD140;
    sema->source.shared.packing = GLSPV_PACKING_STD430;
    if (glspv_uses_rule_set(sema, FOR_OPENGL) && !glspv_is_webgl_source(sema))
        sema->source.uniforms.layout_flags = sema->source.buffers.layout_flags =
            GLSPV_USAGE_SHARED_LAYOUT;
    if (!sema->stage.first_file)
        sema->stage.first_file = tokens->regions.items[0].name;
    if (language->version > sema->unit->version) {
        sema->unit->version = language->version;
        sema->unit->profile = language->profile;
    }
    glspv_preapply_extensions(sema);
}

void glspv_end_source(struct glspv_sema *sema)
{
    const struct glspv_tokens *tokens = sema->source.tokens;
    const struct glspv_directive *version = tokens->directives.items;
    struct glspv_token start = {.line = 1, .column = 1};
    const struct glspv_availability *required =
        &glspv_stage_features[sema->unit->stage].availability;
    bool was_enabled = false;
    for (size_t i = 0; i < GLSPV_COUNT(required->extensions) && required->extensions[i]; i++)
        was_enabled |= sema->stage.enabled_extensions[required->extensions[i]] &&
                       glspv_is_extension_applicable(required->extensions[i], &tokens->language);
    sema->diagnostics.suppress_errors = false;
    if (sema->stage.enabled_extensions[EXT_opacity_micromap_ray_query_mode] &&
        glspv_uses_rule_set(sema, FOR_VULKAN) && !sema->unit->opacity_micromap)
        sema->unit->opacity_micromap =
            glspv_build_integer_constant(sema, &start, GLSPV_BOOL, false);
    if (!was_enabled)
        glspv_require_feature_info(
            sema,
            version && version->kind == GLSPV_DIRECTIVE_VERSION ? version->operands.items : &start,
            &glspv_stage_features[sema->unit->stage]);
    glspv_record_available_builtin_members(sema);
    glspv_check_source_consistency(sema);
}

// GLSL 4.60, 4.1.9.
static void resolve_implicit_array_sizes(struct glspv_sema *sema)
{
    for (uint32_t i = 0; i < sema->deferred.unsized_arrays.count; i++) {
        struct glspv_unsized_array *array = sema->deferred.unsized_arrays.items[i];
        if (!array->type.count && array->kind != GLSPV_UNSIZED_RUNTIME)
            array->type.count = array->extent ? array->extent : 1;
    }
    GLSPV_FOR_EACH (length, sema->deferred.linked_lengths) {
        uint64_t *count = GLSPV_NEW(sema->ctx, uint64_t, 1);
        *count = length->operands->operand->type->count;
        *length = (struct glspv_node){GLSPV_NODE_CONSTANT, .type = length->type, .loc = length->loc,
                                      .scalars = count};
    }
}

static void check_storage_uniqueness(struct glspv_sema *sema, const struct glspv_variable *variable,
                                     const struct glspv_variable **first_variables)
{
    static const char *const unique_storage_names[GLSPV_STORAGE_COUNT] = {
        [GLSPV_STORAGE_PUSH_CONSTANT] = "push constant block",
        [GLSPV_STORAGE_SHADER_RECORD] = "shader record",
        [GLSPV_STORAGE_TASK_PAYLOAD] = "task payload",
    };
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    enum glspv_storage storage =
        qualifiers->flags & GLSPV_PER_TASK ? GLSPV_STORAGE_TASK_PAYLOAD : qualifiers->storage;
    const struct glspv_variable *first = first_variables[storage];
    if (qualifiers->resource_layout && qualifiers->resource_layout->banked)
        return;
    if (first && unique_storage_names[storage])
        glspv_report_stage_error(sema, &variable->loc, "a stage can have only one %s",
                                 unique_storage_names[storage]);
    if (first && storage == GLSPV_STORAGE_SHARED &&
        glspv_is_block(first->type) != glspv_is_block(variable->type))
        glspv_report_stage_error(
            sema, &variable->loc,
            "shared variable '%s': either all or none of the shared variables must be in blocks",
            variable->name);
    // ESSL 3.20, 4.4.2.
    if (storage == GLSPV_STORAGE_OUTPUT && glspv_get_variable_decl(variable)->builtin_info)
        return;
    if (first && storage == GLSPV_STORAGE_OUTPUT && glspv_is_stage_in(sema, FRAG) &&
        glspv_is_es(sema) &&
        (first->qualifiers.location == GLSPV_UNSET || qualifiers->location == GLSPV_UNSET) &&
        !glspv_is_extension_enabled(sema, EXT_blend_func_extended))
        glspv_report_stage_error(
            sema, &variable->loc,
            "fragment output '%s': with multiple outputs, GLSL ES requires a location on each",
            variable->name);
    first_variables[storage] = first ? first : variable;
}

static void list_enabled_extensions(struct glspv_sema *sema)
{
    const bool *flags = sema->stage.enabled_extensions, *end = flags + GLSPV_EXTENSION_COUNT;
    for (const bool *flag = flags + GLSPV_NO_EXTENSION + 1;
         (flag = memchr(flag, true, (size_t)(end - flag))); flag++)
        GLSPV_PUSH(sema->ctx, sema->unit->extensions,
                   glspv_get_extension_name((enum glspv_extension)(flag - flags)));
}

static void complete_unit(struct glspv_sema *sema)
{
    struct glspv_unit *unit = sema->unit;
    const struct glspv_variable *first_variables[GLSPV_STORAGE_COUNT] = {};
    GLSPV_FOR_EACH (variable, unit->globals) {
        check_storage_uniqueness(sema, variable, first_variables);
        struct glspv_qualifiers *qualifiers = &variable->qualifiers;
        if (sema->stage.invariant_all && qualifiers->storage == GLSPV_STORAGE_OUTPUT &&
            !(qualifiers->flags & GLSPV_INVARIANT)) {
            qualifiers->flags |= GLSPV_INVARIANT;
            qualifiers->usage_flags |= GLSPV_USAGE_INVARIANT_ALL;
        }
    }
    list_enabled_extensions(sema);
    unit->modes[GLSPV_MODE_ORIGIN_UPPER_LEFT] |=
        glspv_is_stage_in(sema, FRAG) && glspv_uses_rule_set(sema, FOR_VULKAN);
    unit->initializers->children = sema->declarations.initializers.items;
    unit->initializers->child_count = sema->declarations.initializers.count;
}

void glspv_end_stage(struct glspv_sema *sema, bool is_whole_stage)
{
    if (!sema->diagnostics.error_count) {
        glspv_check_function_references(sema);
        if (sema->declarations.subroutines)
            glspv_complete_subroutines(sema, is_whole_stage);
        glspv_complete_functions(sema, is_whole_stage);
        if (is_whole_stage) {
            glspv_complete_stage_layout(sema);
            glspv_check_linkage(sema);
        }
    }
    if (!sema->diagnostics.error_count) {
        resolve_implicit_array_sizes(sema);
        glspv_complete_builtins(sema);
        for (uint32_t i = 0; i < sema->deferred.explicit_offset_blocks.count; i++)
            glspv_check_offsets(sema, sema->deferred.explicit_offset_blocks.items[i]);
        // GLSL allows reporting an overlap at compile or link time; desktop drivers report it at
        // link time.
        if (is_whole_stage || !glspv_is_strict(sema) || !glspv_uses_rule_set(sema, FOR_OPENGL) ||
            glspv_is_es(sema))
            glspv_check_locations(sema);
        glspv_complete_xfb_layout(sema);
        complete_unit(sema);
        if (sema->ctx->gl.api >= GLSPV_GL_API_WEBGL1)
            glspv_check_webgl_private_memory(sema);
        if (glspv_uses_rule_set(sema, FOR_OPENGL))
            glspv_check_discarded_values(sema);
        if (sema->stage.enabled_extensions[ANGLE_shader_pixel_local_storage])
            glspv_check_pixel_local_storage(sema);
        if (sema->unit->yuv_output)
            glspv_check_yuv_outputs(sema);
    }
    if (sema->diagnostics.error_count && sema->stage.enabled_extensions[ARB_bindless_texture] &&
        sema->ctx->options.dialect != GLSPV_DIALECT_GL)
        glspv_report_diagnostic(sema->ctx, GLSPV_SEVERITY_NOTE, nullptr,
                                "GL_ARB_bindless_texture is not supported without --gl");
    if (sema->diagnostics.error_count && sema->diagnostics.looks_like_gl)
        glspv_suggest_gl_dialect(sema->ctx);
}
