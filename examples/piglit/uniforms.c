// glUniform: finds a name in the reflection, and writes at its offset in a block's buffer.
#include "context.h"

#include <string.h>

// The types that the `uniform` command accepts. A vector or matrix prefix is followed by its size.
static const struct type_name {
    const char *prefix;
    enum glspv_component_type component;
} type_names[] = {
    {"int64_t", GLSPV_COMPONENT_INT64},   {"i64vec", GLSPV_COMPONENT_INT64},
    {"uint64_t", GLSPV_COMPONENT_UINT64}, {"u64vec", GLSPV_COMPONENT_UINT64},
    {"int", GLSPV_COMPONENT_INT},         {"ivec", GLSPV_COMPONENT_INT},
    {"uint", GLSPV_COMPONENT_UINT},       {"uvec", GLSPV_COMPONENT_UINT},
    {"float", GLSPV_COMPONENT_FLOAT},     {"vec", GLSPV_COMPONENT_FLOAT},
    {"mat", GLSPV_COMPONENT_FLOAT},       {"double", GLSPV_COMPONENT_DOUBLE},
    {"dvec", GLSPV_COMPONENT_DOUBLE},     {"dmat", GLSPV_COMPONENT_DOUBLE},
};

struct value_type {
    enum glspv_component_type component;
    uint32_t columns, rows;
};

union values {
    uint32_t words[16];
    uint64_t longs[16];
    float floats[16];
    double doubles[16];
};

static const struct glspv_resource *find_program_uniform(const struct context *gl,
                                                         const struct program *program,
                                                         const char *name, uint32_t *element)
{
    require_linked_program(gl);
    const struct glspv_reflection *reflection = program->reflection;
    if (gl->active && gl->active != program)
        return nullptr;
    return glspv_find_resource(reflection->uniforms, reflection->uniform_count, name, element);
}

const struct glspv_resource *find_uniform(const struct context *gl, const char *name,
                                          const struct program **owner, uint32_t *element)
{
    for (*owner = gl->programs; *owner < gl->programs + gl->program_count; ++*owner) {
        const struct glspv_resource *uniform = find_program_uniform(gl, *owner, name, element);
        if (uniform)
            return uniform;
    }
    fail_test("'%s' is not an active uniform", name);
}

static size_t get_component_size(enum glspv_component_type type)
{
    bool wide = type == GLSPV_COMPONENT_DOUBLE || type == GLSPV_COMPONENT_INT64 ||
                type == GLSPV_COMPONENT_UINT64;
    return wide ? 8 : 4;
}

static const struct buffer *get_uniform_buffer(const struct context *gl,
                                               const struct program *program,
                                               const struct glspv_resource *uniform)
{
    const struct glspv_reflection *reflection = program->reflection;
    size_t block = (size_t)uniform->block;
    if (reflection->blocks[block]->kind == GLSPV_BLOCK_UNIFORM)
        block += gl->block_array_index;
    if (block >= reflection->block_count)
        fail_test("the block array has no element %u", gl->block_array_index);
    return &program->blocks[block];
}

void store_uniform(const struct context *gl, const struct program *program,
                   const struct glspv_resource *uniform, uint32_t element, const void *values)
{
    const struct buffer *buffer = get_uniform_buffer(gl, program, uniform);
    size_t size = get_component_size(uniform->component_type);
    size_t start = (size_t)uniform->offset + element * (size_t)uniform->array_stride;
    size_t column_step = uniform->row_major ? size : (size_t)uniform->matrix_stride;
    size_t row_step = uniform->row_major ? (size_t)uniform->matrix_stride : size;

    const char *value = values;
    for (size_t column = 0; column < uniform->columns; column++) {
        for (size_t row = 0; row < uniform->rows; row++, value += size) {
            size_t offset = start + column * column_step + row * row_step;
            if (offset + size > buffer->size)
                fail_test("'%s' is outside its block", uniform->name);
            memcpy(buffer->bytes + offset, value, size);
        }
    }
}

static struct value_type scan_type(const char **line)
{
    const char *name = scan_token(line);
    for (size_t i = 0; i < COUNT(type_names); i++) {
        size_t length = strlen(type_names[i].prefix);
        if (strncmp(name, type_names[i].prefix, length) != 0)
            continue;
        // The size is "", "3" or "3x2".
        const char *size = name + length;
        uint32_t first = *size ? (uint32_t)(size[0] - '0') : 1;
        uint32_t last = *size ? (uint32_t)(size[strlen(size) - 1] - '0') : 1;
        if (first <= 4 && last <= 4)
            return (struct value_type){type_names[i].component, strstr(name, "mat") ? first : 1,
                                       last};
    }
    fail_test("unknown type '%s'", name);
}

// Values that the line leaves out are zero.
static union values scan_values(const char **line, struct value_type type)
{
    union values values = {};
    for (uint32_t i = 0; i < type.columns * type.rows && !is_end_of_line(line); i++) {
        if (type.component == GLSPV_COMPONENT_FLOAT)
            values.floats[i] = scan_float(line);
        else if (type.component == GLSPV_COMPONENT_DOUBLE)
            values.doubles[i] = scan_double(line);
        else if (get_component_size(type.component) == 8)
            values.longs[i] = scan_integer(line);
        else
            values.words[i] = (uint32_t)scan_integer(line);
    }
    return values;
}

// Setting a sampler or an image changes no memory: it selects a unit for the next draw.
static void set_unit(const struct program *program, const struct glspv_resource *uniform,
                     uint32_t element, const char **line)
{
    size_t index = 0;
    while (program->reflection->uniforms[index] != uniform)
        index++;
    program->units[index][element] = scan_index(line, MAX_BINDINGS);
}

static void set_values(const struct context *gl, const struct program *program,
                       struct value_type type, const struct glspv_resource *uniform,
                       uint32_t element, const char **line)
{
    if (uniform->block < 0) {
        set_unit(program, uniform, element, line);
        return;
    }

    if (uniform->is_handle) {
        store_unit_handle(gl, program, uniform, element, scan_index(line, MAX_BINDINGS));
        return;
    }

    // glUniform checks the type; a bool accepts any type, and any nonzero word is true. For a block
    // member, piglit writes the values without conversion.
    bool loose = uniform->block == program->reflection->default_block;
    bool boolean = uniform->component_type == GLSPV_COMPONENT_BOOL;
    if ((type.component != uniform->component_type && !boolean) ||
        (loose && (type.rows != uniform->rows || type.columns != uniform->columns)))
        fail_test("'%s' has the type %s", uniform->name, uniform->type_name);

    struct glspv_resource target = *uniform;
    target.rows = type.rows;
    target.columns = type.columns;
    union values values = scan_values(line, type);
    store_uniform(gl, program, &target, element, &values);

    // One piglit test names a type smaller than its member's, but lists all of the member's values.
    for (uint32_t i = type.rows; !loose && i < uniform->rows && !is_end_of_line(line); i++)
        scan_double(line);
}

// uniform TYPE NAME VALUE...: in the active program, or without one in each that has the name
void set_uniform(struct context *gl, const char **line)
{
    struct value_type type = scan_type(line);
    const char *name = scan_token(line), *values = *line;
    const struct program *program = nullptr;
    find_uniform(gl, name, &program, nullptr);
    for (; program < gl->programs + gl->program_count; program++) {
        uint32_t element;
        const struct glspv_resource *uniform = find_program_uniform(gl, program, name, &element);
        if (uniform) {
            *line = values;
            set_values(gl, program, type, uniform, element, line);
        }
    }
}

static const struct glspv_resource *
find_subroutine_uniform(const struct glspv_reflection *reflection, enum glspv_stage stage,
                        const char *name, uint32_t *element)
{
    for (size_t i = 0; i < reflection->subroutine_uniform_count; i++) {
        const struct glspv_resource *const *uniform = &reflection->subroutine_uniforms[i];
        if ((*uniform)->stages == 1u << stage && glspv_find_resource(uniform, 1, name, element))
            return *uniform;
    }
    return nullptr;
}

static uint32_t find_subroutine_index(const struct glspv_reflection *reflection,
                                      const struct glspv_resource *uniform, const char *name)
{
    for (size_t i = 0; i < reflection->subroutine_count; i++) {
        const struct glspv_subroutine *subroutine = reflection->subroutines[i];
        if (uniform->stages != 1u << subroutine->stage || strcmp(subroutine->name, name) != 0)
            continue;
        for (size_t k = 0; k < subroutine->type_count; k++)
            if (strcmp(subroutine->types[k], uniform->type_name) == 0)
                return subroutine->index;
    }
    fail_test("'%s' is not a subroutine of the type %s", name, uniform->type_name);
}

// subuniform STAGE UNIFORM FUNCTION: one entry of glUniformSubroutinesuiv
void set_subroutine(struct context *gl, const char **line)
{
    enum glspv_stage stage = scan_shader_type(line);
    const char *name = scan_token(line), *function = scan_token(line);
    require_linked_program(gl);
    for (size_t i = 0; i < gl->program_count; i++) {
        const struct program *program = &gl->programs[i];
        uint32_t element;
        const struct glspv_resource *uniform =
            find_subroutine_uniform(program->reflection, stage, name, &element);
        if (uniform) {
            uint32_t index = find_subroutine_index(program->reflection, uniform, function);
            store_uniform(gl, program, uniform, element, &index);
            return;
        }
    }
    fail_test("'%s' is not an active subroutine uniform", name);
}

// ubo array index INDEX: the element of an array of blocks that later uniforms go to
void set_block_array_index(struct context *gl, const char **line)
{
    gl->block_array_index = scan_index(line, MAX_BINDINGS);
}
