#version 450
// flags: --target-env=vulkan1.3
// has: OpExtension "SPV_KHR_compute_shader_derivatives"
// has: OpExecutionMode %main DerivativeGroupQuads
// has: OpDPdx
#extension GL_KHR_compute_shader_derivatives : require
layout(local_size_x = 2, local_size_y = 2, derivative_group_quadsKHR) in;
layout(binding = 0) buffer Io { float values[4]; };
void main() { values[gl_LocalInvocationIndex] = dFdx(values[gl_LocalInvocationIndex]); }
