#version 430
struct Light { vec3 color; sampler2D shadow; };
uniform Light lights[2];
uniform float gain = 0.5;
layout(binding = 1, offset = 4) uniform atomic_uint hits;
layout(std430, binding = 3) buffer Log { uint count; vec2 points[]; };
in vec2 uv;
out vec4 color;
void main()
{
    points[atomicCounterIncrement(hits)] = uv;
    color = gain * vec4(lights[1].color, 1) * texture(lights[1].shadow, uv);
}
