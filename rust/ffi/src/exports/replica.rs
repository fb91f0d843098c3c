//! Client worlds that are fed by an engine's own property replication. Events fire only for what differs.

use attune_core::{Actor, AttributeValue, Result, Tag};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;
use smallvec::SmallVec;

use crate::boundary::{In, export};
use crate::{abi, convert};

/// Sets an actor's current values as the server has them. What the world or the actor lacks is declared and added.
#[apply(export)]
fn attune_replica_set_attributes(
    world: WorldHandle,
    actor: Actor,
    values: In<AttributeValue>,
    count: u32,
) -> Result<()> {
    let values = values.slice(count, "values")?;
    world.write(|world| world.replicate_attributes(actor, values))
}

/// Replaces all of an actor's status tags and cue tags. Of each cue, only `tag` and `stacks` are read.
#[apply(export)]
fn attune_replica_set_tags(
    world: WorldHandle,
    actor: Actor,
    status: In<Tag>,
    status_count: u32,
    cues: In<abi::TagInfo>,
    cue_count: u32,
) -> Result<()> {
    let room = &mut SmallVec::new();
    let (status, cues) = (status.slice(status_count, "status")?, convert::cues(cues, cue_count, room)?);
    world.write(|world| world.replicate_tags(actor, status, cues))
}
