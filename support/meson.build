maps_dep = declare_dependency(
  link_with: static_library('maps', 'maps/cost_grid.c', 'maps/maps.c', 'maps/text.c',
    c_args: fuzz_args, dependencies: tool_dep),
  dependencies: tool_dep)

reference_dep = declare_dependency(
  link_with: static_library('reference',
    'reference/area.c', 'reference/geometry.c', 'reference/map.c', 'reference/order.c',
    'reference/path.c', 'reference/step.c', 'reference/turns.c', 'reference/view.c',
    'reference/walk.c',
    dependencies: tool_dep),
  dependencies: tool_dep)
