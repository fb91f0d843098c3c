//! Generational handles. The generation is the high half, the slot the low half, and zero is null.

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident = $mark:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct $name(u64);

        impl $name {
            /// Names nothing.
            pub const NULL: Self = Self(0);

            /// Takes a handle back from its number. Every use checks it.
            pub const fn from_bits(bits: u64) -> Self {
                Self(bits)
            }

            /// The handle as a number.
            pub const fn to_bits(self) -> u64 {
                self.0
            }

            /// Whether it is the null handle.
            pub const fn is_null(self) -> bool {
                self.0 == 0
            }

            /// Where it is stored. Slots are reused; handles are not.
            #[inline]
            pub const fn slot(self) -> usize {
                (self.0 as u32 ^ $mark) as usize
            }

            #[inline]
            pub(crate) const fn generation(self) -> u32 {
                (self.0 >> 32) as u32
            }

            #[inline]
            pub(crate) const fn new(slot: usize, generation: u32) -> Self {
                Self((generation as u64) << 32 | (slot as u32 ^ $mark) as u64)
            }
        }
    )*};
}

// The marks put a handle of one kind out of range for the others.
handles! {
    /// An actor.
    Actor = 0;
    /// A running effect.
    EffectHandle = 1 << 31;
    /// An interest in events.
    Subscription = 1 << 30;
    /// A world's buffer for rolling back.
    Snapshot = 1 << 29;
    /// A server's record of one client.
    Peer = 1 << 28;
}
