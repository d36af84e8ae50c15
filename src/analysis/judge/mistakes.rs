//! The mistakes that programs make, and which of them give an answer.
//!
//! A mistake is named only if making it on purpose gives exactly the cells of the answer.

use super::kind::{Kind, Mistake};
use super::models::{Beyond, Model, Offset, Sides};
use super::{Answer, Solution};
use crate::board::Space;
use crate::cells::Reflection;
use crate::engine::plain;
use crate::error::Result;
use crate::{Board, Edges, Rule};

/// The cell updates that the plain stepper does in about a second.
const PLAIN_UPDATES: u128 = 30_000_000;
/// Over several steps no cell can rule a model out early, so most get only a share of that.
const SHARE_OF_A_RARE_MISTAKE: u128 = 30;
/// A rule that differs in no more cases than this is a slip of the pen.
const NEAR: u32 = 2;
/// Several for each of the eighteen cases of a rule.
const MANY_CELLS: u128 = 100;
/// Under another rule an open pattern may explode, so it is followed no further than this.
const STEPS_UNDER_OTHER_RULES: u64 = 200;
/// The cell updates that the fast engines do in a few seconds.
const FAST_UPDATES: u128 = 300_000_000_000;
/// The steps that they take in that time, however small the board.
const FAST_STEPS: u64 = 30_000_000;

impl Kind {
    /// Those that need nothing inferred from the answer.
    fn all() -> Vec<Self> {
        let mut all = vec![
            Self::MissingStep,
            Self::ExtraStep,
            Self::WrappedEdges,
            Self::DeadEdges,
            Self::WrappedSideways,
            Self::WrappedUpAndDown,
            Self::NegativeIndex,
            Self::ClampedIndex,
        ];
        for kind in [Self::LeftDead, Self::Frozen, Self::Unseen] {
            all.extend(Sides::USUAL.map(kind));
        }
        all.extend([
            Self::InPlace,
            Self::SharedRows,
            Self::CountsItself,
            Self::FourNeighbours,
            Self::FourDiagonals,
        ]);
        all.extend(neighbours().map(Self::MissedNeighbour));
        all.push(Self::Transposed);
        all
    }

    fn mistyped_neighbours() -> impl Iterator<Item = Self> {
        neighbours().flat_map(|missed| {
            let others = neighbours().filter(move |&other| other != missed);
            others.map(move |twice| Self::MistypedNeighbour { missed, twice })
        })
    }

    /// The wrong programs that make this mistake a cell at a time.
    fn models(self) -> Vec<Model> {
        let right = Model::RIGHT;
        let missing = |missed| Model::counting(|down, right| (down, right) != missed);
        let beyond = |rows, columns| Model { beyond: Some((rows, columns)), ..right };
        match self {
            Self::WrappedSideways => vec![beyond(Beyond::Dead, Beyond::Wrap)],
            Self::WrappedUpAndDown => vec![beyond(Beyond::Wrap, Beyond::Dead)],
            Self::NegativeIndex => vec![beyond(Beyond::WrapBefore, Beyond::WrapBefore)],
            Self::ClampedIndex => {
                let clamped = beyond(Beyond::Clamp, Beyond::Clamp);
                vec![clamped, Model { skips_own_cell: true, ..clamped }]
            }
            Self::Unseen(unseen) => {
                vec![Model { unseen, ..right }, Model { unseen, subtracts_itself: true, ..right }]
            }
            Self::Frozen(frozen) => vec![Model { frozen, ..right }],
            Self::LeftDead(left_dead) => vec![Model { left_dead, ..right }],
            Self::InPlace => Model::IN_PLACE.into(),
            Self::SharedRows => Model::SHARED_ROWS.into(),
            Self::CountsItself => vec![Model { counted: [[1; 3]; 3], ..right }],
            Self::FourNeighbours => vec![Model::counting(|down, right| down * right == 0)],
            Self::FourDiagonals => vec![Model::counting(|down, right| down * right != 0)],
            Self::MissedNeighbour(missed) => vec![missing(missed)],
            Self::MistypedNeighbour { missed, twice } => {
                vec![missing(missed).counting_twice(twice)]
            }
            Self::WrappedEdges
            | Self::DeadEdges
            | Self::Transposed
            | Self::ExtraStep
            | Self::MissingStep
            | Self::WrongRule(_)
            | Self::Misplaced
            | Self::WrongCounter => Vec::new(),
        }
    }
}

impl Solution {
    /// All that give an answer whose cells are wrong, or of the wrong size.
    pub(super) fn mistakes_that_give(&self, answer: &Answer) -> Result<Vec<Mistake>> {
        let mut kinds = Vec::new();
        for kind in Kind::all() {
            if self.gives(kind, answer)? {
                kinds.push(kind);
            }
        }
        for rule in self.likely_rules(answer, kinds.is_empty()) {
            // Counting the cell itself is another rule, in plainer words.
            if !kinds.contains(&Kind::CountsItself) && self.gives(Kind::WrongRule(rule), answer)? {
                kinds.push(Kind::WrongRule(rule));
            }
        }
        // There are so many of these that one might fit a small board by chance.
        if kinds.is_empty() && self.steps() == 1 && self.updates() >= MANY_CELLS {
            for kind in Kind::mistyped_neighbours() {
                if self.gives(kind, answer)? {
                    kinds.push(kind);
                }
            }
        }
        if kinds.is_empty() && self.gives(Kind::Misplaced, answer)? {
            kinds.push(Kind::Misplaced);
        }
        Ok(kinds.into_iter().map(Mistake).collect())
    }

    pub(super) fn gives(&self, kind: Kind, answer: &Answer) -> Result<bool> {
        let task = || self.start.board().try_clone().ok();
        let board = match kind {
            Kind::WrappedEdges => self.with_edges(Edges::Dead, Edges::Wrap),
            Kind::DeadEdges => self.with_edges(Edges::Wrap, Edges::Dead),
            Kind::Transposed => transposed(&self.result),
            Kind::ExtraStep => {
                self.result.try_clone().ok().and_then(|result| self.advanced(result, 1))
            }
            Kind::MissingStep => {
                self.previous.as_ref().and_then(|previous| previous.try_clone().ok())
            }
            Kind::WrongRule(rule) => task()
                .filter(|_| self.is_quick())
                .and_then(|task| self.advanced(Board { rule, ..task }, self.steps())),
            Kind::Misplaced => {
                let is_misplaced = answer.differences_in_shape(&self.result)?.population() == 0;
                return Ok(is_misplaced && answer.wrong_size(&self.result).is_none());
            }
            Kind::WrongCounter => self.result.try_clone().ok(),
            Kind::WrappedSideways
            | Kind::WrappedUpAndDown
            | Kind::NegativeIndex
            | Kind::ClampedIndex
            | Kind::Unseen(_)
            | Kind::Frozen(_)
            | Kind::LeftDead(_)
            | Kind::InPlace
            | Kind::SharedRows
            | Kind::CountsItself
            | Kind::FourNeighbours
            | Kind::FourDiagonals
            | Kind::MissedNeighbour(_)
            | Kind::MistypedNeighbour { .. } => {
                return self.is_modelled_by(kind, answer);
            }
        };
        board.map_or(Ok(false), |board| answer.has_cells_of(&board))
    }

    fn is_modelled_by(&self, kind: Kind, answer: &Answer) -> Result<bool> {
        let Board { space: Space::Finite(start, topology), rule, .. } = self.start.board() else {
            return Ok(false);
        };
        let is_common =
            matches!(kind, Kind::InPlace | Kind::Frozen(Sides::ALL) | Kind::LeftDead(Sides::ALL));
        let given = answer.bitmap_like(&self.result).filter(|_| self.steps() == 1);
        let share = if is_common || given.is_some() { 1 } else { SHARE_OF_A_RARE_MISTAKE };
        if self.updates() > PLAIN_UPDATES / share || answer.wrong_size(&self.result).is_some() {
            return Ok(false);
        }
        for model in kind.models() {
            if let Some(given) = given
                && model.is_ruled_out(start, *topology, *rule, given)?
            {
                continue;
            }
            let mut board = start.try_clone()?;
            for _ in 0..self.steps() {
                board = model.step(board, *topology, *rule)?;
            }
            if answer.has_cells_of(&Board::of(Space::Finite(board, *topology)))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The rules that may have given the answer. One step shows the rule itself; of more, only the
    /// nearest rules can be tried.
    fn likely_rules(&self, answer: &Answer, is_unexplained: bool) -> Vec<Rule> {
        let rule = self.result.rule();
        if !rule.is_life_like() {
            // Whoever misreads such a rule is likeliest to run the usual one.
            return vec![Rule::CONWAY];
        }
        let (Space::Finite(start, topology), Some(given), 1) =
            (&self.start.board().space, answer.bitmap_like(&self.result), self.steps())
        else {
            let cases =
                [false, true].into_iter().flat_map(|live| (0..=8).map(move |count| (live, count)));
            let is_small =
                self.updates() <= PLAIN_UPDATES && self.steps() <= STEPS_UNDER_OTHER_RULES;
            let nearest = cases.map(|case| {
                Rule::life_like(|live, count| rule.next(live, count) != (case == (live, count)))
            });
            return nearest.filter(|_| is_small).collect();
        };
        if self.updates() > PLAIN_UPDATES {
            return Vec::new();
        }
        let mut seen = [[None; 9]; 2];
        for cell in start.positions() {
            let around = plain::neighbourhood(start, *topology, cell);
            seen[usize::from(around.is_live())][usize::from(around.live_neighbours())] =
                Some(given.is_live(cell));
        }
        let inferred = Rule::life_like(|live, count| {
            seen[usize::from(live)][usize::from(count)].unwrap_or(rule.next(live, count))
        });
        // Some rule or other fits nearly any answer on a small board. One that is far from the right
        // one is a cause only if nothing else is, and if many cells bear it out.
        let is_likely =
            inferred.distance(rule) <= NEAR || (is_unexplained && self.updates() >= MANY_CELLS);
        Vec::from_iter(is_likely.then_some(inferred))
    }

    pub(super) fn steps(&self) -> u64 {
        self.result.generation() - self.start.board().generation()
    }

    fn updates(&self) -> u128 {
        self.start.board().extent().area().saturating_mul(self.steps().into())
    }

    /// Under other edges or another rule, the board may take far longer to repeat.
    fn is_quick(&self) -> bool {
        self.updates() <= FAST_UPDATES && self.steps() <= FAST_STEPS
    }

    pub(super) fn advanced(&self, board: Board, steps: u64) -> Option<Board> {
        let mut stepper = self.start.sibling(board);
        stepper.advance(steps).ok()?;
        Some(stepper.into_board())
    }

    fn with_edges(&self, expected: Edges, wrong: Edges) -> Option<Board> {
        if self.result.edges() != expected || !self.is_quick() {
            return None;
        }
        let mut board = self.start.board().try_clone().ok()?;
        board.set_edges(wrong).ok()?;
        self.advanced(board, self.steps())
    }
}

fn neighbours() -> impl Iterator<Item = Offset> {
    let around = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right)));
    around.filter(|&offset| offset != (0, 0))
}

fn transposed(board: &Board) -> Option<Board> {
    let Space::Finite(bitmap, topology) = &board.space else { return None };
    if bitmap.region().area() > PLAIN_UPDATES {
        return None;
    }
    Some(Board::of(Space::Finite(bitmap.reflected(Reflection::Diagonal).ok()?, *topology)))
}
