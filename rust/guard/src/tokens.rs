//! Finds banned names and syntax in a file's tokens, so that macros are read like other code.

use std::collections::HashMap;

use proc_macro2::{Delimiter, Group, Literal, Span, TokenStream, TokenTree};
use syn::Lit;

use crate::bans::{
    ADDRESSES, BUILD_CONDITIONS, Ban, ENVIRONMENT, FLOATS, HASHING, HIDDEN_SOURCE, MUTABLE_STATICS,
    POINTER_WIDTH, STD, UNSAFE, Usage, ban_on, is_below, last_segment,
};
use crate::conditions::{arguments, needs_test, varying_word};
use crate::names::Names;
use crate::outline::word;
use crate::report::Report;
use crate::source::SourceFile;

pub(crate) fn check(file: &SourceFile, names: &mut Names, report: &mut Report) {
    let mut scanner = Scanner {
        file,
        names,
        report,
        verdicts: HashMap::new(),
    };
    scanner.scan(file.tokens.clone(), &Context::default());
}

/// What the tokens around a group say about its contents.
#[derive(Clone, Default)]
struct Context {
    /// The `a::b::` before the braces of an import.
    prefix: String,
    in_derive: bool,
    in_macro: bool,
    in_static: bool,
}

struct Scanner<'a> {
    file: &'a SourceFile,
    names: &'a mut Names,
    report: &'a mut Report,
    verdicts: HashMap<(String, Usage), Option<&'static Ban>>,
}

impl<'a> Scanner<'a> {
    fn scan(&mut self, stream: TokenStream, outer: &Context) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let texts: Vec<String> = tokens.iter().map(text).collect();
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        for (at, token) in tokens.iter().enumerate() {
            let (before, rest) = texts.split_at(at);
            if let Some((found, ban)) = banned_syntax(before, rest, outer.in_macro) {
                self.flag(token.span(), found, ban);
            }
        }
        let mut context = outer.clone();
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let (before, rest) = texts.split_at(at);
            match rest[0] {
                "static" if !before.ends_with(&["'"]) => context.in_static = true,
                ";" | "=" => context.in_static = outer.in_static,
                _ => {}
            }
            match token {
                TokenTree::Ident(_) => at += self.path(&tokens[at..], before, rest, &context) - 1,
                TokenTree::Literal(literal) => self.literal(literal, before),
                TokenTree::Group(group) => self.group(group, before, &context),
                TokenTree::Punct(_) => {}
            }
            at += 1;
        }
    }

    fn group(&mut self, group: &Group, before: &[&str], outer: &Context) {
        let is_attribute =
            group.delimiter() == Delimiter::Bracket && matches!(before, [.., "#"] | [.., "#", "!"]);
        if is_attribute
            && group
                .stream()
                .into_iter()
                .next()
                .is_some_and(|name| text(&name) == "doc")
        {
            return;
        }
        if matches!(before, [.., "cfg" | "cfg_attr"]) && !self.condition(group) {
            return;
        }
        let is_macro = match before {
            [.., "macro_rules", "!", _] => true,
            [.., name, "!"] => is_word(name) && !is_keyword(name),
            _ => false,
        };
        let context = Context {
            prefix: outer.prefix.clone(),
            in_derive: before.ends_with(&["derive"]),
            in_macro: outer.in_macro || is_macro,
            in_static: outer.in_static,
        };
        self.scan(group.stream(), &context);
    }

    /// Checks the arguments of `cfg` or `cfg_attr`. Returns whether they apply outside tests.
    fn condition(&mut self, group: &Group) -> bool {
        let parts = arguments(group.stream());
        let Some((predicate, attributes)) =
            parts.split_first().filter(|(first, _)| !needs_test(first))
        else {
            return false;
        };
        if let Some(name) = varying_word(predicate.iter().cloned()) {
            self.flag(name.span(), &format!("`cfg({name})`"), &BUILD_CONDITIONS);
        }
        if attributes
            .iter()
            .any(|attribute| text(&attribute[0]) == "path")
        {
            self.flag(group.span(), "a conditional `path`", &HIDDEN_SOURCE);
        }
        true
    }

    /// Checks the path that `tokens` start with, and returns how many of them it takes.
    fn path(
        &mut self,
        tokens: &[TokenTree],
        before: &[&str],
        rest: &[&str],
        context: &Context,
    ) -> usize {
        let mut length = 1;
        while matches!(rest[length..], [":", ":", next, ..] if is_word(next) && !is_keyword(rest[0]))
        {
            length += 3;
        }
        let after = &rest[length..];
        let is_member = follows_dot(before) || before.ends_with(&[">", ":", ":"]);
        let prefix = match before {
            [.., "as"] => "",
            [.., ":", ":"] if !is_member => "::",
            _ => &context.prefix,
        };
        let written = format!("{prefix}{}", rest[..length].concat());
        if let ([":", ":", "{}", ..], Some(TokenTree::Group(group))) =
            (after, tokens.get(length + 2))
            && !is_keyword(rest[0])
        {
            self.scan(
                group.stream(),
                &Context {
                    prefix: format!("{written}::"),
                    ..context.clone()
                },
            );
            return length + 3;
        }

        let span = tokens[0].span();
        let is_call = matches!(after, ["()", ..] | [":", ":", "<", ..]);
        let usage = match after {
            ["!", "()" | "[]" | "{}", ..] => Usage::MacroCall,
            _ if length > 1 || (is_member && (is_call || !follows_dot(before))) => Usage::Member,
            _ => Usage::Plain,
        };
        let module = self.module_at(span);
        let meanings = if is_member {
            vec![written.clone()]
        } else {
            self.names.resolve(module, &written)
        };
        let is_import = matches!(before, [.., "use" | "crate"]) || after.starts_with(&[":", ":"]);
        for meaning in meanings {
            let ban = match (last_segment(&meaning), usage, tokens.get(length + 1)) {
                ("cfg", Usage::MacroCall, Some(TokenTree::Group(group))) => {
                    self.condition(group);
                    None
                }
                ("Hash", ..) if context.in_derive => Some(&HASHING),
                _ if context.in_static && is_below(&meaning, "core::cell") => {
                    Some(&MUTABLE_STATICS)
                }
                _ => self.verdict(&meaning, usage, is_import),
            };
            if let Some(ban) =
                ban.filter(|&ban| ban != &ENVIRONMENT || !reads_manifest(&tokens[length..]))
            {
                let bang = if usage == Usage::MacroCall { "!" } else { "" };
                self.flag(span, &format!("`{meaning}{bang}`"), ban);
            }
        }
        if after.starts_with(&["as"])
            && matches!(
                after.get(1),
                Some(&("usize" | "isize" | "u64" | "i64" | "u32" | "i32" | "u128" | "i128"))
            )
            && !is_member
            && !context.in_macro
            && !self.file.outline.variables.contains(&written)
            && self.names.is_function(module, &written)
        {
            self.flag(span, &format!("the address of `{written}`"), &ADDRESSES);
        }
        length
    }

    fn verdict(&mut self, path: &str, usage: Usage, is_import: bool) -> Option<&'static Ban> {
        let ban = *self
            .verdicts
            .entry((path.to_owned(), usage))
            .or_insert_with(|| ban_on(path, usage));
        // Outside an import, a lone `std` or `rand` is a variable or a field.
        ban.filter(|ban| is_import || !ban.is_crate(path))
    }

    fn literal(&mut self, literal: &Literal, before: &[&str]) {
        let (found, ban) = match Lit::new(literal.clone()) {
            // In `pair.0.1`, the two indices are one token.
            Lit::Float(_) if !follows_dot(before) => (format!("the float `{literal}`"), &FLOATS),
            Lit::Int(number) if number.suffix().starts_with('f') => {
                (format!("the float `{literal}`"), &FLOATS)
            }
            Lit::Str(string) if formats_pointer(&string.value()) => {
                ("the format `{:p}`".to_owned(), &ADDRESSES)
            }
            _ => return,
        };
        self.flag(literal.span(), &found, ban);
    }

    fn module_at(&self, span: Span) -> &'a str {
        let mut inner_first = self.file.outline.inline_modules.iter().rev();
        let inline = inner_first.find(|(region, _)| region.contains(&span.start()));
        inline.map_or(&self.file.module, |(_, module)| module)
    }

    fn flag(&mut self, span: Span, found: &str, ban: &'static Ban) {
        let (outline, start) = (&self.file.outline, span.start());
        let is_test = outline
            .test_only
            .iter()
            .any(|region| region.contains(&start));
        let is_lifted = outline
            .exceptions
            .iter()
            .any(|(region, lifted)| *lifted == ban && region.contains(&start));
        if !is_test && !is_lifted {
            self.report
                .add(&self.file.path, start.line, found.to_owned(), ban);
        }
    }
}

/// The bans that are a run of tokens rather than a name.
fn banned_syntax(
    before: &[&str],
    rest: &[&str],
    in_macro: bool,
) -> Option<(&'static str, &'static Ban)> {
    Some(match rest {
        ["static", "mut", ..] if !before.ends_with(&["'"]) => ("`static mut`", &MUTABLE_STATICS),
        // A product with a `const` block, and the end of a macro's repetition, are not pointers.
        ["*", "const", "{}", ..] => return None,
        ["*", ..] if matches!(before, [.., "$", "()"] | [.., "$", "()", "," | ";"]) => return None,
        ["*", "const" | "mut", ..] | ["&", "raw", "const" | "mut", ..] => {
            ("a raw pointer", &ADDRESSES)
        }
        ["extern", "crate", "$" | "proc_macro" | "test", ..] => ("this `extern crate`", &STD),
        ["extern", "{}", ..] | ["extern", _, "{}", ..] => ("an `extern` block", &UNSAFE),
        ["mod", _, ";", ..] | ["mod", "$", _, ";", ..] if in_macro => {
            ("a module file declared in a macro", &HIDDEN_SOURCE)
        }
        [
            "size_of" | "align_of",
            ":",
            ":",
            "<",
            "usize" | "isize" | "&",
            ..,
        ] => ("the size of a pointer", &POINTER_WIDTH),
        ["usize" | "isize", ":", ":", "MAX", "as", ..] => {
            ("a cast of the largest `usize` or `isize`", &POINTER_WIDTH)
        }
        _ => return None,
    })
}

/// A token as patterns see it: a group is its delimiters, and a literal is a quotation mark.
fn text(token: &TokenTree) -> String {
    match token {
        TokenTree::Ident(ident) => word(ident),
        TokenTree::Punct(punct) => punct.as_char().to_string(),
        TokenTree::Literal(_) => "\"".to_owned(),
        TokenTree::Group(group) => match group.delimiter() {
            Delimiter::Brace => "{}",
            Delimiter::Bracket => "[]",
            Delimiter::Parenthesis | Delimiter::None => "()",
        }
        .to_owned(),
    }
}

fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

/// The keywords that can stand before `::core` or `!(…)`, where they must not pass for a name.
fn is_keyword(text: &str) -> bool {
    matches!(
        text,
        "as" | "break"
            | "const"
            | "dyn"
            | "for"
            | "if"
            | "impl"
            | "in"
            | "let"
            | "match"
            | "mut"
            | "return"
            | "use"
            | "where"
            | "while"
    )
}

/// Whether the next token is a field or a method, rather than the end of a range.
fn follows_dot(before: &[&str]) -> bool {
    before.ends_with(&["."]) && !before.ends_with(&[".", "."])
}

/// Whether the tokens after a macro's name ask for a value from Cargo.toml.
fn reads_manifest(after: &[TokenTree]) -> bool {
    matches!(after, [_, TokenTree::Group(group), ..] if group.stream().to_string().starts_with("\"CARGO_PKG_"))
}

fn formats_pointer(string: &str) -> bool {
    string
        .replace("{{", "")
        .split('{')
        .skip(1)
        .any(|placeholder| {
            let inside = placeholder
                .split_once('}')
                .map_or("", |(inside, _)| inside.trim_end());
            inside.contains(':') && inside.ends_with('p') && !inside.contains(char::is_whitespace)
        })
}
