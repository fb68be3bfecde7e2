// Maps the tree's types and primitives to OpenGL enums.
#ifndef GLSPV_REFLECT_GL_ENUMS_H
#define GLSPV_REFLECT_GL_ENUMS_H

#include "tree/tree.h"

// Returns the GL enum of `type`, such as GL_FLOAT_VEC3, or 0.
uint32_t glspv_get_gl_type(const struct glspv_type *type);

// Stores in `reflection` the glGetProgramiv() values of the geometry or tessellation stage `unit`.
void glspv_reflect_primitives(struct glspv_reflection *reflection, const struct glspv_unit *unit);

#endif
