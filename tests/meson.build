compare_dep = declare_dependency(
  link_with: static_library('compare',
    'compare/areas.c', 'compare/bots.c', 'compare/calls.c', 'compare/defence.c',
    'compare/edges.c', 'compare/fields.c', 'compare/harness.c', 'compare/maps.c',
    'compare/paths.c', 'compare/pieces.c', 'compare/reach.c', 'compare/reach_readers.c',
    'compare/rooms.c', 'compare/routes.c', 'compare/sets.c', 'compare/shifts.c', 'compare/sight.c', 'compare/steps.c',
    'compare/search.c', 'compare/ranks.c', 'compare/strikes.c', 'compare/threats.c', 'compare/twins.c', 'compare/updates.c',
    'compare/cover.c', 'compare/heights.c', 'compare/shots.c', 'compare/traces.c',
    'compare/views.c', 'compare/weapons.c',
    'compare/gaits.c', 'compare/safest.c',
    'compare/overlays.c',
    'compare/copies.c', 'compare/lights.c', 'compare/worlds.c',
    dependencies: reference_dep),
  dependencies: reference_dep)

scenario_dep = declare_dependency(
  link_with: static_library('scenario',
    'scenario/hills.c',
    'scenario/rules.c', 'scenario/run.c', 'scenario/seams.c', 'scenario/setup.c', 'scenario/sides.c',
    'scenario/travel.c', 'scenario/views.c',
    'scenario/big_maps.c',
    'scenario/gaits.c',
    'scenario/copies.c',
    dependencies: tool_dep),
  dependencies: tool_dep)

# A changed constant or offset stops the build.
static_library('abi', 'abi/frozen.c', dependencies: tool_dep)

# These two need no framework, so they run on every platform.
executable('tacgrid-compare', 'compare/main.c', dependencies: compare_dep)
test('signature', executable('tacgrid-signature', 'scenario/signature.c', dependencies: scenario_dep))
if meson.is_cross_build()
  subdir_done()
endif

# programs.py links this with the manual's own code.
static_library('pasted', 'pasted.c', dependencies: tool_dep)

executable('tacgrid-tiers', 'package/tiers.c', dependencies: tool_dep)
executable('tacgrid-binding-cases',
  'bindings/board.c', 'bindings/cases.c', 'bindings/lines.c', 'bindings/main.c', 'bindings/world.c',
  'bindings/world_cases.c',
  dependencies: tool_dep)

test('scenario-covers', python, args: files('scenario_covers.py'))
test('threads', executable('tacgrid-threads', 'threads.c', dependencies: [scenario_dep, threads_dep]))

test('screeps', executable('tacgrid-replay', 'screeps/replay.c', dependencies: tool_dep),
  args: files('screeps/walks.txt'))

criterion = dependency('criterion', required: tools, include_type: 'system')
if criterion.found()
  argument_checks = custom_target('argument-checks',
    output: 'argument_checks.c',
    command: [python, files('generate_argument_checks.py'), '@OUTPUT@'],
    depends: tacgrid)
  test('unit', executable('tacgrid-unit',
    'games/games.c', 'unit/api.c', 'unit/arguments.c', 'unit/comparisons.c', 'unit/limits.c',
    'unit/creeps.c', 'unit/path_cuts.c', 'unit/path_jumps.c', 'unit/saved_paths.c',
    'unit/maps.c', 'unit/marches.c', 'unit/mistakes.c', 'unit/memory.c', 'unit/paths.c', 'unit/search.c', 'unit/unit.c', argument_checks,
    'unit/gaits.c', 'unit/safest.c',
    'unit/edges.c', 'unit/few_edges.c', 'unit/field_rules.c', 'unit/links.c', 'unit/refused_rules.c',
    'unit/routes.c', 'unit/rules_memory.c', 'unit/scattered.c', 'unit/sides.c', 'unit/stack.c',
    'unit/cover.c', 'unit/heights.c',
    'unit/turns.c', 'unit/views.c', 'unit/wrapping.c',
    'unit/atlases.c', 'unit/territory.c',
    'unit/copies.c', 'unit/lights.c',
    'unit/boundaries.c', 'unit/claims.c', 'unit/ranks.c', 'unit/pictures.c', 'unit/worked_bots.c', 'unit/worked_moves.c', 'unit/worked_strikes.c',
    include_directories: kernel_includes,
    dependencies: [compare_dep, scenario_dep, maps_dep, threads_dep, criterion]),
    env: {'ASAN_OPTIONS': 'abort_on_error=1', 'UBSAN_OPTIONS': 'halt_on_error=1:abort_on_error=1'},
    priority: 1,
    timeout: 900)
endif

jansson = dependency('jansson', required: tools, include_type: 'system')
if jansson.found() and iconv.found()
  vectors = executable('tacgrid-vectors',
    'vectors/ground.c', 'vectors/heights.c', 'vectors/json.c', 'vectors/keys.c', 'vectors/main.c',
    'vectors/order_op.c', 'vectors/path_ops.c', 'vectors/route_op.c', 'vectors/threat_ops.c',
    'vectors/walk_ops.c',
    'vectors/gait_ops.c',
    dependencies: [maps_dep, jansson])
  test('vectors', python, args: [files('outside_vectors.py'), vectors], timeout: 300)
  test('maps', python, args: [files('outside_maps.py'), demo])
  test('programs', python, args: [files('programs.py'), meson.project_build_root()], timeout: 300)
endif
