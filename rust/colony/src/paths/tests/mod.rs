mod behaviour;
mod plot;
mod plots;
mod properties;
