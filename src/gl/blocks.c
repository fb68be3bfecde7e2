// Splits input and output blocks, so that later passes can remove, pack or modify each member:
//
//     in Vertex { vec3 normal; vec2 uv; } v[3];   ->   in vec3 Vertex.normal[3];
//     v[i].uv                                          in vec2 Vertex.uv[3];  Vertex.uv[i]
//
// gl_in and gl_out remain blocks, as Vulkan's arrays of built-in variables are, and lose only their
// OpenGL-only members.
#include "gl/passes.h"
#include "tree/layout.h"

enum {
    INHERITED_FLAGS = GLSPV_INVARIANT | GLSPV_PRECISE | GLSPV_FLAT | GLSPV_NOPERSPECTIVE |
                      GLSPV_CENTROID | GLSPV_SAMPLE | GLSPV_PATCH | GLSPV_EXPLICIT_INTERPOLATION |
                      GLSPV_PER_VERTEX | GLSPV_PER_PRIMITIVE,
};

struct block_splitter {
    struct glspv_shader *shader;
    struct glspv_map variables; // by block and member
    bool removed_members;       // some block retains only a subset of its members
};

static void inherit_if_unset(int32_t *value, int32_t from_block)
{
    if (*value == GLSPV_UNSET)
        *value = from_block;
}

static struct glspv_variable *split_member(struct glspv_shader *shader,
                                           const struct glspv_variable *block,
                                           const struct glspv_member *member, int32_t *location)
{
    struct glspv_context *ctx = shader->ctx;
    const char *qualified = glspv_format_string(
        ctx, "%s.%s", glspv_get_innermost_type(block->type)->name, member->name);
    const char *full_name = member->qualifiers.builtin ? member->name : qualified;
    struct glspv_variable *variable = glspv_add_global(
        shader, *block->name ? full_name : member->name,
        glspv_copy_array_dimensions(ctx, block->type, member->type), block->qualifiers.storage);
    struct glspv_usage *usage = glspv_get_usage(shader, variable);
    usage->generated = false;
    usage->link_name = full_name;
    usage->member_type = member->type;
    usage->member_name = *block->name ? qualified : member->name;
    variable->loc = member->loc.file ? member->loc : block->loc;

    struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    *qualifiers = member->qualifiers;
    qualifiers->storage = block->qualifiers.storage;
    qualifiers->flags |= block->qualifiers.flags & INHERITED_FLAGS;
    inherit_if_unset(&qualifiers->location, *location);
    inherit_if_unset(&qualifiers->stream, block->qualifiers.stream);
    inherit_if_unset(&qualifiers->xfb_buffer, block->qualifiers.xfb_buffer);
    inherit_if_unset(&qualifiers->xfb_stride, block->qualifiers.xfb_stride);
    if (qualifiers->location != GLSPV_UNSET) {
        uint64_t next = (uint64_t)qualifiers->location +
                        glspv_count_locations(glspv_get_io_type(shader->stage, variable));
        *location = next < INT32_MAX ? (int32_t)next : INT32_MAX;
    }
    return variable;
}

static void split_block(struct block_splitter *pass, struct glspv_variable *block)
{
    struct glspv_shader *shader = pass->shader;
    const struct glspv_type *type = glspv_get_innermost_type(block->type);
    bool arrayed = glspv_is_arrayed_io(shader->stage, &block->qualifiers);
    struct glspv_member *kept = GLSPV_NEW(shader->ctx, struct glspv_member, type->count);
    uint32_t kept_count = 0;
    int32_t location = block->qualifiers.location;
    for (uint32_t i = 0; i < type->count; i++) {
        enum glspv_builtin builtin = type->members[i].qualifiers.builtin;
        if (arrayed && shader->ctx->options.dialect == GLSPV_DIALECT_GL &&
            glspv_is_emulated_distance(shader->ctx, builtin))
            builtin = GLSPV_BUILTIN_LEGACY;
        if (arrayed && builtin && builtin != GLSPV_BUILTIN_LEGACY) {
            kept[kept_count++] = type->members[i];
            continue;
        }
        struct glspv_variable *variable = split_member(shader, block, &type->members[i], &location);
        variable->qualifiers.builtin = builtin;
        *glspv_map_get_or_insert(shader->ctx, &pass->variables, (uintptr_t)block, i) = variable;
    }
    if (!kept_count) {
        glspv_remove_variable(shader, block);
    } else if (kept_count < type->count) {
        type = glspv_create_block_type(shader->ctx, type->name, type->packing, kept, kept_count);
        block->type = glspv_copy_array_dimensions(shader->ctx, block->type, type);
        pass->removed_members = true;
    }
}

static struct glspv_node *rewrite_node(void *block_splitter, struct glspv_node *node);

// Builds `Vertex.uv[i][j]` from `access`, `v[i][j]`, and `variable`, that of the member `uv`.
static struct glspv_node *apply_same_indices(struct block_splitter *pass, struct glspv_node *access,
                                             struct glspv_variable *variable)
{
    if (access->kind == GLSPV_NODE_INDEX)
        return glspv_make_index(pass->shader,
                                apply_same_indices(pass, access->operands->base, variable),
                                rewrite_node(pass, access->operands->index));
    access->variable = variable;
    access->type = variable->type;
    return access;
}

static struct glspv_node *rewrite_node(void *block_splitter, struct glspv_node *node)
{
    struct block_splitter *pass = block_splitter;
    if (node->kind == GLSPV_NODE_MEMBER && node->operands->base->type->block) {
        struct glspv_variable *variable =
            glspv_map_get(&pass->variables, (uintptr_t)glspv_get_root_variable(node), node->member);
        if (variable)
            return apply_same_indices(pass, node->operands->base, variable);
    } else if (node->kind == GLSPV_NODE_VARIABLE &&
               node->variable->qualifiers.storage == GLSPV_STORAGE_GLOBAL &&
               glspv_is_block(node->type)) {
        glspv_raise_error(pass->shader->ctx, &node->loc,
                          "only the members of block '%s' can be used",
                          glspv_get_innermost_type(node->type)->name);
    }
    return glspv_rewrite_children(node, rewrite_node, pass);
}

static bool is_builtin_output(const struct glspv_shader *shader, const struct glspv_variable *block)
{
    (void)shader;
    return block->qualifiers.storage == GLSPV_STORAGE_OUTPUT && glspv_is_builtin(block);
}

// A mesh stage's blocks are not split, so neither are those of the following stage.
static bool can_split(const struct glspv_shader *shader, const struct glspv_variable *block)
{
    enum glspv_storage storage = block->qualifiers.storage;
    if (storage != GLSPV_STORAGE_INPUT && storage != GLSPV_STORAGE_OUTPUT)
        return false;
    return glspv_is_builtin(block) || !glspv_find_shader(shader->program, GLSPV_STAGE_MESH);
}

static void split_matching_blocks(struct glspv_shader *shader,
                                  bool (*predicate)(const struct glspv_shader *,
                                                    const struct glspv_variable *))
{
    struct block_splitter pass = {.shader = shader};
    if (shader->stage == GLSPV_STAGE_TASK || shader->stage == GLSPV_STAGE_MESH)
        return;
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (glspv_is_block(variable->type) && predicate(shader, variable))
            split_block(&pass, variable);
    if (pass.variables.count)
        glspv_rewrite_shader(shader, rewrite_node, &pass);
    if (pass.removed_members)
        glspv_refresh_types(shader);
}

void glspv_split_blocks(struct glspv_shader *shader)
{
    split_matching_blocks(shader, can_split);
}

void glspv_split_builtin_outputs(struct glspv_shader *shader)
{
    split_matching_blocks(shader, is_builtin_output);
}

static const struct glspv_member *find_builtin_member(const struct glspv_type *block, int builtin)
{
    for (uint32_t i = 0; i < block->count; i++)
        if ((int)block->members[i].qualifiers.builtin == builtin)
            return &block->members[i];
    return nullptr;
}

static void add_members(struct glspv_shader *shader, struct glspv_variable *variable,
                        const struct glspv_type *other)
{
    const struct glspv_type *own_type = glspv_get_innermost_type(variable->type);
    struct glspv_member *members =
        GLSPV_NEW(shader->ctx, struct glspv_member, own_type->count + other->count);
    uint32_t count = 0;
    for (int builtin = 0; builtin < GLSPV_BUILTIN_COUNT; builtin++) {
        const struct glspv_member *member = find_builtin_member(own_type, builtin);
        member = member ? member : find_builtin_member(other, builtin);
        if (member) {
            members[count] = *member;
            members[count++].qualifiers.storage = variable->qualifiers.storage;
        }
    }
    variable->type = glspv_copy_array_dimensions(
        shader->ctx, variable->type,
        glspv_create_block_type(shader->ctx, own_type->name, own_type->packing, members, count));
    glspv_refresh_types(shader);
}

// gl_PerVertex has more members in later versions, and Vulkan requires both stages to declare the
// same members.
void glspv_match_vertex_blocks(struct glspv_program *program)
{
    struct glspv_shader *control = glspv_find_shader(program, GLSPV_STAGE_TESS_CONTROL);
    struct glspv_shader *evaluation = glspv_find_shader(program, GLSPV_STAGE_TESS_EVALUATION);
    if (!control || !evaluation)
        return;
    struct glspv_variable *output = glspv_find_global(control, "gl_out", GLSPV_STORAGE_OUTPUT);
    struct glspv_variable *input = glspv_find_global(evaluation, "gl_in", GLSPV_STORAGE_INPUT);
    if (output && input) {
        add_members(control, output, glspv_get_innermost_type(input->type));
        add_members(evaluation, input, glspv_get_innermost_type(output->type));
    }
}
