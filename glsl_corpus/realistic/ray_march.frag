#version 450
// Sphere tracing of a distance field, with soft shadows, occlusion and one reflection.

layout(push_constant) uniform View {
    vec2 resolution;
    vec2 orbit;
    float time;
} view;

layout(location = 0) out vec4 pixel;

const int MAX_STEPS = 48;
const float MAX_DISTANCE = 40.0;
const vec3 TO_SUN = normalize(vec3(0.5, 0.7, -0.4));

const int NOTHING = -1, FLOOR = 0, METAL = 1, CLAY = 2;

struct Hit {
    float distance;
    int material;
};

struct Ray {
    vec3 origin;
    vec3 direction;
};

mat2 turn(float angle)
{
    float s = sin(angle), c = cos(angle);
    return mat2(c, -s, s, c);
}

float rounded_box(vec3 p, vec3 half_size, float radius)
{
    vec3 outside = abs(p) - half_size;
    float inside = min(max(outside.x, max(outside.y, outside.z)), 0.0);
    return length(max(outside, 0.0)) + inside - radius;
}

float ring(vec3 p, float major, float minor)
{
    return length(vec2(length(p.xz) - major, p.y)) - minor;
}

float blend(float a, float b, float width)
{
    float overlap = max(width - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / (4.0 * width);
}

Hit nearer(Hit a, Hit b)
{
    return a.distance < b.distance ? a : b;
}

Hit scene(vec3 p)
{
    Hit hit = Hit(p.y + 1.0, FLOOR);

    vec3 q = p;
    q.xz *= turn(view.time * 0.3);
    q.xy *= turn(0.6);
    float ball = length(p - vec3(0.0, 0.4 * sin(view.time), 0.0)) - 0.55;
    hit = nearer(hit, Hit(blend(ball, ring(q, 0.9, 0.12), 0.3), METAL));

    vec3 tiled = p;
    tiled.xz = mod(p.xz, 6.0) - 3.0;
    return nearer(hit, Hit(rounded_box(tiled, vec3(0.3, 1.5, 0.3), 0.05), CLAY));
}

Hit march(Ray ray)
{
    float travelled = 0.02;
    for (int i = 0; i < MAX_STEPS && travelled < MAX_DISTANCE; i++) {
        Hit hit = scene(ray.origin + ray.direction * travelled);
        if (hit.distance < 0.001 * travelled)
            return Hit(travelled, hit.material);
        travelled += hit.distance;
    }
    return Hit(MAX_DISTANCE, NOTHING);
}

vec3 normal_at(vec3 p)
{
    vec3 gradient;
    float centre = scene(p).distance;
    for (int axis = 0; axis < 3; axis++) {
        vec3 nudged = p;
        nudged[axis] += 0.002;
        gradient[axis] = scene(nudged).distance - centre;
    }
    return normalize(gradient);
}

float sunlight(vec3 p)
{
    float light = 1.0, travelled = 0.05;
    int budget = 16;
    do {
        float gap = scene(p + TO_SUN * travelled).distance;
        light = min(light, 10.0 * gap / travelled);
        travelled += clamp(gap, 0.05, 0.6);
    } while (--budget > 0 && light > 0.001);
    return max(light, 0.0);
}

float openness(vec3 p, vec3 normal)
{
    float blocked = 0.0;
    for (float reach = 0.05, weight = 1.0; reach < 0.5; reach *= 2.0, weight *= 0.6)
        blocked += weight * (reach - scene(p + normal * reach).distance);
    return clamp(1.0 - 2.0 * blocked, 0.0, 1.0);
}

vec3 sky(vec3 direction)
{
    float glow = pow(max(dot(direction, TO_SUN), 0.0), 64.0);
    return mix(vec3(0.8, 0.85, 0.9), vec3(0.3, 0.5, 0.9), max(direction.y, 0.0)) + glow;
}

void describe(int material, vec3 p, out vec3 albedo, out float mirror)
{
    mirror = 0.0;
    switch (material) {
    case FLOOR:
        albedo = vec3(((int(floor(p.x)) ^ int(floor(p.z))) & 1) == 0 ? 0.2 : 0.5);
        mirror = 0.1;
        break;
    case METAL:
        mirror = 0.7;
        // fall through
    default:
        albedo = vec3(0.8, 0.45, 0.25);
    }
}

vec3 trace(Ray ray)
{
    vec3 colour = vec3(0.0), carried = vec3(1.0);
    for (int bounce = 0; bounce < 2; bounce++) {
        Hit hit = march(ray);
        if (hit.material == NOTHING)
            break;
        vec3 p = ray.origin + ray.direction * hit.distance;
        vec3 normal = normal_at(p), albedo;
        float mirror;
        describe(hit.material, p, albedo, mirror);

        vec3 light = sky(normal) * 0.3 * openness(p, normal);
        float facing = dot(normal, TO_SUN);
        if (facing > 0.0)
            light += facing * sunlight(p) * vec3(1.3, 1.2, 1.0);
        float haze = 1.0 - exp(-0.002 * hit.distance * hit.distance);
        colour += carried * (1.0 - mirror) * mix(albedo * light, sky(ray.direction), haze);
        if (mirror == 0.0)
            return colour;
        carried *= mirror * albedo;
        ray = Ray(p, reflect(ray.direction, normal));
    }
    return colour + carried * sky(ray.direction);
}

void main()
{
    vec2 at = (2.0 * gl_FragCoord.xy - view.resolution) / view.resolution.y;
    Ray ray = Ray(vec3(0.0, 0.0, -4.0), normalize(vec3(at.x, -at.y, 2.0)));
    ray.origin.yz *= turn(view.orbit.y);
    ray.direction.yz *= turn(view.orbit.y);
    ray.origin.xz *= turn(view.orbit.x);
    ray.direction.xz *= turn(view.orbit.x);
    pixel = vec4(pow(trace(ray), vec3(1.0 / 2.2)), 1.0);
}
