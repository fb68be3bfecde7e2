#version 130
// flags: --gl
// has: OpBitReverse
// has: OpUMulExtended
#extension GL_MESA_shader_integer_functions : require
flat in uint value;
out uvec2 product;
void main() { umulExtended(bitfieldReverse(value), value, product.y, product.x); }
