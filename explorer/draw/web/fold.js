// Chooses which nodes of a large tree are drawn.

import { BADGE, CURVE, GAP, STUB, heightsOf, sum } from "./layout.js";

const STEADY_TREE = 45; // nodes
const LARGE_TREE = 61; // nodes
const FAN = 10; // branches drawn by a click, before the rest of a split is folded
const FEW = 4; // branches; a split is opened to no fewer
const LONG_PATH = 100; // levels; the middle of a longer path is folded
const PATH_END = 2; // levels kept at each end of such a path
const MOST_LIT = 150; // nodes drawn for a sample that takes many branches
const ONE_CLICK = 8; // nodes that a click unfolds

/** What the user has folded and unfolded. */
export class Folds {
  opened = new Map(); // id -> how many of its branches to draw; the latest comes last
  closed = new Set();
  pathEnd = PATH_END;

  constructor(everything = false) {
    this.everything = everything;
  }

  open(node, fan = FAN) {
    this.closed.delete(node.id);
    this.opened.delete(node.id);
    this.opened.set(node.id, fan);
  }

  widen(node) {
    this.open(node, 3 * (this.opened.get(node.id) ?? FAN));
  }

  lengthen() {
    this.pathEnd = Math.min(3 * this.pathEnd, 2 * LONG_PATH);
  }

  close(node) {
    this.closed.add(node.id);
    const below = [node];
    for (const { id, children } of below) {
      this.opened.delete(id);
      children.forEach((child) => below.push(child));
    }
  }
}

/**
 * What to draw, parents first: nodes, and stubs for folded branches and folded stretches of a path.
 * `needed` and `wished` nodes come first, then those unfolded by hand, then the best that fit.
 */
export function fold(nodes, folds, { needed, wished, room, revealing, highest, mostDrawn: limit }) {
  const whole = folds.everything || (revealing && isSteady(nodes, room));
  const choice = new Choice(nodes, folds, limit, whole ? null : room);
  for (const node of needed) if (whole || !node.hidden) choice.reach(node);
  for (const node of wished) if (choice.size < MOST_LIT) choice.reach(node);
  for (const [id, fan] of [...folds.opened].reverse()) {
    const node = nodes.get(id);
    if (!node || !choice.reach(node)) continue;
    choice.open(node, fan);
    choice.spread(node, choice.size + ONE_CLICK);
  }
  choice.spread(nodes.get(0), limit, new Set(highest));
  return choice.items();
}

/** A tree that is being revealed keeps room for all its nodes, if it has the width: none then moves. */
function isSteady(nodes, room) {
  if (nodes.size > STEADY_TREE) return false;
  const widths = [];
  for (const node of nodes.values()) widths[node.depth] = (widths[node.depth] ?? 0) + breadth(node);
  return Math.max(...widths) <= room.width;
}

class Choice {
  shown = new Set();
  levels = []; // the cards at each depth

  constructor(nodes, folds, limit, room) {
    Object.assign(this, { nodes, folds, limit, room });
    this.add(nodes.get(0));
  }

  get size() {
    return this.shown.size;
  }

  add(node) {
    if (this.shown.has(node)) return;
    this.shown.add(node);
    (this.levels[node.depth] ??= []).push(node);
  }

  /** A stub takes as much room as the one branch that it would stand for. */
  heaviest(node, count) {
    const children = node.children.filter((child) => !(child.hidden && this.room));
    return children.length <= count + 1
      ? children
      : children.sort((a, b) => b.rows - a.rows).slice(0, count);
  }

  open(node, fan) {
    for (const child of this.heaviest(node, fan)) if (this.size < this.limit) this.add(child);
  }

  /** Draw a node with the way to it, whether it fits the frame or not. */
  reach(node) {
    const way = [];
    for (; !this.shown.has(node); node = this.nodes.get(node.parent)) way.unshift(node);
    const kept = this.folds.pathEnd;
    if (way.length > Math.max(LONG_PATH, PATH_END + kept)) {
      way.splice(PATH_END, way.length - PATH_END - kept);
    }
    if (this.size + way.length > this.limit) return false;
    for (const step of way) this.add(step);
    for (const step of way) {
      const parent = this.nodes.get(step.parent);
      if (this.shown.has(parent)) this.open(parent, Math.max(this.fanThatFits(parent), 2));
    }
    return true;
  }

  /** Open the nodes below `start` that fit: those of `first`, those that gain most, the cut. */
  spread(start, most, first = new Set()) {
    const waiting = [start];
    const urgency = (node) => (node.cut || node.pruned ? -1 : Number(first.has(node.id)));
    const order = (a, b) => urgency(a) - urgency(b) || a.worth - b.worth || b.id - a.id;
    while (waiting.length) {
      const node = waiting.sort(order).pop();
      const fan = this.fanThatFits(node);
      const fresh = this.heaviest(node, fan).filter((child) => !this.shown.has(child));
      const fits = fan >= Math.min(node.branches, FEW) && this.size + fresh.length <= most;
      if (!this.folds.closed.has(node.id) && (!node.id || (fits && this.hasHeightFor(fresh)))) {
        this.open(node, Math.max(fan, 2));
      }
      waiting.push(...node.children.filter((child) => child.branches && this.shown.has(child)));
    }
  }

  /** How many of a node's branches their level has the width for, the heaviest first. */
  fanThatFits(node) {
    if (!this.room) return this.limit;
    const fresh = (children) => sum(children, (child) => !this.shown.has(child) && breadth(child));
    const children = this.heaviest(node, Infinity).sort((a, b) => b.rows - a.rows);
    let left = this.room.width - sum(this.levels[node.depth + 1] ?? [], breadth);
    if (!fresh(children) || fresh(children) <= left) return children.length;
    left -= breadth(STUB);
    return children.findIndex((child) => (left -= fresh([child])) < 0);
  }

  hasHeightFor(siblings) {
    if (!this.room || !siblings.length) return true;
    const levels = [...this.levels];
    const { depth } = siblings[0];
    // A large tree is folded in any case, and its branches need room to pass the folded nodes.
    const curve = (this.nodes.size > LARGE_TREE ? 2 : 1) * CURVE.least;
    const height = (until) => {
      const heights = levels.slice(0, until).filter(Boolean).map(heightsOf);
      return sum(heights, ({ over, under }) => over + under + curve) - curve + BADGE;
    };
    const overflows = height() > this.room.height;
    levels[depth] = [...(levels[depth] ?? []), ...siblings];
    // Where a lit path overflows the frame already, the levels that are in sight are still filled.
    return height(overflows ? depth + 1 : undefined) <= this.room.height;
  }

  items() {
    const items = [];
    for (const node of [...this.shown].sort((a, b) => a.id - b.id)) {
      let above = node.parent === null ? null : `n${node.parent}`;
      let ancestor = this.nodes.get(node.parent);
      if (ancestor && !this.shown.has(ancestor)) {
        while (!this.shown.has(ancestor)) ancestor = this.nodes.get(ancestor.parent);
        const count = node.depth - ancestor.depth - 1;
        above = `gap${node.id}`;
        items.find((item) => item.node === ancestor).folded = false;
        items.push({ key: above, above: `n${ancestor.id}`, stub: "gap", of: node, count });
      }
      const drawn = node.children.filter((child) => this.shown.has(child)).length;
      const foldable = node.branches > 0 && node.shape !== "undecided";
      items.push({ key: `n${node.id}`, above, node, drawn, foldable, folded: foldable && !drawn });
    }
    for (const { key, node, drawn } of items.filter(({ drawn }) => drawn)) {
      const count = node.branches - drawn;
      if (count) items.push({ key: `more${node.id}`, above: key, stub: "more", of: node, count });
    }
    return items;
  }
}

function breadth({ room }) {
  return room[0] + GAP.least;
}
