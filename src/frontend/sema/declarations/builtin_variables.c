// Creates built-in variables and blocks lazily, on their first use.
#include "frontend/builtins/table_macros.h"
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/extensions/extensions.h"
#include "tree/program.h"

static const struct glspv_type *create_builtin_struct(struct glspv_sema *sema,
                                                      const struct glspv_token *loc_token,
                                                      const char *name)
{
    const struct glspv_type *builtin_type = glspv_create_builtin_struct_type(sema->ctx, name);
    if (!builtin_type)
        return nullptr;
    struct glspv_type *type = glspv_create_struct_decl_type(sema, name);
    *type = *builtin_type;
    for (uint32_t i = 0; i < type->count && !glspv_is_precision_significant(sema); i++)
        type->members[i].qualifiers.precision = GLSPV_PRECISION_NONE;
    glspv_complete_struct(sema, loc_token, type);
    return type;
}

static const struct glspv_type *get_builtin_type(struct glspv_sema *sema,
                                                 const struct glspv_token *loc_token,
                                                 const struct glspv_builtin_variable_info *info)
{
    const struct glspv_type *type = info->structure
                                        ? create_builtin_struct(sema, loc_token, info->structure)
                                        : glspv_decode_type(sema->ctx, info->type);
    int count = info->size == GLSPV_SIZED_BY_LIMIT ? glspv_get_resource_limit(sema, info->limit)
                                                   : info->size;
    if (info->size == GLSPV_SIZED_BY_SAMPLES &&
        (glspv_is_es(sema) || glspv_uses_rule_set(sema, FOR_SPIRV)))
        count = (glspv_get_resource_limit(sema, "MaxSamples") + 31) / 32;
    if (count > 0) {
        type = glspv_create_array_type(sema->ctx, type, (uint32_t)count);
    } else if (info->size) {
        type = glspv_create_unsized_array(sema, type);
        glspv_get_unsized_array(type)->limit = info->limit;
    }
    return info->flags & GLSPV_PER_VIEW
               ? glspv_create_array_type(
                     sema->ctx, type,
                     (uint32_t)glspv_get_resource_limit(sema, "MaxMeshViewCountNV"))
               : type;
}

static enum glspv_precision get_builtin_precision(const struct glspv_sema *sema,
                                                  const struct glspv_builtin_variable_info *info)
{
    if (!glspv_is_precision_significant(sema) || info->structure || info->type == BOOL)
        return GLSPV_PRECISION_NONE;
    return glspv_is_es(sema) && info->precision ? info->precision : GLSPV_PRECISION_HIGH;
}

static struct glspv_qualifiers
get_builtin_qualifiers(const struct glspv_sema *sema,
                       const struct glspv_builtin_variable_info *info, enum glspv_storage storage)
{
    struct glspv_qualifiers qualifiers = glspv_make_qualifiers(storage);
    qualifiers.builtin = info->builtin;
    qualifiers.flags = info->flags;
    qualifiers.precision = get_builtin_precision(sema, info);
    return qualifiers;
}

static void register_builtin(struct glspv_sema *sema, const struct glspv_token *loc_token,
                             struct glspv_variable_decl *object)
{
    struct glspv_qualifiers *qualifiers = &object->variable.qualifiers;
    object->variable.loc = glspv_get_source_location(sema, loc_token);
    if (qualifiers->storage == GLSPV_STORAGE_OUTPUT && glspv_is_stage_in(sema, VERTEX_STAGES)) {
        qualifiers->xfb_buffer = 0;
        qualifiers->stream = glspv_is_stage_in(sema, GEOM) ? 0 : GLSPV_UNSET;
    }
    glspv_size_arrayed_io(sema, loc_token, &object->variable);
    GLSPV_PUSH(sema->ctx, sema->declarations.builtin_objects, object);
}

static struct glspv_variable_decl *
get_builtin_variable(struct glspv_sema *sema, const struct glspv_token *loc_token,
                     const struct glspv_builtin_variable_info *info, enum glspv_storage storage)
{
    struct glspv_variable_decl *object =
        glspv_map_get(&sema->declarations.builtins, (uintptr_t)info, 0);
    if (object)
        return object;
    struct glspv_qualifiers qualifiers = get_builtin_qualifiers(sema, info, storage);
    // When targeting SPIR-V, gl_FragColor and gl_FragData are user-defined outputs, as in glslc.
    if (info->builtin == GLSPV_BUILTIN_LEGACY && glspv_uses_rule_set(sema, FOR_SPIRV)) {
        qualifiers.builtin = GLSPV_BUILTIN_NONE;
        qualifiers.location = 0;
    }
    object = glspv_create_variable_decl(sema, info->name, get_builtin_type(sema, loc_token, info),
                                        &qualifiers);
    object->builtin_info = info;
    *glspv_map_get_or_insert(sema->ctx, &sema->declarations.builtins, (uintptr_t)info, 0) = object;
    register_builtin(sema, loc_token, object);
    return object;
}

// Returns whether a source of a version without `block` has declared a member as a loose variable.
static bool has_loose_member(const struct glspv_sema *sema,
                             const struct glspv_builtin_block_info *block)
{
    if (sema->stage.source_count <= 1 || *block->instance)
        return false;
    for (uint32_t i = 0; block->members[i].name; i++)
        if (glspv_map_get(&sema->declarations.builtins, (uintptr_t)&block->members[i], 0))
            return true;
    return false;
}

struct glspv_block_state *glspv_get_builtin_block_state(struct glspv_sema *sema,
                                                        const struct glspv_token *loc_token,
                                                        const struct glspv_builtin_block_info *info)
{
    struct glspv_block_state *state =
        glspv_map_get(&sema->declarations.builtins, (uintptr_t)info, 0);
    if (state)
        return state;
    if (has_loose_member(sema, info))
        glspv_report_error(sema, loc_token,
                           "'%s' must be redeclared in each source that uses a member", info->name);
    state = GLSPV_NEW(sema->ctx, struct glspv_block_state, 1);
    *glspv_map_get_or_insert(sema->ctx, &sema->declarations.builtins, (uintptr_t)info, 0) = state;
    struct glspv_type *type = state->type = glspv_create_struct_decl_type(sema, info->name);
    state->block_info = info;
    type->block = true;
    while (info->members[type->count].name)
        type->count++;
    type->members = GLSPV_NEW(sema->ctx, struct glspv_member, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        const struct glspv_builtin_variable_info *member = &info->members[i];
        type->members[i].name = member->name;
        type->members[i].type = get_builtin_type(sema, loc_token, member);
        type->members[i].qualifiers = get_builtin_qualifiers(sema, member, info->storage);
        type->members[i].qualifiers.flags |= info->flags;
    }
    struct glspv_qualifiers qualifiers = glspv_make_qualifiers(info->storage);
    qualifiers.flags = info->flags;
    state->object = glspv_create_variable_decl(
        sema, info->instance, *info->instance ? glspv_create_unsized_array(sema, type) : type,
        &qualifiers);
    state->object->block = state;
    register_builtin(sema, loc_token, state->object);
    return state;
}

static struct glspv_symbol *bind_symbol(struct glspv_sema *sema, const struct glspv_token *name,
                                        enum glspv_symbol_kind kind,
                                        const struct glspv_availability *availability)
{
    struct glspv_symbol *symbol = GLSPV_NEW(sema->ctx, struct glspv_symbol, 1);
    symbol->kind = kind;
    symbol->identifier = name->identifier;
    symbol->availability = availability;
    // An unavailable symbol is used only for the error, because a later #extension may enable
    // another entry.
    if (!availability || glspv_is_available(&sema->source.dialect, availability))
        name->identifier->symbol = symbol;
    return symbol;
}

static const struct glspv_node *
build_builtin_constant(struct glspv_sema *sema, const struct glspv_token *loc_token,
                       const struct glspv_builtin_variable_info *info)
{
    const struct glspv_type *type = glspv_decode_type(sema->ctx, info->type);
    uint64_t *scalars = GLSPV_NEW(sema->ctx, uint64_t, type->count);
    size_t limit = info->limit ? glspv_find_resource_limit_index(
                                     *info->limit ? info->limit : info->name + strlen("gl_"))
                               : 0;
    for (uint32_t i = 0; i < type->count; i++)
        scalars[i] = info->limit ? (uint32_t)glspv_get_resource_value(sema->resources, limit + i)
                                 : info->value;
    struct glspv_node *value = glspv_build_constant(sema, loc_token, type, scalars);
    value->precision = get_builtin_precision(sema, info);
    return value;
}

// Returns the available entry for `name`, or else the closest match for the error message.
static const struct glspv_builtin_variable_info *select_variable_info(const struct glspv_sema *sema,
                                                                      const char *name)
{
    struct glspv_builtin_variable_entries entries = glspv_find_variables(name);
    const struct glspv_builtin_variable_info *nearest = entries.first;
    for (uint32_t i = 0; i < entries.count; i++) {
        const struct glspv_builtin_variable_info *info = &entries.first[i];
        if (glspv_is_available(&sema->source.dialect, &info->availability))
            return info->alias ? select_variable_info(sema, info->alias) : info;
        if (!glspv_is_available_in_stage(&sema->source.dialect, nearest->availability.stages))
            nearest = info;
    }
    return nearest;
}

static struct glspv_symbol *bind_variable(struct glspv_sema *sema, const struct glspv_token *name,
                                          const struct glspv_builtin_variable_info *info,
                                          enum glspv_storage storage)
{
    bool constant = storage == GLSPV_STORAGE_CONSTANT && !info->builtin;
    struct glspv_symbol *symbol = bind_symbol(
        sema, name, constant ? GLSPV_SYMBOL_CONSTANT : GLSPV_SYMBOL_VARIABLE, &info->availability);
    if (constant)
        symbol->value = build_builtin_constant(sema, name, info);
    else if (!info->alias)
        symbol->object = get_builtin_variable(sema, name, info, storage);
    return symbol;
}

static struct glspv_symbol *bind_in_block(struct glspv_sema *sema, const struct glspv_token *name,
                                          const struct glspv_builtin_block_info *block)
{
    const char *text = name->identifier->text;
    if (strcmp(block->instance, text) == 0) {
        struct glspv_symbol *symbol =
            bind_symbol(sema, name, GLSPV_SYMBOL_VARIABLE, &block->availability);
        symbol->object = glspv_get_builtin_block_state(sema, name, block)->object;
        return symbol;
    }
    for (uint32_t i = 0; !*block->instance && block->members[i].name; i++) {
        if (strcmp(block->members[i].name, text) != 0)
            continue;
        // The first source to use a member chooses between the two forms for its whole stage.
        if (!glspv_map_get(&sema->declarations.builtins, (uintptr_t)block, 0) &&
            (!glspv_is_available_in_language(&sema->source.dialect, &block->availability) ||
             has_loose_member(sema, block)))
            return bind_variable(sema, name, &block->members[i], block->storage);
        struct glspv_symbol *symbol =
            bind_symbol(sema, name, GLSPV_SYMBOL_MEMBER, &block->members[i].availability);
        symbol->object = glspv_get_builtin_block_state(sema, name, block)->object;
        symbol->member = i;
        return symbol;
    }
    return nullptr;
}

struct glspv_symbol *glspv_declare_builtin_symbol(struct glspv_sema *sema,
                                                  const struct glspv_token *name)
{
    const struct glspv_builtin_block_info *block;
    struct glspv_symbol *symbol =
        glspv_is_geometry_shader4(sema) ? glspv_declare_geometry_symbol(sema, name) : nullptr;
    for (size_t i = 0; !symbol && (block = glspv_get_builtin_block_info(i)); i++)
        if (glspv_is_available_in_stage(&sema->source.dialect, block->availability.stages))
            symbol = bind_in_block(sema, name, block);
    if (symbol)
        return symbol;
    const struct glspv_builtin_variable_info *info =
        select_variable_info(sema, name->identifier->text);
    if (info)
        return bind_variable(sema, name, info, info->storage);
    const struct glspv_type *type = create_builtin_struct(sema, name, name->identifier->text);
    if (type)
        (symbol = bind_symbol(sema, name, GLSPV_SYMBOL_TYPE, nullptr))->type = type;
    return symbol;
}

// gl_WorkGroupSize is a constant unless an axis is a specialization constant.
static struct glspv_node *build_workgroup_size_reference(struct glspv_sema *sema,
                                                         const struct glspv_token *name,
                                                         struct glspv_variable_decl *object)
{
    const struct glspv_unit *unit = sema->unit;
    uint64_t *sizes = GLSPV_NEW(sema->ctx, uint64_t, 3);
    bool specialized = false;
    for (int axis = 0; axis < 3; axis++) {
        sizes[axis] = unit->local_size[axis];
        specialized |= unit->local_size_id[axis] != GLSPV_UNSET;
    }
    if (!specialized && !sema->stage.has_local_size[0] && !sema->stage.has_local_size[1] &&
        !sema->stage.has_local_size[2])
        glspv_report_strict_error(sema, name,
                                  "'gl_WorkGroupSize' is used before the local size is declared");
    if (!sema->deferred.local_size_use.file)
        sema->deferred.local_size_use = glspv_get_source_location(sema, name);
    struct glspv_node *value = glspv_build_constant(sema, name, object->variable.type, sizes);
    value->precision = object->variable.qualifiers.precision;
    object->value = value;
    return specialized ? glspv_build_variable_reference(sema, name, object) : value;
}

struct glspv_node *glspv_build_builtin_reference(struct glspv_sema *sema,
                                                 const struct glspv_token *name,
                                                 struct glspv_variable_decl *object)
{
    if (object->builtin_info->builtin == GLSPV_BUILTIN_WORKGROUP_SIZE)
        return build_workgroup_size_reference(sema, name, object);
    enum glspv_extension origin = object->builtin_info->availability.extensions[0];
    if (glspv_uses_rule_set(sema, FOR_SPIRV) &&
        (origin == KHR_shader_subgroup_basic || origin == KHR_shader_subgroup_ballot))
        glspv_require_target_spirv(sema, name, object->builtin_info->name, GLSPV_SPIRV(3));
    object->source_number = sema->source.number;
    return glspv_build_variable_reference(sema, name, object);
}

bool glspv_check_builtin_member(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                struct glspv_node *member_access)
{
    const struct glspv_variable *root = glspv_get_root_variable(member_access);
    struct glspv_block_state *state = root ? glspv_get_variable_decl(root)->block : nullptr;
    if (!state) {
        glspv_report_error(sema, loc_token,
                           "built-in block member '%s' must be accessed directly through its block",
                           loc_token->identifier->text);
        return false;
    }
    const struct glspv_builtin_variable_info *info =
        &state->block_info->members[member_access->member];
    if (!glspv_require_availability(sema, loc_token, &info->availability, info->name))
        return false;
    if (state->redeclared_in == sema->source.number &&
        !(state->kept >> member_access->member & 1)) {
        glspv_report_error(sema, loc_token, "'%s' is not in the redeclaration of '%s'", info->name,
                           state->block_info->name);
        return false;
    }
    if (info->builtin == GLSPV_BUILTIN_POINT_SIZE && glspv_is_stage_in(sema, TESC | TESE | GEOM))
        glspv_require_feature(sema, loc_token,
                              glspv_is_stage_in(sema, GEOM) ? GLSPV_POINT_SIZE_IN_GEOMETRY
                                                            : GLSPV_POINT_SIZE_IN_TESSELLATION);
    state->used |= 1U << member_access->member;
    state->type->members[member_access->member].qualifiers.usage_flags |=
        GLSPV_USAGE_STATICALLY_USED;
    state->object->source_number = sema->source.number;
    GLSPV_PUSH(sema->ctx, state->member_accesses, member_access);
    return true;
}

void glspv_record_available_builtin_members(struct glspv_sema *sema)
{
    for (uint32_t i = 0; i < sema->declarations.builtin_objects.count; i++) {
        struct glspv_block_state *state = sema->declarations.builtin_objects.items[i]->block;
        for (uint32_t j = 0; state && !state->redeclared_in && j < state->type->count; j++)
            state->kept |= (uint32_t)glspv_is_available(&sema->source.dialect,
                                                        &state->block_info->members[j].availability)
                           << j;
    }
}

static void remove_unavailable_members(struct glspv_block_state *state)
{
    uint8_t new_indices[32];
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->type->count; i++) {
        new_indices[i] = (uint8_t)count;
        if ((state->kept | state->used) >> i & 1)
            state->type->members[count++] = state->type->members[i];
    }
    state->type->count = count;
    for (uint32_t i = 0; i < state->member_accesses.count; i++)
        state->member_accesses.items[i]->member =
            new_indices[state->member_accesses.items[i]->member];
}

// Returns the element count of the built-in `name` if the stage writes it, or reads it as an input;
// otherwise 0.
static uint32_t count_used_elements(const struct glspv_sema *sema, const char *name,
                                    enum glspv_storage storage)
{
    for (uint32_t i = 0; i < sema->declarations.builtin_objects.count; i++) {
        const struct glspv_variable_decl *object = sema->declarations.builtin_objects.items[i];
        const struct glspv_block_state *state = object->block;
        if (object->variable.qualifiers.storage != storage || !object->used)
            continue;
        if (strcmp(object->variable.name, name) == 0)
            return storage == GLSPV_STORAGE_INPUT || object->written ? object->variable.type->count
                                                                     : 0;
        for (uint32_t j = 0; state && j < state->type->count; j++)
            if (state->used >> j & 1 && strcmp(state->type->members[j].name, name) == 0)
                return state->type->members[j].type->count;
    }
    return 0;
}

// Returns the location of the first use of the built-in variable `name`.
static const struct glspv_loc *find_first_use(const struct glspv_sema *sema, const char *name)
{
    GLSPV_FOR_EACH (object, sema->declarations.builtin_objects)
        if (strcmp(object->variable.name, name) == 0)
            return &object->variable.loc;
    return nullptr;
}

// GL_EXT_blend_func_extended and GL_ARM_shader_framebuffer_fetch_depth_stencil.
static void check_extension_exclusions(struct glspv_sema *sema)
{
    static const char *const output_pairs[][2] = {
        {"gl_SecondaryFragDataEXT", "gl_FragColor"},
        {"gl_SecondaryFragDataEXT", "gl_SecondaryFragColorEXT"},
        {"gl_SecondaryFragColorEXT", "gl_FragData"},
    };
    static const char *const fetched_inputs[] = {"gl_LastFragDepthARM", "gl_LastFragStencilARM"};
    for (size_t i = 0; glspv_is_strict(sema) && i < GLSPV_COUNT(output_pairs); i++)
        if (count_used_elements(sema, output_pairs[i][0], GLSPV_STORAGE_OUTPUT) &&
            count_used_elements(sema, output_pairs[i][1], GLSPV_STORAGE_OUTPUT))
            glspv_report_stage_error(sema, find_first_use(sema, output_pairs[i][0]),
                                     "a stage can't write both %s and %s", output_pairs[i][0],
                                     output_pairs[i][1]);
    for (size_t i = 0;
         sema->unit->modes[GLSPV_MODE_EARLY_FRAGMENT_TESTS] && i < GLSPV_COUNT(fetched_inputs); i++)
        if (count_used_elements(sema, fetched_inputs[i], GLSPV_STORAGE_INPUT))
            glspv_report_stage_error(sema, find_first_use(sema, fetched_inputs[i]),
                                     "a stage with 'early_fragment_tests' can't read %s",
                                     fetched_inputs[i]);
}

// GLSL 4.60, 7.1.1 and 7.1.5.
static void check_exclusions(struct glspv_sema *sema)
{
    enum glspv_storage storage =
        glspv_is_stage_in(sema, FRAG) ? GLSPV_STORAGE_INPUT : GLSPV_STORAGE_OUTPUT;
    uint32_t clip_count = count_used_elements(sema, "gl_ClipDistance", storage),
             cull_count = count_used_elements(sema, "gl_CullDistance", storage);
    if ((clip_count || cull_count) && count_used_elements(sema, "gl_ClipVertex", storage))
        glspv_report_stage_error(sema, nullptr,
                                 "a stage can't use both gl_ClipVertex and gl_%sDistance",
                                 clip_count ? "Clip" : "Cull");
    if (glspv_is_strict(sema) && clip_count && cull_count &&
        clip_count + cull_count >
            (uint32_t)glspv_get_resource_limit(sema, "MaxCombinedClipAndCullDistances"))
        glspv_report_stage_error(sema, nullptr,
                                 "gl_ClipDistance (%u) and gl_CullDistance (%u) together exceed "
                                 "gl_MaxCombinedClipAndCullDistances",
                                 clip_count, cull_count);
    if (!glspv_is_stage_in(sema, FRAG))
        return;
    if (sema->stage.enabled_extensions[EXT_blend_func_extended] ||
        sema->stage.enabled_extensions[ARM_shader_framebuffer_fetch_depth_stencil])
        check_extension_exclusions(sema);
    bool color = count_used_elements(sema, "gl_FragColor", GLSPV_STORAGE_OUTPUT),
         data = count_used_elements(sema, "gl_FragData", GLSPV_STORAGE_OUTPUT);
    if (color && data)
        glspv_report_stage_error(sema, nullptr,
                                 "a stage can't write both gl_FragColor and gl_FragData");
    for (uint32_t i = 0; (color || data) && i < sema->unit->globals.count; i++) {
        const struct glspv_variable_decl *output =
            glspv_get_variable_decl(sema->unit->globals.items[i]);
        if (output->variable.qualifiers.storage == GLSPV_STORAGE_OUTPUT && output->written &&
            !output->builtin_info)
            glspv_report_stage_error(sema, &output->variable.loc,
                                     "a stage can't write both '%s' and gl_Frag%s",
                                     output->variable.name, color ? "Color" : "Data");
    }
}

void glspv_complete_builtins(struct glspv_sema *sema)
{
    check_exclusions(sema);
    for (uint32_t i = 0; i < sema->declarations.builtin_objects.count; i++) {
        struct glspv_variable_decl *object = sema->declarations.builtin_objects.items[i];
        if (object->block)
            remove_unavailable_members(object->block);
        if (object->used)
            glspv_register_global(sema, object);
    }
}
