//! A cell and the eight around it.

/// Nine cells, a bit for each, in reading order from the highest bit.
#[derive(Clone, Copy, Debug)]
pub struct Neighbourhood(u16);

impl Neighbourhood {
    pub const EMPTY: Self = Self(0);
    pub const COUNT: usize = 512;
    const MIDDLE: u16 = 0b000_010_000;

    pub const fn numbered(number: usize) -> Self {
        Self(number as u16)
    }

    pub fn number(self) -> usize {
        self.0.into()
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::numbered)
    }

    /// Returns whether the cell at this offset from the middle is live. Each offset is -1, 0 or 1.
    pub fn at(self, down: i8, right: i8) -> bool {
        self.0 >> (4 - 3 * down - right) & 1 == 1
    }

    /// Builds a neighbourhood by calling `is_live(down, right)` with the offset of each cell from
    /// the middle.
    #[inline]
    pub fn of(is_live: impl Fn(i8, i8) -> bool) -> Self {
        let mut cells = 0;
        for down in -1..=1 {
            for right in -1..=1 {
                cells = 2 * cells + u16::from(is_live(down, right));
            }
        }
        Self(cells)
    }

    /// Whether the cell in the middle is live.
    pub const fn is_live(self) -> bool {
        self.0 & Self::MIDDLE != 0
    }

    pub const fn live_neighbours(self) -> u8 {
        (self.0 & !Self::MIDDLE).count_ones() as u8
    }
}

/// Which of the eight surrounding cells a rule counts as neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Neighbours {
    Moore,
    /// All but the north-east and the south-west.
    Hexagonal,
    /// The four that share a side.
    VonNeumann,
}

impl Neighbours {
    const fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    pub fn max_count(self) -> u8 {
        self.mask().count_ones() as u8
    }

    /// Returns how many of these neighbours are live in `cells`.
    pub fn count(self, cells: Neighbourhood) -> u8 {
        (cells.0 & self.mask()).count_ones() as u8
    }

    /// Returns every neighbourhood in which the cells that the rule ignores are dead, in numerical
    /// order.
    pub fn neighbourhoods(self) -> impl Iterator<Item = Neighbourhood> {
        Neighbourhood::all().filter(move |cells| cells.0 == self.only(*cells).0)
    }

    /// Returns `cells` with the cells that the rule ignores made dead.
    pub fn only(self, cells: Neighbourhood) -> Neighbourhood {
        Neighbourhood(cells.0 & (self.mask() | Neighbourhood::MIDDLE))
    }
}
