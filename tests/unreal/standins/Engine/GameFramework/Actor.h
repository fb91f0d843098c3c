#pragma once

#include "Components/ActorComponent.h"

class USceneComponent;

class AActor : public UObject
{
	STANDIN_CLASS(AActor, UObject)

	bool HasAuthority() const { return bStandInAuthority; }
	bool GetIsReplicated() const { return bReplicates; }
	void SetReplicates(bool bInReplicates) { bReplicates = bInReplicates; }
	void ForceNetUpdate() {}
	void FlushNetDormancy() { bStandInDormant = false; }
	FVector GetActorLocation() const { return RootComponent ? StandInLocation : FVector(); }
	FRotator GetActorRotation() const { return {}; }
	bool AttachToActor(AActor* ParentActor, const FAttachmentTransformRules& AttachmentRules);
	AActor* GetAttachParentActor() const { return StandInParent.Get(); }
	void SetLifeSpan(float InLifespan) { StandInLifeSpan = InLifespan; }
	void DispatchBeginPlay();
	bool HasActorBegunPlay() const { return bStandInPlaying; }
	bool Destroy();
	virtual void Tick(float DeltaSeconds) {}
	ENetMode GetNetMode() const;

	template <typename T> T* FindComponentByClass() const
	{
		UActorComponent* const* Found =
			StandInComponents.FindByPredicate([](UActorComponent* Each) { return Cast<T>(Each); });
		return Found ? Cast<T>(*Found) : nullptr;
	}

	FTickFunction PrimaryActorTick;

	// Unused, but a name that shadows one of the engine's members is an error there.
	TArray<FName> Tags, Layers;
	TArray<AActor*> Children;
	AActor* Owner = nullptr;
	AActor* Instigator = nullptr;
	int32 Role = 0;

	void StandInEndPlay(EEndPlayReason::Type Reason);
	virtual void StandInCollect(StandIn::FCollector& Collector) override;

	TArray<UActorComponent*> StandInComponents;
	TWeakObjectPtr<AActor> StandInParent;
	FVector StandInLocation;
	float StandInLifeSpan = 0.f;
	bool bStandInAuthority = true;
	bool bStandInDormant = false;
	bool bStandInPlaying = false;

protected:
	virtual void BeginPlay();
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason);

	TObjectPtr<USceneComponent> RootComponent;
	bool bReplicates = false;
};
