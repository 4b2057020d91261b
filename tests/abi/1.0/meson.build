# Release 1.0's headers, which are never to be edited, and its scenario with the signature that 1.0
# gives. These programs see no newer header, and run on the shared library wherever one is built.
release_dep = declare_dependency(link_with: tacgrid, include_directories: include_directories('.'))

test('1.0-signature', executable('tacgrid-1.0-signature',
  'scenario/run.c', 'scenario/setup.c', 'scenario/signature.c',
  dependencies: release_dep))
test('1.0-structs', executable('tacgrid-1.0-structs', 'structs.c', dependencies: release_dep))
