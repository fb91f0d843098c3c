// Counts every allocation, the library's included, through AddressSanitizer.
#include "AttuneShowcaseEffects.h"
#include "AttuneTestCase.h"

#include <sanitizer/allocator_interface.h>

static int32 Allocations = 0;

ATTUNE_TEST(Frames, ASteadyFrameAllocatesNothing)
{
	__sanitizer_install_malloc_and_free_hooks(
		[](const volatile void*, size_t) { ++Allocations; }, [](const volatile void*) {});
	// The test actor's log would allocate.
	AAttuneTestActor* Plain = SpawnHero(UUniversalStatsComponent::StaticClass());
	Plain->StopListening();

	const auto CountInFrames = [this, Plain](int32 Frames)
	{
		const int32 Before = Allocations;
		for (int32 Frame = 0; Frame < Frames; ++Frame)
		{
			if (Frame % 40 < 2)
			{
				Plain->Stats->ApplyEffectToSelf(FUniversalEffectSpec(UAttuneSwampPoison::StaticClass(), 1.f, Hero));
			}
			Plain->Stats->ModifyStat(Health, Plain->Stats->HasActiveTag(Poisoned) ? 1.f : 5.f);
			Subsystem->Tick(0.25f);
		}
		return Allocations - Before;
	};
	for (const ENetMode Mode : {NM_Standalone, NM_DedicatedServer})
	{
		World->StandInNetMode = Mode;
		ATTUNE_EXPECT(CountInFrames(80) > 0);
		ATTUNE_EXPECT(CountInFrames(400), 0);
	}
}
