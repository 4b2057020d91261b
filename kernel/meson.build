if not cc.has_header('simde/x86/avx2.h')
  error('tacgrid needs the SIMDe headers (Debian and Ubuntu: libsimde-dev)')
endif

kernel_includes = [public_headers, include_directories('.')]

# The kernels inline and unroll by hand where it pays, so -O3 would only make more code. Their loops
# still want vectorising, but not their scalars: a vector load stalls on the stores that it spans.
# Padding before the targets of jumps is 2% of the code, and gains nothing.
level = get_option('optimization') == '3' ? ['optimization=2'] : []
tuning_args = cc.get_supported_arguments('-fvect-cost-model=cheap', '-fno-tree-slp-vectorize')
kernel_args = [cc.get_supported_arguments('-fno-semantic-interposition', '-fno-align-jumps'), tuning_args, fuzz_args]

# Each tier gets its own flags: a target attribute alone leaves SIMDe emulating.
cpu = host_machine.cpu_family()
tiers = {'PLAIN': []}
if cpu == 'x86_64'
  tiers += {
    'SIMD128': [],
    'AVX2': cc.get_argument_syntax() == 'msvc' ? ['/arch:AVX2'] : ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt', '-mlzcnt'],
  }
elif cpu == 'aarch64' or cc.get_define('__wasm_simd128__') != '' or cc.get_define('__SSE2__') != ''
  tiers += {'SIMD128': []}
endif

if get_option('native')
  if meson.is_cross_build()
    error('-Dnative=true builds for the CPU of this machine, so a cross build cannot have it')
  endif
  # The library's own probe decides, so that a context accepts the tier.
  probe = cc.run('#include "simd/cpu.c"\nint main(void) { return !tac__cpu_has_avx2(); }',
    include_directories: kernel_includes, name: 'AVX2 probe')
  assert(probe.compiled(), 'the probe of the CPU does not compile')
  best = probe.returncode() == 0 and 'AVX2' in tiers ? 'AVX2' : 'SIMD128'
  if best in tiers
    tiers = {best: tiers[best]}
  endif
endif

sources = []
tier_sources = []
foreach line : import('fs').read('sources.txt').split('\n')
  name = line.strip()
  if name.endswith('_simd.c')
    tier_sources += files(name)
  elif name.endswith('.c')
    sources += files(name)
  endif
endforeach

# gcc would turn a few vector stores of zero into a string instruction that is slow to start, and
# would reorder ORs that are written so that the slowest operand joins last.
tier_args = cc.get_supported_arguments('-fno-tree-loop-distribute-patterns', '-fno-tree-reassoc', '-fno-align-jumps')

# gcc would also copy a vector in halves, and the next load of it would wait for both.
avx2_args = cc.get_supported_arguments('-mmove-max=256', '-mstore-max=256')
if host_machine.system() == 'windows'
  # There gcc spills vectors to a stack that it has not aligned for them.
  avx2_args += cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move')
endif

# The plain tier is there to be right and portable, so it may as well be small.
plain_args = cc.get_supported_arguments('-fno-align-functions', '-fno-align-loops', '-freorder-blocks-algorithm=simple')

tier_names = []
foreach tier, flags : tiers
  tier_names += '-DTAC_HAS_' + tier
endforeach

tier_objects = []
foreach tier, flags : tiers
  tier_objects += static_library('tier-' + tier.to_lower(), tier_sources,
    c_args: ['-DTAC_KERNELS_' + tier, tier_names, flags, tier_args, tier == 'AVX2' ? avx2_args : [], tier == 'PLAIN' ? plain_args : tuning_args, fuzz_args],
    override_options: level,
    include_directories: kernel_includes,
    gnu_symbol_visibility: 'hidden',
    build_by_default: false,
  ).extract_all_objects(recursive: false)
endforeach

common = {
  'objects': tier_objects,
  'override_options': level,
  'include_directories': kernel_includes,
  'gnu_symbol_visibility': 'hidden',
  'install': true,
}
shared = {
  'c_args': [kernel_args, tier_names, '-DTAC_BUILDING_SHARED'],
  'link_args': cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
  'version': meson.project_version(),
}

# On Windows an object says what it exports, and would make any program that links it do so too. So
# there the two libraries cannot share their objects.
libraries = {}
if get_option('default_library') == 'both' and host_machine.system() != 'windows'
  tacgrid = both_libraries('tacgrid', sources, kwargs: common + shared)
  libraries = {'static': tacgrid.get_static_lib(), 'shared': tacgrid.get_shared_lib()}
else
  if get_option('default_library') != 'shared'
    tacgrid = static_library('tacgrid', sources, c_args: [kernel_args, tier_names], kwargs: common)
    libraries += {'static': tacgrid}
  endif
  if get_option('default_library') != 'static'
    tacgrid = shared_library('tacgrid', sources, kwargs: common + shared)
    libraries += {'shared': tacgrid}
  endif
endif
