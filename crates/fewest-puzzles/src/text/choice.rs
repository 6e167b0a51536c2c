//! Reads a value that has to be one of a few names.

use super::quoted;

/// The one of `all` that `text` names, in either case, with or without dashes.
pub(crate) fn choose<T: Copy>(
    text: &str,
    all: &[T],
    name: impl Fn(T) -> &'static str,
    what: &str,
) -> Result<T, String> {
    let letters = |name: &str| name.to_ascii_lowercase().replace(['-', '_', ' '], "");
    all.iter().copied().find(|&one| letters(name(one)) == letters(text)).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(&name).collect();
        format!("{} is not {what}: they are {}", quoted(text), names.join(", "))
    })
}
