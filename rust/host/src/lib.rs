//! Rules, scenarios and the simulation interface that front ends use.
