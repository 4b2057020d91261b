# The package's templates are shared with CMakeLists.txt, so installing does not need CMake.
fs = import('fs')
libdir = get_option('libdir')

to_prefix = []
foreach part : libdir.split('/') + ['cmake', 'tacgrid']
  to_prefix += '..'
endforeach

header_names = ['tacgrid.h']
foreach line : fs.read('../include/tacgrid/tacgrid.h').split('\n')
  if line.startswith('#include "')
    header_names += line.split('"')[1]
  endif
endforeach

package = {
  'VERSION': meson.project_version(),
  'POINTER_SIZE': cc.sizeof('void *'),
  'TO_PREFIX': fs.is_absolute(libdir) ? get_option('prefix') : '/'.join(to_prefix),
  'INCLUDEDIR': get_option('includedir'),
  'HEADERS': ' '.join(header_names),
  'STATIC': '',
  'SHARED': '',
  'IMPLIB': '',
}
foreach kind, built : libraries
  package += {kind.to_upper(): libdir / fs.name(built.full_path())}
endforeach
if host_machine.system() == 'windows' and 'shared' in libraries
  package += {
    'SHARED': get_option('bindir') / fs.name(libraries['shared'].full_path()),
    'IMPLIB': libdir / (cc.get_argument_syntax() == 'msvc' ? 'tacgrid.lib' : 'libtacgrid.dll.a'),
  }
endif

foreach name : ['tacgrid-config.cmake', 'tacgrid-config-version.cmake']
  configure_file(input: name + '.in', output: name, configuration: package,
    install_dir: libdir / 'cmake' / 'tacgrid')
endforeach
