//! Rain for a colony. The rules see it as the world's stat `raining`.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

use alloc::string::ToString;

use serde::{Deserialize, Serialize};
use simworld_colony::{ColonyGame, Extension, Outcome, Rejection, SetStat};
use simworld_core::{Context, Fault, System, Tick, commands};
use simworld_random::RandomExt;

/// On average, how long it stays dry.
const DRY_TICKS: Tick = 400;
const SHOWER_TICKS: Tick = 150;

type Game = ColonyGame<Weather>;

/// The state. Deriving these two is all that saves, hashes and `diff` need.
#[derive(Default, Serialize, Deserialize)]
pub struct Weather {
    rain_ticks_left: Tick,
    showers: u32,
}

/// Starts a shower. Scripts and scenarios give these fields by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MakeRain {
    ticks: Tick,
}

commands! {
    /// Journals store the ids, so never change or reuse one.
    pub enum WeatherCommand {
        0x8000, "make_rain" => MakeRain,
    }
}

impl Extension for Weather {
    const NAME: &str = "weather";

    type Command = WeatherCommand;

    fn validate(game: &Game, _: &WeatherCommand) -> Result<(), Rejection> {
        if game.extension.rain_ticks_left > 0 {
            return Err(Rejection::Custom {
                code: "already_raining".into(),
                message: "it is already raining".into(),
            });
        }
        Ok(())
    }

    fn apply(
        game: &mut Game,
        command: WeatherCommand,
        context: &mut Context<'_, Game>,
    ) -> Result<Outcome, Fault> {
        match command {
            WeatherCommand::MakeRain(MakeRain { ticks }) => set_rain(game, ticks, context),
        }
    }

    fn systems() -> impl Iterator<Item = System<Game>> {
        [System {
            name: "change_weather",
            run: change_weather,
        }]
        .into_iter()
    }
}

fn change_weather(game: &mut Game, context: &mut Context<'_, Game>) -> Result<(), Fault> {
    match game.extension.rain_ticks_left {
        0 if context.streams.events.select(DRY_TICKS) == 0 => {
            set_rain(game, SHOWER_TICKS, context)?;
        }
        0 => {}
        1 => {
            set_rain(game, 0, context)?;
        }
        _ => game.extension.rain_ticks_left -= 1,
    }
    Ok(())
}

fn set_rain(
    game: &mut Game,
    ticks: Tick,
    context: &mut Context<'_, Game>,
) -> Result<Outcome, Fault> {
    let is_raining = ticks > 0;
    game.extension.rain_ticks_left = ticks;
    game.extension.showers += u32::from(is_raining);
    // The colony itself changes only through its own commands.
    let command = SetStat {
        stat: "raining".into(),
        value: is_raining.into(),
        ..SetStat::default()
    };
    game.execute(command, context)
        .map_err(|rejection| Fault::new(rejection.to_string()))
}
