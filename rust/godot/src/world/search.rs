//! Finds a node's world.
//!
//! A world that comes later in a scene is not yet in the tree, or in any group, when an earlier node enters. Looking
//! through the children of each ancestor would cost more with every sibling, so the few worlds list themselves here.

use super::AttuneWorld;
use godot::prelude::*;
use parking_lot::Mutex;

/// Each world that has a parent, and that parent.
static WORLDS: Mutex<Vec<(InstanceId, InstanceId)>> = Mutex::new(Vec::new());

pub fn set_parent(world: InstanceId, parent: Option<InstanceId>) {
    let mut worlds = WORLDS.lock();
    worlds.retain(|&(listed, _)| listed != world);
    worlds.extend(parent.map(|parent| (world, parent)));
}

pub fn nearest(node: &Gd<Node>) -> Option<Gd<AttuneWorld>> {
    let worlds = WORLDS.lock();
    std::iter::successors(node.get_parent(), |ancestor| ancestor.get_parent()).find_map(|ancestor| {
        let id = ancestor.instance_id();
        let children = worlds.iter().filter(|&&(_, parent)| parent == id);
        let children = children.filter_map(|&(world, _)| Gd::<AttuneWorld>::try_from_instance_id(world).ok());
        // A world that is being replaced stays beside its successor until the frame ends.
        ancestor.try_cast().ok().or_else(|| children.min_by_key(|world| world.is_queued_for_deletion()))
    })
}
