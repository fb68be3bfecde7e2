# A project that knows nothing of glspv, and takes the compilers that Meson finds.
project('finders')

glslc = find_program('glslc', version: '>= 2023.1')
validator = find_program('glslangValidator')
find_program('glslang')

# Mesa reads the release from between the colons.
release = run_command(validator, '--version', check: true).stdout().split(':')[2]
assert(release.version_compare('>= 12.2'), 'glslang is too old')

custom_target('glslc', input: 'shader.frag', output: 'glslc.spv', depfile: 'glslc.d',
  command: [glslc, '-MD', '-MF', '@DEPFILE@', '@INPUT@', '-o', '@OUTPUT@'],
  build_by_default: true)
custom_target('validator', input: 'shader.frag', output: 'validator.spv', depfile: 'validator.d',
  command: [validator, '-V', '--quiet', '--depfile', '@DEPFILE@', '@INPUT@', '-o', '@OUTPUT@'],
  build_by_default: true)
