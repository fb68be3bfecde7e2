// Texture functions whose names encode the sampler type, as before GLSL 1.30 (GLSL 4.60, 8.9.5):
//
//     shadow 2DRect Proj Grad Offset ARB
#include "frontend/builtins/features.h"
#include "frontend/builtins/table_macros.h"

struct legacy_name {
    enum glspv_op op;
    struct glspv_image image;
    uint32_t flags;
    const char *suffix;
};

static bool consume_prefix(const char **text, const char *prefix)
{
    bool found = **text == *prefix && strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

static bool parse_legacy_name(const char *text, struct legacy_name *name)
{
    static const struct {
        const char *text;
        enum glspv_dim dim;
    } dims[] = {{"1D", GLSPV_DIM_1D}, {"2DRect", GLSPV_DIM_RECT}, {"2D", GLSPV_DIM_2D},
                {"3D", GLSPV_DIM_3D}, {"Cube", GLSPV_DIM_CUBE},   {"Buffer", GLSPV_DIM_BUFFER}};
    name->image.shadow = consume_prefix(&text, "shadow");
    name->op = name->image.shadow                     ? GLSPV_OP_TEXTURE
               : consume_prefix(&text, "textureSize") ? GLSPV_OP_TEXTURE_SIZE
               : consume_prefix(&text, "texelFetch")  ? GLSPV_OP_TEXEL_FETCH
               : consume_prefix(&text, "texture")     ? GLSPV_OP_TEXTURE
                                                      : GLSPV_OP_NONE;
    size_t i = 0;
    while (name->op && i < GLSPV_COUNT(dims) && !consume_prefix(&text, dims[i].text))
        i++;
    if (!name->op || i == GLSPV_COUNT(dims))
        return false;
    name->image.dim = dims[i].dim;
    name->image.arrayed = consume_prefix(&text, "Array");
    if (name->op == GLSPV_OP_TEXTURE) {
        name->flags |= consume_prefix(&text, "Proj") ? GLSPV_TEXTURE_PROJ : 0;
        name->flags |= consume_prefix(&text, "Lod")    ? GLSPV_TEXTURE_LOD
                       : consume_prefix(&text, "Grad") ? GLSPV_TEXTURE_GRAD
                                                       : 0;
    }
    name->flags |= name->op != GLSPV_OP_TEXTURE_SIZE && consume_prefix(&text, "Offset")
                       ? GLSPV_TEXTURE_OFFSET
                       : 0;
    name->suffix = text;
    return true;
}

// Returns the availability of `name`, or NULL if no version or extension has it.
static const struct glspv_feature_info *get_name_availability(const struct legacy_name *name)
{
    // clang-format off
    static const struct glspv_feature_info
        desktop_and_es = {ALWAYS, UNTIL(420, 300), ONLY(FOR_OPENGL)},
        desktop = {SINCE(110, 0), UNTIL(420, 0), ONLY(FOR_OPENGL)},
        volumes = {SINCE(110, 0), UNTIL(420, 0), WITH(OES_texture_3D), ONLY(FOR_OPENGL)},
        arrays = {WITH(EXT_texture_array, EXT_gpu_shader4)},
        shader4 = {WITH(EXT_gpu_shader4)},
        gradients = {WITH(ARB_shader_texture_lod), ONLY(FOR_OPENGL)},
        es_levels = {WITH(EXT_shader_texture_lod), ONLY(FOR_OPENGL)},
        es_shadows = {WITH(EXT_shadow_samplers), ONLY(FOR_OPENGL)};
    // clang-format on
    const struct glspv_image *image = &name->image;
    bool samples = name->op == GLSPV_OP_TEXTURE && !(name->flags & GLSPV_TEXTURE_OFFSET) &&
                   !(image->shadow && image->dim == GLSPV_DIM_CUBE);
    bool in_es = !image->arrayed && (image->dim == GLSPV_DIM_2D || image->dim == GLSPV_DIM_CUBE);
    bool explicit = name->flags & (GLSPV_TEXTURE_LOD | GLSPV_TEXTURE_GRAD);
    if (strcmp(name->suffix, "ARB") == 0)
        return samples && !image->arrayed && name->flags & GLSPV_TEXTURE_GRAD ? &gradients
                                                                              : nullptr;
    if (strcmp(name->suffix, "EXT") == 0)
        return !samples || !in_es || explicit == image->shadow ? nullptr
               : image->shadow                                 ? &es_shadows
                                                               : &es_levels;
    if (*name->suffix)
        return nullptr;
    if (!samples || name->flags & GLSPV_TEXTURE_GRAD)
        return &shader4;
    return image->arrayed               ? &arrays
           : image->dim == GLSPV_DIM_3D ? &volumes
           : in_es && !image->shadow    ? &desktop_and_es
                                        : &desktop;
}

const struct glspv_function_info *glspv_find_legacy_texture_function(struct glspv_context *ctx,
                                                                     const char *text)
{
    struct legacy_name name = {};
    const struct glspv_feature_info *feature =
        parse_legacy_name(text, &name) ? get_name_availability(&name) : nullptr;
    if (!feature)
        return nullptr;
    struct glspv_function_info *info = GLSPV_NEW(ctx, struct glspv_function_info, 1);
    info->name = text;
    info->op = name.op;
    info->flags = name.flags;
    info->traits = GLSPV_BY_SAMPLER;
    info->availability = feature->availability;
    info->sampler = glspv_copy_bytes(ctx, &name.image, sizeof name.image);
    info->types[0] = name.image.shadow && strcmp(name.suffix, "EXT") != 0 ? VEC4 : 0;
    return info;
}
