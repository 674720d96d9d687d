//! The entry point of the SimWorld GDExtension library.
