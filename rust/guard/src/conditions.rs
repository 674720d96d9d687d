//! The predicates of `cfg` and `cfg_attr`.

use proc_macro2::{Ident, TokenStream, TokenTree};

/// Words that mean the same on every target and in every profile.
const PORTABLE: &[&str] = &[
    "all", "any", "not", "true", "false", "feature", "test", "doc", "docsrs", "doctest", "clippy",
];

/// Splits `tokens` at their commas.
pub(crate) fn arguments(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    tokens
        .split(|token| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ','))
        .filter(|argument| !argument.is_empty())
        .map(<[TokenTree]>::to_vec)
        .collect()
}

/// Whether `predicate` can hold only when compiling tests.
pub(crate) fn needs_test(predicate: &[TokenTree]) -> bool {
    match predicate {
        [TokenTree::Ident(word)] => word == "test" || word == "doctest",
        [TokenTree::Ident(word), TokenTree::Group(group)] => {
            let parts = arguments(group.stream());
            (word == "all" && parts.iter().any(|part| needs_test(part)))
                || (word == "any" && parts.iter().all(|part| needs_test(part)))
        }
        _ => false,
    }
}

/// The first word of `predicate` that may differ between builds.
pub(crate) fn varying_word(predicate: impl IntoIterator<Item = TokenTree>) -> Option<Ident> {
    predicate.into_iter().find_map(|token| match token {
        TokenTree::Ident(word) if !PORTABLE.iter().any(|portable| word == portable) => Some(word),
        TokenTree::Group(group) => varying_word(group.stream()),
        _ => None,
    })
}
