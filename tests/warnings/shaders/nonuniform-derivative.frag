#version 450
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform Parameters { int count; };
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int material;
layout(location = 0) out vec4 color;
vec4 sample_in_branch() { return texture(image, uv); } // <- nonuniform-derivative
vec4 sample_if_varying(bool b) { return b ? texture(image, uv) : vec4(0); } // <- nonuniform-derivative
vec4 sample_if_uniform(bool b) { return b ? texture(image, uv) : vec4(0); }
float twice(float x) { return 2.0 * x; }
void main() {
    color = sample_if_varying(uv.x > 0.0) + sample_if_uniform(count > 0);
    if (twice(uv.x) > 0.5) {
        color += texture(image, uv); // <- nonuniform-derivative
        color += textureLod(image, uv, 0.0) + sample_in_branch();
    }
    if (twice(count) > 0.5 || material > 0) color += texture(image, uv);
    bool is_inside = false;
    if (uv.y > 0.0) is_inside = true;
    if (is_inside) color.x = dFdx(uv.x); // <- nonuniform-derivative
    for (int i = 0; i < count; i++) {
        color += texture(image, uv);
        if (uv.x > 0.0) continue;
        color += texture(image, uv); // <- nonuniform-derivative
    }
    for (int i = 0; i < count; i++) {
        color += texture(image, uv); // <- nonuniform-derivative
        if (uv.x > 0.0) break;
    }
    color += texture(image, uv);
}
