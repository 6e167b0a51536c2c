//! `fewest judge`: a contest's input in, that contest's exact output out.

use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, ValueEnum};
use fewest::{Outcome, Reason};
use fewest_puzzles::InputError;
use fewest_puzzles::judge::{self, Answer, Dataset, Options, Problem, Reader, Solver};

use crate::args::{Limits, ProblemArg, Threads};
use crate::failure::{Failure, note};
use crate::input::{Input, Name};
use crate::interrupt::{self, Patience};
use crate::pace::Pace;
use crate::pages::{Page, print_in_order};
use crate::progress::Progress;
use crate::render::{gave_up_because, json, picture, stats};

/// Answer a contest problem's input, exactly as its judge expects
#[derive(Args)]
#[command(after_help = "\
For cubic, --max-moves replaces the 30 above which the answer is -1. Any other limit that is
reached stops the run with status 3.

Examples:
  fewest judge cubic examples/cubic.in
  fewest judge hdu1067 --moves < examples/gap.in
  fewest judge cubic examples/cubic.in --algorithm bidirectional --stats")]
pub struct Judge {
    #[command(flatten)]
    problem: ProblemArg,
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Add a shortest solution to each answer
    #[arg(long)]
    moves: bool,
    /// Draw the board at each step
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Use a textbook method instead of the fastest
    #[arg(long)]
    algorithm: Option<Algorithm>,
    /// Report each search's layers, states and memory on standard error
    #[arg(long)]
    stats: bool,
    /// Print a JSON object for each dataset
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, ValueEnum)]
enum Algorithm {
    /// Breadth-first search from the start
    Bfs,
    /// Breadth-first search from both ends
    Bidirectional,
}

/// Some datasets, and the number of the first; or the fault that ends the input.
struct Job {
    first: u64,
    datasets: Result<Vec<Dataset>, InputError>,
}

/// What the threads share.
struct Batch<'a> {
    args: &'a Judge,
    problem: Problem,
    name: Name,
    colour: bool,
    pace: Pace,
    progress: Progress,
}

impl Judge {
    pub fn run(mut self) -> Result<(), Failure> {
        let problem = self.problem.problem;
        self.limits.max_moves = self.limits.max_moves.or(problem.about().cutoff);
        let Input { name, source, typed, may_wait } = Input::open(&self.file)?;
        let progress = if typed { Progress::hidden() } else { Progress::new("datasets") };
        let colour = self.show && picture::wants_colour();
        let solver = problem.solver(self.options(&progress));
        let batch = Batch { args: &self, problem, name, colour, pace: Pace::new(), progress };

        let patience = (!may_wait).then(Patience::new);
        let mut reader = Reader::new(problem, source).typed(typed);
        let new_worker = || {
            let (mut solver, batch) = (solver.fork(), &batch);
            move |job| batch.answer(job, solver.as_mut())
        };
        print_in_order(self.threads.count(), batch.jobs(&mut reader), new_worker, &batch.progress);
        drop(patience);

        if let Some(warning) = reader.warning() {
            note(batch.name.says(warning));
        }
        interrupt::check()
    }

    fn options(&self, progress: &Progress) -> Options {
        let mut options = Options::default();
        options.algorithm = self.algorithm.map(|algorithm| match algorithm {
            Algorithm::Bfs => judge::Algorithm::Bfs,
            Algorithm::Bidirectional => judge::Algorithm::Bidirectional,
        });
        options.moves = self.moves || self.show || self.json;
        options.stats = self.stats;
        options.budget = self.limits.budget().cancel(interrupt::cancel());
        if !progress.is_hidden() {
            let progress = progress.clone();
            options.budget = options.budget.observe(move |search| progress.searching(search));
        }
        options
    }
}

impl Batch<'_> {
    fn jobs(&self, reader: &mut Reader) -> impl Iterator<Item = Job> + Send {
        let (mut read, mut failed) = (0, false);
        std::iter::from_fn(move || {
            let datasets = reader.read(self.pace.next_size());
            if failed || datasets.as_ref().is_ok_and(Vec::is_empty) {
                return None;
            }
            self.progress.set_total(reader.declared().unwrap_or(0));
            let first = read + 1;
            read += datasets.as_ref().map_or(0, Vec::len) as u64;
            failed = datasets.is_err();
            Some(Job { first, datasets })
        })
    }

    fn answer(&self, Job { first, datasets }: Job, solver: &mut dyn Solver) -> Page {
        let mut page = Page::default();
        let started = Instant::now();
        page.failure = datasets
            .map_err(|fault| self.name.fault(fault))
            .and_then(|datasets| {
                let mut numbered = (first..).zip(&datasets);
                numbered.try_for_each(|(number, dataset)| {
                    self.write(number, dataset, solver, &mut page)
                })
            })
            .err();
        self.pace.record(page.answered as usize, started.elapsed());
        page
    }

    #[inline]
    fn write(
        &self,
        number: u64,
        dataset: &Dataset,
        solver: &mut dyn Solver,
        page: &mut Page,
    ) -> Result<(), Failure> {
        let started = self.args.json.then(Instant::now);
        let answer = solver.solve(dataset);
        let verdict = self.verdict(number, answer.outcome);
        if let Some(started) = started {
            json::write(&json::Record::of(&answer, started.elapsed()), &mut page.stdout);
        } else {
            if verdict.is_ok() {
                self.write_text(dataset, &answer, &mut page.stdout);
            }
            if let Some(layers) = &answer.stats {
                page.stderr += &stats::table(number, answer.outcome, layers);
            }
        }
        page.answered += 1;
        verdict
    }

    /// Whether the run can go on after `outcome`. Only a judge's own cutoff turns a limit into -1.
    #[inline]
    fn verdict(&self, number: u64, outcome: Outcome) -> Result<(), Failure> {
        let Outcome::GaveUp(gave_up) = outcome else { return Ok(()) };
        match gave_up.reason {
            Reason::MaxMoves if self.problem.about().cutoff.is_some() => Ok(()),
            Reason::Interrupted => Err(Failure::interrupted()),
            _ => Err(Failure::gave_up(
                self.name.says(format!("dataset {number}: {}", gave_up_because(gave_up))),
            )),
        }
    }

    #[inline]
    fn write_text(&self, dataset: &Dataset, answer: &Answer, out: &mut Vec<u8>) {
        self.problem.write_answer(answer, out);
        if self.args.moves && !self.problem.about().answers_with_moves {
            for step in &answer.moves {
                out.push(b' ');
                out.extend_from_slice(step.as_bytes());
            }
        }
        out.push(b'\n');
        if self.args.show {
            let mut game = self.problem.game(dataset);
            out.extend(picture::steps(game.as_mut(), &answer.moves, self.colour).bytes());
        }
    }
}
