//! `fewest census`: every position that moves lead to, counted by depth.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use fewest::census::{self, Tally};
use fewest::{Budget, Reason};
use fewest_puzzles::puzzle::{CensusError, Position, Scope};
use indicatif::{BinaryBytes, HumanCount};

use crate::args::{Limits, PuzzleArg, Threads};
use crate::cache;
use crate::cluster::ClusterArgs;
use crate::failure::{Failure, note, print};
use crate::input::{Name, read_positions};
use crate::interrupt::{self, Patience};
use crate::outputs::{Outputs, require_folder_of, resolve};
use crate::progress::Progress;
use crate::render::{census as render, counted, plot};
use crate::settings::ForBoth;

/// Count every position that can be reached, by depth, and show the farthest
#[derive(Args)]
#[command(after_help = "\
After an interruption, a crash or a full disk, the same command carries on from its last checkpoint.

Examples:
  fewest census tiles --size 3x4 --plot depths.svg
  fewest census blocks examples/klotski.txt --hardest
  fewest census tiles --size 2x7 --memory 2G --work-dir scratch")]
pub struct Census {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// The start, which needs no goal; - is standard input [default: that, or with --size the solved board]
    file: Option<PathBuf>,
    /// Start from the game with this number in PySolFC
    #[expect(clippy::doc_markdown)]
    #[arg(long, value_name = "NUMBER", conflicts_with = "file")]
    pysol: Option<String>,
    #[command(flatten)]
    settings: ForBoth,
    /// Search backward from all the goals, to find the hardest start for these pieces
    #[arg(long)]
    hardest: bool,
    /// The most farthest positions to give, up to 1000 [default: 3, or all of those for --json and --save]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    farthest: Option<u16>,
    /// Write the farthest positions to FILE, for `solve` to read
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Draw the depths in an SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    /// Print the depths as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Keep checkpoints here, and the layers that do not fit in memory [default: in the cache folder, if need be]
    #[arg(long, value_name = "DIR")]
    work_dir: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    cluster: ClusterArgs,
}

impl Census {
    pub fn run(self) -> Result<(), Failure> {
        self.check_outputs()?;
        let starts = self.starts()?;
        let is_for_one = [&self.work_dir, &self.plot, &self.save].iter().any(|it| it.is_some());
        if starts.len() > 1 && (is_for_one || self.csv) {
            let cause = "--work-dir, --plot, --save and --csv take one position, and there are";
            return Err(Failure::input(format!("{cause} {}", starts.len())));
        }
        let budget = self.limits.budget().threads(self.threads.count());
        let budget = budget.cancel(interrupt::cancel());
        let _patience = Patience::new();
        let mut cluster = self.cluster.join()?;
        for start in &starts {
            let (progress, started) = (Progress::unnumbered(), Instant::now());
            let mut census = self.census(start).budget(watched(budget.clone(), &progress));
            if let Some(cluster) = &mut cluster {
                census = census.among(cluster);
            }
            let mut scope = Scope::default();
            (scope.from_goals, scope.max_moves) = (self.hardest, self.limits.max_moves);
            let tally = start.census(census, scope);
            progress.clear();
            let mut nothing = Tally::default();
            nothing.gave_up = match tally {
                Err(CensusError::GaveUp(reason)) => Some(reason),
                Err(CensusError::TooManyGoals(_)) => Some(Reason::Memory),
                _ => None,
            };
            if self.json && nothing.gave_up.is_some() {
                print(render::json(&nothing, &[], started.elapsed()))?;
            }
            self.report(start, &tally.map_err(failure)?, started.elapsed())?;
        }
        Ok(())
    }

    fn check_outputs(&self) -> Result<(), Failure> {
        let (plot, save) = (self.plot.as_deref(), self.save.as_deref());
        let work_dir = self.work_dir.as_deref();
        let is_given = self.pysol.is_some() || self.settings.settings.value("size").is_some();
        let start = self.file.as_deref().or((!is_given).then_some(Path::new("-")));
        let inputs = [start, self.cluster.hosts.as_deref()];
        Outputs::new(&[("--plot", plot), ("--save", save), ("--work-dir", work_dir)])?
            .spare_inputs(inputs.into_iter().flatten())?;
        if let Some(folder) = work_dir {
            for path in inputs.into_iter().chain([plot, save]).flatten() {
                check_not_a_work_file(path, folder)?;
            }
        }
        for path in [plot, save].into_iter().flatten() {
            require_folder_of(path)?;
        }
        plot.map_or(Ok(()), check_plot_format)
    }

    fn starts(&self) -> Result<Vec<Position>, Failure> {
        let (puzzle, settings) = (self.puzzle.puzzle, self.settings.settings.clone());
        if let Some(number) = &self.pysol {
            return Ok(vec![puzzle.pysol(number, 0, &settings)?.1]);
        }
        let is_solved_board = self.file.is_none() && settings.value("size").is_some();
        if let Some(solved) = puzzle.specimen(0, 0, &settings)?.filter(|_| is_solved_board) {
            return Ok(vec![solved]);
        }
        let settings = if self.hardest { settings } else { settings.with_any_goal() };
        read_positions(puzzle, self.file.as_deref().unwrap_or(Path::new("-")), &settings)
    }

    fn census<'a>(&self, start: &Position) -> census::Census<'a> {
        let census = census::Census::new();
        let way = match (self.hardest, start.rules()) {
            (false, _) => "from the start",
            // Version 0.1.0 stored this census with only one of its goals, under the shorter name.
            (true, "basic") => "from the goals in every order of suits",
            (true, _) => "from the goals",
        };
        let name = format!("{}, {way}\n{start}", self.puzzle.puzzle.name());
        let own_folder = || {
            let (hash, process) = (crc32fast::hash(name.as_bytes()), self.cluster.suffix());
            Some(
                cache::folder("census")?
                    .join(format!("{}-{hash:08x}{process}", self.puzzle.puzzle.name())),
            )
        };
        match (&self.work_dir, own_folder()) {
            (Some(folder), _) => census.work_in(folder, name),
            (None, Some(folder)) => census.overflow_to(folder, name),
            (None, None) => census,
        }
    }

    fn report(
        &self,
        start: &Position,
        tally: &Tally<Position>,
        took: Duration,
    ) -> Result<(), Failure> {
        if tally.resumed > 0 {
            note(format!("carried on from a checkpoint of {}", counted(tally.resumed, "layer")));
        }
        let farthest = |usual| {
            &tally.farthest[..tally.farthest.len().min(self.farthest.map_or(usual, usize::from))]
        };
        interrupt::impatiently(|| match (self.json, self.csv) {
            (true, _) => print(render::json(tally, farthest(usize::MAX), took)),
            (_, true) => print(render::csv(&tally.depths)),
            _ => print(render::table(tally, farthest(3), self.hardest)),
        })?;
        let title = format!("{}: {}", start.rules(), render::summary(tally));
        write(self.plot.as_deref(), || plot::svg(&title, &tally.depths))?;
        write(self.save.as_deref().filter(|_| tally.gave_up.is_none()), || {
            render::files(farthest(usize::MAX))
        })?;
        match tally.gave_up {
            None => Ok(()),
            Some(Reason::Interrupted) => Err(Failure::interrupted()),
            Some(Reason::Memory) => {
                Err(Failure::gave_up("gave up: this census needs more --memory"))
            }
            Some(reason) => Err(Failure::gave_up(format!("gave up: {reason}"))),
        }
    }
}

fn watched(budget: Budget, progress: &Progress) -> Budget {
    if progress.is_hidden() {
        return budget;
    }
    let (progress, first) = (progress.clone(), std::sync::OnceLock::new());
    budget.observe(move |now| {
        // The states of a checkpoint took no time.
        let (states, elapsed) = *first.get_or_init(|| (now.states, now.elapsed));
        let seconds = now.elapsed.saturating_sub(elapsed).as_secs_f64().max(0.1);
        let rate = now.states.saturating_sub(states) as f64 / seconds / 1e6;
        let (states, memory) = (HumanCount(now.states), BinaryBytes(now.bytes as u64));
        progress.remark(&format!(
            "depth {}, {states} positions, {rate:.1} M/s, {memory}",
            now.lower_bound
        ));
    })
}

/// A census writes and removes the files in its work folder whose names start with this.
const WORK_FILE_PREFIX: &str = "fewest-census";

/// Fails if `path` is, or would be, one of the files that a census keeps in `work_dir`.
fn check_not_a_work_file(path: &Path, work_dir: &Path) -> Result<(), Failure> {
    let is_work_file = |file: &Path| {
        file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(WORK_FILE_PREFIX))
    };
    let entries = work_dir.read_dir().into_iter().flatten().flatten();
    for file in entries.map(|entry| entry.path()).filter(|file| is_work_file(file)) {
        Outputs::new(&[("the --work-dir file", Some(&file))])?.spare_inputs([path])?;
    }
    let resolved = resolve(path);
    if is_work_file(&resolved) && resolved.parent() == Some(&resolve(work_dir)) {
        let cause = format!("--work-dir {} would overwrite it", work_dir.display());
        return Err(Name::of(path).fault(format!("{cause}; choose another file")));
    }
    Ok(())
}

/// Fails if the name of `path` promises a picture in a format other than SVG.
fn check_plot_format(path: &Path) -> Result<(), Failure> {
    const OTHER_FORMATS: &str = "avif bmp eps gif heic ico jpeg jpg pdf png ps svgz tif tiff webp";
    let extension = path.extension().unwrap_or_default();
    if OTHER_FORMATS.split(' ').any(|other| extension.eq_ignore_ascii_case(other)) {
        return Err(Name::of(path).fault("only SVG is offered for --plot; end the name in .svg"));
    }
    Ok(())
}

fn write(path: Option<&Path>, text: impl FnOnce() -> String) -> Result<(), Failure> {
    path.map_or(Ok(()), |path| std::fs::write(path, text()).map_err(|it| Name::of(path).fault(it)))
}

fn failure(error: CensusError) -> Failure {
    use census::Error::{Io, Lost};
    let is_full = |error: &std::io::Error| {
        use std::io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
    };
    match &error {
        _ if interrupt::check().is_err() => Failure::interrupted(),
        CensusError::Failed(Io(_, cause)) if is_full(cause) => Failure::gave_up(format!(
            "gave up: {error}; make room, and the same command carries on"
        )),
        CensusError::Failed(Lost(_)) => Failure::gave_up(format!(
            "gave up: {error}; the same commands carry on from the last checkpoint"
        )),
        CensusError::GaveUp(_) | CensusError::TooManyGoals(_) => {
            Failure::gave_up(format!("gave up: {error}"))
        }
        _ => Failure::input(error),
    }
}
