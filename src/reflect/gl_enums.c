#include "reflect/gl_enums.h"

// Indexed by scalar type, then by component count minus 1.
static const uint16_t vectors[GLSPV_SCALAR_COUNT][4] = {
    [GLSPV_BOOL] = {0x8B56, 0x8B57, 0x8B58, 0x8B59},
    [GLSPV_INT8] = {0x8FE0, 0x8FE1, 0x8FE2, 0x8FE3},
    [GLSPV_INT16] = {0x8FE4, 0x8FE5, 0x8FE6, 0x8FE7},
    [GLSPV_INT] = {0x1404, 0x8B53, 0x8B54, 0x8B55},
    [GLSPV_INT64] = {0x140E, 0x8FE9, 0x8FEA, 0x8FEB},
    [GLSPV_UINT8] = {0x8FEC, 0x8FED, 0x8FEE, 0x8FEF},
    [GLSPV_UINT16] = {0x8FF0, 0x8FF1, 0x8FF2, 0x8FF3},
    [GLSPV_UINT] = {0x1405, 0x8DC6, 0x8DC7, 0x8DC8},
    [GLSPV_UINT64] = {0x140F, 0x8FF5, 0x8FF6, 0x8FF7},
    [GLSPV_FLOAT16] = {0x8FF8, 0x8FF9, 0x8FFA, 0x8FFB},
    [GLSPV_FLOAT] = {0x1406, 0x8B50, 0x8B51, 0x8B52},
    [GLSPV_DOUBLE] = {0x140A, 0x8FFC, 0x8FFD, 0x8FFE},
};

// By columns, then rows.
static const uint16_t matrices[GLSPV_SCALAR_COUNT][3][3] = {
    [GLSPV_FLOAT16] = {{0x91C5, 0x91C8, 0x91C9},
                       {0x91CA, 0x91C6, 0x91CB},
                       {0x91CC, 0x91CD, 0x91C7}},
    [GLSPV_FLOAT] = {{0x8B5A, 0x8B65, 0x8B66}, {0x8B67, 0x8B5B, 0x8B68}, {0x8B69, 0x8B6A, 0x8B5C}},
    [GLSPV_DOUBLE] = {{0x8F46, 0x8F49, 0x8F4A}, {0x8F4B, 0x8F47, 0x8F4C}, {0x8F4D, 0x8F4E, 0x8F48}},
};

static const struct {
    enum glspv_dim dim;
    bool arrayed, multisampled;
    uint16_t samplers[3]; // of float, int and uint
    uint16_t shadow;
    uint16_t images[3];
} textures[] = {
    {GLSPV_DIM_1D, false, false, {0x8B5D, 0x8DC9, 0x8DD1}, 0x8B61, {0x904C, 0x9057, 0x9062}},
    {GLSPV_DIM_2D, false, false, {0x8B5E, 0x8DCA, 0x8DD2}, 0x8B62, {0x904D, 0x9058, 0x9063}},
    {GLSPV_DIM_3D, false, false, {0x8B5F, 0x8DCB, 0x8DD3}, 0, {0x904E, 0x9059, 0x9064}},
    {GLSPV_DIM_RECT, false, false, {0x8B63, 0x8DCD, 0x8DD5}, 0x8B64, {0x904F, 0x905A, 0x9065}},
    {GLSPV_DIM_CUBE, false, false, {0x8B60, 0x8DCC, 0x8DD4}, 0x8DC5, {0x9050, 0x905B, 0x9066}},
    {GLSPV_DIM_BUFFER, false, false, {0x8DC2, 0x8DD0, 0x8DD8}, 0, {0x9051, 0x905C, 0x9067}},
    {GLSPV_DIM_1D, true, false, {0x8DC0, 0x8DCE, 0x8DD6}, 0x8DC3, {0x9052, 0x905D, 0x9068}},
    {GLSPV_DIM_2D, true, false, {0x8DC1, 0x8DCF, 0x8DD7}, 0x8DC4, {0x9053, 0x905E, 0x9069}},
    {GLSPV_DIM_CUBE, true, false, {0x900C, 0x900E, 0x900F}, 0x900D, {0x9054, 0x905F, 0x906A}},
    {GLSPV_DIM_2D, false, true, {0x9108, 0x9109, 0x910A}, 0, {0x9055, 0x9060, 0x906B}},
    {GLSPV_DIM_2D, true, true, {0x910B, 0x910C, 0x910D}, 0, {0x9056, 0x9061, 0x906C}},
};

static const uint16_t primitives[GLSPV_PRIMITIVE_COUNT] = {
    [GLSPV_PRIMITIVE_POINTS] = 0x0,          [GLSPV_PRIMITIVE_LINES] = 0x1,
    [GLSPV_PRIMITIVE_LINE_STRIP] = 0x3,      [GLSPV_PRIMITIVE_TRIANGLES] = 0x4,
    [GLSPV_PRIMITIVE_TRIANGLE_STRIP] = 0x5,  [GLSPV_PRIMITIVE_QUADS] = 0x7,
    [GLSPV_PRIMITIVE_LINES_ADJACENCY] = 0xA, [GLSPV_PRIMITIVE_TRIANGLES_ADJACENCY] = 0xC,
    [GLSPV_PRIMITIVE_ISOLINES] = 0x8E7A,
};

enum {
    GL_EQUAL = 0x0202,
    GL_CW = 0x0900,
    GL_CCW = 0x0901,
    GL_SAMPLER_EXTERNAL_OES = 0x8D66,
    GL_SAMPLER_EXTERNAL_2D_Y2Y_EXT = 0x8BE7,
    GL_FRACTIONAL_ODD = 0x8E7B,
    GL_FRACTIONAL_EVEN = 0x8E7C,
    GL_UNSIGNED_INT_ATOMIC_COUNTER = 0x92DB,
};

static uint32_t get_image_gl_type(const struct glspv_type *type)
{
    const struct glspv_image *image = &type->image;
    int texel = glspv_is_signed(type->scalar) + 2 * glspv_is_unsigned(type->scalar);
    if (image->external)
        return image->yuv ? GL_SAMPLER_EXTERNAL_2D_Y2Y_EXT : GL_SAMPLER_EXTERNAL_OES;
    if (glspv_get_scalar_bit_width(type->scalar) != 32)
        return 0;
    for (size_t i = 0; i < GLSPV_COUNT(textures); i++) {
        if (textures[i].dim != image->dim || textures[i].arrayed != image->arrayed ||
            textures[i].multisampled != image->multisampled)
            continue;
        if (image->kind == GLSPV_IMAGE_STORAGE)
            return textures[i].images[texel];
        if (image->kind == GLSPV_IMAGE_COMBINED)
            return image->shadow ? textures[i].shadow : textures[i].samplers[texel];
    }
    return 0;
}

uint32_t glspv_get_gl_type(const struct glspv_type *type)
{
    switch (type->kind) {
    case GLSPV_TYPE_SCALAR:
    case GLSPV_TYPE_VECTOR:
        return vectors[type->scalar][type->count - 1];
    case GLSPV_TYPE_MATRIX:
        return matrices[type->scalar][type->count - 2][type->element->count - 2];
    case GLSPV_TYPE_IMAGE:
        return get_image_gl_type(type);
    case GLSPV_TYPE_ATOMIC_COUNTER:
        return GL_UNSIGNED_INT_ATOMIC_COUNTER;
    default:
        return 0;
    }
}

void glspv_reflect_primitives(struct glspv_reflection *reflection, const struct glspv_unit *unit)
{
    uint32_t vertices = unit->vertices > 0 ? (uint32_t)unit->vertices : 0;
    if (unit->stage == GLSPV_STAGE_GEOMETRY) {
        reflection->geometry_input = primitives[unit->input_primitive];
        reflection->geometry_output = primitives[unit->output_primitive];
        reflection->geometry_vertices = vertices;
        reflection->geometry_invocations = unit->invocations > 0 ? (uint32_t)unit->invocations : 1;
    } else if (unit->stage == GLSPV_STAGE_TESS_CONTROL) {
        reflection->patch_vertices = vertices;
    } else if (unit->stage == GLSPV_STAGE_TESS_EVALUATION) {
        reflection->tessellation_mode = primitives[unit->input_primitive];
        reflection->tessellation_spacing =
            unit->modes[GLSPV_MODE_FRACTIONAL_ODD_SPACING]    ? GL_FRACTIONAL_ODD
            : unit->modes[GLSPV_MODE_FRACTIONAL_EVEN_SPACING] ? GL_FRACTIONAL_EVEN
                                                              : GL_EQUAL;
        reflection->tessellation_order = unit->modes[GLSPV_MODE_CW] ? GL_CW : GL_CCW;
        reflection->tessellation_points = unit->modes[GLSPV_MODE_POINT_MODE];
    }
}
