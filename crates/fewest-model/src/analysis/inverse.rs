//! Inverse moves, with which a search can go backward from the goals.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::rule::{BLOCKED, Rule, RuleSet, Transfer};
use crate::error::Error;
use crate::model::Model;
use crate::model::builder::ModelBuilder;
use crate::model::expr::{Array, Expr};
use crate::model::moves::Move;

impl RuleSet {
    /// For each rule, the one that undoes it.
    pub fn inverse(&self) -> Self {
        let invert = |transfer: &Transfer| {
            let mut map = vec![BLOCKED; self.size(transfer.to)];
            for (code, image) in transfer.pairs() {
                map[image] = code as u16;
            }
            Transfer { from: transfer.to, to: transfer.from, map: map.into() }
        };
        let mut rules = Vec::new();
        for rule in &self.rules {
            let mut transfers: Vec<_> = rule.transfers.iter().map(invert).collect();
            transfers.sort_by_key(|transfer| transfer.from);
            rules.push(Rule { transfers, ..*rule });
        }
        self.with_rules(rules)
    }

    /// Whether the inverse of every rule is one of the rules, whatever it costs.
    pub fn is_two_way(&self) -> bool {
        let own: HashSet<_> = self.rules.iter().map(|rule| &rule.transfers).collect();
        self.inverse().rules.iter().all(|rule| own.contains(&rule.transfers))
    }

    /// A model that has the variables of `original` and these rules as its moves, to be compiled.
    pub fn to_model(&self, original: &Model) -> Result<Model, Error> {
        let mut builder = ModelBuilder::with_symbols_of(original);
        let mut tables = HashMap::<(Arc<[u16]>, i64), Array>::new();
        // Names that the original does not use, since each is longer than all of its own.
        let prefix = "_".repeat(original.symbols.iter().map(|it| it.name.len()).max().unwrap_or(0));
        for rule in &self.rules {
            let mut step = Move::new(&original.moves[rule.origin as usize].name).cost(rule.cost);
            for transfer in &rule.transfers {
                let (source, target) =
                    (original.variable(transfer.from), original.variable(transfer.to));
                let (from_min, to_min) =
                    (original.symbol_of(transfer.from).min, original.symbol_of(transfer.to).min);
                let value: Expr = if let Some((code, image)) = transfer.only_pair() {
                    step = step.when(source.eq(from_min + i64::from(code as u16)));
                    (to_min + i64::from(image as u16)).into()
                } else {
                    // In the table, a code that is blocked has a value below the target's domain.
                    let mut look_up = || {
                        let name = format!("{prefix}{}", tables.len());
                        let entry = |&image: &u16| if image == BLOCKED { -1 } else { image.into() };
                        let values = transfer.map.iter().map(|image| to_min + entry(image));
                        let table = tables.entry((Arc::clone(&transfer.map), to_min));
                        table.or_insert_with(|| builder.table(name, values)).at(&source - from_min)
                    };
                    if transfer.is_guarded() {
                        step = step.when(look_up().ge(to_min));
                    }
                    let is_copy =
                        from_min == to_min && transfer.pairs().all(|(code, image)| code == image);
                    if is_copy { source.clone() } else { look_up() }
                };
                if !transfer.is_test() {
                    step = step.set(target, value);
                }
            }
            builder.add_move(step);
        }
        builder.build()
    }
}
