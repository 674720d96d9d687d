//! A TOML file as a [`Value`], and the way back from a mistake in that value to its line.

use std::borrow::Cow;

use toml::Spanned;
use toml::de::DeValue;
use unicode_normalization::UnicodeNormalization;

use crate::{Error, ReadFile, Value, ValueError, read_whole};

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

    /// However the file was saved, its text has plain line ends and composed accents.
    pub fn open(path: &str, read: ReadFile<'_>) -> Result<Self, Error> {
        let bytes = read_whole(path, read)?;
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        let damage = is_damaged.then(|| text.find(char::REPLACEMENT_CHARACTER));
        if let Some(offset) = damage.flatten().or_else(|| text.find('\0')) {
            return Err(Error::InFile {
                path: path.into(),
                line: line_at(text.as_bytes(), offset),
                cause: "this is not UTF-8 text; save the file as UTF-8".into(),
            });
        }
        let text = if text.is_ascii() {
            text
        } else {
            Cow::Owned(text.nfc().collect())
        };
        Ok(Self::new(
            path,
            text.replace("\r\n", "\n").replace('\r', "\n"),
        ))
    }

    /// The length of its text, in bytes.
    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// How many keys, values, signs and spaces it has. A string is one, however long.
    pub fn count_tokens(&self) -> usize {
        toml_parser::Source::new(&self.text).lex().count()
    }

    /// Resolves a path that is written in this file. It works on `res://` paths too.
    pub fn neighbour(&self, written: &str) -> Result<String, ValueError> {
        if written.is_empty() || written.contains(char::is_control) {
            return Err(ValueError::new(format_args!(
                "{written:?} is not a path; between folders, write /"
            )));
        }
        let written = written.replace('\\', "/");
        let is_absolute = written.starts_with('/') || written.contains(":/");
        let folder_end = self
            .path
            .rfind(['/', '\\'])
            .filter(|_| !is_absolute)
            .map_or(0, |slash| slash + 1);
        Ok(format!("{}{written}", &self.path[..folder_end]))
    }

    pub fn value(&self) -> Result<Value, Error> {
        let document = parse(&self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            self.error_at(offset, 0, &self.syntax_mistake(offset, error.message()))
        })?;
        Ok(to_value(document, &self.text))
    }

    /// The parser's message, or the likely cause if the line shows one that is hard to see.
    fn syntax_mistake(&self, offset: usize, message: &str) -> String {
        let line = line_at(self.text.as_bytes(), offset);
        let line = self.text.lines().nth(line - 1).unwrap_or_default();
        if message.contains("recurs") {
            "values are nested too deep".into()
        } else if line.starts_with("```") {
            "this line is a Markdown fence, and not TOML; remove it".into()
        } else if line.contains(['“', '”', '„', '‘', '’']) {
            format!("{message}; the line has curly quotes, and TOML takes straight quotes")
        } else if let Some(odd) = line.chars().find(|&sign| is_invisible(sign)) {
            format!("{message}; the line has the invisible character {odd:?}")
        } else {
            message.into()
        }
    }

    /// Places a mistake that was found in [`value`](Self::value).
    pub fn locate(&self, error: ValueError) -> Error {
        let (_, offset) = self.find(error.path.iter().map(String::as_str));
        self.error_at(offset, 0, &error.to_string())
    }

    /// Places a mistake on one row of the multi-line string at `path`.
    pub fn locate_row(&self, path: [&str; 3], row: usize, cause: &str) -> Error {
        let (_, start) = self.find(path);
        let skips_a_line = opening_padding(&self.text[start..]).is_some();
        self.error_at(start, row + usize::from(skips_a_line), cause)
    }

    /// How many keys of `path` the file has, and where the value that they lead to starts.
    pub fn find<'k>(&self, path: impl IntoIterator<Item = &'k str>) -> (usize, usize) {
        let Ok(document) = parse(&self.text) else {
            return (0, 0);
        };
        let (mut depth, mut found) = (0, &document);
        for key in path {
            let by_position = || found.get_ref().get(key.parse::<usize>().ok()?);
            match found.get_ref().get(key).or_else(by_position) {
                Some(inner) => (depth, found) = (depth + 1, inner),
                None => break,
            }
        }
        (depth, found.span().start)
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

fn is_invisible(sign: char) -> bool {
    !sign.is_ascii() && sign.is_whitespace() || matches!(sign, '\u{200b}'..='\u{200f}' | '\u{feff}')
}

/// The blanks after the quotes that open a multi-line string, if nothing else is on that line.
fn opening_padding(source: &str) -> Option<&str> {
    let inside = source
        .strip_prefix("'''")
        .or(source.strip_prefix("\"\"\""))?;
    let (padding, _) = inside.split_once('\n')?;
    padding.trim().is_empty().then_some(padding)
}

fn to_value(value: Spanned<DeValue<'_>>, source: &str) -> Value {
    let too_large = || Value::Other("a number that is too large".into());
    let span = value.span();
    match value.into_inner() {
        // TOML drops the line end after the opening quotes only if no stray space comes before it.
        DeValue::String(text) => Value::Text(match opening_padding(&source[span]) {
            Some(padding) if !padding.is_empty() => text[padding.len() + 1..].into(),
            _ => text.into(),
        }),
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
                .map(|item| to_value(item, source))
                .collect(),
        ),
        DeValue::Table(fields) => {
            let field = |(key, value): (Spanned<_>, Spanned<_>)| {
                (
                    String::from(key.into_inner()).into(),
                    to_value(value, source),
                )
            };
            Value::Table(fields.into_iter().map(field).collect())
        }
    }
}
