#version 450
// Culls terrain patches, and tessellates their edges by size on screen and by roughness.

layout(vertices = 4) out;

layout(set = 0, binding = 0, std140) uniform Terrain {
    mat4 view;
    mat4 projection;
    vec4 frustum[6];
    vec3 eye;
    float height_scale;
    vec2 viewport;
    float edge_pixels;
    float max_level;
    float sea_level;
    float detail_distance;
} terrain;

// Each texel holds a patch's lowest and highest point, and its distance from a plane.
layout(set = 0, binding = 1) uniform sampler2D patch_bounds;
layout(set = 0, binding = 2) uniform sampler2D heights;

layout(location = 0) in Corner {
    vec2 uv;
    ivec2 cell;
} corners[];

layout(location = 0) out vec2 corner_uv[];
layout(location = 1) patch out float detail_level;
layout(location = 2) patch out vec2 height_range;

const ivec2 EDGE_ENDS[4] = ivec2[](ivec2(3, 0), ivec2(0, 1), ivec2(1, 2), ivec2(2, 3));
const ivec2 NEIGHBOURS[4] = ivec2[](ivec2(-1, 0), ivec2(0, -1), ivec2(1, 0), ivec2(0, 1));

struct Box {
    vec3 low;
    vec3 high;
};

vec3 bounds_of(ivec2 cell)
{
    ivec2 last = textureSize(patch_bounds, 0) - 1;
    return texelFetch(patch_bounds, clamp(cell, ivec2(0), last), 0).xyz * terrain.height_scale;
}

Box patch_box(vec2 range)
{
    Box box = Box(gl_in[0].gl_Position.xyz, gl_in[0].gl_Position.xyz);
    for (int i = 1; i < 4; i++) {
        box.low = min(box.low, gl_in[i].gl_Position.xyz);
        box.high = max(box.high, gl_in[i].gl_Position.xyz);
    }
    box.low.y = range.x;
    box.high.y = range.y;
    return box;
}

bool visible(Box box)
{
    if (box.high.y < terrain.sea_level - 20.0 && terrain.eye.y > terrain.sea_level)
        return false;
    for (int i = 0; i < terrain.frustum.length(); i++) {
        vec4 plane = terrain.frustum[i];
        vec3 farthest = mix(box.low, box.high, greaterThan(plane.xyz, vec3(0.0)));
        if (dot(plane.xyz, farthest) + plane.w < 0.0)
            return false;
    }
    return true;
}

vec3 lifted(int corner)
{
    vec3 position = gl_in[corner].gl_Position.xyz;
    position.y = textureLod(heights, corners[corner].uv, 0.0).r * terrain.height_scale;
    return position;
}

// The size on screen of the sphere around the edge, which doesn't change as the camera turns.
float pixels_across(vec3 a, vec3 b)
{
    precise vec3 middle = 0.5 * (a + b);
    float depth = max(distance(middle, terrain.eye), 1e-3);
    return distance(a, b) * terrain.projection[1][1] * 0.5 * terrain.viewport.y / depth;
}

// Both patches at an edge must arrive at the same level, or the mesh cracks.
float edge_level(int edge)
{
    ivec2 ends = EDGE_ENDS[edge];
    float here = bounds_of(corners[0].cell).z;
    float there = bounds_of(corners[0].cell + NEIGHBOURS[edge]).z;
    float roughness = clamp(max(here, there) / 4.0, 0.25, 1.0);
    float level = pixels_across(lifted(ends.x), lifted(ends.y)) * roughness / terrain.edge_pixels;
    return clamp(level, 1.0, terrain.max_level);
}

void main()
{
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    corner_uv[gl_InvocationID] = corners[gl_InvocationID].uv;

    vec2 range = bounds_of(corners[0].cell).xy;
    Box box = patch_box(range);
    gl_TessLevelOuter[gl_InvocationID] = visible(box) ? edge_level(gl_InvocationID) : 0.0;
    barrier();

    if (gl_InvocationID == 0) {
        gl_TessLevelInner[0] = max(gl_TessLevelOuter[1], gl_TessLevelOuter[3]);
        gl_TessLevelInner[1] = max(gl_TessLevelOuter[0], gl_TessLevelOuter[2]);
        vec3 nearest = clamp(terrain.eye, box.low, box.high);
        detail_level = 1.0 - smoothstep(0.0, terrain.detail_distance, distance(nearest, terrain.eye));
        height_range = range;
    }
}
