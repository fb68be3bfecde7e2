#version 460
// a constant heap_offset is added to the member offsets, and needs no 8-bit type
// flags: --target-env=vulkan1.3
// variant: -DOFFSET=64 -DMEMBER_OFFSET=32
// has: OpMemberDecorateIdEXT %Heap 0 OffsetIdEXT %uint_64
// has: OpMemberDecorateIdEXT %Heap 1 OffsetIdEXT %uint_96
// lacks: OpCapability Int8
// variant: -DOFFSET=short_offset -DMEMBER_OFFSET=32
// lacks: OpCapability Int8
// variant: -DOFFSET=64 -DMEMBER_OFFSET=16
// error: must be a multiple of its alignment, 32
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
#extension GL_EXT_structured_descriptor_heap : require
layout(constant_id = 0) const uint16_t short_offset = uint16_t(32768);
layout(buffer_type) buffer Data { uint value; };
layout(heap_offset = OFFSET) resourceheap Heap {
    uint count;
    layout(offset = MEMBER_OFFSET, descriptor_size = 32) Data data;
} heap;
void main() { heap.data.value = heap.count; }
