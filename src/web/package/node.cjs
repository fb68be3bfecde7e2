// The entry for require(). As in @webgpu/glslang, it gives the compiler and no promise.
module.exports = require('./node.js').loadNow;
