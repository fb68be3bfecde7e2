// Comparison of two stages' declarations, and the namespace of an interface.
#include "link/strict/rules.h"

struct glspv_link_language glspv_get_link_language(const struct glspv_program *program)
{
    struct glspv_link_language language = {};
    for (uint32_t i = 0; i < program->shader_count; i++) {
        const struct glspv_unit *unit = program->shaders[i]->unit;
        if (unit->version > language.version)
            language =
                (struct glspv_link_language){unit->version, unit->profile == GLSPV_PROFILE_ES};
    }
    return language;
}

const char *glspv_get_declared_name(const struct glspv_variable *variable)
{
    return glspv_is_block(variable->type) ? glspv_get_innermost_type(variable->type)->name
                                          : variable->name;
}

struct glspv_declaration glspv_get_variable_declaration(const struct glspv_shader *shader,
                                                        const struct glspv_variable *variable)
{
    return (struct glspv_declaration){shader, glspv_get_declared_name(variable),
                                      glspv_get_io_type(shader->stage, variable),
                                      variable->qualifiers, variable->loc};
}

struct glspv_declaration glspv_get_member_declaration(const struct glspv_declaration *outer,
                                                      uint32_t index)
{
    const struct glspv_member *member = &glspv_get_innermost_type(outer->type)->members[index];
    struct glspv_declaration inner = {outer->shader, member->name, member->type, member->qualifiers,
                                      member->loc.file ? member->loc : outer->loc};
    if (!member->qualifiers.builtin)
        inner.name = glspv_format_string(outer->shader->ctx, "%s.%s", outer->name, member->name);
    inner.qualifiers.flags |= outer->qualifiers.flags & ~(uint32_t)GLSPV_ROW_MAJOR;
    if (!(member->qualifiers.flags & GLSPV_INVARIANT))
        inner.qualifiers.usage_flags |= outer->qualifiers.usage_flags & GLSPV_USAGE_INVARIANT_ALL;
    return inner;
}

[[noreturn]] static void note_other_declaration(const struct glspv_declaration *other)
{
    struct glspv_context *ctx = other->shader->ctx;
    if (other->loc.file)
        glspv_report_diagnostic(ctx, GLSPV_SEVERITY_NOTE, &other->loc,
                                "the other declaration is here");
    glspv_abort_compilation(ctx, GLSPV_ERROR_SOURCE);
}

void glspv_require_same(const struct glspv_declaration *first,
                        const struct glspv_declaration *second, bool matches, const char *what)
{
    if (matches)
        return;
    struct glspv_context *ctx = first->shader->ctx;
    const char *subject =
        strcmp(first->name, second->name) == 0
            ? glspv_format_string(ctx, "'%s' has", first->name)
            : glspv_format_string(ctx, "'%s' and '%s' have", first->name, second->name);
    glspv_report_diagnostic(
        ctx, GLSPV_SEVERITY_ERROR, &second->loc, "%s different %s in the %s and %s stages", subject,
        what, glspv_stage_name(first->shader->stage), glspv_stage_name(second->shader->stage));
    note_other_declaration(first);
}

static const char *describe_owner(const struct glspv_declaration *owner)
{
    return glspv_is_block(owner->type)
               ? glspv_format_string(owner->shader->ctx, "a member of the block '%s'", owner->name)
               : "a variable outside any block";
}

static void register_name(struct glspv_map *names, const char *name, const struct glspv_loc *loc,
                          const struct glspv_declaration *owner)
{
    struct glspv_context *ctx = owner->shader->ctx;
    void **slot = glspv_map_get_or_insert_name(ctx, names, name);
    const struct glspv_declaration *other = *slot;
    *slot = (void *)owner;
    if (!other || (glspv_is_block(other->type) == glspv_is_block(owner->type) &&
                   strcmp(other->name, owner->name) == 0))
        return;
    glspv_report_diagnostic(ctx, GLSPV_SEVERITY_ERROR, loc,
                            "'%s' is %s here, but %s in the %s stage", name, describe_owner(owner),
                            describe_owner(other), glspv_stage_name(other->shader->stage));
    note_other_declaration(other);
}

// GLSL 4.60, 4.3.9: the members of a block without an instance name are global names.
void glspv_register_interface_names(struct glspv_map *names, const struct glspv_shader *shader,
                                    enum glspv_storage storage)
{
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        if (variable->qualifiers.storage != storage || glspv_is_builtin(variable))
            continue;
        struct glspv_declaration *owner = GLSPV_NEW(shader->ctx, struct glspv_declaration, 1);
        *owner = glspv_get_variable_declaration(shader, variable);
        const struct glspv_type *type = glspv_get_innermost_type(variable->type);
        if (!type->block)
            register_name(names, variable->name, &variable->loc, owner);
        for (uint32_t i = 0; type->block && !*variable->name && i < type->count; i++)
            register_name(names, type->members[i].name, &type->members[i].loc, owner);
    }
}
