#version 450
// Denoises an image of packed RGBA8 pixels with a filter that stops at edges in depth and colour,
// and counts the result's luminances. A workgroup filters one tile, from a copy in shared memory.

#define SIDE 8
#define RADIUS 3
#define APRON (SIDE + 2 * RADIUS)
#define BINS 64

layout(local_size_x = SIDE, local_size_y = SIDE) in;

layout(constant_id = 0) const int WIDTH = 256;
layout(constant_id = 1) const float COLOUR_SIGMA = 0.25;
layout(constant_id = 2) const float DEPTH_SIGMA = 0.5;

layout(set = 0, binding = 0, std430) readonly buffer Colours { uint colours[]; };
layout(set = 0, binding = 1, std430) readonly buffer Depths { float depths[]; };
layout(set = 0, binding = 2, std430) writeonly buffer Filtered { uint filtered[]; };
layout(set = 0, binding = 3, std430) buffer Histogram { uint histogram[BINS]; };

const float BINOMIAL[RADIUS + 1] = float[](20.0, 15.0, 6.0, 1.0);

struct Texel {
    vec3 colour;
    float depth;
};

shared Texel tile[APRON][APRON];
shared uint bins[BINS];

ivec2 image_size()
{
    return ivec2(WIDTH, max(colours.length() / WIDTH, 1));
}

int address(ivec2 pixel)
{
    // Mirrors at the borders.
    ivec2 last = image_size() - 1;
    pixel = clamp(last - abs(last - abs(pixel)), ivec2(0), last);
    return pixel.y * WIDTH + pixel.x;
}

float luminance(vec3 colour)
{
    return dot(colour, vec3(0.2126, 0.7152, 0.0722));
}

void load_tile(ivec2 origin)
{
    for (int i = int(gl_LocalInvocationIndex); i < APRON * APRON; i += SIDE * SIDE) {
        ivec2 local = ivec2(i % APRON, i / APRON);
        int at = address(origin + local - RADIUS);
        vec3 encoded = unpackUnorm4x8(colours[at]).rgb;
        tile[local.y][local.x] = Texel(encoded * encoded, depths[at]);
    }
}

float falloff(float difference2, float sigma)
{
    return exp2(-difference2 * (0.7213475 / (sigma * sigma)));
}

// Of the slopes on either side, the smaller one is less likely to cross an edge.
float gentler(float before, float here, float after)
{
    return abs(here - before) < abs(after - here) ? here - before : after - here;
}

vec3 blur(ivec2 at)
{
    Texel centre = tile[at.y][at.x];
    vec2 slope = vec2(gentler(tile[at.y][at.x - 1].depth, centre.depth, tile[at.y][at.x + 1].depth),
                      gentler(tile[at.y - 1][at.x].depth, centre.depth, tile[at.y + 1][at.x].depth));
    vec4 sum = vec4(0.0);
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            Texel other = tile[at.y + y][at.x + x];
            vec3 colour_step = other.colour - centre.colour;
            float depth_step = other.depth - centre.depth - dot(slope, vec2(x, y));
            float weight = BINOMIAL[abs(x)] * BINOMIAL[abs(y)];
            weight *= falloff(dot(colour_step, colour_step), COLOUR_SIGMA);
            weight *= falloff(depth_step * depth_step, DEPTH_SIGMA);
            sum += vec4(other.colour, 1.0) * weight;
        }
    }
    return sum.rgb / sum.a;
}

void main()
{
    int tiles_across = (WIDTH + SIDE - 1) / SIDE;
    int group = int(gl_WorkGroupID.x);
    ivec2 origin = ivec2(group % tiles_across, group / tiles_across) * SIDE;
    bins[gl_LocalInvocationIndex] = 0u;
    load_tile(origin);
    barrier();

    ivec2 local = ivec2(gl_LocalInvocationID.xy);
    if (all(lessThan(origin + local, image_size()))) {
        vec3 colour = blur(local + RADIUS);
        filtered[address(origin + local)] = packUnorm4x8(vec4(sqrt(colour), 1.0));
        atomicAdd(bins[clamp(int(sqrt(luminance(colour)) * BINS), 0, BINS - 1)], 1u);
    }
    barrier();

    uint count = bins[gl_LocalInvocationIndex];
    if (count > 0u)
        atomicAdd(histogram[gl_LocalInvocationIndex], count);
}
