#version 450
// Lists the lights that reach each cell of a view frustum's grid. An invocation takes one cell, and
// the workgroup fetches lights in batches.

#define BATCH 64
#define MAX_PER_CELL 15

layout(local_size_x = BATCH) in;

layout(constant_id = 0) const uint CELLS_X = 16u;
layout(constant_id = 1) const uint CELLS_Y = 8u;
layout(constant_id = 2) const uint CELLS_Z = 24u;
layout(constant_id = 3) const uint LIGHT_COUNT = 128u;

const float NEAR = 0.1;
const float FAR = 200.0;

struct Light {
    vec3 position;
    float range;
    vec3 direction;
    float cone_cosine; // below 0.5 for a point light
};

struct Cell {
    uint count;
    uint lights[MAX_PER_CELL];
};

struct Bounds {
    vec3 low;
    vec3 high;
};

layout(set = 0, binding = 0, std430) readonly buffer Camera {
    mat4 view;
    vec2 half_tangents;
} camera;
layout(set = 0, binding = 1, std430) readonly buffer Lights { Light lights[]; };
layout(set = 0, binding = 2, std430) writeonly buffer Cells { Cell cells[]; };
layout(set = 0, binding = 3, std430) buffer Usage {
    uint overflows;
    uint used[]; // one bit for each light
} usage;

shared Light batch[BATCH];

float slice_depth(uint slice)
{
    return NEAR * pow(FAR / NEAR, float(slice) / float(CELLS_Z));
}

Bounds cell_bounds(uint index)
{
    uvec3 cell = uvec3(index % CELLS_X, index / CELLS_X % CELLS_Y,
                       index / (CELLS_X * CELLS_Y) % CELLS_Z);
    vec2 scale = 2.0 / vec2(CELLS_X, CELLS_Y);
    vec2 low = (vec2(cell.xy) * scale - 1.0) * camera.half_tangents;
    vec2 high = (vec2(cell.xy + 1u) * scale - 1.0) * camera.half_tangents;
    float near = slice_depth(cell.z), far = slice_depth(cell.z + 1u);
    return Bounds(vec3(min(low * near, low * far), near), vec3(max(high * near, high * far), far));
}

Light to_view(Light light)
{
    light.position = (camera.view * vec4(light.position, 1.0)).xyz;
    light.direction = mat3(camera.view) * light.direction;
    return light;
}

bool sphere_reaches(Light light, Bounds bounds)
{
    vec3 gap = max(max(bounds.low - light.position, light.position - bounds.high), 0.0);
    return dot(gap, gap) <= light.range * light.range;
}

// Tests the cone against the sphere around the cell.
bool cone_reaches(Light light, Bounds bounds)
{
    vec3 centre = 0.5 * (bounds.low + bounds.high);
    float radius = distance(centre, bounds.high);
    vec3 offset = centre - light.position;
    float along = dot(offset, light.direction);
    float across = sqrt(max(dot(offset, offset) - along * along, 0.0));
    float sine = sqrt(max(1.0 - light.cone_cosine * light.cone_cosine, 0.0));
    return along >= -radius && light.cone_cosine * across - sine * along <= radius;
}

bool reaches(Light light, Bounds bounds)
{
    return sphere_reaches(light, bounds) && (light.cone_cosine < 0.5 || cone_reaches(light, bounds));
}

void main()
{
    uint index = gl_GlobalInvocationID.x;
    uint light_count = min(LIGHT_COUNT, uint(lights.length()));
    Bounds bounds = cell_bounds(index);
    uint found[MAX_PER_CELL];
    uint count = 0u;

    for (uint first = 0u; first < light_count; first += BATCH) {
        uint size = min(light_count - first, BATCH);
        if (gl_LocalInvocationIndex < size)
            batch[gl_LocalInvocationIndex] = to_view(lights[first + gl_LocalInvocationIndex]);
        barrier();
        for (uint i = 0u; i < size; i++) {
            if (!reaches(batch[i], bounds))
                continue;
            if (count == MAX_PER_CELL) {
                atomicAdd(usage.overflows, 1u);
                break;
            }
            found[count++] = first + i;
        }
        barrier();
    }

    if (index >= uint(cells.length()))
        return;
    cells[index].count = count;
    for (uint i = 0u; i < count; i++) {
        cells[index].lights[i] = found[i];
        atomicOr(usage.used[found[i] >> 5], 1u << (found[i] & 31u));
    }
}
