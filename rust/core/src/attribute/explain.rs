//! Why an attribute has its value.

use super::fold::Contribution;
use crate::{Actor, EffectHandle, Field, Op, Result, Tag, World};
use std::fmt;

/// What a line of an explanation is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum ExplainKind {
    /// The value before modifiers.
    #[default]
    Base,
    /// One lasting modifier.
    Modifier,
    /// The lower cap in force.
    Min,
    /// The upper cap in force.
    Max,
    /// Current.
    Result,
}

/// Whether a modifier has a part in the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum ExplainState {
    /// It counts.
    #[default]
    Counted,
    /// Its effect's ongoing requirement is not met.
    Suspended,
    /// A stronger modifier in its group, or an override, counts instead.
    Outranked,
}

/// One line of an explanation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExplainLine {
    /// What it is about.
    pub kind: ExplainKind,
    /// The value, or a modifier's magnitude with its stacks counted.
    pub value: f64,
    /// A modifier's operation.
    pub op: Op,
    /// What a modifier aims at.
    pub field: Field,
    /// The stacks of a modifier's effect.
    pub stacks: u32,
    /// A modifier's effect.
    pub effect: EffectHandle,
    /// That effect's definition, or the attribute that a cap follows.
    pub name: Tag,
    /// That effect's instigator.
    pub source: Actor,
    /// Whether a modifier counts.
    pub state: ExplainState,
}

impl World {
    /// Base, each modifier in order of application (suspended ones last), the two caps, and Current.
    pub fn explain(&self, actor: Actor, attribute: Tag) -> Result<Vec<ExplainLine>> {
        let (slot, id) = self.locate(actor, attribute)?;
        let line = |kind, field| ExplainLine {
            kind,
            value: self.state.attributes[id as usize].read(slot, field),
            ..ExplainLine::default()
        };
        let mut lines = vec![line(ExplainKind::Base, Field::Base)];
        for suspended in [false, true] {
            let add = |part| lines.push(self.explain_modifier(part));
            self.state.effects.for_each_contribution(slot, id, |row| row.suspended == suspended, add);
        }
        for field in [Field::Current, Field::Min, Field::Max] {
            let counted = |line: &ExplainLine| {
                (line.kind, line.field, line.state) == (ExplainKind::Modifier, field, ExplainState::Counted)
            };
            if let Some(winner) = lines.iter().rposition(|line| counted(line) && line.op == Op::Override) {
                let losers = lines.iter_mut().enumerate().filter(|(place, line)| *place != winner && counted(line));
                losers.for_each(|(_, line)| line.state = ExplainState::Outranked);
            }
        }
        for (side, (kind, field)) in
            [(ExplainKind::Min, Field::Min), (ExplainKind::Max, Field::Max)].into_iter().enumerate()
        {
            lines.push(ExplainLine {
                name: self.catalog.attribute_name(self.cap_source(slot, id, side).1),
                ..line(kind, field)
            });
        }
        lines.push(line(ExplainKind::Result, Field::Current));
        Ok(lines)
    }

    /// [`World::explain`] as text, one line each.
    pub fn explain_text(&self, actor: Actor, attribute: Tag) -> Result<String> {
        let lines = self.explain(actor, attribute)?;
        Ok(format!("{attribute}\n") + &lines.iter().map(|line| format!("  {line}\n")).collect::<String>())
    }

    fn explain_modifier(&self, Contribution { row, term, amount, outranked }: Contribution) -> ExplainLine {
        let info = self.describe_row(row);
        let state = match (info.suspended, outranked) {
            (true, _) => ExplainState::Suspended,
            (false, true) => ExplainState::Outranked,
            (false, false) => ExplainState::Counted,
        };
        ExplainLine {
            kind: ExplainKind::Modifier,
            value: amount,
            op: term.target.op,
            field: term.target.field,
            stacks: info.stacks,
            effect: info.effect,
            name: info.definition,
            source: info.instigator,
            state,
        }
    }
}

/// Prints an f32's value with an f32's digits, and the edge of a type's range as no bound.
struct Shown(f64);

impl fmt::Display for Shown {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            value if value.abs() == f64::MAX || value.abs() == f64::from(f32::MAX) => formatter.write_str("none"),
            value if value.fract() != 0.0 && f64::from(value as f32) == value => (value as f32).fmt(formatter),
            value => value.fmt(formatter),
        }
    }
}

impl fmt::Display for ExplainLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = Shown(self.value);
        match (self.kind, self.op) {
            (ExplainKind::Base, _) => write!(out, "base {value}"),
            (ExplainKind::Min, _) => write!(out, "min {value}"),
            (ExplainKind::Max, _) => write!(out, "max {value}"),
            (ExplainKind::Result, _) => write!(out, "= {value}"),
            (ExplainKind::Modifier, Op::Add) => write!(out, "{value:+}"),
            (ExplainKind::Modifier, Op::Multiply) => write!(out, "x{value}"),
            (ExplainKind::Modifier, Op::AddPercent) => write!(out, "{:+}%", (self.value * 100.0) as f32),
            (ExplainKind::Modifier, Op::Override) => write!(out, "set to {value}"),
        }?;
        match self.field {
            Field::Min => out.write_str(" on min")?,
            Field::Max => out.write_str(" on max")?,
            Field::Current | Field::Base => {}
        }
        if !self.name.is_null() {
            write!(out, " from {}", self.name)?;
        }
        if self.stacks > 1 {
            write!(out, ", {} stacks", self.stacks)?;
        }
        if !self.source.is_null() {
            write!(out, ", by actor {}", self.source.slot())?;
        }
        out.write_str(match self.state {
            ExplainState::Counted => "",
            ExplainState::Suspended => " (suspended)",
            ExplainState::Outranked => " (outranked)",
        })
    }
}
