//! Compiling the damage pipeline.

use super::Compiler;
use super::scope::Place;
use crate::damage::{DamageAction, DamageStep};
use crate::definition::fault::{At, Checked};
use crate::definition::spec::{self, DamageStepSpec};

impl Compiler<'_> {
    pub(super) fn damage_step(&mut self, spec: &DamageStepSpec) -> Checked<DamageStep> {
        Ok(DamageStep {
            action: self.damage_action(&spec.action).at("do")?,
            only: self.tag_list(&spec.only).at("only")?,
            except: self.tag_list(&spec.except).at("except")?,
            source_requires: self.requirement(&spec.source_requires).at("source_requires")?,
            target_requires: self.requirement(&spec.target_requires).at("target_requires")?,
        })
    }

    fn damage_action(&self, action: &spec::DamageAction) -> Checked<DamageAction> {
        match action {
            spec::DamageAction::Amount(amount) => {
                self.number(amount, Place::Pipeline).map(DamageAction::Amount).at("amount")
            }
            spec::DamageAction::Absorb(name) => self.writable_id(*name).map(DamageAction::Absorb).at("absorb"),
            spec::DamageAction::Drain(name) => self.writable_id(*name).map(DamageAction::Drain).at("drain"),
            spec::DamageAction::Restore(gain) => {
                self.cost(gain, Place::Pipeline).map(|(id, amount)| DamageAction::Restore(id, amount)).at("restore")
            }
            spec::DamageAction::Reflect(amount) => {
                self.number(amount, Place::Pipeline).map(DamageAction::Reflect).at("reflect")
            }
        }
    }
}
