//! Splits a formula into words, numbers, quoted names and signs.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::RulesError;

/// This also bounds how deep a formula can nest, and so the stack that running it takes.
const MAX_TOKENS: usize = 400;
const SIGNS: [&str; 18] = [
    "==", "!=", "<=", ">=", "+=", "-=", "=", "<", ">", "+", "-", "*", "/", "%", "(", ")", ",", ".",
];
pub(super) const KEYWORDS: [&str; 4] = ["and", "or", "not", "if"];

/// Names may be in any script.
fn is_name_part(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || character == '_'
        || character > '\u{bf}' && !('\u{2000}'..'\u{3001}').contains(&character)
}

/// Whether formulas can mention something by this name.
pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_name_part)
}

pub(super) fn split(text: &str) -> Result<Vec<&str>, RulesError> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_ascii_start();
    while let Some(first) = rest.chars().next() {
        let length = if is_name_part(first) {
            rest.find(|character| !is_name_part(character))
                .unwrap_or(rest.len())
        } else if first == '\'' || first == '"' {
            2 + rest[1..]
                .find(first)
                .ok_or_else(|| RulesError::new("a quote is not closed"))?
        } else {
            let sign = SIGNS.iter().find(|sign| rest.starts_with(**sign));
            sign.ok_or_else(|| unknown_sign(first))?.len()
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_ascii_start();
        if tokens.len() > MAX_TOKENS {
            return Err(RulesError::new(format!(
                "a formula has at most {MAX_TOKENS} words and signs"
            )));
        }
    }
    Ok(tokens)
}

fn unknown_sign(sign: char) -> RulesError {
    let advice = match sign {
        '&' => "; write `and`",
        '|' => "; write `or`",
        '!' => "; write `not`",
        '?' | ':' => "; write `if(condition, a, b)`",
        _ => "",
    };
    RulesError::new(format!("the sign {sign:?} has no meaning here{advice}"))
}

/// The same formula with regular spacing. One that cannot be split is left for compiling to refuse.
pub(crate) fn tidy(text: &str) -> String {
    split(text).map_or_else(|_| text.into(), |tokens| join(&tokens))
}

pub(super) fn join(tokens: &[&str]) -> String {
    let is_operand =
        |token: &str| token == ")" || !(SIGNS.contains(&token) || KEYWORDS.contains(&token));
    let mut text = String::new();
    let (mut before, mut last) = ("(", "(");
    for &token in tokens {
        let is_joined = matches!(token, ")" | "," | ".")
            || matches!(last, "(" | ".")
            || last == "-" && !is_operand(before) && is_operand(token)
            || token == "(" && (is_operand(last) || last == "if" && !is_operand(before));
        if !is_joined {
            text.push(' ');
        }
        text.push_str(token);
        (before, last) = (last, token);
    }
    text
}
