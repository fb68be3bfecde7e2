#version 450
// in every mode the pixel is dropped, a store before the discard stays, and those after it don't happen
// expect: pixel[0] = 0 -1 2 3 -1 5
// expect: v[32] = 1 1 1 1 1 1
// expect: v[40] = 2 41 2 2 44 2
// expect: v[48] = 52
// variant: --target-env=vulkan1.2
// has: OpKill
// variant: --target-env=vulkan1.3
// has: OpTerminateInvocation
// lacks: OpKill|OpExtension|Demote
// variant: --target-env=vulkan1.3 --discard=demote
// has: OpDemoteToHelperInvocation
// lacks: OpKill|OpExtension
// variant: --discard=kill
// has: OpKill
// variant: --discard=terminate
// has: OpTerminateInvocation
// lacks: OpKill
// variant: --discard=demote
// has: OpDemoteToHelperInvocation
// lacks: OpKill
// variant: --discard=deferred
// has: OpKill|OpTerminateInvocation
// lacks: Demote
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(location = 0) in vec2 position;
layout(location = 0) out int pixel;
void main() {
    int index = int(position.y) * 3 + int(position.x);
    v[32 + index] = 1;
    if (index % 3 == 1) discard;
    v[40 + index] = 2;
    atomicAdd(v[48], 1);
    pixel = index;
}
