// GL state whose value in the shaders depends on the draw: on its primitives, its attachments or
// its textures.
#include "context.h"

#include <string.h>

enum { MAX_COORD_REPLACE_COUNT = 8, MAX_STIPPLE_FACTOR = 256 };

// Returns false if `line` names no capability of this file.
bool try_set_extended_capability(struct context *gl, const char **line, bool enabled)
{
    for (uint32_t i = 0; i < MAX_COORD_REPLACE_COUNT; i++) {
        if (accept_tokens(line, format_text("GL_COORD_REPLACE%u", i))) {
            gl->coord_replace_mask = (gl->coord_replace_mask & ~(1u << i)) | (uint32_t)enabled << i;
            return true;
        }
    }
    if (accept_tokens(line, "GL_LINE_STIPPLE"))
        gl->line_stipple_enabled = enabled;
    else if (accept_tokens(line, "GL_DITHER"))
        gl->dither_enabled = enabled;
    else
        return false;
    return true;
}

// line stipple FACTOR PATTERN
void set_line_stipple(struct context *gl, const char **line)
{
    uint32_t factor = scan_index(line, MAX_STIPPLE_FACTOR + 1);
    gl->line_stipple = scan_index(line, UINT16_MAX + 1) | (factor ? factor : 1) << 16;
}

static uint32_t get_dither_formats(const struct framebuffer *framebuffer)
{
    static const char *const names[] = {
        [GLSPV_GL_DITHER_RGB4] = "GL_RGBA4",
        [GLSPV_GL_DITHER_RGB5] = "GL_RGB5_A1",
        [GLSPV_GL_DITHER_RGB565] = "GL_RGB565",
    };
    uint32_t formats = 0;
    for (uint32_t i = 0; i < framebuffer->color_count; i++) {
        for (uint32_t format = GLSPV_GL_DITHER_RGB4; format < COUNT(names); format++) {
            if (strcmp(framebuffer->colors[i]->format->name, names[format]) == 0)
                formats |= format << 4 * i;
        }
    }
    return formats;
}

// A complete layer uses the output primitive of a geometry or tessellation stage, where there is
// one, in place of `topology`.
void update_extended_state(struct context *gl, VkPrimitiveTopology topology, uint32_t draw_index)
{
    bool draws_lines =
        topology == VK_PRIMITIVE_TOPOLOGY_LINE_LIST || topology == VK_PRIMITIVE_TOPOLOGY_LINE_STRIP;
    gl->extended_state = (struct glspv_gl_extended_state){
        .draw_id_offset = (int32_t)draw_index,
        .line_stipple = draws_lines && gl->line_stipple_enabled ? gl->line_stipple : 0,
        .viewport_size = gl->framebuffer->width | gl->framebuffer->height << 16,
        .dither_formats = gl->dither_enabled ? get_dither_formats(gl->framebuffer) : 0,
    };
    gl->state.flags &= ~((uint32_t)UINT8_MAX * GLSPV_GL_COORD_REPLACE_0);
    if (topology == VK_PRIMITIVE_TOPOLOGY_POINT_LIST)
        gl->state.flags |= gl->coord_replace_mask * GLSPV_GL_COORD_REPLACE_0;
}

// Only a shadow sampler has the uniform, in a program that calls a legacy shadow function.
void store_depth_mode(const struct context *gl, const struct program *program,
                      const struct glspv_descriptor *descriptor, uint32_t element,
                      const struct texture *texture)
{
    const struct glspv_reflection *reflection = program->reflection;
    const struct glspv_resource *modes = glspv_find_resource(
        reflection->uniforms, reflection->uniform_count,
        format_text(GLSPV_GL_DEPTH_MODE_PREFIX "%s", descriptor->name), nullptr);
    if (modes)
        store_uniform(gl, program, modes, element, &texture->depth_mode);
}
