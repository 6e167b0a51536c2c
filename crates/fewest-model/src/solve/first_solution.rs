//! The cheapest solution that comes first in the order of the model's moves.

use fewest::{Budget, Outcome, Reason};

use super::Solver;
use super::answer::Answer;
use crate::error::Error;
use crate::model::Step;
use crate::model::instance::Instance;

impl Solver {
    /// Like [`solve`](Self::solve), but of all the cheapest solutions it gives the one whose first
    /// move comes earliest in the model, of those the one whose second move does, and so on.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn first_solution(&self, instance: &Instance, budget: &Budget) -> Result<Answer, Error> {
        let budget = budget.clone().start_clock();
        let mut answer = self.solve(instance, &budget)?;
        let Outcome::Solved(cost) = answer.outcome else { return Ok(answer) };
        let first = if self.knowledge.can_analyse() && !self.model().may_have_free_moves() {
            self.replace_later_moves(instance, std::mem::take(&mut answer.steps), &budget)?
        } else {
            self.all_solutions(instance, 1, &budget)?.map(|all| all.listed.concat())
        };
        match first {
            Ok(steps) => answer.steps = steps,
            Err(reason) => {
                answer.outcome = Outcome::gave_up(reason, cost);
                answer.steps.clear();
            }
        }
        Ok(answer)
    }

    /// Goes along a cheapest solution, and at each state tries whether an earlier move begins one
    /// that is as cheap. These searches are bounded, and share the analyses and the tables.
    fn replace_later_moves(
        &self,
        instance: &Instance,
        mut steps: Vec<Step>,
        budget: &Budget,
    ) -> Result<Result<Vec<Step>, Reason>, Error> {
        let mut here = instance.clone();
        let mut cost_left: u32 = steps.iter().map(|step| step.cost).sum();
        let mut made = 0;
        while made < steps.len() {
            let legal = self.model().legal_moves(&here)?;
            let earlier: Vec<_> =
                legal.into_iter().take_while(|step| *step != steps[made]).collect();
            for step in earlier.into_iter().filter(|step| step.cost <= cost_left) {
                here = here.with_start(step.state.iter().copied());
                let rest = self.solve(&here, &budget.clone().max_moves(cost_left - step.cost))?;
                match rest.outcome {
                    Outcome::Solved(_) => {
                        steps.splice(made.., [step].into_iter().chain(rest.steps));
                        break;
                    }
                    Outcome::GaveUp(it) if it.reason != Reason::MaxMoves => {
                        return Ok(Err(it.reason));
                    }
                    _ => {}
                }
            }
            here = here.with_start(steps[made].state.iter().copied());
            cost_left -= steps[made].cost;
            made += 1;
        }
        Ok(Ok(steps))
    }
}
