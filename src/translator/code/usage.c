// Finds what must be known of the whole unit before any of its code is emitted.
#include "translator/code/code.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"

// `child` is an operand of `node`. Unless `node` selects from a block, it uses all the members.
static void record_member_uses(struct glspv_translator *translator, const struct glspv_node *node,
                               const struct glspv_node *child)
{
    const struct glspv_type *block = glspv_get_innermost_type(child->type);
    if (!block->block || node->kind == GLSPV_NODE_INDEX || node->op == GLSPV_OP_ARRAY_LENGTH)
        return;
    if (node->kind == GLSPV_NODE_MEMBER)
        translator->uses_member[block->members[node->member].qualifiers.builtin] = true;
    else
        for (uint32_t i = 0; i < block->count; i++)
            translator->uses_member[block->members[i].qualifiers.builtin] = true;
}

// Returns the index of the memory scope argument, which the semantics follow; or the argument
// count.
static uint32_t find_scope_argument(const struct glspv_node *node)
{
    enum { SCOPE_AND_SEMANTICS = 3 };
    enum glspv_operation_family family = glspv_get_opcode_info(node->op)->family;
    if (family == GLSPV_FAMILY_ATOMIC)
        return glspv_count_atomic_operands(node);
    return family == GLSPV_FAMILY_BARRIER && node->child_count >= SCOPE_AND_SEMANTICS
               ? node->child_count - SCOPE_AND_SEMANTICS
               : node->child_count;
}

static void record_operation(struct glspv_translator *translator, const struct glspv_node *node)
{
    translator->demotes |= node->op == GLSPV_OP_DEMOTE;
    translator->accesses_cooperative_matrices |=
        node->op == GLSPV_OP_COOPERATIVE_LOAD || node->op == GLSPV_OP_COOPERATIVE_STORE;
    uint32_t scope = node->child_count > 2 ? find_scope_argument(node) : node->child_count;
    if (scope < node->child_count)
        translator->memory_model |= glspv_requires_memory_model(translator, node->children + scope,
                                                                node->child_count - scope);
}

// SPV_KHR_physical_storage_buffer, issue 6: only the memory operands of the Vulkan memory model
// make an access through a reference coherent or volatile. A target without it keeps the
// decorations.
static void record_reference_access(struct glspv_translator *translator,
                                    const struct glspv_type *reference, uint32_t member)
{
    uint32_t flags = reference->flags | reference->element->members[member].qualifiers.flags;
    translator->memory_model |= flags & (GLSPV_ANY_COHERENT | GLSPV_VOLATILE | GLSPV_NONPRIVATE) &&
                                translator->vulkan &&
                                translator->builder->version >= GLSPV_SPIRV(3) &&
                                glspv_device_has_feature(translator, "vulkanMemoryModel");
}

static void analyze_node(struct glspv_translator *translator, const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_OPERATION)
        record_operation(translator, node);
    if (node->kind == GLSPV_NODE_MEMBER && node->operands->base->type->kind == GLSPV_TYPE_REFERENCE)
        record_reference_access(translator, node->operands->base->type, node->member);
    translator->discards |= node->kind == GLSPV_NODE_DISCARD;
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct glspv_node *child = node->children[i];
        if (!child)
            continue;
        if (glspv_is_aggregate(child->type))
            record_member_uses(translator, node, child);
        if (child->kind == GLSPV_NODE_VARIABLE)
            translator->variable_infos[child->variable->index].is_used = true;
        else if (child->kind != GLSPV_NODE_CONSTANT)
            analyze_node(translator, child);
    }
}

void glspv_analyze_unit(struct glspv_translator *translator)
{
    const struct glspv_unit *unit = translator->unit;
    for (uint32_t i = 0; i < unit->globals.count; i++)
        if (unit->globals.items[i]->qualifiers.flags & GLSPV_PASSTHROUGH) // it is copied whole
            memset(translator->uses_member, true, sizeof translator->uses_member);
    analyze_node(translator, unit->initializers);
    // A plain function has nothing to find, unless GL lowering has rewritten it or the checks need
    // the use of every variable.
    bool skips_plain = translator->options->dialect != GLSPV_DIALECT_GL && !translator->checks;
    for (uint32_t i = 0; i < unit->functions.count; i++)
        if (unit->functions.items[i]->body && !(skips_plain && unit->functions.items[i]->is_plain))
            analyze_node(translator, unit->functions.items[i]->body);
}
