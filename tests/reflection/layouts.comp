// Reads one value through each feature of the layouts, and stores the values in order.
// buffers_test.c fills the buffers through the structs of this shader's --reflect-header.
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(constant_id = 7) const float bias = 0;

struct Light { vec3 position; float range; vec2 cone[2]; bool enabled; };
struct Pair { double wide; float narrow; };

layout(buffer_reference) buffer Node;
layout(buffer_reference, std430, buffer_reference_align = 8) buffer Node { Node next; float weight; };
layout(buffer_reference, scalar) buffer Positions { vec3 positions[]; };

layout(set = 1, binding = 3, std140) uniform Scene {
    float weights[3];
    mat3 normal_matrix;
    layout(row_major) mat2x3 projection;
    Light lights[256];
    vec3 grid[2][3];
} scene;

layout(binding = 1, std430) readonly buffer Storage {
    layout(offset = 32) float late;
    layout(offset = 4) uint8_t tiny;
    layout(offset = 6) int16_t signed;
    layout(offset = 48) double operator;
    float operator_;
    Light runtime_lights[];
};

layout(binding = 2, scalar) readonly buffer Tight {
    Pair pair;
    float after_pair;
    Pair pairs[2][2];
    float after_pairs;
    mat3 rotation;
    double last;
    float before_tail;
    float tail[];
};

layout(push_constant) uniform Push { layout(offset = 16) Node head; uint64_t address; };
layout(binding = 0) writeonly buffer Results { float results[]; };

void main()
{
    float values[] = {
        bias,
        scene.weights[2], scene.normal_matrix[2][1], scene.projection[1][2],
        scene.lights[255].position.z, scene.lights[255].range, scene.lights[5].cone[1].y,
        scene.lights[6].enabled ? 8.0 : 0.0, scene.grid[1][2].y,
        late, float(tiny), float(-signed), float(operator), operator_, runtime_lights[2].cone[1].x,
        pair.narrow, after_pair, float(pairs[0][1].wide), pairs[1][0].narrow, pairs[1][1].narrow,
        after_pairs, rotation[2][0], before_tail, tail[0],
        head.next.weight, Positions(address).positions[3].y,
    };
    for (int i = 0; i < values.length(); i++)
        results[i] = values[i];
}
