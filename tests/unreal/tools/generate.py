"""Stands in for Unreal's header and build tools. Usage: generate.py OUTPUT_FOLDER MODULE_FOLDER..."""

import re
import sys
from pathlib import Path

from reflection import Function, Module, Source, Type, read_module

STAND_INS = Path(__file__).resolve().parent.parent / "standins"


def replicated_structs(types: dict[str, Type]) -> set[str]:
    """The structs inside replicated properties, which need comparing."""
    pending = [
        member for each in types.values() for member in each.properties if "ReplicatedUsing" in member.specifiers
    ]
    found: set[str] = set()
    while pending:
        for name in set(re.findall(r"\w+", pending.pop().type)) & types.keys() - found:
            found.add(name)
            pending += types[name].properties
    return found


def body(owner: Type) -> str:
    collect = "void StandInCollect(StandIn::FCollector& Collector)"
    if owner.kind == "USTRUCT":
        return f"{collect}; bool StandInSame(const {owner.name}& Other) const;"
    remote = "".join(
        f" virtual void {function.name}_Implementation({signature(function)});"
        for function in owner.functions
        if "NetMulticast" in function.specifiers
    )
    capture = "StandIn::FUpdate StandInCapture(FName Property) const"
    return f"STANDIN_CLASS({owner.name}, {owner.base}) {collect} override; {capture} override;{remote} private:"


def header(source: Source) -> str:
    file_id = f"FID_{source.path.stem}"
    lines = ["#pragma once", '#include "UObject/ScriptMacros.h"', "#undef CURRENT_FILE_ID"]
    lines.append(f"#define CURRENT_FILE_ID {file_id}")
    lines += [f"#define {file_id}_{each.body_line} {body(each)}" for each in source.types if each.kind != "UENUM"]
    return "\n".join(lines) + "\n"


def signature(function: Function) -> str:
    return ", ".join(f"{parameter.type} {parameter.name}" for parameter in function.parameters)


def thunk(owner: Type, function: Function) -> str:
    """The body that the engine generates for an event or a multicast."""
    const = "const" if function.is_const else ""
    arguments = ", ".join(parameter.name for parameter in function.parameters)
    head = f"{function.returns} {owner.name}::{function.name}({signature(function)}) {const}"
    native = f"{function.name}_Implementation({arguments})"
    if "NetMulticast" in function.specifiers:
        return f"{head} {{ StandIn::Multicast(*this, [=](UObject& To) {{ static_cast<ThisClass&>(To).{native}; }}); }}"
    if "BlueprintNativeEvent" not in function.specifiers:
        return ""
    script = f"reinterpret_cast<{function.returns} (*)({const} ThisClass*, {signature(function)})>(Script)"
    return f"""{head} {{
        ++StandIn::EventCalls;
        static const FName Event("{function.name}");
        void* Script = GetClass()->FindFunctionByName(Event)->StandInScript;
        return Script ? {script}(this, {arguments}) : {native};
    }}"""


def definitions(owner: Type, module: str, compared: set[str]) -> list[str]:
    name = owner.name
    visits = "".join(f"Collector.Visit({member.name}); " for member in owner.properties)
    if owner.kind == "USTRUCT":
        lines = [f"void {name}::StandInCollect(StandIn::FCollector& Collector) {{ {visits}}}"]
        if name in compared:
            same = " && ".join(f"StandIn::Same({member.name}, Other.{member.name})" for member in owner.properties)
            lines.append(f"bool {name}::StandInSame(const {name}& Other) const {{ return {same}; }}")
        return lines
    # As in the engine, a value that the client already has raises no notification.
    captures = "".join(
        f"""if (Property == "{member.name}") return [Value = {member.name}](UObject& To) {{
            ThisClass& Client = static_cast<ThisClass&>(To);
            if (!StandIn::Same(Client.{member.name}, Value)) {{
                Client.{member.name} = Value;
                Client.{member.specifiers["ReplicatedUsing"]}();
            }}
        }};\n"""
        for member in owner.properties
        if "ReplicatedUsing" in member.specifiers
    )
    made = f'StandIn::AddNativeClass<{name}>("/Script/{module}.{name[1:]}")'
    events = "".join(
        f'Class->StandInAddEvent("{function.name}"); '
        for function in owner.functions
        if "BlueprintNativeEvent" in function.specifiers
    )
    register = f"[] {{ UClass* Class = {name}::StaticClass(); {events}return Class; }}()"
    return [
        f"UClass* {name}::StaticClass() {{ static UClass* const Made = {made}; return Made; }}",
        f"[[maybe_unused]] static const UClass* const Registered{name} = {register};",
        f"void {name}::StandInCollect(StandIn::FCollector& Collector) {{ Super::StandInCollect(Collector); {visits}}}",
        f"StandIn::FUpdate {name}::StandInCapture(FName Property) const {{",
        f"{captures}return Super::StandInCapture(Property); }}",
        *(thunk(owner, function) for function in owner.functions),
    ]


def write_if_changed(path: Path, text: str) -> None:
    """Leaves an unchanged file's date alone, so that make rebuilds nothing for it."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def write_module(output: Path, module: Module) -> None:
    sources = [source for source in module.sources if source.types]
    types = {each.name: each for source in sources for each in source.types if each.kind != "UENUM"}
    compared = replicated_structs(types)
    for source in sources:
        write_if_changed(output / f"{source.path.stem}.generated.h", header(source))
    lines = [f'#include "{source.path.name}"' for source in sources]
    lines.append(f'#include "{STAND_INS}/Runtime/StandInReflection.h"')
    for each in types.values():
        lines += definitions(each, module.name, compared)
    # Joined in one file, as the engine's unity builds do, so that names which collide there collide here.
    lines += [f'#include "{path}"' for path in module.files(".cpp")]
    write_if_changed(output / f"{module.name}.cpp", "\n".join(lines) + "\n")


def visible(names: list[str], modules: dict[str, Module]) -> list[str]:
    """These modules, and those that they depend on publicly."""
    inherited = [each for name in names if name in modules for each in visible(modules[name].public, modules)]
    return list(dict.fromkeys(names + inherited))


def make_rules(module: Module, modules: dict[str, Module]) -> str:
    """A module sees only the headers of those that its Build.cs names."""
    seen = visible(module.public + module.private, modules)
    ours = [module, *(modules[name] for name in seen if name in modules)]
    flags = [f"-I{each.folder}/Public -I$(GENERATED)/{each.name} -D{each.name.upper()}_API=$(EXPORT)" for each in ours]
    flags.append(f"-I{module.folder}/Private")
    flags += [
        "$(LIBRARY_FLAGS)" if name == "AttuneLibrary" else f"-I{STAND_INS}/{name}" for name in seen - modules.keys()
    ]
    return (
        f"{module.name}_FLAGS := {' '.join(sorted(flags))}\n"
        f"{module.name}_FOLDER := {module.folder}\n"
        f"MODULES += {module.name}\n"
    )


def main(output: Path, folders: list[Path]) -> None:
    modules = {folder.name: read_module(folder.resolve()) for folder in folders}
    for module in modules.values():
        write_module(output / module.name, module)
        write_if_changed(output / module.name / "rules.mk", make_rules(module, modules))


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(folder) for folder in sys.argv[2:]])
