fuzz_options = {'dependencies': [compare_dep, maps_dep], 'link_args': '-fsanitize=fuzzer'}

comparisons = ['steps', 'reach', 'areas', 'weapons', 'fields', 'repairs', 'routes', 'journeys',
  'sight', 'views', 'threats', 'strikes', 'ranks', 'updates', 'order', 'search', 'calls', 'shifts',
  'shots', 'cover', 'traces', 'gaits', 'gait_routes', 'safest']
comparisons += ['regions', 'atlases', 'copies', 'lights']
foreach name : comparisons
  executable('fuzz-' + name, 'comparison.c', c_args: '-DCOMPARISON=compare_' + name, kwargs: fuzz_options)
endforeach

foreach name : ['saved_path', 'room_text', 'map_text']
  executable('fuzz-' + name, name + '.c', kwargs: fuzz_options)
endforeach
