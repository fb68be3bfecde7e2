#version 450
// Stream compaction: each workgroup keeps the items that pass a test, in order, by an exclusive
// prefix sum in shared memory. It also writes the running total of the items' weights.

#define THREADS 64
#define ITEMS_PER_THREAD 4
#define TILE (THREADS * ITEMS_PER_THREAD)
#define LOG_BANKS 5
#define PADDED(i) ((i) + ((i) >> LOG_BANKS))

layout(local_size_x = THREADS) in;

layout(set = 0, binding = 0, std430) readonly buffer Source { uint source[]; };
layout(set = 0, binding = 1, std430) writeonly buffer Kept { uint kept[]; };
layout(set = 0, binding = 2, std430) writeonly buffer Running { uint running[]; };
layout(set = 0, binding = 3, std430) writeonly buffer Totals { uvec2 totals[]; };

layout(constant_id = 0) const uint KEY_MASK = 0x55u;
layout(constant_id = 1) const int MIN_BITS = 2;

// x counts the items kept, and y sums the weights.
shared uvec2 tree[PADDED(THREADS)];
shared uvec2 tile_total;
shared uint staged[TILE];

bool passes(uint item)
{
    return bitCount(item & KEY_MASK) >= MIN_BITS;
}

uint weight(uint item)
{
    return bitfieldExtract(item, 8, 8) + 1u;
}

void synchronize()
{
    memoryBarrierShared();
    barrier();
}

void sweep_up(uint thread)
{
    for (uint stride = 1u; stride < THREADS; stride <<= 1) {
        synchronize();
        uint right = (thread + 1u) * stride * 2u - 1u;
        if (right < THREADS)
            tree[PADDED(right)] += tree[PADDED(right - stride)];
    }
}

void sweep_down(uint thread)
{
    for (uint stride = THREADS / 2; stride > 0u; stride >>= 1) {
        synchronize();
        uint right = (thread + 1u) * stride * 2u - 1u;
        if (right < THREADS) {
            uvec2 left = tree[PADDED(right - stride)];
            tree[PADDED(right - stride)] = tree[PADDED(right)];
            tree[PADDED(right)] += left;
        }
    }
}

// The sum of `value` over the threads before this one.
uvec2 scan(uvec2 value, out uvec2 total)
{
    uint thread = gl_LocalInvocationIndex;
    tree[PADDED(thread)] = value;
    sweep_up(thread);
    synchronize();
    if (thread == 0u) {
        tile_total = tree[PADDED(THREADS - 1)];
        tree[PADDED(THREADS - 1)] = uvec2(0u);
    }
    sweep_down(thread);
    synchronize();
    total = tile_total;
    return tree[PADDED(thread)];
}

void main()
{
    uint count = uint(source.length());
    uint tile_start = gl_WorkGroupID.x * TILE;
    uint first = tile_start + gl_LocalInvocationIndex * ITEMS_PER_THREAD;

    uint items[ITEMS_PER_THREAD];
    uvec2 mine = uvec2(0u);
    for (uint i = 0u; i < ITEMS_PER_THREAD; i++) {
        items[i] = first + i < count ? source[first + i] : 0u;
        mine += uvec2(passes(items[i]), weight(items[i]));
    }

    uvec2 total;
    uvec2 before = scan(mine, total);
    for (uint i = 0u; i < ITEMS_PER_THREAD && first + i < count; i++) {
        running[first + i] = before.y;
        before.y += weight(items[i]);
        if (passes(items[i]))
            staged[before.x++] = items[i];
    }
    synchronize();

    // Going through shared memory lets neighbouring threads write neighbouring words.
    for (uint i = gl_LocalInvocationIndex; i < min(total.x, TILE); i += THREADS)
        kept[tile_start + i] = staged[i];
    if (gl_LocalInvocationIndex == 0u)
        totals[gl_WorkGroupID.x] = total;
}
