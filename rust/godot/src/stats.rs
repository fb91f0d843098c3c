//! The node that makes its parent an actor.

use crate::actor::Subject;
use crate::convert::names::tag;
use crate::convert::{self, handle};
use crate::engine::guard::Guard;
use crate::hooks::PRE_CHANGE;
use crate::reply::{Reply, invalid_state, report_failure, within};
use crate::roster::Roster;
use crate::world::{AttuneWorld, search};
use attune_core::{Actor, Result, World};
use godot::classes::notify::NodeNotification;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use std::sync::Arc;

/// One actor's attributes, tags, effects and abilities, with signals for what happens to it.
///
/// It spawns its actor when it first enters the tree, before any `_ready`, and despawns it when it is freed. If
/// its world is freed first, it spawns a new actor when it next enters a tree.
///
/// A script that extends it may define two hooks. They run inside the write and may read the world; their own writes
/// follow right after.
///
/// `func _pre_change(attribute: StringName, attempted: float) -> float` sees every change before it is clamped, and
/// gives the value to use.
///
/// `func _calculate_magnitude(effect: StringName, attribute: StringName, magnitude: float, level: float, instigator: int) -> float`
/// gives the magnitude of a modifier that lands on this actor, for effects whose `magnitude_hook` is on.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct AttuneStats {
    /// The profile that the actor is spawned from, or empty for none.
    #[export]
    profile: StringName,
    /// The actor's world. If it is empty, the world is the nearest `AttuneWorld` that is an ancestor of this node, or
    /// a child of an ancestor. An autoload is one of those.
    #[export]
    #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "AttuneWorld")]
    world_path: NodePath,
    /// Whether it spawns an actor on entering the tree. If not, give it one with `bind_actor`.
    #[export]
    #[init(val = true)]
    auto_spawn: bool,
    link: Option<Link>,
    base: Base<Node>,
}

/// The node's hold on its actor. Dropping it lets go.
struct Link {
    subject: Subject,
    node: InstanceId,
    world: Arc<Guard>,
    roster: Roster,
    despawns: bool,
}

impl Drop for Link {
    fn drop(&mut self) {
        let Self { subject: Subject { world, actor }, node, despawns, .. } = *self;
        let roster = self.roster.clone();
        let release = move |world: &mut World| {
            if roster.release(world, actor, node) && despawns { world.despawn(actor) } else { Ok(()) }
        };
        // The world may have gone first, and then there is nothing to undo.
        _ = world.write_or_defer(|_| Ok(()), release);
    }
}

#[godot_api]
impl INode for AttuneStats {
    // A notification still arrives when a script overrides `_enter_tree`. The node is bound during it, so the work
    // waits for the signal that follows.
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::ENTER_TREE && self.auto_spawn && !self.has_world() {
            let id = self.base().instance_id();
            let spawn = Callable::from_fn("spawn", move |_| {
                if let Ok(this) = Gd::try_from_instance_id(id) {
                    report_failure(Self::spawn(this));
                }
            });
            self.base_mut().connect_flags("tree_entered", &spawn, ConnectFlags::ONE_SHOT);
        }
    }
}

#[godot_api]
impl AttuneStats {
    /// An attribute's value changed, whatever moved it.
    #[signal]
    fn stat_changed(attribute: StringName, old_value: f64, new_value: f64);

    /// A trigger fired when `attribute` became `value`, or the actor `other` sent an event.
    #[signal]
    fn gameplay_event(event: StringName, attribute: StringName, value: f64, other: i64);

    /// The actor gained a status tag or a looping cue.
    #[signal]
    fn tag_granted(tag: StringName);

    /// The actor lost a status tag or a looping cue.
    #[signal]
    fn tag_removed(tag: StringName);

    /// The effect behind a looping cue was applied again or lost stacks.
    #[signal]
    fn tag_updated(tag: StringName, stacks: i64);

    /// A one-off cue fired.
    #[signal]
    fn cue_fired(cue: StringName, attribute: StringName, magnitude: f64);

    /// An effect began, changed its stack count, or ended with 0 stacks.
    #[signal]
    fn effect_changed(effect: StringName, old_stacks: i64, new_stacks: i64);

    /// A hit came through the damage pipeline.
    #[signal]
    fn damaged(dealt: f64, attacker: i64, killed: bool);

    /// The actor began an ability.
    #[signal]
    fn ability_started(ability: StringName, target: i64);

    /// An ability finished or was cancelled.
    #[signal]
    fn ability_ended(ability: StringName, cancelled: bool);

    /// The node got an actor, or a load or a rollback took its actor away or brought it back. Check `has_actor`, and
    /// read again whatever you show.
    #[signal]
    fn actor_changed();

    /// The actor's handle, which is how instigators and targets are named. It is 0 until the node has an actor.
    #[func]
    fn get_actor(&self) -> i64 {
        self.link.as_ref().map_or(0, |link| handle(link.subject.actor))
    }

    /// Whether the node has an actor, and that actor is alive.
    #[func]
    fn has_actor(&self) -> Reply<bool> {
        if self.link.is_none() {
            return Ok(false);
        }
        let Subject { world, actor } = self.subject()?;
        Ok(world.read(|world| Ok(world.is_alive(actor))) == Ok(true))
    }

    /// The world that the node's actor is in, or would be spawned in. It is null if there is none.
    #[func]
    fn get_world(&self) -> Option<Gd<AttuneWorld>> {
        match self.link.as_ref().and_then(|link| Gd::try_from_instance_id(link.world.id).ok()) {
            Some(world) => Some(world),
            None if self.world_path.is_empty() => search::nearest(&self.base()),
            None => self.base().get_node_or_null(&self.world_path)?.try_cast().ok(),
        }
    }

    /// Makes the node stand for an actor that exists already, such as one from a batch or a loaded save. With
    /// `despawn_when_freed` off, the actor outlives the node. The node's earlier actor is let go as if the node were
    /// freed.
    #[func(gd_self)]
    fn bind_actor(this: Gd<Self>, actor: i64, #[opt(default = true)] despawn_when_freed: bool) -> Reply {
        let world = this.bind().require_world()?;
        Self::attach(this, &world, convert::actor(actor), despawn_when_freed)
    }
}

impl AttuneStats {
    #[inline]
    pub fn subject(&self) -> Result<Subject> {
        let link = self.link.as_ref().ok_or_else(|| {
            let node = self.describe();
            invalid_state(format_args!(
                "{node} has no actor: it gets one on entering a tree with an AttuneWorld, or from bind_actor"
            ))
        })?;
        // A write would run the handlers and hooks of the world's other nodes on this thread.
        link.world.check_thread()?;
        Ok(link.subject)
    }

    /// Whether the node was given an actor in a world that is still there.
    fn has_world(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.world.id.lookup_validity())
    }

    /// A scene has many nodes with one name, so errors give the path.
    #[cold]
    fn describe(&self) -> String {
        let node = self.base();
        if node.is_inside_tree() {
            format!("the node {}", node.get_path())
        } else {
            "an AttuneStats outside the tree".into()
        }
    }

    fn require_world(&self) -> Result<Gd<AttuneWorld>> {
        self.get_world().ok_or_else(|| {
            let (node, path) = (self.describe(), &self.world_path);
            if path.is_empty() {
                invalid_state(format_args!("{node} finds no AttuneWorld: add one to the scene, or set world_path"))
            } else {
                invalid_state(format_args!("{node} finds no AttuneWorld at its world_path, {path}"))
            }
        })
    }

    fn spawn(this: Gd<Self>) -> Reply {
        let _hold = Guard::of(this.instance_id())?.hold()?;
        if this.bind().has_world() {
            return Ok(());
        }
        let (world, profile) = (this.bind().require_world()?, tag(&this.bind().profile)?);
        let _world_hold = Guard::of(world.instance_id())?.hold()?;
        let handle = world.bind().handle()?;
        let actor = handle
            .write(|world| world.spawn(profile))
            .map_err(|error| if this.is_instance_valid() { within(this.bind().describe(), error) } else { error })?;
        // The profile's effects may have run handlers that freed either node.
        if this.is_instance_valid() && world.is_instance_valid() {
            return Self::attach(this, &world, actor, true);
        }
        _ = handle.write(|world| world.despawn(actor));
        Ok(())
    }

    fn attach(mut this: Gd<Self>, world: &Gd<AttuneWorld>, actor: Actor, despawns: bool) -> Reply {
        let (guard, world_guard) = (Guard::of(this.instance_id())?, Guard::of(world.instance_id())?);
        let _world_hold = world_guard.hold()?;
        let (subject, roster) = (world.bind().subject(handle(actor))?, world.bind().roster.clone());
        let (node, hooked) = (this.instance_id(), this.upcast_ref::<Node>().has_method(PRE_CHANGE));
        match roster.node(actor) {
            Some(holder) if holder.id == node => {
                this.bind_mut().link.iter_mut().for_each(|link| link.despawns = despawns);
                return Ok(());
            }
            Some(_) => {
                return Err(invalid_state(format_args!("another AttuneStats has the actor {}", handle(actor))).into());
            }
            None => {}
        }
        subject.world.write(|world| roster.enrol(world, actor, guard.clone(), hooked))?;
        let earlier = this.bind_mut().link.replace(Link { subject, node, world: world_guard, roster, despawns });
        drop(earlier);
        guard.emit("actor_changed", &[]);
        Ok(())
    }

    /// After a load or a rollback that took the node's actor away or brought it back.
    pub fn follow_actor(node: &Guard) -> Reply {
        let Some(_hold) = node.wait_and_hold()? else { return Ok(()) };
        let Ok(mut this) = Gd::<Self>::try_from_instance_id(node.id) else { return Ok(()) };
        let is_lost = |link: &mut Link| link.roster.node(link.subject.actor).is_none_or(|holder| holder.id != node.id);
        let lost = this.bind_mut().link.take_if(is_lost);
        drop(lost);
        node.emit("actor_changed", &[]);
        Ok(())
    }
}
