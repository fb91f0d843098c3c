//! An actor's tags, and the events and cues that are sent to it.

use super::prelude::*;
use crate::convert::data::List;
use crate::convert::names::{name, names};
use crate::convert::{self, constant};
use attune_core::{Match, TagSet};

reads!(
    impl Subject {
        /// Whether the actor holds this status tag or one under it: `State.Stunned.Hard` answers `State.Stunned`.
        fn has_tag(self, status: StringName) -> Reply<bool> {
            self.read(|world, actor| world.has_tag(actor, TagSet::Status, tag(&status)?, Match::Hierarchical))
        }

        /// Whether the actor holds exactly this tag in one of its sets, `Attune.SET_*`.
        fn has_tag_exact(self, name: StringName, #[opt(default = 0)] tag_set: i64) -> Reply<bool> {
            self.read(|world, actor| world.has_tag(actor, constant(tag_set, "tag_set")?, tag(&name)?, Match::Exact))
        }

        /// The tags in one of the actor's sets, `Attune.SET_*`.
        fn get_tags(self, #[opt(default = 0)] tag_set: i64) -> Reply<Array<StringName>> {
            let held = self.read(|world, actor| world.list_tags(actor, constant(tag_set, "tag_set")?))?;
            Ok(names(held.map(|info| info.tag)))
        }

        /// The actor's looping cues by name, each with the highest stack count behind it.
        fn get_cues(self) -> Reply<VarDictionary> {
            let mut cues = VarDictionary::new();
            let held = self.read(|world, actor| world.list_tags(actor, TagSet::Cue))?;
            held.for_each(|info| cues.set(name(info.tag), info.stacks));
            Ok(cues)
        }

        /// Whether the actor is immune to this effect tag or to one of its parents.
        fn is_immune(self, effect_tag: StringName) -> Reply<bool> {
            self.read(|world, actor| world.is_immune(actor, tag(&effect_tag)?))
        }

        /// Whether the actor meets the conditions. Each is a tag to hold exactly, or a dictionary such as
        /// `{"tag": "State.Stunned", "test": "not_exists"}`.
        fn meets(self, conditions: List) -> Reply<bool> {
            let conditions = conditions.conditions()?;
            self.read(|world, actor| world.test_conditions(actor, &conditions))
        }
    }
);

writes!(
    impl Subject {
        /// Gives the actor a status tag or, as `tag_set` says, an immunity or an ability. Twice is the same as once.
        fn add_tag(self, name: StringName, #[opt(default = 0)] tag_set: i64) -> Reply {
            let (name, set) = (tag(&name)?, constant(tag_set, "tag_set")?);
            self.write((), move |world, actor| world.add_tag(actor, set, name))
        }

        /// Takes back what `add_tag` gave. The tag stays while an effect grants it.
        fn remove_tag(self, name: StringName, #[opt(default = 0)] tag_set: i64) -> Reply {
            let (name, set) = (tag(&name)?, constant(tag_set, "tag_set")?);
            self.write((), move |world, actor| world.remove_tag(actor, set, name))
        }

        /// Takes back everything that `add_tag` or a profile put in one set.
        fn clear_tags(self, #[opt(default = 0)] tag_set: i64) -> Reply {
            let set = constant(tag_set, "tag_set")?;
            self.write((), move |world, actor| world.clear_tags(actor, set))
        }

        /// Raises a gameplay event on the actor, as a trigger would. Procs may answer it.
        fn send_event(self, event: StringName, #[opt(default = 0.0)] value: f64, #[opt(default = 0)] other: i64) -> Reply {
            let event = tag(&event)?;
            self.write((), move |world, actor| world.send_event(actor, event, convert::actor(other), value))
        }

        /// Fires a cue on the actor. Cues are not state, so a client may fire them too.
        fn fire_cue(
            self,
            cue: StringName,
            #[opt(default = 0.0)] magnitude: f64,
            #[opt(default = &StringName::default())] attribute: StringName,
        ) -> Reply {
            let (cue, attribute) = (tag(&cue)?, tag(&attribute)?);
            self.write((), move |world, actor| world.emit_cue(actor, cue, attribute, magnitude))
        }
    }
);
