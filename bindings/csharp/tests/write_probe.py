"""Prints a C program that prints the compiler's own sizes, offsets and constants."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "tools"))
from headers import api

facts = {f"constant {name}": name for name in api().constants}
for name, struct in api().structs.items():
    facts[f"size {name}"] = f"sizeof({name})"
    for member in struct.members:
        facts[f"offset {name}.{member.name}"] = f"offsetof({name}, {member.name})"
        facts[f"width {name}.{member.name}"] = f"sizeof((({name} *)0)->{member.name})"
        if member.hook:
            facts[f"hook {name}_{member.name}_hook"] = str(len(member.hook.parameters))
for name, hook in api().hooks.items():
    facts[f"hook {name}"] = str(len(hook.parameters))

print("#include <stddef.h>\n#include <stdio.h>\n#include <tacgrid/tacgrid.h>\nint main(void) {")
for label, value in facts.items():
    print(f'    printf("{label} %lld\\n", (long long){value});')
print("}")
