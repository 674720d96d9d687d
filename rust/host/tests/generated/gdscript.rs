//! `SimCommands`: a typed function for each stock command.

use crate::types::{Field, Shape, Types};

/// The longest line that gdlint takes, less room for a tab.
const WIDTH: usize = 96;
const HEAD: &str = "class_name SimCommands
## Makes the stock commands, for [method SimWorld.submit_command] and
## [method SimWorld.preview_command]. This file is generated from their Rust types.
##
## [codeblock]
## world.submit_command(SimCommands.move_character(id, Vector3i(20, 0, 20)))
## [/codeblock]
";
const TAIL: &str = "

static func _id_or_null(id: int) -> Variant:
\tif id == 0:
\t\treturn null
\treturn id
";

pub fn commands(types: &Types) -> String {
    let functions = types.commands().map(|(name, shape)| function(name, shape));
    format!("{HEAD}{}{TAIL}", functions.collect::<String>())
}

fn function(name: &str, shape: &Shape) -> String {
    let mut help = comment(&shape.docs);
    let (mut parameters, mut entries) = (Vec::new(), String::new());
    for field in &shape.fields {
        let (key, kind) = (&field.name, declaration(field));
        help += &comment(&format!("[br][param {key}]: {}", field.docs));
        parameters.push(format!("{key}: {kind}"));
        entries += &match (&*field.kind.0, kind) {
            ("Option", "int = 0") => format!("\t\t\"{key}\": _id_or_null({key}),\n"),
            _ => format!("\t\t\"{key}\": {key},\n"),
        };
    }
    let parameters = parameters.join(", ");
    let mut head = format!("static func {name}({parameters}) -> Dictionary:");
    if head.len() > 100 {
        head = format!("static func {name}(\n\t{parameters}\n) -> Dictionary:");
    }
    format!("\n\n{help}{head}\n\treturn {{\n\t\t\"type\": \"{name}\",\n{entries}\t}}\n")
}

fn declaration(field: &Field) -> &'static str {
    match (&*field.kind.0, field.is_optional) {
        ("Cell", false) => "Vector3i",
        ("String", false) => "String",
        ("i64" | "u8", false) => "int",
        ("Data", false) => "Variant",
        ("Box", false) => "Dictionary",
        ("bool", true) => "bool = false",
        ("Rotation", true) => "int = 0",
        ("Option", _) if field.kind.inner().0 == "i64" => "int = 0",
        ("Option", _) => "Variant = null",
        (other, _) => panic!("say what a {other} is in GDScript"),
    }
}

fn comment(docs: &str) -> String {
    let marked = docs
        .split('`')
        .enumerate()
        .map(|(index, part)| match index % 2 {
            0 => part.into(),
            _ => format!("[code]{part}[/code]"),
        });
    let (mut text, mut line) = (String::new(), String::from("##"));
    for word in marked.collect::<String>().split(' ') {
        if line.len() + word.len() > WIDTH {
            text += &(std::mem::replace(&mut line, "##".into()) + "\n");
        }
        line.extend([" ", word]);
    }
    text + &line + "\n"
}
