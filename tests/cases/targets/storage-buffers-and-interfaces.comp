#version 450
// expect: v[32] = 1
// variant: --target-env=vulkan1.0
// has: Version: 1\.0
// has: BufferBlock
// variant: --target-env=vulkan1.1
// has: Version: 1\.3
// has: OpVariable \S+ StorageBuffer
// lacks: BufferBlock|OpEntryPoint .*%counter
// variant: --target-env=vulkan1.1 --target-spv=spv1.4
// has: Version: 1\.4
// has: OpEntryPoint .*%counter
// variant: --target-env=vulkan1.2
// has: Version: 1\.5
// variant: --target-env=vulkan1.3
// has: Version: 1\.6
// variant: --target-env=vulkan1.4
// has: Version: 1\.6
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
shared int counter;
void main() { counter = v[1]; v[32] = counter; }
