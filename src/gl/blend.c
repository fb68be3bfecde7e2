// The advanced blend equations of KHR_blend_equation_advanced and OpenGL ES 3.2, 15.1.5. The shader
// gets code for those that it declares, and the run-time state chooses:
//
//     if (equation != 0) {
//         Cs = source.rgb / source.a;  Cd = framebuffer.rgb / framebuffer.a;
//         if (equation == MULTIPLY) f = Cs * Cd;  ...
//         color = vec4(f, 1) * As * Ad + vec4(Cs, 1) * As * (1 - Ad) + vec4(Cd, 1) * Ad * (1 - As);
//     }
#include "gl/passes.h"
#include "gl/state.h"

struct blend {
    struct glspv_shader *shader;
    glspv_node_list *steps;
    struct glspv_variable *cs, *cd; // the source and destination RGB colors
};

// Shorthand for the formulas, in functions that have a `struct blend *blend`.
#define USE(variable) glspv_make_variable_ref(blend->shader, variable)
#define TEMPORARY(value) glspv_add_temporary(blend->shader, blend->steps, value)
#define FLOAT_CONSTANT(value) glspv_make_float(blend->shader, value)
#define SPLAT3(value)                                                                              \
    glspv_make_float_splat(blend->shader, glspv_get_vector_type(GLSPV_FLOAT, 3), value)
#define ADD(x, y) glspv_make_binary(blend->shader, x, GLSPV_OP_ADD, y)
#define SUB(x, y) glspv_make_binary(blend->shader, x, GLSPV_OP_SUBTRACT, y)
#define MUL(x, y) glspv_make_binary(blend->shader, x, GLSPV_OP_MULTIPLY, y)
#define DIV(x, y) glspv_make_binary(blend->shader, x, GLSPV_OP_DIVIDE, y)
#define MIN(x, y) glspv_make_binary(blend->shader, x, GLSPV_OP_MIN, y)
#define MAX(x, y) glspv_make_binary(blend->shader, x, GLSPV_OP_MAX, y)
#define APPLY(op, x)                                                                               \
    GLSPV_MAKE_OPERATION(blend->shader, op, glspv_get_vector_type(GLSPV_FLOAT, 3), x)
#define ONE_MINUS(variable) SUB(FLOAT_CONSTANT(1), USE(variable))

// `test relation bound ? then_branch : else_branch`. A vector is tested per component.
static struct glspv_node *make_conditional(struct blend *blend, struct glspv_variable *test,
                                           enum glspv_op relation, double bound,
                                           struct glspv_node *then_branch,
                                           struct glspv_node *else_branch)
{
    struct glspv_node *condition = GLSPV_MAKE_OPERATION(
        blend->shader, relation, glspv_get_vector_type(GLSPV_BOOL, test->type->count), USE(test),
        glspv_make_float_splat(blend->shader, test->type, bound));
    if (test->type->kind == GLSPV_TYPE_SCALAR)
        return glspv_make_ternary(blend->shader, condition, then_branch, else_branch);
    return GLSPV_MAKE_OPERATION(blend->shader, GLSPV_OP_MIX, then_branch->type, else_branch,
                                then_branch, condition);
}

static struct glspv_node *blend_multiply(struct blend *blend)
{
    return MUL(USE(blend->cs), USE(blend->cd));
}

static struct glspv_node *blend_screen(struct blend *blend)
{
    return SUB(ADD(USE(blend->cs), USE(blend->cd)), blend_multiply(blend));
}

static struct glspv_node *blend_multiply_or_screen(struct blend *blend, struct glspv_variable *test)
{
    return make_conditional(
        blend, test, GLSPV_OP_LESS_EQUAL, 0.5, MUL(FLOAT_CONSTANT(2), blend_multiply(blend)),
        SUB(FLOAT_CONSTANT(1),
            MUL(FLOAT_CONSTANT(2), MUL(ONE_MINUS(blend->cs), ONE_MINUS(blend->cd)))));
}

static struct glspv_node *blend_overlay(struct blend *blend)
{
    return blend_multiply_or_screen(blend, blend->cd);
}

static struct glspv_node *blend_darken(struct blend *blend)
{
    return MIN(USE(blend->cs), USE(blend->cd));
}

static struct glspv_node *blend_lighten(struct blend *blend)
{
    return MAX(USE(blend->cs), USE(blend->cd));
}

static struct glspv_node *blend_color_dodge(struct blend *blend)
{
    struct glspv_node *ratio = MIN(SPLAT3(1), DIV(USE(blend->cd), ONE_MINUS(blend->cs)));
    return make_conditional(blend, blend->cd, GLSPV_OP_LESS_EQUAL, 0, SPLAT3(0),
                            make_conditional(blend, blend->cs, GLSPV_OP_LESS, 1, ratio, SPLAT3(1)));
}

static struct glspv_node *blend_color_burn(struct blend *blend)
{
    struct glspv_node *ratio = MIN(SPLAT3(1), DIV(ONE_MINUS(blend->cd), USE(blend->cs)));
    return make_conditional(blend, blend->cd, GLSPV_OP_GREATER_EQUAL, 1, SPLAT3(1),
                            make_conditional(blend, blend->cs, GLSPV_OP_GREATER, 0,
                                             SUB(FLOAT_CONSTANT(1), ratio), SPLAT3(0)));
}

static struct glspv_node *blend_hard_light(struct blend *blend)
{
    return blend_multiply_or_screen(blend, blend->cs);
}

// Each of the three cases is Cd + (2 Cs - 1) times a function of Cd.
static struct glspv_node *blend_soft_light(struct blend *blend)
{
    struct glspv_node *dark = MUL(
        USE(blend->cd),
        ADD(MUL(SUB(MUL(FLOAT_CONSTANT(16), USE(blend->cd)), FLOAT_CONSTANT(12)), USE(blend->cd)),
            FLOAT_CONSTANT(3)));
    struct glspv_node *light = SUB(APPLY(GLSPV_OP_SQRT, USE(blend->cd)), USE(blend->cd));
    struct glspv_node *change = make_conditional(
        blend, blend->cs, GLSPV_OP_LESS_EQUAL, 0.5, MUL(USE(blend->cd), ONE_MINUS(blend->cd)),
        make_conditional(blend, blend->cd, GLSPV_OP_LESS_EQUAL, 0.25, dark, light));
    return ADD(USE(blend->cd),
               MUL(SUB(MUL(FLOAT_CONSTANT(2), USE(blend->cs)), FLOAT_CONSTANT(1)), change));
}

static struct glspv_node *blend_difference(struct blend *blend)
{
    return APPLY(GLSPV_OP_ABS, SUB(USE(blend->cd), USE(blend->cs)));
}

static struct glspv_node *blend_exclusion(struct blend *blend)
{
    return SUB(blend_screen(blend), blend_multiply(blend));
}

// Returns the minimum or maximum component of `color`, as `op` selects.
static struct glspv_node *reduce_components(struct blend *blend, enum glspv_op op,
                                            struct glspv_variable *color)
{
    struct glspv_node *value = glspv_make_variable_components(blend->shader, color, 0, 1);
    for (uint32_t i = 1; i < 3; i++)
        value = glspv_make_binary(blend->shader, value, op,
                                  glspv_make_variable_components(blend->shader, color, i, 1));
    return value;
}

static struct glspv_node *make_luminosity(struct blend *blend, struct glspv_variable *color)
{
    struct glspv_node *weights =
        GLSPV_MAKE_CONSTRUCTOR(blend->shader, color->type, FLOAT_CONSTANT(0.30),
                               FLOAT_CONSTANT(0.59), FLOAT_CONSTANT(0.11));
    return GLSPV_MAKE_OPERATION(blend->shader, GLSPV_OP_DOT, color->type->element, USE(color),
                                weights);
}

static struct glspv_node *make_saturation(struct blend *blend, struct glspv_variable *color)
{
    return SUB(reduce_components(blend, GLSPV_OP_MAX, color),
               reduce_components(blend, GLSPV_OP_MIN, color));
}

// Shifts `base` to the luminosity of `model`, then scales it toward that gray level until it is
// within 0..1.
static struct glspv_node *set_luminosity(struct blend *blend, struct glspv_variable *base,
                                         struct glspv_variable *model)
{
    struct glspv_variable *gray = TEMPORARY(make_luminosity(blend, model));
    struct glspv_variable *tint = TEMPORARY(SUB(USE(base), make_luminosity(blend, base)));
    struct glspv_variable *min_component =
        TEMPORARY(ADD(USE(gray), reduce_components(blend, GLSPV_OP_MIN, tint)));
    struct glspv_variable *max_component =
        TEMPORARY(ADD(USE(gray), reduce_components(blend, GLSPV_OP_MAX, tint)));
    struct glspv_node *min_scale =
        make_conditional(blend, min_component, GLSPV_OP_LESS, 0,
                         DIV(USE(gray), SUB(USE(gray), USE(min_component))), FLOAT_CONSTANT(1));
    struct glspv_node *max_scale = make_conditional(
        blend, max_component, GLSPV_OP_GREATER, 1,
        DIV(ONE_MINUS(gray), SUB(USE(max_component), USE(gray))), FLOAT_CONSTANT(1));
    return ADD(USE(gray), MUL(USE(tint), MUL(min_scale, max_scale)));
}

static struct glspv_variable *set_saturation(struct blend *blend, struct glspv_variable *base,
                                             struct glspv_variable *model)
{
    struct glspv_variable *base_saturation = TEMPORARY(make_saturation(blend, base));
    struct glspv_node *above_min = SUB(USE(base), reduce_components(blend, GLSPV_OP_MIN, base));
    return TEMPORARY(make_conditional(
        blend, base_saturation, GLSPV_OP_GREATER, 0,
        DIV(MUL(above_min, make_saturation(blend, model)), USE(base_saturation)), SPLAT3(0)));
}

static struct glspv_node *blend_hsl_hue(struct blend *blend)
{
    return set_luminosity(blend, set_saturation(blend, blend->cs, blend->cd), blend->cd);
}

static struct glspv_node *blend_hsl_saturation(struct blend *blend)
{
    return set_luminosity(blend, set_saturation(blend, blend->cd, blend->cs), blend->cd);
}

static struct glspv_node *blend_hsl_color(struct blend *blend)
{
    return set_luminosity(blend, blend->cs, blend->cd);
}

static struct glspv_node *blend_hsl_luminosity(struct blend *blend)
{
    return set_luminosity(blend, blend->cd, blend->cs);
}

// In the order of the bits of `blend_equations`, and of GLSPV_GL_BLEND_...
static struct glspv_node *(*const equations[])(struct blend *) = {
    blend_multiply,       blend_screen,      blend_overlay,        blend_darken,
    blend_lighten,        blend_color_dodge, blend_color_burn,     blend_hard_light,
    blend_soft_light,     blend_difference,  blend_exclusion,      blend_hsl_hue,
    blend_hsl_saturation, blend_hsl_color,   blend_hsl_luminosity,
};

// Appends `if ((flags & GLSPV_GL_BLEND_MASK) relation equation) statements`.
static void add_if_equation(struct blend *blend, enum glspv_op relation, uint32_t equation,
                            const glspv_node_list *statements)
{
    struct glspv_shader *shader = blend->shader;
    struct glspv_node *selected_equation =
        glspv_make_binary(shader, GLSPV_STATE_MEMBER(shader, flags), GLSPV_OP_BITWISE_AND,
                          glspv_make_uint(shader, GLSPV_GL_BLEND_MASK));
    struct glspv_node *condition =
        glspv_make_binary(shader, selected_equation, relation, glspv_make_uint(shader, equation));
    GLSPV_PUSH(shader->ctx, *blend->steps,
               GLSPV_MAKE_NODE(shader, GLSPV_NODE_IF, glspv_get_void_type(), condition,
                               glspv_make_block(shader, statements), nullptr));
}

// Returns f(Cs, Cd), the color where both source and destination cover the pixel.
static struct glspv_variable *select_blend_function(struct blend *blend)
{
    struct glspv_variable *result = TEMPORARY(USE(blend->cs));
    for (uint32_t i = 0; i < GLSPV_COUNT(equations); i++) {
        if (!(blend->shader->unit->blend_equations >> i & 1))
            continue;
        glspv_node_list statements = {};
        struct blend branch = {blend->shader, &statements, blend->cs, blend->cd};
        struct glspv_node *value = equations[i](&branch);
        glspv_add_assign(blend->shader, &statements, USE(result), value);
        add_if_equation(blend, GLSPV_OP_EQUAL, (i + 1) * GLSPV_GL_BLEND_MULTIPLY, &statements);
    }
    return result;
}

// Division may be inexact, and the dodge and burn equations are discontinuous at exactly 1.
static struct glspv_variable *unpremultiply_alpha(struct blend *blend, struct glspv_variable *color,
                                                  struct glspv_variable *alpha)
{
    struct glspv_variable *rgb =
        TEMPORARY(glspv_make_variable_components(blend->shader, color, 0, 3));
    struct glspv_variable *excess = TEMPORARY(APPLY(GLSPV_OP_ABS, SUB(USE(rgb), USE(alpha))));
    struct glspv_node *quotient = make_conditional(blend, excess, GLSPV_OP_LESS_EQUAL, 0, SPLAT3(1),
                                                   DIV(USE(rgb), USE(alpha)));
    return TEMPORARY(make_conditional(blend, alpha, GLSPV_OP_EQUAL, 0, SPLAT3(0), quotient));
}

// vec4(color, 1) * weight
static struct glspv_node *make_weighted_color(struct blend *blend, struct glspv_variable *color,
                                              struct glspv_node *weight)
{
    return MUL(GLSPV_MAKE_CONSTRUCTOR(blend->shader, glspv_get_vector_type(GLSPV_FLOAT, 4),
                                      USE(color), FLOAT_CONSTANT(1)),
               weight);
}

static struct glspv_node *make_blended_color(struct blend *blend, struct glspv_variable *written)
{
    struct glspv_shader *shader = blend->shader;
    struct glspv_node *clamped = GLSPV_MAKE_OPERATION(
        shader, GLSPV_OP_CLAMP, written->type, USE(written), glspv_make_zero(shader, written->type),
        glspv_make_float_splat(shader, written->type, 1));
    struct glspv_variable *source = TEMPORARY(glspv_make_ternary(
        shader, glspv_make_state_flag(shader, GLSPV_GL_FLOAT_COLOR_BUFFER), USE(written), clamped));
    struct glspv_variable *destination =
        TEMPORARY(glspv_make_framebuffer_fetch(shader, GLSPV_FLOAT, 0));
    struct glspv_variable *as = TEMPORARY(glspv_make_variable_components(shader, source, 3, 1));
    struct glspv_variable *ad =
        TEMPORARY(glspv_make_variable_components(shader, destination, 3, 1));
    blend->cs = unpremultiply_alpha(blend, source, as);
    blend->cd = unpremultiply_alpha(blend, destination, ad);
    struct glspv_node *both =
        make_weighted_color(blend, select_blend_function(blend), MUL(USE(as), USE(ad)));
    return ADD(both, ADD(make_weighted_color(blend, blend->cs, MUL(USE(as), ONE_MINUS(ad))),
                         make_weighted_color(blend, blend->cd, MUL(USE(ad), ONE_MINUS(as)))));
}

// Copies between the vec4 `color` and the floating-point outputs at location 0, which may each
// cover some of its components. Returns whether any such output exists.
static bool copy_color(struct blend *blend, struct glspv_variable *color, bool to_outputs)
{
    struct glspv_shader *shader = blend->shader;
    bool found = false;
    GLSPV_FOR_EACH (output, shader->unit->globals) {
        const struct glspv_qualifiers *qualifiers = &output->qualifiers;
        if (qualifiers->storage != GLSPV_STORAGE_OUTPUT || qualifiers->location != 0 ||
            qualifiers->index > 0 || !glspv_is_float(output->type->scalar))
            continue;
        struct glspv_node *output_value = USE(output);
        while (output_value->type->kind == GLSPV_TYPE_ARRAY)
            output_value = glspv_make_element_access(shader, output_value, 0);
        struct glspv_node *components = glspv_make_variable_components(
            shader, color, glspv_get_value_or_zero(qualifiers->component),
            output_value->type->count);
        struct glspv_node *target = to_outputs ? output_value : components;
        glspv_add_assign(
            shader, blend->steps, target,
            GLSPV_MAKE_CONSTRUCTOR(shader, target->type, to_outputs ? components : output_value));
        found = true;
    }
    return found;
}

void glspv_blend_color(struct glspv_shader *shader)
{
    glspv_node_list statements = {};
    struct blend *blend = &(struct blend){.shader = shader, .steps = &statements};
    struct glspv_variable *color = TEMPORARY(GLSPV_MAKE_CONSTRUCTOR(
        shader, glspv_get_vector_type(GLSPV_FLOAT, 4), SPLAT3(0), FLOAT_CONSTANT(1)));
    if (!copy_color(blend, color, false))
        return; // integers aren't blended
    struct glspv_node *result = make_blended_color(blend, color);
    glspv_add_assign(shader, &statements, USE(color), result);
    copy_color(blend, color, true);
    blend->steps = &shader->epilogue;
    add_if_equation(blend, GLSPV_OP_NOT_EQUAL, 0, &statements);
}
