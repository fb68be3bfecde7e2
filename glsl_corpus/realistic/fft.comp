#version 450
// Filters blocks of a stereo signal in the frequency domain: a window, a forward transform, a gain
// for each band, and the inverse transform. A workgroup takes one block, in shared memory.

#define LOG_SIZE 8
#define SIZE (1 << LOG_SIZE)
#define THREADS 64
#define BANDS 8

layout(local_size_x = THREADS) in;

// A frame's left and right samples serve as one complex number.
layout(set = 0, binding = 0, std430) readonly buffer Signal { vec2 frames[]; };
layout(set = 0, binding = 1, std430) readonly buffer Equalizer { float gains[BANDS + 1]; };
layout(set = 0, binding = 2, std430) writeonly buffer Result { vec2 result[]; };
layout(set = 0, binding = 3, std430) writeonly buffer Spectrum { float decibels[]; };

const float PI = 3.14159265;
const float FORWARD = -1.0, INVERSE = 1.0;

// Each pass reads one half and writes the other.
shared vec2 work[2][SIZE];

vec2 multiply(vec2 a, vec2 b)
{
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

vec2 unit(float angle)
{
    return vec2(cos(angle), sin(angle));
}

void butterfly(inout vec2 a, inout vec2 b)
{
    vec2 difference = a - b;
    a += b;
    b = difference;
}

void radix4(inout vec2 values[4], float direction)
{
    butterfly(values[0], values[2]);
    butterfly(values[1], values[3]);
    values[3] = direction * vec2(-values[3].y, values[3].x);
    butterfly(values[0], values[1]);
    butterfly(values[2], values[3]);
    values = vec2[](values[0], values[2], values[1], values[3]);
}

// One pass of Stockham's algorithm, which merges transforms of length `span` in fours.
void pass(uint from, uint span, float direction)
{
    uint thread = gl_LocalInvocationIndex;
    uint position = thread & (span - 1u);
    float angle = direction * 2.0 * PI * float(position) / float(span * 4u);

    vec2 values[4];
    for (uint i = 0u; i < 4u; i++)
        values[i] = multiply(work[from][thread + i * (SIZE / 4)], unit(angle * float(i)));
    radix4(values, direction);
    uint first = (thread - position) * 4u + position;
    for (uint i = 0u; i < 4u; i++)
        work[from ^ 1u][first + i * span] = values[i];
}

// The number of passes is even, so the result is where the input was.
void transform(float direction)
{
    for (uint span = 1u, from = 0u; span < SIZE; span *= 4u, from ^= 1u) {
        barrier();
        pass(from, span, direction);
    }
    barrier();
}

float window(uint i)
{
    return sin(PI * (float(i) + 0.5) / SIZE);
}

// The bands are octaves, and the gain is interpolated between them.
float gain(uint bin)
{
    uint frequency = max(min(bin, SIZE - bin), 1u);
    int band = findMSB(frequency);
    return mix(gains[band], gains[band + 1], float(frequency) / float(1 << band) - 1.0);
}

void main()
{
    uint start = gl_WorkGroupID.x * SIZE;
    if (start + SIZE > uint(frames.length()))
        return;

    for (uint i = gl_LocalInvocationIndex; i < SIZE; i += THREADS)
        work[0][i] = frames[start + i] * window(i);
    transform(FORWARD);

    for (uint i = gl_LocalInvocationIndex; i < SIZE; i += THREADS) {
        vec2 value = work[0][i] *= gain(i);
        decibels[start + i] = 10.0 * log(dot(value, value) + 1e-12) / log(10.0);
    }
    transform(INVERSE);

    for (uint i = gl_LocalInvocationIndex; i < SIZE; i += THREADS)
        result[start + i] = work[0][i] * (window(i) / SIZE);
}
