#version 140
// flags: --gl
// has: OpBitcast %v4float
#extension GL_ARB_shader_bit_encoding : require
in ivec4 bits;
void main() { gl_Position = intBitsToFloat(bits); }
