//! `fewest judge`: reads a contest problem's input, and prints exactly what its judge expects.

use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, ValueEnum};
use fewest::{Outcome, Reason};
use fewest_frontend::json::{self, AnswerRecord};
use fewest_puzzles::InputError;
use fewest_puzzles::judge::{self, Answer, Dataset, Options, Reader, Solver};
use indicatif::{BinaryBytes, HumanCount};

use crate::args::limits::{LimitArgs, ThreadsArg};
use crate::args::subject::ProblemArg;
use crate::console::chunk_size::ChunkSize;
use crate::console::jobs::{JobOutput, print_in_order};
use crate::console::print::note;
use crate::console::progress::ProgressLine;
use crate::files::input::Input;
use crate::files::label::{about_file, file_error};
use crate::process::failure::{Failure, GAVE_UP};
use crate::process::interrupt::{self, DeferredExit};
use crate::render::phrases::gave_up_because;
use crate::render::{board, stats};

/// Answer a contest problem's input, exactly as its judge expects
#[derive(Args)]
#[command(after_help = "\
The answer to a dataset of cubic is -1 if it needs more than 30 moves, and --max-moves changes that
number. Reaching any other limit stops the run with exit status 3.

Examples:
  fewest judge cubic examples/cubic.in
  fewest judge hdu1067 --moves < examples/gap.in
  fewest judge cubic examples/cubic.in --algorithm bidirectional --stats")]
pub struct Judge {
    #[command(flatten)]
    problem: ProblemArg,
    /// The input file, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print the moves of a shortest solution after each answer
    #[arg(long)]
    moves: bool,
    /// Draw the board after each move of the solution
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Use this textbook algorithm instead of the fastest method
    #[arg(long)]
    algorithm: Option<Algorithm>,
    /// Print each search's layer sizes, states and memory on standard error
    #[arg(long)]
    stats: bool,
    /// Print a JSON object for each dataset
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    threads: ThreadsArg,
}

/// The values of `--algorithm`.
#[derive(Clone, Copy, ValueEnum)]
enum Algorithm {
    /// Breadth-first search from the start
    Bfs,
    /// Breadth-first search from both the start and the goal
    Bidirectional,
}

/// A chunk of datasets and the number of the first one, or else the error that ends the input.
struct DatasetChunk {
    first: u64,
    datasets: Result<Vec<Dataset>, InputError>,
}

impl Judge {
    pub fn run(mut self) -> Result<(), Failure> {
        let problem = self.problem.problem;
        self.limits.max_moves = self.limits.max_moves.or(problem.about().cutoff);
        let Input { source, is_terminal, may_block } = Input::open(&self.file)?;
        let progress = if is_terminal {
            ProgressLine::default()
        } else {
            ProgressLine::counting("datasets", 0)
        };
        let options = self.options(&progress);
        let mut reader = Reader::new(problem, source).typed(is_terminal).within(&options.budget);
        let solver = problem.solver(options);
        let chunk_size = ChunkSize::new();

        // If a read could wait for ever, Ctrl-C has to end the process at once.
        let deferred_exit = (!may_block).then(DeferredExit::new);
        let new_worker = || {
            let (judge, chunk_size, mut solver) = (&self, &chunk_size, solver.fork());
            move |chunk| {
                let (mut output, started) = (JobOutput::default(), Instant::now());
                output.failure = judge.answer_all(chunk, solver.as_mut(), &mut output).err();
                chunk_size.adapt(output.answered as usize, started.elapsed());
                output
            }
        };
        let chunks = read_chunks(&mut reader, &chunk_size, &progress);
        print_in_order(self.threads.count(), chunks, new_worker, &progress)?;
        drop(deferred_exit);

        if let Some(warning) = reader.warning() {
            note(about_file(&self.file, warning));
        }
        interrupt::check()
    }

    fn options(&self, progress: &ProgressLine) -> Options {
        let mut options = Options::default();
        options.algorithm = self.algorithm.map(|algorithm| match algorithm {
            Algorithm::Bfs => judge::Algorithm::Bfs,
            Algorithm::Bidirectional => judge::Algorithm::Bidirectional,
        });
        options.moves = self.moves || self.show || self.json;
        options.stats = self.stats;
        options.budget = progress.watch(self.limits.budget(), |now| {
            let (states, memory) = (HumanCount(now.states), BinaryBytes(now.bytes as u64));
            format!("at least {} moves, {states} states, {memory}", now.lower_bound)
        });
        options
    }

    fn answer_all(
        &self,
        chunk: DatasetChunk,
        solver: &mut dyn Solver,
        output: &mut JobOutput,
    ) -> Result<(), Failure> {
        let datasets = chunk.datasets.map_err(|error| file_error(&self.file, error))?;
        for (number, dataset) in (chunk.first..).zip(&datasets) {
            // Reading the clock can take as long as solving a dataset, so it is read only for JSON.
            let started = self.json.then(Instant::now);
            let answer = solver.solve(dataset);
            let checked = self.check_outcome(number, answer.outcome);
            if let Some(started) = started {
                let line = json::line(&AnswerRecord::new(&answer, started.elapsed(), None));
                output.stdout.extend_from_slice(line.as_bytes());
            } else if checked.is_ok() {
                self.write_text(dataset, &answer, &mut output.stdout);
            }
            if !self.json
                && let Some(layers) = &answer.stats
            {
                output.stderr += &stats::table(number, answer.outcome, layers);
            }
            output.answered += 1;
            checked?;
        }
        Ok(())
    }

    /// Fails if the search gave up, unless it reached the move limit of a problem whose statement has
    /// one. The answer is then -1.
    #[inline]
    fn check_outcome(&self, number: u64, outcome: Outcome) -> Result<(), Failure> {
        let Outcome::GaveUp(gave_up) = outcome else { return Ok(()) };
        match gave_up.reason {
            Reason::MaxMoves if self.problem.problem.about().cutoff.is_some() => Ok(()),
            Reason::Interrupted => Err(Failure::interrupted()),
            _ => {
                let message = format!("dataset {number}: {}", gave_up_because(gave_up));
                Err(Failure::new(GAVE_UP, about_file(&self.file, message)))
            }
        }
    }

    #[inline]
    fn write_text(&self, dataset: &Dataset, answer: &Answer, out: &mut Vec<u8>) {
        let problem = self.problem.problem;
        problem.write_answer(answer, out);
        if self.moves && !problem.about().answers_with_moves {
            for step in &answer.moves {
                out.push(b' ');
                out.extend_from_slice(step.as_bytes());
            }
        }
        out.push(b'\n');
        if self.show {
            out.extend(board::draw_steps(problem.game(dataset).as_mut(), &answer.moves).bytes());
        }
    }
}

/// The datasets of `reader` in chunks, up to and including the first error.
fn read_chunks(
    reader: &mut Reader,
    chunk_size: &ChunkSize,
    progress: &ProgressLine,
) -> impl Iterator<Item = DatasetChunk> + Send {
    let (mut read, mut failed) = (0, false);
    std::iter::from_fn(move || {
        let datasets = reader.read(chunk_size.get());
        if failed || datasets.as_ref().is_ok_and(Vec::is_empty) {
            return None;
        }
        progress.set_total(reader.declared().unwrap_or(0));
        let first = read + 1;
        read += datasets.as_ref().map_or(0, Vec::len) as u64;
        failed = datasets.is_err();
        Some(DatasetChunk { first, datasets })
    })
}
