// A program's inputs and outputs, and those that transform feedback captures.
#include "reflect/reflector.h"

static void list_io(struct glspv_resource_enumerator *enumerator, const char *name,
                    const struct glspv_type *type, const struct glspv_qualifiers *qualifiers,
                    bool varying)
{
    glspv_describe_qualifiers(&enumerator->next, qualifiers, varying);
    if (qualifiers->location != GLSPV_UNSET)
        enumerator->next.location = qualifiers->location;
    if (enumerator->next.location >= 0)
        enumerator->next.component = (int32_t)glspv_get_value_or_zero(qualifiers->component);
    enumerator->next.patch |= (qualifiers->flags & GLSPV_PATCH) != 0;
    if (!glspv_is_block(type))
        glspv_list_resources(enumerator, name, type, nullptr, 0);
}

// Built-in members are listed only where they are used.
static void list_io_members(struct glspv_resource_enumerator *enumerator,
                            const struct glspv_variable *variable, const struct glspv_usage *usage,
                            bool varying)
{
    const struct glspv_type *block = glspv_get_innermost_type(variable->type);
    for (uint32_t i = 0; block->block && i < block->count; i++) {
        const struct glspv_member *member = &block->members[i];
        const char *name = member->name;
        if (member->qualifiers.builtin && (i >= 32 || !(usage->member_mask >> i & 1)))
            continue;
        if (*variable->name)
            name = glspv_format_string(enumerator->ctx, "%s.%s", block->name, name);
        struct glspv_qualifiers qualifiers = member->qualifiers;
        qualifiers.flags |= variable->qualifiers.flags;
        list_io(enumerator, name, member->type, &qualifiers, varying);
    }
}

static void reflect_io_variable(struct glspv_reflector *reflector, struct glspv_shader *shader,
                                const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    const struct glspv_usage *usage = glspv_get_usage(shader, variable);
    bool output = qualifiers->storage == GLSPV_STORAGE_OUTPUT;
    struct glspv_resource_enumerator enumerator = {
        .ctx = reflector->ctx,
        .list = output ? &reflector->outputs : &reflector->inputs,
        .io = true,
        .next = glspv_make_empty_resource(usage->used ? 1U << shader->stage : 0),
    };
    enumerator.next.gl_binding = usage->attribute;
    if (output && shader->stage == GLSPV_STAGE_FRAGMENT && !qualifiers->builtin)
        enumerator.next.index = (int32_t)glspv_get_value_or_zero(qualifiers->index);
    bool varying = shader->stage != (output ? GLSPV_STAGE_FRAGMENT : GLSPV_STAGE_VERTEX);
    if (usage->member_type)
        list_io(&enumerator, usage->member_name, usage->member_type, qualifiers, varying);
    else
        list_io(&enumerator, variable->name, glspv_get_io_type(shader->stage, variable), qualifiers,
                varying);
    list_io_members(&enumerator, variable, usage, varying);
}

void glspv_reflect_stage_io(struct glspv_reflector *reflector, struct glspv_shader *shader,
                            enum glspv_storage storage)
{
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        const struct glspv_usage *usage = glspv_get_usage(shader, variable);
        if (variable->qualifiers.storage == storage && !usage->generated &&
            (usage->used || !glspv_is_builtin(variable)))
            reflect_io_variable(reflector, shader, variable);
    }
}

// gl_NextBuffer or gl_SkipComponents.
static void list_feedback_gap(struct glspv_reflector *reflector, const struct glspv_capture *gap,
                              uint32_t stages)
{
    struct glspv_resource *resource = GLSPV_NEW(reflector->ctx, struct glspv_resource, 1);
    *resource = glspv_make_empty_resource(stages);
    resource->name = gap->name;
    resource->type_name = "void";
    resource->component_type = GLSPV_COMPONENT_FLOAT;
    resource->array_size = gap->skipped_components;
    resource->built_in = true;
    GLSPV_PUSH(reflector->ctx, reflector->feedback, resource);
}

void glspv_reflect_feedback(struct glspv_reflector *reflector)
{
    const struct glspv_feedback *feedback = &reflector->program->feedback;
    uint32_t stages = 1U << feedback->stage;
    int32_t blocks[GLSPV_MAX_FEEDBACK_BUFFER_COUNT] = {};
    for (uint32_t i = 0; i < GLSPV_MAX_FEEDBACK_BUFFER_COUNT; i++) {
        if (!feedback->strides[i])
            continue;
        const char *name = glspv_format_string(reflector->ctx, GLSPV_FEEDBACK_BLOCK "%u", i);
        struct glspv_listed_block *buffer = glspv_list_block(
            reflector, name, GLSPV_BLOCK_FEEDBACK,
            glspv_map_get_name(&reflector->program->bound->by_name[GLSPV_NAMESPACE_STORAGE_BLOCK],
                               name));
        buffer->block.size = feedback->strides[i];
        buffer->block.stages = stages;
        buffer->block.gl_binding = (int32_t)i;
        blocks[i] = buffer->index;
    }
    for (uint32_t i = 0; i < feedback->captures.count; i++) {
        const struct glspv_capture *capture = &feedback->captures.items[i];
        if (!capture->type) {
            list_feedback_gap(reflector, capture, stages);
            continue;
        }
        struct glspv_resource_enumerator enumerator = {
            .ctx = reflector->ctx,
            .list = &reflector->feedback,
            .layout = {.packing = GLSPV_PACKING_SCALAR},
            .next = glspv_make_empty_resource(stages),
        };
        enumerator.next.block = blocks[capture->buffer];
        glspv_describe_qualifiers(&enumerator.next, &capture->qualifiers, true);
        glspv_list_resources(&enumerator, capture->name, capture->type, capture->type,
                             capture->offset);
    }
}
