#pragma once

#include "CoreMinimal.h"
#include "GameplayTagContainer.h"
#include "AttuneTypes.generated.h"

class AActor;

/** Value = (Base + sum of Adds) * (1 + sum of AddPercents) * product of Multiplies, unless there is an Override. */
UENUM(BlueprintType)
enum class EAttuneOperation : uint8
{
	Add,
	Multiply,
	Override,
	AddPercent
};

/** What became of an effect, an activation or a hit. */
UENUM(BlueprintType)
enum class EAttuneOutcome : uint8
{
	Applied,
	Stacked,
	/** Asked inside a hook; it happens when the write that called the hook is done. */
	Deferred,
	NotAuthority,
	MissingTags,
	Blocked,
	Immune,
	Chance,
	NotGranted,
	CannotAfford,
	OnCooldown,
	NoCharges,
	BadTarget,
	Busy,
	/** The call was wrong, and the log says why. */
	Failed
};

UENUM(BlueprintType)
enum class EAttuneExplainKind : uint8
{
	Base,
	Modifier,
	LowerCap,
	UpperCap,
	Result
};

UENUM(BlueprintType)
enum class EAttuneExplainState : uint8
{
	Counted,
	Suspended,
	Outranked
};

/** One reason why a stat has its value. */
USTRUCT(BlueprintType)
struct ATTUNE_API FAttuneExplainLine
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	EAttuneExplainKind Kind = EAttuneExplainKind::Base;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	EAttuneOperation Operation = EAttuneOperation::Add;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	EAttuneExplainState State = EAttuneExplainState::Counted;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	float Value = 0.f;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	int32 Stacks = 0;

	/** The effect, or the stat that a cap follows. */
	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	FName Name;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	TObjectPtr<AActor> Source = nullptr;
};

USTRUCT(BlueprintType)
struct ATTUNE_API FAttuneActiveEffect
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	FGuid Handle;

	/** Its name in JSON, or the path of its class. */
	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	FName Name;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	TObjectPtr<AActor> Source = nullptr;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	int32 Stacks = 0;

	/** -1 if it never runs out. */
	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	float SecondsLeft = 0.f;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	bool bSuspended = false;
};

USTRUCT(BlueprintType)
struct ATTUNE_API FAttuneDamageResult
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	EAttuneOutcome Outcome = EAttuneOutcome::Failed;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	float Absorbed = 0.f;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	float Dealt = 0.f;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	bool bKilled = false;
};

USTRUCT(BlueprintType)
struct ATTUNE_API FAttuneAbilityState
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	bool bGranted = false;

	/** Casting or channelling. */
	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	bool bActive = false;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	int32 Charges = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	int32 MaxCharges = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	float CooldownSeconds = 0.f;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	float RechargeSeconds = 0.f;

	UPROPERTY(BlueprintReadOnly, Category = "Attune")
	float ActiveSeconds = 0.f;
};

/** Which components a bulk call reaches. An empty filter reaches all of them. */
USTRUCT(BlueprintType)
struct ATTUNE_API FAttuneTagFilter
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Attune")
	FGameplayTagContainer MustHaveTags;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Attune")
	FGameplayTagContainer MustNotHaveTags;
};
