#version 460
// an operand of spirv_decorate_id can be a block, and each is declared before the target
// flags: --target-env=vulkan1.2
// has: OpDecorateId %items CounterBuffer %counter
// has: OpDecorateId %items UniformId %uint_3
// variant: -O0
// variant: -O
#extension GL_EXT_spirv_intrinsics : require
layout(binding = 1) buffer Counter { uint count; } counter;
layout(binding = 0) spirv_decorate_id(5634, counter) spirv_decorate_id(27, 3u)
buffer Items { float values[]; } items;
void main() { items.values[0] = 1.0; }
