#version 450
// a constructor of specialization constants stays in its function, unless a constant is required
// count: 1 OpSpecConstantComposite
// has: ConstOffset
// variant:
// variant: -O
layout(constant_id = 0) const float SCALE = 1.0;
layout(constant_id = 1) const int SHIFT = 1;
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = textureOffset(image, mat2(SCALE, 0, 0, SCALE) * uv, ivec2(SHIFT, 0)) + SCALE; }
