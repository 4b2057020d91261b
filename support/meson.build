# Where there is no iconv or regex.h, the programs that read maps are left out.
iconv = dependency('iconv', required: tools, disabler: true)
if iconv.found() and not cc.has_header('regex.h', required: tools)
  iconv = disabler()
endif
maps_dep = declare_dependency(
  link_with: static_library('maps',
    'maps/generated.c', 'maps/grid.c', 'maps/header.c', 'maps/legend.c', 'maps/maps.c',
    'maps/row.c', 'maps/scenarios.c', 'maps/text.c',
    c_args: text_fuzz_args, dependencies: [tool_dep, iconv]),
  dependencies: [tool_dep, iconv])

reference_dep = declare_dependency(
  link_with: static_library('reference',
    'reference/area.c', 'reference/cover.c', 'reference/geometry.c', 'reference/map.c', 'reference/order.c',
    'reference/path.c', 'reference/rank.c', 'reference/step.c', 'reference/turns.c', 'reference/view.c',
    'reference/walk.c', 'reference/search.c', 'reference/creep.c',
    'reference/gait.c', 'reference/safest.c',
    'reference/territory.c',
    dependencies: tool_dep),
  dependencies: tool_dep)
