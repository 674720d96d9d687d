//! Formulas that have been checked and are ready to run.
//!
//! Every value is an `i64` when it runs: an entity is its id, a name is one more than its place in
//! its catalog, a cell is one more than its packed form, and `none` is 0.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use crate::{Kind, ObjectType, Role, RoomType, Sort};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    Cell,
    Entity(Sort),
    Name(NameSort),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NameSort {
    Role,
    Object,
    Room,
    Activity,
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Distance,
    /// Which use of `random` in the rules this is, so that no two draw the same numbers.
    Random(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WorldField {
    Tick,
    Minute,
    Hour,
    Day,
    ActivitiesCompleted,
    TicksWalked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    /// A number at this offset in the owner's row.
    Stat(Sort, u16),
    Need(u16),
    /// An id at this offset in a character's row.
    Link(Sort, u16),
    /// How many characters have this link to the owner.
    Linked(u8),
    Kind(Sort),
    Cell(Sort),
    Room(Sort),
    Activity,
    Arrived,
    Block,
    Users,
    Queue,
    Cells,
    Working,
    Enclosed,
    Work,
    X,
    Floor,
    Z,
    RoomAt,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Constant(i64),
    This,
    Target,
    It,
    Argument(u8),
    World(WorldField),
    WorldStat(u16),
    /// An aggregate over the whole world, as it was at the last census.
    Census(u16),
    Field(Field, Box<Node>),
    Binary(Operator, Box<[Node; 2]>),
    Abs(Box<Node>),
    If(Box<[Node; 3]>),
    Aggregate(Box<Aggregate>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Members {
    Characters(Option<Kind<Role>>),
    Objects(Kind<ObjectType>),
    Rooms(Kind<RoomType>),
    Blueprints,
}

impl Members {
    pub fn sort(self) -> Sort {
        match self {
            Self::Characters(_) => Sort::Character,
            Self::Objects(_) => Sort::Object,
            Self::Rooms(_) => Sort::Room,
            Self::Blueprints => Sort::Blueprint,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Count,
    Sum,
    Min,
    Max,
    Pick(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Aggregate {
    pub fold: Fold,
    pub members: Members,
    /// The room to look in; the whole world, if none.
    pub room: Option<Node>,
    /// Worked out for each member, as `it`.
    pub each: Option<Node>,
    /// It may look into rooms until the work runs out, so the order of its members can matter.
    pub is_ordered: bool,
}

/// What a formula mentions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mentions {
    /// Anything that differs between one character and the next.
    pub subject: bool,
    pub target: bool,
    pub room: bool,
    pub random: bool,
    /// A set that is limited to a room.
    pub room_set: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Expression {
    pub node: Node,
    pub text: String,
    pub mentions: Mentions,
    /// The numbers that it reads, as they are written, for explanations.
    pub readings: Vec<(String, Node)>,
}

impl Expression {
    /// Whether it is a number, or a draw between two.
    pub fn reads_nothing(&self) -> bool {
        match &self.node {
            Node::Binary(_, operands) => {
                matches!(**operands, [Node::Constant(_), Node::Constant(_)])
            }
            node => matches!(node, Node::Constant(_)),
        }
    }
}

/// A part of a score or of a condition.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    /// Empty if it has none.
    pub name: String,
    pub expression: Expression,
}

/// Something that an effect can set.
#[derive(Clone, Debug)]
pub(crate) enum Variable {
    World(u16),
    /// The owner's sort, the index of the column, and the owner.
    Column(Sort, u16, Node),
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Set(Variable, Node),
    Add(Variable, Node),
    Transfer(Variable, Variable, Node),
    Alert(Node),
    AlertRoles(u64),
    Emit {
        name: String,
        subject: Option<(Sort, Node)>,
        value: Node,
    },
    Later(Later),
}

/// An effect that waits for the end of the tick or the command.
#[derive(Clone, Debug)]
pub(crate) enum Later {
    Spawn {
        role: Node,
        at: Node,
        count: Node,
    },
    Remove(Sort, Node),
    SetRole(Node, Node),
    Lead(Node),
    Start {
        who: Node,
        activity: Node,
        target: Option<(Sort, Node)>,
    },
    Stop(Node),
    /// A room's doors, or with no sort a cell.
    Lock(Option<Sort>, Node, bool),
    Build(Node),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    /// Each with its condition.
    pub actions: Vec<(Action, Option<Node>)>,
    pub mentions_random: bool,
}
