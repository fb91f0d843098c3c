//! Which actors have an `AttuneStats` node. The world's lock is never taken while this one is held.

use crate::engine::guard::Guard;
use crate::signals::relay;
use attune_core::{Actor, EventKinds, Filter, Result, Subscription, Tag, World};
use godot::obj::InstanceId;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Roster(Arc<Mutex<FxHashMap<Actor, Entry>>>);

#[derive(Clone)]
struct Entry {
    node: Arc<Guard>,
    hooked: bool,
    subscription: Subscription,
}

impl Roster {
    pub fn node(&self, actor: Actor) -> Option<Arc<Guard>> {
        self.0.lock().get(&actor).map(|entry| entry.node.clone())
    }

    /// Sends the actor's events to the node, and if it is `hooked`, its changes before they happen.
    pub fn enrol(&self, world: &mut World, actor: Actor, node: Arc<Guard>, hooked: bool) -> Result<()> {
        let kinds = EventKinds::try_from(EventKinds::ALL.to_bits() & !EventKinds::CLAMPED.to_bits())?;
        let emitter = node.clone();
        world.set_hooked(actor, hooked)?;
        let listener = Box::new(move |event: &_| relay(&emitter, event));
        let subscription = world.subscribe(Filter { kinds, actor, subject: Tag::NULL }, Some(listener))?;
        if let Some(earlier) = self.0.lock().insert(actor, Entry { node, hooked, subscription }) {
            earlier.stop_listening(world);
        }
        Ok(())
    }

    /// Undoes `enrol`. Gives whether the actor was still this node's, and is alive.
    pub fn release(&self, world: &mut World, actor: Actor, node: InstanceId) -> bool {
        let mut entries = self.0.lock();
        let Some(entry) = entries.get(&actor).filter(|entry| entry.node.id == node).cloned() else { return false };
        entries.remove(&actor);
        entry.stop_listening(world);
        world.set_hooked(actor, false).is_ok()
    }

    /// Runs a load or a rollback, and gives the nodes whose actors went or came back with it.
    ///
    /// A node must let go of an actor that went, since the world will hand out the same handle again.
    pub fn follow(&self, world: &mut World, jump: impl FnOnce(&mut World) -> Result<()>) -> Result<Vec<Arc<Guard>>> {
        let mut before =
            Vec::from_iter(self.0.lock().iter().map(|(&actor, entry)| (actor, entry.clone(), world.is_alive(actor))));
        jump(world)?;
        before.sort_unstable_by_key(|(actor, ..)| actor.slot());
        let mut changed = Vec::new();
        for (actor, Entry { node, hooked, .. }, was_alive) in before {
            match (was_alive, world.is_alive(actor)) {
                (true, true) => {
                    world.set_hooked(actor, hooked)?;
                    continue;
                }
                (false, true) => self.enrol(world, actor, node.clone(), hooked)?,
                (_, false) => _ = self.release(world, actor, node.id),
            }
            changed.push(node);
        }
        Ok(changed)
    }
}

impl Entry {
    fn stop_listening(self, world: &mut World) {
        // A despawn ends the subscription too, and then there is nothing to undo.
        _ = world.unsubscribe(self.subscription);
    }
}
