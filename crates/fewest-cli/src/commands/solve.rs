//! `fewest solve`: a solution for each position, with hints and counts of solutions on request.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use clap::Args;
use fewest::{Budget, Cancel, HeuristicCache};
use fewest_frontend::advice::Advice;
use fewest_frontend::cache;
use fewest_frontend::json::{self, AnswerRecord};
use fewest_frontend::solving::{IMPROVEMENT_TIME, observe};
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{Family, Position, Prospect, Request};
use indicatif::BinaryBytes;

use crate::args::definition::{DefinitionArgs, ScrambleArg};
use crate::args::limits::{LimitArgs, ThreadsArg};
use crate::args::settings::FileSettings;
use crate::args::subject::PuzzleArg;
use crate::console::jobs::{JobOutput, print_in_order};
use crate::console::print::note_line;
use crate::console::progress::ProgressLine;
use crate::files::input::stream_positions;
use crate::files::label::about_file;
use crate::files::output::{check_overwrites, write_file};
use crate::files::reading::ReadingNotes;
use crate::process::failure::{Failure, GAVE_UP};
use crate::process::interrupt;
use crate::render::phrases::counted;
use crate::render::{advice, answer as render, board, report};

/// The default time limit for finding hints, and for finding the moves that sort the most cards in
/// a lost game.
const ADVICE_TIME: Duration = Duration::from_secs(10);
/// The default time limit for the figures of a report.
const REPORT_TIME: Duration = Duration::from_mins(1);

/// Find a shortest solution for each position, or prove that there is none
#[derive(Args)]
#[command(after_help = "\
If you give no --time-limit, a position of gaps gets 30 seconds to find a win and 3 more to shorten it,
a position of cubes gets 60 seconds, and the other puzzles have no limit. Ctrl-C stops the search and
prints what is known so far.

Examples:
  fewest solve cubes examples/harris.txt --count-solutions
  fewest solve tiles examples/fifteen.txt
  fewest solve blocks examples/klotski.txt --metric cell --show
  fewest solve examples/pocket-cube.tws --scramble \"R U R' U' F2\"
  fewest solve blocks examples/rush-hour.txt --report
  fewest solve gaps examples/montana.txt
  fewest solve gaps --pysol 617 --rules blue-moon
  fewest solve gaps --pysol 1 --after '6S 5H' --hint")]
pub struct Solve {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// The position files, or - for standard input [default: -]
    #[arg(value_name = "FILE", conflicts_with = "scramble")]
    files: Vec<PathBuf>,
    /// Solve the game that has this number in PySolFC
    #[expect(clippy::doc_markdown)]
    #[arg(long, value_name = "NUMBER", conflicts_with = "files")]
    pysol: Option<String>,
    #[command(flatten)]
    settings: FileSettings,
    /// Play these moves first, and solve the position that they lead to
    #[arg(long, value_name = "MOVES")]
    after: Vec<String>,
    /// Stop at the first solution, even if it may not be the shortest
    #[arg(long)]
    any: bool,
    /// Give each legal move's distance from the goal, or say that it loses. For a game of gaps that
    /// cannot be won, also give the moves that sort the most cards, and with --redeals the chance of winning
    #[arg(long)]
    hint: bool,
    /// Report on the position for its designer: its shortest solutions, reachable positions, dead
    /// ends, and pieces that need not move
    #[arg(long, conflicts_with_all = ["any", "hint"])]
    report: bool,
    /// Count the shortest solutions
    #[arg(long, conflicts_with_all = ["any", "hint"])]
    count_solutions: bool,
    /// Count the shortest solutions, and list them
    #[arg(long, conflicts_with_all = ["any", "hint"])]
    all_solutions: bool,
    /// List at most N solutions
    #[arg(long, value_name = "N", default_value = "100000", requires = "all_solutions")]
    max_solutions: usize,
    /// Draw the board after each move of the solution
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Write a web page to FILE that plays the solution of one position, and needs no server
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print a JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    scramble: ScrambleArg,
    #[command(flatten)]
    definition: DefinitionArgs,
}

/// A position to solve.
struct Job<'a> {
    /// The file that it came from, which is empty for a numbered game or a scramble.
    path: &'a Path,
    /// What to print before the answer to tell it from the others. It is empty for the first
    /// position of the only file.
    label: String,
    position: Position,
    /// The message that says how the position was read, if one is to be printed with the answer.
    reading: Option<String>,
}

impl Solve {
    pub fn run(mut self) -> Result<(), Failure> {
        if self.files.is_empty() && self.pysol.is_none() && self.scramble.scramble.is_none() {
            self.files.push("-".into());
        }
        if self.html.is_some() && self.puzzle.name.path().is_some() {
            return Err(Failure::input(
                "--html cannot draw a puzzle from a definition file; try --show",
            ));
        }
        let puzzle = self.definition.open(&self.puzzle.name, &self.settings.settings)?;
        check_overwrites(&[("--html", self.html.as_deref())], &self.files)?;
        let budget = self.limits.budget().threads(self.threads.count());
        let progress = ProgressLine::counting("positions", 0);
        let undecided = AtomicUsize::new(0);
        let mut notes = ReadingNotes::new(self.json);
        let heuristics = HeuristicCache::within(&budget);
        let jobs = self.jobs(puzzle)?.map(|job| {
            let mut job = job?;
            job.position = job.position.with_heuristics(&heuristics);
            // A warning is printed before its search, which may be long if the file was misread.
            if !job.position.warnings().is_empty() {
                progress.suspend(true, || notes.warn(job.path, &job.position));
            }
            job.reading = notes.describe(&job.position);
            Ok(job)
        });
        let worker = |job: Result<Job, Failure>| match job
            .and_then(|job| self.solve(puzzle, job, &budget, &progress, &undecided))
        {
            Ok(output) => output.charged_to(&budget),
            Err(failure) => JobOutput { failure: Some(failure), ..JobOutput::default() },
        };
        print_in_order(self.threads.count(), jobs, || worker, &progress)?;
        interrupt::check()?;
        let undecided = undecided.into_inner();
        if undecided > 0 {
            let positions = counted(undecided, "position");
            return Err(Failure::new(GAVE_UP, format!("gave up on {positions}")));
        }
        Ok(())
    }

    /// The positions to solve, read as they are needed.
    fn jobs(
        &self,
        puzzle: Family,
    ) -> Result<impl Iterator<Item = Result<Job<'_>, Failure>>, Failure> {
        let settings = &self.settings.settings;
        let mut given = self.scramble.position(&self.puzzle.name, puzzle, settings)?;
        if let Some(number) = &self.pysol {
            given = Some(puzzle.pysol(number, 0, settings)?.1);
        }
        let job = |position| {
            Ok(Job { path: Path::new(""), label: String::new(), position, reading: None })
        };
        let mut first: Vec<_> = given.into_iter().map(job).collect();
        // The jobs end after an error, so that no time is spent on answers that will not be printed.
        let mut failed = false;
        let mut rest = self.files.iter().flat_map(move |path| self.read(puzzle, path)).take_while(
            move |job| {
                let is_wanted = !failed;
                failed = job.is_err();
                is_wanted
            },
        );
        // With --html, a second position is looked for now, so that it is refused before any search.
        if self.html.is_some() {
            first.extend(rest.by_ref().take(2));
        }
        if let [Ok(_), Ok(_)] = first[..] {
            return Err(Failure::input("--html takes one position, and there are several"));
        }
        Ok(first.into_iter().chain(rest))
    }

    fn read<'a>(
        &self,
        puzzle: Family,
        path: &'a Path,
    ) -> impl Iterator<Item = Result<Job<'a>, Failure>> {
        let positions = stream_positions(puzzle, path, &self.settings.settings);
        (1u64..).zip(positions).map(move |(number, position)| {
            let label = match (number, self.files.len()) {
                (1, 1) => String::new(),
                (1, _) => about_file(path, ""),
                _ => about_file(path, format!("position {number}: ")),
            };
            Ok(Job { path, label, position: position?, reading: None })
        })
    }

    fn solve(
        &self,
        puzzle: Family,
        Job { label, mut position, reading, .. }: Job,
        budget: &Budget,
        progress: &ProgressLine,
        undecided: &AtomicUsize,
    ) -> Result<JobOutput, Failure> {
        for (number, step) in (1..).zip(position.split(&self.after.join(" "))) {
            position.play(&step).map_err(|why| {
                Failure::input(format!("{label}move {number} of --after is illegal: {why}"))
            })?;
        }
        let started = Instant::now();
        let request = self.request(puzzle, budget, progress);
        // Hints and reports are about what a player can foresee, which ends at the next redeal.
        let searched =
            if self.hint || self.report { position.current_round() } else { position.clone() };
        let leaves_out_redeals = searched.redeals_left() < position.redeals_left();
        let mut answer = searched.solve(&request);
        if let (Some(error), Some(path)) = (&answer.error, self.puzzle.name.path()) {
            return Err(Failure::input(format!("{label}{}", about_file(path, error))));
        }
        let listed = if self.all_solutions { self.max_solutions } else { 0 };
        let count = || searched.count_and_list_solutions(answer.outcome, listed, &request.budget);
        let solutions = self.counts_solutions().then(count);

        // A time limit that the user gave covers the advice and the report too.
        let time_left = self.limits.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
        let mut without_deadline = request.clone();
        without_deadline.budget = budget.clone();
        let advice = self.hint.then(|| {
            Advice::new(&position, &mut answer, &without_deadline, time_left.unwrap_or(ADVICE_TIME))
        });
        let report = self.report.then(|| {
            searched.report(&answer, &budget.clone().within(time_left.unwrap_or(REPORT_TIME)))
        });
        let is_incomplete = matches!(solutions, Some(Err(_)))
            || matches!(&solutions, Some(Ok(all)) if all.listing_gave_up().is_some())
            || report.as_ref().is_some_and(|it| it.limits_reached().next().is_some());
        if answer.prospect() == Prospect::Undecided || is_incomplete {
            undecided.fetch_add(1, Relaxed);
        }

        let mut record = AnswerRecord::new(&answer, started.elapsed(), Some(&position));
        record.present_round_only = leaves_out_redeals;
        let stderr = reading.map(note_line).unwrap_or_default();
        let mut output = JobOutput { stderr, answered: 1, ..JobOutput::default() };
        if let Some(path) = &self.html {
            // The search may have used up the time, or been interrupted, and its page is still wanted.
            let budget = budget.clone().time(Duration::MAX).cancel(Cancel::new());
            let page =
                fewest_web::export(&self.title(puzzle), &position, &answer.moves, &record, &budget);
            output.failure = match page {
                Ok(page) => write_file(path, page).err(),
                Err(why) => Some(Failure::new(GAVE_UP, about_file(path, why))),
            };
        }
        if self.json {
            record.add_solutions(solutions.as_ref(), self.all_solutions);
            if let Some(advice) = &advice {
                record.add_advice(advice, position.has_costs());
            }
            if let Some(report) = &report {
                record.add_report(report);
            }
            output.stdout = json::line(&record).into_bytes();
            return Ok(output);
        }
        let scope = if leaves_out_redeals { "in the present round: " } else { "" };
        let mut text = label + scope + &render::outcome(&searched, &answer);
        if answer.prospect() == Prospect::Winning {
            text.extend(solutions.as_ref().map(render::shortest_solutions));
        }
        text.extend(advice.as_ref().map(|it| advice::text(it, position.has_costs())));
        text.extend(report.as_ref().map(report::text));
        if self.show {
            let best_line = advice.as_ref().and_then(|advice| advice.best_line.as_ref());
            let moves = best_line.map_or(&answer.moves, |line| &line.moves);
            text += &board::draw_steps(&mut position, moves);
        }
        output.stdout = text.into_bytes();
        Ok(output)
    }

    fn counts_solutions(&self) -> bool {
        self.count_solutions || self.all_solutions
    }

    /// The title of the page that `--html` writes.
    fn title(&self, puzzle: Family) -> String {
        let stem = self.files.first().filter(|&path| path != "-").and_then(|path| path.file_stem());
        match (&self.pysol, stem) {
            (Some(number), _) => format!("PySolFC game {number}"),
            (None, Some(stem)) => stem.to_string_lossy().into(),
            (None, None) => puzzle.name().into(),
        }
    }

    fn request(&self, puzzle: Family, budget: &Budget, progress: &ProgressLine) -> Request {
        let mut request = Request::default();
        request.budget = budget.clone();
        if let Some(limit) = self.limits.time_limit.or(puzzle.default_time_limit()) {
            request.budget = request.budget.within(limit);
        }
        request.cache = cache::tables();
        request.any = self.any || self.hint;
        if self.limits.time_limit.is_none() && !self.counts_solutions() && !self.report {
            request.polish = Some(IMPROVEMENT_TIME);
        }
        if !progress.is_hidden() {
            let progress = progress.clone();
            observe(&mut request, move |now, best| {
                let stage = match best {
                    None => format!("looking for a solution of at least {} moves", now.lower_bound),
                    Some(length) => format!("solved in {length} moves, looking for fewer"),
                };
                progress.show(&format!("{stage}; {}", BinaryBytes(now.bytes as u64)));
            });
        }
        request
    }
}
