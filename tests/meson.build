reference_dep = declare_dependency(dependencies: tool_dep, link_with: static_library('reference',
  'reference/area.c', 'reference/geometry.c', 'reference/order.c', 'reference/path.c', 'reference/walk.c',
  dependencies: tool_dep))
compare_dep = declare_dependency(dependencies: reference_dep, link_with: static_library('compare',
  'compare/areas.c', 'compare/bots.c', 'compare/calls.c', 'compare/defence.c', 'compare/fields.c',
  'compare/harness.c', 'compare/paths.c', 'compare/reach.c', 'compare/sets.c', 'compare/threats.c', 'compare/twins.c',
  dependencies: reference_dep))
executable('tacgrid-compare', 'compare/main.c', dependencies: compare_dep)
jansson = dependency('jansson', required: tools)
executable('tacgrid-vectors', 'vectors/json.c','vectors/main.c','vectors/order_op.c','vectors/path_ops.c','vectors/threat_ops.c','vectors/walk_ops.c', dependencies: [maps_dep, jansson])
