#version 460
// what the shader hands on starts as zero, and what it is handed stays
// flags: --robust --target-env=vulkan1.3
// has: OpStore %outgoing
// has: OpStore %data
// lacks: OpStore %(incoming|where)
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadEXT vec4 outgoing;
layout(location = 1) rayPayloadInEXT vec4 incoming;
layout(location = 2) callableDataEXT float data;
hitAttributeEXT vec2 where;
void main() { executeCallableEXT(0, 2); }
