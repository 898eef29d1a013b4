//! Reads the random stream one card or draw at a time, with no vector code.

use crate::{
    Game,
    sim::{
        deal::{Dealing, Pool},
        dice::{self, Cup},
        stream::{Block, GENERATORS, LANES, Purpose, Sfc64},
        tickets::TicketDealer,
    },
};

/// The same dice as a kernel's roller, one lane after another.
struct Dice {
    cups: Vec<Cup>,
    generators: Vec<Sfc64>,
    spare: Sfc64,
    /// A row of words for each cup.
    words: Vec<Vec<u16>>,
    lane: usize,
}

impl Dice {
    fn new(sides: impl IntoIterator<Item = usize>, block: &Block, purpose: Purpose) -> Self {
        let mut generator = block.generators(purpose);
        let generators = (0..GENERATORS).map(|_| generator()).collect();
        let cups = dice::pack(sides);
        Self { cups, generators, spare: generator(), words: Vec::new(), lane: LANES }
    }

    fn refill(&mut self) {
        let row = |cup: &Cup| {
            let outputs = (0..LANES / 4).map(|i| self.generators[i % GENERATORS].next());
            let words = outputs.flat_map(|output| [0, 16, 32, 48].map(|at| (output >> at) as u16));
            words.map(|w| if cup.accepts(w) { w } else { cup.redraw(&mut self.spare) }).collect()
        };
        self.words = self.cups.iter().map(row).collect();
        self.lane = 0;
    }

    fn roll(&mut self) -> Vec<usize> {
        if self.lane == LANES {
            self.refill();
        }
        let mut faces = vec![0; self.cups.iter().map(|cup| cup.dice.len()).sum()];
        for (cup, words) in self.cups.iter().zip(&self.words) {
            let mut outcome = (usize::from(words[self.lane]) * cup.outcomes as usize) >> 16;
            for die in cup.dice.iter().rev() {
                faces[die.index] = outcome % usize::from(die.sides);
                outcome /= usize::from(die.sides);
            }
        }
        self.lane += 1;
        faces
    }
}

/// The draws and the cards of one block. Cards are numbers row by row, with 0 for no number.
pub(super) struct Source<'g> {
    game: &'g Game,
    dealing: Dealing,
    pools: Vec<Pool>,
    places: Dice,
    ball_places: Dice,
    tickets: Option<TicketDealer>,
    ticket_generator: Sfc64,
    side_stream: Sfc64,
}

impl<'g> Source<'g> {
    pub fn new(game: &'g Game, block: &Block) -> Self {
        let dealing = Dealing::of(game);
        let pools = match dealing {
            Dealing::Columns => Pool::columns(game),
            _ => vec![Pool::whole(game)],
        };
        Self {
            game,
            dealing,
            places: Dice::new(pools.iter().flat_map(Pool::dice), block, Purpose::Cards),
            pools,
            ball_places: Dice::new(1..=game.balls(), block, Purpose::Draws),
            tickets: game.has_tickets().then(|| TicketDealer::new(game)),
            ticket_generator: block.generator(Purpose::Cards),
            side_stream: block.generator(Purpose::Trace),
        }
    }

    /// The balls in the order drawn. Cards that are dealt as places see them come out in order.
    pub fn draw(&mut self) -> Vec<u16> {
        let balls = 1..=self.game.balls() as u16;
        if self.dealing == Dealing::Places {
            return balls.collect();
        }
        let mut draw = Vec::new();
        balls.zip(self.ball_places.roll()).for_each(|(ball, place)| draw.insert(place, ball));
        draw
    }

    /// The next card, which is card `index` of its trial.
    pub fn card(&mut self, index: usize) -> Vec<u16> {
        match (self.dealing, self.game.deck(), &self.tickets) {
            (_, Some(deck), _) => deck.card(index).to_vec(),
            (Dealing::Tickets, _, Some(dealer)) => dealer.deal(&mut self.ticket_generator).to_vec(),
            _ => card_from_places(self.game, &self.pools, self.places.roll()),
        }
    }

    /// Gives real numbers to a card that was dealt as places, and renames the balls to match.
    pub fn number(&mut self, card: &mut Vec<u16>, draw: &mut [u16]) {
        if self.dealing != Dealing::Places {
            return;
        }
        let (game, random) = (self.game, &mut self.side_stream);
        let numbered = match &self.tickets {
            Some(dealer) => dealer.deal(random).to_vec(),
            None => {
                let pools = if game.has_ranges() { &Pool::columns(game) } else { &self.pools };
                let places = pools.iter().flat_map(Pool::dice).map(|sides| random.pick(sides));
                card_from_places(game, pools, places.collect())
            }
        };
        let printed = |card: &[u16]| card.iter().copied().filter(|&n| n != 0).collect::<Vec<_>>();
        let mut others: Vec<u16> = draw.iter().copied().filter(|n| !numbered.contains(n)).collect();
        draw.fill(0);
        for (turn, number) in printed(card).into_iter().zip(printed(&numbered)) {
            draw[usize::from(turn) - 1] = number;
        }
        for ball in draw.iter_mut().filter(|ball| **ball == 0) {
            *ball = others.swap_remove(random.pick(others.len()));
        }
        *card = numbered;
    }
}

/// Lines each pool's cells up among its other balls, and numbers them by where they end up.
fn card_from_places(game: &Game, pools: &[Pool], places: Vec<usize>) -> Vec<u16> {
    let (mut card, mut places) = (vec![0; game.size().cells()], places.into_iter());
    for pool in pools {
        let mut order = vec![None; pool.balls - pool.cells.len()];
        for (&cell, place) in pool.cells.iter().zip(&mut places) {
            order.insert(place, Some(cell));
        }
        for (number, cell) in (pool.offset + 1..).zip(order) {
            cell.inspect(|&cell| card[cell] = number as u16);
        }
    }
    card
}
