// Function names with their signatures, as glslang writes them: `f(vf3;i1;`.
//
// Other modules link by these names. As debug names, they keep a function from shadowing a built-in
// of the language that a module is converted to.
#include "support/text.h"
#include "translator/code/code.h"

struct mangler {
    struct glspv_context *ctx;
    glspv_string name;
    uint32_t max_length; // nested structs can have exponentially many members
};

static void append_text(struct mangler *mangler, const char *text)
{
    glspv_append_string(mangler->ctx, &mangler->name, text);
}

static void append_digit(struct mangler *mangler, uint32_t digit)
{
    glspv_append_bytes(mangler->ctx, &mangler->name, &"0123456789"[digit], 1);
}

static void mangle_scalar(struct mangler *mangler, enum glspv_scalar scalar)
{
    static const char *const irregular[GLSPV_SCALAR_COUNT] = {
        [GLSPV_BOOL] = "b",         [GLSPV_DOUBLE] = "d",   [GLSPV_BFLOAT16] = "bf16",
        [GLSPV_E5M2] = "fe5m2",     [GLSPV_E4M3] = "fe4m3", [GLSPV_E2M1] = "fe2m1",
        [GLSPV_E3M2] = "fe3m2",     [GLSPV_E2M3] = "fe2m3", [GLSPV_UE8M0] = "fue8m0",
        [GLSPV_MXINT8] = "fmxint8",
    };
    const char *letter = glspv_is_float(scalar) ? "f" : glspv_is_signed(scalar) ? "i" : "u";
    append_text(mangler, irregular[scalar] ? irregular[scalar] : letter);
    if (!irregular[scalar] && glspv_get_scalar_bit_width(scalar) != 32)
        glspv_append_format(mangler->ctx, &mangler->name, "%u", glspv_get_scalar_bit_width(scalar));
}

static void mangle_image(struct mangler *mangler, const struct glspv_type *type)
{
    static const char *const dims[] = {"1", "2", "3", "C", "R2", "B", "P", ""};
    const struct glspv_image *image = &type->image;
    if (type->scalar != GLSPV_FLOAT)
        mangle_scalar(mangler, type->scalar);
    append_text(mangler, image->kind == GLSPV_IMAGE_COMBINED  ? "s"
                         : image->kind == GLSPV_IMAGE_TEXTURE ? "t"
                                                              : "I");
    append_text(mangler, image->arrayed ? "A" : "");
    append_text(mangler, image->shadow ? "S" : "");
    append_text(mangler, dims[image->dim]);
    append_text(mangler, image->multisampled ? "M1" : "1");
}

static void mangle_type(struct mangler *mangler, const struct glspv_type *array_type)
{
    const struct glspv_type *type = glspv_get_innermost_type(array_type);
    if (glspv_is_numeric(type)) {
        bool is_matrix = type->kind == GLSPV_TYPE_MATRIX;
        append_text(mangler, is_matrix ? "m" : type->kind == GLSPV_TYPE_VECTOR ? "v" : "");
        mangle_scalar(mangler, type->scalar);
        append_digit(mangler, type->count);
        if (is_matrix)
            append_digit(mangler, type->element->count);
    } else if (type->kind == GLSPV_TYPE_STRUCT) {
        append_text(mangler, "struct-");
        append_text(mangler, type->name ? type->name : "");
        for (uint32_t i = 0; i < type->count && mangler->name.count < mangler->max_length; i++) {
            append_text(mangler, "-");
            mangle_type(mangler, type->members[i].type);
        }
        append_text(mangler, "1");
    } else if (type->kind == GLSPV_TYPE_IMAGE) {
        mangle_image(mangler, type);
    } else {
        append_text(mangler, glspv_get_type_name(mangler->ctx, type));
    }
    for (; array_type != type; array_type = array_type->element)
        glspv_append_format(mangler->ctx, &mangler->name, "[%u]", array_type->count);
}

const char *glspv_mangle_function_name(struct glspv_context *ctx,
                                       const struct glspv_function *function, uint32_t max_length)
{
    enum { TYPICAL_LENGTH = 64 };
    struct mangler mangler = {
        ctx,
        {.items = GLSPV_NEW(ctx, char, TYPICAL_LENGTH), .capacity = TYPICAL_LENGTH},
        max_length};
    append_text(&mangler, function->name);
    append_text(&mangler, "(");
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        mangle_type(&mangler, function->parameters[i]->type);
        append_text(&mangler, ";");
    }
    return mangler.name.items;
}
