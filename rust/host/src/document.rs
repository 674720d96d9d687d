//! A TOML file and all that it includes, as one [`Value`].
//!
//! Files are laid over one another, the including one last. Tables are merged key by key, the lists
//! of tables at the top are joined, and any other value replaces the one before.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use crate::toml_file::TomlFile;
use crate::{Error, Key, MAX_FILE_BYTES, ReadFile, Value, ValueError};

/// The most files that one rules file or scenario can be made of.
pub const MAX_INCLUDED_FILES: usize = 256;
/// Parsing takes over a hundred bytes for each, so a limit on bytes alone would not bound memory.
const MAX_TOKENS: usize = 5_000_000;
const INCLUDE: &str = "include";

/// The part of a document that one file holds.
pub(crate) struct Layer {
    pub file: Rc<TomlFile>,
    /// The table of the file that holds it; the whole file if there is none.
    pub root: Option<&'static str>,
    pub value: Value,
}

impl Layer {
    pub fn whole(file: TomlFile) -> Result<Self, Error> {
        Ok(Self {
            value: file.value()?,
            file: file.into(),
            root: None,
        })
    }

    /// Places a mistake that was found in its value.
    pub fn locate(&self, error: ValueError) -> Error {
        self.file
            .locate(self.root.into_iter().fold(error, ValueError::under))
    }
}

pub(crate) struct Document<'a> {
    read: ReadFile<'a>,
    layers: Vec<Layer>,
    /// For each list at the top, the layers that added to it, and how many items each added.
    lists: BTreeMap<Key, Vec<(usize, usize)>>,
    seen: Vec<PathBuf>,
    /// The files that are being read, each included by the one before.
    chain: Vec<PathBuf>,
    bytes: u64,
    tokens: usize,
}

impl<'a> Document<'a> {
    pub fn new(read: ReadFile<'a>) -> Self {
        Self {
            read,
            layers: Vec::new(),
            lists: BTreeMap::new(),
            seen: Vec::new(),
            chain: Vec::new(),
            bytes: 0,
            tokens: 0,
        }
    }

    /// Adds a file and what it includes, unless it is there already.
    pub fn add_file(&mut self, path: &str) -> Result<(), Error> {
        let refuse = |cause| {
            let path = path.into();
            Err(Error::Unreadable { path, cause })
        };
        let identity = without_dots(path);
        if let Some(start) = self.chain.iter().position(|other| *other == identity) {
            let circle = self.chain[start..].iter().chain([&identity]);
            let names: Vec<_> = circle
                .filter_map(|path| path.file_name()?.to_str())
                .collect();
            return refuse(format!("it includes itself: {}", names.join(" > ")));
        }
        if self.seen.contains(&identity) {
            return Ok(());
        }
        if self.seen.len() == MAX_INCLUDED_FILES {
            return refuse(format!(
                "at most {MAX_INCLUDED_FILES} files can be put together"
            ));
        }
        let file = TomlFile::open(path, self.read)?;
        self.bytes += file.len() as u64;
        if self.bytes > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return refuse(format!("together the files are larger than {limit} MiB"));
        }
        self.tokens += file.count_tokens();
        if self.tokens > MAX_TOKENS {
            return refuse(format!(
                "rules or a scenario can have at most {MAX_TOKENS} keys, values, signs and spaces"
            ));
        }
        self.seen.push(identity.clone());
        self.chain.push(identity);
        self.add_layer(Layer::whole(file)?)?;
        self.chain.pop();
        Ok(())
    }

    /// Adds the file that a layer names. If it cannot be read, `place` says where that is written.
    pub fn add_neighbour(
        &mut self,
        layer: &Layer,
        written: &str,
        place: impl Fn(ValueError) -> ValueError,
    ) -> Result<(), Error> {
        let at_place = |error| layer.locate(place(error));
        let path = layer.file.neighbour(written).map_err(at_place)?;
        self.add_file(&path).map_err(|error| match error {
            Error::Unreadable { .. } => at_place(ValueError::new(error)),
            other => other,
        })
    }

    /// Adds what a layer includes, and then the layer.
    pub fn add_layer(&mut self, mut layer: Layer) -> Result<(), Error> {
        if layer.value.field("includes").is_some() {
            return Err(layer.locate(ValueError::unknown_key("includes", &[INCLUDE])));
        }
        let included: Vec<String> = match layer.value.take(INCLUDE) {
            None => Ok(Vec::new()),
            Some(Value::Text(one)) => Ok(vec![one]),
            Some(list) => list.read(),
        }
        .map_err(|error| layer.locate(error.under(INCLUDE)))?;
        for (index, written) in included.iter().enumerate() {
            self.add_neighbour(&layer, written, |error| error.under(index).under(INCLUDE))?;
        }
        self.layers.push(layer);
        Ok(())
    }

    /// Takes one key out of every file that has it, as the layers of another document.
    pub fn split_off(&mut self, key: &'static str) -> Vec<Layer> {
        let part = |layer: &mut Layer| {
            Some(Layer {
                value: layer.value.take(key)?,
                file: layer.file.clone(),
                root: Some(key),
            })
        };
        self.layers.iter_mut().filter_map(part).collect()
    }

    /// Moves the values out of the layers, into one.
    pub fn merge(&mut self) -> Value {
        let mut whole = BTreeMap::new();
        let is_table = |item: &Value| matches!(item, Value::Table(_));
        for (index, layer) in self.layers.iter_mut().enumerate() {
            let Value::Table(fields) = std::mem::take(&mut layer.value) else {
                continue;
            };
            for (key, value) in fields {
                let parts = self.lists.entry(key.clone()).or_default();
                match (whole.entry(key).or_insert(Value::List(Vec::new())), value) {
                    (Value::List(items), Value::List(more)) if more.iter().all(is_table) => {
                        parts.push((index, more.len()));
                        items.extend(more);
                    }
                    (below, above) => {
                        parts.clear();
                        lay_over(below, above);
                    }
                }
            }
        }
        Value::Table(whole.into_iter().collect())
    }

    /// The file that holds an item of a list at the top, and the item's place in that file's list.
    pub fn item(&self, list: &str, mut index: usize) -> Option<(&Layer, usize)> {
        for &(layer, length) in self.lists.get(list)? {
            match index.checked_sub(length) {
                Some(rest) => index = rest,
                None => return Some((&self.layers[layer], index)),
            }
        }
        None
    }

    /// Places a mistake that was found in the [merged](Self::merge) value.
    pub fn locate(&self, error: impl Into<ValueError>) -> Error {
        let mut error = error.into();
        if let [list, index, ..] = &mut error.path[..]
            && let Some((layer, own)) = index.parse().ok().and_then(|index| self.item(list, index))
        {
            *index = own.to_string();
            return layer.locate(error);
        }
        // Of those that have as much of the path, the last is the one whose value counts.
        let depth = |layer: &&Layer| {
            let path = error.path.iter().map(String::as_str);
            let (depth, _) = layer.file.find(layer.root.into_iter().chain(path));
            depth - layer.root.iter().count()
        };
        match self.layers.iter().max_by_key(depth) {
            Some(layer) => layer.locate(error),
            None => error.into(),
        }
    }
}

fn lay_over(below: &mut Value, above: Value) {
    match (below, above) {
        (Value::Table(fields), Value::Table(more)) => {
            let mut merged: BTreeMap<_, _> = fields.drain(..).collect();
            for (key, value) in more {
                lay_over(merged.entry(key).or_default(), value);
            }
            fields.extend(merged);
        }
        (below, above) => *below = above,
    }
}

/// The same for every spelling of a path. The disk is not asked, since the file may be in a pack.
fn without_dots(path: &str) -> PathBuf {
    let mut parts = Vec::new();
    for part in Path::new(path).components() {
        match (part, parts.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.into_iter().collect()
}
