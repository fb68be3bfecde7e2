// Clip and cull distances, for a device without shaderClipDistance or shaderCullDistance. The
// arrays become ordinary varyings. The last stage before rasterization also packs them in vec4s,
// which the fragment stage tests:
//
//     if (any(lessThan(glspv_clip_distance_0, vec4(0.0)))) discard;
#include "gl/passes.h"
#include "tree/visitor.h"

enum { MAX_VECTOR_COUNT = 2 }; // for the 8 distances that GL requires

// A primitive is culled if all its vertices have a negative distance. Each vertex passes -1 or this
// value, so only a culled primitive has a negative value that is also constant across fragments.
static const double unculled_value = 0x1p60;

bool glspv_is_emulated_distance(const struct glspv_context *ctx, enum glspv_builtin builtin)
{
    return (builtin == GLSPV_BUILTIN_CLIP_DISTANCE &&
            !glspv_is_feature_supported(ctx, "shaderClipDistance")) ||
           (builtin == GLSPV_BUILTIN_CULL_DISTANCE &&
            !glspv_is_feature_supported(ctx, "shaderCullDistance"));
}

void glspv_convert_distances_to_varyings(struct glspv_shader *shader)
{
    if (!shader->ctx->options.device || shader == glspv_find_last_vertex_stage(shader->program))
        return;
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (glspv_is_emulated_distance(shader->ctx, variable->qualifiers.builtin))
            variable->qualifiers.builtin = GLSPV_BUILTIN_LEGACY;
}

static struct glspv_node *add_varying(struct glspv_shader *shader, bool culls, uint32_t index,
                                      enum glspv_storage storage)
{
    const char *name =
        glspv_format_string(shader->ctx, "glspv_%s_distance_%u", culls ? "cull" : "clip", index);
    struct glspv_variable *varying =
        glspv_add_global(shader, name, glspv_get_vector_type(GLSPV_FLOAT, 4), storage);
    varying->loc = shader->unit->entry->loc;
    return glspv_make_variable_ref(shader, varying);
}

static struct glspv_node *make_packed_distance(struct glspv_shader *shader,
                                               struct glspv_variable *distances, bool culls,
                                               uint32_t index)
{
    if (index >= distances->type->count)
        return glspv_make_float(shader, 0);
    struct glspv_node *distance =
        glspv_make_element_access(shader, glspv_make_variable_ref(shader, distances), index);
    if (!culls)
        return distance;
    struct glspv_node *is_negative =
        glspv_make_binary(shader, distance, GLSPV_OP_LESS, glspv_make_float(shader, 0));
    return glspv_make_ternary(shader, is_negative, glspv_make_float(shader, -1),
                              glspv_make_float(shader, unculled_value));
}

// Returns the count of vectors.
static uint32_t pack_distances(struct glspv_shader *shader, enum glspv_builtin builtin)
{
    bool culls = builtin == GLSPV_BUILTIN_CULL_DISTANCE;
    struct glspv_variable *distances = glspv_find_builtin(shader, builtin, GLSPV_STORAGE_OUTPUT);
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (variable->qualifiers.builtin == builtin)
            variable->qualifiers.builtin = GLSPV_BUILTIN_NONE;
    uint32_t vector_count = distances ? (distances->type->count + 3) / 4 : 0;
    if (vector_count > MAX_VECTOR_COUNT)
        glspv_raise_error(shader->ctx, &distances->loc,
                          "'%s' has %u elements, but at most %d can be emulated", distances->name,
                          distances->type->count, 4 * MAX_VECTOR_COUNT);
    for (uint32_t i = 0; i < vector_count; i++) {
        struct glspv_node *components[4];
        for (uint32_t k = 0; k < GLSPV_COUNT(components); k++)
            components[k] = make_packed_distance(shader, distances, culls, 4 * i + k);
        struct glspv_node *output = add_varying(shader, culls, i, GLSPV_STORAGE_OUTPUT);
        glspv_add_assign(shader, &shader->epilogue, output,
                         glspv_make_node(shader, GLSPV_NODE_CONSTRUCT, output->type, components,
                                         GLSPV_COUNT(components)));
    }
    return vector_count;
}

static struct glspv_node *make_fragment_test(struct glspv_shader *shader, bool culls,
                                             uint32_t index)
{
    struct glspv_node *value = add_varying(shader, culls, index, GLSPV_STORAGE_INPUT);
    const struct glspv_type *type = value->type;
    if (culls) { // the slope outweighs any negative value that extrapolation gives
        struct glspv_node *slope = GLSPV_MAKE_OPERATION(shader, GLSPV_OP_FWIDTH, type,
                                                        glspv_clone_node(shader, value, nullptr));
        slope = glspv_make_binary(shader, slope, GLSPV_OP_MULTIPLY, glspv_make_float(shader, 256));
        value = glspv_make_binary(shader, value, GLSPV_OP_ADD, slope);
    }
    struct glspv_node *is_negative =
        GLSPV_MAKE_OPERATION(shader, GLSPV_OP_LESS, glspv_get_vector_type(GLSPV_BOOL, 4), value,
                             glspv_make_zero(shader, type));
    return GLSPV_MAKE_OPERATION(shader, GLSPV_OP_ANY, glspv_get_scalar_type(GLSPV_BOOL),
                                is_negative);
}

static enum glspv_visit_action find_memory_write(void *, const struct glspv_node *node)
{
    bool writes = node->op == GLSPV_OP_IMAGE_STORE ||
                  (node->op >= GLSPV_OP_ATOMIC_ADD && node->op <= GLSPV_OP_ATOMIC_DECREMENT);
    for (uint32_t i = 0; !writes && i < node->child_count; i++) {
        const struct glspv_variable *target =
            glspv_writes_operand(node, i) ? glspv_get_root_variable(node->children[i]) : nullptr;
        writes = target && target->qualifiers.storage == GLSPV_STORAGE_BUFFER;
    }
    return writes ? GLSPV_VISIT_STOP : GLSPV_VISIT_CHILDREN;
}

// The discard comes last, so that the fragments beside a clipped one keep their derivatives. In a
// shader that writes to memory it must come first.
void glspv_discard_fragments(struct glspv_shader *shader, glspv_node_list *tests)
{
    struct glspv_variable *is_clipped =
        glspv_add_global(shader, "glspv_is_clipped",
                         glspv_get_vector_type(GLSPV_BOOL, tests->count), GLSPV_STORAGE_GLOBAL);
    struct glspv_node *results =
        glspv_make_node(shader, GLSPV_NODE_CONSTRUCT, is_clipped->type, tests->items, tests->count);
    struct glspv_node *condition = glspv_make_variable_ref(shader, is_clipped);
    if (tests->count > 1)
        condition =
            GLSPV_MAKE_OPERATION(shader, GLSPV_OP_ANY, is_clipped->type->element, condition);
    struct glspv_node *discard = GLSPV_MAKE_NODE(
        shader, GLSPV_NODE_IF, glspv_get_void_type(), condition,
        glspv_create_node(shader->ctx, GLSPV_NODE_DISCARD, glspv_get_void_type(), 0), nullptr);
    bool writes_memory = glspv_visit_shader(shader, find_memory_write, nullptr);
    glspv_node_list *statements = writes_memory ? &shader->prologue : &shader->epilogue;
    GLSPV_PUSH(shader->ctx, *statements, discard);
    glspv_add_assign(shader, &shader->prologue, glspv_make_variable_ref(shader, is_clipped),
                     results);
}

// A separable fragment stage tests all vectors. One without an output reads zero, and so passes.
void glspv_emulate_distances(struct glspv_program *program)
{
    static const enum glspv_builtin builtins[] = {GLSPV_BUILTIN_CLIP_DISTANCE,
                                                  GLSPV_BUILTIN_CULL_DISTANCE};
    struct glspv_shader *last = glspv_find_last_vertex_stage(program);
    struct glspv_shader *fragment = glspv_find_shader(program, GLSPV_STAGE_FRAGMENT);
    bool separable = program->ctx->gl.separable;
    if (!fragment && !separable) // nothing can discard, so the missing feature is an error
        return;
    glspv_node_list tests = {};
    for (size_t i = 0; i < GLSPV_COUNT(builtins); i++) {
        if (!glspv_is_emulated_distance(program->ctx, builtins[i]))
            continue;
        uint32_t vector_count = separable ? MAX_VECTOR_COUNT : 0;
        if (last)
            vector_count = pack_distances(last, builtins[i]);
        for (uint32_t k = 0; fragment && k < vector_count; k++)
            GLSPV_PUSH(program->ctx, tests,
                       make_fragment_test(fragment, builtins[i] == GLSPV_BUILTIN_CULL_DISTANCE, k));
    }
    if (tests.count)
        glspv_discard_fragments(fragment, &tests);
}
