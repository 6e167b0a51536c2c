//! `fewest census`: counts every position that can be reached, by its depth.

use std::io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use clap::Args;
use fewest::census::{self, Counts};
use fewest::{Budget, Reason};
use fewest_cluster::{Cluster, JoinError};
use fewest_frontend::cache;
use fewest_puzzles::puzzle::{CensusError, Family, Position, Scope};
use indicatif::{BinaryBytes, HumanCount};

use crate::args::cluster::{ClusterArgs, Hosts};
use crate::args::definition::{DefinitionArgs, ScrambleArg, goal_position};
use crate::args::limits::{LimitArgs, ThreadsArg};
use crate::args::settings::AllSettings;
use crate::args::subject::{PuzzleArg, PuzzleName};
use crate::console::print::{note, print};
use crate::console::progress::ProgressLine;
use crate::files::input::read_positions;
use crate::files::label::file_error;
use crate::files::output::{
    check_not_a_work_file, check_overwrites, require_folder_of, write_file,
};
use crate::files::reading::ReadingNotes;
use crate::process::failure::Failure;
use crate::process::interrupt::{self, DeferredExit};
use crate::render::phrases::counted;
use crate::render::{census as render, plot};

/// The extensions of the picture formats that `--plot` does not offer.
const NOT_SVG: &str = "avif bmp eps gif heic ico jpeg jpg pdf png ps svgz tif tiff webp";

/// Count the positions that can be reached in each number of moves, and show the farthest ones
#[derive(Args)]
#[command(after_help = "\
If a census is stopped by Ctrl-C, a crash or a full disk, run the same command again, and it carries on
from its last checkpoint.

Examples:
  fewest census tiles --size 3x4 --plot depths.svg
  fewest census blocks examples/klotski.txt --hardest
  fewest census examples/pocket-cube.tws --metric quarter-turn
  fewest census tiles --size 2x7 --memory 2G --work-dir scratch")]
pub struct Census {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// The file with the starting position, which needs no goal, or - for standard input [default:
    /// standard input, or the solved board of tiles or cubes if --size is given. A definition is
    /// searched backward from its goals]
    #[arg(conflicts_with = "scramble")]
    file: Option<PathBuf>,
    /// Start from the game that has this number in PySolFC
    #[expect(clippy::doc_markdown)]
    #[arg(long, value_name = "NUMBER", conflicts_with = "file")]
    pysol: Option<String>,
    #[command(flatten)]
    settings: AllSettings,
    /// Search backward from all the goals, to find the hardest starting positions for these pieces
    #[arg(long)]
    hardest: bool,
    /// Give at most N of the farthest positions, up to 1000 [default: 3, or 1000 for --json and --save]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    farthest: Option<u16>,
    /// Write the farthest positions to FILE, in a form that `solve` reads
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write a bar chart of the counts to FILE, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Print the results as a JSON object
    #[arg(long)]
    json: bool,
    /// Print the count for each depth as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Keep checkpoints, and any layers that do not fit in memory, in DIR [default: your cache
    /// folder, which is used only if the layers do not fit]
    #[arg(long, value_name = "DIR")]
    work_dir: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    scramble: ScrambleArg,
    #[command(flatten)]
    definition: DefinitionArgs,
    #[command(flatten)]
    cluster: ClusterArgs,
}

impl Census {
    pub fn run(mut self) -> Result<(), Failure> {
        self.check_outputs()?;
        let puzzle = self.definition.open(&self.puzzle.name, &self.settings.settings)?;
        self.settings.warn_if_ignored(puzzle, self.input().is_some());
        self.hardest |= self.puzzle.name.path().is_some()
            && self.file.is_none()
            && self.scramble.scramble.is_none();
        let starts = self.starts(puzzle)?;
        let has_files = self.work_dir.is_some() || self.plot.is_some() || self.save.is_some();
        if starts.len() > 1 && (has_files || self.csv) {
            let rule = "--work-dir, --plot, --save and --csv take one position";
            return Err(Failure::input(format!("{rule}, and there are {}", starts.len())));
        }
        let budget = self.limits.budget().threads(self.threads.count());
        let mut scope = Scope::default();
        scope.from_goals = self.hardest;
        scope.max_moves = self.limits.max_moves;
        let hosts = self.cluster.read()?;
        let _deferred_exit = DeferredExit::new();
        let mut cluster = None;
        let mut notes = ReadingNotes::new(self.json);
        for start in &starts {
            notes.print(self.input().unwrap_or(Path::new("")), start);
            // The time limit is for each position, and the first one's includes joining.
            let budget = budget.clone().start_clock();
            if let Some(hosts) = &hosts
                && cluster.is_none()
            {
                cluster = Some(self.join(hosts, start, &budget)?);
            }
            let (progress, started) = (ProgressLine::without_count(), Instant::now());
            let mut census =
                self.census_for(puzzle, start).budget(with_progress(budget, &progress));
            if let Some(cluster) = &mut cluster {
                census = census.among(cluster);
            }
            let counts = start.census(census, scope);
            progress.clear();
            match counts {
                Err(CensusError::GaveUp(reason)) => {
                    self.report_no_counts(start, reason, started)?;
                }
                Err(CensusError::TooManyGoals(_)) => {
                    self.report_no_counts(start, Reason::Memory, started)?;
                }
                _ => {}
            }
            self.report(start, &counts.map_err(failure)?, started.elapsed())?;
        }
        Ok(())
    }

    fn join(&self, hosts: &Hosts, start: &Position, budget: &Budget) -> Result<Cluster, Failure> {
        let started = Instant::now();
        let joined = hosts.join(budget);
        if let Err(JoinError::TimeLimit { .. }) = joined {
            self.report_no_counts(start, Reason::Time, started)?;
        }
        joined.map_err(|error| hosts.failure(error))
    }

    /// A census that gave up before its first layer still has a JSON object.
    fn report_no_counts(
        &self,
        start: &Position,
        reason: Reason,
        started: Instant,
    ) -> Result<(), Failure> {
        if !self.json {
            return Ok(());
        }
        let mut counts = Counts::default();
        counts.gave_up = Some(reason);
        print(render::json(start, &counts, &[], started.elapsed()))
    }

    /// The file to read the start from, unless the options describe it.
    fn input(&self) -> Option<&Path> {
        let PuzzleName::BuiltIn(puzzle) = self.puzzle.name else { return self.file.as_deref() };
        // For blocks, --size only says how to read a file.
        let mut settings = puzzle.settings().iter();
        let size_makes_a_board = settings.any(|it| it.name == "size" && it.is_for_new_positions);
        let has_size = self.settings.settings.value("size").is_some();
        let is_described = self.pysol.is_some() || (has_size && size_makes_a_board);
        let default = if is_described { None } else { Some(Path::new("-")) };
        self.file.as_deref().or(default)
    }

    fn check_outputs(&self) -> Result<(), Failure> {
        let (plot, save) = (self.plot.as_deref(), self.save.as_deref());
        let work_dir = self.work_dir.as_deref();
        let inputs = [self.input(), self.cluster.hosts.as_deref(), self.puzzle.name.path()];
        let inputs: Vec<_> = inputs.into_iter().flatten().collect();
        check_overwrites(&[("--plot", plot), ("--save", save), ("--work-dir", work_dir)], &inputs)?;
        if let Some(folder) = work_dir {
            for path in inputs.into_iter().chain(plot).chain(save) {
                check_not_a_work_file(path, folder)?;
            }
        }
        if let Some(path) = plot
            && let Some(extension) = path.extension()
            && NOT_SVG.split(' ').any(|other| extension.eq_ignore_ascii_case(other))
        {
            return Err(file_error(path, "only SVG is offered for --plot; end the name in .svg"));
        }
        [plot, save].into_iter().flatten().try_for_each(require_folder_of)
    }

    fn starts(&self, puzzle: Family) -> Result<Vec<Position>, Failure> {
        let settings = &self.settings.settings;
        if let Some(position) = self.scramble.position(&self.puzzle.name, puzzle, settings)? {
            return Ok(vec![position]);
        }
        match (self.input(), &self.pysol) {
            (Some(path), _) if self.hardest => read_positions(puzzle, path, settings),
            (Some(path), _) => read_positions(puzzle, path, &settings.clone().with_any_goal()),
            (None, Some(number)) => Ok(vec![puzzle.pysol(number, 0, settings)?.1]),
            (None, None) => match self.puzzle.name.path() {
                Some(path) => Ok(vec![goal_position(path, puzzle, settings)?]),
                None => Ok(puzzle.scramble_start(0, 0, settings)?.into_iter().collect()),
            },
        }
    }

    /// A census with its folder. The name that is stored there keeps other censuses from using it.
    fn census_for<'a>(&self, puzzle: Family, start: &Position) -> census::Census<'a> {
        let direction = match (self.hardest, start.rules()) {
            (false, _) => "from the start",
            // Version 0.1.0 counted this census from only one of its goals. A different name keeps
            // its checkpoints from being resumed.
            (true, "basic") => "from the goals in every order of suits",
            (true, _) => "from the goals",
        };
        let puzzle = puzzle.identity();
        let name = format!("{puzzle}, {direction}\n{start}");
        // A process removes this folder at the end, so each has one of its own.
        let process = self.cluster.process.map(|number| format!("-{number}")).unwrap_or_default();
        let subfolder = format!("{puzzle}-{:08x}{process}", crc32fast::hash(name.as_bytes()));
        match (&self.work_dir, cache::folder("census")) {
            (Some(folder), _) => census::Census::new().work_in(folder, name),
            (None, Some(folder)) => census::Census::new().overflow_to(folder.join(subfolder), name),
            (None, None) => census::Census::new(),
        }
    }

    fn report(
        &self,
        start: &Position,
        counts: &Counts<Position>,
        elapsed: Duration,
    ) -> Result<(), Failure> {
        if counts.resumed > 0 {
            note(format!("carried on from a checkpoint of {}", counted(counts.resumed, "layer")));
        }
        let farthest = |default| {
            let wanted = self.farthest.map_or(default, usize::from);
            &counts.farthest[..wanted.min(counts.farthest.len())]
        };
        if self.json {
            print(render::json(start, counts, farthest(usize::MAX), elapsed))?;
        } else if self.csv {
            print(render::csv(&counts.depths))?;
        } else {
            print(render::table(counts, farthest(3), self.hardest))?;
        }
        if let Some(path) = &self.plot {
            let title = format!("{}: {}", start.rules(), render::summary(counts));
            write_file(path, plot::svg(&title, &counts.depths))?;
        }
        match (counts.gave_up, &self.save) {
            (None, Some(path)) => write_file(path, render::position_file(farthest(usize::MAX))),
            (None, None) => Ok(()),
            (Some(Reason::Interrupted), _) => Err(Failure::interrupted()),
            (Some(Reason::Memory), _) => Err(Failure::gave_up("this census needs more --memory")),
            (Some(reason), _) => Err(Failure::gave_up(reason)),
        }
    }
}

/// Makes a census show its depth, size and speed on the progress line.
fn with_progress(budget: Budget, progress: &ProgressLine) -> Budget {
    let first_report = OnceLock::new();
    progress.watch(budget, move |now| {
        // The rate leaves out the states that were loaded from a checkpoint.
        let (states, elapsed) = *first_report.get_or_init(|| (now.states, now.elapsed));
        let seconds = now.elapsed.saturating_sub(elapsed).as_secs_f64().max(0.1);
        let rate = now.states.saturating_sub(states) as f64 / seconds / 1e6;
        let (states, memory) = (HumanCount(now.states), BinaryBytes(now.bytes as u64));
        format!("depth {}, {states} positions, {rate:.1} M/s, {memory}", now.lower_bound)
    })
}

/// The message and the exit status for a census that could not go on.
fn failure(error: CensusError) -> Failure {
    match &error {
        _ if interrupt::check().is_err() => Failure::interrupted(),
        CensusError::Failed(census::Error::Io(_, cause))
            if matches!(cause.kind(), StorageFull | QuotaExceeded | FileTooLarge) =>
        {
            Failure::gave_up(format!("{error}; make room, and run the same command to carry on"))
        }
        CensusError::Failed(census::Error::Lost(_)) => Failure::gave_up(format!(
            "{error}; run the same commands to carry on from a checkpoint"
        )),
        CensusError::GaveUp(_) | CensusError::TooManyGoals(_) => Failure::gave_up(error),
        _ => Failure::input(error),
    }
}
