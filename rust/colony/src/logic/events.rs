//! What happens by period, condition or chance.

use serde::{Deserialize, Serialize};
use simworld_core::Tick;
use simworld_random::RandomExt;

use crate::cause::Source;
use crate::rules::language::Members;
use crate::{Colony, EventRule, Fires, Kind, Rules, Turn};

const CERTAIN: i64 = 1000;

/// How an event of the whole world stands.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct EventState {
    pub next_check: Tick,
    /// It has fired, and may not again until its conditions have lapsed, or ever.
    pub is_spent: bool,
}

impl Colony {
    pub(super) fn new_event_state(&self, rule: &EventRule, now: Tick) -> EventState {
        EventState {
            next_check: now + self.duration(&rule.every, &self.frame(now, 0)),
            is_spent: false,
        }
    }

    pub(crate) fn fire_events(&mut self, turn: &mut Turn<'_>) {
        let rules = self.shared_rules();
        for (kind, rule) in rules.events.iter() {
            match rule.members {
                Some(members) => self.check_members(&rules, kind, members, turn),
                None if turn.tick >= self.events[kind.index()].next_check => {
                    self.check_world(&rules, kind, turn)
                }
                None => {}
            }
        }
    }

    fn check_world(&mut self, rules: &Rules, kind: Kind<EventRule>, turn: &mut Turn<'_>) {
        let (rule, frame) = (&rules.events[kind], self.frame(turn.tick, 0));
        let was_spent = self.events[kind.index()].is_spent;
        let next_check = self.new_event_state(rule, turn.tick).next_check;
        let holds = self
            .first_unmet(&rule.requires, &frame)
            .or_else(|| self.first_unmet(&rule.when, &frame))
            .is_none();
        let has_fired = holds && !was_spent && self.try_firing(rules, kind, 0, turn);
        let is_spent = match rule.fires {
            Fires::Always => false,
            Fires::OnChange => has_fired || was_spent && holds,
            Fires::Once => has_fired || was_spent,
        };
        self.events[kind.index()] = EventState {
            next_check,
            is_spent,
        };
    }

    /// Each member's turn comes at the ticks that leave the same remainder as its slot.
    fn check_members(
        &mut self,
        rules: &Rules,
        kind: Kind<EventRule>,
        members: Members,
        turn: &mut Turn<'_>,
    ) {
        let (rule, frame) = (&rules.events[kind], self.frame(turn.tick, 0));
        if self.first_unmet(&rule.requires, &frame).is_some() {
            return;
        }
        let period = self.duration(&rule.every, &frame);
        for slot in ((turn.tick % period) as usize..self.slot_count(members.sort()))
            .step_by(period as usize)
        {
            if self.is_overworked() {
                return;
            }
            if let Some(member) = self.member_at(members, slot)
                && self
                    .first_unmet(&rule.when, &self.frame(turn.tick, member))
                    .is_none()
            {
                self.try_firing(rules, kind, member, turn);
            }
        }
    }

    fn try_firing(
        &mut self,
        rules: &Rules,
        kind: Kind<EventRule>,
        member: i64,
        turn: &mut Turn<'_>,
    ) -> bool {
        let (rule, frame) = (&rules.events[kind], self.frame(turn.tick, member));
        let chance = self.value(&rule.chance, &frame);
        if chance <= 0
            || chance < CERTAIN && !turn.streams.events.chance(chance as u32, CERTAIN as u32)
        {
            return false;
        }
        if !rule.silent {
            self.emit(
                rules.events.name(kind),
                rule.members.map(|members| (members.sort(), member)),
                0,
                turn.tick,
            );
        }
        turn.acting_for(Source::Event(kind), |turn| {
            self.run_effects(&rule.effects, frame, turn)
        });
        true
    }
}
