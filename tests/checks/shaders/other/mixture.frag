// Guards on what lavapipe cannot run; it must compile to a valid module.
#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
layout(binding=0) uniform texture2D tx[]; layout(binding=1) uniform sampler sm[3];
layout(binding=2) buffer B { int n; vec4 v[]; } bs[];
layout(binding=3, r32i) uniform iimageCubeArray ic[2];
layout(binding=4) uniform sampler2DMSArray ms;
layout(buffer_reference) buffer Node; layout(buffer_reference) buffer Node { Node next[2]; f16vec2 h; float f[]; };
layout(push_constant) uniform P { Node root; };
layout(location=0) flat in int i; layout(location=1) in vec2 uv[3]; layout(location=0) out vec4 o;
vec4 f(texture2D t, sampler s[3]) { return textureLod(sampler2D(t, s[i]), uv[i], 0); }
void main() {
  o = texture(nonuniformEXT(sampler2D(tx[i], sm[i])), interpolateAtCentroid(uv[i]));
  o += textureGather(sampler2D(tx[nonuniformEXT(i)], sm[1]), uv[int16_t(i)]) + f(tx[nonuniformEXT(i)], sm);
  o += bs[nonuniformEXT(i)].v[int64_t(i) > 0 ? i : 0] + texelFetch(ms, ivec3(i), i);
  o[i] += imageAtomicAdd(ic[i], ivec3(i), 1) + root.next[i].next[i].f[i];
  root.next[i].h /= sqrt(root.h);
  o.x += float((int64_t(i) << uint8_t(i)) / int8_t(i)) + (ivec2(i) >> i).x + (i / ivec2(i)).y + mod(o, o.x).y;
}
