#pragma once

#include "Engine/EngineTypes.h"
#include "Stats/Stats.h"

class UTickableWorldSubsystem : public UObject
{
	STANDIN_CLASS(UTickableWorldSubsystem, UObject)

	virtual void Deinitialize() { bStandInTicking = false; }
	virtual void Tick(float DeltaTime) { check(bStandInTicking); }
	virtual TStatId GetStatId() const = 0;
	virtual bool IsTickableWhenPaused() const { return false; }

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const { return true; }

private:
	friend class UWorld;
	bool bStandInTicking = true;
};
