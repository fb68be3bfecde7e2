// GL_EXT_YUV_target. A value of yuvCscStandardEXT is a struct of its two affine conversions:
//
//     rgb_2_yuv(color, standard)   ->   vec4(color, 1.0) * standard.to_yuv
#include "frontend/sema/extensions/extensions.h"
#include "tree/program.h"

enum { TO_YUV, TO_RGB, CONVERSIONS };
enum { ROWS = 4, COLUMNS = 3, ENTRIES = COLUMNS * ROWS };

// ITU-R BT.601 and BT.709, and JFIF for the full range.
static const struct standard {
    double red, blue;           // their weights in the luma
    double black, luma, chroma; // 8-bit code of black, and the luma and chroma ranges
} standards[] = {
    [GLSPV_LITERAL_ITU_601] = {0.299, 0.114, 16, 219, 224},
    [GLSPV_LITERAL_ITU_601_FULL] = {0.299, 0.114, 0, 255, 255},
    [GLSPV_LITERAL_ITU_709] = {0.2126, 0.0722, 16, 219, 224},
};

const struct glspv_type *glspv_get_yuv_standard_type(struct glspv_sema *sema,
                                                     const struct glspv_token *loc_token)
{
    if (sema->declarations.yuv_standard)
        return sema->declarations.yuv_standard;
    struct glspv_type *type = glspv_create_struct_decl_type(sema, "yuvCscStandardEXT");
    type->members = GLSPV_NEW(sema->ctx, struct glspv_member, CONVERSIONS);
    for (; type->count < CONVERSIONS; type->count++)
        type->members[type->count] =
            (struct glspv_member){.name = type->count == TO_YUV ? "to_yuv" : "to_rgb",
                                  .type = glspv_get_matrix_type(GLSPV_FLOAT, COLUMNS, ROWS),
                                  .qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_LOCAL)};
    glspv_complete_struct(sema, loc_token, type);
    return sema->declarations.yuv_standard = type;
}

struct glspv_node *glspv_build_yuv_literal(struct glspv_sema *sema,
                                           const struct glspv_token *keyword)
{
    const struct standard *standard = &standards[keyword->identifier->keyword->value];
    double green = 1 - standard->red - standard->blue, y = standard->luma / 255,
           black = standard->black / 255, gray = 128.0 / 255;
    double u = standard->chroma / 255 / (2 - 2 * standard->blue),
           v = standard->chroma / 255 / (2 - 2 * standard->red);
    double green_u = -standard->blue / green / u, green_v = -standard->red / green / v;
    const double rows[CONVERSIONS * ROWS][COLUMNS] = {
        {y * standard->red, -u * standard->red, v * (1 - standard->red)},
        {y * green, -u * green, -v * green},
        {y * standard->blue, u * (1 - standard->blue), -v * standard->blue},
        {black, gray, gray},

        {1 / y, 1 / y, 1 / y},
        {0, green_u, 1 / u},
        {1 / v, green_v, 0},
        {-black / y - gray / v, -black / y - gray * (green_u + green_v), -black / y - gray / u},
    };
    uint64_t *scalars = GLSPV_NEW(sema->ctx, uint64_t, (size_t)CONVERSIONS *ENTRIES);
    for (int i = 0; i < CONVERSIONS * ENTRIES; i++)
        scalars[i] = glspv_encode_float(GLSPV_FLOAT,
                                        rows[i / ENTRIES * ROWS + i % ROWS][i / ROWS % COLUMNS]);
    return glspv_build_constant(sema, keyword, glspv_get_yuv_standard_type(sema, keyword), scalars);
}

bool glspv_is_yuv_function(const struct glspv_sema *sema, const struct glspv_token *name)
{
    return glspv_is_extension_enabled(sema, EXT_YUV_target) &&
           glspv_uses_rule_set(sema, FOR_OPENGL) &&
           (glspv_has_spelling(name, "rgb_2_yuv") || glspv_has_spelling(name, "yuv_2_rgb"));
}

struct glspv_node *glspv_build_yuv_call(struct glspv_sema *sema, const struct glspv_token *name,
                                        struct glspv_node **arguments, uint32_t count)
{
    if (count != 2 || arguments[0]->type != glspv_get_vector_type(GLSPV_FLOAT, COLUMNS) ||
        arguments[1]->type != sema->declarations.yuv_standard)
        return glspv_report_error(sema, name, "'%s' requires a 'vec3' and a 'yuvCscStandardEXT'",
                                  name->identifier->text);
    struct glspv_node *color = glspv_build_constructor(
        sema, name, glspv_get_vector_type(GLSPV_FLOAT, ROWS),
        GLSPV_NODES(arguments[0], glspv_build_integer_constant(sema, name, GLSPV_FLOAT, 1)));

    struct glspv_node *matrix = glspv_build_member_access(
        sema, name, arguments[1], glspv_has_spelling(name, "rgb_2_yuv") ? TO_YUV : TO_RGB);
    return glspv_build_binary(sema, name, GLSPV_OP_MULTIPLY, color, matrix);
}

void glspv_check_yuv_outputs(struct glspv_sema *sema)
{
    uint32_t color_count = 0;
    GLSPV_FOR_EACH (output, sema->unit->globals) {
        const struct glspv_qualifiers *qualifiers = &output->qualifiers;
        if (qualifiers->storage != GLSPV_STORAGE_OUTPUT)
            continue;
        if (qualifiers->builtin ? qualifiers->builtin == GLSPV_BUILTIN_FRAG_DEPTH &&
                                      glspv_get_variable_decl(output)->written
                                : ++color_count > 1)
            glspv_report_stage_error(
                sema, &output->loc,
                "a shader with a 'yuv' output can't write depth or a second color, such as '%s'",
                output->name);
    }
}
