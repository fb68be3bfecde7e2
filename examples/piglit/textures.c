// Textures with piglit's test patterns, and their parameters.
#include "context.h"

#include <math.h>
#include <string.h>

enum { MAX_TEXTURE_SIZE = 2048 };

// The first is the default. GL may store a format more precisely than it was asked to.
static const struct texture_format formats[] = {
    {"GL_RGBA8", VK_FORMAT_R8G8B8A8_UNORM, 4, false},
    {"GL_RGBA", VK_FORMAT_R8G8B8A8_UNORM, 4, false},
    {"GL_COMPRESSED_RGBA", VK_FORMAT_R8G8B8A8_UNORM, 4, false},
    {"GL_RGBA4", VK_FORMAT_R8G8B8A8_UNORM, 4, false},
    {"GL_RGB5_A1", VK_FORMAT_R8G8B8A8_UNORM, 4, false},
    {"GL_RGB565", VK_FORMAT_R8G8B8A8_UNORM, 4, false},
    {"GL_RGBA32F", VK_FORMAT_R32G32B32A32_SFLOAT, 4, true},
    {"GL_R11F_G11F_B10F", VK_FORMAT_R32G32B32A32_SFLOAT, 4, true},
    {"GL_R32F", VK_FORMAT_R32_SFLOAT, 1, true},
    {"GL_R32UI", VK_FORMAT_R32_UINT, 1, true}, // a pattern has the bits of its floats
};

static const struct texture_format depth_format = {"", VK_FORMAT_D32_SFLOAT, 1, true};

enum { BLACK = 7 };
static const float palette[8][4] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1},
                                    {1, 1, 0, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {0, 0, 0, 1}};

static struct texture *create_texture(const struct texture_format *format, struct image image)
{
    struct texture *texture = allocate_scoped(1, sizeof *texture);
    *texture = (struct texture){
        .format = format,
        .image = image,
        .parameters.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .parameters.addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .parameters.addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .parameters.addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .parameters.maxLod = 0.25f, // one level, but minification and magnification stay distinct
        .parameters.compareEnable = format == &depth_format,
        .parameters.compareOp = VK_COMPARE_OP_GREATER,
    };
    texture->image.format = format->format;
    create_image(&texture->image);
    return texture;
}

static struct image describe_image(VkImageViewType type, uint32_t width, uint32_t height,
                                   uint32_t depth)
{
    return (struct image){
        .type = type, .width = width, .height = height, .depth = depth, .samples = 1};
}

struct texture *create_window_texture(uint32_t width, uint32_t height, uint32_t samples)
{
    struct image image = describe_image(VK_IMAGE_VIEW_TYPE_2D, width, height, 1);
    image.samples = samples;
    return create_texture(formats, image);
}

static void store_texel(const struct texture_format *format, const float color[4], void *texels,
                        size_t index)
{
    for (size_t c = 0; c < format->channels; c++) {
        size_t offset = index * format->channels + c;
        if (format->is_float)
            ((float *)texels)[offset] = color[c];
        else
            ((uint8_t *)texels)[offset] = (uint8_t)lroundf(fminf(fmaxf(color[c], 0), 1) * 255);
    }
}

// Creates a texture from a grid of equal `cells`, filled with `colors` in texel order.
static struct texture *create_pattern_texture(const struct texture_format *format,
                                              struct image image, const uint32_t cells[3],
                                              const float (*colors)[4])
{
    size_t count = (size_t)image.width * image.height * image.depth;
    struct buffer texels = create_buffer(count * format->channels * sizeof(float));
    for (size_t i = 0; i < count; i++) {
        size_t row = i / image.width;
        size_t x = i % image.width * cells[0] / image.width;
        size_t y = row % image.height * cells[1] / image.height;
        size_t z = row / image.height % cells[2];
        store_texel(format, colors[(z * cells[1] + y) * cells[0] + x], texels.bytes, i);
    }
    struct texture *texture = create_texture(format, image);
    write_image(&texture->image, &texels);
    return texture;
}

static uint32_t scan_size(const char **line)
{
    uint32_t size = scan_index(line, MAX_TEXTURE_SIZE + 1);
    if (size == 0)
        fail_test("a texture size must be at least 1, not 0");
    return size;
}

static struct image scan_shape(const char **line, VkImageViewType type)
{
    struct image image = describe_image(type, scan_size(line), 1, 1);
    if (type != VK_IMAGE_VIEW_TYPE_1D_ARRAY)
        image.height = scan_size(line);
    if (type != VK_IMAGE_VIEW_TYPE_2D)
        image.depth = scan_size(line);
    return image;
}

// texture rgbw UNIT (WIDTH, HEIGHT) [FORMAT]: red, green, blue and white quadrants
// texture rgbw 1D|3D UNIT: a color for each texel
// texture rgbw 1DArray|2DArray UNIT (WIDTH, [HEIGHT,] LAYERS): a color for each layer
void create_rgbw_texture(struct context *gl, const char **line)
{
    static const struct target {
        const char *name;
        VkImageViewType type;
        uint32_t cells[3];
    } targets[] = {
        {"1D", VK_IMAGE_VIEW_TYPE_1D, {4, 1, 1}},
        {"3D", VK_IMAGE_VIEW_TYPE_3D, {2, 2, 2}},
        {"1DArray", VK_IMAGE_VIEW_TYPE_1D_ARRAY, {1, 1, 4}},
        {"2DArray", VK_IMAGE_VIEW_TYPE_2D_ARRAY, {1, 1, 4}},
        {"", VK_IMAGE_VIEW_TYPE_2D, {2, 2, 1}},
    };
    const struct target *target = SCAN_TABLE_ENTRY(line, targets);
    uint32_t unit = scan_index(line, MAX_BINDINGS);
    struct image image =
        describe_image(target->type, target->cells[0], target->cells[1], target->cells[2]);
    if (target->type != VK_IMAGE_VIEW_TYPE_1D && target->type != VK_IMAGE_VIEW_TYPE_3D)
        image = scan_shape(line, target->type);
    const struct texture_format *format =
        is_end_of_line(line) ? formats : SCAN_TABLE_ENTRY(line, formats);
    gl->active_texture = gl->textures[unit] =
        create_pattern_texture(format, image, target->cells, palette);
}

// texture checkerboard UNIT LEVEL (WIDTH, HEIGHT) (R, G, B, A) (R, G, B, A)
void create_checkerboard_texture(struct context *gl, const char **line)
{
    uint32_t unit = scan_index(line, MAX_BINDINGS);
    scan_index(line, 1);
    struct image image = scan_shape(line, VK_IMAGE_VIEW_TYPE_2D);
    float colors[4][4];
    scan_floats(line, colors[0], 4);
    scan_floats(line, colors[1], 4);
    memcpy(colors[2], colors[1], sizeof *colors);
    memcpy(colors[3], colors[0], sizeof *colors);
    gl->active_texture = gl->textures[unit] =
        create_pattern_texture(formats, image, (uint32_t[]){2, 2, 1}, colors);
}

static VkImageViewType get_cube_view_type(const struct context *gl, bool array)
{
    if (gl->settings.gl.nonseamless_cube_maps)
        return VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    return array ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
}

// texture cube UNIT CUBES [shadow]: faces of 2 by 2 texels, whose color is (layer / 20, x, y, 1)
void create_cube_texture(struct context *gl, const char **line)
{
    uint32_t unit = scan_index(line, MAX_BINDINGS);
    uint32_t layer_count = 6 * scan_size(line);
    const struct texture_format *format = accept_tokens(line, "shadow") ? &depth_format : formats;
    size_t texel_count = 4 * (size_t)layer_count;
    float (*colors)[4] = allocate_scoped(texel_count, sizeof *colors);
    for (size_t i = 0; i < texel_count; i++) {
        float color[4] = {(float)(i >> 2) / 20, (float)(i & 1), (float)(i >> 1 & 1), 1};
        memcpy(colors[i], color, sizeof color);
    }
    struct image image = describe_image(get_cube_view_type(gl, layer_count > 6), 2, 2, layer_count);
    gl->active_texture = gl->textures[unit] =
        create_pattern_texture(format, image, (uint32_t[]){2, 2, layer_count}, colors);
}

// texture shadow2D UNIT (WIDTH, HEIGHT): depths from 0 at the left to 1, compared by GL_GREATER
void create_shadow_texture(struct context *gl, const char **line)
{
    uint32_t unit = scan_index(line, MAX_BINDINGS);
    struct image image = scan_shape(line, VK_IMAGE_VIEW_TYPE_2D);
    float (*depths)[4] = allocate_scoped(image.width, sizeof *depths);
    for (uint32_t x = 1; x < image.width; x++)
        depths[x][0] = (float)x / (float)(image.width - 1);
    gl->active_texture = gl->textures[unit] =
        create_pattern_texture(&depth_format, image, (uint32_t[]){image.width, 1, 1}, depths);
}

// texparameter TARGET min|mag nearest|linear, for the latest texture
// texparameter TARGET depth_mode MODE, for all textures unless `sampler_depth_modes` is on
void set_texture_parameter(struct context *gl, const char **line)
{
    static const char *const uses[] = {"min", "mag"};
    static const char *const filters[] = {[VK_FILTER_NEAREST] = "nearest",
                                          [VK_FILTER_LINEAR] = "linear"};

    scan_token(line);
    if (accept_tokens(line, "depth_mode")) {
        set_depth_texture_mode(gl, line);
        return;
    }
    if (accept_tokens(line, "border_color")) { // never sampled, since coordinates clamp to the edge
        scan_floats(line, (float[4]){}, 4);
        return;
    }
    struct texture *texture = gl->active_texture;
    if (!texture)
        fail_test("texparameter requires an earlier texture command");
    VkFilter *filter = SCAN_NAME(line, uses) == 0 ? &texture->parameters.minFilter
                                                  : &texture->parameters.magFilter;
    *filter = (VkFilter)SCAN_NAME(line, filters);
    texture->sampler = VK_NULL_HANDLE;
}

VkSampler get_texture_sampler(struct texture *texture)
{
    if (!texture->sampler)
        CREATE(Sampler, &texture->parameters, &texture->sampler);
    return texture->sampler;
}

struct texture *get_unit_texture(const struct context *gl, uint32_t unit)
{
    if (!gl->textures[unit])
        fail_test("unit %u has no texture", unit);
    return gl->textures[unit];
}

// image texture UNIT FORMAT: binds a unit's texture to the image unit of the same number
void bind_image(struct context *gl, const char **line)
{
    uint32_t unit = scan_index(line, MAX_BINDINGS);
    const struct texture_format *format = SCAN_TABLE_ENTRY(line, formats);
    gl->images[unit] = get_unit_texture(gl, unit);
    if (format->format != gl->images[unit]->format->format)
        fail_test("format %s does not match the texture of unit %u", format->name, unit);
}

// Rectangle and external samplers use 2D views.
static VkImageViewType get_view_type(const struct context *gl, const struct glspv_resource *uniform)
{
    bool array = strstr(uniform->type_name, "Array");
    if (strstr(uniform->type_name, "1D"))
        return array ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
    if (strstr(uniform->type_name, "Cube"))
        return get_cube_view_type(gl, array);
    if (strstr(uniform->type_name, "3D"))
        return VK_IMAGE_VIEW_TYPE_3D;
    return array ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
}

// In GL a unit without a compatible texture samples as black; Vulkan requires an actual image.
struct texture *get_uniform_texture(const struct context *gl, struct texture *bound,
                                    const struct glspv_resource *uniform)
{
    VkImageViewType type = get_view_type(gl, uniform);
    if (bound && bound->image.type == type)
        return bound;
    struct image image = describe_image(type, 1, 1, strstr(uniform->type_name, "Cube") ? 6 : 1);
    return create_pattern_texture(strstr(uniform->type_name, "Shadow") ? &depth_format : formats,
                                  image, (uint32_t[]){1, 1, 1}, &palette[BLACK]);
}
