//! The library that Godot loads. It has all of SimWorld's classes.

use godot::init::{ExtensionLibrary, InitStage, gdextension};
use simworld_godot::host::Factory;
use weather::Weather;

struct WeatherLibrary;

// SAFETY: the library touches the engine only through gdext's safe interface.
#[gdextension]
unsafe impl ExtensionLibrary for WeatherLibrary {
    fn on_stage_init(_: InitStage) {
        simworld_godot::use_factory(Factory::of::<Weather>());
    }
}
