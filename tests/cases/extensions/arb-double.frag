#version 150
// flags: --gl
// has: OpFMul %double
#extension GL_ARB_gpu_shader_fp64 : require
uniform double scale;
out float result;
void main() { result = float(scale * 0.1lf); }
