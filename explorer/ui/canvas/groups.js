// The table of groups. Each has its rule on one line, and its figures on the next.

import { html } from "../../draw/web/dom.js";
import { shared } from "../../draw/web/shared.js";

const UNSEEN_COLUMN = 1;

// The rates on unseen rows come later than the table, through a second instance.
export default function (instance) {
  if (!("unseen" in instance.data)) return showTable(instance);
  shared.tested = instance.data;
  shared.fillUnseen?.();
  return () => {
    if (shared.tested === instance.data) shared.tested = null;
  };
}

function fillUnseen(frame, of) {
  const rates = shared.tested?.of === of ? shared.tested.unseen : [];
  const cells = frame.querySelectorAll(`:is(thead tr, tr + tr) > :nth-child(${UNSEEN_COLUMN + 1})`);
  cells.forEach((cell, row) => {
    cell.hidden = !rates;
    if (row) cell.firstChild.textContent = rates?.[row - 1] ?? "…";
  });
}

function showTable({ data, parentElement, setTriggerValue }) {
  const frame = (parentElement.frame ??= parentElement.appendChild(html("div", { class: "groups" })));
  const mark = (chosen) =>
    frame.querySelectorAll("tbody").forEach((body, rank) => {
      body.classList.toggle("chosen", rank === chosen);
      body.querySelector("button").ariaPressed = rank === chosen;
    });
  frame.choose = (rank) => {
    mark(rank);
    setTriggerValue("clicked", rank);
  };
  // Left alone where it can be, so that the keyboard keeps its place.
  const content = JSON.stringify([data.headings, data.groups]);
  const isNew = content !== frame.content;
  if (isNew) frame.replaceChildren(table(data, (rank) => frame.choose(rank)));
  frame.content = content;
  mark(data.chosen);
  shared.fillUnseen = () => fillUnseen(frame, data.of);
  shared.fillUnseen();
  if (isNew) frame.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
}

function table({ headings, groups }, choose) {
  const heading = ([text, title]) => html("th", { scope: "col", title }, text);
  const body = ({ title, rule, figures, tint: [colour, opacity] }, rank) => {
    const name = html("button", {}, html("b", {}, title), " ", html("span", {}, rule));
    const cell = ([figure, under]) => html("td", {}, html("span", {}, figure), html("small", {}, under));
    return html(
      "tbody",
      { onclick: () => choose(rank), style: `--colour: ${colour}; --tint: ${100 * opacity}%` },
      html("tr", {}, html("th", { scope: "rowgroup", colspan: headings.length }, name)),
      html("tr", {}, figures.map(cell)),
    );
  };
  return html("table", {}, html("thead", {}, html("tr", {}, headings.map(heading))), groups.map(body));
}
