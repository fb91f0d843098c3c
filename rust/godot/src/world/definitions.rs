//! Definitions from files, dictionaries and resources.

use super::AttuneWorld;
use super::writer::{Writer, world_writes};
use crate::convert::constant;
use crate::convert::data::{Dict, List, parse};
use crate::convert::names::{names, tag};
use crate::convert::records::record;
use crate::reply::{Reply, invalid_argument, within};
use attune_core::Result;
use attune_core::definition::spec::Definitions;
use attune_core::limits::{self, MAX_DEFINITION_BYTES};
use attune_host::WorldHandle;
use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::prelude::*;

#[godot_api(secondary)]
impl AttuneWorld {
    /// The names of the definitions of one kind, `Attune.DEFINITION_*`, in the order they were first defined.
    #[func]
    fn get_definition_names(&self, kind: i64) -> Reply<Array<StringName>> {
        self.read(|world| Ok(names(world.list_definitions(constant(kind, "kind")?).iter().copied())))
    }

    /// How an attribute is declared: `min`, `max`, `initial`, `pool`, `optional` and `replicated`.
    #[func]
    fn describe_attribute(&self, attribute: StringName) -> Reply<VarDictionary> {
        let info = self.read(|world| world.describe_attribute(tag(&attribute)?))?;
        Ok(record! {
            min: info.min,
            max: info.max,
            initial: info.initial,
            pool: info.pool,
            optional: info.optional,
            replicated: info.replicated,
        })
    }
}

world_writes!(
impl Writer {
    /// Adds the definitions in a JSON file, or replaces those with the same names. Running effects follow at once.
    fn load_definitions(self, path: GString) -> Reply {
        load_file(self.0, &path)
    }

    /// As `load_definitions`, from a dictionary shaped like such a file.
    fn define(self, data: Dict) -> Reply {
        let definitions = parse(&data.to_variant())?;
        self.write(|world| world.define(definitions))
    }

    /// As `load_definitions`, from `AttuneDefinition` resources. They may refer to one another in any order.
    fn define_resources(self, resources: List) -> Reply {
        define_resources(self.0, &resources)
    }
}
);

pub fn load_file(handle: WorldHandle, path: &GString) -> Reply {
    let load = || {
        let unreadable = || invalid_argument(format_args!("cannot open the file ({:?})", FileAccess::get_open_error()));
        let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(unreadable)?;
        let length = file.get_length();
        limits::check(length as usize, MAX_DEFINITION_BYTES, "bytes in a definitions file")?;
        let bytes = file.get_buffer(length as i64);
        handle.write(|world| world.load_definitions(bytes.as_slice()))
    };
    Ok(load().map_err(|error| within(path, error))?)
}

pub fn define_resources(handle: WorldHandle, resources: &List) -> Reply {
    let mut all = Definitions::default();
    for part in resources.read("definitions", read_resource)? {
        all.attributes.extend(part.attributes);
        all.curves.extend(part.curves);
        all.effects.extend(part.effects);
        all.abilities.extend(part.abilities);
        all.profiles.extend(part.profiles);
        all.damage_pipeline = part.damage_pipeline.or(all.damage_pipeline);
    }
    Ok(handle.write(|world| world.define(all))?)
}

fn read_resource(item: &Variant) -> Result<Definitions> {
    let refuse = || invalid_argument(format_args!("{item} is not an AttuneDefinition"));
    let mut resource = item.try_to::<Gd<Resource>>().map_err(|_| refuse())?;
    let data = resource.try_call("to_definitions", &[]).map_err(|_| refuse())?;
    parse(&data)
}
