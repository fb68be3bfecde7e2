// Accesses to objects that contain doubles, and copies between their representations.
#include "gl/doubles/doubles.h"

#include <assert.h>

enum { MAX_UNROLLED_ELEMENT_COUNT = 4 };

static struct glspv_node *clone_node(struct glspv_double_pass *pass, const struct glspv_node *node)
{
    return glspv_clone_node(pass->shader, node, nullptr);
}

static bool is_value(const struct glspv_double_access *access)
{
    return access->representation.storage == GLSPV_DOUBLES_IN_VALUE;
}

// Returns double `index` of `words`: a uvec2, a uvec4, or an aggregate of those.
static struct glspv_node *access_packed_double(struct glspv_double_pass *pass,
                                               const struct glspv_node *words, uint32_t index)
{
    struct glspv_node *vector = clone_node(pass, words);
    if (glspv_is_aggregate(vector->type))
        vector = glspv_make_element_access(pass->shader, vector, index / 2);
    return vector->type->count == 2
               ? vector
               : glspv_make_component_range(pass->shader, vector, index % 2 * 2, 2);
}

// Replaces the `node` of a vector by its `components`.
static void expand_components(struct glspv_double_pass *pass, struct glspv_double_access *vector)
{
    for (uint32_t i = 0; vector->node && i < vector->type->count; i++)
        vector->components[i] =
            is_value(vector)
                ? glspv_make_element_access(pass->shader, clone_node(pass, vector->node), i)
                : access_packed_double(pass, vector->node, i);
    vector->node = nullptr;
}

// index == 0 ? x : index == 1 ? y : z
static struct glspv_node *select_component(struct glspv_double_pass *pass,
                                           struct glspv_double_access *vector,
                                           const struct glspv_node *index)
{
    struct glspv_shader *shader = pass->shader;
    expand_components(pass, vector);
    if (index->kind == GLSPV_NODE_CONSTANT && *index->scalars < vector->type->count)
        return vector->components[*index->scalars];
    struct glspv_node *selected = vector->components[vector->type->count - 1];
    for (uint32_t i = vector->type->count - 1; i--;) {
        struct glspv_node *position =
            GLSPV_MAKE_CONSTRUCTOR(shader, index->type, glspv_make_uint(shader, i));
        struct glspv_node *matches =
            glspv_make_binary(shader, clone_node(pass, index), GLSPV_OP_EQUAL, position);
        selected = glspv_make_ternary(shader, matches, vector->components[i], selected);
    }
    return selected;
}

// The select_ functions narrow `access` to a part of it, and reuse its nodes.

static void select_element(struct glspv_double_pass *pass, struct glspv_double_access *access,
                           struct glspv_node *index)
{
    const struct glspv_type *type = access->type;
    if (type->kind == GLSPV_TYPE_VECTOR && !(access->node && is_value(access))) {
        access->node = select_component(pass, access, index);
    } else if (type->kind == GLSPV_TYPE_MATRIX && access->representation.layout.row_major) {
        for (uint32_t i = 0; i < type->element->count; i++) {
            struct glspv_double_access row = {
                .type = glspv_get_vector_type(GLSPV_DOUBLE, type->count),
                .representation = access->representation,
                .node = glspv_make_element_access(pass->shader, clone_node(pass, access->node), i)};
            access->components[i] = select_component(pass, &row, index);
        }
        access->node = nullptr;
    } else {
        access->node = glspv_make_index(pass->shader, access->node, index);
    }
    access->type = type->element;
}

static void select_member(struct glspv_double_pass *pass, struct glspv_double_access *access,
                          uint32_t member)
{
    const struct glspv_type *type = access->type;
    struct glspv_node *base = access->node;
    uint32_t index =
        glspv_lower_double_type(pass, type, access->representation).member_indices[member];
    access->type = type->members[member].type;
    access->node = glspv_make_element_access(pass->shader, base, index);
    if (access->representation.storage != GLSPV_DOUBLES_IN_BUFFER)
        return;
    access->representation.layout =
        glspv_get_member_layout(type, member, access->representation.layout);
    if (access->type == glspv_get_vector_type(GLSPV_DOUBLE, 3)) {
        access->components[0] = access_packed_double(pass, access->node, 0);
        access->components[1] = access_packed_double(pass, access->node, 1);
        access->components[2] =
            glspv_make_element_access(pass->shader, clone_node(pass, base), index + 1);
        access->node = nullptr;
    }
}

static void select_swizzle(struct glspv_double_pass *pass, struct glspv_double_access *access,
                           const struct glspv_node *swizzle)
{
    if (access->type->kind == GLSPV_TYPE_VECTOR)
        expand_components(pass, access);
    else
        access->components[0] = access->node;
    struct glspv_double_access result = {swizzle->type, access->representation, nullptr, {}};
    for (uint32_t i = 0; i < swizzle->type->count; i++)
        result.components[i] = clone_node(pass, access->components[swizzle->swizzle[i]]);
    if (swizzle->type->kind == GLSPV_TYPE_SCALAR)
        result.node = result.components[0];
    *access = result;
}

static struct glspv_double_access clone_access(struct glspv_double_pass *pass,
                                               const struct glspv_double_access *access)
{
    struct glspv_double_access copy = *access;
    copy.node = clone_node(pass, access->node);
    for (uint32_t i = 0; !access->node && i < access->type->count; i++)
        copy.components[i] = clone_node(pass, access->components[i]);
    return copy;
}

// Returns member or element `index` of `access`, or the element `counter` if that is not NULL.
static struct glspv_double_access get_element(struct glspv_double_pass *pass,
                                              const struct glspv_double_access *access,
                                              uint32_t index, struct glspv_variable *counter)
{
    struct glspv_double_access element = clone_access(pass, access);
    if (access->type->kind == GLSPV_TYPE_STRUCT)
        select_member(pass, &element, index);
    else
        select_element(pass, &element,
                       counter ? glspv_make_variable_ref(pass->shader, counter)
                               : glspv_make_int(pass->shader, (int32_t)index));
    return element;
}

bool glspv_is_direct_access(struct glspv_double_pass *pass, const struct glspv_node *node)
{
    if (!glspv_contains_double(pass, node->type))
        return true;
    for (; glspv_is_access_expression(node); node = node->operands->base)
        if (node->kind == GLSPV_NODE_SWIZZLE)
            return false;
    return node->kind != GLSPV_NODE_VARIABLE ||
           glspv_get_double_representation(pass, node->variable).storage == GLSPV_DOUBLES_IN_VALUE;
}

struct glspv_double_access glspv_evaluate_once(struct glspv_double_pass *pass,
                                               glspv_node_list *statements,
                                               const struct glspv_type *type,
                                               struct glspv_node *value)
{
    if (statements && value->kind != GLSPV_NODE_CONSTANT)
        value = glspv_make_variable_ref(pass->shader,
                                        glspv_add_temporary(pass->shader, statements, value));
    return (struct glspv_double_access){.type = type, .node = value};
}

static void lower_access(struct glspv_double_pass *pass, glspv_node_list *statements,
                         struct glspv_node *node, struct glspv_double_access *access)
{
    const struct glspv_type *type = node->type;
    if (node->kind == GLSPV_NODE_VARIABLE) {
        node->type = glspv_lower_variable_type(pass, node->variable);
        node->precision = node->type == type ? node->precision : GLSPV_PRECISION_NONE;
        *access = (struct glspv_double_access){
            type, glspv_get_double_representation(pass, node->variable), node, {}};
        return;
    }
    if (!glspv_is_access_expression(node)) {
        *access = glspv_evaluate_once(pass, statements, type, glspv_lower_double_node(pass, node));
        return;
    }
    bool base_has_doubles = glspv_contains_double(pass, node->operands->base->type);
    lower_access(pass, statements, node->operands->base, access);
    if (node->kind == GLSPV_NODE_INDEX) {
        struct glspv_node *index = glspv_lower_double_node(pass, node->operands->index);
        node->operands->index = glspv_evaluate_once(pass, statements, index->type, index).node;
    }
    if (!base_has_doubles) {
        node->operands->base = access->node;
        *access = (struct glspv_double_access){.type = type, .node = node};
    } else if (node->kind == GLSPV_NODE_INDEX) {
        select_element(pass, access, node->operands->index);
    } else if (node->kind == GLSPV_NODE_MEMBER) {
        select_member(pass, access, node->member);
    } else {
        select_swizzle(pass, access, node);
    }
    if (access->node)
        access->node->loc = node->loc;
}

struct glspv_double_access glspv_lower_access(struct glspv_double_pass *pass,
                                              glspv_node_list *statements, struct glspv_node *node)
{
    struct glspv_double_access access;
    lower_access(pass, statements, node, &access);
    return access;
}

struct glspv_node *glspv_get_double_component(struct glspv_double_pass *pass,
                                              const struct glspv_double_access *access,
                                              uint32_t index)
{
    const struct glspv_type *type = access->type;
    if (type->kind == GLSPV_TYPE_SCALAR)
        return clone_node(pass, access->node);
    if (type->kind == GLSPV_TYPE_VECTOR && type->scalar != GLSPV_DOUBLE)
        return glspv_make_element_access(pass->shader, clone_node(pass, access->node), index);
    uint32_t stride = glspv_count_scalars(type->element);
    struct glspv_double_access element = get_element(pass, access, index / stride, nullptr);
    return glspv_get_double_component(pass, &element, index % stride);
}

// Visits the corresponding parts of two objects of one type.
struct traversal {
    struct glspv_double_pass *pass;
    struct glspv_variable *are_equal; // for a comparison; NULL to copy `right` to `left`
};

static struct glspv_node *make_store(struct glspv_double_pass *pass,
                                     const struct glspv_node *target,
                                     const struct glspv_node *value)
{
    assert(target && "only a vector of doubles has components");
    if (target->kind != GLSPV_NODE_TERNARY)
        return glspv_make_assign(pass->shader, clone_node(pass, target), clone_node(pass, value));
    struct glspv_node *then_branch = make_store(pass, target->operands->then_branch, value);
    struct glspv_node *else_branch = make_store(pass, target->operands->else_branch, value);
    return GLSPV_MAKE_NODE(pass->shader, GLSPV_NODE_IF, glspv_get_void_type(),
                           clone_node(pass, target->operands->condition), then_branch, else_branch);
}

// are_equal = all(bvec2(are_equal, left == right))
static struct glspv_node *make_comparison(const struct traversal *traversal,
                                          const struct glspv_double_access *left,
                                          const struct glspv_double_access *right)
{
    struct glspv_double_pass *pass = traversal->pass;
    struct glspv_shader *shader = pass->shader;
    struct glspv_node *a = clone_node(pass, left->node), *b = clone_node(pass, right->node);
    struct glspv_node *equal = glspv_contains_double(pass, left->type)
                                   ? GLSPV_CALL_DOUBLE_FUNCTION(pass, "is_equal", a, b)
                                   : glspv_make_binary(shader, a, GLSPV_OP_EQUAL, b);
    struct glspv_node *both =
        GLSPV_MAKE_CONSTRUCTOR(shader, glspv_get_vector_type(GLSPV_BOOL, 2),
                               glspv_make_variable_ref(shader, traversal->are_equal), equal);
    return glspv_make_assign(shader, glspv_make_variable_ref(shader, traversal->are_equal),
                             GLSPV_MAKE_OPERATION(shader, GLSPV_OP_ALL, equal->type, both));
}

static void traverse(const struct traversal *traversal, glspv_node_list *statements,
                     const struct glspv_double_access *left,
                     const struct glspv_double_access *right)
{
    struct glspv_double_pass *pass = traversal->pass;
    const struct glspv_type *type = left->type;
    bool copies_whole =
        !traversal->are_equal && left->node && right->node && is_value(left) && is_value(right);
    if (copies_whole || type->kind == GLSPV_TYPE_SCALAR || !glspv_contains_double(pass, type)) {
        struct glspv_node *statement = traversal->are_equal
                                           ? make_comparison(traversal, left, right)
                                           : make_store(pass, left->node, right->node);
        GLSPV_PUSH(pass->ctx, *statements, statement);
        return;
    }
    struct glspv_variable *counter = nullptr;
    if (type->kind == GLSPV_TYPE_ARRAY && type->count > MAX_UNROLLED_ELEMENT_COUNT)
        counter = glspv_create_variable(pass->shader->unit, "glspv_index",
                                        glspv_get_scalar_type(GLSPV_INT), GLSPV_STORAGE_LOCAL);
    glspv_node_list body = {};
    for (uint32_t i = 0; i < (counter ? 1 : type->count); i++) {
        struct glspv_double_access left_element = get_element(pass, left, i, counter);
        struct glspv_double_access right_element = get_element(pass, right, i, counter);
        traverse(traversal, counter ? &body : statements, &left_element, &right_element);
    }
    if (counter)
        GLSPV_PUSH(pass->ctx, *statements,
                   glspv_make_counted_loop(pass->shader, counter, type->count, &body));
}

void glspv_copy_doubles(struct glspv_double_pass *pass, glspv_node_list *statements,
                        const struct glspv_double_access *target,
                        const struct glspv_double_access *source)
{
    traverse(&(struct traversal){.pass = pass}, statements, target, source);
}

struct glspv_node *glspv_compare_doubles(struct glspv_double_pass *pass,
                                         glspv_node_list *statements,
                                         const struct glspv_double_access *left,
                                         const struct glspv_double_access *right)
{
    struct glspv_shader *shader = pass->shader;
    struct glspv_node *true_value = GLSPV_MAKE_CONSTRUCTOR(
        shader, glspv_get_scalar_type(GLSPV_BOOL), glspv_make_int(shader, 1));
    struct traversal traversal = {pass, glspv_add_temporary(shader, statements, true_value)};
    traverse(&traversal, statements, left, right);
    return glspv_make_variable_ref(shader, traversal.are_equal);
}

struct glspv_node *glspv_load_doubles(struct glspv_double_pass *pass, glspv_node_list *statements,
                                      const struct glspv_double_access *source)
{
    if (source->node && (is_value(source) || source->type->kind == GLSPV_TYPE_SCALAR))
        return clone_node(pass, source->node);
    if (glspv_is_numeric(source->type))
        return glspv_construct_doubles(pass, statements, source->type, source, 1);
    assert(statements);
    struct glspv_variable *temporary =
        glspv_create_variable(pass->shader->unit, "glspv_temporary",
                              glspv_get_double_value_type(pass, source->type), GLSPV_STORAGE_LOCAL);
    struct glspv_double_access target = {.type = source->type,
                                         .node = glspv_make_variable_ref(pass->shader, temporary)};
    glspv_copy_doubles(pass, statements, &target, source);
    return target.node;
}
