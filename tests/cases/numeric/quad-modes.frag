#version 460
// the layouts of quad control
// flags: --target-env=vulkan1.3
// has: RequireFullQuadsKHR
// has: QuadDerivativesKHR
#extension GL_EXT_shader_quad_control : require
layout(full_quads, quad_derivatives) in;
void main() {}
