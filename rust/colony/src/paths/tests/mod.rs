mod behaviour;
mod properties;
mod plot;
mod plots;
