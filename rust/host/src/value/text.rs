//! A [`Value`] on one line, for people.

use std::fmt::{self, Display, Formatter};

use super::Value;

impl Display for Value {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let comma = |index| if index == 0 { "" } else { ", " };
        match self {
            Self::Nil => out.write_str("nothing"),
            Self::Bool(value) => value.fmt(out),
            Self::Int(value) => value.fmt(out),
            Self::Float(value) => value.fmt(out),
            Self::Text(text) => write!(out, "{text:?}"),
            Self::Other(text) => write!(out, "<{}>", text.escape_debug()),
            Self::Cell(cell) => write!(out, "[{}, {}, {}]", cell.x, cell.floor, cell.z),
            Self::List(items) => {
                out.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(out, "{}{item}", comma(index))?;
                }
                out.write_str("]")
            }
            Self::Table(fields) => {
                out.write_str("{")?;
                for (index, (key, value)) in fields.iter().enumerate() {
                    write!(out, "{}{} = {value}", comma(index), key.escape_debug())?;
                }
                out.write_str("}")
            }
        }
    }
}
