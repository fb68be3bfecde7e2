// Uniforms outside blocks, and the bindings of all resources (GLSL 4.60, 4.4.5 to 4.4.7).
#include "frontend/gl_api_support.h"
#include "frontend/sema/declarations/declarations.h"
#include "tree/interface.h"

static void report_gl_only_error(struct glspv_sema *sema, const struct glspv_token *name,
                                 const char *error_reason)
{
    sema->diagnostics.looks_like_gl = true;
    glspv_report_error(sema, name, "'%s' %s", name->identifier->text, error_reason);
}

// GLSL 4.60, 4.4.5 and 4.4.6.
static void check_binding_points(struct glspv_sema *sema, const struct glspv_token *name,
                                 const struct glspv_qualifiers *qualifiers,
                                 const struct glspv_type *type)
{
    const struct glspv_type *inner = glspv_get_innermost_type(type);
    bool is_image = inner->kind == GLSPV_TYPE_IMAGE && inner->image.kind == GLSPV_IMAGE_STORAGE;
    const char *limit = is_image ? "MaxImageUnits"
                        : qualifiers->storage == GLSPV_STORAGE_BUFFER
                            ? "MaxShaderStorageBufferBindings"
                            : "MaxUniformBufferBindings";
    if ((is_image || inner->block) && !glspv_is_pixel_local(inner) &&
        (int64_t)qualifiers->binding + glspv_get_array_element_count(type) >
            glspv_get_resource_limit(sema, limit))
        glspv_report_error(sema, name, "the bindings of '%s' must be below the limit %s (%d)",
                           name->identifier->text, limit, glspv_get_resource_limit(sema, limit));
}

void glspv_check_descriptor(struct glspv_sema *sema, const struct glspv_token *name,
                            const struct glspv_qualifiers *qualifiers,
                            const struct glspv_type *type)
{
    // glslc assigns binding 0 to a tensor without a binding.
    bool is_exempt =
        glspv_get_innermost_type(type)->kind == GLSPV_TYPE_TENSOR && !glspv_is_strict(sema);
    bool in_heap = glspv_is_in_heap(qualifiers);
    bool unbound = qualifiers->binding == GLSPV_UNSET && glspv_uses_rule_set(sema, FOR_SPIRV) &&
                   !is_exempt && !in_heap && !sema->ctx->options.auto_bind_uniforms &&
                   !qualifiers->decorations;
    if (unbound && glspv_is_extension_enabled(sema, EXT_descriptor_heap) &&
        !glspv_is_strict(sema)) // as in glslc
        glspv_report_warning(sema, name,
                             "'%s' has neither a binding nor 'descriptor_heap'; using binding 0",
                             name->identifier->text);
    else if (unbound)
        report_gl_only_error(sema, name, "needs layout(binding = N), or -fauto-bind-uniforms");
    if (qualifiers->binding != GLSPV_UNSET && glspv_is_strict(sema) &&
        glspv_uses_rule_set(sema, FOR_OPENGL))
        check_binding_points(sema, name, qualifiers, type);
    if (glspv_is_unsized_array(type))
        glspv_get_unsized_array(type)->kind =
            in_heap ? GLSPV_UNSIZED_RUNTIME : GLSPV_UNSIZED_DESCRIPTORS;
}

void glspv_assign_counter_offset(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                 struct glspv_qualifiers *qualifiers, uint32_t count)
{
    enum { COUNTER_SIZE = 4 };
    if (qualifiers->binding >= glspv_get_resource_limit(sema, "MaxAtomicCounterBindings") &&
        !glspv_uses_rule_set(sema, FOR_RELAXED_VULKAN))
        glspv_report_error(
            sema, loc_token,
            "an atomic counter's binding must be below gl_MaxAtomicCounterBindings (%d), not %d",
            glspv_get_resource_limit(sema, "MaxAtomicCounterBindings"), qualifiers->binding);
    void **slot = glspv_map_get_or_insert(sema->ctx, &sema->source.counter_offsets,
                                          (uint64_t)qualifiers->binding, 0);
    uint64_t offset =
        qualifiers->offset == GLSPV_UNSET ? (uintptr_t)*slot : (uint64_t)qualifiers->offset;
    uint64_t end = offset + (uint64_t)count * COUNTER_SIZE;
    if (offset % COUNTER_SIZE || end > INT32_MAX) {
        glspv_report_error(sema, loc_token,
                           "atomic counter offset %llu must be a multiple of 4, and the counter "
                           "must end below 2 GB",
                           (unsigned long long)offset);
        return;
    }
    qualifiers->offset = (int32_t)offset;
    *slot = (void *)(uintptr_t)end;
}

static void check_counter(struct glspv_sema *sema, const struct glspv_token *name,
                          struct glspv_qualifiers *qualifiers, const struct glspv_type *type)
{
    if (glspv_uses_rule_set(sema, FOR_VULKAN & ~FOR_RELAXED_VULKAN))
        report_gl_only_error(sema, name, "is an atomic counter, which Vulkan does not support");
    else if (qualifiers->binding == GLSPV_UNSET && !glspv_uses_rule_set(sema, FOR_RELAXED_VULKAN))
        glspv_report_error(sema, name, "atomic counter '%s' requires layout(binding = N)",
                           name->identifier->text);
    else if (qualifiers->location != GLSPV_UNSET && glspv_is_strict(sema))
        glspv_report_error(sema, name, "atomic counter '%s' can't have a location",
                           name->identifier->text);
    else if (glspv_is_unsized_array(type))
        glspv_report_error(sema, name, "atomic counter array '%s' requires an explicit size",
                           name->identifier->text);
    else
        glspv_assign_counter_offset(sema, name, qualifiers, glspv_count_scalars(type));
}

// ESSL 3.20, 4.4.7 and 4.10.
static void check_storage_image(struct glspv_sema *sema, const struct glspv_token *name,
                                const struct glspv_qualifiers *qualifiers, const char *format)
{
    bool restricted = qualifiers->flags & (GLSPV_READONLY | GLSPV_WRITEONLY);
    const char *bits = format ? strstr(format, "16") : nullptr;
    if (bits && (!bits[2] || bits[2] == '_') && glspv_is_es(sema) &&
        !glspv_is_gl_extension_supported(&sema->ctx->gl, "GL_EXT_texture_norm16"))
        glspv_report_error(sema, name,
                           "the format '%s' requires GL_EXT_texture_norm16, which is not supported",
                           format);
    if (!format && glspv_is_es(sema))
        glspv_report_strict_error(sema, name, "image '%s' requires a format qualifier in GLSL ES",
                                  name->identifier->text);
    if (!format && !(qualifiers->flags & GLSPV_WRITEONLY))
        glspv_require_feature(sema, name, GLSPV_FORMATLESS_IMAGES);
    else if (format && glspv_is_es(sema) && !restricted && strncmp(format, "r32", 3) != 0 &&
             strncmp(format, "r64", 3) != 0)
        glspv_report_error(
            sema, name, "an image of the format '%s' must be 'readonly' or 'writeonly' in GLSL ES",
            format);
}

static void check_image(struct glspv_sema *sema, const struct glspv_token *name,
                        const struct glspv_qualifiers *qualifiers, const struct glspv_type *type)
{
    const struct glspv_image *image = &glspv_get_innermost_type(type)->image;
    if (image->kind == GLSPV_IMAGE_STORAGE && !image->pixel_local)
        check_storage_image(sema, name, qualifiers, image->format);
    if (image->kind == GLSPV_IMAGE_SUBPASS &&
        sema->source.explicit_behaviors[EXT_shader_tile_image])
        glspv_report_error(sema, name,
                           "subpass input '%s' is not allowed with GL_EXT_shader_tile_image",
                           name->identifier->text);
    if (image->kind == GLSPV_IMAGE_SUBPASS && qualifiers->attachment == GLSPV_UNSET &&
        (type->kind == GLSPV_TYPE_ARRAY ||
         !glspv_is_extension_enabled(sema, EXT_optional_input_attachment_index)))
        glspv_report_error(sema, name,
                           "subpass input '%s' requires layout(input_attachment_index = N)",
                           name->identifier->text);
    if (glspv_uses_rule_set(sema, FOR_VULKAN) || qualifiers->binding == GLSPV_UNSET)
        return;
    int unit_count = glspv_get_resource_limit(sema, "MaxCombinedTextureImageUnits");
    if ((int64_t)qualifiers->binding + glspv_count_scalars(type) > unit_count)
        glspv_report_error(
            sema, name, "the bindings of '%s' must be below gl_MaxCombinedTextureImageUnits (%d)",
            name->identifier->text, unit_count);
}

static void check_loose_uniform(struct glspv_sema *sema, const struct glspv_token *name,
                                const struct glspv_qualifiers *qualifiers,
                                const struct glspv_type *type)
{
    if (qualifiers->binding != GLSPV_UNSET)
        glspv_report_error(sema, name,
                           "'%s' is not a block or an opaque uniform and can't have a binding",
                           name->identifier->text);
    else if (glspv_uses_rule_set(sema, FOR_VULKAN & ~FOR_RELAXED_VULKAN))
        report_gl_only_error(
            sema, name, "is a uniform outside a block, which Vulkan allows only for opaque types");
    else if (glspv_uses_rule_set(sema, FOR_OPENGL_SPIRV) && qualifiers->location == GLSPV_UNSET &&
             !sema->ctx->options.auto_map_locations &&
             glspv_get_type_contents(type) & GLSPV_HAS_SCALARS)
        report_gl_only_error(sema, name, "needs layout(location = N), or -fauto-map-locations");
}

void glspv_check_uniform(struct glspv_sema *sema, const struct glspv_token *name,
                         struct glspv_qualifiers *qualifiers, const struct glspv_type *type)
{
    const struct glspv_type *inner = glspv_get_innermost_type(type);
    bool is_subpass = inner->kind == GLSPV_TYPE_IMAGE && inner->image.kind == GLSPV_IMAGE_SUBPASS;
    if (qualifiers->attachment != GLSPV_UNSET && !is_subpass)
        glspv_report_error(sema, name,
                           "'%s' is not a subpass input and can't have an input_attachment_index",
                           name->identifier->text);
    if (qualifiers->offset != GLSPV_UNSET && inner->kind != GLSPV_TYPE_ATOMIC_COUNTER)
        glspv_report_error(
            sema, name, "'%s' is not an atomic counter or a block member and can't have an offset",
            name->identifier->text);
    if (inner->kind == GLSPV_TYPE_ATOMIC_COUNTER)
        check_counter(sema, name, qualifiers, type);
    else if (glspv_is_opaque(inner) || inner->kind == GLSPV_TYPE_INTRINSIC)
        glspv_check_descriptor(sema, name, qualifiers, type);
    else
        check_loose_uniform(sema, name, qualifiers, type);
    if (inner->kind == GLSPV_TYPE_IMAGE)
        check_image(sema, name, qualifiers, type);
}
