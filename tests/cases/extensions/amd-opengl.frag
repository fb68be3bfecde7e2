#version 400
// flags: --gl
// has: OpCapability Int64
// has: BuiltIn FragStencilRefEXT
#extension GL_AMD_gpu_shader_int64 : require
#extension GL_AMD_shader_stencil_export : require
flat in int value;
void main() { gl_FragStencilRefAMD = int(int64_t(value) * int64_t(value) >> 32); }
