#version 450
// a buffer reference has no location, also as a member of a struct
// flags: --target-env=vulkan1.2
// error: can't pass the buffer reference in 'handle' between stages
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Material { vec4 base; };
struct Handle { Material material; };
layout(location = 0) flat in Handle handle; // <- error
layout(location = 0) out vec4 color;
void main() { color = handle.material.base; } // <- error
