// GL_ARB_bindless_texture. The low word of a handle is an element of the bindless descriptor
// arrays. The first MAX_BINDINGS elements mirror the units, and the others hold the resident
// textures.
#include "context.h"

#include <string.h>

// The high word is arbitrary. It is not 0, since GL reserves the handle 0.
static struct handle make_handle(uint32_t element)
{
    return (struct handle){element, 1};
}

static struct handle scan_resident_handle(const struct context *gl, const char **line)
{
    uint32_t index = scan_index(line, MAX_BINDINGS);
    if (!gl->resident_textures[index] && !gl->resident_images[index])
        fail_test("texture %u is not resident", index);
    return make_handle(MAX_BINDINGS + index);
}

// resident texture UNIT: glGetTextureHandleARB and glMakeTextureHandleResidentARB. Whatever follows
// the unit's digits is ignored, since piglit's tests expect `1D 0` to select unit 1.
void make_texture_resident(struct context *gl, const char **line)
{
    const char *token = scan_token(line);
    const char *digits = format_text("%.*s", (int)strspn(token, "0123456789"), token);
    uint32_t unit = scan_index(&digits, MAX_BINDINGS);
    *line += strlen(*line);
    gl->resident_textures[unit] = get_unit_texture(gl, unit);
}

// resident image texture UNIT FORMAT
void make_image_resident(struct context *gl, const char **line)
{
    uint32_t unit = scan_index(line, MAX_BINDINGS);
    gl->resident_images[unit] = get_unit_texture(gl, unit);
    const char *format = scan_token(line);
    if (strcmp(format, gl->resident_images[unit]->format->name) != 0)
        fail_test("format %s does not match the texture of unit %u", format, unit);
}

// uniform handle NAME UNIT: glUniformHandleui64ARB
void set_uniform_handle(struct context *gl, const char **line)
{
    const struct program *program;
    uint32_t element;
    const struct glspv_resource *uniform = find_uniform(gl, scan_token(line), &program, &element);
    if (uniform->block < 0 || uniform->component_type != GLSPV_COMPONENT_UINT || uniform->rows != 2)
        fail_test("'%s' can't hold a handle", uniform->name);
    struct handle handle = scan_resident_handle(gl, line);
    store_uniform(gl, program, uniform, element, &handle);
}

// vertex attrib handle NAME UNIT: glVertexAttribL1ui64ARB
void set_attribute_handle(struct context *gl, const char **line)
{
    const struct glspv_reflection *reflection = require_linked_program(gl);
    const char *name = scan_token(line);
    uint32_t element;
    const struct glspv_resource *input =
        glspv_find_resource(reflection->inputs, reflection->input_count, name, &element);
    if (!input || !input->is_handle || !count_attribute_locations(input))
        fail_test("'%s' is not an active sampler or image attribute", name);
    gl->attribute_handles[(uint32_t)input->location + element] = scan_resident_handle(gl, line);
}

void store_unit_handle(const struct context *gl, const struct program *program,
                       const struct glspv_resource *uniform, uint32_t element, uint32_t unit)
{
    struct handle handle = make_handle(unit);
    store_uniform(gl, program, uniform, element, &handle);
}

static bool is_loose_handle(const struct program *program, const struct glspv_resource *uniform)
{
    return uniform->is_handle && uniform->block == program->reflection->default_block;
}

void initialize_handles(const struct context *gl, const struct program *program)
{
    for (size_t i = 0; i < program->reflection->uniform_count; i++) {
        const struct glspv_resource *uniform = program->reflection->uniforms[i];
        for (uint32_t k = 0; is_loose_handle(program, uniform) && k < uniform->array_size; k++)
            store_unit_handle(gl, program, uniform, k,
                              uniform->gl_binding < 0 ? 0 : (uint32_t)uniform->gl_binding + k);
    }
}

// Adds the textures of the units that the loose uniforms of `program` select.
static void collect_unit_textures(const struct context *gl, const struct program *program,
                                  bool storage, struct texture *textures[HANDLE_COUNT])
{
    for (size_t i = 0; i < program->reflection->uniform_count; i++) {
        const struct glspv_resource *uniform = program->reflection->uniforms[i];
        if (!is_loose_handle(program, uniform) || storage != !strstr(uniform->type_name, "sampler"))
            continue;
        const unsigned char *bytes = program->blocks[uniform->block].bytes + uniform->offset;
        for (size_t k = 0; k < uniform->array_size; k++) {
            uint32_t unit;
            memcpy(&unit, bytes + k * (size_t)uniform->array_stride, sizeof unit);
            if (unit < MAX_BINDINGS && !textures[unit])
                textures[unit] = get_uniform_texture(
                    gl, storage ? gl->images[unit] : gl->textures[unit], uniform);
        }
    }
}

void collect_handle_textures(const struct context *gl, enum glspv_descriptor_type type,
                             struct texture *textures[HANDLE_COUNT])
{
    bool storage = type == GLSPV_DESCRIPTOR_STORAGE_IMAGE;
    if (!storage && type != GLSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER)
        fail_test("handles of buffer textures are not supported");
    for (size_t i = 0; i < MAX_BINDINGS; i++) {
        textures[i] = nullptr;
        textures[MAX_BINDINGS + i] = storage ? gl->resident_images[i] : gl->resident_textures[i];
    }
    for (size_t i = 0; i < gl->program_count; i++)
        collect_unit_textures(gl, &gl->programs[i], storage, textures);
}
