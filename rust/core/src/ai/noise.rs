//! Noise that depends only on the seed, the tick, the actor's slot and the score slot.
//!
//! An actor is hashed once, and each score slot multiplies that hash by its own random odd number, so a further option
//! costs one multiplication.

use std::num::NonZeroU32;

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A draw has as many bits as an f32 holds exactly.
const DRAW_BITS: u32 = 24;

/// One round of noise for all actors.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Noise {
    key: u64,
    low: f32,
    /// From one draw to the next.
    step: f32,
}

/// What one actor's noise has in common across score slots.
#[derive(Clone, Copy)]
pub(super) struct ActorNoise {
    pub(super) hash: u32,
    pub(super) low: f32,
    pub(super) step: f32,
}

impl Noise {
    pub(super) fn new(seed: u64, tick: u64, low: f32, high: f32) -> Self {
        Self { key: xxh3_64_with_seed(&tick.to_le_bytes(), seed), low, step: (high - low) / (1 << DRAW_BITS) as f32 }
    }

    pub(super) fn multiplier(&self, score_slot: u32) -> NonZeroU32 {
        NonZeroU32::MIN | xxh3_64_with_seed(&score_slot.to_le_bytes(), self.key) as u32
    }

    #[inline(always)]
    pub(super) fn for_actor(&self, slot: u32, variance: f32) -> ActorNoise {
        // MurmurHash3's finaliser: 32-bit multiplications, which every vector set has or can build.
        let hash = slot ^ self.key as u32;
        let hash = (hash ^ (hash >> 16)).wrapping_mul(0x85eb_ca6b);
        let hash = (hash ^ (hash >> 13)).wrapping_mul(0xc2b2_ae35);
        ActorNoise { hash: hash ^ (hash >> 16), low: variance * self.low, step: variance * self.step }
    }
}

impl ActorNoise {
    #[inline(always)]
    pub(super) fn added_to(self, score: f32, multiplier: NonZeroU32) -> f32 {
        let draw = self.hash.wrapping_mul(multiplier.get()) >> (u32::BITS - DRAW_BITS);
        score + (self.low + self.step * draw as i32 as f32)
    }
}
