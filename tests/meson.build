compare_dep = declare_dependency(
  link_with: static_library('compare',
    'compare/areas.c', 'compare/bots.c', 'compare/calls.c', 'compare/comparisons.c',
    'compare/copies.c', 'compare/cover.c', 'compare/defence.c', 'compare/edges.c',
    'compare/fields.c', 'compare/gaits.c', 'compare/harness.c', 'compare/heights.c',
    'compare/lights.c', 'compare/maps.c', 'compare/overlays.c', 'compare/paths.c',
    'compare/pieces.c', 'compare/ranks.c', 'compare/reach.c', 'compare/reach_readers.c',
    'compare/rooms.c', 'compare/routes.c', 'compare/safest.c', 'compare/search.c', 'compare/sets.c',
    'compare/shifts.c', 'compare/shots.c', 'compare/sight.c', 'compare/steps.c',
    'compare/strikes.c', 'compare/threats.c', 'compare/traces.c', 'compare/twins.c',
    'compare/updates.c', 'compare/views.c', 'compare/weapons.c', 'compare/worlds.c',
    dependencies: reference_dep),
  dependencies: reference_dep)

scenario_dep = declare_dependency(
  link_with: static_library('scenario',
    'scenario/big_maps.c', 'scenario/bots.c', 'scenario/copies.c', 'scenario/creeps.c',
    'scenario/gaits.c', 'scenario/hills.c', 'scenario/options.c', 'scenario/plane.c',
    'scenario/rarities.c', 'scenario/readers.c', 'scenario/rules.c', 'scenario/run.c',
    'scenario/seams.c', 'scenario/setup.c', 'scenario/sides.c', 'scenario/travel.c',
    'scenario/views.c',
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

# With a reason after it, a test that says why it did not run.
skip = ['-c', 'import sys; print("skipped:", sys.argv[1]); exit(77)']

if cc.has_link_argument('-Wl,--wrap=tac_version')
  watchers = custom_target('watchers',
    output: ['watchers.c', 'watchers.options'],
    command: [python, files('covers/generate_watchers.py'), '@OUTPUT@'],
    depends: tacgrid)
  test('covers', executable('tacgrid-covers', 'covers/main.c', watchers[0],
    link_args: '-Wl,@' + watchers[1].full_path(),
    override_options: ['optimization=0', 'b_lto=false'],
    dependencies: [compare_dep, scenario_dep]),
    timeout: 300)
else
  test('covers', python, args: skip + 'the linker lacks --wrap')
endif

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
    'unit/api.c', 'unit/arguments.c', 'unit/atlases.c', 'unit/boundaries.c', 'unit/claims.c',
    'unit/comparisons.c', 'unit/copies.c', 'unit/cover.c', 'unit/creeps.c', 'unit/edges.c',
    'unit/few_edges.c', 'unit/field_rules.c', 'unit/gaits.c', 'unit/heights.c', 'unit/lights.c',
    'unit/limits.c', 'unit/links.c', 'unit/maps.c', 'unit/marches.c', 'unit/memory.c',
    'unit/mistakes.c', 'unit/path_cuts.c', 'unit/path_jumps.c', 'unit/paths.c', 'unit/pictures.c',
    'unit/ranks.c', 'unit/refused_rules.c', 'unit/routes.c', 'unit/rules_memory.c', 'unit/safest.c',
    'unit/saved_paths.c', 'unit/scattered.c', 'unit/search.c', 'unit/sides.c', 'unit/stack.c',
    'unit/territory.c', 'unit/turns.c', 'unit/unit.c', 'unit/updates.c', 'unit/views.c',
    'unit/worked_bots.c', 'unit/worked_moves.c', 'unit/worked_strikes.c', 'unit/wrapping.c',
    'games/games.c', argument_checks,
    include_directories: kernel_includes,
    dependencies: [compare_dep, scenario_dep, maps_dep, threads_dep, criterion]),
    env: {'ASAN_OPTIONS': 'abort_on_error=1', 'UBSAN_OPTIONS': 'halt_on_error=1:abort_on_error=1'},
    priority: 1,
    timeout: 900)
else
  test('unit', python, args: skip + 'Criterion was not found')
endif

jansson = dependency('jansson', required: tools, include_type: 'system')
if jansson.found() and iconv.found()
  vectors = executable('tacgrid-vectors',
    'vectors/gait_ops.c', 'vectors/ground.c', 'vectors/heights.c', 'vectors/json.c',
    'vectors/keys.c', 'vectors/main.c', 'vectors/order_op.c', 'vectors/path_ops.c',
    'vectors/route_op.c', 'vectors/threat_ops.c', 'vectors/walk_ops.c',
    dependencies: [maps_dep, jansson])
  test('vectors', python, args: [files('outside_vectors.py'), vectors], timeout: 300)
  test('maps', python, args: [files('outside_maps.py'), demo])
  test('programs', python, args: [files('programs.py'), meson.project_build_root()], timeout: 300)
else
  foreach name : ['vectors', 'maps', 'programs']
    test(name, python, args: skip + 'jansson or iconv was not found')
  endforeach
endif
