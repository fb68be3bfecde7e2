// Assembles a random program, and owns its memory and its random numbers.
#include "generator.h"

#include <err.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

// In expressions, with calls inlined, at size 1. The driver's compile time is proportional to
// these.
enum { FUNCTION_COST_LIMIT = 45, ENTRY_COST_LIMIT = 200 };

// A program that returns early, or skips most of its code, tests little.
enum { MIN_STATEMENTS = 30 };

const char *const feature_names[FEATURE_COUNT] = {
    [FEATURE_UNROLL] = "unroll",
    [FEATURE_DEPENDENT_TRIP_COUNTS] = "dependent-trip-counts",
    [FEATURE_SINGLE_WRITES] = "single-writes",
    [FEATURE_NARROW_INDICES] = "narrow-indices",
    [FEATURE_WIDE_INDICES] = "wide-indices",
    [FEATURE_EXPLICIT_ARITHMETIC] = "explicit-arithmetic",
    [FEATURE_ALIASED_BUFFERS] = "aliased-buffers",
    [FEATURE_READONLY_ALIASES] = "readonly-aliases",
    [FEATURE_READONLY_BUFFER] = "readonly-buffer",
    [FEATURE_DESCRIPTOR_ARRAYS] = "descriptor-arrays",
    [FEATURE_BUFFER_REFERENCES] = "buffer-references",
    [FEATURE_CALLBACKS] = "callbacks",
    [FEATURE_LOOP_CALLS] = "loop-calls",
    [FEATURE_NESTED_JUMPS] = "nested-jumps",
    [FEATURE_EARLY_RETURNS] = "early-returns",
    [FEATURE_CONSTANT_SELECTORS] = "constant-selectors",
    [FEATURE_AGGREGATE_COPIES] = "aggregate-copies",
    [FEATURE_CONST_PARAMETERS] = "const-parameters",
    [FEATURE_FUNCTION_GLOBALS] = "function-globals",
    [FEATURE_BARRIERS] = "barriers",
    [FEATURE_SUBGROUPS] = "subgroups",
};

struct allocation {
    struct allocation *next;
    max_align_t bytes[];
};

static void *allocate_zeroed(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory)
        err(EXIT_FAILURE, "calloc");
    return memory;
}

void *allocate_node(struct generator *g, size_t size)
{
    struct allocation *allocation = allocate_zeroed(sizeof *allocation + size);
    allocation->next = g->program->allocations;
    g->program->allocations = allocation;
    return allocation->bytes;
}

void free_program(struct program *program)
{
    while (program->allocations) {
        struct allocation *next = program->allocations->next;
        free(program->allocations);
        program->allocations = next;
    }
    free(program);
}

const char *format_text(struct generator *g, const char *pattern, ...)
{
    va_list arguments, arguments_copy;
    va_start(arguments, pattern);
    va_copy(arguments_copy, arguments);
    size_t size = (size_t)vsnprintf(nullptr, 0, pattern, arguments) + 1;
    char *text = allocate_node(g, size);
    vsnprintf(text, size, pattern, arguments_copy);
    va_end(arguments_copy);
    va_end(arguments);
    return text;
}

// The high bits of a linear congruential generator, with the constants of Knuth's MMIX.
unsigned choose_below(struct generator *g, unsigned limit)
{
    g->random = g->random * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)((g->random >> 32) * limit >> 32);
}

bool choose_one_in(struct generator *g, unsigned count)
{
    return choose_below(g, count) == 0;
}

bool choose_feature(struct generator *g, enum feature feature, unsigned count)
{
    return has_feature(g->program, feature) && choose_one_in(g, count);
}

struct variable *create_variable(struct generator *g, const struct type *type, bool writable)
{
    struct variable *variable = allocate_node(g, sizeof *variable);
    *variable = (struct variable){.name = format_text(g, "v%u", g->next_name++),
                                  .type = type,
                                  .address = g->next_address,
                                  .writable = writable};
    g->next_address += type->size;
    if (g->next_address > MEMORY_WORDS)
        errx(EXIT_FAILURE, "a generated program has too many variables");
    return variable;
}

void declare_variable(struct generator *g, struct variable *variable)
{
    variable->global = !g->function;
    variable->outer = g->scope;
    g->scope = variable;
}

static void make_signature(struct generator *g, struct function *function)
{
    function->name = format_text(g, "f%u", g->program->function_count);
    function->result = choose_one_in(g, 4) ? nullptr : choose_type(g);
    function->parameter_count = choose_below(g, MAX_ELEMENTS);
    for (unsigned i = 0; i < function->parameter_count; i++) {
        function->directions[i] =
            choose_one_in(g, 3) ? IN : (enum direction)choose_below(g, DIRECTION_COUNT);
        bool writable =
            function->directions[i] != IN || !choose_feature(g, FEATURE_CONST_PARAMETERS, 2);
        function->parameters[i] = create_variable(g, choose_type(g), writable);
    }
}

static void make_program(struct generator *g, unsigned size)
{
    struct program *program = g->program;
    make_types(g);
    make_interface(g);
    struct statement *prologue = make_globals(g);

    g->cost_limit = FUNCTION_COST_LIMIT * size;
    for (unsigned count = choose_below(g, MAX_FUNCTIONS); count > 0; count--) {
        make_signature(g, &program->functions[program->function_count]);
        make_function(g, &program->functions[program->function_count], false, nullptr);
        program->function_count++;
    }
    g->cost_limit = ENTRY_COST_LIMIT * size;
    program->functions[program->function_count].name = "entry";
    make_function(g, &program->functions[program->function_count], true, prologue);
    program->function_count++;
}

static uint32_t choose_features(struct generator *g)
{
    // Several invocations cannot write the storage blocks, and callbacks double the compile time.
    constexpr uint32_t rare_features =
        1u << FEATURE_BARRIERS | 1u << FEATURE_SUBGROUPS | 1u << FEATURE_CALLBACKS;
    uint32_t features = 0;
    for (unsigned i = 0; i < FEATURE_COUNT; i++)
        features |= (uint32_t)choose_one_in(g, rare_features >> i & 1 ? 7 : 2) << i;
    return features;
}

struct program *generate_program(uint64_t seed, const struct generator_options *options)
{
    // The multiplier spreads consecutive seeds over the generator's cycle.
    struct generator g = {.random = (seed + 1) * 0x9e3779b97f4a7c15u};
    uint32_t features = choose_features(&g) & ~options->disabled_features;
    for (;;) {
        g = (struct generator){.program = allocate_zeroed(sizeof *g.program), .random = g.random};
        g.program->features = features;
        make_program(&g, options->size);
        struct evaluation evaluation;
        if (evaluate_program(g.program, &evaluation) &&
            evaluation.statement_count >= MIN_STATEMENTS)
            return g.program;
        free_program(g.program);
    }
}
