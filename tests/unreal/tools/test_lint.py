"""Puts one fault at a time into a clean module, and expects the lint to find that fault and no other."""

import unittest
from pathlib import Path

from lint import RULES, Plugin, dangling_redirects, lint
from reflection import parse

HEADER = """
#include "CoreMinimal.h"
#include "Trap.generated.h"

UENUM(BlueprintType)
enum class ETrapKind : uint8 { Spikes };

USTRUCT(BlueprintType)
struct GAME_API FTrapHit
{
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, Category = "Hit")
    float Damage = 0.f;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FOnSprung, int32, Count);

UCLASS()
class GAME_API ATrap : public AActor
{
    GENERATED_BODY()

public:
    UPROPERTY(BlueprintReadOnly, ReplicatedUsing = OnRep_Hits, Category = "Trap")
    TArray<FTrapHit> Hits;

    UFUNCTION(BlueprintPure, Category = "Query")
    bool CanSpring(AActor* Victim, FString& OutReason) const;

    UFUNCTION(BlueprintImplementableEvent)
    void OnSprung(const TArray<AActor*>& Victims);

private:
    UFUNCTION()
    void OnRep_Hits();

    UPROPERTY(BlueprintReadOnly, Category = "Trap", meta = (AllowPrivateAccess = "true"))
    ETrapKind Kind;

    UPROPERTY()
    uint64 Seed;

    // A comment may say throw.
    void Arm() { Log("so may a string: throw"); Timer.AddDynamic(this, &ATrap::OnRep_Hits); DOREPLIFETIME(ATrap, Hits); }
};

UCLASS()
class GAME_API APit : public ATrap
{
    GENERATED_BODY()

    UPROPERTY()
    int32 Depth;
};
"""
CLEAN = {"Game/Public/Trap.h": HEADER, "Game/Private/Trap.cpp": '#include "Trap.h"\n#include "Engine/World.h"'}

FAULTS = [
    ("own_header_first", '#include "Trap.h"', '#include "Early.h"\n#include "Trap.h"'),
    ("missing_category", ', Category = "Hit"', ""),
    ("missing_category", ', Category = "Query"', ""),
    ("generated_header_last", '"Trap.generated.h"', '"Trap.generated.h"\n#include "Late.h"'),
    ("generated_header_last", "Trap.generated.h", "Other.generated.h"),
    ("shadowed_member", "AActor* Victim", "AActor* Instigator"),
    ("shadowed_member", "AActor* Victim", "AActor* Seed"),
    ("shadowed_member", "int32 Depth", "int32 Seed"),
    ("shadowed_member", "int32 Depth", "int32 Role"),
    *(
        ("type_unknown_to_blueprint", "ETrapKind Kind", f"{name} Kind")
        for name in ("int8", "int16", "uint16", "uint64")
    ),
    ("type_unknown_to_blueprint", "int32, Count", "uint32, Count"),
    ("type_unknown_to_blueprint", "USTRUCT(BlueprintType)", "USTRUCT()"),
    ("enum_base", ": uint8", ": int32"),
    ("unreflected_type", "uint64 Seed", "uint64_t Seed"),
    ("unreflected_type", "uint64 Seed", "FPlainStruct Seed"),
    ("unreflected_type", "AActor* Victim", "attune::Actor Victim"),
    ("misplaced_pointer", "uint64 Seed", "FTrapHit* Seed"),
    ("misplaced_pointer", "AActor* Victim", "TObjectPtr<AActor> Victim"),
    ("private_exposed", ', meta = (AllowPrivateAccess = "true")', ""),
    ("array_by_value", "const TArray<AActor*>&", "TArray<AActor*>"),
    ("overloaded_function", "void OnSprung", "void CanSpring"),
    ("type_in_namespace", "UCLASS()\nclass GAME_API APit", "namespace Traps {\nUCLASS()\nclass GAME_API APit"),
    ("nested_container", "uint64 Seed", "TMap<FName, TArray<int32>> Seed"),
    ("handler_not_reflected", "&ATrap::OnRep_Hits", "&ATrap::Arm"),
    ("handler_not_reflected", "= OnRep_Hits", "= Arm"),
    ("accidental_output", "OutReason", "Reason"),
    ("pure_without_output", "bool CanSpring(AActor* Victim, FString& OutReason)", "void CanSpring(AActor* Victim)"),
    ("uninitialised_member", "Damage = 0.f", "Damage"),
    ("missing_export", "GAME_API APit", "APit"),
    ("malformed_type", "APit", "UPit"),
    ("malformed_type", "GENERATED_BODY()\n\n    UPROPERTY()\n    int32", "UPROPERTY()\n    int32"),
    ("not_replicable", "float Damage = 0.f", "TMap<FName, float> Damage"),
    ("not_replicable", "DOREPLIFETIME(ATrap, Hits);", ""),
    ("exceptions_or_rtti", "void Arm() {", "void Arm() { throw 1;"),
    ("exceptions_or_rtti", "void Arm() {", "void Arm() { dynamic_cast<APit*>(this);"),
    ("tag_outside_runtime_module", "UENUM(", 'UE_DEFINE_GAMEPLAY_TAG(Armed, "Armed");\nUENUM('),
]


def broken_rules(right: str, wrong: str) -> set[str]:
    sources = [parse(Path(path), "Game", text.replace(right, wrong)) for path, text in CLEAN.items()]
    return {name for name, _ in lint(Plugin(sources, {"Game": "Editor"}))}


class LintTests(unittest.TestCase):
    def test_a_clean_module_passes(self) -> None:
        self.assertEqual(broken_rules("", ""), set())

    def test_each_fault_is_found(self) -> None:
        for name, right, wrong in FAULTS:
            with self.subTest(rule=name, fault=wrong or f"without {right}"):
                self.assertEqual(broken_rules(right, wrong), {name})

    def test_a_dangling_redirect_is_found(self) -> None:
        plugin = Plugin([parse(Path("Trap.h"), "Game", HEADER)], {})
        redirects = [("Class", "Trap"), ("Enum", "ETrapKind"), ("Class", "ATrap"), ("Struct", "Pit")]
        config = "\n".join(
            f'+{kind}Redirects=(OldName="Old",NewName="/Script/Game.{name}")' for kind, name in redirects
        )
        self.assertEqual(dangling_redirects(config, plugin), ["ATrap", "Pit"])

    def test_each_rule_has_a_fault(self) -> None:
        self.assertEqual({name for name, _, _ in FAULTS}, RULES.keys())


if __name__ == "__main__":
    unittest.main()
