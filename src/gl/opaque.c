// Vulkan binds an opaque object or a block singly or in a one-dimensional array, and has no atomic
// counters. So each opaque member of a struct becomes a separate flat array, and the struct keeps
// only its non-opaque members:
//
//     struct S { vec4 tint; sampler2D maps[3]; };   ->   struct S { vec4 tint; };
//     uniform S s[2];                                    uniform S s[2];
//                                                        uniform sampler2D s.maps[6];
//     s[i].maps[j]                                       s.maps[3 * i + j]
//
// An atomic counter likewise becomes an element of its binding's storage buffer.
//
// There are no pointers to a subrange of such an array, so a function with a struct, array or
// counter parameter is cloned for each uniform argument, and receives the data and an index
// instead.
#include "gl/passes.h"
#include "tree/properties.h"

#include <assert.h>

// A uniform, or one path through its members, with all array dimensions along the way.
struct path {
    struct path **members;        // of a struct; NULL for non-opaque members
    struct glspv_variable *array; // otherwise the opaque objects, or a buffer of counters
    uint32_t first;               // of counters: their start index in the buffer
};

// The part of a uniform that an expression or a parameter accesses.
struct view {
    const struct path *path;
    struct glspv_node *index; // flat, over the dimensions that are already selected
};

struct flattener {
    struct glspv_shader *shader;
    struct glspv_context *ctx;
    struct glspv_map views;           // by variable
    struct glspv_map data_types;      // by struct
    struct glspv_map counter_buffers; // by binding
    struct glspv_map copies;          // a trie: by function, then by each argument's path and index
};

static bool is_single_descriptor(const struct glspv_type *type)
{
    return type->block || (type->kind != GLSPV_TYPE_ARRAY && glspv_is_opaque(type));
}

// Returns `type` without its opaque members, or NULL if no member remains.
static const struct glspv_type *get_data_type(struct flattener *pass, const struct glspv_type *type)
{
    const struct glspv_type *element = glspv_get_innermost_type(type);
    if (is_single_descriptor(element))
        return nullptr;
    if (!glspv_type_contains_opaque(element))
        return type;
    struct glspv_type *data = glspv_map_get(&pass->data_types, (uintptr_t)element, 0);
    if (!data) {
        data = glspv_copy_bytes(pass->ctx, element, sizeof *element);
        data->members = GLSPV_NEW(pass->ctx, struct glspv_member, element->count);
        data->count = 0;
        for (uint32_t i = 0; i < element->count; i++) {
            struct glspv_member member = element->members[i];
            member.type = get_data_type(pass, member.type);
            if (member.type)
                data->members[data->count++] = member;
        }
        glspv_cache_struct_properties(pass->ctx, data);
        *glspv_map_get_or_insert(pass->ctx, &pass->data_types, (uintptr_t)element, 0) = data;
    }
    return data->count ? glspv_copy_array_dimensions(pass->ctx, type, data) : nullptr;
}

static struct glspv_variable *get_counter_buffer(struct flattener *pass, int32_t declared_binding)
{
    uint32_t binding = glspv_get_value_or_zero(declared_binding);
    struct glspv_variable *buffer = glspv_map_get(&pass->counter_buffers, binding, 0);
    if (buffer)
        return buffer;
    struct glspv_member *counters = GLSPV_NEW(pass->ctx, struct glspv_member, 1);
    counters->name = "counters";
    counters->type = glspv_create_array_type(pass->ctx, glspv_get_scalar_type(GLSPV_UINT), 0);
    counters->qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_LOCAL);
    const char *name = glspv_format_string(pass->ctx, GLSPV_COUNTER_BLOCK "%u", binding);
    buffer = glspv_add_global(
        pass->shader, "",
        glspv_create_block_type(pass->ctx, name, GLSPV_PACKING_STD430, counters, 1),
        GLSPV_STORAGE_BUFFER);
    *glspv_map_get_or_insert(pass->ctx, &pass->counter_buffers, binding, 0) = buffer;
    return buffer;
}

// `outer` is the product of the dimensions around the member, or 0 if there are none.
static struct path *split_member(struct flattener *pass, const struct glspv_member *member,
                                 uint32_t outer)
{
    const struct glspv_type *element = glspv_get_innermost_type(member->type);
    struct path *path = GLSPV_NEW(pass->ctx, struct path, 1);
    uint64_t count = outer;
    if (element != member->type) {
        count = (uint64_t)(outer ? outer : 1) * glspv_get_array_element_count(member->type);
        if (!count || count > pass->ctx->limits.object_scalars)
            glspv_raise_error(pass->ctx, &member->loc,
                              "'%s' requires a size of at most %u descriptors", member->name,
                              pass->ctx->limits.object_scalars);
    }

    if (element->kind == GLSPV_TYPE_ATOMIC_COUNTER) {
        int32_t offset = member->qualifiers.offset;
        path->array = get_counter_buffer(pass, member->qualifiers.binding);
        path->first = glspv_get_value_or_zero(offset) / GLSPV_COUNTER_SIZE;
    } else if (is_single_descriptor(element)) {
        const struct glspv_type *type =
            count ? glspv_create_array_type(pass->ctx, element, (uint32_t)count) : element;
        path->array = glspv_add_global(pass->shader, member->name, type, GLSPV_STORAGE_UNIFORM);
        path->array->qualifiers = member->qualifiers;
        path->array->loc = member->loc;
    } else {
        path->members = GLSPV_NEW(pass->ctx, struct path *, element->count);
        for (uint32_t i = 0; i < element->count; i++) {
            struct glspv_member inner = element->members[i];
            if (!glspv_type_contains_opaque(inner.type))
                continue;
            inner.name = glspv_format_string(pass->ctx, "%s.%s", member->name, inner.name);
            inner.qualifiers.storage = GLSPV_STORAGE_UNIFORM;
            path->members[i] = split_member(pass, &inner, (uint32_t)count);
        }
    }
    return path;
}

static void add_view(struct flattener *pass, const struct glspv_variable *variable,
                     struct view view)
{
    *glspv_map_get_or_insert(pass->ctx, &pass->views, (uintptr_t)variable, 0) =
        glspv_copy_bytes(pass->ctx, &view, sizeof view);
}

static void split_uniform(struct flattener *pass, struct glspv_variable *uniform)
{
    struct glspv_member root_member = {uniform->name, uniform->type, uniform->qualifiers,
                                       uniform->loc};
    add_view(pass, uniform,
             (struct view){split_member(pass, &root_member, 0), glspv_make_int(pass->shader, 0)});
    const struct glspv_type *data = get_data_type(pass, uniform->type);
    if (data)
        uniform->type = data;
    else
        glspv_remove_variable(pass->shader, uniform);
}

static struct glspv_node *rewrite_node(void *flattener, struct glspv_node *node);

// index * count + inner
static struct glspv_node *combine_indices(struct glspv_shader *shader, struct glspv_node *index,
                                          uint32_t count, struct glspv_node *inner)
{
    if (index->kind == GLSPV_NODE_CONSTANT && inner->kind == GLSPV_NODE_CONSTANT)
        return glspv_make_int(shader, (int32_t)(*index->scalars * count + *inner->scalars));
    if (inner->type != index->type)
        inner = GLSPV_MAKE_CONSTRUCTOR(shader, index->type, inner);
    if (index->kind == GLSPV_NODE_CONSTANT && !*index->scalars)
        return inner;
    index =
        glspv_make_binary(shader, index, GLSPV_OP_MULTIPLY, glspv_make_int(shader, (int32_t)count));
    return glspv_make_binary(shader, index, GLSPV_OP_ADD, inner);
}

static struct view resolve_view(struct flattener *pass, struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_VARIABLE) {
        const struct view *view = glspv_map_get(&pass->views, (uintptr_t)node->variable, 0);
        assert(view);
        return (struct view){view->path, glspv_clone_node(pass->shader, view->index, nullptr)};
    }
    struct view view = resolve_view(pass, node->operands->base);
    if (node->kind == GLSPV_NODE_MEMBER)
        view.path = view.path->members[node->member];
    else
        view.index = combine_indices(pass->shader, view.index, node->operands->base->type->count,
                                     rewrite_node(pass, node->operands->index));
    return view;
}

// Returns an access to the single opaque object, block or counter that `node` selects.
static struct glspv_node *make_opaque_access(struct flattener *pass, struct glspv_node *node)
{
    struct glspv_shader *shader = pass->shader;
    struct view view = resolve_view(pass, node);
    struct glspv_node *array = glspv_make_variable_ref(shader, view.path->array);
    array->loc = node->loc;
    if (node->type->kind == GLSPV_TYPE_ATOMIC_COUNTER)
        return glspv_make_index(shader, glspv_make_element_access(shader, array, 0),
                                combine_indices(shader,
                                                glspv_make_int(shader, (int32_t)view.path->first),
                                                1, view.index));
    return array->type->kind == GLSPV_TYPE_ARRAY ? glspv_make_index(shader, array, view.index)
                                                 : array;
}

// Returns an access to the non-opaque data that `node` selects.
static struct glspv_node *make_data_access(struct flattener *pass, struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_VARIABLE) {
        node->type = node->variable->type;
        return node;
    }
    const struct glspv_type *base_type = node->operands->base->type;
    struct glspv_node *base = make_data_access(pass, node->operands->base);
    if (node->kind == GLSPV_NODE_INDEX)
        return glspv_make_index(pass->shader, base, rewrite_node(pass, node->operands->index));
    uint32_t member = 0;
    while (strcmp(base->type->members[member].name, base_type->members[node->member].name) != 0)
        member++;
    return glspv_make_element_access(pass->shader, base, member);
}

static bool has_view(const struct flattener *pass, const struct glspv_node *node)
{
    return glspv_map_get(&pass->views, (uintptr_t)glspv_get_root_variable(node), 0);
}

static bool needs_copy(const struct flattener *pass, const struct glspv_node *argument)
{
    return has_view(pass, argument) && glspv_type_contains_opaque(argument->type) &&
           (!is_single_descriptor(argument->type) ||
            argument->type->kind == GLSPV_TYPE_ATOMIC_COUNTER);
}

// A node of the trie of function clones.
struct specialization_node {
    struct glspv_function *function;
};

// A constant index is part of the key, so that the device need not index descriptors dynamically.
static struct specialization_node *find_specialization(struct flattener *pass, const void *parent,
                                                       const struct view *view)
{
    uint64_t index = view->index->kind == GLSPV_NODE_CONSTANT ? *view->index->scalars : UINT64_MAX;
    const uint64_t keys[] = {(uintptr_t)view->path, index};
    struct specialization_node *specialization_node = nullptr;
    for (size_t i = 0; i < GLSPV_COUNT(keys); i++, parent = specialization_node) {
        void **slot = glspv_map_get_or_insert(pass->ctx, &pass->copies, (uintptr_t)parent, keys[i]);
        if (!*slot)
            *slot = GLSPV_NEW(pass->ctx, struct specialization_node, 1);
        specialization_node = *slot;
    }
    return specialization_node;
}

// `views` has an entry for each parameter, with a NULL path for unchanged parameters.
static struct glspv_function *copy_function(struct flattener *pass,
                                            const struct glspv_function *original,
                                            const struct view *views, uint32_t parameter_count)
{
    struct glspv_shader *shader = pass->shader;
    struct glspv_function *copy =
        glspv_create_function(shader->unit, original->name, original->result, parameter_count);
    struct glspv_variable **next = copy->parameters;
    struct glspv_map locals = {};
    copy->precision = original->precision;
    copy->precise = original->precise;
    copy->loc = original->loc;
    for (uint32_t i = 0; i < original->parameter_count; i++) {
        struct glspv_variable *parameter =
            glspv_clone_variable(shader, original->parameters[i], &locals);
        struct view view = views[i];
        const struct glspv_type *data =
            view.path ? get_data_type(pass, parameter->type) : parameter->type;
        if (data) {
            parameter->type = data;
            *next++ = parameter;
        }
        if (view.path && view.index->kind != GLSPV_NODE_CONSTANT) {
            *next = glspv_create_variable(
                shader->unit, glspv_format_string(pass->ctx, "%s.index", parameter->name),
                view.index->type, GLSPV_STORAGE_PARAMETER);
            (*next)->qualifiers.flags = GLSPV_IN;
            view.index = glspv_make_variable_ref(shader, *next++);
        }
        if (view.path)
            add_view(pass, parameter, view);
    }
    copy->body = glspv_clone_node(shader, original->body, &locals);
    return copy;
}

// Appends the data and the index of `argument`, where present, to `arguments`.
static struct view pass_argument(struct flattener *pass, struct glspv_node *argument,
                                 glspv_node_list *arguments)
{
    if (get_data_type(pass, argument->type)) {
        glspv_node_list statements = {};
        glspv_move_indices_to_temporaries(pass->shader, &statements, argument);
        GLSPV_FOR_EACH (step, statements)
            rewrite_node(pass, step);
        struct glspv_node *data =
            make_data_access(pass, glspv_clone_node(pass->shader, argument, nullptr));
        GLSPV_PUSH(pass->ctx, *arguments, glspv_make_sequence(pass->shader, &statements, data));
    }
    struct view view = resolve_view(pass, argument);
    if (view.index->kind != GLSPV_NODE_CONSTANT)
        GLSPV_PUSH(pass->ctx, *arguments, view.index);
    return view;
}

static struct glspv_node *rewrite_call(struct flattener *pass, struct glspv_node *call)
{
    struct view *views = GLSPV_NEW(pass->ctx, struct view, call->child_count);
    glspv_node_list arguments = {};
    struct specialization_node *specialization_node = nullptr;
    for (uint32_t i = 0; i < call->child_count; i++) {
        if (needs_copy(pass, call->children[i])) {
            views[i] = pass_argument(pass, call->children[i], &arguments);
            specialization_node = find_specialization(
                pass, specialization_node ? (void *)specialization_node : call->function,
                &views[i]);
        } else {
            struct glspv_node *argument = rewrite_node(pass, call->children[i]);
            GLSPV_PUSH(pass->ctx, arguments, argument);
        }
    }
    if (specialization_node && !specialization_node->function)
        specialization_node->function = copy_function(pass, call->function, views, arguments.count);
    if (specialization_node)
        call->function = specialization_node->function;
    call->children = arguments.items;
    call->child_count = arguments.count;
    glspv_add_reachable_function(pass->shader, call->function);
    return call;
}

// atomicCounterIncrement() returns the old value, and atomicCounterDecrement() the new value.
static struct glspv_node *rewrite_counter_operation(struct flattener *pass, struct glspv_node *node)
{
    struct glspv_shader *shader = pass->shader;
    bool is_decrement = node->op == GLSPV_OP_ATOMIC_DECREMENT;
    struct glspv_node *old = GLSPV_MAKE_OPERATION(
        shader, GLSPV_OP_ATOMIC_ADD, node->type, rewrite_node(pass, node->operands->operand),
        glspv_make_uint(shader, is_decrement ? UINT32_MAX : 1));
    return is_decrement
               ? glspv_make_binary(shader, old, GLSPV_OP_SUBTRACT, glspv_make_uint(shader, 1))
               : old;
}

static struct glspv_node *rewrite_node(void *flattener, struct glspv_node *node)
{
    struct flattener *pass = flattener;
    if (node->kind == GLSPV_NODE_CALL)
        return rewrite_call(pass, node);
    if (node->kind == GLSPV_NODE_OPERATION &&
        (node->op == GLSPV_OP_ATOMIC_INCREMENT || node->op == GLSPV_OP_ATOMIC_DECREMENT))
        return rewrite_counter_operation(pass, node);
    if (!has_view(pass, node))
        return glspv_rewrite_children(node, rewrite_node, pass);
    if (is_single_descriptor(node->type))
        return make_opaque_access(pass, node);
    if (glspv_type_contains_opaque(node->type) || glspv_is_block(node->type))
        glspv_raise_error(pass->ctx, &node->loc,
                          "a value of type '%s' can only be indexed, have a member accessed, or be "
                          "passed to a function",
                          glspv_get_type_name(pass->ctx, node->type));
    if (node->kind == GLSPV_NODE_MEMBER && glspv_type_contains_opaque(node->operands->base->type))
        return make_data_access(pass, node);
    return glspv_rewrite_children(node, rewrite_node, pass);
}

static bool is_resource(const struct glspv_variable *variable)
{
    enum glspv_storage storage = variable->qualifiers.storage;
    return (storage == GLSPV_STORAGE_UNIFORM || storage == GLSPV_STORAGE_BUFFER) &&
           (glspv_type_contains_opaque(variable->type) || glspv_is_block(variable->type));
}

static bool needs_flattening(const struct glspv_variable *variable)
{
    const struct glspv_type *type = variable->type;
    type = type->kind == GLSPV_TYPE_ARRAY ? type->element : type;
    return is_resource(variable) &&
           (!is_single_descriptor(type) || type->kind == GLSPV_TYPE_ATOMIC_COUNTER);
}

// If any uniform needs flattening, one-dimensional arrays such as `uniform sampler2D a[2]` are
// flattened too. Otherwise `f(a)` would rewrite the body of f before `f(s.maps)` clones it.
void glspv_flatten_opaque_uniforms(struct glspv_shader *shader)
{
    struct flattener pass = {.shader = shader, .ctx = shader->ctx};
    bool needed = false;
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        needed |= needs_flattening(variable);
    if (!needed)
        return;
    for (uint32_t i = 0, count = shader->unit->globals.count; i < count; i++) {
        struct glspv_variable *variable = shader->unit->globals.items[i];
        if (needs_flattening(variable) ||
            (is_resource(variable) && variable->type->kind == GLSPV_TYPE_ARRAY &&
             glspv_is_opaque(variable->type)))
            split_uniform(&pass, variable);
    }
    shader->functions.count = 0;
    shader->reachable = (struct glspv_map){};
    glspv_add_reachable_function(shader, shader->unit->entry);
    glspv_rewrite_shader(shader, rewrite_node, &pass);
}
