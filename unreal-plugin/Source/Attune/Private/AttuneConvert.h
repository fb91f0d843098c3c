// Conversions between the engine's types and the runtime's that several files need.
#pragma once

#include "CoreMinimal.h"
#include "AttuneLog.h"
#include "AttuneNative.h"
#include "AttuneTypes.h"

namespace AttuneConvert
{
	static_assert(static_cast<uint32>(EAttuneOperation::AddPercent) == ATTUNE_OP_ADD_PERCENT, "same order");
	static_assert(static_cast<uint32>(EAttuneOutcome::Busy) == ATTUNE_OUTCOME_BUSY, "same order");

	inline attune::Op ToOp(EAttuneOperation Operation)
	{
		return static_cast<attune::Op>(Operation);
	}

	inline EAttuneOutcome ToOutcome(bool bSucceeded, attune::Outcome Outcome)
	{
		return bSucceeded ? static_cast<EAttuneOutcome>(Outcome) : EAttuneOutcome::Failed;
	}

	inline attune::Tag ToTag(const FString& Name)
	{
		return attune::tag(TCHAR_TO_UTF8(*Name));
	}

	inline FString LastError()
	{
		return UTF8_TO_TCHAR(attune::last_error());
	}

	/** Logs a failure. True on success. */
	inline bool Check(attune::Status Status, const TCHAR* Action)
	{
		if (Status != attune::Status::Ok)
		{
			AttuneLogFailure(Action);
		}
		return Status == attune::Status::Ok;
	}

	/** Blueprint asks for every stack with a negative count. Callers treat 0 as nothing to do. */
	inline uint32 ToStacks(int32 Stacks)
	{
		return Stacks < 0 ? attune::all_stacks : static_cast<uint32>(Stacks);
	}

	/** The world is part of a handle, so that one from before a level change matches nothing. */
	inline FGuid ToGuid(attune::WorldRef World, attune::Effect Effect)
	{
		const uint64 High = attune::bits(World.id());
		const uint64 Low = attune::bits(Effect);
		return Low == 0 ? FGuid()
						: FGuid(static_cast<uint32>(High >> 32), static_cast<uint32>(High),
							  static_cast<uint32>(Low >> 32), static_cast<uint32>(Low));
	}

	inline attune::Effect ToEffect(attune::WorldRef World, const FGuid& Guid)
	{
		const attune::Effect Effect{static_cast<uint64>(Guid.C) << 32 | Guid.D};
		return ToGuid(World, Effect) == Guid ? Effect : attune::Effect{};
	}

	inline attune::Span<const std::uint8_t> ToSpan(const TArray<uint8>& Bytes)
	{
		return {Bytes.GetData(), static_cast<std::size_t>(Bytes.Num())};
	}
}
