#version 450
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void test_alpha(float alpha) { if (alpha < 0.5) discard; }
void main() {
    test_alpha(1.0);
    test_alpha(texture(image, uv).a);
    color = texture(image, uv); // <- nonuniform-derivative
}
