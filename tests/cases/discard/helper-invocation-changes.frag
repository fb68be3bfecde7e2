#version 450
// gl_HelperInvocation is read again after a discard that demotes
// expect: pixel[0] = 1 -1 0 1 -1 0
// variant: --target-env=vulkan1.3 --discard=demote
// variant: --discard=deferred
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(location = 0) in vec2 position;
layout(location = 0) out int pixel;
void main() {
    float before = float(gl_HelperInvocation);
    if (int(position.x) == 1) discard;
    pixel = int(dFdxFine(float(gl_HelperInvocation) - before));
}
