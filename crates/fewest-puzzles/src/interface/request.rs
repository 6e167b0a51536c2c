//! What a caller asks of a search.

use std::sync::Arc;
use std::time::Duration;

use fewest::{Budget, PdbCache, Portfolio};

/// The limits and options of a search for a solution.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Request {
    /// The limits, which all the searches of one call share.
    pub budget: Budget,
    /// Whether any solution will do.
    pub any: bool,
    /// How long to look for shorter solutions after the first, if not to the end of the budget.
    pub polish: Option<Duration>,
    /// Where large pattern databases are kept from one run to the next.
    pub cache: Option<PdbCache>,
    /// A function that is called with the length of each solution that is the shortest so far.
    pub on_solution: Option<Arc<dyn Fn(usize) + Send + Sync>>,
}

impl Request {
    /// A portfolio that has these limits and options, to which a family adds its methods.
    pub(crate) fn portfolio<'a, Move: Send>(&self) -> Portfolio<'a, Move> {
        let mut portfolio = Portfolio::new(self.budget.clone());
        if self.any {
            portfolio = portfolio.any_solution();
        }
        if let Some(time) = self.polish {
            portfolio = portfolio.improve_for(time);
        }
        if let Some(observer) = &self.on_solution {
            portfolio = portfolio.on_solution(Arc::clone(observer));
        }
        portfolio
    }
}
