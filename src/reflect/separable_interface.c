#include "reflect/separable_interface.h"

#include "reflect/resources.h"

// Formats `type` without struct and member names, which do not affect locations: "{vec3,float[2]}".
static const char *format_type_shape(struct glspv_context *ctx, const struct glspv_type *type)
{
    if (type->kind == GLSPV_TYPE_ARRAY)
        return glspv_format_string(ctx, "%s[%u]",
                                   format_type_shape(ctx, glspv_get_innermost_type(type)),
                                   glspv_get_array_element_count(type));
    if (type->kind != GLSPV_TYPE_STRUCT)
        return glspv_get_type_name(ctx, type);
    const char *members = "";
    for (uint32_t i = 0; i < type->count; i++)
        members = glspv_format_string(ctx, "%s%s%s", members, i ? "," : "",
                                      format_type_shape(ctx, type->members[i].type));
    return glspv_format_string(ctx, "{%s}", members);
}

static const struct glspv_resource *describe_varying(struct glspv_shader *shader,
                                                     const struct glspv_variable *variable)
{
    const struct glspv_usage *usage = glspv_get_usage(shader, variable);
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    const struct glspv_type *type = glspv_get_io_type(shader->stage, variable);
    struct glspv_resource *resource = GLSPV_NEW(shader->ctx, struct glspv_resource, 1);
    *resource = glspv_make_empty_resource(usage->used ? 1U << shader->stage : 0);
    glspv_describe_type(shader->ctx, resource, type);
    glspv_describe_qualifiers(resource, qualifiers, true);
    resource->name = usage->link_name ? usage->link_name : variable->name;
    resource->type_name = format_type_shape(shader->ctx, glspv_get_innermost_type(type));
    resource->location = qualifiers->location;
    resource->component = (int32_t)glspv_get_value_or_zero(qualifiers->component);
    resource->gl_binding = usage->has_explicit_location ? qualifiers->location : -1;
    resource->patch = qualifiers->flags & GLSPV_PATCH;
    resource->built_in = usage->generated || glspv_is_legacy_builtin(variable);
    return resource;
}

static const struct glspv_resource *const *
list_external_varyings(struct glspv_shader *shader, enum glspv_storage storage, size_t *count)
{
    glspv_resource_list list = {};
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (variable->qualifiers.storage == storage && glspv_get_usage(shader, variable)->external)
            GLSPV_PUSH(shader->ctx, list, describe_varying(shader, variable));
    *count = list.count;
    return list.items;
}

void glspv_reflect_separable_interface(struct glspv_reflection *result,
                                       const struct glspv_program *program)
{
    result->separable = true;
    result->spare_control_stage = program->has_passthrough_control;
    result->open_inputs = list_external_varyings(program->shaders[program->has_passthrough_control],
                                                 GLSPV_STORAGE_INPUT, &result->open_input_count);
    result->open_outputs = list_external_varyings(program->shaders[program->shader_count - 1],
                                                  GLSPV_STORAGE_OUTPUT, &result->open_output_count);
}
