#version 460
// a memory qualifier on a reference variable or parameter applies to the accesses through it
// flags: --target-env=vulkan1.2
// variant: -DCODE="coherent Node k = head; k.value = 1u;"
// has: OpStore.*MakePointerAvailable
// variant: -DCODE="coherent Node k = head; head.value = k.value;"
// has: OpLoad %uint.*MakePointerVisible
// lacks: OpStore.*MakePointerAvailable
// variant: -DCODE="volatile Node k = head; k.value = k.value + 1u;"
// has: OpLoad %uint.*Volatile
// has: OpStore.*Volatile
// variant: -DCODE="store_value(head);"
// has: OpStore.*MakePointerAvailable
// variant: -DCODE="store_value(head);" -O
// has: OpStore.*MakePointerAvailable
// variant: -DCODE="coherent Node k = head; k[2].value = 1u;"
// has: OpStore.*MakePointerAvailable
// variant: -DCODE="coherent Node k = head; k.next.value = 1u;"
// has: OpStore.*MakePointerAvailable
// variant: -DCODE="coherent Node k[2] = Node[2](head, head.next); k[head.value].value = 1u;"
// has: OpStore.*MakePointerAvailable
// variant: -DCODE="coherent Node k = head; while (k.value == 0u) {}" -O
// has: OpLoopMerge
// has: OpLoad %uint.*MakePointerVisible
// variant: -DCODE="Node k = head; k.value = 1u;" --vulkan-memory-model
// lacks: MakePointer
#extension GL_EXT_buffer_reference2 : require
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { uint value; Node next; };
layout(push_constant) uniform Push { Node head; };
void store_value(coherent Node k) { k.value = 1u; }
void main() { CODE }
