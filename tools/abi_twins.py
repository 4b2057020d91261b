"""Prints an empty definition of every public function, for libabigail to read."""

from headers import functions

print("#include <tacgrid/tacgrid.h>")
for function in functions():
    parameters = ", ".join(f"{kind} {name}" for kind, name in function.parameters) or "void"
    print(f"{function.result} {function.name}({parameters}) {{}}")
