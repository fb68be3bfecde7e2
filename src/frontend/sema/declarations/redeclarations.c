// Redeclaring built-in variables and blocks (GLSL 4.60, 7.1, 4.4.1.3 and 4.4.2.4).
#include "frontend/sema/declarations/declarations.h"
#include "support/text.h"

enum {
    REDECLARABLE_FLAGS = GLSPV_INTERPOLATIONS | GLSPV_AUXILIARIES | GLSPV_INVARIANT |
                         GLSPV_PRECISE | GLSPV_PASSTHROUGH | GLSPV_VIEWPORT_RELATIVE
};

// Applies the array sizes of `redeclared` to the built-in `type`. Returns true if the types match.
static bool apply_redeclared_type(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                  const struct glspv_type *type,
                                  const struct glspv_type *redeclared)
{
    if (type->kind != GLSPV_TYPE_ARRAY || redeclared->kind != GLSPV_TYPE_ARRAY)
        return redeclared == &glspv_error_type || glspv_are_types_identical(type, redeclared) ||
               (type->block && redeclared->block);
    if (glspv_is_unsized_array(type) && redeclared->count)
        glspv_set_array_size(sema, loc_token, type, redeclared);
    return (!redeclared->count || redeclared->count == type->count) &&
           apply_redeclared_type(sema, loc_token, type->element, redeclared->element);
}

static void apply_redeclared_qualifiers(struct glspv_sema *sema, const struct glspv_token *name,
                                        struct glspv_qualifiers *qualifiers,
                                        const struct glspv_qualifiers *redeclared)
{
    if (redeclared->location != GLSPV_UNSET || redeclared->component != GLSPV_UNSET ||
        redeclared->index != GLSPV_UNSET || redeclared->flags & GLSPV_MEMORY_QUALIFIERS)
        glspv_report_error(sema, name,
                           "the built-in '%s' can't have a location or a memory qualifier",
                           name->identifier->text);
    qualifiers->flags |= redeclared->flags & REDECLARABLE_FLAGS;
    if (redeclared->precision && glspv_is_precision_significant(sema))
        qualifiers->precision = redeclared->precision;
    if (redeclared->secondary_view_offset != GLSPV_UNSET)
        qualifiers->secondary_view_offset = redeclared->secondary_view_offset;
    if (redeclared->xfb_offset != GLSPV_UNSET)
        qualifiers->xfb_offset = redeclared->xfb_offset;
}

// All redeclarations of gl_FragCoord in a stage must have the same layout.
static void check_frag_coord_layout(struct glspv_sema *sema, const struct glspv_token *name,
                                    const struct glspv_variable_decl *object,
                                    const struct glspv_specifiers *specifiers)
{
    uint32_t conventions = 1;
    for (uint32_t i = 0; i < specifiers->layouts.count; i++)
        conventions |=
            specifiers->layouts.items[i].entries.first->value == GLSPV_MODE_ORIGIN_UPPER_LEFT ? 2
                                                                                              : 4;
    if (object->used && object->source_number == sema->source.number &&
        sema->stage.frag_coord_layout != conventions)
        glspv_report_error(sema, name, "'%s' can't be redeclared after it has been used",
                           name->identifier->text);
    else if (sema->stage.frag_coord_layout && sema->stage.frag_coord_layout != conventions)
        glspv_report_error(
            sema, name,
            "'%s' is redeclared with a different 'origin_upper_left' or 'pixel_center_integer'",
            name->identifier->text);
    sema->stage.frag_coord_layout = conventions;
}

static void check_redeclarable(struct glspv_sema *sema, const struct glspv_token *name,
                               const struct glspv_builtin_variable_info *info,
                               const struct glspv_specifiers *declared_specifiers,
                               const struct glspv_variable_decl *object)
{
    uint32_t flags = declared_specifiers->qualifiers.flags & ~info->flags,
             allowed = info->redeclaration;
    bool separable = glspv_is_extension_enabled(sema, ARB_separate_shader_objects) &&
                     !glspv_is_version_at_least(sema, 150, 0);
    if (!allowed || (allowed == GLSPV_REDECLARE_UNCHANGED && !separable))
        glspv_report_error(sema, name, "the built-in '%s' can't be redeclared", info->name);
    else if (flags & (GLSPV_INTERPOLATIONS | GLSPV_AUXILIARIES) &&
             !(allowed & GLSPV_REDECLARE_INTERPOLATION))
        glspv_report_error(
            sema, name,
            "the built-in '%s' can't be redeclared with a different interpolation qualifier",
            info->name);
    else if (info->builtin == GLSPV_BUILTIN_LAYER &&
             !glspv_is_extension_enabled(sema, NV_viewport_array2) &&
             !glspv_is_extension_enabled(sema, NV_stereo_view_rendering))
        glspv_report_strict_error(sema, name, "the built-in '%s' can't be redeclared", info->name);
    else if (info->builtin == GLSPV_BUILTIN_FRAG_COORD)
        check_frag_coord_layout(sema, name, object, declared_specifiers);
    else if (info->builtin == GLSPV_BUILTIN_FRAG_DEPTH && declared_specifiers->layouts.count &&
             object->used && !object->registered)
        glspv_report_error(sema, name, "'%s' can't be redeclared after it has been used",
                           info->name);
}

// GLSL 4.60, 7.1.
static void check_single_redeclaration_form(struct glspv_sema *sema,
                                            const struct glspv_token *loc_token,
                                            const struct glspv_block_state *state)
{
    if (state->redeclared_in == sema->source.number &&
        state->member_redeclared_in == sema->source.number)
        glspv_report_strict_error(
            sema, loc_token,
            "a member of '%s' can't be redeclared outside the block's redeclaration",
            state->block_info->name);
}

bool glspv_redeclare_variable(struct glspv_sema *sema, const struct glspv_specifiers *specifiers,
                              const struct glspv_token *name, const struct glspv_type *type,
                              bool initialized)
{
    if (!glspv_starts_with(name->identifier->text, "gl_") || specifiers->qualifiers.decorations)
        return false;
    const struct glspv_symbol *symbol = glspv_look_up_symbol(sema, name);
    if (!symbol || symbol->loc_token ||
        (symbol->kind != GLSPV_SYMBOL_VARIABLE && symbol->kind != GLSPV_SYMBOL_MEMBER) ||
        !glspv_is_available(&sema->source.dialect, symbol->availability))
        return false;
    struct glspv_variable_decl *object = symbol->object;
    struct glspv_member *member = symbol->kind == GLSPV_SYMBOL_MEMBER
                                      ? &object->block->type->members[symbol->member]
                                      : nullptr;
    const struct glspv_builtin_variable_info *info =
        member ? &object->block->block_info->members[symbol->member] : object->builtin_info;
    struct glspv_qualifiers *qualifiers =
        member ? &member->qualifiers : &object->variable.qualifiers;
    struct glspv_specifiers declared_specifiers = *specifiers;
    if (!info)
        return false;
    // GL_EXT_shader_framebuffer_fetch redeclares its input without `in`.
    if (declared_specifiers.qualifiers.storage == GLSPV_STORAGE_GLOBAL &&
        info->builtin == GLSPV_BUILTIN_LEGACY && info->redeclaration & GLSPV_REDECLARE_LAYOUT)
        declared_specifiers.qualifiers.storage = qualifiers->storage;
    check_redeclarable(sema, name, info, &declared_specifiers, object);
    if (member) {
        object->block->member_redeclared_in = sema->source.number;
        check_single_redeclaration_form(sema, name, object->block);
    }
    if (declared_specifiers.qualifiers.storage != qualifiers->storage || initialized)
        glspv_report_error(
            sema, name,
            "the built-in '%s' must keep its storage qualifier, and can't have an initializer",
            info->name);
    if (!apply_redeclared_type(sema, name, member ? member->type : object->variable.type, type))
        glspv_report_error(
            sema, name, "the built-in '%s' has the type '%s'", info->name,
            glspv_format_diagnostic_type(sema, member ? member->type : object->variable.type));
    if (type->kind == GLSPV_TYPE_ARRAY && type->count)
        qualifiers->usage_flags |= GLSPV_USAGE_EXPLICITLY_SIZED;
    if (qualifiers->builtin == GLSPV_BUILTIN_FRAG_COORD ||
        qualifiers->builtin == GLSPV_BUILTIN_FRAG_DEPTH)
        object->restated_in = sema->source.number;
    glspv_apply_layouts(sema, &declared_specifiers, GLSPV_ON_VARIABLE, qualifiers->builtin);
    if (declared_specifiers.qualifiers.flags & GLSPV_INVARIANT)
        glspv_check_invariant(sema, name, qualifiers->storage);
    apply_redeclared_qualifiers(sema, name, qualifiers, &declared_specifiers.qualifiers);
    if (declared_specifiers.layouts.count && qualifiers->storage == GLSPV_STORAGE_OUTPUT) {
        object->variable.qualifiers.xfb_buffer = declared_specifiers.qualifiers.xfb_buffer;
        object->variable.qualifiers.xfb_stride = declared_specifiers.qualifiers.xfb_stride;
        object->variable.qualifiers.stream = declared_specifiers.qualifiers.stream;
        glspv_apply_xfb_qualifiers(sema, name, &object->variable);
    }
    glspv_size_arrayed_io(sema, name, &object->variable);
    glspv_register_global(sema, object);
    return true;
}

static const struct glspv_builtin_block_info *
find_block(const struct glspv_sema *sema, const char *name, enum glspv_storage storage)
{
    const struct glspv_builtin_block_info *info;
    for (size_t i = 0; (info = glspv_get_builtin_block_info(i)); i++)
        if (strcmp(info->name, name) == 0 && info->storage == storage &&
            glspv_is_available_in_stage(&sema->source.dialect, info->availability.stages))
            return info;
    return nullptr;
}

// Drivers allow a vertex shader to list gl_Layer and gl_ViewportIndex in gl_PerVertex. They remain
// variables outside the block.
static bool is_loose_output(struct glspv_sema *sema, const struct glspv_specifiers *block,
                            const struct glspv_field *field)
{
    if (!glspv_uses_rule_set(sema, FOR_OPENGL) || !glspv_is_stage_in(sema, VERT) ||
        block->layouts.count || field->specifiers.keyword_kinds ||
        field->type != glspv_get_scalar_type(GLSPV_INT) ||
        !(glspv_has_spelling(field->name, "gl_Layer") ||
          glspv_has_spelling(field->name, "gl_ViewportIndex")))
        return false;
    const struct glspv_symbol *symbol = glspv_look_up_symbol(sema, field->name);
    return symbol->availability && glspv_is_available(&sema->source.dialect, symbol->availability);
}

// Returns a bit for each redeclared member, and stores the members in `listed` in source order.
static uint32_t redeclare_members(struct glspv_sema *sema, struct glspv_block_state *state,
                                  const struct glspv_specifiers *specifiers,
                                  glspv_field_list fields, struct glspv_type *listed)
{
    uint32_t kept = 0;
    listed->members = GLSPV_NEW(sema->ctx, struct glspv_member, fields.count);
    for (struct glspv_field *field = fields.items; field < fields.items + fields.count; field++) {
        const char *name = field->name->identifier->text;
        int64_t index = glspv_find_member(sema, state->type, field->name->identifier);
        if (index < 0 && is_loose_output(sema, specifiers, field))
            continue;
        if (index < 0 || kept >> index & 1) {
            glspv_report_error(sema, field->name,
                               index < 0 ? "the built-in block has no member '%s'"
                                         : "duplicate member '%s'",
                               name);
            continue;
        }
        kept |= 1U << index;
        struct glspv_member *member = &state->type->members[index],
                            redeclared = glspv_build_block_member(sema, specifiers, field);
        if (!field->specifiers.qualifiers.precision)
            redeclared.qualifiers.precision = GLSPV_PRECISION_NONE;
        // A member that only a later version has may be listed, though not used.
        const struct glspv_availability *availability =
            &state->block_info->members[index].availability;
        if (glspv_is_strict(sema) || !availability->extensions[0] ||
            !glspv_is_available_in_rule_set(&sema->source.dialect, availability->rules))
            glspv_require_availability(sema, field->name, availability, name);
        // A member that is already used keeps the size that its indices require.
        if (!(state->used >> index & 1) &&
            !apply_redeclared_type(sema, field->name, member->type, redeclared.type))
            glspv_report_error(sema, field->name, "the built-in '%s' has the type '%s'", name,
                               glspv_format_diagnostic_type(sema, member->type));
        if ((member->qualifiers.flags ^ redeclared.qualifiers.flags) & GLSPV_MESH_QUALIFIERS)
            glspv_report_error(
                sema, field->name,
                "the built-in '%s' must keep its 'perviewNV' and 'perprimitive' qualifiers", name);
        if (redeclared.type->kind == GLSPV_TYPE_ARRAY && redeclared.type->count)
            member->qualifiers.usage_flags |= GLSPV_USAGE_EXPLICITLY_SIZED;
        listed->members[listed->count++] = redeclared;
    }
    return kept;
}

bool glspv_redeclare_block(struct glspv_sema *sema, const struct glspv_specifiers *specifiers,
                           const struct glspv_token *name, glspv_field_list fields,
                           const struct glspv_token *instance, const struct glspv_type *type)
{
    const struct glspv_qualifiers *redeclared = &specifiers->qualifiers;
    const struct glspv_builtin_block_info *info =
        find_block(sema, name->identifier->text, redeclared->storage);
    if (!info)
        return false;
    struct glspv_block_state *state = glspv_get_builtin_block_state(sema, name, info);
    struct glspv_variable_decl *object = state->object;
    struct glspv_qualifiers *qualifiers = &object->variable.qualifiers;
    if (!glspv_uses_rule_set(sema, FOR_OPENGL) || !glspv_is_version_at_least(sema, 150, 0))
        glspv_require_feature(sema, name, GLSPV_BLOCK_REDECLARATION);
    bool passes_through =
        redeclared->flags & GLSPV_PASSTHROUGH && (!instance || type->kind != GLSPV_TYPE_ARRAY);
    if (!passes_through &&
        (strcmp(instance ? instance->identifier->text : "", info->instance) != 0 ||
         !apply_redeclared_type(sema, name, object->variable.type, type)))
        glspv_report_error(sema, name, "'%s' must be redeclared %s%s", info->name,
                           *info->instance ? "as the array " : "without an instance name",
                           info->instance);
    bool may_be_late =
        info->storage == GLSPV_STORAGE_INPUT && !glspv_is_strict(sema); // as in glslc
    if (state->redeclared_in == sema->source.number ||
        (object->used && object->source_number == sema->source.number && !may_be_late))
        glspv_report_error(sema, name, "'%s' can only be redeclared once, and before it is used",
                           info->name);

    struct glspv_type *listed = (struct glspv_type *)glspv_get_innermost_type(type);
    uint32_t kept = redeclare_members(sema, state, specifiers, fields, listed);
    if (state->redeclared_in && kept != state->kept)
        glspv_report_error(sema, name,
                           "another source of the stage redeclares '%s' with other members",
                           info->name);
    state->kept = kept;
    state->redeclared_in = object->restated_in = sema->source.number;
    qualifiers->usage_flags |= GLSPV_USAGE_REDECLARED;
    check_single_redeclaration_form(sema, name, state);

    // Offsets for transform feedback follow the order of the source.
    struct glspv_variable block_variable = {
        .name = info->instance, .type = listed, .qualifiers = *redeclared};
    if (redeclared->storage == GLSPV_STORAGE_OUTPUT)
        glspv_apply_xfb_qualifiers(sema, name, &block_variable);
    for (uint32_t i = 0; i < listed->count; i++)
        for (uint32_t j = 0; j < state->type->count; j++)
            if (strcmp(listed->members[i].name, state->type->members[j].name) == 0) {
                apply_redeclared_qualifiers(sema, fields.items[i].name,
                                            &state->type->members[j].qualifiers,
                                            &listed->members[i].qualifiers);
                state->type->members[j].loc = listed->members[i].loc;
            }
    apply_redeclared_qualifiers(sema, name, qualifiers, &block_variable.qualifiers);
    qualifiers->xfb_buffer = block_variable.qualifiers.xfb_buffer;
    qualifiers->stream = block_variable.qualifiers.stream;
    object->variable.loc = glspv_get_source_location(sema, name);
    glspv_size_arrayed_io(sema, name, &object->variable);
    glspv_register_global(sema, object);
    return true;
}
