// Draws placed items as SVG. Colours and weights are left to tree.css.

import { fill, svg } from "./dom.js";
import { ARROW, BADGE, LINE, STUB, noteHeight } from "./layout.js";

const BAR = { width: 40, height: 4 };
const PENCIL = "M-4 4l1-3 5-5 2 2-5 5z";

/** Gives each item its `element`, `edge` and `label`, which need no layout. */
export function paint(items, words) {
  for (const item of items) {
    item.element = item.node ? paintNode(item) : paintStub(item, words);
    if (item.folded) addToggle(item, words);
    if (item.above !== null) paintBranch(item);
  }
}

/** Gives each arranged item its `card` and its `box`, and moves what is painted there. */
export function place(items) {
  const byKey = new Map(items.map((item) => [item.key, item]));
  for (const item of items) {
    item.card = item.node ?? STUB;
    item.box = boxOf(item);
    item.element?.setAttribute("transform", `translate(${item.x} ${item.y})`);
    if (item.edge) placeBranch(item, byKey.get(item.above));
  }
}

export function layers(items) {
  return ["edge", "label", "element"].map((part) =>
    svg(
      "g",
      { class: `${part}s` },
      items.map((item) => item[part]),
    ),
  );
}

/** From the room that was laid out, which stays the same when a node is revealed. */
function boxOf({ x, y, card: { room, label, note }, above }) {
  const [reach, rise] = room.map((length) => length / 2);
  const top = y - rise - (above === null ? 0 : ARROW + LINE * label.length);
  return { left: x - reach, right: x + reach, top, bottom: y + rise + noteHeight(note) + BADGE };
}

/** How far below its centre a node ends, with its note. */
function foot({ height, note }) {
  return height / 2 + noteHeight(note);
}

function looks({ node, stub }) {
  if (!node) return `stub ${stub}`;
  const flags = { empty: !node.rows, pruned: node.pruned };
  return [node.shape, ...Object.keys(flags).filter((flag) => flags[flag])].join(" ");
}

function outline(card, className, margin = 0, extra = {}) {
  const [width, height] = [card.width + 2 * margin, card.height + 2 * margin];
  if (card.shape === "question") {
    return svg("ellipse", { class: className, rx: width / 2, ry: height / 2, ...extra });
  }
  const rx = margin + (card.shape === "answer" ? 6 : 12);
  const frame = { x: -width / 2, y: -height / 2, width, height, rx };
  return svg("rect", { class: className, ...frame, ...extra });
}

function textLines(className, lines, firstBaseline) {
  return lines.map((line, i) =>
    svg("text", { class: className, y: firstBaseline + LINE * i }, line),
  );
}

function paintNode(item) {
  const { node } = item;
  const figures = node.lines.filter(([role]) => role !== "title").map(([, text]) => text);
  const attributes = {
    class: `node ${looks(item)}${item.folded ? " folded" : ""}`,
    "data-node": node.id,
    "aria-label": [node.reason, node.name, ...figures].filter(Boolean).join("; "),
    role: "button",
    // One stop for Tab, however large the tree. The arrow keys go on from there.
    tabindex: node.parent === null ? 0 : -1,
  };
  const [colour, opacity] = node.tint ?? ["none", 0];
  const tint = { fill: colour, stroke: node.outline, style: `--tint: ${opacity}` };
  return svg(
    "g",
    attributes,
    outline(node, "halo", 4),
    outline(node, "shape"),
    (node.outline || node.tint) && outline(node, "tint", 0, tint),
    node.lines.map(([role, text, y]) => svg("text", { class: role, y }, text)),
    node.bar.length > 0 && paintBar(node.bar, node.bar_top),
    textLines("note", node.note, node.height / 2 + LINE),
    node.given && paintPencil(node),
  );
}

function paintBar(slices, y) {
  let x = -BAR.width / 2;
  const rects = [svg("rect", { class: "track", x, y, ...BAR })];
  for (const [colour, share] of slices) {
    rects.push(svg("rect", { x, y, width: share * BAR.width, height: BAR.height, fill: colour }));
    x += share * BAR.width;
  }
  return rects;
}

function paintPencil({ width, height, shape }) {
  const reach = shape === "question" ? 0.41 : 0.48;
  const transform = `translate(${reach * width} ${-reach * height})`;
  return svg(
    "g",
    { class: "pencil", transform },
    svg("circle", { r: 8 }),
    svg("path", { d: PENCIL }),
  );
}

/** An open node needs one only once it is hovered. */
export function addToggle(item, words) {
  const { node, folded } = item;
  const text = folded ? `+${node.below.toLocaleString("en")}` : "−";
  const width = 10 + 6.5 * text.length;
  item.toggle = svg(
    "g",
    { class: "toggle", transform: `translate(0 ${foot(node) + 4})` },
    svg("title", {}, folded ? words.unfold : words.fold),
    svg("rect", { x: -width / 2, y: -8, width, height: 16, rx: 8 }),
    svg("text", { y: 4 }, text),
  );
  item.element.append(item.toggle);
}

function paintStub(item, words) {
  const text = fill(words[item.stub], { count: item.count.toLocaleString("en") });
  const attributes = { class: looks(item), role: "button", tabindex: -1 };
  return svg("g", attributes, outline(STUB, "shape"), textLines("caption", [text], 4));
}

function paintBranch(item) {
  const { node } = item;
  item.edge = svg(
    "g",
    { class: `edge ${looks(item)}`, "data-from": node?.parent, "data-to": node?.id },
    svg("path", { class: "line" }),
    svg("path", { class: "arrow" }),
  );
  if (!node) return;
  const [width, height] = [node.labelWidth + 6, LINE * node.label.length + 1];
  item.label = svg(
    "g",
    { class: `label ${looks(item)}` },
    svg("rect", { x: -width / 2, width, height, rx: 5 }),
    textLines(null, node.label, 11),
  );
}

/** A curve from the parent, which straightens behind the label and ends in an arrow. */
function placeBranch({ x, y, card, edge, label }, parent) {
  const start = parent.y + foot(parent.card);
  const tip = y - card.height / 2 - 1;
  const labelTop = tip - ARROW - LINE * card.label.length;
  const bend = (start + labelTop) / 2;
  const curve = `C${parent.x} ${bend + 3} ${x} ${bend - 5} ${x} ${labelTop + 1}`;
  edge.firstChild.setAttribute("d", `M${parent.x} ${start}${curve}V${tip - 6.5}`);
  edge.lastChild.setAttribute("d", `M${x} ${tip - 1}l-3.5 -5.5h7z`);
  label?.setAttribute("transform", `translate(${x} ${labelTop})`);
}

/** Writes beside a branch how much of a sample takes it; without a text, rubs that out. */
export function writeShare({ label, card }, text) {
  label.querySelector(".share")?.remove();
  const y = LINE * card.label.length + 10;
  if (text) label.append(svg("text", { class: "share", x: 8, y }, text));
}
