#version 450
// One step of a particle system: forces, collisions, ageing and rebirth.

layout(local_size_x = 64) in;

struct Particle {
    vec3 position;
    float age;
    vec3 velocity;
    float lifetime;
    uint colour;
    uint seed;
    float size;
    uint bounces;
};

struct Attractor {
    vec3 position;
    float strength;
};

layout(set = 0, binding = 0, std430) buffer Particles { Particle particles[]; };
layout(set = 0, binding = 1, std430) readonly buffer World {
    Attractor attractors[8];
    vec4 spheres[8]; // centre and radius
    vec4 gradient[4];
} world;
layout(set = 0, binding = 2, std430) writeonly buffer Sprites { uvec4 sprites[]; };
layout(set = 0, binding = 3, std430) buffer Statistics {
    uint born;
    uint collisions;
    uint fastest; // the bits of a float, which order as the floats do
} statistics;

layout(constant_id = 0) const float TIME_STEP = 1.0 / 60.0;
layout(constant_id = 1) const int SUBSTEPS = 2;

const vec3 GRAVITY = vec3(0.0, -9.81, 0.0);
const float DRAG = 0.05;
const float RESTITUTION = 0.6;
const float TAU = 6.28318531;

float random(inout uint seed)
{
    seed ^= seed << 13;
    seed ^= seed >> 17;
    seed ^= seed << 5;
    return float(seed & 0xffffffu) / 16777216.0;
}

vec3 random_in_cone(inout uint seed, float min_cosine)
{
    float up = mix(min_cosine, 1.0, random(seed));
    float around = TAU * random(seed);
    float radius = sqrt(max(1.0 - up * up, 0.0));
    return vec3(radius * cos(around), up, radius * sin(around));
}

Particle spawn(uint seed)
{
    Particle particle;
    particle.position = random_in_cone(seed, -1.0) * 0.1 + vec3(0.0, 0.5, 0.0);
    particle.velocity = random_in_cone(seed, 0.9) * mix(4.0, 8.0, random(seed));
    particle.age = 0.0;
    particle.lifetime = 2.0 + 3.0 * random(seed);
    particle.colour = 0u;
    particle.size = 0.02 + 0.03 * random(seed);
    particle.bounces = 0u;
    particle.seed = seed;
    return particle;
}

// A field without divergence, so that particles swirl but never bunch up.
vec3 turbulence(vec3 p)
{
    return sin(p.zxy * 1.7) + cos(p.yzx * 1.3) + 0.5 * sin(p.yzx * 4.1 + p.zxy * 3.3);
}

vec3 acceleration(vec3 position, vec3 velocity)
{
    vec3 sum = GRAVITY + turbulence(position) - DRAG * length(velocity) * velocity;
    for (int i = 0; i < world.attractors.length(); i++) {
        Attractor attractor = world.attractors[i];
        vec3 offset = attractor.position - position;
        float softened = dot(offset, offset) + 0.05;
        sum += offset * (attractor.strength * inversesqrt(softened) / softened);
    }
    return sum;
}

bool bounce(inout Particle particle, vec3 normal, float depth)
{
    if (depth <= 0.0)
        return false;
    particle.position += normal * depth;
    float approach = dot(particle.velocity, normal);
    if (approach < 0.0)
        particle.velocity -= (1.0 + RESTITUTION) * approach * normal;
    particle.bounces++;
    return true;
}

uint collide(inout Particle particle)
{
    uint count = uint(bounce(particle, vec3(0.0, 1.0, 0.0), particle.size - particle.position.y));
    for (int i = 0; i < world.spheres.length(); i++) {
        vec3 away = particle.position - world.spheres[i].xyz;
        float gap = max(length(away), 1e-6);
        if (bounce(particle, away / gap, world.spheres[i].w + particle.size - gap))
            count++;
    }
    return count;
}

vec4 colour_at(float life)
{
    float place = clamp(life, 0.0, 1.0) * 3.0;
    int stop = clamp(int(place), 0, 2);
    return mix(world.gradient[stop], world.gradient[stop + 1], place - float(stop));
}

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index >= uint(particles.length()))
        return;

    Particle particle = particles[index];
    if (particle.age >= particle.lifetime || particle.bounces > 12u) {
        particle = spawn((particle.seed + index * 2654435761u) | 1u);
        atomicAdd(statistics.born, 1u);
    }

    uint collisions = 0u;
    float step_time = TIME_STEP / float(SUBSTEPS);
    for (int i = 0; i < SUBSTEPS; i++) {
        particle.velocity += acceleration(particle.position, particle.velocity) * step_time;
        particle.position += particle.velocity * step_time;
        collisions += collide(particle);
    }
    particle.age += TIME_STEP;
    particle.colour = packUnorm4x8(colour_at(particle.age / particle.lifetime));
    particles[index] = particle;

    float speed = length(particle.velocity);
    sprites[index] = uvec4(packHalf2x16(particle.position.xy),
                           packHalf2x16(vec2(particle.position.z, particle.size)),
                           packSnorm4x8(vec4(particle.velocity / max(speed, 1e-6), 0.0)),
                           particle.colour);
    if (collisions != 0u)
        atomicAdd(statistics.collisions, collisions);
    atomicMax(statistics.fastest, floatBitsToUint(speed));
}
