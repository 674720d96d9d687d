//! An explanation as data and as sentences.

use simworld_colony::{Because, Considered, Decision, Origin, Why};
use simworld_core::Tick;

use crate::{Reason, Value, table};

/// All that is known of why a character is doing something.
pub(super) struct Account {
    pub tick: Tick,
    /// As `queries::character` gives it.
    pub character: Value,
    pub imposition: Option<Because>,
    pub decision: Option<Decision>,
}

/// 9100 as "9,100".
fn grouped(number: Tick) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

fn text(value: Option<&Value>) -> String {
    match value {
        Some(Value::Text(text)) => text.clone(),
        Some(Value::Int(number)) => number.to_string(),
        Some(Value::Cell(cell)) => cell.to_string(),
        _ => String::new(),
    }
}

fn option_text(option: &Considered) -> String {
    let terms: Vec<_> = option
        .terms
        .iter()
        .map(|term| format!("{} {}", term.name, term.value))
        .collect();
    let score = match option.score {
        Some(score) if option.terms.iter().any(|term| term.name != term.expression) => {
            format!(" (score {score}: {})", terms.join(", "))
        }
        Some(score) => format!(" (score {score})"),
        None => String::new(),
    };
    format!("{}: {}{score}", option.activity, option.why)
}

/// A cause with its sentence, if its maker is known.
fn cause(
    because: &Because,
    option: &str,
    command_name: &impl Fn(u64) -> Option<String>,
) -> Option<(String, Value)> {
    let origin @ Origin {
        tick,
        command,
        event,
        activity,
    } = because.origin.as_ref()?;
    let maker = match command_name(*command) {
        Some(name) => format!("command {command} ({name})"),
        None if activity.is_empty() => format!("the event {event}"),
        None => format!("the activity {activity}"),
    };
    let sentence = format!("{} by {maker} at tick {}", because.change, grouped(*tick));
    let reason = Reason {
        message: sentence.clone(),
        ..Reason::of(&because.change)
    };
    Some((
        sentence,
        Value::of(&reason)
            .with(Value::of(origin))
            .with(table! { "option": option }),
    ))
}

impl Account {
    fn headline(&self) -> String {
        let field = |key| text(self.character.field(key));
        let target = self
            .character
            .field("target")
            .filter(|target| **target != Value::Nil);
        let place = match target {
            Some(target) => format!(
                "the {} at {}",
                text(target.field("kind")),
                text(target.field("cell"))
            ),
            None => field("goal"),
        };
        let who = match field("name") {
            name if name.is_empty() => format!("{} {}", field("role"), field("id")),
            name => format!("{name} ({} {})", field("role"), field("id")),
        };
        match (&*field("phase"), &*field("activity")) {
            (_, "idle") => format!("{who} is idle at {place}."),
            (_, "wander") => format!("{who} has nothing to do, and wanders."),
            ("walking", activity) => format!("{who} is walking to {place}, for: {activity}."),
            ("queueing", activity) => {
                format!("{who} is in the queue for {place}, for: {activity}.")
            }
            (_, activity) => format!("{who} is at {place}, busy with: {activity}."),
        }
    }

    /// `text`, `tick`, `character`, `decided_at` (or -1), `options` and `causes`.
    pub fn into_value(self, command_name: impl Fn(u64) -> Option<String>) -> Value {
        let options = self
            .decision
            .as_ref()
            .map_or(&[][..], |decision| &decision.options);
        let mut lines = vec![self.headline()];
        if let Some(decision) = &self.decision {
            let is_stuck = !options.iter().any(|option| option.why == Why::Chosen {});
            lines.push(format!(
                "At tick {} they {}",
                grouped(decision.tick),
                if is_stuck {
                    "found nothing to do."
                } else {
                    "weighed:"
                }
            ));
            lines.extend(
                options
                    .iter()
                    .map(|option| format!("- {}", option_text(option))),
            );
        }
        let each = options.iter().flat_map(|option| {
            option
                .causes
                .iter()
                .map(|because| (because, &*option.activity))
        });
        let (mut sentences, mut causes) = (Vec::new(), Vec::new());
        for (because, option) in self
            .imposition
            .iter()
            .map(|because| (because, ""))
            .chain(each)
        {
            if let Some((sentence, value)) = cause(because, option, &command_name)
                .filter(|(sentence, _)| !sentences.contains(sentence))
            {
                sentences.push(sentence);
                causes.push(value);
            }
        }
        lines.extend((!sentences.is_empty()).then(|| "Behind that:".into()));
        lines.extend(sentences.iter().map(|sentence| format!("- {sentence}")));
        let option = |option: &Considered| {
            let fields = table! {
                "activity": option.activity,
                "chosen": option.why == Why::Chosen {},
                "priority": option.priority,
                "score": option.score,
                "terms": option.terms,
                "target": option.target,
                "text": option_text(option),
            };
            fields.with(Value::of(&Reason::of(&option.why)))
        };
        table! {
            "text": lines.join("\n"),
            "tick": self.tick,
            "character": self.character,
            "decided_at": self.decision.as_ref().map_or(-1, |decision| i64::from(decision.tick)),
            "options": options.iter().map(option).collect::<Vec<_>>(),
            "causes": causes,
        }
    }
}
