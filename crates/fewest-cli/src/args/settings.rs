//! The options that come from the puzzles' own lists of settings, such as `--rules` and `--size`.

use std::collections::BTreeMap;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use fewest_puzzles::puzzle::{FAMILIES, Family, Setting, Settings};

use crate::console::print::note;

/// An option for each of the puzzles' settings. If `FILES` is true, the settings for reading a file
/// are included. If `NEW` is true, those for making a new position are.
pub struct SettingArgs<const FILES: bool, const NEW: bool> {
    pub settings: Settings,
    /// The name of the first setting that was given, for commands that must refuse any setting.
    pub first_given: Option<&'static str>,
}

/// The settings of a command that reads position files.
pub type FileSettings = SettingArgs<true, false>;
/// The settings of a command that makes new positions.
pub type NewPositionSettings = SettingArgs<false, true>;
/// The settings of a command that does both.
pub type AllSettings = SettingArgs<true, true>;

impl AllSettings {
    /// Warns about each given setting that has no effect, because a file is read or because none is.
    pub fn warn_if_ignored(&self, puzzle: Family, reads_file: bool) {
        for Setting { name, is_for_files, is_for_new_positions, .. } in puzzle.settings() {
            let applies = if reads_file { is_for_files } else { is_for_new_positions };
            if !applies && self.settings.value(name).is_some() {
                let why = if reads_file { "a file is read" } else { "no file is read" };
                note(format!("warning: --{name} is ignored, because {why}"));
            }
        }
    }
}

impl<const FILES: bool, const NEW: bool> SettingArgs<FILES, NEW> {
    /// The name of each setting, with every puzzle that has a setting of that name.
    fn by_name() -> BTreeMap<&'static str, Vec<(&'static str, &'static Setting)>> {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for puzzle in FAMILIES {
            for setting in puzzle.settings() {
                // A command that makes random positions has a --seed of its own.
                let is_for_files = setting.is_for_files && !(NEW && setting.name == "seed");
                if (FILES && is_for_files) || (NEW && setting.is_for_new_positions) {
                    all.entry(setting.name).or_default().push((puzzle.name(), setting));
                }
            }
        }
        all
    }
}

impl<const FILES: bool, const NEW: bool> Args for SettingArgs<FILES, NEW> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::by_name().into_iter().map(|(name, uses)| {
            let help =
                uses.iter().map(|(puzzle, setting)| format!("For {puzzle}: {}", setting.help));
            let arg = Arg::new(name).long(name).help(help.collect::<Vec<_>>().join("\n"));
            match uses[0].1.value {
                Some(value) => arg.value_name(value),
                None => arg.action(ArgAction::Set).num_args(0).default_missing_value("on"),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const FILES: bool, const NEW: bool> FromArgMatches for SettingArgs<FILES, NEW> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut args = Self { settings: Settings::default(), first_given: None };
        args.update_from_arg_matches(matches)?;
        Ok(args)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for name in Self::by_name().into_keys() {
            if let Some(value) = matches.get_one::<String>(name) {
                self.settings = std::mem::take(&mut self.settings).with(name, value);
                self.first_given.get_or_insert(name);
            }
        }
        Ok(())
    }
}
