#pragma once

#include "CoreMinimal.h"
#include "AttuneSave.h"
#include "AttuneTypes.h"
#include "Subsystems/WorldSubsystem.h"
#include "UniversalEffectSpec.h"
#include "AttuneSubsystem.generated.h"

class FAttuneRuntime;
class UUniversalStatsComponent;

/** Owns a game world's runtime, steps it once a frame, and offers the calls that concern many components. */
UCLASS()
class ATTUNE_API UAttuneSubsystem : public UTickableWorldSubsystem
{
	GENERATED_BODY()

public:
	/** Null outside game and Play In Editor worlds. */
	static UAttuneSubsystem* Get(const UObject* WorldContext);

	/**
	 * The runtime of the actors with authority or, on a client, the mirror of the server's. Each is made on first use.
	 * Null if the library did not load or the world is ending.
	 */
	TSharedPtr<FAttuneRuntime> GetRuntime(bool bAuthority = true);

	/** Adds definitions, or replaces those with the same names while they run. Bad JSON changes nothing. */
	UFUNCTION(BlueprintCallable, Category = "Attune|Definitions")
	bool LoadDefinitions(const FString& Json, FString& OutError);

	UFUNCTION(BlueprintCallable, Category = "Attune|Definitions")
	bool LoadDefinitionsFromFile(const FString& FilePath, FString& OutError);

	/** An instant change to every matching component that has the stat. Returns how many. */
	UFUNCTION(BlueprintCallable, Category = "Attune|Bulk", meta = (AutoCreateRefTerm = "Filter"))
	int32 ModifyStatWhere(
		const FAttuneTagFilter& Filter, FGameplayTag StatTag, EAttuneOperation Operation, float Magnitude);

	/** Returns how many components took the effect. */
	UFUNCTION(BlueprintCallable, Category = "Attune|Bulk", meta = (AutoCreateRefTerm = "Filter"))
	int32 ApplyEffectWhere(const FAttuneTagFilter& Filter, const FUniversalEffectSpec& EffectSpec);

	UFUNCTION(BlueprintCallable, Category = "Attune|Bulk", meta = (AutoCreateRefTerm = "Filter"))
	int32 ApplyNamedEffectWhere(
		const FAttuneTagFilter& Filter, FName Effect, AActor* Source = nullptr, float Level = 1.f);

	UFUNCTION(BlueprintCallable, Category = "Attune|Bulk")
	int32 ApplyEffectToMany(
		const TArray<UUniversalStatsComponent*>& Components, const FUniversalEffectSpec& EffectSpec);

	UFUNCTION(BlueprintCallable, Category = "Attune|Bulk", meta = (AutoCreateRefTerm = "Filter"))
	int32 CountWhere(const FAttuneTagFilter& Filter);

	UFUNCTION(BlueprintCallable, Category = "Attune|Bulk", meta = (AutoCreateRefTerm = "Filter"))
	TArray<UUniversalStatsComponent*> FindWhere(const FAttuneTagFilter& Filter);

	UFUNCTION(BlueprintCallable, Category = "Attune|Save")
	bool SaveWorld(FAttuneWorldSave& OutSave, FString& OutError);

	/**
	 * Gives each component the state saved under its id. One that the save lacks keeps its own, and saved state with no
	 * component is dropped, so spawn your actors first. A refused save changes no component.
	 */
	UFUNCTION(BlueprintCallable, Category = "Attune|Save")
	bool LoadWorld(const FAttuneWorldSave& Save, FString& OutError);

	virtual void Deinitialize() override;
	virtual void Tick(float DeltaTime) override;
	virtual TStatId GetStatId() const override;

	/** Time stands still in a pause, but what is written then must still replicate. */
	virtual bool IsTickableWhenPaused() const override { return true; }

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const override;

private:
	/** Also keeps the effect classes alive, whose defaults the magnitude hook calls. */
	UPROPERTY(Transient)
	FAttuneContent Content;

	TSharedPtr<FAttuneRuntime> Authority;
	TSharedPtr<FAttuneRuntime> Mirror;
	bool bEnded = false;
};
