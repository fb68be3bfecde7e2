// GL_EXT_vulkan_glsl_relaxed: loose uniforms and atomic counters become members of blocks.
//
//     uniform float gain;      ->   uniform gl_DefaultUniformBlock { float gain; };
//     uniform atomic_uint n;   ->   buffer gl_AtomicCounterBlock_0 { uint n; };
#include "frontend/sema/extensions/extensions.h"
#include "support/text.h"
#include "tree/interface.h"
#include "tree/properties.h"

void glspv_apply_block_backing(struct glspv_sema *sema, const char *block,
                               struct glspv_qualifiers *qualifiers)
{
    static const enum glspv_storage storages[] = {GLSPV_STORAGE_UNIFORM, GLSPV_STORAGE_BUFFER,
                                                  GLSPV_STORAGE_PUSH_CONSTANT};
    const struct glspv_options *options = &sema->ctx->options;
    if (qualifiers->storage != storages[0] && qualifiers->storage != storages[1] &&
        qualifiers->storage != storages[2])
        return;
    for (size_t i = 0; i < options->block_backing_count; i++)
        if (strcmp(options->block_backings[i].name, block) == 0)
            qualifiers->storage = storages[options->block_backings[i].backing];
    if (options->block_backing_count && qualifiers->storage == GLSPV_STORAGE_PUSH_CONSTANT)
        qualifiers->set = qualifiers->binding = GLSPV_UNSET;
}

static struct glspv_qualifiers get_implicit_block_qualifiers(struct glspv_sema *sema,
                                                             const struct glspv_qualifiers *member,
                                                             bool counters)
{
    const struct glspv_options *options = &sema->ctx->options;
    struct glspv_qualifiers qualifiers =
        glspv_make_qualifiers(counters ? GLSPV_STORAGE_BUFFER : GLSPV_STORAGE_UNIFORM);
    if (counters && !options->auto_bind_uniforms)
        qualifiers.binding = member->binding;
    if (counters && options->counter_block_name)
        qualifiers.set = (int32_t)options->counter_block_set;
    if (!counters && options->default_block_name) {
        qualifiers.set = (int32_t)options->default_block_set;
        qualifiers.binding = (int32_t)options->default_block_binding;
    }
    if (!counters)
        glspv_apply_block_backing(sema, GLSPV_DEFAULT_BLOCK, &qualifiers);
    if (!counters && options->default_block_name)
        glspv_apply_block_backing(sema, options->default_block_name, &qualifiers);
    return qualifiers;
}

static struct glspv_variable_decl *get_implicit_block(struct glspv_sema *sema,
                                                      const struct glspv_token *loc_token,
                                                      const struct glspv_qualifiers *member,
                                                      bool counters)
{
    enum glspv_storage storage = counters ? GLSPV_STORAGE_BUFFER : GLSPV_STORAGE_UNIFORM;
    const char *name = counters ? glspv_format_string(sema->ctx, GLSPV_COUNTER_BLOCK "%d",
                                                      member->binding < 0 ? 0 : member->binding)
                                : GLSPV_DEFAULT_BLOCK;
    void **slot =
        glspv_map_get_or_insert_name(sema->ctx, &sema->declarations.blocks[storage], name);
    if (*slot)
        return *slot;
    struct glspv_type *type = glspv_create_struct_decl_type(sema, name);
    type->block = true;
    type->packing = counters ? GLSPV_PACKING_STD430 : GLSPV_PACKING_STD140;
    type->hlsl_offsets = sema->ctx->options.hlsl_offsets;
    struct glspv_qualifiers qualifiers = get_implicit_block_qualifiers(sema, member, counters);
    if (qualifiers.storage != GLSPV_STORAGE_PUSH_CONSTANT)
        glspv_check_descriptor(sema, loc_token, &qualifiers, type);
    struct glspv_variable_decl *block = *slot =
        glspv_create_variable_decl(sema, "", type, &qualifiers);
    block->variable.loc = glspv_get_source_location(sema, loc_token);
    block->contains_counters = counters;
    glspv_register_global(sema, block);
    return block;
}

static const struct glspv_type *convert_counters_to_uint(struct glspv_sema *sema,
                                                         const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_ARRAY
               ? glspv_create_array_type(sema->ctx, convert_counters_to_uint(sema, type->element),
                                         type->count)
               : glspv_get_scalar_type(GLSPV_UINT);
}

// Returns the member's index. Another source of the stage may have added it.
static uint32_t add_member(struct glspv_sema *sema, const struct glspv_token *name,
                           struct glspv_type *block, struct glspv_member member)
{
    void **slot = glspv_map_get_or_insert(sema->ctx, &sema->declarations.members, (uintptr_t)block,
                                          glspv_hash_bytes(member.name, name->identifier->length));
    if (*slot) {
        uint32_t index = (uint32_t)(uintptr_t)*slot - 1;
        if (!glspv_is_same_type(block->members[index].type, member.type))
            glspv_report_error(sema, name, "redefinition of '%s' with another type", member.name);
        return index;
    }
    if (!(block->count & (block->count - 1))) // double the capacity
        block->members =
            memcpy(GLSPV_NEW(sema->ctx, struct glspv_member, 2 * block->count + 1),
                   block->count ? block->members : &member, block->count * sizeof member);
    block->members[block->count++] = member;
    *slot = (void *)(uintptr_t)block->count;
    return block->count - 1;
}

// A struct with samplers stays a variable until src/gl/relaxed_structs.c splits it.
static void reserve_member(struct glspv_sema *sema, const struct glspv_token *name,
                           const struct glspv_qualifiers *qualifiers, const struct glspv_type *type)
{
    glspv_check_descriptor(sema, name, qualifiers, type);
    if (!(glspv_get_content_flags(type) & GLSPV_CONTAINS_DATA))
        return;
    struct glspv_variable *block = &get_implicit_block(sema, name, qualifiers, false)->variable;
    add_member(sema, name, (struct glspv_type *)block->type,
               (struct glspv_member){name->identifier->text, glspv_get_scalar_type(GLSPV_FLOAT),
                                     glspv_make_qualifiers(block->qualifiers.storage),
                                     glspv_get_source_location(sema, name)});
}

bool glspv_move_uniform_to_block(struct glspv_sema *sema, const struct glspv_token *name,
                                 const struct glspv_qualifiers *qualifiers,
                                 const struct glspv_type *type, bool initialized)
{
    const struct glspv_type *inner = glspv_get_innermost_type(type);
    bool counters = inner->kind == GLSPV_TYPE_ATOMIC_COUNTER;
    if (!counters && (glspv_is_opaque(inner) || inner->kind == GLSPV_TYPE_INTRINSIC))
        return false;
    if (!counters && glspv_type_contains_opaque(inner)) {
        reserve_member(sema, name, qualifiers, type);
        return false;
    }
    if (initialized || qualifiers->location != GLSPV_UNSET)
        glspv_report_warning(sema, name, "the relaxed Vulkan rules ignore the %s of uniform '%s'",
                             initialized ? "initializer" : "location", name->identifier->text);
    struct glspv_variable_decl *block = get_implicit_block(sema, name, qualifiers, counters);
    struct glspv_member member = {name->identifier->text,
                                  counters ? convert_counters_to_uint(sema, type) : type,
                                  glspv_make_qualifiers(block->variable.qualifiers.storage),
                                  glspv_get_source_location(sema, name)};
    member.qualifiers.precision = qualifiers->precision;
    member.qualifiers.offset = qualifiers->offset;
    member.qualifiers.flags = counters ? GLSPV_COHERENT | GLSPV_VOLATILE : 0;
    uint32_t index = add_member(sema, name, (struct glspv_type *)block->variable.type, member);
    const struct glspv_symbol *previous = name->identifier->symbol;
    // redeclaration is allowed
    if (previous && previous->kind == GLSPV_SYMBOL_MEMBER && previous->object == block)
        return true;
    struct glspv_symbol *symbol = glspv_declare_symbol(sema, name, GLSPV_SYMBOL_MEMBER);
    symbol->object = block;
    symbol->member = index;
    return true;
}

void glspv_retype_as_atomic_counter(struct glspv_sema *sema, const struct glspv_token *function,
                                    struct glspv_node *argument)
{
    static const struct glspv_type counter = {.kind = GLSPV_TYPE_ATOMIC_COUNTER};
    const struct glspv_variable *root = glspv_get_root_variable(argument);
    if (root && glspv_get_variable_decl(root)->contains_counters &&
        argument->type->kind == GLSPV_TYPE_SCALAR &&
        glspv_starts_with(function->identifier->text, "atomicCounter") &&
        glspv_get_overload_set(sema, function->identifier)->builtins.count)
        argument->type = &counter;
}

void glspv_retype_counter_as_uint(struct glspv_node *argument)
{
    const struct glspv_variable *root = glspv_get_root_variable(argument);
    if (argument->type->kind == GLSPV_TYPE_ATOMIC_COUNTER && root &&
        glspv_get_variable_decl(root)->contains_counters)
        argument->type = glspv_get_scalar_type(GLSPV_UINT);
}
