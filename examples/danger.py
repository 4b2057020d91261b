"""The library from Python, through ctypes and the batch calls: danger.py [PATH_TO_LIBRARY]."""

import ctypes as c
import sys


class Pos(c.Structure):
    _fields_ = (("x", c.c_int32), ("y", c.c_int32))


class Piece(c.Structure):
    _fields_ = (
        *((name, c.c_uint32) for name in ("size", "flags", "id", "budget")),
        ("at", Pos),
        *((name, c.c_uint32) for name in ("width", "height")),
        *((name, c.c_void_p) for name in ("costs", "starts", "blocked", "no_stop", "halts")),
        *((name, c.c_void_p) for name in ("shape", "weapons")),
        *((name, c.c_uint32) for name in ("weapon_count", "weapon_stride")),
    )


library = c.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libtacgrid.so.1")
library.tac_status_message.restype = c.c_char_p


def call(name: str, *arguments: object) -> None:
    status = getattr(library, f"tac_{name}")(*arguments)
    if status < 0:
        raise RuntimeError(library.tac_status_message(status).decode())


def create(kind: str, *arguments: object) -> c.c_void_p:
    made = c.c_void_p()
    call(f"{kind}_create", *arguments, c.byref(made))
    return made


WIDTH, HEIGHT, SQUARE4, BLOCKED = 12, 3, 0, 255
context = create("context", None)
grid = create("grid", WIDTH, HEIGHT, SQUARE4, None)
costs, threats = create("costs", grid, None), create("threats", grid)
sword = create("shape", grid, (c.c_uint32 * 2)(1, 1), 1, 0)
cells = bytes(BLOCKED if x == 2 else 1 for _ in range(HEIGHT) for x in range(WIDTH))
call("costs_import", costs, cells, c.c_uint64(len(cells)), None)

# One call adds a whole side, and one more answers for a whole row of tiles.
side = (Piece * 2)()
for number, x in enumerate((0, 9)):
    side[number] = Piece(
        c.sizeof(Piece), id=number, budget=2, at=Pos(x, 1), costs=costs, shape=sword
    )
call("threats_add_all", context, threats, side, len(side), 0)
row, safe = (Pos * WIDTH)(*(Pos(x, 1) for x in range(WIDTH))), (c.c_uint8 * WIDTH)()
call("threats_safe_all", threats, row, WIDTH, safe)
print("".join("!."[answer] for answer in safe))

made = {"threats": threats, "shape": sword, "costs": costs, "grid": grid, "context": context}
for kind, pointer in made.items():
    getattr(library, f"tac_{kind}_destroy")(pointer)
