// Checks that two stages' outputs and inputs match as OpenGL 4.6, 7.4.1 and ESSL 3.20, 9.2 require.
// link/varyings.c compares their types in every link.
#include "link/strict/rules.h"

enum { INTERPOLATIONS = GLSPV_FLAT | GLSPV_NOPERSPECTIVE };

struct interface {
    struct glspv_context *ctx;
    const struct glspv_shader *producer, *consumer;
    struct glspv_link_language language;
    struct glspv_map by_name, by_location; // the outputs
};

static bool have_same_flags(const struct glspv_declaration *output,
                            const struct glspv_declaration *input, uint32_t flags)
{
    return !((output->qualifiers.flags ^ input->qualifiers.flags) & flags);
}

static bool is_desktop_before(const struct interface *io, int version)
{
    return !io->language.es && io->language.version < version;
}

// Each of these rules was removed in some version. ESSL 3.00 still requires `centroid` to match,
// but its conformance tests expect a mismatch to link.
static void compare_qualifiers(const struct interface *io, const struct glspv_declaration *output,
                               const struct glspv_declaration *input)
{
    if (io->language.es || is_desktop_before(io, 440))
        glspv_require_same(output, input, have_same_flags(output, input, INTERPOLATIONS),
                           "interpolation");
    if (is_desktop_before(io, 430))
        glspv_require_same(output, input,
                           have_same_flags(output, input, GLSPV_CENTROID | GLSPV_SAMPLE),
                           "'centroid' or 'sample' qualifiers");
    // The WebGL suite applies the rule to `#pragma STDGL invariant(all)`; the ES suite does not.
    if ((io->language.version == 100 || is_desktop_before(io, 420)) &&
        (!(output->qualifiers.usage_flags & GLSPV_USAGE_INVARIANT_ALL) ||
         io->ctx->gl.api >= GLSPV_GL_API_WEBGL1))
        glspv_require_same(output, input, have_same_flags(output, input, GLSPV_INVARIANT),
                           "invariance");
}

static void compare_members(const struct interface *io, const struct glspv_declaration *output,
                            const struct glspv_declaration *input)
{
    const struct glspv_type *output_type = glspv_get_innermost_type(output->type);
    const struct glspv_type *input_type = glspv_get_innermost_type(input->type);
    if (output_type->kind != GLSPV_TYPE_STRUCT || input_type->kind != GLSPV_TYPE_STRUCT)
        return;
    glspv_require_same(output, input, output_type->count == input_type->count, "members");
    for (uint32_t i = 0; i < output_type->count; i++) {
        glspv_require_same(output, input,
                           strcmp(output_type->members[i].name, input_type->members[i].name) == 0,
                           "members, or another order of them,");
        struct glspv_declaration output_member = glspv_get_member_declaration(output, i);
        struct glspv_declaration input_member = glspv_get_member_declaration(input, i);
        if (output_type->block)
            compare_qualifiers(io, &output_member, &input_member);
        compare_members(io, &output_member, &input_member);
    }
}

// GLSL 1.20, 4.3.6; OpenGL 4.6, 11.3.4.3.
static void check_read(const struct interface *io, const struct glspv_declaration *output,
                       const struct glspv_declaration *input)
{
    if (io->consumer->stage != GLSPV_STAGE_FRAGMENT ||
        !glspv_is_statically_used(&input->qualifiers))
        return;
    if (is_desktop_before(io, 130) &&
        !(output->qualifiers.usage_flags & GLSPV_USAGE_STATICALLY_WRITTEN))
        glspv_raise_error(io->ctx, &input->loc,
                          "the fragment stage reads '%s', which the %s stage never writes",
                          input->name, glspv_stage_name(io->producer->stage));
    if (output->qualifiers.stream > 0)
        glspv_raise_error(
            io->ctx, &input->loc,
            "the fragment stage reads '%s', which is in stream %d; only stream 0 is rasterized",
            input->name, output->qualifiers.stream);
}

static void **get_location_slot(struct interface *io, const struct glspv_variable *variable)
{
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    bool patch = qualifiers->flags & GLSPV_PATCH;
    if (type->block && qualifiers->location == GLSPV_UNSET)
        qualifiers = &type->members[0].qualifiers;
    return qualifiers->location == GLSPV_UNSET
               ? nullptr
               : glspv_map_get_or_insert(io->ctx, &io->by_location, (uint64_t)qualifiers->location,
                                         2 * glspv_get_value_or_zero(qualifiers->component) +
                                             patch);
}

// Blocks and variables are in separate namespaces.
static void **get_name_slot(struct interface *io, const struct glspv_variable *variable)
{
    const char *name = glspv_get_declared_name(variable);
    return glspv_map_get_or_insert_name(
        io->ctx, &io->by_name,
        glspv_is_block(variable->type) ? glspv_format_string(io->ctx, "%s{}", name) : name);
}

// A block matches by name. Any other variable matches by location if both sides have one, and by
// name if neither has.
static const struct glspv_variable *find_output(struct interface *io,
                                                const struct glspv_variable *input)
{
    const struct glspv_variable *named = *get_name_slot(io, input);
    if (named && glspv_is_block(input->type))
        return named;
    void **location_slot = get_location_slot(io, input);
    if (location_slot)
        return *location_slot;
    return named && named->qualifiers.location == GLSPV_UNSET ? named : nullptr;
}

static void check_input(struct interface *io, const struct glspv_variable *variable)
{
    struct glspv_declaration input = glspv_get_variable_declaration(io->consumer, variable);
    const struct glspv_variable *match = find_output(io, variable);
    if (!match && glspv_is_statically_used(&input.qualifiers))
        glspv_raise_error(io->ctx, &input.loc,
                          "the %s stage reads '%s', but the %s stage has no output %s",
                          glspv_stage_name(io->consumer->stage), input.name,
                          glspv_stage_name(io->producer->stage),
                          get_location_slot(io, variable) ? "at its location"
                          : *get_name_slot(io, variable)  ? "of that name without a location"
                                                          : "of that name");
    if (!match)
        return;
    struct glspv_declaration output = glspv_get_variable_declaration(io->producer, match);
    glspv_require_same(&output, &input, glspv_is_block(output.type) == glspv_is_block(input.type),
                       "types");
    if (!glspv_is_block(input.type))
        compare_qualifiers(io, &output, &input);
    compare_members(io, &output, &input);
    check_read(io, &output, &input);
}

static bool is_user_variable(const struct glspv_variable *variable, enum glspv_storage storage)
{
    return variable->qualifiers.storage == storage && !glspv_is_builtin(variable);
}

static void check_user_variables(struct interface *io)
{
    struct glspv_map names = {};
    glspv_register_interface_names(&names, io->producer, GLSPV_STORAGE_OUTPUT);
    if (!io->language.es) // ESSL 3.20, 4.3.9 scopes the members' names by shader
        glspv_register_interface_names(&names, io->consumer, GLSPV_STORAGE_INPUT);
    GLSPV_FOR_EACH (output, io->producer->unit->globals) {
        if (!is_user_variable(output, GLSPV_STORAGE_OUTPUT))
            continue;
        *get_name_slot(io, output) = output;
        void **location_slot = get_location_slot(io, output);
        if (location_slot)
            *location_slot = output;
    }
    GLSPV_FOR_EACH (input, io->consumer->unit->globals)
        if (is_user_variable(input, GLSPV_STORAGE_INPUT))
            check_input(io, input);
}

// Returns the built-in variable, member or block `name`. The result's name is NULL if `shader` does
// not declare it.
static struct glspv_declaration find_builtin(const struct glspv_shader *shader,
                                             enum glspv_storage storage, const char *name)
{
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        if (variable->qualifiers.storage != storage || !glspv_is_builtin(variable))
            continue;
        struct glspv_declaration declaration = glspv_get_variable_declaration(shader, variable);
        if (strcmp(declaration.name, name) == 0)
            return declaration;
        for (uint32_t i = 0; declaration.type->block && i < declaration.type->count; i++)
            if (strcmp(declaration.type->members[i].name, name) == 0)
                return glspv_get_member_declaration(&declaration, i);
    }
    return (struct glspv_declaration){.shader = shader};
}

static struct glspv_declaration find_builtin_output(const struct interface *io, const char *name)
{
    return find_builtin(io->producer, GLSPV_STORAGE_OUTPUT, name);
}

static struct glspv_declaration find_builtin_input(const struct interface *io, const char *name)
{
    return find_builtin(io->consumer, GLSPV_STORAGE_INPUT, name);
}

// GLSL 1.30, 4.3.7. An unqualified color follows glShadeModel(), so it is not `smooth`.
static void compare_colors(const struct interface *io, const char *written, const char *read)
{
    struct glspv_declaration output = find_builtin_output(io, written);
    struct glspv_declaration input = find_builtin_input(io, read);
    if (glspv_is_statically_used(&output.qualifiers) && glspv_is_statically_used(&input.qualifiers))
        glspv_require_same(&output, &input,
                           have_same_flags(&output, &input, INTERPOLATIONS | GLSPV_SMOOTH),
                           "interpolation");
}

// An implicitly sized array can grow to the size of the other stage's array.
static void compare_distances(const struct interface *io, const char *name)
{
    struct glspv_declaration output = find_builtin_output(io, name);
    struct glspv_declaration input = find_builtin_input(io, name);
    if (!output.name || !input.name)
        return;
    const struct glspv_declaration *shorter =
        output.type->count < input.type->count ? &output : &input;
    glspv_require_same(&output, &input,
                       output.type->count == input.type->count ||
                           !(shorter->qualifiers.usage_flags & GLSPV_USAGE_EXPLICITLY_SIZED),
                       "sizes");
}

// ESSL 1.00, 4.6.4. Its conformance tests allow only the output to be invariant.
static void compare_invariance(const struct interface *io, const char *written, const char *read)
{
    struct glspv_declaration input = find_builtin_input(io, read);
    if (input.qualifiers.flags & GLSPV_INVARIANT &&
        !(find_builtin_output(io, written).qualifiers.flags & GLSPV_INVARIANT))
        glspv_raise_error(io->ctx, &input.loc, "'%s' can only be invariant if '%s' is", read,
                          written);
}

// Returns whether `other` has every member of the gl_PerVertex `block`, except an unread
// gl_PointSize.
static bool has_members(const struct glspv_declaration *block,
                        const struct glspv_declaration *other)
{
    for (uint32_t i = 0; i < block->type->count; i++) {
        const struct glspv_member *member = &block->type->members[i];
        bool read = block->qualifiers.storage == GLSPV_STORAGE_INPUT &&
                    glspv_is_statically_used(&member->qualifiers);
        bool needed = read || (block->qualifiers.usage_flags & other->qualifiers.usage_flags &
                                   GLSPV_USAGE_REDECLARED &&
                               member->qualifiers.builtin != GLSPV_BUILTIN_POINT_SIZE);
        if (needed && !find_builtin(other->shader, other->qualifiers.storage, member->name).name)
            return false;
    }
    return true;
}

// GLSL 4.60, 7.1; OpenGL 4.6, 7.4.1.
static void compare_vertex_blocks(const struct interface *io)
{
    struct glspv_declaration output = find_builtin_output(io, "gl_PerVertex");
    struct glspv_declaration input = find_builtin_input(io, "gl_PerVertex");
    if (output.qualifiers.usage_flags & GLSPV_USAGE_REDECLARED && input.name)
        glspv_require_same(&output, &input,
                           has_members(&output, &input) && has_members(&input, &output), "members");
}

static void check_builtins(const struct interface *io)
{
    compare_colors(io, "gl_FrontColor", "gl_Color");
    compare_colors(io, "gl_BackColor", "gl_Color");
    compare_colors(io, "gl_FrontSecondaryColor", "gl_SecondaryColor");
    compare_colors(io, "gl_BackSecondaryColor", "gl_SecondaryColor");
    compare_distances(io, "gl_ClipDistance");
    compare_distances(io, "gl_CullDistance");
    compare_vertex_blocks(io);
    if (io->language.version == 100) {
        compare_invariance(io, "gl_Position", "gl_FragCoord");
        compare_invariance(io, "gl_PointSize", "gl_PointCoord");
    }
}

void glspv_check_varyings(const struct glspv_program *program)
{
    for (uint32_t i = 1; i < program->shader_count; i++) {
        struct interface io = {.ctx = program->ctx,
                               .producer = program->shaders[i - 1],
                               .consumer = program->shaders[i],
                               .language = glspv_get_link_language(program)};
        if (io.consumer->stage > GLSPV_STAGE_FRAGMENT || io.consumer->stage == GLSPV_STAGE_MESH ||
            io.producer->stage == GLSPV_STAGE_MESH)
            continue;
        check_user_variables(&io);
        check_builtins(&io);
    }
}
