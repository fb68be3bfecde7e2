// The locations and bindings that glslc assigns with -fauto-map-locations, -fauto-bind-uniforms and
// the binding bases. Applications hard-code them, so even the irregular cases are reproduced:
//
//   - Locations increase in declaration order. They skip explicit locations, where glslc would
// produce an invalid module.
//   - Only live resources get a free binding. All others remain at binding 0.
#include "link/link.h"

#include "link/component_allocator.h"
#include "link/slot_allocator.h"
#include "tree/interface.h"
#include "tree/layout.h"
#include "tree/visitor.h"

// Live code is reachable from the entry point, excluding branches that a constant condition
// disables. A global's initializer is live if the global is.
struct liveness {
    struct glspv_context *ctx;
    bool *variables, *functions;            // by index
    const struct glspv_node **initializers; // by variable index
    GLSPV_LIST(const struct glspv_node *) pending;
};

static glspv_visitor mark_live_node;

static void mark_reachable(struct liveness *live, bool *reached, const struct glspv_node *code)
{
    if (!*reached && code)
        GLSPV_PUSH(live->ctx, live->pending, code);
    *reached = true;
}

// Returns the index of the label that the constant selector of `node` matches, or
// `node->child_count`.
static uint32_t find_selected_case(const struct glspv_node *node)
{
    uint32_t selected = node->child_count;
    for (uint32_t i = 1; i < node->child_count; i++) {
        const struct glspv_node *statement = node->children[i];
        if (statement->kind != GLSPV_NODE_CASE)
            continue;
        const struct glspv_node *value =
            statement->child_count ? statement->operands->label : nullptr;
        if (!value)
            selected = i;
        else if (value->kind == GLSPV_NODE_CONSTANT &&
                 *value->scalars == *node->operands->selector->scalars)
            return i;
    }
    return selected;
}

// Returns whether control reaches the end of `list` without a direct `break`.
static bool mark_live_until_break(struct liveness *live, const struct glspv_node *list,
                                  uint32_t from)
{
    for (uint32_t i = from; i < list->child_count; i++) {
        const struct glspv_node *statement = list->children[i];
        if (!statement)
            continue;
        if (statement->kind == GLSPV_NODE_BREAK)
            return false;
        if (statement->kind != GLSPV_NODE_BLOCK || statement->flags & GLSPV_NODE_SCOPE)
            glspv_visit_tree(statement, mark_live_node, live);
        else if (!mark_live_until_break(live, statement, 0))
            return false;
    }
    return true;
}

static enum glspv_visit_action mark_live_node(void *state, const struct glspv_node *node)
{
    struct liveness *live = state;
    bool branches = node->kind == GLSPV_NODE_IF || node->kind == GLSPV_NODE_TERNARY;
    if (branches && node->operands->condition->kind == GLSPV_NODE_CONSTANT) {
        glspv_visit_tree(*node->operands->condition->scalars ? node->operands->then_branch
                                                             : node->operands->else_branch,
                         mark_live_node, live);
        return GLSPV_VISIT_SKIP;
    }
    if (node->kind == GLSPV_NODE_SWITCH && node->operands->selector->kind == GLSPV_NODE_CONSTANT) {
        mark_live_until_break(live, node, find_selected_case(node));
        return GLSPV_VISIT_SKIP;
    }
    if (node->kind == GLSPV_NODE_VARIABLE)
        mark_reachable(live, &live->variables[node->variable->index],
                       live->initializers[node->variable->index]);
    else if (node->kind == GLSPV_NODE_CALL)
        mark_reachable(live, &live->functions[node->function->index], node->function->body);
    return GLSPV_VISIT_CHILDREN;
}

static enum glspv_visit_action record_initializers(void *state, const struct glspv_node *node)
{
    struct liveness *live = state;
    if (node->kind == GLSPV_NODE_ASSIGN && node->operands->target->kind == GLSPV_NODE_VARIABLE)
        live->initializers[node->operands->target->variable->index] = node;
    return node->kind == GLSPV_NODE_BLOCK ? GLSPV_VISIT_CHILDREN : GLSPV_VISIT_SKIP;
}

// Returns a liveness flag for each variable of `unit`, by variable index.
static const bool *find_live_variables(const struct glspv_unit *unit)
{
    struct glspv_context *ctx = unit->ctx;
    struct liveness live = {
        .ctx = ctx,
        .variables = GLSPV_NEW(ctx, bool, unit->variable_count),
        .functions = GLSPV_NEW(ctx, bool, unit->functions.count),
        .initializers = GLSPV_NEW(ctx, const struct glspv_node *, unit->variable_count),
    };
    glspv_visit_tree(unit->initializers, record_initializers, &live);
    glspv_visit_tree(unit->entry->body, mark_live_node, &live);
    for (uint32_t i = 0; glspv_keeps_unreachable_functions(unit) && i < unit->functions.count; i++)
        mark_reachable(&live, &live.functions[i], unit->functions.items[i]->body);
    while (live.pending.count)
        glspv_visit_tree(live.pending.items[--live.pending.count], mark_live_node, &live);
    return live.variables;
}

static bool is_uniform(const struct glspv_variable *variable)
{
    return variable->qualifiers.storage == GLSPV_STORAGE_UNIFORM ||
           variable->qualifiers.storage == GLSPV_STORAGE_BUFFER;
}

static void allocate_locations(struct glspv_context *ctx, struct glspv_variable *variable,
                               uint64_t *next, uint32_t count)
{
    if (*next + count > INT32_MAX)
        glspv_raise_error(ctx, &variable->loc, "the locations of '%s' are out of range",
                          variable->name);
    variable->qualifiers.location = (int32_t)*next;
    *next += count;
}

// Returns the first location at or after `first` that starts `count` entirely free locations.
static uint64_t skip_explicit_locations(struct glspv_component_allocator *explicit_locations,
                                        enum glspv_stage stage,
                                        const struct glspv_variable *variable, uint64_t first,
                                        uint32_t count)
{
    struct glspv_variable probe = {
        .type = glspv_get_vector_type(GLSPV_FLOAT, GLSPV_COMPONENTS_PER_LOCATION),
        .qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_LOCAL)};
    probe.qualifiers.flags = variable->qualifiers.flags & GLSPV_PATCH;
    enum { MAX_PROBED = 1 << 16 }; // far above any device limit
    for (uint64_t location = first; location < first + count && location < MAX_PROBED; location++) {
        probe.qualifiers.location = (int32_t)location;
        if (glspv_find_component_owner(explicit_locations, stage, &probe))
            first = location + 1;
    }
    return first;
}

static void map_locations(const struct glspv_unit *unit, enum glspv_storage storage)
{
    struct glspv_component_allocator explicit_locations = {.ctx = unit->ctx,
                                                           .separate_patch_locations = true};
    for (uint32_t i = 0; i < unit->globals.count; i++) {
        struct glspv_variable *variable = unit->globals.items[i];
        if (variable->qualifiers.storage == storage && glspv_has_location(variable))
            glspv_reserve_components(&explicit_locations, unit->stage, variable);
    }
    uint64_t next = 0;
    for (uint32_t i = 0; i < unit->globals.count; i++) {
        struct glspv_variable *variable = unit->globals.items[i];
        const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
        if (qualifiers->storage != storage || qualifiers->location != GLSPV_UNSET ||
            qualifiers->decorations || glspv_is_builtin(variable))
            continue;
        uint32_t count = glspv_count_locations(glspv_get_io_type(unit->stage, variable));
        if (!glspv_has_location(variable)) // a block with member locations still advances `next`
            next = skip_explicit_locations(&explicit_locations, unit->stage, variable, next, count);
        allocate_locations(unit->ctx, variable, &next, count);
    }
}

// The uniforms with a binding and a set come first, then those with a binding, then with a set.
static struct glspv_variable **sort_uniforms(const struct glspv_unit *unit)
{
    struct glspv_variable **order =
        GLSPV_NEW(unit->ctx, struct glspv_variable *, unit->globals.count + 1);
    uint32_t count = 0;
    for (int rank = 0; rank < 4; rank++) {
        for (uint32_t i = 0; i < unit->globals.count; i++) {
            struct glspv_variable *variable = unit->globals.items[i];
            const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
            if (is_uniform(variable) && !glspv_is_in_heap(qualifiers) &&
                rank == 2 * (qualifiers->binding == GLSPV_UNSET) + (qualifiers->set == GLSPV_UNSET))
                order[count++] = variable;
        }
    }
    return order;
}

static struct glspv_slot_allocator reserve_explicit_uniform_locations(const struct glspv_unit *unit)
{
    struct glspv_slot_allocator slots = {};
    GLSPV_FOR_EACH (variable, unit->globals) {
        if (!is_uniform(variable) || variable->qualifiers.location == GLSPV_UNSET)
            continue;
        const struct glspv_variable *other = glspv_reserve_slots(
            unit->ctx, &slots, variable, 0, (uint32_t)variable->qualifiers.location,
            glspv_count_uniform_locations(variable->type));
        if (other && unit->ctx->options.uniform_location_count)
            glspv_raise_error(unit->ctx, &variable->loc,
                              "the uniforms '%s' and '%s' have overlapping locations", other->name,
                              variable->name);
    }
    return slots;
}

void glspv_apply_uniform_locations(const struct glspv_unit *unit)
{
    const struct glspv_options *options = &unit->ctx->options;
    if (!options->uniform_location_count || !options->auto_map_locations ||
        options->target != GLSPV_TARGET_OPENGL)
        return;
    struct glspv_map by_name = {};
    for (size_t i = 0; i < options->uniform_location_count; i++)
        *glspv_map_get_or_insert_name(unit->ctx, &by_name, options->uniform_locations[i].name) =
            (void *)&options->uniform_locations[i];
    GLSPV_FOR_EACH (variable, unit->globals) {
        const struct glspv_location_binding *entry = glspv_map_get_name(&by_name, variable->name);
        if (entry && is_uniform(variable) && variable->qualifiers.location == GLSPV_UNSET &&
            glspv_count_uniform_locations(variable->type))
            variable->qualifiers.location = (int32_t)entry->location;
    }
}

void glspv_apply_default_sets(const struct glspv_unit *unit)
{
    const struct glspv_options *options = &unit->ctx->options;
    for (size_t i = options->default_set_count; i--;) {
        const struct glspv_default_set *default_set = &options->default_sets[i];
        if (default_set->stage != unit->stage && default_set->stage != GLSPV_STAGE_AUTO)
            continue;
        GLSPV_FOR_EACH (variable, unit->globals)
            if (variable->qualifiers.set == GLSPV_UNSET && glspv_is_descriptor(variable))
                variable->qualifiers.set = (int32_t)default_set->set;
    }
}

static void assign_uniform_slots(const struct glspv_unit *unit)
{
    const struct glspv_options *options = &unit->ctx->options;
    bool locate = options->auto_map_locations && options->target == GLSPV_TARGET_OPENGL;
    struct glspv_slot_allocator slots = {};
    const bool *live = nullptr;
    struct glspv_slot_allocator locations =
        locate ? reserve_explicit_uniform_locations(unit) : slots;
    uint32_t next_location = options->uniform_base;
    struct glspv_variable **order = sort_uniforms(unit);
    glspv_apply_default_sets(unit);
    for (struct glspv_variable **at = order; *at; at++) {
        struct glspv_variable *variable = *at;
        bool unbound = variable->qualifiers.binding == GLSPV_UNSET;
        if (unbound && options->auto_bind_uniforms && !live)
            live = find_live_variables(unit);
        if (!unbound || (live && live[variable->index]))
            glspv_assign_binding(unit->ctx, &slots, unit->stage, variable);

        uint32_t count = locate ? glspv_count_uniform_locations(variable->type) : 0;
        if (count && variable->qualifiers.location == GLSPV_UNSET) {
            variable->qualifiers.location =
                glspv_allocate_slots(unit->ctx, &locations, variable, 0, next_location, count);
            next_location = (uint32_t)variable->qualifiers.location + count;
        }
    }
}

void glspv_assign_glslc_locations_and_bindings(struct glspv_unit *unit)
{
    const struct glspv_options *options = &unit->ctx->options;
    if (options->auto_map_locations) {
        map_locations(unit, GLSPV_STORAGE_INPUT);
        map_locations(unit, GLSPV_STORAGE_OUTPUT);
    }
    if (options->auto_map_locations || options->auto_bind_uniforms || options->binding_base_count ||
        options->set_binding_base_count || options->default_set_count)
        assign_uniform_slots(unit);
}

void glspv_default_bindings_to_zero(struct glspv_unit *unit)
{
    for (uint32_t i = 0; i < unit->globals.count; i++) {
        struct glspv_variable *variable = unit->globals.items[i];
        if (variable->qualifiers.binding == GLSPV_UNSET && glspv_is_descriptor(variable))
            variable->qualifiers.binding = 0;
    }
}
