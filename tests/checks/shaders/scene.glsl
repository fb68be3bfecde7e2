#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require

layout(binding = 0) buffer Io { uint io[]; };
layout(binding = 1) buffer Block { uint before; uint items[3]; uint after; float numbers[3]; } blocks[2];
layout(binding = 2, r32f) uniform image2D images[2];
layout(binding = 3) uniform sampler2D textures[2];
layout(push_constant) uniform Push { uvec2 io_address; int zero; };

// Values that no compiler can know: `wrong` in the faulty shader, and `right` in its twin.
#define PICK(wrong, right) ((FAULT == 1 ? wrong : right) + zero)
