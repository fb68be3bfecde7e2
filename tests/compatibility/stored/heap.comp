#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
layout(local_size_x_id = 3) in;
layout(heap_offset = 64) resourceheap Resources { texture2D image; } resources;
samplerheap Samplers { sampler nearest; } samplers;
layout(push_constant) uniform Parameters { vec2 uv; };
layout(binding = 0) buffer Output { vec4 color; };
void main()
{
    color = textureLod(sampler2D(resources.image, samplers.nearest), uv, 0);
}
