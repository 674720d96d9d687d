//! From the fields that a script or a scenario gives to a command, and back.

use simworld_colony::{
    ArgumentType, Cell, ColonyCommand, Data, Named, Rules, RunCommand, StockCommand,
};
use simworld_core::Command;

use crate::value::{FieldsReader, ValueWriter};
use crate::{Fields, Value, ValueError, table};

/// `type` names a stock command, one of the extension's, or one that the rules define.
pub(crate) fn parse<C: Command>(
    fields: &dyn Fields,
    rules: &Rules,
) -> Result<ColonyCommand<C>, ValueError> {
    let name = fields
        .get("type")
        .ok_or_else(|| ValueError::missing_key("type"))?;
    let name: String = name.read().map_err(|error| error.under("type"))?;
    if let Some(found) = ColonyCommand::<C>::types().find(|known| known.name == name) {
        return ColonyCommand::deserialize_fields(found.id, FieldsReader(fields));
    }
    let Some(kind) = rules.commands.find(&name) else {
        let own = rules.commands.names().iter().map(String::as_str);
        let known: Vec<_> = ColonyCommand::<C>::types()
            .map(|known| known.name as &str)
            .chain(own)
            .collect();
        return Err(ValueError::unknown("command", &name, &known).under("type"));
    };
    let arguments = arguments(
        FieldsReader(fields).everything(),
        &rules.commands[kind].arguments,
    )?;
    Ok(RunCommand { name, arguments }.into())
}

fn arguments(mut given: Value, wanted: &Named<ArgumentType>) -> Result<Named<Data>, ValueError> {
    if let Some((key, _)) = given
        .as_table()
        .iter()
        .find(|(key, _)| !wanted.contains_key(&**key))
    {
        return Err(ValueError::unknown_key(
            key,
            &wanted.keys().collect::<Vec<_>>(),
        ));
    }
    let argument = |(name, kind): (&String, &ArgumentType)| {
        let value = given
            .take(name)
            .ok_or_else(|| ValueError::missing_key(name))?;
        let data = match kind {
            ArgumentType::Bool => value.read::<bool>().map(Data::from),
            ArgumentType::Cell => value.read::<Cell>().map(Data::from),
            ArgumentType::Role | ArgumentType::Activity => value.read::<String>().map(Data::from),
            ArgumentType::Int
            | ArgumentType::Character
            | ArgumentType::Object
            | ArgumentType::Room => value.read::<i64>().map(Data::from),
        };
        Ok((name.clone(), data.map_err(|error| error.under(name))?))
    };
    wanted.iter().map(argument).collect()
}

/// A command as it could be submitted.
pub(crate) fn unparse<C: Command>(command: &ColonyCommand<C>) -> Value {
    match command {
        ColonyCommand::Stock(StockCommand::RunCommand(own)) => {
            table! { "type": own.name }.with(Value::of(&own.arguments))
        }
        _ => table! { "type": command.command_type().name }
            .with(command.serialize_fields(ValueWriter).unwrap_or_default()),
    }
}
