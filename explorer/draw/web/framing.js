// Decides what is in view, for as long as the user has not moved the view themselves.

import { boundsOf } from "./viewport.js";

const LEGIBLE = 1; // the smallest type is 11 px, so show the part that matters in place of the whole
const OVERVIEW = 0.4; // the least zoom when the user has asked for the whole tree

export class Framing {
  /** The box around the whole layout. */
  bounds = null;
  last = {};

  constructor(view) {
    this.view = view;
  }

  /** Take the view back from the user. */
  reset() {
    this.view.moved = false;
    this.last = {};
  }

  fit() {
    const scale = this.view.scaleToFit(this.bounds);
    this.view.centre(this.bounds, scale);
    this.view.moved = scale < LEGIBLE;
  }

  /** Each part is a list of drawn items. Of a tree too large to fit, what changed is shown. */
  follow({ everything, root, lit, chosen, below, unfolded }) {
    const { view, bounds } = this;
    if (!view.size.width) return;
    const keys = (items) => String(items.map((item) => item.key));
    const now = {
      size: JSON.stringify(view.size),
      lit: keys(lit),
      chosen: keys([...chosen, ...below]),
    };
    const changed = (name) => now[name] !== this.last[name];
    this.opening = !this.last.size || (this.opening && !changed("lit"));
    const fitted = view.scaleToFit(bounds);
    const parts = [];
    const zoom = everything ? OVERVIEW : LEGIBLE;
    if (!view.moved && fitted >= zoom - 1e-6) view.centre(bounds, Math.max(fitted, zoom));
    else if (!view.moved) {
      if (changed("size") || view.scale !== zoom || (changed("lit") && !unfolded.length)) {
        view.centre(bounds, zoom);
        parts.push(root);
      }
      if (changed("size") || changed("lit")) parts.push(lit, lit.slice(-1));
      // Of a path too long for the frame, a tree opens on the start, and a new sample on the end.
      if (this.opening && changed("size")) parts.push(root);
      if (changed("size") || changed("chosen")) parts.push(below, chosen);
    }
    for (const part of [...parts, unfolded]) if (part.length) view.reveal(boundsOf(part));
    this.last = now;
  }
}
