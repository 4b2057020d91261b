skirmish_sources = files('skirmish/bot.c', 'skirmish/rules.c')
skirmish_library = static_library('skirmish', skirmish_sources, dependencies: tool_dep)
skirmish = executable('tacgrid-skirmish', 'skirmish/main.c', link_with: skirmish_library, dependencies: tool_dep)
