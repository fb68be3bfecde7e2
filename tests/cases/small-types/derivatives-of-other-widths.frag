#version 450
// variant: -DT=float16_t
// has: OpDPdx %float\b
// variant: -DT=double
// error: does not support derivatives of doubles
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_AMD_gpu_shader_half_float : require
layout(location = 0) in float height;
layout(location = 0) out float slope;
void main() { slope = float(dFdx(T(height))); }
