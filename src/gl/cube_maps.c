// Cube maps that aren't seamless. Vulkan always filters across faces, so a cube sampler becomes a
// 2D array sampler, whose wrap modes apply within a face. The shader selects the face (OpenGL 4.6,
// 8.13), and projects the derivatives too, since face coordinates jump at an edge:
//
//     texture(s, P)   ->   textureGrad(s, vec3(st, face), dstdx, dstdy)
#include "gl/passes.h"

enum { FACE_COUNT = 6 };

struct cube_lookup {
    struct glspv_shader *shader;
    glspv_node_list statements;
    struct glspv_variable *direction;
    struct glspv_variable *is_z_major, *is_y_major; // the second applies if the first is false
    struct glspv_variable *sign;                    // of the major component: 1.0 or -1.0
    struct glspv_variable *position;                // (sc, tc, |ma|)
};

static bool is_cube_sampler(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_IMAGE && type->image.kind == GLSPV_IMAGE_COMBINED &&
           type->image.dim == GLSPV_DIM_CUBE;
}

static const struct glspv_type *get_array_sampler_type(struct glspv_context *ctx,
                                                       const struct glspv_type *type)
{
    const struct glspv_type *element = glspv_get_innermost_type(type);
    if (!is_cube_sampler(element))
        return type;
    struct glspv_type *sampler = glspv_copy_bytes(ctx, element, sizeof *element);
    sampler->image.dim = GLSPV_DIM_2D;
    sampler->image.arrayed = true;
    return glspv_copy_array_dimensions(ctx, type, sampler);
}

// Stores `value` in a temporary with 32-bit float components.
static struct glspv_variable *store_floats(struct cube_lookup *lookup, struct glspv_node *value)
{
    const struct glspv_type *type = glspv_get_vector_type(GLSPV_FLOAT, value->type->count);
    if (type != value->type)
        value = GLSPV_MAKE_CONSTRUCTOR(lookup->shader, type, value);
    return glspv_add_temporary(lookup->shader, &lookup->statements, value);
}

// Returns the components of `vector` that `names` lists, such as "zyx".
static struct glspv_node *make_swizzle(const struct cube_lookup *lookup,
                                       struct glspv_variable *vector, const char *names)
{
    uint32_t count = (uint32_t)strlen(names);
    struct glspv_node *swizzle =
        glspv_make_variable_components(lookup->shader, vector, count > 1 ? 0 : *names - 'x', count);
    for (uint32_t i = 0; count > 1 && i < count; i++)
        swizzle->swizzle[i] = (uint8_t)(names[i] - 'x');
    return swizzle;
}

static struct glspv_node *select_by_axis(const struct cube_lookup *lookup,
                                         struct glspv_node *const values[3])
{
    struct glspv_shader *shader = lookup->shader;
    struct glspv_node *x_or_y = glspv_make_ternary(
        shader, glspv_make_variable_ref(shader, lookup->is_y_major), values[1], values[0]);
    return glspv_make_ternary(shader, glspv_make_variable_ref(shader, lookup->is_z_major),
                              values[2], x_or_y);
}

// In a tie z precedes y, and y precedes x, as Vulkan recommends.
static void select_face(struct cube_lookup *lookup)
{
    struct glspv_shader *shader = lookup->shader;
    struct glspv_node *direction = make_swizzle(lookup, lookup->direction, "xyz");
    struct glspv_variable *magnitude = store_floats(
        lookup, GLSPV_MAKE_OPERATION(shader, GLSPV_OP_ABS, direction->type, direction));
    struct glspv_node *maximum = GLSPV_MAKE_OPERATION(
        shader, GLSPV_OP_MAX, direction->type->element, make_swizzle(lookup, magnitude, "x"),
        make_swizzle(lookup, magnitude, "y"));
    lookup->is_z_major =
        glspv_add_temporary(shader, &lookup->statements,
                            glspv_make_binary(shader, make_swizzle(lookup, magnitude, "z"),
                                              GLSPV_OP_GREATER_EQUAL, maximum));
    lookup->is_y_major = glspv_add_temporary(
        shader, &lookup->statements,
        glspv_make_binary(shader, make_swizzle(lookup, magnitude, "y"), GLSPV_OP_GREATER_EQUAL,
                          make_swizzle(lookup, magnitude, "x")));
    struct glspv_node *components[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        components[axis] = glspv_make_variable_components(shader, lookup->direction, axis, 1);
    struct glspv_node *is_negative = glspv_make_binary(shader, select_by_axis(lookup, components),
                                                       GLSPV_OP_LESS, glspv_make_float(shader, 0));
    lookup->sign =
        store_floats(lookup, glspv_make_ternary(shader, is_negative, glspv_make_float(shader, -1),
                                                glspv_make_float(shader, 1)));
}

// Returns (sc, tc, |ma|) of `vector` on the selected face (OpenGL 4.6, table 8.19).
static struct glspv_variable *rotate_to_face(struct cube_lookup *lookup,
                                             struct glspv_variable *vector)
{
    static const struct {
        const char *swizzle;
        double positive[3]; // the factors on the positive face
        bool negates[3];    // whether the negative face has the opposite factor
    } axes[] = {
        {"zyx", {-1, -1, 1}, {true, false, true}},
        {"xzy", {1, 1, 1}, {false, true, true}},
        {"xyz", {1, -1, 1}, {true, false, true}},
    };
    struct glspv_shader *shader = lookup->shader;
    struct glspv_node *rotated[3];
    for (size_t axis = 0; axis < GLSPV_COUNT(axes); axis++) {
        struct glspv_node *factors[3];
        for (size_t i = 0; i < GLSPV_COUNT(factors); i++) {
            factors[i] = glspv_make_float(shader, axes[axis].positive[i]);
            if (axes[axis].negates[i])
                factors[i] = glspv_make_binary(shader, factors[i], GLSPV_OP_MULTIPLY,
                                               glspv_make_variable_ref(shader, lookup->sign));
        }
        struct glspv_node *swizzle = make_swizzle(lookup, vector, axes[axis].swizzle);
        rotated[axis] = glspv_make_binary(
            shader, swizzle, GLSPV_OP_MULTIPLY,
            glspv_make_node(shader, GLSPV_NODE_CONSTRUCT, swizzle->type, factors, 3));
    }
    return store_floats(lookup, select_by_axis(lookup, rotated));
}

// `value / |ma|`
static struct glspv_node *divide_by_major(const struct cube_lookup *lookup,
                                          struct glspv_node *value)
{
    return glspv_make_binary(lookup->shader, value, GLSPV_OP_DIVIDE,
                             make_swizzle(lookup, lookup->position, "z"));
}

static struct glspv_node *make_half(struct glspv_shader *shader, struct glspv_node *value)
{
    return glspv_make_binary(shader, value, GLSPV_OP_MULTIPLY, glspv_make_float(shader, 0.5));
}

// By the quotient rule: (d.xy - position.xy / |ma| * d.z) / |ma| / 2
static struct glspv_node *project_gradient(struct cube_lookup *lookup, struct glspv_node *gradient)
{
    struct glspv_shader *shader = lookup->shader;
    struct glspv_variable *rotated = rotate_to_face(lookup, store_floats(lookup, gradient));
    struct glspv_node *perspective = glspv_make_binary(
        shader, divide_by_major(lookup, make_swizzle(lookup, lookup->position, "xy")),
        GLSPV_OP_MULTIPLY, make_swizzle(lookup, rotated, "z"));
    struct glspv_node *difference = glspv_make_binary(shader, make_swizzle(lookup, rotated, "xy"),
                                                      GLSPV_OP_SUBTRACT, perspective);
    return make_half(shader, divide_by_major(lookup, difference));
}

// 2 * axis + (sign < 0 ? 1 : 0), and in a cube array 6 times the clamped index of the cube more.
static struct glspv_node *make_layer(struct cube_lookup *lookup, const struct glspv_node *sampler,
                                     bool arrayed)
{
    struct glspv_shader *shader = lookup->shader;
    struct glspv_node *midpoints[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        midpoints[axis] = glspv_make_float(shader, 2 * axis + 0.5);
    struct glspv_node *face =
        glspv_make_binary(shader, select_by_axis(lookup, midpoints), GLSPV_OP_SUBTRACT,
                          make_half(shader, glspv_make_variable_ref(shader, lookup->sign)));
    if (!arrayed)
        return face;
    struct glspv_node *size =
        GLSPV_MAKE_OPERATION(shader, GLSPV_OP_TEXTURE_SIZE, glspv_get_vector_type(GLSPV_INT, 3),
                             glspv_clone_node(shader, sampler, nullptr), glspv_make_int(shader, 0));
    struct glspv_node *last = glspv_make_binary(
        shader,
        GLSPV_MAKE_CONSTRUCTOR(shader, face->type, glspv_make_element_access(shader, size, 2)),
        GLSPV_OP_SUBTRACT, glspv_make_float(shader, FACE_COUNT));
    struct glspv_node *first = glspv_make_binary(
        shader,
        GLSPV_MAKE_OPERATION(shader, GLSPV_OP_ROUND_EVEN, face->type,
                             glspv_make_variable_components(shader, lookup->direction, 3, 1)),
        GLSPV_OP_MULTIPLY, glspv_make_float(shader, FACE_COUNT));
    first = GLSPV_MAKE_OPERATION(shader, GLSPV_OP_CLAMP, face->type, first,
                                 glspv_make_float(shader, 0), last);
    return glspv_make_binary(shader, first, GLSPV_OP_ADD, face);
}

// Returns P for the 2D array sampler. Removes a separate reference value that P takes over from the
// arguments that start at `*next`.
static struct glspv_node *make_coordinate(struct cube_lookup *lookup, struct glspv_node *call,
                                          const struct glspv_image *image, uint32_t *next)
{
    struct glspv_shader *shader = lookup->shader;
    struct glspv_node *parts[3] = {glspv_make_binary(
        shader,
        make_half(shader, divide_by_major(lookup, make_swizzle(lookup, lookup->position, "xy"))),
        GLSPV_OP_ADD, glspv_make_float(shader, 0.5))};
    uint32_t count = 1;
    if (call->op != GLSPV_OP_TEXTURE_QUERY_LOD)
        parts[count++] = make_layer(lookup, call->children[0], image->arrayed);
    if (call->op == GLSPV_OP_TEXTURE && image->shadow)
        parts[count++] = image->arrayed || lookup->direction->type->count == 3
                             ? call->children[(*next)++]
                             : glspv_make_variable_components(shader, lookup->direction, 3, 1);
    struct glspv_node *coordinate = glspv_make_node(
        shader, GLSPV_NODE_CONSTRUCT, glspv_get_vector_type(GLSPV_FLOAT, count + 1), parts, count);
    return glspv_make_variable_ref(shader, store_floats(lookup, coordinate));
}

// Returns the derivatives of the direction, scaled by the bias of `call`, which loses that
// argument. `next` is the index of its first argument after the coordinate and the reference value.
static void compute_gradients(struct cube_lookup *lookup, struct glspv_node *call, uint32_t next,
                              struct glspv_node *gradients[2])
{
    struct glspv_shader *shader = lookup->shader;
    uint32_t bias_index = next + (call->flags & GLSPV_TEXTURE_CLAMP ? 1 : 0) +
                          (call->flags & GLSPV_TEXTURE_SPARSE ? 1 : 0);
    struct glspv_variable *scale = nullptr;
    if (bias_index < call->child_count) {
        struct glspv_node *bias = call->children[--call->child_count];
        scale = store_floats(lookup, GLSPV_MAKE_OPERATION(shader, GLSPV_OP_EXP2, bias->type, bias));
    }
    for (size_t i = 0; i < 2; i++) {
        struct glspv_node *direction = make_swizzle(lookup, lookup->direction, "xyz");
        gradients[i] = GLSPV_MAKE_OPERATION(shader, i ? GLSPV_OP_DFDY : GLSPV_OP_DFDX,
                                            direction->type, direction);
        if (scale)
            gradients[i] = glspv_make_binary(shader, gradients[i], GLSPV_OP_MULTIPLY,
                                             glspv_make_variable_ref(shader, scale));
    }
}

static bool has_implicit_gradients(const struct glspv_shader *shader, const struct glspv_node *call)
{
    const bool *modes = shader->unit->modes;
    return call->op == GLSPV_OP_TEXTURE && !(call->flags & GLSPV_TEXTURE_LOD) &&
           (shader->stage == GLSPV_STAGE_FRAGMENT || modes[GLSPV_MODE_DERIVATIVE_QUADS] ||
            modes[GLSPV_MODE_DERIVATIVE_LINEAR]);
}

static struct glspv_node *rewrite_lookup(struct glspv_shader *shader, struct glspv_node *call,
                                         const struct glspv_image *image)
{
    struct cube_lookup lookup = {.shader = shader};
    glspv_move_indices_to_temporaries(shader, &lookup.statements, call->children[0]);
    lookup.direction = store_floats(&lookup, call->children[1]);
    select_face(&lookup);
    lookup.position = rotate_to_face(&lookup, lookup.direction);

    uint32_t next = 2;
    struct glspv_node *coordinate = make_coordinate(&lookup, call, image, &next);
    struct glspv_node *gradients[2] = {};
    if (call->flags & GLSPV_TEXTURE_GRAD) {
        gradients[0] = call->children[next++];
        gradients[1] = call->children[next++];
    } else if (has_implicit_gradients(shader, call)) {
        compute_gradients(&lookup, call, next, gradients);
        call->flags |= GLSPV_TEXTURE_GRAD;
    }

    glspv_node_list arguments = {};
    GLSPV_PUSH(shader->ctx, arguments, call->children[0]);
    GLSPV_PUSH(shader->ctx, arguments, coordinate);
    for (size_t i = 0; i < 2 && gradients[i]; i++) {
        struct glspv_node *projected = project_gradient(&lookup, gradients[i]);
        GLSPV_PUSH(shader->ctx, arguments, projected);
    }
    for (; next < call->child_count; next++)
        GLSPV_PUSH(shader->ctx, arguments, call->children[next]);
    call->children = arguments.items;
    call->child_count = arguments.count;
    return glspv_make_sequence(shader, &lookup.statements, call);
}

// textureSize(s, lod)   ->   textureSize(s, lod).xy, or textureSize(s, lod) / ivec3(1, 1, 6)
static struct glspv_node *rewrite_size(struct glspv_shader *shader, struct glspv_node *call)
{
    if (call->type->count == 2) {
        call->type = glspv_get_vector_type(GLSPV_INT, 3);
        return glspv_make_component_range(shader, call, 0, 2);
    }
    return glspv_make_binary(shader, call, GLSPV_OP_DIVIDE,
                             GLSPV_MAKE_CONSTRUCTOR(shader, call->type, glspv_make_int(shader, 1),
                                                    glspv_make_int(shader, 1),
                                                    glspv_make_int(shader, FACE_COUNT)));
}

static struct glspv_node *rewrite_node(void *pass, struct glspv_node *node)
{
    struct glspv_shader *shader = pass;
    bool on_cube = node->kind == GLSPV_NODE_OPERATION && node->child_count &&
                   is_cube_sampler(node->operands->operand->type);
    const struct glspv_image *image = on_cube ? &node->operands->operand->type->image : nullptr;
    glspv_rewrite_children(node, rewrite_node, shader);
    node->type = get_array_sampler_type(shader->ctx, node->type);
    if (!image)
        return node;
    if (node->op == GLSPV_OP_TEXTURE || node->op == GLSPV_OP_TEXTURE_GATHER ||
        node->op == GLSPV_OP_TEXTURE_QUERY_LOD)
        return rewrite_lookup(shader, node, image);
    return node->op == GLSPV_OP_TEXTURE_SIZE ? rewrite_size(shader, node) : node;
}

void glspv_lower_cube_maps(struct glspv_shader *shader)
{
    bool needed = false;
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        needed |= is_cube_sampler(glspv_get_innermost_type(variable->type));
        variable->type = get_array_sampler_type(shader->ctx, variable->type);
    }
    if (!needed)
        return;
    GLSPV_FOR_EACH (function, shader->functions)
        for (uint32_t i = 0; i < function->parameter_count; i++)
            function->parameters[i]->type =
                get_array_sampler_type(shader->ctx, function->parameters[i]->type);
    glspv_rewrite_shader(shader, rewrite_node, shader);
}
