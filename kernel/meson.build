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
  'grid/listing_simd.c',
  'grid/set_cells_simd.c',
  'grid/set_simd.c',
  'move/derive_simd.c',
  'move/jump_stops_simd.c',
  'reach/boards_simd.c',
  'reach/cell_masks_simd.c',
  'reach/lane_steps_simd.c',
  'reach/lanes_simd.c',
  'reach/patch_simd.c',
  'reach/reading_simd.c',
  'reach/sheet_simd.c',
  'field/block_simd.c',
  'field/block_steps_simd.c',
  'field/export_simd.c',
  'field/rebase_simd.c',
  'field/stepped_simd.c',
  'route/enclosure_simd.c',
  'route/jumps_simd.c',
  'sight/cast_simd.c',
  'sight/look_far_simd.c',
  'sight/look_near_simd.c',
  'area/area_simd.c',
  'area/fire_simd.c',
  'area/patch_simd.c',
  'threat/blocks_simd.c',
  'threat/board_strike_simd.c',
  'threat/hops_simd.c',
  'threat/store_simd.c',
  'threat/strikes_simd.c',
  'threat/tally_simd.c',
)

sources = files(
  'base/memory.c',
  'base/queue.c',
  'base/random.c',
  'base/sort.c',
  'base/status.c',
  'simd/cpu.c',
  'simd/tiers.c',
  'grid/bit_tables.c',
  'grid/context.c',
  'grid/geometry.c',
  'grid/grid.c',
  'grid/morphology.c',
  'grid/morphology_runs.c',
  'grid/runs.c',
  'grid/set.c',
  'grid/set_algebra.c',
  'grid/set_cells.c',
  'grid/terrain.c',
  'grid/topology.c',
  'move/costs.c',
  'move/derive.c',
  'move/dijkstra.c',
  'move/edges.c',
  'move/footprint.c',
  'move/link_queue.c',
  'move/links.c',
  'move/mover.c',
  'move/planes.c',
  'move/walk.c',
  'path/condensed.c',
  'path/fatigue.c',
  'path/path.c',
  'path/saved.c',
  'path/stroke.c',
  'path/taut.c',
  'path/trace.c',
  'path/walking.c',
  'reach/buckets.c',
  'reach/paths.c',
  'reach/reach.c',
  'reach/reading.c',
  'reach/run.c',
  'reach/select.c',
  'reach/sheet.c',
  'reach/trail.c',
  'reach/turns.c',
  'field/block_visits.c',
  'field/field.c',
  'field/field_blocks.c',
  'field/field_steps.c',
  'field/field_values.c',
  'field/goals.c',
  'field/notes.c',
  'field/repair.c',
  'field/repair_blocks.c',
  'field/repair_tiles.c',
  'route/buckets.c',
  'route/goal.c',
  'route/in_turns.c',
  'route/route.c',
  'route/short.c',
  'route/steered.c',
  'sight/obstacles.c',
  'sight/shared_lines.c',
  'sight/sight.c',
  'sight/view.c',
  'sight/walls.c',
  'area/area.c',
  'area/fire.c',
  'area/shape.c',
  'area/spans.c',
  'threat/attacker.c',
  'threat/danger.c',
  'threat/danger_map.c',
  'threat/pool.c',
  'threat/threats.c',
  'threat/update.c',
  'bot/filter.c',
  'bot/minimax.c',
  'bot/order.c',
  'bot/order_steps.c',
  'bot/search.c',
  'games/placing.c',
  'games/scouts.c',
  'games/screeps.c',
  'games/screeps_routes.c',
  'games/screeps_travel.c',
  'games/screeps_world.c',
)

# gcc would turn a few vector stores of zero into a string instruction that is slow to start, and
# would reorder ORs that are written so that the slowest operand joins last.
tier_args = cc.get_supported_arguments('-fno-tree-loop-distribute-patterns', '-fno-tree-reassoc')

# gcc would also copy a vector in halves, and the next load of it would wait for both.
avx2_args = cc.get_supported_arguments('-mmove-max=256', '-mstore-max=256')

tier_names = []
foreach tier, flags : tiers
  tier_names += '-DTAC_HAS_' + tier
endforeach

tier_objects = []
foreach tier, flags : tiers
  tier_objects += static_library('tier-' + tier.to_lower(), tier_sources,
    c_args: ['-DTAC_KERNELS_' + tier, tier_names, flags, tier_args, tier == 'AVX2' ? avx2_args : [], fuzz_args],
    include_directories: kernel_includes,
    gnu_symbol_visibility: 'hidden',
    build_by_default: false,
  ).extract_all_objects(recursive: false)
endforeach

tacgrid = library('tacgrid',
  sources,
  objects: tier_objects,
  c_args: [kernel_args, tier_names],
  link_args: cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
  include_directories: kernel_includes,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
