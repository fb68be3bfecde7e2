// GL_ARB_bindless_texture. A sampler or an image that is a value becomes its 64-bit handle, whose
// low word indexes a runtime array of descriptors:
//
//     flat in sampler2D s;   ->   flat in uvec2 s;
//                                 uniform sampler2D array[];
//     texture(s, p)               texture(nonuniformEXT(array[s.x]), p)
//
// There is an array for each type, format and set of memory qualifiers. Those of one descriptor
// type share a binding. A bound uniform remains a descriptor if only built-in functions receive it.
#include "gl/gl.h"
#include "gl/passes.h"
#include "tree/properties.h"
#include "tree/visitor.h"

enum {
    COHERENCE_FLAGS = GLSPV_ANY_COHERENT | GLSPV_VOLATILE | GLSPV_NONPRIVATE,
    ACCESS_FLAGS = GLSPV_READONLY | GLSPV_WRITEONLY,
};

struct handle_conversion {
    struct glspv_context *ctx;
    struct glspv_shader *shader;
    struct glspv_map types;           // by source type
    struct glspv_map handle_uniforms; // the names of the loose uniforms that hold handles
    struct glspv_map arrays;          // of `shader`, by name
    // These keep their declared type and qualifiers until the code is rewritten. May repeat.
    GLSPV_LIST(struct glspv_variable *) variables;
};

static bool contains_handle(const struct glspv_type *type)
{
    return glspv_get_content_flags(type) & GLSPV_CONTAINS_HANDLE;
}

static bool is_loose_uniform(const struct glspv_variable *variable)
{
    return variable && variable->qualifiers.storage == GLSPV_STORAGE_UNIFORM &&
           !glspv_is_block(variable->type);
}

static bool is_bound_uniform(const struct handle_conversion *pass,
                             const struct glspv_variable *variable)
{
    return is_loose_uniform(variable) &&
           !glspv_map_get_name(&pass->handle_uniforms, variable->name);
}

// Whether operand `index` of `node` is the sampler or image of a built-in function.
static bool is_descriptor_operand(const struct glspv_node *node, uint32_t index)
{
    return node->kind == GLSPV_NODE_OPERATION && node->op != GLSPV_OP_NONUNIFORM &&
           glspv_is_handle_type(node->children[index]->type);
}

static void add_handle_uniform(struct handle_conversion *pass, struct glspv_variable *uniform)
{
    *glspv_map_get_or_insert_name(pass->ctx, &pass->handle_uniforms, uniform->name) = uniform;
}

static enum glspv_visit_action find_uniform_values(void *pass, const struct glspv_node *node)
{
    for (uint32_t i = glspv_is_access_expression(node); i < node->child_count; i++) {
        const struct glspv_node *operand = node->children[i];
        if (!operand || !contains_handle(operand->type) || is_descriptor_operand(node, i))
            continue;
        struct glspv_variable *root = glspv_get_root_variable(operand);
        if (is_loose_uniform(root))
            add_handle_uniform(pass, root);
    }
    return GLSPV_VISIT_CHILDREN;
}

static const struct glspv_type *convert_type(struct handle_conversion *pass,
                                             const struct glspv_type *type);

static void convert_declaration(struct handle_conversion *pass, const struct glspv_type **type,
                                struct glspv_qualifiers *qualifiers)
{
    const struct glspv_type *element = glspv_get_innermost_type(*type);
    *type = convert_type(pass, *type);
    if (!glspv_is_handle_type(element))
        return;
    struct glspv_type *named = glspv_copy_bytes(pass->ctx, element, sizeof *element);
    named->name = glspv_get_type_name(pass->ctx, element);
    qualifiers->handle_type = named;
    qualifiers->precision = GLSPV_PRECISION_NONE;
    if (element->image.kind == GLSPV_IMAGE_STORAGE) // they qualify the image, not the handle
        qualifiers->flags &= ~GLSPV_MEMORY_QUALIFIERS;
}

static const struct glspv_type *convert_struct(struct handle_conversion *pass,
                                               const struct glspv_type *type)
{
    struct glspv_type *copy = glspv_copy_bytes(pass->ctx, type, sizeof *type);
    copy->members = glspv_copy_bytes(pass->ctx, type->members, type->count * sizeof *type->members);
    for (uint32_t i = 0; i < copy->count; i++)
        convert_declaration(pass, &copy->members[i].type, &copy->members[i].qualifiers);
    glspv_cache_struct_properties(pass->ctx, copy);
    return copy;
}

static const struct glspv_type *convert_type(struct handle_conversion *pass,
                                             const struct glspv_type *type)
{
    if (!glspv_is_aggregate(type))
        return glspv_is_handle_type(type) ? glspv_get_vector_type(GLSPV_UINT, 2) : type;
    const struct glspv_type *converted = glspv_map_get(&pass->types, (uintptr_t)type, 0);
    if (converted)
        return converted;
    if (!contains_handle(type))
        converted = type;
    else if (type->kind == GLSPV_TYPE_STRUCT)
        converted = convert_struct(pass, type);
    else
        converted = glspv_copy_array_dimensions(pass->ctx, type,
                                                convert_type(pass, glspv_get_innermost_type(type)));
    *glspv_map_get_or_insert(pass->ctx, &pass->types, (uintptr_t)type, 0) = (void *)converted;
    return converted;
}

// Returns the memory qualifiers of the declaration that the image expression `node` reads. An
// expression with several sources has the coherence of them all.
static uint32_t get_image_flags(const struct glspv_node *node)
{
    while (node->kind == GLSPV_NODE_INDEX)
        node = node->operands->base;
    if (node->kind == GLSPV_NODE_VARIABLE)
        return node->variable->qualifiers.flags;
    if (node->kind == GLSPV_NODE_MEMBER)
        return node->operands->base->type->members[node->member].qualifiers.flags;
    uint32_t flags = 0;
    for (uint32_t i = 0; i < node->child_count; i++)
        if (glspv_is_handle_type(glspv_get_innermost_type(node->children[i]->type)))
            flags |= get_image_flags(node->children[i]);
    return flags & COHERENCE_FLAGS;
}

// A handle may have lost its format in a conversion, but Vulkan's image atomics require one. The
// texel type implies it (GLSL 4.60, 8.12).
static const char *get_image_format(const struct glspv_node *call, const struct glspv_node *image)
{
    static const char *const atomic_formats[GLSPV_SCALAR_COUNT] = {
        [GLSPV_INT] = "r32i",   [GLSPV_UINT] = "r32ui",   [GLSPV_FLOAT] = "r32f",
        [GLSPV_INT64] = "r64i", [GLSPV_UINT64] = "r64ui",
    };
    if (call->op >= GLSPV_OP_ATOMIC_ADD && call->op <= GLSPV_OP_ATOMIC_DECREMENT &&
        call->type->kind != GLSPV_TYPE_VECTOR)
        return atomic_formats[image->type->scalar];
    return image->kind == GLSPV_NODE_TERNARY ? nullptr : image->type->image.format;
}

// Returns the array of descriptors for the operand `image` of `call`.
static struct glspv_variable *get_descriptor_array(struct handle_conversion *pass,
                                                   const struct glspv_node *call,
                                                   const struct glspv_node *image)
{
    bool is_storage = image->type->image.kind == GLSPV_IMAGE_STORAGE;
    uint32_t flags = is_storage ? get_image_flags(image) & (COHERENCE_FLAGS | ACCESS_FLAGS) : 0;
    const char *format = get_image_format(call, image);
    const char *name = glspv_format_string(pass->ctx, GLSPV_HANDLE_ARRAY ".%s",
                                           glspv_get_type_name(pass->ctx, image->type));
    if (is_storage)
        name = glspv_format_string(pass->ctx, "%s.%s.%x", name, format ? format : "unknown", flags);
    void **slot = glspv_map_get_or_insert_name(pass->ctx, &pass->arrays, name);
    if (*slot)
        return *slot;
    struct glspv_type *element = glspv_copy_bytes(pass->ctx, image->type, sizeof *image->type);
    element->image.format = format;
    struct glspv_variable *array = glspv_create_variable(
        pass->shader->unit, name, glspv_create_array_type(pass->ctx, element, 0),
        GLSPV_STORAGE_UNIFORM);
    array->loc = image->loc;
    array->qualifiers.flags = flags;
    array->qualifiers.usage_flags = GLSPV_USAGE_HANDLE_ARRAY;
    glspv_get_usage(pass->shader, array)->generated = true;
    GLSPV_PUSH(pass->ctx, pass->shader->handle_arrays, array);
    return *slot = array;
}

static bool is_constant_uniform_access(const struct glspv_node *node)
{
    for (; glspv_is_access_expression(node); node = node->operands->base)
        if (node->kind == GLSPV_NODE_INDEX && node->operands->index->kind != GLSPV_NODE_CONSTANT)
            return false;
    return node->kind == GLSPV_NODE_VARIABLE &&
           node->variable->qualifiers.storage == GLSPV_STORAGE_UNIFORM;
}

// The extension requires only dynamically uniform handles to work, so the feature is optional.
static bool supports_nonuniform_index(const struct glspv_context *ctx,
                                      const struct glspv_variable *array)
{
    static const char *const features[] = {
        [GLSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER] = "shaderSampledImageArrayNonUniformIndexing",
        [GLSPV_DESCRIPTOR_STORAGE_IMAGE] = "shaderStorageImageArrayNonUniformIndexing",
        [GLSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER] = "shaderUniformTexelBufferArrayNonUniformIndexing",
        [GLSPV_DESCRIPTOR_STORAGE_TEXEL_BUFFER] = "shaderStorageTexelBufferArrayNonUniformIndexing",
    };
    return glspv_is_feature_supported(ctx, features[glspv_get_descriptor_type(array)]);
}

static struct glspv_node *convert_node(void *conversion, struct glspv_node *node);

// Returns the descriptor for the operand `image` of `call`. Later passes may evaluate it more than
// once, so its side effects go to `statements`.
static struct glspv_node *make_descriptor_access(struct handle_conversion *pass,
                                                 glspv_node_list *statements,
                                                 const struct glspv_node *call,
                                                 struct glspv_node *image)
{
    struct glspv_shader *shader = pass->shader;
    struct glspv_variable *array = get_descriptor_array(pass, call, image);
    struct glspv_node *handle = convert_node(pass, image);
    bool is_nonuniform =
        !is_constant_uniform_access(handle) && supports_nonuniform_index(pass->ctx, array);
    if (glspv_has_side_effects(handle))
        handle = glspv_make_variable_ref(shader, glspv_add_temporary(shader, statements, handle));
    struct glspv_node *access = glspv_make_index(shader, glspv_make_variable_ref(shader, array),
                                                 glspv_make_element_access(shader, handle, 0));
    access->loc = call->loc;
    return is_nonuniform ? GLSPV_MAKE_OPERATION(shader, GLSPV_OP_NONUNIFORM, access->type, access)
                         : access;
}

static struct glspv_node *convert_node(void *conversion, struct glspv_node *node)
{
    struct handle_conversion *pass = conversion;
    if (is_bound_uniform(pass, glspv_get_root_variable(node)))
        return glspv_rewrite_children(node, convert_node, pass);
    if ((node->kind == GLSPV_NODE_VARIABLE || node->kind == GLSPV_NODE_DECLARE) &&
        convert_type(pass, node->variable->type) != node->variable->type)
        GLSPV_PUSH(pass->ctx, pass->variables, node->variable);
    glspv_node_list statements = {};
    for (uint32_t i = 0; i < node->child_count; i++) {
        struct glspv_node *operand = node->children[i];
        if (!operand)
            continue;
        bool is_handle = is_descriptor_operand(node, i) &&
                         !is_bound_uniform(pass, glspv_get_root_variable(operand));
        node->children[i] = is_handle ? make_descriptor_access(pass, &statements, node, operand)
                                      : convert_node(pass, operand);
    }
    node->type = convert_type(pass, node->type);
    return statements.count ? glspv_make_sequence(pass->shader, &statements, node) : node;
}

static void convert_shader(struct handle_conversion *pass, struct glspv_shader *shader)
{
    pass->shader = shader;
    pass->arrays = (struct glspv_map){};
    pass->variables.count = 0;
    glspv_rewrite_shader(shader, convert_node, pass);
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        if (is_bound_uniform(pass, variable))
            continue;
        if (is_loose_uniform(variable) && !glspv_get_array_element_count(variable->type))
            glspv_raise_error(pass->ctx, &variable->loc,
                              "the array of handles '%s' requires an explicit size",
                              variable->name);
        GLSPV_PUSH(pass->ctx, pass->variables, variable);
    }
    GLSPV_FOR_EACH (function, shader->functions) {
        function->result = convert_type(pass, function->result);
        for (uint32_t i = 0; i < function->parameter_count; i++)
            GLSPV_PUSH(pass->ctx, pass->variables, function->parameters[i]);
    }
    GLSPV_FOR_EACH (variable, pass->variables)
        convert_declaration(pass, &variable->type, &variable->qualifiers);
}

bool glspv_gl_uses_handles(const struct glspv_program *program)
{
    for (uint32_t i = 0; i < program->shader_count; i++)
        if (program->shaders[i]->unit->uses_handles)
            return true;
    return false;
}

void glspv_gl_convert_handles(struct glspv_program *program)
{
    struct handle_conversion pass = {.ctx = program->ctx};
    for (uint32_t i = 0; i < program->shader_count; i++) {
        GLSPV_FOR_EACH (variable, program->shaders[i]->unit->globals)
            if (variable->qualifiers.usage_flags & GLSPV_USAGE_BINDLESS)
                add_handle_uniform(&pass, variable);
        glspv_visit_shader(program->shaders[i], find_uniform_values, &pass);
    }
    for (uint32_t i = 0; i < program->shader_count; i++)
        convert_shader(&pass, program->shaders[i]);
}

void glspv_declare_handle_arrays(struct glspv_shader *shader)
{
    GLSPV_FOR_EACH (array, shader->handle_arrays)
        GLSPV_PUSH(shader->ctx, shader->unit->globals, array);
}
