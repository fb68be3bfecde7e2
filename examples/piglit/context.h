// The GL layer: a context with its programs, and the functions that operate on it. A function with
// a `line` parameter implements a command of the [test] section, and parses its arguments from
// `line`.
#ifndef CONTEXT_H
#define CONTEXT_H

#include "scan.h"
#include "script.h"
#include "storage.h"

#include <glspv/glspv.h>

enum {
    INITIAL_PATCH_VERTICES = 3,
    MAX_ATTRIBUTES = 32,
    MAX_BINDINGS = 32, // of each kind: texture units, image units and buffer binding points
    HANDLE_COUNT = 2 * MAX_BINDINGS, // the size of a bindless descriptor array
    MAX_CLIP_PLANES = 8,
    MAX_COLOR_ATTACHMENTS = 8,
    MAX_DESCRIPTOR_SETS = 8,
    MAX_FEEDBACK_BUFFERS = 4,
    MAX_PROGRAMS = 6, // one for each of GL's stages
    MAX_SWITCHES = 8,
};

// The settings that are fixed before linking.
struct settings {
    struct glspv_gl_options gl;
    struct glspv_link_options link;
    struct glspv_check_options checks;
    struct glspv_location_binding attributes[MAX_ATTRIBUTES], outputs[MAX_ATTRIBUTES];
    const char *feedback_varyings[MAX_ATTRIBUTES];
    uint32_t samples;    // of the window
    bool program_binary; // each program is saved, and loaded again
    bool strict;
    bool optimize;
    bool emulate_doubles, emulate_distances, emulate_image_atomics;
    struct glspv_device device; // lacks the features that are emulated
    const char *missing_features[4];
};

// The command-line options that apply to every test.
struct run_options {
    enum glspv_robust robust;
    const char *switches[MAX_SWITCHES]; // to turn on, as `on NAME` does
    size_t switch_count;
};

struct program {
    uint32_t stages; // of the script's shaders that it is linked from
    struct glspv_result *result;
    const struct glspv_reflection *reflection;
    struct buffer *blocks; // for each reflected block: its uniforms, or a placeholder while unbound
    uint32_t **units;      // for each reflected uniform that is opaque: the unit of each element
    uint32_t first_descriptor; // the index of its first descriptor among the executable's
};

// The modules that draws execute: the single program, or the joined separable programs.
struct executable {
    struct glspv_result *result;               // with the log if linking failed
    const struct glspv_reflection *reflection; // NULL if linking failed
    uint32_t set;                              // the descriptor set that the modules use

    // Made on first use.
    VkPipelineLayout layout;
    VkDescriptorSet descriptors;
    VkPipeline pipeline;
};

struct texture_format {
    const char *name;
    VkFormat format;
    uint32_t channels;
    bool is_float; // otherwise, normalized bytes
};

struct texture {
    const struct texture_format *format;
    struct image image;
    VkSamplerCreateInfo parameters;
    VkSampler sampler;   // made on first use
    uint32_t depth_mode; // a glspv_gl_depth_mode
};

struct framebuffer {
    uint32_t width, height; // as GL sees them
    bool flip_y;
    uint32_t quarter_turns;
    struct texture *colors[MAX_COLOR_ATTACHMENTS];
    uint32_t color_count;
    struct texture *depth; // only for gl_LastFragDepthARM; may be NULL

    // Made on first use.
    VkRenderPass render_pass;
    VkFramebuffer handle;
};

// The state that a graphics pipeline depends on, besides the program.
struct pipeline_key {
    VkRenderPass render_pass;
    VkPrimitiveTopology topology;
    uint32_t patch_vertices;
    VkProvokingVertexModeEXT provoking_vertex;
    uint32_t padding; // keys are compared as bytes
};

// Every attribute has four words, so that the vertex format depends on the program alone.
struct vertex {
    union word {
        float real;
        uint32_t integer;
    } attributes[MAX_ATTRIBUTES][4];
};

struct handle {
    uint32_t element, high_word;
};

struct context {
    const struct script *script;
    struct settings settings;
    struct program programs[MAX_PROGRAMS], *active; // `active` is the target of glUniform, or NULL
    size_t program_count;
    struct executable executable;
    struct pipeline_key pipeline_key;
    struct glspv_gl_state state;
    struct glspv_gl_feedback_state feedback_state;
    struct glspv_gl_extended_state extended_state;
    bool line_stipple_enabled, dither_enabled;
    uint32_t line_stipple;       // as in glspv_gl_extended_state
    uint32_t coord_replace_mask; // bit i: GL_COORD_REPLACE of texture unit i
    bool link_error_expected;

    struct texture *textures[MAX_BINDINGS], *images[MAX_BINDINGS], *active_texture;
    struct buffer storage_buffers[MAX_BINDINGS], counter_buffers[MAX_BINDINGS];
    struct buffer feedback_buffers[MAX_FEEDBACK_BUFFERS];
    struct texture *resident_textures[MAX_BINDINGS], *resident_images[MAX_BINDINGS];
    struct handle attribute_handles[MAX_ATTRIBUTES];
    uint32_t block_array_index;

    struct framebuffer window, *framebuffer;
    float clear_color[4];
    float tolerance[4];
    struct buffer pixels; // a copy of the first color attachment
    bool pixels_current;

    float color[4];
    uint32_t patch_vertices;
};

// settings.c: the options given to glspv.
void read_settings(struct settings *settings, const struct script *script,
                   const struct run_options *options);

// program.c: glLinkProgram, program pipelines and binaries, and rebinding.
void link_programs(struct context *gl);
void set_program_patch_size(struct context *gl, uint32_t vertices);
const struct glspv_reflection *
require_linked_program(const struct context *gl); // fails unless it linked
bool program_has_stage(const struct context *gl, enum glspv_stage stage);
enum glspv_stage scan_shader_type(const char **line); // such as GL_VERTEX_SHADER
void set_active_program(struct context *gl, const char **line);
void expect_link_success(struct context *gl, const char **line);
void expect_link_error(struct context *gl, const char **line);
void rebind_descriptor_set(struct context *gl, const char **line);
void swap_uniform_bindings(struct context *gl, const char **line);
void rebind_locations(struct context *gl, const char **line);

// fixed_function.c: the compatibility profile's default stages and built-in uniforms.
void add_fixed_function_stages(struct script *script);
void set_fixed_function_uniforms(const struct context *gl, const struct program *program);
void set_ortho_projection(struct context *gl, const char **line);
void set_clip_plane(struct context *gl, const char **line);

// uniforms.c: glUniform.
const struct glspv_resource *find_uniform(const struct context *gl, const char *name,
                                          const struct program **owner,
                                          uint32_t *element); // fails unless it is active
void store_uniform(const struct context *gl, const struct program *program,
                   const struct glspv_resource *uniform, uint32_t element,
                   const void *values); // column by column, in the uniform's component type
void set_uniform(struct context *gl, const char **line);
void set_subroutine(struct context *gl, const char **line);
void set_block_array_index(struct context *gl, const char **line);

// state.c: the state passed to shaders through glspv_gl_state.
void enable_capability(struct context *gl, const char **line);
void disable_capability(struct context *gl, const char **line);
void set_alpha_function(struct context *gl, const char **line);
void set_blend_equation(struct context *gl, const char **line);
void set_depth_range(struct context *gl, const char **line);
void set_depth_texture_mode(struct context *gl, const char **line);
void set_point_size(struct context *gl, const char **line);
void set_point_size_range(struct context *gl, const char **line);

// extended_state.c: state that depends on the draw's primitives, framebuffer or textures.
bool try_set_extended_capability(struct context *gl, const char **line, bool enabled);
void set_line_stipple(struct context *gl, const char **line);
void update_extended_state(struct context *gl, VkPrimitiveTopology topology, uint32_t draw_index);
void store_depth_mode(const struct context *gl, const struct program *program,
                      const struct glspv_descriptor *descriptor, uint32_t element,
                      const struct texture *texture);

// buffers.c: storage, atomic counter and transform feedback buffers.
void configure_storage_buffer(struct context *gl, const char **line);
void create_counter_buffer(struct context *gl, const char **line);
void create_default_counter_buffer(struct context *gl, const char **line);
void create_feedback_buffer(struct context *gl, const char **line);
void probe_storage(struct context *gl, const char **line);
void probe_counter(struct context *gl, const char **line);
void probe_default_counter(struct context *gl, const char **line);
void probe_feedback(struct context *gl, const char **line);

// textures.c
struct texture *create_window_texture(uint32_t width, uint32_t height, uint32_t samples);
struct texture *get_unit_texture(const struct context *gl, uint32_t unit); // fails without one
struct texture *get_uniform_texture(const struct context *gl, struct texture *bound,
                                    const struct glspv_resource *uniform);
VkSampler get_texture_sampler(struct texture *texture);
void create_rgbw_texture(struct context *gl, const char **line);
void create_checkerboard_texture(struct context *gl, const char **line);
void create_cube_texture(struct context *gl, const char **line);
void create_shadow_texture(struct context *gl, const char **line);
void set_texture_parameter(struct context *gl, const char **line);
void bind_image(struct context *gl, const char **line);

// handles.c: bindless textures.
void make_texture_resident(struct context *gl, const char **line);
void make_image_resident(struct context *gl, const char **line);
void set_uniform_handle(struct context *gl, const char **line);
void set_attribute_handle(struct context *gl, const char **line);
void initialize_handles(const struct context *gl, const struct program *program);
void store_unit_handle(const struct context *gl, const struct program *program,
                       const struct glspv_resource *uniform, uint32_t element, uint32_t unit);
// Sets each element of `textures` to the texture for that element of a bindless array, or to NULL.
void collect_handle_textures(const struct context *gl, enum glspv_descriptor_type type,
                             struct texture *textures[HANDLE_COUNT]);

// framebuffer.c
void create_window_framebuffer(struct context *gl, uint32_t quarter_turns);
void prepare_framebuffer(struct context *gl);
void rotate_window(struct context *gl, const char **line);
void bind_window(struct context *gl, const char **line);
void bind_textures(struct context *gl, const char **line);
void set_clear_color(struct context *gl, const char **line);
void clear_framebuffer(struct context *gl, const char **line);

// probes.c: checks of pixels.
void set_tolerance(struct context *gl, const char **line);
void probe_pixels(struct context *gl, const char **line);
void probe_relative_pixels(struct context *gl, const char **line);

// descriptors.c: the pipeline layout, and the descriptors for GL's bindings.
void prepare_descriptors(struct context *gl);
void bind_descriptors(const struct context *gl, VkCommandBuffer commands,
                      VkPipelineBindPoint point);
VkShaderStageFlags get_shader_stage_flags(uint32_t stages);

// pipeline.c
VkPipeline get_compute_pipeline(struct context *gl);
VkPipeline get_graphics_pipeline(struct context *gl, VkPrimitiveTopology topology,
                                 uint32_t patch_vertices);

// vertices.c: attributes.
uint32_t count_attribute_locations(const struct glspv_resource *input);
void build_rectangle_vertices(const struct context *gl, const float position[4],
                              const float *texture_coordinates, struct vertex corners[4]);
void build_array_vertices(const struct context *gl, uint32_t first, uint32_t count,
                          struct vertex *vertices);
void set_color(struct context *gl, const char **line);

// draw.c
void draw_rectangle(struct context *gl, const char **line);
void draw_arrays(struct context *gl, const char **line);
void draw_multiple_arrays(struct context *gl, const char **line);
void draw_feedback(struct context *gl, const char **line);
void dispatch_compute(struct context *gl, const char **line);
void set_patch_vertices(struct context *gl, const char **line);

// run.c
void run_test(const char *path, const struct run_options *options);

#endif
