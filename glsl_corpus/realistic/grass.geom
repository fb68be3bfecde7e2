#version 450
// Grows blades of grass on each triangle, bent by the wind and by things that push through it.

#define BLADES 4
#define MAX_SEGMENTS 5
#define PUSHERS 4

layout(triangles, invocations = BLADES) in;
layout(triangle_strip, max_vertices = 2 * MAX_SEGMENTS + 1) out;

layout(set = 0, binding = 0, std140) uniform Field {
    mat4 view_projection;
    vec3 eye;
    float time;
    vec2 wind;
    vec2 height_limits;
    vec4 pushers[PUSHERS]; // centre and radius
    vec3 root_colour;
    float width;
    vec3 tip_colour;
    float draw_distance;
} field;
layout(set = 0, binding = 1) uniform sampler2D density_map;

layout(location = 0) in Ground {
    vec3 normal;
    vec2 uv;
} ground[];

layout(location = 0) out vec3 blade_normal;
layout(location = 1) out vec3 blade_colour;
layout(location = 2) out vec2 blade_uv;

struct Blade {
    vec3 root, control, tip; // a quadratic Bezier curve
    vec3 side;
    float shade;
};

uint random_state;

float random()
{
    random_state = random_state * 1664525u + 1013904223u;
    return float(random_state >> 8) / float(1 << 24);
}

vec3 random_barycentrics()
{
    vec2 at = vec2(random(), random());
    if (at.x + at.y > 1.0)
        at = 1.0 - at;
    return vec3(at, 1.0 - at.x - at.y);
}

vec3 wind_at(vec3 position)
{
    float phase = dot(position.xz, field.wind) * 0.3 - field.time * 2.0;
    float gust = 0.6 + 0.3 * sin(phase) + 0.1 * sin(phase * 3.7 + position.x);
    return vec3(field.wind.x, 0.0, field.wind.y) * gust;
}

vec3 push_at(vec3 position)
{
    vec3 push = vec3(0.0);
    for (int i = 0; i < PUSHERS; i++) {
        vec3 away = position - field.pushers[i].xyz;
        float gap = length(away);
        if (gap > 0.0 && gap < field.pushers[i].w)
            push += away / gap * (field.pushers[i].w - gap);
    }
    return push;
}

Blade grow(vec3 root, vec3 up, float height)
{
    float angle = random() * 6.2831853;
    vec3 side = normalize(cross(up, vec3(cos(angle), 0.0, sin(angle))));
    vec3 lean = cross(side, up) * random() * 0.4 + wind_at(root) + push_at(root);
    vec3 tip = root + normalize(up + lean) * height;
    return Blade(root, root + up * height * 0.6, tip, side, mix(0.8, 1.1, random()));
}

void emit(Blade blade, float along, float across)
{
    vec3 low = mix(blade.root, blade.control, along);
    vec3 high = mix(blade.control, blade.tip, along);
    float half_width = 0.5 * field.width * (1.0 - along * along);
    vec3 position = mix(low, high, along) + blade.side * across * half_width;

    vec3 normal = normalize(cross(blade.side, high - low) + blade.side * across * 0.3);
    blade_normal = faceforward(normal, position - field.eye, normal);
    blade_colour = mix(field.root_colour, field.tip_colour, along) * blade.shade;
    blade_uv = vec2(across * 0.5 + 0.5, along);
    gl_Position = field.view_projection * vec4(position, 1.0);
    EmitVertex();
}

void main()
{
    random_state = uint(gl_PrimitiveIDIn * BLADES + gl_InvocationID) * 2654435761u;
    vec3 weights = random_barycentrics();
    vec3 root = mat3(gl_in[0].gl_Position.xyz, gl_in[1].gl_Position.xyz,
                     gl_in[2].gl_Position.xyz) * weights;
    vec3 up = normalize(mat3(ground[0].normal, ground[1].normal, ground[2].normal) * weights);
    vec2 uv = mat3x2(ground[0].uv, ground[1].uv, ground[2].uv) * weights;

    float nearness = 1.0 - distance(root, field.eye) / field.draw_distance;
    float density = textureLod(density_map, uv, 0.0).r;
    if (nearness <= 0.0 || random() > density)
        return;

    float height = mix(field.height_limits.x, field.height_limits.y, random());
    Blade blade = grow(root, up, height * smoothstep(0.0, 0.2, nearness));
    int segments = clamp(int(ceil(nearness * MAX_SEGMENTS)), 1, MAX_SEGMENTS);
    for (int i = 0; i < segments; i++) {
        float along = float(i) / float(segments);
        emit(blade, along, -1.0);
        emit(blade, along, 1.0);
    }
    emit(blade, 1.0, 0.0);
    EndPrimitive();
}
