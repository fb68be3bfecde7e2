// Supplies the values of the attributes, which the reflection lists by name, including built-ins
// such as gl_Vertex.
#include "context.h"

#include <string.h>

// A column of [vertex data], headed NAME/TYPE/COUNT[/MATRIX_COLUMN].
struct column {
    uint32_t location;
    uint32_t count;
    enum { COLUMN_FLOAT, COLUMN_INT, COLUMN_UINT, COLUMN_DOUBLE } type;
};

static uint32_t count_locations_per_column(const struct glspv_resource *input)
{
    return input->component_type == GLSPV_COMPONENT_DOUBLE && input->rows > 2 ? 2 : 1;
}

uint32_t count_attribute_locations(const struct glspv_resource *input)
{
    if (input->location < 0)
        return 0;
    uint32_t count = count_locations_per_column(input) * input->columns * input->array_size;
    if ((uint32_t)input->location + count > MAX_ATTRIBUTES)
        fail_test("'%s' exceeds the maximum location %d", input->name, MAX_ATTRIBUTES - 1);
    return count;
}

// glGetAttribLocation
static int32_t find_location(const struct context *gl, const char *name)
{
    const struct glspv_reflection *reflection = require_linked_program(gl);
    uint32_t element;
    const struct glspv_resource *input =
        glspv_find_resource(reflection->inputs, reflection->input_count, name, &element);
    if (!input || !count_attribute_locations(input))
        return -1;
    return input->location +
           (int32_t)(element * input->columns * count_locations_per_column(input));
}

static void set_attribute(struct vertex *vertex, int32_t location, const float values[4])
{
    if (location >= 0)
        memcpy(vertex->attributes[location], values, sizeof *vertex->attributes);
}

// GL's current values, which attributes without an array have.
static struct vertex get_current_values(const struct context *gl)
{
    const struct glspv_reflection *reflection = require_linked_program(gl);
    struct vertex vertex = {};
    for (size_t i = 0; i < reflection->input_count; i++) {
        const struct glspv_resource *input = reflection->inputs[i];
        if (input->component_type == GLSPV_COMPONENT_DOUBLE && !gl->settings.emulate_doubles)
            fail_test("the attribute '%s' requires emulate_doubles", input->name);
        for (uint32_t k = 0; input->is_handle && k < count_attribute_locations(input); k++)
            memcpy(vertex.attributes[(uint32_t)input->location + k],
                   &gl->attribute_handles[(uint32_t)input->location + k], sizeof(struct handle));
        bool is_float = input->component_type == GLSPV_COMPONENT_FLOAT;
        for (uint32_t k = 0; k < count_attribute_locations(input); k++)
            vertex.attributes[(uint32_t)input->location + k][3] =
                is_float ? (union word){.real = 1} : (union word){.integer = 1};
    }
    set_attribute(&vertex, find_location(gl, "gl_Color"), gl->color);
    set_attribute(&vertex, find_location(gl, "gl_Normal"), (float[]){0, 0, 1, 1});
    return vertex;
}

// color R G B A
void set_color(struct context *gl, const char **line)
{
    scan_floats(line, gl->color, 4);
}

// piglit binds names of its own to the first generic attributes, or else uses the built-in ones.
static int32_t find_piglit_location(const struct context *gl, const char *name,
                                    const char *built_in)
{
    int32_t location = find_location(gl, name);
    return location >= 0 ? location : find_location(gl, built_in);
}

// Sets the attribute at `location` of each strip vertex to its corner of `rectangle` (x, y, width,
// height).
static void set_corners(struct vertex corners[4], int32_t location, const float rectangle[4])
{
    for (int i = 0; i < 4; i++) {
        float x = rectangle[0] + (i & 1 ? rectangle[2] : 0);
        float y = rectangle[1] + (i & 2 ? rectangle[3] : 0);
        set_attribute(&corners[i], location, (float[]){x, y, 0, 1});
    }
}

void build_rectangle_vertices(const struct context *gl, const float position[4],
                              const float *texture_coordinates, struct vertex corners[4])
{
    corners[0] = corners[1] = corners[2] = corners[3] = get_current_values(gl);
    // In GL, generic attribute 0 stands for the position.
    int32_t location = find_piglit_location(gl, "piglit_vertex", "gl_Vertex");
    set_corners(corners, location >= 0 ? location : 0, position);
    if (texture_coordinates)
        set_corners(corners, find_piglit_location(gl, "piglit_texcoord", "gl_MultiTexCoord0"),
                    texture_coordinates);
}

static struct column scan_column(const struct context *gl, const char **line)
{
    static const char *const types[] = {"float", "int", "uint", "double"};

    char *heading = format_text("%s", scan_token(line));
    for (char *slash = heading; (slash = strchr(slash, '/'));)
        *slash = ' ';
    const char *fields = heading;
    const char *name = scan_token(&fields);
    int32_t location = find_location(gl, name);
    if (location < 0)
        fail_test("'%s' is not an active attribute", name);

    struct column column = {.location = (uint32_t)location};
    column.type = SCAN_NAME(&fields, types);
    column.count = scan_index(&fields, 5);
    uint32_t stride = column.type == COLUMN_DOUBLE && column.count > 2 ? 2 : 1;
    if (!is_end_of_line(&fields))
        column.location += stride * scan_index(&fields, MAX_ATTRIBUTES);
    if (column.location + stride > MAX_ATTRIBUTES)
        fail_test("'%s' exceeds the maximum location %d", name, MAX_ATTRIBUTES - 1);
    return column;
}

static void scan_values(const char **line, const struct column *column, struct vertex *vertex)
{
    union word *words = vertex->attributes[column->location];
    for (uint32_t i = 0; i < column->count; i++) {
        if (column->type == COLUMN_DOUBLE)
            memcpy(&vertex->attributes[column->location + i / 2][i % 2 ? 2 : 0],
                   &(double){scan_double(line)}, sizeof(double));
        else if (column->type == COLUMN_FLOAT)
            words[i].real = scan_float(line);
        else
            words[i].integer = (uint32_t)scan_integer(line);
    }
}

// Reads the rows of [vertex data] from `first` on.
static void read_rows(const struct context *gl, uint32_t first, uint32_t count,
                      struct vertex *vertices)
{
    struct column columns[MAX_ATTRIBUTES];
    size_t column_count = 0;
    const struct line *row = gl->script->vertex_data;
    for (const char *text = row->text; column_count < COUNT(columns) && !is_end_of_line(&text);)
        columns[column_count++] = scan_column(gl, &text);

    for (uint32_t i = 0; i < first + count; i++) {
        row = row->next;
        if (!row)
            fail_test("the vertex data has only %u rows", i);
        const char *text = row->text;
        for (size_t c = 0; i >= first && c < column_count; c++)
            scan_values(&text, &columns[c], &vertices[i - first]);
    }
}

void build_array_vertices(const struct context *gl, uint32_t first, uint32_t count,
                          struct vertex *vertices)
{
    struct vertex current = get_current_values(gl);
    for (uint32_t i = 0; i < count; i++)
        vertices[i] = current;
    if (gl->script->vertex_data)
        read_rows(gl, first, count, vertices);
}
