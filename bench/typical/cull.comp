#version 450

layout(local_size_x = 64) in;

struct Draw {
    uint indexCount, instanceCount, firstIndex;
    int vertexOffset;
    uint firstInstance;
};

layout(std430, binding = 0) readonly buffer Bounds { vec4 spheres[]; };
layout(std430, binding = 1) buffer Draws { Draw draws[]; };
layout(std430, binding = 2) buffer Counts { uint visible; };
layout(binding = 3) uniform Camera {
    vec4 planes[6];
    uint objectCount;
} camera;

bool inside(vec4 sphere)
{
    for (int i = 0; i < 6; i++) {
        if (dot(vec4(sphere.xyz, 1.0), camera.planes[i]) + sphere.w < 0.0)
            return false;
    }
    return true;
}

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index >= camera.objectCount)
        return;
    bool seen = inside(spheres[index]);
    draws[index].instanceCount = seen ? 1u : 0u;
    if (seen)
        atomicAdd(visible, 1u);
}
