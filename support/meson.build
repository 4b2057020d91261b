# Where there is no iconv, the programs that read maps are left out.
iconv = dependency('iconv', required: tools, disabler: true)
maps_dep = declare_dependency(
  link_with: static_library('maps',
    'maps/cells.c', 'maps/cost_grid.c', 'maps/describe.c', 'maps/drawing.c', 'maps/generated.c',
    'maps/grid.c', 'maps/header.c', 'maps/labels.c', 'maps/maps.c', 'maps/moving_ai.c',
    'maps/text.c', 'maps/titles.c',
    c_args: text_fuzz_args, dependencies: [tool_dep, iconv]),
  dependencies: [tool_dep, iconv])

reference_dep = declare_dependency(
  link_with: static_library('reference',
    'reference/area.c', 'reference/geometry.c', 'reference/map.c', 'reference/order.c',
    'reference/path.c', 'reference/step.c', 'reference/turns.c', 'reference/view.c',
    'reference/walk.c', 'reference/search.c', 'reference/creep.c',
    dependencies: tool_dep),
  dependencies: tool_dep)
