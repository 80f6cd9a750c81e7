// Joins a canvas to Streamlit, which calls this again whenever the data changes.

import { Canvas } from "../../draw/web/canvas.js";
import { startEngine } from "../../draw/web/layout.js";
import { linkTo, shared } from "../../draw/web/shared.js";

// After a click, another button of these lists may take the place of the one that was pressed.
const SHIFTING = ".st-key-advice, .st-key-replies, .st-key-notices, .st-key-set-aside";
shared.ignoreSecondClick ??= (event) => {
  if (event.detail > 1 && event.target.closest(SHIFTING)) event.stopPropagation();
};
document.addEventListener("click", shared.ignoreSecondClick, true);

export default function ({ data: text, parentElement, setStateValue, setTriggerValue }) {
  const data = JSON.parse(text);
  if (data.engine) startEngine(data.engine);
  // The run that carried the engine can be overtaken before it reaches the browser.
  if (!shared.worker) return void setTriggerValue("engine", true);
  const canvas = (parentElement.canvas ??= new Canvas(parentElement, linkTo(data.key)));
  canvas.onClick = (node) => setTriggerValue("clicked", { tree: data.tree, node });
  canvas.onWant = (nodes) => setStateValue("unfolded", { tree: data.tree, nodes });
  canvas.onChoose = (choice) => setTriggerValue("chosen", choice);
  canvas.update(data);
}
