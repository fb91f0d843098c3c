#pragma once

#include "Engine/EngineTypes.h"

class UActorComponent : public UObject
{
	STANDIN_CLASS(UActorComponent, UObject)

	UActorComponent();

	AActor* GetOwner() const;
	ENetMode GetNetMode() const;
	bool GetIsReplicated() const { return bReplicates; }
	bool HasBegunPlay() const { return bHasBegunPlay; }
	void RegisterComponent();
	void UnregisterComponent();
	void DestroyComponent();
	virtual void BeginPlay();
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason);

	FTickFunction PrimaryComponentTick;
	TArray<FName> ComponentTags;

protected:
	void SetIsReplicatedByDefault(const bool bNewReplicates) { bReplicates = bNewReplicates; }
	virtual void OnRegister() { bRegistered = true; }
	virtual void OnUnregister() { bRegistered = false; }

private:
	bool bReplicates = false;
	bool bRegistered = false;
	bool bHasBegunPlay = false;
};
