#version 450
layout(local_size_x_id = 1, local_size_y = 2) in;
layout(constant_id = 7) const float scale = 1.5;
layout(push_constant) uniform Push { layout(offset = 16) ivec2 origin; };
layout(set = 1, binding = 2, rgba8) uniform writeonly image2D targets[3];
void main()
{
    imageStore(targets[2], origin, vec4(scale));
}
