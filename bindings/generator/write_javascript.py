"""The raw layer for JavaScript, as TypeScript, for a wasm32 build of the library."""

import json
from dataclasses import replace

from headers import Api, Function, Member, Struct, version

POINTER_SIZE = 4
BANNER = "// Generated from the public headers by bindings/generator. Do not edit.\n"


def doc(comment: str, indent: str = "") -> str:
    return f"{indent}/** {comment} */\n" if comment else ""


def is_wide(kind: str) -> bool:
    return kind in ("int64_t", "uint64_t")


def script_type(kind: str) -> str:
    """A pointer is an address, and so is a struct that C passes by value."""
    return "void" if kind == "void" else "bigint" if is_wide(kind) else "number"


def signature(api: Api, function: Function) -> str:
    for kind, _ in function.parameters:
        if kind in api.structs and len(api.structs[kind].members) == 1:
            raise ValueError(f"{function.name}: wasm passes a struct of one member as that member")
    if function.result in api.structs:
        raise ValueError(f"{function.name}: wasm returns a struct through a hidden parameter")
    listed = ", ".join(f"{name}: {script_type(kind)}" for kind, name in function.parameters)
    return f"({listed}) => {script_type(function.result)}"


def interface(api: Api, name: str, functions: dict[str, Function]) -> str:
    lines = (
        f"{doc(function.comment, '  ')}  readonly {json.dumps(key)}: {signature(api, function)};\n"
        for key, function in functions.items()
    )
    return f"export interface {name} {{\n{''.join(lines)}}}\n"


def hooks(api: Api) -> dict[str, Function]:
    """Those that are declared inside a struct are named STRUCT.MEMBER."""
    return api.hooks | {
        f"{struct.name}.{member.name}": member.hook
        for struct in api.structs.values()
        for member in struct.members
        if member.hook
    }


def stored_type(api: Api, kind: str) -> str:
    """A struct's name, "pointer", "void", or an integer such as "uint32"."""
    if kind.endswith("*") or kind in api.hooks:
        return "pointer"
    return kind if kind in api.structs else api.aliases.get(kind, kind).removesuffix("_t")


def hook_types(api: Api) -> dict[str, object]:
    return {
        name: {
            "result": stored_type(api, hook.result),
            "parameters": [stored_type(api, kind) for kind, _ in hook.parameters],
        }
        for name, hook in hooks(api).items()
    }


def placed(api: Api, struct: Struct) -> list[tuple[Member, int]]:
    return list(zip(struct.members, api.layout(struct.name, POINTER_SIZE)[0], strict=True))


def layout(api: Api, struct: Struct) -> dict[str, object]:
    members = {
        member.name: [offset, stored_type(api, member.type), member.length]
        for member, offset in placed(api, struct)
    }
    return {"size": api.layout(struct.name, POINTER_SIZE)[1], "members": members}


def struct_type(api: Api, struct: Struct) -> str:
    def member_type(member: Member) -> str:
        nested = member.type in api.structs
        one = f'Structs["{member.type}"]' if nested else script_type(member.type)
        return f"{one}[]" if member.length else one

    members = " ".join(f"{member.name}: {member_type(member)};" for member in struct.members)
    return f"{doc(struct.comment, '  ')}  {struct.name}: {{ {members} }};\n"


def table(name: str, rows: dict[str, object]) -> str:
    lines = "".join(f"  {json.dumps(key)}: {json.dumps(row)},\n" for key, row in rows.items())
    return f"export const {name} = {{\n{lines}}} as const;\n"


def declarations(api: Api) -> str:
    structs = api.structs.values()
    parts = [
        BANNER,
        table("constants", dict(api.constants)),
        doc("Each member is its offset, its type, and its length if it is an array.")
        + table("layouts", {struct.name: layout(api, struct) for struct in structs}),
        table("hookTypes", hook_types(api)),
        f"export interface Structs {{\n{''.join(struct_type(api, s) for s in structs)}}}\n",
        interface(api, "Hooks", hooks(api)),
        interface(api, "Functions", {function.name: function for function in api.functions}),
    ]
    return "\n".join(parts)


def enum(name: str, values: dict[str, int]) -> str:
    listed = "".join(f"  {key} = {value},\n" for key, value in values.items())
    return f"export const enum {name} {{\n{listed}}}\n"


def inlined(api: Api) -> str:
    """The same numbers as enums, which the bundler writes into the native layer as literals."""
    parts = [BANNER, enum("C", {k.removeprefix("TAC_"): v for k, v in api.constants.items()})]
    for struct in api.structs.values():
        offsets = {member.name: offset for member, offset in placed(api, struct)}
        size = api.layout(struct.name, POINTER_SIZE)[1]
        parts.append(enum(struct.name, offsets | {"sizeof": size}))
    return "\n".join(parts)


# The types that src/recipes makes again after a kill.
WITH_RECIPES = {
    "tac_costs",
    "tac_cover",
    "tac_heights",
    "tac_screeps_world",
    "tac_terrain",
    "tac_walls",
}
CONTEXT = "tac_context *"


def guard(api: Api, function: Function) -> tuple[str, str]:
    """The statement of src/guard.ts that comes before a call, and the function that ends it."""
    written = [
        (kind, name)
        for kind, name in function.parameters
        if kind.rstrip(" *") in api.objects and kind != CONTEXT
    ]
    if not written or function.result.endswith("*"):
        return "begin()", "end"
    kind, subject = written[-1]
    if kind.rstrip(" *") in WITH_RECIPES:
        return "beginEdit()", "end"
    if kind.endswith("**"):
        return "beginCreation()", "end"
    if function.name.endswith("_destroy"):
        return "begin()", "end"
    return f"beginChange({subject})", "endChange"


def guarded_function(api: Api, function: Function) -> str:
    """A function of its own for each, so that the engine can inline the call into wasm."""
    contexts = [p for p in function.parameters if p[0].endswith(CONTEXT)]
    rest = replace(function, parameters=[p for p in function.parameters if p not in contexts])
    begin, end = guard(api, function)
    values = ", ".join(name for _, name in function.parameters)
    steps = [f"const {name} = guard.context();" for _, name in contexts]
    steps += [f"guard.{begin};", f"return guard.{end}(library.{function.name}({values}));"]
    head = signature(api, rest).replace(" =>", ":")
    return f"  {function.name}: {head} => {{ {' '.join(steps)} }},\n"


def guarded(api: Api) -> str:
    """The functions as the native layer calls them: under a guard, which supplies the context."""
    lines = "".join(guarded_function(api, function) for function in api.functions)
    return (
        f"{BANNER}"
        'import * as guard from "../guard.js";\n'
        'import { library } from "../wasm.js";\n\n'
        f"export const guarded = {{\n{lines}}};\n"
    )


def files(api: Api) -> dict[str, str]:
    return {
        "declarations.ts": declarations(api),
        "guarded.ts": guarded(api),
        "numbers.ts": inlined(api),
        "version": version(),
    }
