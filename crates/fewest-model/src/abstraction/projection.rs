//! The smallest abstractions: each follows one class of facts, such as one tile or one variable.
//!
//! Pieces that can be twisted, such as the corners of a cube, have a projection each for their
//! positions, and one for all their orientations. Products of these leave no number unused.

use std::collections::BTreeMap;

use crate::analysis::counts::FactClasses;
use crate::analysis::goal::GoalPattern;
use crate::analysis::rule::{BLOCKED, Codes, Rule, RuleSet, Transfer};
use crate::bit_set::BitSet;

/// Where the orientations of a kind of piece have more states than this, each piece keeps its own.
const MAX_ORIENTATION_STATES: f64 = 70_000.0;

/// A map from each fact to an abstract code of its variable. Facts that it ignores have the code 0.
pub(crate) struct Projection {
    /// For each variable, the abstract code of each of its codes.
    pub codes: Vec<Vec<u16>>,
    /// The number of its *kind*: the classes that have facts of the same variables.
    pub kind: usize,
    pub is_orientation: bool,
    /// An upper bound on its number of states.
    pub max_states: f64,
}

/// Rules on abstract codes.
pub(crate) struct AbstractRules {
    pub rules: Vec<Rule>,
    /// Whether they test every condition on the facts that the projection keeps.
    pub keeps_conditions: bool,
}

/// Projections that between them tell apart the states that `start` leads to.
pub(crate) fn projections(
    rules: &RuleSet,
    classes: &FactClasses,
    start: &[u16],
) -> Vec<Projection> {
    let counts = classes.counts(rules, start);
    let mut kinds = BTreeMap::<Vec<usize>, Vec<usize>>::new();
    for class in (0..counts.len()).filter(|&class| counts[class] > 0) {
        kinds.entry(classes.variables(rules, class)).or_default().push(class);
    }
    let mut all = Vec::new();
    for (kind, (variables, members)) in kinds.iter().enumerate() {
        // `code` is given the rank of a fact among those of its class and variable.
        let project = |members: &[usize], code: fn(u16) -> u16| {
            let mut codes: Vec<_> = rules.variables().map(|it| vec![0; rules.size(it)]).collect();
            for &class in members {
                let facts: Vec<_> =
                    classes.members[class].iter().map(|&it| rules.split_fact(it)).collect();
                for of_one_variable in facts.chunk_by(|a, b| a.0 == b.0) {
                    for (rank, &(variable, own)) in (0..).zip(of_one_variable) {
                        codes[variable][own] = code(rank);
                    }
                }
            }
            let count = members.iter().map(|&class| counts[class]).sum();
            let most_codes = codes.iter().flatten().copied().max().unwrap_or(0);
            let max_states = arrangements(variables.len(), count, most_codes);
            Projection { codes, kind, is_orientation: false, max_states }
        };
        let is_twisted = |class: &&usize| classes.members[**class].len() > variables.len();
        let twisted: Vec<_> = members.iter().filter(is_twisted).copied().collect();
        let orientation = Projection { is_orientation: true, ..project(&twisted, |rank| rank + 1) };
        let positions: Vec<_> = members.iter().map(|&class| project(&[class], |_| 1)).collect();
        let can_separate = twisted.len() > 1
            && variables.len() > 1
            && orientation.max_states <= MAX_ORIENTATION_STATES
            && positions.iter().chain([&orientation]).all(|it| it.abstract_rules(rules).is_some());
        if can_separate {
            all.push(orientation);
            all.extend(positions);
        } else {
            all.extend(members.iter().map(|&class| project(&[class], |rank| rank + 1)));
        }
    }
    all
}

/// The number of ways to put `count` like things in `places`, if each can be one of so many `ways`.
pub(super) fn arrangements(places: usize, count: usize, ways: u16) -> f64 {
    (0..count).map(|nth| (places - nth) as f64 / (nth + 1) as f64 * f64::from(ways)).product()
}

impl Projection {
    pub fn project(&self, state: &[u16]) -> Codes {
        self.codes.iter().zip(state).map(|(codes, &code)| codes[usize::from(code)]).collect()
    }

    /// For each variable, the abstract codes that `goal` allows.
    pub fn project_goal(&self, goal: &GoalPattern) -> GoalPattern {
        let project = |(allowed, codes): (&BitSet, &Vec<u16>)| {
            BitSet::of(codes.len() + 1, allowed.iter().map(|code| codes[code].into()))
        };
        GoalPattern(goal.0.iter().zip(&self.codes).map(project).collect())
    }

    /// The rules as they act on abstract states. There is no result if some rule would not be a
    /// one-to-one map of them.
    pub fn abstract_rules(&self, rules: &RuleSet) -> Option<AbstractRules> {
        let sizes: Vec<_> = self
            .codes
            .iter()
            .map(|codes| codes.iter().max().map_or(1, |&it| usize::from(it) + 1))
            .collect();
        let mut result = AbstractRules { rules: Vec::new(), keeps_conditions: true };
        for rule in &rules.rules {
            let mut transfers = Vec::new();
            for transfer in
                rule.transfers.iter().filter(|it| sizes[it.from] > 1 || sizes[it.to] > 1)
            {
                let Transfer { from, to, .. } = *transfer;
                let (mut map, mut sources) = (vec![BLOCKED; sizes[from]], vec![BLOCKED; sizes[to]]);
                for (code, image) in transfer.pairs() {
                    let (code, image) = (self.codes[from][code], self.codes[to][image]);
                    let old_image = std::mem::replace(&mut map[usize::from(code)], image);
                    let old_source = std::mem::replace(&mut sources[usize::from(image)], code);
                    if ![BLOCKED, image].contains(&old_image)
                        || ![BLOCKED, code].contains(&old_source)
                    {
                        return None;
                    }
                }
                let is_lost = |(&image, &code): (&u16, &u16)| {
                    image == BLOCKED && code != 0 && map[usize::from(code)] != BLOCKED
                };
                result.keeps_conditions &= !transfer.map.iter().zip(&self.codes[from]).any(is_lost);
                transfers.push(Transfer { from, to, map: map.into() });
            }
            result.rules.push(Rule { transfers, ..*rule });
        }
        Some(result)
    }
}
