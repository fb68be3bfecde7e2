// GL_ARB_bindless_texture, under which samplers and images are values. src/gl/bindless.c lowers
// them.
#include "frontend/sema/extensions/bindless.h"
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/expressions/expressions.h"
#include "tree/properties.h"

enum {
    SAMPLER_LAYOUTS = GLSPV_SPECIFIER_BINDLESS_SAMPLER | GLSPV_SPECIFIER_BOUND_SAMPLER,
    IMAGE_LAYOUTS = GLSPV_SPECIFIER_BINDLESS_IMAGE | GLSPV_SPECIFIER_BOUND_IMAGE,
    BINDLESS_LAYOUTS = GLSPV_SPECIFIER_BINDLESS_SAMPLER | GLSPV_SPECIFIER_BINDLESS_IMAGE,
};

bool glspv_is_bindless_enabled(const struct glspv_sema *sema)
{
    return glspv_is_extension_enabled(sema, ARB_bindless_texture) && !glspv_is_es(sema) &&
           sema->ctx->options.dialect == GLSPV_DIALECT_GL;
}

bool glspv_accept_handles(struct glspv_sema *sema, const struct glspv_type *type)
{
    if (!glspv_is_bindless_enabled(sema))
        return false;
    uint32_t flags = glspv_get_content_flags(type);
    bool is_accepted = flags & GLSPV_CONTAINS_HANDLE && !(flags & GLSPV_CONTAINS_NON_HANDLE_OPAQUE);
    sema->unit->uses_handles |= is_accepted;
    return is_accepted;
}

bool glspv_is_bindless_image(const struct glspv_sema *sema, const struct glspv_type *type)
{
    type = glspv_get_innermost_type(type);
    return glspv_is_bindless_enabled(sema) && glspv_is_handle_type(type) &&
           type->image.kind == GLSPV_IMAGE_STORAGE;
}

static void check_layout_conflict(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                  uint32_t layouts)
{
    const char *kind = (layouts & SAMPLER_LAYOUTS) == SAMPLER_LAYOUTS ? "sampler"
                       : (layouts & IMAGE_LAYOUTS) == IMAGE_LAYOUTS   ? "image"
                                                                      : nullptr;
    if (kind)
        glspv_report_error(sema, loc_token, "'bindless_%s' conflicts with 'bound_%s'", kind, kind);
}

void glspv_set_bindless_defaults(struct glspv_sema *sema, const struct glspv_specifiers *specifiers)
{
    uint32_t layouts = specifiers->layout_flags & (SAMPLER_LAYOUTS | IMAGE_LAYOUTS);
    sema->source.bindless_layouts |= layouts;
    sema->stage.bindless_layouts |= layouts;
    if (layouts)
        check_layout_conflict(sema, specifiers->loc_token, sema->stage.bindless_layouts);
}

void glspv_apply_bindless_layouts(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                                  const struct glspv_token *name, const struct glspv_type *type)
{
    uint32_t declared = specifiers->layout_flags & (SAMPLER_LAYOUTS | IMAGE_LAYOUTS);
    if (specifiers->qualifiers.storage != GLSPV_STORAGE_UNIFORM ||
        !(declared | sema->source.bindless_layouts))
        return;
    uint32_t contents = glspv_get_content_flags(type);
    uint32_t applicable = (contents & GLSPV_CONTAINS_SAMPLER_HANDLE ? SAMPLER_LAYOUTS : 0) |
                          (contents & GLSPV_CONTAINS_IMAGE_HANDLE ? IMAGE_LAYOUTS : 0);
    if (declared && !applicable)
        glspv_report_error(sema, name,
                           "'%s' is not a sampler or an image and can't be bindless or bound",
                           name->identifier->text);
    check_layout_conflict(sema, name, declared);
    uint32_t layouts = declared & applicable ? declared : sema->source.bindless_layouts;
    if (!(layouts & applicable & BINDLESS_LAYOUTS))
        return;
    if (glspv_accept_handles(sema, type))
        specifiers->qualifiers.usage_flags |= GLSPV_USAGE_BINDLESS;
    else
        glspv_report_error(sema, name,
                           "'%s' can't be bindless: GL_ARB_bindless_texture is disabled, or '%s' "
                           "contains another opaque type",
                           name->identifier->text, glspv_format_diagnostic_type(sema, type));
}

void glspv_apply_image_qualifiers(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                                  const struct glspv_type **type)
{
    glspv_apply_layouts(sema, specifiers, GLSPV_ON_VARIABLE, GLSPV_BUILTIN_NONE);
    *type = glspv_apply_format(sema, specifiers, *type);
}

struct glspv_node *glspv_build_handle_conversion(struct glspv_sema *sema,
                                                 const struct glspv_token *loc_token,
                                                 const struct glspv_type *type,
                                                 struct glspv_node *value)
{
    const struct glspv_type *words = glspv_get_vector_type(GLSPV_UINT, 2);
    const struct glspv_type *handle = type == words ? value->type : type;
    bool is_convertible =
        type == words || value->type == words || glspv_are_types_identical(type, value->type);
    if (!glspv_is_handle_type(handle) || !is_convertible || !glspv_accept_handles(sema, handle))
        return nullptr;
    return glspv_build_node(sema, loc_token, GLSPV_NODE_CONSTRUCT, type, &value, 1);
}
