#version 450
// expect: pixel[0] = 1 -1 -1 1 -1 -1
// has: OpTerminateInvocation
// has: OpIsHelperInvocation
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_terminate_invocation : require
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(location = 0) in vec2 position;
layout(location = 0) out int pixel;
void main() {
    if (int(position.x) == 2) terminateInvocation;
    float before = float(helperInvocationEXT());
    if (int(position.x) == 1) demote;
    pixel = int(dFdxFine(float(helperInvocationEXT()) - before));
}
