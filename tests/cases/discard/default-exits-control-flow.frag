#version 450
// "Control flow exits the shader" (GLSL 4.60, 6.4); with demotion this loop never ends
// expect: v[32] = 32
// lacks: Demote
// variant: --target-env=vulkan1.3
// has: OpTerminateInvocation
// variant: --target-env=vulkan1.3 --device-lacks=shaderDemoteToHelperInvocation
// has: OpTerminateInvocation
// variant: --target-env=vulkan1.3 --device-lacks=shaderTerminateInvocation
// has: OpKill
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    float t = float(v[0]);
    while (t < 1.0) {
        if (t <= 0.0)
            discard;
        t *= 2.0;
    }
    v[32] = 1;
}
