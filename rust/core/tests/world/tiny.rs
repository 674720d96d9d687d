//! A game small enough to reason about: seeds are sown, grow at random, and ripen.

use serde::{Deserialize, Serialize};
use simworld_core::*;
use simworld_random::RandomExt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sow {
    pub ripe_in: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pull {
    pub plant: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sabotage {
    PanicInValidation,
    PanicInSystem,
    FailInSystem,
}

commands! {
    pub enum Order {
        10, "sow" => Sow,
        3, "pull" => Pull,
        500, "sabotage" => Sabotage,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    NoSuchPlant,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Garden {
    pub plants: Arena<u32>,
    pub wakes: WakeQueue,
    pub ripe: Vec<Id<u32>>,
    pub harvest: Digested<u64>,
    pub sabotage: Option<Sabotage>,
}

impl Game for Garden {
    type Command = Order;
    type Approval = Option<Id<u32>>;
    type Rejection = Refusal;
    type Outcome = Option<Id<u32>>;
    type Event = Id<u32>;
    type Decision = u64;

    fn validate(&self, command: &Order, _: Tick) -> Result<Self::Approval, Refusal> {
        match command {
            Order::Pull(pull) => Id::from_bits(pull.plant)
                .filter(|&id| self.plants.get(id).is_some())
                .map(Some)
                .ok_or(Refusal::NoSuchPlant),
            Order::Sabotage(Sabotage::PanicInValidation) => panic!("bad validation"),
            _ => Ok(None),
        }
    }

    fn apply(
        &mut self,
        command: Order,
        plant: Self::Approval,
        _: Stamp,
        context: &mut Context<'_, Self>,
    ) -> Result<Self::Outcome, Fault> {
        match command {
            Order::Sow(sow) => {
                let id = self.plants.insert(context.streams.commands.next32());
                self.wakes
                    .schedule(id.slot(), context.tick + Tick::from(sow.ripe_in));
                return Ok(Some(id));
            }
            Order::Pull(_) => {
                self.plants.remove(plant.unwrap());
                self.wakes.cancel(plant.unwrap().slot());
            }
            Order::Sabotage(how) => self.sabotage = Some(how),
        }
        Ok(None)
    }

    fn systems() -> impl Iterator<Item = System<Self>> {
        let grow = System {
            name: "grow",
            run: grow,
        };
        let pests = System {
            name: "pests",
            run: pests,
        };
        [grow, pests].into_iter()
    }

    fn commit(&mut self, context: &mut Context<'_, Self>) -> Result<(), Fault> {
        for id in self.ripe.drain(..) {
            self.plants.remove(id);
            context.emit(id);
        }
        Ok(())
    }
}

fn grow(garden: &mut Garden, context: &mut Context<'_, Garden>) -> Result<(), Fault> {
    let mut woken = Vec::new();
    garden.wakes.take_due(context.tick, &mut woken);
    for slot in woken {
        let id = garden.plants.id_at(slot as usize).unwrap();
        let crop = context.streams.ai.select(100u64) + context.keyed(1, id.to_bits()).select(9u64);
        if context.observer.watches(id.to_bits()) {
            context.observer.decided(id.to_bits(), crop);
        }
        *garden.harvest += crop;
        garden.ripe.push(id);
    }
    Ok(())
}

fn pests(garden: &mut Garden, _: &mut Context<'_, Garden>) -> Result<(), Fault> {
    match garden.sabotage {
        Some(Sabotage::PanicInSystem) => panic!("locusts"),
        Some(Sabotage::FailInSystem) => Err(Fault::new("blight")),
        _ => Ok(()),
    }
}

pub fn garden(seed: u64) -> World<Garden> {
    World::new(seed, Garden::default(), 5.try_into().unwrap()).unwrap()
}

pub fn run(world: &mut World<Garden>, ticks: Tick) {
    for _ in 0..ticks {
        world.step(&mut ()).unwrap();
    }
}

pub fn bytes_of(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    codec::encode(value, &mut bytes).unwrap();
    bytes
}

pub fn saved_and_loaded<T: Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    codec::decode(&bytes_of(value)).unwrap()
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(42),
        failure_persistence: None,
        ..Default::default()
    }
}
