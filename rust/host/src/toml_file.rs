//! A TOML file as a [`Value`], and the way back from a mistake in that value to its line.

use std::io::Read;

use toml::Spanned;
use toml::de::DeValue;

use crate::{Error, Value, ValueError};

/// The largest file of any kind.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// How a front end reads a whole file. The error is the cause, without the path. It need not read
/// more than one byte past [`MAX_FILE_BYTES`].
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// A [`ReadFile`] for ordinary files.
pub fn read_from_disk(path: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| error.to_string())
}

/// Reads a file that is within the limit.
pub fn read_whole(path: &str, read: ReadFile<'_>) -> Result<Vec<u8>, Error> {
    let unreadable = |cause| Error::Unreadable {
        path: path.into(),
        cause,
    };
    let bytes = read(path).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(unreadable(format!(
            "it is larger than {} MiB",
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(bytes)
}

pub(crate) struct TomlFile {
    path: String,
    text: String,
}

impl TomlFile {
    pub fn new(path: &str, text: String) -> Self {
        Self {
            path: path.into(),
            text,
        }
    }

    pub fn open(path: &str, read: ReadFile<'_>) -> Result<Self, Error> {
        let bytes = read_whole(path, read)?;
        let text = String::from_utf8(bytes).map_err(|error| Error::InFile {
            path: path.into(),
            line: line_at(error.as_bytes(), error.utf8_error().valid_up_to()),
            cause: "this is not UTF-8 text; save the file as UTF-8".into(),
        })?;
        Ok(Self::new(path, text))
    }

    /// Resolves a path that is written in this file. It works on `res://` paths too.
    pub fn neighbour(&self, written: &str) -> String {
        let written = written.replace('\\', "/");
        let is_absolute = written.starts_with('/') || written.contains(":/");
        let folder_end = self
            .path
            .rfind(['/', '\\'])
            .filter(|_| !is_absolute)
            .map_or(0, |slash| slash + 1);
        format!("{}{written}", &self.path[..folder_end])
    }

    pub fn value(&self) -> Result<Value, Error> {
        match parse(&self.text) {
            Ok(document) => Ok(to_value(document.into_inner())),
            Err(error) => Err(self.error_at(
                error.span().map_or(0, |span| span.start),
                0,
                error.message(),
            )),
        }
    }

    /// Places a mistake that was found in [`value`](Self::value).
    pub fn locate(&self, error: impl Into<ValueError>) -> Error {
        let error = error.into();
        self.error_at(self.offset_of(&error.path), 0, &error.to_string())
    }

    /// Places a mistake on one row of the multi-line string at `path`.
    pub fn locate_row(&self, path: &[String], row: usize, cause: &str) -> Error {
        let start = self.offset_of(path);
        // TOML drops a line end that comes straight after the opening quotes.
        let skips_a_line = self
            .text
            .get(start + 3..)
            .is_some_and(|rest| rest.starts_with(['\r', '\n']));
        self.error_at(start, row + usize::from(skips_a_line), cause)
    }

    /// Where the value at `path` starts, or the nearest one round it.
    fn offset_of(&self, path: &[String]) -> usize {
        let Ok(document) = parse(&self.text) else {
            return 0;
        };
        let mut found = &document;
        for key in path {
            let by_position = || found.get_ref().get(key.parse::<usize>().ok()?);
            match found.get_ref().get(key.as_str()).or_else(by_position) {
                Some(inner) => found = inner,
                None => break,
            }
        }
        found.span().start
    }

    fn error_at(&self, offset: usize, lines_below: usize, cause: &str) -> Error {
        Error::InFile {
            path: self.path.clone(),
            line: line_at(self.text.as_bytes(), offset) + lines_below,
            cause: cause.into(),
        }
    }
}

fn parse(text: &str) -> Result<Spanned<DeValue<'_>>, toml::de::Error> {
    let table = toml::de::DeTable::parse(text)?;
    Ok(Spanned::new(
        table.span(),
        DeValue::Table(table.into_inner()),
    ))
}

fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text
        .iter()
        .take(offset)
        .filter(|&&byte| byte == b'\n')
        .count()
}

fn to_value(value: DeValue<'_>) -> Value {
    let too_large = || Value::Other("a number that is too large".into());
    match value {
        DeValue::String(text) => Value::Text(text.into()),
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| too_large(), Value::Int),
        DeValue::Float(number) => number
            .as_str()
            .parse()
            .map_or_else(|_| too_large(), Value::Float),
        DeValue::Boolean(value) => Value::Bool(value),
        DeValue::Datetime(_) => Value::Other("a date or a time".into()),
        DeValue::Array(items) => Value::List(
            items
                .into_iter()
                .map(|item| to_value(item.into_inner()))
                .collect(),
        ),
        DeValue::Table(fields) => {
            let field = |(key, value): (Spanned<_>, Spanned<_>)| {
                (
                    String::from(key.into_inner()).into(),
                    to_value(value.into_inner()),
                )
            };
            Value::Table(fields.into_iter().map(field).collect())
        }
    }
}
