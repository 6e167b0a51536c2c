//! The options that the puzzles bring with them.

use std::collections::BTreeMap;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use fewest_puzzles::puzzle::{PUZZLES, Setting, Settings};

/// The settings for reading files, for making positions, or for both.
pub struct SettingArgs<const FILES: bool, const NEW: bool> {
    pub settings: Settings,
    /// The name of one that was given.
    pub first: Option<&'static str>,
}

pub type ForFiles = SettingArgs<true, false>;
pub type ForBoth = SettingArgs<true, true>;
pub type ForNew = SettingArgs<false, true>;

impl<const FILES: bool, const NEW: bool> SettingArgs<FILES, NEW> {
    /// Each name, with the puzzles that have a setting of that name.
    fn all() -> BTreeMap<&'static str, Vec<(&'static str, &'static Setting)>> {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for puzzle in PUZZLES {
            let applies =
                |it: &&Setting| (FILES && it.is_for_files) || (NEW && it.is_for_new_positions);
            for setting in puzzle.settings().iter().filter(applies) {
                all.entry(setting.name).or_default().push((puzzle.name(), setting));
            }
        }
        all
    }
}

impl<const FILES: bool, const NEW: bool> Args for SettingArgs<FILES, NEW> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::all().into_iter().map(|(name, uses)| {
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
        let mut args = Self { settings: Settings::default(), first: None };
        args.update_from_arg_matches(matches).map(|()| args)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for name in Self::all().into_keys() {
            if let Some(value) = matches.get_one::<String>(name) {
                self.settings = std::mem::take(&mut self.settings).with(name, value);
                self.first.get_or_insert(name);
            }
        }
        Ok(())
    }
}
