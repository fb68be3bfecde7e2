// Under the relaxed Vulkan rules the parser collects each stage's loose uniforms and atomic
// counters into blocks. All stages share one buffer, so each block gets the members of all stages:
//
//     vertex:   uniform mat4 m;      ->   uniform gl_DefaultUniformBlock { mat4 m; vec4 tint; };
//     fragment: uniform vec4 tint;        in both
#include "link/link.h"
#include "tree/node_builder.h"

// The union of the stages' members of one default block.
struct merged_block {
    GLSPV_LIST(struct glspv_member) members;
    struct glspv_map stages; // by member name: the first shader that declares it
    struct glspv_map types;  // by a member's name
};

static bool is_default_block(const struct glspv_variable *variable)
{
    const char *name = variable->type->name;
    return variable->type->block &&
           (strcmp(name, GLSPV_DEFAULT_BLOCK) == 0 ||
            strncmp(name, GLSPV_COUNTER_BLOCK, strlen(GLSPV_COUNTER_BLOCK)) == 0);
}

static void merge_members(struct glspv_shader *shader, struct merged_block *merged,
                          const struct glspv_type *block)
{
    for (struct glspv_member *member = block->members; member < block->members + block->count;
         member++) {
        const struct glspv_member *known = glspv_map_get_name(&merged->types, member->name);
        const struct glspv_shader *other = glspv_map_get_name(&merged->stages, member->name);
        if (known && !glspv_is_same_type(known->type, member->type))
            glspv_raise_error(shader->ctx, &member->loc,
                              "uniform '%s' has different types in the %s and %s stages",
                              member->name, glspv_stage_name(other->stage),
                              glspv_stage_name(shader->stage));
        if (known)
            continue;
        *glspv_map_get_or_insert_name(shader->ctx, &merged->types, member->name) = member;
        *glspv_map_get_or_insert_name(shader->ctx, &merged->stages, member->name) = shader;
        GLSPV_PUSH(shader->ctx, merged->members, *member);
        GLSPV_LAST(merged->members).qualifiers.offset = GLSPV_UNSET;
    }
}

void glspv_merge_default_blocks(struct glspv_program *program)
{
    struct glspv_context *ctx = program->ctx;
    struct glspv_map merged_blocks = {}; // by the block's name
    for (uint32_t i = 0; i < program->shader_count; i++) {
        GLSPV_FOR_EACH (variable, program->shaders[i]->unit->globals) {
            if (!is_default_block(variable))
                continue;
            void **slot = glspv_map_get_or_insert_name(ctx, &merged_blocks, variable->type->name);
            if (!*slot)
                *slot = GLSPV_NEW(ctx, struct merged_block, 1);
            merge_members(program->shaders[i], *slot, variable->type);
        }
    }
    for (uint32_t i = 0; i < program->shader_count; i++) {
        GLSPV_FOR_EACH (variable, program->shaders[i]->unit->globals) {
            if (!is_default_block(variable))
                continue;
            const struct glspv_type *stage_type = variable->type;
            const struct merged_block *merged =
                glspv_map_get_name(&merged_blocks, stage_type->name);
            variable->type = glspv_create_block_type(ctx, stage_type->name, stage_type->packing,
                                                     merged->members.items, merged->members.count);
        }
        glspv_refresh_types(program->shaders[i]);
    }
}

void glspv_rename_default_blocks(const struct glspv_unit *unit)
{
    const struct glspv_options *options = &unit->ctx->options;
    GLSPV_FOR_EACH (variable, unit->globals) {
        if (!is_default_block(variable))
            continue;
        struct glspv_type *type = (struct glspv_type *)variable->type; // expressions share it
        bool counters = strcmp(type->name, GLSPV_DEFAULT_BLOCK) != 0;
        if (counters && options->counter_block_name)
            type->name = glspv_format_string(unit->ctx, "%s_%s", options->counter_block_name,
                                             type->name + strlen(GLSPV_COUNTER_BLOCK));
        else if (!counters && options->default_block_name)
            type->name = options->default_block_name;
    }
}
