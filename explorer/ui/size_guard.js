// Stops a paste or a file that the server would refuse, before it is sent.

const NOTICE_MS = 12000;

function refuse(event, { refusal }, guard) {
  event.preventDefault();
  event.stopImmediatePropagation();
  showNotice("size", refusal);
  clearTimeout(guard.timer);
  guard.timer = setTimeout(showNotice, NOTICE_MS, "size", null);
}

function checkPaste(event, guard) {
  // As it would travel: in JSON, a tab or a line end takes two bytes.
  const { size } = new Blob([JSON.stringify(event.clipboardData.getData("text/plain"))]);
  if (size > guard.bounds.paste.bytes) refuse(event, guard.bounds.paste, guard);
}

function checkFiles(event, guard) {
  for (const file of (event.dataTransfer ?? event.target).files ?? []) {
    const bound = guard.bounds[/\.json$/i.test(file.name) ? "project" : "table"];
    if (file.size <= bound.bytes) continue;
    if (event.type === "change") event.target.value = "";
    return refuse(event, bound, guard);
  }
}

function guardSizes(bounds) {
  if (!window.treeExplorerGuard) {
    const guard = (window.treeExplorerGuard = {});
    const checks = { paste: checkPaste, change: checkFiles, drop: checkFiles };
    for (const [type, check] of Object.entries(checks)) {
      window.addEventListener(type, (event) => check(event, guard), { capture: true });
    }
  }
  window.treeExplorerGuard.bounds = bounds;
}
