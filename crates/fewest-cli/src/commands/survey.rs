//! `fewest survey`: how many random deals can be won.

use std::collections::VecDeque;
use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use fewest::Budget;
use fewest_frontend::cache;
use fewest_frontend::json;
use fewest_puzzles::Game;
use fewest_puzzles::puzzle::{Position, Prospect, Request, Settings};
use serde::Serialize;

use crate::args::limits::{MemoryArg, ThreadsArg};
use crate::args::seed::SeedArg;
use crate::args::subject::BuiltInArg;
use crate::args::values;
use crate::console::jobs::try_in_order;
use crate::console::print::{note, print};
use crate::console::progress::ProgressLine;
use crate::files::output::check_overwrites;
use crate::process::failure::Failure;
use crate::process::interrupt::{self, DeferredExit};
use crate::render::phrases::counted;
use crate::survey::dialect::Dialect;
use crate::survey::row::{DealVerdict, FORMAT, FORMAT_WITH_REDEALS, Row};
use crate::survey::row_file::RowFile;
use crate::survey::totals::Totals;

/// Count how many random deals of gaps can be won
#[derive(Args)]
#[command(after_help = "\
If a survey is interrupted, run the same command with the same seed, and it carries on where it stopped.
Run it with the same --rows file and a longer --time-limit, and it tries the undecided deals again.

Examples:
  fewest survey gaps --rules basic --count 10000 --seed 1
  fewest survey gaps --rules blue-moon --redeals 2 --seed 1
  fewest survey gaps --rules montana --count 500 --seed 1 --rows montana.csv")]
pub struct Survey {
    #[command(flatten)]
    puzzle: BuiltInArg,
    /// Play by these rules: montana, aisleriot, basic, blue-moon or red-moon
    #[arg(long, value_name = "NAME", default_value = "montana")]
    rules: String,
    /// Deal from a pack with N ranks in each suit, from 2 to 13
    #[arg(long, value_name = "N", default_value = "13")]
    ranks: usize,
    /// Allow N redeals, and play each round for the most sorted cards. PySolFC and AisleRiot allow 2
    #[expect(clippy::doc_markdown)]
    #[arg(long, value_name = "N", default_value = "0")]
    redeals: u32,
    /// Try N deals
    #[arg(long, value_name = "N", default_value = "1000", value_parser = value_parser!(u64).range(1..))]
    count: u64,
    /// Write a row for each deal to FILE, or to standard output if FILE is -. The rows are JSON with
    /// --json or if the name ends in .json or .jsonl, and otherwise CSV
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
    /// Print the totals as JSON
    #[arg(long)]
    json: bool,
    /// Count a deal as undecided if it takes more than this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, default_value = "10")]
    time_limit: Duration,
    #[command(flatten)]
    memory: MemoryArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
}

/// The JSON object for a whole survey.
#[derive(Serialize)]
struct SurveyRecord<'a> {
    rules: &'a str,
    ranks: usize,
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    redeals: Option<u32>,
    #[serde(flatten)]
    totals: &'a Totals,
    interval: [f64; 2],
}

impl Survey {
    pub fn run(self) -> Result<(), Failure> {
        let puzzle = self.puzzle.puzzle;
        if puzzle.scramble_start(0, 0, &Settings::default())?.is_some() {
            return Err(Failure::input(format!("{} has no deals to survey", puzzle.name())));
        }
        let no_inputs: [&Path; 0] = [];
        check_overwrites(&[("--rows", self.named_file())], &no_inputs)?;
        let seed = self.seed.given_or_new();
        // Every row has these fields.
        let template = Row {
            rules: self.deal(seed, 1)?.rules().into(),
            ranks: self.ranks,
            seed,
            time_limit: json::seconds(self.time_limit),
            format: if self.redeals > 0 { FORMAT_WITH_REDEALS } else { FORMAT },
            redeals: (self.redeals > 0).then_some(self.redeals),
            ..Row::default()
        };
        let budget = self.memory.budget();

        // The stored rows are printed only once the whole file is known to belong to this survey.
        let (mut totals, mut stored_rows) = (Totals::default(), String::new());
        let mut to_retry = VecDeque::new();
        let mut file = self.open_file(&template, |stored| {
            let corrected = self.correct(stored, &budget)?;
            let row = corrected.as_ref().unwrap_or(stored);
            let has_more_time = row.time_limit < template.time_limit;
            if row.deal <= self.count && row.verdict == DealVerdict::Undecided && has_more_time {
                to_retry.push_back(row.clone());
            } else if row.deal <= self.count {
                totals.add(row);
                stored_rows += &self.printed_row(row);
            }
            Ok(corrected)
        })?;
        let stored = totals.deals + to_retry.len() as u64;
        if stored > 0 {
            note(format!("carrying on after {}", counted(stored, "deal")));
        }
        if !to_retry.is_empty() {
            note(format!("trying {} again", counted(to_retry.len() as u64, "undecided deal")));
        }
        if totals.undecided > 0 {
            let deals = counted(totals.undecided, "undecided deal");
            note(format!("it takes a longer --time-limit to return to {deals}"));
        }

        let _deferred_exit = DeferredExit::new();
        print(stored_rows)?;
        let progress = ProgressLine::counting("deals", self.count);
        progress.advance(totals.deals);
        let worker = |deal| self.solve(deal, &template, self.time_limit, &budget);
        let retried: Vec<_> = to_retry.iter().map(|row| row.deal).collect();
        let deals = retried.into_iter().chain(stored + 1..=self.count);
        let record = |row: Result<Row, Failure>| {
            let row = row?;
            let is_retry = to_retry.pop_front().is_some();
            match &mut file {
                Some(file) if is_retry => file.replace(&row)?,
                Some(file) => file.append(&row)?,
                None => {}
            }
            totals.add(&row);
            progress.advance(1);
            if self.prints_rows() {
                progress.suspend(false, || print(self.printed_row(&row)))?;
            }
            Ok(Continue(()))
        };
        let result = try_in_order(self.threads.count(), deals, || worker, &progress, record);
        if let Some(file) = &mut file {
            file.save_replacements()?;
        }

        // The deals that were not reached are still undecided.
        for row in &to_retry {
            totals.add(row);
        }
        self.summarise(&template, &totals)?;
        match (&result, file) {
            (Err(_), Some(_)) => note(format!("to carry on, run this again with --seed {seed}")),
            (Ok(()), Some(file)) if self.named_file().is_none() => {
                let _ = std::fs::remove_file(file.path);
            }
            _ => {}
        }
        result
    }

    fn prints_rows(&self) -> bool {
        self.rows.as_deref().is_some_and(|path| path == "-")
    }

    /// What to print on standard output for `row`, which is nothing without `--rows -`.
    fn printed_row(&self, row: &Row) -> String {
        if self.prints_rows() {
            Dialect::new(self.json).encode(row, row.deal == 1)
        } else {
            String::new()
        }
    }

    fn named_file(&self) -> Option<&Path> {
        self.rows.as_deref().filter(|_| !self.prints_rows())
    }

    /// Opens the file that `--rows` names. With none named, it opens one in the cache folder if it
    /// can, which is kept until the survey ends.
    fn open_file(
        &self,
        template: &Row,
        visit: impl FnMut(&Row) -> Result<Option<Row>, Failure>,
    ) -> Result<Option<RowFile>, Failure> {
        if let Some(path) = self.named_file() {
            let is_named_json = path.extension().is_some_and(|it| it == "json" || it == "jsonl");
            return RowFile::open(path, self.json || is_named_json, template, visit).map(Some);
        }
        let Some(folder) = cache::folder("surveys") else { return Ok(None) };
        let _ = std::fs::create_dir_all(&folder);
        let options = template.survey_options().replace("--", "-").replace(' ', "");
        let name = format!("{}-{}{options}.csv", self.puzzle.puzzle.name(), self.count);
        let opened = RowFile::open(&folder.join(name), false, template, visit);
        if let Err(failure) = &opened {
            note(format!("this survey cannot be resumed: {}", failure.message));
        }
        Ok(opened.ok())
    }

    /// The row that should replace a stored one, if that was wrongly stored as lost.
    ///
    /// Version 0.1.0 missed the wins under the basic rules in which twos stay in each other's rows.
    /// Rows do not say which version wrote them, so each loss that could be one is solved again.
    fn correct(&self, stored: &Row, budget: &Budget) -> Result<Option<Row>, Failure> {
        if stored.verdict != DealVerdict::Lost
            || stored.rules != "basic"
            || stored.redeals.is_some()
        {
            return Ok(None);
        }
        let rows = self.deal(stored.seed, stored.deal)?.picture().rows;
        let first_cards = rows.iter().map(|row| &row[0].label).zip(["2C", "2H", "2S", "2D"]);
        let misplaced_twos = first_cards.filter(|(card, own)| card.starts_with('2') && card != own);
        if misplaced_twos.count() < 2 {
            return Ok(None);
        }
        // With less time than it had before, a true loss could become undecided.
        let earlier_limit = Duration::try_from_secs_f64(stored.time_limit).unwrap_or_default();
        let row = self.solve(stored.deal, stored, self.time_limit.max(earlier_limit), budget)?;
        let result = match row.verdict {
            DealVerdict::Lost => return Ok(None),
            DealVerdict::Won => "can be won",
            DealVerdict::Undecided => "is undecided",
        };
        note(format!("deal {} was stored as lost, but {result}; its row is corrected", row.deal));
        Ok(Some(row))
    }

    /// The deal of `seed` that has this number, counting from 1.
    fn deal(&self, seed: u64, number: u64) -> Result<Position, Failure> {
        let settings = Settings::default().with("rules", &self.rules);
        let settings = settings
            .with("ranks", &self.ranks.to_string())
            .with("redeals", &self.redeals.to_string());
        Ok(self.puzzle.puzzle.random(seed, number - 1, &settings)?)
    }

    fn solve(
        &self,
        deal: u64,
        template: &Row,
        time_limit: Duration,
        budget: &Budget,
    ) -> Result<Row, Failure> {
        let position = self.deal(template.seed, deal)?;
        let (mut request, started) = (Request::default(), Instant::now());
        request.budget = budget.clone().within(time_limit);
        request.any = true;
        let (prospect, moves, states, redeals_used) =
            if let Some(game) = position.play_out(&request.budget) {
                (game.prospect, game.moves.len(), game.states, Some(game.redeals))
            } else {
                let answer = position.solve(&request);
                (answer.prospect(), answer.moves.len(), answer.states, None)
            };
        // A deal that Ctrl-C cut short gets no row, because it has not had its full time.
        interrupt::check()?;
        let (verdict, length) = match prospect {
            Prospect::Winning => (DealVerdict::Won, Some(moves)),
            Prospect::Losing => (DealVerdict::Lost, None),
            Prospect::Undecided => (DealVerdict::Undecided, None),
        };
        let (seconds, time_limit) = (json::seconds(started.elapsed()), json::seconds(time_limit));
        Ok(Row {
            deal,
            verdict,
            length,
            states,
            seconds,
            time_limit,
            redeals_used,
            ..template.clone()
        })
    }

    fn summarise(&self, template: &Row, totals: &Totals) -> Result<(), Failure> {
        let &Row { ref rules, ranks, seed, redeals, .. } = template;
        if self.json {
            let interval = totals.interval();
            return print(json::line(&SurveyRecord {
                rules,
                ranks,
                seed,
                redeals,
                totals,
                interval,
            }));
        }
        let deals = counted(totals.deals, "deal");
        let redeals = redeals.map_or("no redeal".into(), |redeals| counted(redeals, "redeal"));
        let heading = format!("{deals} of {rules} with {ranks} ranks and {redeals}");
        let text = format!("{heading}, from seed {seed}\n{totals}");
        if self.prints_rows() {
            // The summary goes to standard error, so that standard output has only the CSV.
            note(text.trim_end());
            return Ok(());
        }
        print(text)
    }
}
