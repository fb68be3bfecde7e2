#version 450
// derivatives stay outside the branch that uses them, and coherent and volatile loads are repeated
// flags: -O
// has: OpDPdx[\s\S]*OpImageSampleImplicitLod[\s\S]*OpBranchConditional
// count: 2 OpLoad %int\s
// count: 2 OpLoad %uint\s
layout(set = 0, binding = 0) uniform sampler2D picture;
layout(set = 0, binding = 1) readonly buffer B { coherent int a; volatile uint b; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    float slope = dFdx(uv.x);
    vec4 texel = texture(picture, uv);
    if (uv.y > 0.5) color = texel * slope * float(a - a) * float(b - b);
}
