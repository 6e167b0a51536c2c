//! `fewest cards`: a printable sheet of graded puzzle cards, with their solutions.

use std::ops::ControlFlow::Continue;
use std::path::PathBuf;

use clap::Args;
use fewest::{Cancel, HeuristicCache, Outcome};
use fewest_frontend::cache;
use fewest_puzzles::puzzle::{Position, Request};

use crate::args::limits::{LimitArgs, ThreadsArg};
use crate::args::settings::FileSettings;
use crate::args::subject::BuiltInArg;
use crate::console::jobs::try_in_order;
use crate::console::print::print;
use crate::console::progress::ProgressLine;
use crate::files::input::stream_positions;
use crate::files::label::{about_file, file_error};
use crate::files::reading::ReadingNotes;
use crate::process::failure::{Failure, GAVE_UP};
use crate::render::phrases::gave_up_because;
use crate::render::sheet::{self, Card, GRADES};

const MAX_CARDS: usize = 10_000;

/// Print a web page of puzzle cards, in order of difficulty and with their solutions, to be put on paper
#[derive(Args)]
#[command(after_help = "\
Examples:
  fewest generate blocks --rules rush-hour --length 8..35 --count 24 > boards.txt
  fewest cards blocks boards.txt --title 'Traffic jams' > cards.html")]
pub struct Cards {
    #[command(flatten)]
    puzzle: BuiltInArg,
    /// The position files, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// Put this heading above the cards
    #[arg(long, value_name = "TEXT", default_value = "Puzzle cards")]
    title: String,
    /// The fewest moves of an Intermediate, an Advanced and an Expert card [default: the cards'
    /// range of lengths, in four equal parts]
    #[arg(long, value_name = "A,B,C", value_parser = parse_grades)]
    grades: Option<Thresholds>,
    #[command(flatten)]
    settings: FileSettings,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    threads: ThreadsArg,
}

/// The fewest moves of each grade but the first.
type Thresholds = [usize; GRADES.len() - 1];

fn parse_grades(text: &str) -> Result<Thresholds, &'static str> {
    let lengths: Option<Vec<usize>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    let rising = lengths.filter(|lengths| lengths.is_sorted());
    rising
        .and_then(|it| it.try_into().ok())
        .ok_or("expected three rising lengths, such as 10,20,30")
}

/// A position, with the words that name it in a message.
struct Job {
    name: String,
    position: Position,
}

impl Cards {
    pub fn run(self) -> Result<(), Failure> {
        let mut request = Request::default();
        let cancel = Cancel::new();
        request.budget =
            self.limits.budget().threads(self.threads.count()).also_cancel(cancel.clone());
        if let (None, Some(limit)) =
            (self.limits.time_limit, self.puzzle.puzzle.default_time_limit())
        {
            request.budget = request.budget.time(limit);
        }
        request.cache = cache::tables();
        let jobs = self.read(&HeuristicCache::within(&request.budget))?;
        let progress = ProgressLine::counting("cards", jobs.len() as u64);
        let mut cards = Vec::new();
        let collect = |card: Result<Card, Failure>| {
            // After a failure, the other threads need not finish their positions.
            cards.push(card.inspect_err(|_| cancel.cancel())?);
            progress.advance(1);
            Ok(Continue(()))
        };
        try_in_order(
            self.threads.count(),
            jobs.into_iter(),
            || |job| solve(job, &request),
            &progress,
            collect,
        )?;

        cards.sort_by_key(|card| card.solution.len());
        let thresholds = self.grades.unwrap_or_else(|| equal_parts(&cards));
        for card in &mut cards {
            card.grade = thresholds.partition_point(|&least| least <= card.solution.len());
        }
        print(sheet::html(&self.title, &cards))
    }

    fn read(&self, heuristics: &HeuristicCache) -> Result<Vec<Job>, Failure> {
        let (mut jobs, mut notes) = (Vec::new(), ReadingNotes::new(false));
        for path in &self.files {
            for (number, position) in
                (1..).zip(stream_positions(self.puzzle.puzzle, path, &self.settings.settings))
            {
                if jobs.len() == MAX_CARDS {
                    return Err(file_error(path, format!("a sheet has at most {MAX_CARDS} cards")));
                }
                let position = position?.with_heuristics(heuristics);
                if position.redeals_left() > 0 {
                    return Err(file_error(
                        path,
                        "with redeals no solution is proved shortest, so a card has none",
                    ));
                }
                notes.print(path, &position);
                jobs.push(Job { name: about_file(path, format!("position {number}")), position });
            }
        }
        Ok(jobs)
    }
}

/// A card states the fewest moves, so a position that is not solved with a proof stops the command.
fn solve(Job { name, position }: Job, request: &Request) -> Result<Card, Failure> {
    let answer = position.solve(request);
    match answer.outcome {
        Outcome::Solved(_) => Ok(Card { position, solution: answer.moves, grade: 0 }),
        Outcome::Unsolvable => Err(Failure::input(format!("{name} has no solution"))),
        Outcome::GaveUp(gave_up) => {
            Err(Failure::new(GAVE_UP, format!("{name}: {}", gave_up_because(gave_up))))
        }
    }
}

/// The thresholds that cut the range of lengths of `cards`, which are in order, into equal parts.
fn equal_parts(cards: &[Card]) -> Thresholds {
    let length = |card: Option<&Card>| card.map_or(0, |card| card.solution.len());
    let (least, most) = (length(cards.first()), length(cards.last()));
    std::array::from_fn(|nth| least + ((most + 1 - least) * (nth + 1)).div_ceil(GRADES.len()))
}
