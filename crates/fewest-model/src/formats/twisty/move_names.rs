//! The names of a twisty puzzle's moves: reading sequences of them, and naming their powers.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::transformation::{Transformation, gcd};
use crate::error::quoted;
use crate::formats::Metric;
use crate::formats::text::words;

const MAX_NAMES: usize = 2000;
const MAX_CHOSEN: usize = 5000;
const MAX_NESTING: usize = 64;
const BRACKETS: [char; 4] = ['(', ')', '[', ']'];

/// The two ways to write moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grammar {
    /// Each power has one spelling.
    Twsearch,
    /// A move may have any count, and brackets make groups, conjugates and commutators.
    Cubing,
}

/// A name that a file declares.
#[derive(Debug)]
struct Declared {
    /// It is `None` until the moves that it is derived from are known.
    transformation: Option<Transformation>,
    is_alias: bool,
}

/// A move that is defined by others.
pub(super) struct Derived<'a> {
    pub name: &'a str,
    pub text: String,
    pub line: usize,
}

/// The declared moves, in the order of the file.
#[derive(Debug)]
pub(super) struct MoveNames {
    grammar: Grammar,
    identity: Transformation,
    declared: IndexMap<String, Declared>,
}

/// The marks that word processors put for a prime, turned back.
pub(super) fn with_plain_primes(text: &str) -> String {
    text.replace(['’', '‘', '′', '´'], "'")
}

/// Whether a name is that of a rotation of the whole puzzle, such as `x` or `Uv`.
fn is_rotation(name: &str) -> bool {
    let is_axis = matches!(name.strip_suffix(['2', '\'']).unwrap_or(name), "x" | "y" | "z");
    let is_face = |face: &str| {
        !face.is_empty() && face.bytes().all(|it| it.is_ascii_uppercase() || it == b'_')
    };
    is_axis || name.strip_suffix('v').is_some_and(is_face)
}

impl MoveNames {
    pub fn new(grammar: Grammar, identity: Transformation) -> Self {
        Self { grammar, identity, declared: IndexMap::new() }
    }

    /// Declares a move. One that has no transformation gets it from [`derive`](Self::derive).
    pub fn declare(
        &mut self,
        name: &str,
        transformation: Option<Transformation>,
        is_alias: bool,
    ) -> Result<(), String> {
        if words(name).ne([name]) || name.contains(char::is_control) {
            Err(format!("the name of a move must be one word, and {} is not", quoted(name)))
        } else if self.declared.len() == MAX_NAMES {
            Err(format!("a puzzle may have at most {MAX_NAMES} moves"))
        } else if self.declared.insert(name.into(), Declared { transformation, is_alias }).is_some()
        {
            Err(format!("the move {} is declared twice", quoted(name)))
        } else {
            Ok(())
        }
    }

    /// Works out the derived moves, which may use each other in any order. An error comes with its line.
    pub fn derive(&mut self, mut pending: Vec<Derived>) -> Result<(), (usize, String)> {
        loop {
            let (count, mut first_error) = (pending.len(), None);
            pending.retain(|Derived { name, text, line }| match self.read(text) {
                Ok(moves) => {
                    self.declared[*name].transformation = Some(self.product(&moves));
                    false
                }
                Err(cause) => {
                    // A move that only waits for another is the likelier victim than the culprit.
                    let error = (cause.ends_with("itself"), *line, cause);
                    first_error = first_error.take().into_iter().chain([error]).min();
                    true
                }
            });
            match first_error {
                None => return Ok(()),
                Some((_, line, cause)) if pending.len() == count => return Err((line, cause)),
                Some(_) => {}
            }
        }
    }

    fn product(&self, moves: &[Transformation]) -> Transformation {
        moves.iter().fold(self.identity.clone(), |whole, next| whole.then(next))
    }

    /// The declared move that a word is a power of, and the exponent.
    fn split<'w>(&self, word: &'w str) -> Result<(&'w str, i64), String> {
        let (stem, sign) = word.strip_suffix('\'').map_or((word, 1), |stem| (stem, -1));
        let bare = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let with_count = |len: usize| {
            let count = if len == stem.len() { 1 } else { stem[len..].parse::<i64>().ok()? };
            Some((stem[..len].strip_suffix('^').unwrap_or(&stem[..len]), sign * count))
        };
        let mut readings = vec![Some((word, 1))];
        readings.extend((bare.len()..=stem.len()).rev().map(with_count));
        if self.grammar == Grammar::Cubing {
            readings.insert(0, with_count(bare.len()));
        }
        let known =
            readings.into_iter().flatten().find(|(name, _)| self.declared.contains_key(*name));
        known.ok_or_else(|| format!("{} is not a move", quoted(word)))
    }

    fn transformation(&self, name: &str) -> Result<&Transformation, String> {
        self.declared[name]
            .transformation
            .as_ref()
            .ok_or_else(|| format!("{} is defined in terms of itself", quoted(name)))
    }

    /// The declared move that a word is a power of, and the exponent, which may be spelt in any way.
    pub fn power(&self, word: &str) -> Result<(&Transformation, i64), String> {
        let (name, exponent) = self.split(word)?;
        Ok((self.transformation(name)?, exponent))
    }

    /// The usual name of a power: `U`, `U2` and `U'` for a move of order 4. Where that name would be
    /// read as another move, the count comes after a `^`.
    fn name_of_power(&self, name: &str, exponent: i64, order: i64) -> String {
        let turns = exponent.rem_euclid(order);
        let (count, prime) = if turns <= order / 2 { (turns, "") } else { (order - turns, "'") };
        let usual =
            if count == 1 { format!("{name}{prime}") } else { format!("{name}{count}{prime}") };
        let is_clear = self.split(&usual).is_ok_and(|it| it.0 == name)
            && (usual == name || !self.declared.contains_key(&usual));
        if is_clear { usual } else { format!("{name}^{count}{prime}") }
    }

    fn read_word(&self, word: &str) -> Result<Transformation, String> {
        let (name, exponent) = self.split(word)?;
        let base = self.transformation(name)?;
        if self.grammar == Grammar::Twsearch && word != name && !word.contains('^') {
            let usual = self.name_of_power(name, exponent, base.order());
            if exponent % base.order() == 0 {
                return Err(format!("{} is not a move, since it changes nothing", quoted(word)));
            } else if usual != word {
                return Err(format!("{} is not a move; write {}", quoted(word), quoted(&usual)));
            }
        }
        Ok(base.power(exponent))
    }

    /// The moves of a sequence, in which a group in brackets counts as one.
    pub fn read(&self, text: &str) -> Result<Vec<Transformation>, String> {
        let text = with_plain_primes(text);
        let text = ["//", " #"]
            .iter()
            .filter_map(|mark| text.find(mark))
            .min()
            .map_or(&text[..], |comment| &text[..comment]);
        if self.grammar == Grammar::Twsearch {
            return words(text).map(|word| self.read_word(word)).collect();
        }
        let mut rest = text;
        let moves = self.read_sequence(&mut rest, 0)?;
        match rest.chars().next() {
            Some(stray) => Err(format!("this `{stray}` has no opening bracket")),
            None => Ok(moves),
        }
    }

    /// Reads from the front of `rest`, up to its end or to the punctuation that ends a group.
    fn read_sequence(&self, rest: &mut &str, depth: usize) -> Result<Vec<Transformation>, String> {
        let is_punctuation =
            |it: char| it.is_whitespace() || BRACKETS.contains(&it) || ",:;\"".contains(it);
        let mut moves = Vec::new();
        loop {
            *rest = rest.trim_start_matches(|it: char| {
                it.is_whitespace() || (depth == 0 && ",;\"".contains(it))
            });
            let group = match rest.chars().next() {
                Some('(' | '[') => Some(self.read_group(rest, depth + 1)?),
                Some(letter) if !is_punctuation(letter) => None,
                _ => return Ok(moves),
            };
            let is_suffix = |it: char| it.is_ascii_digit() || it == '\'';
            let end =
                rest.find(|it| if group.is_some() { !is_suffix(it) } else { is_punctuation(it) });
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            *rest = after;
            moves.push(match group {
                Some(group) => {
                    let (digits, sign) =
                        word.strip_suffix('\'').map_or((word, 1), |digits| (digits, -1));
                    let count = if digits.is_empty() { Ok(1) } else { digits.parse::<i64>() };
                    group.power(
                        sign * count.map_err(|_| format!("{} is not a count", quoted(word)))?,
                    )
                }
                None => self.read_word(word)?,
            });
        }
    }

    /// Reads `(A)`, the conjugate `[A: B]` or the commutator `[A, B]`.
    fn read_group(&self, rest: &mut &str, depth: usize) -> Result<Transformation, String> {
        if depth > MAX_NESTING {
            return Err(format!("brackets may be nested at most {MAX_NESTING} deep"));
        }
        let take = |rest: &mut &str| {
            let mut letters = rest.chars();
            let first = letters.next();
            *rest = letters.as_str();
            first
        };
        let opening = take(rest);
        let a = self.product(&self.read_sequence(rest, depth)?);
        let separator = match (opening, take(rest)) {
            (Some('('), Some(')')) => return Ok(a),
            (Some('['), Some(separator @ (':' | ','))) => separator,
            _ => return Err("brackets must have the form (A), [A: B] or [A, B]".into()),
        };
        let b = self.product(&self.read_sequence(rest, depth)?);
        if take(rest) != Some(']') {
            return Err("a `[` is not closed".into());
        }
        let conjugate = a.then(&b).then(&a.inverse());
        Ok(if separator == ':' { conjugate } else { conjugate.then(&b.inverse()) })
    }

    /// The moves to search, with their names: the powers of those in `list`, or else of all that are
    /// neither rotations nor aliases. Of moves that do the same, only the first is kept.
    pub fn choose(
        &self,
        list: Option<&str>,
        metric: Metric,
    ) -> Result<Vec<(String, Transformation)>, String> {
        let list = list.map(with_plain_primes);
        let exact =
            |word| if self.declared.contains_key(word) { Ok((word, 1)) } else { self.split(word) };
        let generators: Vec<_> = if let Some(list) = &list {
            words(list)
                .map(exact)
                .collect::<Result<_, _>>()
                .map_err(|why| format!("in the list of moves, {why}"))?
        } else {
            let is_searched =
                |(name, declared): &(&String, &Declared)| !declared.is_alias && !is_rotation(name);
            self.declared.iter().filter(is_searched).map(|(name, _)| (name.as_str(), 1)).collect()
        };
        if generators.is_empty() {
            return Err(
                "there is no move to search: rotations count only where they are listed".into()
            );
        }
        let (mut chosen, mut seen) = (Vec::new(), HashSet::from([self.identity.clone()]));
        for (name, exponent) in generators {
            let base = self.transformation(name)?;
            let order = base.order();
            let step = gcd(order, exponent);
            let exponents: Vec<_> = match metric {
                Metric::HalfTurn => {
                    (1..order / step).take(MAX_CHOSEN + 1).map(|nth| nth * step).collect()
                }
                Metric::QuarterTurn => vec![exponent.abs(), -exponent.abs()],
            };
            for exponent in exponents {
                let transformation = base.power(exponent);
                if seen.insert(transformation.clone()) {
                    chosen.push((self.name_of_power(name, exponent, order), transformation));
                }
            }
            if chosen.len() > MAX_CHOSEN {
                return Err(format!(
                    "with the powers of {}, there are more than {MAX_CHOSEN} moves",
                    quoted(name)
                ));
            }
        }
        Ok(chosen)
    }
}
