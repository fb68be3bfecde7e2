// Precision qualifiers and their defaults (ESSL 3.20, 4.7).
#include "frontend/sema/types.h"

enum { NO_PRECISION, FLOATS, INTEGERS, COUNTERS, SAMPLERS, IMAGES };

// Types that share a default precision have the same class.
static uint32_t get_precision_class(const struct glspv_type *type)
{
    type = glspv_get_innermost_type(type);
    const struct glspv_image *image = &type->image;
    if (glspv_is_numeric(type) || type->kind == GLSPV_TYPE_LONG_VECTOR)
        return type->scalar == GLSPV_FLOAT                               ? FLOATS
               : type->scalar == GLSPV_INT || type->scalar == GLSPV_UINT ? INTEGERS
                                                                         : NO_PRECISION;
    if (type->kind != GLSPV_TYPE_IMAGE)
        return type->kind == GLSPV_TYPE_ATOMIC_COUNTER ? COUNTERS
               : type->kind == GLSPV_TYPE_SAMPLER      ? SAMPLERS
                                                       : NO_PRECISION;
    return IMAGES | type->scalar << 4 | image->dim << 10 | image->arrayed << 14 |
           image->shadow << 15 | image->multisampled << 16 | image->external << 17 |
           (image->kind == GLSPV_IMAGE_STORAGE) << 18 | image->pixel_local << 19;
}

// In desktop GLSL, precision qualifiers have an effect only with GL_KHR_vulkan_glsl.
bool glspv_is_precision_significant(const struct glspv_sema *sema)
{
    return glspv_is_es(sema) || glspv_uses_rule_set(sema, FOR_VULKAN);
}

void glspv_set_default_precision(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                 const struct glspv_type *type, enum glspv_precision precision)
{
    uint32_t class = get_precision_class(type);
    bool is_float_or_int =
        type == glspv_get_scalar_type(GLSPV_FLOAT) || type == glspv_get_scalar_type(GLSPV_INT);
    if (type == &glspv_error_type)
        return;
    if (!class || glspv_has_elements(type) || (glspv_is_numeric(type) && !is_float_or_int))
        glspv_report_error(
            sema, loc_token,
            "'%s' can't have a default precision; 'float', 'int' and opaque types can",
            glspv_format_diagnostic_type(sema, type));
    else if (class == COUNTERS && precision != GLSPV_PRECISION_HIGH)
        glspv_report_error(sema, loc_token, "an atomic counter can only be 'highp', not '%s'",
                           precision == GLSPV_PRECISION_LOW ? "lowp" : "mediump");
    for (uint32_t i = sema->source.precisions.count;
         i-- && sema->source.precisions.items[i].depth == sema->source.depth;) {
        if (sema->source.precisions.items[i].type == class) {
            sema->source.precisions.items[i].precision = precision;
            return;
        }
    }
    GLSPV_PUSH(sema->ctx, sema->source.precisions,
               ((struct glspv_default_precision){class, sema->source.depth, precision}));
}

// ESSL 3.20, 4.7.4.
static enum glspv_precision get_predeclared_precision(const struct glspv_sema *sema,
                                                      const struct glspv_type *type, uint32_t class)
{
    if (!glspv_is_es(sema) || class == COUNTERS || class == SAMPLERS)
        return GLSPV_PRECISION_HIGH;
    if (class == FLOATS || class == INTEGERS)
        return !glspv_is_stage_in(sema, FRAG) ? GLSPV_PRECISION_HIGH
               : class == INTEGERS            ? GLSPV_PRECISION_MEDIUM
                                              : GLSPV_PRECISION_NONE;
    const struct glspv_image *image = &type->image;
    bool basic = type->scalar == GLSPV_FLOAT && image->kind != GLSPV_IMAGE_STORAGE &&
                 !image->arrayed && !image->shadow && !image->multisampled &&
                 (image->dim == GLSPV_DIM_2D || image->dim == GLSPV_DIM_CUBE);
    return basic ? GLSPV_PRECISION_LOW : GLSPV_PRECISION_NONE;
}

enum glspv_precision glspv_resolve_precision(struct glspv_sema *sema,
                                             const struct glspv_token *loc_token,
                                             const struct glspv_type *type,
                                             enum glspv_precision specified)
{
    uint32_t class = get_precision_class(type);
    if (specified && !class && type != &glspv_error_type &&
        (glspv_is_precision_significant(sema) || glspv_is_strict(sema)))
        glspv_report_error(sema, loc_token, "'%s' can't have a precision qualifier",
                           glspv_format_diagnostic_type(sema, type));
    if (!class || !glspv_is_precision_significant(sema))
        return GLSPV_PRECISION_NONE;
    if (class == COUNTERS && specified && specified != GLSPV_PRECISION_HIGH)
        glspv_report_error(sema, loc_token, "an atomic counter can only be 'highp', not '%s'",
                           specified == GLSPV_PRECISION_LOW ? "lowp" : "mediump");
    for (uint32_t i = sema->source.precisions.count; !specified && i--;)
        if (sema->source.precisions.items[i].type == class)
            specified = sema->source.precisions.items[i].precision;
    if (specified ||
        (specified = get_predeclared_precision(sema, glspv_get_innermost_type(type), class)))
        return specified;

    // Set a default below, so that the error is reported once per scope.
    type = class == FLOATS ? glspv_get_scalar_type(GLSPV_FLOAT) : glspv_get_innermost_type(type);
    if (sema->ctx->options.relaxed_errors)
        glspv_report_warning(sema, loc_token,
                             "'%s' has no default precision in this scope; using 'mediump'",
                             glspv_format_diagnostic_type(sema, type));
    else
        glspv_report_error(
            sema, loc_token,
            "'%s' has no default precision here; add a qualifier, or 'precision mediump %s;'",
            glspv_format_diagnostic_type(sema, type), glspv_format_diagnostic_type(sema, type));
    glspv_set_default_precision(sema, loc_token, type, GLSPV_PRECISION_MEDIUM);
    return GLSPV_PRECISION_MEDIUM;
}
