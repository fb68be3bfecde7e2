#version 450
// Coherent, volatile and plain images, alone and in arrays.
layout(local_size_x = 8) in;
layout(binding = 0, r32i) uniform iimage2D plain;
layout(binding = 1, r32i) coherent uniform iimage2D shared_images[2];
layout(binding = 2, r32i) volatile uniform iimage2D changing;
void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID);
    imageStore(shared_images[1], at, imageLoad(plain, at));
    imageStore(changing, at, imageLoad(shared_images[0], at));
    imageStore(plain, at, imageLoad(changing, at));
}
