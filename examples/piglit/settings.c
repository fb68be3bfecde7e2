// Selects glspv's options. The defaults are those of a layer that supports the compatibility
// profile; a script's [glspv] section overrides them.
#include "context.h"

#define GL_OPTION(member) {#member, offsetof(struct settings, gl.member)}
#define LINK_OPTION(member) {#member, offsetof(struct settings, link.member)}

static const struct option {
    const char *name;
    size_t offset;
} switches[] = {
    GL_OPTION(remap_depth),
    GL_OPTION(flip_y),
    GL_OPTION(pre_rotation),
    GL_OPTION(draw_ids),
    GL_OPTION(depth_range),
    GL_OPTION(num_samples),
    GL_OPTION(clip_mask),
    GL_OPTION(clip_position),
    GL_OPTION(point_size),
    GL_OPTION(alpha_test),
    GL_OPTION(two_sided_color),
    GL_OPTION(clamp_vertex_color),
    GL_OPTION(flat_color),
    GL_OPTION(depth_texture_mode),
    GL_OPTION(multisampled_fetch),
    GL_OPTION(not_last_stage),
    LINK_OPTION(feedback_separate),
    LINK_OPTION(keep_unread_outputs),
    GL_OPTION(separable),
    GL_OPTION(feedback_storage),
    GL_OPTION(draw_id_offset),
    GL_OPTION(coord_replace),
    GL_OPTION(sampler_depth_modes),
    GL_OPTION(nonseamless_cube_maps),
    GL_OPTION(line_stipple),
    GL_OPTION(dither),
    GL_OPTION(sample_shading),
    GL_OPTION(widen_outputs),
    GL_OPTION(ignore_precision),
    {"program_binary", offsetof(struct settings, program_binary)},
    {"strict", offsetof(struct settings, strict)},
    {"optimize", offsetof(struct settings, optimize)},
    {"emulate_doubles", offsetof(struct settings, emulate_doubles)},
    {"emulate_distances", offsetof(struct settings, emulate_distances)},
    {"emulate_image_atomics", offsetof(struct settings, emulate_image_atomics)},
};

static const struct option numbers[] = {
    GL_OPTION(frag_color_count),
    GL_OPTION(descriptor_set),
    GL_OPTION(state_offset),
    LINK_OPTION(varying_locations),
    {"samples", offsetof(struct settings, samples)},
};

static const char *const apis[] = {"any", "core", "compatibility", "es", "webgl1", "webgl2"};

static void *get_option_field(struct settings *settings, const struct option *option)
{
    return (char *)settings + option->offset;
}

static size_t reserve_list_index(size_t *count)
{
    if (*count == MAX_ATTRIBUTES)
        fail_test("more than %d names", MAX_ATTRIBUTES);
    return (*count)++;
}

static void scan_binding(const char **line, struct glspv_location_binding *binding)
{
    binding->name = scan_token(line);
    binding->location = scan_index(line, MAX_ATTRIBUTES);
}

static void read_setting(struct settings *settings, const char *line)
{
    struct glspv_link_options *link = &settings->link;
    if (accept_tokens(&line, "on"))
        *(bool *)get_option_field(settings, SCAN_TABLE_ENTRY(&line, switches)) = true;
    else if (accept_tokens(&line, "off"))
        *(bool *)get_option_field(settings, SCAN_TABLE_ENTRY(&line, switches)) = false;
    else if (accept_tokens(&line, "api"))
        settings->gl.api = (enum glspv_gl_api)SCAN_NAME(&line, apis);
    else if (accept_tokens(&line, "attribute"))
        scan_binding(&line, &settings->attributes[reserve_list_index(&link->attribute_count)]);
    else if (accept_tokens(&line, "output"))
        scan_binding(&line, &settings->outputs[reserve_list_index(&link->fragment_output_count)]);
    else if (accept_tokens(&line, "feedback"))
        settings->feedback_varyings[reserve_list_index(&link->feedback_varying_count)] =
            scan_token(&line);
    else {
        uint32_t *number = get_option_field(settings, SCAN_TABLE_ENTRY(&line, numbers));
        *number = scan_index(&line, UINT8_MAX);
    }
    expect_end_of_line(&line);
}

// glProgramParameteriARB
static void read_geometry_parameter(struct glspv_link_options *link, const char *line)
{
    static const char *const primitives[] = {"default",
                                             "GL_POINTS",
                                             "GL_LINES",
                                             "GL_LINES_ADJACENCY",
                                             "GL_LINE_STRIP",
                                             "GL_TRIANGLES",
                                             "GL_TRIANGLES_ADJACENCY",
                                             "GL_TRIANGLE_STRIP"};
    if (accept_tokens(&line, "input type"))
        link->geometry_input = (enum glspv_gl_primitive)SCAN_NAME(&line, primitives);
    else if (accept_tokens(&line, "output type"))
        link->geometry_output = (enum glspv_gl_primitive)SCAN_NAME(&line, primitives);
    else if (accept_tokens(&line, "vertices out"))
        link->geometry_vertices = scan_index(&line, UINT16_MAX);
    expect_end_of_line(&line);
}

// A real layer lists the features that its device reports.
static void set_device_profile(struct settings *settings)
{
    size_t count = 0;
    if (settings->emulate_doubles)
        settings->missing_features[count++] = "shaderFloat64";
    if (settings->emulate_image_atomics)
        settings->missing_features[count++] = "shaderImageFloat32Atomics";
    if (settings->emulate_distances) {
        settings->missing_features[count++] = "shaderClipDistance";
        settings->missing_features[count++] = "shaderCullDistance";
    }
    settings->device = (struct glspv_device){.size = sizeof settings->device,
                                             .all_except = true,
                                             .features = settings->missing_features,
                                             .feature_count = count};
}

void read_settings(struct settings *settings, const struct script *script,
                   const struct run_options *options)
{
    settings->gl = (struct glspv_gl_options){
        .size = sizeof settings->gl,
        .remap_depth = true,
        .flip_y = true,
        .draw_ids = true,
        .depth_range = true,
        .num_samples = true,
        .clip_mask = true,
        .point_size = true,
        .alpha_test = true,
        .two_sided_color = true,
        .clamp_vertex_color = true,
        .depth_texture_mode = true,
        .separable = script->separable,
    };
    settings->link = (struct glspv_link_options){
        .size = sizeof settings->link,
        .varying_locations = device.limits.maxVertexOutputComponents / 4,
        .patch_vertices = INITIAL_PATCH_VERTICES,
        .attributes = settings->attributes,
        .fragment_outputs = settings->outputs,
        .feedback_varyings = settings->feedback_varyings,
    };
    settings->checks =
        (struct glspv_check_options){.size = sizeof settings->checks, .robust = options->robust};
    settings->samples = 1;

    for (size_t i = 0; i < options->switch_count; i++)
        read_setting(settings, format_text("on %s", options->switches[i]));
    for (const struct line *line = script->settings; line; line = line->next) {
        set_scope_line(line->number);
        read_setting(settings, line->text);
    }
    for (const struct line *line = script->geometry_layout; line; line = line->next) {
        set_scope_line(line->number);
        read_geometry_parameter(&settings->link, line->text);
    }
    set_scope_line(0);
    set_device_profile(settings);
    if (settings->gl.descriptor_set >= MAX_DESCRIPTOR_SETS)
        fail_test("there are only %d descriptor sets", MAX_DESCRIPTOR_SETS);
    if (settings->samples != 1 && settings->samples != 4)
        fail_test("'samples' must be 1 or 4, but is %u", settings->samples);
}
