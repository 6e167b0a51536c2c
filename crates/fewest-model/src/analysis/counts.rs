//! Counting invariants. Facts that rules turn into each other form a *class*, such as the places
//! where one tile can be, or the values of one variable. A rule replaces each fact that holds by one
//! of the same class, so the number of a class's facts that hold never changes.

use super::goal::GoalPattern;
use super::rule::RuleSet;

/// The class of each fact.
pub(crate) struct FactClasses {
    /// The classes are numbered in the order of their first facts.
    pub class_of: Vec<usize>,
    /// The facts of each class, in rising order.
    pub members: Vec<Vec<usize>>,
}

impl FactClasses {
    pub fn new(rules: &RuleSet) -> Self {
        // This is union-find, in which the root of each tree is its least fact.
        let mut parents: Vec<_> = (0..rules.fact_count()).collect();
        for transfer in rules.rules.iter().flat_map(|rule| &rule.transfers) {
            for (fact, image) in rules.fact_pairs(transfer) {
                let (a, b) = (find_root(&mut parents, fact), find_root(&mut parents, image));
                parents[a.max(b)] = a.min(b);
            }
        }
        let mut classes = Self { class_of: Vec::new(), members: Vec::new() };
        for fact in 0..parents.len() {
            let root = find_root(&mut parents, fact);
            if root == fact {
                classes.members.push(Vec::new());
            }
            let class = classes.class_of.get(root).copied().unwrap_or(classes.members.len() - 1);
            classes.class_of.push(class);
            classes.members[class].push(fact);
        }
        classes
    }

    /// For each class, the number of its facts that hold in `state`.
    pub fn counts(&self, rules: &RuleSet, state: &[u16]) -> Vec<usize> {
        let mut counts = vec![0; self.members.len()];
        for fact in rules.facts_in(state) {
            counts[self.class_of[fact]] += 1;
        }
        counts
    }

    /// Whether a state with these `counts` may match `goal`. If not, it cannot lead to one that does.
    pub fn may_match(&self, rules: &RuleSet, counts: &[usize], goal: &GoalPattern) -> bool {
        let (mut least, mut most) = (vec![0; counts.len()], vec![0; counts.len()]);
        for (variable, allowed) in goal.0.iter().enumerate() {
            let mut classes: Vec<_> =
                allowed.iter().map(|code| self.class_of[rules.fact(variable, code)]).collect();
            classes.sort_unstable();
            classes.dedup();
            for &class in &classes {
                least[class] += usize::from(classes.len() == 1);
                most[class] += 1;
            }
        }
        (0..counts.len()).all(|class| (least[class]..=most[class]).contains(&counts[class]))
    }

    /// The variables that a class has facts of, in rising order.
    pub fn variables(&self, rules: &RuleSet, class: usize) -> Vec<usize> {
        let mut variables: Vec<_> =
            self.members[class].iter().map(|&fact| rules.split_fact(fact).0).collect();
        variables.dedup();
        variables
    }
}

fn find_root(parents: &mut [usize], mut fact: usize) -> usize {
    while parents[fact] != fact {
        parents[fact] = parents[parents[fact]];
        fact = parents[fact];
    }
    fact
}
