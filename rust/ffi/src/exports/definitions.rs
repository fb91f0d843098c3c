//! Definitions. Each replaces an earlier one of the same kind and name.

use attune_core::definition::spec::Definitions;
use attune_core::{DefinitionKind, Result, Tag};
use attune_host::WorldHandle;
use macro_rules_attribute::apply;

use crate::abi;
use crate::boundary::{Buffer, In, Out, export};
use crate::convert::{Conditions, narrow};

/// Loads a JSON file of definitions, given as the bytes that were saved. An error gives the line, the path and the
/// cause, and loads nothing.
#[apply(export)]
fn attune_definitions_load(world: WorldHandle, json: In<u8>, json_len: u32) -> Result<()> {
    let json = json.slice(json_len, "json")?;
    world.write(|world| world.load_definitions(json))
}

/// Lists the names of one `ATTUNE_DEFINITION_` kind, in the order that they were first defined.
#[apply(export)]
fn attune_definitions_list(
    world: WorldHandle,
    kind: DefinitionKind,
    items: Buffer<Tag>,
    capacity: u32,
    count: Out<u32>,
) -> Result<()> {
    let list = items.list(capacity, count)?;
    world.read(|world| list.fill(world.list_definitions(kind).iter().copied()))
}

/// Gives a definition's place in `attune_definitions_list`, or -1 if there is none of that name.
#[apply(export)]
fn attune_definitions_find(world: WorldHandle, kind: DefinitionKind, name: Tag, index: Out<i32>) -> Result<()> {
    index.set(
        world.read(|world| Ok(world.find_definition(kind, name)))?.map_or(-1, |place| narrow(place).cast_signed()),
    );
    Ok(())
}

/// Declares an attribute.
#[apply(export)]
fn attune_attribute_define(world: WorldHandle, desc: In<abi::AttributeDesc>) -> Result<()> {
    let attributes = vec![desc.read_sized("desc")?.to_spec()?];
    world.write(|world| world.define(Definitions { attributes, ..Definitions::default() }))
}

/// Gives an attribute's declaration and its storage. An open bound is the type's widest value. Set `desc->size` first.
#[apply(export)]
fn attune_attribute_describe(world: WorldHandle, attribute: Tag, desc: Out<abi::AttributeDesc>) -> Result<()> {
    let info = world.read(|world| world.describe_attribute(attribute))?;
    desc.set_sized(abi::AttributeDesc::describe(attribute, info), "desc")
}

/// Defines an effect.
#[apply(export)]
fn attune_effect_define(world: WorldHandle, desc: In<abi::EffectDesc>) -> Result<()> {
    let effects = vec![desc.read_sized("desc")?.to_spec()?];
    world.write(|world| world.define(Definitions { effects, ..Definitions::default() }))
}

/// Defines a profile.
#[apply(export)]
fn attune_profile_define(world: WorldHandle, desc: In<abi::ProfileDesc>) -> Result<()> {
    let profiles = vec![desc.read_sized("desc")?.to_spec()?];
    world.write(|world| world.define(Definitions { profiles, ..Definitions::default() }))
}

/// Defines an ability.
#[apply(export)]
fn attune_ability_define(world: WorldHandle, desc: In<abi::AbilityDesc>) -> Result<()> {
    let room = &mut Conditions::new();
    let ability = desc.read_sized("desc")?.to_core(room)?;
    world.write(|world| world.define_ability(&ability))
}
