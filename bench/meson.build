bench_sources = files(
  'area_jobs.c', 'buildings.c', 'cost_model.c', 'field_jobs.c', 'follow_job.c', 'ground.c',
  'growth.c', 'growth_cases.c', 'growth_links.c', 'growth_routes.c',
  'influence_job.c', 'jobs.c', 'main.c', 'march_job.c', 'measure.c', 'naive_api.c', 'order_job.c', 'phase_job.c', 'pieces.c', 'reach_jobs.c',
  'repair_job.c', 'report.c', 'route_jobs.c', 'side_jobs.c', 'sight_jobs.c', 'sweep.c', 'threads.c',
  'threat_jobs.c', 'turn_job.c', 'update_job.c', 'view_job.c', 'workload.c',
  'facing_job.c', 'hill_jobs.c', 'search_job.c',
  'atlas_jobs.c', 'territory_jobs.c',
  'undo_job.c',
  'baseline/board.c', 'baseline/edges.c', 'baseline/stencil.c',
)
bench_deps = [maps_dep, reference_dep, threads_dep]
bench_args = tier_names

# Each tier races a baseline that has its flags, which kernel/meson.build sets.
timed_baseline = files(
  'baseline/crowd.c', 'baseline/flow.c', 'baseline/lookout.c', 'baseline/router.c',
  'baseline/side.c', 'baseline/walk.c',
  'baseline/methods/facing.c',
  'baseline/methods/eyes.c', 'baseline/methods/influence.c', 'baseline/methods/march.c',
  'baseline/methods/hills.c', 'baseline/methods/phase.c',
  'baseline/methods/pieces.c', 'baseline/methods/sides.c', 'baseline/methods/ways.c',
  'baseline/methods/territory.c',
)
baselines = []
foreach tier, flags : tiers
  baselines += static_library('baseline-' + tier.to_lower(), timed_baseline,
    c_args: ['-DBASELINE_TIER=' + tier.to_lower(), flags, tier_args, tier == 'AVX2' ? avx2_args : []],
    dependencies: tool_dep,
    build_by_default: false,
  ).extract_all_objects(recursive: false)
endforeach

peers = get_option('peers').disable_auto_if(meson.is_cross_build())
libtcod = dependency('libtcod', required: peers, include_type: 'system')
if libtcod.found()
  bench_sources += files('peer_libtcod.c')
  bench_deps += libtcod
  bench_args += '-DWITH_LIBTCOD'
endif

# Meson would remember a header as missing after it is installed, but looks again for a dependency.
if add_languages('cpp', required: peers, native: false) and dependency('boost', required: peers).found()
  bench_sources += files('peer_boost.cpp', 'peer_boost_job.c')
  bench_args += '-DWITH_BOOST'
endif

naive_skirmish = static_library('naive-skirmish', skirmish_sources,
  c_args: ['-include', meson.current_source_dir() / 'naive_api.h'],
  dependencies: tool_dep)

bench = executable('tacgrid-bench', bench_sources,
  objects: baselines,
  c_args: bench_args,
  cpp_args: '-DNDEBUG',
  link_with: [skirmish_library, naive_skirmish],
  dependencies: bench_deps)
