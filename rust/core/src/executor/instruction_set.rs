//! Chooses vector instructions at run time.

use crate::{Error, ErrorKind, Result};

/// The instructions that bulk passes use. All give the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum InstructionSet {
    /// The best that this processor has.
    #[default]
    Auto = 0,
    /// One actor at a time.
    Scalar = 1,
    /// 128 bits, on every x86-64 processor.
    Sse2 = 2,
    /// 256 bits, on x86-64-v3.
    Avx2 = 3,
    /// 128 bits, on every arm64 processor.
    Neon = 4,
}

impl TryFrom<u32> for InstructionSet {
    type Error = Error;

    fn try_from(number: u32) -> Result<Self> {
        let known = [Self::Auto, Self::Scalar, Self::Sse2, Self::Avx2, Self::Neon];
        known.into_iter().find(|&set| set as u32 == number).ok_or_else(|| {
            Error::new(ErrorKind::InvalidArgument, format_args!("{number} is not an instruction set (0 to 4)"))
        })
    }
}

/// What the compiler may assume everywhere on this architecture.
const BASELINE: InstructionSet = if cfg!(target_feature = "sse2") {
    InstructionSet::Sse2
} else if cfg!(target_feature = "neon") {
    InstructionSet::Neon
} else {
    InstructionSet::Scalar
};

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Scalar,
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
}

impl Target {
    pub(super) fn select(set: InstructionSet) -> Result<Self> {
        #[cfg(target_arch = "x86_64")]
        if let (InstructionSet::Auto | InstructionSet::Avx2, Some(features)) = (set, pulp::x86::V3::try_new()) {
            return Ok(Self::Avx2(features));
        }
        match set {
            InstructionSet::Scalar => Ok(Self::Scalar),
            _ if set == InstructionSet::Auto || set == BASELINE => Ok(Self::Baseline),
            _ => Err(Error::new(ErrorKind::InvalidArgument, format_args!("this processor does not have {set:?}"))),
        }
    }

    pub(super) fn instruction_set(self) -> InstructionSet {
        match self {
            Self::Scalar => InstructionSet::Scalar,
            Self::Baseline => BASELINE,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => InstructionSet::Avx2,
        }
    }
}
