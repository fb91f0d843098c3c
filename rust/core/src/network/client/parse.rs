//! Reading a delta and checking all of it, before anything changes.

use super::Replica;
use crate::limits::{MAX_ACTORS, MAX_LIST, MAX_TAGS, MAX_TICK};
use crate::network::fact::{Activity, Fact, Name};
use crate::network::packet::{self, Header, Item, OneOff};
use crate::wire::{self, decode, require};
use crate::{Actor, Error, ErrorKind, Result, Tag, World, limits};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// What a packet says about one of the server's slots.
pub(super) struct Record {
    pub slot: u32,
    /// Who is there, or null.
    pub actor: Actor,
    /// Whether the facts replace those that the client has, rather than amend them.
    pub whole: bool,
    pub facts: Range<usize>,
}

/// The packet being read, less the records that a newer one has overtaken.
#[derive(Default)]
pub(super) struct Parsed {
    pub names: FxHashMap<Name, Tag>,
    /// By slot.
    pub records: Vec<Record>,
    pub facts: Vec<Fact>,
    pub events: Vec<OneOff>,
}

impl World {
    /// Fills `replica.parsed`, and makes room for it. Gives nothing for a packet that was read before, or is late.
    pub(super) fn parse_delta(&mut self, replica: &mut Replica, bytes: &[u8]) -> Result<Option<Header>> {
        let mut body = packet::open(bytes, packet::DELTA)?;
        let header: Header = decode(&mut body)?;
        self.check_header(replica, &header)?;
        let is_late = replica.stream.is_none() && self.network.left_streams.may_have_sent(&header);
        if is_late || !replica.packets.is_new(header.sequence) {
            return Ok(None);
        }
        replica.parse_items(body, header.sequence)?;
        replica.parsed.facts.iter().try_for_each(|fact| self.check_fact(replica, fact))?;
        for event in &replica.parsed.events {
            event.kind().and(replica.spelt(event.tag)).and(replica.spelt(event.attribute))?;
        }
        limits::check(self.tags.len(), MAX_TAGS, "tags in one world")?;
        self.check_room(replica.parsed.facts.len())?;
        self.make_room_for_actors(self.actors_after(replica))?;
        let attributes = replica.parsed.facts.iter().filter_map(|fact| match *fact {
            Fact::Current(name, _) => replica.spelt(name).ok(),
            _ => None,
        });
        self.declare_missing(attributes).map(|()| Some(header))
    }

    fn check_header(&self, replica: &Replica, header: &Header) -> Result<()> {
        if replica.stream.is_some_and(|stream| stream != header.stream) {
            return Err(wire::invalid("this delta is from another peer; reset the replica before reading a new one's"));
        }
        if header.tick_rate != self.catalog.tick_rate {
            let (theirs, ours) = (header.tick_rate, self.catalog.tick_rate);
            let cause = format_args!("the server has {theirs} ticks a second, and this world {ours}");
            return Err(Error::new(ErrorKind::InvalidState, cause));
        }
        require((1..=header.sequence).contains(&header.unanswered.into()), "its sequence number is out of range")?;
        if replica.stream.is_none() && header.follows_an_ack() {
            return Err(wire::invalid(
                "this delta is from an earlier connection; a new or reset client needs a new peer",
            ));
        }
        require(header.tick <= MAX_TICK, "its tick is out of range")
    }

    fn check_fact(&self, replica: &Replica, fact: &Fact) -> Result<()> {
        let [first, second] = fact.names();
        let (name, _) = (replica.spelt(first)?, replica.spelt(second)?);
        match *fact {
            Fact::Row { activity: Activity::Effect, .. } if name.is_null() => Ok(()),
            Fact::Row { activity: Activity::Effect, .. } => self.catalog.effects.number_of(name).map(drop),
            Fact::Row { .. } => self.catalog.abilities.number_of(name).map(drop),
            Fact::Timer { stacks, .. } => require(stacks != 0, "an effect has no stacks"),
            Fact::StackId { id, .. } => require(id < crate::effect::Row::GROUP_MARK, "a stack id is out of range"),
            Fact::Term { place, .. } if usize::from(place) >= MAX_LIST => require(false, "a modifier is out of range"),
            Fact::Level { .. } | Fact::Forfeit { .. } | Fact::StackEnd { .. } | Fact::StackDuration { .. } => Ok(()),
            Fact::Gone(_) => Ok(()),
            _ => require(!name.is_null(), "a name is missing"),
        }
    }

    fn actors_after(&self, replica: &Replica) -> usize {
        replica.parsed.records.iter().fold(self.actor_count(), |count, record| {
            let had = replica.remotes.get(&record.slot).is_some_and(|remote| self.is_alive(remote.local));
            count + usize::from(!record.actor.is_null()) - usize::from(had)
        })
    }
}

impl Replica {
    /// The tag that this packet or an earlier one gave the name.
    fn spelt(&self, name: Name) -> Result<Tag> {
        let tag = self.names.get(&name).or_else(|| self.parsed.names.get(&name)).copied();
        require(tag.is_some() || name == 0, "a name was never spelt out").map(|()| tag.unwrap_or_default())
    }

    fn parse_items(&mut self, mut body: &[u8], sequence: u64) -> Result<()> {
        let Parsed { names, records, facts, events } = &mut self.parsed;
        names.clear();
        records.clear();
        facts.clear();
        events.clear();
        while !body.is_empty() {
            let (slot, whole, count) = match decode::<Item>(&mut body)? {
                Item::Update { slot, facts } => (slot, None, facts),
                Item::Despawn { slot } => (slot, Some(Actor::NULL), 0),
                Item::Spawn { actor, facts } => {
                    require(actor.1 & 1 == 1, "an actor's handle is not a live one")?;
                    (actor.0, Some(actor.into()), facts)
                }
                Item::Event(event) => {
                    events.push(event);
                    continue;
                }
                Item::Name(name, spelling) => {
                    require(name != 0 && name as usize <= 2 * MAX_TAGS, "a name's number is out of range")?;
                    let tag = spelling.read()?;
                    require(self.names.get(&name).is_none_or(|&known| known == tag), "a name is spelt in two ways")?;
                    names.insert(name, tag);
                    continue;
                }
            };
            require((slot as usize) < MAX_ACTORS, "an actor's slot is out of range")?;
            let first = facts.len();
            (0..count).try_for_each(|_| decode(&mut body).map(|fact| facts.push(fact)))?;
            require(facts[first..].is_sorted_by(|a, b| a.key() < b.key()), "an actor's facts are out of order")?;
            let remote = self.remotes.get(&slot);
            if remote.is_some_and(|remote| remote.sequence > sequence) {
                facts.truncate(first);
                continue;
            }
            let actor = whole.or(remote.map(|remote| remote.on_server).filter(|actor| !actor.is_null()));
            require(actor.is_some(), "it amends an actor that this client was never sent")?;
            let (actor, whole) = (actor.unwrap_or_default(), whole.is_some());
            records.push(Record { slot, actor, whole, facts: first..facts.len() });
        }
        records.sort_unstable_by_key(|record| record.slot);
        require(records.is_sorted_by(|a, b| a.slot < b.slot), "it speaks of an actor twice")
    }
}
