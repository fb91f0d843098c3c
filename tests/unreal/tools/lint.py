"""Checks a plugin for faults that Unreal's tools refuse and a C++ compiler accepts. Usage: lint.py PLUGIN_FOLDER"""

import json
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from reflection import Function, Source, Type, Variable, line_of, read_module

BLUEPRINT_VALUES = {"void", "bool", "uint8", "int32", "int64", "float", "double"}
OTHER_INTEGERS = {"int8", "int16", "uint16", "uint32", "uint64"}
ENGINE_STRUCTS = {"FString", "FName", "FText", "FGuid", "FVector", "FRotator", "FGameplayTag", "FGameplayTagContainer"}
CONTAINERS = {"TArray", "TMap", "TSet"}
WRAPPERS = CONTAINERS | {"TObjectPtr", "TWeakObjectPtr", "TSubclassOf", "const"}
READABLE = {"BlueprintReadOnly", "BlueprintReadWrite"}
EVENTS = {"BlueprintNativeEvent", "BlueprintImplementableEvent"}
CALLABLE = {"BlueprintCallable", "BlueprintPure", "BlueprintSetter"}

# The reflected members of the engine's classes whose names a plugin is likely to reuse.
ACTOR = {"Owner", "Instigator", "Role", "RemoteRole", "Tags", "Layers", "Children", "RootComponent", "InputComponent"}
ACTOR |= {"bHidden", "bReplicates", "InitialLifeSpan", "OnDestroyed", "OnEndPlay"}
INHERITED = {
    "AActor": ACTOR,
    "AGameModeBase": ACTOR | {"GameState", "GameSession", "OptionsString"},
    "UActorComponent": {"ComponentTags", "AssetUserData", "bReplicates", "bAutoActivate", "bIsActive"},
}


@dataclass
class Plugin:
    sources: list[Source]
    module_types: dict[str, str]

    def __post_init__(self) -> None:
        self.types = {each.name: each for source in self.sources for each in source.types}
        self.delegates = {each.name for source in self.sources for each in source.delegates}

    def inherited(self, owner: Type) -> set[str]:
        base = self.types.get(owner.base)
        if base is None:
            return INHERITED.get(owner.base, set())
        return {member.name for member in base.properties} | self.inherited(base)


Findings = Iterator[tuple[int, str]]
RULES: dict[str, Callable[[Source, Plugin], Findings]] = {}


def rule(check: Callable[[Source, Plugin], Findings]) -> Callable[[Source, Plugin], Findings]:
    RULES[check.__name__] = check
    return check


def words(variable: Variable) -> list[str]:
    return re.findall(r"[\w:]+", variable.type)


def has(member: Variable | Function | Type, specifiers: set[str]) -> bool:
    return not specifiers.isdisjoint(member.specifiers)


def properties(source: Source) -> list[Variable]:
    return [member for owner in source.types for member in owner.properties]


def functions(source: Source) -> list[Function]:
    return [member for owner in source.types for member in owner.functions]


def pins(function: Function) -> list[Variable]:
    return [*function.parameters, Variable(function.returns, function.name, None, function.line)]


def reflected(source: Source) -> list[Variable]:
    return properties(source) + [pin for each in functions(source) + source.delegates for pin in pins(each)]


def exposed(source: Source) -> list[Variable]:
    """The properties and pins that Blueprint sees."""
    seen = [each for each in functions(source) if has(each, CALLABLE | EVENTS)] + source.delegates
    return [each for each in properties(source) if has(each, READABLE)] + [pin for each in seen for pin in pins(each)]


def matches(source: Source, pattern: str) -> Iterator[tuple[int, re.Match[str]]]:
    code = re.sub(r'"(?:\\.|[^"\\\n])*"', '""', source.text)
    return ((line_of(code, match.start()), match) for match in re.finditer(pattern, code))


@rule
def missing_category(source: Source, plugin: Plugin) -> Findings:
    members: list[Variable | Function] = [*properties(source), *functions(source)]
    for member in members:
        shown = has(member, READABLE | CALLABLE) or any(re.match("Edit|Visible", key) for key in member.specifiers)
        if shown and "Category" not in member.specifiers:
            yield member.line, f"{member.name} is exposed without a Category"


@rule
def generated_header_last(source: Source, plugin: Plugin) -> Findings:
    wanted = f"{source.path.stem}.generated.h"
    if (source.types or source.delegates) and source.includes[-1:] != [wanted]:
        yield 1, f"the last include must be {wanted}"


@rule
def own_header_first(source: Source, plugin: Plugin) -> Findings:
    own = f"{source.path.stem}.h"
    if source.path.suffix == ".cpp" and own in source.includes[1:]:
        yield 1, f"the first include must be {own}"


@rule
def shadowed_member(source: Source, plugin: Plugin) -> Findings:
    for owner in source.types:
        inherited = plugin.inherited(owner)
        visible = inherited | {member.name for member in owner.properties}
        shadows = [member for member in owner.properties if member.name in inherited]
        shadows += [pin for function in owner.functions for pin in function.parameters if pin.name in visible]
        for shadow in shadows:
            yield shadow.line, f"{shadow.name} shadows a reflected member of {owner.name}"


@rule
def type_unknown_to_blueprint(source: Source, plugin: Plugin) -> Findings:
    for variable in exposed(source):
        for word in words(variable):
            own = plugin.types.get(word)
            if word in OTHER_INTEGERS or (own and own.kind != "UCLASS" and not has(own, {"BlueprintType"})):
                yield variable.line, f"Blueprint cannot use the {word} of {variable.name}"


@rule
def enum_base(source: Source, plugin: Plugin) -> Findings:
    for each in source.types:
        if each.kind == "UENUM" and has(each, {"BlueprintType"}) and each.base != "uint8":
            yield each.line, f"{each.name} must be based on uint8"


@rule
def unreflected_type(source: Source, plugin: Plugin) -> Findings:
    known = BLUEPRINT_VALUES | OTHER_INTEGERS | ENGINE_STRUCTS | WRAPPERS | plugin.types.keys() | plugin.delegates
    for variable in reflected(source):
        for word in words(variable):
            if word not in known and not re.fullmatch("[UA][A-Z]\\w+", word):
                yield variable.line, f"{variable.name} has the type {word}, which is not reflected"


@rule
def misplaced_pointer(source: Source, plugin: Plugin) -> Findings:
    for variable in reflected(source):
        if re.search(r"\b(?![UA][A-Z])\w+\s*\*", variable.type):
            yield variable.line, f"{variable.name} points to something that is not an object"
    for pin in (pin for each in functions(source) + source.delegates for pin in pins(each)):
        if "TObjectPtr" in words(pin):
            yield pin.line, f"{pin.name} must be a plain pointer, not a TObjectPtr"


@rule
def private_exposed(source: Source, plugin: Plugin) -> Findings:
    for member in properties(source):
        if member.access == "private" and has(member, READABLE) and not has(member, {"AllowPrivateAccess"}):
            yield member.line, f"{member.name} is private, and exposed without AllowPrivateAccess"


@rule
def array_by_value(source: Source, plugin: Plugin) -> Findings:
    for function in functions(source):
        for pin in function.parameters:
            by_reference = pin.type.startswith("const ") and pin.type.endswith("&")
            if (
                has(function, EVENTS | {"NetMulticast", "Server", "Client"})
                and "TArray" in words(pin)
                and not by_reference
            ):
                yield pin.line, f"{function.name} must take {pin.name} by const reference"


@rule
def overloaded_function(source: Source, plugin: Plugin) -> Findings:
    for owner in source.types:
        for index, function in enumerate(owner.functions):
            if any(earlier.name == function.name for earlier in owner.functions[:index]):
                yield function.line, f"{function.name} is overloaded"


@rule
def type_in_namespace(source: Source, plugin: Plugin) -> Findings:
    return ((each.line, f"{each.name} is in a namespace or a class") for each in source.types if each.in_namespace)


@rule
def nested_container(source: Source, plugin: Plugin) -> Findings:
    for variable in reflected(source):
        if sum(word in CONTAINERS for word in words(variable)) > 1:
            yield variable.line, f"{variable.name} nests containers"


@rule
def handler_not_reflected(source: Source, plugin: Plugin) -> Findings:
    named = [(line, match[1], match[2]) for line, match in matches(source, r"Dynamic\([^;]*?&(\w+)::(\w+)\)")]
    for owner in source.types:
        for member in owner.properties:
            keys = member.specifiers.keys() & {"ReplicatedUsing", "BlueprintSetter", "BlueprintGetter"}
            named += [(member.line, owner.name, member.specifiers[key]) for key in keys]
    for line, class_name, name in named:
        if class_name in plugin.types and all(each.name != name for each in plugin.types[class_name].functions):
            yield line, f"{class_name}::{name} must be a UFUNCTION"


@rule
def accidental_output(source: Source, plugin: Plugin) -> Findings:
    for pin in exposed(source):
        if pin.type.endswith("&") and not pin.type.startswith("const ") and not pin.name.startswith("Out"):
            yield pin.line, f"{pin.name} becomes an output pin: make it const, or call it Out{pin.name}"


@rule
def pure_without_output(source: Source, plugin: Plugin) -> Findings:
    for function in functions(source):
        outputs = [pin for pin in function.parameters if pin.name.startswith("Out")]
        if has(function, {"BlueprintPure"}) and function.returns == "void" and not outputs:
            yield function.line, f"{function.name} is pure and has no output"


@rule
def uninitialised_member(source: Source, plugin: Plugin) -> Findings:
    for member in (member for owner in source.types if owner.kind == "USTRUCT" for member in owner.properties):
        plain = member.type in BLUEPRINT_VALUES | OTHER_INTEGERS or re.match(r"E[A-Z]|TObjectPtr|.*\*$", member.type)
        if plain and member.default is None:
            yield member.line, f"{member.name} has no initial value"


@rule
def missing_export(source: Source, plugin: Plugin) -> Findings:
    wanted = f"{source.module.upper()}_API"
    for each in source.types:
        if "Public" in source.path.parts and each.kind != "UENUM" and each.api != wanted:
            yield each.line, f"{each.name} is public and lacks {wanted}"


@rule
def malformed_type(source: Source, plugin: Plugin) -> Findings:
    for each in source.types:
        prefix = {"UENUM": "E", "USTRUCT": "F", "UCLASS": each.base[:1]}[each.kind]
        if not each.name.startswith(prefix):
            yield each.line, f"{each.name} must start with {prefix}"
        if each.kind != "UENUM" and not each.body_line:
            yield each.line, f"{each.name} lacks GENERATED_BODY"


@rule
def not_replicable(source: Source, plugin: Plugin) -> Findings:
    def holds_map(variable: Variable) -> bool:
        structs = [plugin.types[word] for word in words(variable) if word.startswith("F") and word in plugin.types]
        inner = (member for struct in structs for member in struct.properties)
        return not {"TMap", "TSet"}.isdisjoint(words(variable)) or any(map(holds_map, inner))

    for owner in source.types:
        for member in (each for each in owner.properties if has(each, {"Replicated", "ReplicatedUsing"})):
            if holds_map(member):
                yield member.line, f"{member.name} holds a map or a set, which do not replicate"
            if not any(f"DOREPLIFETIME({owner.name}, {member.name})" in each.text for each in plugin.sources):
                yield member.line, f"{member.name} has no DOREPLIFETIME"


@rule
def exceptions_or_rtti(source: Source, plugin: Plugin) -> Findings:
    for line, match in matches(source, r"\b(try|throw|catch|dynamic_cast|typeid)\b"):
        yield line, f"{match[1]} needs exceptions or RTTI"


@rule
def tag_outside_runtime_module(source: Source, plugin: Plugin) -> Findings:
    for line, _ in matches(source, r"\bUE_DEFINE_GAMEPLAY_TAG"):
        if plugin.module_types[source.module] != "Runtime":
            yield line, "only a Runtime module may define a native gameplay tag"


def lint(plugin: Plugin) -> Iterator[tuple[str, str]]:
    """Gives the rule and the message of each finding."""
    for source in plugin.sources:
        for name, check in RULES.items():
            yield from ((name, f"{source.path}:{line}: {message}") for line, message in check(source, plugin))


def dangling_redirects(config: str, plugin: Plugin) -> list[str]:
    """The redirects whose new name is not a reflected type of their kind. Only an enum's name keeps its prefix."""
    known = {(each.kind, each.name if each.kind == "UENUM" else each.name[1:]) for each in plugin.types.values()}
    redirects = re.findall(r'\+(Class|Struct|Enum)Redirects=.*NewName="/Script/\w+\.(\w+)"', config)
    return [name for kind, name in redirects if (f"U{kind.upper()}", name) not in known]


def main(folder: Path) -> int:
    descriptor = json.loads((folder / "Attune.uplugin").read_text(encoding="utf-8"))
    module_types = {module["Name"]: module["Type"] for module in descriptor["Modules"]}
    sources = [source for name in module_types for source in read_module(folder / "Source" / name).sources]
    plugin = Plugin(sources, module_types)
    findings = [f"{message} [{name}]" for name, message in lint(plugin)]
    config = (folder / "Config/DefaultAttune.ini").read_text(encoding="utf-8")
    findings += [f"a redirect leads to {name}, which does not exist" for name in dangling_redirects(config, plugin)]
    print(*findings, f"{len(RULES)} rules, {len(plugin.types)} reflected types, {len(findings)} findings", sep="\n")
    return 1 if findings or not plugin.types else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
