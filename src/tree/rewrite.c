// Rewriting a stage's code in place.
#include "tree/node_builder.h"
#include "tree/visitor.h"

#include <assert.h>

struct glspv_node *glspv_rewrite_children(struct glspv_node *node, glspv_rewriter *rewrite,
                                          void *pass)
{
    for (uint32_t i = 0; i < node->child_count; i++)
        if (node->children[i])
            node->children[i] = rewrite(pass, node->children[i]);
    return node;
}

void glspv_rewrite_shader(struct glspv_shader *shader, glspv_rewriter *rewrite, void *pass)
{
    shader->unit->initializers = rewrite(pass, shader->unit->initializers);
    GLSPV_FOR_EACH (function, shader->functions)
        if (function->body)
            function->body = rewrite(pass, function->body);
}

struct refresh {
    struct glspv_context *ctx;
    struct glspv_map members; // by struct: a map of its members by name
};

static uint32_t find_member_index(struct refresh *pass, const struct glspv_type *type,
                                  const char *name)
{
    struct glspv_map *members = glspv_map_get(&pass->members, (uintptr_t)type, 0);
    if (!members) {
        members = GLSPV_NEW(pass->ctx, struct glspv_map, 1);
        *glspv_map_get_or_insert(pass->ctx, &pass->members, (uintptr_t)type, 0) = members;
        for (uint32_t i = 0; i < type->count; i++)
            *glspv_map_get_or_insert_name(pass->ctx, members, type->members[i].name) =
                &type->members[i];
    }
    const struct glspv_member *member = glspv_map_get_name(members, name);
    assert(member && "a pass has removed a member that the code accesses");
    return (uint32_t)(member - type->members);
}

static struct glspv_node *refresh_type(void *pass, struct glspv_node *node)
{
    bool is_access = node->kind == GLSPV_NODE_INDEX || node->kind == GLSPV_NODE_MEMBER;
    const struct glspv_type *old_base = is_access ? node->operands->base->type : nullptr;
    glspv_rewrite_children(node, refresh_type, pass);
    if (node->kind == GLSPV_NODE_VARIABLE) {
        node->type = node->variable->type;
    } else if (is_access && node->operands->base->type != old_base) {
        const struct glspv_type *base = node->operands->base->type;
        if (base->kind == GLSPV_TYPE_ARRAY) {
            node->type = base->element;
        } else if (base->kind == GLSPV_TYPE_STRUCT) {
            node->member = find_member_index(pass, base, old_base->members[node->member].name);
            node->type = base->members[node->member].type;
        }
    }
    return node;
}

void glspv_refresh_types(struct glspv_shader *shader)
{
    glspv_rewrite_shader(shader, refresh_type, &(struct refresh){.ctx = shader->ctx});
}

static enum glspv_visit_action find_return([[maybe_unused]] void *state,
                                           const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_RETURN)
        return GLSPV_VISIT_STOP;
    return glspv_is_statement(node) ? GLSPV_VISIT_CHILDREN : GLSPV_VISIT_SKIP;
}

static struct glspv_function *add_function(struct glspv_shader *shader, const char *name,
                                           struct glspv_node *body)
{
    struct glspv_function *function =
        glspv_create_function(shader->unit, name, glspv_get_void_type(), 0);
    function->body = body;
    function->loc = shader->unit->entry->loc;
    glspv_add_reachable_function(shader, function);
    return function;
}

struct emission {
    struct glspv_shader *shader;
    struct glspv_function *finish;
};

static struct glspv_node *insert_vertex_epilogues(void *pass, struct glspv_node *node)
{
    const struct emission *emission = pass;
    if (node->kind != GLSPV_NODE_OPERATION ||
        (node->op != GLSPV_OP_EMIT_VERTEX && node->op != GLSPV_OP_EMIT_STREAM_VERTEX))
        return glspv_rewrite_children(node, insert_vertex_epilogues, pass);
    struct glspv_node *call = glspv_make_call(emission->shader, emission->finish);
    call->loc = node->loc;
    return GLSPV_MAKE_NODE(emission->shader, GLSPV_NODE_COMMA, glspv_get_void_type(), call, node);
}

//     EmitVertex()                ->   (glspv_finish_vertex(), EmitVertex())
//     void main() { body }        ->   void main() { body epilogue }
//     void main() { ..return.. }  ->   void main() { glspv_main(); epilogue }
static void add_epilogue(struct glspv_shader *shader)
{
    struct glspv_node *epilogue = glspv_make_block(shader, &shader->epilogue);
    struct glspv_function *entry = shader->unit->entry;
    if (shader->stage == GLSPV_STAGE_GEOMETRY) {
        struct emission emission = {shader, add_function(shader, "glspv_finish_vertex", epilogue)};
        glspv_rewrite_shader(shader, insert_vertex_epilogues, &emission);
        return;
    }
    struct glspv_node *body = entry->body;
    if (glspv_visit_tree(body, find_return, nullptr))
        body = glspv_make_call(shader, add_function(shader, "glspv_main", body));
    entry->body = GLSPV_MAKE_NODE(shader, GLSPV_NODE_BLOCK, glspv_get_void_type(), body, epilogue);
}

void glspv_insert_prologue_and_epilogue(struct glspv_shader *shader)
{
    struct glspv_unit *unit = shader->unit;
    if (shader->epilogue.count)
        add_epilogue(shader);
    GLSPV_FOR_EACH (statement, shader->prologue)
        unit->initializers = GLSPV_MAKE_NODE(shader, GLSPV_NODE_BLOCK, glspv_get_void_type(),
                                             statement, unit->initializers);
}
