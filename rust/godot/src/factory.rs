//! Which extension the library's worlds run.

use std::sync::OnceLock;

use simworld_host::Factory;

static FACTORY: OnceLock<Factory> = OnceLock::new();

/// Makes every `SimWorld` of this library run the factory's extension. Call it as the library
/// loads; only the first call counts.
pub fn use_factory(factory: Factory) {
    FACTORY.get_or_init(|| factory);
}

pub(crate) fn factory() -> Factory {
    FACTORY.get().copied().unwrap_or_default()
}
