//! `fewest solve`: a solution for each position, and advice for its player.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use clap::Args;
use fewest::{Budget, Outcome};
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{Position, Prospect, Request};
use indicatif::BinaryBytes;

use crate::args::{Limits, PuzzleArg, Threads};
use crate::failure::Failure;
use crate::input::{Input, Name};
use crate::outputs::Outputs;
use crate::pages::{Page, print_in_order};
use crate::progress::Progress;
use crate::render::{advice, counted, json, picture};
use crate::settings::ForFiles;
use crate::{cache, interrupt, web};

/// With no time limit given: for shorter solutions after the first, and for advice.
pub const POLISHING: Duration = Duration::from_secs(3);
pub const ADVISING: Duration = Duration::from_secs(10);

/// Find a shortest solution for each position, or prove that there is none
#[derive(Args)]
#[command(after_help = "\
With no --time-limit, gaps gets 30 seconds to find a win and 3 more to shorten it, and cubes gets 60.
Ctrl-C prints what is known so far.

Examples:
  fewest solve cubes examples/harris.txt --count-solutions
  fewest solve tiles examples/fifteen.txt
  fewest solve blocks examples/klotski.txt --metric cell --show
  fewest solve gaps examples/montana.txt
  fewest solve gaps --pysol 617 --rules blue-moon
  fewest solve gaps --pysol 1 --after '6S 5H' --hint")]
pub struct Solve {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// Position files; - is standard input, which is the default
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Solve the game with this number in PySolFC
    #[expect(clippy::doc_markdown)]
    #[arg(long, value_name = "NUMBER", conflicts_with = "files")]
    pysol: Option<String>,
    #[command(flatten)]
    settings: ForFiles,
    /// Carry on from these moves, already played
    #[arg(long, value_name = "MOVES")]
    after: Vec<String>,
    /// Stop at the first solution, even if it may not be the shortest
    #[arg(long)]
    any: bool,
    /// Mark each legal move as winning, losing or undecided; and for a lost game, give the best line
    #[arg(long)]
    hint: bool,
    /// Count the shortest solutions
    #[arg(long, conflicts_with_all = ["any", "hint"])]
    count_solutions: bool,
    /// Count the shortest solutions, and list them
    #[arg(long, conflicts_with_all = ["any", "hint"])]
    all_solutions: bool,
    /// The most solutions to list
    #[arg(long, value_name = "N", default_value = "100000", requires = "all_solutions")]
    max_solutions: usize,
    /// Draw the board at each step
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Write a page that plays the solution of one position, and needs no server
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print a JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    threads: Threads,
}

/// A position, and what to call it if there may be several.
type Job = Result<(Option<String>, Position), Failure>;

impl Solve {
    pub fn run(mut self) -> Result<(), Failure> {
        if self.files.is_empty() && self.pysol.is_none() {
            self.files.push("-".into());
        }
        Outputs::new(&[("--html", self.html.as_deref())])?.spare_inputs(&self.files)?;
        let budget = self.limits.budget().cancel(interrupt::cancel()).threads(self.threads.count());
        let (progress, undecided) = (Progress::new("positions"), AtomicUsize::new(0));
        let numbered = self.pysol.iter().map(|number| {
            Ok((None, self.puzzle.puzzle.pysol(number, 0, &self.settings.settings)?.1))
        });
        let jobs = numbered.chain(self.files.iter().flat_map(|path| self.read(path)));
        // Nothing is read past a fault, so that no time goes on answers that will not be printed.
        let jobs = jobs
            .scan(false, |failed, job| (!std::mem::replace(failed, job.is_err())).then_some(job));
        let jobs = self.only_one_for_html(jobs)?;
        let answer = |job: Job| {
            let page = job.and_then(|(name, position)| {
                self.page(name, position, &budget, &progress, &undecided)
            });
            page.unwrap_or_else(|failure| Page { failure: Some(failure), ..Page::default() })
        };
        print_in_order(self.threads.count(), jobs, || answer, &progress);
        interrupt::check()?;
        match undecided.into_inner() {
            0 => Ok(()),
            count => Err(Failure::gave_up(format!("gave up on {}", counted(count, "position")))),
        }
    }

    /// A page is for one position, which has to be known before any is solved.
    fn only_one_for_html(
        &self,
        mut jobs: impl Iterator<Item = Job>,
    ) -> Result<impl Iterator<Item = Job>, Failure> {
        let first: Vec<_> = jobs.by_ref().take(if self.html.is_some() { 2 } else { 0 }).collect();
        if let [_, Ok(_)] = first[..] {
            return Err(Failure::input("--html takes one position, and there are several"));
        }
        Ok(first.into_iter().chain(jobs))
    }

    /// The name of what is being solved.
    fn title(&self) -> String {
        let stem = self.files.first().filter(|&path| path != "-").and_then(|path| path.file_stem());
        let game = self.pysol.as_ref().map(|number| format!("PySolFC game {number}"));
        game.or(stem.map(|stem| stem.to_string_lossy().into()))
            .unwrap_or(self.puzzle.puzzle.name().into())
    }

    fn read(&self, path: &Path) -> Box<dyn Iterator<Item = Job> + Send> {
        let opened = Input::open(path).and_then(|input| {
            Ok(self.puzzle.puzzle.read(input.source, &self.settings.settings)?)
        });
        let (name, is_one_of_many) = (Name::of(path), self.files.len() > 1);
        match opened {
            Err(failure) => Box::new(std::iter::once(Err(failure))),
            Ok(positions) => {
                Box::new((1..).zip(positions).map(move |(number, position): (u64, _)| {
                    let label = match number {
                        1 => is_one_of_many.then(|| name.says("")),
                        _ => Some(name.says(format!("position {number}: "))),
                    };
                    Ok((label, position.map_err(|fault| name.fault(fault))?))
                }))
            }
        }
    }

    fn page(
        &self,
        label: Option<String>,
        mut position: Position,
        budget: &Budget,
        progress: &Progress,
        undecided: &AtomicUsize,
    ) -> Result<Page, Failure> {
        let label = label.unwrap_or_default();
        for (number, step) in (1..).zip(position.split(&self.after.join(" "))) {
            position.play(&step).map_err(|why| {
                Failure::input(format!("{label}move {number} of --after is illegal: {why}"))
            })?;
        }
        let started = Instant::now();
        let request = self.request(budget, progress);
        let answer = position.solve(&request);
        let listed = if self.all_solutions { self.max_solutions } else { 0 };
        let ways = self.counts().then(|| position.ways(answer.outcome, listed, &request.budget));
        let gave_up = answer.prospect() == Prospect::Undecided || matches!(ways, Some(Err(_)));
        undecided.fetch_add(gave_up.into(), Relaxed);

        // A time limit covers the advice too.
        let advising = self
            .limits
            .time_limit
            .map_or(ADVISING, |limit| limit.saturating_sub(started.elapsed()));
        let hints = self.hint.then(|| position.hints(&answer, budget, advising));
        let is_lost = self.hint && answer.outcome == Outcome::Unsolvable;
        let consolation =
            is_lost.then(|| position.consolation(&budget.clone().within(advising))).flatten();

        let mut page = Page { answered: 1, ..Page::default() };
        if let Some(path) = &self.html {
            let record = json::Record::of(&answer, started.elapsed());
            let written =
                std::fs::write(path, web::export(&self.title(), &position, &answer.moves, &record));
            page.failure = written.err().map(|error| Name::of(path).fault(error));
        }
        if self.json {
            let record = json::Record::of(&answer, started.elapsed())
                .with_ways(ways.as_ref(), self.all_solutions);
            json::write(
                &record.with_advice(hints.as_deref(), consolation.as_ref()),
                &mut page.stdout,
            );
            return Ok(page);
        }
        let mut text = label + &advice::answer(&position, &answer);
        if answer.prospect() == Prospect::Winning {
            text.extend(ways.as_ref().map(advice::ways));
        }
        text.extend(hints.as_deref().map(advice::hints));
        text.extend(consolation.as_ref().map(advice::consolation));
        if self.show {
            let line = consolation.as_ref().map_or(&answer.moves, |line| &line.moves);
            text += &picture::steps(&mut position, line, picture::wants_colour());
        }
        page.stdout = text.into_bytes();
        Ok(page)
    }

    fn counts(&self) -> bool {
        self.count_solutions || self.all_solutions
    }

    fn request(&self, budget: &Budget, progress: &Progress) -> Request {
        let mut request = Request::default();
        let time = self.limits.time_limit.or(self.puzzle.puzzle.patience());
        request.budget = time.into_iter().fold(budget.clone(), Budget::within);
        request.cache = cache::tables();
        request.any = self.any || self.hint;
        request.polish = (self.limits.time_limit.is_none() && !self.counts()).then_some(POLISHING);
        if !progress.is_hidden() {
            let (best, progress) = (Arc::new(AtomicUsize::new(0)), progress.clone());
            let found = Arc::clone(&best);
            request.on_solution = Some(Arc::new(move |length| found.store(length, Relaxed)));
            request.budget = request.budget.observe(move |search| {
                let stage = match best.load(Relaxed) {
                    0 => format!(
                        "looking for a solution; it has at least {} moves",
                        search.lower_bound
                    ),
                    length => format!("solved in {length} moves, looking for fewer"),
                };
                progress.remark(&format!("{stage}; {}", BinaryBytes(search.bytes as u64)));
            });
        }
        request
    }
}
