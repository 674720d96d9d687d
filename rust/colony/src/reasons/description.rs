//! Turns the ratings of a decision into names and numbers.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Reverse;

use simworld_core::Tick;

use super::{Because, Change, Considered, Decision, Origin, Subject, Why, Working};
use crate::cause::{Cause, Source};
use crate::colony::{entity, value_of};
use crate::logic::{Address, Frame};
use crate::mind::{Miss, Rating, Standing};
use crate::rules::language::{Expression, Field, Node, Term};
use crate::rules::{Aim, Which};
use crate::{Activity, Character, CharacterId, Colony, Design, Place, Sort};

/// The description of one option.
struct Describer<'a> {
    colony: &'a Colony,
    character: &'a Character,
    rule: &'a Activity,
    frame: Frame<'static>,
    causes: Vec<Because>,
}

impl Colony {
    pub(crate) fn describe_decision(
        &self,
        id: CharacterId,
        tick: Tick,
        ratings: &[Rating],
    ) -> Decision {
        let mut ratings = ratings.to_vec();
        ratings.sort_by_key(|rating| {
            let is_missed = matches!(rating.standing, Standing::Missed(_));
            Reverse((
                rating.standing == Standing::Chosen,
                rating.score.is_some(),
                rating.priority,
                rating.score,
                is_missed,
            ))
        });
        let winner = ratings
            .first()
            .filter(|rating| rating.standing == Standing::Chosen);
        let describe = |rating: &Rating| {
            let describer = Describer {
                colony: self,
                character: &self.characters[id],
                rule: &self.rules.activities[rating.activity],
                frame: self.frame(tick, value_of(id)),
                causes: Vec::new(),
            };
            describer.describe(rating, winner)
        };
        let options = ratings.iter().map(describe).collect();
        Decision { tick, options }
    }

    /// What gave a character their task, if they did not choose it.
    pub fn imposition(&self, character: &Character) -> Option<Because> {
        self.because(
            Change::Imposed {
                task: character.task.name(&self.rules).into(),
            },
            **character.imposed_by.as_ref()?,
        )
    }

    /// An entity as reasons mention it, if it exists.
    pub fn subject(&self, sort: Sort, id: i64, now: Tick) -> Option<Subject> {
        let rules = self.rules();
        let kind = match sort {
            Sort::Character => rules.roles.name(entity(&self.characters, id)?.role),
            Sort::Object => rules.objects.name(entity(&self.objects, id)?.kind),
            Sort::Room => rules.rooms.name(entity(&self.rooms, id)?.kind),
            Sort::Blueprint => match entity(&self.blueprints, id)?.design {
                Design::Terrain(terrain) => rules.terrain.name(terrain),
                Design::Object(object, _) => rules.objects.name(object),
                Design::Demolition => "demolition",
            },
        };
        Some(Subject {
            sort,
            id,
            kind: kind.into(),
            cell: self.cell_of(sort, id, now)?,
        })
    }

    pub(super) fn because(&self, change: Change, Cause { tick, source }: Cause) -> Option<Because> {
        let mut origin = Origin {
            tick,
            ..Origin::default()
        };
        match source {
            Source::Engine => return None,
            Source::Command(sequence) => origin.command = sequence,
            Source::Event(event) => {
                origin.event = self.rules.events.names().get(event.index())?.clone()
            }
            Source::Activity(activity) => {
                origin.activity = self.rules.activities.names().get(activity.index())?.clone()
            }
        }
        Some(Because {
            change,
            origin: Some(origin),
        })
    }
}

impl Describer<'_> {
    fn describe(mut self, rating: &Rating, winner: Option<&Rating>) -> Considered {
        let (colony, rule) = (self.colony, self.rule);
        let name = |rating: &Rating| colony.rules.activities.name(rating.activity).to_string();
        self.frame.target = rating.found.map_or(0, |found| found.target);
        let mut terms: Vec<_> = rule
            .score
            .iter()
            .filter(|_| rating.score.is_some())
            .map(|term| self.term(term))
            .collect();
        if rating.is_current {
            terms.push(self.working("commitment", &rule.commitment));
        }
        if rule.during.is_some()
            && matches!(rating.standing, Standing::Chosen | Standing::NotScheduled)
        {
            self.note_schedule();
        }
        let why = match (rating.standing, winner) {
            (Standing::Open, Some(winner)) if winner.priority > rating.priority => Why::Outranked {
                winner: name(winner),
            },
            (Standing::Open, Some(winner)) => Why::Outscored {
                winner: name(winner),
            },
            (Standing::Open | Standing::Chosen, _) => {
                rule.requires
                    .iter()
                    .for_each(|condition| _ = self.term(condition));
                Why::Chosen {}
            }
            (Standing::Unwanted, _) => Why::Unwanted {
                score: rating.score.unwrap_or(0),
            },
            (Standing::NotScheduled, _) => {
                let block = colony.block_of(self.character.role, self.frame.tick);
                Why::NotScheduled {
                    block: block
                        .map_or("nothing", |block| colony.rules.blocks.name(block))
                        .into(),
                }
            }
            (Standing::Shunned, _) => Why::LostPatience {
                until: self.character.shunned.map_or(0, |shunned| shunned.1),
            },
            (Standing::Unmet(index), _) => {
                let (name, condition, readings) = self.condition(&rule.requires[index]);
                Why::Unmet {
                    name,
                    condition,
                    readings,
                }
            }
            (Standing::Missed(miss), _) => self.miss(miss),
        };
        Considered {
            activity: name(rating),
            priority: rating.priority,
            score: rating.score,
            terms,
            why,
            target: self.target(),
            causes: self.causes,
        }
    }

    fn target(&self) -> Option<Subject> {
        self.colony
            .subject(self.rule.aim.sort()?, self.frame.target, self.frame.tick)
    }

    fn miss(&mut self, miss: Miss) -> Why {
        let colony = self.colony;
        if let Miss::Unsuitable(target, _) | Miss::NoWay(target, _) | Miss::Busy(target) = miss {
            self.frame.target = target;
        }
        let (target, cell) = self
            .target()
            .map(|subject| (subject.kind, subject.cell))
            .unwrap_or_default();
        match miss {
            Miss::Nothing => Why::NoTarget {
                wanted: self.wanted(),
            },
            Miss::NotWorking(room) => {
                let room = &colony.rooms[room];
                let lacks: Vec<_> = room
                    .lacks(&colony.rules, &colony.objects)
                    .iter()
                    .map(ToString::to_string)
                    .collect();
                Why::RoomNotWorking {
                    room: colony.rules.rooms.name(room.kind).into(),
                    cell: room.centre(),
                    lack: lacks.join(", "),
                }
            }
            Miss::Unsuitable(_, index) => {
                let (name, condition, readings) = self.condition(&self.rule.suits[index]);
                Why::Unsuitable {
                    target,
                    cell,
                    name,
                    condition,
                    readings,
                }
            }
            Miss::Busy(_) => Why::Busy { target, cell },
            Miss::NoWay(_, goal) => {
                let (why, cause) = colony.obstacle(
                    self.character.leg.cut_short(self.frame.tick).to(),
                    goal,
                    self.character.walks_as,
                );
                self.causes.extend(cause);
                why
            }
        }
    }

    /// What the activity is aimed at, in words.
    fn wanted(&self) -> String {
        fn which<T>(which: &Which<T>, catalog: &crate::Catalog<T>) -> String {
            match which {
                Which::Any(kind) => catalog.name(*kind).into(),
                Which::Given(expression) => expression.text.clone(),
            }
        }
        let rules = self.colony.rules();
        match &self.rule.aim {
            Aim::Place(Place::Blueprint) => "blueprint that is ready".into(),
            Aim::Here | Aim::Place(_) => "open edge of the map".into(),
            Aim::Room(room) => which(room, &rules.rooms),
            Aim::Object(object) => which(object, &rules.objects),
            Aim::ObjectInRoom(object, room) => format!(
                "{} in {}{}",
                rules.objects.name(*object),
                if let Which::Any(_) = room { "any " } else { "" },
                which(room, &rules.rooms)
            ),
            Aim::Character(role, doing) => {
                let who = role
                    .as_ref()
                    .map_or("one".into(), |role| which(role, &rules.roles));
                doing.map_or(who.clone(), |doing| {
                    format!("{who} whose activity is {}", rules.activities.name(doing))
                })
            }
        }
    }

    /// A condition's name, its text, and what it read.
    fn condition(&mut self, condition: &Term) -> (String, String, String) {
        let working = self.term(condition);
        let readings: Vec<_> = working
            .readings
            .iter()
            .map(|(text, value)| format!("{text} is {value}"))
            .collect();
        (
            condition.name.clone(),
            working.expression,
            readings.join(", "),
        )
    }

    fn term(&mut self, term: &Term) -> Working {
        self.working(
            if term.name.is_empty() {
                &term.expression.text
            } else {
                &term.name
            },
            &term.expression,
        )
    }

    fn working(&mut self, name: &str, expression: &Expression) -> Working {
        let reading = |(text, node): &(String, Node)| {
            let value = self.colony.node(node, &self.frame);
            let cause = self
                .address(node)
                .and_then(|address| self.colony.cause_of(address));
            self.note(
                Change::Stat {
                    stat: text.clone(),
                    value,
                },
                cause,
            );
            (text.clone(), value)
        };
        Working {
            readings: expression.readings.iter().map(reading).collect(),
            name: name.into(),
            expression: expression.text.clone(),
            value: self.colony.value(expression, &self.frame),
        }
    }

    fn address(&self, node: &Node) -> Option<Address> {
        let (sort, offset, owner) = match node {
            Node::WorldStat(index) => return Some(Address::World((*index).into())),
            Node::Field(Field::Stat(sort, offset), owner) => (*sort, *offset, owner),
            Node::Field(Field::Need(offset), owner) => (Sort::Character, *offset, owner),
            _ => return None,
        };
        let owner = Some(self.colony.node(owner, &self.frame)).filter(|&owner| owner != 0)?;
        Some(Address::Entity(
            sort,
            owner,
            self.colony.rules.layout(sort).column_at(offset),
        ))
    }

    fn note_schedule(&mut self) {
        let (colony, hour) = (self.colony, self.colony.clock(self.frame.tick).hour);
        if let Some(schedule) = colony.rules.roles[self.character.role].schedule {
            let timetable = &colony.schedules[schedule.index()];
            let block = colony
                .rules
                .blocks
                .name(timetable.blocks[usize::from(hour)])
                .into();
            let change = Change::Scheduled {
                schedule: colony.rules.schedules.name(schedule).into(),
                hour,
                block,
            };
            self.note(change, timetable.causes[usize::from(hour)]);
        }
    }

    fn note(&mut self, change: Change, cause: Option<Cause>) {
        let because = cause.and_then(|cause| self.colony.because(change, cause));
        self.causes
            .extend(because.filter(|because| !self.causes.contains(because)));
    }
}
