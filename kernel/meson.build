if not cc.has_header('simde/x86/avx2.h')
  error('tacgrid needs the SIMDe headers (Debian and Ubuntu: libsimde-dev)')
endif

kernel_includes = [public_headers, include_directories('.')]
kernel_args = [cc.get_supported_arguments('-fno-semantic-interposition'), fuzz_args]
if get_option('default_library') != 'static'
  kernel_args += '-DTAC_BUILDING_SHARED'
endif

# Each tier gets its own flags: a target attribute alone leaves SIMDe emulating.
cpu = host_machine.cpu_family()
tiers = {'PLAIN': []}
if cpu == 'x86_64'
  tiers += {
    'SIMD128': [],
    'AVX2': cc.get_argument_syntax() == 'msvc' ? ['/arch:AVX2'] : ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt'],
  }
elif cpu == 'aarch64' or cc.get_define('__wasm_simd128__') != '' or cc.get_define('__SSE2__') != ''
  tiers += {'SIMD128': []}
endif

tier_sources = files(
  'simd/area_windows.c',
  'simd/line_kernels.c',
  'simd/patch_kernels.c',
  'simd/reach_quad.c',
  'simd/reach_window.c',
  'simd/relax_block.c',
  'simd/set_kernels.c',
  'simd/table.c',
)

# gcc would turn a few vector stores of zero into a string instruction that is slow to start, and
# would reorder ORs that are written so that the slowest operand joins last.
tier_args = cc.get_supported_arguments('-fno-tree-loop-distribute-patterns', '-fno-tree-reassoc')

tier_objects = []
foreach tier, flags : tiers
  kernel_args += '-DTAC_HAS_' + tier
  tier_objects += static_library('tier-' + tier.to_lower(), tier_sources,
    c_args: ['-DTAC_KERNELS_' + tier, flags, tier_args, fuzz_args],
    include_directories: kernel_includes,
    gnu_symbol_visibility: 'hidden',
    build_by_default: false,
  ).extract_all_objects(recursive: false)
endforeach

tacgrid = library('tacgrid',
  files(
    'base/cpu.c',
    'base/memory.c',
    'base/queue.c',
    'base/random.c',
    'base/sort.c',
    'base/status.c',
    'grid/costs.c',
    'grid/costs_index.c',
    'grid/geometry.c',
    'grid/grid.c',
    'grid/set.c',
    'grid/set_algebra.c',
    'grid/terrain.c',
    'grid/topology.c',
    'simd/context.c',
    'simd/morphology.c',
    'path/condensed.c',
    'path/fatigue.c',
    'path/path.c',
    'path/screeps.c',
    'path/screeps_world.c',
    'walk/dijkstra.c',
    'walk/field.c',
    'walk/field_blocks.c',
    'walk/field_steps.c',
    'walk/field_values.c',
    'walk/goals.c',
    'walk/piece.c',
    'walk/reach.c',
    'walk/reach_run.c',
    'walk/route.c',
    'threat/area.c',
    'threat/danger.c',
    'threat/piece_area.c',
    'threat/shape.c',
    'threat/sight.c',
    'threat/sight_wedge.c',
    'threat/spans.c',
    'threat/threats.c',
    'plan/filter.c',
    'plan/order.c',
    'plan/order_steps.c',
    'plan/placing.c',
    'plan/scouts.c',
    'plan/search.c',
  ),
  objects: tier_objects,
  c_args: kernel_args,
  link_args: cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
  include_directories: kernel_includes,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
