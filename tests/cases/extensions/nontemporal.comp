#version 460
// flags: --target-env=vulkan1.3
// has: OpLoad .* Nontemporal
// has: OpStore .* Nontemporal
// expect: v[0] = 7
#extension GL_EXT_nontemporal_keyword : require
layout(local_size_x = 1) in;
layout(binding = 0) nontemporal buffer Io { int v[64]; };
void main() { v[0] = v[7]; }
