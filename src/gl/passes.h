// The passes over GL source, by file. gl.c defines their order.
#ifndef GLSPV_GL_PASSES_H
#define GLSPV_GL_PASSES_H

#include "tree/node_builder.h"

// blocks.c: splits input and output blocks into one variable per member. The second function splits
// only the built-in output block.
void glspv_split_blocks(struct glspv_shader *shader);
void glspv_split_builtin_outputs(struct glspv_shader *shader);
void glspv_match_vertex_blocks(struct glspv_program *program);

// legacy.c: replaces OpenGL-only inputs, outputs and functions.
void glspv_unify_builtins(struct glspv_shader *shader);
void glspv_lower_legacy_builtins(struct glspv_shader *shader);

// Returns the OpenGL built-in uniform `name`, declaring it if `shader` does not. A new one has
// `type`, unless another stage declares it.
struct glspv_variable *glspv_get_builtin_uniform(struct glspv_shader *shader, const char *name,
                                                 const struct glspv_type *type);

// Returns a reference to the input `builtin`, declaring it if `shader` does not. It is a `scalar`,
// or a vector of them for gl_FragCoord and gl_PointCoord.
struct glspv_node *glspv_use_builtin_input(struct glspv_shader *shader, const char *name,
                                           enum glspv_builtin builtin, enum glspv_scalar scalar);

// webgl.c: gives the built-in outputs an initial value.
void glspv_zero_initialize_variables(struct glspv_shader *shader);

// passthrough.c: adds the tessellation control stage, which is optional in GL.
void glspv_add_control_stage(struct glspv_program *program);

// vertex.c: GL's conventions for the vertex stage's inputs, and for the last stage's outputs.
void glspv_lower_vertex_ids(struct glspv_shader *shader);
void glspv_mark_outputs_modified_by_epilogue(struct glspv_shader *shader);
void glspv_convert_outputs_to_vulkan(struct glspv_shader *shader);

// distances.c: emulates the clip and cull distances that the device lacks. The second function runs
// before usage analysis, and leaves the last stage's outputs to the third, which runs after the
// other conventions.
bool glspv_is_emulated_distance(const struct glspv_context *ctx, enum glspv_builtin builtin);
void glspv_convert_distances_to_varyings(struct glspv_shader *shader);
void glspv_emulate_distances(struct glspv_program *program);

// Discards the fragments for which any of the one to four bool expressions `tests` is true. They
// are evaluated before the entry point's body.
void glspv_discard_fragments(struct glspv_shader *shader, glspv_node_list *tests);

// feedback.c: stores the captured outputs in storage buffers. The vertex ids must be lowered.
void glspv_store_feedback(struct glspv_shader *shader);

// fragment.c: GL's conventions for the fragment stage.
void glspv_lower_fragment(struct glspv_shader *shader);

// Returns a four-component read of the framebuffer attachment at `location`.
struct glspv_node *glspv_make_framebuffer_fetch(struct glspv_shader *shader,
                                                enum glspv_scalar scalar, uint32_t location);

// pixel_local.c: makes each plane of pixel local storage an image at the fragment's position.
void glspv_lower_pixel_local_storage(struct glspv_shader *shader);

// wrapping_atomics.c: returns the replacement for `call`, an imageAtomicIncWrap() or DecWrap().
struct glspv_node *glspv_lower_wrapping_atomic(struct glspv_shader *shader,
                                               struct glspv_node *call);

// blend.c: applies the advanced blend equation selected by the run-time state to color output 0.
void glspv_blend_color(struct glspv_shader *shader);

// color_outputs.c: whether `variable` is a color output that the fragment `shader` uses, and an
// access to the part of `output` at its location plus `index`.
bool glspv_is_written_color(struct glspv_shader *shader, const struct glspv_variable *variable);
struct glspv_node *glspv_make_color_access(struct glspv_shader *shader,
                                           struct glspv_variable *output, uint32_t index);

// Each of these implements the member of glspv_gl_options that its file's comment describes.
void glspv_offset_draw_id(struct glspv_shader *shader);              // draw_id.c
void glspv_replace_texture_coordinates(struct glspv_shader *shader); // coord_replace.c
void glspv_dither_outputs(struct glspv_shader *shader);              // dither.c
void glspv_force_sample_shading(struct glspv_shader *shader);        // sample_shading.c
void glspv_widen_outputs(struct glspv_shader *shader);               // output_width.c
void glspv_lower_cube_maps(struct glspv_shader *shader);             // cube_maps.c

// line_stipple.c: the parts for the last stage before rasterization, whose position must not be
// converted yet, and for the fragment stage.
void glspv_output_line_position(struct glspv_shader *shader);
void glspv_stipple_fragments(struct glspv_shader *shader);

// depth_modes.c: the first function runs before the uniforms are gathered, and the second between
// opaque.c and textures.c.
void glspv_declare_depth_modes(struct glspv_shader *shader);
void glspv_apply_depth_modes(struct glspv_shader *shader);

// bindless.c: adds the shader's `handle_arrays` to its globals.
void glspv_declare_handle_arrays(struct glspv_shader *shader);

// opaque.c: flattens atomic counters, and the uniforms that Vulkan cannot bind as declared.
void glspv_flatten_opaque_uniforms(struct glspv_shader *shader);

// textures.c: lowers rectangle and external samplers, and the vec4 result of the legacy shadow
// functions.
void glspv_lower_textures(struct glspv_shader *shader);

// Returns whether `node` calls a legacy shadow function.
bool glspv_returns_shadow_color(const struct glspv_node *node);

// Returns the color for the scalar `comparison`. `mode` is a glspv_gl_depth_mode without side
// effects, or NULL for GLSPV_GL_LUMINANCE.
struct glspv_node *glspv_make_shadow_color(struct glspv_shader *shader,
                                           struct glspv_node *comparison,
                                           const struct glspv_node *mode);

// default_block.c: moves the loose uniforms into one block.
void glspv_make_default_block(struct glspv_program *program);

#endif
