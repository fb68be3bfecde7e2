#include "cli/query.h"

#include "cli/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct block_entry {
    int index; // in the printed list; -1 if the block is omitted
    size_t member_count;
};

struct query {
    const struct glspv_reflection *reflection;
    const struct cli_query_options *options;
    struct block_entry *blocks; // parallel to the reflection's
};

struct variable_entry {
    const struct glspv_resource *resource;
    const char *name; // as printed
    uint32_t stages;
    bool is_duplicate;
};

// A resource that shares its binding with one of another type has no descriptor of its own.
static int get_binding(const struct glspv_reflection *reflection, int32_t descriptor,
                       int32_t declared_binding)
{
    return descriptor < 0 ? declared_binding : (int)reflection->descriptors[descriptor]->binding;
}

// glslang has a bit for each stage in this order.
static unsigned convert_stage_mask(uint32_t stages)
{
    static const enum glspv_stage order[] = {
        GLSPV_STAGE_VERTEX,         GLSPV_STAGE_TESS_CONTROL, GLSPV_STAGE_TESS_EVALUATION,
        GLSPV_STAGE_GEOMETRY,       GLSPV_STAGE_FRAGMENT,     GLSPV_STAGE_COMPUTE,
        GLSPV_STAGE_RAY_GENERATION, GLSPV_STAGE_INTERSECTION, GLSPV_STAGE_ANY_HIT,
        GLSPV_STAGE_CLOSEST_HIT,    GLSPV_STAGE_MISS,         GLSPV_STAGE_CALLABLE,
        GLSPV_STAGE_TASK,           GLSPV_STAGE_MESH};
    unsigned mask = 0;
    for (unsigned i = 0; i < sizeof order / sizeof *order; i++)
        mask |= (stages >> order[i] & 1) << i;
    return mask;
}

static bool is_buffer(const struct glspv_block *block)
{
    return block->kind == GLSPV_BLOCK_STORAGE || block->kind == GLSPV_BLOCK_SHADER_RECORD;
}

static bool is_listed_as_buffer(const struct query *query, const struct glspv_block *block)
{
    return query->options->separate_buffers && is_buffer(block);
}

static bool is_listed_whole(const struct query *query, const struct glspv_block *block)
{
    return is_buffer(block) ? query->options->all_storage_blocks
                            : query->options->all_uniform_blocks;
}

static void count_members(struct query *query, const struct glspv_resource *const *list,
                          size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (list[i]->block >= 0)
            query->blocks[list[i]->block].member_count++;
}

static void assign_block_indices(struct query *query)
{
    const struct glspv_reflection *reflection = query->reflection;
    query->blocks = cli_alloc(reflection->block_count * sizeof *query->blocks);
    count_members(query, reflection->uniforms, reflection->uniform_count);
    count_members(query, reflection->buffer_variables, reflection->buffer_variable_count);
    int list_lengths[2] = {};
    for (size_t i = 0; i < reflection->block_count; i++) {
        const struct glspv_block *block = reflection->blocks[i];
        bool listed = block->stages || is_listed_whole(query, block);
        query->blocks[i].index = listed ? list_lengths[is_listed_as_buffer(query, block)]++ : -1;
        if (block->descriptor_element > 0) // the members refer to the first element
            query->blocks[i].member_count = query->blocks[i - 1].member_count;
    }
}

// Returns whether the block at `block_index`, which may be -1, is listed with its unused members.
static bool lists_all_members(const struct query *query, int32_t block_index)
{
    if (block_index < 0)
        return false;
    const struct glspv_block *block = query->reflection->blocks[block_index];
    return is_listed_whole(query, block) || (query->options->all_block_variables && block->stages);
}

// The library's names have every subscript, as in "lights[1].weights[0]". By default glslang omits
// the last one, and for the used members of a declared block the others too.
static const char *format_name(const struct query *query, const struct glspv_resource *resource)
{
    bool omits_inner_subscripts =
        !query->options->strict_array_suffix && resource->block >= 0 &&
        !lists_all_members(query, resource->block) &&
        query->reflection->blocks[resource->block]->kind != GLSPV_BLOCK_DEFAULT;
    char *name = cli_alloc(strlen(resource->name) + 1), *end = name;
    for (const char *c = resource->name; *c; c++) {
        bool omitted = *c == '[' && (strcmp(c, "[0]") == 0 ? !query->options->basic_array_suffix
                                                           : omits_inner_subscripts);
        if (omitted)
            c += strcspn(c, "]");
        else
            *end++ = *c;
    }
    return name;
}

static int compare_names(const void *left, const void *right)
{
    const struct variable_entry *a = *(struct variable_entry *const *)left;
    const struct variable_entry *b = *(struct variable_entry *const *)right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a > b) - (a < b);
}

// Returns the entries of `list`. The first of those with the same name has the stages of all.
static const struct variable_entry *
create_entries(const struct query *query, const struct glspv_resource *const *list, size_t count)
{
    struct variable_entry *entries = cli_alloc(count * sizeof *entries);
    struct variable_entry **sorted = cli_alloc(count * sizeof(struct variable_entry *));
    for (size_t i = 0; i < count; i++) {
        entries[i] =
            (struct variable_entry){list[i], format_name(query, list[i]), list[i]->stages, false};
        sorted[i] = &entries[i];
    }
    qsort((void *)sorted, count, sizeof(struct variable_entry *), compare_names);
    for (size_t i = count; i-- > 1;) {
        sorted[i]->is_duplicate = strcmp(sorted[i - 1]->name, sorted[i]->name) == 0;
        if (sorted[i]->is_duplicate)
            sorted[i - 1]->stages |= sorted[i]->stages;
    }
    return entries;
}

static void print_variables(const struct query *query, const struct glspv_resource *const *list,
                            size_t count)
{
    const struct variable_entry *entries = create_entries(query, list, count);
    for (const struct variable_entry *entry = entries; entry < entries + count; entry++) {
        const struct glspv_resource *resource = entry->resource;
        if (entry->is_duplicate || (!entry->stages && !lists_all_members(query, resource->block)))
            continue;
        bool in_block = resource->block >= 0;
        printf("%s: offset %d, type %x, size %u, index %d, binding %d, stages %u", entry->name,
               resource->offset, resource->gl_type, resource->array_size,
               in_block ? query->blocks[resource->block].index : -1,
               in_block
                   ? -1
                   : get_binding(query->reflection, resource->descriptor, resource->gl_binding),
               convert_stage_mask(entry->stages));
        if (resource->array_stride > 0)
            printf(", arrayStride %d", resource->array_stride);
        int32_t top_level_stride = resource->top_level_array_stride > 0
                                       ? resource->top_level_array_stride
                                       : resource->array_stride;
        if (top_level_stride > 0)
            printf(", topLevelArrayStride %d", top_level_stride);
        putchar('\n');
    }
}

static void print_blocks(const struct query *query, bool buffers)
{
    for (size_t i = 0; i < query->reflection->block_count; i++) {
        const struct glspv_block *block = query->reflection->blocks[i];
        if (query->blocks[i].index >= 0 && is_listed_as_buffer(query, block) == buffers)
            printf("%s: offset -1, type ffffffff, size %u, index %d, binding %d, stages %u, "
                   "numMembers %zu\n",
                   block->name, block->size, query->blocks[i].index,
                   get_binding(query->reflection, block->descriptor, block->gl_binding),
                   convert_stage_mask(block->stages), query->blocks[i].member_count);
    }
}

// `stage_mask` has the bit of the stage that declares the variables of `list`.
static void print_io(const struct query *query, const struct glspv_resource *const *list,
                     size_t count, uint32_t stage_mask)
{
    for (size_t i = 0; i < count; i++)
        if (list[i]->stages || query->options->all_io_variables)
            printf("%s: offset 0, type %x, size %u, index 0, binding -1, stages %u\n",
                   format_name(query, list[i]), list[i]->gl_type, list[i]->array_size,
                   convert_stage_mask(stage_mask));
}

void cli_print_query(const struct glspv_reflection *reflection,
                     const struct cli_query_options *options)
{
    struct query query = {.reflection = reflection, .options = options};
    assign_block_indices(&query);
    puts("Uniform reflection:");
    print_variables(&query, reflection->uniforms, reflection->uniform_count);
    if (!options->separate_buffers)
        print_variables(&query, reflection->buffer_variables, reflection->buffer_variable_count);
    puts("\nUniform block reflection:");
    print_blocks(&query, false);
    puts("\nBuffer variable reflection:");
    if (options->separate_buffers)
        print_variables(&query, reflection->buffer_variables, reflection->buffer_variable_count);
    puts("\nBuffer block reflection:");
    print_blocks(&query, true);

    uint32_t first_stage = reflection->stages & -reflection->stages,
             last_stage = reflection->stages;
    while (last_stage & (last_stage - 1))
        last_stage &= last_stage - 1;
    puts("\nPipeline input reflection:");
    if (options->intermediate_io || first_stage == 1u << GLSPV_STAGE_VERTEX)
        print_io(&query, reflection->inputs, reflection->input_count, first_stage);
    puts("\nPipeline output reflection:");
    if (options->intermediate_io || last_stage == 1u << GLSPV_STAGE_FRAGMENT)
        print_io(&query, reflection->outputs, reflection->output_count, last_stage);
    putchar('\n');

    const uint32_t *size = reflection->workgroup_size;
    if (reflection->stages != 1u << GLSPV_STAGE_COMPUTE || size[0] <= 1)
        return;
    for (int axis = 0; axis < 3; axis++)
        if (size[axis] > 1)
            printf("Local size %c: %u\n", "XYZ"[axis], size[axis]);
    putchar('\n');
}
