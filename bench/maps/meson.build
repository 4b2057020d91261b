maps_dep = declare_dependency(
  link_with: static_library('maps', 'cost_grid.c', 'maps.c', 'text.c',
    c_args: fuzz_args, dependencies: tool_dep),
  dependencies: tool_dep,
)
