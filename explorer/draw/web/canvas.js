// The tree on screen: folds it, has it laid out and painted, lights it, and answers the pointer.

import { html, svg } from "./dom.js";
import { Folds, fold } from "./fold.js";
import { Framing } from "./framing.js";
import { arrange, layOut, layoutDot } from "./layout.js";
import { legendParts } from "./legend.js";
import { isOn, light } from "./light.js";
import { addToggle, layers, paint, place } from "./paint.js";
import { linkCards, walk } from "./router.js";
import { showTip } from "./tip.js";
import { iconButtons } from "./toolbar.js";
import { Viewport, boundsOf } from "./viewport.js";

const NARROW = 600; // pixels
const MANY = 150; // nodes; of more, the browser is spared those out of view

export class Canvas {
  items = [];
  onClick = () => {};
  onWant = () => {};
  onChoose = () => {};

  constructor(parent, link) {
    this.link = link;
    this.layer = svg("g", { class: "layer" });
    this.legend = html("div", { class: "legend" });
    this.tools = html("div", { class: "tools" });
    this.tip = html("div", { class: "tip", hidden: "" });
    const drawing = svg("svg", { class: "tree" }, this.layer);
    this.stage = html("div", { class: "stage", role: "group", tabindex: 0 }, drawing);
    const frame = html("div", { class: "frame" }, this.stage, this.tools);
    this.root = html("div", { class: "canvas" }, this.legend, frame, this.tip);
    parent.append(this.root);
    // A handler set as `onkeydown` would cancel every key for which it returned false, Tab too.
    this.stage.addEventListener("keydown", (event) => this.key(event));
    this.view = new Viewport(this.stage, this.layer);
    this.view.onChange = () => this.spare();
    this.framing = new Framing(this.view);
    this.stage.addEventListener("click", ({ target }) => this.view.dragged || this.activate(target));
    this.stage.addEventListener("pointerover", (event) => this.hover(event));
    this.stage.addEventListener("pointerleave", () => (this.tip.hidden = true));
    new ResizeObserver(() => {
      if (this.data && this.stage.clientWidth) this.resize();
    }).observe(this.stage);
    link.onPreview = () => this.data && this.draw();
  }

  update(data) {
    const { link, data: before } = this;
    const changed = (name) => JSON.stringify(data[name]) !== JSON.stringify(before?.[name]);
    if (link.tree !== data.tree) link.folds = new Folds(link.folds?.everything);
    link.tree = data.tree;
    if (changed("tree") || changed("labels")) this.framing.reset();
    if (changed("tree") || (changed("paths") && link.preview?.settled)) link.preview = null;
    if (changed("selected")) this.chosen = data.selected;
    if (changed("cards")) this.nodes = null;
    this.data = data;
    this.view.embedded = Boolean(data.height);
    this.root.style.height = data.height ? `${data.height}px` : "";
    this.root.dataset.labels = data.labels ?? "plain";
    this.root.style.setProperty("--path", data.pathColours[0]);
    this.root.style.setProperty("--second-path", data.pathColours[1]);
    this.stage.setAttribute("aria-label", data.words.tree);
    if (["legend", "pathNames", "choices", "words"].some(changed)) this.showLegend();
    this.resize();
  }

  showLegend() {
    const held = this.legend.querySelector(":focus")?.name;
    this.legend.replaceChildren(...legendParts(this.data, (choice) => this.onChoose(choice)));
    if (held) this.legend.querySelector(`[name="${held}"]`)?.focus();
  }

  resize() {
    this.view.measure();
    const isNarrow = this.view.size.width < NARROW;
    if (!this.nodes || isNarrow !== this.isNarrow) {
      this.nodes = this.link.nodes = linkCards(this.data.cards, isNarrow);
      this.link.onNodes?.();
    }
    this.isNarrow = isNarrow;
    this.root.classList.toggle("narrow", isNarrow);
    this.draw();
  }

  get paths() {
    const paths = this.data.paths.map((path) => new Map(path));
    // A sample that the form is changing is lit ahead of Python's answer.
    if (this.link.preview) paths[0] = walk(this.nodes, this.link.preview.values).path;
    return paths;
  }

  /** Changes that come together, or during a layout, are drawn together. */
  async draw() {
    if (this.root.ariaBusy === "true") return;
    this.root.ariaBusy = true;
    try {
      await null;
      while (!(await this.settle()));
    } finally {
      this.root.ariaBusy = false;
    }
  }

  /** Run Graphviz only if other nodes are to be drawn. False if it ran, for time has passed. */
  async settle() {
    const { paths, nodes } = this;
    const items = this.choose(paths);
    const dot = layoutDot(items);
    const painting = () => paint(items.filter(isRevealed), this.data.words);
    if (dot !== this.dot) {
      this.spread = await layOut(dot, painting);
      this.dot = dot;
      this.show(items, nodes);
      return false;
    }
    if (nodes !== this.painted || JSON.stringify(this.view.room) !== this.arrangedFor) {
      painting();
      this.show(items, nodes);
    }
    light(this.items, paths, this.data.selected);
    this.frame(paths);
    this.spare();
    this.showTools();
    return true;
  }

  choose(paths) {
    const { nodes, data, link } = this;
    const { room } = this.view;
    const chosen = nodes.has(this.chosen) ? [nodes.get(this.chosen)] : [];
    if (data.revealing) chosen.push(...(chosen[0]?.children.filter(Boolean).slice(0, 1) ?? []));
    const ends = paths.map((path) => endsOf(path, nodes));
    const needed = [...ends.flatMap((all) => all.slice(0, 1)), ...chosen];
    const wished = ends.flatMap((all) => all.slice(1));
    const items = fold(nodes, link.folds, { needed, wished, room, ...data });
    const lacking = [...link.folds.opened.keys()].filter((id) => !nodes.get(id)?.children.length);
    if (lacking.length && String(lacking) !== this.asked)
      this.onWant([...link.folds.opened.keys()]);
    this.asked = String(lacking);
    return items;
  }

  show(items, nodes) {
    const held = this.items.find((item) => item.key === (this.anchor ?? "n0"));
    const focused = this.itemAt(this.layer.querySelector(":focus"));
    arrange(items, this.spread, this.view.room);
    this.arrangedFor = JSON.stringify(this.view.room);
    place(items);
    this.framing.bounds = boundsOf(items);
    const drawn = items.filter(isRevealed);
    this.layer.replaceChildren(...layers(drawn));
    // What the user clicked stays under the pointer.
    const now = items.find((item) => item.key === held?.key);
    const { x, y, scale } = this.view;
    if (now) this.view.set(x + (held.x - now.x) * scale, y + (held.y - now.y) * scale);
    Object.assign(this, { items: drawn, painted: nodes });
    drawn.find((item) => item.key === focused?.key)?.element.focus({ preventScroll: true });
    this.tip.hidden = true;
  }

  frame(paths) {
    const those = (test) => this.items.filter(test);
    this.framing.follow({
      everything: this.link.folds.everything,
      root: this.items.slice(0, 1),
      lit: those((item) => isOn(item, paths)),
      chosen: those((item) => item.node?.id === this.chosen),
      below: those((item) => item.above === `n${this.chosen}`),
      unfolded: those((item) => item.above === this.anchor),
    });
    this.anchor = undefined;
  }

  spare() {
    if (this.items.length <= MANY) return;
    for (const item of this.items) {
      const far = !this.view.shows(item.box);
      if (far === Boolean(item.far)) continue;
      item.far = far;
      for (const part of [item.element, item.label]) part?.classList.toggle("far", far);
    }
  }

  showTools() {
    const { view, link } = this;
    const actions = {
      zoom_in: () => view.zoom(1.3),
      zoom_out: () => view.zoom(1 / 1.3),
      fit: () => this.framing.fit(),
    };
    if (link.folds.everything) actions.fold_all = () => this.refold(false);
    else if (this.items.some((item) => item.folded || item.stub)) {
      actions.unfold_all = () => this.refold(true);
    }
    const wanted = Object.keys(actions) + this.data.words.fit;
    if (wanted !== this.toolNames)
      this.tools.replaceChildren(...iconButtons(actions, this.data.words));
    this.toolNames = wanted;
  }

  refold(everything) {
    this.link.folds = new Folds(everything);
    this.framing.reset();
    this.draw();
  }

  itemAt(target) {
    return this.items.find((item) => item.element.contains(target));
  }

  hover({ target, pointerType, buttons }) {
    const item = this.itemAt(target);
    if (item?.foldable && !item.toggle) addToggle(item, this.data.words);
    if (item?.node && pointerType !== "touch" && !buttons) showTip(this.tip, item);
    else this.tip.hidden = true;
  }

  /** On a node, Enter clicks it and the arrow keys go to its neighbours. */
  key(event) {
    const item = this.itemAt(event.target);
    if (!item || event.ctrlKey || event.metaKey || event.altKey) return;
    const siblings = this.items.filter((other) => other.above === item.above);
    const moves = {
      ArrowUp: this.items.find((other) => other.key === item.above),
      ArrowDown: this.items.find((other) => other.above === item.key),
      ArrowLeft: siblings[siblings.indexOf(item) - 1],
      ArrowRight: siblings[siblings.indexOf(item) + 1],
    };
    if (event.key === "Enter" || event.key === " ") this.activate(event.target);
    else if (!(event.key in moves)) return;
    event.preventDefault();
    if (!moves[event.key]) return;
    this.view.reveal(moves[event.key].box);
    moves[event.key].element.focus({ preventScroll: true });
  }

  activate(target) {
    const item = this.itemAt(target);
    if (!item) return;
    const { folds } = this.link;
    const toggled = target.closest(".toggle");
    if (item.stub === "gap") folds.lengthen();
    else if (item.stub === "more") folds.widen(item.of);
    else if (item.folded) folds.open(item.node);
    else if (toggled) folds.close(item.node);
    if (toggled) this.chosen = null;
    else if (item.node && !item.node.pruned) this.onClick(item.node.id);
    if (item.stub || item.folded || toggled) this.anchor = item.stub ? item.above : item.key;
    this.draw();
  }
}

/** Nodes still to be revealed keep their room, so that the others stay in place. */
function isRevealed({ node, stub, of }) {
  return node ? !node.hidden : !of.hidden && (stub === "gap" || of.shape !== "undecided");
}

/** Where a path ends among the nodes that were sent, the largest share first. */
function endsOf(path, nodes) {
  return [...path.keys()]
    .map((id) => nodes.get(id))
    .filter((node) => node && !node.children.some((child) => path.has(child.id)))
    .sort((a, b) => path.get(b.id) - path.get(a.id));
}
