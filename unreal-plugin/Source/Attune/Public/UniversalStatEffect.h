#pragma once

#include "CoreMinimal.h"
#include "AttuneTypes.h"
#include "GameplayTagContainer.h"
#include "UObject/Object.h"
#include "UniversalStatEffect.generated.h"

class AActor;
class UUniversalStatsComponent;

UENUM(BlueprintType)
enum class EEffectDurationType : uint8
{
	Instant,
	HasDuration,
	Infinite
};

UENUM(BlueprintType)
enum class EEffectStackingType : uint8
{
	None,
	RefreshDuration,
	AddStack
};

USTRUCT(BlueprintType)
struct ATTUNE_API FStatModifierInfo
{
	GENERATED_BODY()

	FStatModifierInfo() = default;
	FStatModifierInfo(FGameplayTag InStatTag, float InMagnitude, EAttuneOperation InOperation = EAttuneOperation::Add)
		: StatTag(InStatTag), Magnitude(InMagnitude), Operation(InOperation)
	{
	}

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Effect")
	FGameplayTag StatTag;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Effect")
	float Magnitude = 0.f;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Effect")
	EAttuneOperation Operation = EAttuneOperation::Add;
};

/** Subclass this for each effect. A world reads the class defaults once, when it first uses the class. */
UCLASS(Abstract, Blueprintable, BlueprintType)
class ATTUNE_API UUniversalStatEffect : public UObject
{
	GENERATED_BODY()

public:
	UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Duration")
	EEffectDurationType DurationType = EEffectDurationType::Instant;

	/** Seconds, for HasDuration. */
	UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Duration", meta = (ClampMin = "0"))
	float Duration = 0.f;

	/** Above 0, the modifiers land once every so many seconds, for each stack, and are not undone. */
	UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Duration", meta = (ClampMin = "0"))
	float Period = 0.f;

	UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Modifiers")
	TArray<FStatModifierInfo> Modifiers;

	/** What the effect is, for stacking, immunity and removal. */
	UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Tags")
	FGameplayTag AssetTag;

	UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Tags")
	FGameplayTagContainer GrantedTags;

	/** Fired once by an instant effect, and held while any other runs. */
	UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Tags")
	FGameplayTagContainer GameplayCues;

	UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Application", meta = (ClampMin = "0", ClampMax = "1"))
	float ApplicationChance = 1.f;

	UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Application")
	FGameplayTagContainer TargetMustHaveTags;

	UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Application")
	FGameplayTagContainer TargetMustNotHaveTags;

	UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Application")
	FGameplayTagContainer RemoveEffectsWithTags;

	/** Needs an AssetTag. */
	UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Stacking")
	EEffectStackingType StackingType = EEffectStackingType::None;

	UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Stacking", meta = (ClampMin = "1"))
	int32 MaxStacks = 1;

	/** Lasting modifiers count once for each stack. */
	UPROPERTY(EditDefaultsOnly, BlueprintReadOnly, Category = "Stacking")
	bool bScaleWithStacks = false;

	/** Called on the class defaults, at application and at each periodic tick. Instigator is null once it is gone. */
	UFUNCTION(BlueprintNativeEvent, BlueprintCallable, Category = "Effect")
	float CalculateModifierMagnitude(UUniversalStatsComponent* TargetComponent, AActor* Instigator, float EffectLevel,
		FGameplayTag StatTag, float BaseMagnitude) const;
	virtual float CalculateModifierMagnitude_Implementation(UUniversalStatsComponent* TargetComponent,
		AActor* Instigator, float EffectLevel, FGameplayTag StatTag, float BaseMagnitude) const;

	/** Whether the runtime has to call CalculateModifierMagnitude. */
	bool UsesMagnitudeHook() const;

protected:
	/** Reflection cannot see a C++ override. A C++ subclass without one clears this to skip the call. */
	bool bMayOverrideHookInCpp = true;
};
