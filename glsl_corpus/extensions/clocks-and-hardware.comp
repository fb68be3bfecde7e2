#version 450
// has: OpReadClockKHR
// has: BuiltIn WarpIDNV
// has: DerivativeGroupQuads
// has: OpUCountLeadingZerosINTEL
#extension GL_ARB_shader_clock : require
#extension GL_EXT_shader_realtime_clock : require
#extension GL_NV_shader_sm_builtins : require
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_NV_compute_shader_derivatives : require
#extension GL_INTEL_shader_integer_functions2 : require
// flags: --target-env=vulkan1.1
layout(local_size_x = 2, local_size_y = 2, derivative_group_quadsNV) in;
layout(binding = 0) buffer B { uvec2 ticks; float slope; };
void main() {
    uvec2 start = clock2x32ARB();
    slope = dFdx(float(countLeadingZeros(gl_WarpIDNV)));
    ticks = clock2x32ARB() - start + clockRealtime2x32EXT();
}
