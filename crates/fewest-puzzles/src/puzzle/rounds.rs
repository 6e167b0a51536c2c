//! Several searches of one position, each with a share of the budget, adding up to one answer.

use fewest::{Budget, Outcome, Reason};

use crate::Answer;

pub(crate) struct Rounds {
    pub lower_bound: u32,
    states: usize,
}

impl Rounds {
    pub fn new(lower_bound: u32) -> Self {
        Self { lower_bound, states: 0 }
    }

    /// Takes in what a search found. Returns the whole answer, unless another search may do better.
    pub fn settle(&mut self, answer: Answer) -> Option<Answer> {
        self.states += answer.states;
        let mut outcome = answer.outcome;
        if let Outcome::GaveUp(gave_up) = outcome {
            self.lower_bound = self.lower_bound.max(gave_up.lower_bound);
            outcome = match answer.moves.len() as u32 {
                0 if matches!(gave_up.reason, Reason::States | Reason::Memory | Reason::Width) => {
                    return None;
                }
                length @ 1.. if length == self.lower_bound => Outcome::Solved(length),
                _ => Outcome::gave_up(gave_up.reason, self.lower_bound),
            };
        }
        Some(Answer { outcome, states: self.states, ..answer })
    }

    /// The answer, if the searches together have used all the states that `budget` allows.
    pub fn out_of_states(&self, budget: &Budget) -> Option<Answer> {
        let outcome = Outcome::gave_up(Reason::States, self.lower_bound);
        let is_spent = budget.state_limit().is_some_and(|limit| self.states as u64 >= limit);
        is_spent.then(|| Answer { states: self.states, ..Answer::bare(outcome) })
    }
}
