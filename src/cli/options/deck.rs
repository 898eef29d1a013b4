//! The options that name the user's own cards, and the reading of those files.

use std::{
    path::{Path, PathBuf},
    sync::{Once, OnceLock},
};

use bingosim::{
    Game, Rules,
    cards::{DeckFile, DeckOrder, DeckReader, Labels},
};
use clap::Args;

use super::one_of;
use crate::cli::{
    console, drawing,
    failure::{Failure, Result},
    files,
    format::counted,
};

#[derive(Args)]
pub struct DeckOptions {
    /// Play the cards in this file on each draw: text, CSV, JSON, .xlsx or .ods
    #[arg(long, value_name = "FILE", conflicts_with = "cards")]
    deck: Option<PathBuf>,
    /// How a card that is written on one line is read, where the file does not tell
    #[arg(long, value_name = "ORDER", requires = "deck", ignore_case = true)]
    #[arg(value_parser = one_of::<DeckOrder>())]
    deck_order: Option<DeckOrder>,
    /// Only these columns hold the card: by heading, as in B,I,N,G,O, or by place, as in 5..9
    #[arg(long, value_name = "A,B", requires = "deck", value_delimiter = ',')]
    deck_columns: Vec<String>,
    /// The first N rows of each card are its title; with 0, no row is
    #[arg(long, value_name = "N", requires = "deck")]
    deck_title_rows: Option<u16>,
    /// Only this sheet of a workbook, even if it is hidden; may be repeated
    #[arg(long, value_name = "NAME", requires = "deck")]
    deck_sheet: Vec<String>,
    /// The words or titles that are called in place of numbers, one on each line
    #[arg(long, value_name = "FILE")]
    items: Option<PathBuf>,
    /// Just what is on the deck's cards is called, be it words or numbers
    #[arg(long, requires = "deck")]
    labels: bool,
    /// Whether real calls are to be checked, for which the caller's list is not needed.
    #[arg(skip)]
    pub is_for_play: bool,
    /// Standard input can be read only once, and a sweep needs these for every game.
    #[arg(skip)]
    read_items: OnceLock<Labels>,
    #[arg(skip)]
    read_deck: OnceLock<Vec<u8>>,
    #[arg(skip = Once::new())]
    described: Once,
}

impl DeckOptions {
    pub fn path(&self) -> Option<&Path> {
        self.deck.as_deref()
    }

    pub fn inputs(&self) -> Vec<&Path> {
        self.deck.iter().chain(&self.items).map(PathBuf::as_path).collect()
    }

    pub fn items(&self) -> Result<Option<&Labels>> {
        let Some(path) = &self.items else { return Ok(None) };
        if self.read_items.get().is_none() {
            files::one_from_stdin(&self.inputs())?;
            _ = self.read_items.set(files::read_with(path, Labels::read)?);
        }
        Ok(self.read_items.get())
    }

    /// The game with the deck at `path`, and its labels. `again` keeps the file for another call.
    pub fn read(
        &self,
        path: &Path,
        rules: Rules,
        quiet: bool,
        again: bool,
    ) -> Result<(Game, Option<Labels>)> {
        // Options that clash are reported as such, and not as a fault of the file.
        if rules.names_a_card() {
            rules.clone().build()?;
        }
        let reader = DeckReader {
            order: self.deck_order,
            labels: self.labels,
            items: self.items()?.cloned(),
            columns: self.deck_columns.clone(),
            title_rows: self.deck_title_rows.map(usize::from),
            sheets: self.deck_sheet.clone(),
            is_for_play: self.is_for_play,
        };
        let bytes = match self.read_deck.get() {
            Some(bytes) => bytes.clone(),
            None => files::read(path, |start| reader.check_start(start, &rules))?,
        };
        if again {
            self.read_deck.get_or_init(|| bytes.clone());
        }
        let file = reader.read(bytes, &rules).map_err(|error| Failure::in_file(path, error))?;
        let game = file.rules.clone().build()?;
        if !quiet {
            self.described.call_once(|| console::note(describe(path, &file, &game)));
        }
        Ok((game, file.labels))
    }
}

/// What was read, for the user to hold against the file.
fn describe(path: &Path, file: &DeckFile, game: &Game) -> String {
    let labels = file.labels.as_ref();
    let mut cards = counted(game.cards(), drawing::noun(game));
    if let Some(labels) = labels {
        cards += &format!(" with {}", counted(labels.names().len(), "label"));
    }
    let first = drawing::card(game, 0, labels, |_| false);
    let read = format!("read {cards}, starting with {}:\n{first}", drawing::name(game, 0));
    let notes = file.notes.iter().chain([&read]);
    notes.map(|note| format!("{}: {note}\n", path.display())).collect()
}
