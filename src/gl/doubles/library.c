// The GLSL functions that implement doubles. They are parsed on first use, and a shader gets a copy
// of each one that it reaches.
#include "gl/doubles/doubles.h"

#include <assert.h>

// clang-format off
static const char library_text[] = {
#embed "arithmetic.glsl" suffix(,)
#embed "functions.glsl" suffix(,)
    '\0'
};
// clang-format on

struct overload {
    const struct glspv_function *function;
    const struct overload *next;
};

static void parse_library(struct glspv_double_pass *pass)
{
    struct glspv_double_library *library = pass->library;
    const struct glspv_unit *unit = library->parse(pass->ctx, library_text);
    GLSPV_FOR_EACH (function, unit->functions) {
        struct overload *overload = GLSPV_NEW(pass->ctx, struct overload, 1);
        void **first = glspv_map_get_or_insert_name(pass->ctx, &library->overloads, function->name);
        *overload = (struct overload){function, *first};
        *first = overload;
    }
}

static struct glspv_function *import_function(struct glspv_double_pass *pass,
                                              const struct glspv_function *original);

// Makes copied code the shader's own: it has no source location, and calls the shader's copies.
static struct glspv_node *import_node(void *pass, struct glspv_node *node)
{
    node->loc = (struct glspv_loc){};
    if (node->kind == GLSPV_NODE_VARIABLE || node->kind == GLSPV_NODE_DECLARE)
        node->variable->loc = node->loc;
    if (node->kind == GLSPV_NODE_CALL)
        node->function = import_function(pass, node->function);
    return glspv_rewrite_children(node, import_node, pass);
}

static struct glspv_function *import_function(struct glspv_double_pass *pass,
                                              const struct glspv_function *original)
{
    struct glspv_shader *shader = pass->shader;
    struct glspv_function *function = glspv_map_get(&pass->functions, (uintptr_t)original, 0);
    if (function)
        return function;
    function = glspv_create_function(shader->unit,
                                     glspv_format_string(pass->ctx, "glspv_%s", original->name),
                                     original->result, original->parameter_count);
    *glspv_map_get_or_insert(pass->ctx, &pass->functions, (uintptr_t)original, 0) = function;
    struct glspv_map locals = {};
    for (uint32_t i = 0; i < original->parameter_count; i++) {
        function->parameters[i] = glspv_clone_variable(shader, original->parameters[i], &locals);
        function->parameters[i]->loc = (struct glspv_loc){};
    }
    function->loc = shader->unit->entry->loc;
    function->body = import_node(pass, glspv_clone_node(shader, original->body, &locals));
    glspv_add_reachable_function(shader, function);
    return function;
}

struct glspv_node *glspv_call_double_function(struct glspv_double_pass *pass, const char *name,
                                              const struct glspv_type *overload,
                                              struct glspv_node *const *arguments, size_t count)
{
    if (!pass->library->overloads.count)
        parse_library(pass);
    const struct overload *candidate = glspv_map_get_name(&pass->library->overloads, name);
    while (overload && candidate->function->parameters[0]->type != overload)
        candidate = candidate->next;
    assert(candidate->function->parameter_count == count);
    struct glspv_function *function = import_function(pass, candidate->function);
    struct glspv_node *call =
        glspv_make_node(pass->shader, GLSPV_NODE_CALL,
                        glspv_get_double_value_type(pass, function->result), arguments, count);
    call->function = function;
    return call;
}
