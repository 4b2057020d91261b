skirmish_sources = files('skirmish/bot.c', 'skirmish/ranking.c', 'skirmish/rules.c', 'skirmish/score.c')
skirmish_library = static_library('skirmish', skirmish_sources, dependencies: tool_dep)
skirmish = executable('tacgrid-skirmish', 'skirmish/main.c', 'skirmish/trials.c',
  link_with: skirmish_library, dependencies: tool_dep)
demo = executable('tacgrid-demo', 'demo/main.c', 'demo/own_map.c', 'demo/picture.c', dependencies: maps_dep)
defence = executable('tacgrid-defence', 'defence.c', dependencies: tool_dep)

if not meson.is_cross_build()
  jansson = dependency('jansson', required: tools, include_type: 'system')
  if jansson.found()
    haul = executable('tacgrid-haul', 'haul.c', 'room_dump.c', dependencies: [tool_dep, jansson])
  endif
endif
