//! Generators that never repeat, for use outside the simulation.
