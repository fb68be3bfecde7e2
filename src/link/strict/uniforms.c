// Checks that the stages declare their uniforms and blocks consistently (GLSL 4.60, 4.3.5 and
// 4.3.9; ESSL 3.20, 9.2). link/uniforms.c compares their types, offsets, bindings and locations in
// every link.
#include "link/link.h"
#include "link/strict/rules.h"

#include <stdlib.h>

static void compare_precisions(const struct glspv_declaration *first,
                               const struct glspv_declaration *second)
{
    const struct glspv_type *type = glspv_get_innermost_type(first->type);
    glspv_require_same(first, second, first->qualifiers.precision == second->qualifiers.precision,
                       "precisions");
    for (uint32_t i = 0; type->kind == GLSPV_TYPE_STRUCT && i < type->count; i++) {
        struct glspv_declaration first_member = glspv_get_member_declaration(first, i);
        struct glspv_declaration second_member = glspv_get_member_declaration(second, i);
        compare_precisions(&first_member, &second_member);
    }
}

static void compare_memory_qualifiers(const struct glspv_declaration *first,
                                      const struct glspv_declaration *second)
{
    glspv_require_same(
        first, second,
        !((first->qualifiers.flags ^ second->qualifiers.flags) & GLSPV_MEMORY_QUALIFIERS),
        "memory qualifiers");
}

static const char *get_image_format(const struct glspv_declaration *uniform)
{
    const char *format = glspv_get_innermost_type(uniform->type)->image.format;
    return format ? format : "";
}

// ESSL 1.00 programs rely on the precision of an unused declaration being ignored.
static void compare_variables(struct glspv_link_language language,
                              const struct glspv_declaration *first,
                              const struct glspv_declaration *second)
{
    glspv_require_same(first, second,
                       strcmp(get_image_format(first), get_image_format(second)) == 0,
                       "image formats");
    if (!language.es)
        return;
    compare_memory_qualifiers(first, second);
    if (language.version > 100 || (glspv_is_statically_used(&first->qualifiers) &&
                                   glspv_is_statically_used(&second->qualifiers)))
        compare_precisions(first, second);
}

// ESSL 3.20 ignores `row_major` on non-matrix members, but its conformance tests do not.
static void compare_blocks(struct glspv_link_language language,
                           const struct glspv_declaration *first,
                           const struct glspv_declaration *second)
{
    glspv_require_same(first, second,
                       !((first->qualifiers.usage_flags ^ second->qualifiers.usage_flags) &
                         GLSPV_USAGE_LAYOUT_MASK),
                       "layouts");
    for (uint32_t i = 0; i < glspv_get_innermost_type(first->type)->count; i++) {
        struct glspv_declaration first_member = glspv_get_member_declaration(first, i);
        struct glspv_declaration second_member = glspv_get_member_declaration(second, i);
        glspv_require_same(
            &first_member, &second_member,
            !((first_member.qualifiers.flags ^ second_member.qualifiers.flags) & GLSPV_ROW_MAJOR) &&
                first_member.qualifiers.offset == second_member.qualifiers.offset,
            "layouts");
        compare_memory_qualifiers(&first_member, &second_member);
        if (language.es && language.version == 300) // ESSL 3.00, 4.3.7; not in later versions
            compare_precisions(&first_member, &second_member);
    }
}

static void compare_stages(const struct glspv_program *program, const struct glspv_uniform *uniform,
                           enum glspv_stage earlier, enum glspv_stage later)
{
    const struct glspv_variable *first_variable = uniform->variables[earlier];
    const struct glspv_variable *second_variable = uniform->variables[later];
    struct glspv_declaration first =
        glspv_get_variable_declaration(glspv_find_shader(program, earlier), first_variable);
    struct glspv_declaration second =
        glspv_get_variable_declaration(glspv_find_shader(program, later), second_variable);
    if (!glspv_is_block(first_variable->type)) {
        compare_variables(glspv_get_link_language(program), &first, &second);
        return;
    }
    glspv_require_same(&first, &second, !*first_variable->name == !*second_variable->name,
                       "scopes, with an instance name and without,");
    compare_blocks(glspv_get_link_language(program), &first, &second);
}

static bool is_counter(const struct glspv_uniform *uniform)
{
    return glspv_get_innermost_type(uniform->declared.type)->kind == GLSPV_TYPE_ATOMIC_COUNTER;
}

static int64_t get_counter_end(const struct glspv_variable *counter)
{
    return counter->qualifiers.offset +
           (int64_t)glspv_get_array_element_count(counter->type) * GLSPV_COUNTER_SIZE;
}

static int compare_counter_positions(const void *first, const void *second)
{
    const struct glspv_variable *a = first;
    const struct glspv_variable *b = second;
    if (a->qualifiers.binding != b->qualifiers.binding)
        return a->qualifiers.binding < b->qualifiers.binding ? -1 : 1;
    if (a->qualifiers.offset != b->qualifiers.offset)
        return a->qualifiers.offset < b->qualifiers.offset ? -1 : 1;
    return strcmp(a->name, b->name);
}

// GLSL 4.60, 4.4.6.1. The front end compares the counters of one stage.
static void check_counters(struct glspv_context *ctx, const struct glspv_uniforms *uniforms)
{
    GLSPV_LIST(struct glspv_variable) counters = {};
    GLSPV_FOR_EACH (uniform, uniforms->list)
        if (is_counter(uniform))
            GLSPV_PUSH(ctx, counters, uniform->declared);
    if (counters.count)
        qsort(counters.items, counters.count, sizeof *counters.items, compare_counter_positions);
    for (uint32_t i = 1; i < counters.count; i++) {
        const struct glspv_variable *previous = &counters.items[i - 1];
        const struct glspv_variable *counter = &counters.items[i];
        if (previous->qualifiers.binding == counter->qualifiers.binding &&
            counter->qualifiers.offset < get_counter_end(previous))
            glspv_raise_error(ctx, &counter->loc, "the atomic counters '%s' and '%s' overlap",
                              previous->name, counter->name);
    }
}

void glspv_check_uniforms(struct glspv_program *program)
{
    struct glspv_map uniform_names = {};
    struct glspv_map buffer_names = {};
    if (program->shader_count == 1)
        return;
    for (uint32_t i = 0; i < program->shader_count; i++) {
        glspv_register_interface_names(&uniform_names, program->shaders[i], GLSPV_STORAGE_UNIFORM);
        glspv_register_interface_names(&buffer_names, program->shaders[i], GLSPV_STORAGE_BUFFER);
    }
    const struct glspv_uniforms *uniforms = glspv_gather_uniforms(program, GLSPV_MATCH_AS_GL);
    GLSPV_FOR_EACH (uniform, uniforms->list)
        for (int stage = (int)uniform->first_stage + 1; stage < GLSPV_STAGE_COUNT; stage++)
            if (uniform->variables[stage])
                compare_stages(program, uniform, uniform->first_stage, (enum glspv_stage)stage);
    check_counters(program->ctx, uniforms);
}
