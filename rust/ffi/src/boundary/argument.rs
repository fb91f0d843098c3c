//! The types that an export can take, and what each looks like to C.

use attune_core::ai::Aggregate;
use attune_core::{
    Actor, Adjustment, AttributeValue, DefinitionKind, EffectHandle, Event, Field, MagnitudeQuery, Match, NamedValue,
    Op, Peer, Result, Snapshot, StepResult, Subscription, Tag, TagSet,
};
use attune_host::WorldHandle;
use safer_ffi::c_char;
use safer_ffi::layout::ReprC;

use crate::abi;

/// The checked form of an argument.
pub trait Argument: Sized {
    /// What C passes. Every value of it is safe to receive.
    type Raw: ReprC;

    /// Checks what C passed for the parameter `name`.
    fn accept(raw: Self::Raw, name: &'static str) -> Result<Self>;
}

macro_rules! arguments {
    ($raw:ty: |$value:ident| $convert:expr => $($type:ty),*) => {$(
        impl Argument for $type {
            type Raw = $raw;

            #[inline(always)]
            fn accept($value: $raw, _: &'static str) -> Result<Self> {
                $convert
            }
        }
    )*};
}
arguments!(Self: |raw| Ok(raw) => u32, u64, i32, f32, f64);
arguments!(Self: |raw| Ok(raw) => abi::EventCallback, abi::InterestCallback, abi::LogCallback, abi::ParallelFor);
arguments!(Self: |raw| Ok(raw) => abi::MagnitudeHook, abi::PreChangeHook);
arguments!(u32: |raw| Ok(raw != 0) => bool);
arguments!(u64: |raw| Ok(Self::from_bits(raw)) => WorldHandle, Actor, EffectHandle, Peer, Snapshot, Subscription, Tag);
arguments!(u32: |raw| Self::try_from(raw) => Adjustment, Aggregate, DefinitionKind, Field, Match, Op, TagSet);

/// What a pointer may point to.
///
/// # Safety
///
/// It has the layout of its twin, and any bytes make a valid value.
pub unsafe trait Plain: Copy {
    /// The type that the header names.
    type Twin: ReprC;
}

/// A pointer for a callback, to what the header calls the same bytes.
pub fn twin<T: Plain>(value: &T) -> *const T::Twin {
    std::ptr::from_ref(value).cast()
}

macro_rules! plain {
    ($twin:ty => $($type:ty),*) => {$(
        // SAFETY: these are numbers, transparent wrappers of one, or `repr(C)` structs of numbers and pointers.
        unsafe impl Plain for $type {
            type Twin = $twin;
        }
        const _: () = assert!(size_of::<$type>() == size_of::<<$type as Plain>::Twin>());
    )*};
}
plain!(Self => c_char, u8, u32, u64, i32, f32, f64);
plain!(u64 => WorldHandle, Actor, EffectHandle, Peer, Snapshot, Subscription, Tag);
plain!(abi::AttributeValue => AttributeValue);
plain!(abi::Event => Event);
plain!(abi::MagnitudeQuery => MagnitudeQuery);
plain!(abi::NamedValue => NamedValue);
plain!(abi::StepResult => StepResult);
plain!(Self => abi::AbilityDesc, abi::Application, abi::AttributeDesc, abi::Condition, abi::Consideration, abi::Curve);
plain!(Self => abi::EffectDesc, abi::Filter, abi::LastingDesc, abi::ProfileDesc, abi::WorldOptions);
plain!(Self => abi::AbilityState, abi::ColumnView, abi::DamageResult, abi::EffectInfo, abi::ExplainLine);
plain!(Self => abi::FieldView, abi::TagInfo, abi::WorldInfo);

macro_rules! same_fields {
    ($type:ty: $($field:ident),*) => {
        const _: () = {
            $(assert!(std::mem::offset_of!($type, $field) == std::mem::offset_of!(<$type as Plain>::Twin, $field));)*
        };
    };
}
same_fields!(AttributeValue: attribute, value);
same_fields!(MagnitudeQuery: target, instigator, definition, attribute, level, magnitude);
same_fields!(NamedValue: name, value);
same_fields!(StepResult: ticks, payloads_fired, effects_expired);
same_fields!(Event: kind, flags, actor, other, tag, attribute, effect, old_value, value, tick);
