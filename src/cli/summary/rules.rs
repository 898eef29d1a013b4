//! Which rules were played, and the command that plays them again.

use bingosim::{Preset, Ties, Way, record::Part, sim::STREAM_VERSION};
use itertools::Itertools;

use super::{
    Findings,
    format::{self, counted},
};

impl Findings<'_> {
    /// A few sentences on the cards, the pattern, the ties and the trials.
    pub fn rules(&self) -> Vec<String> {
        let game = self.game;
        let origin = if game.deck().is_some() { "given" } else { "random" };
        let cards = match game.preset() {
            Preset::Ball90 => counted(game.cards(), &format!("{origin} ticket")),
            _ => counted(game.cards(), &format!("{origin} {} card", game.size())),
        };
        let free = if game.free_cell().is_some() { ", free centre" } else { "" };
        let ranges = if game.has_ranges() { ", column ranges" } else { "" };
        let ways = self.kinds().iter().map(|kind| counted(kind.ways.len(), kind.noun)).join(", ");
        let pattern = match (game.ways(), game.need()) {
            ([only], _) => format!("One way wins: {}", only.location()),
            (_, 1) => format!("Any of these wins: {ways}"),
            (_, need) => format!("Any {need} of these win: {ways}"),
        };
        let ties = match self.ties {
            Ties::Fair => "Ties are fair: one finished way is picked at random",
            Ties::Priority => "Ties go by priority: the first finished way counts",
            _ => "The CSV credits all tied ways; here each game counts once, under fair ties",
        };
        let mut sentences =
            vec![format!("{cards}, {}{free}{ranges}", counted(game.balls(), "ball")), pattern];
        sentences.extend((game.ways().len() > 1).then(|| ties.into()));
        sentences.push(self.trials_and_seeds());
        sentences
    }

    fn trials_and_seeds(&self) -> String {
        let Some(run) = self.run else { return "Exact probabilities".into() };
        let seeds = match run.asked() {
            [only] => format!("seed {}", only.seed),
            few if few.len() <= 3 => {
                format!("seeds {}", few.iter().map(|part| part.seed).join(", "))
            }
            many => counted(many.len(), "seed"),
        };
        let asked = format::count(run.trials_asked());
        let unfinished =
            if run.is_finished() { String::new() } else { format!(" so far, of {asked}") };
        let shard = format::shard_clause(run.shard());
        format!("{}{unfinished}, {seeds}{shard}", counted(run.trials(), "trial"))
    }

    /// One way of each kind, and every drawing.
    pub fn examples(&self) -> Vec<&Way> {
        let kinds = self.kinds().into_iter().map(|kind| match kind.noun {
            "custom" => kind.ways,
            _ => vec![kind.ways[0]],
        });
        kinds.flatten().map(|way| &self.game.ways()[way]).collect()
    }

    /// Shell commands that give this run's counts again.
    pub fn commands(&self) -> Vec<String> {
        let Some(run) = self.run else { return Vec::new() };
        let name = self.game.name_with_cards();
        let rules = name
            .split_once(" --deck")
            .map_or(name.clone(), |(rules, _)| format!("{rules} --deck DECK.csv"));
        let command = |part: &Part| {
            // A run that stopped early equals the shorter run, unless it has gaps.
            let played =
                run.covered().iter().filter(|played| played.seed == part.seed).exactly_one();
            let end = played
                .ok()
                .filter(|played| played.start == 0)
                .map_or(part.end, |played| played.end);
            let trials = match run.shard() {
                Some(s) => format!("{} --shard {}/{}", format::power(s.total), s.index, s.count),
                None => format::power(end),
            };
            let (seed, ties) = (part.seed, self.ties);
            format!(
                "bingosim montecarlo --game {rules} --trials {trials} --seed {seed} --ties {ties}"
            )
        };
        let file = |part: &Part| format!("seed{}.csv", part.seed);
        let commands = match run.asked() {
            [only] => vec![command(only)],
            parts => (parts.iter())
                .map(|part| format!("{} --out {}", command(part), file(part)))
                .chain([format!(
                    "bingosim merge {} --out pooled.csv",
                    parts.iter().map(file).join(" ")
                )])
                .collect(),
        };
        let is_cut_short = |gap: &Part| {
            run.shard().is_none()
                && gap.start > 0
                && run.asked().iter().any(|part| (part.seed, part.end) == (gap.seed, gap.end))
        };
        let caveats = [
            (!run.missing().iter().all(is_cut_short))
                .then_some("# This also plays the trials that the run still lacks."),
            (run.covered().iter().any(|part| part.stream != STREAM_VERSION))
                .then_some("# Some trials came from another stream version, and will differ."),
            self.game.deck().map(|_| "# DECK.csv stands for the file of the deck."),
        ];
        commands.into_iter().chain(caveats.into_iter().flatten().map(String::from)).collect()
    }
}
