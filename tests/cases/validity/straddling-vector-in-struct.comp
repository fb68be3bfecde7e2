#version 460
// with HLSL's offsets, a struct's vector can straddle and need the feature of GL_EXT_scalar_block_layout
// flags: --target-env=vulkan1.2 -fhlsl-offsets --validate
// has: 1 Offset 4
// variant: -DMEMBERS=Member
// variant: -DMEMBERS=Array
struct Nested { float weight; vec2 position; };
#define Member vec2 first; Nested second;
#define Array Nested all[2]; vec2 first; Nested rest[];
layout(binding = 0, std430) buffer Io { MEMBERS };
void main() { first = vec2(1.0); }
