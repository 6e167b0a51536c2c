//! Symmetries: renamings of the facts that take rules to rules of the same cost, and goals to goals.
//! A state and its image are equally far from a goal, so a pattern database can be asked about both.
//!
//! They are the automorphisms of a graph that describes the problem (Pochter, Zohar and Rosenschein 2011).

use std::collections::HashMap;

use super::automorphisms::Graph;
use super::goal::GoalPattern;
use super::rule::{Codes, RuleSet};

const MAX_EDGES: usize = 200_000;

/// One symmetry.
pub(crate) struct Symmetry {
    /// The image of each fact of each variable, as a variable and a code.
    facts: Vec<Vec<(usize, u16)>>,
    /// The image of each rule.
    pub rules: Vec<u32>,
}

impl Symmetry {
    pub fn image(&self, state: &[u16]) -> Codes {
        let mut image = vec![0; state.len()];
        for (facts, &code) in self.facts.iter().zip(state) {
            let (variable, code) = facts[usize::from(code)];
            image[variable] = code;
        }
        image
    }

    /// The state that has this image.
    pub fn preimage(&self, image: &[u16]) -> Codes {
        let code_of = |facts: &Vec<(usize, u16)>| {
            let code = facts.iter().position(|&(variable, code)| image[variable] == code);
            code.expect("a symmetry takes the facts of one variable to all those of another") as u16
        };
        self.facts.iter().map(code_of).collect()
    }
}

/// Up to `most` of the symmetries of a problem, not including the identity.
pub(crate) fn find_symmetries(
    rules: &RuleSet,
    goals: &[GoalPattern],
    most: usize,
) -> Vec<Symmetry> {
    // The first vertices are the facts, so that a fact's number is that of its vertex.
    let mut graph = Graph { colours: vec![0; rules.fact_count()], edges: Vec::new() };
    let mut add_vertex = |colour: u64, pairs: &mut dyn Iterator<Item = (usize, usize)>| {
        let vertex = graph.colours.len() as u32;
        graph.colours.push(colour);
        graph.edges.extend(pairs.map(|(from, to)| [vertex, from as u32, to as u32]));
        vertex
    };
    for variable in rules.variables() {
        add_vertex(1, &mut rules.facts_of(variable).map(|fact| (fact, fact)));
    }
    for GoalPattern(allowed) in goals {
        let facts_of =
            |variable: usize| allowed[variable].iter().map(move |code| rules.fact(variable, code));
        add_vertex(2, &mut rules.variables().flat_map(facts_of).map(|fact| (fact, fact)));
    }
    // Rules that are the same share a vertex, or exchanging them would count as a symmetry.
    let mut vertices = HashMap::new();
    let mut rule_at = HashMap::new();
    let mut vertex_of_rule = Vec::new();
    for (index, rule) in (0..).zip(&rules.rules) {
        let vertex = *vertices.entry((rule.cost, &rule.transfers)).or_insert_with(|| {
            let mut pairs = rule.transfers.iter().flat_map(|transfer| rules.fact_pairs(transfer));
            add_vertex(3 + u64::from(rule.cost), &mut pairs)
        });
        rule_at.entry(vertex).or_insert(index);
        vertex_of_rule.push(vertex);
    }
    if graph.edges.len() > MAX_EDGES {
        return Vec::new();
    }
    let to_symmetry = |images: Vec<u32>| {
        let image_of = |fact: usize| {
            let (variable, code) = rules.split_fact(images[fact] as usize);
            (variable, code as u16)
        };
        Symmetry {
            facts: rules.variables().map(|it| rules.facts_of(it).map(image_of).collect()).collect(),
            rules: vertex_of_rule.iter().map(|&vertex| rule_at[&images[vertex as usize]]).collect(),
        }
    };
    graph.automorphisms(most).into_iter().map(to_symmetry).collect()
}
