// Checks that no two variables use the same location or counter offset (GLSL 4.60, 4.4.1 to 4.4.3,
// and 4.4.6), except inputs or outputs that use different components of a location.
#include "frontend/sema/declarations/declarations.h"
#include "tree/layout.h"
#include "tree/program.h"

#include <stdlib.h>

// The half-open range of locations [`first`, `end`) in the location space `space`.
struct range {
    uint64_t space, first, end;
    uint32_t order;
    uint32_t components; // a bit for each component
    enum glspv_scalar scalar;
    uint32_t interpolation;
    const char *name;
    const struct glspv_loc *loc;
};

typedef GLSPV_LIST(struct range) range_list;

enum { ALL_COMPONENTS = 0xf };

static void add_range(struct glspv_sema *sema, range_list *list, struct range range)
{
    range.order = list->count;
    GLSPV_PUSH(sema->ctx, *list, range);
}

static void add_varying(struct glspv_sema *sema, range_list *list,
                        const struct glspv_member *member, uint32_t block_flags)
{
    const struct glspv_qualifiers *qualifiers = &member->qualifiers;
    const struct glspv_type *inner = glspv_get_innermost_type(member->type);
    struct range range = {qualifiers->storage | (qualifiers->index > 0) << 8,
                          (uint64_t)qualifiers->location,
                          (uint64_t)qualifiers->location + glspv_count_member_locations(member),
                          0,
                          ALL_COMPONENTS,
                          inner->scalar,
                          (qualifiers->flags | block_flags) &
                              (GLSPV_INTERPOLATIONS | GLSPV_AUXILIARIES) & ~(uint32_t)GLSPV_SMOOTH,
                          member->name,
                          &member->loc};
    uint32_t component_count =
        inner->count * (glspv_get_scalar_bit_width(inner->scalar) > 32 ? 2 : 1);
    if (glspv_is_scalar_or_vector(inner) && component_count < 4)
        range.components = ((1U << component_count) - 1)
                           << (qualifiers->component == GLSPV_UNSET ? 0 : qualifiers->component);
    if (glspv_is_scalar_or_vector(member->type) &&
        component_count == 6) { // half of a dvec3's second location is free
        range.end--;
        add_range(sema, list, range);
        range.first = range.end++;
        range.components = 0x3;
    }
    add_range(sema, list, range);
}

static void add_interface(struct glspv_sema *sema, range_list *list,
                          const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    const struct glspv_type *type = glspv_get_io_type(sema->unit->stage, variable),
                            *inner = glspv_get_innermost_type(type);
    for (uint32_t i = 0; inner->block && i < inner->count; i++)
        if (inner->members[i].qualifiers.location != GLSPV_UNSET)
            add_varying(sema, list, &inner->members[i], qualifiers->flags);
    if (qualifiers->location == GLSPV_UNSET)
        return;
    struct glspv_member whole_variable = {inner->block ? inner->name : variable->name, type,
                                          *qualifiers, variable->loc};
    if (inner->block)
        // the members have the per-view dimension
        whole_variable.qualifiers.flags &= ~(uint32_t)GLSPV_PER_VIEW;
    add_varying(sema, list, glspv_copy_bytes(sema->ctx, &whole_variable, sizeof whole_variable), 0);
}

static void add_variable(struct glspv_sema *sema, range_list *list,
                         const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    struct range range = {qualifiers->storage,
                          (uint64_t)qualifiers->location,
                          (uint64_t)qualifiers->location + 1,
                          .components = ALL_COMPONENTS,
                          .name = variable->name,
                          .loc = &variable->loc};
    // OpenGL allows vertex inputs to alias.
    bool may_alias = qualifiers->storage == GLSPV_STORAGE_INPUT && glspv_is_stage_in(sema, VERT) &&
                     !glspv_is_es(sema) && !glspv_uses_rule_set(sema, FOR_VULKAN);
    if (qualifiers->storage == GLSPV_STORAGE_INPUT || qualifiers->storage == GLSPV_STORAGE_OUTPUT) {
        if (!may_alias)
            add_interface(sema, list, variable);
        return;
    }
    if (glspv_get_innermost_type(variable->type)->kind == GLSPV_TYPE_ATOMIC_COUNTER) {
        range.space = GLSPV_STORAGE_COUNT + ((uint64_t)qualifiers->binding << 16);
        range.first = (uint64_t)qualifiers->offset;
        range.end = range.first + 4 * (uint64_t)glspv_count_scalars(variable->type);
    } else if (qualifiers->location == GLSPV_UNSET ||
               qualifiers->storage == GLSPV_STORAGE_INTRINSIC) {
        return;
    } else if (qualifiers->storage == GLSPV_STORAGE_UNIFORM ||
               qualifiers->storage == GLSPV_STORAGE_TILE_IMAGE) {
        range.end = range.first + (uint64_t)glspv_count_uniform_locations(variable->type);
    } else if (qualifiers->storage == GLSPV_STORAGE_RAY_PAYLOAD_IN ||
               qualifiers->storage == GLSPV_STORAGE_CALLABLE_DATA_IN) {
        range.space = qualifiers->storage == GLSPV_STORAGE_RAY_PAYLOAD_IN
                          ? GLSPV_STORAGE_RAY_PAYLOAD
                          : GLSPV_STORAGE_CALLABLE_DATA;
    }
    add_range(sema, list, range);
}

static int compare_ranges(const void *first, const void *second)
{
    const struct range *a = first, *b = second;
    if (a->space != b->space)
        return a->space < b->space ? -1 : 1;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static void check_range_overlap(struct glspv_sema *sema, const struct range *a,
                                const struct range *b)
{
    const struct range *later = a->order > b->order ? a : b, *earlier = later == a ? b : a;
    unsigned long long location = b->first;
    bool same_kind = glspv_is_float(a->scalar) == glspv_is_float(b->scalar) &&
                     glspv_get_scalar_bit_width(a->scalar) == glspv_get_scalar_bit_width(b->scalar);
    if (a->components & b->components)
        glspv_report_stage_error(
            sema, later->loc, "'%s' overlaps '%s' at %s %llu", later->name, earlier->name,
            a->space % 256 == GLSPV_STORAGE_COUNT ? "offset" : "location", location);
    else if ((!same_kind || a->interpolation != b->interpolation) && !glspv_is_lenient(sema))
        glspv_report_stage_error(sema, later->loc,
                                 "'%s' shares location %llu with '%s', so they need the same %s",
                                 later->name, location, earlier->name,
                                 same_kind ? "interpolation" : "numeric type and bit width");
}

// GL_EXT_shader_tile_image: an attachment reads the values of the output at its location.
static void check_tile_images(struct glspv_sema *sema, range_list list)
{
    GLSPV_FOR_EACH (variable, sema->unit->globals) {
        uint64_t location = (uint64_t)variable->qualifiers.location;
        for (uint32_t i = 0;
             variable->qualifiers.storage == GLSPV_STORAGE_TILE_IMAGE && i < list.count; i++) {
            const struct range *output = &list.items[i];
            if (output->space == GLSPV_STORAGE_OUTPUT &&
                output->first <
                    location + (uint64_t)glspv_count_uniform_locations(variable->type) &&
                location < output->end && output->scalar != variable->type->scalar)
                glspv_report_stage_error(sema, &variable->loc,
                                         "'%s' must have the component type of the output '%s'",
                                         variable->name, output->name);
        }
    }
}

void glspv_check_locations(struct glspv_sema *sema)
{
    range_list list = {};
    GLSPV_FOR_EACH (variable, sema->unit->globals)
        add_variable(sema, &list, variable);
    if (list.count > 1)
        qsort(list.items, list.count, sizeof *list.items, compare_ranges);
    for (const struct range *a = list.items; list.count && a < list.items + list.count; a++) {
        if (a->end > INT32_MAX)
            glspv_report_stage_error(sema, a->loc, "the locations of '%s' are out of range",
                                     a->name);
        for (const struct range *b = a + 1;
             b < list.items + list.count && b->space == a->space && b->first < a->end; b++)
            check_range_overlap(sema, a, b);
    }
    if (sema->stage.enabled_extensions[EXT_shader_tile_image])
        check_tile_images(sema, list);
}
