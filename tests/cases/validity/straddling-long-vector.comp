#version 460
// a straddling long vector needs the feature of GL_EXT_scalar_block_layout, which --validate reads
// flags: --target-env=vulkan1.2 --validate
// has: Offset 8
// variant: -DMEMBER=Values
// variant: -DMEMBER=Nested
#extension GL_EXT_long_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#define Values vector<int16_t, 5>
struct Nested { Values values; };
layout(binding = 0, std430) buffer Io { int first; MEMBER second; };
void main() { first = 1; }
