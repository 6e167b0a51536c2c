//! `fewest survey`: how many random deals can be won.

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use fewest::Budget;
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{Prospect, Request, Settings};
use serde::Serialize;

use crate::args::{self, Memory, PuzzleArg, Seed, Threads};
use crate::cache;
use crate::failure::{Failure, note, print};
use crate::interrupt::{self, Patience};
use crate::outputs::Outputs;
use crate::progress::Progress;
use crate::render::{counted, json};
use crate::survey::{FORMAT, Journal, Row, Tally, Verdict};

/// Count how many random deals can be won
#[derive(Args)]
#[command(after_help = "\
After an interruption, the same command with the same seed carries on where it stopped.

Examples:
  fewest survey gaps --rules basic --count 10000 --seed 1
  fewest survey gaps --rules montana --count 500 --seed 1 --rows montana.csv")]
pub struct Survey {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// The rule set: montana, aisleriot, basic, blue-moon or red-moon
    #[arg(long, value_name = "NAME", default_value = "montana")]
    rules: String,
    /// The ranks in the pack, from 2
    #[arg(long, value_name = "N", default_value = "13")]
    ranks: usize,
    /// Deals to try
    #[arg(long, value_name = "N", default_value = "1000", value_parser = value_parser!(u64).range(1..))]
    count: u64,
    /// Write a row for each deal to FILE, or to standard output for -; as CSV, or JSON for *.json, *.jsonl or with --json
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
    /// Print the totals as JSON
    #[arg(long)]
    json: bool,
    /// Time for each deal, after which it is undecided
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds, default_value = "10")]
    time_limit: Duration,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Summary<'a> {
    rules: &'a str,
    ranks: usize,
    seed: u64,
    #[serde(flatten)]
    tally: &'a Tally,
    interval: [f64; 2],
}

impl Survey {
    pub fn run(self) -> Result<(), Failure> {
        let puzzle = self.puzzle.puzzle;
        if puzzle.specimen(0, 0, &Settings::default())?.is_some() {
            return Err(Failure::input(format!("{} has no deals to survey", puzzle.name())));
        }
        Outputs::new(&[("--rows", self.own_file())])?;
        let seed = self.seed.given_or_new();
        let first = puzzle.random(seed, 0, &self.settings())?;
        let (rules, ranks, time_limit) =
            (first.rules().into(), self.ranks, json::seconds(self.time_limit));
        let blank = Row {
            deal: 0,
            verdict: Verdict::Undecided,
            length: None,
            states: 0,
            seconds: 0.0,
            rules,
            ranks,
            seed,
            time_limit,
            format: FORMAT,
        };

        let (mut tally, mut echoed) = (Tally::default(), Vec::new());
        let mut count = |row: &Row, echoed: &mut Vec<u8>| {
            if row.deal <= self.count {
                tally.add(row);
                echoed.extend(if self.echoes() {
                    row.encode(self.json, row.deal == 1)
                } else {
                    Vec::new()
                });
            }
            tally.deals
        };
        let mut done = 0;
        let budget = self.memory.budget().cancel(interrupt::cancel());
        let mut journal = self.journal(&blank, |stored| {
            let corrected = self.correct(stored, &budget)?;
            done = count(corrected.as_ref().unwrap_or(stored), &mut echoed);
            Ok(corrected)
        })?;
        if done > 0 {
            note(format!("carrying on after {}", counted(done, "deal")));
        }

        let (_patience, progress) = (Patience::new(), Progress::new("deals"));
        progress.set_total(self.count);
        progress.advance(done);
        let echo = |echoed: &mut Vec<u8>| {
            progress.around(false, || interrupt::impatiently(|| print(std::mem::take(echoed))))
        };
        let flow = fewest::in_order(
            self.threads.count(),
            done..self.count,
            || |index| self.play(index, &blank, &budget),
            |row| {
                let recorded = row.and_then(|row| {
                    journal.as_mut().map_or(Ok(()), |journal| journal.append(&row))?;
                    count(&row, &mut echoed);
                    progress.advance(1);
                    if echoed.is_empty() { Ok(()) } else { echo(&mut echoed) }
                });
                recorded.map_or_else(Break, Continue)
            },
        );
        progress.clear();
        echo(&mut echoed)?;

        self.summarise(&blank, &tally)?;
        let stop = flow.break_value();
        match (&stop, journal) {
            (Some(_), Some(_)) => note(format!("to carry on, run this again with --seed {seed}")),
            (None, Some(journal)) if self.own_file().is_none() => {
                _ = std::fs::remove_file(journal.path);
            }
            _ => {}
        }
        stop.map_or(Ok(()), Err)
    }

    fn echoes(&self) -> bool {
        self.rows.as_deref().is_some_and(|path| path == "-")
    }

    fn own_file(&self) -> Option<&Path> {
        self.rows.as_deref().filter(|_| !self.echoes())
    }

    /// The user's file of rows; or one of ours in the cache, if that can be had, until the survey ends.
    fn journal(
        &self,
        blank: &Row,
        visit: impl FnMut(&Row) -> Result<Option<Row>, Failure>,
    ) -> Result<Option<Journal>, Failure> {
        if let Some(path) = self.own_file() {
            let as_json =
                self.json || path.extension().is_some_and(|it| it == "json" || it == "jsonl");
            return Journal::open(path, as_json, blank, visit).map(Some);
        }
        let Some(folder) = cache::folder("surveys") else {
            return Ok(None);
        };
        let _ = std::fs::create_dir_all(&folder);
        let name = format!(
            "{}-{}{}.csv",
            self.puzzle.puzzle.name(),
            self.count,
            blank.survey().replace("--", "-").replace(' ', "")
        );
        let opened = Journal::open(&folder.join(name), false, blank, visit);
        Ok(opened
            .inspect_err(|failure| {
                note(format!("this survey cannot be resumed: {}", failure.message()));
            })
            .ok())
    }

    /// The row that should replace a stored one, if that is a loss that does not stand.
    ///
    /// Version 0.1.0 missed the wins under the basic rules in which twos stay in each other's rows.
    /// Rows do not say which version wrote them, so each loss that could be one is solved again.
    fn correct(&self, stored: &Row, budget: &Budget) -> Result<Option<Row>, Failure> {
        if stored.verdict != Verdict::Lost || stored.rules != "basic" {
            return Ok(None);
        }
        let deal = self.puzzle.puzzle.random(stored.seed, stored.deal - 1, &self.settings())?;
        let is_misplaced_two =
            |(first, own_two): &(String, &str)| first.starts_with('2') && first != own_two;
        let first_column = deal.picture().rows.into_iter().map(|row| row[0].label.clone());
        if first_column.zip(["2C", "2H", "2S", "2D"]).filter(is_misplaced_two).count() < 2 {
            return Ok(None);
        }
        let row = self.play(stored.deal - 1, stored, budget)?;
        if row.verdict == Verdict::Lost {
            return Ok(None);
        }
        let verdict = if row.verdict == Verdict::Won { "can be won" } else { "is undecided" };
        note(format!("deal {} was stored as lost, but {verdict}; its row is corrected", row.deal));
        Ok(Some(row))
    }

    fn settings(&self) -> Settings {
        Settings::default().with("rules", &self.rules).with("ranks", &self.ranks.to_string())
    }

    fn play(&self, index: u64, blank: &Row, budget: &Budget) -> Result<Row, Failure> {
        let position = self.puzzle.puzzle.random(blank.seed, index, &self.settings())?;
        let (mut request, started) = (Request::default(), Instant::now());
        (request.budget, request.any) = (budget.clone().within(self.time_limit), true);
        let answer = position.solve(&request);
        // A deal that was cut short is not undecided: it has not had its time.
        interrupt::check()?;
        let (verdict, length) = match answer.prospect() {
            Prospect::Winning => (Verdict::Won, Some(answer.moves.len())),
            Prospect::Losing => (Verdict::Lost, None),
            Prospect::Undecided => (Verdict::Undecided, None),
        };
        let seconds = json::seconds(started.elapsed());
        Ok(Row {
            deal: index + 1,
            verdict,
            length,
            states: answer.states,
            seconds,
            ..blank.clone()
        })
    }

    fn summarise(
        &self,
        Row { rules, ranks, seed, .. }: &Row,
        tally: &Tally,
    ) -> Result<(), Failure> {
        if self.json {
            let mut line = Vec::new();
            json::write(
                &Summary { rules, ranks: *ranks, seed: *seed, tally, interval: tally.interval() },
                &mut line,
            );
            return print(line);
        }
        let deals = counted(tally.deals, "deal");
        let text = format!(
            "{deals} of {rules} with {ranks} ranks and no redeal, from seed {seed}\n{tally}"
        );
        // Rows on standard output stay pure CSV.
        if self.echoes() {
            note(text.trim_end());
        } else {
            print(text)?;
        }
        Ok(())
    }
}
