// The window and framebuffer objects. The window is stored as a swapchain image would be: top row
// first, and perhaps rotated. A texture is stored as GL has it, bottom row first. The same modules
// draw to both, since the difference is in glspv_gl_state.
#include "context.h"

#include <string.h>

static void bind_framebuffer(struct context *gl, struct framebuffer *framebuffer)
{
    struct glspv_gl_state default_state = glspv_gl_default_state(
        framebuffer->width, framebuffer->height, framebuffer->flip_y, framebuffer->quarter_turns);
    memcpy(gl->state.surface, default_state.surface, sizeof default_state.surface);
    memcpy(gl->state.window_size, default_state.window_size, sizeof default_state.window_size);
    gl->state.num_samples = (int32_t)framebuffer->colors[0]->image.samples;
    gl->state.flags &= ~(uint32_t)GLSPV_GL_FLOAT_COLOR_BUFFER;
    if (framebuffer->colors[0]->format->is_float)
        gl->state.flags |= GLSPV_GL_FLOAT_COLOR_BUFFER;
    gl->framebuffer = framebuffer;
    gl->pixels_current = false;
}

void create_window_framebuffer(struct context *gl, uint32_t quarter_turns)
{
    const struct settings *settings = &gl->settings;
    uint32_t width = gl->script->width, height = gl->script->height;
    bool is_transposed = quarter_turns % 2;
    gl->window = (struct framebuffer){
        .width = width,
        .height = height,
        .flip_y = settings->gl.flip_y,
        .quarter_turns = quarter_turns,
        .colors[0] = create_window_texture(is_transposed ? height : width,
                                           is_transposed ? width : height, settings->samples),
        .color_count = 1,
    };
    bind_framebuffer(gl, &gl->window);
    clear_image(&gl->window.colors[0]->image, gl->clear_color);
}

// turn window QUARTER_TURNS: a new, cleared window, as after the display has turned
void rotate_window(struct context *gl, const char **line)
{
    create_window_framebuffer(gl, scan_index(line, 4));
}

// fb winsys
void bind_window(struct context *gl, const char **line)
{
    (void)line;
    bind_framebuffer(gl, &gl->window);
}

// fb tex 2d UNIT...: a depth texture may follow the color textures
void bind_textures(struct context *gl, const char **line)
{
    struct framebuffer *framebuffer = allocate_scoped(1, sizeof *framebuffer);
    do {
        struct texture *texture = get_unit_texture(gl, scan_index(line, MAX_BINDINGS));
        const struct image *image = &texture->image;
        bool is_depth = texture->parameters.compareEnable;
        if (image->type != VK_IMAGE_VIEW_TYPE_2D || (is_depth && !framebuffer->color_count))
            fail_test("an attachment must be a 2D texture, and the first a color texture");
        if (framebuffer->color_count == MAX_COLOR_ATTACHMENTS)
            fail_test("more than %d attachments", MAX_COLOR_ATTACHMENTS);
        if (framebuffer->color_count &&
            (image->width != framebuffer->width || image->height != framebuffer->height))
            fail_test("an attachment is %ux%u, but the framebuffer is %ux%u", image->width,
                      image->height, framebuffer->width, framebuffer->height);
        if (is_depth)
            framebuffer->depth = texture;
        else
            framebuffer->colors[framebuffer->color_count++] = texture;
        framebuffer->width = image->width;
        framebuffer->height = image->height;
    } while (!is_end_of_line(line));
    bind_framebuffer(gl, framebuffer);
}

// clear color R G B A
void set_clear_color(struct context *gl, const char **line)
{
    scan_floats(line, gl->clear_color, 4);
}

// clear
void clear_framebuffer(struct context *gl, const char **line)
{
    (void)line;
    for (uint32_t i = 0; i < gl->framebuffer->color_count; i++)
        clear_image(&gl->framebuffer->colors[i]->image, gl->clear_color);
    gl->pixels_current = false;
}

static bool uses_framebuffer_fetch(const struct glspv_reflection *reflection)
{
    for (size_t i = 0; i < reflection->descriptor_count; i++) {
        if (reflection->descriptors[i]->type == GLSPV_DESCRIPTOR_INPUT_ATTACHMENT)
            return true;
    }
    return false;
}

static uint32_t count_attachments(const struct framebuffer *framebuffer)
{
    return framebuffer->color_count + (framebuffer->depth != nullptr);
}

// The depth attachment follows the color attachments.
static const struct image *get_attachment(const struct framebuffer *framebuffer, uint32_t index)
{
    return &(index < framebuffer->color_count ? framebuffer->colors[index] : framebuffer->depth)
                ->image;
}

// For framebuffer fetch, color attachment i is also input attachment i. Each draw has a separate
// render pass, so it reads the results of earlier draws.
static void create_render_pass(struct framebuffer *framebuffer, bool fetch)
{
    static_assert((int)MAX_COLOR_ATTACHMENTS <= GLSPV_GL_DEPTH_ATTACHMENT);
    VkAttachmentDescription attachments[MAX_COLOR_ATTACHMENTS + 1];
    VkAttachmentReference references[GLSPV_GL_DEPTH_ATTACHMENT + 1];
    for (uint32_t i = 0; i < COUNT(references); i++)
        references[i] = (VkAttachmentReference){
            i < framebuffer->color_count ? i : VK_ATTACHMENT_UNUSED, VK_IMAGE_LAYOUT_GENERAL};
    references[GLSPV_GL_DEPTH_ATTACHMENT].attachment = framebuffer->color_count;
    for (uint32_t i = 0; i < count_attachments(framebuffer); i++) {
        attachments[i] = (VkAttachmentDescription){
            .format = get_attachment(framebuffer, i)->format,
            .samples = get_attachment(framebuffer, i)->samples,
            .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
            .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
            .finalLayout = VK_IMAGE_LAYOUT_GENERAL,
        };
    }
    uint32_t input_count = framebuffer->depth ? COUNT(references) : framebuffer->color_count;
    VkSubpassDescription subpass = {
        .inputAttachmentCount = fetch ? input_count : 0,
        .pInputAttachments = references,
        .colorAttachmentCount = framebuffer->color_count,
        .pColorAttachments = references,
    };
    VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = count_attachments(framebuffer),
        .pAttachments = attachments,
        .subpassCount = 1,
        .pSubpasses = &subpass,
    };
    CREATE(RenderPass, &info, &framebuffer->render_pass);
}

void prepare_framebuffer(struct context *gl)
{
    struct framebuffer *framebuffer = gl->framebuffer;
    if (framebuffer->handle)
        return;
    create_render_pass(framebuffer, uses_framebuffer_fetch(require_linked_program(gl)));

    VkImageView views[MAX_COLOR_ATTACHMENTS + 1];
    for (uint32_t i = 0; i < count_attachments(framebuffer); i++)
        views[i] = get_attachment(framebuffer, i)->view;
    VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = framebuffer->render_pass,
        .attachmentCount = count_attachments(framebuffer),
        .pAttachments = views,
        .width = framebuffer->colors[0]->image.width,
        .height = framebuffer->colors[0]->image.height,
        .layers = 1,
    };
    CREATE(Framebuffer, &info, &framebuffer->handle);
}
