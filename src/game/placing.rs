//! Where one pattern lies on a card.

use itertools::iproduct;

use super::{DrawnShape, GameError, Kind, Pattern, Quota, Size, TICKET_ROW, Way, goal::Term};

/// The numbers of a 90-ball ticket, without its blanks.
pub(super) const TICKET_NUMBERS: Size = Size { rows: 3, cols: TICKET_ROW };

/// A card before it has numbers.
#[derive(Clone, Copy)]
pub(super) struct BlankCard {
    pub size: Size,
    /// The mask of the free cell, or 0.
    pub free: u64,
    pub is_ticket: bool,
}

impl BlankCard {
    /// The cells that wait for a ball. On a ticket they are the first five of each row.
    pub fn numbered(self) -> u64 {
        self.size.mask(|_, col| !self.is_ticket || col < TICKET_ROW) & !self.free
    }

    /// What `term` asks of the cells of `mask`, unless they hold too few numbers for it.
    pub fn quota(self, term: Term, mask: u64) -> Option<Quota> {
        let numbers = (mask & self.numbered()).count_ones() as usize;
        term.how_many.spare(numbers).map(|spare| Quota { mask, spare })
    }
}

/// The ways of a pattern.
pub(super) fn ways_of_pattern(pattern: Pattern, card: BlankCard) -> Result<Vec<Way>, GameError> {
    let BlankCard { size, free, is_ticket } = card;
    if is_ticket && matches!(pattern, Pattern::Corners | Pattern::Custom(_)) {
        // These count along a row's five numbers, wherever its blanks are.
        let numbers = BlankCard { size: TICKET_NUMBERS, free, is_ticket: false };
        let mut ways = ways_of_pattern(pattern, numbers)?;
        let quota = &mut ways[0].quotas[0];
        quota.mask = size.mask(|row, col| TICKET_NUMBERS.holds(quota.mask, row, col));
        return Ok(ways);
    }
    if let Some(needs) = unmet_need(pattern, size, free) {
        return Err(GameError::PatternDoesNotFit { pattern, size, needs });
    }
    let ways = place(pattern, size, free);
    if ways.is_empty() {
        return Err(GameError::PatternDoesNotFit { pattern, size, needs: "more room" });
    }
    Ok(ways)
}

/// What the pattern needs of a card, and this card lacks.
fn unmet_need(pattern: Pattern, size: Size, free: u64) -> Option<&'static str> {
    use Pattern::*;
    let Size { rows, cols } = size;
    Some(match pattern {
        Diagonals | X | N | Z | Kite if rows != cols => "a square card",
        Hardway if free == 0 => "a free cell (--free)",
        Plus if size.centre().is_none() => "odd sides",
        T if cols % 2 == 0 => "a middle column",
        H | E | MiddleLine if rows % 2 == 0 => "a middle row",
        T | L | H | U | C | E | N | Z | Kite if rows < 3 || cols < 3 => "3 rows and 3 columns",
        Custom(drawing) if drawing.size != size => "a card of its own size, or anywhere: in front",
        Custom(drawing) if drawing.stars & !free != 0 => "a free cell at its *",
        _ => return None,
    })
}

/// The ways of a pattern that has no [`unmet_need`].
fn place(pattern: Pattern, size: Size, free: u64) -> Vec<Way> {
    let Size { rows, cols } = size;
    let top = size.row(0);
    let middle = size.row(rows / 2);
    let bottom = size.row(rows - 1);
    let left = size.column(0);
    let centre = size.column(cols / 2);
    let right = size.column(cols - 1);
    let [falling, rising] = diagonals(size);
    let corners = (top | bottom) & (left | right);
    let blocks = |rows, cols| {
        let block = Size { rows, cols };
        slide(DrawnShape { size: block, mask: u64::MAX >> (64 - block.cells()), stars: 0 }, size, 0)
    };
    let lines_where = |test: &dyn Fn(&Way) -> bool| lines(size).into_iter().filter(test).collect();
    let stem = capitalised(pattern.name());
    let kind = Kind::Pattern(pattern);
    let one = |mask| vec![Way::whole(stem.clone(), kind.clone(), mask)];

    match pattern {
        Pattern::Diagonals => lines_where(&|way| way.kind == Kind::Diagonal),
        Pattern::Rows => lines_where(&|way| way.kind == Kind::Row),
        Pattern::Cols => lines_where(&|way| way.kind == Kind::Col),
        Pattern::Lines => lines(size),
        Pattern::Hardway => lines_where(&|way| way.mask() & free == 0),
        Pattern::Corners => one(corners),
        Pattern::Frame => one(top | bottom | left | right),
        Pattern::Blackout => one(size.mask(|_, _| true)),
        Pattern::X => one(falling | rising),
        Pattern::Plus => one(middle | centre),
        Pattern::PostageStamp => {
            series(&stem, &kind, blocks(2, 2).filter(|mask| mask & corners != 0))
        }
        Pattern::SixPack => series(&stem, &kind, blocks(2, 3).chain(blocks(3, 2))),
        Pattern::NinePack => series(&stem, &kind, blocks(3, 3)),
        Pattern::T => one(top | centre),
        Pattern::L => one(left | bottom),
        Pattern::H => one(left | right | middle),
        Pattern::U => one(left | right | bottom),
        Pattern::C => one(left | top | bottom),
        Pattern::E => one(left | top | middle | bottom),
        Pattern::N => one(left | right | falling),
        Pattern::Z => one(top | bottom | rising),
        Pattern::Kite => one(falling | size.mask(|r, c| r < 2 && c < 2)),
        Pattern::TopLine => one(top),
        Pattern::MiddleLine => one(middle),
        Pattern::BottomLine => one(bottom),
        Pattern::Custom(drawing) => one(drawing.mask),
    }
}

/// The ways of a pattern that may be turned, moved or won in part. Some may repeat.
pub(super) fn quotas_of_term(term: Term, card: BlankCard) -> Result<Vec<Quota>, GameError> {
    let Term { pattern, crazy, anywhere, .. } = term;
    let BlankCard { size, free, .. } = card;
    let upright = match pattern {
        Pattern::Custom(drawing) if anywhere => vec![drawing],
        _ => (ways_of_pattern(pattern, card)?.iter())
            .map(|way| DrawnShape { size, mask: way.mask(), stars: 0 })
            .collect(),
    };
    let turned = |drawing| {
        std::iter::successors(Some(drawing), |&drawing| Some(quarter_turn(drawing)))
            .take(if crazy { 4 } else { 1 })
    };
    let drawings = upright.into_iter().flat_map(turned);
    let masks: Vec<u64> = drawings.flat_map(|drawing| slide(drawing, size, free)).collect();
    let quotas: Vec<Quota> = masks.iter().filter_map(|&mask| card.quota(term, mask)).collect();
    if masks.is_empty() {
        Err(GameError::PatternDoesNotFit { pattern, size, needs: "a place where it fits" })
    } else if quotas.is_empty() {
        Err(GameError::TooFewNumbers(term.to_string()))
    } else if quotas.iter().any(|quota| quota.spare > 0 && quota.is_met(!card.numbered())) {
        Err(GameError::NothingToWaitFor(term.to_string()))
    } else {
        Ok(quotas)
    }
}

/// The drawing, turned clockwise.
fn quarter_turn(DrawnShape { size, mask, stars }: DrawnShape) -> DrawnShape {
    let turned = Size { rows: size.cols, cols: size.rows };
    let turn = |mask| turned.mask(|row, col| size.holds(mask, size.rows - 1 - col, row));
    DrawnShape { size: turned, mask: turn(mask), stars: turn(stars) }
}

/// The drawing at every place on the card where it fits, in reading order of its top left cell.
/// A `*` fits only on the free cell.
fn slide(drawing: DrawnShape, card: Size, free: u64) -> impl Iterator<Item = u64> {
    let DrawnShape { size, mask, stars } = drawing;
    let places = |card: usize, drawing| 0..(card + 1).saturating_sub(drawing);
    iproduct!(places(card.rows, size.rows), places(card.cols, size.cols)).filter_map(
        move |(top, left)| {
            let moved = |mask| {
                card.mask(|r, c| r >= top && c >= left && size.holds(mask, r - top, c - left))
            };
            (moved(stars) & !free == 0).then(|| moved(mask))
        },
    )
}

fn diagonals(size: Size) -> [u64; 2] {
    [size.mask(|r, c| r == c), size.mask(|r, c| r + c == size.cols - 1)]
}

/// The lines of a card, in location order.
pub(super) fn lines(size: Size) -> Vec<Way> {
    let Size { rows, cols } = size;
    let diagonal_count = if rows == cols { 2 } else { 0 };
    [
        series("Dia", &Kind::Diagonal, diagonals(size).into_iter().take(diagonal_count)),
        series("Row", &Kind::Row, (0..rows).map(|row| size.row(row))),
        series("Col", &Kind::Col, (0..cols).map(|col| size.column(col))),
    ]
    .concat()
}

/// A way for each mask, called `Row1`, `Row2` and so on if the stem is `Row`.
fn series(stem: &str, kind: &Kind, masks: impl Iterator<Item = u64>) -> Vec<Way> {
    let way = |(mask, n)| Way::whole(format!("{stem}{n}"), kind.clone(), mask);
    masks.zip(1..).map(way).collect()
}

/// `SixPack` from `six-pack`.
pub(super) fn capitalised(name: &str) -> String {
    let word = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    name.split(|letter: char| !letter.is_alphanumeric()).map(word).collect()
}
