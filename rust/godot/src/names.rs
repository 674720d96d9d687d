//! The engine's form of our fixed names, made once: making one costs more than finding it again.

/// A few names, each with its engine value. It belongs to a node, as a static would outlive the
/// engine.
pub struct Names<T>(Vec<(&'static str, T)>);

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Names<T> {
    pub fn get(&mut self, name: &'static str, make: impl FnOnce(&'static str) -> T) -> &T {
        let known = self.0.iter().position(|(known, _)| *known == name);
        let index = known.unwrap_or_else(|| {
            self.0.push((name, make(name)));
            self.0.len() - 1
        });
        &self.0[index].1
    }
}
