#version 450
// in GL source control flow leaves the shader at a discard, for every target
// variant: --gl --target-env=vulkan1.2
// has: OpKill
// variant: --gl --target-env=vulkan1.3
// has: OpTerminateInvocation
// lacks: Demote
// variant: --gl --target-env=vulkan1.3 --discard=demote
// has: OpDemoteToHelperInvocation
in float x;
out vec4 color;
void main()
{
    float t = x;
    while (t < 1.0) {
        if (t <= 0.0)
            discard;
        t *= 2.0;
    }
    color = vec4(t);
}
