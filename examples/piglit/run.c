// Runs one script: links its program, and dispatches each command to its handler.
#include "context.h"

// Every submission ends with a full barrier.
static void skip_memory_barrier(struct context *gl, const char **line)
{
    (void)gl;
    scan_token(line);
}

// The first matching entry is used.
static const struct command {
    const char *words;
    void (*run)(struct context *gl, const char **line);
} commands[] = {
    {"uniform handle", set_uniform_handle},
    {"uniform", set_uniform},
    {"subuniform", set_subroutine},
    {"ubo array index", set_block_array_index},
    {"active shader program", set_active_program},
    {"link success", expect_link_success},
    {"link error", expect_link_error},

    {"draw rect", draw_rectangle},
    {"draw arrays", draw_arrays},
    {"draw multi arrays", draw_multiple_arrays},
    {"xfb draw arrays", draw_feedback},
    {"compute", dispatch_compute},
    {"memory barrier", skip_memory_barrier},
    {"patch parameter vertices", set_patch_vertices},

    {"color", set_color},
    {"ortho", set_ortho_projection},
    {"clip plane", set_clip_plane},
    {"enable", enable_capability},
    {"disable", disable_capability},

    {"ssbo", configure_storage_buffer},
    {"atomic counter buffer", create_counter_buffer},
    {"atomic counters", create_default_counter_buffer},
    {"xfb buffer object", create_feedback_buffer},

    {"texture rgbw", create_rgbw_texture},
    {"texture checkerboard", create_checkerboard_texture},
    {"texture shadow2D", create_shadow_texture},
    {"texparameter", set_texture_parameter},
    {"image texture", bind_image},
    {"resident texture", make_texture_resident},
    {"resident image texture", make_image_resident},
    {"vertex attrib handle", set_attribute_handle},

    {"fb tex 2d", bind_textures},
    {"fb winsys", bind_window},
    {"clear color", set_clear_color},
    {"clear", clear_framebuffer},

    {"probe ssbo", probe_storage},
    {"probe atomic counter buffer", probe_counter},
    {"probe atomic counter", probe_default_counter},
    {"probe xfb buffer float", probe_feedback},
    {"probe", probe_pixels},
    {"relative probe", probe_relative_pixels},
    {"tolerance", set_tolerance},

    // piglit doesn't have these.
    {"alpha func", set_alpha_function},
    {"blend equation", set_blend_equation},
    {"depth range", set_depth_range},
    {"line stipple", set_line_stipple},
    {"texture cube", create_cube_texture},
    {"point size range", set_point_size_range},
    {"point size", set_point_size},
    {"turn window", rotate_window},
    {"rebind set", rebind_descriptor_set},
    {"rebind swap", swap_uniform_bindings},
    {"rebind", rebind_locations},
};

static struct context *create_context(const struct script *script,
                                      const struct run_options *options)
{
    struct context *gl = allocate_scoped(1, sizeof *gl);
    *gl = (struct context){
        .script = script,
        .state = glspv_gl_default_state(script->width, script->height, false, 0),
        .tolerance = {0.01f, 0.01f, 0.01f, 0.01f},
        .color = {1, 1, 1, 1},
        .patch_vertices = INITIAL_PATCH_VERTICES,
    };
    // GL_PROGRAM_POINT_SIZE starts disabled; ES behaves as if it were always enabled.
    gl->state.flags &= ~(uint32_t)GLSPV_GL_FIXED_POINT_SIZE;
    if (!script->es)
        gl->state.flags |= GLSPV_GL_FIXED_POINT_SIZE;

    read_settings(&gl->settings, script, options);
    create_window_framebuffer(gl, 0);
    return gl;
}

void run_test(const char *path, const struct run_options *options)
{
    struct script *script = read_script(path);
    add_fixed_function_stages(script);
    struct context *gl = create_context(script, options);
    link_programs(gl);

    for (const struct line *line = script->commands; line; line = line->next) {
        set_scope_line(line->number);
        const char *text = line->text;
        const struct command *command = SCAN_TABLE_ENTRY(&text, commands);
        command->run(gl, &text);
        expect_end_of_line(&text);
        check_validation_messages();
    }
    set_scope_line(0);
    if (!gl->link_error_expected)
        require_linked_program(gl);
}
