// imageAtomicExchange() on floats, for a device without shaderImageFloat32Atomics. If a program
// calls it, all its r32f images become r32ui images of the same bits:
//
//     imageStore(i, p, v)   ->   imageStore(i, p, floatBitsToUint(v))
//     imageLoad(i, p)       ->   vec4(uintBitsToFloat(imageLoad(i, p).r), 0.0, 0.0, 1.0)
#include "gl/gl.h"
#include "gl/passes.h"
#include "tree/visitor.h"

struct atomic_usage {
    bool exchanges;
    bool requires_floats; // another atomic function, or a sparse load, uses a float image
};

struct image_conversion {
    struct glspv_shader *shader;
    struct glspv_map copies; // by function and index of the converted parameter
};

static bool is_float_image(const struct glspv_type *type)
{
    type = glspv_get_innermost_type(type);
    return type->kind == GLSPV_TYPE_IMAGE && type->image.kind == GLSPV_IMAGE_STORAGE &&
           type->scalar == GLSPV_FLOAT;
}

static enum glspv_visit_action analyze_atomics(void *atomic_usage, const struct glspv_node *node)
{
    struct atomic_usage *usage = atomic_usage;
    if (node->kind == GLSPV_NODE_OPERATION && node->child_count &&
        is_float_image(node->children[0]->type)) {
        bool is_atomic = node->op >= GLSPV_OP_ATOMIC_ADD && node->op <= GLSPV_OP_ATOMIC_DECREMENT;
        if (node->op == GLSPV_OP_ATOMIC_EXCHANGE)
            usage->exchanges = true;
        else if (is_atomic || node->flags & GLSPV_TEXTURE_SPARSE)
            usage->requires_floats = true;
    }
    return GLSPV_VISIT_CHILDREN;
}

static void convert_variable(struct glspv_context *ctx, struct glspv_variable *variable)
{
    const struct glspv_type *original = glspv_get_innermost_type(variable->type);
    struct glspv_type *image = glspv_copy_bytes(ctx, original, sizeof *original);
    image->scalar = GLSPV_UINT;
    image->image.format = original->image.format ? "r32ui" : nullptr;
    variable->type = glspv_copy_array_dimensions(ctx, variable->type, image);
    variable->qualifiers.precision = GLSPV_PRECISION_HIGH;
}

// Returns a copy of `function` whose parameter `index` is converted, since other calls may pass
// images of other formats.
static struct glspv_function *specialize_function(struct image_conversion *pass,
                                                  const struct glspv_function *function,
                                                  uint32_t index)
{
    struct glspv_shader *shader = pass->shader;
    void **slot = glspv_map_get_or_insert(shader->ctx, &pass->copies, (uintptr_t)function, index);
    if (*slot)
        return *slot;
    struct glspv_function *copy = glspv_create_function(
        shader->unit, function->name, function->result, function->parameter_count);
    struct glspv_map locals = {};
    for (uint32_t i = 0; i < function->parameter_count; i++)
        copy->parameters[i] = glspv_clone_variable(shader, function->parameters[i], &locals);
    convert_variable(shader->ctx, copy->parameters[index]);
    copy->body = glspv_clone_node(shader, function->body, &locals);
    copy->loc = function->loc;
    copy->precision = function->precision;
    copy->precise = function->precise;
    glspv_add_reachable_function(shader, copy);
    return *slot = copy;
}

static struct glspv_node *reinterpret_as(struct glspv_shader *shader, enum glspv_scalar scalar,
                                         struct glspv_node *value)
{
    return GLSPV_MAKE_OPERATION(shader, GLSPV_OP_BITCAST,
                                glspv_get_vector_type(scalar, value->type->count), value);
}

static struct glspv_node *convert_image_call(struct glspv_shader *shader, struct glspv_node *call)
{
    for (uint32_t i = 1; i < call->child_count; i++)
        if (call->children[i]->type->scalar == GLSPV_FLOAT)
            call->children[i] = reinterpret_as(shader, GLSPV_UINT, call->children[i]);
    const struct glspv_type *type = call->type;
    if (call->op != GLSPV_OP_IMAGE_LOAD && call->op != GLSPV_OP_ATOMIC_EXCHANGE)
        return call;
    call->type = glspv_get_vector_type(GLSPV_UINT, type->count);
    call->precision = GLSPV_PRECISION_HIGH;
    if (call->op == GLSPV_OP_ATOMIC_EXCHANGE)
        return reinterpret_as(shader, GLSPV_FLOAT, call);
    struct glspv_node *red =
        reinterpret_as(shader, GLSPV_FLOAT, glspv_make_element_access(shader, call, 0));
    return GLSPV_MAKE_CONSTRUCTOR(shader, type, red, glspv_make_float(shader, 0),
                                  glspv_make_float(shader, 0), glspv_make_float(shader, 1));
}

static struct glspv_node *convert_node(void *conversion, struct glspv_node *node)
{
    struct image_conversion *pass = conversion;
    bool had_float_image =
        node->child_count && node->children[0] && is_float_image(node->children[0]->type);
    glspv_rewrite_children(node, convert_node, pass);
    if (node->kind == GLSPV_NODE_VARIABLE)
        node->type = node->variable->type;
    for (uint32_t i = 0; node->kind == GLSPV_NODE_CALL && i < node->child_count; i++)
        if (is_float_image(node->function->parameters[i]->type) &&
            !is_float_image(node->children[i]->type))
            node->function = specialize_function(pass, node->function, i);
    if (!had_float_image || is_float_image(node->children[0]->type))
        return node;
    if (node->kind == GLSPV_NODE_INDEX)
        node->type = node->operands->base->type->element;
    else if (node->op == GLSPV_OP_NONUNIFORM)
        node->type = node->operands->operand->type;
    else if (node->kind == GLSPV_NODE_OPERATION)
        return convert_image_call(pass->shader, node);
    return node;
}

void glspv_gl_emulate_float_image_atomics(struct glspv_program *program)
{
    if (glspv_is_feature_supported(program->ctx, "shaderImageFloat32Atomics"))
        return;
    struct atomic_usage usage = {};
    for (uint32_t i = 0; i < program->shader_count; i++)
        glspv_visit_shader(program->shaders[i], analyze_atomics, &usage);
    if (!usage.exchanges || usage.requires_floats)
        return;
    GLSPV_FOR_EACH (uniform, program->bound->list) {
        const struct glspv_type *type = glspv_get_innermost_type(uniform->declared.type);
        uniform->has_uint_view =
            is_float_image(type) && type->image.format && strcmp(type->image.format, "r32f") == 0 &&
            !(uniform->declared.qualifiers.usage_flags & GLSPV_USAGE_HANDLE_ARRAY);
        for (int stage = 0; uniform->has_uint_view && stage < GLSPV_STAGE_COUNT; stage++)
            if (uniform->variables[stage])
                convert_variable(program->ctx, uniform->variables[stage]);
    }
    for (uint32_t i = 0; i < program->shader_count; i++)
        glspv_rewrite_shader(program->shaders[i], convert_node,
                             &(struct image_conversion){.shader = program->shaders[i]});
}
