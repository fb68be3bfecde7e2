#include "link/component_allocator.h"

#include "tree/layout.h"

// Greater than any valid GLSL `location`, so no overlap is possible beyond it.
enum { MAX_LOCATIONS = 4096 };

enum {
    INTERPOLATION = GLSPV_FLAT | GLSPV_NOPERSPECTIVE | GLSPV_CENTROID | GLSPV_SAMPLE | GLSPV_PATCH |
                    GLSPV_EXPLICIT_INTERPOLATION | GLSPV_PER_VERTEX | GLSPV_PER_PRIMITIVE,
};

// The state of a traversal of one variable's components.
struct visit {
    struct glspv_component_allocator *grid;
    struct glspv_variable *variable;
    bool claim;
    uint64_t location;
    struct glspv_variable *owner;
};

bool glspv_has_location(const struct glspv_variable *variable)
{
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    return variable->qualifiers.location != GLSPV_UNSET ||
           (type->block && type->count && type->members[0].qualifiers.location != GLSPV_UNSET);
}

// A component's key is its location and this column. Columns 0 to 3 are the components, and 4 to 7
// are those of outputs with `layout(index = 1)`, and of per-patch variables with
// `separate_patch_locations`.
static uint64_t get_column_key(const struct glspv_component_allocator *allocator,
                               const struct glspv_qualifiers *qualifiers, uint32_t component)
{
    bool is_separate = qualifiers->index > 0 ||
                       (allocator->separate_patch_locations && qualifiers->flags & GLSPV_PATCH);
    return is_separate * GLSPV_COMPONENTS_PER_LOCATION + component;
}

static void visit_vector(struct visit *visit, const struct glspv_type *type, uint32_t first)
{
    struct glspv_component_allocator *allocator = visit->grid;
    uint32_t end = first + (type->kind == GLSPV_TYPE_VECTOR ? type->count : 1) *
                               (glspv_get_scalar_bit_width(type->scalar) == 64 ? 2 : 1);
    for (uint32_t component = first; component < end; component++) {
        uint64_t location = visit->location + component / GLSPV_COMPONENTS_PER_LOCATION;
        uint64_t key = get_column_key(allocator, &visit->variable->qualifiers,
                                      component % GLSPV_COMPONENTS_PER_LOCATION);
        if (visit->claim)
            *glspv_map_get_or_insert(allocator->ctx, &allocator->cells, location, key) =
                visit->variable;
        else if (!visit->owner)
            visit->owner = glspv_map_get(&allocator->cells, location, key);
    }
    visit->location += glspv_count_locations(type);
}

static void visit_declared(struct visit *visit, const struct glspv_type *type,
                           const struct glspv_qualifiers *qualifiers);

static void visit_cells(struct visit *visit, const struct glspv_type *type, uint32_t first)
{
    if (type->kind != GLSPV_TYPE_MATRIX && !glspv_is_aggregate(type)) {
        visit_vector(visit, type, first);
        return;
    }
    for (uint32_t i = 0; i < type->count && i < MAX_LOCATIONS && visit->location < MAX_LOCATIONS;
         i++) {
        if (type->kind == GLSPV_TYPE_STRUCT)
            visit_declared(visit, type->members[i].type, &type->members[i].qualifiers);
        else
            visit_cells(visit, type->element, first);
    }
}

static void visit_declared(struct visit *visit, const struct glspv_type *type,
                           const struct glspv_qualifiers *qualifiers)
{
    if (qualifiers->location != GLSPV_UNSET)
        visit->location = (uint32_t)qualifiers->location;
    visit_cells(visit, type, glspv_get_value_or_zero(qualifiers->component));
}

struct glspv_variable *glspv_find_component_owner(struct glspv_component_allocator *allocator,
                                                  enum glspv_stage stage,
                                                  struct glspv_variable *variable)
{
    struct visit visit = {.grid = allocator, .variable = variable};
    visit_declared(&visit, glspv_get_io_type(stage, variable), &variable->qualifiers);
    return visit.owner;
}

void glspv_reserve_components(struct glspv_component_allocator *allocator, enum glspv_stage stage,
                              struct glspv_variable *variable)
{
    struct visit visit = {.grid = allocator, .variable = variable, .claim = true};
    visit_declared(&visit, glspv_get_io_type(stage, variable), &variable->qualifiers);
}

uint32_t glspv_get_shareable_component_count(const struct glspv_type *type)
{
    const struct glspv_type *element = type->kind == GLSPV_TYPE_ARRAY ? type->element : type;
    bool simple = element->kind == GLSPV_TYPE_SCALAR || element->kind == GLSPV_TYPE_VECTOR;
    return simple && glspv_get_scalar_bit_width(element->scalar) == 32
               ? element->count
               : GLSPV_COMPONENTS_PER_LOCATION;
}

// Like a struct, a matrix uses all components of its locations (Vulkan, "Location and Component
// Assignment").
static bool may_share(const struct glspv_variable *a, const struct glspv_variable *b)
{
    const struct glspv_type *type = glspv_get_innermost_type(b->type);
    return glspv_is_scalar_or_vector(type) && type->scalar == a->type->scalar &&
           !((a->qualifiers.flags ^ b->qualifiers.flags) & INTERPOLATION) &&
           glspv_get_value_or_zero(a->qualifiers.stream) ==
               glspv_get_value_or_zero(b->qualifiers.stream);
}

// Returns a mask of the components that `variable` cannot use in `location_count` locations from
// `location`.
static uint32_t get_unavailable_components(const struct glspv_component_allocator *allocator,
                                           const struct glspv_variable *variable, uint32_t location,
                                           uint32_t location_count)
{
    const uint32_t all = (1U << GLSPV_COMPONENTS_PER_LOCATION) - 1;
    uint32_t bits = 0;
    for (uint32_t current_location = location;
         current_location < location + location_count && bits != all; current_location++) {
        for (uint32_t i = 0; i < GLSPV_COMPONENTS_PER_LOCATION; i++) {
            const struct glspv_variable *owner =
                glspv_map_get(&allocator->cells, current_location,
                              get_column_key(allocator, &variable->qualifiers, i));
            if (owner)
                bits |= may_share(variable, owner) ? 1U << i : all;
        }
    }
    return bits;
}

bool glspv_allocate_components(struct glspv_component_allocator *allocator, enum glspv_stage stage,
                               struct glspv_variable *variable, uint32_t limit, bool share)
{
    const struct glspv_type *type = glspv_get_io_type(stage, variable);
    uint32_t location_count = glspv_count_locations(type);
    uint32_t width =
        share ? glspv_get_shareable_component_count(type) : GLSPV_COMPONENTS_PER_LOCATION;
    limit = limit < MAX_LOCATIONS ? limit : MAX_LOCATIONS;

    // An array of arrays can't have a Component decoration (VUID-StandaloneSpirv-Component-04924).
    bool nested = type != variable->type && type->kind == GLSPV_TYPE_ARRAY;
    uint32_t last = nested ? 0 : GLSPV_COMPONENTS_PER_LOCATION - width;
    for (uint32_t location = 0; location + location_count <= limit; location++) {
        uint32_t unavailable =
            get_unavailable_components(allocator, variable, location, location_count);
        for (uint32_t first = 0; first <= last; first++) {
            if (unavailable & ((1U << width) - 1) << first)
                continue;
            variable->qualifiers.location = (int32_t)location;
            variable->qualifiers.component = first ? (int32_t)first : GLSPV_UNSET;
            glspv_reserve_components(allocator, stage, variable);
            return true;
        }
    }
    return false;
}
