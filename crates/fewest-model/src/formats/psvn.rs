//! PSVN (Holte, Arneson and Burch): a state is a vector, and a rule rewrites one pattern as another.

use std::collections::HashMap;
use std::iter::Peekable;

use super::text::{number, words};
use crate::error::{Error, quoted};
use crate::model::Model;
use crate::model::builder::ModelBuilder;
use crate::model::expr::Expr;
use crate::model::interpreter::MAX_COST;
use crate::model::moves::Move;

const MAX_LEN: usize = 2048;
const MAX_DOMAIN: usize = 1 << 16;
const MAX_MOVES: usize = 100_000;
/// The most tests and effects, in all the moves together.
const MAX_PARTS: usize = 2_000_000;

/// The values that each place of a state can have.
#[derive(Debug)]
pub(super) struct Domains {
    domains: Vec<Domain>,
    /// The index of each place's domain.
    places: Vec<usize>,
}

/// A set of values, which are numbered from 0.
#[derive(Debug)]
enum Domain {
    Numbers {
        first: usize,
        len: usize,
    },
    /// The names as they were declared, and the number of each name in lower case.
    Names(Vec<String>, HashMap<String, usize>),
}

/// One token of a side of a rule.
struct Term<'a> {
    meaning: Meaning<'a>,
    /// Whether a `*` has switched its test off.
    is_assumed: bool,
}

/// What a token stands for.
enum Meaning<'a> {
    Anything,
    Constant(usize),
    Variable(&'a str),
}

/// The tokens of a file, with what has been declared so far.
struct Reader<'a, Tokens: Iterator> {
    tokens: Peekable<Tokens>,
    line: usize,
    domains: Domains,
    /// The index of each domain, by its name in lower case.
    domain_names: HashMap<String, usize>,
    variables: Vec<Expr>,
    /// The first spelling of each label, by its lower case.
    labels: HashMap<String, &'a str>,
    moves: usize,
    parts: usize,
    warnings: Vec<Error>,
}

/// A variable of a rule is known by its name in lower case, and its domain.
type Bindings = HashMap<(String, usize), Expr>;

impl Domain {
    fn len(&self) -> usize {
        match self {
            Self::Numbers { len, .. } => *len,
            Self::Names(names, _) => names.len(),
        }
    }

    fn value(&self, word: &str) -> Option<usize> {
        match self {
            Self::Numbers { first, len } => {
                let value = word.parse::<usize>().ok().filter(|value| value.to_string() == word)?;
                value.checked_sub(*first).filter(|value| value < len)
            }
            Self::Names(_, values) => values.get(&word.to_lowercase()).copied(),
        }
    }

    fn name(&self, value: usize) -> String {
        match self {
            Self::Numbers { first, .. } => (first + value).to_string(),
            Self::Names(names, _) => names[value].clone(),
        }
    }
}

impl Domains {
    fn at(&self, place: usize) -> &Domain {
        &self.domains[self.places[place]]
    }

    pub fn is_value(&self, word: &str) -> bool {
        self.domains.iter().any(|domain| domain.value(word).is_some())
    }

    pub fn read_state(&self, text: &str) -> Result<Vec<i64>, Error> {
        let text = [" #", " ;"]
            .iter()
            .filter_map(|mark| text.find(mark))
            .min()
            .map_or(text, |comment| &text[..comment]);
        let words: Vec<_> = words(text).collect();
        let (given, needed) = (words.len(), self.places.len());
        if given != needed {
            return Err(Error::Invalid(format!(
                "a state has {needed} values, and this has {given}"
            )));
        }
        let value = |(place, word): (usize, &str)| {
            let unknown = || {
                Error::Invalid(format!(
                    "{} is not in the domain of value {}",
                    quoted(word),
                    place + 1
                ))
            };
            self.at(place).value(word).map(|value| i64::from(value as u32)).ok_or_else(unknown)
        };
        words.into_iter().enumerate().map(value).collect()
    }

    pub fn names(&self, state: &[i64]) -> Vec<String> {
        state
            .iter()
            .enumerate()
            .map(|(place, value)| self.at(place).name(value.unsigned_abs() as usize))
            .collect()
    }
}

/// The model, its domains, and warnings about words that are probably not meant as variables.
pub(super) fn read(text: &str) -> Result<(Model, Domains, Vec<Error>), Error> {
    let tokens = (1..).zip(text.lines()).flat_map(|(number, line)| {
        let tokens = line.split_whitespace().take_while(|token| !token.starts_with(['#', ';']));
        tokens.map(move |token| (number, token))
    });
    let mut reader = Reader {
        tokens: tokens.peekable(),
        line: 1,
        domains: Domains { domains: Vec::new(), places: Vec::new() },
        domain_names: HashMap::new(),
        variables: Vec::new(),
        labels: HashMap::new(),
        moves: 0,
        parts: 0,
        warnings: Vec::new(),
    };
    let model = reader.read_file().map_err(|cause| Error::syntax(reader.line, cause))?;
    Ok((model.build()?, reader.domains, reader.warnings))
}

impl<'a, Tokens: Iterator<Item = (usize, &'a str)>> Reader<'a, Tokens> {
    fn next(&mut self, wanted: &str) -> Result<&'a str, String> {
        let (line, token) =
            self.tokens.next().ok_or_else(|| format!("the file ends where {wanted} should be"))?;
        self.line = line;
        Ok(token)
    }

    /// Takes the next token if it is `keyword`.
    fn take(&mut self, keyword: &str) -> bool {
        let token = self.tokens.next_if(|(_, token)| token.eq_ignore_ascii_case(keyword));
        token.inspect(|(line, _)| self.line = *line).is_some()
    }

    fn read_file(&mut self) -> Result<ModelBuilder, String> {
        while self.take("domain") {
            self.read_domain()?;
        }
        let what = "the number of values in a state";
        let len = number(self.next(what)?, 1, MAX_LEN, what)?;
        let mut model = ModelBuilder::new("psvn");
        for place in 0..len {
            let domain = self.read_domain_name()?;
            self.domains.places.push(domain);
            let last = i64::from(self.domains.at(place).len() as u32) - 1;
            self.variables.push(model.variable(format!("v{}", place + 1), 0..=last));
        }
        let (mut rules, mut has_goal) = (0, false);
        while self.tokens.peek().is_some() {
            if self.take("goal") {
                let side = self.read_side()?;
                self.warn_of_lone_variables(&side);
                model.goal(Expr::all(self.match_side(&side).0));
                has_goal = true;
            } else {
                rules += 1;
                self.read_rule(rules, &mut model)?;
            }
            if self.parts > MAX_PARTS {
                return Err(format!(
                    "the rules have more than {MAX_PARTS} tests and effects in all"
                ));
            }
        }
        if has_goal { Ok(model) } else { Err("the file has no GOAL".into()) }
    }

    fn warn(&mut self, word: &str, place: usize) {
        const MAX_WARNINGS: usize = 10;
        if self.warnings.len() < MAX_WARNINGS {
            let cause = format!(
                "{} is not in the domain of value {}, so it is read as a variable",
                quoted(word),
                place + 1
            );
            self.warnings.push(Error::syntax(self.line, cause));
        }
    }

    /// A variable that a goal has only once matches anything, so it is likely a misspelt value.
    fn warn_of_lone_variables(&mut self, goal: &[Term]) {
        let name_of = |term: &Term| {
            if let Meaning::Variable(name) = term.meaning {
                Some(name.to_lowercase())
            } else {
                None
            }
        };
        let mut uses = HashMap::<_, usize>::new();
        for name in goal.iter().filter_map(name_of) {
            *uses.entry(name).or_default() += 1;
        }
        for (place, term) in goal.iter().enumerate() {
            if let Some(name) =
                name_of(term).filter(|name| uses[name] == 1 && name.parse::<i64>().is_err())
            {
                self.warn(&name, place);
            }
        }
    }

    fn read_domain(&mut self) -> Result<(), String> {
        let name = self.next("the name of a domain")?;
        let what = "the size of a domain";
        let (mut names, mut values) = (Vec::new(), HashMap::new());
        for value in 0..number(self.next(what)?, 1, MAX_DOMAIN, what)? {
            let word = self.next("a value of the domain")?;
            if word == "-" || values.insert(word.to_lowercase(), value).is_some() {
                return Err(format!(
                    "{} cannot be a value of {}: it has a meaning already",
                    quoted(word),
                    quoted(name)
                ));
            }
            names.push(word.into());
        }
        if self.domain_names.insert(name.to_lowercase(), self.domains.domains.len()).is_some() {
            return Err(format!("the domain {} is declared twice", quoted(name)));
        }
        self.domains.domains.push(Domain::Names(names, values));
        Ok(())
    }

    /// The index of the domain that the next token names, which is a declared one, `k` or `kN`.
    fn read_domain_name(&mut self) -> Result<usize, String> {
        let word = self.next("the domain of a value")?;
        let name = word.to_lowercase();
        if let Some(&known) = self.domain_names.get(&name) {
            return Ok(known);
        }
        let (digits, first) = name.strip_suffix('n').map_or((&name[..], 0), |digits| (digits, 1));
        let unknown = |_| {
            format!(
                "{} is neither a declared domain nor a size from 1 to {MAX_DOMAIN}",
                quoted(word)
            )
        };
        let len = number(digits, 1, MAX_DOMAIN, "").map_err(unknown)?;
        self.domain_names.insert(name, self.domains.domains.len());
        self.domains.domains.push(Domain::Numbers { first, len });
        Ok(self.domains.domains.len() - 1)
    }

    fn read_side(&mut self) -> Result<Vec<Term<'a>>, String> {
        let (len, mut terms) = (self.variables.len(), Vec::new());
        for place in 0..len {
            let token = self.next(&format!("value {} of {len}", place + 1))?;
            let is_value = self.domains.at(place).value(token).is_some();
            if !is_value
                && ["=>", "goal", "label", "cost", "domain"]
                    .iter()
                    .any(|it| token.eq_ignore_ascii_case(it))
            {
                return Err(format!(
                    "{} comes after {place} values, and a state has {len}",
                    quoted(token)
                ));
            }
            // The toolkit of 2011 wrote a backslash for the star.
            let unstarred =
                token.strip_prefix(['*', '\\']).filter(|rest| !is_value && !rest.is_empty());
            let word = unstarred.unwrap_or(token);
            let meaning = match self.domains.at(place).value(word) {
                Some(value) => Meaning::Constant(value),
                None if word == "-" => Meaning::Anything,
                None => Meaning::Variable(word),
            };
            if matches!(meaning, Meaning::Variable(_)) && word.parse::<i64>().is_ok() {
                self.warn(word, place);
            }
            self.parts += usize::from(word != "-");
            terms.push(Term { meaning, is_assumed: unstarred.is_some() });
        }
        Ok(terms)
    }

    /// The tests of a left side, its assumptions, and the place that each of its variables stands for.
    fn match_side(&self, side: &[Term]) -> (Vec<Expr>, Vec<Expr>, Bindings) {
        let (mut tests, mut assumptions, mut bindings) = (Vec::new(), Vec::new(), Bindings::new());
        // A variable takes its value from a place that is really tested, if it has one.
        let mut places: Vec<_> = (0..side.len()).collect();
        places.sort_by_key(|&place| side[place].is_assumed);
        for place in places {
            let own = &self.variables[place];
            let condition = match side[place].meaning {
                Meaning::Anything => continue,
                Meaning::Constant(value) => own.eq(value),
                Meaning::Variable(name) => {
                    let key = (name.to_lowercase(), self.domains.places[place]);
                    let Some(bound) = bindings.get(&key) else {
                        bindings.insert(key, own.clone());
                        continue;
                    };
                    own.eq(bound)
                }
            };
            if side[place].is_assumed { &mut assumptions } else { &mut tests }.push(condition);
        }
        (tests, assumptions, bindings)
    }

    fn read_rule(&mut self, rule_number: usize, model: &mut ModelBuilder) -> Result<(), String> {
        let left = self.read_side()?;
        let arrow = self.next("`=>`")?;
        if arrow != "=>" {
            return Err(format!(
                "`=>` should follow the {} values of a left side, not {}",
                left.len(),
                quoted(arrow)
            ));
        }
        let right = self.read_side()?;
        let mut label = format!("rule_{rule_number}");
        if self.take("label") {
            let word = self.next("a label")?;
            label = (*self.labels.entry(word.to_lowercase()).or_insert(word)).into();
        }
        let most = MAX_COST.unsigned_abs() as usize;
        let cost =
            if self.take("cost") { number(self.next("a cost")?, 0, most, "a cost")? } else { 1 };
        if self.take("label") {
            return Err("a rule has one LABEL, which comes before its COST".into());
        }
        let (tests, assumptions, mut bindings) = self.match_side(&left);
        let mut step = Move::new(&label).when(Expr::all(tests)).cost(cost);
        if !assumptions.is_empty() {
            step = step.assume(Expr::all(assumptions));
        }

        // A variable that only the right side has takes every value, each in a move of its own.
        let mut free = Vec::new();
        for (place, term) in right.iter().enumerate() {
            if let Meaning::Variable(name) = term.meaning {
                bindings.entry((name.to_lowercase(), self.domains.places[place])).or_insert_with(
                    || {
                        free.push((name, place));
                        0.into()
                    },
                );
            }
        }
        let choices = free
            .iter()
            .fold(1, |count: usize, it| count.saturating_mul(self.domains.at(it.1).len()));
        self.moves = self.moves.saturating_add(choices);
        self.parts = self.parts.saturating_add((choices - 1).saturating_mul(right.len()));
        if self.moves > MAX_MOVES || self.parts > MAX_PARTS {
            return Err(format!(
                "the rules come to more than {MAX_MOVES} moves, or {MAX_PARTS} tests and effects"
            ));
        }
        for mut choice in 0..choices {
            let mut step = step.clone();
            for &(name, place) in &free {
                let domain = self.domains.at(place);
                let value = choice % domain.len();
                choice /= domain.len();
                step.name = format!("{}:{name}={}", step.name, domain.name(value));
                bindings.insert((name.to_lowercase(), self.domains.places[place]), value.into());
            }
            model.add_move(self.add_effects(step, &right, &bindings));
        }
        Ok(())
    }

    fn add_effects(&self, mut step: Move, right: &[Term], bindings: &Bindings) -> Move {
        for (place, term) in right.iter().enumerate() {
            let value = match term.meaning {
                Meaning::Anything => continue,
                Meaning::Constant(value) => value.into(),
                Meaning::Variable(name) => {
                    bindings[&(name.to_lowercase(), self.domains.places[place])].clone()
                }
            };
            step = step.set(&self.variables[place], value);
        }
        step
    }
}
