bench_sources = files(
  'area_jobs.c', 'buildings.c', 'cost_model.c', 'field_jobs.c', 'follow_job.c', 'ground.c',
  'growth.c', 'growth_cases.c', 'influence_job.c', 'jobs.c', 'main.c', 'measure.c', 'naive_api.c', 'order_job.c', 'phase_job.c', 'pieces.c', 'reach_jobs.c',
  'repair_job.c', 'report.c', 'route_jobs.c', 'side_jobs.c', 'sight_jobs.c', 'sweep.c', 'threads.c',
  'threat_jobs.c', 'turn_job.c', 'view_job.c', 'workload.c',
  'search_job.c',
  'baseline/board.c', 'baseline/crowd.c', 'baseline/edges.c', 'baseline/flow.c',
  'baseline/lookout.c', 'baseline/router.c', 'baseline/side.c', 'baseline/stencil.c', 'baseline/walk.c',
)
bench_deps = [maps_dep, reference_dep, threads_dep]
bench_args = []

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
  c_args: bench_args,
  cpp_args: '-DNDEBUG',
  link_with: [skirmish_library, naive_skirmish],
  dependencies: bench_deps)
