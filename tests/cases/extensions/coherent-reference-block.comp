#version 450
// an access through a reference is coherent only in the Vulkan memory model, where that is available
// variant: --target-env=vulkan1.2
// has: OpMemoryModel PhysicalStorageBuffer64 Vulkan
// has: OpLoad .*MakePointerVisible
// has: OpStore .*Volatile
// variant: --target-env=vulkan1.2 --device-lacks=vulkanMemoryModel
// has: OpMemberDecorate %Counter 0 Coherent
// variant: --target-env=vulkan1.0
// has: OpMemberDecorate %Counter 0 Coherent
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) coherent buffer Counter { uint count; };
layout(buffer_reference) buffer Flag { volatile uint value; };
layout(push_constant) uniform Addresses { Counter counter; Flag flag; };
void main() { flag.value = counter.count; }
