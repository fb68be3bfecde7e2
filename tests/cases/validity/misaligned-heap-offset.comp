#version 460
// flags: --target-env=vulkan1.3
// error: not a multiple of 4
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
layout(buffer_type, std430) buffer Results { uint values[4]; };
layout(heap_offset = 2) resourceheap Resources { uint index; Results results; } resources;
void main() { resources.results.values[resources.index] = 7; }
