#version 450

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba8) uniform readonly image2D source;
layout(binding = 1, rgba8) uniform writeonly image2D target;
layout(push_constant) uniform Settings { float amount; };

void main()
{
    ivec2 at = ivec2(gl_GlobalInvocationID.xy), last = imageSize(source) - 1;
    vec3 around = vec3(0.0);
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            around += imageLoad(source, clamp(at + ivec2(x, y), ivec2(0), last)).rgb;
    vec4 centre = imageLoad(source, at);
    vec3 sharp = mix(centre.rgb, 2.0 * centre.rgb - around / 9.0, amount);
    imageStore(target, at, vec4(clamp(sharp, 0.0, 1.0), centre.a));
}
