// The restrictions of GL_ANGLE_shader_pixel_local_storage (its sections 4.1.7.X and 4.3.8.X). In
// the tree a plane is a storage image, whose functions lack a coordinate until src/gl adds it.
#include "frontend/sema/extensions/extensions.h"
#include "tree/visitor.h"

static bool is_plane_format(const char *format)
{
    static const char *const formats[] = {"rgba8", "rgba8i", "rgba8ui", "r32f", "r32i", "r32ui"};
    for (size_t i = 0; format && i < GLSPV_COUNT(formats); i++)
        if (strcmp(format, formats[i]) == 0)
            return true;
    return false;
}

// `planes` has the earlier planes by binding.
static void check_plane(struct glspv_sema *sema, struct glspv_variable *plane,
                        struct glspv_map *planes)
{
    const struct glspv_qualifiers *qualifiers = &plane->qualifiers;
    void **slot = glspv_map_get_or_insert(sema->ctx, planes, (uint32_t)qualifiers->binding, 0);
    const char *violation =
        plane->type->kind == GLSPV_TYPE_ARRAY ? "can't be an array"
        : qualifiers->binding == GLSPV_UNSET  ? "requires layout(binding = N)"
        : !is_plane_format(plane->type->image.format)
            ? "requires the format 'rgba8', 'rgba8i', 'rgba8ui', 'r32f', 'r32i' or 'r32ui'"
        : qualifiers->flags & GLSPV_MEMORY_QUALIFIERS ? "can't have a memory qualifier"
        : *slot                                       ? "has the binding of another plane"
                                                      : nullptr;
    if (violation)
        glspv_report_stage_error(sema, &plane->loc, "pixel local storage '%s' %s", plane->name,
                                 violation);
    *slot = plane;
}

static void report_conflict(struct glspv_sema *sema, const struct glspv_loc *loc,
                            const char *construct, const char *name)
{
    glspv_report_stage_error(sema, loc, "a shader with pixel local storage can't %s '%s'",
                             construct, name);
}

static void check_other_globals(struct glspv_sema *sema)
{
    uint32_t output_count = 0, located_count = 0;
    GLSPV_FOR_EACH (variable, sema->unit->globals) {
        const struct glspv_type *type = glspv_get_innermost_type(variable->type);
        const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
        if (type->kind == GLSPV_TYPE_IMAGE && type->image.kind == GLSPV_IMAGE_STORAGE &&
            !type->image.pixel_local)
            report_conflict(sema, &variable->loc, "declare the image", variable->name);
        if (qualifiers->storage != GLSPV_STORAGE_OUTPUT)
            continue;
        if (qualifiers->builtin) {
            if (glspv_get_variable_decl(variable)->written &&
                qualifiers->builtin != GLSPV_BUILTIN_LEGACY)
                report_conflict(sema, &variable->loc, "write", variable->name);
            continue;
        }
        located_count += qualifiers->location != GLSPV_UNSET;
        if (++output_count > 1 && located_count < output_count)
            report_conflict(sema, &variable->loc, "omit a location if it has a second output,",
                            variable->name);
        if (qualifiers->index > 0)
            report_conflict(sema, &variable->loc, "have 'index = 1' on", variable->name);
    }
}

struct jump_check {
    struct glspv_sema *sema;
    bool in_entry_point;
};

static enum glspv_visit_action check_jump(void *state, const struct glspv_node *node)
{
    const struct jump_check *check = state;
    if (node->kind == GLSPV_NODE_DISCARD)
        report_conflict(check->sema, &node->loc, "use", "discard");
    else if (node->kind == GLSPV_NODE_RETURN && check->in_entry_point)
        report_conflict(check->sema, &node->loc, "return from", check->sema->unit->entry->name);
    return GLSPV_VISIT_CHILDREN;
}

static void check_parameters(struct glspv_sema *sema, const struct glspv_function *function)
{
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const struct glspv_variable *parameter = function->parameters[i];
        const struct glspv_type *type = glspv_get_innermost_type(parameter->type);
        if (glspv_is_pixel_local(type) && (type != parameter->type || type->image.format))
            glspv_report_stage_error(
                sema, &parameter->loc,
                "pixel local storage parameter '%s' can't be an array or have a format",
                parameter->name);
    }
}

void glspv_check_pixel_local_storage(struct glspv_sema *sema)
{
    struct glspv_map planes = {};
    GLSPV_FOR_EACH (variable, sema->unit->globals) {
        const struct glspv_type *type = glspv_get_innermost_type(variable->type);
        if (glspv_is_pixel_local(type))
            check_plane(sema, variable, &planes);
        else if (variable->qualifiers.binding != GLSPV_UNSET && glspv_is_es(sema) &&
                 !glspv_is_version_at_least(sema, 0, 310))
            glspv_report_stage_error(sema, &variable->loc,
                                     "'binding' on '%s' needs '#version 310 es'",
                                     type->block ? type->name : variable->name);
    }
    GLSPV_FOR_EACH (definition, sema->declarations.definitions) {
        const struct glspv_function *function = &definition->function;
        check_parameters(sema, function);
        if (planes.count)
            glspv_visit_tree(function->body, check_jump,
                             &(struct jump_check){sema, function == sema->unit->entry});
    }
    if (!planes.count)
        return;
    check_other_globals(sema);
    if (sema->unit->blend_equations)
        report_conflict(sema, nullptr, "have a layout", "blend_support_...");
}
