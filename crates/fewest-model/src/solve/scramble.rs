//! Making new starts: a goal state, and random walks backward from it.

use fewest::Budget;

use super::Solver;
use crate::analysis::grounding::{ground_goal, ground_moves};
use crate::error::Error;
use crate::model::instance::Instance;

impl Solver {
    /// A random goal state of `instance`, whose start may be empty. `choose` is given a number, and
    /// returns a random one below it.
    ///
    /// # Errors
    /// If the instance does not fit the model, or the goal cannot be analysed, or no state meets it.
    pub fn goal_state(
        &self,
        instance: &Instance,
        mut choose: impl FnMut(usize) -> usize,
    ) -> Result<Vec<i64>, Error> {
        let query = self.goal_query(instance, &Budget::new())?;
        let Some(goal) = self.model().goal.as_ref().filter(|_| instance.goals.is_empty()) else {
            return Ok(instance.goals[choose(instance.goals.len())].clone());
        };
        let refuse =
            |why: &str| Error::Invalid(format!("the goal's states cannot be listed: {why}"));
        let patterns = ground_goal(query.interpreter(), goal).map_err(|why| refuse(&why))?;
        if patterns.is_empty() {
            return Err(refuse("there are none"));
        }
        let pattern = &patterns[choose(patterns.len())];
        let codes =
            pattern.0.iter().filter_map(|allowed| allowed.iter().nth(choose(allowed.len())));
        Ok(self.program.layout.state_of_codes(&codes.map(|code| code as u16).collect::<Vec<_>>()))
    }

    /// A state that is up to `moves` random moves away from the start of `instance`. The walk goes
    /// backward, so that the result leads to that start, unless the moves cannot be inverted.
    /// `choose` is given a number, and returns a random one below it.
    ///
    /// # Errors
    /// If the instance does not fit the model, or a move cannot be evaluated.
    pub fn random_walk(
        &self,
        instance: &Instance,
        moves: u32,
        mut choose: impl FnMut(usize) -> usize,
    ) -> Result<Vec<i64>, Error> {
        let query = self.query(instance, &Budget::new())?;
        let layout = &self.program.layout;
        let inverse = ground_moves(query.interpreter(), true).ok().map(|rules| rules.inverse());
        let (mut before, mut state) = (instance.start.clone(), instance.start.clone());
        for _ in 0..moves {
            let mut neighbours = Vec::new();
            if let Some(inverse) = &inverse {
                let codes = layout.codes_of_state(&state);
                let mut next = codes.clone();
                for rule in &inverse.rules {
                    neighbours.extend(
                        rule.apply(&codes, &mut next).then(|| layout.state_of_codes(&next)),
                    );
                }
            } else {
                neighbours.extend(
                    query.interpreter().steps(&state, |_| true)?.into_iter().map(|step| step.state),
                );
            }
            // Stepping straight back is the last resort.
            if neighbours.iter().any(|next| *next != before) {
                neighbours.retain(|next| *next != before);
            }
            if neighbours.is_empty() {
                break;
            }
            before =
                std::mem::replace(&mut state, neighbours.swap_remove(choose(neighbours.len())));
        }
        Ok(state)
    }
}
