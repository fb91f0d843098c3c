//! Hooks: host code that runs inside a write, may read the world, and defers its own writes.

use crate::attribute::AttributeId;
use crate::limits::finite;
use crate::reaction::{Reaction, Reactions};
use crate::{Actor, Result, Subscription, Tag, World};

/// Given the actor, the attribute and the value that a change would reach before clamping, gives the value to use.
pub type PreChangeHook = Box<dyn Fn(&mut HookContext<'_>, Actor, Tag, f64) -> f64 + Send + Sync>;
/// Gives the magnitude to use for one stack of a modifier.
pub type MagnitudeHook = Box<dyn Fn(&mut HookContext<'_>, &MagnitudeQuery) -> f64 + Send + Sync>;

/// What the magnitude hook is asked about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct MagnitudeQuery {
    /// The actor that the effect is on.
    pub target: Actor,
    /// Who applied it, or null. That actor may be gone.
    pub instigator: Actor,
    /// The effect's definition.
    pub definition: Tag,
    /// The modifier's attribute.
    pub attribute: Tag,
    /// The effect's level.
    pub level: f64,
    /// The magnitude that the definition gives.
    pub magnitude: f64,
}

/// A hook's access to the world that called it.
pub struct HookContext<'a> {
    world: &'a World,
    reactions: &'a mut Reactions,
}

impl<'a> HookContext<'a> {
    /// The world, as it is before the write.
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// Queues a write for right after the one that called the hook. If it fails, that call reports the error.
    pub fn defer(&mut self, write: impl FnOnce(&mut World) -> Result<()> + Send + 'static) {
        let mut write = Some(write);
        let once = move |world: &mut World| write.take().map_or(Ok(()), |write| write(world));
        self.reactions.push(Reaction::Deferred(smallbox::smallbox!(once)));
    }

    /// Ends a subscription right after the write. Its callbacks are not called again.
    pub fn unsubscribe(&mut self, subscription: Subscription) -> Result<()> {
        self.world.check_subscribed(subscription)?;
        self.world.events.silence(subscription);
        self.defer(move |world| {
            world.events.unsubscribe(subscription);
            Ok(())
        });
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct Hooks {
    pre_change: Option<PreChangeHook>,
    every_actor: bool,
    magnitude: Option<MagnitudeHook>,
}

impl World {
    /// Sets or clears the pre-change hook, for every actor or only for those named by [`World::set_hooked`].
    pub fn set_pre_change_hook(&mut self, hook: Option<PreChangeHook>, every_actor: bool) {
        (self.hooks.pre_change, self.hooks.every_actor) = (hook, every_actor);
    }

    /// Says whether the pre-change hook sees this actor's changes.
    pub fn set_hooked(&mut self, actor: Actor, hooked: bool) -> Result<()> {
        self.state.hooked.set(self.slot_of(actor)?, hooked);
        Ok(())
    }

    /// Sets or clears the magnitude hook. It sees the effects whose definitions ask for it.
    pub fn set_magnitude_hook(&mut self, hook: Option<MagnitudeHook>) {
        self.hooks.magnitude = hook;
    }

    #[inline(always)]
    pub(crate) fn may_be_hooked(&self) -> bool {
        self.hooks.pre_change.is_some()
    }

    pub(crate) fn has_pre_change_hook(&self) -> bool {
        self.hooks.pre_change.is_some()
            && (self.hooks.every_actor || self.state.hooked.words.iter().any(|&word| word != 0))
    }

    #[inline(always)]
    pub(crate) fn is_hooked(&self, slot: usize) -> bool {
        self.hooks.pre_change.is_some() && (self.hooks.every_actor || self.state.hooked.get(slot))
    }

    #[inline(always)]
    pub(crate) fn pre_change(&mut self, slot: usize, id: AttributeId, attempted: f64) -> f64 {
        if self.is_hooked(slot) { self.ask_pre_change(slot, id, attempted) } else { attempted }
    }

    fn ask_pre_change(&mut self, slot: usize, id: AttributeId, attempted: f64) -> f64 {
        let (actor, attribute, attempted) =
            (self.actor_in(slot), self.catalog.attribute_name(id), crate::attribute::saturate(attempted));
        self.ask("the pre-change hook's result", attempted, |hooks, context| {
            Some(hooks.pre_change.as_ref()?(context, actor, attribute, attempted))
        })
    }

    pub(crate) fn hooked_magnitude(&mut self, query: MagnitudeQuery) -> f64 {
        self.ask("the magnitude hook's result", query.magnitude, |hooks, context| {
            Some(hooks.magnitude.as_ref()?(context, &query))
        })
    }

    /// An answer that is not finite is passed over, and the call that ran the hook reports it.
    fn ask(
        &mut self,
        what: &str,
        unchanged: f64,
        call: impl FnOnce(&Hooks, &mut HookContext<'_>) -> Option<f64>,
    ) -> f64 {
        let mut reactions = std::mem::take(&mut self.reactions);
        let answer = call(&self.hooks, &mut HookContext { world: self, reactions: &mut reactions });
        self.reactions = reactions;
        finite(answer.unwrap_or(unchanged), what).unwrap_or_else(|error| {
            self.reactions.report(error);
            unchanged
        })
    }
}
