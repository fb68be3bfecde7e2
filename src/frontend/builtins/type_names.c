// The families of type names, each a prefix for the scalar type, a stem and a shape:
//
//     f16 mat 2x3      u sampler 2DMSArray      i64 image Cube
#include "frontend/builtins/features.h"
#include "frontend/builtins/keywords.h"

#define TYPES(kind) EXT_shader_explicit_arithmetic_types_##kind

// clang-format off
static const struct prefix {
    char text[8], scalar_name[16];
    enum glspv_scalar scalar;
    struct glspv_availability availability; // of the sized aliases of the basic types
} prefixes[] = {
    {"", "float", .scalar = GLSPV_FLOAT},
    {"i", "int", .scalar = GLSPV_INT},
    {"u", "uint", .scalar = GLSPV_UINT},
    {"b", "bool", .scalar = GLSPV_BOOL},
    {"d", "double", .scalar = GLSPV_DOUBLE},
    {"f16", "float16_t", .scalar = GLSPV_FLOAT16},
    {"i8", "int8_t", .scalar = GLSPV_INT8},
    {"u8", "uint8_t", .scalar = GLSPV_UINT8},
    {"i16", "int16_t", .scalar = GLSPV_INT16},
    {"u16", "uint16_t", .scalar = GLSPV_UINT16},
    {"i64", "int64_t", .scalar = GLSPV_INT64},
    {"u64", "uint64_t", .scalar = GLSPV_UINT64},
    {"i32", "int32_t", GLSPV_INT, WITH(TYPES(int32), NV_gpu_shader5)},
    {"u32", "uint32_t", GLSPV_UINT, WITH(TYPES(int32), NV_gpu_shader5)},
    {"f32", "float32_t", GLSPV_FLOAT, WITH(TYPES(float32), NV_gpu_shader5)},
    {"f64", "float64_t", GLSPV_DOUBLE, WITH(TYPES(float64), NV_gpu_shader5)},
    {"bf16", "bfloat16_t", .scalar = GLSPV_BFLOAT16},
    {"fe5m2", "floate5m2_t", .scalar = GLSPV_E5M2},
    {"fe4m3", "floate4m3_t", .scalar = GLSPV_E4M3},
    {"fe2m1", "floate2m1_t", .scalar = GLSPV_E2M1},
    {"fe3m2", "floate3m2_t", .scalar = GLSPV_E3M2},
    {"fe2m3", "floate2m3_t", .scalar = GLSPV_E2M3},
    {"fue8m0", "floatue8m0_t", .scalar = GLSPV_UE8M0},
    {"fmxint8", "floatmxint8_t", .scalar = GLSPV_MXINT8},
};

#define SHAPE(...) .image = {.dim = GLSPV_DIM_##__VA_ARGS__}
#define ARRAYED .arrayed = true
#define SHADOW .shadow = true
#define MULTISAMPLED .multisampled = true

// The availability is that of the shape's sampler.
static const struct shape {
    const char *text;
    struct glspv_image image;
    struct glspv_availability availability;
    uint16_t reserved_es;
} shapes[] = {
    {"2D", SHAPE(2D), ALWAYS},
    {"Cube", SHAPE(CUBE), ALWAYS},
    {"3D", SHAPE(3D), SINCE(110, 300), WITH(OES_texture_3D), .reserved_es = 100},
    {"1D", SHAPE(1D), SINCE(110, 0), .reserved_es = 100},
    {"2DShadow", SHAPE(2D, SHADOW), SINCE(110, 300), WITH(EXT_shadow_samplers), .reserved_es = 100},
    {"1DShadow", SHAPE(1D, SHADOW), SINCE(110, 0), .reserved_es = 100},
    {"CubeShadow", SHAPE(CUBE, SHADOW), SINCE(130, 300), WITH(EXT_gpu_shader4)},
    {"2DArray", SHAPE(2D, ARRAYED), SINCE(130, 300), WITH(EXT_texture_array, EXT_gpu_shader4)},
    {"1DArray", SHAPE(1D, ARRAYED), SINCE(130, 0), WITH(EXT_texture_array, EXT_gpu_shader4), .reserved_es = 300},
    {"2DArrayShadow", SHAPE(2D, ARRAYED, SHADOW), SINCE(130, 300), WITH(EXT_texture_array, EXT_gpu_shader4)},
    {"1DArrayShadow", SHAPE(1D, ARRAYED, SHADOW), SINCE(130, 0), WITH(EXT_texture_array, EXT_gpu_shader4), .reserved_es = 300},
    {"2DRect", SHAPE(RECT), SINCE(110, 0), .reserved_es = 100},
    {"2DRectShadow", SHAPE(RECT, SHADOW), SINCE(110, 0), .reserved_es = 100},
    {"Buffer", SHAPE(BUFFER), SINCE(140, 320), WITH(OES_texture_buffer, EXT_gpu_shader4, ARB_texture_buffer_object), .reserved_es = 300},
    {"2DMS", SHAPE(2D, MULTISAMPLED), SINCE(150, 310), LENIENT_SINCE(140), WITH(ARB_texture_multisample), .reserved_es = 300},
    {"2DMSArray", SHAPE(2D, MULTISAMPLED, ARRAYED), SINCE(150, 320), LENIENT_SINCE(140), WITH(ARB_texture_multisample, OES_texture_storage_multisample_2d_array), .reserved_es = 300},
    {"CubeArray", SHAPE(CUBE, ARRAYED), SINCE(400, 320), WITH(ARB_texture_cube_map_array, OES_texture_cube_map_array, NV_gpu_shader5)},
    {"CubeArrayShadow", SHAPE(CUBE, ARRAYED, SHADOW), SINCE(400, 320), WITH(ARB_texture_cube_map_array, OES_texture_cube_map_array, NV_gpu_shader5)},
    {"ExternalOES", SHAPE(2D, .external = true), WITH(OES_EGL_image_external, OES_EGL_image_external_essl3)},
};

static const struct glspv_feature_info
    any = {ALWAYS},
    nonsquare = {SINCE(120, 300)},
    integer_texels = {SINCE(130, 300), WITH(EXT_gpu_shader4)},
    half_texels = {WITH(AMD_gpu_shader_half_float_fetch)},
    wide_texels = {WITH(EXT_shader_image_int64)},
    vulkan = {ALWAYS, ONLY(FOR_VULKAN)},
    attachments = {WITH(EXT_shader_tile_image), IN(FRAG)},
    subpass_inputs = {ALWAYS, ONLY(FOR_VULKAN), IN(FRAG)},
    yuv = {WITH(EXT_YUV_target)},
    pixel_local = {WITH(ANGLE_shader_pixel_local_storage), IN(FRAG)},
    images = {SINCE(420, 310), WITH(ARB_shader_image_load_store)},
    desktop_images = {SINCE(420, 0), WITH(ARB_shader_image_load_store)};
// clang-format on

// Returns the text after `prefix`, or NULL if `text` doesn't start with it.
static const char *skip_prefix(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (*text != *prefix)
            return nullptr;
    return text;
}

static bool is_size_digit(char digit)
{
    return digit >= '2' && digit <= '4';
}

static bool define_numeric_keyword(struct glspv_keyword *keyword, const struct prefix *prefix,
                                   const struct glspv_type *type)
{
    const struct glspv_feature_info *stored = &glspv_scalar_storage[type->scalar];
    bool storable = stored->name && type->kind != GLSPV_TYPE_MATRIX;
    keyword->type = type;
    keyword->availability =
        (storable ? stored : &glspv_scalar_arithmetic[type->scalar])->availability;
    if (prefix->availability.extensions[0]) {
        keyword->availability = prefix->availability;
    } else if (type->scalar == GLSPV_DOUBLE && type->kind != GLSPV_TYPE_MATRIX) {
        keyword->reserved = 110;
        keyword->reserved_es = 100;
    }
    return true;
}

static bool parse_matrix_name(struct glspv_keyword *keyword, const struct prefix *prefix,
                              const char *size)
{
    bool has_rows_and_columns =
        is_size_digit(size[0]) && size[1] == 'x' && is_size_digit(size[2]) && !size[3];
    if (!glspv_is_float(prefix->scalar) || glspv_is_small_float(prefix->scalar) ||
        !(has_rows_and_columns || (is_size_digit(size[0]) && !size[1])))
        return false;
    keyword->extra_requirement = has_rows_and_columns ? &nonsquare.availability : nullptr;
    return define_numeric_keyword(keyword, prefix,
                                  glspv_get_matrix_type(prefix->scalar, size[0] - '0',
                                                        size[has_rows_and_columns ? 2 : 0] - '0'));
}

static const struct glspv_feature_info *get_texel_feature(const struct prefix *prefix,
                                                          enum glspv_image_kind kind)
{
    bool wide = prefix->scalar == GLSPV_INT64 || prefix->scalar == GLSPV_UINT64;
    if (prefix->availability.extensions[0])
        return nullptr;
    if (prefix->scalar == GLSPV_INT || prefix->scalar == GLSPV_UINT)
        return &integer_texels;
    return prefix->scalar == GLSPV_FLOAT         ? &any
           : prefix->scalar == GLSPV_FLOAT16     ? &half_texels
           : wide && kind == GLSPV_IMAGE_STORAGE ? &wide_texels
                                                 : nullptr;
}

static bool define_image_keyword(struct glspv_context *ctx, struct glspv_keyword *keyword,
                                 const struct prefix *prefix, struct glspv_image image,
                                 const struct glspv_availability *availability)
{
    const struct glspv_feature_info *texel = get_texel_feature(prefix, image.kind);
    if (!texel)
        return false;
    struct glspv_type *type = GLSPV_NEW(ctx, struct glspv_type, 1);
    *type = (struct glspv_type){.kind = GLSPV_TYPE_IMAGE, .scalar = prefix->scalar, .image = image};
    keyword->type = type;
    keyword->availability = *availability;
    keyword->extra_requirement = &texel->availability;
    return true;
}

static bool parse_image_shape(struct glspv_context *ctx, struct glspv_keyword *keyword,
                              const struct prefix *prefix, enum glspv_image_kind kind,
                              const char *text)
{
    const struct shape *shape = shapes;
    while (strcmp(shape->text, text) != 0)
        if (++shape == shapes + GLSPV_COUNT(shapes))
            return false;
    struct glspv_image image = shape->image;
    image.kind = kind;
    if ((image.shadow || image.external) &&
        (kind != GLSPV_IMAGE_COMBINED || !glspv_is_float(prefix->scalar)))
        return false;
    if (kind == GLSPV_IMAGE_TEXTURE)
        return define_image_keyword(ctx, keyword, prefix, image, &vulkan.availability);
    struct glspv_availability availability = shape->availability;
    if (kind == GLSPV_IMAGE_STORAGE) {
        // ES has an image type for each shape that has a sampler type, except the multisampled
        // shapes.
        availability =
            (availability.es && !image.multisampled ? images : desktop_images).availability;
        if (availability.es && shape->availability.es > availability.es) {
            availability.es = shape->availability.es;
            availability.extensions[1] =
                image.dim == GLSPV_DIM_BUFFER ? OES_texture_buffer : OES_texture_cube_map_array;
        }
    }
    if (!prefix->text[0] || !prefix->text[1]) {
        keyword->reserved = kind == GLSPV_IMAGE_STORAGE && image.dim != GLSPV_DIM_RECT ? 130 : 0;
        // ESSL 1.00, 3.7 reserves no integer samplers.
        bool is_reserved_later =
            kind == GLSPV_IMAGE_STORAGE || (prefix->text[0] && shape->reserved_es);
        keyword->reserved_es = is_reserved_later ? 300 : shape->reserved_es;
    }
    return define_image_keyword(ctx, keyword, prefix, image, &availability);
}

static bool parse_type_stem(struct glspv_context *ctx, struct glspv_keyword *keyword,
                            const struct prefix *prefix, const char *stem)
{
    const char *rest;
    if ((rest = skip_prefix(stem, "vec")))
        return is_size_digit(rest[0]) && !rest[1] &&
               define_numeric_keyword(keyword, prefix,
                                      glspv_get_vector_type(prefix->scalar, rest[0] - '0'));
    if ((rest = skip_prefix(stem, "mat")))
        return parse_matrix_name(keyword, prefix, rest);
    if ((rest = skip_prefix(stem, "sampler")))
        return parse_image_shape(ctx, keyword, prefix, GLSPV_IMAGE_COMBINED, rest);
    if ((rest = skip_prefix(stem, "texture")))
        return parse_image_shape(ctx, keyword, prefix, GLSPV_IMAGE_TEXTURE, rest);
    if ((rest = skip_prefix(stem, "image")))
        return parse_image_shape(ctx, keyword, prefix, GLSPV_IMAGE_STORAGE, rest);
    if ((rest = skip_prefix(stem, "subpassInput")) && (!*rest || strcmp(rest, "MS") == 0))
        return define_image_keyword(
            ctx, keyword, prefix,
            (struct glspv_image){GLSPV_IMAGE_SUBPASS, GLSPV_DIM_SUBPASS, .multisampled = *rest},
            &subpass_inputs.availability);
    if ((rest = skip_prefix(stem, "pixelLocalANGLE")))
        return !*rest && glspv_get_scalar_bit_width(prefix->scalar) == 32 &&
               define_image_keyword(
                   ctx, keyword, prefix,
                   (struct glspv_image){GLSPV_IMAGE_STORAGE, GLSPV_DIM_2D, .pixel_local = true},
                   &pixel_local.availability);
    return (rest = skip_prefix(stem, "attachmentEXT")) && !*rest &&
           define_image_keyword(
               ctx, keyword, prefix,
               (struct glspv_image){.kind = GLSPV_IMAGE_ATTACHMENT, .dim = GLSPV_DIM_TILE},
               &attachments.availability);
}

// Returns a bit for each of `prefixes` whose scalar type's name starts with `letter`.
static uint32_t find_prefixes(char letter)
{
    static_assert(GLSPV_COUNT(prefixes) <= 32);
    uint32_t matches = 0;
#pragma GCC unroll 32 // the table is constant, so this folds to a comparison for each letter
    for (size_t i = 0; i < GLSPV_COUNT(prefixes); i++)
        matches |= prefixes[i].scalar_name[0] == letter ? 1U << i : 0;
    return matches;
}

bool glspv_parse_type_name(struct glspv_context *ctx, const char *text,
                           struct glspv_keyword *keyword)
{
    *keyword = (struct glspv_keyword){.text = text, .kind = GLSPV_KEYWORD_TYPE};
    if (parse_type_stem(ctx, keyword, prefixes, text))
        return true;
    if (*text == '_' && strcmp(text, "__samplerExternal2DY2YEXT") == 0)
        return define_image_keyword(
            ctx, keyword, prefixes,
            (struct glspv_image){.dim = GLSPV_DIM_2D, .external = true, .yuv = true},
            &yuv.availability);
    for (uint32_t matches = find_prefixes(*text); matches; matches &= matches - 1) {
        const struct prefix *prefix = &prefixes[glspv_find_lowest_set_bit(matches)];
        const char *rest = skip_prefix(text, prefix->scalar_name);
        if (rest && !*rest)
            return define_numeric_keyword(keyword, prefix, glspv_get_scalar_type(prefix->scalar));
        if ((rest = skip_prefix(text, prefix->text)) && parse_type_stem(ctx, keyword, prefix, rest))
            return true;
    }
    return false;
}
