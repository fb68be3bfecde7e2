#version 460
// a spirv_instruction may write a buffer, so NonWritable cannot replace the feature
// flags: --target-env=vulkan1.1 -w --device-lacks=fragmentStoresAndAtomics
// error: fragmentStoresAndAtomics
#extension all : warn
spirv_instruction(id = 62) void store(spirv_by_reference float target, float value);
layout(binding = 0) buffer B { float a; }; // <- error
void main() { store(a, 1.0); }
