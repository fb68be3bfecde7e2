// Generates a program's specialization constants, interface blocks and global variables.
#include "generator.h"

static uint32_t *generate_scalars(struct generator *g, const struct type *type, uint32_t *words)
{
    if (type->shape == SCALAR)
        *words++ = generate_scalar(g, type->scalar);
    for (unsigned i = 0; i < type->element_count; i++)
        words = generate_scalars(g, type->elements[i], words);
    return words;
}

// Declares a variable whose initial value the host provides.
static struct variable *declare_input(struct generator *g, const struct type *type, bool writable)
{
    struct variable *variable = create_variable(g, type, writable);
    generate_scalars(g, type, &g->program->memory[variable->address]);
    declare_variable(g, variable);
    return variable;
}

static void add_alias(struct generator *g, struct variable *variable, const char *block_name,
                      unsigned member)
{
    variable->aliases[variable->alias_count++] = format_text(g, "%s.m%u", block_name, member);
}

// Without FEATURE_ALIASED_BUFFERS, each buffer is accessed through one descriptor or only through
// references.
static void add_aliases(struct generator *g, struct variable *variable, unsigned binding,
                        unsigned member)
{
    bool aliased = has_feature(g->program, FEATURE_ALIASED_BUFFERS);
    if (has_feature(g->program, FEATURE_BUFFER_REFERENCES) && (aliased || binding == 2)) {
        add_alias(g, variable, format_text(g, "push.r%u", binding), member);
        add_alias(g, variable, format_text(g, "reference%u", binding), member);
    }
    if (has_feature(g->program, FEATURE_DESCRIPTOR_ARRAYS) && (aliased || !variable->alias_count)) {
        add_alias(g, variable, format_text(g, "blocks[%u]", binding - 1), member);
        add_alias(g, variable, format_text(g, "blocks[push.index%u]", binding), member);
    }
    if (aliased) {
        add_alias(g, variable, format_text(g, "b%u", binding), member);
        add_alias(g, variable, format_text(g, "alias%u", binding), member);
    }
    if (has_feature(g->program, FEATURE_READONLY_ALIASES))
        variable->readonly_alias = format_text(g, "readonly_alias%u.m%u", binding, member);
}

// Blocks often have the same members, so that whole aggregates are copied between layouts.
static void make_block(struct generator *g, unsigned binding)
{
    struct program *program = g->program;
    struct block *block = &program->blocks[binding];
    block->packing = binding == 0 ? PACKING_STD140 : (enum packing)choose_below(g, PACKING_COUNT);
    block->row_major = choose_one_in(g, 2);
    block->type = binding > 0 && choose_one_in(g, 2)
                      ? program->blocks[0].type
                      : generate_members(g, "", MAX_ELEMENTS * MAX_SCALARS);
    if (binding == 2 && has_feature(program, FEATURE_DESCRIPTOR_ARRAYS))
        *block = program->blocks[1];
    block->address = g->next_address;
    for (unsigned i = 0; i < block->type->element_count; i++) {
        // Writes by several invocations would be a data race.
        bool writable = binding > 0 && program->invocation_count == 1;
        struct variable *member = declare_input(g, block->type->elements[i], writable);
        member->name = format_text(g, "b%u.m%u", binding, i);
        if (binding > 0)
            add_aliases(g, member, binding, i);
    }
}

void make_interface(struct generator *g)
{
    struct program *program = g->program;
    bool communicates =
        has_feature(program, FEATURE_BARRIERS) || has_feature(program, FEATURE_SUBGROUPS);
    program->invocation_count = communicates ? MAX_INVOCATIONS : 1;
    for (unsigned id = 0; id < CONSTANT_COUNT; id++)
        program->constants[id] = declare_input(g, g->basic[id][1], false);
    for (unsigned binding = 0; binding < BLOCK_COUNT; binding++)
        make_block(g, binding);
    g->opaque_one = create_variable(g, g->basic[INT][1], false);
    g->opaque_one->name = "int(push.index2)";
    program->memory[g->opaque_one->address] = 1;
    program->invocation_index = create_variable(g, g->basic[UINT][1], false);
    program->invocation_index->name = "gl_LocalInvocationIndex";
    if (communicates)
        declare_variable(g, program->invocation_index);
}

static void add_global(struct generator *g, const char *qualifier, struct variable *variable,
                       const struct expression *value)
{
    struct statement **tail = append_statements(&g->program->globals, g->program->globals);
    *tail = make_declaration(g, qualifier, variable, value);
}

void add_private_global(struct generator *g)
{
    struct variable *variable = create_variable(g, choose_type(g), true);
    // make_globals() declares uninitialized variables, which an initializer must not read.
    add_global(g, "", variable,
               g->has_uninitialized_globals ? generate_constant(g, variable->type)
                                            : generate_expression(g, variable->type, 0));
}

// Declares this invocation's element of the array `name`, and returns its initialization.
static struct statement *declare_exchanged_element(struct generator *g, unsigned index,
                                                   const char *name)
{
    struct variable *element = create_variable(g, g->program->exchange_type, true);
    element->name = format_text(g, "%s[gl_LocalInvocationIndex]", name);
    g->exchanged[index] = element;
    g->exchanged_arrays[index] = name;
    struct statement *initialization =
        make_initialization(g, element, generate_expression(g, element->type, 0));
    declare_variable(g, element);
    return initialization;
}

struct statement *make_globals(struct generator *g)
{
    struct variable *table = create_variable(g, choose_type(g), false);
    add_global(g, "const ", table, generate_constant(g, table->type));
    for (unsigned count = choose_below(g, 3); count > 0; count--)
        add_private_global(g);

    g->has_uninitialized_globals = true;
    struct statement *prologue = nullptr, **tail = &prologue;
    if (has_feature(g->program, FEATURE_BARRIERS)) {
        g->program->exchange_type = choose_type(g);
        tail = append_statements(tail, declare_exchanged_element(g, 0, "shared_elements"));
        tail = append_statements(tail, declare_exchanged_element(g, 1, "buffer_elements"));
    }
    bool is_shared = g->program->invocation_count == 1 && choose_one_in(g, 2);
    struct variable *variable =
        create_variable(g, choose_type(g), !choose_feature(g, FEATURE_SINGLE_WRITES, 1));
    *tail = make_initialization(g, variable, generate_expression(g, variable->type, 0));
    add_global(g, is_shared ? "shared " : "", variable, nullptr);
    return prologue;
}
