// Structs (GLSL 4.60, 4.1.8), interface blocks (4.3.9), and buffer references.
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/extensions/bindless.h"
#include "frontend/sema/extensions/extensions.h"
#include "support/text.h"
#include "tree/interface.h"
#include "tree/layout.h"

#define KIND(name) (1U << GLSPV_KEYWORD_##name)

enum { DEFAULT_REFERENCE_ALIGNMENT = 16 };

static struct glspv_member create_member(struct glspv_sema *sema, const struct glspv_field *field)
{
    struct glspv_member member = {
        field->name->identifier->text, glspv_unshare_type(sema, field->type),
        field->specifiers.qualifiers, glspv_get_source_location(sema, field->name)};
    if (field->type == glspv_get_void_type())
        member.type = glspv_report_error(sema, field->name,
                                         "member '%s' can't have the type 'void'", member.name)
                          ->type;
    if (glspv_get_innermost_type(field->type) == sema->declarations.yuv_standard)
        glspv_report_error(sema, field->name, "member '%s' can't have the type 'yuvCscStandardEXT'",
                           member.name);
    member.qualifiers.precision =
        glspv_resolve_precision(sema, field->name, member.type, member.qualifiers.precision);
    return member;
}

static void check_member_names(struct glspv_sema *sema, glspv_field_list fields, bool of_block)
{
    sema->declarations.struct_count++;
    for (uint32_t i = 0; i < fields.count; i++) {
        const struct glspv_token *name = fields.items[i].name;
        if (name->identifier->list_marker == sema->declarations.struct_count)
            glspv_report_error(sema, name, "duplicate member '%s'", name->identifier->text);
        name->identifier->list_marker = sema->declarations.struct_count;
        glspv_check_declared_name(sema, name, of_block);
    }
}

static struct glspv_member create_struct_member(struct glspv_sema *sema, struct glspv_field field)
{
    bool is_image = glspv_is_bindless_image(sema, field.type);
    glspv_check_allowed_qualifiers(sema, &field.specifiers,
                                   KIND(PRECISION) | KIND(PRECISE) |
                                       (is_image ? KIND(FLAG) | KIND(LAYOUT) : 0),
                                   is_image ? GLSPV_MEMORY_QUALIFIERS : 0, "a struct's member");
    if (is_image) {
        glspv_apply_image_qualifiers(sema, &field.specifiers, &field.type);
        if (glspv_is_strict(sema) && !field.specifiers.format &&
            !(field.specifiers.qualifiers.flags & GLSPV_WRITEONLY))
            glspv_require_feature(sema, field.name, GLSPV_FORMATLESS_IMAGES);
    }
    return create_member(sema, &field);
}

const struct glspv_type *glspv_declare_struct(struct glspv_sema *sema,
                                              const struct glspv_token *loc_token,
                                              const struct glspv_token *name,
                                              glspv_field_list fields)
{
    struct glspv_type *type =
        glspv_create_struct_decl_type(sema, name ? name->identifier->text : "");
    type->members = GLSPV_NEW(sema->ctx, struct glspv_member, fields.count);
    check_member_names(sema, fields, false);
    for (const struct glspv_field *field = fields.items; type->count < fields.count; field++) {
        if (field->specifiers.layout_flags & GLSPV_SPECIFIER_INLINE_BLOCK)
            glspv_report_error(
                sema, field->name,
                "member '%s' is a nested block, which is only allowed in a heap block",
                field->name->identifier->text);
        struct glspv_member *member = &type->members[type->count++];
        *member = create_struct_member(sema, *field);
        member->qualifiers.storage = GLSPV_STORAGE_LOCAL;
        if (glspv_is_pixel_local(glspv_get_innermost_type(member->type)))
            glspv_report_error(sema, field->name,
                               "pixel local storage '%s' can't be a struct's member",
                               field->name->identifier->text);
        if (member->type->kind == GLSPV_TYPE_ARRAY &&
            glspv_get_type_contents(member->type) & GLSPV_HAS_UNSIZED_ARRAY)
            member->type =
                glspv_report_error(sema, field->name,
                                   "array member '%s' of a struct requires an explicit size",
                                   field->name->identifier->text)
                    ->type;
    }
    glspv_complete_struct(sema, loc_token, type);
    if (glspv_is_webgl_source(sema))
        glspv_check_webgl_struct(sema, loc_token, type);
    if (!sema->source.depth &&
        sema->stage.source_count > 1) { // sources of a stage share identically declared structs
        void **slot =
            glspv_map_get_or_insert_name(sema->ctx, &sema->declarations.structs, type->name);
        type = *slot = *slot && glspv_is_same_type(*slot, type) ? *slot : type;
    }
    if (name)
        glspv_declare_symbol(sema, name, GLSPV_SYMBOL_TYPE)->type = type;
    return type;
}

static bool is_in_memory(const struct glspv_qualifiers *qualifiers)
{
    return qualifiers->storage == GLSPV_STORAGE_UNIFORM ||
           qualifiers->storage == GLSPV_STORAGE_BUFFER ||
           qualifiers->storage == GLSPV_STORAGE_SHARED ||
           qualifiers->storage == GLSPV_STORAGE_PUSH_CONSTANT ||
           qualifiers->storage == GLSPV_STORAGE_SHADER_RECORD ||
           glspv_is_heap_storage(qualifiers->storage) || qualifiers->flags & GLSPV_PER_TASK;
}

static bool is_io(const struct glspv_qualifiers *qualifiers)
{
    return qualifiers->storage == GLSPV_STORAGE_INPUT ||
           qualifiers->storage == GLSPV_STORAGE_OUTPUT;
}

static void check_block_qualifiers(struct glspv_sema *sema,
                                   const struct glspv_specifiers *specifiers,
                                   const struct glspv_token *name)
{
    const struct glspv_qualifiers *qualifiers = &specifiers->qualifiers;
    bool is_buffer = qualifiers->storage == GLSPV_STORAGE_BUFFER ||
                     qualifiers->storage == GLSPV_STORAGE_SHADER_RECORD;
    glspv_check_allowed_qualifiers(sema, specifiers,
                                   KIND(LAYOUT) | KIND(DIRECTION) | KIND(STORAGE) | KIND(FLAG) |
                                       KIND(INTRINSIC) | KIND(PRECISE) |
                                       (qualifiers->flags & GLSPV_PATCH ? KIND(AUXILIARY) : 0) |
                                       (glspv_is_strict(sema) ? 0 : KIND(PRECISION)),
                                   is_io(qualifiers)                     ? GLSPV_MESH_QUALIFIERS
                                   : is_buffer || !glspv_is_strict(sema) ? GLSPV_MEMORY_QUALIFIERS
                                                                         : 0,
                                   "this block");
    if (sema->source.depth)
        glspv_report_error(sema, name, "block '%s' must be declared at global scope",
                           name->identifier->text);
    else if (qualifiers->storage == GLSPV_STORAGE_GLOBAL ||
             qualifiers->storage == GLSPV_STORAGE_TILE_IMAGE || qualifiers->flags & GLSPV_IN)
        glspv_report_error(
            sema, name,
            "block '%s' requires a storage qualifier such as 'uniform', 'buffer', 'in' or 'out'",
            name->identifier->text);
    else if (qualifiers->storage == GLSPV_STORAGE_UNIFORM)
        glspv_require_feature(sema, name, GLSPV_UNIFORM_BLOCKS);
    else if (qualifiers->storage == GLSPV_STORAGE_SHARED &&
             glspv_require_feature(sema, name, GLSPV_SHARED_BLOCKS))
        glspv_require_target_spirv(sema, name, "shared", GLSPV_SPIRV(4));
    else if (is_io(qualifiers))
        glspv_require_feature(sema, name, GLSPV_IO_BLOCKS);
    if (is_io(qualifiers) && qualifiers->location != GLSPV_UNSET && glspv_is_strict(sema) &&
        !glspv_is_version_at_least(sema, 410, 0) &&
        !glspv_is_extension_enabled(sema, ARB_separate_shader_objects))
        glspv_require_feature(sema, name, GLSPV_MEMBER_LOCATIONS);
}

// Applies the default packing and matrix order.
static void apply_default_layout(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                                 const struct glspv_token *name)
{
    struct glspv_qualifiers *qualifiers = &specifiers->qualifiers;
    glspv_apply_block_backing(sema, name->identifier->text, qualifiers);
    const struct glspv_block_defaults *declared =
        glspv_get_block_defaults(sema, qualifiers->storage);
    const struct glspv_block_defaults *defaults =
        declared                                             ? declared
        : qualifiers->storage == GLSPV_STORAGE_PUSH_CONSTANT ? &sema->source.uniforms
                                                             : &sema->source.buffers;
    if (!is_in_memory(qualifiers))
        return;
    if (!specifiers->packing) {
        specifiers->packing = declared                                     ? declared->packing
                              : glspv_is_heap_storage(qualifiers->storage) ? GLSPV_PACKING_SCALAR
                                                                           : GLSPV_PACKING_STD430;
        qualifiers->usage_flags = declared ? declared->layout_flags : 0;
    }
    if (!(specifiers->layout_flags & GLSPV_SPECIFIER_MATRIX_ORDER) && defaults->row_major)
        qualifiers->flags |= GLSPV_ROW_MAJOR;
    if (qualifiers->storage == GLSPV_STORAGE_UNIFORM && specifiers->packing == GLSPV_PACKING_STD430)
        glspv_require_feature(sema, name, GLSPV_STD430_UNIFORMS);
}

static struct glspv_type *create_reference_type(struct glspv_sema *sema, const char *name)
{
    struct glspv_type *reference = GLSPV_NEW(sema->ctx, struct glspv_type, 1),
                      *block = glspv_create_struct_decl_type(sema, name);
    block->block = true;
    block->packing = GLSPV_PACKING_STD430;
    reference->kind = GLSPV_TYPE_REFERENCE;
    reference->element = block;
    reference->alignment = DEFAULT_REFERENCE_ALIGNMENT;
    return reference;
}

// Returns the reference type `name`, reusing a forward declaration if there is one.
static struct glspv_type *find_or_declare_reference(struct glspv_sema *sema,
                                                    const struct glspv_token *name, bool defines)
{
    const struct glspv_symbol *previous = name->identifier->symbol;
    if (previous && previous->kind == GLSPV_SYMBOL_TYPE &&
        previous->type->kind == GLSPV_TYPE_REFERENCE &&
        !(defines && previous->type->element->count))
        return (struct glspv_type *)previous->type;
    struct glspv_type *reference = create_reference_type(sema, name->identifier->text);
    glspv_declare_symbol(sema, name, GLSPV_SYMBOL_TYPE)->type = reference;
    return reference;
}

void glspv_forward_declare_reference(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                                     const struct glspv_token *name)
{
    glspv_apply_layouts(sema, specifiers, GLSPV_ON_BLOCK, GLSPV_BUILTIN_NONE);
    if (specifiers->layout_flags & GLSPV_SPECIFIER_REFERENCE && !sema->source.depth)
        find_or_declare_reference(sema, name, false);
    else
        glspv_report_unknown_name(sema, name, "unknown type name", nullptr);
}

static void process_block_qualifiers(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                                     const struct glspv_token *name)
{
    glspv_resolve_global_storage(sema, specifiers);
    glspv_apply_layouts(sema, specifiers, GLSPV_ON_BLOCK, GLSPV_BUILTIN_NONE);
    check_block_qualifiers(sema, specifiers, name);
    apply_default_layout(sema, specifiers, name);
}

// `type` is a new struct, or a reference to one. Returns that struct, as a block.
static struct glspv_type *apply_block_qualifiers(struct glspv_sema *sema,
                                                 struct glspv_specifiers *specifiers,
                                                 struct glspv_type *type)
{
    const struct glspv_qualifiers *qualifiers = &specifiers->qualifiers;
    struct glspv_type *block = type;
    if (type->kind == GLSPV_TYPE_REFERENCE) {
        type->flags = qualifiers->flags & GLSPV_MEMORY_QUALIFIERS;
        if (specifiers->reference_alignment)
            type->alignment = specifiers->reference_alignment;
        block = (struct glspv_type *)type->element;
    }
    block->block = true;
    block->packing = specifiers->packing;
    block->hlsl_offsets = sema->ctx->options.hlsl_offsets;
    if (qualifiers->resource_layout || glspv_is_heap_storage(qualifiers->storage) ||
        specifiers->layout_flags & GLSPV_SPECIFIER_BUFFER_TYPE)
        glspv_begin_heap_block(sema, specifiers, block);
    return block;
}

struct glspv_type *glspv_begin_block(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                                     const struct glspv_token *name)
{
    process_block_qualifiers(sema, specifiers, name);
    return apply_block_qualifiers(
        sema, specifiers,
        specifiers->layout_flags & GLSPV_SPECIFIER_REFERENCE
            ? find_or_declare_reference(sema, name, true)
            : glspv_create_struct_decl_type(sema, name->identifier->text));
}

struct glspv_member glspv_build_block_member(struct glspv_sema *sema,
                                             const struct glspv_specifiers *block,
                                             struct glspv_field *field)
{
    const struct glspv_qualifiers *outer = &block->qualifiers;
    struct glspv_specifiers *declared = &field->specifiers;
    struct glspv_qualifiers *qualifiers = &declared->qualifiers;
    bool io = is_io(outer), writable = outer->storage == GLSPV_STORAGE_BUFFER ||
                                       outer->storage == GLSPV_STORAGE_RESOURCE_HEAP ||
                                       !glspv_is_strict(sema);
    if (declared->keyword_kinds) {
        glspv_check_allowed_qualifiers(
            sema, declared,
            ~(KIND(CONST) | KIND(SUBROUTINE) |
              (glspv_is_lenient(sema) ? 0 : KIND(ATTRIBUTE) | KIND(VARYING)) |
              (io ? 0 : KIND(INTERPOLATION) | KIND(AUXILIARY))),
            (io ? GLSPV_MESH_QUALIFIERS : 0) |
                (writable || glspv_is_bindless_image(sema, field->type) ? GLSPV_MEMORY_QUALIFIERS
                                                                        : 0),
            "this member");
        glspv_resolve_global_storage(sema, declared);
        enum glspv_storage written =
            outer->storage == GLSPV_STORAGE_PUSH_CONSTANT   ? GLSPV_STORAGE_UNIFORM
            : outer->storage == GLSPV_STORAGE_SHADER_RECORD ? GLSPV_STORAGE_BUFFER
                                                            : outer->storage;
        if (qualifiers->storage != GLSPV_STORAGE_GLOBAL && qualifiers->storage != written &&
            qualifiers->storage != glspv_get_innermost_type(field->type)->heap_buffer)
            glspv_report_error(
                sema, field->name,
                "the storage qualifier of member '%s' differs from that of its block",
                field->name->identifier->text);
    }
    qualifiers->storage = outer->storage;
    qualifiers->flags |=
        outer->flags & (GLSPV_PER_TASK | GLSPV_PER_PRIMITIVE | GLSPV_PER_VIEW | GLSPV_ROW_MAJOR);
    qualifiers->align = outer->align;
    glspv_apply_layouts(sema, declared, GLSPV_ON_MEMBER, GLSPV_BUILTIN_NONE);
    if (qualifiers->flags & GLSPV_INVARIANT)
        glspv_check_invariant(sema, field->name, qualifiers->storage);
    if (qualifiers->location != GLSPV_UNSET)
        glspv_require_feature(sema, field->name, GLSPV_MEMBER_LOCATIONS);
    if (qualifiers->offset != GLSPV_UNSET && !is_in_memory(qualifiers))
        glspv_report_error(sema, field->name,
                           "'offset' on member '%s' requires a memory-backed block",
                           field->name->identifier->text);
    if (outer->usage_flags & GLSPV_USAGE_LAYOUT_MASK &&
        (qualifiers->offset != GLSPV_UNSET || qualifiers->align != GLSPV_UNSET))
        glspv_report_strict_error(
            sema, field->name,
            "'offset' or 'align' on member '%s' requires a 'std140' or 'std430' block",
            field->name->identifier->text);
    if (declared->layout_flags & GLSPV_SPECIFIER_INLINE_BLOCK &&
        !glspv_is_heap_storage(qualifiers->storage))
        glspv_report_error(sema, field->name,
                           "member '%s' is a nested block, which is only allowed in a heap block",
                           field->name->identifier->text);
    field->type = glspv_apply_format(sema, declared, field->type);
    struct glspv_member member = create_member(sema, field);
    if (qualifiers->flags & GLSPV_PER_VIEW)
        glspv_size_per_view_array(sema, field->name, member.type);
    return member;
}

static void check_member(struct glspv_sema *sema, const struct glspv_qualifiers *block,
                         const struct glspv_token *name, const struct glspv_member *member,
                         bool last)
{
    bool in_heap = glspv_is_heap_storage(block->storage);
    bool runtime = last && (block->storage == GLSPV_STORAGE_BUFFER ||
                            block->storage == GLSPV_STORAGE_SHADER_RECORD || in_heap ||
                            (block->storage == GLSPV_STORAGE_UNIFORM &&
                             glspv_is_extension_enabled(sema, EXT_uniform_buffer_unsized_array)));
    glspv_check_unsized_array(sema, name, member->type, runtime);
    if (runtime && glspv_is_unsized_array(member->type))
        glspv_get_unsized_array(member->type)->kind = GLSPV_UNSIZED_RUNTIME;
    if (glspv_get_type_contents(member->type) &
        ((in_heap || glspv_accept_handles(sema, member->type) ? 0 : GLSPV_HAS_OPAQUE) |
         GLSPV_HAS_COOPERATIVE | GLSPV_HAS_SUB_BYTE))
        glspv_report_error(sema, name, "a block member can't have the type '%s'",
                           glspv_format_diagnostic_type(sema, member->type));
    if (is_io(block))
        glspv_check_varying(sema, name, &member->qualifiers, member->type, block);
}

// GLSL 4.60, 4.4.1: if any member has a location, every member is assigned one.
static void assign_member_locations(struct glspv_sema *sema, const struct glspv_token *name,
                                    struct glspv_variable *variable)
{
    const struct glspv_type *block = glspv_get_innermost_type(variable->type);
    uint32_t located_count = 0;
    for (uint32_t i = 0; i < block->count; i++)
        located_count += block->members[i].qualifiers.location != GLSPV_UNSET ||
                         block->members[i].qualifiers.component != GLSPV_UNSET;
    if (!located_count)
        return;
    int64_t next = variable->qualifiers.location;
    const struct glspv_type *element_type =
        glspv_is_arrayed_io(sema->unit->stage, &variable->qualifiers) && variable->type->element
            ? variable->type->element
            : variable->type;
    if (next == GLSPV_UNSET && located_count < block->count)
        glspv_report_error(
            sema, name,
            "block '%s' has no location, so either all or none of its members must have one",
            name->identifier->text);
    if (element_type != block)
        glspv_report_error(sema, name, "members of the block array '%s' can't have locations",
                           name->identifier->text);
    for (struct glspv_member *member = block->members; member < block->members + block->count;
         member++) {
        if (member->qualifiers.location == GLSPV_UNSET)
            member->qualifiers.location = next < INT32_MAX ? (int32_t)next : INT32_MAX;
        next = (int64_t)member->qualifiers.location + glspv_count_member_locations(member);
    }
    variable->qualifiers.location = GLSPV_UNSET;
}

static void declare_instance(struct glspv_sema *sema, const struct glspv_token *name,
                             glspv_field_list fields, const struct glspv_token *instance,
                             struct glspv_variable_decl *object)
{
    struct glspv_variable *variable = &object->variable;
    enum glspv_storage storage = variable->qualifiers.storage;
    const struct glspv_token *loc_token = instance ? instance : name;
    bool has_descriptor = storage == GLSPV_STORAGE_UNIFORM || storage == GLSPV_STORAGE_BUFFER;
    variable->loc = glspv_get_source_location(sema, loc_token);
    glspv_check_unsized_array(
        sema, loc_token, variable->type,
        glspv_is_arrayed_io(sema->unit->stage, &variable->qualifiers) ||
            glspv_is_in_heap(&variable->qualifiers) ||
            (has_descriptor && glspv_is_extension_enabled(sema, EXT_nonuniform_qualifier)));
    if (has_descriptor && glspv_is_es(sema) && variable->type->element &&
        variable->type->element->element)
        glspv_report_strict_error(sema, loc_token,
                                  "block '%s' is an array of arrays, which GLSL ES does not allow",
                                  name->identifier->text); // ESSL 3.20, 4.3.9
    if (has_descriptor && glspv_is_unsized_array(variable->type) &&
        glspv_uses_rule_set(sema, FOR_OPENGL) &&
        !glspv_is_extension_enabled(sema, EXT_nonuniform_qualifier))
        glspv_report_strict_error(sema, loc_token,
                                  "uniform or buffer block array '%s' requires an explicit size",
                                  loc_token->identifier->text);
    if (variable->qualifiers.resource_layout)
        glspv_check_resource_layout(sema, loc_token, &variable->qualifiers, variable->type);
    if (has_descriptor)
        glspv_check_descriptor(sema, name, &variable->qualifiers, variable->type);
    if (variable->type->kind == GLSPV_TYPE_ARRAY &&
        (storage == GLSPV_STORAGE_PUSH_CONSTANT || storage == GLSPV_STORAGE_SHADER_RECORD))
        glspv_report_error(sema, loc_token,
                           "push constant or shader record block '%s' can't be an array",
                           name->identifier->text);
    if (is_io(&variable->qualifiers)) {
        assign_member_locations(sema, name, variable);
        glspv_check_interface_variable(sema, name, variable);
    }
    object = glspv_merge_global(sema, name, &sema->declarations.blocks[storage],
                                name->identifier->text, object);
    if (instance)
        glspv_declare_symbol(sema, instance, GLSPV_SYMBOL_VARIABLE)->object = object;
    for (uint32_t i = 0; !instance && i < fields.count; i++) {
        struct glspv_symbol *symbol =
            glspv_declare_symbol(sema, fields.items[i].name, GLSPV_SYMBOL_MEMBER);
        symbol->object = object;
        symbol->member = i;
    }
}

static const struct glspv_type *replace_innermost_element(struct glspv_sema *sema,
                                                          const struct glspv_type *type,
                                                          const struct glspv_type *element)
{
    if (type->kind != GLSPV_TYPE_ARRAY)
        return element;
    ((struct glspv_type *)type)->element = replace_innermost_element(sema, type->element, element);
    return type;
}

static void add_members(struct glspv_sema *sema, const struct glspv_specifiers *specifiers,
                        const struct glspv_token *name, glspv_field_list fields,
                        struct glspv_type *block)
{
    bool in_heap = glspv_is_heap_storage(specifiers->qualifiers.storage),
         has_explicit_offset = false;
    check_member_names(sema, fields, true);
    block->members = GLSPV_NEW(sema->ctx, struct glspv_member, fields.count);
    for (uint32_t i = 0; i < fields.count; i++) {
        block->members[i] = glspv_build_block_member(sema, specifiers, &fields.items[i]);
        check_member(sema, &specifiers->qualifiers, fields.items[i].name, &block->members[i],
                     i + 1 == fields.count);
        has_explicit_offset |= block->members[i].qualifiers.offset != GLSPV_UNSET;
    }
    block->count = fields.count;
    glspv_complete_struct(sema, name, block);
    for (uint32_t i = 0; in_heap && i < fields.count; i++)
        glspv_check_heap_member(sema, fields.items[i].name, block, i);
    // descriptor sizes are device-dependent
    if (has_explicit_offset && !(in_heap && glspv_type_contains_opaque(block)))
        GLSPV_PUSH(sema->ctx, sema->deferred.explicit_offset_blocks, block);
}

const struct glspv_type *glspv_declare_inline_block(struct glspv_sema *sema,
                                                    struct glspv_specifiers *specifiers,
                                                    glspv_field_list fields)
{
    const struct glspv_token *loc_token = specifiers->loc_token;
    const char *name =
        glspv_format_string(sema->ctx, "buffer_%u", ++sema->declarations.struct_count);
    process_block_qualifiers(sema, specifiers, loc_token);
    bool is_reference = specifiers->layout_flags & GLSPV_SPECIFIER_REFERENCE;
    specifiers->layout_flags |= is_reference ? 0 : GLSPV_SPECIFIER_BUFFER_TYPE;
    struct glspv_type *type = is_reference ? create_reference_type(sema, name)
                                           : glspv_create_struct_decl_type(sema, name);
    add_members(sema, specifiers, loc_token, fields,
                apply_block_qualifiers(sema, specifiers, type));
    *specifiers =
        (struct glspv_specifiers){.loc_token = loc_token,
                                  .qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_LOCAL),
                                  .layout_flags = GLSPV_SPECIFIER_INLINE_BLOCK};
    return type;
}

// A block name must be unique (GLSL 4.60, 4.3.9), but glslc allows the name of an earlier instance
// in another interface: `in A { ... } b; out b { ... };`.
static bool is_name_kept_by_instance(const struct glspv_sema *sema,
                                     const struct glspv_symbol *earlier, enum glspv_storage storage)
{
    if (glspv_is_strict(sema) || !earlier || earlier->kind != GLSPV_SYMBOL_VARIABLE)
        return false;
    const struct glspv_variable *instance = &earlier->object->variable;
    return glspv_is_block(instance->type) && instance->qualifiers.storage != storage;
}

// GL_EXT_buffer_reference, 4.3.9. Each access is aligned to at least its scalar type regardless.
static void check_reference_alignment(struct glspv_sema *sema, const struct glspv_token *name,
                                      const struct glspv_type *block, uint32_t alignment)
{
    const struct glspv_layout layout = {.packing = GLSPV_PACKING_SCALAR};
    for (uint32_t i = 0; i < block->count; i++) {
        uint32_t required = glspv_compute_extent(block->members[i].type, layout).alignment;
        if (alignment < required)
            glspv_report_strict_error(
                sema, name, "'buffer_reference_align' is %u, but member '%s' requires at least %u",
                alignment, block->members[i].name, required);
    }
}

void glspv_declare_block(struct glspv_sema *sema, const struct glspv_specifiers *specifiers,
                         const struct glspv_token *name, glspv_field_list fields,
                         const struct glspv_token *instance, const struct glspv_type *type)
{
    struct glspv_type *block = (struct glspv_type *)glspv_get_innermost_type(type);
    bool is_reference = specifiers->layout_flags & GLSPV_SPECIFIER_REFERENCE;
    if (glspv_starts_with(name->identifier->text, "gl_") && !specifiers->qualifiers.decorations &&
        glspv_redeclare_block(sema, specifiers, name, fields, instance, type))
        return;
    add_members(sema, specifiers, name, fields, block);
    if (specifiers->layout_flags & GLSPV_SPECIFIER_BUFFER_TYPE) {
        if (instance)
            glspv_report_error(sema, instance,
                               "'buffer_type' block '%s' can't have an instance name",
                               name->identifier->text);
        glspv_declare_symbol(sema, name, GLSPV_SYMBOL_TYPE)->type = block;
        return;
    }
    if (is_reference && specifiers->reference_alignment && glspv_is_strict(sema))
        check_reference_alignment(sema, name, block, specifiers->reference_alignment);
    if (is_reference && !instance)
        return;
    if (is_reference) { // it also declares a buffer, with a separate type in the module
        block = glspv_create_struct_decl_type(sema, block->name);
        *block = *glspv_get_innermost_type(type);
        glspv_complete_struct(sema, name, block);
        type = replace_innermost_element(sema, type, block);
    } else if (!is_name_kept_by_instance(sema, name->identifier->symbol,
                                         specifiers->qualifiers.storage)) {
        glspv_declare_symbol(sema, name, GLSPV_SYMBOL_BLOCK);
    }
    struct glspv_variable_decl *object = glspv_create_variable_decl(
        sema, instance ? instance->identifier->text : "", type, &specifiers->qualifiers);
    object->variable.qualifiers.align = GLSPV_UNSET;
    object->variable.qualifiers.precision = GLSPV_PRECISION_NONE;
    declare_instance(sema, name, fields, instance, object);
}
