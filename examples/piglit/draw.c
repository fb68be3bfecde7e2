// Draws and dispatches.
#include "context.h"

enum { MAX_DRAW_COUNT = 1 << 16 };

struct draw {
    VkPrimitiveTopology topology;
    uint32_t patch_vertices;
    struct buffer vertices;       // only those that are drawn
    uint32_t first_vertex, count; // as GL numbers them
    uint32_t first_instance, instances;
    uint32_t index; // in a multi-draw
    bool feedback;
};

// The viewport is not flipped: the shaders flip Y.
static void begin_render_pass(const struct context *gl, VkCommandBuffer commands)
{
    const struct image *image = &gl->framebuffer->colors[0]->image;
    VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = gl->framebuffer->render_pass,
        .framebuffer = gl->framebuffer->handle,
        .renderArea.extent = {image->width, image->height},
    };
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);

    VkViewport viewport = {
        .width = (float)image->width,
        .height = (float)image->height,
        .minDepth = gl->state.depth_range[0],
        .maxDepth = gl->state.depth_range[1],
    };
    for (uint32_t i = 0; i < device.limits.maxViewports; i++) {
        vkCmdSetViewport(commands, i, 1, &viewport);
        vkCmdSetScissor(commands, i, 1, &info.renderArea);
    }
}

static void begin_feedback(const struct context *gl, VkCommandBuffer commands)
{
    for (uint32_t i = 0; i < MAX_FEEDBACK_BUFFERS; i++) {
        const struct buffer *buffer = &gl->feedback_buffers[i];
        if (buffer->handle)
            device.bind_feedback_buffers(commands, i, 1, &buffer->handle, &(VkDeviceSize){},
                                         &(VkDeviceSize){buffer->size});
    }
    device.begin_feedback(commands, 0, 0, nullptr, nullptr);
}

// Returns the vertex count of one primitive of `draw`. The shader stores each vertex once, so a GL
// layer must convert strips and fans to lists.
static uint32_t get_primitive_size(const struct draw *draw)
{
    if (draw->topology == VK_PRIMITIVE_TOPOLOGY_POINT_LIST)
        return 1;
    if (draw->topology == VK_PRIMITIVE_TOPOLOGY_LINE_LIST)
        return 2;
    if (draw->topology != VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST)
        fail_test(
            "only separate primitives are captured to storage buffers, not VkPrimitiveTopology %d",
            draw->topology);
    return 3;
}

// As with the extension here, each draw starts at the beginning of the buffers.
static struct glspv_gl_feedback_state compute_feedback_state(const struct context *gl,
                                                             const struct draw *draw)
{
    const struct glspv_reflection *reflection = gl->programs[0].reflection;
    size_t capacity = UINT32_MAX;
    for (size_t i = 0; i < reflection->block_count; i++) {
        const struct glspv_block *block = reflection->blocks[i];
        if (block->kind != GLSPV_BLOCK_FEEDBACK || block->descriptor < 0)
            continue;
        size_t vertex_capacity = gl->feedback_buffers[block->gl_binding].size / block->size;
        capacity = vertex_capacity < capacity ? vertex_capacity : capacity;
    }
    uint32_t size = get_primitive_size(draw);
    return (struct glspv_gl_feedback_state){
        .first_instance = (int32_t)draw->first_instance,
        .vertex_count = draw->count / size * size,
        .capacity = (uint32_t)capacity / size * size,
    };
}

static void submit_draw(struct context *gl, const struct draw *draw)
{
    bool patches = draw->topology == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
    if (!program_has_stage(gl, GLSPV_STAGE_VERTEX))
        fail_test("the program has no vertex shader");
    if (program_has_stage(gl, GLSPV_STAGE_TESS_EVALUATION) != patches)
        fail_test(
            "a draw must use GL_PATCHES exactly if there is a tessellation evaluation shader");
    uint32_t equation = (gl->state.flags & GLSPV_GL_BLEND_MASK) / GLSPV_GL_BLEND_MULTIPLY;
    if (equation && !(require_linked_program(gl)->blend_equations >> (equation - 1) & 1))
        fail_test("the fragment shader doesn't support blend equation %u", equation);
    if (patches)
        set_program_patch_size(gl, draw->patch_vertices);
    update_extended_state(gl, draw->topology, draw->index);
    prepare_framebuffer(gl);
    prepare_descriptors(gl);
    VkPipeline pipeline = get_graphics_pipeline(gl, draw->topology, draw->patch_vertices);

    // Vulkan counts vertices from the start of our buffer, and instances from the first one.
    gl->state.vertex_id_offset = (int32_t)draw->first_vertex;
    gl->state.instance_id_offset = -(int32_t)draw->first_instance;

    bool stores = draw->feedback && gl->settings.gl.feedback_storage;
    bool captures = draw->feedback && !stores;
    gl->feedback_state =
        stores ? compute_feedback_state(gl, draw) : (struct glspv_gl_feedback_state){};

    VkCommandBuffer commands = begin_commands();
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    bind_descriptors(gl, commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
    vkCmdBindVertexBuffers(commands, 0, 1, &draw->vertices.handle, &(VkDeviceSize){});
    begin_render_pass(gl, commands);
    if (captures)
        begin_feedback(gl, commands);
    vkCmdDraw(commands, draw->count, draw->instances, 0, draw->first_instance);
    if (captures)
        device.end_feedback(commands, 0, 0, nullptr, nullptr);
    vkCmdEndRenderPass(commands);
    submit_commands();
    gl->pixels_current = false;
}

// draw rect [ortho] [patch] X Y WIDTH HEIGHT, where `set_ortho_projection` counts in the window's
// pixels draw rect tex X Y WIDTH HEIGHT S T WIDTH HEIGHT
void draw_rectangle(struct context *gl, const char **line)
{
    bool textured = accept_tokens(line, "tex");
    bool in_pixels = accept_tokens(line, "ortho");
    bool patch = accept_tokens(line, "patch");
    float numbers[8];
    scan_floats(line, numbers, textured ? 8 : 4);
    for (int i = 0; in_pixels && i < 4; i++) {
        float size = (float)(i % 2 ? gl->window.height : gl->window.width);
        numbers[i] = (float)(2.0 * (numbers[i] / size) - (i < 2));
    }

    struct draw draw = {
        .topology = patch ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
        .patch_vertices = 4,
        .vertices = create_buffer(4 * sizeof(struct vertex)),
        .count = 4,
        .instances = 1,
    };
    build_rectangle_vertices(gl, numbers, textured ? numbers + 4 : nullptr,
                             (struct vertex *)draw.vertices.bytes);
    submit_draw(gl, &draw);
}

static struct draw scan_array_draw(const struct context *gl, const char **line)
{
    static const char *const modes[] = {
        [VK_PRIMITIVE_TOPOLOGY_POINT_LIST] = "GL_POINTS",
        [VK_PRIMITIVE_TOPOLOGY_LINE_LIST] = "GL_LINES",
        [VK_PRIMITIVE_TOPOLOGY_LINE_STRIP] = "GL_LINE_STRIP",
        [VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST] = "GL_TRIANGLES",
        [VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP] = "GL_TRIANGLE_STRIP",
        [VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN] = "GL_TRIANGLE_FAN",
        [VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY] = "GL_LINES_ADJACENCY",
        [VK_PRIMITIVE_TOPOLOGY_LINE_STRIP_WITH_ADJACENCY] = "GL_LINE_STRIP_ADJACENCY",
        [VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY] = "GL_TRIANGLES_ADJACENCY",
        [VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY] = "GL_TRIANGLE_STRIP_ADJACENCY",
        [VK_PRIMITIVE_TOPOLOGY_PATCH_LIST] = "GL_PATCHES",
    };
    struct draw draw = {.patch_vertices = gl->patch_vertices, .instances = 1};
    bool instanced = accept_tokens(line, "instanced");
    draw.topology = (VkPrimitiveTopology)SCAN_NAME(line, modes);
    draw.first_vertex = scan_index(line, MAX_DRAW_COUNT);
    draw.count = scan_index(line, MAX_DRAW_COUNT);
    if (instanced)
        draw.instances = scan_index(line, MAX_DRAW_COUNT);
    if (instanced && !is_end_of_line(line))
        draw.first_instance = scan_index(line, MAX_DRAW_COUNT);

    draw.vertices = create_buffer(draw.count * sizeof(struct vertex));
    build_array_vertices(gl, draw.first_vertex, draw.count, (struct vertex *)draw.vertices.bytes);
    return draw;
}

// draw arrays MODE FIRST COUNT
// draw arrays instanced MODE FIRST COUNT INSTANCES [BASE_INSTANCE]
void draw_arrays(struct context *gl, const char **line)
{
    struct draw draw = scan_array_draw(gl, line);
    submit_draw(gl, &draw);
}

// draw multi arrays MODE FIRST COUNT [MODE FIRST COUNT]...
void draw_multiple_arrays(struct context *gl, const char **line)
{
    for (uint32_t index = 0; !index || !is_end_of_line(line); index++) {
        struct draw draw = scan_array_draw(gl, line);
        draw.index = index;
        submit_draw(gl, &draw);
    }
}

// xfb draw arrays MODE FIRST COUNT
void draw_feedback(struct context *gl, const char **line)
{
    struct draw draw = scan_array_draw(gl, line);
    draw.feedback = true;
    submit_draw(gl, &draw);
}

// patch parameter vertices COUNT
void set_patch_vertices(struct context *gl, const char **line)
{
    gl->patch_vertices = scan_index(line, device.limits.maxTessellationPatchSize + 1);
}

// compute X Y Z
void dispatch_compute(struct context *gl, const char **line)
{
    uint32_t groups[3];
    for (size_t i = 0; i < 3; i++)
        groups[i] = scan_index(line, MAX_DRAW_COUNT);
    if (!program_has_stage(gl, GLSPV_STAGE_COMPUTE))
        fail_test("the program has no compute shader");
    prepare_descriptors(gl);
    VkPipeline pipeline = get_compute_pipeline(gl);

    VkCommandBuffer commands = begin_commands();
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    bind_descriptors(gl, commands, VK_PIPELINE_BIND_POINT_COMPUTE);
    vkCmdDispatch(commands, groups[0], groups[1], groups[2]);
    submit_commands();
    gl->pixels_current = false;
}
