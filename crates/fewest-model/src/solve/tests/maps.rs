//! Distance maps, first solutions and the rank of permutations, against the naive search.

use fewest::census::Census;
use fewest::{Budget, Outcome};

use super::random_models::Random;
use super::{Distances, Naive, each_model, histogram};
use crate::abstraction::permutation_ranking::PermutationRanking;
use crate::model::builder::ModelBuilder;
use crate::model::instance::Instance;
use crate::model::moves::Move;
use crate::model::{Model, Step};
use crate::solve::Solver;
use crate::solve::options::Analysis;

/// The path that always takes the first move that leads nearer to a goal.
fn first_path(model: &Model, instance: &Instance, naive: &Naive) -> Option<Vec<Step>> {
    let (mut here, mut steps) = (instance.clone(), Vec::new());
    while let left @ 1.. = *naive.to_goal.get(&here.start)? {
        let is_nearer =
            |step: &Step| naive.to_goal.get(&step.state).is_some_and(|it| it + step.cost == left);
        steps.push(model.legal_moves(&here).unwrap().into_iter().find(is_nearer).unwrap());
        here.start.clone_from(&steps[steps.len() - 1].state);
    }
    Some(steps)
}

/// Makes the moves that have these names, which must be legal.
fn play(model: &Model, instance: &Instance, names: &[impl AsRef<str>]) -> Vec<Step> {
    let (mut here, mut steps) = (instance.clone(), Vec::new());
    for name in names {
        let legal = model.legal_moves(&here).unwrap();
        steps.push(legal.into_iter().find(|step| step.name == name.as_ref()).unwrap());
        here.start.clone_from(&steps[steps.len() - 1].state);
    }
    steps
}

fn cost_of(steps: &[Step]) -> u32 {
    steps.iter().map(|step| step.cost).sum()
}

#[test]
fn the_first_solution_is_first_in_the_order_of_the_moves() {
    let mut compared = 0;
    each_model(60, |model, instances, label| {
        let solver = Solver::new(model.clone()).unwrap().without(Analysis::Compilation);
        for (instance, naive) in instances {
            let answer = solver.first_solution(instance, &Budget::new()).unwrap();
            assert_eq!(answer.outcome, naive.outcome(instance), "{label}");
            if let Outcome::Solved(cost) = answer.outcome {
                assert_eq!(cost_of(&play(model, instance, &answer.moves())), cost, "{label}");
            }
            if !model.may_have_free_moves() {
                assert_eq!(
                    answer.steps,
                    first_path(model, instance, naive).unwrap_or_default(),
                    "{label}"
                );
                compared += u32::from(answer.steps.len() > 2);
            }
        }
    });
    assert!(compared > 50, "{compared}");
}

#[test]
fn a_distance_map_has_the_least_costs_and_paths_in_both_directions() {
    let mut backward = 0;
    each_model(40, |model, instances, label| {
        let solver = Solver::new(model.clone()).unwrap().without(Analysis::Compilation);
        for (instance, naive) in instances {
            let map = solver.distances_from(instance, &Budget::new()).unwrap().unwrap();
            assert_eq!(map.iter().collect::<Distances>(), naive.from_start, "{label}");
            let (least, &cost) =
                naive.from_start.iter().min_by_key(|(it, cost)| (it[0], **cost)).unwrap();
            let (value, state) = map.minimum(&model.variable(0)).unwrap().unwrap();
            assert_eq!(value, least[0], "{label}");
            let steps = play(model, instance, &map.moves(&state).unwrap().unwrap());
            let end = steps.last().map_or(&instance.start, |step| &step.state);
            assert_eq!((cost_of(&steps), end), (cost, &state), "{label}");

            let small = Budget::new().max_states(20_000);
            let Ok(Ok(map)) = solver.distances_to_goals(instance, &small) else { continue };
            for state in naive.from_start.keys() {
                assert_eq!(map.cost(state).unwrap(), naive.to_goal.get(state).copied(), "{label}");
            }
            let steps = map.moves(&instance.start).unwrap().map(|it| play(model, instance, &it));
            let cost = steps.as_deref().map(cost_of);
            assert_eq!(cost, naive.outcome(instance).length(), "{label}");
            assert!(
                model.may_have_free_moves() || steps == first_path(model, instance, naive),
                "{label}"
            );
            backward += 1;
        }
    });
    assert!(backward > 200, "{backward}");
}

#[test]
fn a_census_of_permuted_pieces_has_the_naive_counts_and_farthest_states() {
    let mut ranked = 0;
    for seed in 0..80 {
        let random = &mut Random::new(seed);
        let mut model = ModelBuilder::new("reversals");
        let cell = model.array("cell", 7, 0..=7);
        for nth in 0..2 + random.below(4) {
            let first = random.below(5);
            let last = first + 1 + random.below(6 - first);
            let mut step = Move::new(format!("m{nth}"));
            if random.below(3) == 0 {
                // The condition treats both ends alike, so the move still undoes itself.
                step = step.when(cell.at(first).ne(0)).when(cell.at(last).ne(0));
            }
            let reverse = |step: Move, at| step.set(cell.at(at), cell.at(first + last - at));
            model.add_move((first..=last).fold(step, reverse));
        }
        model.goal(false);
        let model = model.build().unwrap();
        let repeated = [1, 6][random.below(2)];
        let instance = Instance::new(random.shuffled(&[0, 1, 2, 3, 4, 5, repeated]));
        let naive = Naive::new(&model, &instance).unwrap().from_start;

        let solver = Solver::new(model).unwrap();
        let counts = solver.census_from(&instance, Census::new()).unwrap();
        assert_eq!(counts.depths, histogram(&naive), "seed {seed}");
        let query = solver.query(&instance, &Budget::new()).unwrap();
        let Ok((structure, start)) = query.structure(&instance.start) else {
            panic!("seed {seed}")
        };
        let ranking = PermutationRanking::find(&structure.rules, &start, &query.budget).unwrap();
        let Some(ranking) = ranking else { continue };
        let counts = Census::new().ranked(&ranking, [0]).unwrap();
        assert_eq!(counts.depths, histogram(&naive), "seed {seed}");
        for &rank in &counts.farthest {
            let state = solver.program.layout.state_of_codes(&ranking.state(rank));
            assert_eq!(naive[&state] as usize + 1, counts.depths.len(), "seed {seed}");
        }
        ranked += 1;
    }
    assert!(ranked > 10, "{ranked}");
}
