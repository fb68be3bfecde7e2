// Declarations of variables and constants, and their initializers (GLSL 4.60, 4.3).
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/extensions/bindless.h"
#include "frontend/sema/extensions/extensions.h"
#include "tree/storage.h"

#define KIND(name) (1U << GLSPV_KEYWORD_##name)

struct declaration {
    struct glspv_sema *sema;
    const struct glspv_token *name;
    const struct glspv_type *type;
    struct glspv_qualifiers *qualifiers;
    struct glspv_node *initializer;
    bool constant;
};

void glspv_check_unsized_array(struct glspv_sema *sema, const struct glspv_token *loc_token,
                               const struct glspv_type *type, bool allowed_in_es)
{
    if (type->kind != GLSPV_TYPE_ARRAY)
        return;
    if (glspv_is_unsized_array(type) && glspv_is_es(sema) && !allowed_in_es)
        glspv_report_error(sema, loc_token, "array '%s' requires an explicit size in GLSL ES",
                           loc_token->identifier->text);
    for (type = type->element; type->kind == GLSPV_TYPE_ARRAY; type = type->element)
        if (!type->count)
            glspv_report_error(sema, loc_token,
                               "only the outermost dimension of array '%s' can be unsized",
                               loc_token->identifier->text);
}

// GLSL 4.60, 4.1.9: `float a[]; ... float a[4];`
static bool try_resize_array(const struct declaration *declaration)
{
    const struct glspv_symbol *previous = declaration->name->identifier->symbol;
    if (!previous || previous->kind != GLSPV_SYMBOL_VARIABLE ||
        previous->depth != declaration->sema->source.depth || glspv_is_es(declaration->sema) ||
        declaration->type->kind != GLSPV_TYPE_ARRAY || declaration->constant)
        return false;
    const struct glspv_variable *variable = &previous->object->variable;
    bool arrayed = glspv_is_arrayed_io(declaration->sema->unit->stage, &variable->qualifiers);
    if (variable->type->kind != GLSPV_TYPE_ARRAY ||
        variable->qualifiers.storage != declaration->qualifiers->storage ||
        !glspv_are_types_identical(variable->type->element, declaration->type->element))
        return false;
    if (!glspv_is_unsized_array(variable->type))
        return arrayed &&
               (!declaration->type->count || declaration->type->count == variable->type->count);
    if (declaration->type->count)
        glspv_set_array_size(declaration->sema, declaration->name, variable->type,
                             declaration->type);
    glspv_size_arrayed_io(declaration->sema, declaration->name, variable);
    return true;
}

static void check_opaque(const struct declaration *declaration)
{
    const struct glspv_type *inner = glspv_get_innermost_type(declaration->type);
    enum glspv_storage storage = declaration->qualifiers->storage;
    bool is_query = inner->kind == GLSPV_TYPE_RAY_QUERY || glspv_is_hit_object(inner);
    bool is_attachment =
        inner->kind == GLSPV_TYPE_IMAGE && inner->image.kind == GLSPV_IMAGE_ATTACHMENT;
    if ((glspv_is_private_storage(storage) || storage == GLSPV_STORAGE_INPUT ||
         storage == GLSPV_STORAGE_OUTPUT) &&
        glspv_accept_handles(declaration->sema, declaration->type))
        return;
    const char *requirement = nullptr;
    if (is_query && (!glspv_is_private_storage(storage) || declaration->constant))
        requirement = "can't have a storage qualifier";
    else if (is_attachment && storage != GLSPV_STORAGE_TILE_IMAGE)
        requirement = "must be 'tileImageEXT'";
    else if (!is_query && !is_attachment && storage != GLSPV_STORAGE_UNIFORM &&
             storage != GLSPV_STORAGE_INTRINSIC)
        requirement = "must be a uniform or a parameter";
    if (requirement)
        glspv_report_error(declaration->sema, declaration->name, "a variable of type '%s' %s",
                           glspv_format_diagnostic_type(declaration->sema, declaration->type),
                           requirement);
}

// With only a storage extension, 8- and 16-bit types are restricted to a few storage classes.
static void check_contents(const struct declaration *declaration)
{
    uint32_t contents = glspv_get_type_contents(declaration->type);
    enum glspv_storage storage = declaration->qualifiers->storage;
    bool is_io = storage == GLSPV_STORAGE_INPUT || storage == GLSPV_STORAGE_OUTPUT;
    if (contents & GLSPV_HAS_HEAP_BUFFER)
        glspv_report_error(declaration->sema, declaration->name,
                           "'%s' can only be in a 'resourceheap' block",
                           glspv_format_diagnostic_type(declaration->sema, declaration->type));
    else if (contents & GLSPV_HAS_OPAQUE)
        check_opaque(declaration);
    if (contents & GLSPV_HAS_COOPERATIVE && !glspv_is_private_storage(storage))
        glspv_report_error(
            declaration->sema, declaration->name,
            "'%s' can only be in a local variable or a global without a storage qualifier",
            glspv_format_diagnostic_type(declaration->sema, declaration->type));
    if (contents & (GLSPV_HAS_LONG_VECTOR | GLSPV_HAS_SMALL_FLOAT) &&
        !glspv_is_private_storage(storage) &&
        (storage != GLSPV_STORAGE_SHARED || contents & GLSPV_HAS_SUB_BYTE))
        glspv_report_error(declaration->sema, declaration->name,
                           "a variable of type '%s' can't have the storage qualifier '%s'",
                           glspv_format_diagnostic_type(declaration->sema, declaration->type),
                           glspv_get_storage_keyword(storage));
    if (glspv_get_innermost_type(declaration->type) ==
            declaration->sema->declarations.yuv_standard &&
        !glspv_is_private_storage(storage))
        glspv_report_error(
            declaration->sema, declaration->name,
            "'yuvCscStandardEXT' variable '%s' can't have the storage qualifier '%s'",
            declaration->name->identifier->text, glspv_get_storage_keyword(storage));
    if (storage != GLSPV_STORAGE_UNIFORM &&
        (!is_io || contents & (1 << GLSPV_INT8 | 1 << GLSPV_UINT8)))
        glspv_require_arithmetic_support(declaration->sema, declaration->name, declaration->type);
    if (storage == GLSPV_STORAGE_TILE_IMAGE &&
        glspv_get_innermost_type(declaration->type)->kind != GLSPV_TYPE_IMAGE)
        glspv_report_error(declaration->sema, declaration->name,
                           "'tileImageEXT' variable '%s' must be an attachment",
                           declaration->name->identifier->text);
}

static void check_global(const struct declaration *declaration)
{
    struct glspv_sema *sema = declaration->sema;
    const struct glspv_qualifiers *qualifiers = declaration->qualifiers;
    const struct glspv_type *inner = glspv_get_innermost_type(declaration->type);
    bool is_image = inner->kind == GLSPV_TYPE_IMAGE && inner->image.kind == GLSPV_IMAGE_STORAGE;
    if (qualifiers->storage == GLSPV_STORAGE_BUFFER)
        glspv_report_error(sema, declaration->name, "'buffer' variable '%s' must be in a block",
                           declaration->name->identifier->text);
    if (glspv_is_heap_storage(qualifiers->storage))
        glspv_report_error(sema, declaration->name,
                           "'%s' must be a block to be 'resourceheap' or 'samplerheap'",
                           declaration->name->identifier->text);
    if (qualifiers->resource_layout)
        glspv_check_resource_layout(sema, declaration->name, declaration->qualifiers,
                                    declaration->type);
    if (qualifiers->flags & GLSPV_MEMORY_QUALIFIERS & ~(uint32_t)GLSPV_NONPRIVATE && !is_image &&
        inner->kind != GLSPV_TYPE_REFERENCE && inner->kind != GLSPV_TYPE_TENSOR)
        glspv_report_error(
            sema, declaration->name,
            "'%s' is not an image, a buffer or a reference and can't have memory qualifiers",
            declaration->name->identifier->text);
    if (qualifiers->flags & GLSPV_NONUNIFORM && qualifiers->storage != GLSPV_STORAGE_GLOBAL &&
        qualifiers->storage != GLSPV_STORAGE_INPUT)
        glspv_report_error(sema, declaration->name,
                           "'nonuniformEXT' on '%s' requires an input, a parameter or a variable "
                           "without a storage qualifier",
                           declaration->name->identifier->text);
    if (qualifiers->flags & GLSPV_INVARIANT)
        glspv_check_invariant(sema, declaration->name, qualifiers->storage);
    if (qualifiers->storage == GLSPV_STORAGE_INPUT || qualifiers->storage == GLSPV_STORAGE_OUTPUT)
        glspv_check_varying(sema, declaration->name, qualifiers, declaration->type, nullptr);
    else if (qualifiers->flags & (GLSPV_MESH_QUALIFIERS | GLSPV_PATCH))
        glspv_report_error(sema, declaration->name, "%s on '%s' requires an input or an output",
                           qualifiers->flags & GLSPV_PATCH ? "'patch'" : "a mesh qualifier",
                           declaration->name->identifier->text);
    else if (qualifiers->flags & (GLSPV_INTERPOLATIONS | GLSPV_AUXILIARIES))
        glspv_report_strict_error(
            sema, declaration->name,
            "an interpolation qualifier on '%s' requires an input or an output",
            declaration->name->identifier->text);
    if (qualifiers->storage == GLSPV_STORAGE_UNIFORM)
        glspv_check_uniform(sema, declaration->name, declaration->qualifiers, declaration->type);
    if (qualifiers->storage == GLSPV_STORAGE_TILE_IMAGE && qualifiers->location == GLSPV_UNSET)
        glspv_report_error(sema, declaration->name,
                           "'tileImageEXT' variable '%s' requires a location",
                           declaration->name->identifier->text);
    if (qualifiers->constant_id != GLSPV_UNSET &&
        (!declaration->constant || declaration->type->kind != GLSPV_TYPE_SCALAR))
        glspv_report_error(sema, declaration->name,
                           "'%s' must be a 'const' scalar to have a constant_id",
                           declaration->name->identifier->text);
}

static bool is_null_initializer(const struct glspv_node *initializer)
{
    return initializer && initializer->kind == GLSPV_NODE_BLOCK && !initializer->child_count &&
           !glspv_is_error_node(initializer);
}

// GL_EXT_null_initializer.
static void initialize_with_zeros(struct declaration *declaration)
{
    struct glspv_sema *sema = declaration->sema;
    uint32_t count = glspv_count_scalars(declaration->type);
    // SPIR-V has no null constant for a reference, so a global that holds one is assigned instead.
    bool is_assigned = declaration->qualifiers->storage == GLSPV_STORAGE_LOCAL ||
                       (declaration->qualifiers->storage == GLSPV_STORAGE_GLOBAL &&
                        glspv_get_type_contents(declaration->type) & GLSPV_HAS_REFERENCE);
    declaration->initializer = nullptr;
    if (glspv_get_type_contents(declaration->type) & (GLSPV_HAS_OPAQUE | GLSPV_HAS_UNSIZED_ARRAY))
        glspv_report_error(sema, declaration->name, "'%s' can't be initialized with '{}'",
                           glspv_format_diagnostic_type(sema, declaration->type));
    else if (!is_assigned && !declaration->constant)
        declaration->qualifiers->flags |= GLSPV_ZERO_INITIALIZED;
    else if (count > sema->ctx->limits.object_scalars)
        glspv_report_error(sema, declaration->name,
                           "constant of %u scalars is larger than the limit of %u scalars", count,
                           sema->ctx->limits.object_scalars);
    else
        declaration->initializer = glspv_build_constant(sema, declaration->name, declaration->type,
                                                        GLSPV_NEW(sema->ctx, uint64_t, count));
}

// Infers the variable's unsized dimensions from the initializer, and converts the initializer to
// the variable's type.
static void convert_initializer(struct declaration *declaration)
{
    struct glspv_sema *sema = declaration->sema;
    enum glspv_storage storage = declaration->qualifiers->storage;
    bool zeros = is_null_initializer(declaration->initializer);
    if (storage == GLSPV_STORAGE_UNIFORM && !zeros)
        glspv_require_feature(sema, declaration->name, GLSPV_UNIFORM_INITIALIZERS);
    else if (!glspv_is_private_storage(storage) && !(zeros && storage == GLSPV_STORAGE_SHARED))
        glspv_report_error(sema, declaration->name,
                           "'%s' can't have an initializer, given its storage qualifier",
                           declaration->name->identifier->text);
    if (zeros) {
        initialize_with_zeros(declaration);
        return;
    }
    if (declaration->type->kind == GLSPV_TYPE_ARRAY)
        glspv_require_feature(sema, declaration->name, GLSPV_ARRAY_VALUES);
    declaration->type =
        glspv_infer_array_sizes(sema, declaration->type, declaration->initializer->type);
    declaration->initializer = glspv_build_implicit_conversion(
        sema, declaration->name, declaration->initializer, declaration->type);
    if (glspv_get_type_contents(declaration->type) &
        ((glspv_accept_handles(sema, declaration->type) ? 0 : GLSPV_HAS_OPAQUE) |
         GLSPV_HAS_UNSIZED_ARRAY | GLSPV_HAS_SPECIALIZED_ARRAY))
        declaration->initializer =
            glspv_report_error(sema, declaration->name, "'%s' can't have an initializer",
                               glspv_format_diagnostic_type(sema, declaration->type));
    if (glspv_is_constant_expression(declaration->initializer))
        return;
    if (storage == GLSPV_STORAGE_UNIFORM || (declaration->constant && !sema->source.depth))
        glspv_report_error(sema, declaration->name,
                           "the initializer of '%s' must be a constant expression",
                           declaration->name->identifier->text);
    else if (declaration->constant)
        glspv_require_feature(sema, declaration->name, GLSPV_VARIABLE_CONSTANTS);
    else if (!sema->source.depth && glspv_is_webgl_source(sema) &&
             !glspv_is_version_at_least(sema, 0, 300))
        glspv_check_webgl_initializer(sema, declaration->name, declaration->initializer);
    else if (!sema->source.depth && !sema->ctx->options.relaxed_errors)
        glspv_require_feature(sema, declaration->name, GLSPV_VARIABLE_GLOBAL_INITIALIZERS);
}

static struct glspv_variable_decl *create_variable(const struct declaration *declaration)
{
    struct glspv_variable_decl *object =
        glspv_create_variable_decl(declaration->sema, declaration->name->identifier->text,
                                   declaration->type, declaration->qualifiers);
    object->variable.loc = glspv_get_source_location(declaration->sema, declaration->name);
    object->read_only = declaration->constant;
    return object;
}

static struct glspv_variable_decl *
create_specialization_constant(const struct declaration *declaration)
{
    declaration->qualifiers->storage = GLSPV_STORAGE_CONSTANT;
    struct glspv_variable_decl *object = create_variable(declaration);
    object->variable.initializer = declaration->initializer;
    object->value = glspv_evaluate_default_value(declaration->sema, declaration->initializer);
    return object;
}

static void reserve_constant_id(const struct declaration *declaration,
                                struct glspv_variable *variable)
{
    struct glspv_sema *sema = declaration->sema;
    int32_t id = declaration->qualifiers->constant_id;
    void **slot =
        glspv_map_get_or_insert(sema->ctx, &sema->declarations.constant_ids, (uint64_t)id, 0);
    if (*slot)
        glspv_report_error(sema, declaration->name, "constant_id %d is already used by '%s'", id,
                           ((struct glspv_variable *)*slot)->name);
    if (declaration->initializer->kind != GLSPV_NODE_CONSTANT)
        glspv_report_error(sema, declaration->name,
                           "the default of '%s' can't depend on other specialization constants",
                           variable->name);
    *slot = variable;
}

static void declare_specialization_constant(const struct declaration *declaration)
{
    struct glspv_sema *sema = declaration->sema;
    struct glspv_variable_decl *created = create_specialization_constant(declaration),
                               *object = created;
    if (declaration->qualifiers->constant_id == GLSPV_UNSET)
        glspv_register_global(sema, object);
    else if ((object = glspv_merge_global(sema, declaration->name, &sema->declarations.globals,
                                          created->variable.name, created)) == created)
        reserve_constant_id(declaration, &object->variable);
    glspv_declare_symbol(sema, declaration->name, GLSPV_SYMBOL_VARIABLE)->object = object;
}

static bool is_micromap_switch(const struct glspv_sema *sema, const struct glspv_token *name)
{
    return glspv_is_extension_enabled(sema, EXT_opacity_micromap_ray_query_mode) &&
           glspv_has_spelling(name, "gl_EnableOpacityMicromapEXT");
}

void glspv_specialize_builtin_constant(struct glspv_sema *sema,
                                       const struct glspv_specifiers *specifiers,
                                       const struct glspv_token *name,
                                       const struct glspv_node *value)
{
    struct glspv_specifiers declared_specifiers = *specifiers;
    glspv_check_allowed_qualifiers(sema, &declared_specifiers, KIND(LAYOUT), 0,
                                   "a built-in constant");
    glspv_resolve_global_storage(sema, &declared_specifiers);
    glspv_apply_layouts(sema, &declared_specifiers, GLSPV_ON_VARIABLE, GLSPV_BUILTIN_NONE);
    if (sema->source.depth || value->type->kind != GLSPV_TYPE_SCALAR)
        glspv_report_error(sema, name, "constant_id on '%s' requires a scalar at global scope",
                           name->identifier->text);
    if (sema->diagnostics.suppress_errors)
        return;
    struct declaration declaration = {sema,
                                      name,
                                      value->type,
                                      &declared_specifiers.qualifiers,
                                      glspv_clone_expression(sema, value),
                                      true};
    struct glspv_symbol *symbol = name->identifier->symbol;
    symbol->kind = GLSPV_SYMBOL_VARIABLE;
    symbol->object = create_specialization_constant(&declaration);
    reserve_constant_id(&declaration, &symbol->object->variable);
    GLSPV_PUSH(sema->ctx, sema->declarations.builtin_objects, symbol->object);
    if (is_micromap_switch(sema, name))
        sema->unit->opacity_micromap = glspv_build_variable_reference(sema, name, symbol->object);
}

// `const bool gl_EnableOpacityMicromapEXT = true;`
static void redeclare_micromap_switch(struct glspv_sema *sema,
                                      const struct glspv_specifiers *specifiers,
                                      const struct glspv_token *name, const struct glspv_type *type,
                                      const struct glspv_node *value)
{
    if (name->identifier->symbol)
        glspv_report_error(sema, name, "'%s' can only be redeclared once, and before it is used",
                           name->identifier->text);
    else if (specifiers->keyword_kinds != KIND(CONST) ||
             type != glspv_get_scalar_type(GLSPV_BOOL) || !value || value->type != type ||
             value->kind != GLSPV_NODE_CONSTANT)
        glspv_report_error(sema, name, "'%s' must be a 'const bool' with a constant value",
                           name->identifier->text);
    else
        sema->unit->opacity_micromap = glspv_look_up_symbol(sema, name)->value = value;
}

static void declare_constant(const struct declaration *declaration)
{
    if (declaration->qualifiers->constant_id != GLSPV_UNSET ||
        declaration->initializer->kind != GLSPV_NODE_CONSTANT) {
        declare_specialization_constant(declaration);
        return;
    }
    declaration->initializer->precision = declaration->qualifiers->precision;
    glspv_declare_symbol(declaration->sema, declaration->name, GLSPV_SYMBOL_CONSTANT)->value =
        declaration->initializer;
}

// Returns the statement that initializes `object`, or NULL if none is required.
static struct glspv_node *build_initialization(const struct declaration *declaration,
                                               struct glspv_variable_decl *object)
{
    if (!declaration->initializer)
        return nullptr;
    if (declaration->qualifiers->storage != GLSPV_STORAGE_UNIFORM)
        return glspv_build_store(
            declaration->sema, declaration->name,
            glspv_build_variable_reference(declaration->sema, declaration->name, object),
            declaration->initializer);
    object->variable.initializer = declaration->initializer;
    return nullptr;
}

static struct glspv_node *declare_variable(const struct declaration *declaration)
{
    struct glspv_sema *sema = declaration->sema;
    struct glspv_variable_decl *object = create_variable(declaration);
    struct glspv_node *initializer = declaration->initializer;
    enum glspv_storage storage = declaration->qualifiers->storage;
    if (storage == GLSPV_STORAGE_INPUT || storage == GLSPV_STORAGE_OUTPUT)
        glspv_check_interface_variable(sema, declaration->name, &object->variable);
    if (storage != GLSPV_STORAGE_LOCAL) {
        object->initial_value = declaration->initializer;
        struct glspv_variable_decl *first = glspv_merge_global(
            sema, declaration->name, &sema->declarations.globals, object->variable.name, object);
        initializer =
            first == object || first->initial_value == initializer ? initializer : nullptr;
        object = first;
    }
    glspv_declare_symbol(sema, declaration->name, GLSPV_SYMBOL_VARIABLE)->object = object;
    object->variable.is_initialized = initializer && storage == GLSPV_STORAGE_LOCAL;
    if (initializer)
        return build_initialization(declaration, object);
    if (storage != GLSPV_STORAGE_LOCAL)
        return nullptr;
    struct glspv_node *node = glspv_build_node(sema, declaration->name, GLSPV_NODE_DECLARE,
                                               glspv_get_void_type(), nullptr, 0);
    node->variable = &object->variable;
    return node;
}

// An invalid declaration still declares its name, so that its uses cause no further errors.
static struct glspv_node *declare_invalid_variable(struct declaration *declaration)
{
    if (declaration->constant ||
        glspv_get_type_contents(declaration->type) & GLSPV_HAS_UNSIZED_ARRAY ||
        declaration->type == glspv_get_void_type())
        declaration->type = &glspv_error_type;
    glspv_declare_symbol(declaration->sema, declaration->name, GLSPV_SYMBOL_VARIABLE)->object =
        create_variable(declaration);
    return nullptr;
}

static struct glspv_node *process_declaration(struct declaration *declaration)
{
    struct glspv_sema *sema = declaration->sema;
    if (declaration->type == glspv_get_void_type())
        glspv_report_error(sema, declaration->name, "variable '%s' can't have the type 'void'",
                           declaration->name->identifier->text);
    if (declaration->type->kind == GLSPV_TYPE_VOID)
        return declare_invalid_variable(declaration);
    declaration->qualifiers->precision = glspv_resolve_precision(
        sema, declaration->name, declaration->type, declaration->qualifiers->precision);
    if (declaration->initializer)
        convert_initializer(declaration);
    else if (declaration->constant)
        glspv_report_error(sema, declaration->name, "constant '%s' needs an initializer",
                           declaration->name->identifier->text);
    if (!sema->diagnostics.suppress_errors && try_resize_array(declaration))
        return build_initialization(declaration, declaration->name->identifier->symbol->object);
    declaration->type = glspv_unshare_type(sema, declaration->type);
    bool per_view = declaration->qualifiers->flags & GLSPV_PER_VIEW;
    if (declaration->type->kind == GLSPV_TYPE_ARRAY && !per_view)
        glspv_check_unsized_array(sema, declaration->name, declaration->type,
                                  glspv_is_arrayed_io(sema->unit->stage, declaration->qualifiers) ||
                                      glspv_is_in_heap(declaration->qualifiers) ||
                                      (declaration->qualifiers->storage == GLSPV_STORAGE_UNIFORM &&
                                       glspv_is_extension_enabled(sema, EXT_nonuniform_qualifier)));
    else if (declaration->type->kind == GLSPV_TYPE_ARRAY)
        glspv_check_unsized_array(sema, declaration->name, declaration->type->element, true);
    if (declaration->constant && declaration->qualifiers->flags & GLSPV_NONUNIFORM)
        glspv_report_error(sema, declaration->name, "constant '%s' can't be 'nonuniformEXT'",
                           declaration->name->identifier->text);
    check_contents(declaration);
    if (!sema->source.depth)
        check_global(declaration);
    if (sema->diagnostics.suppress_errors)
        return declare_invalid_variable(declaration);
    if (declaration->constant && glspv_is_constant_expression(declaration->initializer)) {
        declare_constant(declaration);
        return nullptr;
    }
    if (declaration->qualifiers->storage == GLSPV_STORAGE_UNIFORM &&
        glspv_uses_rule_set(sema, FOR_RELAXED_VULKAN) &&
        glspv_move_uniform_to_block(sema, declaration->name, declaration->qualifiers,
                                    declaration->type, declaration->initializer))
        return nullptr;
    return declare_variable(declaration);
}

static void check_layouts(struct glspv_sema *sema,
                          const struct glspv_specifiers *declared_specifiers,
                          const struct glspv_token *name, const struct glspv_type *type)
{
    // GLSL 3.30, 4.3.8.
    if (declared_specifiers->qualifiers.location != GLSPV_UNSET &&
        declared_specifiers->keyword_kinds & (KIND(ATTRIBUTE) | KIND(VARYING)) &&
        !(declared_specifiers->keyword_kinds & KIND(DIRECTION)) &&
        !glspv_is_extension_enabled(sema, EXT_separate_shader_objects))
        glspv_report_strict_error(
            sema, name, "the location of '%s' requires 'in' or 'out', not 'attribute' or 'varying'",
            name->identifier->text);
    if (declared_specifiers->qualifiers.flags & GLSPV_IN &&
        !(declared_specifiers->layout_flags & GLSPV_SPECIFIER_NONCOHERENT) &&
        sema->source.explicit_behaviors[EXT_shader_framebuffer_fetch_non_coherent] &&
        !sema->source.explicit_behaviors[EXT_shader_framebuffer_fetch])
        glspv_report_strict_error(
            sema, name,
            "'inout' output '%s' requires layout(noncoherent) or GL_EXT_shader_framebuffer_fetch",
            name->identifier->text);
    if (declared_specifiers->layout_flags & GLSPV_SPECIFIER_YUV &&
        (declared_specifiers->layouts.count > 1 || type->kind == GLSPV_TYPE_ARRAY))
        glspv_report_error(sema, name,
                           "'yuv' output '%s' can't be an array or have another layout qualifier",
                           name->identifier->text);
    sema->unit->yuv_output |= (declared_specifiers->layout_flags & GLSPV_SPECIFIER_YUV) != 0;
}

struct glspv_node *glspv_declare_source_variable(struct glspv_sema *sema,
                                                 const struct glspv_specifiers *specifiers,
                                                 const struct glspv_token *name,
                                                 const struct glspv_type *type,
                                                 struct glspv_node *initializer)
{
    struct glspv_specifiers declared_specifiers = *specifiers;
    if (glspv_has_keyword_kind(&declared_specifiers, GLSPV_KEYWORD_SUBROUTINE))
        glspv_report_error(sema, name, "'subroutine' variable '%s' must be a uniform",
                           name->identifier->text);
    if (!sema->source.depth) {
        glspv_resolve_global_storage(sema, &declared_specifiers);
        // Drivers allow a geometry shader to write a `varying`. Its input varyings are arrays.
        if (glspv_has_keyword_kind(&declared_specifiers, GLSPV_KEYWORD_VARYING) &&
            !glspv_has_keyword_kind(&declared_specifiers, GLSPV_KEYWORD_DIRECTION) &&
            glspv_is_stage_in(sema, GEOM) && glspv_uses_rule_set(sema, FOR_OPENGL) &&
            type->kind != GLSPV_TYPE_ARRAY)
            declared_specifiers.qualifiers.storage = GLSPV_STORAGE_OUTPUT;
        if (is_micromap_switch(sema, name)) {
            redeclare_micromap_switch(sema, &declared_specifiers, name, type, initializer);
            return nullptr;
        }
        if ((glspv_is_geometry_shader4(sema) &&
             glspv_redeclare_geometry_input(sema, &declared_specifiers, name, type, initializer)) ||
            glspv_redeclare_variable(sema, &declared_specifiers, name, type, initializer))
            return nullptr;
        glspv_apply_layouts(sema, &declared_specifiers, GLSPV_ON_VARIABLE, GLSPV_BUILTIN_NONE);
        type = glspv_apply_format(sema, &declared_specifiers, type);
        check_layouts(sema, &declared_specifiers, name, type);
        glspv_apply_bindless_layouts(sema, &declared_specifiers, name, type);
    } else if (declared_specifiers.keyword_kinds) {
        bool is_image = glspv_is_bindless_image(sema, type);
        glspv_check_allowed_qualifiers(sema, &declared_specifiers,
                                       KIND(CONST) | KIND(PRECISION) | KIND(PRECISE) | KIND(FLAG) |
                                           KIND(INTRINSIC) | (is_image ? KIND(LAYOUT) : 0),
                                       GLSPV_NONUNIFORM | GLSPV_MEMORY_QUALIFIERS,
                                       "a local variable");
        if (declared_specifiers.qualifiers.storage != GLSPV_STORAGE_INTRINSIC)
            declared_specifiers.qualifiers.storage = GLSPV_STORAGE_LOCAL;
        if (is_image)
            glspv_apply_image_qualifiers(sema, &declared_specifiers, &type);
    }
    if (declared_specifiers.instruction || declared_specifiers.form)
        glspv_report_error(
            sema, name,
            "variable '%s' has a SPIR-V qualifier that is only for functions and their parameters",
            name->identifier->text);
    return process_declaration(
        &(struct declaration){sema, name, type, &declared_specifiers.qualifiers, initializer,
                              glspv_has_keyword_kind(&declared_specifiers, GLSPV_KEYWORD_CONST)});
}

void glspv_check_type_only_declaration(struct glspv_sema *sema, struct glspv_specifiers *specifiers)
{
    if (specifiers->type->kind == GLSPV_TYPE_ARRAY && glspv_is_es(sema) && !specifiers->type->count)
        glspv_report_error(sema, specifiers->loc_token,
                           "array type '%s' requires an explicit size in GLSL ES",
                           glspv_format_diagnostic_type(sema, specifiers->type));
    if (specifiers->qualifiers.precision && specifiers->type->kind == GLSPV_TYPE_STRUCT)
        glspv_report_strict_error(sema, specifiers->loc_token,
                                  "struct '%s' can't have a precision qualifier",
                                  glspv_format_diagnostic_type(sema, specifiers->type));
    glspv_check_allowed_qualifiers(sema, specifiers, ~KIND(SUBROUTINE), UINT32_MAX,
                                   "a type-only declaration");
    if (specifiers->qualifiers.storage == GLSPV_STORAGE_TASK_PAYLOAD)
        glspv_report_error(sema, specifiers->loc_token,
                           "'taskPayloadSharedEXT' requires a variable, not only the type '%s'",
                           glspv_format_diagnostic_type(sema, specifiers->type));
    if (glspv_get_innermost_type(specifiers->type)->kind == GLSPV_TYPE_ATOMIC_COUNTER) {
        // `layout(binding = 1, offset = 8) uniform atomic_uint;` sets the offset of the next
        // counter.
        glspv_apply_layouts(sema, specifiers, GLSPV_ON_VARIABLE, GLSPV_BUILTIN_NONE);
        glspv_assign_counter_offset(sema, specifiers->loc_token, &specifiers->qualifiers, 0);
    } else if (specifiers->layouts.count) {
        glspv_report_warning(sema, specifiers->loc_token,
                             "this layout has no effect, as it declares no variable");
    }
}
