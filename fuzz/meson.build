fuzz_options = {'dependencies': [compare_dep, maps_dep], 'link_args': '-fsanitize=fuzzer'}

fuzz_targets = []
foreach line : import('fs').read('../tests/compare/comparisons.h').split('\n')
  name = line.strip().startswith('X(') ? line.split(', ')[1] : ''
  if name != '' and name not in fuzz_targets
    fuzz_targets += name
    executable('fuzz-' + name, 'comparison.c', c_args: '-DTARGET="@0@"'.format(name), kwargs: fuzz_options)
  endif
endforeach

foreach name : ['saved_path', 'room_text', 'map_text']
  executable('fuzz-' + name, name + '.c', kwargs: fuzz_options)
endforeach
