"""Reads the reflected declarations of Unreal headers, for the stand-in generator and the lint."""

import re
from dataclasses import dataclass, field
from pathlib import Path

TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|//[^\n]*|/\*.*?\*/', re.DOTALL)
MACRO = re.compile(r"^[ \t]*(UCLASS|USTRUCT|UENUM)\(", re.MULTILINE)
MEMBER = re.compile(r"\b(UPROPERTY|UFUNCTION)\(|\b(public|protected|private):(?!:)|\bGENERATED_BODY\(")
DECLARATOR = re.compile(r"(?P<type>.*?[\s*&>])\s*(?P<name>\w+)\s*(?:=\s*(?P<default>.*))?", re.DOTALL)
CLOSERS = {"(": ")", "{": "}"}


@dataclass
class Variable:
    """A property or a parameter."""

    type: str
    name: str
    default: str | None
    line: int
    specifiers: dict[str, str] = field(default_factory=dict)
    access: str = "public"


@dataclass
class Function:
    name: str
    returns: str
    parameters: list[Variable]
    specifiers: dict[str, str]
    line: int
    is_const: bool = False


@dataclass
class Type:
    kind: str
    name: str
    base: str
    api: str
    specifiers: dict[str, str]
    line: int
    in_namespace: bool
    body: str
    body_line: int = 0
    properties: list[Variable] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)


@dataclass
class Source:
    path: Path
    module: str
    text: str
    includes: list[str]
    types: list[Type]
    delegates: list[Function]


@dataclass
class Module:
    name: str
    folder: Path
    sources: list[Source]
    public: list[str]
    private: list[str]

    def files(self, suffix: str) -> list[Path]:
        return [source.path for source in self.sources if source.path.suffix == suffix]


def closing(text: str, opening: int) -> int:
    """The index of the bracket that closes the one at `opening`."""
    depth = 0
    for index in range(opening, len(text)):
        depth += (text[index] == text[opening]) - (text[index] == CLOSERS[text[opening]])
        if depth == 0:
            return index
    raise ValueError(f"the bracket on line {line_of(text, opening)} is never closed")


def line_of(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def split_commas(text: str) -> list[str]:
    parts = [""]
    depth = 0
    for piece in re.findall(r'"[^"]*"|.', text, re.DOTALL):
        depth += (piece in ("(", "<", "{")) - (piece in (")", ">", "}"))
        if piece == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += piece
    return [" ".join(part.split()) for part in parts if part.strip()]


def parse_specifiers(text: str) -> dict[str, str]:
    """A macro's specifiers, with those under `meta` beside them."""
    specifiers: dict[str, str] = {}
    for part in split_commas(text):
        key, _, value = (side.strip() for side in part.partition("="))
        if key.lower() == "meta":
            specifiers |= parse_specifiers(value[1:-1])
        else:
            specifiers[key] = value.strip('"')
    return specifiers


def parse_variable(text: str, line: int) -> Variable:
    match = DECLARATOR.fullmatch(" ".join(text.split()))
    if match is None:
        raise ValueError(f"line {line}: cannot read the declaration `{text.strip()}`")
    return Variable(match["type"].strip(), match["name"], match["default"], line)


def parse_function(text: str, start: int, specifiers: dict[str, str]) -> Function:
    opening = text.index("(", start)
    end = closing(text, opening)
    line = line_of(text, opening)
    head = parse_variable(re.sub(r"\b(static|virtual)\b", "", text[start:opening]), line)
    parameters = [parse_variable(part, line) for part in split_commas(text[opening + 1 : end])]
    return Function(head.name, head.type, parameters, specifiers, line, text[end + 1 :].lstrip().startswith("const"))


def parse_members(text: str, start: int, end: int, owner: Type) -> None:
    access = "private" if owner.kind == "UCLASS" else "public"
    for match in MEMBER.finditer(text, start, end):
        if match[2]:
            access = match[2]
        elif not match[1]:
            owner.body_line = line_of(text, match.start())
        else:
            after = closing(text, match.end() - 1) + 1
            specifiers = parse_specifiers(text[match.end() : after - 1])
            if match[1] == "UFUNCTION":
                owner.functions.append(parse_function(text, after, specifiers))
            else:
                member = parse_variable(text[after : text.index(";", after)], line_of(text, after) + 1)
                member.specifiers, member.access = specifiers, access
                owner.properties.append(member)


def parse_type(text: str, macro: re.Match[str]) -> Type:
    after = closing(text, macro.end() - 1) + 1
    opening = text.index("{", after)
    end = closing(text, opening)
    head, _, base = text[after:opening].partition(":")
    words = [word for word in head.split() if word != "final"]
    owner = Type(
        kind=macro[1],
        name=words[-1],
        base=base.split()[-1] if base else "",
        api=next((word for word in words if word.endswith("_API")), ""),
        specifiers=parse_specifiers(text[macro.end() : after - 1]),
        line=line_of(text, after),
        in_namespace=text.count("{", 0, after) != text.count("}", 0, after),
        body=text[opening:end],
    )
    parse_members(text, opening, end, owner)
    return owner


def parse_delegates(text: str) -> list[Function]:
    delegates = []
    for match in re.finditer(r"^DECLARE_DYNAMIC_\w+\(", text, re.MULTILINE):
        name, *rest = split_commas(text[match.end() : closing(text, match.end() - 1)])
        line = line_of(text, match.start())
        parameters = [Variable(kind, label, None, line) for kind, label in zip(rest[::2], rest[1::2], strict=True)]
        delegates.append(Function(name, "void", parameters, {}, line))
    return delegates


def parse(path: Path, module: str, raw: str) -> Source:
    text = TOKEN.sub(lambda token: token[0] if token[0].startswith('"') else "\n" * token[0].count("\n"), raw)
    includes = re.findall(r'^#include ["<](.+)[">]', text, re.MULTILINE)
    types = [parse_type(text, macro) for macro in MACRO.finditer(text)]
    return Source(path, module, text, includes, types, parse_delegates(text))


def dependencies(rules: str, visibility: str) -> list[str]:
    calls = re.findall(rf"{visibility}DependencyModuleNames\.Add(?:Range)?\((.*?)\);", rules, re.DOTALL)
    return re.findall(r'"(\w+)"', "".join(calls))


def read_module(folder: Path) -> Module:
    paths = sorted(path for path in folder.rglob("*") if path.suffix in (".h", ".cpp"))
    sources = [parse(path, folder.name, path.read_text(encoding="utf-8-sig")) for path in paths]
    rules = (folder / f"{folder.name}.Build.cs").read_text(encoding="utf-8-sig")
    return Module(folder.name, folder, sources, dependencies(rules, "Public"), dependencies(rules, "Private"))
