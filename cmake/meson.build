# Written by hand, so that installing does not need CMake.
to_prefix = []
foreach part : get_option('libdir').split('/') + ['cmake', 'tacgrid']
  to_prefix += '..'
endforeach

foreach name : ['tacgrid-config.cmake', 'tacgrid-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: {
      'VERSION': meson.project_version(),
      'INCLUDEDIR': get_option('includedir'),
      'TO_PREFIX': '/'.join(to_prefix),
    },
    install_dir: get_option('libdir') / 'cmake' / 'tacgrid',
  )
endforeach
