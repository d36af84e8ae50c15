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

    /// Whether the cell so far down and to the right of the middle is live.
    pub fn at(self, down: i8, right: i8) -> bool {
        self.0 >> (4 - 3 * down - right) & 1 == 1
    }

    /// Asks about each cell, by how far down and to the right of the middle it lies.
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

/// Those of the eight that a rule looks at.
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

    pub fn how_many(self) -> u8 {
        self.mask().count_ones() as u8
    }

    /// How many of them are live.
    pub fn count(self, cells: Neighbourhood) -> u8 {
        (cells.0 & self.mask()).count_ones() as u8
    }

    /// Every neighbourhood in which the others are dead, in the order of their numbers.
    pub fn neighbourhoods(self) -> impl Iterator<Item = Neighbourhood> {
        Neighbourhood::all().filter(move |cells| cells.0 == self.only(*cells).0)
    }

    /// With the others dead.
    pub fn only(self, cells: Neighbourhood) -> Neighbourhood {
        Neighbourhood(cells.0 & (self.mask() | Neighbourhood::MIDDLE))
    }
}
