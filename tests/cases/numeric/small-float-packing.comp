#version 460
// four-bit floats from a word
// flags: --target-env=vulkan1.3
// has: OpBitcastExtractEXT
// has: Capability Float4EXT
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_long_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main() { v[0] = int(float(unpackFloat8xfe2m1EXT(uint(v[1]))[v[2]]) + bitcastExtractfe2m1EXT(uint8_t(v[3]), 4)); }
