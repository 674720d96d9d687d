//! Help with a misspelt name.

const MOST_LISTED: usize = 16;

/// The end of a sentence about an unknown name: the nearest known one, or else all of them.
pub(crate) fn hint<S: AsRef<str>>(name: &str, known: &[S]) -> String {
    let known = || known.iter().map(AsRef::as_ref);
    let lowered = name.to_lowercase();
    let distance = |other: &str| strsim::osa_distance(&lowered, &other.to_lowercase());
    let nearest = known().min_by_key(|other| distance(other));
    match nearest {
        Some(nearest) if distance(nearest) <= (nearest.len() / 3).max(1) => {
            format!("; did you mean `{nearest}`?")
        }
        Some(_) => {
            let listed: Vec<_> = known()
                .take(MOST_LISTED)
                .map(|name| format!("`{name}`"))
                .collect();
            let more = if known().count() > MOST_LISTED {
                " and more"
            } else {
                ""
            };
            format!("; expected one of {}{more}", listed.join(", "))
        }
        None => String::new(),
    }
}
