#version 450
#extension GL_EXT_control_flow_attributes : require
// A batch of dense layers, result = activation(inputs * weights + bias), in tiles of shared memory.
// Each invocation accumulates a 4x4 block in registers. A workgroup makes one tile of the result.

#define BLOCK 4
#define SIDE 8
#define TILE (BLOCK * SIDE)
#define DEPTH 16

layout(local_size_x = SIDE, local_size_y = SIDE) in;

layout(constant_id = 0) const uint INNER = 64u;
layout(constant_id = 1) const uint COLUMNS = 128u;
layout(constant_id = 2) const int ACTIVATION = 2;

const int IDENTITY = 0, RELU = 1, GELU = 2, SIGMOID = 3;
const uint TILES_ACROSS = (COLUMNS + TILE - 1u) / TILE;

layout(set = 0, binding = 0, std430) readonly restrict buffer Inputs { float inputs[]; };
layout(set = 0, binding = 1, std430) readonly restrict buffer Weights { float weights[]; };
layout(set = 0, binding = 2, std430) readonly restrict buffer Bias { float bias[]; };
layout(set = 0, binding = 3, std430) writeonly restrict buffer Result { float result[]; };

// The extra column keeps a column's elements in different banks.
shared float input_tile[DEPTH][TILE + 1];
shared float weight_tile[DEPTH][TILE + 1];

uint row_count()
{
    return min(uint(inputs.length()) / INNER, uint(result.length()) / COLUMNS);
}

void load_inputs(uint first_row, uint first_inner, uint rows)
{
    for (uint i = gl_LocalInvocationIndex; i < TILE * DEPTH; i += SIDE * SIDE) {
        uint row = i / DEPTH, inner = i % DEPTH;
        bool inside = first_row + row < rows && first_inner + inner < INNER;
        input_tile[inner][row] =
            inside ? inputs[(first_row + row) * INNER + first_inner + inner] : 0.0;
    }
}

void load_weights(uint first_column, uint first_inner)
{
    for (uint i = gl_LocalInvocationIndex; i < TILE * DEPTH; i += SIDE * SIDE) {
        uint inner = i / TILE, column = i % TILE;
        bool inside = first_column + column < COLUMNS && first_inner + inner < INNER;
        weight_tile[inner][column] =
            inside ? weights[(first_inner + inner) * COLUMNS + first_column + column] : 0.0;
    }
}

void accumulate(inout mat4 sums)
{
    uvec2 corner = gl_LocalInvocationID.xy * BLOCK;
    [[unroll]] for (uint inner = 0u; inner < DEPTH; inner++) {
        vec4 from_inputs, from_weights;
        [[unroll]] for (uint i = 0u; i < BLOCK; i++) {
            from_inputs[i] = input_tile[inner][corner.y + i];
            from_weights[i] = weight_tile[inner][corner.x + i];
        }
        sums += outerProduct(from_weights, from_inputs);
    }
}

vec4 activate(vec4 x)
{
    switch (ACTIVATION) {
    case RELU:
        return max(x, 0.0);
    case GELU:
        return 0.5 * x * (1.0 + tanh(clamp(0.7978846 * (x + 0.044715 * x * x * x), -9.0, 9.0)));
    case SIGMOID:
        return 1.0 / (1.0 + exp(-x));
    }
    return x;
}

void store_row(uint row, uint first_column, vec4 sums)
{
    vec4 offsets;
    [[unroll]] for (uint i = 0u; i < BLOCK; i++)
        offsets[i] = bias[min(first_column + i, COLUMNS - 1u)];
    vec4 values = activate(sums + offsets);
    for (uint i = 0u; i < BLOCK && first_column + i < COLUMNS; i++)
        result[row * COLUMNS + first_column + i] = values[i];
}

void main()
{
    uint rows = row_count();
    uvec2 origin = uvec2(gl_WorkGroupID.x % TILES_ACROSS, gl_WorkGroupID.x / TILES_ACROSS) * TILE;

    mat4 sums = mat4(0.0);
    for (uint inner = 0u; inner < INNER; inner += DEPTH) {
        load_inputs(origin.y, inner, rows);
        load_weights(origin.x, inner);
        barrier();
        accumulate(sums);
        barrier();
    }

    uvec2 corner = origin + gl_LocalInvocationID.xy * BLOCK;
    [[unroll]] for (uint i = 0u; i < BLOCK; i++)
        if (corner.y + i < rows)
            store_row(corner.y + i, corner.x, sums[i]);
}
