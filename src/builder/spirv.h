// SPIR-V's enumerations: SPIRV-Headers, and the numbers that its release 1.4.350 lacks.
#ifndef GLSPV_BUILDER_SPIRV_H
#define GLSPV_BUILDER_SPIRV_H

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

#ifndef GLSPV_HAS_SPIRV_HEADERS_1_4_350
#include "builder/spirv_backports.h"
#endif

// These are macros, so that they do not conflict with the enumerators of a later release.
#define SpvOpBitcastExtractEXT 4195
#define SpvOpImageGatherQCOM 4545
#define SpvOpCooperativeMatrixGetCoordinateEXT 5363
#define SpvOpControlBarrierArriveEXT 6142
#define SpvOpControlBarrierWaitEXT 6143

#define SpvExecutionModeOpacityMicromapIdKHR 6031
#define SpvDecorationCooperativeMatrixTransposeEXT 5440

#define SpvCapabilityFloat6EXT 4228
#define SpvCapabilityFloat4EXT 4229
#define SpvCapabilityFloat8UnsignedE8M0EXT 4230
#define SpvCapabilityMXInt8EXT 4231
#define SpvCapabilityBitcastExtractEXT 4232
#define SpvCapabilityMultipleWaitQueuesQCOM 4539
#define SpvCapabilityImageGatherLinearQCOM 4543
#define SpvCapabilityImageGatherExtendedModesQCOM 4544
#define SpvCapabilityCooperativeMatrixConversionsEXT 5429
#define SpvCapabilityCooperativeMatrixGetCoordinateEXT 5438
#define SpvCapabilityCooperativeMatrixDecodeVectorNV 5447
#define SpvCapabilityRayTracingOpacityMicromapExecutionModeKHR 6032
#define SpvCapabilitySplitBarrierEXT 6141

#define SpvFPEncodingFloat6E2M3EXT 4223
#define SpvFPEncodingFloat6E3M2EXT 4224
#define SpvFPEncodingFloat4E2M1EXT 4225
#define SpvFPEncodingFloat8UnsignedE8M0EXT 4226
#define SpvFPEncodingMXInt8EXT 4227

#define SpvTensorAddressingOperandsDecodeVectorFuncMask 4

#define SpvLoopControlMultipleWaitQueuesQCOMMask 0x10000000

#endif
