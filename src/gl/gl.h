// Lowering of OpenGL and OpenGL ES source to Vulkan's rules. The passes are declared in execution
// order; src/api/lower.c shows the link steps between them.
#ifndef GLSPV_GL_GL_H
#define GLSPV_GL_GL_H

#include "tree/program.h"

// Replaces the samplers and images that are values by their handles, for GL_ARB_bindless_texture.
bool glspv_gl_uses_handles(const struct glspv_program *program);
void glspv_gl_convert_handles(struct glspv_program *program);

// Prepares the inputs and outputs for linking: splits their blocks, replaces OpenGL-only built-ins,
// removes unused attributes, and adds a missing tessellation control stage. Computes the usage of
// the globals.
void glspv_gl_prepare_interface(struct glspv_program *program);

// Adds the code for the conventions that glspv_gl_options enables. Vertex attributes and fragment
// outputs must have locations.
void glspv_gl_apply_conventions(struct glspv_program *program);

// If `program` is separable and starts with a tessellation evaluation stage, adds a pass-through
// control stage for pipelines that have none. The varyings must have locations, which that stage
// uses for both its inputs and outputs.
void glspv_gl_add_passthrough_control(struct glspv_program *program);

// Converts `program->declared` uniforms to descriptors without bindings.
void glspv_gl_rewrite_uniforms(struct glspv_program *program);

// If the device lacks shaderImageFloat32Atomics, converts the r32f images of `program->bound` to
// r32ui where imageAtomicExchange() requires that.
void glspv_gl_emulate_float_image_atomics(struct glspv_program *program);

// The option `ignore_precision`. Runs after reflection.
void glspv_gl_ignore_precision(struct glspv_program *program);

// If the device lacks shaderFloat64, replaces doubles by integers. Runs after reflection.
typedef struct glspv_unit *glspv_library_parser(struct glspv_context *ctx, const char *text);
void glspv_gl_emulate_doubles(struct glspv_program *program, glspv_library_parser *parse);

// The option `invert_y`, which applies to every dialect. The first function makes gl_Position a
// separate variable, before usage analysis, and the second negates its y. Both are no-ops without
// the option.
void glspv_gl_prepare_inversion(struct glspv_program *program);
void glspv_gl_invert_y(struct glspv_program *program);

// Moves samplers out of uniform structs, under the relaxed Vulkan rules. Runs before all other
// passes.
void glspv_gl_split_relaxed_structs(struct glspv_unit *unit);

#endif
