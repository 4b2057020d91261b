python = import('python').find_installation(pure: false)

# The script is named with all that it reads, so that a change in any of them is noticed.
generated = custom_target('raw',
  output: ['tables.c', 'raw.pyi'],
  command: [python, '-B', files('../generator/generate.py'), 'python', '@OUTDIR@'],
  depend_files: run_command(python, '-c', 'import sys, glob; print(*sum(map(glob.glob, sys.argv[1:]), []), sep="\\n")',
    '../../include/tacgrid/*.h', '../../tools/headers.py', '../generator/*python*.py',
    check: true).stdout().strip().split('\n'),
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
  'tacgrid/_base.py',
  'tacgrid/_costs.py',
  'tacgrid/_field.py',
  'tacgrid/_grid.py',
  'tacgrid/_path.py',
  'tacgrid/_piece.py',
  'tacgrid/_reach.py',
  'tacgrid/_route.py',
  'tacgrid/_set.py',
  'tacgrid/_shape.py',
  'tacgrid/_threats.py',
  'tacgrid/_view.py',
  'tacgrid/py.typed',
  subdir: 'tacgrid',
)
