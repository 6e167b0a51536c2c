//! Each analysis and each method, against a naive search with the plain interpreter, on random models.

mod maps;
mod random_models;

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fewest::census::Census;
use fewest::{Budget, Outcome, Reason};

use super::methods::{Analysed, Found};
use super::options::Analysis;
use super::{Solver, ida};
use crate::abstraction::heuristic::{DEAD_END, Heuristic};
use crate::abstraction::selection::{Plan, Problem, Strategy};
use crate::analysis::stubborn_sets::StubbornSets;
use crate::compile::layout::with_key_width;
use crate::compile::program::{Context, Program};
use crate::error::Error;
use crate::model::Model;
use crate::model::instance::Instance;
use random_models::Random;

type Distances = BTreeMap<Vec<i64>, u32>;

/// Dijkstra's algorithm from `sources`.
fn distances(
    sources: impl IntoIterator<Item = Vec<i64>>,
    mut neighbours: impl FnMut(&[i64]) -> Result<Vec<(Vec<i64>, u32)>, Error>,
) -> Result<Distances, Error> {
    let mut open: BinaryHeap<_> = sources.into_iter().map(|state| Reverse((0, state))).collect();
    let mut known = Distances::new();
    while let Some(Reverse((cost, state))) = open.pop() {
        if let Entry::Vacant(entry) = known.entry(state) {
            let neighbours = neighbours(entry.key())?;
            open.extend(neighbours.into_iter().map(|(next, step)| Reverse((cost + step, next))));
            entry.insert(cost);
        }
    }
    Ok(known)
}

/// What the plain interpreter says about the states that an instance's start leads to.
struct Naive {
    from_start: Distances,
    to_goal: Distances,
}

impl Naive {
    fn new(model: &Model, instance: &Instance) -> Result<Self, Error> {
        Self::among(model, instance, vec![instance.start.clone()])
    }

    fn among(model: &Model, instance: &Instance, starts: Vec<Vec<i64>>) -> Result<Self, Error> {
        let (mut predecessors, mut goals) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        let from_start = distances(starts, |state| {
            let here = instance.clone().with_start(state.to_vec());
            goals.extend(model.is_goal(&here)?.then(|| state.to_vec()));
            let steps = model.legal_moves(&here)?;
            for step in &steps {
                predecessors
                    .entry(step.state.clone())
                    .or_default()
                    .push((state.to_vec(), step.cost));
            }
            Ok(steps.into_iter().map(|step| (step.state, step.cost)).collect())
        })?;
        let to_goal =
            distances(goals, |state| Ok(predecessors.get(state).cloned().unwrap_or_default()))?;
        Ok(Self { from_start, to_goal })
    }

    fn outcome(&self, instance: &Instance) -> Outcome {
        self.to_goal.get(&instance.start).map_or(Outcome::Unsolvable, |&cost| Outcome::Solved(cost))
    }
}

fn histogram(distances: &Distances) -> Vec<u64> {
    let mut counts = vec![0; distances.values().max().map_or(0, |&most| most as usize + 1)];
    for &cost in distances.values() {
        counts[cost as usize] += 1;
    }
    counts
}

/// Calls `check` with so many models of each kind, and the instances in which nothing faults.
fn each_model(count: u64, mut check: impl FnMut(&Model, &[(Instance, Naive)], &str)) {
    for seed in 0..count {
        let random = &mut Random::new(seed);
        for (model, instances) in
            [random.rules(), random.twisty(), random.sliding(), random.expressions(2)]
        {
            let with_naive = |instance: Instance| {
                Naive::new(&model, &instance).ok().map(|naive| (instance, naive))
            };
            let instances: Vec<_> = instances.into_iter().filter_map(with_naive).collect();
            check(&model, &instances, &format!("seed {seed}, model {}", model.name()));
        }
    }
}

/// Calls `check` with each of those instances that can be analysed.
fn each_analysed(count: u64, mut check: impl FnMut(&Analysed, &Naive, &str)) {
    each_model(count, |model, instances, label| {
        let solver = Solver::new(model.clone()).unwrap().without(Analysis::Compilation);
        for (instance, naive) in instances {
            let query = solver.query(instance, &Budget::new()).unwrap();
            if let Ok(analysed) = Analysed::new(&query) {
                check(&analysed, naive, label);
            }
        }
    });
}

/// Checks the outcome, and that the moves are legal, cost what it says, and end at a goal.
fn check_found(analysed: &Analysed, found: &Found, naive: &Naive, label: &str) {
    check_outcome(analysed, found, naive.outcome(analysed.query.instance), label);
}

fn check_outcome(analysed: &Analysed, found: &Found, expected: Outcome, label: &str) {
    let (instance, model) = (analysed.query.instance, analysed.query.solver.model());
    assert_eq!(found.outcome, expected, "{label}");
    if let Outcome::Solved(cost) = found.outcome {
        let steps = analysed.query.interpreter().replay(&instance.start, &found.moves).unwrap();
        assert_eq!(steps.iter().map(|step| step.cost).sum::<u32>(), cost, "{label}");
        let end = steps.last().map_or(&instance.start, |step| &step.state);
        assert!(model.is_goal(&instance.clone().with_start(end.clone())).unwrap(), "{label}");
    }
}

/// Heuristics of every strategy, with tables too small to be exact and with all the symmetries.
fn heuristics(analysed: &Analysed) -> Vec<Arc<Heuristic>> {
    let Analysed { query, structure, target, start, .. } = analysed;
    let problem = Problem {
        rules: &structure.rules,
        classes: &structure.classes,
        start,
        goals: &target.patterns,
    };
    let (symmetries, samples) =
        (target.symmetries(query, problem.rules), problem.rules.sample(start, 16));
    let mut all = Vec::new();
    for (is_additive, puts_goals_first, entries) in
        [(true, false, 200), (false, true, 200), (true, true, 900), (false, false, 1 << 14)]
    {
        let plan =
            Plan::new(problem, Strategy { is_additive, puts_goals_first }, entries, &query.budget)
                .unwrap();
        all.push(Arc::new(plan.build(problem, symmetries, &samples, None, &query.budget).unwrap()));
    }
    all
}

fn compare_with_interpreter<const WORDS: usize>(
    program: &Program,
    instance: &Instance,
    label: &str,
) -> bool {
    let (model, layout) = (&program.model, &program.layout);
    let context = Context { parameters: &model.bind(instance).unwrap(), budget: &Budget::new() };
    let key = layout.pack::<WORDS>(&instance.start);
    let mut successors = Vec::new();
    let status = program
        .successors(&key, context, |edge, next| successors.push((edge.cost, layout.unpack(&next))));
    let steps = model
        .legal_moves(instance)
        .map(|steps| steps.into_iter().map(|it| (it.cost, it.state)).collect());
    assert_eq!(status.clone().map(|()| successors), steps, "{label}");
    assert_eq!(program.is_goal(&key, context), model.is_goal(instance), "{label}");
    status.is_err()
}

#[test]
fn machine_code_and_saved_models_agree_with_the_interpreter_even_in_their_errors() {
    let mut errors = 0;
    for seed in 0..200 {
        let (random, label) = (&mut Random::new(seed), &format!("seed {seed}"));
        let (model, instances) = random.expressions([2, 40, 100][seed as usize % 3]);
        let saved = Model::from_json(&model.to_json()).unwrap();
        assert_eq!(saved.to_json(), model.to_json(), "{label}");
        let program = Program::new(Arc::new(model)).unwrap();
        program.compile(&Budget::new());
        assert!(program.is_compiled());
        for instance in instances.iter().cycle().take(60) {
            let instance = &instance.clone().with_start(random.state(&saved));
            assert_eq!(saved.legal_moves(instance), program.model.legal_moves(instance), "{label}");
            errors += u32::from(with_key_width!(
                program.layout,
                compare_with_interpreter(&program, instance, label)
            ));
        }
    }
    assert!((1000..11_000).contains(&errors), "{errors}");
}

#[test]
fn rules_have_the_same_successors_as_the_moves_and_inverse_rules_undo_them() {
    each_analysed(60, |analysed, naive, label| {
        let (layout, rules) = (&analysed.query.solver.program.layout, &analysed.structure.rules);
        let inverse = rules.inverse();
        for state in naive.from_start.keys().take(50) {
            let steps = analysed.query.interpreter().steps(state, |_| true).unwrap();
            let mut expected: Vec<_> = steps.into_iter().map(|it| (it.state, it.cost)).collect();
            let (codes, mut found) = (layout.codes_of_state(state), Vec::new());
            let (mut next, mut back) = (codes.clone(), codes.clone());
            for (rule, inverse) in rules.rules.iter().zip(&inverse.rules) {
                if rule.apply(&codes, &mut next) {
                    assert!(inverse.apply(&next, &mut back) && back == codes, "{label}");
                    found.push((layout.state_of_codes(&next), rule.cost));
                }
            }
            for list in [&mut expected, &mut found] {
                list.retain(|(next, _)| next != state);
                list.sort();
                list.dedup();
            }
            assert_eq!(found, expected, "{label}");
        }
    });
}

#[test]
fn searching_from_both_ends_and_with_stubborn_sets_finds_the_least_cost() {
    let mut pruned = 0;
    each_analysed(150, |analysed, naive, label| {
        check_found(
            analysed,
            &analysed.search_both_ends::<1>(Budget::new()).unwrap(),
            naive,
            label,
        );
        let (rules, goals) = (&analysed.structure.rules, &analysed.target.patterns);
        if let Some(sets) = StubbornSets::new(rules, goals) {
            pruned += u32::from(
                sets.pruned_share(rules, goals, std::slice::from_ref(&analysed.start)) > 0.0,
            );
            check_found(
                analysed,
                &analysed.search_forward::<1>(None, Some(&sets), Budget::new()).unwrap(),
                naive,
                label,
            );
        }
    });
    assert!(pruned > 20, "{pruned}");
}

#[test]
fn a_tree_that_is_kept_serves_other_starts_and_other_goals() {
    let (mut solved, symmetric) = (0, Arc::new(AtomicU32::new(0)));
    each_model(40, |model, instances, label| {
        let counter = Arc::clone(&symmetric);
        let count = move |line: &str| _ = counter.fetch_add(line.contains("image").into(), Relaxed);
        let solver =
            Solver::new(model.clone()).unwrap().without(Analysis::Compilation).explain(count);
        for (first, naive) in instances.iter().filter(|_| !model.has_costs()) {
            let states = naive.from_start.iter().step_by(naive.from_start.len().div_ceil(6));
            for (nth, (state, &distance)) in (0..).zip(states) {
                let other_start = first.clone().with_start(state.clone());
                let other_goal = Instance { goals: vec![state.clone()], ..first.clone() };
                for (instance, expected) in [
                    (&other_start, naive.outcome(&other_start)),
                    (&other_goal, Outcome::Solved(distance)),
                ] {
                    let query = solver.query(instance, &Budget::new()).unwrap();
                    let Ok(analysed) = Analysed::new(&query) else { continue };
                    if nth % 2 == 1 {
                        analysed.search_with_shared_tree::<1>(Budget::new().max_states(3 * nth));
                    }
                    let found = analysed.search_with_shared_tree::<1>(Budget::new()).unwrap();
                    check_outcome(&analysed, &found, expected, label);
                    solved += u32::from(found.moves.len() > 2);
                }
            }
        }
    });
    assert!(solved > 100 && symmetric.load(Relaxed) > 10, "{solved}, {symmetric:?}");
}

#[test]
fn invariants_call_only_unsolvable_starts_unsolvable() {
    let mut proofs = BTreeMap::<_, u32>::new();
    each_analysed(150, |analysed, naive, label| {
        if let Some(invariant) = analysed.broken_invariant(true).unwrap() {
            assert_eq!(naive.outcome(analysed.query.instance), Outcome::Unsolvable, "{label}");
            *proofs.entry(invariant).or_default() += 1;
        }
    });
    assert!(proofs.len() == 3 && proofs.values().all(|&count| count > 5), "{proofs:?}");
}

#[test]
fn symmetries_keep_distances_and_pattern_databases_never_overestimate() {
    let (mut symmetric, mut informed) = (0, 0);
    each_analysed(80, |analysed, naive, label| {
        let layout = &analysed.query.solver.program.layout;
        let (symmetries, heuristics) = (
            analysed.target.symmetries(analysed.query, &analysed.structure.rules),
            heuristics(analysed),
        );
        for state in naive.from_start.keys().take(300) {
            let (codes, distance) = (layout.codes_of_state(state), naive.to_goal.get(state));
            for image in
                symmetries.iter().map(|symmetry| layout.state_of_codes(&symmetry.image(&codes)))
            {
                if naive.from_start.contains_key(&image) {
                    assert_eq!(naive.to_goal.get(&image), distance, "{label}");
                    symmetric += u32::from(image != *state);
                }
            }
            for heuristic in &heuristics {
                let estimate = heuristic.estimate(&codes, usize::MAX);
                assert!(
                    heuristic.covers(&codes) && distance.is_none_or(|&it| estimate <= it),
                    "{label}"
                );
                informed += u32::from((2..DEAD_END).contains(&estimate));
            }
        }
    });
    assert!(symmetric > 1000 && informed > 1000, "{symmetric}, {informed}");
}

#[test]
fn a_star_and_ida_star_find_the_least_cost_however_often_they_are_stopped() {
    let mut solved = 0;
    each_analysed(80, |analysed, naive, label| {
        let expected = naive.outcome(analysed.query.instance);
        for heuristic in heuristics(analysed) {
            check_found(
                analysed,
                &analysed.search_forward::<1>(Some(&heuristic), None, Budget::new()).unwrap(),
                naive,
                label,
            );
            if !ida::can_search(&analysed.structure.rules) {
                continue;
            }
            let mut search = analysed.ida_star();
            for max_states in [10, 300, 3000, 60_000] {
                let budget = Budget::new()
                    .max_states(max_states)
                    .max_moves(60)
                    .threads(NonZeroUsize::new(2).unwrap());
                let mut found = search.resume(&heuristic, &budget);
                if let Outcome::GaveUp(gave_up) = found.outcome {
                    assert!(
                        expected.length().is_none_or(|cost| gave_up.lower_bound <= cost),
                        "{label}"
                    );
                } else {
                    found
                        .moves
                        .iter_mut()
                        .for_each(|it| *it = analysed.structure.rules.rules[*it as usize].origin);
                    check_found(analysed, &found, naive, label);
                    solved += u32::from(found.moves.len() > 2);
                    break;
                }
            }
        }
    });
    assert!(solved > 300, "{solved}");
}

#[test]
fn the_solver_agrees_with_any_analysis_turned_off_and_keeps_a_limit_on_cost() {
    let mut turns = Analysis::ALL.iter().cycle();
    each_model(90, |model, instances, label| {
        turns.nth(1);
        let solver = Solver::new(model.clone()).unwrap().without(*turns.next().unwrap());
        solver.knowledge.add_plain_states(u64::from(u32::MAX));
        for (instance, naive) in instances {
            assert_eq!(
                solver.solve(instance, &Budget::new()).unwrap().outcome,
                naive.outcome(instance),
                "{label}"
            );
            if let Outcome::Solved(cost @ 1..) = naive.outcome(instance) {
                let limited = solver.solve(instance, &Budget::new().max_moves(cost - 1)).unwrap();
                assert_eq!(limited.outcome, Outcome::gave_up(Reason::MaxMoves, cost), "{label}");
            }
        }
    });
}

#[test]
fn a_census_counts_the_states_of_each_cost_in_both_directions() {
    let mut backward = 0;
    let ranked_count = Arc::new(AtomicU32::new(0));
    each_model(60, |model, instances, label| {
        let counter = Arc::clone(&ranked_count);
        let count_ranked =
            move |line: &str| _ = counter.fetch_add(line.contains("bitmaps").into(), Relaxed);
        let solver = Solver::new(model.clone())
            .unwrap()
            .without(Analysis::Compilation)
            .explain(count_ranked);
        for (instance, naive) in instances {
            let counts = solver.census_from(instance, Census::new()).unwrap();
            assert_eq!(
                (&counts.depths, counts.gave_up),
                (&histogram(&naive.from_start), None),
                "{label}"
            );
            assert!(
                counts
                    .farthest
                    .iter()
                    .all(|it| naive.from_start[it] as usize + 1 == counts.depths.len()),
                "{label}"
            );
        }
        if let ("psvn", Some((instance, _))) = (model.name(), instances.first()) {
            let mut all = vec![Vec::new()];
            for domain in model.domains() {
                all = all
                    .iter()
                    .flat_map(|start| {
                        domain.clone().map(move |value| [&start[..], &[value]].concat())
                    })
                    .collect();
            }
            let expected = histogram(&Naive::among(model, instance, all).unwrap().to_goal);
            assert_eq!(
                solver.census_to_goals(instance, Census::new()).unwrap().depths,
                expected,
                "{label}"
            );
            backward += 1;
        }
    });
    assert!(backward > 50 && ranked_count.load(Relaxed) > 30);
}

#[test]
fn all_the_cheapest_solutions_are_counted_and_listed() {
    each_model(40, |model, instances, label| {
        let solver = Solver::new(model.clone()).unwrap().without(Analysis::Compilation);
        for (instance, naive) in instances.iter().filter(|_| !model.has_costs()) {
            let mut states: Vec<_> = naive.to_goal.iter().collect();
            states.sort_by_key(|&(_, distance)| distance);
            let mut ways = BTreeMap::<&[i64], u128>::new();
            for (state, &distance) in states {
                let steps = model.legal_moves(&instance.clone().with_start(state.clone())).unwrap();
                let nearer: BTreeMap<_, _> =
                    steps.iter().filter_map(|it| ways.get_key_value(&it.state[..])).collect();
                let count = nearer
                    .into_iter()
                    .filter(|(next, _)| naive.to_goal[**next] < distance)
                    .map(|(_, count)| count)
                    .sum();
                ways.insert(state, if distance == 0 { 1 } else { count });
            }
            let expected = ways.get(&instance.start[..]).copied().unwrap_or(0);
            let all = solver.all_solutions(instance, 5, &Budget::new()).unwrap().unwrap();
            assert_eq!(
                (all.count, all.listed.len()),
                (Some(expected.to_string()), expected.min(5) as usize),
                "{label}"
            );
        }
    });
}
