//! The entry point of the SimWorld GDExtension library.

use godot::init::{ExtensionLibrary, gdextension};
// The linker leaves out the classes of a crate that is never named.
use simworld_godot as _;

struct SimWorldLibrary;

// SAFETY: the library touches the engine only through gdext's safe interface.
#[gdextension]
unsafe impl ExtensionLibrary for SimWorldLibrary {}
