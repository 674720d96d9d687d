//! JSON Schemas, in draft 7, which TOML editors understand.

use serde_json::{Map, Value, json};
use simworld_host::colony::{self, Size};

use crate::types::{Kind, Shape, Types};

pub fn rules(types: &Types) -> String {
    document(types, "RulesDefinition", "SimWorld rules")
}

pub fn scenario(types: &Types) -> String {
    document(types, "ScenarioDefinition", "SimWorld scenario")
}

fn document(types: &Types, root: &str, title: &str) -> String {
    let mut writer = Writer {
        types,
        definitions: Map::new(),
    };
    let mut schema = writer.file(root);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = title.into();
    schema["definitions"] = writer.definitions.into();
    format!("{schema:#}\n")
}

struct Writer<'a> {
    types: &'a Types,
    definitions: Map<String, Value>,
}

impl Writer<'_> {
    /// Any key of a file may be in another that it includes, so none is required.
    fn file(&mut self, name: &str) -> Value {
        let mut schema = self.table(name, &self.types.0[name]);
        schema["required"] = json!([]);
        let keys = &mut schema["properties"];
        keys["include"] = json!({
            "description": "Files to start from, relative to this one. This file is laid over them.",
            "type": ["array", "string"],
            "items": { "type": "string" },
        });
        if name == "ScenarioDefinition" {
            keys["rules"]["anyOf"] = json!([{ "type": "string" }, self.file("RulesDefinition")]);
            keys["commands"]["items"] = self.command();
        }
        schema
    }

    /// A type that is not a stock one is the rules' own, and may have any fields.
    fn command(&mut self) -> Value {
        let (mut names, mut cases) = (Vec::new(), Vec::new());
        for (name, shape) in self.types.commands() {
            let mut fields = self.table(name, shape);
            fields["properties"]["type"] = json!({});
            fields["properties"]["tick"] = json!({});
            names.push(json!({ "const": name, "description": shape.docs }));
            cases.push(json!({
                "if": { "properties": { "type": { "const": name } }, "required": ["type"] },
                "then": fields,
            }));
        }
        names.push(json!({ "type": "string" }));
        json!({
            "type": "object",
            "required": ["type"],
            "properties": {
                "type": { "description": "A stock command, or one of the rules.", "anyOf": names },
                "tick": { "description": "When it runs.", "type": "integer", "minimum": 0, "default": 0 },
            },
            "allOf": cases,
        })
    }

    fn table(&mut self, name: &str, shape: &Shape) -> Value {
        let (mut keys, defaults) = (Map::new(), defaults(name));
        for field in &shape.fields {
            assert!(!field.docs.is_empty(), "{name}.{} has no docs", field.name);
            let mut schema = self.of(&field.kind);
            schema["description"] = field.docs.as_str().into();
            let default = &defaults[&field.name];
            if !default.is_null() && !default.is_object() {
                schema["default"] = default.clone();
            }
            keys.insert(field.name.clone(), schema);
        }
        let required = shape.fields.iter().filter(|field| !field.is_optional);
        json!({
            "type": "object",
            "description": shape.docs,
            "properties": keys,
            "required": required.map(|field| &field.name).collect::<Vec<_>>(),
            "additionalProperties": false,
        })
    }

    fn of(&mut self, kind: &Kind) -> Value {
        let integer =
            |least: i64, most: i64| json!({ "type": "integer", "minimum": least, "maximum": most });
        let list = |length: usize, items| json!({ "type": "array", "items": items, "minItems": length, "maxItems": length });
        let formula = json!({ "type": ["integer", "string", "boolean"] });
        if let Ok(length) = kind.0.parse() {
            return list(length, self.of(kind.inner()));
        }
        match &*kind.0 {
            "Option" | "Box" => self.of(kind.inner()),
            "Vec" => json!({ "type": "array", "items": self.of(kind.inner()) }),
            "Named" | "BTreeMap" => {
                json!({ "type": "object", "additionalProperties": self.of(kind.inner()) })
            }
            "bool" => json!({ "type": "boolean" }),
            "String" => json!({ "type": "string" }),
            "char" => json!({ "type": "string", "minLength": 1, "maxLength": 1 }),
            "i8" => integer(i8::MIN.into(), i8::MAX.into()),
            "u8" => integer(0, u8::MAX.into()),
            "u16" => integer(0, u16::MAX.into()),
            "u32" | "Tick" => integer(0, u32::MAX.into()),
            "NonZeroU32" => integer(1, u32::MAX.into()),
            "i64" | "Seed" => json!({ "type": "integer" }),
            "Data" | "IgnoredAny" => json!({}),
            "Rotation" => integer(0, 3),
            "Cell" => list(3, json!({ "type": "integer" })),
            "Size" => list(3, integer(1, Size::MAX_SIDE.into())),
            "Color" => json!({ "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" }),
            "Formula" => formula,
            "Terms" => json!({
                "type": ["integer", "string", "boolean", "object"],
                "additionalProperties": formula,
            }),
            name => self.named(name),
        }
    }

    fn named(&mut self, name: &str) -> Value {
        let shape = &self.types.0[name];
        if !shape.choices.is_empty() {
            let (names, docs): (Vec<_>, Vec<_>) = shape.choices.iter().cloned().unzip();
            return json!({ "enum": names, "x-taplo": { "docs": { "enumValues": docs } } });
        }
        let table = self.table(name, shape);
        self.definitions.insert(name.into(), table);
        json!({ "$ref": format!("#/definitions/{name}") })
    }
}

fn defaults(name: &str) -> Value {
    macro_rules! one_of {
        ($($kind:ident),*) => {
            match name {
                $(stringify!($kind) => json!(colony::$kind::default()),)*
                _ => Value::Null,
            }
        };
    }
    one_of!(
        WorldDefinition,
        TerrainDefinition,
        ObjectDefinition,
        RoomDefinition,
        RoleDefinition,
        NeedDefinition,
        ActivityDefinition,
        StatDefinition,
        EventDefinition,
        CommandDefinition
    )
}
