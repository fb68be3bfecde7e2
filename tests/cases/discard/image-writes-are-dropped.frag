#version 450
// the last pixel to finish counts the texels that the others wrote or added to
// expect: v[32] = 4 4
// variant: --discard=demote
// variant: --discard=deferred
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(location = 0) in vec2 position;
layout(location = 0) out int pixel;
layout(set = 0, binding = 4, r32i) uniform coherent iimage2D images[2];
void main() {
    ivec2 at = ivec2(position);
    if (at.x == 1) discard;
    imageStore(images[0], at, ivec4(-1));
    imageAtomicAdd(images[1], ivec2(0), 1);
    memoryBarrier();
    if (gl_HelperInvocation || atomicAdd(v[0], 1) != 3) return;
    int written = 0;
    for (int i = 0; i < 6; i++) written += int(imageLoad(images[0], ivec2(i % 3, i / 3)).x == -1);
    v[32] = written;
    v[33] = imageLoad(images[1], ivec2(0)).x - 16;
}
