pub enum Tree {
    Leaf,
    Node(i64, Box<Tree>, Box<Tree>),
}

pub enum ListNode {
    Nil,
    Cons(i64, Box<ListNode>),
}

fn is_leaf(tree: &Tree) -> bool {
    match tree {
        Tree::Leaf => true,
        Tree::Node(_, _, _) => false,
    }
}

fn val_of(tree: &Tree) -> i64 {
    match tree {
        Tree::Leaf => panic!(),
        Tree::Node(val, _, _) => *val,
    }
}

fn left_of(tree: &Tree) -> &Tree {
    match tree {
        Tree::Leaf => panic!(),
        Tree::Node(_, left, _) => left,
    }
}

fn right_of(tree: &Tree) -> &Tree {
    match tree {
        Tree::Leaf => panic!(),
        Tree::Node(_, _, right) => right,
    }
}

fn is_nil(list: &ListNode) -> bool {
    match list {
        ListNode::Nil => true,
        ListNode::Cons(_, _) => false,
    }
}

fn first_of(list: &ListNode) -> i64 {
    match list {
        ListNode::Nil => panic!(),
        ListNode::Cons(val, _) => *val,
    }
}

fn next_of(list: &ListNode) -> &ListNode {
    match list {
        ListNode::Nil => panic!(),
        ListNode::Cons(_, next) => next,
    }
}
