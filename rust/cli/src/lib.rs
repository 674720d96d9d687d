//! The headless SimWorld runner.
