#version 450
// Morph targets, then linear or dual-quaternion skinning, with last frame's position for motion
// vectors.

layout(constant_id = 0) const bool DUAL_QUATERNIONS = false;

#define MAX_MORPHS 8
#define INFLUENCES 4

struct Instance {
    mat4x3 model;
    mat4x3 previous_model;
    uint first_joint;
    uint previous_first_joint;
    uint tint;
};

struct Joint {
    mat4x3 matrix;
    vec4 real;
    vec4 dual;
};

struct MorphDelta {
    vec3 position;
    uint normal; // packed as four signed bytes
};

layout(set = 0, binding = 0, std140) uniform Camera {
    mat4 view_projection;
    mat4 previous_view_projection;
    vec4 clip_plane;
    vec2 jitter;
} camera;

layout(set = 1, binding = 0, std430, row_major) readonly buffer Instances { Instance instances[]; };
layout(set = 1, binding = 1, std430, row_major) readonly buffer Joints { Joint joints[]; };
layout(set = 1, binding = 2, std430) readonly buffer Morphs { MorphDelta deltas[]; };

layout(push_constant) uniform Mesh {
    vec4 morph_weights[MAX_MORPHS / 4];
    uint morph_count;
    uint vertex_count;
} mesh;

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec2 in_normal; // octahedral
layout(location = 2) in vec4 in_tangent;
layout(location = 3) in vec2 in_uv;
layout(location = 4) in uvec4 in_joints;
layout(location = 5) in vec4 in_weights;

layout(location = 0) out Vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec2 uv;
    flat vec4 tint;
    vec4 clip_now;
    vec4 clip_before;
} vertex;

out gl_PerVertex {
    invariant vec4 gl_Position;
    float gl_ClipDistance[1];
};

vec3 decode_normal(vec2 encoded)
{
    vec3 normal = vec3(encoded, 1.0 - abs(encoded.x) - abs(encoded.y));
    float fold = max(-normal.z, 0.0);
    normal.x += normal.x >= 0.0 ? -fold : fold;
    normal.y += normal.y >= 0.0 ? -fold : fold;
    return normalize(normal);
}

void morph(inout vec3 position, inout vec3 normal)
{
    for (uint i = 0u; i < min(mesh.morph_count, uint(MAX_MORPHS)); ++i) {
        float weight = mesh.morph_weights[i >> 2][i & 3u];
        if (abs(weight) < 1e-4)
            continue;
        MorphDelta delta = deltas[i * mesh.vertex_count + uint(gl_VertexIndex)];
        position += weight * delta.position;
        normal += weight * unpackSnorm4x8(delta.normal).xyz;
    }
}

mat4x3 blend_matrices(uint first)
{
    mat4x3 sum = mat4x3(0.0);
    for (int i = 0; i < INFLUENCES; ++i)
        sum += joints[first + in_joints[i]].matrix * in_weights[i];
    return sum;
}

mat3 rotation(vec4 q)
{
    vec3 twice = 2.0 * q.xyz;
    vec3 squares = q.xyz * twice;
    vec3 products = q.xxy * twice.yzz;
    vec3 scaled = q.w * twice;
    return mat3(1.0 - squares.y - squares.z, products.x + scaled.z, products.y - scaled.y,
                products.x - scaled.z, 1.0 - squares.x - squares.z, products.z + scaled.x,
                products.y + scaled.y, products.z - scaled.x, 1.0 - squares.x - squares.y);
}

mat4x3 blend_quaternions(uint first)
{
    vec4 pivot = joints[first + in_joints.x].real;
    vec4 real = vec4(0.0);
    vec4 dual = vec4(0.0);
    for (int i = 0; i < INFLUENCES; ++i) {
        Joint joint = joints[first + in_joints[i]];
        // q and -q are the same rotation: take the one on the pivot's side.
        float weight = dot(joint.real, pivot) < 0.0 ? -in_weights[i] : in_weights[i];
        real += weight * joint.real;
        dual += weight * joint.dual;
    }
    float scale = 1.0 / length(real);
    real *= scale;
    dual *= scale;

    mat4x3 result = mat4x3(rotation(real));
    result[3] = 2.0 * (real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz));
    return result;
}

mat4x3 skin(uint first)
{
    return DUAL_QUATERNIONS ? blend_quaternions(first) : blend_matrices(first);
}

// Proportional to the inverse transpose, and defined for singular matrices too.
mat3 cofactors(mat3 m)
{
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

void main()
{
    Instance instance = instances[gl_InstanceIndex];
    vec3 position = in_position;
    vec3 normal = decode_normal(in_normal);
    morph(position, normal);

    mat4x3 to_world = instance.model * mat4(skin(instance.first_joint));
    mat4x3 to_previous = instance.previous_model * mat4(skin(instance.previous_first_joint));
    vec4 world = vec4(to_world * vec4(position, 1.0), 1.0);
    vec4 previous = vec4(to_previous * vec4(position, 1.0), 1.0);

    mat3 linear = mat3(to_world);
    float handedness = sign(determinant(linear));
    vertex.position = world.xyz;
    vertex.normal = normalize(cofactors(linear) * normal) * handedness;
    vertex.tangent = vec4(normalize(linear * in_tangent.xyz), in_tangent.w * handedness);
    vertex.uv = in_uv;
    vertex.tint = unpackUnorm4x8(instance.tint);
    vertex.clip_now = camera.view_projection * world;
    vertex.clip_before = camera.previous_view_projection * previous;

    gl_Position = vertex.clip_now;
    gl_Position.xy += camera.jitter * gl_Position.w;
    gl_ClipDistance[0] = dot(world, camera.clip_plane);
}
