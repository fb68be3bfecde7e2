#version 450
// with HLSL's offsets a vector is aligned as its components, but can't straddle 16 bytes
// flags: --target-env=vulkan1.1 -fhlsl-offsets
// variant: -DOFFSET=4
// has: Offset 4
// variant: -DOFFSET=8
// error: vector 'v' at offset 8 straddles a 16-byte boundary
layout(std140, binding = 1) uniform Constants { layout(offset = OFFSET) vec3 v; }; // <- error
void main() {}
