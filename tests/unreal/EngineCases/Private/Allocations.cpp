// Counts every allocation, the library's included, through AddressSanitizer.
#include "AttuneShowcaseEffects.h"
#include "AttuneTestCase.h"

#include <sanitizer/allocator_interface.h>

static int32 Allocations = 0;

ATTUNE_TEST(Frames, ASteadyServerFrameAllocatesNothing)
{
	__sanitizer_install_malloc_and_free_hooks(
		[](const volatile void*, size_t) { ++Allocations; }, [](const volatile void*) {});
	World->StandInNetMode = NM_DedicatedServer;
	// The test actor's log would allocate.
	Stats->OnStatChanged.RemoveAll(Hero);
	Stats->OnTagGranted.RemoveAll(Hero);
	Stats->OnTagRemoved.RemoveAll(Hero);
	Stats->OnTagUpdated.RemoveAll(Hero);

	const auto CountInFrames = [this](int32 Frames)
	{
		const int32 Before = Allocations;
		for (int32 Frame = 0; Frame < Frames; ++Frame)
		{
			if (Frame % 40 < 2)
			{
				Stats->ApplyEffectToSelf(FUniversalEffectSpec(UAttuneSwampPoison::StaticClass(), 1.f, Hero));
			}
			Stats->ModifyStat(Health, Stats->HasActiveTag(Poisoned) ? 1.f : 5.f);
			Subsystem->Tick(0.25f);
		}
		return Allocations - Before;
	};
	ATTUNE_EXPECT(CountInFrames(80) > 0);
	ATTUNE_EXPECT(CountInFrames(400), 0);
}
