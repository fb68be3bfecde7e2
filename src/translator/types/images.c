// The types of textures, images and subpass inputs.
#include "translator/types/types.h"

// clang-format off
#define BASIC(name, format) {name, SpvImageFormat##format, 0}
#define EXTENDED(name, format) {name, SpvImageFormat##format, SpvCapabilityStorageImageExtendedFormats}
// clang-format on

static const struct {
    char name[16];
    uint16_t format, capability;
} formats[] = {
    BASIC("rgba32f", Rgba32f),
    BASIC("rgba16f", Rgba16f),
    BASIC("r32f", R32f),
    BASIC("rgba8", Rgba8),
    BASIC("rgba8_snorm", Rgba8Snorm),
    BASIC("rgba32i", Rgba32i),
    BASIC("rgba16i", Rgba16i),
    BASIC("rgba8i", Rgba8i),
    BASIC("r32i", R32i),
    BASIC("rgba32ui", Rgba32ui),
    BASIC("rgba16ui", Rgba16ui),
    BASIC("rgba8ui", Rgba8ui),
    BASIC("r32ui", R32ui),
    BASIC("r64i", R64i),
    BASIC("r64ui", R64ui),
    EXTENDED("rg32f", Rg32f),
    EXTENDED("rg16f", Rg16f),
    EXTENDED("r11f_g11f_b10f", R11fG11fB10f),
    EXTENDED("r16f", R16f),
    EXTENDED("rgba16", Rgba16),
    EXTENDED("rgb10_a2", Rgb10A2),
    EXTENDED("rg16", Rg16),
    EXTENDED("rg8", Rg8),
    EXTENDED("r16", R16),
    EXTENDED("r8", R8),
    EXTENDED("rgba16_snorm", Rgba16Snorm),
    EXTENDED("rg16_snorm", Rg16Snorm),
    EXTENDED("rg8_snorm", Rg8Snorm),
    EXTENDED("r16_snorm", R16Snorm),
    EXTENDED("r8_snorm", R8Snorm),
    EXTENDED("rg32i", Rg32i),
    EXTENDED("rg16i", Rg16i),
    EXTENDED("rg8i", Rg8i),
    EXTENDED("r16i", R16i),
    EXTENDED("r8i", R8i),
    EXTENDED("rgb10_a2ui", Rgb10a2ui),
    EXTENDED("rg32ui", Rg32ui),
    EXTENDED("rg16ui", Rg16ui),
    EXTENDED("rg8ui", Rg8ui),
    EXTENDED("r16ui", R16ui),
    EXTENDED("r8ui", R8ui),
};

static const struct {
    uint16_t dim;
    uint16_t sampled, storage; // the capabilities
} dims[] = {
    [GLSPV_DIM_1D] = {SpvDim1D, SpvCapabilitySampled1D, SpvCapabilityImage1D},
    [GLSPV_DIM_2D] = {SpvDim2D, 0, 0},
    [GLSPV_DIM_3D] = {SpvDim3D, 0, 0},
    [GLSPV_DIM_CUBE] = {SpvDimCube, 0, 0},
    [GLSPV_DIM_RECT] = {SpvDimRect, SpvCapabilitySampledRect, SpvCapabilityImageRect},
    [GLSPV_DIM_BUFFER] = {SpvDimBuffer, SpvCapabilitySampledBuffer, SpvCapabilityImageBuffer},
    [GLSPV_DIM_SUBPASS] = {SpvDimSubpassData, 0, SpvCapabilityInputAttachment},
    [GLSPV_DIM_TILE] = {SpvDimTileImageDataEXT, 0, SpvCapabilityTileImageColorReadAccessEXT},
};

static uint32_t require_image_format(struct glspv_translator *translator, const char *name)
{
    if (!name)
        return SpvImageFormatUnknown;
    for (size_t i = 0; i < GLSPV_COUNT(formats); i++) {
        if (strcmp(formats[i].name, name) == 0) {
            glspv_require_capability(translator->builder, formats[i].capability);
            return formats[i].format;
        }
    }
    glspv_raise_error(translator->ctx, translator->builder->state.loc,
                      "SPIR-V does not support image format '%s'", name);
}

static void require_image_capabilities(struct glspv_builder *builder, const struct glspv_type *type,
                                       bool sampled)
{
    const struct glspv_image *image = &type->image;
    glspv_require_capability(builder,
                             sampled ? dims[image->dim].sampled : dims[image->dim].storage);
    if (image->dim == GLSPV_DIM_CUBE && image->arrayed)
        glspv_require_capability(builder, sampled ? SpvCapabilitySampledCubeArray
                                                  : SpvCapabilityImageCubeArray);
    if (image->kind == GLSPV_IMAGE_STORAGE && image->multisampled) {
        glspv_require_capability(builder, SpvCapabilityStorageImageMultisample);
        glspv_require_capability(builder, image->arrayed ? SpvCapabilityImageMSArray : 0);
    }
    if (type->scalar == GLSPV_FLOAT16) { // no storage capability covers UniformConstant
        glspv_require_capability(builder, SpvCapabilityFloat16ImageAMD);
        glspv_require_capability(builder, SpvCapabilityFloat16);
    }
    if (glspv_get_scalar_bit_width(type->scalar) == 64)
        glspv_require_capability(builder, SpvCapabilityInt64ImageEXT);
}

// From SPIR-V 1.6 a buffer can't be a sampled image, so a samplerBuffer is just its image.
glspv_id glspv_get_sampled_image_type_id(struct glspv_translator *translator, glspv_id image)
{
    if (translator->builder->version >= GLSPV_SPIRV(6) &&
        glspv_get_operand(translator->builder, image, 1) == SpvDimBuffer)
        return image;
    return glspv_intern_global(translator->builder, SpvOpTypeSampledImage, 0, GLSPV_OPS(image));
}

glspv_id glspv_get_image_type_id(struct glspv_translator *translator, const struct glspv_type *type)
{
    const struct glspv_image *image = &type->image;
    bool sampled = image->kind == GLSPV_IMAGE_COMBINED || image->kind == GLSPV_IMAGE_TEXTURE;
    require_image_capabilities(translator->builder, type, sampled);
    uint32_t format = require_image_format(translator, image->format);
    glspv_id id = glspv_intern_global(
        translator->builder, SpvOpTypeImage, 0,
        GLSPV_OPS(glspv_get_numeric_type_id(translator, type->scalar, 1),
                  GLSPV_LITERAL(dims[image->dim].dim), GLSPV_LITERAL(image->shadow),
                  GLSPV_LITERAL(image->arrayed), GLSPV_LITERAL(image->multisampled),
                  GLSPV_LITERAL(sampled ? 1 : 2), GLSPV_LITERAL(format)));
    return image->kind == GLSPV_IMAGE_COMBINED ? glspv_get_sampled_image_type_id(translator, id)
                                               : id;
}
