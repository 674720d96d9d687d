//! The structs and enums that files and commands are read into, as serde sees them.

use std::collections::BTreeMap;
use std::fs;

use simworld_host::colony::StockCommand;
use simworld_host::core::Command;
use syn::{Attribute, Expr, GenericArgument, Item, Lit, LitStr, Meta, PathArguments};

const FOLDERS: [&str; 3] = [
    "../colony/src/rules/definition",
    "../colony/src/commands",
    "src/scenario",
];

pub struct Types(pub BTreeMap<String, Shape>);

pub struct Shape {
    pub docs: String,
    /// Those of a struct.
    pub fields: Vec<Field>,
    /// Those of an enum, with their docs.
    pub choices: Vec<(String, String)>,
}

pub struct Field {
    pub name: String,
    pub docs: String,
    pub kind: Kind,
    pub is_optional: bool,
}

/// A type's name and its last argument. An array is named by its length.
pub struct Kind(pub String, Option<Box<Kind>>);

impl Kind {
    pub fn inner(&self) -> &Kind {
        self.1.as_ref().unwrap()
    }

    fn of(kind: &syn::Type) -> Self {
        match kind {
            syn::Type::Array(array) => {
                Self(literal(&array.len), Some(Self::of(&array.elem).into()))
            }
            syn::Type::Path(path) => {
                let last = path.path.segments.last().unwrap();
                let argument = match &last.arguments {
                    PathArguments::AngleBracketed(list) => list.args.last(),
                    _ => None,
                };
                let inner = match argument {
                    Some(GenericArgument::Type(inner)) => Some(Self::of(inner).into()),
                    _ => None,
                };
                Self(last.ident.to_string(), inner)
            }
            _ => Self(String::new(), None),
        }
    }
}

impl Types {
    pub fn read() -> Self {
        let files = FOLDERS
            .into_iter()
            .flat_map(|folder| fs::read_dir(folder).unwrap());
        let sources = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
        let items = sources.flat_map(|source| syn::parse_file(&source).unwrap().items);
        Self(items.filter_map(shape).collect())
    }

    /// The stock commands. `run_command` is left out: the rules' own go by their names.
    pub fn commands(&self) -> impl Iterator<Item = (&'static str, &Shape)> {
        let shape = |name| {
            self.0
                .iter()
                .find(|known| snake_case(known.0) == name)
                .unwrap()
                .1
        };
        let names = StockCommand::types().map(|known| known.name);
        names
            .filter(|&name| name != "run_command")
            .map(move |name| (name, shape(name)))
    }
}

fn shape(item: Item) -> Option<(String, Shape)> {
    let (mut fields, mut choices) = (Vec::new(), Vec::new());
    let (name, attributes) = match &item {
        Item::Struct(item) => {
            let has_defaults = serde_option(&item.attrs, "default").is_some();
            fields.extend(item.fields.iter().filter_map(|field| {
                let kind = Kind::of(&field.ty);
                Some(Field {
                    name: serde_option(&field.attrs, "rename")
                        .unwrap_or(field.ident.as_ref()?.to_string()),
                    docs: docs(&field.attrs),
                    is_optional: has_defaults
                        || kind.0 == "Option"
                        || serde_option(&field.attrs, "default").is_some(),
                    kind,
                })
            }));
            (&item.ident, &item.attrs)
        }
        Item::Enum(item) => {
            choices.extend(
                item.variants
                    .iter()
                    .map(|variant| (snake_case(&variant.ident.to_string()), docs(&variant.attrs))),
            );
            (&item.ident, &item.attrs)
        }
        _ => return None,
    };
    let docs = docs(attributes);
    Some((
        name.to_string(),
        Shape {
            docs,
            fields,
            choices,
        },
    ))
}

/// The text that is given to an option of `#[serde]`; empty if it is there with none.
fn serde_option(attributes: &[Attribute], name: &str) -> Option<String> {
    let mut found = None;
    for attribute in attributes.iter().filter(|one| one.path().is_ident("serde")) {
        let read = attribute.parse_nested_meta(|option| {
            let text = option.value().and_then(|value| value.parse::<LitStr>());
            if option.path.is_ident(name) {
                found = Some(text.map(|text| text.value()).unwrap_or_default());
            }
            Ok(())
        });
        read.unwrap();
    }
    found
}

fn docs(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => Some(literal(&pair.value)),
        _ => None,
    };
    attributes
        .iter()
        .filter_map(line)
        .collect::<String>()
        .trim()
        .into()
}

fn literal(expression: &Expr) -> String {
    match expression {
        Expr::Lit(syn::ExprLit {
            lit: Lit::Str(text),
            ..
        }) => text.value(),
        Expr::Lit(syn::ExprLit {
            lit: Lit::Int(number),
            ..
        }) => number.base10_digits().into(),
        _ => String::new(),
    }
}

fn snake_case(name: &str) -> String {
    let word = |letter: char| match letter.is_uppercase() {
        true => format!("_{}", letter.to_ascii_lowercase()),
        false => letter.into(),
    };
    name.chars().map(word).collect::<String>()[1..].into()
}
