"""abi_trim.py RECORD CURRENT: prints CURRENT without the fields appended to RECORD's sized structs.

abidiff can suppress such a change by itself, but would then hide any other to the same struct.
"""

import sys
from xml.etree import ElementTree


def sized_structs(abi: ElementTree.Element) -> dict[str, ElementTree.Element]:
    return {
        struct.attrib["name"]: struct
        for struct in abi.iter("class-decl")
        if struct.find("data-member[1]/var-decl[@name='size']") is not None
    }


def main() -> None:
    record, current = (ElementTree.parse(path).getroot() for path in sys.argv[1:])
    recorded = sized_structs(record)
    for name, struct in sized_structs(current).items():
        bits = int(recorded.get(name, struct).attrib["size-in-bits"])
        for field in struct.findall("data-member"):
            if int(field.attrib["layout-offset-in-bits"]) >= bits:
                struct.remove(field)
                struct.set("size-in-bits", str(bits))
    print(ElementTree.tostring(current, encoding="unicode"))


if __name__ == "__main__":
    main()
