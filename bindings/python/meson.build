python = import('python').find_installation(pure: false)

# All that the generator reads, so that a change in any of it is noticed.
glob = 'import pathlib, sys; print(*pathlib.Path(sys.argv[1]).glob(sys.argv[2]), sep="\\n", end="")'
inputs = []
foreach pattern : ['include/tacgrid/*.h', 'tools/headers.py', 'bindings/generator/*python*.py']
  found = run_command(python, '-c', glob, meson.project_source_root(), pattern, check: true)
  inputs += found.stdout().split('\n')
endforeach

generated = custom_target('raw',
  output: ['tables.c', 'raw.pyi'],
  command: [python, '-B', files('../generator/generate.py'), 'python', '@OUTDIR@'],
  depend_files: inputs,
  install: true,
  install_dir: [false, python.get_install_dir() / 'tacgrid'],
  install_tag: 'python-runtime',
)

archive = get_option('python_archive')
python.extension_module('raw',
  'extension/arrays.c',
  'extension/calls.c',
  'extension/handles.c',
  'extension/hooks.c',
  'extension/module.c',
  'extension/records.c',
  'extension/sides.c',
  'extension/values.c',
  generated[0],
  include_directories: [public_headers, include_directories('extension')],
  dependencies: python.dependency(),
  link_with: archive == '' ? libraries['static'] : [],
  objects: archive == '' ? [] : files(archive),
  link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  gnu_symbol_visibility: 'hidden',
  subdir: 'tacgrid',
  install: true,
  install_tag: 'python-runtime',
)

python.install_sources(
  'tacgrid/__init__.py',
  'tacgrid/_arrays.py',
  'tacgrid/_atlas.py',
  'tacgrid/_base.py',
  'tacgrid/_copies.py',
  'tacgrid/_costs.py',
  'tacgrid/_cover.py',
  'tacgrid/_description.py',
  'tacgrid/_edges.py',
  'tacgrid/_field.py',
  'tacgrid/_field_ways.py',
  'tacgrid/_gait.py',
  'tacgrid/_grid.py',
  'tacgrid/_listing.py',
  'tacgrid/_noted_costs.py',
  'tacgrid/_obstacles.py',
  'tacgrid/_outputs.py',
  'tacgrid/_path.py',
  'tacgrid/_path_parts.py',
  'tacgrid/_piece.py',
  'tacgrid/_planes.py',
  'tacgrid/_rank.py',
  'tacgrid/_reach.py',
  'tacgrid/_regions.py',
  'tacgrid/_route.py',
  'tacgrid/_set.py',
  'tacgrid/_shape.py',
  'tacgrid/_shared_reach.py',
  'tacgrid/_sides.py',
  'tacgrid/_threats.py',
  'tacgrid/_tiles.py',
  'tacgrid/_view.py',
  'tacgrid/_weapon.py',
  'tacgrid/py.typed',
  subdir: 'tacgrid',
)
