#version 450
// flags: --device-lacks=shaderDemoteToHelperInvocation
// variant: --discard=demote
// error: shaderDemoteToHelperInvocation
// variant: --discard=deferred
// lacks: Demote
// variant:
// lacks: Demote
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(location = 0) in vec2 position;
layout(location = 0) out int pixel;
void main() {
    if (position.x > 1.0)
        discard; // <- error
    pixel = 1;
}
